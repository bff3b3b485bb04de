/* Every node is every other's neighbour: the network that the textbooks' formulas assume. */
#include "topologies/grid.h"

static int next_hop(const PsimLayout *layout G_GNUC_UNUSED, int at G_GNUC_UNUSED, int to)
{
    return to;
}

static int degree(const PsimLayout *layout, int node G_GNUC_UNUSED)
{
    return layout->nodes - 1;
}

static int neighbour(const PsimLayout *layout G_GNUC_UNUSED, int node, int index)
{
    return index < node ? index : index + 1;
}

static PsimMetrics metrics(const PsimLayout *layout)
{
    int64_t nodes = layout->nodes;
    return (PsimMetrics){
        .diameter = nodes > 1,
        .links = nodes * (nodes - 1) / 2,
        .bisection_width = (nodes / 2) * (nodes - nodes / 2),
        .bisection_is_exact = true,
    };
}

const PsimTopology psim_full = {
    .name = "full",
    .summary = "every pair of nodes is linked; every route is one hop",
    .next_hop = next_hop,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .position = psim_position_on_circle,
};
