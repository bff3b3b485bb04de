/* The collectives that only move data. They move bytes, since ranks may describe the same
 * elements by different datatypes. */
#include "mpi/calls/collective.h"
#include "sim/units.h"

/* One side of a call, as the program gave it. */
typedef struct {
    const void *data;
    int count;
    MPI_Datatype type;
    bool is_unequal;
    const int *counts, *starts;
} Side;

static Side equal(const void *data, int count, MPI_Datatype type)
{
    return (Side){.data = data, .count = count, .type = type};
}

static Side unequal(const void *data, const int *counts, const int *starts, MPI_Datatype type)
{
    return (Side){data, 0, type, true, counts, starts};
}

static Staged stage_own(Rank *rank, Side side)
{
    return mpi_stage(rank, mpi_buffer(rank, side.data, side.count, side.type));
}

static Staged stage_all(Rank *rank, const PsimGroup *group, Side side)
{
    if (side.is_unequal && (!side.counts || !side.starts))
        mpi_fail(rank, MPI_ERR_ARG, "the %s are null: this rank must give one for each rank",
                 side.counts ? "displacements" : "counts");
    return mpi_stage_blocks(rank, group, side.data, side.count, side.type, side.counts,
                            side.starts);
}

static Collective describe(const PsimFamily *family, int root, const Datatype *type, size_t bytes)
{
    return (Collective){family, .root = root, .bytes = bytes,
                        .signature = mpi_signature(type, bytes), .type_name = type->name};
}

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

static void check_root(Rank *rank, const PsimGroup *group, int root)
{
    mpi_check_member(rank, root, group->size, MPI_ERR_ROOT, "to be the root");
}

static int end(Rank *rank, Staged *in, Staged *out)
{
    mpi_unstage(rank, in, false);
    mpi_unstage(rank, out, true);
    return mpi_end_collective(rank);
}

/* ---- One vector ---- */

int MPI_Barrier(MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *communicator = mpi_communicator(rank, comm);
    psim_barrier(
        &communicator->group,
        mpi_begin_collective(rank, communicator, (Collective){.family = &psim_barrier_family}));
    return mpi_end_collective(rank);
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *communicator = mpi_communicator(rank, comm);
    const PsimGroup *group = &communicator->group;
    check_root(rank, group, root);
    Staged stage = mpi_stage(rank, mpi_buffer(rank, buffer, count, type));
    Collective call = describe(&psim_broadcast_family, root, stage.buffer.type, stage.vector.count);
    psim_broadcast(group, mpi_begin_collective(rank, communicator, call), stage.vector, root);
    mpi_unstage(rank, &stage, group->rank != root);
    return mpi_end_collective(rank);
}

/* ---- A block of each rank, and the whole that they make ---- */

/* Programs often give MPI_Scatterv the size of the whole buffer, and libraries let them. */
typedef enum { SENDS, RECEIVES, RECEIVES_AT_MOST } Direction;

/* Stages the rank's own block, which may be in place in the whole, if it has that. */
static Staged stage_part(Rank *rank, const PsimGroup *group, Side part, const Staged *whole,
                         Direction direction)
{
    if (!whole->buffer.type)
        return stage_own(rank, part);
    PsimVector place = psim_block(&whole->blocks, group->rank);
    if (part.data == MPI_IN_PLACE)
        return (Staged){.buffer.type = whole->buffer.type, .vector = place};
    Staged stage = stage_own(rank, part);
    if (direction == RECEIVES_AT_MOST)
        stage.vector.count = MIN(stage.vector.count, place.count);
    mpi_check_apart(rank, whole, &stage);
    if (direction == SENDS)
        check_own_block(rank, stage.buffer.type, stage.vector.count, whole->buffer.type,
                        place.count);
    else
        check_own_block(rank, whole->buffer.type, place.count, stage.buffer.type,
                        stage.vector.count);
    return stage;
}

static int gather_or_scatter(Rank *rank, const PsimFamily *family, Side part, Side all, int root,
                             MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    const PsimGroup *group = &communicator->group;
    check_root(rank, group, root);
    bool gathers = family == &psim_gather_family;
    Staged whole =
        group->rank == root ? stage_all(rank, group, all) : (Staged){.blocks = PSIM_NO_BLOCKS};
    Staged own = stage_part(rank, group, part, &whole,
                            gathers          ? SENDS
                            : all.is_unequal ? RECEIVES_AT_MOST
                                             : RECEIVES);
    Collective call = all.is_unequal
                          ? describe_unequal(family, root, group->rank == root ? &whole : &own)
                          : describe(family, root, own.buffer.type, own.vector.count);
    if (gathers && all.is_unequal) {
        call.blocks = group->rank == root ? &whole.blocks : NULL;
        call.own_block = &own.vector;
    }
    const PsimAlgorithm *algorithm = mpi_begin_collective(rank, communicator, call);
    if (gathers) {
        psim_gather(group, algorithm, own.vector, whole.blocks, root);
        return end(rank, &own, &whole);
    }
    psim_scatter(group, algorithm, whole.blocks, own.vector, root);
    return end(rank, &whole, &own);
}

int MPI_Gather(const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
               MPI_Datatype out_type, int root, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return gather_or_scatter(rank, &psim_gather_family, equal(in, in_count, in_type),
                             equal(out, out_count, out_type), root, comm);
}

int MPI_Gatherv(const void *in, int in_count, MPI_Datatype in_type, void *out,
                const int *out_counts, const int *out_starts, MPI_Datatype out_type, int root,
                MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return gather_or_scatter(rank, &psim_gather_family, equal(in, in_count, in_type),
                             unequal(out, out_counts, out_starts, out_type), root, comm);
}

int MPI_Scatter(const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                MPI_Datatype out_type, int root, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return gather_or_scatter(rank, &psim_scatter_family, equal(out, out_count, out_type),
                             equal(in, in_count, in_type), root, comm);
}

int MPI_Scatterv(const void *in, const int *in_counts, const int *in_starts, MPI_Datatype in_type,
                 void *out, int out_count, MPI_Datatype out_type, int root, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return gather_or_scatter(rank, &psim_scatter_family, equal(out, out_count, out_type),
                             unequal(in, in_counts, in_starts, in_type), root, comm);
}

static int allgather(Rank *rank, Side part, Side all, MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    const PsimGroup *group = &communicator->group;
    Staged whole = stage_all(rank, group, all);
    Staged own = stage_part(rank, group, part, &whole, SENDS);
    size_t total = psim_run_count(&whole.blocks, (PsimRun){0, group->size});
    Collective call = describe(&psim_allgather_family, 0, whole.buffer.type, total);
    call.bytes = total / (size_t)group->size;
    call.blocks = all.is_unequal ? &whole.blocks : NULL;
    psim_allgather(group, mpi_begin_collective(rank, communicator, call), own.vector, whole.blocks);
    return end(rank, &own, &whole);
}

int MPI_Allgather(const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return allgather(rank, equal(in, in_count, in_type), equal(out, out_count, out_type), comm);
}

int MPI_Allgatherv(const void *in, int in_count, MPI_Datatype in_type, void *out,
                   const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                   MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return allgather(rank, equal(in, in_count, in_type),
                     unequal(out, out_counts, out_starts, out_type), comm);
}

/* ---- A block for each pair of ranks ---- */

static int alltoall(Rank *rank, Side from, Side to, MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    const PsimGroup *group = &communicator->group;
    Staged out = stage_all(rank, group, to);
    Staged in = from.data == MPI_IN_PLACE
                    ? (Staged){.buffer.type = out.buffer.type, .blocks = out.blocks}
                    : stage_all(rank, group, from);
    mpi_check_apart(rank, &in, &out);
    const Datatype *type = out.buffer.type;
    size_t bytes = psim_block(&out.blocks, group->rank).count;
    check_own_block(rank, in.buffer.type, psim_block(&in.blocks, group->rank).count, type, bytes);
    Collective call = to.is_unequal ? describe_unequal(&psim_alltoall_family, 0,
                                                       out.vector.count > 0 ? &out : &in)
                                    : describe(&psim_alltoall_family, 0, type, bytes);
    psim_alltoall(group, mpi_begin_collective(rank, communicator, call), in.blocks, out.blocks);
    return end(rank, &in, &out);
}

int MPI_Alltoall(const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                 MPI_Datatype out_type, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return alltoall(rank, equal(in, in_count, in_type), equal(out, out_count, out_type), comm);
}

int MPI_Alltoallv(const void *in, const int *in_counts, const int *in_starts, MPI_Datatype in_type,
                  void *out, const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                  MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return alltoall(rank, unequal(in, in_counts, in_starts, in_type),
                    unequal(out, out_counts, out_starts, out_type), comm);
}
