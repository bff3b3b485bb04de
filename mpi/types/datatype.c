/* The predefined datatypes, what can be asked of any datatype, and signatures. */
#include "mpi/types/datatype.h"

#include "mpi/objects/objects.h"

#define INTEGER_BASIS(type)                                                                        \
    (Basis)(((type)-1 > 0 ? UINT8 : INT8) + (sizeof(type) > 1) + (sizeof(type) > 2) +              \
            (sizeof(type) > 4))

#define PREDEFINED(its_handle, text, ...)                                                          \
    [(its_handle)-MPI_CHAR] = {                                                                    \
        .object.handle = (its_handle), .name = (text), .is_committed = true, __VA_ARGS__}

#define NAMED_SCALAR(handle, text, type, its_basis)                                                \
    PREDEFINED(handle, text, .size = sizeof(type), .basis = (its_basis), .is_dense = true,         \
               .extent = sizeof(type), .alignment = _Alignof(type),                                \
               .pieces = (const Piece[]){{0, sizeof(type), its_basis}}, .piece_count = 1)
#define SCALAR(handle, type, basis) NAMED_SCALAR(handle, #handle, type, basis)
#define INTEGER(handle, type) NAMED_SCALAR(handle, #handle, type, INTEGER_BASIS(type))

#define SIZE_OF(pair, member) sizeof(((pair *)0)->member)
#define PAIR(handle, pair, first, second)                                                          \
    PREDEFINED(handle, #handle, .size = SIZE_OF(pair, value) + SIZE_OF(pair, index),               \
               .basis = (first) == (second) ? (first) : MIXED,                                     \
               .is_dense = sizeof(pair) == SIZE_OF(pair, value) + SIZE_OF(pair, index),            \
               .extent = sizeof(pair), .alignment = _Alignof(pair),                                \
               .pieces = (const Piece[]){{0, SIZE_OF(pair, value), first},                         \
                                         {offsetof(pair, index), SIZE_OF(pair, index), second}},   \
               .piece_count = 2)

#define MARKER(handle, bound)                                                                      \
    PREDEFINED(handle, #handle, .is_dense = true, .has_set_bounds = (bound), .alignment = 1,       \
               .pieces = (const Piece[]){{0}}, .piece_count = 1)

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
    PAIR(MPI_FLOAT_INT, FloatPair, FLOAT, INT32),
    PAIR(MPI_DOUBLE_INT, DoublePair, DOUBLE, INT32),
    PAIR(MPI_LONG_INT, LongPair, INTEGER_BASIS(long), INT32),
    PAIR(MPI_2INT, IntPair, INT32, INT32),
    PAIR(MPI_SHORT_INT, ShortPair, INT16, INT32),
    PAIR(MPI_LONG_DOUBLE_INT, LongDoublePair, LONG_DOUBLE, INT32),
    PAIR(MPI_2REAL, TwoFloats, FLOAT, FLOAT),
    PAIR(MPI_2DOUBLE_PRECISION, TwoDoubles, DOUBLE, DOUBLE),
    MARKER(MPI_LB, LOWER_BOUND),
    MARKER(MPI_UB, UPPER_BOUND),
};

size_t mpi_basis_size(Basis basis)
{
    static const uint8_t sizes[MIXED] = {
        [UNTYPED] = 1,
        [INT8] = 1,
        [INT16] = 2,
        [INT32] = 4,
        [INT64] = 8,
        [UINT8] = 1,
        [UINT16] = 2,
        [UINT32] = 4,
        [UINT64] = 8,
        [FLOAT] = sizeof(float),
        [DOUBLE] = sizeof(double),
        [LONG_DOUBLE] = sizeof(long double),
        [FLOAT_COMPLEX] = 2 * sizeof(float),
        [DOUBLE_COMPLEX] = 2 * sizeof(double),
        [LONG_DOUBLE_COMPLEX] = 2 * sizeof(long double),
        [BOOLEAN] = sizeof(bool),
    };
    return sizes[basis];
}

/* ---- Committing and freeing ---- */

void mpi_hold_type(const Datatype *type)
{
    if (type->holders > 0)
        ((Datatype *)type)->holders++;
}

void mpi_release_type(Rank *rank, const Datatype *type)
{
    Datatype *derived = (Datatype *)type;
    if (type->holders == 0 || --derived->holders > 0)
        return;
    for (size_t i = 0; i < type->recipe->part_count; i++)
        mpi_release_type(rank, type->recipe->parts[i]);
    mpi_free(rank, type->recipe);
    mpi_free(rank, type->pieces);
    mpi_object_free(rank, &derived->object);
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
    mpi_forget_object(rank, *type);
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

int MPI_Type_size_x(MPI_Datatype type, MPI_Count *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    *size = (MPI_Count)mpi_datatype(rank, type)->size;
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

int MPI_Type_get_extent_x(MPI_Datatype type, MPI_Count *lower, MPI_Count *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(lower);
    REQUIRE(extent);
    *lower = mpi_datatype(rank, type)->lower;
    *extent = mpi_datatype(rank, type)->extent;
    return MPI_SUCCESS;
}

typedef struct {
    MPI_Aint lower, upper;
} Span;

static Span true_span(const Datatype *type)
{
    Span span = {PTRDIFF_MAX, PTRDIFF_MIN};
    for (const Piece *piece = type->pieces; piece < type->pieces + type->piece_count; piece++) {
        span.lower = MIN(span.lower, piece->offset);
        span.upper = MAX(span.upper, piece->offset + (MPI_Aint)piece->bytes);
    }
    return span;
}

int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(lower);
    REQUIRE(extent);
    Span span = true_span(mpi_datatype(rank, type));
    *lower = span.lower;
    *extent = span.upper - span.lower;
    return MPI_SUCCESS;
}

int MPI_Type_get_true_extent_x(MPI_Datatype type, MPI_Count *lower, MPI_Count *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(lower);
    REQUIRE(extent);
    Span span = true_span(mpi_datatype(rank, type));
    *lower = span.lower;
    *extent = span.upper - span.lower;
    return MPI_SUCCESS;
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent)
{
    BEGIN_CALL(rank);
    REQUIRE(extent);
    *extent = mpi_datatype(rank, type)->extent;
    return MPI_SUCCESS;
}

int MPI_Type_lb(MPI_Datatype type, MPI_Aint *lower)
{
    BEGIN_CALL(rank);
    REQUIRE(lower);
    *lower = mpi_datatype(rank, type)->lower;
    return MPI_SUCCESS;
}

int MPI_Type_ub(MPI_Datatype type, MPI_Aint *upper)
{
    BEGIN_CALL(rank);
    REQUIRE(upper);
    *upper = mpi_datatype(rank, type)->lower + mpi_datatype(rank, type)->extent;
    return MPI_SUCCESS;
}

/* ---- Addresses ---- */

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

MPI_Aint MPI_Aint_add(MPI_Aint address, MPI_Aint offset)
{
    return (MPI_Aint)((uintptr_t)address + (uintptr_t)offset);
}

MPI_Aint MPI_Aint_diff(MPI_Aint address, MPI_Aint base)
{
    return (MPI_Aint)((uintptr_t)address - (uintptr_t)base);
}

/* ---- Counting numbers, which MPI calls basic elements ---- */

static size_t numbers_in_element(const Datatype *type)
{
    size_t numbers = 0;
    for (size_t i = 0; i < type->piece_count; i++)
        numbers += type->pieces[i].bytes / mpi_basis_size(type->pieces[i].basis);
    return numbers;
}

MPI_Count mpi_count_numbers(const Datatype *type, size_t bytes)
{
    if (type->size == 0)
        return bytes == 0 ? 0 : MPI_UNDEFINED;
    size_t numbers = bytes / type->size * numbers_in_element(type);
    bytes %= type->size;
    for (const Piece *piece = type->pieces; bytes > 0; piece++) {
        size_t taken = MIN(bytes, piece->bytes), width = mpi_basis_size(piece->basis);
        if (taken % width != 0)
            return MPI_UNDEFINED;
        numbers += taken / width;
        bytes -= taken;
    }
    return (MPI_Count)numbers;
}

static MPI_Count get_elements(Rank *rank, const MPI_Status *status, MPI_Datatype type)
{
    if (!status)
        mpi_fail(rank, MPI_ERR_ARG, "MPI_STATUS_IGNORE holds no count: receive with a status");
    return mpi_count_numbers(mpi_datatype(rank, type), status->psim_bytes);
}

int MPI_Get_elements(const MPI_Status *status, MPI_Datatype type, int *count)
{
    BEGIN_CALL(rank);
    REQUIRE(count);
    MPI_Count numbers = get_elements(rank, status, type);
    *count = numbers <= INT_MAX ? (int)numbers : MPI_UNDEFINED;
    return MPI_SUCCESS;
}

int MPI_Get_elements_x(const MPI_Status *status, MPI_Datatype type, MPI_Count *count)
{
    BEGIN_CALL(rank);
    REQUIRE(count);
    *count = get_elements(rank, status, type);
    return MPI_SUCCESS;
}

static size_t bytes_of_numbers(Rank *rank, const Datatype *type, MPI_Count count)
{
    if (count < 0)
        mpi_fail(rank, MPI_ERR_COUNT, "a count cannot be negative, and this one is %lld", count);
    size_t in_element = numbers_in_element(type);
    if (in_element == 0)
        return 0;
    size_t bytes = (size_t)count / in_element * type->size, numbers = (size_t)count % in_element;
    for (const Piece *piece = type->pieces; numbers > 0; piece++) {
        size_t width = mpi_basis_size(piece->basis), taken = MIN(numbers, piece->bytes / width);
        bytes += taken * width;
        numbers -= taken;
    }
    return bytes;
}

int MPI_Status_set_elements(MPI_Status *status, MPI_Datatype type, int count)
{
    BEGIN_CALL(rank);
    REQUIRE(status);
    status->psim_bytes = bytes_of_numbers(rank, mpi_datatype(rank, type), count);
    return MPI_SUCCESS;
}

int MPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype type, MPI_Count count)
{
    BEGIN_CALL(rank);
    REQUIRE(status);
    status->psim_bytes = bytes_of_numbers(rank, mpi_datatype(rank, type), count);
    return MPI_SUCCESS;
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
