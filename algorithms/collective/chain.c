#include "algorithms/collective/chain.h"

PsimChain psim_chain(const PsimGroup *group, int root)
{
    int place = psim_distance_from(group, root);
    return (PsimChain){psim_rank_from(group, root, place - 1),
                       psim_rank_from(group, root, place + 1)};
}

PsimPipeline psim_chain_pipeline(int nodes)
{
    return (PsimPipeline){"(p + k − 2)(α + βn/k)", 1, (uint64_t)MAX(nodes - 2, 0), NULL};
}

uint64_t psim_chain_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_chain_pipeline(psim_ranks(job)));
}

PsimFormula psim_chain_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_chain_pipeline(psim_ranks(job)));
}
