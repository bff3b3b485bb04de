/* Every rank sends its vector to the root, whose one port takes them one after another. The root
 * works outward from itself, which keeps the operands in rank order. */
#include "algorithms/collective/steps.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    if (group->rank != call->root) {
        psim_send(group, call->root, call->in, PSIM_COLLECTIVE_TAG);
        return;
    }
    psim_copy(call->out, call->in);
    for (int from = call->root - 1; from >= 0; from--)
        psim_recv_and_add(group, call->op, from, call->out);
    for (int from = call->root + 1; from < group->size; from++)
        psim_recv_and_add(group, call->op, from, call->out);
}

const PsimAlgorithm psim_reduce_linear = {
    .name = "reduce-linear",
    .family = &psim_reduce_family,
    .idea = "Every rank sends its vector to the root, which takes them one at a time.",
    .cost = "(p−1)(α + βn)",
    .formula = psim_formula_linear,
    .messages = psim_messages_p,
    .run.collective = reduce,
};
