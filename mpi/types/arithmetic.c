#include "mpi/types/datatype.h"

const char *mpi_operator_name(MPI_Op op)
{
    static const char *const names[] = {
        "MPI_MAX",  "MPI_MIN", "MPI_SUM",  "MPI_PROD",   "MPI_LAND",   "MPI_LOR",     "MPI_LXOR",
        "MPI_BAND", "MPI_BOR", "MPI_BXOR", "MPI_MAXLOC", "MPI_MINLOC", "MPI_REPLACE", "MPI_NO_OP"};
    return op >= MPI_MAX && op <= MPI_NO_OP ? names[op - MPI_MAX] : NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define WHEN(wanted, type, result)                                                                 \
    for (size_t i = 0; op == (wanted) && i < count; i++) {                                         \
        type a = ((const type *)left)[i], b = ((type *)right)[i];                                  \
        ((type *)right)[i] = (result);                                                             \
    }

#define ORDERED(type) WHEN(MPI_MAX, type, MAX(a, b)) WHEN(MPI_MIN, type, MIN(a, b))
#define SUMMED(type, as)                                                                           \
    WHEN(MPI_SUM, type, (type)((as)a + (as)b)) WHEN(MPI_PROD, type, (type)((as)a * (as)b))
#define LOGICAL(type)                                                                              \
    WHEN(MPI_LAND, type, a &&b) WHEN(MPI_LOR, type, a || b) WHEN(MPI_LXOR, type, !a != !b)
#define BITWISE(type)                                                                              \
    WHEN(MPI_BAND, type, a &b) WHEN(MPI_BOR, type, a | b) WHEN(MPI_BXOR, type, a ^ b)

#define DEFINE(name, cases)                                                                        \
    static void name(MPI_Op op, const void *left, void *right, size_t count)                       \
    {                                                                                              \
        cases                                                                                      \
    }

/* Integers are added and multiplied as unsigned ones, for which overflow is defined. */
#define DEFINE_INTEGER(type)                                                                       \
    DEFINE(on_##type, ORDERED(type) SUMMED(type, uint64_t) LOGICAL(type) BITWISE(type))
#define DEFINE_REAL(name, type) DEFINE(name, ORDERED(type) SUMMED(type, type))
#define DEFINE_COMPLEX(name, type) DEFINE(name, SUMMED(type, type))

/* Of equal values, the lower index wins. */
#define WINNER(beats) (a.value beats b.value || (a.value == b.value && a.index < b.index) ? a : b)
#define DEFINE_LOCATING(type)                                                                      \
    DEFINE(on_##type, WHEN(MPI_MAXLOC, type, WINNER(>)) WHEN(MPI_MINLOC, type, WINNER(<)))
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_INTEGER(int8_t)
DEFINE_INTEGER(int16_t)
DEFINE_INTEGER(int32_t)
DEFINE_INTEGER(int64_t)
DEFINE_INTEGER(uint8_t)
DEFINE_INTEGER(uint16_t)
DEFINE_INTEGER(uint32_t)
DEFINE_INTEGER(uint64_t)
DEFINE_REAL(on_float, float)
DEFINE_REAL(on_double, double)
DEFINE_REAL(on_long_double, long double)
DEFINE_COMPLEX(on_float_complex, float _Complex)
DEFINE_COMPLEX(on_double_complex, double _Complex)
DEFINE_COMPLEX(on_long_double_complex, long double _Complex)
DEFINE_LOCATING(FloatPair)
DEFINE_LOCATING(DoublePair)
DEFINE_LOCATING(LongPair)
DEFINE_LOCATING(IntPair)
DEFINE_LOCATING(ShortPair)
DEFINE_LOCATING(LongDoublePair)
DEFINE_LOCATING(TwoFloats)
DEFINE_LOCATING(TwoDoubles)

/* Each takes a range of the operators. */
static const struct {
    Arithmetic *function;
    MPI_Op first, last;
} by_basis[] = {
    [UNTYPED] = {on_uint8_t, MPI_BAND, MPI_BXOR},
    [INT8] = {on_int8_t, MPI_MAX, MPI_BXOR},
    [INT16] = {on_int16_t, MPI_MAX, MPI_BXOR},
    [INT32] = {on_int32_t, MPI_MAX, MPI_BXOR},
    [INT64] = {on_int64_t, MPI_MAX, MPI_BXOR},
    [UINT8] = {on_uint8_t, MPI_MAX, MPI_BXOR},
    [UINT16] = {on_uint16_t, MPI_MAX, MPI_BXOR},
    [UINT32] = {on_uint32_t, MPI_MAX, MPI_BXOR},
    [UINT64] = {on_uint64_t, MPI_MAX, MPI_BXOR},
    [FLOAT] = {on_float, MPI_MAX, MPI_PROD},
    [DOUBLE] = {on_double, MPI_MAX, MPI_PROD},
    [LONG_DOUBLE] = {on_long_double, MPI_MAX, MPI_PROD},
    [FLOAT_COMPLEX] = {on_float_complex, MPI_SUM, MPI_PROD},
    [DOUBLE_COMPLEX] = {on_double_complex, MPI_SUM, MPI_PROD},
    [LONG_DOUBLE_COMPLEX] = {on_long_double_complex, MPI_SUM, MPI_PROD},
    [BOOLEAN] = {on_uint8_t, MPI_LAND, MPI_LXOR},
};

Arithmetic *mpi_arithmetic(MPI_Op op, MPI_Datatype handle, const Datatype *type)
{
    static Arithmetic *const on_pairs[] = {on_FloatPair, on_DoublePair, on_LongPair,
                                           on_IntPair,   on_ShortPair,  on_LongDoublePair,
                                           on_TwoFloats, on_TwoDoubles};
    if (type->holders > 0 || type->size == 0) /* Fortran's kinds count as predefined */
        return NULL;
    if (handle >= MPI_FLOAT_INT && handle <= MPI_2DOUBLE_PRECISION)
        return op == MPI_MAXLOC || op == MPI_MINLOC ? on_pairs[handle - MPI_FLOAT_INT] : NULL;
    bool is_defined = op >= by_basis[type->basis].first && op <= by_basis[type->basis].last;
    return is_defined ? by_basis[type->basis].function : NULL;
}
