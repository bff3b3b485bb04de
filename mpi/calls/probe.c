/* Looking at a message before it is received. */
#include "mpi/calls/request.h"

static bool sees_message(Rank *rank, const PsimGroup *group, int from, int tag, bool is_poll,
                         PsimStatus *seen)
{
    rank->run->used_wildcards |= from == MPI_ANY_SOURCE;
    return rank->run->notes_choices && from != MPI_PROC_NULL
               ? mpi_choose_message(rank, group, from, tag, is_poll, seen)
               : psim_iprobe_at(rank->site, group, from, tag, seen);
}

/* Blocks unless there is a flag to set. Returns whether it saw a message. */
static bool probe(Rank *rank, const Communicator *communicator, int from, int tag, int *flag,
                  PsimStatus *seen)
{
    const PsimGroup *group = &communicator->group;
    mpi_check_source(rank, communicator, from, tag);
    if (flag) {
        *flag = sees_message(rank, group, from, tag, true, seen);
        if (!*flag && mpi_poll_failed(rank))
            psim_probe_at(rank->site, group, from, tag);
        return *flag;
    }
    do /* under a schedule, a receive that was posted earlier may yet take the message */
        psim_probe_at(rank->site, group, from, tag);
    while (!sees_message(rank, group, from, tag, false, seen));
    return true;
}

static int look(Rank *rank, int from, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    PsimStatus seen;
    if (probe(rank, mpi_communicator(rank, comm), from, tag, flag, &seen))
        mpi_set_status(status, &seen);
    return mpi_end_call(rank);
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    return look(rank, from, tag, comm, NULL, status);
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(flag);
    return look(rank, from, tag, comm, flag, status);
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

/* ---- Matched probes: the message waits in a context that no receive has ---- */

typedef struct {
    Object object;
    PsimRequest *message;
    int source; /* in MPI_COMM_WORLD */
    OnError on_error;
} Probed;

static PsimGroup world_in(const Rank *rank, int context)
{
    PsimGroup world = *mpi_world(rank);
    world.context = context;
    return world;
}

static MPI_Message set_aside(Rank *rank, const PsimGroup *group, const PsimStatus *seen)
{
    if (seen->source == MPI_PROC_NULL)
        return MPI_MESSAGE_NO_PROC;
    Probed *probed = mpi_object_new(rank, MESSAGE, sizeof *probed);
    *probed = (Probed){probed->object, psim_find_message(group, seen->source, seen->tag),
                       psim_world_rank(group, seen->source), rank->on_error};
    PsimGroup aside = world_in(rank, PSIM_ASIDE_CONTEXT);
    psim_move_message(&aside, probed->message);
    return probed->object.handle;
}

static int match(Rank *rank, int from, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
                 MPI_Status *status)
{
    const Communicator *communicator = mpi_communicator(rank, comm);
    PsimStatus seen;
    *message = MPI_MESSAGE_NULL;
    if (probe(rank, communicator, from, tag, flag, &seen)) {
        mpi_set_status(status, &seen);
        *message = set_aside(rank, &communicator->group, &seen);
    }
    return mpi_end_call(rank);
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(message);
    return match(rank, from, tag, comm, NULL, message, status);
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
                MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(flag);
    REQUIRE(message);
    return match(rank, from, tag, comm, flag, message, status);
}

static int receive_probed(Rank *rank, void *data, int count, MPI_Datatype type,
                          MPI_Message *message, MPI_Request *handle, MPI_Status *status)
{
    Probed *probed = *message == MPI_MESSAGE_NO_PROC ? NULL : mpi_object(rank, MESSAGE, *message);
    if (probed)
        rank->on_error = probed->on_error;
    Request request = {.buffer = mpi_buffer(rank, data, count, type)};
    Communicator claimed = {.group = world_in(rank, CLAIMED_CONTEXT)};
    if (probed)
        psim_move_message(&claimed.group, probed->message);
    mpi_start_receive(rank, &request, probed ? probed->source : MPI_PROC_NULL, MPI_ANY_TAG,
                      &claimed);
    if (probed)
        mpi_object_free(rank, &probed->object);
    *message = MPI_MESSAGE_NULL;
    return mpi_wait_or_hand_out(rank, &request, handle, status);
}

int MPI_Mrecv(void *buffer, int count, MPI_Datatype type, MPI_Message *message, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(message);
    return receive_probed(rank, buffer, count, type, message, NULL, status);
}

int MPI_Imrecv(void *buffer, int count, MPI_Datatype type, MPI_Message *message,
               MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(message);
    REQUIRE(request);
    return receive_probed(rank, buffer, count, type, message, request, MPI_STATUS_IGNORE);
}
