#include "mpi/types/external.h"

#include <math.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* ---- Long doubles, whatever the host's are like, as IEEE's binary128 ---- */

enum { QUAD_SIZE = 16, QUAD_BIAS = 16383, QUAD_INFINITY = 0x7fff, QUAD_SIGN = 0x8000 };

static void write_quad(long double value, uint8_t quad[QUAD_SIZE])
{
    int exponent = QUAD_INFINITY;
    long double digits = isnan(value) ? 0.5L : 0; /* those after the point */
    if (isfinite(value)) {
        exponent = value == 0 ? 0 : MAX(ilogbl(value) + QUAD_BIAS, 0);
        digits = ldexpl(fabsl(value), QUAD_BIAS - MAX(exponent, 1)) - (exponent > 0);
    }
    int head = (signbit(value) ? QUAD_SIGN : 0) | exponent;
    quad[0] = (uint8_t)(head >> 8);
    quad[1] = (uint8_t)head;
    for (int i = 2; i < QUAD_SIZE; i++) {
        quad[i] = (uint8_t)(digits * 256);
        digits = digits * 256 - quad[i];
    }
}

static long double read_quad(const uint8_t quad[QUAD_SIZE])
{
    int head = quad[0] << 8 | quad[1], exponent = head & ~QUAD_SIGN;
    long double digits = 0;
    for (int i = QUAD_SIZE - 1; i >= 2; i--)
        digits = (digits + quad[i]) / 256;
    long double value = ldexpl(digits + (exponent > 0), MAX(exponent, 1) - QUAD_BIAS);
    if (exponent == QUAD_INFINITY)
        value = digits > 0 ? NAN : INFINITY;
    return head & QUAD_SIGN ? -value : value;
}

/* ---- Single numbers. A complex one counts as two. ---- */

static Basis real_basis(Basis basis)
{
    return basis == FLOAT_COMPLEX         ? FLOAT
           : basis == DOUBLE_COMPLEX      ? DOUBLE
           : basis == LONG_DOUBLE_COMPLEX ? LONG_DOUBLE
                                          : basis;
}

static size_t external_size(Basis basis)
{
    return basis == LONG_DOUBLE ? QUAD_SIZE : mpi_basis_size(basis);
}

Piece mpi_external32(G_GNUC_UNUSED Rank *rank, const Datatype *type, Piece piece,
                     G_GNUC_UNUSED const void *context)
{
    MPI_Datatype handle = type->object.handle;
    Basis basis = real_basis(piece.basis);
    size_t numbers = piece.bytes / mpi_basis_size(basis);
    if (handle == MPI_LONG || handle == MPI_LONG_INT)
        basis = INT32;
    else if (handle == MPI_UNSIGNED_LONG)
        basis = UINT32;
    else if (handle == MPI_WCHAR)
        basis = UINT16;
    return (Piece){0, numbers * external_size(basis), basis};
}

/* Of an integer that is too wide, the standard keeps the low bytes. */
static void encode(const uint8_t *native, uint8_t *external, Basis basis)
{
    if (basis == LONG_DOUBLE) {
        long double value;
        memcpy(&value, native, sizeof value);
        write_quad(value, external);
        return;
    }
    for (size_t i = 0, size = external_size(basis); i < size; i++)
        external[i] = native[size - 1 - i];
}

static void decode(uint8_t *native, size_t native_size, const uint8_t *external, Basis basis)
{
    if (basis == LONG_DOUBLE) {
        memcpy(native, &(long double){read_quad(external)}, native_size);
    } else if (basis == BOOLEAN) {
        native[0] = external[0] != 0;
    } else {
        uint8_t sign = basis == INT32 && external[0] >= 0x80 ? 0xff : 0;
        for (size_t i = 0, size = external_size(basis); i < native_size; i++)
            native[i] = i < size ? external[size - 1 - i] : sign;
    }
}

/* ---- Buffers ---- */

/* Goes through the numbers of a type, element after element. */
typedef struct {
    const Datatype *type;
    size_t (*size_of)(Basis basis);
    size_t piece, passed;
} Cursor;

static Basis next_number(Cursor *cursor)
{
    const Piece *piece = &cursor->type->pieces[cursor->piece];
    Basis basis = real_basis(piece->basis);
    cursor->passed += cursor->size_of(basis);
    if (cursor->passed == piece->bytes) {
        cursor->piece = (cursor->piece + 1) % cursor->type->piece_count;
        cursor->passed = 0;
    }
    return basis;
}

/* A basis does not tell a long from an int64_t, so the type's translation is read beside it. */
static void convert(Rank *rank, const Datatype *type, uint8_t *native, size_t bytes,
                    uint8_t *external, bool encodes)
{
    Datatype translated = mpi_translate_type(rank, type, mpi_external32, NULL);
    Cursor inside = {type, .size_of = mpi_basis_size};
    Cursor outside = {&translated, .size_of = external_size};
    for (const uint8_t *end = native + bytes; native < end;) {
        size_t native_size = mpi_basis_size(next_number(&inside));
        Basis basis = next_number(&outside);
        if (encodes)
            encode(native, external, basis);
        else
            decode(native, native_size, external, basis);
        native += native_size;
        external += external_size(basis);
    }
    mpi_free(rank, translated.pieces);
}

void mpi_pack_external(Rank *rank, const Buffer *buffer, void *packed)
{
    size_t bytes = mpi_buffer_bytes(*buffer);
    uint8_t *native = mpi_alloc(rank, bytes, 1);
    mpi_pack(buffer, native);
    convert(rank, buffer->type, native, bytes, packed, true);
    mpi_free(rank, native);
}

void mpi_unpack_external(Rank *rank, const Buffer *buffer, const void *packed, size_t bytes)
{
    uint8_t *native = mpi_alloc(rank, bytes, 1);
    convert(rank, buffer->type, native, bytes, (uint8_t *)packed, false);
    mpi_unpack(buffer, native, bytes);
    mpi_free(rank, native);
}
