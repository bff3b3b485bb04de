/* Requests that are set up once and started many times. */
#include "mpi/calls/communicator.h"

typedef struct Persistent {
    RequestKind kind;
    Buffer buffer;
    int peer, tag;
    Communicator *communicator;
} Persistent;

static int set_up(Rank *rank, RequestKind kind, const void *data, int count, MPI_Datatype type,
                  int peer, int tag, MPI_Comm comm, MPI_Request *handle)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    (kind == RECEIVE ? mpi_check_source : mpi_check_destination)(rank, communicator, peer, tag);
    Buffer buffer = mpi_buffer(rank, data, count, type);
    Persistent *persistent = mpi_alloc(rank, 1, sizeof *persistent);
    *persistent = (Persistent){kind, buffer, peer, tag, communicator};
    communicator->holders++;
    mpi_hold_type(buffer.type);

    Request *request = mpi_object_new(rank, REQUEST, sizeof *request);
    *request = (Request){request->object, .kind = kind, .persistent = persistent};
    *handle = request->object.handle;
    return MPI_SUCCESS;
}

void mpi_free_persistent(Rank *rank, Request *request)
{
    mpi_release_type(rank, request->persistent->buffer.type);
    mpi_release_communicator(rank, request->persistent->communicator);
    mpi_free(rank, g_steal_pointer(&request->persistent));
}

#define DEFINE_INIT(name, kind)                                                                    \
    int name(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,     \
             MPI_Request *request)                                                                 \
    {                                                                                              \
        BEGIN_CALL(rank);                                                                          \
        REQUIRE(request);                                                                          \
        return set_up(rank, kind, buffer, count, type, to, tag, comm, request);                    \
    }

DEFINE_INIT(MPI_Send_init, STANDARD_SEND)
DEFINE_INIT(MPI_Rsend_init, STANDARD_SEND)
DEFINE_INIT(MPI_Ssend_init, SYNCHRONOUS_SEND)
DEFINE_INIT(MPI_Bsend_init, BUFFERED_SEND)

int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Request *request)
{
    BEGIN_CALL(rank);
    REQUIRE(request);
    return set_up(rank, RECEIVE, buffer, count, type, from, tag, comm, request);
}

static void start(Rank *rank, MPI_Request handle)
{
    Request *request = mpi_object(rank, REQUEST, handle);
    const Persistent *plan = request->persistent;
    if (!plan)
        mpi_fail(rank, MPI_ERR_REQUEST,
                 "the request is that of an %s, which has started it: make one with MPI_Send_init "
                 "or MPI_Recv_init",
                 request->call);
    rank->on_error = plan->communicator->on_error;
    if (request->pending)
        mpi_fail(rank, MPI_ERR_REQUEST, "the request is still active (%s): wait for it first",
                 request->site);
    request->buffer = plan->buffer;
    if (plan->kind == RECEIVE)
        mpi_start_receive(rank, request, plan->peer, plan->tag, plan->communicator);
    else
        mpi_start_send(rank, request, plan->kind, plan->peer, plan->tag, plan->communicator);
    if (rank->run->options.journal)
        mpi_watch_buffer(rank, request);
}

int MPI_Start(MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    start(rank, *request);
    return mpi_end_call(rank);
}

int MPI_Startall(int count, MPI_Request *requests)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        start(rank, requests[i]);
    return mpi_end_call(rank);
}
