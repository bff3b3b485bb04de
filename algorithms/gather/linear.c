/* Every rank sends its block to the root, whose one port takes them one after another. */
#include "algorithms/collective/steps.h"

static void gather(const PsimGroup *group, const PsimCollective *call)
{
    if (group->rank != call->root) {
        psim_send(group, call->root, call->in, PSIM_COLLECTIVE_TAG);
        return;
    }
    psim_keep(group, psim_block(call->out_blocks, group->rank), call->in);
    for (int distance = 1; distance < group->size; distance++) {
        int from = psim_ahead(group, distance);
        psim_recv(group, from, psim_block(call->out_blocks, from), PSIM_COLLECTIVE_TAG);
    }
}

const PsimAlgorithm psim_gather_linear = {
    .name = "gather-linear",
    .family = &psim_gather_family,
    .idea = "Every rank sends its block to the root, which takes them one at a time.",
    .cost = "(p−1)(α + βb)",
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p,
    .run.collective = gather,
};
