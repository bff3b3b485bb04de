/* Sample sort: bucket sort with buckets that fit the keys. Every rank draws s random samples. One
 * rank sorts them all and announces p − 1 evenly spaced ones as splitters. Each key finds its
 * bucket by binary search, an all-to-all delivers the buckets, and each rank sorts what it got. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"
#include "algorithms/sort/steps/pivot.h"

#define COST "γps log ps + 2α log p + γ(n/p) log p + (p−1)(α + βwn/p²) + sort(n/p)"

typedef struct {
    PsimVector splitters;
    int rank;
} Search;

static size_t splitters_passed(const void *rule, int64_t key, size_t index)
{
    const Search *search = rule;
    const PsimSample *splitters = search->splitters.data;
    PsimSample own = psim_sample(search->rank, key, index);
    size_t passed = 0;
    for (size_t left = search->splitters.count + 1; left > 1; left -= left / 2)
        passed += psim_sample_before(own, splitters[passed + left / 2 - 1]) ? 0 : left / 2;
    return passed;
}

static PsimVector random_samples(const PsimGroup *world, PsimSort *sort)
{
    size_t count = MIN(sort->options->samples, sort->keys.count);
    PsimVector samples = psim_alloc(world, count, sizeof(PsimSample));
    for (size_t i = 0; i < count; i++) {
        size_t at = psim_sample_index(world, sort, i, count);
        ((PsimSample *)samples.data)[i] = psim_sample(world->rank, psim_key(sort->keys, at), at);
    }
    psim_charge_moves(world, sort->keys, count);
    return samples;
}

static void sample_sort(const PsimGroup *world, PsimSort *sort)
{
    if (world->size > 1) {
        psim_phase(world, "splitters");
        Search search = {psim_agree_on_splitters(world, sort, random_samples(world, sort), 0),
                         world->rank};
        psim_deal_to_ranks(world, sort, splitters_passed, &search,
                           psim_ceil_log2((uint64_t)world->size));
        psim_free(world, search.splitters);
    }
    psim_sort_own_keys(world, sort);
}

static uint64_t all_samples(const PsimJob *job)
{
    uint64_t each = MIN(psim_sort_options(job).samples, psim_block_keys(job));
    return psim_ranks(job) > 1 ? each * (uint64_t)psim_ranks(job) : 0;
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t levels = psim_log_p(job), block = psim_block_keys(job);
    PsimFormula cost = psim_sort_formula(
        job, COST,
        psim_moving_time(job, psim_n_log2_n(all_samples(job)) + block * levels) +
            psim_message_time(job, 0) * 2 * levels +
            psim_spreading_time(job, block * psim_key_width(job)) + psim_sorting_time(job, block),
        "the formula assumes equal buckets, and samples that cost α");
    return psim_with_symbols(
        cost, "s = %s on a node",
        psim_show_count_of(all_samples(job) / (uint64_t)psim_ranks(job), "sample").text);
}

static uint64_t extra_bytes(const PsimJob *job)
{
    return psim_all_to_all_bytes(job) + 2 * all_samples(job) * sizeof(PsimSample);
}

const PsimAlgorithm psim_sort_sample = {
    .name = "sample",
    .family = &psim_sort_family,
    .idea = "Splitters from random samples give each node a bucket of about n/p keys to sort.",
    .cost = COST,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_p_squared,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_SAMPLES,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = extra_bytes},
    .run.sort = sample_sort,
};
