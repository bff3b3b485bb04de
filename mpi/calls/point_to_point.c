/* Sending, receiving and probing. */
#include "mpi/calls/request.h"

#include <string.h>

/* ---- Checks ---- */

static void check_destination(Rank *rank, const Communicator *communicator, int to, int tag)
{
    if (to != MPI_PROC_NULL)
        mpi_check_member(rank, to, communicator->group.size, MPI_ERR_RANK, "to send to");
    if (G_UNLIKELY(tag < 0))
        mpi_fail(rank, MPI_ERR_TAG, "a send's tag must be 0 or more, not %d%s", tag,
                 tag == MPI_ANY_TAG ? ": MPI_ANY_TAG is only for receives" : "");
}

static void check_source(Rank *rank, const Communicator *communicator, int from, int tag)
{
    if (from != MPI_PROC_NULL && from != MPI_ANY_SOURCE)
        mpi_check_member(rank, from, communicator->group.size, MPI_ERR_RANK, "to receive from");
    if (G_UNLIKELY(tag < MPI_ANY_TAG))
        mpi_fail(rank, MPI_ERR_TAG, "a tag must be 0 or more, or MPI_ANY_TAG, not %d", tag);
}

/* ---- Sending and receiving: without a handle to fill in, they block ---- */

static int wait_or_hand_out(Rank *rank, Request *request, MPI_Request *handle, MPI_Status *status)
{
    int error = MPI_SUCCESS;
    if (handle) {
        Request *kept = mpi_object_new(rank, REQUEST, sizeof *kept);
        request->object = kept->object;
        *kept = *request;
        *handle = kept->object.handle;
        if (G_UNLIKELY(rank->run->options.journal))
            mpi_watch_buffer(rank, kept);
    } else {
        error = mpi_complete(rank, request, status, true);
    }
    mpi_end_call(rank);
    return error;
}

HOT static int send(Rank *rank, RequestKind kind, const void *data, int count, MPI_Datatype type,
                    int to, int tag, MPI_Comm comm, MPI_Request *handle)
{
    const Communicator *communicator = mpi_communicator(rank, comm);
    check_destination(rank, communicator, to, tag);
    Request request;
    request.buffer = mpi_buffer(rank, data, count, type);
    mpi_start_send(rank, &request, kind, to, tag, communicator);
    return wait_or_hand_out(rank, &request, handle, MPI_STATUS_IGNORE);
}

HOT static int receive(Rank *rank, void *data, int count, MPI_Datatype type, int from, int tag,
                       MPI_Comm comm, MPI_Request *handle, MPI_Status *status)
{
    const Communicator *communicator = mpi_communicator(rank, comm);
    check_source(rank, communicator, from, tag);
    Request request;
    request.buffer = mpi_buffer(rank, data, count, type);
    mpi_start_receive(rank, &request, from, tag, communicator);
    return wait_or_hand_out(rank, &request, handle, status);
}

#define DEFINE_SEND(name, kind)                                                                    \
    int name(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm)     \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        return send(rank, kind, buffer, count, type, to, tag, comm, NULL);                         \
    }

DEFINE_SEND(MPI_Send, STANDARD_SEND)
DEFINE_SEND(MPI_Rsend, STANDARD_SEND)
DEFINE_SEND(MPI_Ssend, SYNCHRONOUS_SEND)
DEFINE_SEND(MPI_Bsend, BUFFERED_SEND)

int MPI_Isend(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    return send(rank, STANDARD_SEND, buffer, count, type, to, tag, comm, request);
}

int MPI_Issend(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    return send(rank, SYNCHRONOUS_SEND, buffer, count, type, to, tag, comm, request);
}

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
    check_destination(rank, communicator, to, out_tag);
    check_source(rank, communicator, from, in_tag);
    mpi_start_send(rank, sending, STANDARD_SEND, to, out_tag, communicator);
    mpi_start_receive(rank, receiving, from, in_tag, communicator);
    int error = mpi_complete(rank, receiving, status, true);
    mpi_complete(rank, sending, MPI_STATUS_IGNORE, true);
    mpi_end_call(rank);
    return error;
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

/* ---- Probing ---- */

static bool sees_message(Rank *rank, const PsimGroup *group, int from, int tag, bool is_poll,
                         PsimStatus *seen)
{
    rank->run->used_wildcards |= from == MPI_ANY_SOURCE;
    return rank->run->notes_choices && from != MPI_PROC_NULL
               ? mpi_choose_message(rank, group, from, tag, is_poll, seen)
               : psim_iprobe_at(rank->site, group, from, tag, seen);
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    const Communicator *communicator = mpi_communicator(rank, comm);
    check_source(rank, communicator, from, tag);
    PsimStatus seen;
    do /* under a schedule, a receive that was posted earlier may yet take the message */
        psim_probe_at(rank->site, &communicator->group, from, tag);
    while (!sees_message(rank, &communicator->group, from, tag, false, &seen));
    mpi_set_status(status, &seen);
    return mpi_end_call(rank);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(flag);
    const Communicator *communicator = mpi_communicator(rank, comm);
    check_source(rank, communicator, from, tag);
    PsimStatus seen;
    *flag = sees_message(rank, &communicator->group, from, tag, true, &seen);
    if (*flag)
        mpi_set_status(status, &seen);
    else if (mpi_poll_failed(rank))
        psim_probe_at(rank->site, &communicator->group, from, tag);
    return mpi_end_call(rank);
}

int MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count)
{
    BEGIN_CALL(rank);
    REQUIRE(count);
    size_t size = mpi_datatype(rank, type)->size;
    if (!status)
        mpi_fail(rank, MPI_ERR_ARG, "MPI_STATUS_IGNORE holds no count: receive with a status");
    size_t whole = size > 0 ? status->psim_bytes / size : 0;
    *count = whole * size == status->psim_bytes && whole <= INT_MAX ? (int)whole : MPI_UNDEFINED;
    return MPI_SUCCESS;
}
