/* Writing a run's journal. Each function does nothing for a run that has none. */
#ifndef PSIM_MPI_RANK_JOURNAL_H
#define PSIM_MPI_RANK_JOURNAL_H

#include "mpi/journal.h"
#include "mpi/rank/rank.h"

/* Its key needs only the site and the series. */
void mpi_note_choice(Rank *rank, PsimEvent event);

/* What the earlier run chose at the next turn of a series, if the site is pinned; otherwise NULL.
 */
const PsimEvent *mpi_pinned_choice(const Rank *rank, const char *site, PsimEventSeries series);

/* Returns the time that the program is to see. */
PsimTime mpi_note_clock(Rank *rank, PsimTime now);

void mpi_note_print(const Rank *rank, int stream, const char *text, size_t size);

#endif
