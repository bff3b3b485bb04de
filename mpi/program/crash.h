/* Finding the line at which a program crashed or got stuck. The engine then ends the run. */
#ifndef PSIM_MPI_PROGRAM_CRASH_H
#define PSIM_MPI_PROGRAM_CRASH_H

#include "mpi/program/image.h"

/* To be called from a rank, since the engine's own signal handlers must be there first. */
void mpi_catch_crashes(void);

void mpi_watch_for_empty_loops(bool watch);

/* Whether the error came from a crash; if so, it gets the source line in front. */
bool mpi_explain_crash(const Image *image, GError **error);

#endif
