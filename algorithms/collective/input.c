/* The data of a collective that runs as a job. Any part can be made again from the seed, so that
 * verifying needs no copy of the input. */
#include "algorithms/collective/trial.h"
#include "sim/random.h"

#include <string.h>

enum { WORD = sizeof(uint64_t) };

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
    write_blocks(job, stream_of(job, rank, block), NEXT_BLOCK, to);
}

void psim_write_inputs(const PsimJob *job, int block, PsimVector to)
{
    write_blocks(job, stream_of(job, 0, block), NEXT_RANK, to);
}

/* Adds the integers packed in two words; their top bits go apart so that no carry crosses. */
static uint64_t add_lanes(uint64_t a, uint64_t b, uint64_t top_bits)
{
    return ((a & ~top_bits) + (b & ~top_bits)) ^ ((a ^ b) & top_bits);
}

void psim_add_input(const PsimJob *job, int rank, int block, PsimVector sum)
{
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
