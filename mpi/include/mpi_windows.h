/* Part of mpi.h: one-sided communication. */
#ifndef PSIM_MPI_WINDOWS_H
#define PSIM_MPI_WINDOWS_H

#endif
