/* One message from the root to its peer, cut into k pieces that are sent one after another.
 * Each piece pays α again, while the bytes cost the same however they are cut. */
#include "algorithms/traffic/traffic.h"

#define COST "kα + βn"

static void send_in_pieces(const PsimGroup *world, const PsimTraffic *traffic)
{
    if (world->size == 1) {
        psim_copy(traffic->in, traffic->out);
        return;
    }
    for (size_t i = 0; i < traffic->pieces; i++) {
        if (world->rank == traffic->root)
            psim_send(world, traffic->peer, psim_piece(traffic->out, i, traffic->pieces), 0);
        else
            psim_recv(world, traffic->root, psim_piece(traffic->in, i, traffic->pieces), 0);
    }
}

static uint64_t one_piece(G_GNUC_UNUSED const PsimJob *job)
{
    return 1;
}

static uint64_t messages(const PsimJob *job)
{
    return job->workload.pieces;
}

static PsimFormula formula(const PsimJob *job)
{
    PsimTime time = psim_cost(job, job->workload.pieces, job->workload.bytes, 1);
    return (PsimFormula){.text = COST, .time = psim_ranks(job) > 1 ? time : 0};
}

const PsimAlgorithm psim_traffic_send = {
    .name = "send",
    .family = &psim_one_way_family,
    .idea = "One message, whole or in k pieces. Every piece pays α again.",
    .cost = COST,
    .formula = formula,
    .default_pieces = one_piece,
    .messages = messages,
    .run.traffic = send_in_pieces,
};
