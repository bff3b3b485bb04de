/* In round i, ranks that differ in bit i swap the half of their blocks that must cross that
 * dimension. Each bit of a block's place names its destination before that round, and its source
 * after it, so the blocks end up in order. */
#include "algorithms/alltoall/stripes.h"

static void alltoall(const PsimGroup *group, const PsimCollective *call)
{
    psim_keep(group, call->out_blocks->vector, call->in_blocks->vector);
    for (int bit = 1; bit < group->size; bit *= 2) {
        int partner = group->rank ^ bit;
        PsimStripes for_partner = {bit, (partner & bit) != 0};
        psim_exchange_stripes(group, call->out_blocks, for_partner, partner, partner);
    }
}

const PsimAlgorithm psim_alltoall_hypercube = {
    .name = "alltoall-hypercube",
    .family = &psim_alltoall_family,
    .idea = "Partners swap half of their blocks across each dimension of a hypercube. Best for "
            "short blocks.",
    .cost = "log₂ p·(α + βbp/2)",
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "the blocks must be equal",
    .unfit_for = PSIM_PRIVATE_COUNTS,
    .formula = psim_stripes_formula,
    .messages = psim_messages_p_log_p,
    .run.collective = alltoall,
};
