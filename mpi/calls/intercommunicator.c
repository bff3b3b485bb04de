/* Communicators between two groups. */
#include "mpi/calls/communicator.h"

#include <string.h>

/* What the leaders tell each other, and then their sides. The members follow. */
enum { TAG, CONTEXT, MEMBERS };

typedef struct {
    const Communicator *bridge; /* only at the leader */
    int remote_leader, tag;
    PsimVector theirs;
} Meeting;

static void meet_other_leader(const PsimGroup *local, Rank *rank, Meeting *meeting)
{
    PsimVector ours = psim_alloc(local, MEMBERS + (size_t)local->size, sizeof(int));
    int *said = ours.data;
    said[TAG] = meeting->tag;
    said[CONTEXT] = mpi_new_context(rank);
    for (int i = 0; i < local->size; i++)
        said[MEMBERS + i] = psim_world_rank(local, i);
    meeting->theirs = psim_exchange_new(&meeting->bridge->group, meeting->remote_leader, ours,
                                        meeting->remote_leader, LEADERS_TAG);
    int *heard = meeting->theirs.data;
    if (heard[TAG] != said[TAG])
        psim_fail(local, "%s: the tag is %d here but %d at the other leader: make them agree",
                  rank->call, said[TAG], heard[TAG]);
    heard[CONTEXT] = MAX(heard[CONTEXT], said[CONTEXT]);
    psim_free(local, ours);
}

static void run_meeting(const PsimGroup *local, CollectiveCall *call)
{
    Meeting *meeting = call->detail;
    if (meeting->bridge)
        meet_other_leader(local, call->rank, meeting);
    else
        meeting->theirs = psim_alloc(local, 0, sizeof(int));
    PsimVector heard = meeting->theirs;
    meeting->theirs = psim_broadcast_new(local, heard, call->root);
    psim_free(local, heard);
}

static Communicator *join(Rank *rank, const Communicator *own_side, PsimVector heard)
{
    Group local = mpi_group_of(rank, &own_side->group);
    Group remote = {.size = (int)heard.count - MEMBERS, .members = (int *)heard.data + MEMBERS};
    if (mpi_place_in(&remote, mpi_world(rank)->rank) != MPI_UNDEFINED)
        mpi_fail(rank, MPI_ERR_COMM,
                 "this rank is on both sides: join communicators that share no rank");
    Group first = local.members[0] < remote.members[0] ? local : remote;
    Group second = first.members == local.members ? remote : local;
    Group both = {.size = first.size + second.size};
    both.members = mpi_alloc(rank, (size_t)both.size, sizeof(int));
    memcpy(both.members, first.members, (size_t)first.size * sizeof(int));
    memcpy(both.members + first.size, second.members, (size_t)second.size * sizeof(int));
    mpi_free(rank, local.members);
    return mpi_make_communicator(rank, own_side, both, first.size, ((int *)heard.data)[CONTEXT]);
}

int MPI_Intercomm_create(MPI_Comm comm, int leader, MPI_Comm bridge, int remote_leader, int tag,
                         MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *own_side = mpi_intracommunicator(rank, comm);
    REQUIRE(made);
    mpi_check_member(rank, leader, own_side->group.size, MPI_ERR_RANK, "to be the leader");
    Meeting meeting = {.remote_leader = remote_leader, .tag = tag};
    if (own_side->group.rank == leader) {
        meeting.bridge = mpi_communicator(rank, bridge);
        rank->on_error = own_side->on_error;
        mpi_check_member(rank, remote_leader, meeting.bridge->group.size, MPI_ERR_RANK,
                         "to be the other side's leader");
        mpi_check_destination(rank, meeting.bridge, remote_leader, tag);
    }
    CollectiveCall call = {rank, own_side, .root = leader, .detail = &meeting};
    mpi_run_collective(&call, (Collective){.root = leader}, run_meeting);
    *made = join(rank, own_side, meeting.theirs)->object.handle;
    psim_free(mpi_world(rank), meeting.theirs);
    return mpi_end_call(rank);
}

static Communicator *intercommunicator(Rank *rank, MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    if (!communicator->sides)
        mpi_fail(rank, MPI_ERR_COMM,
                 "the communicator has no other side: pass one that MPI_Intercomm_create made");
    return communicator;
}

int MPI_Intercomm_merge(MPI_Comm comm, int high, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = intercommunicator(rank, comm);
    REQUIRE(made);
    *made = mpi_merge(rank, parent, high != 0)->object.handle;
    return mpi_end_call(rank);
}

int MPI_Comm_test_inter(MPI_Comm comm, int *flag)
{
    BEGIN_CALL(rank);
    REQUIRE(flag);
    *flag = mpi_communicator(rank, comm)->sides != NULL;
    return MPI_SUCCESS;
}

int MPI_Comm_remote_size(MPI_Comm comm, int *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    *size = intercommunicator(rank, comm)->group.size;
    return MPI_SUCCESS;
}

int MPI_Comm_remote_group(MPI_Comm comm, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    *made = mpi_hand_out_group(rank, &intercommunicator(rank, comm)->group);
    return MPI_SUCCESS;
}
