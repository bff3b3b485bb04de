/* Sending and receiving. */
#include "mpi/calls/request.h"

#include <string.h>

/* ---- Checks ---- */

void mpi_check_destination(Rank *rank, const Communicator *communicator, int to, int tag)
{
    if (to != MPI_PROC_NULL)
        mpi_check_member(rank, to, communicator->group.size, MPI_ERR_RANK, "to send to");
    if (G_UNLIKELY(tag < 0))
        mpi_fail(rank, MPI_ERR_TAG, "a send's tag must be 0 or more, not %d%s", tag,
                 tag == MPI_ANY_TAG ? ": MPI_ANY_TAG is only for receives" : "");
}

void mpi_check_source(Rank *rank, const Communicator *communicator, int from, int tag)
{
    if (from != MPI_PROC_NULL && from != MPI_ANY_SOURCE)
        mpi_check_member(rank, from, communicator->group.size, MPI_ERR_RANK, "to receive from");
    if (G_UNLIKELY(tag < MPI_ANY_TAG))
        mpi_fail(rank, MPI_ERR_TAG, "a tag must be 0 or more, or MPI_ANY_TAG, not %d", tag);
}

/* ---- Sending and receiving: without a handle to fill in, they block ---- */

int mpi_wait_or_hand_out(Rank *rank, Request *request, MPI_Request *handle, MPI_Status *status)
{
    int error = MPI_SUCCESS;
    if (handle) {
        Request *kept = mpi_object_new(rank, REQUEST, sizeof *kept);
        request->object = kept->object;
        *kept = *request;
        kept->persistent = NULL;
        *handle = kept->object.handle;
        if (G_UNLIKELY(rank->run->options.journal))
            mpi_watch_buffer(rank, kept);
    } else {
        error = mpi_complete(rank, request, status, true);
    }
    return mpi_end_call_with(rank, error);
}

HOT static int send(Rank *rank, RequestKind kind, const void *data, int count, MPI_Datatype type,
                    int to, int tag, MPI_Comm comm, MPI_Request *handle)
{
    const Communicator *communicator = mpi_communicator(rank, comm);
    mpi_check_destination(rank, communicator, to, tag);
    Request request;
    request.buffer = mpi_buffer(rank, data, count, type);
    mpi_start_send(rank, &request, kind, to, tag, communicator);
    return mpi_wait_or_hand_out(rank, &request, handle, MPI_STATUS_IGNORE);
}

HOT static int receive(Rank *rank, void *data, int count, MPI_Datatype type, int from, int tag,
                       MPI_Comm comm, MPI_Request *handle, MPI_Status *status)
{
    const Communicator *communicator = mpi_communicator(rank, comm);
    mpi_check_source(rank, communicator, from, tag);
    Request request;
    request.buffer = mpi_buffer(rank, data, count, type);
    mpi_start_receive(rank, &request, from, tag, communicator);
    return mpi_wait_or_hand_out(rank, &request, handle, status);
}

#define DEFINE_SENDS(blocking, nonblocking, kind)                                                  \
    int blocking(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        return send(rank, kind, buffer, count, type, to, tag, comm, NULL);                         \
    }                                                                                              \
    int nonblocking(const void *buffer, int count, MPI_Datatype type, int to, int tag,             \
                    MPI_Comm comm, MPI_Request *request)                                           \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        REQUIRE(request);                                                                          \
        return send(rank, kind, buffer, count, type, to, tag, comm, request);                      \
    }

DEFINE_SENDS(MPI_Send, MPI_Isend, STANDARD_SEND)
DEFINE_SENDS(MPI_Rsend, MPI_Irsend, STANDARD_SEND)
DEFINE_SENDS(MPI_Ssend, MPI_Issend, SYNCHRONOUS_SEND)
DEFINE_SENDS(MPI_Bsend, MPI_Ibsend, BUFFERED_SEND)

int MPI_Recv(void *buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    return receive(rank, buffer, count, type, from, tag, comm, NULL, status);
}

int MPI_Irecv(void *buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    return receive(rank, buffer, count, type, from, tag, comm, request, MPI_STATUS_IGNORE);
}

/* ---- Both at once ---- */

static int exchange(Rank *rank, const Communicator *communicator, Request *sending, int to,
                    int out_tag, Request *receiving, int from, int in_tag, MPI_Status *status)
{
    mpi_check_destination(rank, communicator, to, out_tag);
    mpi_check_source(rank, communicator, from, in_tag);
    mpi_start_send(rank, sending, STANDARD_SEND, to, out_tag, communicator);
    mpi_start_receive(rank, receiving, from, in_tag, communicator);
    int error = mpi_complete(rank, receiving, status, true);
    mpi_complete(rank, sending, MPI_STATUS_IGNORE, true);
    return mpi_end_call_with(rank, error);
}

HOT int MPI_Sendrecv(const void *out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                     void *in, int in_count, MPI_Datatype in_type, int from, int in_tag,
                     MPI_Comm comm, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    const Communicator *communicator = mpi_communicator(rank, comm);
    Request sending;
    Request receiving;
    sending.buffer = mpi_buffer(rank, out, out_count, out_type);
    receiving.buffer = mpi_buffer(rank, in, in_count, in_type);
    if (G_UNLIKELY(mpi_buffers_overlap(sending.buffer, receiving.buffer)) && to != MPI_PROC_NULL &&
        from != MPI_PROC_NULL)
        mpi_warn(rank->run, rank->site,
                 "rank %d sends from and receives into the same memory, which MPI forbids: use "
                 "MPI_Sendrecv_replace, or two buffers",
                 mpi_world(rank)->rank);
    return exchange(rank, communicator, &sending, to, out_tag, &receiving, from, in_tag, status);
}

int MPI_Sendrecv_replace(void *buffer, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    const Communicator *communicator = mpi_communicator(rank, comm);
    Request receiving = {.buffer = mpi_buffer(rank, buffer, count, type)};
    Request sending = receiving;

    /* What is taken to have gaps is sent from a packed copy. */
    Datatype copied = *sending.buffer.type;
    copied.is_dense = false;
    sending.buffer.type = &copied;
    return exchange(rank, communicator, &sending, to, out_tag, &receiving, from, in_tag, status);
}

/* ---- Buffered sends: the engine keeps the messages, so the buffer is only a size ---- */

int MPI_Buffer_attach(void *buffer, int size)
{
    BEGIN_CALL(rank);
    if (rank->attached)
        mpi_fail(rank, MPI_ERR_BUFFER,
                 "a buffer is attached already: call MPI_Buffer_detach first");
    rank->attached_size = (int)mpi_count(rank, size);
    rank->attached = buffer;
    return MPI_SUCCESS;
}

int MPI_Buffer_detach(void *buffer_address, int *size)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(size);
    REQUIRE(buffer_address);
    if (rank->attached_used > 0)
        psim_await_buffered(mpi_world(rank), rank->run->options.eager_limit);
    memcpy(buffer_address, &rank->attached, sizeof rank->attached);
    *size = rank->attached_size;
    rank->attached = NULL;
    rank->attached_size = 0;
    rank->attached_used = 0;
    return mpi_end_call(rank);
}
