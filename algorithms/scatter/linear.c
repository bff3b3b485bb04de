/* The root sends every other rank its block in turn. No block is forwarded, and only the root needs
 * to know their sizes. */
#include "algorithms/collective/steps.h"

static void scatter(const PsimGroup *group, const PsimCollective *call)
{
    if (group->rank != call->root) {
        psim_recv(group, call->root, call->out, PSIM_COLLECTIVE_TAG);
        return;
    }
    for (int distance = 1; distance < group->size; distance++) {
        int to = psim_ahead(group, distance);
        psim_send(group, to, psim_block(call->in_blocks, to), PSIM_COLLECTIVE_TAG);
    }
    psim_keep(group, call->out, psim_block(call->in_blocks, group->rank));
}

const PsimAlgorithm psim_scatter_linear = {
    .name = "scatter-linear",
    .family = &psim_scatter_family,
    .idea = "The root sends every other rank its block in turn.",
    .cost = "(p−1)(α + βb)",
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p,
    .run.collective = scatter,
};
