/* The main command: run one algorithm, or rank several. */
#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/run/views.h"
#include "report/run/runs.h"
#include "study/ranking.h"

#include <stdio.h>

static void print_program_warnings(const PsimJobRun *run)
{
    const char *warnings = run->outcome.program.warnings;
    g_auto(GStrv) lines = g_strsplit(warnings ? warnings : "", "\n", -1);
    for (char **line = lines; *line; line++)
        fprintf(stderr, "psim: warning: %s\n", *line);
}

static void print_on_stderr(const Report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_report(text, report);
    fputs(text->str, stderr);
}

/* What the text would have said in its own lines. */
static void note_for_rows(const PsimJobRun *runs, size_t count)
{
    bool lacks_speedup = false;
    for (const PsimJobRun *run = runs; run < runs + count; run++) {
        const char *name = run->job.algorithm->name;
        if (run->error)
            console_note("skipping %s: %s", name, run->error->message);
        else if (run->outcome.unaffordable > 0)
            console_note("%s ran on sizes only, as its data would take about %s", name,
                         psim_show_size_briefly(run->outcome.unaffordable).text);
        else if (run->outcome.too_slow)
            console_note("%s is not verified, as %s", name, run->outcome.too_slow);
        lacks_speedup |= run->outcome.sort.is_sort && psim_computing_is_free(&run->job.machine);
    }
    if (lacks_speedup)
        console_note("computing is free, so there is no speed-up: give --node-rate");
}

static void write_row(Outputs *outputs, const Settings *settings, const PsimJobRun *run)
{
    g_autoptr(Record) record = record_new();
    record_run(record, settings, run);
    outputs_write_row(outputs, record);
}

/* Sets the run's error. Unless that is the user's mistake or wish, a row says so too. */
static bool fail(Outputs *outputs, const Settings *settings, const PsimJobRun *run, GError **error)
{
    int code = run->error->code;
    if (settings->format != FORMAT_TEXT && code != PSIM_ERROR_INPUT && code <= PSIM_ERROR_LIMIT) {
        write_row(outputs, settings, run);
        output_commit(outputs->results, NULL);
    }
    return psim_run_check(run, error);
}

/* `extras` follows the text, but must not get among rows. */
static void write_results(Outputs *outputs, const Settings *settings, const PsimJobRun *runs,
                          size_t count, const Report *report, const Report *extras)
{
    if (settings->format == FORMAT_TEXT) {
        outputs_write_text(outputs, report);
        outputs_write_text(outputs, extras);
        return;
    }
    note_for_rows(runs, count);
    print_on_stderr(extras);
    for (size_t i = 0; i < count; i++)
        if (!psim_is_refusal(runs[i].error))
            write_row(outputs, settings, &runs[i]);
}

static bool run_one(const Settings *settings, const PsimJob *job, Views *views, Outputs *outputs,
                    GError **error)
{
    g_auto(PsimJobRun) run = {.job = *job};
    run_watched(&run, settings, RUN_BY_ITSELF);
    print_program_warnings(&run);
    if (g_error_matches(run.error, PSIM_ERROR, PSIM_ERROR_INTERRUPTED))
        return psim_run_check(&run, error);

    g_autoptr(Report) summary = report_new();
    g_autoptr(Report) extras = report_new();
    if (!views_close(views, &run, extras, error))
        return false;
    bool is_aside = settings->format == FORMAT_TEXT && settings->summary != SUMMARY_ON_STDOUT &&
                    !settings->output;
    if (!run.error && !(is_aside && settings->summary == NO_SUMMARY))
        report_summary(summary, &run, true);
    if (run.error || is_aside) {
        print_on_stderr(summary);
        print_on_stderr(extras);
        return run.error ? fail(outputs, settings, &run, error) : psim_run_check(&run, error);
    }
    write_results(outputs, settings, &run, 1, summary, extras);
    return output_commit(outputs->results, error) && psim_run_check(&run, error);
}

static void clear_run(void *run)
{
    psim_run_clear(run);
}

static void execute_in_worker(PsimJobRun *run, const void *settings)
{
    run_watched(run, settings, RUN_IN_RANKING_WORKER);
}

/* Programs take turns in this process, because they print and may write files. */
static bool execute_all(const Settings *settings, PsimJobRun *runs, size_t count, GError **error)
{
    if (!settings->program && settings->jobs != 1) {
        PsimBatchOptions batch = {settings->jobs, console_keep_ranking_going, NULL};
        return psim_ranking_execute(
            &(PsimRankingRuns){runs, count, batch, execute_in_worker, settings}, error);
    }
    for (size_t i = 0; i < count; i++) {
        run_watched(&runs[i], settings, RUN_IN_RANKING);
        if (!console_check_interrupt(error))
            return false;
    }
    return true;
}

static bool run_several(const Settings *settings, const GPtrArray *algorithms, Outputs *outputs,
                        GError **error)
{
    g_autoptr(GArray) ranking = g_array_new(false, false, sizeof(PsimJobRun));
    g_array_set_clear_func(ranking, clear_run);
    for (guint i = 0; i < algorithms->len; i++) {
        PsimJobRun run = {.job = settings->job};
        run.job.algorithm = algorithms->pdata[i];
        g_array_append_val(ranking, run);
    }
    PsimJobRun *runs = (PsimJobRun *)(void *)ranking->data;
    if (!execute_all(settings, runs, ranking->len, error))
        return false;
    psim_runs_rank(ranking);
    if (runs[0].error)
        return fail(outputs, settings, &runs[0], error);

    g_autoptr(Report) report = ranking_report(runs, ranking->len);
    g_autoptr(Report) extras = report_new();
    report_section(extras, NULL, CARD_NARROW);
    if (settings->what_if && settings->format == FORMAT_TEXT)
        report_what_if_ranking(extras, runs, ranking->len);
    write_results(outputs, settings, runs, ranking->len, report, extras);
    if (!outputs_close(outputs, report, error))
        return false;
    for (guint i = 0; i < ranking->len; i++)
        if (!psim_is_refusal(runs[i].error) && !psim_run_check(&runs[i], error))
            return false;
    return true;
}

/* ---- Supervising: a user's code, or a deadline, may end the process at any moment ---- */

typedef struct {
    const Settings *settings;
    const GPtrArray *algorithms;
    Outputs *outputs;
    PsimJob job;
    Views *views; /* NULL for a ranking */
    GError *error;
} Work;

static bool do_work(Work *work, GError **error)
{
    return work->views ? run_one(work->settings, &work->job, work->views, work->outputs, error)
                       : run_several(work->settings, work->algorithms, work->outputs, error);
}

/* The reply is empty, or an exit status in one byte and then a message. */
static void reply_with(GString *reply, const GError *error)
{
    if (error)
        g_string_printf(reply, "%c%s", console_status(error), error->message);
}

static void work_in_worker(void *work, G_GNUC_UNUSED uint64_t task,
                           G_GNUC_UNUSED PsimWorker *worker, GString *reply)
{
    g_autoptr(GError) error = NULL;
    do_work(work, &error);
    fflush(NULL);
    reply_with(reply, error);
}

static void report_crash(void *data, G_GNUC_UNUSED uint64_t task, const GError *cause,
                         GString *reply)
{
    Work *work = data;
    if (work->views)
        fail(work->outputs, work->settings, &(PsimJobRun){work->job, .error = (GError *)cause},
             NULL);
    reply_with(reply, cause);
}

static void take_reply(void *work, G_GNUC_UNUSED uint64_t task, const GString *reply)
{
    if (reply->len > 0)
        ((Work *)work)->error =
            g_error_new_literal(PSIM_ERROR, (unsigned char)reply->str[0], reply->str + 1);
}

static bool supervise(Work *work, GError **error)
{
    PsimBatch batch = {
        .tasks = 1,
        .options = {1, console_keep_worker_going, NULL},
        .own_process = true,
        .stands_in = true,
        .data = work,
        .run = work_in_worker,
        .crashed = report_crash,
        .deliver = take_reply,
    };
    bool ran = psim_batch_run(&batch, error);
    g_autoptr(GError) failure = work->error;
    return ran && (!failure || psim_refuse(error, failure->code, "%s", failure->message));
}

static bool simulate(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(Setup) setup = {0};
    g_auto(Outputs) outputs = {0};
    const Settings *settings = &setup.settings;
    if (!setup_read(&setup, line, operands, error))
        return false;
    g_autoptr(GPtrArray) algorithms = algorithms_to_run(&setup, NULL, settings->what_if, error);
    if (!algorithms || !outputs_open(&outputs, settings, error))
        return false;
    setup_note_assumptions(&setup, algorithms);

    Work work = {settings, algorithms, &outputs, .job = settings->job};
    work.job.algorithm = algorithms->pdata[0];
    bool is_ranking = algorithms->len > 1;
    if (is_ranking ? !views_refuse(settings, line->given, true, error)
                   : !psim_job_check(&work.job, error))
        return false;
    g_autoptr(Views) views = is_ranking ? NULL : views_open(settings, &outputs, &work.job, error);
    if (!is_ranking && !views)
        return false;
    work.views = views;
    return settings->program || settings->wall_limit > 0 ? supervise(&work, error)
                                                         : do_work(&work, error);
}

const Command simulate_command = {
    .name = "run",
    .usage = "[MACHINE] --algo NAME[,NAME...] or --program FILE [settings] [-- ARGUMENTS]",
    .summary = "simulate; several names or a family give a ranked table",
    .example = "hypercube64 --algo quicksort",
    .run = simulate,
};
