/* Every rank posts all its receives and all its sends at once, and then waits. Where a port is held
 * for all of α + βb, that is no better than taking turns. With pipelined switching the latencies
 * overlap, so real libraries use it for blocks of middling size. */
#include "algorithms/collective/steps.h"

static void alltoall(const PsimGroup *group, const PsimCollective *call)
{
    PsimBlocks in = *call->in_blocks;
    const PsimBlocks *out = call->out_blocks;
    bool in_place = in.vector.data == out->vector.data;
    if (in_place)
        in.vector = psim_clone(group, in.vector);
    PsimVector list = psim_alloc(group, 2 * (size_t)group->size, sizeof(PsimRequest *));
    PsimRequest **requests = list.data;
    size_t posted = 0;

    psim_keep(group, psim_block(out, group->rank), psim_block(&in, group->rank));
    for (int distance = 1; distance < group->size; distance++) {
        int from = psim_behind(group, distance);
        requests[posted++] = psim_irecv(group, from, psim_block(out, from), PSIM_COLLECTIVE_TAG);
    }
    for (int distance = 1; distance < group->size; distance++) {
        int to = psim_ahead(group, distance);
        requests[posted++] = psim_isend(group, to, psim_block(&in, to), PSIM_COLLECTIVE_TAG);
    }
    psim_wait_all(group, requests, posted);

    psim_free(group, list);
    if (in_place)
        psim_free(group, in.vector);
}

static uint64_t working_memory(const PsimJob *job)
{
    enum { FOR_A_PENDING_MESSAGE = 400 };
    return psim_multiply_counts(psim_messages_p_squared(job), FOR_A_PENDING_MESSAGE);
}

const PsimAlgorithm psim_alltoall_linear = {
    .name = "alltoall-linear",
    .family = &psim_alltoall_family,
    .idea = "Every rank posts all its sends and receives at once. Best for short blocks where "
            "latencies overlap.",
    .cost = "(p−1)(α + βb)",
    .formula = psim_formula_linear_blocks,
    .messages = psim_messages_p_squared,
    .run.collective = alltoall,
    .is_opt_in = true,
    .working_memory = working_memory,
};
