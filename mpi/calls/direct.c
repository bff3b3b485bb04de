/* Collectives in which every block is a message of its own, and all are posted at once: those among
 * the neighbours in a topology, and those between the two sides of an intercommunicator. */
#include "mpi/calls/collective.h"
#include "mpi/calls/topology.h"
#include "sim/units.h"

/* Without `ranks`, peer i is rank i. */
typedef struct {
    int count;
    const int *ranks;
} Peers;

static PsimVector block_for(const Staged *stage, int peer)
{
    return stage->blocks.number > 0 ? psim_block(&stage->blocks, peer) : stage->vector;
}

static const Datatype *type_for(const Staged *stage, int peer)
{
    return mpi_part(stage, stage->parts ? peer : 0)->type;
}

/* No rank knows what the others expect, so a block carries its signature, and is checked here. */
static void check_block(const PsimGroup *group, const CollectiveCall *call, int index,
                        PsimStatus got)
{
    if (got.source == MPI_PROC_NULL)
        return;
    const Datatype *type = type_for(&call->out, index);
    size_t room = psim_bytes(block_for(&call->out, index));
    int sender = psim_world_rank(group, got.source);
    if (room > 0 && !mpi_signatures_agree(got.type, mpi_signature(type, got.bytes)))
        mpi_fail(mpi_blame(call), MPI_ERR_TYPE,
                 "mismatched types: this receives %s, but rank %d sent another type (%s): make "
                 "them agree",
                 type->name, sender, got.site);
    if (got.bytes > room || (got.bytes < room && !call->may_get_less && !call->out.parts))
        mpi_fail(mpi_blame(call), MPI_ERR_TRUNCATE,
                 "mismatched counts: this receives a block of %s, but rank %d sent %s (%s): make "
                 "them agree",
                 psim_show_size(room).text, sender, psim_show_size(got.bytes).text, got.site);
}

/* On a grid both neighbours may be one rank, so a tag tells the direction: what is sent downwards
 * comes from above. */
static void exchange(const PsimGroup *group, const CollectiveCall *call, Peers from, Peers to,
                     bool is_grid)
{
    size_t count = (size_t)from.count + (size_t)to.count;
    PsimRequest **requests = mpi_alloc(call->rank, count, sizeof(PsimRequest *));
    for (int i = 0; i < from.count; i++)
        requests[i] =
            psim_irecv_at(call->site, group, from.ranks ? from.ranks[i] : i,
                          block_for(&call->out, i), DIRECT_TAG - (is_grid ? i ^ 1 : 0), PSIM_CLIP);
    for (int step = 0; step < to.count; step++) {
        int i = to.ranks ? step : (group->rank + step) % to.count; /* not all to rank 0 first */
        PsimVector block = block_for(&call->in, i);
        block.type = mpi_signature(type_for(&call->in, i), psim_bytes(block));
        requests[from.count + step] =
            psim_isend(group, to.ranks ? to.ranks[i] : i, block, DIRECT_TAG - (is_grid ? i : 0));
    }
    for (int i = 0; i < from.count; i++)
        check_block(group, call, i, psim_wait(group, requests[i]));
    psim_wait_all(group, requests + from.count, (size_t)to.count);
    mpi_free(call->rank, requests);
}

void mpi_exchange_with_all(const PsimGroup *group, CollectiveCall *call)
{
    exchange(group, call, (Peers){call->out.buffer.type ? group->size : 0, NULL},
             (Peers){call->in.buffer.type ? group->size : 0, NULL}, false);
}

void mpi_exchange_with_root(const PsimGroup *group, CollectiveCall *call)
{
    exchange(group, call, (Peers){call->out.buffer.type != NULL, &call->root},
             (Peers){call->in.buffer.type != NULL, &call->root}, false);
}

/* ---- Neighbours ---- */

static void run_among_neighbours(const PsimGroup *group, CollectiveCall *call)
{
    const Topology *topology = call->communicator->topology;
    exchange(group, call, (Peers){topology->in_degree, topology->sources},
             (Peers){topology->out_degree, topology->destinations}, topology->kind == MPI_CART);
}

static void among_neighbours(CollectiveCall *call, bool is_one_block, Side from, Side to)
{
    const Topology *topology = call->communicator->topology;
    if (!topology)
        mpi_fail(call->rank, MPI_ERR_TOPOLOGY,
                 "the communicator has no neighbours: pass one that MPI_Cart_create or "
                 "MPI_Dist_graph_create_adjacent made");
    if (from.data == MPI_IN_PLACE)
        mpi_fail(call->rank, MPI_ERR_BUFFER,
                 "MPI_IN_PLACE is not allowed among neighbours: use two buffers");
    call->in = is_one_block && topology->out_degree > 0
                   ? mpi_stage_own(call, from)
                   : mpi_stage_all(call, from, topology->out_degree);
    call->out = mpi_stage_all(call, to, topology->in_degree);
    mpi_check_apart(call->rank, &call->in, &call->out);
    mpi_run_collective(call, (Collective){0}, run_among_neighbours);
}

DEFINE_COLLECTIVE(MPI_Neighbor_allgather, MPI_Ineighbor_allgather,
                  among_neighbours(&call, true, mpi_equal(in, in_count, in_type),
                                   mpi_equal(out, out_count, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv,
                  among_neighbours(&call, true, mpi_equal(in, in_count, in_type),
                                   mpi_unequal(out, out_counts, out_starts, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out,
                  const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                  MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall,
                  among_neighbours(&call, false, mpi_equal(in, in_count, in_type),
                                   mpi_equal(out, out_count, out_type)),
                  const void *in, int in_count, MPI_Datatype in_type, void *out, int out_count,
                  MPI_Datatype out_type, MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv,
                  among_neighbours(&call, false, mpi_unequal(in, in_counts, in_starts, in_type),
                                   mpi_unequal(out, out_counts, out_starts, out_type)),
                  const void *in, const int *in_counts, const int *in_starts, MPI_Datatype in_type,
                  void *out, const int *out_counts, const int *out_starts, MPI_Datatype out_type,
                  MPI_Comm comm)

DEFINE_COLLECTIVE(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw,
                  among_neighbours(&call, false,
                                   mpi_typed(in, in_counts, NULL, in_offsets, in_types),
                                   mpi_typed(out, out_counts, NULL, out_offsets, out_types)),
                  const void *in, const int *in_counts, const MPI_Aint *in_offsets,
                  const MPI_Datatype *in_types, void *out, const int *out_counts,
                  const MPI_Aint *out_offsets, const MPI_Datatype *out_types, MPI_Comm comm)
