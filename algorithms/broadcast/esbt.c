/* Johnsson and Ho's edge-disjoint spanning binomial trees. A hypercube of L dimensions holds L
 * trees that share no channel, one behind each neighbour of the root, and the pieces take them in
 * turn. In step s all ranks use dimension s mod L, and the root sends piece s. In the next L − 1
 * steps that piece doubles through the far half of the cube, and in one more it crosses back:
 *
 *     step   dimension   piece 0         piece 1         piece 2
 *      0        0        0→1
 *      1        1        1→3             0→2
 *      2        2        1→5 3→7         2→6             0→4
 *      3        0        3→2 5→4 7→6     2→3 6→7         4→5
 *      4        1                        3→1 6→4 7→5     4→6 5→7
 *      5        2                                        5→1 6→2 7→3
 */
#include "algorithms/collective/pipeline.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    int root = call->root, dimensions = MAX(psim_floor_log2((uint64_t)group->size), 1);
    PsimPipeline pipeline = psim_esbt_pipeline(group->size);
    PsimPieces pieces = psim_cut(group, call, call->out, pipeline);
    for (int64_t step = 0; step < pieces.number + (int64_t)pipeline.to_fill; step++) {
        int dimension = (int)(step % dimensions), partner = group->rank ^ (1 << dimension);
        PsimMove out = {partner, psim_esbt_piece(group->rank ^ root, dimension, dimensions, step)};
        PsimMove in = {partner, psim_esbt_piece(partner ^ root, dimension, dimensions, step)};
        psim_pass_pieces(group, &pieces, out, in);
    }
}

const PsimAlgorithm psim_broadcast_esbt = {
    .name = "broadcast-esbt",
    .family = &psim_broadcast_family,
    .idea = "Pieces are dealt out to the edge-disjoint binomial trees of a hypercube. It is within "
            "one step of the best pipeline.",
    .cost = "(k + log₂ p)(α + βn/k)",
    .nodes = &psim_power_of_two_nodes,
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_esbt_formula,
    .default_pieces = psim_esbt_pieces,
    .messages = psim_messages_p_pieces,
    .run.collective = broadcast,
};
