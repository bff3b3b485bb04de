#include "algorithms/traffic/traffic.h"

#include "algorithms/collective/trial.h"

#include <string.h>

static PsimVector new_message(const PsimGroup *world, const PsimJob *job, int rank)
{
    size_t bytes = job->workload.bytes;
    if (job->workload.no_data)
        return psim_vector(NULL, bytes, 1);
    PsimVector message = psim_alloc(world, bytes, 1);
    psim_write_input(job, rank, 0, message);
    return message;
}

typedef struct {
    int *destinations, *sources;
} Pattern;

/* Runs the algorithm, and checks that this rank then holds the message of rank `origin`. */
static void run_and_check(const PsimGroup *world, PsimTrial *trial, int origin)
{
    const PsimJob *job = &trial->job;
    const Pattern *pattern = job->algorithm->family == &psim_pattern_family ? trial->state : NULL;
    PsimTraffic traffic = {
        .out = new_message(world, job, world->rank),
        .in = new_message(world, job, PSIM_NOBODY),
        .root = job->workload.root,
        .peer = world->size > 1 ? job->workload.peer : 0,
        .pieces = job->workload.pieces,
        .source = origin,
        .destination = pattern ? pattern->destinations[world->rank] : PSIM_NOBODY,
    };
    for (uint64_t i = 0; i < job->workload.iterations; i++)
        job->algorithm->run.traffic(world, &traffic);
    if (job->workload.no_data || origin == PSIM_NOBODY)
        return;

    psim_free(world, traffic.out);
    PsimVector expected = new_message(world, job, origin);
    if (memcmp(traffic.in.data, expected.data, expected.count) == 0)
        psim_trial_passed(trial, "every byte arrived as it was sent");
    else
        psim_trial_failed(trial, "rank %d does not hold the bytes that rank %d sent", world->rank,
                          origin);
    psim_free(world, expected);
    psim_free(world, traffic.in);
}

static void one_way(const PsimGroup *world, PsimTrial *trial)
{
    int root = trial->job.workload.root;
    if (world->rank == trial->job.workload.peer || world->size == 1)
        run_and_check(world, trial, root);
    else if (world->rank == root)
        run_and_check(world, trial, PSIM_NOBODY);
}

static void round_trip(const PsimGroup *world, PsimTrial *trial)
{
    int root = trial->job.workload.root;
    if (world->rank == root || world->rank == trial->job.workload.peer)
        run_and_check(world, trial, root);
}

static void permutation(const PsimGroup *world, PsimTrial *trial)
{
    run_and_check(world, trial, (world->rank + world->size - 1) % world->size);
}

static bool check_pattern(const PsimJob *job, GError **error)
{
    g_autofree int *destinations = psim_pattern_destinations(job, error);
    return destinations;
}

static bool prepare_pattern(PsimTrial *trial, GError **error)
{
    Pattern *pattern = trial->state;
    pattern->destinations = psim_pattern_destinations(&trial->job, error);
    pattern->sources = g_new(int, psim_ranks(&trial->job));
    for (int rank = 0; pattern->destinations && rank < psim_ranks(&trial->job); rank++)
        pattern->sources[pattern->destinations[rank]] = rank;
    return pattern->destinations;
}

static void follow_pattern(const PsimGroup *world, PsimTrial *trial)
{
    const Pattern *pattern = trial->state;
    run_and_check(world, trial, pattern->sources[world->rank]);
}

static void release_pattern(PsimTrial *trial)
{
    Pattern *pattern = trial->state;
    g_free(pattern->destinations);
    g_free(pattern->sources);
}

static bool check_pair(const PsimJob *job, GError **error)
{
    return psim_ranks(job) == 1 || job->workload.root != job->workload.peer ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "--root and --peer are both rank %d: give --peer another rank",
                       job->workload.root);
}

static uint64_t pair_bytes(const PsimJob *job)
{
    return psim_multiply_counts(job->workload.bytes, 4);
}

static uint64_t permutation_bytes(const PsimJob *job)
{
    return psim_multiply_counts(psim_add_counts(job->workload.bytes, 64), 2 * psim_messages_p(job));
}

static PsimFormula one_message(const PsimJob *job)
{
    uint64_t messages = psim_ranks(job) > 1;
    return (PsimFormula){.text = "α + βn",
                         .time =
                             psim_cost(job, messages, (PsimWide)messages * job->workload.bytes, 1)};
}

const PsimFamily psim_one_way_family = {
    .name = "one-way",
    .summary = "a message from --root to --peer",
    .sized_in = PSIM_SIZED_IN_BYTES,
    .size_meaning = "the whole message",
    .has_root = true,
    .has_peer = true,
    .data_bytes = pair_bytes,
    .check = check_pair,
    .process = one_way,
    .lower_bound = one_message,
};

const PsimFamily psim_round_trip_family = {
    .name = "round-trip",
    .summary = "a message from --root to --peer and back",
    .sized_in = PSIM_SIZED_IN_BYTES,
    .size_meaning = "each way",
    .has_root = true,
    .has_peer = true,
    .data_bytes = pair_bytes,
    .check = check_pair,
    .process = round_trip,
};

const PsimFamily psim_permutation_family = {
    .name = "permutation",
    .summary = "every rank sends one message and receives one",
    .sized_in = PSIM_SIZED_IN_BYTES,
    .size_meaning = "each rank's message",
    .data_bytes = permutation_bytes,
    .process = permutation,
    .lower_bound = one_message,
};

const PsimFamily psim_pattern_family = {
    .name = "pattern",
    .summary = "every rank sends to the rank that --pattern names",
    .sized_in = PSIM_SIZED_IN_BYTES,
    .size_meaning = "each rank's message",
    .data_bytes = permutation_bytes,
    .check = check_pattern,
    .process = follow_pattern,
    .state_size = sizeof(Pattern),
    .prepare = prepare_pattern,
    .release = release_pattern,
};
