/* Robust quicksort (Axtmann and Sanders): hyperquicksort that no input can unbalance. The keys are
 * first shuffled among the ranks at random, so that every rank's resemble the whole. The pivot
 * comes from a tree of medians over the whole group. And each rank cuts inside its run of keys that
 * equal the pivot, as near to its own middle as it can. */
#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/pivot.h"

#define COST "sort(n/p) + log p·((log p + 3)α + βwn/p + 3γn/2p)"

/* Half of an odd number is rounded up or down at random, or the errors would add up. */
static size_t half_of(const PsimGroup *group, PsimSort *sort, size_t count)
{
    return (count + psim_draw(group, sort, 2)) / 2;
}

/* Across each dimension, partners trade a random half of their keys. */
static void shuffle(const PsimGroup *world, PsimSort *sort)
{
    for (int bit = 1; bit < world->size; bit *= 2) {
        PsimVector keys = sort->keys;
        size_t kept = half_of(world, sort, keys.count);
        for (size_t left = keys.count; left > kept; left--)
            psim_swap_keys(keys, left - 1, psim_draw(world, sort, left));
        psim_charge_moves(world, keys, keys.count - kept);

        int partner = world->rank ^ bit;
        PsimVector theirs = psim_exchange_new(world, partner, psim_tail(keys, kept), partner, 0);
        psim_keep_and_append(world, sort, psim_head(keys, kept), theirs);
    }
}

/* A copy of the --samples keys in the middle of sorted ones. */
static PsimVector middle_of(const PsimGroup *group, PsimSort *sort, PsimVector keys)
{
    size_t count = MIN(sort->options->samples, keys.count);
    return psim_clone(group, psim_slice(keys, half_of(group, sort, keys.count - count), count));
}

/* Up a binomial tree, a rank merges its child's middle keys with its own and keeps the middle. */
static int64_t median_of_medians(const PsimGroup *group, PsimSort *sort)
{
    PsimVector middle = middle_of(group, sort, sort->keys);
    int bit = 1;
    for (; bit < group->size && (group->rank & bit) == 0; bit *= 2) {
        PsimVector theirs = psim_recv_new(group, group->rank + bit, middle, 0);
        PsimVector both = psim_merge(group, middle, theirs);
        psim_free(group, theirs);
        psim_free(group, middle);
        middle = middle_of(group, sort, both);
        psim_free(group, both);
    }
    int64_t median = sort->least;
    if (group->rank > 0)
        psim_send(group, group->rank - bit, middle, 0);
    else if (middle.count > 0)
        median = psim_key(middle, half_of(group, sort, middle.count - 1));
    psim_free(group, middle);
    psim_broadcast(group, &psim_broadcast_binomial, PSIM_VALUE(median), 0);
    return median;
}

static void rquick(const PsimGroup *world, PsimSort *sort)
{
    psim_phase(world, "shuffle");
    shuffle(world, sort);
    psim_show_keys(world, sort->keys, "shuffle");
    psim_sort_own_keys(world, sort);

    PsimGroup group = *world;
    for (int level = 1; group.size > 1; level++) {
        psim_phase(world, "pivot");
        int64_t pivot = median_of_medians(&group, sort);
        PsimEqualKeys equal = psim_find_equal_keys(&group, sort->keys, pivot);
        size_t middle = half_of(&group, sort, sort->keys.count);
        psim_trade_and_merge(&group, sort, CLAMP(middle, equal.first, equal.first + equal.count));
        psim_show_keys(world, sort->keys, "level %d: trade, merge (pivot %s)", level,
                       psim_spell_key(sort, pivot).text);
        group = psim_own_half(&group);
    }
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t levels = psim_log_p(job), block = psim_block_keys(job);
    PsimWide level = 2 * psim_sending_time(job, block / 2) + psim_moving_time(job, 3 * block / 2) +
                     (levels + 1) * psim_message_time(job, 0);
    return psim_sort_formula(job, COST, psim_sorting_time(job, block) + levels * level,
                             "the formula assumes perfect pivots that cost only α");
}

static uint64_t messages(const PsimJob *job)
{
    return 4 * psim_messages_p_log_p(job);
}

const PsimAlgorithm psim_sort_rquick = {
    .name = "rquick",
    .family = &psim_sort_family,
    .idea = "Hyperquicksort made robust: a random shuffle, a tree of medians, and cuts inside runs "
            "of equal keys.",
    .cost = COST,
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_SAMPLES, .keys_matter = PSIM_IN_PARALLEL},
    .run.sort = rquick,
};
