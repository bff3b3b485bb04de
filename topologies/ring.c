/* Nodes in a circle, each linked to the one before it and the one after it. */
#include "topologies/grid.h"

static int next_hop(const PsimLayout *layout, int at, int to)
{
    return psim_ring_step(layout->nodes, at, to);
}

/* In a ring of two, the node above is also the node below. */
static int degree(const PsimLayout *layout, int node G_GNUC_UNUSED)
{
    return MIN(layout->nodes - 1, 2);
}

static int neighbour(const PsimLayout *layout, int node, int index)
{
    return (index == 0 ? node + 1 : node + layout->nodes - 1) % layout->nodes;
}

static int64_t channel(const PsimLayout *layout, int from, int to)
{
    bool is_upward = to == from + 1 || to == from + 1 - layout->nodes;
    return is_upward ? from : layout->nodes + from;
}

static int64_t channel_count(const PsimLayout *layout)
{
    return (int64_t)layout->nodes * degree(layout, 0);
}

static PsimMetrics metrics(const PsimLayout *layout)
{
    return (PsimMetrics){
        .diameter = layout->nodes / 2,
        .links = channel_count(layout) / 2,
        .bisection_width = degree(layout, 0),
        .bisection_is_exact = true,
    };
}

static bool embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank)
{
    PsimLayout torus = psim_grid_line(layout);
    return shape != PSIM_SHAPE_CHAIN && psim_grid_embed(&torus, shape, node_of_rank);
}

const PsimTopology psim_ring = {
    .name = "ring",
    .summary = "numbered around a circle; routes go the shorter way, upward on a tie",
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .embed = embed,
    .position = psim_position_on_circle,
    .wraps = true,
};
