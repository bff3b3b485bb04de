/* The root sends the vector to every other rank in turn, through its one port. */
#include "algorithms/collective/steps.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    if (group->rank != call->root) {
        psim_recv(group, call->root, call->out, PSIM_COLLECTIVE_TAG);
        return;
    }
    for (int distance = 1; distance < group->size; distance++)
        psim_send(group, psim_ahead(group, distance), call->out, PSIM_COLLECTIVE_TAG);
}

const PsimAlgorithm psim_broadcast_linear = {
    .name = "broadcast-linear",
    .family = &psim_broadcast_family,
    .idea = "The root sends the vector to every other rank in turn.",
    .cost = "(p−1)(α + βn)",
    .formula = psim_formula_linear,
    .messages = psim_messages_p,
    .run.collective = broadcast,
};
