/* A single ring enters each node through one card, and leaves the others idle. So cut every block
 * into a part for each card, and pass each part round a ring of its own, all at the same time.
 * algorithms/collective/nodes.h draws the rings. */
#include "algorithms/collective/nodes.h"

#define COST "(p−1)(α + βb/c)"

static void allgather(const PsimGroup *group, const PsimCollective *call)
{
    const PsimBlocks *blocks = call->out_blocks;
    PsimRings rings = psim_rings(group);
    psim_keep(group, psim_block(blocks, group->rank), call->in);
    for (int step = 1; step < group->size; step++) {
        for (int ring = 0; ring < rings.count; ring++) {
            PsimVector out = psim_block(blocks, psim_behind_in_ring(group, &rings, ring, step - 1));
            PsimVector in = psim_block(blocks, psim_behind_in_ring(group, &rings, ring, step));
            psim_start_ring_step(group, &rings, ring, psim_ring_part(&rings, ring, out),
                                 psim_ring_part(&rings, ring, in));
        }
        psim_finish_ring_steps(group, &rings);
    }
    psim_rings_free(group, &rings);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_rings_formula(job, COST, psim_p_less_1(job), 1);
}

const PsimAlgorithm psim_allgather_rings = {
    .name = "allgather-rings",
    .family = &psim_allgather_family,
    .idea = "A part of every block goes round each of several rings, one for each card of a node.",
    .cost = COST ", for c cards",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = psim_messages_rings,
    .run.collective = allgather,
    .is_opt_in = true,
    .working_memory = psim_rings_memory,
};
