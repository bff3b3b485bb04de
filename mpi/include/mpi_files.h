/* Part of mpi.h: files. */
#ifndef PSIM_MPI_FILES_H
#define PSIM_MPI_FILES_H

#endif
