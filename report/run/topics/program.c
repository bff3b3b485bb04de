/* What the output says about MPI programs. */
#include "mpi/program.h"
#include "report/run/topics/topic.h"

static void workload(GPtrArray *phrases, const PsimJobRun *run)
{
    const PsimProgramOptions *options = &run->job.workload.program;
    if (!psim_is_program(&run->job))
        return;
    phrases_add(phrases, "an MPI program");
    if (options->arguments)
        phrases_add(phrases, "given %s", options->arguments);
    if (options->has_number)
        phrases_add(phrases, "argument %" G_GUINT64_FORMAT, (guint64)options->number);
}

static void summary(Report *report, const PsimJobRun *run)
{
    static const char *const modes[] = {
        [PSIM_COMPUTE_COUNTED] =
            "counted: each run through a stretch of code without a branch takes one operation",
        [PSIM_COMPUTE_HOST] = "measured on this host, so times differ from run to run",
        [PSIM_COMPUTE_NONE] = "free",
    };
    const PsimProgramOutcome *outcome = &run->outcome.program;
    if (!psim_is_program(&run->job))
        return;
    report_fact(report, "computing", "%s", modes[run->job.workload.program.compute]);
    if (outcome->has_region)
        report_fact(report, "timed region", "%s, from a rank's first MPI_Wtime to its last",
                    psim_show_time(outcome->region).text);
    if (outcome->collectives)
        report_fact(report, "collectives", "%s", outcome->collectives);
    if (run->job.workload.program.schedule > 0)
        report_fact(
            report, "schedule",
            "%" G_GUINT64_FORMAT
            ": choices wait until nothing else can happen, so the times are not the model's",
            (guint64)run->job.workload.program.schedule);
    else if (outcome->used_wildcards)
        report_fact(report, "wildcards",
                    "another MPI may match them otherwise: 'psim check' can try other orders");
    if (outcome->buffering == PSIM_BUFFERING_NEEDED)
        report_fact(report, "buffering",
                    "the run relied on it: had %s waited for its receive, as MPI allows, that "
                    "would have been a deadlock; try --eager-limit 0",
                    outcome->buffered_send);
}

static void fields(Record *record, const PsimJobRun *run)
{
    const PsimProgramOutcome *outcome = &run->outcome.program;
    record_flag_if(record, "relied_on_buffering", outcome->buffering != PSIM_BUFFERING_UNKNOWN,
                   outcome->buffering == PSIM_BUFFERING_NEEDED);
    record_text(record, "warnings", outcome->warnings);
    size_t length = record->len;
    record_count_if(record, "region_ps", !run->error && outcome->has_region,
                    (uint64_t)outcome->region);
    record_mark_appended(record, length);
}

const Topic program_topic = {
    .workload = workload,
    .summary = summary,
    .fields = fields,
};
