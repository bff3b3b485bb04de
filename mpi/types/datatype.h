/* A datatype is a flat list of the pieces of memory that one element takes. */
#ifndef PSIM_MPI_TYPES_DATATYPE_H
#define PSIM_MPI_TYPES_DATATYPE_H

#include "mpi/rank/call.h"

/* How numbers are stored. Types that store them alike, as int and int32_t do, match each other. */
typedef enum {
    UNTYPED, /* MPI_BYTE and MPI_PACKED, which match anything */
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FLOAT,
    DOUBLE,
    LONG_DOUBLE,
    FLOAT_COMPLEX,
    DOUBLE_COMPLEX,
    LONG_DOUBLE_COMPLEX,
    BOOLEAN,
    MIXED,
} Basis;

typedef struct {
    MPI_Aint offset;
    size_t bytes;
    Basis basis;
} Piece;

/* The call that made a datatype, with its arguments in the order of MPI_Type_get_contents. */
typedef struct {
    int combiner;
    size_t int_count, address_count, part_count;
    int *ints;
    MPI_Aint *addresses;
    const struct Datatype **parts; /* it holds them */
} Recipe;

enum { LOWER_BOUND = 1, UPPER_BOUND = 2 };

typedef struct Datatype {
    Object object;
    const char *name;
    size_t size;
    Basis basis;
    bool is_dense; /* elements and their pieces follow one another without gaps */
    bool is_committed;
    uint8_t has_set_bounds; /* those that the program chose: they pass to types made from it */
    int holders;            /* its handle and all that use it; 0 if it is predefined */
    MPI_Aint lower, extent;
    size_t alignment;
    const Piece *pieces; /* one at least */
    size_t piece_count;
    Recipe *recipe; /* NULL if it has a name in mpi.h */
} Datatype;

#define DEFINE_PAIR(name, type)                                                                    \
    typedef struct {                                                                               \
        type value;                                                                                \
        int index;                                                                                 \
    } name

DEFINE_PAIR(FloatPair, float);
DEFINE_PAIR(DoublePair, double);
DEFINE_PAIR(LongPair, long);
DEFINE_PAIR(IntPair, int);
DEFINE_PAIR(ShortPair, short);
DEFINE_PAIR(LongDoublePair, long double);

/* Fortran's pairs have an index of the value's type. */
typedef struct {
    float value, index;
} TwoFloats;

typedef struct {
    double value, index;
} TwoDoubles;

enum { PREDEFINED_TYPES = MPI_UB - MPI_CHAR + 1 };
extern const Datatype mpi_predefined_types[PREDEFINED_TYPES];

static inline const Datatype *mpi_datatype(Rank *rank, MPI_Datatype type)
{
    unsigned index = (unsigned)type - MPI_CHAR;
    return index < PREDEFINED_TYPES ? &mpi_predefined_types[index]
                                    : mpi_object(rank, DATATYPE, type);
}

/* Keeps a type for an operation under way, even if the program frees it. */
void mpi_hold_type(const Datatype *type);
void mpi_release_type(Rank *rank, const Datatype *type);

/* A handle for the program to free, unless the type is predefined. It names a copy, which has none
 * of the attributes. */
MPI_Datatype mpi_hand_out_type(Rank *rank, const Datatype *type);

/* The bytes of one number. */
size_t mpi_basis_size(Basis basis);

/* How many numbers so many bytes of elements hold; MPI_UNDEFINED if they end inside one. */
MPI_Count mpi_count_numbers(const Datatype *type, size_t bytes);

/* ---- Signatures: the sequence of bases in so many bytes of elements, as a number ---- */

uint32_t mpi_mixed_signature(const Datatype *type, size_t bytes);

static inline uint32_t mpi_signature(const Datatype *type, size_t bytes)
{
    if (bytes == 0)
        return UNTYPED;
    return type->basis == MIXED ? mpi_mixed_signature(type, bytes) : type->basis;
}

static inline bool mpi_signatures_agree(uint32_t a, uint32_t b)
{
    return a == b || a == UNTYPED || b == UNTYPED;
}

/* ---- The predefined operators ---- */

/* right[i] = left[i] ⊕ right[i] */
typedef void Arithmetic(MPI_Op op, const void *left, void *right, size_t count);

/* NULL unless the operator is predefined. */
const char *mpi_operator_name(MPI_Op op);

/* NULL unless a predefined operator is defined for the type. */
Arithmetic *mpi_arithmetic(MPI_Op op, MPI_Datatype handle, const Datatype *type);

#endif
