/* Runs under the command line's settings. */
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "mpi/program.h"
#include "report/run/runs.h"

void run_watched(PsimJobRun *run, const Settings *settings, RunPlace place)
{
    PsimJob *job = &run->job;
    bool show_progress = place == RUN_BY_ITSELF || place == RUN_IN_RANKING;
    Watch watch = {
        .name = show_progress && !psim_is_program(job) ? job->algorithm->name : NULL,
        .ranks = psim_ranks(job),
        .wall_limit = settings->wall_limit,
        .started = g_get_monotonic_time(),
    };
    job->options.keep_going = console_keep_going;
    job->options.keep_going_data = &watch;
    run->what_if.is_asked = settings->what_if;

    /* The deadline ends the process, so a run that shares one is left to notice the limit itself.
     */
    bool is_alone = (place == RUN_BY_ITSELF || place == RUN_IN_STUDY) && !settings->what_if;
    bool may_hang = watch.wall_limit > 0 && (is_alone || settings->program);
    if (may_hang)
        console_set_deadline(watch.wall_limit);
    psim_run_execute(run);
    if (!run->error)
        console_check_interrupt(&run->error);
    if (may_hang)
        console_set_deadline(0);
    if (show_progress)
        console_progress_clear();
    job->options.keep_going = NULL;
    job->options.keep_going_data = NULL;
}

void record_job(Record *record, const char *algorithms, const Settings *settings,
                const PsimJob *job)
{
    Settings as_run = *settings;
    as_run.job = *job;
    const char *file =
        settings->program ? g_hash_table_lookup(settings->files, job->algorithm) : NULL;
    as_run.program = file ? file : settings->program;
    record_text(record, "algorithm", algorithms);
    settings_record(record, &as_run);
}

void record_run(Record *record, const Settings *settings, const PsimJobRun *run)
{
    record_job(record, run->job.algorithm->name, settings, &run->job);
    record_outcome(record, run);
}
