/* One run of a program that is being checked, and what its ending says. */
#include "study/check/subject.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_OF_GRACE = 2, MOST_LINES_OF_A_REASON = 4 };

typedef struct {
    const PsimSubject *subject;
    PsimJob job;
    PsimAttempt *attempt;
} Run;

/* The start of a reply. The reason and then the line follow it. */
typedef struct {
    PsimCheckVerdict verdict;
    PsimTotals totals;
} Ending;

/* ---- In the run's process, or for it once it has died ---- */

static void write_reply(const PsimSubject *subject, Ending ending, const char *reason,
                        GString *reply)
{
    g_auto(GStrv) lines = g_strsplit(reason ? reason : "", "\n", -1);
    g_string_append_len(reply, (const char *)&ending, sizeof ending);
    for (int i = 0; lines[i] && i < MOST_LINES_OF_A_REASON; i++)
        g_string_append_printf(reply, "%s%s", i > 0 ? "; " : "", g_strstrip(lines[i]));
    const char *line = reason ? psim_program_line_in(subject->program, reason) : NULL;
    g_string_append(g_string_append_c(reply, '\0'), line ? line : "");
}

static PsimCheckVerdict verdict_on(const PsimSubject *subject, const GError *error)
{
    if (error->code == PSIM_ERROR_DEADLOCK)
        return PSIM_CHECK_DEADLOCK;
    if (error->code == PSIM_ERROR_LIMIT)
        return PSIM_CHECK_LIMIT;
    return subject->journal->is_misuse ? PSIM_CHECK_MISUSE : PSIM_CHECK_CRASH;
}

static void reply_with_error(void *run, G_GNUC_UNUSED uint64_t task, const GError *error,
                             GString *reply)
{
    const PsimSubject *subject = ((const Run *)run)->subject;
    write_reply(subject, (Ending){.verdict = verdict_on(subject, error)}, error->message, reply);
}

static void reply_with_outcome(const PsimSubject *subject, const PsimOutcome *outcome,
                               GString *reply)
{
    const PsimResult *result = &outcome->result;
    const PsimProgramOutcome *program = &outcome->program;
    Ending ending = {
        outcome->verdict == PSIM_WRONG ? PSIM_CHECK_WRONG_OUTPUT
        : program->warnings            ? PSIM_CHECK_MISUSE
                                       : PSIM_CHECK_PASS,
        {true, result->time, result->path.transfers, result->messages, program->buffering},
    };
    g_autofree char *buffering =
        program->buffered_send
            ? g_strdup_printf(
                  "it works only thanks to buffering: had %s waited for its receive, as "
                  "MPI allows, no rank could have gone on",
                  program->buffered_send)
            : NULL;
    const char *mistake = outcome->fault ? outcome->fault : program->warnings;
    write_reply(subject, ending, mistake ? mistake : buffering, reply);
}

static void run_in_scratch(void *data, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimSubject *subject = ((const Run *)data)->subject;
    g_auto(PsimJobRun) run = {.job = ((const Run *)data)->job};
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    if (psim_make_scratch(subject->check, subject->scratch, &run.error) &&
        chdir(subject->scratch) == 0)
        psim_study_execute(subject->check->study, &run, worker);
    if (run.error)
        reply_with_error(data, task, run.error, reply);
    else
        reply_with_outcome(subject, &run.outcome, reply);
}

/* ---- In the worker ---- */

static void take_reply(void *run, G_GNUC_UNUSED uint64_t task, const GString *reply)
{
    PsimAttempt *attempt = ((const Run *)run)->attempt;
    Ending ending;
    memcpy(&ending, reply->str, sizeof ending);
    const char *reason = reply->str + sizeof ending, *line = strchr(reason, '\0') + 1;
    attempt->totals = ending.totals;
    psim_attempt_judge(attempt, ending.verdict, *reason ? g_strdup(reason) : NULL,
                       *line ? line : NULL);
}

/* For a program that has taken the signal with which a run ends itself. */
static bool keep_waiting(void *subject, const PsimBatchProgress *progress, GError **error)
{
    PsimTime limit = ((const PsimSubject *)subject)->check->wall_limit;
    int64_t waited = g_get_monotonic_time() - progress->started;
    return limit == 0 || progress->finished > 0 ||
           waited < limit / PSIM_US + (int64_t)SECONDS_OF_GRACE * G_USEC_PER_SEC ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "the run passed its limit of real time: raise --wall-limit, or look for an "
                       "endless loop");
}

/* A program that gives up has mostly said why. */
static void add_last_complaint(const PsimJournal *journal, PsimAttempt *attempt)
{
    g_autoptr(GPtrArray) complaints = psim_transcript_of_run(journal, STDERR_FILENO, NULL);
    if (complaints->len == 0)
        return;
    const PsimLine *last = complaints->pdata[complaints->len - 1];
    g_autofree char *start =
        g_utf8_substring(last->text, 0, MIN(g_utf8_strlen(last->text, -1), 200));
    g_autofree char *reason = attempt->reason;
    attempt->reason = g_strdup_printf("%s; rank %d had said \"%s\"", reason, last->rank, start);
}

static void look_for_forbidden_calls(const PsimSubject *subject, PsimAttempt *attempt)
{
    for (size_t i = 0; psim_mpi_functions[i]; i++) {
        if (!subject->journal->first_calls[i].was_called ||
            !g_ptr_array_find_with_equal_func((GPtrArray *)subject->check->forbidden,
                                              psim_mpi_functions[i], g_str_equal, NULL))
            continue;
        const char *line =
            psim_program_line(subject->program, &subject->journal->first_calls[i].site, 1);
        psim_attempt_judge(attempt, PSIM_CHECK_FORBIDDEN,
                           g_strdup_printf("%s%srank %d calls %s", line ? line : "",
                                           line ? ": " : "", subject->journal->first_calls[i].rank,
                                           psim_mpi_functions[i]),
                           line);
        return;
    }
}

static PsimJob job_for(const PsimSubject *subject, PsimAttemptOptions options)
{
    PsimJob job = subject->job;
    PsimProgramOptions *program = &job.workload.program;
    program->journal = subject->journal;
    program->schedule = options.schedule;
    program->eager_limit = options.is_unbuffered ? 0 : program->eager_limit;
    /* The limit is meant for the model's times. It also turns on the search for empty loops. */
    if (options.schedule > 0 || options.is_unbuffered)
        job.options.limits.time = PSIM_TIME_OVERFLOW - 1;
    return job;
}

PsimAttempt psim_attempt(const PsimSubject *subject, PsimAttemptOptions options)
{
    PsimJournal *journal = subject->journal;
    psim_journal_reset(journal);
    journal->earlier = options.earlier;
    journal->pinned_site = options.pinned_site;
    journal->traces_prints = options.traces_prints;
    journal->expects_deadlock = options.expects_deadlock;

    PsimAttempt attempt = {.microseconds = -g_get_monotonic_time()};
    Run run = {subject, job_for(subject, options), &attempt};
    PsimBatch batch = {
        .tasks = 1,
        .options = {1, keep_waiting, (void *)subject},
        .own_process = true,
        .data = &run,
        .run = run_in_scratch,
        .crashed = reply_with_error,
        .deliver = take_reply,
    };
    g_autoptr(GError) error = NULL;
    if (!psim_batch_run(&batch, &error))
        psim_attempt_judge(&attempt, PSIM_CHECK_LIMIT, g_strdup(error->message), NULL);
    attempt.microseconds += g_get_monotonic_time();
    psim_remove_folder(subject->scratch);

    attempt.output = attempt.totals.has_finished
                         ? psim_transcript_of_run(journal, STDOUT_FILENO, subject->check->ignored)
                         : g_ptr_array_new();
    if (attempt.verdict == PSIM_CHECK_CRASH)
        add_last_complaint(journal, &attempt);
    look_for_forbidden_calls(subject, &attempt);
    return attempt;
}

void psim_attempt_judge(PsimAttempt *attempt, PsimCheckVerdict verdict, char *reason,
                        const char *line)
{
    char *copy = g_strdup(line);
    g_free(attempt->reason);
    g_free(attempt->line);
    attempt->verdict = verdict;
    attempt->reason = reason;
    attempt->line = copy;
}

void psim_attempt_clear(PsimAttempt *attempt)
{
    psim_attempt_judge(attempt, PSIM_CHECK_PASS, NULL, NULL);
    g_clear_pointer(&attempt->output, g_ptr_array_unref);
}
