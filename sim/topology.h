/* What the engine and the reports ask of a topology. The topologies are in topologies/. */
#ifndef PSIM_SIM_TOPOLOGY_H
#define PSIM_SIM_TOPOLOGY_H

#include "sim/error.h"
#include "sim/exact.h"

#include <stdint.h>

enum { PSIM_MAX_NODES = 1 << 24, PSIM_MAX_DIMENSIONS = 24, PSIM_MOST_CARDS = 1024 };

typedef struct PsimTopology PsimTopology;
typedef struct PsimGraph PsimGraph;

/* One level of a fat tree. Level 0 is the nodes. */
typedef struct {
    int first;             /* vertex */
    int room;              /* for nodes, below each of its vertices */
    int64_t lanes;         /* from each to its parent */
    int64_t first_channel; /* of those */
} PsimTreeLevel;

/* A topology at one size. */
typedef struct {
    const PsimTopology *topology;
    int nodes;
    int dimensions;                 /* of a grid or a hypercube; otherwise 0 */
    int sides[PSIM_MAX_DIMENSIONS]; /* of a grid, the slowest-changing coordinate first */
    int arity;                      /* of a tree or a fat tree; otherwise 0 */
    int switches;                   /* psim_layout_complete counts them */
    int cards;                      /* of each node; 0 counts as 1 */
    PsimRatio taper;                /* of a fat tree; 0 counts as 1 */
    const PsimGraph *graph;         /* of a graph, which outlives the layout */

    /* Of a fat tree, from psim_layout_complete. After the root's comes one that has no vertices. */
    PsimTreeLevel levels[PSIM_MAX_DIMENSIONS + 2];
} PsimLayout;

/* Which ranks of an algorithm talk to each other. */
typedef enum {
    PSIM_SHAPE_NONE,  /* no pattern worth keeping */
    PSIM_SHAPE_CHAIN, /* rank r and (r + 1) mod p */
    PSIM_SHAPE_GRID,  /* neighbours, with wrap-around, in the squarest row-major grid */
    PSIM_SHAPE_CUBE,  /* ranks that differ in one bit */
    PSIM_SHAPE_TREE,  /* a binary tree in heap order, in which rank (root + i) mod p is vertex i */

    /* A grid with the rows of psim_machine_grid_rows. No topology is asked to embed it. */
    PSIM_SHAPE_MACHINE_GRID,
} PsimShape;

/* The settings beside `nodes` that size a topology. */
typedef enum {
    PSIM_SIZED_BY_SHAPE = 1 << 0,
    PSIM_SIZED_BY_DIMENSION = 1 << 1,
    PSIM_SIZED_BY_ARITY = 1 << 2,
    PSIM_SIZED_BY_TAPER = 1 << 3,
    PSIM_SIZED_BY_EDGES = 1 << 4,
} PsimSizedBy;

typedef struct {
    int diameter;
    int64_t links; /* each has a channel either way, unless the topology is one-way */
    int64_t bisection_width;
    bool bisection_is_exact; /* if not, it is the narrowest cut known */
} PsimMetrics;

/* A place in the unit square, edges included; y grows downward, as in SVG. */
typedef struct {
    double x, y;
} PsimPoint;

struct PsimTopology {
    const char *name;
    const char *summary; /* one line: numbering and route */
    unsigned sized_by;

    /* Checks layout->nodes and fills in what the settings left at 0. NULL: any size will do. */
    bool (*complete)(PsimLayout *layout, GError **error);

    /* The neighbour of the vertex `at` on the route to `to`, which is another vertex. Routes are
     * walked with PsimRoute. */
    int (*next_hop)(const PsimLayout *layout, int at, int to);

    /* Numbers the channel between two neighbours, from 0 up to channel_count. Both are NULL where
     * every route is one hop, since ports alone then decide who waits. */
    int64_t (*channel)(const PsimLayout *layout, int from, int to);
    int64_t (*channel_count)(const PsimLayout *layout);

    /* A vertex's distinct neighbours are numbered from 0 up to its degree. */
    int (*degree)(const PsimLayout *layout, int vertex);
    int (*neighbour)(const PsimLayout *layout, int vertex, int index);

    PsimMetrics (*metrics)(const PsimLayout *layout);

    /* Lays a shape onto the nodes so that ranks that talk are close, taking rank 0 for the root.
     * Returns false, or is NULL, where the identity does as well for every root. */
    bool (*embed)(const PsimLayout *layout, PsimShape shape, int *node_of_rank);

    /* Where to draw a vertex. No two share a place. */
    PsimPoint (*position)(const PsimLayout *layout, int vertex);

    bool wraps; /* of a grid: every line of nodes closes into a ring */

    bool is_switched;     /* a route may pass switches, which cannot store a message */
    bool is_one_way;      /* a vertex's neighbours are those that it can send to */
    bool links_are_cards; /* a node's links are its cards, and so need no booking of their own */

    /* Where neighbours are joined by several lanes, `channel` numbers the first. May be NULL. */
    int64_t (*lanes)(const PsimLayout *layout, int from, int to);

    /* A channel's own β, or NULL if it has the network's. May be NULL. */
    const PsimRatio *(*own_beta)(const PsimLayout *layout, int64_t channel);

    /* What follows "node" or "switch" in a vertex's name, to be freed; NULL for a node's number.
     * Only where there are switches. */
    char *(*vertex_name)(const PsimLayout *layout, int vertex);
};

/* Routes run over vertices: the nodes, and after them any switches. */
static inline int psim_vertex_count(const PsimLayout *layout)
{
    return layout->nodes + layout->switches;
}

static inline int psim_cards(const PsimLayout *layout)
{
    return MAX(layout->cards, 1);
}

/* A walk along a route, one channel at a time:
 *
 *     for (PsimRoute route = psim_route(layout, source, destination); psim_route_next(&route);) */
typedef struct {
    const PsimLayout *layout;
    int from, to; /* the vertices at the ends of the present channel */
    int destination;
    int card; /* which of the destination's cards it is bound for */
} PsimRoute;

static inline PsimRoute psim_route(const PsimLayout *layout, int source, int destination)
{
    return (PsimRoute){layout, source, source, destination, 0};
}

/* Moves on to the next channel; false once the destination has been reached. */
static inline bool psim_route_next(PsimRoute *route)
{
    if (route->to == route->destination)
        return false;
    route->from = route->to;
    route->to = route->layout->topology->next_hop(route->layout, route->from, route->destination);
    return true;
}

/* The lane that the route takes here: the receiver's card, counted through the whole machine,
 * modulo the lanes. That spreads the messages of a shift evenly. */
static inline int64_t psim_route_lane(const PsimRoute *route)
{
    const PsimLayout *layout = route->layout;
    if (!layout->topology->lanes)
        return 0;
    int64_t card = (int64_t)route->destination * psim_cards(layout) + route->card;
    return card % layout->topology->lanes(layout, route->from, route->to);
}

/* The number of the present channel. Only for a topology that numbers its channels. */
static inline int64_t psim_route_channel(const PsimRoute *route)
{
    return route->layout->topology->channel(route->layout, route->from, route->to) +
           psim_route_lane(route);
}

#endif
