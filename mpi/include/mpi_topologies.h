/* Part of mpi.h: grids and graphs of ranks. */
#ifndef PSIM_MPI_TOPOLOGIES_H
#define PSIM_MPI_TOPOLOGIES_H

enum { MPI_GRAPH = 1, MPI_CART, MPI_DIST_GRAPH };

int MPI_Dims_create(int ranks, int dimensions, int *sides);
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *sides, const int *periodic,
                    int reorder, MPI_Comm *made);
int MPI_Cart_coords(MPI_Comm comm, int member, int room, int *coordinates);
int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *member);
int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *from, int *to);
int MPI_Cart_sub(MPI_Comm comm, const int *kept, MPI_Comm *made);
int MPI_Cart_get(MPI_Comm comm, int room, int *sides, int *periodic, int *coordinates);
int MPI_Cartdim_get(MPI_Comm comm, int *dimensions);

#endif
