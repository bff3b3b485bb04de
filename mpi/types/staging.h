/* A program's buffers as the vectors and blocks of a collective. */
#ifndef PSIM_MPI_TYPES_STAGING_H
#define PSIM_MPI_TYPES_STAGING_H

#include "algorithms/collective/blocks.h"
#include "mpi/types/buffer.h"

/* One side of a collective, as the program gave it: `count` elements for each block, unless those
 * are unequal. Where there are `types`, the `starts` or else the `offsets` are in bytes. */
typedef struct {
    const void *data;
    int count;
    MPI_Datatype type;
    bool is_unequal, has_types;
    const int *counts, *starts;
    const MPI_Aint *offsets;
    const MPI_Datatype *types;
} Side;

static inline Side mpi_equal(const void *data, int count, MPI_Datatype type)
{
    return (Side){.data = data, .count = count, .type = type};
}

static inline Side mpi_unequal(const void *data, const int *counts, const int *starts,
                               MPI_Datatype type)
{
    return (Side){data, 0, type, .is_unequal = true, .counts = counts, .starts = starts};
}

static inline Side mpi_typed(const void *data, const int *counts, const int *starts,
                             const MPI_Aint *offsets, const MPI_Datatype *types)
{
    return (Side){data, 0, MPI_BYTE, true, true, counts, starts, offsets, types};
}

/* A buffer as the vector of bytes that collectives work on. A dense buffer is used where it lies,
 * and any other through a packed copy. All zeros stands for a buffer that the rank lacks. */
typedef struct {
    Buffer buffer;
    PsimVector vector;
    PsimBlocks blocks; /* from mpi_stage_blocks */
    bool is_copy;
    Buffer *parts; /* of unequal blocks; the tables of `blocks` follow them */
} Staged;

Staged mpi_stage(Rank *rank, Buffer buffer, bool must_copy);
Staged mpi_stage_blocks(Rank *rank, const Side *side, int number, bool must_copy);

/* A stage consists of one buffer, or of one for each unequal block. */
static inline int mpi_part_count(const Staged *stage)
{
    return stage->parts ? stage->blocks.number : stage->buffer.type != NULL;
}

static inline const Buffer *mpi_part(const Staged *stage, int index)
{
    return stage->parts ? &stage->parts[index] : &stage->buffer;
}

/* Its vector cut into elements, for a reduction. */
static inline PsimVector mpi_elements(const Staged *stage)
{
    PsimVector bytes = stage->vector;
    return bytes.count > 0 ? psim_vector(bytes.data, stage->buffer.count, stage->buffer.type->size)
                           : bytes;
}

/* Fails the call if a collective's input and output share memory. Either may be lacking, or have a
 * count of 0 as it is in place. */
void mpi_check_apart(Rank *rank, const Staged *in, const Staged *out);

/* `is_output` copies the vector back. */
void mpi_unstage(Rank *rank, const Staged *stage, bool is_output);

#endif
