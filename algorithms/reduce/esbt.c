/* The ESBT broadcast, run backwards: the pieces are summed up log₂ p binomial trees that share no
 * channel of the hypercube, and reach the root across each dimension in turn. A rank sends the sum
 * of the piece that it would have received in that step. Piece 0 takes this tree, and
 * broadcast/esbt.c shows the others:
 *
 *     0 ← 1 ← 3 ← 7 ← 6
 *         ↑   ↑
 *     4 → 5   2
 */
#include "algorithms/collective/pipeline.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    int root = call->root, dimensions = MAX(psim_floor_log2((uint64_t)group->size), 1);
    PsimPipeline pipeline = psim_esbt_pipeline(group->size);
    PsimVector sum = psim_clone(group, call->in);
    PsimPieces pieces = psim_cut(group, call, sum, pipeline);
    for (int64_t step = pieces.number + (int64_t)pipeline.to_fill - 1; step >= 0; step--) {
        int dimension = (int)(step % dimensions), partner = group->rank ^ (1 << dimension);
        PsimMove out = {partner, psim_esbt_piece(partner ^ root, dimension, dimensions, step)};
        PsimMove in = {partner, psim_esbt_piece(group->rank ^ root, dimension, dimensions, step)};
        psim_pass_and_add_pieces(group, call->op, &pieces, out, in);
    }
    psim_deliver_sum(group, call, sum);
}

const PsimAlgorithm psim_reduce_esbt = {
    .name = "reduce-esbt",
    .family = &psim_reduce_family,
    .idea = "Pieces are summed up the edge-disjoint binomial trees of a hypercube. It is within "
            "one step of the best pipeline.",
    .cost = "(k + log₂ p)(α + βn/k)",
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = psim_esbt_formula,
    .default_pieces = psim_esbt_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = reduce,
};
