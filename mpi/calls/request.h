/* Sends, receives and other operations under way. */
#ifndef PSIM_MPI_CALLS_REQUEST_H
#define PSIM_MPI_CALLS_REQUEST_H

#include "mpi/calls/replay.h"
#include "mpi/calls/schedule.h"
#include "mpi/types/buffer.h"
#include "sim/background.h"

typedef enum { STANDARD_SEND, SYNCHRONOUS_SEND, BUFFERED_SEND, RECEIVE, OTHER_REQUEST } RequestKind;

struct Request;

/* What is particular to a kind of OTHER_REQUEST. Each returns an error class. */
typedef struct {
    /* Once it is complete. The status is empty until then, and never NULL. */
    int (*end)(Rank *rank, struct Request *request, MPI_Status *status, bool waited);

    /* These may be NULL. `peek` stands in for `end` in MPI_Request_get_status. */
    int (*peek)(Rank *rank, struct Request *request, MPI_Status *status);
    int (*cancel)(Rank *rank, struct Request *request);
    int (*free)(Rank *rank, struct Request *request);
} RequestClass;

/* A blocking call keeps its own on the stack, without a handle. */
typedef struct Request {
    Object object;
    PsimRequest *pending; /* NULL while a persistent request is not active */
    RequestKind kind;
    OnError on_error;
    union {
        Buffer buffer;
        struct {
            const RequestClass *class;
            void *state;
        };
    };
    void *packed;          /* the elements without their gaps; NULL if they have none */
    OperationId operation; /* of a send; 0 if it is to MPI_PROC_NULL */
    Position posted;
    int peer;          /* as the program gave it; MPI_PROC_NULL once it is cancelled */
    uint64_t checksum; /* of a send's buffer, in a run that is checked */
    int place;         /* in the index, if it is there */
    const char *call, *site;
    struct Request *next_freed;
    struct Persistent *persistent; /* what MPI_Start starts; NULL for other requests */
} Request;

/* The request has its buffer, and the peer and the tag have been checked. */
void mpi_start_send(Rank *rank, Request *request, RequestKind kind, int to, int tag,
                    const Communicator *communicator);
void mpi_start_receive(Rank *rank, Request *request, int from, int tag,
                       const Communicator *communicator);

/* NULL for MPI_REQUEST_NULL, and for a persistent request that is not active. */
static inline Request *mpi_active_request(Rank *rank, MPI_Request handle)
{
    Request *request = handle == MPI_REQUEST_NULL ? NULL : mpi_object(rank, REQUEST, handle);
    return request && request->pending ? request : NULL;
}

/* Makes an OTHER_REQUEST, and returns its handle. */
MPI_Request mpi_hand_out(Rank *rank, PsimRequest *pending, const RequestClass *class, void *state);

/* The same for one that is complete. Its error class is the status's MPI_ERROR. */
MPI_Request mpi_hand_out_result(Rank *rank, MPI_Status result);

/* Turns a request that has ended into such a one. */
void mpi_keep_result(Rank *rank, Request *request, MPI_Status result);

#define EMPTY_STATUS ((MPI_Status){.MPI_SOURCE = MPI_ANY_SOURCE, .MPI_TAG = MPI_ANY_TAG})

/* All but MPI_ERROR, which only calls on several requests set. `to` may be NULL. */
void mpi_copy_status(MPI_Status *to, MPI_Status from);

/* Waits for a request and ends it; the result is its error class, if errors are returned. `waited`
 * is false if the rank would have gone on without it. */
int mpi_complete(Rank *rank, Request *request, MPI_Status *status, bool waited);

void mpi_set_status(MPI_Status *status, const PsimStatus *got);

/* Ends a call that began with BEGIN_COMMUNICATION, and any freed requests that are complete. */
int mpi_end_call(Rank *rank);

/* The same for a call that may have to pass an error on to a handler. */
static inline int mpi_end_call_with(Rank *rank, int error)
{
    mpi_end_call(rank);
    return G_UNLIKELY(error) ? mpi_return_error(rank, error) : MPI_SUCCESS;
}

/* For a rank that is ending. */
void mpi_warn_of_requests(Rank *rank);

/* ---- point_to_point.c ---- */

void mpi_check_destination(Rank *rank, const Communicator *communicator, int to, int tag);
void mpi_check_source(Rank *rank, const Communicator *communicator, int from, int tag);

/* Ends the call: without a handle to fill in, it waits for the request. */
int mpi_wait_or_hand_out(Rank *rank, Request *request, MPI_Request *handle, MPI_Status *status);

/* ---- persistent.c ---- */

void mpi_free_persistent(Rank *rank, Request *request);

/* ---- request_index.c: for a long array of handles ---- */

/* Brings the rank's index up to date with the array, and returns how many are not null. */
int mpi_index_requests(Rank *rank, int count, const MPI_Request *handles);

/* The lowest place from `first` on whose request is complete, or -1. */
int mpi_index_next_complete(const Rank *rank, int first);

/* For a request that ends or is cancelled, since its handle may be used again. */
void mpi_index_forget(const Rank *rank, const Request *request);

/* ---- choices.c: for a run that `notes_choices` ---- */

/* For a receive from any rank. */
void mpi_note_message(Rank *rank, const Request *receive, const Operation *send);

/* Whether a probe sees a message. A blocking one has waited for a message before. */
bool mpi_choose_message(Rank *rank, const PsimGroup *group, int from, int tag, bool is_poll,
                        PsimStatus *seen);

/* As mpi_ask, for requests of which not all are null. Without a schedule it is `by_model`. */
int mpi_choose_request(Rank *rank, int count, const MPI_Request *handles, Question question,
                       int by_model);

/* Before a request that was chosen is ended, and after a call that may end several. */
void mpi_note_request(Rank *rank, int index, MPI_Request handle);
void mpi_note_several(Rank *rank, int count);

/* For any run, before a step whose order among the ranks MPI leaves open, such as taking a lock.
 * Under a schedule, others may go first. */
void mpi_vary_order(Rank *rank);

/* Under a schedule, lets the run stand still, so that a rank which spins keeps no choice open. */
void mpi_give_way(Rank *rank);

/* ---- pending_buffers.c: for a run that has a journal ---- */

/* When a request gets its handle, and when that is waited for. */
void mpi_watch_buffer(Rank *rank, Request *request);
void mpi_check_buffer(Rank *rank, const Request *request);

/* For other operations. The second warns if the sum is no longer that of the first. */
uint64_t mpi_checksum(const Rank *rank, const Buffer *buffer);
void mpi_check_unchanged(Rank *rank, uint64_t before, uint64_t now, const char *call,
                         const char *site);

/* Whether it overlaps one that is pending. */
void mpi_check_receive(Rank *rank, const Request *receive);

/* ---- polling.c ---- */

/* Lets the time of a failed poll pass. True if no poll can ever succeed again: the caller then
 * waits for what it polled for, so that the engine finds the deadlock and explains it. */
bool mpi_poll_failed(Rank *rank);

/* Idling leaves the time in frames that have ended. Those of the next poll may not overwrite it,
 * and the rank would then never seem to come back to the same state. `rank` may be NULL. */
void mpi_forget_idling(const Rank *rank);

#endif
