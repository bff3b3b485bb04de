/* Every rank reports to rank 0, which then releases them one by one. */
#include "algorithms/collective/steps.h"

#define COST "2(p−1)α"

static void barrier(const PsimGroup *group, const PsimCollective *call)
{
    psim_collective_phase(group, call, "arrive");
    psim_gather(group, &psim_gather_linear, PSIM_EMPTY, psim_blocks(group, PSIM_EMPTY), 0);
    psim_collective_phase(group, call, "release");
    psim_broadcast(group, &psim_broadcast_linear, PSIM_EMPTY, 0);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_formula(job, COST, 2 * psim_p_less_1(job), 0);
}

const PsimAlgorithm psim_barrier_linear = {
    .name = "barrier-linear",
    .family = &psim_barrier_family,
    .idea = "Every rank reports to rank 0, which then releases them one by one.",
    .cost = COST,
    .formula = formula,
    .messages = psim_messages_2p,
    .run.collective = barrier,
};
