/* Kept for programs that named their calls' lines themselves. psim now finds every line from the
 * address of the call, so these do nothing. */
#ifndef PSIM_MPI_SITES_H
#define PSIM_MPI_SITES_H

void psim_mpi_at(const char *site);

#define PSIM_MPI_QUOTE_(text) #text
#define PSIM_MPI_QUOTE(text) PSIM_MPI_QUOTE_(text)
#define PSIM_MPI_HERE ((void)0)

#endif
