/* Every rank sends to the next around a ring while it receives from the one before. Nodes are
 * full-duplex, so p messages take as long as one. */
#include "algorithms/traffic/traffic.h"

#define COST "α + βn"

static void shift(const PsimGroup *world, const PsimTraffic *traffic)
{
    int next = world->rank == world->size - 1 ? 0 : world->rank + 1;
    int previous = world->rank == 0 ? world->size - 1 : world->rank - 1;
    psim_exchange(world, next, traffic->out, previous, traffic->in, 0);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimTime time = psim_cost(job, 1, job->workload.bytes, 1);
    return (PsimFormula){.text = COST, .time = psim_ranks(job) > 1 ? time : 0};
}

const PsimAlgorithm psim_traffic_shift = {
    .name = "shift",
    .family = &psim_permutation_family,
    .idea = "Every rank sends to the next around a ring, all at once.",
    .cost = COST,
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = psim_messages_p,
    .run.traffic = shift,
};
