/* Running a collective as a job: making its input and verifying its output. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_TRIAL_H
#define PSIM_ALGORITHMS_COLLECTIVE_TRIAL_H

#include "algorithms/collective/collective.h"
#include "algorithms/collective/cost.h"

G_BEGIN_DECLS

/* What a rank holds before or after the operation. A vector and a block each have --bytes. */
typedef enum {
    PSIM_HOLDS_NOTHING = 0,
    PSIM_HOLDS_VECTOR = 1 << 0,
    PSIM_HOLDS_BLOCKS = 1 << 1,
    PSIM_AT_ROOT_ONLY = 1 << 2,
} PsimHolding;

/* What a family's algorithms must do. With no input, the root starts with the result. */
struct PsimContract {
    unsigned in, out; /* PsimHolding */

    /* Writes what the calling rank must end up with, without any messages. */
    void (*expect)(const PsimGroup *world, PsimTrial *trial, PsimVector out);
    const char *checked;
};

extern const PsimContract psim_reduce_contract;

/* The state of a trial. */
typedef struct {
    PsimCollective call; /* on sizes only, all ranks share it, which keeps their stacks small */
    PsimBlocks blocks;
    PsimVector sums; /* expected results, worked out by the first rank that needs them */
} PsimCollectiveTrial;

/* For a family's descriptor. Without a contract, no data move. */
#define PSIM_COLLECTIVE_TRIAL(its_contract)                                                        \
    .contract = (its_contract), .process = psim_collective_process,                                \
    .state_size = sizeof(PsimCollectiveTrial), .prepare = psim_collective_prepare,                 \
    .input_blocks = psim_input_blocks

bool psim_collective_prepare(PsimTrial *trial, GError **error);
void psim_collective_process(const PsimGroup *world, PsimTrial *trial);
bool psim_check_blocks(const PsimJob *job, GError **error);

/* The vectors or blocks of --bytes that all ranks start with: 1, p or p². */
uint64_t psim_input_blocks(const PsimFamily *family, int ranks);

/* The memory for so many times --bytes, and for each rank's bookkeeping. */
uint64_t psim_data_bytes(const PsimJob *job, uint64_t sizes);

/* ---- For `expect` ---- */

/* Fills a vector with a rank's input, from one block on; a whole vector counts as block 0. */
void psim_write_input(const PsimJob *job, int rank, int block, PsimVector to);

/* Writes the same block of every rank's input, in rank order. */
void psim_write_inputs(const PsimJob *job, int block, PsimVector to);

/* Adds a block of a rank's input to a sum, by other means than the operator under test. */
void psim_add_input(const PsimJob *job, int rank, int block, PsimVector sum);

/* Writes the sum of one block over all ranks. */
void psim_write_sum(const PsimJob *job, int block, PsimVector to);

/* Two common results: the sum of all ranks' vectors, and all of them in rank order. */
void psim_expect_sum(const PsimGroup *world, PsimTrial *trial, PsimVector out);
void psim_expect_all_inputs(const PsimGroup *world, PsimTrial *trial, PsimVector out);

/* Block `index` of a vector of blocks of --bytes. */
static inline PsimVector psim_job_block(const PsimJob *job, PsimVector blocks, int index)
{
    size_t count = job->workload.bytes / blocks.width;
    return psim_slice(blocks, (size_t)index * count, count);
}

G_END_DECLS

#endif
