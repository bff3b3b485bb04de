/* Ranks report up a binomial tree, each once its whole subtree has arrived, and the release comes
 * back down it. The tree is drawn in broadcast/binomial.c. */
#include "algorithms/collective/steps.h"

#define COST "2⌈log₂ p⌉α"

static void barrier(const PsimGroup *group, const PsimCollective *call)
{
    psim_collective_phase(group, call, "arrive");
    psim_gather(group, &psim_gather_binomial, PSIM_EMPTY, psim_blocks(group, PSIM_EMPTY), 0);
    psim_collective_phase(group, call, "release");
    psim_broadcast(group, &psim_broadcast_binomial, PSIM_EMPTY, 0);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_formula(job, COST, 2 * psim_log_p(job), 0);
}

const PsimAlgorithm psim_barrier_tree = {
    .name = "barrier-tree",
    .family = &psim_barrier_family,
    .idea = "Ranks report up a binomial tree, and the release comes back down it.",
    .cost = COST,
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p,
    .run.collective = barrier,
};
