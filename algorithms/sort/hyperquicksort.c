/* Wagar's hyperquicksort. Every rank sorts first, so that it knows its median. The first rank of a
 * group broadcasts its median as the pivot; partners across the cube trade the sides that belong to
 * each other and merge; and the halves go on separately. It trusts one rank's keys to resemble the
 * group's, so sorted input upsets its balance. */
#include "algorithms/collective/collective.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/pivot.h"

#define COST "sort(n/p) + log p·(α + βwn/2p + γn/p) + ½ log p (log p + 1)α"

static PsimPivot own_median(const PsimGroup *group, const PsimSort *sort)
{
    size_t middle = sort->keys.count / 2;
    if (sort->keys.count == 0)
        return (PsimPivot){sort->least, 0};
    int64_t median = psim_key(sort->keys, middle);
    PsimEqualKeys equal = psim_find_equal_keys(group, sort->keys, median);
    return psim_pivot(median, 2 * (middle - equal.first) + sort->keys.count % 2, 2 * equal.count);
}

static void hyperquicksort(const PsimGroup *world, PsimSort *sort)
{
    psim_sort_own_keys(world, sort);
    PsimGroup group = *world;
    for (int level = 1; group.size > 1; level++) {
        psim_phase(world, "pivot");
        PsimPivot pivot = group.rank == 0 ? own_median(&group, sort) : (PsimPivot){0};
        psim_broadcast(&group, &psim_broadcast_binomial, PSIM_VALUE(pivot), 0);

        PsimEqualKeys equal = psim_find_equal_keys(&group, sort->keys, pivot.value);
        psim_trade_and_merge(&group, sort,
                             equal.first + psim_equal_keys_low(&group, pivot, equal.count));
        psim_show_keys(world, sort->keys, "level %d: trade, merge (pivot %s)", level,
                       psim_spell_key(sort, pivot.value).text);
        group = psim_own_half(&group);
    }
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t levels = psim_log_p(job), block = psim_block_keys(job);
    return psim_sort_formula(
        job, COST,
        psim_sorting_time(job, block) +
            levels * (psim_sending_time(job, block / 2) + psim_moving_time(job, block)) +
            levels * (levels + 1) / 2 * psim_message_time(job, 0),
        "the formula assumes perfect pivots that cost only α");
}

const PsimAlgorithm psim_sort_hyperquicksort = {
    .name = "hyperquicksort",
    .family = &psim_sort_family,
    .idea = "Nodes sort first, then split at one node's median, trade across the cube and merge.",
    .cost = COST,
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p_log_p,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT, .keys_matter = PSIM_IN_PARALLEL},
    .run.sort = hyperquicksort,
};
