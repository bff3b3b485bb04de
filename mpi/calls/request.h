/* Sends and receives under way. */
#ifndef PSIM_MPI_CALLS_REQUEST_H
#define PSIM_MPI_CALLS_REQUEST_H

#include "mpi/calls/replay.h"
#include "mpi/types/buffer.h"

typedef enum { STANDARD_SEND, SYNCHRONOUS_SEND, BUFFERED_SEND, RECEIVE } RequestKind;

/* A blocking call keeps its own on the stack, without a handle. */
typedef struct Request {
    Object object;
    PsimRequest *pending;
    RequestKind kind;
    bool returns_errors;
    Buffer buffer;
    void *packed;          /* the elements without their gaps; NULL if they have none */
    OperationId operation; /* of a send; 0 if it is to MPI_PROC_NULL */
    Position posted;
    int place; /* in the index, if it is there */
    const char *call, *site;
    struct Request *next_freed;
} Request;

/* The request has its buffer, and the peer and the tag have been checked. */
void mpi_start_send(Rank *rank, Request *request, RequestKind kind, int to, int tag,
                    const Communicator *communicator);
void mpi_start_receive(Rank *rank, Request *request, int from, int tag,
                       const Communicator *communicator);

/* Waits for a request and ends it; the result is its error class, if errors are returned. `waited`
 * is false if the rank would have gone on without it. */
int mpi_complete(Rank *rank, Request *request, MPI_Status *status, bool waited);

void mpi_set_status(MPI_Status *status, const PsimStatus *got);

/* Ends a call that began with BEGIN_COMMUNICATION, and any freed requests that are complete. */
int mpi_end_call(Rank *rank);

/* For a rank that is ending. */
void mpi_warn_of_requests(Rank *rank);

/* ---- request_index.c: for a long array of handles ---- */

/* Brings the rank's index up to date with the array, and returns how many are not null. */
int mpi_index_requests(Rank *rank, int count, const MPI_Request *handles);

/* The lowest place from `first` on whose request is complete, or -1. */
int mpi_index_next_complete(const Rank *rank, int first);

/* For a request that ends or is cancelled, since its handle may be used again. */
void mpi_index_forget(const Rank *rank, const Request *request);

/* ---- polling.c ---- */

/* Lets the time of a failed poll pass. True if no poll can ever succeed again: the caller then
 * waits for what it polled for, so that the engine finds the deadlock and explains it. */
bool mpi_poll_failed(Rank *rank);

#endif
