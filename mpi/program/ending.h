/* What is said about a program's run when it ends. */
#ifndef PSIM_MPI_PROGRAM_ENDING_H
#define PSIM_MPI_PROGRAM_ENDING_H

#include "mpi/rank/rank.h"

/* ---- findings.c: failures, warnings and the need for buffering ---- */

/* For a run in which every rank ended. False if one of them failed. */
bool mpi_conclude(ProgramRun *run, PsimOutcome *outcome, GError **error);

/* Adds what MPI knows to the error of a deadlock or a limit. */
void mpi_explain(const ProgramRun *run, const GArray *leftovers, GError **error);

/* ---- functions.c ---- */

/* From now on, programs' calls are noted in their journals. */
void mpi_note_calls(void);

/* ---- crash.c: the line at which it crashed or got stuck. The engine then ends the run ---- */

/* To be called from a rank, since the engine's own signal handlers must be there first. */
void mpi_catch_crashes(void);

/* Starts or stops a timer that looks for leaks, and for loops that count no blocks. */
void mpi_watch_for_runaways(bool watch);

/* Whether the error came from a crash; if so, it gets the source line in front. */
bool mpi_explain_crash(GError **error);

/* For C++'s std::terminate. Both are NULL if there is no exception, and `what` if it has no text.
 */
void mpi_end_with_exception(const char *type, const char *what);

#endif
