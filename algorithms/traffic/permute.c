/* Every rank sends to the rank that --pattern names, all at once. The ports never clash, so any
 * time beyond that of one message shows what the network's channels cannot carry together. */
#include "algorithms/traffic/traffic.h"

#define COST "α + βn"

static void permute(const PsimGroup *world, const PsimTraffic *traffic)
{
    psim_exchange(world, traffic->destination, traffic->out, traffic->source, traffic->in, 0);
}

static PsimFormula formula(const PsimJob *job)
{
    g_autofree int *destinations = psim_pattern_destinations(job, NULL);
    for (int rank = 0; destinations && rank < psim_ranks(job); rank++)
        if (destinations[rank] != rank)
            return (PsimFormula){.text = COST, .time = psim_cost(job, 1, job->workload.bytes, 1)};
    return (PsimFormula){.text = COST};
}

const PsimAlgorithm psim_traffic_permute = {
    .name = "permute",
    .family = &psim_pattern_family,
    .idea =
        "Every rank sends to the one that --pattern names, all at once. It shows which patterns "
        "a network passes, and which it blocks.",
    .cost = COST,
    .formula = formula,
    .messages = psim_messages_p,
    .run.traffic = permute,
};
