/* The root sends half of the blocks to a child, and both go on with their halves. The messages
 * halve in each round, so the root sends no block twice.
 *
 *     round 1    0 ─── blocks 4 to 7 ───→ 4
 *     round 2    0 ─ 2, 3 ─→ 2            4 ─ 6, 7 ─→ 6
 *     round 3    0 → 1       2 → 3        4 → 5       6 → 7
 */
#include "algorithms/collective/steps.h"

static void scatter(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks equal = psim_blocks(
        group, psim_vector(NULL, call->out.count * (size_t)group->size, call->out.width));
    const PsimBlocks *blocks = call->in_blocks ? call->in_blocks : &equal;
    PsimSubtree tree = psim_binomial_subtree(group, call->root);
    PsimVector held = group->rank == call->root
                          ? psim_pack(group, blocks, tree.ranks)
                          : psim_recv_new(group, tree.parent, call->out, PSIM_COLLECTIVE_TAG);
    psim_check_packed(group, blocks, tree.ranks, held);

    for (int i = psim_binomial_children(tree) - 1; i >= 0; i--) {
        PsimSubtree child = psim_binomial_child(tree, i);
        PsimVector theirs = psim_packed_run(blocks, held, tree.ranks.first, child.ranks);
        psim_send(group, child.top, theirs, PSIM_COLLECTIVE_TAG);
    }
    psim_keep(group, call->out,
              psim_packed_run(blocks, held, tree.ranks.first, (PsimRun){group->rank, 1}));
    psim_free(group, held);
}

const PsimAlgorithm psim_scatter_binomial = {
    .name = "scatter-binomial",
    .family = &psim_scatter_family,
    .idea = "The root hands half of the blocks to a child, and both go on with their halves.",
    .cost = "⌈log₂ p⌉α + (p−1)βb",
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "every rank must know the sizes of the blocks",
    .unfit_for = PSIM_PRIVATE_COUNTS,
    .formula = psim_formula_tree_blocks,
    .messages = psim_messages_p,
    .run.collective = scatter,
};
