/* Sums of pieces flow up a binary tree. A rank adds each piece from its right child and then from
 * its left, and sends the last one up meanwhile. Every port takes in the vector twice.
 * The tree is drawn in broadcast/binary_tree.c. */
#include "algorithms/collective/pipeline.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimBinaryTree tree = psim_binary_tree(group, call->root);
    PsimVector sum = psim_clone(group, call->in);
    PsimPieces pieces = psim_cut(group, call, sum, psim_binary_tree_pipeline(group->size));
    for (int64_t i = 0; i <= pieces.number; i++) {
        psim_pass_and_add_pieces(group, call->op, &pieces, (PsimMove){tree.parent, i - 1},
                                 (PsimMove){tree.right, i});
        psim_pass_and_add_pieces(group, call->op, &pieces, PSIM_NO_MOVE, (PsimMove){tree.left, i});
    }
    psim_deliver_sum(group, call, sum);
}

const PsimAlgorithm psim_reduce_binary_tree = {
    .name = "reduce-binary-tree",
    .family = &psim_reduce_family,
    .idea = "Sums of pieces flow up a binary tree. It fills fast, but nears only 2βn.",
    .cost = "(F + 2(k−1))(α + βn/k), where F, at most 2⌊log₂ p⌋, is the steps that the first piece "
            "takes",
    .shape = PSIM_SHAPE_TREE,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = psim_binary_tree_formula,
    .default_pieces = psim_binary_tree_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = reduce,
};
