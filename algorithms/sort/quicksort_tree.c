/* Quicksort on a tree. The root has all keys. A rank partitions what it has and hands the upper
 * side to an idle rank, along with half of the idle ranks that are left. Once none is left it sorts
 * its keys, and they stay there. The root alone takes about 2n steps, which limits the speed-up
 * to about ½ log₂ n. The tree is drawn in broadcast/binomial.c. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/pivot.h"

#define COST "α log p + (2γ + βw)n(p−1)/p + sort(n/p)"

static void hand_on_upper_side(const PsimGroup *group, PsimSort *sort, int level)
{
    PsimGroup alone = psim_alone(group);
    psim_phase(group, "partition");
    PsimPivot pivot = psim_agree_on_pivot(&alone, sort, group->size / 2, group->size);
    size_t cut = psim_partition_own_keys(&alone, sort, pivot);
    psim_show_partition(group, sort, level, pivot);

    psim_phase(group, "hand on");
    psim_send(group, group->size / 2, psim_tail(sort->keys, cut), 0);
    psim_keep_keys(group, sort, psim_head(sort->keys, cut));
}

static void quicksort(const PsimGroup *world, PsimSort *sort)
{
    PsimGroup group = *world;
    for (int level = 1; group.size > 1; level++) {
        psim_phase(world, "hand on");
        if (group.rank == 0)
            hand_on_upper_side(&group, sort, level);
        else if (group.rank == group.size / 2)
            psim_replace_keys(world, sort, psim_recv_new(&group, 0, sort->keys, 0));
        psim_show_keys(world, sort->keys, "level %d: hand on", level);
        group = psim_own_half(&group);
    }
    psim_sort_own_keys(world, sort);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t block = psim_block_keys(job), moved = job->workload.keys - block;
    PsimWide network =
        (PsimWide)psim_cost(job, psim_log_p(job), (PsimWide)moved * psim_key_width(job), 1);
    return psim_sort_formula(
        job, COST, network + psim_moving_time(job, 2 * moved) + psim_sorting_time(job, block),
        "the formula assumes perfect pivots that cost nothing");
}

const PsimAlgorithm psim_sort_quicksort_tree = {
    .name = "quicksort-tree",
    .family = &psim_sort_family,
    .idea =
        "Starting from the root, a node partitions its keys and hands one side to an idle node.",
    .cost = COST ", if the pivots are perfect",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_p,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_SAMPLES | PSIM_TAKES_PIVOT,
             .keys_matter = PSIM_IN_PARALLEL,
             .first_key = psim_all_on_root},
    .run.sort = quicksort,
};
