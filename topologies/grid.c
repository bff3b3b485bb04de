/* The sizes, neighbours, channels and metrics of meshes and tori. */
#include "topologies/grid.h"

#include "sim/exact.h"

#include <stdlib.h>

static bool check_sides(const PsimLayout *layout, GError **error)
{
    const char *name = layout->topology->name;
    if (layout->dimensions < 1 || layout->dimensions > PSIM_MAX_DIMENSIONS)
        return psim_refuse(error, layout->dimensions < 1 ? PSIM_ERROR_INPUT : PSIM_ERROR_LIMIT,
                           "a %s cannot have %d dimensions; give it from 1 to %d sides", name,
                           layout->dimensions, PSIM_MAX_DIMENSIONS);
    int64_t nodes = 1;
    for (int d = 0; d < layout->dimensions; d++) {
        if (layout->sides[d] < 1)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "a %s cannot have a side of %d; make every side 1 or more, as in "
                               "8x8",
                               name, layout->sides[d]);
        nodes *= layout->sides[d];
        if (nodes > PSIM_MAX_NODES)
            return psim_refuse(error, PSIM_ERROR_LIMIT,
                               "a %s of this shape has more nodes than psim can simulate; keep the "
                               "product of its sides to at most %d",
                               name, PSIM_MAX_NODES);
    }
    if (nodes != layout->nodes)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the sides of this %s multiply to %d, but 'nodes' is %d; give only one "
                           "of 'nodes' and 'shape'",
                           name, (int)nodes, layout->nodes);
    return true;
}

bool psim_grid_complete(PsimLayout *layout, GError **error)
{
    if (layout->dimensions != 0)
        return check_sides(layout, error);
    layout->dimensions = 2;
    layout->sides[0] = psim_squarest_rows(layout->nodes);
    layout->sides[1] = layout->nodes / layout->sides[0];
    return true;
}

/* How many different neighbours a node can have along a side. */
static int directions(int side)
{
    return MIN(side - 1, 2);
}

/* Wrapping a side of two would link a pair that is linked already. */
static bool is_ring(const PsimLayout *layout, int side)
{
    return layout->topology->wraps && side > 2;
}

/* The size of the step tells its dimension, so this needs no division. */
int64_t psim_grid_channel(const PsimLayout *layout, int from, int to)
{
    int step = to - from, stride = 1, direction = 0, d = layout->dimensions - 1;
    for (; abs(step) >= stride * layout->sides[d]; d--) {
        stride *= layout->sides[d];
        direction += directions(layout->sides[d]);
    }
    bool is_downward = step == -stride || step > stride;
    if (is_downward && layout->sides[d] > 2)
        direction++;
    return (int64_t)direction * layout->nodes + from;
}

int64_t psim_grid_channel_count(const PsimLayout *layout)
{
    int64_t count = 0;
    for (int d = 0; d < layout->dimensions; d++)
        count += (int64_t)directions(layout->sides[d]) * layout->nodes;
    return count;
}

static int list_neighbours(const PsimLayout *layout, int node, int *neighbours)
{
    int count = 0, stride = 1;
    for (int d = layout->dimensions - 1; d >= 0; d--) {
        int side = layout->sides[d], here = node / stride % side;
        for (int there = here - 1; there <= here + 1; there += 2)
            if ((there >= 0 && there < side) || is_ring(layout, side))
                neighbours[count++] = node + ((there + side) % side - here) * stride;
        stride *= side;
    }
    return count;
}

int psim_grid_degree(const PsimLayout *layout, int node)
{
    int neighbours[2 * PSIM_MAX_DIMENSIONS];
    return list_neighbours(layout, node, neighbours);
}

int psim_grid_neighbour(const PsimLayout *layout, int node, int index)
{
    int neighbours[2 * PSIM_MAX_DIMENSIONS] = {0};
    list_neighbours(layout, node, neighbours);
    return neighbours[index];
}

/* How many links a cut through one line of nodes severs. */
static int links_cut(const PsimLayout *layout, int side)
{
    return is_ring(layout, side) ? 2 : 1;
}

/* The side with the fewest links across it, among those that are longer than 1. */
static int *thinnest_side(PsimLayout *slab)
{
    int *best = NULL;
    for (int *side = slab->sides; side < slab->sides + slab->dimensions; side++)
        if (*side > 1 && (!best || *side * links_cut(slab, *best) > *best * links_cut(slab, *side)))
            best = side;
    return best;
}

/* Cuts across the longest side. An odd side leaves a slab in the middle, which is halved in the
 * same way. No cut of a mesh is narrower (Azizoğlu and Eğecioğlu), nor of a product of rings
 * (Arjona Aroca and Fernández Anta). Where rings are mixed with sides of two, only a straight cut
 * is known to be the narrowest. */
static void bisect(const PsimLayout *layout, PsimMetrics *metrics)
{
    PsimLayout slab = *layout;
    int cuts = 0;
    for (int *side; (side = thinnest_side(&slab)); *side = 1) {
        slab.nodes /= *side;
        metrics->bisection_width += (int64_t)slab.nodes * links_cut(layout, *side);
        cuts++;
        if (*side % 2 == 0)
            break;
    }
    metrics->bisection_is_exact = true;
    for (int d = 0; d < layout->dimensions; d++)
        if (layout->topology->wraps && layout->sides[d] == 2 && cuts > 1)
            metrics->bisection_is_exact = false;
}

PsimMetrics psim_grid_metrics(const PsimLayout *layout)
{
    PsimMetrics metrics = {0};
    for (int d = 0; d < layout->dimensions; d++) {
        int side = layout->sides[d];
        metrics.diameter += layout->topology->wraps ? side / 2 : side - 1;
        metrics.links += is_ring(layout, side) ? layout->nodes : layout->nodes / side * (side - 1);
    }
    bisect(layout, &metrics);
    return metrics;
}
