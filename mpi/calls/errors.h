/* Error handlers, for every kind of object that has one. */
#ifndef PSIM_MPI_CALLS_ERRORS_H
#define PSIM_MPI_CALLS_ERRORS_H

#include "mpi/rank/call.h"

/* Each does the work of the MPI function of its name, and returns what that is to return. */
int mpi_create_errhandler(Rank *rank, MPI_Comm_errhandler_function *function, MPI_Errhandler *made);
int mpi_set_errhandler(Rank *rank, OnError *on_error, MPI_Errhandler handler);
int mpi_get_errhandler(OnError on_error, MPI_Errhandler *handler);

/* It calls the handler of the present call. */
int mpi_call_errhandler(Rank *rank, int code);

/* As MPI_Error_string gives it. */
const char *mpi_error_text(const Rank *rank, int code);

static inline int mpi_last_error_code(const Rank *rank)
{
    return MPI_ERR_LASTCODE + (int)rank->own_errors.count;
}

#endif
