/* Making communicators. Ranks agree on a context by messages, as in a real library: the first of
 * them offers a new one. */
#include "mpi/calls/communicator.h"

#include "mpi/calls/topology.h"
#include "mpi/objects/objects.h"

#include <string.h>

void mpi_communicators_init(Rank *rank, const PsimGroup *world)
{
    rank->world =
        (Communicator){{.handle = MPI_COMM_WORLD}, *world, {0, MPI_COMM_WORLD}, .holders = 1};
    rank->self = (Communicator){{.handle = MPI_COMM_SELF},
                                psim_subgroup(world, world->rank, 1, 1),
                                {0, MPI_COMM_SELF},
                                .holders = 1};
    rank->self.group.context = SELF_CONTEXT;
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
    *size = mpi_local_group(mpi_communicator(rank, comm))->size;
    return MPI_SUCCESS;
}

/* ---- Making ---- */

int mpi_new_context(Rank *rank)
{
    if (rank->run->contexts == PSIM_ASIDE_CONTEXT - FIXED_CONTEXTS)
        mpi_fail(rank, MPI_ERR_OTHER, "the program has made too many communicators: reuse them");
    return FIXED_CONTEXTS + rank->run->contexts++;
}

static int offer_context(Rank *rank, const PsimGroup *callers)
{
    return callers->rank == 0 ? mpi_new_context(rank) : 0;
}

static PsimGroup as_seen_by(const Rank *rank, Group members, int context)
{
    return (PsimGroup){.rank = mpi_place_in(&members, mpi_world(rank)->rank),
                       .size = members.size,
                       .process = mpi_world(rank)->process,
                       .members = members.members,
                       .stride = 1,
                       .context = context};
}

static void divide_into_sides(Rank *rank, Communicator *made, int first_side)
{
    PsimGroup both = made->group, halves[2] = {both, both};
    int own = both.rank >= first_side;
    halves[0].size = halves[1].first = first_side;
    halves[1].size -= first_side;
    halves[0].rank = halves[1].rank = both.rank - halves[own].first;
    made->sides = mpi_alloc(rank, 1, sizeof *made->sides);
    *made->sides = (Sides){halves[own], both};
    made->group = halves[!own];
}

Communicator *mpi_make_communicator(Rank *rank, const Communicator *parent, Group members,
                                    int first_side, int context)
{
    Communicator *made = mpi_object_new(rank, COMMUNICATOR, sizeof *made);
    *made = (Communicator){made->object,
                           as_seen_by(rank, members, context),
                           {parent->on_error.handler, made->object.handle},
                           .holders = 1};
    if (first_side > 0)
        divide_into_sides(rank, made, first_side);
    return made;
}

/* How many are on the first side of an intercommunicator; 0 for any other. */
static int first_side_of(const Communicator *communicator)
{
    return communicator->sides ? MAX(communicator->group.first, communicator->sides->local.first)
                               : 0;
}

/* ---- Splitting ---- */

typedef struct {
    int color, key, context;
} Offer;

/* Members below `first_side` stay in front. */
typedef struct {
    const Offer *offers;
    int first_side;
} Ordering;

static int by_side_and_key(const void *first, const void *second, void *data)
{
    const Ordering *ordering = data;
    int i = *(const int *)first, k = *(const int *)second;
    int a = ordering->offers[i].key, b = ordering->offers[k].key;
    bool is_one_side = (i < ordering->first_side) == (k < ordering->first_side);
    return is_one_side && a != b ? (a > b) - (a < b) : i - k;
}

static Communicator *split(Rank *rank, Communicator *parent, int first_side, int color, int key)
{
    const PsimGroup *group = mpi_members(parent);
    Offer *offers = mpi_gather_all(rank, parent, &(Offer){color, key, offer_context(rank, group)},
                                   sizeof(Offer));
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(int));
    int context = offers[0].context, on_first_side = 0;
    for (int i = 0; color != MPI_UNDEFINED && i < group->size; i++) {
        if (offers[i].color == color) {
            g_array_append_val(chosen, i);
            on_first_side += i < first_side;
        }
    }
    g_array_sort_with_data(chosen, by_side_and_key, &(Ordering){offers, first_side});
    mpi_free(rank, offers);
    if (on_first_side == (int)chosen->len || (first_side > 0 && on_first_side == 0))
        return NULL; /* it, or one of its sides, would be empty */
    Group members = {.size = (int)chosen->len,
                     .members = mpi_alloc(rank, chosen->len, sizeof(int))};
    for (int i = 0; i < members.size; i++)
        members.members[i] = psim_world_rank(group, g_array_index(chosen, int, i));
    return mpi_make_communicator(rank, parent, members, on_first_side, context);
}

Communicator *mpi_split(Rank *rank, Communicator *parent, int color, int key)
{
    return split(rank, parent, first_side_of(parent), color, key);
}

Communicator *mpi_merge(Rank *rank, Communicator *parent, int key)
{
    return split(rank, parent, 0, 0, key);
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

int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_communicator(rank, comm);
    REQUIRE(made);
    mpi_check_info(rank, info);
    if (split_type != MPI_COMM_TYPE_SHARED && split_type != MPI_UNDEFINED)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the type must be MPI_COMM_TYPE_SHARED or MPI_UNDEFINED, not %d", split_type);
    int node = psim_locate(psim_machine(mpi_world(rank)), mpi_world(rank)->rank).node;
    *made = mpi_comm_handle(
        mpi_split(rank, parent, split_type == MPI_UNDEFINED ? MPI_UNDEFINED : node, key));
    return mpi_end_call(rank);
}

/* ---- Duplicates, and communicators of a group ---- */

static int highest_offer(const PsimGroup *callers, const PsimAlgorithm *algorithm, Rank *rank)
{
    int context = offer_context(rank, callers);
    psim_allreduce(callers, algorithm, PSIM_VALUE(context), PSIM_VALUE(context),
                   psim_max(PSIM_INT32));
    return context;
}

/* The detail is the communicator that gets it, or NULL. */
static void run_agreement(const PsimGroup *group, CollectiveCall *call)
{
    PsimGroup members = mpi_regroup(group, mpi_members(call->communicator));
    int context = highest_offer(&members, call->algorithm, call->rank);
    Communicator *made = call->detail;
    if (made)
        made->group.context = context;
    if (made && made->sides)
        made->sides->local.context = made->sides->both.context = context;
}

static void agree_on_context(Rank *rank, Communicator *parent, Communicator *made,
                             MPI_Request *handle)
{
    CollectiveCall call = {rank, parent, handle, .detail = made};
    mpi_run_collective(&call, (Collective){&psim_allreduce_family, .bytes = sizeof(int)},
                       run_agreement);
}

static Communicator *duplicate(Rank *rank, Communicator *parent, MPI_Request *handle)
{
    Communicator *twin = mpi_make_communicator(
        rank, parent, mpi_group_of(rank, mpi_members(parent)), first_side_of(parent), NO_CONTEXT);
    twin->topology = parent->topology;
    if (twin->topology)
        twin->topology->holders++;
    agree_on_context(rank, parent, twin, handle);
    return twin;
}

Communicator *mpi_duplicate(Rank *rank, Communicator *parent)
{
    return duplicate(rank, parent, NULL);
}

/* `hinted` is the communicator or the info object whose hints it gets. */
static int duplicate_for_program(Rank *rank, MPI_Comm comm, int hinted, MPI_Comm *made,
                                 MPI_Request *handle)
{
    Communicator *parent = mpi_communicator(rank, comm);
    MPI_Comm twin = duplicate(rank, parent, handle)->object.handle;
    mpi_end_call(rank);
    *made = MPI_COMM_NULL; /* in case a callback fails */
    mpi_copy_attributes(rank, comm, twin);
    mpi_copy_hints(rank, hinted, twin);
    *made = twin;
    return MPI_SUCCESS;
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    return duplicate_for_program(rank, comm, comm, made, NULL);
}

int MPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    mpi_communicator(rank, comm);
    mpi_check_info(rank, info);
    return duplicate_for_program(rank, comm, info, made, NULL);
}

int MPI_Comm_idup(MPI_Comm comm, MPI_Comm *made, MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    REQUIRE(request);
    return duplicate_for_program(rank, comm, comm, made, request);
}

/* NULL unless the rank is in the group. It has no context yet. */
static Communicator *make_from_group(Rank *rank, const Communicator *parent, const Group *group)
{
    if (mpi_place_in(group, mpi_world(rank)->rank) == MPI_UNDEFINED)
        return NULL;
    Group members = {.size = group->size,
                     .members = mpi_alloc(rank, (size_t)group->size, sizeof(int))};
    memcpy(members.members, group->members, (size_t)group->size * sizeof(int));
    return mpi_make_communicator(rank, parent, members, 0, NO_CONTEXT);
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *parent = mpi_communicator(rank, comm), *part;
    const Group *members = mpi_group(rank, group);
    mpi_check_subset(rank, members, parent);
    if (parent->sides) { /* each side has yet to learn the other's group */
        int place = mpi_place_in(members, mpi_world(rank)->rank);
        part = mpi_split(rank, parent, place == MPI_UNDEFINED ? MPI_UNDEFINED : 0, place);
    } else {
        part = make_from_group(rank, parent, members);
        agree_on_context(rank, parent, part, NULL);
    }
    *made = mpi_comm_handle(part);
    return mpi_end_call(rank);
}

/* The tag tells apart the calls of different threads, and only one thread may call. */
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, G_GNUC_UNUSED int tag, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    const Communicator *parent = mpi_intracommunicator(rank, comm);
    const Group *members = mpi_group(rank, group);
    mpi_check_subset(rank, members, parent);
    Communicator *part = make_from_group(rank, parent, members);
    if (part) {
        PsimGroup callers = mpi_regroup(&parent->group, &part->group);
        psim_called_from(&callers, rank->site);
        part->group.context = highest_offer(&callers, &psim_allreduce_doubling, rank);
        psim_called_from(&callers, NULL);
    }
    *made = mpi_comm_handle(part);
    return mpi_end_call(rank);
}

/* ---- Freeing ---- */

void mpi_release_communicator(Rank *rank, Communicator *communicator)
{
    if (--communicator->holders > 0)
        return;
    mpi_leave_log(rank, communicator);
    if (communicator->topology && --communicator->topology->holders == 0)
        mpi_free(rank, communicator->topology);
    mpi_free(rank, communicator->group.members);
    mpi_free(rank, communicator->sides);
    mpi_object_free(rank, &communicator->object);
}

int MPI_Comm_free(MPI_Comm *comm)
{
    BEGIN_CALL(rank);
    REQUIRE(comm);
    Communicator *communicator = mpi_communicator(rank, *comm);
    if (communicator == &rank->world || communicator == &rank->self)
        mpi_fail(rank, MPI_ERR_COMM, "a predefined communicator cannot be freed");
    mpi_forget_object(rank, *comm);
    communicator->object.named = false;
    mpi_release_communicator(rank, communicator);
    *comm = MPI_COMM_NULL;
    return MPI_SUCCESS;
}
