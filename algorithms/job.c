#include "algorithms/job.h"

#include "algorithms/algorithm.h"
#include "sim/units.h"

/* ---- Checking ---- */

/* Advice speaks of nodes, which is what most users count, unless they are not the ranks. */
static GString *advice_for(const PsimJob *job, const char *about_nodes)
{
    GString *advice = g_string_new(about_nodes);
    if (job->machine.inside.ranks > 1 || psim_ranks(job) != job->machine.layout.nodes)
        g_string_replace(advice, " node", " rank", 0);
    return advice;
}

static bool check_rank(const PsimJob *job, const char *setting, int rank, GError **error)
{
    if (rank < psim_ranks(job))
        return true;
    g_autoptr(GString) advice = advice_for(job, psim_show_choice_of_node(psim_ranks(job)).text);
    return psim_refuse(error, PSIM_ERROR_INPUT, "there is no rank %d for --%s: %s", rank, setting,
                       advice->str);
}

static bool check_rank_count(const PsimJob *job, GError **error)
{
    const PsimAlgorithm *algorithm = job->algorithm;
    int ranks = psim_ranks(job);
    if (psim_admits_nodes(algorithm, ranks))
        return true;
    g_autofree char *rule = psim_node_rule_advice(algorithm->nodes, ranks);
    g_autofree char *need = g_strconcat("the number of nodes to be ", rule, NULL);
    g_autoptr(GString) advice = advice_for(job, need);
    g_autoptr(GString) others = g_string_new(NULL);
    for (const PsimAlgorithm *const *other = psim_algorithms; *other; other++)
        if ((*other)->family == algorithm->family && psim_admits_nodes(*other, ranks))
            g_string_append_printf(others, "%s%s",
                                   others->len > 0 ? ", " : ", or one of: ", (*other)->name);
    return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs %s%s", algorithm->name, advice->str,
                       others->str);
}

static bool check_values(const PsimJob *job, GError **error)
{
    const PsimFamily *family = job->algorithm->family;
    uint64_t blocks = family->input_blocks(family, psim_ranks(job));
    size_t count = job->workload.values.count;
    return count % blocks == 0 ||
           psim_refuse(
               error, PSIM_ERROR_INPUT,
               "%s on %s starts with %s equal %s, and %s cannot be cut into so many: give a "
               "multiple of %s, or another -p",
               family->name, psim_show_count_of((uint64_t)psim_ranks(job), "rank").text,
               psim_show_count(blocks).text,
               blocks == (uint64_t)psim_ranks(job) ? "parts"
                                                   : "blocks, one from each rank for each",
               psim_show_count_of(count, "number").text, psim_show_count(blocks).text);
}

bool psim_job_needs_data(const PsimJob *job)
{
    const PsimFamily *family = job->algorithm->family;
    return family->needs_data && family->needs_data(job);
}

bool psim_job_can_skip_data(const PsimJob *job)
{
    return !psim_job_needs_data(job) && psim_algorithm_find(job->algorithm->name) == job->algorithm;
}

bool psim_job_check(const PsimJob *job, GError **error)
{
    const PsimAlgorithm *algorithm = job->algorithm;
    const PsimFamily *family = algorithm->family;
    int ranks = psim_ranks(job);
    if (job->workload.no_data && psim_job_needs_data(job))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s cannot run on sizes only, because %s: leave out --no-data",
                           algorithm->name, family->needs_data(job));
    return psim_machine_check(&job->machine, error) && check_rank_count(job, error) &&
           (!family->has_root || check_rank(job, "root", job->workload.root, error)) &&
           (!family->has_peer || ranks == 1 ||
            check_rank(job, "peer", job->workload.peer, error)) &&
           (!psim_has_values(job) || check_values(job, error)) &&
           (!family->check || family->check(job, error)) &&
           (!algorithm->check || algorithm->check(job, error));
}

/* ---- Keeping within the limits, by estimates made before the run ---- */

static bool has_data(const PsimJob *job)
{
    return job->algorithm->family->data_bytes && !job->workload.no_data;
}

uint64_t psim_job_base_memory(const PsimJob *job)
{
    uint64_t working = job->algorithm->working_memory ? job->algorithm->working_memory(job) : 0;
    return psim_add_counts(psim_simulation_base_memory(&job->machine), working);
}

static bool fit_memory(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimLimits *limits = &job->options.limits;
    uint64_t base = psim_job_base_memory(job);
    if (!psim_check_memory(limits, base,
                           job->algorithm->working_memory ? "the ranks' lists and requests"
                                                          : "the nodes alone",
                           error))
        return false;
    if (!has_data(job))
        return true;
    uint64_t needed = psim_add_counts(base, job->algorithm->family->data_bytes(job));
    if (psim_job_needs_data(job))
        return psim_check_memory(limits, needed, "the run's data", error);
    if (!psim_check_memory(limits, needed, "", NULL)) {
        outcome->unaffordable = needed;
        job->workload.no_data = true;
    }
    return true;
}

/* Data that fit in memory can still keep the host busy for hours, if they move often enough. */
static bool fit_handling(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimFamily *family = job->algorithm->family;
    uint64_t limit = job->options.limits.data;
    if (!has_data(job) || limit == 0)
        return true;
    uint64_t each = (family->handled_bytes ? family->handled_bytes : family->data_bytes)(job);
    uint64_t handled = psim_multiply_counts(each, job->workload.iterations);
    if (handled <= limit)
        return true;
    if (psim_job_needs_data(job))
        return psim_refuse(
            error, PSIM_ERROR_LIMIT,
            "%s would work through about %s of data here, and the limit is %s: raise "
            "--data-limit, or use fewer keys, nodes or iterations",
            job->algorithm->name, psim_show_size_briefly(handled).text, psim_show_size(limit).text);
    outcome->too_slow = "working through the data would pass --data-limit";
    job->workload.no_data = true;
    return true;
}

/* Where nothing is sent, a rank's turn in an iteration takes the host as long as a message. */
static bool fit_iterations(const PsimJob *job, GError **error)
{
    uint64_t limit = job->options.limits.messages;
    uint64_t turns = psim_multiply_counts((uint64_t)psim_ranks(job), job->workload.iterations);
    return turns <= limit ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "%s would run %s times here, counting each rank, and the limit is %s: raise "
                       "--message-limit, or use fewer nodes or iterations",
                       job->algorithm->name, psim_show_count(turns).text,
                       psim_show_count(limit).text);
}

/* It errs on the low side, so that no run is refused that would have kept within the limit. */
static uint64_t fewest_hops(const PsimJob *job, uint64_t messages)
{
    enum { ENOUGH_TO_AVERAGE = 64 };
    const PsimLayout *layout = &job->machine.layout;
    uint64_t ranks = (uint64_t)psim_ranks(job);
    if (psim_ranks(job) != layout->nodes || layout->topology->is_switched)
        return messages;
    uint64_t diameter = (uint64_t)layout->topology->metrics(layout).diameter;

    /* From any node, the others are on average a quarter of the diameter away, or more. */
    bool is_scattered = job->placement == PSIM_PLACEMENT_RANDOM && ranks >= ENOUGH_TO_AVERAGE &&
                        !job->algorithm->family->has_peer;
    uint64_t hops = psim_multiply_counts(messages, is_scattered ? MAX(diameter / 5, 1) : 1);
    if (job->algorithm->default_pieces || messages + ranks < psim_messages_p_log_p(job))
        return hops;

    /* All ranks hear from all others, in stages or directly, and so from far away. */
    bool directly = job->algorithm->shape == PSIM_SHAPE_NONE && messages >= ranks * (ranks - 1);
    return MAX(hops, psim_multiply_counts(directly ? ranks * (ranks - 1) : ranks, diameter / 3));
}

static bool fit_messages(PsimJob *job, GError **error)
{
    uint64_t limit = job->options.limits.messages;
    uint64_t each = job->algorithm->messages ? job->algorithm->messages(job) : 0;
    uint64_t messages = psim_multiply_counts(each, job->workload.iterations);
    if (job->algorithm->messages)
        job->options.expected_messages = MAX(messages, 1);
    if (limit == 0)
        return true;
    if (job->algorithm->messages && (each == 0 || psim_ranks(job) == 1) &&
        !fit_iterations(job, error))
        return false;
    /* Measuring a topology can take longer than a small run does. */
    bool is_small = psim_multiply_counts(messages, (uint64_t)psim_ranks(job)) <= limit;
    uint64_t hops = psim_multiply_counts(MAX(is_small ? each : fewest_hops(job, each), 1),
                                         job->workload.iterations);
    if (hops > limit)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "%s would send %s %s messages here, counting each hop, and the limit is "
                           "%s: raise --message-limit, or use fewer nodes, pieces or iterations",
                           job->algorithm->name, hops > messages ? "at least" : "about",
                           psim_show_count(hops).text, psim_show_count(limit).text);
    return true;
}

bool psim_job_fit_limits(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    if (!fit_memory(job, outcome, error) || !fit_messages(job, error) ||
        !fit_handling(job, outcome, error))
        return false;
    outcome->sizes_only = job->workload.no_data;
    return true;
}

/* ---- Settling what the user left open ---- */

static void settle(PsimJob *job, PsimOutcome *outcome)
{
    job->options.seed = job->workload.seed;
    job->options.eager_limit = job->workload.program.eager_limit;
    job->workload.bytes = psim_bytes_for(job);
    if (job->algorithm->default_pieces) {
        if (job->workload.pieces == 0)
            job->workload.pieces = job->algorithm->default_pieces(job);
        outcome->pieces = job->workload.pieces;
    }
}

static void work_out_on_paper(const PsimJob *job, PsimOutcome *outcome)
{
    if (job->algorithm->formula) {
        outcome->formula = job->algorithm->formula(job);
        outcome->formula.time =
            psim_time_clamp((PsimWide)outcome->formula.time * job->workload.iterations);
    }
    /* A bound rests on ports that are held for α + βn. */
    if (job->algorithm->family->lower_bound && psim_is_textbook_machine(&job->machine))
        outcome->lower_bound = job->algorithm->family->lower_bound(job);
}

bool psim_job_on_paper(const PsimJob *job, PsimOutcome *outcome, GError **error)
{
    PsimJob settled = *job;
    settled.options.limits = (PsimLimits){0};
    *outcome = (PsimOutcome){.family = job->algorithm->family};
    if (!psim_job_check(&settled, error))
        return false;
    settle(&settled, outcome);
    work_out_on_paper(&settled, outcome);
    return true;
}

/* ---- Running ---- */

PsimJob psim_job_on_one_rank(const PsimJob *parallel)
{
    PsimJob job = *parallel;
    job.machine.layout = (PsimLayout){.topology = psim_topology_find("full"), .nodes = 1};
    job.machine.ranks = 1;
    job.machine.uneven = (PsimUnevenness){0};
    job.placement = PSIM_PLACEMENT_IDENTITY;
    job.options.observer = NULL;
    job.options.limits.time = 0;
    return job;
}

/* Where ranks and nodes are not one to one, whole nodes are placed. Neighbours in a chain or a cube
 * of ranks are then still on one node, or on nodes that are neighbours in the same way. */
int *psim_job_place(const PsimJob *job)
{
    const PsimMachine *machine = &job->machine;
    int ranks = psim_ranks(job), root = job->algorithm->family->has_root ? job->workload.root : 0;
    PsimShape shape = job->algorithm->shape;
    if (ranks == machine->layout.nodes && psim_ranks_per_node(machine) == 1)
        return psim_place(&machine->layout, job->placement, shape, root, job->workload.seed);

    bool keeps_shape = shape == PSIM_SHAPE_CHAIN || shape == PSIM_SHAPE_CUBE;
    g_autofree int *nodes =
        psim_place(&machine->layout, job->placement, keeps_shape ? shape : PSIM_SHAPE_NONE,
                   psim_locate(machine, root).node, job->workload.seed);
    int *node_of_rank = nodes ? g_new(int, ranks) : NULL;
    for (int rank = 0; nodes && rank < ranks; rank++)
        node_of_rank[rank] = nodes[psim_locate(machine, rank).node];
    return node_of_rank;
}

static void run_rank(const PsimGroup *world, void *argument)
{
    PsimTrial *trial = argument;
    trial->job.algorithm->family->process(world, trial);
}

static bool simulate(PsimTrial *trial, GError **error)
{
    const PsimJob *job = &trial->job;
    const PsimFamily *family = job->algorithm->family;
    g_autofree int *node_of_rank = psim_job_place(job);
    g_autoptr(PsimSimulation) simulation =
        psim_simulation_new(&job->machine, node_of_rank, &job->options, error);
    if (!simulation)
        return false;
    if (!psim_simulation_run(simulation, run_rank, trial, &trial->outcome->result, error)) {
        if (family->explain)
            family->explain(trial, error);
        return false;
    }
    return (!trial->conclude_library || trial->conclude_library(trial, error)) &&
           (!family->conclude || family->conclude(trial, error));
}

bool psim_job_run(const PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimFamily *family = job->algorithm->family;
    *outcome = (PsimOutcome){.family = family};
    PsimTrial trial = {.job = *job, .outcome = outcome};
    if (!psim_job_check(job, error))
        return false;
    settle(&trial.job, outcome);
    if (!psim_job_fit_limits(&trial.job, outcome, error))
        return false;
    work_out_on_paper(&trial.job, outcome);

    trial.state = g_malloc0(family->state_size);
    bool ran = (!family->prepare || family->prepare(&trial, error)) && simulate(&trial, error);
    if (family->release)
        family->release(&trial);
    g_free(trial.state);
    if (!ran && outcome->verdict == PSIM_VERIFIED)
        outcome->verdict = PSIM_UNVERIFIED;
    return ran;
}

void psim_outcome_clear(PsimOutcome *outcome)
{
    psim_result_clear(&outcome->result);
    g_clear_pointer(&outcome->fault, g_free);
    if (outcome->family && outcome->family->clear_outcome)
        outcome->family->clear_outcome(outcome);
}
