#include "cli/run/run.h"

#include "cli/output/console.h"
#include "mpi/program.h"

void run_execute(Run *run, bool show_progress)
{
    PsimWorkload *workload = &run->settings.job.workload;
    workload->keys = psim_keys_for(run->settings.job.algorithm->family, workload);

    PsimJob job = run->settings.job;
    Watch watch = {
        .name = show_progress && !psim_is_program(&job) ? job.algorithm->name : NULL,
        .ranks = psim_ranks(&job),
        .wall_limit = run->settings.wall_limit,
        .started = g_get_monotonic_time(),
    };
    job.options.keep_going = console_keep_going;
    job.options.keep_going_data = &watch;
    bool is_alone = show_progress || job.algorithm->family->needs_own_process;
    bool may_hang = run->settings.program && is_alone && watch.wall_limit > 0;
    if (may_hang)
        console_set_deadline(watch.wall_limit);
    bool asks = run->settings.what_if;
    if ((!asks || what_if_before(&job, &run->what_if, &run->error)) &&
        psim_job_run(&job, &run->outcome, &run->error) &&
        (!asks || what_if_after(&job, &run->outcome.result, &run->what_if, &run->error)))
        console_check_interrupt(&run->error);
    if (may_hang)
        console_set_deadline(0);
    if (show_progress)
        console_progress_clear();

    workload->no_data |= run->outcome.sizes_only;
    if (run->outcome.pieces > 0)
        workload->pieces = run->outcome.pieces;
}

void run_clear(Run *run)
{
    psim_outcome_clear(&run->outcome);
    g_clear_error(&run->error);
}

bool run_was_skipped(const Run *run)
{
    return run->error &&
           (run->error->code == PSIM_ERROR_INPUT || run->error->code == PSIM_ERROR_LIMIT);
}

bool run_check(const Run *run, GError **error)
{
    if (run->error) {
        g_propagate_error(error, g_error_copy(run->error));
        return false;
    }
    return run->outcome.verdict != PSIM_WRONG ||
           psim_refuse(error, PSIM_ERROR_FAILED, "the result of %s is wrong: %s",
                       run->settings.job.algorithm->name, run->outcome.fault);
}
