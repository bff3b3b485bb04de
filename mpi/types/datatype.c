/* The predefined datatypes, what can be asked of any datatype, and signatures. */
#include "mpi/types/datatype.h"

#define INTEGER_BASIS(type)                                                                        \
    (Basis)(((type)-1 > 0 ? UINT8 : INT8) + (sizeof(type) > 1) + (sizeof(type) > 2) +              \
            (sizeof(type) > 4))

#define NAMED_SCALAR(handle, text, type, its_basis)                                                \
    [(handle)-MPI_CHAR] = {.name = (text),                                                         \
                           .size = sizeof(type),                                                   \
                           .basis = (its_basis),                                                   \
                           .is_dense = true,                                                       \
                           .is_committed = true,                                                   \
                           .extent = sizeof(type),                                                 \
                           .alignment = _Alignof(type),                                            \
                           .pieces = (const Piece[]){{0, sizeof(type), its_basis}},                \
                           .piece_count = 1}
#define SCALAR(handle, type, basis) NAMED_SCALAR(handle, #handle, type, basis)
#define INTEGER(handle, type) NAMED_SCALAR(handle, #handle, type, INTEGER_BASIS(type))

#define PAIR(handle, pair, type, its_basis)                                                        \
    [(handle)-MPI_CHAR] = {.name = #handle,                                                        \
                           .size = sizeof(type) + sizeof(int),                                     \
                           .basis = (its_basis) == INT32 ? INT32 : MIXED,                          \
                           .is_dense = sizeof(pair) == sizeof(type) + sizeof(int),                 \
                           .is_committed = true,                                                   \
                           .extent = sizeof(pair),                                                 \
                           .alignment = _Alignof(pair),                                            \
                           .pieces = (const Piece[]){{0, sizeof(type), its_basis},                 \
                                                     {offsetof(pair, index), sizeof(int), INT32}}, \
                           .piece_count = 2}

const Datatype mpi_predefined_types[PREDEFINED_TYPES] = {
    INTEGER(MPI_CHAR, char),
    INTEGER(MPI_SIGNED_CHAR, signed char),
    INTEGER(MPI_UNSIGNED_CHAR, unsigned char),
    INTEGER(MPI_WCHAR, wchar_t),
    INTEGER(MPI_SHORT, short),
    INTEGER(MPI_UNSIGNED_SHORT, unsigned short),
    INTEGER(MPI_INT, int),
    INTEGER(MPI_UNSIGNED, unsigned),
    INTEGER(MPI_LONG, long),
    INTEGER(MPI_UNSIGNED_LONG, unsigned long),
    INTEGER(MPI_LONG_LONG, long long),
    INTEGER(MPI_UNSIGNED_LONG_LONG, unsigned long long),
    INTEGER(MPI_INT8_T, int8_t),
    INTEGER(MPI_INT16_T, int16_t),
    INTEGER(MPI_INT32_T, int32_t),
    INTEGER(MPI_INT64_T, int64_t),
    INTEGER(MPI_UINT8_T, uint8_t),
    INTEGER(MPI_UINT16_T, uint16_t),
    INTEGER(MPI_UINT32_T, uint32_t),
    INTEGER(MPI_UINT64_T, uint64_t),
    INTEGER(MPI_AINT, MPI_Aint),
    INTEGER(MPI_OFFSET, MPI_Offset),
    INTEGER(MPI_COUNT, MPI_Count),
    SCALAR(MPI_FLOAT, float, FLOAT),
    SCALAR(MPI_DOUBLE, double, DOUBLE),
    SCALAR(MPI_LONG_DOUBLE, long double, LONG_DOUBLE),
    SCALAR(MPI_C_BOOL, bool, BOOLEAN),
    SCALAR(MPI_C_FLOAT_COMPLEX, float _Complex, FLOAT_COMPLEX),
    SCALAR(MPI_C_DOUBLE_COMPLEX, double _Complex, DOUBLE_COMPLEX),
    SCALAR(MPI_C_LONG_DOUBLE_COMPLEX, long double _Complex, LONG_DOUBLE_COMPLEX),
    SCALAR(MPI_BYTE, char, UNTYPED),
    SCALAR(MPI_PACKED, char, UNTYPED),
    PAIR(MPI_FLOAT_INT, FloatPair, float, FLOAT),
    PAIR(MPI_DOUBLE_INT, DoublePair, double, DOUBLE),
    PAIR(MPI_LONG_INT, LongPair, long, INTEGER_BASIS(long)),
    PAIR(MPI_2INT, IntPair, int, INT32),
    PAIR(MPI_SHORT_INT, ShortPair, short, INT16),
    PAIR(MPI_LONG_DOUBLE_INT, LongDoublePair, long double, LONG_DOUBLE),
};

/* ---- Committing and freeing ---- */

void mpi_hold_type(const Datatype *type)
{
    if (type->holders > 0)
        ((Datatype *)type)->holders++;
}

void mpi_release_type(Rank *rank, const Datatype *type)
{
    Datatype *derived = (Datatype *)type;
    if (type->holders > 0 && --derived->holders == 0) {
        mpi_free(rank, derived->pieces);
        mpi_object_free(rank, &derived->object);
    }
}

int MPI_Type_commit(MPI_Datatype *type)
{
    BEGIN_CALL(rank);
    REQUIRE(type);
    const Datatype *committed = mpi_datatype(rank, *type);
    if (!committed->is_committed)
        ((Datatype *)committed)->is_committed = true;
    return MPI_SUCCESS;
}

int MPI_Type_free(MPI_Datatype *type)
{
    BEGIN_CALL(rank);
    REQUIRE(type);
    const Datatype *freed = mpi_datatype(rank, *type);
    if (freed->holders == 0)
        mpi_fail(rank, MPI_ERR_TYPE, "%s is predefined and cannot be freed", freed->name);
    ((Datatype *)freed)->object.named = false;
    mpi_release_type(rank, freed);
    *type = MPI_DATATYPE_NULL;
    return MPI_SUCCESS;
}

/* ---- Sizes and extents ---- */

int MPI_Type_size(MPI_Datatype type, int *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    size_t bytes = mpi_datatype(rank, type)->size;
    *size = bytes <= INT_MAX ? (int)bytes : MPI_UNDEFINED;
    return MPI_SUCCESS;
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(lower);
    REQUIRE(extent);
    *lower = mpi_datatype(rank, type)->lower;
    *extent = mpi_datatype(rank, type)->extent;
    return MPI_SUCCESS;
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(extent);
    *extent = mpi_datatype(rank, type)->extent;
    return MPI_SUCCESS;
}

int MPI_Get_address(const void *location, MPI_Aint *address)
{
    REQUIRE(address);
    *address = (MPI_Aint)location;
    return MPI_SUCCESS;
}

int MPI_Address(const void *location, MPI_Aint *address)
{
    return MPI_Get_address(location, address);
}

/* ---- Signatures ---- */

/* The signature of mixed elements is a polynomial hash of the basis of each byte. The hash of a
 * sequence follows from those of its parts, so it does not depend on how a type was put together,
 * and a million elements take twenty steps. */
#define RADIX UINT64_C(0x9e3779b97f4a7c15)

typedef struct {
    uint64_t hash, shift; /* shift is RADIX to the power of the length */
    uint32_t bases;       /* a bit for each that occurs */
} Sequence;

static const Sequence nothing = {0, 1, 0};

static Sequence join(Sequence a, Sequence b)
{
    return (Sequence){a.hash * b.shift + b.hash, a.shift * b.shift, a.bases | b.bases};
}

static Sequence repeat(Sequence part, size_t times)
{
    Sequence whole = nothing;
    for (; times > 0; times /= 2, part = join(part, part))
        if (times % 2 == 1)
            whole = join(whole, part);
    return whole;
}

static Sequence start_of_element(const Datatype *type, size_t bytes)
{
    Sequence sequence = nothing;
    for (const Piece *piece = type->pieces; bytes > 0; piece++) {
        size_t taken = MIN(bytes, piece->bytes);
        Sequence byte = {piece->basis, RADIX, 1U << piece->basis};
        sequence = join(sequence, repeat(byte, taken));
        bytes -= taken;
    }
    return sequence;
}

uint32_t mpi_mixed_signature(const Datatype *type, size_t bytes)
{
    Sequence sequence = join(repeat(start_of_element(type, type->size), bytes / type->size),
                             start_of_element(type, bytes % type->size));
    if (sequence.bases & 1U << UNTYPED)
        return UNTYPED;
    if ((sequence.bases & (sequence.bases - 1)) == 0)
        return (uint32_t)__builtin_ctz(sequence.bases);
    return (uint32_t)(sequence.hash >> 32) | 1U << 31;
}
