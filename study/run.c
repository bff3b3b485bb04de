#include "study/run.h"

#include <math.h>

void psim_run_execute(PsimJobRun *run)
{
    PsimWorkload *workload = &run->job.workload;
    workload->keys = psim_keys_for(run->job.algorithm->family, workload);
    workload->bytes = psim_bytes_for(&run->job);
    if (psim_what_if_before(&run->job, &run->what_if, &run->error) &&
        psim_job_run(&run->job, &run->outcome, &run->error))
        psim_what_if_after(&run->job, &run->outcome.result, &run->what_if, &run->error);
    run->baseline =
        (PsimBaseline){run->outcome.sort.sequential_time, .own = run->outcome.sort.one_node_time};
    workload->no_data |= run->outcome.sizes_only;
    if (run->outcome.pieces > 0)
        workload->pieces = run->outcome.pieces;
}

void psim_run_clear(PsimJobRun *run)
{
    psim_outcome_clear(&run->outcome);
    g_clear_error(&run->error);
}

bool psim_run_check(const PsimJobRun *run, GError **error)
{
    if (run->error) {
        g_propagate_error(error, g_error_copy(run->error));
        return false;
    }
    return run->outcome.verdict != PSIM_WRONG ||
           psim_refuse(error, PSIM_ERROR_FAILED, "the result of %s is wrong: %s",
                       run->job.algorithm->name, run->outcome.fault);
}

static int by_time(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const PsimJobRun *a = first, *b = second;
    if (a->error || b->error)
        return (a->error != NULL) - (b->error != NULL);
    PsimTime a_time = psim_timed(a), b_time = psim_timed(b);
    return (a_time > b_time) - (a_time < b_time);
}

void psim_runs_rank(GArray *runs)
{
    g_array_sort_with_data(runs, by_time, NULL);
}

PsimTime psim_timed(const PsimJobRun *run)
{
    const PsimProgramOutcome *program = &run->outcome.program;
    bool is_region = program->has_region && run->job.workload.program.timed == PSIM_TIMED_WTIME;
    return is_region ? program->region : run->outcome.result.time;
}

double psim_speedup(const PsimJobRun *run, PsimTime baseline)
{
    PsimTime time = psim_timed(run);
    double scale = run->baseline.is_weak ? psim_ranks(&run->job) : 1;
    return !run->error && baseline > 0 && time > 0 ? scale * (double)baseline / (double)time : NAN;
}

double psim_efficiency(const PsimJobRun *run, PsimTime baseline)
{
    return psim_speedup(run, baseline) / psim_ranks(&run->job);
}

double psim_serial_fraction(double speedup, int ranks)
{
    return ranks > 1 ? (ranks / speedup - 1) / (ranks - 1) : NAN;
}

double psim_imbalance(const PsimJobRun *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    double mean = (double)run->job.workload.keys / psim_ranks(&run->job);
    if (run->error || !sort->is_sort)
        return NAN;
    return mean > 0 ? MAX((double)sort->max_keys - mean, mean - (double)sort->min_keys) / mean : 0;
}
