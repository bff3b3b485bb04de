/* What a mesh and a torus share, and what the other topologies borrow from them. */
#ifndef PSIM_TOPOLOGIES_GRID_H
#define PSIM_TOPOLOGIES_GRID_H

#include "sim/topology.h"

bool psim_grid_complete(PsimLayout *layout, GError **error);

/* The last dimension in which two nodes differ, and their coordinates in it. */
typedef struct {
    int side, stride;
    int here, there;
} PsimGridLeg;

static inline PsimGridLeg psim_grid_next_leg(const PsimLayout *layout, int at, int to)
{
    int stride = 1;
    for (int d = layout->dimensions - 1; d > 0; d--) {
        int side = layout->sides[d];
        if (at % side != to % side)
            return (PsimGridLeg){side, stride, at % side, to % side};
        at /= side;
        to /= side;
        stride *= side;
    }
    return (PsimGridLeg){layout->sides[0], stride, at, to};
}

/* The next place on the shorter way around a ring; upward on a tie. */
static inline int psim_ring_step(int size, int here, int there)
{
    int hops_upward = there > here ? there - here : there - here + size;
    if (2 * hops_upward <= size)
        return here + 1 < size ? here + 1 : 0;
    return (here > 0 ? here : size) - 1;
}

/* A mesh numbers its channels as the torus does, so a few numbers go unused. */
int64_t psim_grid_channel(const PsimLayout *layout, int from, int to);
int64_t psim_grid_channel_count(const PsimLayout *layout);

int psim_grid_degree(const PsimLayout *layout, int node);
int psim_grid_neighbour(const PsimLayout *layout, int node, int index);
PsimMetrics psim_grid_metrics(const PsimLayout *layout);

bool psim_grid_embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank);

/* Lays out a row-major grid of ranks that has so many rows. */
void psim_grid_embed_rows(const PsimLayout *layout, int rows, int *node_of_rank);

/* Lists one half of a grid before the other, and so on within each, always halving the longest
 * side. Nodes that are close in the list are then mostly close in the grid. */
void psim_grid_halving_order(const PsimLayout *layout, int *nodes);

/* Numbers a binary tree of `count` vertices in heap order from left to right. */
void psim_binary_tree_in_order(int count, int *place_of_vertex);

/* The same nodes as a grid of one side, for topologies that borrow from the grids. */
static inline PsimLayout psim_grid_line(const PsimLayout *layout)
{
    return (PsimLayout){.topology = layout->topology,
                        .nodes = layout->nodes,
                        .dimensions = 1,
                        .sides = {layout->nodes}};
}

/* Where to draw a node: clockwise from the top, or by its coordinates. */
PsimPoint psim_position_on_circle(const PsimLayout *layout, int node);
PsimPoint psim_position_in_grid(const PsimLayout *layout, int node);

#endif
