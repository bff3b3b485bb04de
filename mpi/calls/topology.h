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

    /* Of a grid. */
    int dimensions;
    CartDimension *cart;

    int *index, *edges; /* of a graph, as MPI_Graph_create takes them */
    int *weights;       /* of a distributed graph's sources and then its destinations, or NULL */
} Topology;

/* For a new communicator. The room for its arrays follows it. */
Topology *mpi_add_topology(Rank *rank, Communicator *communicator, int kind, size_t array_bytes);

/* mpi_communicator, for one that must have a topology of that kind. */
Communicator *mpi_with_topology(Rank *rank, MPI_Comm comm, int kind);

/* The rank's place in a "grid" or a "graph" of that size, or MPI_UNDEFINED. Ranks are never
 * reordered. */
int mpi_map(Rank *rank, const Communicator *parent, uint64_t size, const char *noun);

/* mpi_count, with the error class that topologies have. `what` is as in "a degree". */
size_t mpi_length(Rank *rank, int length, const char *what);

/* Copies as many as there is room for. */
void mpi_copy_ints(Rank *rank, int *array, int room, const int *values, int count);

#endif
