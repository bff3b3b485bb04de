/* Each rank waits for the sum of those before it, adds its own vector and passes that on. It is the
 * sequential loop, with a message in every turn. */
#include "algorithms/collective/pipeline.h"

static void scan(const PsimGroup *group, const PsimCollective *call)
{
    PsimChain chain = psim_chain(group, 0);
    PsimVector sum = psim_clone(group, call->in);
    if (group->rank > 0) {
        psim_recv(group, chain.parent, call->out, PSIM_COLLECTIVE_TAG);
        psim_combine(group, call->op, call->out, sum);
    }
    psim_send(group, chain.child, sum, PSIM_COLLECTIVE_TAG);
    if (!call->exclusive)
        psim_copy(call->out, sum);
    psim_free(group, sum);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_may_overlap(job, psim_formula_linear(job));
}

const PsimAlgorithm psim_scan_linear = {
    .name = "scan-linear",
    .family = &psim_scan_family,
    .idea = "Each rank adds its vector to the sum so far and passes that to the next.",
    .cost = "(p−1)(α + βn)",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = psim_messages_p,
    .run.collective = scan,
};
