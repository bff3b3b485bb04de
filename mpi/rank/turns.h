/* Passing between a program's code and psim's, and charging for the computing in between. */
#ifndef PSIM_MPI_RANK_TURNS_H
#define PSIM_MPI_RANK_TURNS_H

#include "mpi/rank/rank.h"

/* Starts counting a run's work and memory. */
void mpi_start_counting(ProgramRun *run);

/* Anything that may let other ranks run goes between these two. The first charges for the
 * computing since the second. */
void mpi_pause(Rank *rank);
void mpi_resume(Rank *rank);

/* Makes it the running rank and gives the C library its state. mpi_resume does so too; by itself,
 * this lets the program's code run during a pause. */
void mpi_switch_to(Rank *rank);

/* Lets time pass for the running rank. False where none can: among threads, or in an operator. */
bool mpi_idle(PsimTime duration, const char *phase);

/* mpi_now for the program, which may be waiting in a loop for the clock to move. */
PsimTime mpi_read_clock(Rank *rank);

/* Whether the process has grown past the memory limit; the second ends the run if so. */
enum { MEMORY_MESSAGE_SIZE = 200 };
bool mpi_has_outgrown_memory(const ProgramRun *run, char message[MEMORY_MESSAGE_SIZE]);
void mpi_check_memory(const Rank *rank);

#endif
