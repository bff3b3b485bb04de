#include "mpi/types/buffer.h"

#include <string.h>

enum { LOWEST_ADDRESS = 4096 };

/* Returns the address to use. */
COLD static uintptr_t check_further(Rank *rank, uintptr_t address, size_t count,
                                    const Datatype *type)
{
    static max_align_t nothing;
    if (!type->is_committed)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "the datatype has not been committed: call MPI_Type_commit first");
    if (psim_multiply_counts(count, type->size) > PTRDIFF_MAX)
        mpi_fail(rank, MPI_ERR_COUNT, "%zu elements of this type are more than any memory holds",
                 count);
    if (address >= LOWEST_ADDRESS)
        return address;
    if (count * type->size == 0)
        return (uintptr_t)&nothing;
    if (address == (uintptr_t)MPI_IN_PLACE)
        mpi_fail(
            rank, MPI_ERR_BUFFER,
            "MPI_IN_PLACE is not allowed here: where there is a root, only the root may use it");
    if (type->pieces[0].offset < LOWEST_ADDRESS)
        mpi_fail(rank, MPI_ERR_BUFFER, "the buffer is %s",
                 address == 0 ? "null: allocate it on this rank too"
                              : "no address: look for a missing &");
    return address;
}

Buffer mpi_buffer(Rank *rank, const void *data, int count, MPI_Datatype type)
{
    Buffer buffer = {(uintptr_t)data, mpi_count(rank, count), mpi_datatype(rank, type)};
    if (buffer.address < LOWEST_ADDRESS || buffer.type->holders > 0)
        buffer.address = check_further(rank, buffer.address, buffer.count, buffer.type);
    return buffer;
}

static inline void copy(Buffer buffer, char *packed, size_t bytes, bool packs)
{
    const Datatype *type = buffer.type;
    Piece all = {type->pieces[0].offset, bytes, UNTYPED};
    const Piece *pieces = type->is_dense ? &all : type->pieces;
    size_t piece_count = type->is_dense ? 1 : type->piece_count;
    for (uintptr_t element = buffer.address; bytes > 0; element += (uintptr_t)type->extent) {
        for (size_t i = 0; i < piece_count && bytes > 0; i++) {
            size_t taken = MIN(bytes, pieces[i].bytes);
            char *place = mpi_address(element, pieces[i].offset);
            memcpy(packs ? packed : place, packs ? place : packed, taken);
            packed += taken;
            bytes -= taken;
        }
    }
}

COLD void mpi_pack(const Buffer *buffer, void *packed)
{
    copy(*buffer, packed, mpi_buffer_bytes(*buffer), true);
}

COLD void mpi_unpack(const Buffer *buffer, const void *packed, size_t bytes)
{
    copy(*buffer, (char *)packed, bytes, false);
}

Scratch mpi_spread(Rank *rank, const Datatype *type, const void *packed, size_t count)
{
    /* Operators may copy whole structs, so the room covers the bounds as well as the pieces. */
    MPI_Aint lowest = type->lower;
    MPI_Aint highest = type->lower + type->extent;
    for (size_t i = 0; i < type->piece_count; i++) {
        lowest = MIN(lowest, type->pieces[i].offset);
        highest = MAX(highest, type->pieces[i].offset + (MPI_Aint)type->pieces[i].bytes);
    }
    MPI_Aint to_last = (MPI_Aint)(count - 1) * type->extent;
    lowest = (lowest + MIN(to_last, 0)) & -(MPI_Aint) _Alignof(max_align_t);
    size_t bytes = (size_t)(highest + MAX(to_last, 0) - lowest);

    void *memory = memset(mpi_alloc(rank, bytes, 1), 0, bytes);
    Scratch scratch = {{(uintptr_t)memory - (uintptr_t)lowest, count, type}, memory};
    mpi_unpack(&scratch.buffer, packed, count * type->size);
    return scratch;
}
