/* In every step, each rank passes the block that it got last to the next rank around a ring. After
 * p − 1 steps every block has been everywhere, and only neighbours have talked. */
#include "algorithms/collective/steps.h"

static void allgather(const PsimGroup *group, const PsimCollective *call)
{
    const PsimBlocks *blocks = call->out_blocks;
    int next = psim_ahead(group, 1), previous = psim_behind(group, 1);
    psim_keep(group, psim_block(blocks, group->rank), call->in);
    for (int step = 1; step < group->size; step++)
        psim_exchange(group, next, psim_block(blocks, psim_behind(group, step - 1)), previous,
                      psim_block(blocks, psim_behind(group, step)), PSIM_COLLECTIVE_TAG);
}

const PsimAlgorithm psim_allgather_ring = {
    .name = "allgather-ring",
    .family = &psim_allgather_family,
    .idea = "Every block travels once around a ring, all of them at the same time.",
    .cost = "(p−1)(α + βb)",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p_squared,
    .run.collective = allgather,
};
