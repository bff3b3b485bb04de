/* The second run of a collective, on labels. holdings.h explains the idea. */
#include "algorithms/collective/trial.h"
#include "study/trace/holdings.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* An element of this run is the number of a label, mixed with this so that other bytes are none. */
#define LABEL_MARK UINT64_C(0x6c6162656c000000)

enum { WORD = sizeof(uint64_t), MOST_ELEMENTS = 1024 };

typedef struct {
    PsimHoldings *holdings;
    const PsimMessages *real;
    GQueue *unsent;   /* for each rank, the ids of its messages in the real run */
    GArray *real_ids; /* for each message of this run */
    PsimTime end;     /* of the latest of those, ... */
    int last_round;   /* ... and its round */
    bool went_astray;
    size_t room; /* the bytes that a block is given at least */
} Follower;

/* ---- Labels as elements ---- */

static const PsimLabel *read_label(const PsimHoldings *holdings, const void *words, size_t index)
{
    uint64_t word;
    memcpy(&word, (const char *)words + index * WORD, WORD);
    word ^= LABEL_MARK;
    return word < holdings->labels->len ? holdings->labels->pdata[word] : NULL;
}

/* The label is the one that was made last, or NULL. */
static void write_label(const PsimHoldings *holdings, void *words, size_t index,
                        const PsimLabel *label)
{
    uint64_t word = label ? (holdings->labels->len - 1) ^ LABEL_MARK : 0;
    memcpy((char *)words + index * WORD, &word, WORD);
}

typedef struct {
    PsimHoldings *holdings;
    int rank;
} Adder;

static void add_labels(const void *left, void *right, size_t count, void *data)
{
    const Adder *adder = data;
    PsimHoldings *holdings = adder->holdings;
    for (size_t i = 0; i < count; i++)
        write_label(holdings, right, i,
                    psim_holdings_sum(holdings, adder->rank, read_label(holdings, left, i),
                                      read_label(holdings, right, i)));
}

/* ---- Watching its messages: a rank's n-th is its n-th in the real run ---- */

static void watch_send(void *data, G_GNUC_UNUSED uint64_t id, int rank, int destination,
                       PsimVector contents)
{
    Follower *follower = data;
    guint real_id = GPOINTER_TO_UINT(g_queue_pop_head(&follower->unsent[rank]));
    const PsimMessage *message = psim_messages_find(follower->real, real_id);
    g_array_append_val(follower->real_ids, real_id);
    follower->went_astray |= !message || message->destination != destination;
    if (!message || follower->went_astray || !message->has_started)
        return;

    GPtrArray *cargo = follower->holdings->cargoes->pdata[real_id - 1] = g_ptr_array_new();
    for (size_t i = 0; contents.data && i < contents.count / WORD; i++) {
        const PsimLabel *label = read_label(follower->holdings, contents.data, i);
        if (label)
            g_ptr_array_add(cargo, (void *)label);
    }
    psim_holdings_send(follower->holdings, message, cargo);
    follower->end = MAX(follower->end, message->end);
    follower->last_round = MAX(follower->last_round, message->round);
}

static void watch_delivery(void *data, uint64_t id, G_GNUC_UNUSED PsimTime now)
{
    const Follower *follower = data;
    guint real_id = g_array_index(follower->real_ids, guint, id - 1);
    const GPtrArray *cargo =
        follower->went_astray ? NULL : follower->holdings->cargoes->pdata[real_id - 1];
    if (cargo)
        psim_holdings_deliver(follower->holdings, psim_messages_find(follower->real, real_id),
                              cargo);
}

/* ---- What every rank runs ---- */

static void label_input(PsimHoldings *holdings, const PsimJob *job, int rank, PsimVector in)
{
    psim_write_input(job, rank, 0, in);
    for (size_t i = 0; i < in.count; i++)
        write_label(holdings, in.data, i,
                    psim_holdings_input(holdings, rank, (int)i, ((int64_t *)in.data)[i]));
}

static void read_output(const PsimGroup *world, PsimTrial *trial, const Follower *follower,
                        PsimVector out)
{
    PsimHoldings *holdings = follower->holdings;
    PsimVector expected = psim_alloc_like(world, out, out.count);
    trial->job.algorithm->family->contract->expect(world, trial, expected);
    int first = psim_output_slots(holdings, world->rank).first;
    bool is_right = true;
    for (size_t i = 0; i < out.count; i++) {
        const PsimLabel *label = read_label(holdings, out.data, i);
        is_right &= label && label->value == ((int64_t *)expected.data)[i];
        psim_holdings_output(holdings, world->rank, first + (int)i, label, follower->end,
                             follower->last_round);
    }
    holdings->has_result[world->rank] = is_right;
    psim_free(world, expected);
}

/* A vector or p blocks, with data if the rank holds any. */
static PsimVector provide(const PsimGroup *world, const Follower *follower, unsigned holding)
{
    const PsimHoldings *holdings = follower->holdings;
    size_t blocks = holding & PSIM_HOLDS_BLOCKS ? (size_t)world->size : 1;
    size_t count = blocks * (size_t)holdings->elements;
    if (holding == PSIM_HOLDS_NOTHING ||
        ((holding & PSIM_AT_ROOT_ONLY) && world->rank != holdings->root))
        return psim_vector(NULL, count, WORD);
    PsimVector memory = psim_alloc(world, MAX(count * WORD, blocks * follower->room), 1);
    return psim_vector(memset(memory.data, 0, memory.count), count, WORD);
}

static void run_on_labels(const PsimGroup *world, PsimTrial *trial)
{
    const Follower *follower = trial->job.options.observer->data;
    PsimHoldings *holdings = follower->holdings;
    const PsimContract *contract = trial->job.algorithm->family->contract;
    PsimCollective call = ((const PsimCollectiveTrial *)trial->state)->call;
    call.in = provide(world, follower, contract->in);
    call.out = provide(world, follower, contract->out);
    PsimBlocks in_blocks = psim_blocks(world, call.in), out_blocks = psim_blocks(world, call.out);
    call.in_blocks = &in_blocks;
    call.out_blocks = &out_blocks;
    call.op = &(PsimOperator){add_labels, &(Adder){holdings, world->rank}, true};

    if (call.in.data)
        label_input(holdings, &trial->job, world->rank, call.in);
    else if (contract->in == PSIM_HOLDS_NOTHING && world->rank == holdings->root && call.out.data)
        label_input(holdings, &trial->job, world->rank, call.out);
    trial->job.algorithm->run.collective(world, &call);
    if (call.out.data)
        read_output(world, trial, follower, call.out);
}

/* ---- The run ---- */

/* So few that the shortest real message would have about one. */
static uint64_t elements_for(const PsimJob *job, const PsimMessages *messages)
{
    uint64_t shortest = job->workload.bytes;
    for (guint i = 0; i < messages->list->len; i++) {
        uint64_t bytes = g_array_index(messages->list, PsimMessage, i).bytes;
        shortest = bytes > 0 ? MIN(shortest, bytes) : shortest;
    }
    return psim_has_values(job)
               ? psim_elements(job)
               : MIN(job->workload.bytes / shortest, MAX(job->workload.pieces, MOST_ELEMENTS));
}

static bool is_too_large(const PsimJobRun *run, uint64_t elements)
{
    const PsimJob *job = &run->job;
    const PsimResult *result = &run->outcome.result;
    double iterations = (double)job->workload.iterations;
    double blocks = (double)psim_input_blocks(job->algorithm->family, psim_ranks(job)) +
                    (double)result->bytes_sent / iterations / (double)job->workload.bytes;
    return psim_ranks(job) > PSIM_MOST_RANKS_FOLLOWED ||
           (double)result->messages / iterations > PSIM_MESSAGES_KEPT ||
           blocks * (double)elements > PSIM_MOST_LABELS_FOLLOWED;
}

/* A user's algorithm has printed all this before. */
static void run_silently(const PsimJob *job, PsimOutcome *outcome, GError **error)
{
    fflush(NULL);
    int output = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    psim_job_run(job, outcome, error);
    fflush(NULL);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    close(nowhere);
    close(errors);
    close(output);
}

/* Whether it ended as the real one did. */
static bool run_again(const PsimJobRun *real, Follower *follower)
{
    const PsimHoldings *holdings = follower->holdings;
    PsimFamily family = *real->job.algorithm->family;
    family.process = run_on_labels;
    PsimAlgorithm algorithm = *real->job.algorithm;
    algorithm.family = &family;
    PsimObserver observer = {.data = follower, .send = watch_send, .deliver = watch_delivery};
    PsimJob job = real->job;
    job.algorithm = &algorithm;
    job.workload.bytes = (uint64_t)holdings->elements * WORD;
    job.workload.iterations = 1;
    job.options.observer = &observer;
    job.options.limits.time = 0;

    g_auto(PsimOutcome) outcome = {0};
    g_autoptr(GError) error = NULL;
    if (psim_algorithm_find(algorithm.name) == real->job.algorithm) {
        psim_job_run(&job, &outcome, &error);
    } else {
        /* It may take the real size for granted, and must not write past its vectors then. */
        follower->room = real->outcome.sizes_only ? 0 : real->job.workload.bytes;
        run_silently(&job, &outcome, &error);
    }
    if (follower->went_astray || (error ? error->code : 0) != (real->error ? real->error->code : 0))
        return false;
    bool must_be_right = !real->error && real->outcome.verdict != PSIM_WRONG;
    for (int rank = 0; must_be_right && rank < holdings->ranks; rank++)
        if (!holdings->has_result[rank] && psim_output_slots(holdings, rank).count > 0)
            return false;
    return real->job.workload.iterations > 1 ||
           outcome.result.messages == real->outcome.result.messages;
}

static PsimHoldings *follow(const PsimJobRun *run, const PsimMessages *messages, int elements)
{
    int ranks = psim_ranks(&run->job);
    g_autoptr(GArray) real_ids = g_array_new(false, false, sizeof(guint));
    g_autofree GQueue *unsent = g_new0(GQueue, ranks);
    for (guint id = 1; id <= messages->list->len; id++)
        g_queue_push_tail(&unsent[psim_messages_find(messages, id)->source], GUINT_TO_POINTER(id));
    Follower follower = {psim_holdings_new(&run->job, elements, messages->list->len), messages,
                         unsent, .real_ids = real_ids};
    if (run_again(run, &follower))
        psim_holdings_find_parts(follower.holdings);
    else
        g_clear_pointer(&follower.holdings, psim_holdings_free);
    for (int rank = 0; rank < ranks; rank++)
        g_queue_clear(&unsent[rank]);
    return follower.holdings;
}

PsimHoldings *psim_follow_data(const PsimJobRun *run, const PsimMessages *messages,
                               const char **why_not)
{
    *why_not = "the run did not finish";
    if (run->error && run->error->code != PSIM_ERROR_DEADLOCK)
        return NULL;
    *why_not = "there are none at --bytes 0";
    if (run->job.workload.bytes == 0)
        return NULL;
    *why_not = "there are too many to follow: use fewer nodes, pieces or values";
    uint64_t elements = elements_for(&run->job, messages);
    if (is_too_large(run, elements))
        return NULL;
    *why_not = "psim cannot follow them through this algorithm: it must add with call->op, and "
               "send the same messages whatever the numbers are and however many";
    return follow(run, messages, (int)elements);
}
