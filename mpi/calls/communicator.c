/* Making communicators. Ranks agree on a context by messages, as in a real library: each offers the
 * lowest that it has not used, and the highest offer wins. */
#include "mpi/calls/communicator.h"

#include "mpi/calls/collective.h"

#include <string.h>

enum { WORLD_CONTEXT, SELF_CONTEXT, FIRST_FREE_CONTEXT, MOST_CONTEXTS = INT_MAX / 2 };

void mpi_communicators_init(Rank *rank, const PsimGroup *world)
{
    rank->world.object.handle = rank->world.on_error.handle = MPI_COMM_WORLD;
    rank->self.object.handle = rank->self.on_error.handle = MPI_COMM_SELF;
    rank->world.group = *world;
    rank->self.group = psim_subgroup(world, world->rank, 1, 1);
    rank->self.group.context = SELF_CONTEXT;
    rank->next_context = FIRST_FREE_CONTEXT;
}

int MPI_Comm_rank(MPI_Comm comm, int *own_rank)
{
    BEGIN_CALL(rank);
    REQUIRE(own_rank);
    *own_rank = mpi_communicator(rank, comm)->group.rank;
    return MPI_SUCCESS;
}

int MPI_Comm_size(MPI_Comm comm, int *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    *size = mpi_communicator(rank, comm)->group.size;
    return MPI_SUCCESS;
}

/* ---- Making ---- */

static PsimGroup as_seen_by(const Rank *rank, Group members, int context)
{
    return (PsimGroup){.rank = mpi_place_in(&members, mpi_world(rank)->rank),
                       .size = members.size,
                       .process = mpi_world(rank)->process,
                       .members = members.members,
                       .stride = 1,
                       .context = context};
}

/* Takes over the members. */
static Communicator *make(Rank *rank, const Communicator *parent, Group members, int context)
{
    if (context >= MOST_CONTEXTS)
        mpi_fail(rank, MPI_ERR_OTHER, "the program has made too many communicators: reuse them");
    rank->next_context = context + 1;
    Communicator *made = mpi_object_new(rank, COMMUNICATOR, sizeof *made);
    *made = (Communicator){.object = made->object,
                           .group = as_seen_by(rank, members, context),
                           .on_error = {parent->on_error.handler, made->object.handle}};
    return made;
}

typedef struct {
    int color, key, context;
} Offer;

static int by_key(const void *first, const void *second, void *offers)
{
    int a = ((const Offer *)offers)[*(const int *)first].key;
    int b = ((const Offer *)offers)[*(const int *)second].key;
    return a != b ? (a > b) - (a < b) : *(const int *)first - *(const int *)second;
}

Communicator *mpi_split(Rank *rank, Communicator *parent, int color, int key)
{
    const PsimGroup *group = &parent->group;
    Offer own = {color, key, rank->next_context};
    PsimVector all = psim_alloc(group, (size_t)group->size, sizeof own);
    const PsimAlgorithm *algorithm = mpi_begin_collective(
        rank, parent, (Collective){&psim_allgather_family, .bytes = sizeof own});
    psim_allgather(group, algorithm, PSIM_VALUE(own), psim_blocks(group, all));
    psim_called_from(group, NULL);

    const Offer *offers = all.data;
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(int));
    int context = 0;
    for (int i = 0; color != MPI_UNDEFINED && i < group->size; i++) {
        if (offers[i].color == color) {
            g_array_append_val(chosen, i);
            context = MAX(context, offers[i].context);
        }
    }
    g_array_sort_with_data(chosen, by_key, all.data);
    psim_free(group, all);
    if (color == MPI_UNDEFINED)
        return NULL;
    Group members = {.size = (int)chosen->len,
                     .members = mpi_alloc(rank, chosen->len, sizeof(int))};
    for (int i = 0; i < members.size; i++)
        members.members[i] = psim_world_rank(group, g_array_index(chosen, int, i));
    return make(rank, parent, members, context);
}

static int highest_context(Rank *rank, const PsimGroup *group, const PsimAlgorithm *algorithm)
{
    int context = rank->next_context;
    psim_called_from(group, rank->site);
    psim_allreduce(group, algorithm, PSIM_VALUE(context), PSIM_VALUE(context),
                   psim_max(PSIM_INT32));
    psim_called_from(group, NULL);
    return context;
}

static int agree_on_context(Rank *rank, Communicator *parent)
{
    Collective call = {&psim_allreduce_family, .bytes = sizeof(int)};
    return highest_context(rank, &parent->group, mpi_begin_collective(rank, parent, call));
}

static MPI_Comm make_from_group(Rank *rank, const Communicator *parent, const Group *group,
                                int context)
{
    if (mpi_place_in(group, mpi_world(rank)->rank) == MPI_UNDEFINED)
        return MPI_COMM_NULL;
    Group members = {.size = group->size,
                     .members = mpi_alloc(rank, (size_t)group->size, sizeof(int))};
    memcpy(members.members, group->members, (size_t)group->size * sizeof(int));
    return make(rank, parent, members, context)->object.handle;
}

int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *parent = mpi_communicator(rank, comm);
    if (color < 0 && color != MPI_UNDEFINED)
        mpi_fail(rank, MPI_ERR_ARG, "a colour must be 0 or more, or MPI_UNDEFINED, not %d", color);
    *made = mpi_comm_handle(mpi_split(rank, parent, color, key));
    return mpi_end_call(rank);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *parent = mpi_communicator(rank, comm);
    int context = agree_on_context(rank, parent);
    Communicator *twin = make(rank, parent, mpi_group_of(rank, parent), context);
    if (parent->cart) {
        twin->dimensions = parent->dimensions;
        twin->cart = mpi_alloc(rank, (size_t)twin->dimensions, sizeof(CartDimension));
        memcpy(twin->cart, parent->cart, (size_t)twin->dimensions * sizeof(CartDimension));
    }
    *made = twin->object.handle;
    return mpi_end_call(rank);
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *parent = mpi_communicator(rank, comm);
    const Group *members = mpi_group(rank, group);
    mpi_check_subset(rank, members, parent);
    *made = make_from_group(rank, parent, members, agree_on_context(rank, parent));
    return mpi_end_call(rank);
}

/* The tag tells apart the calls of different threads, and only one thread may call. */
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, G_GNUC_UNUSED int tag, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    const Communicator *parent = mpi_communicator(rank, comm);
    const Group *members = mpi_group(rank, group);
    mpi_check_subset(rank, members, parent);
    PsimGroup callers = as_seen_by(rank, *members, parent->group.context);
    int context = callers.rank == MPI_UNDEFINED
                      ? 0
                      : highest_context(rank, &callers, &psim_allreduce_doubling);
    *made = make_from_group(rank, parent, members, context);
    return mpi_end_call(rank);
}

int MPI_Comm_free(MPI_Comm *comm)
{
    BEGIN_CALL(rank);
    REQUIRE(comm);
    Communicator *communicator = mpi_communicator(rank, *comm);
    if (communicator == &rank->world || communicator == &rank->self)
        mpi_fail(rank, MPI_ERR_COMM, "a predefined communicator cannot be freed");
    mpi_leave_log(rank, communicator);
    mpi_free(rank, communicator->group.members);
    mpi_free(rank, communicator->cart);
    mpi_object_free(rank, &communicator->object);
    *comm = MPI_COMM_NULL;
    return MPI_SUCCESS;
}
