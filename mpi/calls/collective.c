/* Running a collective: in the rank itself if it blocks, and otherwise in a task beside it. */
#include "mpi/calls/communicator.h"
#include "sim/random.h"

typedef struct {
    CollectiveCall call;
    CollectiveBody *body;
    uint64_t checksum; /* of its input, in a run that is checked */
} Background;

static void finish(const CollectiveCall *call, bool waited)
{
    Rank *rank = call->rank;
    mpi_unstage(rank, &call->in, false);
    mpi_unstage(rank, &call->out, true);
    mpi_replay_leave_collective(rank->run->replay, call->operation, mpi_world(rank)->rank, waited);
}

static uint64_t checksum_of_input(const CollectiveCall *call)
{
    uint64_t sum = 0;
    for (int i = 0; call->rank->run->options.journal && i < mpi_part_count(&call->in); i++)
        sum = psim_mix(sum + mpi_checksum(call->rank, mpi_part(&call->in, i)));
    return sum;
}

static int end_in_background(Rank *rank, Request *request, G_GNUC_UNUSED MPI_Status *status,
                             bool waited)
{
    Background *background = request->state;
    mpi_check_unchanged(rank, background->checksum, checksum_of_input(&background->call),
                        request->call, request->site);
    finish(&background->call, waited);
    mpi_release_communicator(rank, background->call.communicator);
    mpi_free(rank, background);
    return MPI_SUCCESS;
}

static int refuse_to_stop(Rank *rank, Request *request)
{
    rank->on_error = request->on_error;
    mpi_fail(rank, MPI_ERR_REQUEST,
             "a collective such as this %s (%s) cannot be given up: wait for it", request->call,
             request->site);
}

static void run_task(const PsimGroup *group, void *data)
{
    Background *background = data;
    background->body(group, &background->call);
}

COLD static void start_in_background(const CollectiveCall *call, CollectiveBody *body)
{
    static const RequestClass collective = {end_in_background, NULL, refuse_to_stop,
                                            refuse_to_stop};
    Background *background = mpi_alloc(call->rank, 1, sizeof *background);
    *background = (Background){*call, body, checksum_of_input(call)};
    call->communicator->holders++;
    PsimRequest *end =
        psim_start_task(&call->communicator->group, call->number, run_task, background);
    *call->handle = mpi_hand_out(call->rank, end, &collective, background);
}

Rank *mpi_blame(const CollectiveCall *call)
{
    Rank *rank = call->rank;
    rank->call = call->name;
    rank->site = call->site;
    rank->on_error = (OnError){0};
    psim_called_from(mpi_world(rank), NULL);
    return rank;
}

void mpi_run_collective(CollectiveCall *call, Collective agreed, CollectiveBody *body)
{
    Rank *rank = call->rank;
    call->name = rank->call;
    call->site = rank->site;
    mpi_log_collective(call, &agreed);
    mpi_replay_join_collective(rank->run->replay, call->operation, mpi_world(rank)->rank);
    psim_called_from(mpi_world(rank), rank->site);
    if (call->handle) {
        start_in_background(call, body);
    } else {
        body(&call->communicator->group, call);
        finish(call, true);
    }
    psim_called_from(mpi_world(rank), NULL);
}
