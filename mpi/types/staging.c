#include "mpi/types/staging.h"

Staged mpi_stage(Rank *rank, Buffer buffer, bool must_copy)
{
    size_t bytes = mpi_buffer_bytes(buffer);
    Staged stage = {.buffer = buffer, .is_copy = must_copy || !buffer.type->is_dense};
    stage.vector =
        psim_vector(stage.is_copy ? mpi_alloc(rank, bytes, 1) : mpi_buffer_start(buffer), bytes, 1);
    if (stage.is_copy) {
        mpi_hold_type(buffer.type);
        mpi_pack(&buffer, stage.vector.data);
    } else {
        mpi_touch(stage.vector.data, bytes);
    }
    return stage;
}

/* From the lowest byte to the highest, as far as mpi_buffers_overlap looks. */
static Buffer span_of(const Staged *stage)
{
    uintptr_t lowest = UINTPTR_MAX, highest = 0;
    for (int i = 0; i < mpi_part_count(stage); i++) {
        const Buffer *part = mpi_part(stage, i);
        size_t bytes = mpi_buffer_bytes(*part);
        if (bytes > 0) {
            uintptr_t start = (uintptr_t)mpi_buffer_start(*part);
            lowest = MIN(lowest, start);
            highest = MAX(highest, start + (part->type->is_dense ? bytes : 1));
        }
    }
    const Datatype *byte = &mpi_predefined_types[MPI_BYTE - MPI_CHAR];
    return highest > 0 ? (Buffer){lowest, highest - lowest, byte}
                       : (Buffer){stage->buffer.address, 0, byte};
}

/* Dense blocks stay where they are, in a vector that spans them all. */
static void lay_out_in_place(Staged *stage, const size_t *sizes, size_t *starts)
{
    Buffer span = span_of(stage);
    for (int i = 0; i < stage->blocks.number; i++)
        starts[i] = sizes[i] > 0 ? (uintptr_t)mpi_buffer_start(stage->parts[i]) - span.address : 0;
    stage->vector = psim_vector(mpi_buffer_start(span), span.count, 1);
    mpi_touch(stage->vector.data, stage->vector.count);
}

static void lay_out_packed(Rank *rank, Staged *stage, const size_t *sizes, size_t *starts)
{
    size_t bytes = 0;
    for (int i = 0; i < stage->blocks.number; i++) {
        starts[i] = bytes;
        bytes = psim_add_counts(bytes, sizes[i]);
    }
    stage->vector = psim_alloc(mpi_world(rank), bytes, 1);
    for (int i = 0; i < stage->blocks.number; i++) {
        mpi_hold_type(stage->parts[i].type);
        mpi_pack(&stage->parts[i], (char *)stage->vector.data + starts[i]);
    }
}

static Buffer block_of(Rank *rank, const Side *side, Buffer whole, int index)
{
    int count = side->counts[index];
    if (!side->has_types) {
        uintptr_t offset = (uintptr_t)side->starts[index] * (uintptr_t)whole.type->extent;
        return (Buffer){whole.address + offset, (size_t)count, whole.type};
    }
    if (count == 0) /* programs then leave the type unset */
        return whole;
    MPI_Aint offset = side->offsets ? side->offsets[index] : side->starts[index];
    return mpi_buffer(rank, mpi_address((uintptr_t)side->data, offset), count, side->types[index]);
}

static Staged stage_unequal(Rank *rank, const Side *side, int number, bool must_copy)
{
    const char *missing = !side->counts                     ? "counts"
                          : !side->starts && !side->offsets ? "displacements"
                          : side->has_types && !side->types ? "datatypes"
                                                            : NULL;
    if (missing && number > 0)
        mpi_fail(rank, MPI_ERR_ARG, "the %s are null: this rank must give one for each rank",
                 missing);
    int longest = 0;
    for (int i = 0; i < number; i++)
        longest = MAX(longest, (int)mpi_count(rank, side->counts[i]));
    Staged stage = {mpi_buffer(rank, side->data, side->has_types ? 0 : longest, side->type),
                    .blocks.number = number};
    stage.is_copy = must_copy || side->has_types || !stage.buffer.type->is_dense;
    stage.parts = mpi_alloc(rank, (size_t)number, sizeof(Buffer) + 2 * sizeof(size_t));
    size_t *sizes = (size_t *)(stage.parts + number), *starts = sizes + number;
    for (int i = 0; i < number; i++) {
        stage.parts[i] = block_of(rank, side, stage.buffer, i);
        sizes[i] = mpi_buffer_bytes(stage.parts[i]);
    }
    if (stage.is_copy)
        lay_out_packed(rank, &stage, sizes, starts);
    else
        lay_out_in_place(&stage, sizes, starts);
    stage.blocks = (PsimBlocks){stage.vector, number, .counts = sizes, .starts = starts};
    return stage;
}

Staged mpi_stage_blocks(Rank *rank, const Side *side, int number, bool must_copy)
{
    if (side->is_unequal)
        return stage_unequal(rank, side, number, must_copy);
    Buffer whole = mpi_buffer(rank, side->data, number > 0 ? side->count : 0, side->type);
    size_t each = mpi_buffer_bytes(whole);
    whole.count *= (size_t)number;
    Staged stage = mpi_stage(rank, whole, must_copy);
    stage.blocks = (PsimBlocks){stage.vector, number, .each = each};
    return stage;
}

void mpi_check_apart(Rank *rank, const Staged *in, const Staged *out)
{
    if (!mpi_buffers_overlap(span_of(in), span_of(out)))
        return;
    for (int i = 0; i < mpi_part_count(in); i++)
        for (int k = 0; k < mpi_part_count(out); k++)
            if (mpi_buffers_overlap(*mpi_part(in, i), *mpi_part(out, k)))
                mpi_fail(
                    rank, MPI_ERR_BUFFER,
                    "the send and receive buffers overlap, which MPI forbids: use two buffers, or "
                    "give MPI_IN_PLACE for one");
}

void mpi_unstage(Rank *rank, const Staged *stage, bool is_output)
{
    for (int i = 0; stage->is_copy && i < mpi_part_count(stage); i++) {
        PsimVector packed = stage->parts ? psim_block(&stage->blocks, i) : stage->vector;
        if (is_output)
            mpi_unpack(mpi_part(stage, i), packed.data, packed.count);
        mpi_release_type(rank, mpi_part(stage, i)->type);
    }
    if (stage->is_copy)
        mpi_free(rank, stage->vector.data);
    mpi_free(rank, stage->parts);
}
