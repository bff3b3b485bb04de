/* A graph, as graph_building.c makes it for the topology in graph.c. */
#ifndef PSIM_TOPOLOGIES_GRAPH_H
#define PSIM_TOPOLOGIES_GRAPH_H

#include "topologies/topologies.h"

typedef struct {
    int from, to;
    bool has_beta;
    PsimRatio beta;
} GraphChannel;

struct PsimGraph {
    int nodes, vertices;
    GStrv names;
    GraphChannel *channels; /* in order of `from`, and then of `to` */
    int *first_channel;     /* from each vertex; one more ends the last vertex's */
    uint16_t *next_hops;    /* for each destination, a row with an entry for each vertex */
    int diameter;
    PsimPoint *positions;
};

/* A breadth-first search from the first `starts` vertices of `order`, which then lists all that
 * were reached. The others are at distance -1. */
void psim_graph_search(const PsimGraph *graph, int *order, int starts, int *distance);

#endif
