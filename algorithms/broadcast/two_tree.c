/* The two-tree broadcast of Sanders, Speck and Träff. In one binary tree, the leaves never send and
 * the other ranks send everything twice. So use two, in which the inner ranks of one are leaves of
 * the other, and send half of the pieces down each:
 *
 *          even pieces ─── 0 ─── odd pieces
 *               1                    5
 *             /   \                /   \
 *            2     3              6     7
 *           / \   / \            / \   / \
 *          4   5 6   7          4   1 2   3
 *
 * Odd ranks receive from the left tree in even steps and from the right tree in odd steps, and even
 * ranks the other way round. So in every step a rank receives one piece and sends at most one. */
#include "algorithms/collective/pipeline.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    PsimTwoTrees trees = psim_two_trees(group, call->root);
    PsimPipeline pipeline = psim_two_trees_pipeline(group->size);
    PsimPieces pieces = psim_cut(group, call, call->out, pipeline);
    for (int64_t step = 0; step < pieces.number + (int64_t)pipeline.to_fill; step++) {
        /* Piece j crosses an edge in step j + delay. */
        PsimTreeEdge child = psim_edge_in_turn(trees.children, step);
        PsimTreeEdge parent = psim_edge_in_turn(trees.parents, step);
        psim_pass_pieces(group, &pieces, (PsimMove){child.peer, step - child.delay},
                         (PsimMove){parent.peer, step - parent.delay});
    }
}

const PsimAlgorithm psim_broadcast_two_tree = {
    .name = "broadcast-two-tree",
    .family = &psim_broadcast_family,
    .idea = "Half of the pieces flow down each of two binary trees, whose leaves and inner ranks "
            "are swapped. It nears βn for any p.",
    .cost = "about (k + 2 log₂ p)(α + βn/k); with the best k, βn + 2α log₂ p + √(8αβn log₂ p)",
    .formula = psim_two_trees_formula,
    .default_pieces = psim_two_trees_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = broadcast,
};
