/* The sum of each block starts at the rank after its owner and goes once around the ring, and every
 * rank on the way adds its share. All p sums travel at once, between neighbours only. */
#include "algorithms/collective/steps.h"

static void reduce_scatter(const PsimGroup *group, const PsimCollective *call)
{
    int next = psim_ahead(group, 1), previous = psim_behind(group, 1);
    PsimVector sum = psim_clone(group, psim_block(call->in_blocks, previous));
    for (int step = 1; step < group->size; step++) {
        PsimVector share = psim_block(call->in_blocks, psim_behind(group, step + 1));
        PsimVector incoming = psim_alloc_like(group, share, share.count);
        psim_exchange(group, next, sum, previous, incoming, PSIM_COLLECTIVE_TAG);
        psim_combine(group, call->op, share, incoming);
        psim_free(group, sum);
        sum = incoming;
    }
    psim_keep(group, call->out, sum);
    psim_free(group, sum);
}

const PsimAlgorithm psim_reduce_scatter_ring = {
    .name = "reduce-scatter-ring",
    .family = &psim_reduce_scatter_family,
    .idea = "Each block's sum goes once around the ring and ends at its owner.",
    .cost = "(p−1)(α + βb)",
    .shape = PSIM_SHAPE_CHAIN,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p_squared,
    .run.collective = reduce_scatter,
};
