/* What is done for every sort: handing out the keys, --scatter, and taking in the result. */
#include "algorithms/sort/family/family.h"

#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/generate.h"
#include "algorithms/sort/host/host.h"

typedef struct {
    PsimSortOptions options;
    PsimKeySource source;
    PsimFingerprint input;
    PsimSort *ranks;
    size_t *first_keys; /* of each rank's input, and then their number */
    int *rank_at;       /* each place in the output */
} State;

static int place_of(const PsimJob *job, int rank)
{
    return job->algorithm->sort.place ? job->algorithm->sort.place(rank, psim_ranks(job)) : rank;
}

/* ---- Before the run ---- */

static bool check(const PsimJob *job, GError **error)
{
    if (job->workload.keys > PSIM_MOST_KEYS)
        return psim_refuse(error, PSIM_ERROR_LIMIT, "a sort takes at most %s keys: lower --keys",
                           psim_show_count(PSIM_MOST_KEYS).text);
    bool counts = psim_sort_takes(job, PSIM_TAKES_LOCAL_SORT) &&
                  job->workload.sort.local_sort == PSIM_LOCAL_COUNTING;
    return !counts || psim_check_counters(job, 1, error);
}

static const char *needs_data(const PsimJob *job)
{
    const PsimSortOptions *options = &job->workload.sort;
    PsimKeysMatter matter = job->algorithm->sort.keys_matter;
    bool parallel = psim_ranks(job) > 1;
    if (matter == PSIM_ALWAYS || (matter == PSIM_IN_PARALLEL && parallel))
        return "its messages depend on the keys";
    if (psim_sort_takes(job, PSIM_TAKES_STOP_EARLY) && options->stop_early && parallel)
        return "--stop-early looks at the keys";
    if (psim_sort_takes(job, PSIM_TAKES_LOCAL_SORT) && options->local_sort == PSIM_LOCAL_INSERTION)
        return "the cost of an insertion sort depends on the keys";
    if (psim_local_sort_follows_pivot(job))
        return "the cost of a quicksort with --pivot depends on the keys";
    return options->keep_output ? "the sorted keys are wanted" : NULL;
}

static uint64_t data_bytes(const PsimJob *job)
{
    const PsimWorkload *work = &job->workload;
    uint64_t copies = 3 + (work->iterations > 1) + work->sort.scatter;
    uint64_t bytes = work->keys * psim_key_width(job) * copies;
    if (job->algorithm->sort.extra_bytes)
        bytes = psim_add_counts(bytes, job->algorithm->sort.extra_bytes(job));
    return bytes;
}

/* A round reads and writes every key. */
static uint64_t handled_bytes(const PsimJob *job)
{
    const PsimSortTraits *traits = &job->algorithm->sort;
    uint64_t rounds = traits->rounds ? traits->rounds(job) : psim_log_p(job);
    return psim_add_counts(
        data_bytes(job),
        psim_multiply_counts(job->workload.keys * psim_key_width(job), 2 * rounds));
}

static bool prepare(PsimTrial *trial, GError **error)
{
    const PsimJob *job = &trial->job;
    State *state = trial->state;
    size_t ranks = (size_t)psim_ranks(job);
    state->ranks = g_try_new0(PsimSort, ranks);
    state->first_keys = g_try_new(size_t, ranks + 1);
    state->rank_at = g_try_new0(int, ranks);
    if (!state->ranks || !state->first_keys || !state->rank_at) {
        g_propagate_error(error, psim_out_of_memory(ranks * sizeof(PsimSort)));
        return false;
    }
    PsimSort outline = psim_sort_outline(job, &state->options);
    state->source = (PsimKeySource){
        .distribution = state->options.distribution,
        .range = state->options.key_range,
        .total = job->workload.keys,
        .stream = psim_random_new(job->workload.seed, PSIM_RANDOM_INPUT, 0),
    };
    for (int rank = 0; rank < psim_ranks(job); rank++) {
        state->ranks[rank] = outline;
        state->first_keys[rank] = psim_first_key(job, rank);
        state->rank_at[place_of(job, rank)] = rank;
    }
    state->first_keys[ranks] = job->workload.keys;
    trial->outcome->sort = (PsimSortOutcome){.is_sort = true, .min_keys = UINT64_MAX};
    return true;
}

/* ---- On every rank ---- */

/* Ranks start in rank order, so each takes its keys from where the one before left off. */
static PsimVector new_input(const PsimGroup *world, PsimTrial *trial)
{
    State *state = trial->state;
    int rank = world->rank;
    size_t count = state->first_keys[rank + 1] - state->first_keys[rank];
    if (state->options.scatter)
        count = rank == 0 ? state->source.total : 0;
    if (trial->job.workload.no_data)
        return psim_vector(NULL, count, psim_key_width(&trial->job));

    PsimVector keys = psim_alloc(world, count, psim_key_width(&trial->job));
    if (state->options.given_keys.width > 0)
        psim_copy(keys, psim_slice(state->options.given_keys, state->input.count, count));
    else
        psim_generate_keys(&state->source, keys);
    psim_fingerprint_add(&state->input, keys);
    return keys;
}

static void scatter(const PsimGroup *world, const State *state, PsimSort *sort)
{
    PsimVector all =
        psim_vector(world->rank == 0 ? sort->keys.data : NULL, sort->total, sort->keys.width);
    PsimBlocks blocks = psim_unequal_blocks(world, all, NULL, state->first_keys);
    PsimVector own = psim_alloc_like(world, sort->keys, psim_block(&blocks, world->rank).count);
    psim_phase(world, "scatter");
    psim_scatter(world, &psim_scatter_binomial, blocks, own, 0);
    psim_replace_keys(world, sort, own);
    psim_show_keys(world, sort->keys, "scatter");
}

static void gather(const PsimGroup *world, const PsimTrial *trial, PsimSort *sort)
{
    const State *state = trial->state;
    PsimGroup in_order = *world;
    in_order.members = state->rank_at;
    in_order.rank = place_of(&trial->job, world->rank);
    psim_phase(world, "gather");
    psim_replace_keys(world, sort, psim_gather_new(&in_order, sort->keys, 0));
    psim_show_keys(world, sort->keys, "gather");
}

static bool scatters(const PsimGroup *world, const State *state)
{
    return state->options.scatter && world->size > 1;
}

/* Every iteration sorts the same input, which is made in the first and used up in the last. */
PSIM_OWN_FRAME static PsimSort *begin(const PsimGroup *world, PsimTrial *trial, uint64_t iteration,
                                      PsimVector *input)
{
    State *state = trial->state;
    PsimSort *sort = &state->ranks[world->rank];
    if (iteration == 0)
        *input = new_input(world, trial);
    bool is_last = iteration + 1 >= trial->job.workload.iterations;
    psim_replace_keys(world, sort, is_last ? *input : psim_clone(world, *input));
    psim_show_keys(world, sort->keys, "input");
    if (scatters(world, state) && state->first_keys[1] < sort->total)
        scatter(world, state, sort);
    return sort;
}

PSIM_OWN_FRAME static void end(const PsimGroup *world, const PsimTrial *trial, PsimSort *sort)
{
    PsimSortOutcome *outcome = &trial->outcome->sort;
    psim_keys_changed(world, sort->keys);
    outcome->min_keys = MIN(outcome->min_keys, sort->keys.count);
    outcome->max_keys = MAX(outcome->max_keys, sort->keys.count);
    if (scatters(world, trial->state) && !trial->job.algorithm->sort.ends_on_root)
        gather(world, trial, sort);
}

static void process(const PsimGroup *world, PsimTrial *trial)
{
    PsimVector input;
    for (uint64_t i = 0; i < MAX(trial->job.workload.iterations, 1); i++) {
        PsimSort *sort = begin(world, trial, i, &input);
        trial->job.algorithm->run.sort(world, sort);
        end(world, trial, sort);
    }
}

/* ---- The runs on one node that speed-ups are measured against ---- */

static PsimJob on_one_node(const PsimJob *parallel)
{
    PsimJob job = psim_job_on_one_rank(parallel);
    job.workload.sort.keep_output = false;
    job.workload.sort.is_baseline = true;
    return job;
}

/* A baseline that passes a limit is left out, since the run itself is sound. */
static bool measure(PsimJob job, PsimTime *time, GError **error)
{
    job.workload.no_data = !psim_job_needs_data(&job);
    g_auto(PsimOutcome) outcome = {0};
    g_autoptr(GError) problem = NULL;
    if (psim_job_run(&job, &outcome, &problem)) {
        *time = outcome.result.time;
    } else if (problem->code == PSIM_ERROR_INTERRUPTED) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    return true;
}

bool psim_run_baselines(PsimTrial *trial, GError **error)
{
    const PsimJob *job = &trial->job;
    PsimSortOutcome *outcome = &trial->outcome->sort;
    if (job->workload.sort.is_baseline || psim_computing_is_free(&job->machine))
        return true;

    PsimJob best = on_one_node(job);
    best.algorithm = &psim_sort_sequential;
    best.options.offload = false;
    best.workload.sort.local_sort = PSIM_LOCAL_QUICK;
    best.workload.sort.pivot = PSIM_PIVOT_SAMPLED;
    if (!measure(best, &outcome->sequential_time, error))
        return false;
    if (psim_ranks(job) > 1)
        return measure(on_one_node(job), &outcome->one_node_time, error);
    outcome->one_node_time = trial->outcome->result.time;
    return true;
}

/* ---- After the run ---- */

static bool keep_output(PsimTrial *trial, GError **error)
{
    const State *state = trial->state;
    PsimVector output = psim_vector(NULL, state->input.count, psim_key_width(&trial->job));
    output.data = g_try_malloc(MAX(psim_bytes(output), 1));
    if (!output.data) {
        g_propagate_error(error, psim_out_of_memory(psim_bytes(output)));
        return false;
    }
    trial->outcome->sort.output = output;
    for (int place = 0; place < psim_ranks(&trial->job); place++) {
        PsimVector keys = state->ranks[state->rank_at[place]].keys;
        psim_copy(output, keys);
        output = psim_tail(output, keys.count);
    }
    return true;
}

static bool conclude(PsimTrial *trial, GError **error)
{
    const State *state = trial->state;
    if (!trial->job.workload.no_data)
        psim_verify_sort(trial, state->ranks, state->rank_at, state->input);
    if (trial->outcome->verdict == PSIM_WRONG)
        return true;
    return (!state->options.keep_output || keep_output(trial, error)) &&
           psim_run_baselines(trial, error);
}

static void release(PsimTrial *trial)
{
    State *state = trial->state;
    for (int rank = 0; state->ranks && rank < psim_ranks(&trial->job); rank++)
        gsl_rng_free(state->ranks[rank].random);
    gsl_rng_free(state->source.stream);
    g_free(state->ranks);
    g_free(state->first_keys);
    g_free(state->rank_at);
}

static void clear_outcome(PsimOutcome *outcome)
{
    g_clear_pointer(&outcome->sort.output.data, g_free);
}

const PsimFamily psim_sort_family = {
    .name = "sort",
    .summary = "the keys of all nodes end up in order",
    .sized_in = PSIM_SIZED_IN_KEYS,
    .size_meaning = "keys",
    .size_of_one = "key",
    .notation = "w is the bytes of a key, γ the time of one step of local work, and sort(n) the "
                "time to sort n keys on one node",
    .data_bytes = data_bytes,
    .handled_bytes = handled_bytes,
    .needs_data = needs_data,
    .check = check,
    .process = process,
    .state_size = sizeof(State),
    .prepare = prepare,
    .conclude = conclude,
    .release = release,
    .clear_outcome = clear_outcome,
};
