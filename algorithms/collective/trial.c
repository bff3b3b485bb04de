#include "algorithms/collective/trial.h"

#include "sim/random.h"
#include "sim/units.h"

#include <string.h>

/* A rank's call and descriptions of blocks, and the headers of its allocations. */
enum { BOOKKEEPING_BYTES = 256 };

/* Sizes of up to four times this are worked out without overflow. */
#define MOST_BYTES (SIZE_MAX / 4)

bool psim_check_blocks(const PsimJob *job, GError **error)
{
    return psim_multiply_counts(job->workload.bytes, psim_messages_p(job)) <= MOST_BYTES ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "%d blocks of %s are more than the %s that a node can hold: use fewer "
                       "nodes or --bytes",
                       psim_ranks(job), psim_show_size(job->workload.bytes).text,
                       psim_show_size_briefly(MOST_BYTES).text);
}

uint64_t psim_data_bytes(const PsimJob *job, uint64_t sizes)
{
    return psim_add_counts(psim_multiply_counts(job->workload.bytes, sizes),
                           psim_messages_p(job) * BOOKKEEPING_BYTES);
}

uint64_t psim_input_blocks(const PsimFamily *family, int ranks)
{
    unsigned in = family->contract->in;
    uint64_t holders = in == PSIM_HOLDS_NOTHING || (in & PSIM_AT_ROOT_ONLY) ? 1 : (uint64_t)ranks;
    return holders * (in & PSIM_HOLDS_BLOCKS ? (uint64_t)ranks : 1);
}

bool psim_collective_prepare(PsimTrial *trial, G_GNUC_UNUSED GError **error)
{
    static const PsimNumberType integers[] = {
        [1] = PSIM_UINT8, [2] = PSIM_UINT16, [4] = PSIM_UINT32, [8] = PSIM_UINT64};
    const PsimJob *job = &trial->job;
    PsimCollectiveTrial *state = trial->state;
    PsimVector vector = psim_vector(NULL, psim_elements(job), psim_element_width(job));
    PsimGroup world = {.size = psim_ranks(job)};
    state->blocks = psim_blocks(&world, psim_slice(vector, 0, vector.count * (size_t)world.size));
    state->call = (PsimCollective){
        .in = vector,
        .out = vector,
        .in_blocks = &state->blocks,
        .out_blocks = &state->blocks,
        .op = psim_sum(integers[vector.width]),
        .pieces = job->workload.pieces,
        .root = job->algorithm->family->has_root ? job->workload.root : 0,
        .names_phases = true,
    };
    return true;
}

/* ---- Input from the user's values ---- */

enum { WORD = sizeof(uint64_t) };

/* Word `index` of a rank's input, counted from the start of a block. */
static uint64_t value_at(const PsimJob *job, int rank, int block, size_t index)
{
    unsigned in = job->algorithm->family->contract->in;
    size_t holder = in == PSIM_HOLDS_NOTHING || (in & PSIM_AT_ROOT_ONLY) ? 0 : (size_t)rank;
    size_t blocks_each = in & PSIM_HOLDS_BLOCKS ? (size_t)psim_ranks(job) : 1;
    size_t at = (holder * blocks_each + (size_t)block) * (job->workload.bytes / WORD) + index;
    PsimVector values = job->workload.values;
    return (uint64_t)(values.width == WORD ? ((const int64_t *)values.data)[at]
                                           : ((const int32_t *)values.data)[at]);
}

/* ---- Input that can be made again from the seed, so that verifying needs no copy ---- */

/* A word of a block is psim_mix(its stream + its offset). The streams of ranks and of blocks lie
 * far apart, at the fractions of the golden ratio and of √2. */
#define NEXT_RANK UINT64_C(0x9e3779b97f4a7c15)
#define NEXT_BLOCK UINT64_C(0x6a09e667f3bcc909)

static uint64_t stream_of(const PsimJob *job, int rank, int block)
{
    return psim_mix(job->workload.seed) + (uint64_t)rank * NEXT_RANK + (uint64_t)block * NEXT_BLOCK;
}

/* The last word of a vector may be short. Whole ones are copied without a call. */
static inline void copy_word(void *to, const void *from, size_t bytes_left)
{
    if (bytes_left >= WORD)
        memcpy(to, from, WORD);
    else
        memcpy(to, from, bytes_left);
}

static void write_blocks(const PsimJob *job, uint64_t stream, uint64_t next, PsimVector to)
{
    size_t bytes = job->workload.bytes;
    char *end = (char *)to.data + psim_bytes(to);
    for (char *block = to.data; block < end; block += bytes, stream += next) {
        for (size_t at = 0; at < bytes; at += WORD) {
            uint64_t word = psim_mix(stream + at);
            copy_word(block + at, &word, bytes - at);
        }
    }
}

void psim_write_input(const PsimJob *job, int rank, int block, PsimVector to)
{
    if (!psim_has_values(job)) {
        write_blocks(job, stream_of(job, rank, block), NEXT_BLOCK, to);
        return;
    }
    for (size_t i = 0; i < psim_bytes(to) / WORD; i++)
        ((uint64_t *)to.data)[i] = value_at(job, rank, block, i);
}

void psim_write_inputs(const PsimJob *job, int block, PsimVector to)
{
    if (!psim_has_values(job)) {
        write_blocks(job, stream_of(job, 0, block), NEXT_RANK, to);
        return;
    }
    for (int rank = 0; rank < psim_ranks(job); rank++)
        psim_write_input(job, rank, block, psim_job_block(job, to, rank));
}

/* Adds the integers packed in two words; their top bits go apart so that no carry crosses. */
static uint64_t add_lanes(uint64_t a, uint64_t b, uint64_t top_bits)
{
    return ((a & ~top_bits) + (b & ~top_bits)) ^ ((a ^ b) & top_bits);
}

void psim_add_input(const PsimJob *job, int rank, int block, PsimVector sum)
{
    if (psim_has_values(job)) {
        for (size_t i = 0; i < sum.count; i++)
            ((uint64_t *)sum.data)[i] += value_at(job, rank, block, i);
        return;
    }
    uint64_t top_bits = 0;
    for (unsigned end = sum.width; end <= WORD; end += sum.width)
        top_bits |= UINT64_C(1) << (8 * end - 1);

    uint64_t stream = stream_of(job, rank, block);
    for (size_t at = 0, bytes = psim_bytes(sum); at < bytes; at += WORD) {
        uint64_t word = 0;
        copy_word(&word, (char *)sum.data + at, bytes - at);
        word = add_lanes(word, psim_mix(stream + at), top_bits);
        copy_word((char *)sum.data + at, &word, bytes - at);
    }
}

void psim_write_sum(const PsimJob *job, int block, PsimVector to)
{
    psim_write_input(job, 0, block, to);
    for (int rank = 1; psim_has_data(to) && rank < psim_ranks(job); rank++)
        psim_add_input(job, rank, block, to);
}

void psim_expect_sum(const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    PsimCollectiveTrial *state = trial->state;
    if (!state->sums.data) {
        state->sums = psim_alloc_like(world, out, out.count);
        psim_write_sum(&trial->job, 0, state->sums);
    }
    psim_copy(out, state->sums);
}

void psim_expect_all_inputs(G_GNUC_UNUSED const PsimGroup *world, PsimTrial *trial, PsimVector out)
{
    psim_write_inputs(&trial->job, 0, out);
}

/* ---- Running with data. It is not inlined, so that waiting ranks do not keep its frames. ---- */

static bool is_root(const PsimGroup *world, const PsimTrial *trial)
{
    return world->rank == trial->job.workload.root;
}

/* Gives `vector` memory, if the rank holds any; blocks then describe the same memory. */
static void provide(const PsimGroup *world, const PsimTrial *trial, unsigned holding,
                    PsimVector *vector, const PsimBlocks **blocks)
{
    if (holding == PSIM_HOLDS_NOTHING || ((holding & PSIM_AT_ROOT_ONLY) && !is_root(world, trial)))
        return;
    if (holding & PSIM_HOLDS_VECTOR) {
        *vector = psim_alloc(world, vector->count, vector->width);
        return;
    }
    *vector = psim_alloc(world, (*blocks)->vector.count, vector->width);
    PsimBlocks *own = psim_alloc(world, 1, sizeof *own).data;
    *own = psim_blocks(world, *vector);
    *blocks = own;
}

G_GNUC_NO_INLINE static void set_up(const PsimGroup *world, const PsimTrial *trial,
                                    const PsimContract *contract, PsimCollective *call)
{
    provide(world, trial, contract->in, &call->in, &call->in_blocks);
    provide(world, trial, contract->out, &call->out, &call->out_blocks);
    if (call->in.data)
        psim_write_input(&trial->job, world->rank, 0, call->in);
}

static void invert(unsigned char *bytes, size_t count)
{
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= count; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        word = ~word;
        memcpy(bytes + at, &word, sizeof word);
    }
    for (; at < count; at++)
        bytes[at] = (unsigned char)~bytes[at];
}

/* Makes every bit of the output wrong, so that none can be right by luck. */
G_GNUC_NO_INLINE static void spoil(const PsimGroup *world, PsimTrial *trial,
                                   const PsimContract *contract, const PsimVector *out)
{
    if (!out->data)
        return;
    contract->expect(world, trial, *out);
    if (contract->in != PSIM_HOLDS_NOTHING || !is_root(world, trial))
        invert(out->data, psim_bytes(*out));
}

G_GNUC_NO_INLINE static void verify(const PsimGroup *world, PsimTrial *trial,
                                    const PsimContract *contract, const PsimVector *out)
{
    if (!out->data)
        return;
    PsimVector expected = psim_alloc_like(world, *out, out->count);
    contract->expect(world, trial, expected);
    const char *got = out->data, *right = expected.data;
    if (memcmp(got, right, psim_bytes(expected)) == 0) {
        psim_trial_passed(trial, contract->checked);
    } else {
        size_t at = 0;
        while (got[at] == right[at])
            at++;
        psim_trial_failed(trial, "the result on rank %d is wrong, first at byte %zu of %zu",
                          world->rank, at, psim_bytes(expected));
    }
    psim_free(world, expected);
}

G_GNUC_NO_INLINE static void run_with_data(const PsimGroup *world, PsimTrial *trial,
                                           const PsimContract *contract)
{
    PsimCollective call = ((const PsimCollectiveTrial *)trial->state)->call;
    set_up(world, trial, contract, &call);
    for (uint64_t i = 0; i < trial->job.workload.iterations; i++) {
        spoil(world, trial, contract, &call.out);
        trial->job.algorithm->run.collective(world, &call);
        verify(world, trial, contract, &call.out);
    }
}

G_GNUC_NO_INLINE static void repeat_on_sizes(const PsimGroup *world, const PsimJob *job,
                                             const PsimCollective *call)
{
    for (uint64_t i = job->workload.iterations; i > 0; i--)
        job->algorithm->run.collective(world, call);
}

/* Each branch is a tail call: with millions of ranks, each byte of a waiting stack counts. */
void psim_collective_process(const PsimGroup *world, PsimTrial *trial)
{
    const PsimContract *contract = trial->job.algorithm->family->contract;
    const PsimCollectiveTrial *state = trial->state;
    if (contract && !trial->job.workload.no_data)
        run_with_data(world, trial, contract);
    else if (trial->job.workload.iterations > 1)
        repeat_on_sizes(world, &trial->job, &state->call);
    else
        trial->job.algorithm->run.collective(world, &state->call);
}
