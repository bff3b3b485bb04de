/* Merge sort on a tree. The root has all keys. On the way down, each rank that has keys hands half
 * to one that has none; all sort their own; and on the way back up, each merges what it handed out
 * into what it kept. The last merge is of all n keys on one rank, which limits the speed-up to
 * about ½ log₂ n.
 *
 *     span 4    0 ←──────────────→ 4
 *     span 2    0 ←────→ 2         4 ←────→ 6
 *     span 1    0 ↔ 1    2 ↔ 3     4 ↔ 5    6 ↔ 7
 */
#include "algorithms/sort/family/family.h"

#define COST "2α log p + 2(βw + γ)n(p−1)/p + sort(n/p)"

/* At a level, ranks that are `span` apart are parent and child. */
static bool is_parent(const PsimGroup *world, int span)
{
    return world->rank % (2 * span) == 0 && world->rank + span < world->size;
}

static bool is_child(const PsimGroup *world, int span)
{
    return world->rank % (2 * span) == span;
}

static void divide(const PsimGroup *world, PsimSort *sort, int span)
{
    if (is_parent(world, span)) {
        size_t rank = (size_t)world->rank, ranks = (size_t)world->size;
        size_t kept = psim_piece_start(sort->total, rank + (size_t)span, ranks) -
                      psim_piece_start(sort->total, rank, ranks);
        psim_send(world, world->rank + span, psim_tail(sort->keys, kept), 0);
        psim_keep_keys(world, sort, psim_head(sort->keys, kept));
    } else if (is_child(world, span)) {
        psim_replace_keys(world, sort, psim_recv_new(world, world->rank - span, sort->keys, 0));
    }
}

static void merge(const PsimGroup *world, PsimSort *sort, int span)
{
    if (is_parent(world, span)) {
        PsimVector theirs = psim_recv_new(world, world->rank + span, sort->keys, 0);
        psim_replace_keys(world, sort, psim_merge(world, sort->keys, theirs));
        psim_free(world, theirs);
    } else if (is_child(world, span)) {
        psim_send(world, world->rank - span, sort->keys, 0);
        psim_keep_keys(world, sort, psim_head(sort->keys, 0));
    }
}

static void merge_sort(const PsimGroup *world, PsimSort *sort)
{
    int levels = psim_ceil_log2((uint64_t)world->size);
    psim_phase(world, "divide");
    for (int level = 1; level <= levels; level++) {
        divide(world, sort, 1 << (levels - level));
        psim_show_keys(world, sort->keys, "level %d: divide", level);
    }
    psim_sort_own_keys(world, sort);
    psim_phase(world, "merge");
    for (int level = levels; level >= 1; level--) {
        merge(world, sort, 1 << (levels - level));
        psim_show_keys(world, sort->keys, "level %d: merge", level);
    }
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t block = psim_block_keys(job), moved = job->workload.keys - block;
    PsimWide network =
        (PsimWide)psim_cost(job, 2 * psim_log_p(job), (PsimWide)2 * moved * psim_key_width(job), 1);
    return psim_sort_formula(
        job, COST, network + psim_moving_time(job, 2 * moved) + psim_sorting_time(job, block),
        psim_is_power_of_two((uint64_t)psim_ranks(job)) ? NULL : "the formula assumes a full tree");
}

const PsimAlgorithm psim_sort_merge_tree = {
    .name = "merge-tree",
    .family = &psim_sort_family,
    .idea = "The root's keys are halved down a tree, sorted at the leaves and merged back up.",
    .cost = COST,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT,
             .keys_matter = PSIM_NEVER,
             .ends_on_root = true,
             .first_key = psim_all_on_root},
    .run.sort = merge_sort,
};
