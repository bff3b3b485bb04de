#include "cli/run/views.h"

#include "algorithms/sort/family/family.h"
#include "cli/output/console.h"
#include "report/run/runs.h"
#include "report/run/trace_file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STEPS_KEPT = 100000, STEPS_SHOWN = 12, BUFFER_BYTES = 1 << 16 };

/* The views that need a trace. Each has its own, so that none depends on the others, but the
 * stages are read from the page's if there is one. */
typedef enum { STAGES, TIMELINE, EXPLANATION, PLOT, PAGE, TRACED_VIEWS } TracedView;

struct Views {
    const Settings *settings;
    const Outputs *outputs;
    PsimObserver observer; /* passes everything on */
    PsimTrace traces[TRACED_VIEWS];
    PsimObserver observers[TRACED_VIEWS]; /* all zeros for a view that is not in use */
    uint64_t steps;

    const TraceFormat *trace_format;
    OutputFile *trace_file, *keys_file;
    GString *buffer;
};

/* ---- --trace: every step, written as it happens ---- */

static void flush_buffer(Views *views, size_t least)
{
    if (views->buffer->len >= least) {
        output_write_string(views->trace_file, views->buffer);
        g_string_truncate(views->buffer, 0);
    }
}

static bool open_trace_file(Views *views, const char *path, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    g_autofree char *shown = g_filename_display_name(path);
    if (!g_str_has_suffix(name, ".csv") && !g_str_has_suffix(name, ".json"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "--trace %s: the name says nothing of the format: end it in .json for "
                           "Perfetto, or in .csv for a table of transfers",
                           shown);
    views->trace_format = g_str_has_suffix(name, ".csv") ? &csv_trace : &perfetto_trace;
    views->trace_format->begin(views->buffer);
    views->trace_file = output_open_as(path, FILE_TRACE, error);
    return views->trace_file != NULL;
}

static bool close_trace_file(Views *views, const PsimJobRun *run, GError **error)
{
    const TraceFormat *format = views->trace_format;
    const PsimMachine *machine = &run->job.machine;
    g_autofree int *nodes = psim_job_place(&run->job);
    g_autoptr(GPtrArray) stuck = psim_stuck_operations(run);
    for (guint i = 0; format->stuck && i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        format->stuck(views->buffer, machine, operation,
                      psim_placed_node(machine, nodes, operation->rank));
        flush_buffer(views, BUFFER_BYTES);
    }
    for (int rank = 0; format->rank && rank < psim_ranks(&run->job); rank++) {
        format->rank(views->buffer, machine, rank, psim_placed_node(machine, nodes, rank));
        flush_buffer(views, BUFFER_BYTES);
    }
    if (format->end)
        format->end(views->buffer);
    flush_buffer(views, 0);
    return output_commit(views->trace_file, error);
}

/* ---- --output-keys: the sorted keys, one a line ---- */

static bool open_keys_file(Views *views, PsimJob *job, GError **error)
{
    if (job->workload.no_data)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "with --no-data there are no keys for --output-keys: leave one out");
    job->workload.sort.keep_output = true;
    views->keys_file = output_open_as(views->settings->output_keys, FILE_KEYS, error);
    return views->keys_file != NULL;
}

static bool write_keys(OutputFile *file, PsimVector keys, GError **error)
{
    for (size_t i = 0; i < keys.count; i++) {
        char line[24];
        int length = snprintf(line, sizeof line, "%" G_GINT64_FORMAT "\n", psim_key(keys, i));
        output_write(file, line, (size_t)length);
    }
    return output_commit(file, error);
}

/* ---- Watching the run ---- */

#define TELL_EACH(views, function, ...)                                                            \
    for (const PsimObserver *each = (views)->observers; each < (views)->observers + TRACED_VIEWS;  \
         each++)                                                                                   \
        if (each->function)                                                                        \
    each->function(each->data, __VA_ARGS__)

static void tell_step(void *data, const PsimStep *step)
{
    Views *views = data;
    views->steps++;
    TELL_EACH(views, step, step);
    if (views->trace_file) {
        views->trace_format->step(views->buffer, &views->settings->job.machine, step);
        flush_buffer(views, BUFFER_BYTES);
    }
}

static void tell_keys(void *views, int rank, PsimTime now, PsimVector keys, const char *label)
{
    TELL_EACH((Views *)views, keys, rank, now, keys, label);
}

static void tell_finish(void *views, int rank, PsimTime now)
{
    TELL_EACH((Views *)views, finish, rank, now);
}

static void tell_changed_keys(void *views, int rank, PsimTime now, PsimVector keys)
{
    TELL_EACH((Views *)views, keys_changed, rank, now, keys);
}

static void tell_details(void *views, int rank, const char *text)
{
    TELL_EACH((Views *)views, explain, rank, text);
}

static void tell_send(void *views, uint64_t message, int rank, int destination, PsimVector contents)
{
    TELL_EACH((Views *)views, send, message, rank, destination, contents);
}

static void tell_receive(void *views, int rank)
{
    TELL_EACH((Views *)views, receive, rank);
}

static void tell_delivery(void *views, uint64_t message, PsimTime now)
{
    TELL_EACH((Views *)views, deliver, message, now);
}

static void watch(Views *views, TracedView view, PsimJob *job, PsimTracePlan plan)
{
    PsimObserver *all = &views->observer;
    psim_trace_start(&views->traces[view], job, plan, &views->observers[view]);
    if (views->observers[view].keys) {
        all->keys = tell_keys;
        all->keys_changed = tell_changed_keys;
        all->explain = tell_details;
    }
    if (plan.data) {
        all->send = tell_send;
        all->receive = tell_receive;
        all->deliver = tell_delivery;
    }
    job->options.observer = all;
}

static bool shows_stages(const Settings *settings, const PsimJob *job)
{
    const PsimFamily *family = job->algorithm->family;
    return settings->steps && (family == &psim_sort_family || family->contract);
}

Views *views_open(const Settings *settings, const Outputs *outputs, PsimJob *job, GError **error)
{
    g_autoptr(Views) views = g_new(Views, 1);
    *views = (Views){settings,
                     outputs,
                     {tell_step, .finish = tell_finish, .data = views},
                     .buffer = g_string_new(NULL)};
    bool is_sort = job->algorithm->family == &psim_sort_family;
    if (shows_stages(settings, job) && psim_ranks(job) > PSIM_MOST_RANKS_WITH_KEYS) {
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_LIMIT,
                    "--steps shows at most %d nodes: use fewer, as in -p 4%s",
                    PSIM_MOST_RANKS_WITH_KEYS, is_sort ? " -n 16" : "");
        return NULL;
    }
    if ((settings->trace && !open_trace_file(views, settings->trace, error)) ||
        (settings->output_keys && is_sort && !open_keys_file(views, job, error)))
        return NULL;

    if (settings->trace)
        job->options.observer = &views->observer;
    if (shows_stages(settings, job) && !outputs->page)
        watch(views, STAGES, job, (PsimTracePlan){.data = true});
    if (settings->timeline)
        watch(views, TIMELINE, job, TIMELINE_TEXT_PLAN);
    if (settings->explain)
        watch(views, EXPLANATION, job, (PsimTracePlan){STEPS_KEPT, .paths = true, .loads = true});
    if (outputs->plot)
        watch(views, PLOT, job, TIMELINE_SVG_PLAN);
    if (outputs->page)
        watch(views, PAGE, job, PAGE_PLAN);
    return g_steal_pointer(&views);
}

/* ---- After the run ---- */

/* The views' text goes to standard error unless it follows a summary. */
static Terminal terminal_for(const Settings *settings, const PsimJobRun *run)
{
    if (settings->format != FORMAT_TEXT || run->error)
        return console_terminal(STDERR_FILENO);
    bool is_file = settings->output && strcmp(settings->output, "-") != 0;
    return console_terminal(is_file ? -1 : STDOUT_FILENO);
}

static void explain(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    if (run->outcome.result.time == 0) {
        report_section(report, "The critical path", CARD_NARROW);
        report_paragraph(report, "nothing took any time, so there is no critical path");
        return;
    }
    report_critical_steps(report, trace, run, STEPS_SHOWN);
    report_bottlenecks(report, trace, run);
}

static void add_text(const Views *views, const PsimJobRun *run, Report *report)
{
    const Settings *settings = views->settings;
    bool has_reruns = settings->what_if && !run->error && settings->format == FORMAT_TEXT;
    report_section(report, NULL, CARD_NARROW);
    if (has_reruns || run->what_if.does_not_repeat)
        report_what_if(report, run);
    if (has_reruns && !settings->explain)
        report_best_change(report, run, NULL);
    if (shows_stages(settings, &run->job))
        report_stages(report, &views->traces[views->outputs->page ? PAGE : STAGES], run);
    if (settings->timeline)
        report_timeline(report, &views->traces[TIMELINE], run, terminal_for(settings, run));
    if (settings->explain && !run->error)
        explain(report, &views->traces[EXPLANATION], run);
}

static bool save_plot(const Views *views, const PsimJobRun *run, GError **error)
{
    g_autoptr(Figure) figure = timeline_plot(&views->traces[PLOT], run);
    return save_figure(views->outputs->plot, figure, error);
}

static bool save_page(const Views *views, const PsimJobRun *run, GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    append_run_page(html, &views->traces[PAGE], run);
    return output_finish(views->outputs->page, html, error);
}

bool views_close(Views *views, const PsimJobRun *run, Report *report, GError **error)
{
    for (TracedView view = 0; view < TRACED_VIEWS; view++)
        psim_trace_finish(&views->traces[view], run);
    add_text(views, run, report);
    if (views->steps == 0 && psim_is_refusal(run->error)) /* nothing happened to write about */
        return true;
    return (!views->trace_file || close_trace_file(views, run, error)) &&
           (!views->outputs->plot || save_plot(views, run, error)) &&
           (!views->outputs->page || save_page(views, run, error)) &&
           (!views->keys_file || !psim_run_check(run, NULL) ||
            write_keys(views->keys_file, run->outcome.sort.output, error));
}

void views_free(Views *views)
{
    for (TracedView view = 0; view < TRACED_VIEWS; view++)
        psim_trace_clear(&views->traces[view]);
    g_clear_pointer(&views->trace_file, output_free);
    g_clear_pointer(&views->keys_file, output_free);
    g_string_free(views->buffer, true);
    g_free(views);
}

bool views_refuse(const Settings *settings, const Assignments *given, bool is_ranking,
                  GError **error)
{
    const char *name = settings->what_if && !is_ranking ? "what-if"
                       : settings->steps                ? "steps"
                       : settings->timeline             ? "timeline"
                       : settings->explain              ? "explain"
                       : settings->trace                ? "trace"
                       : settings->output_keys          ? "output-keys"
                                                        : NULL;
    return !name ||
           assignment_refuse(error, assignments_find(given, name), "this is for a single run: %s",
                             is_ranking ? "name one algorithm" : "leave it out");
}
