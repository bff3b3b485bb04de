/* Bruck's algorithm: a block that must go d ranks ahead makes one jump of 2^i for each bit i of d.
 * In round i, all blocks with that bit make their jump together, as one message. */
#include "algorithms/alltoall/stripes.h"

static void alltoall(const PsimGroup *group, const PsimCollective *call)
{
    /* Block d of these goes d ranks ahead, and in the end has come from d ranks behind. */
    PsimVector rotated = psim_pack(group, call->in_blocks, (PsimRun){group->rank, group->size});
    PsimBlocks by_distance = psim_blocks(group, rotated);
    for (int jump = 1; jump < group->size; jump *= 2)
        psim_exchange_stripes(group, &by_distance, (PsimStripes){jump, true},
                              psim_ahead(group, jump), psim_behind(group, jump));
    for (int d = 0; psim_has_data(rotated) && d < group->size; d++)
        psim_keep(group, psim_block(call->out_blocks, psim_behind(group, d)),
                  psim_block(&by_distance, d));
    psim_free(group, rotated);
}

const PsimAlgorithm psim_alltoall_bruck = {
    .name = "alltoall-bruck",
    .family = &psim_alltoall_family,
    .idea = "Blocks reach their owners in jumps of 1, 2, 4, … ranks, for any p. Best for short "
            "blocks.",
    .cost = "log₂ p·(α + βbp/2) if p is a power of two, and at most ⌈log₂ p⌉(α + βbp/2) for any p",
    .restriction = "the blocks must be equal",
    .unfit_for = PSIM_PRIVATE_COUNTS,
    .formula = psim_stripes_formula,
    .messages = psim_messages_p_log_p,
    .run.collective = alltoall,
};
