/* A vector that holds one block for each rank of a group. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_BLOCKS_H
#define PSIM_ALGORITHMS_COLLECTIVE_BLOCKS_H

#include "sim/psim.h"

PSIM_BEGIN_DECLS

/* Made by the two functions below. */
typedef struct {
    PsimVector vector;
    int number;
    int longer; /* without `starts`: so many blocks have one element more than `each` */
    size_t each;
    const size_t *counts, *starts;
} PsimBlocks;

/* Cut as psim_piece cuts: equally, if the group's size divides the count. */
static inline PsimBlocks psim_blocks(const PsimGroup *group, PsimVector vector)
{
    size_t number = (size_t)group->size;
    return (PsimBlocks){.vector = vector,
                        .number = group->size,
                        .longer = (int)(vector.count % number),
                        .each = vector.count / number};
}

/* Block r has counts[r] elements from starts[r], in any order and with any gaps, all within the
 * vector. If `counts` is NULL, it ends at starts[r + 1]. */
static inline PsimBlocks psim_unequal_blocks(const PsimGroup *group, PsimVector vector,
                                             const size_t *counts, const size_t *starts)
{
    return (PsimBlocks){
        .vector = vector, .number = group->size, .counts = counts, .starts = starts};
}

static inline size_t psim_block_start(const PsimBlocks *blocks, int index)
{
    if (blocks->starts)
        return blocks->starts[index];
    return (size_t)index * blocks->each + (size_t)(index < blocks->longer ? index : blocks->longer);
}

static inline PsimVector psim_block(const PsimBlocks *blocks, int index)
{
    size_t start = psim_block_start(blocks, index);
    size_t end =
        blocks->counts ? start + blocks->counts[index] : psim_block_start(blocks, index + 1);
    return psim_slice(blocks->vector, start, end - start);
}

/* ---- For algorithms ---- */

/* Skip a loop over all blocks if this is false: it would take the host p² steps for nothing. */
static inline bool psim_has_data(PsimVector vector)
{
    return vector.data && vector.count > 0;
}

/* So many blocks in a row; after the last comes the first again. */
typedef struct {
    int first, number;
} PsimRun;

size_t psim_run_count(const PsimBlocks *blocks, PsimRun run);

/* A new vector with a run's blocks one after another. */
PsimVector psim_pack(const PsimGroup *group, const PsimBlocks *blocks, PsimRun run);
void psim_unpack(const PsimGroup *group, const PsimBlocks *blocks, PsimRun run, PsimVector packed);

/* Ends the run unless `packed` has as many elements as the run: if not, ranks disagree. */
void psim_check_packed(const PsimGroup *group, const PsimBlocks *blocks, PsimRun run,
                       PsimVector packed);

/* Where a run lies in a vector into which blocks were packed from block `first` on. */
PsimVector psim_packed_run(const PsimBlocks *blocks, PsimVector packed, int first, PsimRun run);

/* Sends one run as a single message while it receives another. */
void psim_exchange_runs(const PsimGroup *group, const PsimBlocks *blocks, int to, PsimRun out,
                        int from, PsimRun in);

PSIM_END_DECLS

#endif
