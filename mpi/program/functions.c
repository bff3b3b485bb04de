/* Which MPI functions a program calls. Other runs pay nothing for this: a run that is being checked
 * gets a table of functions that note the call and pass it on. */
#include "mpi/journal.h"
#include "mpi/program/ending.h"

enum {
#define PSIM_MPI(type, name, parameters, arguments) NUMBER_OF_##name,
#include <mpi_table.h>
#undef PSIM_MPI
    FUNCTION_COUNT
};

G_STATIC_ASSERT((int)FUNCTION_COUNT <= (int)PSIM_MOST_FUNCTIONS);

const char *const psim_mpi_functions[] = {
#define PSIM_MPI(type, name, parameters, arguments) "MPI_" #name,
#include <mpi_table.h>
#undef PSIM_MPI
    NULL,
};

static void note_call(int function)
{
    Rank *rank = mpi_running;
    PsimJournal *journal = rank ? rank->run->options.journal : NULL;
    if (!journal)
        return;
    rank->caller = mpi_host.caller; /* which tells one MPI_Wtime from another */
    if (journal->first_calls[function].was_called)
        return;
    journal->first_calls[function].was_called = true;
    journal->first_calls[function].rank = mpi_world(rank)->rank;
    journal->first_calls[function].site = (uint32_t)(rank->caller - 1 - rank->base);
}

#define PSIM_MPI(type, name, parameters, arguments)                                                \
    static type noted_##name parameters                                                            \
    {                                                                                              \
        note_call(NUMBER_OF_##name);                                                               \
        return MPI_##name arguments;                                                               \
    }
#include <mpi_table.h>
#undef PSIM_MPI

void mpi_note_calls(void)
{
#define PSIM_MPI(type, name, parameters, arguments) mpi_host.mpi_##name = noted_##name;
#include <mpi_table.h>
#undef PSIM_MPI
}
