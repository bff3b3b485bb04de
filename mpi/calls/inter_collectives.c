/* Collectives from one side of an intercommunicator to the other. What is combined or copied passes
 * through the leader of a side, which is its rank 0. Blocks go straight to their receivers. */
#include "mpi/calls/collective.h"

enum { LEADER = 0 };

/* Returns whether the rank is on the other side from the root. */
static bool set_root(CollectiveCall *call, int root)
{
    bool faces_root = root != MPI_ROOT && root != MPI_PROC_NULL;
    if (faces_root)
        mpi_check_member(call->rank, root, call->communicator->group.size, MPI_ERR_ROOT,
                         "on the other side to be the root");
    call->root = root;
    return faces_root;
}

static void run_with_root(CollectiveCall *call, Collective agreed, CollectiveBody *body)
{
    agreed.abstains = call->root == MPI_PROC_NULL;
    agreed.root = call->root < 0 ? mpi_world(call->rank)->rank
                                 : psim_world_rank(&call->communicator->group, call->root);
    mpi_run_collective(call, agreed, body);
}

/* ---- On one side ---- */

static void broadcast_locally(const PsimGroup *remote, const CollectiveCall *call)
{
    PsimGroup local = mpi_regroup(remote, mpi_local_group(call->communicator));
    Collective part = {&psim_broadcast_family, .bytes = call->out.vector.count};
    psim_broadcast(&local, mpi_choose_algorithm(call->rank, &local, part), call->out.vector,
                   LEADER);
}

/* Returns a new vector, which is empty except at the leader. */
static PsimVector reduce_locally(const PsimGroup *remote, CollectiveCall *call)
{
    PsimGroup local = mpi_regroup(remote, mpi_local_group(call->communicator));
    PsimVector in = mpi_elements(&call->in);
    PsimVector result = psim_alloc_like(&local, in, local.rank == LEADER ? in.count : 0);
    PsimOperator op = mpi_combining(&call->reducer);
    Collective part = mpi_describe_reduction(call, &psim_reduce_family);
    psim_reduce(&local, mpi_choose_algorithm(call->rank, &local, part), in, result, &op, LEADER);
    return result;
}

/* ---- With a root ---- */

static void run_broadcast(const PsimGroup *remote, CollectiveCall *call)
{
    if (call->root == MPI_ROOT)
        psim_send(remote, LEADER, call->in.vector, DIRECT_TAG);
    if (call->root < 0)
        return;
    if (remote->rank == LEADER)
        psim_recv(remote, call->root, call->out.vector, DIRECT_TAG);
    broadcast_locally(remote, call);
}

void mpi_inter_broadcast(CollectiveCall *call, Side data, int root)
{
    Staged *stage = set_root(call, root) ? &call->out : &call->in;
    Collective agreed = {0};
    if (root != MPI_PROC_NULL) {
        *stage = mpi_stage_own(call, data);
        agreed = mpi_describe(NULL, 0, stage->buffer.type, stage->vector.count);
    }
    run_with_root(call, agreed, run_broadcast);
}

static void run_reduce(const PsimGroup *remote, CollectiveCall *call)
{
    if (call->root == MPI_ROOT)
        psim_recv(remote, LEADER, call->out.vector, DIRECT_TAG);
    if (call->root < 0)
        return;
    PsimVector result = reduce_locally(remote, call);
    if (remote->rank == LEADER)
        psim_send(remote, call->root, result, DIRECT_TAG);
    psim_free(remote, result);
}

void mpi_inter_reduce(CollectiveCall *call, Side in, Side out, MPI_Op op, int root)
{
    bool gives = set_root(call, root);
    Collective agreed = {0};
    if (root != MPI_PROC_NULL) {
        call->reducer = mpi_reducer(call->rank, op, in.type);
        *(gives ? &call->in : &call->out) = mpi_stage_own(call, gives ? in : out);
        agreed = mpi_describe_reduction(call, NULL);
    }
    run_with_root(call, agreed, run_reduce);
}

void mpi_inter_gather_or_scatter(CollectiveCall *call, bool gathers, Side part, Side all, int root)
{
    if (set_root(call, root))
        *(gathers ? &call->in : &call->out) = mpi_stage_own(call, part);
    else if (root == MPI_ROOT)
        *(gathers ? &call->out : &call->in) =
            mpi_stage_all(call, all, call->communicator->group.size);
    call->may_get_less = all.is_unequal;
    run_with_root(call, (Collective){0}, root < 0 ? mpi_exchange_with_all : mpi_exchange_with_root);
}

/* ---- Each side gets the other's result ---- */

static void swap_results(const PsimGroup *remote, CollectiveCall *call, PsimVector theirs)
{
    PsimVector ours = reduce_locally(remote, call);
    if (remote->rank == LEADER)
        psim_exchange(remote, LEADER, ours, LEADER, theirs, DIRECT_TAG);
    psim_free(remote, ours);
}

static void run_allreduce(const PsimGroup *remote, CollectiveCall *call)
{
    swap_results(remote, call, call->out.vector);
    broadcast_locally(remote, call);
}

void mpi_inter_allreduce(CollectiveCall *call)
{
    mpi_run_collective(call, mpi_describe_reduction(call, NULL), run_allreduce);
}

static void run_reduce_scatter(const PsimGroup *remote, CollectiveCall *call)
{
    PsimGroup local = mpi_regroup(remote, mpi_local_group(call->communicator));
    PsimBlocks theirs = call->in.blocks;
    theirs.vector = psim_alloc_like(&local, theirs.vector, theirs.vector.count);
    swap_results(remote, call, theirs.vector);
    Collective part = {&psim_scatter_family, .traits = PSIM_PRIVATE_COUNTS};
    PsimVector own = psim_slice(theirs.vector, 0, psim_block(&theirs, local.rank).count);
    own.data = call->out.vector.data;
    psim_scatter(&local, mpi_choose_algorithm(call->rank, &local, part), theirs, own, LEADER);
    psim_free(&local, theirs.vector);
    mpi_free(call->rank, call->detail);
}

void mpi_inter_reduce_scatter(CollectiveCall *call)
{
    mpi_run_collective(call, mpi_describe_reduction(call, NULL), run_reduce_scatter);
}
