#include "algorithms/collective/esbt.h"

/* How many steps ago the root sent the piece that a corner now sends across `dimension`. Corners
 * are numbered so that the root is 0. */
static int age(int corner, int dimension, int dimensions)
{
    if (corner == 0)
        return 0;
    /* The piece left the root across the corner's next set bit, going round from this one. */
    uint64_t twice = (uint64_t)corner << dimensions | (uint64_t)corner;
    return dimensions - __builtin_ctzll(twice >> dimension);
}

PsimMoves psim_esbt_moves(const PsimGroup *group, int root, int64_t step)
{
    int dimensions = MAX(psim_floor_log2((uint64_t)group->size), 1);
    int dimension = (int)(step % dimensions);
    int partner = group->rank ^ (1 << dimension);
    PsimMove out = {partner, step - age(group->rank ^ root, dimension, dimensions)};
    PsimMove in = {partner, step - age(partner ^ root, dimension, dimensions)};
    return (PsimMoves){partner == root ? PSIM_NO_MOVE : out,
                       group->rank == root ? PSIM_NO_MOVE : in};
}

PsimPipeline psim_esbt_pipeline(int nodes)
{
    if (nodes <= 2)
        return (PsimPipeline){"k(α + βn/k)", 1, 0, NULL};
    return (PsimPipeline){"(k + log₂ p)(α + βn/k)", 1, (uint64_t)psim_floor_log2((uint64_t)nodes),
                          NULL};
}

uint64_t psim_esbt_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_esbt_pipeline(psim_ranks(job)));
}

PsimFormula psim_esbt_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_esbt_pipeline(psim_ranks(job)));
}
