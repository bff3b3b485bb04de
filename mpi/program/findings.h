/* What is said about a run once it is over: failures, warnings and the need for buffering. */
#ifndef PSIM_MPI_PROGRAM_FINDINGS_H
#define PSIM_MPI_PROGRAM_FINDINGS_H

#include "mpi/rank/rank.h"

/* For a run in which every rank ended. False if one of them failed. */
bool mpi_conclude(ProgramRun *run, PsimOutcome *outcome, GError **error);

/* Adds what MPI knows to the error of a deadlock or a limit. */
void mpi_explain(const ProgramRun *run, const GArray *leftovers, GError **error);

#endif
