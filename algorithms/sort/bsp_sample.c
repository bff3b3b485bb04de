/* Sample sort in supersteps, with regular samples as in psrs.
 *
 *   1. Each rank sorts its keys, and puts p evenly spaced ones to rank 0.
 *   2. Rank 0 sorts the samples, and puts p − 1 splitters to everyone.
 *   3. Each rank cuts its keys at the splitters, and puts part r to rank r.
 *   4. Each rank merges the parts that it got. */
#include "algorithms/bsp/bsp.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"

/* All that is in the inbox as a new vector; unless it is NULL, starts[i] is where put i starts. */
static PsimVector join_inbox(const PsimBsp *bsp, PsimVector model, size_t *starts)
{
    size_t count = 0, at = 0;
    for (size_t i = 0; i < bsp->arrived; i++)
        count += bsp->inbox[i].vector.count;
    PsimVector all = psim_alloc(bsp->world, count, model.width);
    for (size_t i = 0; i < bsp->arrived; i++) {
        psim_copy(psim_tail(all, at), bsp->inbox[i].vector);
        at += bsp->inbox[i].vector.count;
        if (starts)
            starts[i + 1] = at;
    }
    return all;
}

static void announce_splitters(PsimBsp *bsp, const PsimSort *sort, PsimVector model)
{
    const PsimGroup *world = bsp->world;
    PsimVector samples = join_inbox(bsp, model, NULL);
    PsimVector splitters = psim_alloc(world, (size_t)world->size - 1, model.width);
    psim_choose_splitters(world, samples, psim_regular_shift(world, sort), splitters);
    psim_explain_samples(world, sort, "sorts all samples into", samples);
    for (int rank = 0; rank < world->size; rank++)
        psim_bsp_put(bsp, rank, splitters);
    psim_free(world, samples);
    psim_free(world, splitters);
}

/* Each rank starts with the next, so that they do not all queue for one receive port. */
static void put_parts(PsimBsp *bsp, PsimVector keys, PsimBuckets parts)
{
    for (size_t i = 1; i <= parts.number; i++) {
        size_t to = ((size_t)bsp->world->rank + i) % parts.number;
        size_t count = parts.starts[to + 1] - parts.starts[to];
        if (count > 0)
            psim_bsp_put(bsp, (int)to, psim_slice(keys, parts.starts[to], count));
    }
}

static void share_out(PsimBsp *bsp, PsimSort *sort)
{
    const PsimGroup *world = bsp->world;
    psim_phase(world, "samples");
    PsimVector samples = psim_regular_samples(world, sort->keys);
    psim_explain_samples(world, sort, "offers", samples);
    psim_bsp_put(bsp, 0, samples);
    psim_bsp_sync(bsp);

    psim_phase(world, "splitters");
    if (world->rank == 0)
        announce_splitters(bsp, sort, samples);
    psim_free(world, samples);
    psim_bsp_sync(bsp);

    psim_phase(world, "all-to-all");
    psim_show_splitters(world, sort, bsp->inbox[0].vector);
    PsimBuckets parts = psim_cut_at_splitters(world, sort->keys, bsp->inbox[0].vector);
    put_parts(bsp, sort->keys, parts);
    psim_bsp_sync(bsp);

    psim_phase(world, "merge");
    psim_replace_keys(world, sort, join_inbox(bsp, sort->keys, parts.starts));
    psim_show_keys(world, sort->keys, "all-to-all");
    psim_merge_runs(world, sort, parts.starts, bsp->arrived);
    psim_free_buckets(world, parts);
    psim_show_keys(world, sort->keys, "merge");
}

static void sample_sort(const PsimGroup *world, PsimSort *sort)
{
    PsimBsp bsp = psim_bsp_begin(world);
    psim_sort_own_keys(world, sort);
    if (world->size > 1)
        share_out(&bsp, sort);
    psim_bsp_end(&bsp);
}

static uint64_t messages(const PsimJob *job)
{
    return psim_messages_p_squared(job) + 3 * psim_messages_p_log_p(job);
}

/* The samples, the splitters and every part are all on their way at once. */
static uint64_t extra_bytes(const PsimJob *job)
{
    enum { BYTES_OF_A_PUT = 256 };
    uint64_t pairs = psim_messages_p_squared(job);
    return pairs * 3 * sizeof(PsimSample) + MIN(pairs, job->workload.keys) * BYTES_OF_A_PUT;
}

const PsimAlgorithm psim_bsp_sample = {
    .name = "bsp-sample",
    .family = &psim_sort_family,
    .idea = "Sample sort in supersteps, which put samples, then splitters, then keys.",
    .cost = "sort(n/p) + γp² log p² + γ(n/p) log p + g(2p² + n/p) + 3L",
    .shape = PSIM_SHAPE_CUBE,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_MERGE,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = extra_bytes},
    .run.sort = sample_sort,
};
