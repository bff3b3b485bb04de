/* The collectives that combine elements. */
#include "mpi/calls/collective.h"

/* A count of -1 stands for output that this rank does not have. */
static void stage(CollectiveCall *call, const void *in, int in_count, void *out, int out_count)
{
    bool is_in_place = in == MPI_IN_PLACE && out_count >= 0 && !call->communicator->sides;
    MPI_Datatype type = call->reducer.type_handle;
    call->in = mpi_stage_own(call, mpi_equal(is_in_place ? out : in, in_count, type));
    if (out_count >= 0)
        call->out = mpi_stage_own(call, mpi_equal(out, out_count, type));
    if (!is_in_place)
        mpi_check_apart(call->rank, &call->in, &call->out);
}

Collective mpi_describe_reduction(const CollectiveCall *call, const PsimFamily *family)
{
    const Reducer *reducer = &call->reducer;
    const char *name = mpi_operator_name(reducer->op);
    const Staged *stage = call->in.buffer.type ? &call->in : &call->out;
    size_t bytes = stage->vector.count;
    return (Collective){
        .family = family,
        .traits = reducer->commutative ? 0 : PSIM_NOT_COMMUTATIVE,
        .root = call->root,
        .operator_name = name                   ? name
                         : reducer->commutative ? "the program's own"
                                                : "one that does not commute",
        .bytes = bytes,
        .elements = name ? stage->buffer.count : 0,
        .signature = mpi_signature(reducer->type, bytes),
        .type_name = reducer->type->name,
    };
}

/* ---- One vector ---- */

static void run_reduce(const PsimGroup *group, CollectiveCall *call)
{
    PsimOperator op = mpi_combining(&call->reducer);
    psim_reduce(group, call->algorithm, mpi_elements(&call->in), mpi_elements(&call->out), &op,
                call->root);
}

static void reduce(CollectiveCall *call, const void *in, void *out, int count, MPI_Datatype type,
                   MPI_Op op, int root)
{
    const PsimGroup *group = &call->communicator->group;
    if (call->communicator->sides) {
        mpi_inter_reduce(call, mpi_equal(in, count, type), mpi_equal(out, count, type), op, root);
        return;
    }
    call->reducer = mpi_reducer(call->rank, op, type);
    mpi_check_member(call->rank, root, group->size, MPI_ERR_ROOT, "to be the root");
    call->root = root;
    stage(call, in, count, out, group->rank == root ? count : -1);
    mpi_run_collective(call, mpi_describe_reduction(call, &psim_reduce_family), run_reduce);
}

DEFINE_COLLECTIVE(MPI_Reduce, MPI_Ireduce, reduce(&call, in, out, count, type, op, root),
                  const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, int root,
                  MPI_Comm comm)

static void run_allreduce(const PsimGroup *group, CollectiveCall *call)
{
    PsimOperator op = mpi_combining(&call->reducer);
    psim_allreduce(group, call->algorithm, mpi_elements(&call->in), mpi_elements(&call->out), &op);
}

static void allreduce(CollectiveCall *call, const void *in, void *out, int count, MPI_Datatype type,
                      MPI_Op op)
{
    call->reducer = mpi_reducer(call->rank, op, type);
    stage(call, in, count, out, count);
    if (call->communicator->sides)
        mpi_inter_allreduce(call);
    else
        mpi_run_collective(call, mpi_describe_reduction(call, &psim_allreduce_family),
                           run_allreduce);
}

DEFINE_COLLECTIVE(MPI_Allreduce, MPI_Iallreduce, allreduce(&call, in, out, count, type, op),
                  const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)

static void run_scan(const PsimGroup *group, CollectiveCall *call)
{
    PsimOperator op = mpi_combining(&call->reducer);
    psim_scan(group, call->algorithm, mpi_elements(&call->in), mpi_elements(&call->out), &op);
}

static void run_exclusive_scan(const PsimGroup *group, CollectiveCall *call)
{
    PsimOperator op = mpi_combining(&call->reducer);
    psim_exclusive_scan(group, call->algorithm, mpi_elements(&call->in), mpi_elements(&call->out),
                        &op);
}

static void scan(CollectiveCall *call, CollectiveBody *body, const void *in, void *out, int count,
                 MPI_Datatype type, MPI_Op op)
{
    mpi_intracommunicator(call->rank, call->communicator->object.handle);
    call->reducer = mpi_reducer(call->rank, op, type);
    bool has_output = body == run_scan || call->communicator->group.rank > 0 || in == MPI_IN_PLACE;
    stage(call, in, count, out, has_output ? count : -1);
    if (!has_output) /* the algorithms need one, and leave it alone */
        call->out = (Staged){call->in.buffer, .vector = call->in.vector};
    mpi_run_collective(call, mpi_describe_reduction(call, &psim_scan_family), body);
}

DEFINE_COLLECTIVE(MPI_Scan, MPI_Iscan, scan(&call, run_scan, in, out, count, type, op),
                  const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Exscan, MPI_Iexscan,
                  scan(&call, run_exclusive_scan, in, out, count, type, op), const void *in,
                  void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)

/* ---- A block for each rank ---- */

static void run_reduce_scatter(const PsimGroup *group, CollectiveCall *call)
{
    PsimOperator op = mpi_combining(&call->reducer);
    psim_reduce_scatter(group, call->algorithm, call->in.blocks, mpi_elements(&call->out), &op);
    mpi_free(call->rank, call->detail);
}

/* Rank r gets counts[r * step] elements. */
static void reduce_scatter(CollectiveCall *call, const void *in, void *out, const int *counts,
                           size_t step, MPI_Datatype type, MPI_Op op)
{
    Rank *rank = call->rank;
    const PsimGroup *group = mpi_local_group(call->communicator);
    size_t size = (size_t)group->size;
    if (!counts)
        mpi_fail(rank, MPI_ERR_ARG, "the counts are null: give one for each rank");
    call->reducer = mpi_reducer(rank, op, type);
    size_t *starts = call->detail = mpi_alloc(rank, size + 1, sizeof *starts);
    starts[0] = 0;
    for (size_t i = 0; i < size; i++)
        starts[i + 1] = starts[i] + mpi_count(rank, counts[i * step]);
    if (starts[size] > INT_MAX)
        mpi_fail(rank, MPI_ERR_COUNT, "the counts add up to more than an int can hold");
    stage(call, in, (int)starts[size], out, counts[(size_t)group->rank * step]);

    PsimVector whole = mpi_elements(&call->in);
    call->in.blocks = step == 0 || whole.count == 0
                          ? psim_blocks(group, whole)
                          : psim_unequal_blocks(group, whole, NULL, starts);
    if (call->communicator->sides) {
        mpi_inter_reduce_scatter(call);
        return;
    }
    Collective agreed = mpi_describe_reduction(call, &psim_reduce_scatter_family);
    agreed.bytes /= size;
    agreed.blocks = step == 0 ? NULL : &call->in.blocks;
    mpi_run_collective(call, agreed, run_reduce_scatter);
}

DEFINE_COLLECTIVE(MPI_Reduce_scatter, MPI_Ireduce_scatter,
                  reduce_scatter(&call, in, out, counts, 1, type, op), const void *in, void *out,
                  const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block,
                  reduce_scatter(&call, in, out, &count, 0, type, op), const void *in, void *out,
                  int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
