/* How every collective call runs. Each communicator has a log of its collectives: the
 * first rank to reach one chooses the algorithm and logs the call, and the others must agree. */
#ifndef PSIM_MPI_CALLS_COLLECTIVE_H
#define PSIM_MPI_CALLS_COLLECTIVE_H

#include "algorithms/collective/collective.h"
#include "mpi/calls/operator.h"
#include "mpi/calls/request.h"
#include "mpi/types/staging.h"

/* What all ranks must agree on. Zeros stand for what a collective does not have. */
typedef struct {
    const PsimFamily *family; /* NULL if no algorithm is to be chosen */
    unsigned traits;
    int root; /* between two sides, its rank in MPI_COMM_WORLD */
    const char *operator_name;
    size_t bytes;    /* of the vector or of a block; the mean where all know blocks that differ */
    size_t elements; /* of a reduction with a predefined operator */
    uint32_t signature;
    const char *type_name;

    /* Where sizes differ, those that this rank knows: of all blocks, or else of its own. */
    const PsimBlocks *blocks;
    const PsimVector *own_block;

    bool abstains; /* it gave MPI_PROC_NULL as the root, and so knows nothing but the call's name */
} Collective;

/* One rank's part in a collective. */
typedef struct CollectiveCall {
    Rank *rank;
    Communicator *communicator;
    MPI_Request *handle; /* NULL if it blocks */
    int root;
    Staged in, out;
    bool may_get_less; /* than `out` has room for, in a direct exchange */
    Reducer reducer;
    void *detail; /* the body's own */

    /* Filled in as it starts. */
    const char *name, *site;
    const PsimAlgorithm *algorithm;
    OperationId operation;
    int number; /* the same on all ranks, and unlike that of any other call under way */
} CollectiveCall;

/* It gets the communicator's group, as the rank or a task of the rank sees that. */
typedef void CollectiveBody(const PsimGroup *group, CollectiveCall *call);

/* Runs the body and unstages the buffers. A non-blocking call runs it as a task, and so must have
 * staged copies. */
void mpi_run_collective(CollectiveCall *call, Collective agreed, CollectiveBody *body);

/* Both forms of a collective, from its parameters and the `work` to do with `call`. */
#define DEFINE_COLLECTIVE(blocking, nonblocking, work, ...)                                        \
    int blocking(__VA_ARGS__)                                                                      \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        CollectiveCall call = {rank, mpi_communicator(rank, comm), .handle = NULL};                \
        work;                                                                                      \
        return mpi_end_call(rank);                                                                 \
    }                                                                                              \
    int nonblocking(__VA_ARGS__, MPI_Request *request)                                             \
    {                                                                                              \
        BEGIN_COMMUNICATION(rank);                                                                 \
        CollectiveCall call = {rank, mpi_communicator(rank, comm), .handle = request};             \
        REQUIRE(request);                                                                          \
        work;                                                                                      \
        return mpi_end_call(rank);                                                                 \
    }

/* Before mpi_fail in a body, whose rank may be in another call by now. The error ends the run. */
Rank *mpi_blame(const CollectiveCall *call);

static inline void mpi_check_in_place(const CollectiveCall *call, Side side)
{
    if (G_UNLIKELY(side.data == MPI_IN_PLACE) && call->communicator->sides)
        mpi_fail(call->rank, MPI_ERR_BUFFER,
                 "MPI_IN_PLACE is not allowed on an intercommunicator: use two buffers");
}

static inline Staged mpi_stage_own(const CollectiveCall *call, Side side)
{
    mpi_check_in_place(call, side);
    return mpi_stage(call->rank, mpi_buffer(call->rank, side.data, side.count, side.type),
                     call->handle);
}

static inline Staged mpi_stage_all(const CollectiveCall *call, Side side, int number)
{
    mpi_check_in_place(call, side);
    return mpi_stage_blocks(call->rank, &side, number, call->handle);
}

/* All that take part in its collectives. */
static inline const PsimGroup *mpi_members(const Communicator *communicator)
{
    return communicator->sides ? &communicator->sides->both : &communicator->group;
}

/* Those on the rank's own side. */
static inline const PsimGroup *mpi_local_group(const Communicator *communicator)
{
    return communicator->sides ? &communicator->sides->local : &communicator->group;
}

/* Other ranks of the communicator, for the body that was given `group`. */
static inline PsimGroup mpi_regroup(const PsimGroup *group, const PsimGroup *others)
{
    PsimGroup seen = *others;
    seen.process = group->process;
    seen.context = group->context;
    return seen;
}

/* The tags of messages that no algorithm sends. Those from the last down are for neighbours. */
enum { LEADERS_TAG = PSIM_ANY - 2, DIRECT_TAG = PSIM_ANY - 3 };

/* For so many bytes of one type. */
static inline Collective mpi_describe(const PsimFamily *family, int root, const Datatype *type,
                                      size_t bytes)
{
    return (Collective){family, .root = root, .bytes = bytes,
                        .signature = mpi_signature(type, bytes), .type_name = type->name};
}

/* For a call whose input is staged, or else its output. */
Collective mpi_describe_reduction(const CollectiveCall *call, const PsimFamily *family);

/* ---- direct.c: every block is a message of its own ---- */

/* Exchanges the staged blocks, or else the staged vector, with all of the group or with its root.
 */
CollectiveBody mpi_exchange_with_all, mpi_exchange_with_root;

/* ---- inter_collectives.c: the parts of each call for an intercommunicator ---- */

void mpi_inter_broadcast(CollectiveCall *call, Side data, int root);
void mpi_inter_gather_or_scatter(CollectiveCall *call, bool gathers, Side part, Side all, int root);
void mpi_inter_reduce(CollectiveCall *call, Side in, Side out, MPI_Op op, int root);

/* These two take a call that has been staged. */
void mpi_inter_allreduce(CollectiveCall *call);
void mpi_inter_reduce_scatter(CollectiveCall *call);

/* ---- collective_log.c ---- */

/* Checks the call against those of the other ranks, and fills in the rest of it. */
void mpi_log_collective(CollectiveCall *call, const Collective *agreed);

/* For a part of a collective, which the log does not know. */
const PsimAlgorithm *mpi_choose_algorithm(Rank *rank, const PsimGroup *group, Collective part);

/* For a rank that frees the communicator. */
void mpi_leave_log(Rank *rank, Communicator *communicator);

/* Opening reads --collectives. What was opened must be closed, even after an error. */
bool mpi_collectives_open(ProgramRun *run, GError **error);
void mpi_collectives_close(ProgramRun *run);

/* As in "broadcast-binomial, 3 × reduce-chain", to be freed; NULL if none ran. */
char *mpi_describe_collectives(const ProgramRun *run);

#endif
