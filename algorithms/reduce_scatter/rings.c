/* The ring reduce-scatter, with a ring for each card of a node: every block is cut into as many
 * parts, and each part's sum goes round its own ring to the block's owner.
 * algorithms/collective/nodes.h draws the rings. */
#include "algorithms/collective/nodes.h"

#define COST "(p−1)(α + βb/c)"

/* A ring's part of the block that belongs to the rank so many places behind in it. */
static PsimVector part_of(const PsimGroup *group, const PsimRings *rings, const PsimBlocks *blocks,
                          int ring, int distance)
{
    int owner = psim_behind_in_ring(group, rings, ring, distance);
    return psim_ring_part(rings, ring, psim_block(blocks, owner));
}

static void reduce_scatter(const PsimGroup *group, const PsimCollective *call)
{
    const PsimBlocks *shares = call->in_blocks;
    PsimBlocks sums = *shares;
    sums.vector = psim_clone(group, shares->vector);
    PsimRings rings = psim_rings(group);
    for (int step = 1; step < group->size; step++) {
        for (int ring = 0; ring < rings.count; ring++)
            psim_start_ring_step(group, &rings, ring, part_of(group, &rings, &sums, ring, step),
                                 part_of(group, &rings, &sums, ring, step + 1));
        psim_finish_ring_steps(group, &rings);
        for (int ring = 0; ring < rings.count; ring++)
            psim_combine(group, call->op, part_of(group, &rings, shares, ring, step + 1),
                         part_of(group, &rings, &sums, ring, step + 1));
    }
    psim_keep(group, call->out, psim_block(&sums, group->rank));
    psim_free(group, sums.vector);
    psim_rings_free(group, &rings);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_rings_formula(job, COST, psim_p_less_1(job), 1);
}

const PsimAlgorithm psim_reduce_scatter_rings = {
    .name = "reduce-scatter-rings",
    .family = &psim_reduce_scatter_family,
    .idea = "A part of each block's sum goes round each of several rings, one for each card of a "
            "node.",
    .cost = COST ", for c cards",
    .shape = PSIM_SHAPE_CHAIN,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = psim_messages_rings,
    .run.collective = reduce_scatter,
    .is_opt_in = true,
    .working_memory = psim_rings_memory,
};
