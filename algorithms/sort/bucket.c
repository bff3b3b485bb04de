/* Bucket sort. The range of the keys is cut into p equal parts, one for each rank. Every rank deals
 * its keys into p small buckets, an all-to-all empties those into the large ones, and each rank
 * sorts what it got. The load is even only if the keys are uniform. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/buckets.h"

#define COST "γn/p + (p−1)(α + βwn/p²) + sort(n/p)"

typedef struct {
    int64_t least;
    PsimWide values;
    size_t parts;
} Range;

static size_t part_of_range(const void *rule, int64_t key, G_GNUC_UNUSED size_t index)
{
    const Range *range = rule;
    return (size_t)((PsimWide)psim_key_distance(range->least, key) * range->parts / range->values);
}

static void bucket_sort(const PsimGroup *world, PsimSort *sort)
{
    if (world->size > 1) {
        Range range = {sort->least, (PsimWide)psim_key_distance(sort->least, sort->greatest) + 1,
                       (size_t)world->size};
        psim_deal_to_ranks(world, sort, part_of_range, &range, 1);
    }
    psim_sort_own_keys(world, sort);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t block = psim_block_keys(job);
    if (psim_ranks(job) == 1)
        return psim_sort_formula(job, "sort(n)", psim_sorting_time(job, block), NULL);
    return psim_sort_formula(job, COST,
                             psim_moving_time(job, block) +
                                 psim_spreading_time(job, block * psim_key_width(job)) +
                                 psim_sorting_time(job, block),
                             "the formula assumes equal buckets");
}

const PsimAlgorithm psim_sort_bucket = {
    .name = "bucket",
    .family = &psim_sort_family,
    .idea = "Each node gets the keys in an equal part of their range, and sorts them.",
    .cost = COST ", and up to sort(n) if the keys are skewed",
    .formula = formula,
    .messages = psim_messages_p_squared,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = psim_all_to_all_bytes},
    .run.sort = bucket_sort,
};
