/* Recursive doubling: in round i, ranks that differ in bit i swap all that they hold, which is the
 * 2^i blocks of their subcubes. */
#include "algorithms/collective/steps.h"

static void allgather(const PsimGroup *group, const PsimCollective *call)
{
    psim_keep(group, psim_block(call->out_blocks, group->rank), call->in);
    for (int bit = 1; bit < group->size; bit *= 2) {
        int partner = group->rank ^ bit;
        PsimRun mine = {group->rank & -bit, bit}, theirs = {partner & -bit, bit};
        psim_exchange_runs(group, call->out_blocks, partner, mine, partner, theirs);
    }
}

const PsimAlgorithm psim_allgather_doubling = {
    .name = "allgather-doubling",
    .family = &psim_allgather_family,
    .idea = "Partners swap all that they hold across each dimension of a hypercube.",
    .cost = "α log₂ p + (p−1)βb",
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_formula_tree_blocks,
    .messages = psim_messages_p_log_p,
    .run.collective = allgather,
};
