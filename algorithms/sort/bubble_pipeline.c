/* Bubble sort, on blocks. A pass compares and splits each pair of neighbours from left to right,
 * which carries the largest keys to the end; the next pass stops one rank sooner. A rank starts on
 * the next pass as soon as this one has gone by, so the passes overlap, two steps apart. */
#include "algorithms/sort/family/family.h"

/* In a pass, ranks r and r + 1 meet r steps after it has begun. */
static void compare(const PsimGroup *world, PsimSort *sort, int pass, int left)
{
    bool is_left = world->rank == left;
    psim_compare_split(world, sort, is_left ? left + 1 : left,
                       is_left ? PSIM_KEEP_LOW : PSIM_KEEP_HIGH);
    psim_show_keys(world, sort->keys, "step %d (pass %d)", 2 * pass - 1 + left, pass);
}

static void bubble_sort(const PsimGroup *world, PsimSort *sort)
{
    psim_sort_own_keys(world, sort);
    psim_phase(world, "passes");
    for (int pass = 1, last = world->size - 1; last > 0 && last >= world->rank; pass++, last--) {
        if (world->rank > 0)
            compare(world, sort, pass, world->rank - 1);
        if (world->rank < last)
            compare(world, sort, pass, world->rank);
    }
}

static PsimFormula formula(const PsimJob *job)
{
    if (psim_ranks(job) == 1)
        return psim_network_formula(job, "sort(n)", "sort(n)", 0);
    return psim_network_formula(job, PSIM_NETWORK_TEXTS("(2p−3)"),
                                2 * (uint64_t)psim_ranks(job) - 3);
}

const PsimAlgorithm psim_sort_bubble_pipeline = {
    .name = "bubble-pipeline",
    .family = &psim_sort_family,
    .idea = "Bubble sort on blocks, in which each pass follows two steps behind the one before.",
    .cost = "sort(n/p) + (2p−3)(α + βwn/p + γn/p)",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = psim_messages_p_squared,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_EXCHANGE,
             .keys_matter = PSIM_NEVER,
             .rounds = psim_p_rounds},
    .run.sort = bubble_sort,
};
