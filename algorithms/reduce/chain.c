/* The ranks form a line that ends at the root. Each passes on the sum of one piece while it
 * receives the next, to which it then adds its own. */
#include "algorithms/collective/pipeline.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimChain chain = psim_chain(group, call->root);
    PsimVector sum = psim_clone(group, call->in);
    PsimPieces pieces = psim_cut(group, call, sum, psim_chain_pipeline(group->size));
    for (int64_t i = 0; i <= pieces.number; i++)
        psim_pass_and_add_pieces(group, call->op, &pieces, (PsimMove){chain.parent, i - 1},
                                 (PsimMove){chain.child, i});
    psim_deliver_sum(group, call, sum);
}

const PsimAlgorithm psim_reduce_chain = {
    .name = "reduce-chain",
    .family = &psim_reduce_family,
    .idea =
        "Sums of pieces flow up a line of ranks, a step apart. It nears βn for very long vectors.",
    .cost = "(p + k − 2)(α + βn/k)",
    .shape = PSIM_SHAPE_CHAIN,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = psim_chain_formula,
    .default_pieces = psim_chain_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = reduce,
};
