/* Van de Geijn's broadcast: the root scatters the vector as p blocks, and the ranks then pass them
 * round a ring. Each half moves less than one vector through any port. */
#include "algorithms/collective/steps.h"

#define COST "(⌈log₂ p⌉ + p − 1)α + 2βn(p−1)/p"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks blocks = psim_blocks(group, call->out);
    PsimVector own = psim_block(&blocks, group->rank);
    psim_collective_phase(group, call, "scatter");
    psim_scatter(group, &psim_scatter_binomial, blocks, own, call->root);
    psim_collective_phase(group, call, "allgather");
    psim_allgather(group, &psim_allgather_ring, own, blocks);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t others = psim_p_less_1(job);
    return psim_formula_in_parts(job, COST, psim_log_p(job) + others, 2 * others, others + 1);
}

const PsimAlgorithm psim_broadcast_scatter_allgather = {
    .name = "broadcast-scatter-allgather",
    .family = &psim_broadcast_family,
    .idea = "The root scatters the vector, and a ring puts it together everywhere. It nears 2βn "
            "without pipelining.",
    .cost = COST,
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = psim_messages_p_squared,
    .run.collective = broadcast,
};
