/* The ranks of a group agree on a pivot, the median of samples from them all. Each partitions its
 * keys and trades with a partner, so that the group's lower half holds the keys below the pivot
 * and its upper half the rest. The halves go on separately, and a rank that is alone sorts what
 * it has. Where a group's size is odd, the pivot is the quantile that matches its halves. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/pivot.h"

#define COST "log p·(γn/p + βwn/2p + (log p + 2)α) + sort(n/p)"

static void trade(const PsimGroup *group, PsimSort *sort, size_t cut)
{
    int middle = group->size / 2, spare = group->size % 2 == 1 ? group->size - 1 : PSIM_NOBODY;
    bool keeps_low = group->rank < middle;
    PsimVector low = psim_head(sort->keys, cut), high = psim_tail(sort->keys, cut);

    if (group->rank == spare) {
        psim_send(group, middle - 1, low, 0);
        psim_keep_keys(group, sort, high);
        return;
    }
    int partner = keeps_low ? group->rank + middle : group->rank - middle;
    PsimVector theirs = psim_exchange_new(group, partner, keeps_low ? high : low, partner, 0);
    psim_keep_and_append(group, sort, keeps_low ? low : high, theirs);
    if (spare != PSIM_NOBODY && group->rank == middle - 1)
        psim_append_keys(group, sort, psim_recv_new(group, spare, sort->keys, 0));
}

static void quicksort(const PsimGroup *world, PsimSort *sort)
{
    PsimGroup group = *world;
    for (int level = 1; group.size > 1; level++) {
        psim_phase(world, "pivot");
        PsimPivot pivot = psim_agree_on_pivot(&group, sort, group.size / 2, group.size);

        psim_phase(world, "partition");
        size_t cut = psim_partition_own_keys(&group, sort, pivot);
        psim_show_partition(world, sort, level, pivot);

        psim_phase(world, "exchange");
        trade(&group, sort, cut);
        psim_show_keys(world, sort->keys, "level %d: exchange", level);
        group = psim_own_half(&group);
    }
    psim_sort_own_keys(world, sort);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t levels = psim_log_p(job), block = psim_block_keys(job);
    PsimWide level = psim_moving_time(job, block) + psim_sending_time(job, block / 2) +
                     (levels + 1) * psim_message_time(job, 0);
    return psim_sort_formula(job, COST, levels * level + psim_sorting_time(job, block),
                             "the formula assumes perfect pivots, and samples that cost α");
}

static uint64_t messages(const PsimJob *job)
{
    return 3 * psim_messages_p_log_p(job);
}

const PsimAlgorithm psim_sort_quicksort = {
    .name = "quicksort",
    .family = &psim_sort_family,
    .idea = "Nodes agree on a pivot from samples and trade halves, until each sorts alone.",
    .cost = COST ", if the pivots are perfect",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_SAMPLES | PSIM_TAKES_PIVOT,
             .keys_matter = PSIM_IN_PARALLEL},
    .run.sort = quicksort,
};
