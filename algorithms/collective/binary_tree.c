#include "algorithms/collective/binary_tree.h"

PsimBinaryTree psim_binary_tree(const PsimGroup *group, int root)
{
    int vertex = psim_distance_from(group, root) + 1;
    return (PsimBinaryTree){.parent = psim_rank_from(group, root, vertex / 2 - 1),
                            .left = psim_rank_from(group, root, 2 * vertex - 1),
                            .right = psim_rank_from(group, root, 2 * vertex)};
}

/* F, the steps until the first piece is everywhere. Going left takes one and going right two, and
 * a vertex's bits spell the way to it. The slowest is the last vertex, or one that shares its
 * leading bits and then has a 0 and only 1s. */
static int first_piece_steps(unsigned last)
{
    int most = 0;
    for (unsigned vertex = last; vertex > 0; vertex = (vertex & (vertex + 1)) - 1) {
        most = MAX(most, psim_floor_log2(vertex) + __builtin_popcount(vertex) - 1);
        if (psim_is_power_of_two(vertex + 1))
            break;
    }
    return most;
}

PsimPipeline psim_binary_tree_pipeline(int nodes)
{
    if (nodes <= 2)
        return (PsimPipeline){"k(α + βn/k)", 1, 0, NULL};
    uint64_t first_piece = (uint64_t)first_piece_steps((unsigned)nodes);
    return (PsimPipeline){"(F + 2(k−1))(α + βn/k)", 2, first_piece - 2, NULL};
}

uint64_t psim_binary_tree_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_binary_tree_pipeline(psim_ranks(job)));
}

PsimFormula psim_binary_tree_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_binary_tree_pipeline(psim_ranks(job)));
}
