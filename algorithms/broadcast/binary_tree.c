/* Pieces flow down a binary tree. A rank sends each to its left child and then to its right, and
 * receives the next meanwhile. The tree fills fast, but every byte leaves each port twice.
 *
 *            0
 *          /   \
 *         1     2
 *        / \   / \
 *       3   4 5   6
 */
#include "algorithms/collective/pipeline.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    PsimBinaryTree tree = psim_binary_tree(group, call->root);
    PsimPieces pieces = psim_cut(group, call, call->out, psim_binary_tree_pipeline(group->size));
    for (int64_t i = 0; i <= pieces.number; i++) {
        psim_pass_pieces(group, &pieces, (PsimMove){tree.right, i - 1}, (PsimMove){tree.parent, i});
        psim_pass_pieces(group, &pieces, (PsimMove){tree.left, i}, PSIM_NO_MOVE);
    }
}

const PsimAlgorithm psim_broadcast_binary_tree = {
    .name = "broadcast-binary-tree",
    .family = &psim_broadcast_family,
    .idea = "Pieces flow down a binary tree. It fills fast, but nears only 2βn.",
    .cost = "(F + 2(k−1))(α + βn/k), where F, at most 2⌊log₂ p⌋, is the steps that the first piece "
            "takes",
    .shape = PSIM_SHAPE_TREE,
    .formula = psim_binary_tree_formula,
    .default_pieces = psim_binary_tree_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = broadcast,
};
