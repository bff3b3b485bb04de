/* The grid or the graph that a communicator may have. It never changes, so duplicates share it. */
#ifndef PSIM_MPI_CALLS_TOPOLOGY_H
#define PSIM_MPI_CALLS_TOPOLOGY_H

#include "mpi/rank/call.h"

typedef struct {
    int side;
    bool periodic;
} CartDimension;

/* It is one piece of memory, with its arrays. */
typedef struct Topology {
    int kind; /* MPI_CART, MPI_GRAPH or MPI_DIST_GRAPH */
    int holders;

    /* The rank's neighbours, in the order of the blocks of a neighbourhood collective. */
    int in_degree, out_degree;
    int *sources, *destinations;

    int dimensions;
    CartDimension *cart;
} Topology;

#endif
