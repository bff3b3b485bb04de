/* In step i, every rank sends its share straight to the owner i places ahead, and adds the share
 * from i places behind. Those from lower ranks and those from higher ones are summed apart, so that
 * the operands stay in rank order. */
#include "algorithms/collective/steps.h"

static void reduce_scatter(const PsimGroup *group, const PsimCollective *call)
{
    PsimVector lower = psim_clone(group, psim_block(call->in_blocks, group->rank));
    PsimVector higher = psim_alloc_like(group, lower, lower.count);
    PsimVector incoming = psim_alloc_like(group, lower, lower.count);
    int last = group->size - 1;
    for (int step = 1; step <= last; step++) {
        int to = psim_ahead(group, step), from = psim_behind(group, step);
        psim_exchange(group, to, psim_block(call->in_blocks, to), from,
                      from == last ? higher : incoming, PSIM_COLLECTIVE_TAG);
        if (from != last)
            psim_combine(group, call->op, incoming, from < group->rank ? lower : higher);
    }
    if (group->rank != last)
        psim_accumulate(group, call->op, lower, higher, last);
    psim_keep(group, call->out, lower);
    psim_free(group, lower);
    psim_free(group, higher);
    psim_free(group, incoming);
}

const PsimAlgorithm psim_reduce_scatter_pairwise = {
    .name = "reduce-scatter-pairwise",
    .family = &psim_reduce_scatter_family,
    .idea = "Every share goes straight to its block's owner, one a round. It suits any operator.",
    .cost = "(p−1)(α + βb)",
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p_squared,
    .run.collective = reduce_scatter,
};
