/* Part of mpi.h: grids and graphs of ranks. */
#ifndef PSIM_MPI_TOPOLOGIES_H
#define PSIM_MPI_TOPOLOGIES_H

enum { MPI_GRAPH = 1, MPI_CART, MPI_DIST_GRAPH };

int MPI_Topo_test(MPI_Comm comm, int *kind);

/* ---- Grids ---- */

int MPI_Dims_create(int ranks, int dimensions, int *sides);
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *sides, const int *periodic,
                    int reorder, MPI_Comm *made);
int MPI_Cart_coords(MPI_Comm comm, int member, int room, int *coordinates);
int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *member);
int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *from, int *to);
int MPI_Cart_sub(MPI_Comm comm, const int *kept, MPI_Comm *made);
int MPI_Cart_get(MPI_Comm comm, int room, int *sides, int *periodic, int *coordinates);
int MPI_Cartdim_get(MPI_Comm comm, int *dimensions);
int MPI_Cart_map(MPI_Comm comm, int dimensions, const int *sides, const int *periodic, int *place);

/* ---- Graphs ---- */

int MPI_Graph_create(MPI_Comm comm, int nodes, const int *index, const int *edges, int reorder,
                     MPI_Comm *made);
int MPI_Graph_map(MPI_Comm comm, int nodes, const int *index, const int *edges, int *place);
int MPI_Graphdims_get(MPI_Comm comm, int *nodes, int *edges);
int MPI_Graph_get(MPI_Comm comm, int index_room, int edge_room, int *index, int *edges);
int MPI_Graph_neighbors_count(MPI_Comm comm, int node, int *count);
int MPI_Graph_neighbors(MPI_Comm comm, int node, int room, int *neighbours);

/* ---- Distributed graphs ---- */

#ifdef __cplusplus
#define MPI_UNWEIGHTED (reinterpret_cast<int *>(4))
#define MPI_WEIGHTS_EMPTY (reinterpret_cast<int *>(8))
#else
#define MPI_UNWEIGHTED ((int *)4)
#define MPI_WEIGHTS_EMPTY ((int *)8)
#endif

int MPI_Dist_graph_create(MPI_Comm comm, int count, const int *sources, const int *degrees,
                          const int *destinations, const int *weights, MPI_Info info, int reorder,
                          MPI_Comm *made);
int MPI_Dist_graph_create_adjacent(MPI_Comm comm, int in_degree, const int *sources,
                                   const int *in_weights, int out_degree, const int *destinations,
                                   const int *out_weights, MPI_Info info, int reorder,
                                   MPI_Comm *made);
int MPI_Dist_graph_neighbors_count(MPI_Comm comm, int *in_degree, int *out_degree,
                                   int *is_weighted);
int MPI_Dist_graph_neighbors(MPI_Comm comm, int in_room, int *sources, int *in_weights,
                             int out_room, int *destinations, int *out_weights);

#endif
