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

/* ---- Staging ---- */

Staged mpi_stage(Rank *rank, Buffer buffer)
{
    size_t bytes = mpi_buffer_bytes(buffer);
    Staged stage = {.buffer = buffer, .is_copy = !buffer.type->is_dense};
    stage.vector =
        psim_vector(stage.is_copy ? mpi_alloc(rank, bytes, 1) : mpi_buffer_start(buffer), bytes, 1);
    if (stage.is_copy)
        mpi_pack(&buffer, stage.vector.data);
    else
        mpi_touch(stage.vector.data, bytes);
    return stage;
}

static Buffer block_of(const Staged *stage, int index)
{
    const Datatype *type = stage->buffer.type;
    uintptr_t offset = (uintptr_t)stage->starts[index] * (uintptr_t)type->extent;
    return (Buffer){stage->buffer.address + offset, (size_t)stage->counts[index], type};
}

/* Dense blocks stay where they are, in a vector that reaches from the lowest to the highest. */
static void lay_out_in_place(Staged *stage, int number, size_t *starts)
{
    int64_t lowest = INT_MAX;
    int64_t highest = INT_MIN;
    for (int i = 0; i < number; i++) {
        if (stage->counts[i] > 0) {
            lowest = MIN(lowest, stage->starts[i]);
            highest = MAX(highest, (int64_t)stage->starts[i] + stage->counts[i]);
        }
    }
    if (lowest > highest)
        lowest = highest = 0;
    size_t size = stage->buffer.type->size;
    for (int i = 0; i < number; i++)
        starts[i] = stage->counts[i] > 0 ? (size_t)(stage->starts[i] - lowest) * size : 0;
    uintptr_t first = (uintptr_t)mpi_buffer_start(stage->buffer) + (uintptr_t)lowest * size;
    stage->vector = psim_vector(mpi_address(first, 0), (size_t)(highest - lowest) * size, 1);
    mpi_touch(stage->vector.data, stage->vector.count);
}

static void lay_out_packed(Rank *rank, Staged *stage, int number, size_t *starts)
{
    size_t bytes = 0;
    for (int i = 0; i < number; i++) {
        starts[i] = bytes;
        bytes = psim_add_counts(bytes, stage->table[i]);
    }
    stage->vector = psim_alloc(mpi_world(rank), bytes, 1);
    for (int i = 0; i < number; i++) {
        Buffer block = block_of(stage, i);
        mpi_pack(&block, (char *)stage->vector.data + starts[i]);
    }
}

Staged mpi_stage_blocks(Rank *rank, const PsimGroup *group, const void *data, int count,
                        MPI_Datatype type, const int *counts, const int *starts)
{
    if (!counts) {
        Buffer whole = mpi_buffer(rank, data, count, type);
        whole.count *= (size_t)group->size;
        Staged stage = mpi_stage(rank, whole);
        stage.blocks = psim_blocks(group, stage.vector);
        return stage;
    }
    int longest = 0;
    for (int i = 0; i < group->size; i++)
        longest = MAX(longest, (int)mpi_count(rank, counts[i]));
    Staged stage = {
        .buffer = mpi_buffer(rank, data, longest, type), .counts = counts, .starts = starts};
    stage.is_copy = !stage.buffer.type->is_dense;
    stage.table = mpi_alloc(rank, 2 * (size_t)group->size, sizeof(size_t));
    for (int i = 0; i < group->size; i++)
        stage.table[i] = mpi_buffer_bytes(block_of(&stage, i));
    size_t *byte_starts = stage.table + group->size;
    if (stage.is_copy)
        lay_out_packed(rank, &stage, group->size, byte_starts);
    else
        lay_out_in_place(&stage, group->size, byte_starts);
    stage.blocks = psim_unequal_blocks(group, stage.vector, stage.table, byte_starts);
    return stage;
}

static bool overlaps(const Staged *stage, Buffer other)
{
    if (!stage->counts)
        return mpi_buffers_overlap(stage->buffer, other);
    for (int i = 0; i < stage->blocks.number; i++)
        if (mpi_buffers_overlap(block_of(stage, i), other))
            return true;
    return false;
}

/* All that a dense stage spans, with the gaps between its blocks. */
static Buffer span_of(const Staged *stage)
{
    return (Buffer){(uintptr_t)stage->vector.data, stage->vector.count,
                    &mpi_predefined_types[MPI_BYTE - MPI_CHAR]};
}

void mpi_check_apart(Rank *rank, const Staged *in, const Staged *out)
{
    if (in->buffer.count == 0 || out->buffer.count == 0 ||
        (!in->is_copy && !out->is_copy && !mpi_buffers_overlap(span_of(in), span_of(out))))
        return;
    for (int i = 0; i < (in->counts ? in->blocks.number : 1); i++)
        if (overlaps(out, in->counts ? block_of(in, i) : in->buffer))
            mpi_fail(rank, MPI_ERR_BUFFER,
                     "the send and receive buffers overlap, which MPI forbids: use two buffers, or "
                     "give MPI_IN_PLACE for one");
}

void mpi_unstage(Rank *rank, const Staged *stage, bool is_output)
{
    if (stage->is_copy && is_output && !stage->counts)
        mpi_unpack(&stage->buffer, stage->vector.data, stage->vector.count);
    for (int i = 0; stage->is_copy && is_output && stage->counts && i < stage->blocks.number; i++) {
        Buffer block = block_of(stage, i);
        mpi_unpack(&block, psim_block(&stage->blocks, i).data, stage->table[i]);
    }
    if (stage->is_copy)
        mpi_free(rank, stage->vector.data);
    mpi_free(rank, stage->table);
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
