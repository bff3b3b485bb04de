/* Groups: lists of ranks of MPI_COMM_WORLD, which take no messages to make. */
#include "mpi/calls/communicator.h"

const Group *mpi_group(Rank *rank, MPI_Group group)
{
    static const Group empty = {.size = 0};
    return group == MPI_GROUP_EMPTY ? &empty : mpi_object(rank, GROUP, group);
}

static Group with_room(Rank *rank, int size)
{
    return (Group){.members = mpi_alloc(rank, (size_t)size, sizeof(int))};
}

Group mpi_group_of(Rank *rank, const PsimGroup *ranks)
{
    Group group = with_room(rank, ranks->size);
    for (; group.size < ranks->size; group.size++)
        group.members[group.size] = psim_world_rank(ranks, group.size);
    return group;
}

int mpi_place_in(const Group *group, int world_rank)
{
    for (int place = 0; place < group->size; place++)
        if (group->members[place] == world_rank)
            return place;
    return MPI_UNDEFINED;
}

/* The same for every rank at once, to be freed. */
static int *places_in(Rank *rank, const Group *group)
{
    int *places = mpi_alloc(rank, (size_t)rank->run->rank_count, sizeof(int));
    for (int i = 0; i < rank->run->rank_count; i++)
        places[i] = MPI_UNDEFINED;
    for (int place = 0; place < group->size; place++)
        places[group->members[place]] = place;
    return places;
}

void mpi_check_subset(Rank *rank, const Group *group, const Communicator *communicator)
{
    Group all = mpi_group_of(rank, mpi_local_group(communicator));
    int *places = places_in(rank, &all);
    int outside = 0;
    while (outside < group->size && places[group->members[outside]] != MPI_UNDEFINED)
        outside++;
    mpi_free(rank, places);
    mpi_free(rank, all.members);
    if (outside < group->size)
        mpi_fail(rank, MPI_ERR_GROUP,
                 "the group holds rank %d of MPI_COMM_WORLD, which is not in the communicator: "
                 "make the group from this communicator's",
                 group->members[outside]);
}

/* Takes over the members. */
static int hand_out(Rank *rank, Group group, MPI_Group *made)
{
    if (group.size == 0) {
        mpi_free(rank, group.members);
        *made = MPI_GROUP_EMPTY;
        return MPI_SUCCESS;
    }
    Group *kept = mpi_object_new(rank, GROUP, sizeof *kept);
    *kept = (Group){kept->object, group.size, group.members};
    *made = kept->object.handle;
    return MPI_SUCCESS;
}

MPI_Group mpi_hand_out_group(Rank *rank, const PsimGroup *ranks)
{
    MPI_Group made;
    hand_out(rank, mpi_group_of(rank, ranks), &made);
    return made;
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    *made = mpi_hand_out_group(rank, mpi_local_group(mpi_communicator(rank, comm)));
    return MPI_SUCCESS;
}

int MPI_Group_free(MPI_Group *group)
{
    BEGIN_CALL(rank);
    REQUIRE(group);
    if (*group != MPI_GROUP_EMPTY) {
        Group *freed = mpi_object(rank, GROUP, *group);
        mpi_free(rank, freed->members);
        mpi_object_free(rank, &freed->object);
    }
    *group = MPI_GROUP_NULL;
    return MPI_SUCCESS;
}

/* ---- Looking ---- */

int MPI_Group_size(MPI_Group group, int *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    *size = mpi_group(rank, group)->size;
    return MPI_SUCCESS;
}

int MPI_Group_rank(MPI_Group group, int *own_rank)
{
    BEGIN_CALL(rank);
    REQUIRE(own_rank);
    *own_rank = mpi_place_in(mpi_group(rank, group), mpi_world(rank)->rank);
    return MPI_SUCCESS;
}

static int member(Rank *rank, const Group *group, int place)
{
    mpi_check_member(rank, place, group->size, MPI_ERR_RANK, "in the group");
    return group->members[place];
}

int MPI_Group_translate_ranks(MPI_Group from, int count, const int *ranks, MPI_Group to,
                              int *translated)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(translated, count);
    const Group *source = mpi_group(rank, from);
    int *places = places_in(rank, mpi_group(rank, to));
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        translated[i] =
            ranks[i] == MPI_PROC_NULL ? MPI_PROC_NULL : places[member(rank, source, ranks[i])];
    mpi_free(rank, places);
    return MPI_SUCCESS;
}

static int compare(Rank *rank, const Group *a, const Group *b)
{
    int likeness = a->size == b->size ? MPI_IDENT : MPI_UNEQUAL;
    int *places = places_in(rank, b);
    for (int i = 0; i < a->size && likeness != MPI_UNEQUAL; i++)
        if (places[a->members[i]] != i)
            likeness = places[a->members[i]] == MPI_UNDEFINED ? MPI_UNEQUAL : MPI_SIMILAR;
    mpi_free(rank, places);
    return likeness;
}

int MPI_Group_compare(MPI_Group first, MPI_Group second, int *result)
{
    BEGIN_CALL(rank);
    REQUIRE(result);
    *result = compare(rank, mpi_group(rank, first), mpi_group(rank, second));
    return MPI_SUCCESS;
}

static int compare_ranks(Rank *rank, const PsimGroup *first, const PsimGroup *second)
{
    Group a = mpi_group_of(rank, first), b = mpi_group_of(rank, second);
    int likeness = compare(rank, &a, &b);
    mpi_free(rank, a.members);
    mpi_free(rank, b.members);
    return likeness;
}

int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int *result)
{
    BEGIN_CALL(rank);
    REQUIRE(result);
    const Communicator *a = mpi_communicator(rank, first), *b = mpi_communicator(rank, second);
    int likeness = compare_ranks(rank, &a->group, &b->group);
    if (a->sides || b->sides) {
        int locally = compare_ranks(rank, mpi_local_group(a), mpi_local_group(b));
        likeness = MAX(likeness, locally);
    }
    *result = likeness == MPI_IDENT && first != second ? MPI_CONGRUENT : likeness;
    return MPI_SUCCESS;
}

/* ---- Sets ---- */

/* Appends those of `from` that are in `filter`, or those that are not. */
static Group append_filtered(Rank *rank, Group to, const Group *from, const Group *filter,
                             bool inside)
{
    int *places = places_in(rank, filter);
    for (int i = 0; i < from->size; i++)
        if ((places[from->members[i]] != MPI_UNDEFINED) == inside)
            to.members[to.size++] = from->members[i];
    mpi_free(rank, places);
    return to;
}

static Group filtered(Rank *rank, const Group *from, const Group *filter, bool inside)
{
    return append_filtered(rank, with_room(rank, from->size), from, filter, inside);
}

int MPI_Group_union(MPI_Group first, MPI_Group second, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    const Group *a = mpi_group(rank, first);
    const Group *b = mpi_group(rank, second);
    Group all_of_a = append_filtered(rank, with_room(rank, a->size + b->size), a, a, true);
    return hand_out(rank, append_filtered(rank, all_of_a, b, a, false), made);
}

int MPI_Group_intersection(MPI_Group first, MPI_Group second, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return hand_out(rank, filtered(rank, mpi_group(rank, first), mpi_group(rank, second), true),
                    made);
}

int MPI_Group_difference(MPI_Group first, MPI_Group second, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return hand_out(rank, filtered(rank, mpi_group(rank, first), mpi_group(rank, second), false),
                    made);
}

/* ---- Selections: a list of ranks or of ranges names those to keep, or to leave out ---- */

static int select_ranks(Rank *rank, MPI_Group group, int count, const int *list, bool are_ranges,
                        bool keep, MPI_Group *made)
{
    const Group *from = mpi_group(rank, group);
    Group named = with_room(rank, from->size);
    int *places = places_in(rank, &named);
    for (size_t i = 0; i < mpi_count(rank, count); i++) {
        const int *range = are_ranges ? &list[3 * i] : (const int[]){list[i], list[i], 1};
        if (range[2] == 0)
            mpi_fail(rank, MPI_ERR_ARG, "a range's stride cannot be 0");
        for (int64_t at = range[0]; range[2] > 0 ? at <= range[1] : at >= range[1];
             at += range[2]) {
            int chosen = member(rank, from, (int)at);
            if (places[chosen] != MPI_UNDEFINED)
                mpi_fail(rank, MPI_ERR_RANK, "rank %d is named twice", (int)at);
            places[chosen] = named.size;
            named.members[named.size++] = chosen;
        }
    }
    mpi_free(rank, places);
    if (keep)
        return hand_out(rank, named, made);
    Group rest = filtered(rank, from, &named, false);
    mpi_free(rank, named.members);
    return hand_out(rank, rest, made);
}

int MPI_Group_incl(MPI_Group group, int count, const int *ranks, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return select_ranks(rank, group, count, ranks, false, true, made);
}

int MPI_Group_excl(MPI_Group group, int count, const int *ranks, MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return select_ranks(rank, group, count, ranks, false, false, made);
}

int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return select_ranks(rank, group, count, (const int *)ranges, true, true, made);
}

int MPI_Group_range_excl(MPI_Group group, int count, int ranges[][3], MPI_Group *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return select_ranks(rank, group, count, (const int *)ranges, true, false, made);
}
