/* The collectives that only move data. They move bytes, since ranks may describe the same
 * elements by different datatypes. */
#include "mpi/calls/communicator.h"
#include "sim/units.h"

/* Where sizes differ, ranks can still compare types, unless those are mixed or move no bytes. */
static Collective describe_unequal(const PsimFamily *family, int root, const Staged *stage)
{
    const Datatype *type = stage->buffer.type;
    bool is_comparable = type->basis != MIXED && stage->vector.count > 0;
    return (Collective){family, PSIM_PRIVATE_COUNTS, root,
                        .signature = is_comparable ? type->basis : UNTYPED,
                        .type_name = type->name};
}

/* What a rank sends itself must be what it expects, as with any other block. */
static void check_own_block(Rank *rank, const Datatype *sent_type, size_t sent,
                            const Datatype *type, size_t room)
{
    if (!mpi_signatures_agree(mpi_signature(sent_type, sent), mpi_signature(type, sent)))
        mpi_fail(rank, MPI_ERR_TYPE,
                 "mismatched types: it sends %s but receives %s: make them agree", sent_type->name,
                 type->name);
    if (sent != room)
        mpi_fail(rank, sent > room ? MPI_ERR_TRUNCATE : MPI_ERR_COUNT,
                 "mismatched counts: it sends a block of %s but receives one of %s: both counts "
                 "are for one rank, not for all",
                 psim_show_size(sent).text, psim_show_size(room).text);
}

static void set_root(CollectiveCall *call, int root)
{
    mpi_check_member(call->rank, root, call->communicator->group.size, MPI_ERR_ROOT,
                     "to be the root");
    call->root = root;
}

/* ---- One vector ---- */

static void run_barrier(const PsimGroup *group, CollectiveCall *call)
{
    PsimGroup members = mpi_regroup(group, mpi_members(call->communicator));
    psim_barrier(&members, call->algorithm);
}

static void barrier(CollectiveCall *call)
{
    mpi_run_collective(call, (Collective){.family = &psim_barrier_family}, run_barrier);
}

void mpi_synchronize(Rank *rank, Communicator *communicator, MPI_Request *handle)
{
    barrier(&(CollectiveCall){rank, communicator, .handle = handle});
}

DEFINE_COLLECTIVE(MPI_Barrier, MPI_Ibarrier, barrier(&call), MPI_Comm comm)

static void run_broadcast(const PsimGroup *group, CollectiveCall *call)
{
    psim_broadcast(group, call->algorithm,
                   (group->rank == call->root ? call->in : call->out).vector, call->root);
}

static void broadcast(CollectiveCall *call, Side data, int root)
{
    if (call->communicator->sides) {
        mpi_inter_broadcast(call, data, root);
        return;
    }
    set_root(call, root);
    Staged *stage = call->communicator->group.rank == root ? &call->in : &call->out;
    *stage = mpi_stage_own(call, data);
    mpi_run_collective(
        call, mpi_describe(&psim_broadcast_family, root, stage->buffer.type, stage->vector.count),
        run_broadcast);
}

DEFINE_COLLECTIVE(MPI_Bcast, MPI_Ibcast, broadcast(&call, mpi_equal(buffer, count, type), root),
                  void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)

/* ---- A block of each rank, and the whole that they make ---- */

/* Programs often give MPI_Scatterv the size of the whole buffer, and libraries let them. */
typedef enum { SENDS, RECEIVES, RECEIVES_AT_MOST } Direction;

/* Stages the rank's own block, which may be in place in the whole, if it has that. */
static Staged stage_part(const CollectiveCall *call, Side part, const Staged *whole,
                         Direction direction)
{
    if (!whole->buffer.type)
        return mpi_stage_own(call, part);
    PsimVector place = psim_block(&whole->blocks, call->communicator->group.rank);
    if (part.data == MPI_IN_PLACE)
        return (Staged){.buffer.type = whole->buffer.type, .vector = place};
    Staged stage = mpi_stage_own(call, part);
    if (direction == RECEIVES_AT_MOST)
        stage.vector.count = MIN(stage.vector.count, place.count);
    mpi_check_apart(call->rank, whole, &stage);
    if (direction == SENDS)
        check_own_block(call->rank, stage.buffer.type, stage.vector.count, whole->buffer.type,
                        place.count);
    else
        check_own_block(call->rank, whole->buffer.type, place.count, stage.buffer.type,
                        stage.vector.count);
    return stage;
}

static void run_gather(const PsimGroup *group, CollectiveCall *call)
{
    psim_gather(group, call->algorithm, call->in.vector, call->out.blocks, call->root);
}

static void run_scatter(const PsimGroup *group, CollectiveCall *call)
{
    psim_scatter(group, call->algorithm, call->in.blocks, call->out.vector, call->root);
}

static void gather_or_scatter(CollectiveCall *call, bool gathers, Side part, Side all, int root)
{
    if (call->communicator->sides) {
        mpi_inter_gather_or_scatter(call, gathers, part, all, root);
        return;
    }
    const PsimGroup *group = &call->communicator->group;
    const PsimFamily *family = gathers ? &psim_gather_family : &psim_scatter_family;
    Staged *own = gathers ? &call->in : &call->out, *whole = gathers ? &call->out : &call->in;
    set_root(call, root);
    if (group->rank == root)
        *whole = mpi_stage_all(call, all, group->size);
    *own = stage_part(call, part, whole,
                      gathers          ? SENDS
                      : all.is_unequal ? RECEIVES_AT_MOST
                                       : RECEIVES);
    Collective agreed = all.is_unequal
                            ? describe_unequal(family, root, group->rank == root ? whole : own)
                            : mpi_describe(family, root, own->buffer.type, own->vector.count);
    if (gathers && all.is_unequal) {
        agreed.blocks = group->rank == root ? &whole->blocks : NULL;
        agreed.own_block = &own->vector;
    }
    mpi_run_collective(call, agreed, gathers ? run_gather : run_scatter);
}

DEFINE_COLLECTIVE(MPI_Gather, MPI_Igather,
                  gather_or_scatter(&call, true, mpi_equal(in, in_count, in_type),
                                    mpi_equal(out, out_count, out_type), root),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, int root, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Gatherv, MPI_Igatherv,
                  gather_or_scatter(&call, true, mpi_equal(in, in_count, in_type),
                                    mpi_unequal(out, out_counts, out_starts, out_type), root),
                  const void *in, int in_count, MPI_Datatype in_type, void *out,
                  const int *out_counts, const int *out_starts, MPI_Datatype out_type, int root,
                  MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Scatter, MPI_Iscatter,
                  gather_or_scatter(&call, false, mpi_equal(out, out_count, out_type),
                                    mpi_equal(in, in_count, in_type), root),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, int root, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Scatterv, MPI_Iscatterv,
                  gather_or_scatter(&call, false, mpi_equal(out, out_count, out_type),
                                    mpi_unequal(in, in_counts, in_starts, in_type), root),
                  const void *in, const int *in_counts, const int *in_starts, MPI_Datatype in_type,
                  void *out, int out_count, MPI_Datatype out_type, int root, MPI_Comm comm)

static void run_allgather(const PsimGroup *group, CollectiveCall *call)
{
    PsimGroup members = mpi_regroup(group, mpi_members(call->communicator));
    psim_allgather(&members, call->algorithm, call->in.vector, call->out.blocks);
}

void *mpi_gather_all(Rank *rank, Communicator *communicator, const void *own, size_t size)
{
    const PsimGroup *members = mpi_members(communicator);
    PsimVector all = psim_alloc(members, (size_t)members->size, size);
    CollectiveCall call = {rank, communicator, .in.vector = psim_vector((void *)own, 1, size),
                           .out.blocks = psim_blocks(members, all)};
    mpi_run_collective(&call, (Collective){&psim_allgather_family, .bytes = size}, run_allgather);
    return all.data;
}

static void allgather(CollectiveCall *call, Side part, Side all)
{
    int size = call->communicator->group.size;
    call->out = mpi_stage_all(call, all, size);
    if (call->communicator->sides) {
        call->in = mpi_stage_own(call, part);
        mpi_check_apart(call->rank, &call->in, &call->out);
        mpi_run_collective(call, (Collective){0}, mpi_exchange_with_all);
        return;
    }
    call->in = stage_part(call, part, &call->out, SENDS);
    size_t total = psim_run_count(&call->out.blocks, (PsimRun){0, size});
    Collective agreed = mpi_describe(&psim_allgather_family, 0, call->out.buffer.type, total);
    agreed.bytes = total / (size_t)size;
    agreed.blocks = all.is_unequal ? &call->out.blocks : NULL;
    mpi_run_collective(call, agreed, run_allgather);
}

DEFINE_COLLECTIVE(MPI_Allgather, MPI_Iallgather,
                  allgather(&call, mpi_equal(in, in_count, in_type),
                            mpi_equal(out, out_count, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Allgatherv, MPI_Iallgatherv,
                  allgather(&call, mpi_equal(in, in_count, in_type),
                            mpi_unequal(out, out_counts, out_starts, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out,
                  const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                  MPI_Comm comm)

/* ---- A block for each pair of ranks ---- */

static void run_alltoall(const PsimGroup *group, CollectiveCall *call)
{
    psim_alltoall(group, call->algorithm, call->in.blocks, call->out.blocks);
}

static void alltoall(CollectiveCall *call, Side from, Side to)
{
    const PsimGroup *group = &call->communicator->group;
    Staged *in = &call->in, *out = &call->out;
    bool is_in_place = from.data == MPI_IN_PLACE && !call->communicator->sides;
    *out = mpi_stage_all(call, to, group->size);
    *in = is_in_place ? (Staged){.buffer.type = out->buffer.type, .blocks = out->blocks}
                      : mpi_stage_all(call, from, group->size);
    mpi_check_apart(call->rank, in, out);
    if (call->communicator->sides) {
        mpi_run_collective(call, (Collective){0}, mpi_exchange_with_all);
        return;
    }
    const Datatype *type = mpi_part(out, group->rank)->type;
    size_t bytes = psim_block(&out->blocks, group->rank).count;
    check_own_block(call->rank, mpi_part(in, group->rank)->type,
                    psim_block(&in->blocks, group->rank).count, type, bytes);
    mpi_run_collective(
        call,
        to.is_unequal ? describe_unequal(&psim_alltoall_family, 0, out->vector.count > 0 ? out : in)
                      : mpi_describe(&psim_alltoall_family, 0, type, bytes),
        run_alltoall);
}

DEFINE_COLLECTIVE(MPI_Alltoall, MPI_Ialltoall,
                  alltoall(&call, mpi_equal(in, in_count, in_type),
                           mpi_equal(out, out_count, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Alltoallv, MPI_Ialltoallv,
                  alltoall(&call, mpi_unequal(in, in_counts, in_starts, in_type),
                           mpi_unequal(out, out_counts, out_starts, out_type)),
                  const void *in, const int *in_counts, const int *in_starts, MPI_Datatype in_type,
                  void *out, const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                  MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Alltoallw, MPI_Ialltoallw,
                  alltoall(&call, mpi_typed(in, in_counts, in_starts, NULL, in_types),
                           mpi_typed(out, out_counts, out_starts, NULL, out_types)),
                  const void *in, const int *in_counts, const int *in_starts,
                  const MPI_Datatype *in_types, void *out, const int *out_counts,
                  const int *out_starts, const MPI_Datatype *out_types, MPI_Comm comm)
