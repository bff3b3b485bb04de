/* Reduce to rank 0 up a binomial tree, then broadcast down it. This sends the fewest messages, but
 * takes twice the rounds of recursive doubling. */
#include "algorithms/collective/steps.h"

#define COST "2⌈log₂ p⌉(α + βn)"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    psim_collective_phase(group, call, "reduce");
    psim_reduce(group, &psim_reduce_binomial, call->in, call->out, call->op, 0);
    psim_collective_phase(group, call, "broadcast");
    psim_broadcast(group, &psim_broadcast_binomial, call->out, 0);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t rounds = 2 * psim_log_p(job);
    return psim_formula(job, COST, rounds, rounds);
}

const PsimAlgorithm psim_allreduce_tree = {
    .name = "allreduce-tree",
    .family = &psim_allreduce_family,
    .idea = "Reduce up a binomial tree, then broadcast down it.",
    .cost = COST,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p,
    .run.collective = allreduce,
};
