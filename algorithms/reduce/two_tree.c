/* The two-tree broadcast, run backwards: half of the pieces are summed up each of two binary trees,
 * and every rank is a leaf in one of them. A rank's two children take turns, and so do its two
 * parents, so in every step it receives at most one piece and sends one.
 *
 *          even pieces ──→ 0 ←── odd pieces
 *               1                    5
 *             /   \                /   \
 *            2     3              6     7
 *           / \   / \            / \   / \
 *          4   5 6   7          4   1 2   3
 */
#include "algorithms/collective/pipeline.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimTwoTrees trees = psim_two_trees(group, call->root);
    PsimPipeline pipeline = psim_two_trees_pipeline(group->size);
    PsimVector sum = psim_clone(group, call->in);
    PsimPieces pieces = psim_cut(group, call, sum, pipeline);
    for (int64_t step = pieces.number + (int64_t)pipeline.to_fill - 1; step >= 0; step--) {
        PsimTreeEdge parent = psim_edge_in_turn(trees.parents, step);
        PsimTreeEdge child = psim_edge_in_turn(trees.children, step);
        psim_pass_and_add_pieces(group, call->op, &pieces,
                                 (PsimMove){parent.peer, step - parent.delay},
                                 (PsimMove){child.peer, step - child.delay});
    }
    psim_deliver_sum(group, call, sum);
}

const PsimAlgorithm psim_reduce_two_tree = {
    .name = "reduce-two-tree",
    .family = &psim_reduce_family,
    .idea = "Half of the pieces are summed up each of two binary trees, whose leaves and inner "
            "ranks are swapped. It nears βn for any p.",
    .cost = "about (k + 2 log₂ p)(α + βn/k); with the best k, βn + 2α log₂ p + √(8αβn log₂ p)",
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = psim_two_trees_formula,
    .default_pieces = psim_two_trees_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = reduce,
};
