/* 2^d nodes named by strings of d bits; neighbours differ in one bit. */
#include "sim/exact.h"
#include "topologies/grid.h"

static bool complete(PsimLayout *layout, GError **error)
{
    int dimensions = psim_floor_log2((uint64_t)layout->nodes);
    if (layout->nodes != 1 << dimensions)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a hypercube cannot have %d nodes, because each dimension doubles it; "
                           "use %d or %d, or a torus, which takes any number",
                           layout->nodes, 1 << dimensions, 2 << dimensions);
    if (layout->dimensions != 0 && layout->dimensions != dimensions)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a hypercube of %d nodes has dimension %d, not %d; "
                           "give only one of 'nodes' and 'dimension'",
                           layout->nodes, dimensions, layout->dimensions);
    layout->dimensions = dimensions;
    return true;
}

static int next_hop(const PsimLayout *layout G_GNUC_UNUSED, int at, int to)
{
    int differing = at ^ to;
    return at ^ (differing & -differing);
}

static int64_t channel(const PsimLayout *layout, int from, int to)
{
    return (int64_t)__builtin_ctz((unsigned)(from ^ to)) * layout->nodes + from;
}

static int64_t channel_count(const PsimLayout *layout)
{
    return (int64_t)layout->dimensions * layout->nodes;
}

static int degree(const PsimLayout *layout, int node G_GNUC_UNUSED)
{
    return layout->dimensions;
}

static int neighbour(const PsimLayout *layout G_GNUC_UNUSED, int node, int index)
{
    return node ^ (1 << index);
}

static PsimMetrics metrics(const PsimLayout *layout)
{
    return (PsimMetrics){
        .diameter = layout->dimensions,
        .links = channel_count(layout) / 2,
        .bisection_width = layout->nodes / 2,
        .bisection_is_exact = true,
    };
}

/* Consecutive Gray codes differ in one bit, and so do the last and the first. */
static int gray(int n)
{
    return n ^ (n >> 1);
}

static void lay_grid(int rows, int columns, int *node_of_rank)
{
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            node_of_rank[row * columns + column] = gray(row) * columns + gray(column);
}

static bool embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank)
{
    int nodes = layout->nodes, rows = psim_squarest_rows(nodes);
    switch (shape) {
    case PSIM_SHAPE_CHAIN:
        lay_grid(1, nodes, node_of_rank);
        return true;
    case PSIM_SHAPE_GRID:
        lay_grid(rows, nodes / rows, node_of_rank);
        return true;
    case PSIM_SHAPE_TREE:
        /* In-order, a vertex differs from its right child in one bit and from its left in two. */
        psim_binary_tree_in_order(nodes, node_of_rank);
        return true;
    default:
        return false;
    }
}

/* Drawn as the grid whose sides are all 2: a square, a cube, two cubes, and so on. */
static PsimPoint position(const PsimLayout *layout, int node)
{
    PsimLayout grid = *layout;
    for (int d = 0; d < grid.dimensions; d++)
        grid.sides[d] = 2;
    return psim_position_in_grid(&grid, node);
}

const PsimTopology psim_hypercube = {
    .name = "hypercube",
    .summary = "neighbours differ in one bit; routes flip the lowest differing bit first",
    .sized_by = PSIM_SIZED_BY_DIMENSION,
    .complete = complete,
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .embed = embed,
    .position = position,
};
