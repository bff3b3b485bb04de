/* Every rank collects the blocks of its subtree and sends them to its parent as one message. The
 * messages double in each round, so the root receives no block twice. Only the root needs to know
 * the sizes of the blocks. The tree is drawn in reduce/binomial.c. */
#include "algorithms/collective/steps.h"

PsimVector psim_gather_new(const PsimGroup *group, PsimVector block, int root)
{
    int me = psim_binomial_place(group, root);
    PsimVector held = psim_clone(group, block);
    for (int mask = 1; mask < group->size; mask *= 2) {
        if (me & mask) {
            psim_send(group, psim_binomial_rank(group, root, me - mask), held, PSIM_COLLECTIVE_TAG);
            psim_resize(group, &held, 0);
            break;
        }
        if (me + mask < group->size) {
            int child = psim_binomial_rank(group, root, me + mask);
            PsimVector theirs = psim_recv_new(group, child, held, PSIM_COLLECTIVE_TAG);
            held = psim_join(group, held, theirs, child);
        }
    }
    return held;
}

static void gather(const PsimGroup *group, const PsimCollective *call)
{
    PsimVector all = psim_gather_new(group, call->in, call->root);
    if (group->rank == call->root)
        psim_unpack(group, call->out_blocks, (PsimRun){0, group->size}, all);
    psim_free(group, all);
}

const PsimAlgorithm psim_gather_binomial = {
    .name = "gather-binomial",
    .family = &psim_gather_family,
    .idea = "Every rank collects its subtree's blocks and sends them up as one message.",
    .cost = "⌈log₂ p⌉α + (p−1)βb",
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_formula_tree_blocks,
    .messages = psim_messages_p,
    .run.collective = gather,
};
