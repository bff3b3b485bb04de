/* The ranks form a line, and each passes on one piece while it receives the next. The first piece
 * takes p − 1 steps to reach the end, and the other k − 1 follow a step apart. In turn i
 * of the loop, a rank sends piece i − 1 to its child while it receives piece i from its parent. */
#include "algorithms/collective/pipeline.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    PsimChain chain = psim_chain(group, call->root);
    PsimPieces pieces = psim_cut(group, call, call->out, psim_chain_pipeline(group->size));
    for (int64_t i = 0; i <= pieces.number; i++)
        psim_pass_pieces(group, &pieces, (PsimMove){chain.child, i - 1},
                         (PsimMove){chain.parent, i});
}

const PsimAlgorithm psim_broadcast_chain = {
    .name = "broadcast-chain",
    .family = &psim_broadcast_family,
    .idea = "Pieces flow down a line of ranks, a step apart. It nears βn for very long vectors.",
    .cost = "(p + k − 2)(α + βn/k)",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = psim_chain_formula,
    .default_pieces = psim_chain_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = broadcast,
};
