/* A message goes from the root to its peer and straight back. This is how α and β are measured on
 * real machines, because it needs only one clock. */
#include "algorithms/traffic/traffic.h"

#define COST "2α + 2βn"

static void pingpong(const PsimGroup *world, const PsimTraffic *traffic)
{
    if (world->size == 1) {
        psim_copy(traffic->in, traffic->out);
    } else if (world->rank == traffic->root) {
        psim_send(world, traffic->peer, traffic->out, 0);
        psim_recv(world, traffic->peer, traffic->in, 0);
    } else {
        psim_recv(world, traffic->root, traffic->in, 0);
        psim_send(world, traffic->root, traffic->in, 0);
    }
}

static uint64_t messages(const PsimJob *job)
{
    return psim_ranks(job) > 1 ? 2 : 0;
}

static PsimFormula formula(const PsimJob *job)
{
    PsimWide bytes = (PsimWide)messages(job) * job->workload.bytes;
    return (PsimFormula){.text = COST, .time = psim_cost(job, messages(job), bytes, 1)};
}

const PsimAlgorithm psim_traffic_pingpong = {
    .name = "pingpong",
    .family = &psim_round_trip_family,
    .idea = "A message there and back, as real networks are measured.",
    .cost = COST,
    .formula = formula,
    .messages = messages,
    .run.traffic = pingpong,
};
