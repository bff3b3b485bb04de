/* What each collective operation must do: what the ranks hold before and after it, the result to
 * verify against, and about how much memory its data take. The barrier, which has no data, is in
 * barrier/family.c. Sums are taken element by element. */
#include "algorithms/collective/trial.h"

#define ON_WHOLE_VECTORS                                                                           \
    .sized_in = PSIM_SIZED_IN_BYTES, .size_meaning = "the whole vector",                           \
    .lower_bound = psim_vector_bound

#define ON_BLOCKS(meaning)                                                                         \
    .sized_in = PSIM_SIZED_IN_BYTES, .size_meaning = (meaning), .check = psim_check_blocks,        \
    .lower_bound = psim_blocks_bound

/* ---- Broadcast: every rank ends up with the root's vector ---- */

static void expect_broadcast(G_GNUC_UNUSED const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    psim_write_input(&trial->job, trial->job.workload.root, 0, out);
}

static const PsimContract broadcast_contract = {
    .in = PSIM_HOLDS_NOTHING,
    .out = PSIM_HOLDS_VECTOR,
    .expect = expect_broadcast,
    .checked = "every rank holds the root's bytes",
};

/* A vector on each rank, what is on its way down a scatter, and the expected result. */
static uint64_t broadcast_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, psim_messages_p(job) + psim_log_p(job) + 2);
}

const PsimFamily psim_broadcast_family = {
    .name = "broadcast",
    .summary = "every rank gets the vector of --root",
    ON_WHOLE_VECTORS,
    .has_root = true,
    .data_bytes = broadcast_bytes,
    PSIM_COLLECTIVE_TRIAL(&broadcast_contract),
};

/* ---- Reduce: the root ends up with the sum of all ranks' vectors ---- */

const PsimContract psim_reduce_contract = {
    .in = PSIM_HOLDS_VECTOR,
    .out = PSIM_HOLDS_VECTOR | PSIM_AT_ROOT_ONLY,
    .expect = psim_expect_sum,
    .checked = "the root's sums equal those worked out sequentially",
};

/* Each rank's input, partial sum and incoming message, and the result and its checks. */
static uint64_t reduce_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 3 * psim_messages_p(job) + 3);
}

const PsimFamily psim_reduce_family = {
    .name = "reduce",
    .summary = "--root gets the sum of all ranks' vectors",
    ON_WHOLE_VECTORS,
    .has_root = true,
    .reduces = true,
    .data_bytes = reduce_bytes,
    PSIM_COLLECTIVE_TRIAL(&psim_reduce_contract),
};

/* ---- Allreduce: every rank ends up with the sum of all ranks' vectors ---- */

static const PsimContract allreduce_contract = {
    .in = PSIM_HOLDS_VECTOR,
    .out = PSIM_HOLDS_VECTOR,
    .expect = psim_expect_sum,
    .checked = "every rank's sums equal those worked out sequentially",
};

/* Each rank's input, output, partial sum and incoming message, and the checks. */
static uint64_t allreduce_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 4 * psim_messages_p(job) + 2);
}

const PsimFamily psim_allreduce_family = {
    .name = "allreduce",
    .summary = "every rank gets the sum of all ranks' vectors",
    ON_WHOLE_VECTORS,
    .reduces = true,
    .data_bytes = allreduce_bytes,
    PSIM_COLLECTIVE_TRIAL(&allreduce_contract),
};

/* ---- Scan: rank r ends up with the sum of the vectors of ranks 0 to r ---- */

static PsimVector all_prefixes(const PsimGroup *world, const PsimJob *job, PsimVector model)
{
    PsimVector prefixes = psim_alloc_like(world, model, model.count * (size_t)world->size);
    psim_write_input(job, 0, 0, psim_job_block(job, prefixes, 0));
    for (int rank = 1; rank < world->size; rank++) {
        PsimVector prefix = psim_job_block(job, prefixes, rank);
        psim_copy(prefix, psim_job_block(job, prefixes, rank - 1));
        psim_add_input(job, rank, 0, prefix);
    }
    return prefixes;
}

static void expect_scan(const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    PsimCollectiveTrial *state = trial->state;
    if (!state->sums.data)
        state->sums = all_prefixes(world, &trial->job, out);
    psim_copy(out, psim_job_block(&trial->job, state->sums, world->rank));
}

static const PsimContract scan_contract = {
    .in = PSIM_HOLDS_VECTOR,
    .out = PSIM_HOLDS_VECTOR,
    .expect = expect_scan,
    .checked = "every rank's prefix sums equal those worked out sequentially",
};

/* Each rank's input, output, expected output, and up to three vectors to work in. */
static uint64_t scan_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 6 * psim_messages_p(job) + 1);
}

const PsimFamily psim_scan_family = {
    .name = "scan",
    .summary = "each rank gets the sum of the vectors of the ranks up to itself",
    ON_WHOLE_VECTORS,
    .reduces = true,
    .data_bytes = scan_bytes,
    PSIM_COLLECTIVE_TRIAL(&scan_contract),
};

/* ---- Scatter: the root has a block for each rank, and each ends up with its own ---- */

static void expect_scatter(const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    psim_write_input(&trial->job, trial->job.workload.root, world->rank, out);
}

static const PsimContract scatter_contract = {
    .in = PSIM_HOLDS_BLOCKS | PSIM_AT_ROOT_ONLY,
    .out = PSIM_HOLDS_VECTOR,
    .expect = expect_scatter,
    .checked = "every rank holds its block of the root's bytes",
};

/* The blocks at the root and at their ranks, and half of them at each level of a tree. */
static uint64_t scatter_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, psim_messages_p(job) * (psim_log_p(job) / 2 + 4));
}

const PsimFamily psim_scatter_family = {
    .name = "scatter",
    .summary = "--root sends each rank a block of its own",
    ON_BLOCKS("each rank's block"),
    .has_root = true,
    .data_bytes = scatter_bytes,
    PSIM_COLLECTIVE_TRIAL(&scatter_contract),
};

/* ---- Gather: the root ends up with every rank's block, in rank order ---- */

static const PsimContract gather_contract = {
    .in = PSIM_HOLDS_VECTOR,
    .out = PSIM_HOLDS_BLOCKS | PSIM_AT_ROOT_ONLY,
    .expect = psim_expect_all_inputs,
    .checked = "the root holds every rank's block, in order",
};

/* The blocks at their ranks and at the root, and twice on their way in each of two iterations. */
static uint64_t gather_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 6 * psim_messages_p(job));
}

const PsimFamily psim_gather_family = {
    .name = "gather",
    .summary = "--root collects a block from each rank",
    ON_BLOCKS("each rank's block"),
    .has_root = true,
    .data_bytes = gather_bytes,
    PSIM_COLLECTIVE_TRIAL(&gather_contract),
};

/* ---- Allgather: every rank ends up with every rank's block, in rank order ---- */

static const PsimContract allgather_contract = {
    .in = PSIM_HOLDS_VECTOR,
    .out = PSIM_HOLDS_BLOCKS,
    .expect = psim_expect_all_inputs,
    .checked = "every rank holds every rank's block, in order",
};

/* All blocks on each rank, with up to half of them going out and half coming in. */
static uint64_t allgather_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 2 * psim_messages_p_squared(job) + 2 * psim_messages_p(job));
}

const PsimFamily psim_allgather_family = {
    .name = "allgather",
    .summary = "every rank collects a block from each rank",
    ON_BLOCKS("each rank's block"),
    .data_bytes = allgather_bytes,
    PSIM_COLLECTIVE_TRIAL(&allgather_contract),
};

/* ---- Reduce-scatter: each rank has p blocks, and rank r ends with the sum of blocks r ---- */

static void expect_reduce_scatter(const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    psim_write_sum(&trial->job, world->rank, out);
}

static const PsimContract reduce_scatter_contract = {
    .in = PSIM_HOLDS_BLOCKS,
    .out = PSIM_HOLDS_VECTOR,
    .expect = expect_reduce_scatter,
    .checked = "every rank's sums equal those worked out sequentially",
};

/* Each rank's blocks as input, as partial sums and as an incoming message, and its result. */
static uint64_t reduce_scatter_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 3 * psim_messages_p_squared(job) + 3 * psim_messages_p(job));
}

const PsimFamily psim_reduce_scatter_family = {
    .name = "reduce-scatter",
    .summary = "each rank gets one block of the sum of all ranks' vectors",
    ON_BLOCKS("each rank's block of the sum"),
    .reduces = true,
    .data_bytes = reduce_scatter_bytes,
    PSIM_COLLECTIVE_TRIAL(&reduce_scatter_contract),
};

/* ---- All-to-all: every rank has a block for each rank, and ends with a block from each ---- */

static void expect_alltoall(const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    psim_write_inputs(&trial->job, world->rank, out);
}

static const PsimContract alltoall_contract = {
    .in = PSIM_HOLDS_BLOCKS,
    .out = PSIM_HOLDS_BLOCKS,
    .expect = expect_alltoall,
    .checked = "every rank holds its block from every rank, in order",
};

/* Each rank's blocks as input and as output, and up to twice more on their way. */
static uint64_t alltoall_bytes(const PsimJob *job)
{
    return psim_data_bytes(job, 4 * psim_messages_p_squared(job) + psim_messages_p(job));
}

const PsimFamily psim_alltoall_family = {
    .name = "alltoall",
    .summary = "every rank sends each rank a block of its own",
    ON_BLOCKS("the block from one rank to another"),
    .data_bytes = alltoall_bytes,
    PSIM_COLLECTIVE_TRIAL(&alltoall_contract),
};
