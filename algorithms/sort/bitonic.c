/* Batcher's bitonic sort, on blocks. After stage s, runs of 2^s ranks are sorted, up and down in
 * turn, so two of them together rise and then fall. The next stage merges such a bitonic sequence
 * by comparing ranks half its length apart, then a quarter, and so on down to neighbours. */
#include "algorithms/sort/family/family.h"

static void bitonic_sort(const PsimGroup *world, PsimSort *sort)
{
    psim_sort_own_keys(world, sort);
    psim_phase(world, "bitonic merge");
    for (int stage = 1, length = 2; length <= world->size; stage++, length *= 2) {
        bool ascending = (world->rank & length) == 0;
        for (int distance = length / 2; distance > 0; distance /= 2) {
            int partner = world->rank ^ distance;
            psim_compare_split(world, sort, partner,
                               (world->rank < partner) == ascending ? PSIM_KEEP_LOW
                                                                    : PSIM_KEEP_HIGH);
            psim_show_keys(world, sort->keys, "stage %d: distance %d", stage, distance);
        }
    }
}

static uint64_t depth(const PsimJob *job)
{
    return psim_log_p(job) * (psim_log_p(job) + 1) / 2;
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_network_formula(job, PSIM_NETWORK_TEXTS("½ log p (log p + 1)"), depth(job));
}

static uint64_t messages(const PsimJob *job)
{
    return psim_messages_p(job) * depth(job);
}

const PsimAlgorithm psim_sort_bitonic = {
    .name = "bitonic",
    .family = &psim_sort_family,
    .idea = "Batcher's network on blocks: it merges ever longer sequences that rise and then fall.",
    .cost = "sort(n/p) + ½ log p (log p + 1)(α + βwn/p + γn/p)",
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_EXCHANGE,
             .keys_matter = PSIM_NEVER,
             .rounds = depth},
    .run.sort = bitonic_sort,
};
