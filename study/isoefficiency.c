/* The least size at which an algorithm reaches an efficiency: by doubling, and then by bisection.
 */
#include "study/search.h"

#define USUAL_KEYS (UINT64_C(1) << 24)
#define USUAL_ARGUMENT (UINT64_C(1) << 30) /* programs keep it in an int */

/* Nothing tells how a program's work grows with its argument, so its work ends the search too. */
#define USUAL_OPERATIONS 1e8

enum { MOST_FAILURES = 12 };

typedef struct {
    double efficiency;
    double operations; /* on one rank */
} Sample;

/* A sweep of one cell, since that gives it a baseline and a program's runs their processes. */
static bool measure(const PsimSearch *search, size_t algorithm, uint64_t size, Sample *sample,
                    GError **error)
{
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(search->study, search->point, algorithm, &run);
    psim_job_set_size(&run.job, run.job.algorithm, size);
    psim_worker_reserve(search->worker, psim_job_memory(&run.job));
    PsimStudy study = {run.job,
                       &run.job.algorithm,
                       1,
                       .execute = search->study->execute,
                       .data = search->study->data,
                       .heeds_no_data = true};
    g_auto(PsimSweep) sweep = {&study, .wants_speedups = true};
    if (!psim_sweep_run(&sweep, error))
        return false;
    const GError *miss = sweep.failed->first ? sweep.failed->first : sweep.skipped->first;
    if (miss)
        return psim_refuse(error, miss->code, "%s", miss->message);
    if (sweep.failed_on_one_rank->first)
        return psim_refuse(error, PSIM_ERROR_FAILED, "on one rank: %s",
                           sweep.failed_on_one_rank->first->message);
    const PsimCell *cell = sweep.results->cells;
    bool is_free = psim_is_program(&run.job) ? run.job.workload.program.compute == PSIM_COMPUTE_NONE
                                             : psim_computing_is_free(&run.job.machine);
    if (cell->speedup == 0 && is_free)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "computing is free, so there is no efficiency: give --node-rate, such "
                           "as 1Gop/s");
    *sample =
        (Sample){cell->speedup / cell->ranks, cell->speedup * (double)cell->value /
                                                  psim_ratio_value(run.job.machine.node.op_cost)};
    return true;
}

static uint64_t reach(const PsimJob *job)
{
    if (psim_is_program(job))
        return job->workload.program.has_number ? job->workload.program.number : USUAL_ARGUMENT;
    return job->workload.keys_are_default ? USUAL_KEYS : job->workload.keys;
}

/* From p up, since programs often need a multiple of it. Many refuse the smallest sizes too, so a
 * failure counts only after a run has finished. `*low` gets the last size that fell short. */
static bool double_size(const PsimSearch *search, const PsimJob *job, double goal,
                        PsimThreshold *threshold, uint64_t *low, GError **error)
{
    uint64_t most = MAX(reach(job), 1), size = MIN((uint64_t)psim_ranks(job), most);
    bool heeds_work = psim_is_program(job) && !job->workload.program.has_number &&
                      job->workload.program.compute == PSIM_COMPUTE_COUNTED;
    for (threshold->smallest = size; *low < most; *low = size, size = MIN(2 * size, most)) {
        Sample sample = {0};
        g_autoptr(GError) failure = NULL;
        bool has_finished = threshold->largest > 0;
        if (measure(search, threshold->algorithm, size, &sample, &failure)) {
            threshold->largest = size;
            threshold->efficiency = MAX(threshold->efficiency, sample.efficiency);
            threshold->gave_up = heeds_work && sample.operations > USUAL_OPERATIONS;
        } else if (has_finished && failure->code == PSIM_ERROR_LIMIT) {
            threshold->gave_up = true;
        } else if (has_finished || size == most || ++threshold->sizes_failed == MOST_FAILURES) {
            if (failure->code == PSIM_ERROR_INPUT)
                return psim_refuse(error, failure->code, "%s", failure->message);
            return psim_refuse(error, failure->code, "with --%s %" G_GUINT64_FORMAT ": %s",
                               psim_searched_setting(search->study), (guint64)size,
                               failure->message);
        }
        if (sample.efficiency >= goal || threshold->gave_up)
            break;
    }
    return true;
}

bool psim_search_efficiency(const PsimSearch *search, double goal, PsimThreshold *threshold,
                            GError **error)
{
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(search->study, search->point, threshold->algorithm, &run);
    threshold->ranks = psim_ranks(&run.job);
    uint64_t low = 0;
    if (!psim_run_check(&run, error) ||
        !double_size(search, &run.job, goal, threshold, &low, error))
        return false;
    threshold->kind = PSIM_THRESHOLD_INEFFICIENT;
    if (threshold->efficiency < goal)
        return true;

    threshold->kind = PSIM_THRESHOLD_EFFICIENT;
    threshold->size = threshold->largest;
    for (uint64_t middle; psim_search_middle(search->study, low, threshold->size, &middle);) {
        Sample sample = {0};
        threshold->sizes_failed += !measure(search, threshold->algorithm, middle, &sample, NULL);
        if (sample.efficiency < goal) {
            low = middle;
        } else {
            threshold->size = middle;
            threshold->efficiency = sample.efficiency;
        }
    }
    return true;
}
