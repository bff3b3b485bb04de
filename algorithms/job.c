#include "algorithms/job.h"

#include "algorithms/bsp/ledger.h"
#include "algorithms/job_limits.h"
#include "algorithms/registry.h"
#include "sim/units.h"

/* ---- Checking ---- */

static bool check_rank(const char *setting, int rank, int nodes, GError **error)
{
    return rank < nodes || psim_refuse(error, PSIM_ERROR_INPUT, "there is no rank %d for --%s: %s",
                                       rank, setting, psim_show_choice_of_node(nodes).text);
}

static bool check_nodes(const PsimAlgorithm *algorithm, int nodes, GError **error)
{
    if (psim_admits_nodes(algorithm, nodes))
        return true;
    g_autofree char *advice = psim_node_rule_advice(algorithm->nodes, nodes);
    g_autoptr(GString) others = g_string_new(NULL);
    for (const PsimAlgorithm *const *other = psim_algorithms; *other; other++)
        if ((*other)->family == algorithm->family && psim_admits_nodes(*other, nodes))
            g_string_append_printf(others, "%s%s",
                                   others->len > 0 ? ", " : ", or one of: ", (*other)->name);
    return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs the number of nodes to be %s%s",
                       algorithm->name, advice, others->str);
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
    int nodes = psim_ranks(job);
    if (job->workload.no_data && psim_job_needs_data(job))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s cannot run on sizes only, because %s: leave out --no-data",
                           algorithm->name, family->needs_data(job));
    return check_nodes(algorithm, nodes, error) &&
           (!family->has_root || check_rank("root", job->workload.root, nodes, error)) &&
           (!family->has_peer || nodes == 1 ||
            check_rank("peer", job->workload.peer, nodes, error)) &&
           (!family->check || family->check(job, error)) &&
           (!algorithm->check || algorithm->check(job, error));
}

/* ---- Settling what the user left open ---- */

static bool settle(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    job->options.seed = job->workload.seed;
    if (job->algorithm->default_pieces) {
        if (job->workload.pieces == 0)
            job->workload.pieces = job->algorithm->default_pieces(job);
        outcome->pieces = job->workload.pieces;
    }
    return psim_job_fit_limits(job, outcome, error);
}

static void work_out_on_paper(const PsimJob *job, PsimOutcome *outcome)
{
    if (job->algorithm->formula) {
        outcome->formula = job->algorithm->formula(job);
        outcome->formula.time =
            psim_time_clamp((PsimWide)outcome->formula.time * job->workload.iterations);
    }
    if (job->algorithm->family->lower_bound)
        outcome->lower_bound = job->algorithm->family->lower_bound(job);
}

/* ---- Running ---- */

int *psim_job_place(const PsimJob *job)
{
    int root = job->algorithm->family->has_root ? job->workload.root : 0;
    return psim_place(&job->machine.layout, job->placement, job->algorithm->shape, root,
                      job->workload.seed);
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
    return (!trial->ledger || psim_ledger_close(trial->ledger, job, node_of_rank, error)) &&
           (!family->conclude || family->conclude(trial, error));
}

bool psim_job_run(const PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimFamily *family = job->algorithm->family;
    *outcome = (PsimOutcome){0};
    PsimTrial trial = {.job = *job, .outcome = outcome};
    if (!psim_job_check(job, error) || !settle(&trial.job, outcome, error))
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
    g_clear_pointer(&outcome->program.buffered_send, g_free);
    g_clear_pointer(&outcome->program.collectives, g_free);
    g_clear_pointer(&outcome->program.warnings, g_free);
    g_clear_pointer(&outcome->sort.output.data, g_free);
}

void psim_trial_passed(PsimTrial *trial, const char *checked)
{
    if (trial->outcome->verdict == PSIM_UNVERIFIED) {
        trial->outcome->verdict = PSIM_VERIFIED;
        trial->outcome->checked = checked;
    }
}

void psim_trial_failed(PsimTrial *trial, const char *format, ...)
{
    if (trial->outcome->verdict == PSIM_WRONG)
        return;
    va_list arguments;
    va_start(arguments, format);
    trial->outcome->verdict = PSIM_WRONG;
    trial->outcome->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}
