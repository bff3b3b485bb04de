/* Requests for work that the program does and completes itself. */
#include "mpi/calls/request.h"

typedef struct {
    MPI_Grequest_query_function *query;
    MPI_Grequest_free_function *free;
    MPI_Grequest_cancel_function *cancel;
    void *extra;
    bool is_freed; /* but its handle lasts until it is complete */
} Generalized;

typedef enum { QUERY, CANCEL, FREE } Callback;

static int call_back(Rank *rank, const Request *request, Callback which, MPI_Status *status)
{
    const Generalized *own = request->state;
    Interrupted saved;
    int error = MPI_SUCCESS;
    mpi_begin_callback(rank, &saved);
    mpi_resume(rank);
    if (which == QUERY && own->query)
        error = own->query(own->extra, status);
    else if (which == CANCEL && own->cancel)
        error = own->cancel(own->extra, psim_is_complete(request->pending));
    else if (which == FREE && own->free)
        error = own->free(own->extra);
    mpi_pause(rank);
    mpi_end_callback(rank, &saved);
    return error;
}

static int peek(Rank *rank, Request *request, MPI_Status *status)
{
    return call_back(rank, request, QUERY, status);
}

static int cancel(Rank *rank, Request *request)
{
    return call_back(rank, request, CANCEL, NULL);
}

static int end(Rank *rank, Request *request, MPI_Status *status, G_GNUC_UNUSED bool waited)
{
    int of_query =
        ((Generalized *)request->state)->is_freed ? MPI_SUCCESS : peek(rank, request, status);
    int of_free = call_back(rank, request, FREE, NULL);
    mpi_free(rank, request->state);
    return of_free != MPI_SUCCESS ? of_free : of_query;
}

static int end_if_done_with(Rank *rank, Request *request)
{
    if (!((Generalized *)request->state)->is_freed || !psim_is_complete(request->pending))
        return MPI_SUCCESS;
    int error = mpi_complete(rank, request, MPI_STATUS_IGNORE, false);
    mpi_object_free(rank, &request->object);
    return error;
}

static int give_up(Rank *rank, Request *request)
{
    ((Generalized *)request->state)->is_freed = true;
    return end_if_done_with(rank, request);
}

static const RequestClass generalized = {end, peek, cancel, give_up};

int MPI_Grequest_start(MPI_Grequest_query_function *query, MPI_Grequest_free_function *release,
                       MPI_Grequest_cancel_function *withdraw, void *extra, MPI_Request *request)
{
    static const PsimReason reason = {"see MPI_Grequest_complete called", PSIM_NOBODY};
    BEGIN_CALL(rank);
    REQUIRE(request);
    Generalized *own = mpi_alloc(rank, 1, sizeof *own);
    *own = (Generalized){query, release, withdraw, extra, false};
    *request = mpi_hand_out(rank, psim_signal_new(rank->site, mpi_world(rank), &reason),
                            &generalized, own);
    return MPI_SUCCESS;
}

int MPI_Grequest_complete(MPI_Request request)
{
    BEGIN_COMMUNICATION(rank);
    Request *done = mpi_object(rank, REQUEST, request);
    if (done->kind != OTHER_REQUEST || done->class != &generalized ||
        psim_is_complete(done->pending))
        mpi_fail(rank, MPI_ERR_REQUEST,
                 "the request must come from MPI_Grequest_start, and be completed only once");
    psim_raise(mpi_world(rank), done->pending);
    done->peer = MPI_PROC_NULL;
    return mpi_end_call_with(rank, end_if_done_with(rank, done));
}
