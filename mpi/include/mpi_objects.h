/* Part of mpi.h: info objects, names and attributes. */
#ifndef PSIM_MPI_OBJECTS_H
#define PSIM_MPI_OBJECTS_H

#endif
