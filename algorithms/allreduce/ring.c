/* The vector is cut into p blocks. One trip around the ring sums each block on one rank, and a
 * second hands the sums to everybody. No allreduce sends fewer bytes, which is why deep learning
 * uses it. */
#include "algorithms/collective/steps.h"

#define COST "2(p−1)α + 2βn(p−1)/p"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks sums = psim_blocks(group, call->out);
    PsimVector own = psim_block(&sums, group->rank);
    psim_collective_phase(group, call, "reduce-scatter");
    psim_reduce_scatter(group, &psim_reduce_scatter_ring, psim_blocks(group, call->in), own,
                        call->op);
    psim_collective_phase(group, call, "allgather");
    psim_allgather(group, &psim_allgather_ring, own, sums);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t steps = 2 * psim_p_less_1(job);
    return psim_formula_in_parts(job, COST, steps, steps, (uint64_t)psim_ranks(job));
}

static uint64_t messages(const PsimJob *job)
{
    return 2 * psim_messages_p_squared(job);
}

const PsimAlgorithm psim_allreduce_ring = {
    .name = "allreduce-ring",
    .family = &psim_allreduce_family,
    .idea = "One trip around a ring sums the blocks, and a second hands them out. Best for very "
            "long vectors on a ring, or where p is not a power of two.",
    .cost = COST,
    .shape = PSIM_SHAPE_CHAIN,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = messages,
    .run.collective = allreduce,
};
