/* In each of p − 1 rounds, every rank sends one block straight to its owner and receives one. No
 * block is forwarded, so no algorithm moves fewer bytes. */
#include "algorithms/collective/steps.h"

static void alltoall(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks in = *call->in_blocks;
    const PsimBlocks *out = call->out_blocks;
    bool in_place = in.vector.data == out->vector.data;
    if (in_place)
        in.vector = psim_clone(group, in.vector);

    psim_keep(group, psim_block(out, group->rank), psim_block(&in, group->rank));
    for (int round = 1; round < group->size; round++) {
        PsimPairing peers = psim_pairing(group, round);
        psim_exchange(group, peers.to, psim_block(&in, peers.to), peers.from,
                      psim_block(out, peers.from), PSIM_COLLECTIVE_TAG);
    }
    if (in_place)
        psim_free(group, in.vector);
}

const PsimAlgorithm psim_alltoall_pairwise = {
    .name = "alltoall-pairwise",
    .family = &psim_alltoall_family,
    .idea = "Every block goes straight to its owner, one a round. Best for long blocks.",
    .cost = "(p−1)(α + βb)",
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p_squared,
    .run.collective = alltoall,
};
