/* --trace: every step, written to a file as it happens. */
#include "cli/output/output_file.h"
#include "cli/report/view.h"
#include "cli/trace/trace_format.h"

enum { BATCH_BYTES = 1 << 16 };

typedef struct {
    const TraceFormat *format;
    OutputFile *file;
    GString *batch;
    uint64_t steps;
} TraceFile;

static void write_batch(TraceFile *trace, size_t least)
{
    if (trace->batch->len >= least) {
        output_write_string(trace->file, trace->batch);
        g_string_truncate(trace->batch, 0);
    }
}

static void write_step(void *state, const PsimStep *step)
{
    TraceFile *trace = state;
    trace->steps++;
    trace->format->step(trace->batch, step);
    write_batch(trace, BATCH_BYTES);
}

static const TraceFormat *format_of(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, csv_trace.extension))
        return &csv_trace;
    return g_str_has_suffix(name, perfetto_trace.extension) ? &perfetto_trace : NULL;
}

static bool open_file(void *state, Run *run, PsimObserver *observer, GError **error)
{
    TraceFile *trace = state;
    const char *path = run->settings.trace;
    g_autofree char *shown = g_filename_display_name(path);
    trace->format = format_of(path);
    if (!trace->format)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "--trace %s: the name says nothing of the format: end it in .json for "
                           "Perfetto, or in .csv for a table of transfers",
                           shown);
    trace->file = output_open(path, error);
    trace->batch = g_string_new(NULL);
    trace->format->begin(trace->batch);
    *observer = (PsimObserver){.step = write_step, .data = trace};
    return trace->file != NULL;
}

static bool close_file(void *state, const Run *run, G_GNUC_UNUSED GString *page, GError **error)
{
    TraceFile *trace = state;
    const TraceFormat *format = trace->format;
    if (never_ran(run, trace->steps))
        return true;
    g_autofree int *nodes = psim_job_place(&run->settings.job);
    g_autoptr(GPtrArray) stuck = stuck_operations(run);
    for (guint i = 0; format->stuck && i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        format->stuck(trace->batch, operation, nodes ? nodes[operation->rank] : operation->rank);
        write_batch(trace, BATCH_BYTES);
    }
    for (int rank = 0; format->node && rank < psim_ranks(&run->settings.job); rank++) {
        format->node(trace->batch, nodes ? nodes[rank] : rank, rank);
        write_batch(trace, BATCH_BYTES);
    }
    g_string_append(trace->batch, format->ending ? format->ending : "");
    write_batch(trace, 0);
    return output_commit(trace->file, error);
}

static void clear(void *state)
{
    TraceFile *trace = state;
    g_clear_pointer(&trace->file, output_free);
    if (trace->batch)
        g_string_free(trace->batch, true);
}

const View trace_view = {
    .setting = "trace",
    .state_size = sizeof(TraceFile),
    .open = open_file,
    .close = close_file,
    .clear = clear,
};
