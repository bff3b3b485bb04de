/* The ring allreduce, with a ring for each card of a node, as GPU libraries run it. A single ring
 * crosses from node to node through one card; c rings each carry a c-th of the vector through a
 * card of their own. algorithms/collective/nodes.h draws them. */
#include "algorithms/collective/nodes.h"

#define COST "2(p−1)α + 2βn(p−1)/(pc)"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks sums = psim_blocks(group, call->out);
    PsimVector own = psim_block(&sums, group->rank);
    psim_collective_phase(group, call, "reduce-scatter");
    psim_reduce_scatter(group, &psim_reduce_scatter_rings, psim_blocks(group, call->in), own,
                        call->op);
    psim_collective_phase(group, call, "allgather");
    psim_allgather(group, &psim_allgather_rings, own, sums);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_rings_formula(job, COST, 2 * psim_p_less_1(job), (uint64_t)psim_ranks(job));
}

static uint64_t messages(const PsimJob *job)
{
    return psim_multiply_counts(2, psim_messages_rings(job));
}

const PsimAlgorithm psim_allreduce_rings = {
    .name = "allreduce-rings",
    .family = &psim_allreduce_family,
    .idea = "A ring allreduce for each card of a node, all at once, each on a part of the vector. "
            "Best for long vectors on nodes with several cards.",
    .cost = COST ", for c cards",
    .shape = PSIM_SHAPE_CHAIN,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = messages,
    .run.collective = allreduce,
    .is_opt_in = true,
    .working_memory = psim_rings_memory,
};
