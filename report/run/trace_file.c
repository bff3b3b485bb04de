#include "report/run/trace_file.h"

#include "report/format/json.h"
#include "report/format/rows.h"
#include "study/trace/trace.h"

/* ---- CSV: a row for each transfer ---- */

static Record *transfer_record(const PsimStep *step)
{
    Record *record = record_new();
    record_count(record, "message", step->message);
    record_count(record, "from", (uint64_t)step->node);
    record_count(record, "to", (uint64_t)step->to);
    record_count(record, "bytes", step->bytes);
    record_count(record, "start_ps", (uint64_t)step->start);
    record_count(record, "end_ps", (uint64_t)step->end);
    record_count(record, "ready_ps", (uint64_t)step->ready);
    record_count(record, "hops", (uint64_t)step->hops);
    record_count(record, "source", (uint64_t)step->rank);
    record_count(record, "destination", (uint64_t)step->destination);
    record_count_if(record, "tag", step->tag >= 0, (uint64_t)step->tag);
    record_text(record, "phase", step->phase);
    record_text(record, "site", step->site);
    return record;
}

static void begin_csv(GString *text)
{
    g_autoptr(Record) record = transfer_record(&(PsimStep){0});
    append_csv_header(text, record);
}

static void append_transfer(GString *text, const PsimStep *step)
{
    if (step->kind != PSIM_STEP_TRANSFER)
        return;
    g_autoptr(Record) record = transfer_record(step);
    append_row(text, FORMAT_CSV, record);
}

const TraceFormat csv_trace = {begin_csv, .step = append_transfer};

/* ---- The Trace Event Format of Perfetto and chrome://tracing ----
 * A node is a process and its three lanes are threads. The viewers count nanoseconds, so the exact
 * times are among the arguments. */

/* Ends are rounded, not durations, or neighbouring slices could overlap. */
static uint64_t nanoseconds(PsimTime time)
{
    return ((uint64_t)time + PSIM_NS / 2) / PSIM_NS;
}

static void json_microseconds(GString *text, const char *name, uint64_t time_ns)
{
    char digits[32];
    g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT ".%03d", time_ns / 1000,
               (int)(time_ns % 1000));
    json_literal(text, name, digits);
}

/* Perfetto takes an id of 0 for the kernel's, and wants no two threads to share one. */
static void begin_event(GString *text, const char *type, const char *name, int node, PsimLane lane)
{
    json_open(g_string_append_c(text, ','), NULL, '{');
    json_text(text, "ph", type);
    json_text(text, "name", name);
    json_count(text, "pid", (uint64_t)node * PSIM_LANE_COUNT + 1);
    json_count(text, "tid", (uint64_t)node * PSIM_LANE_COUNT + 1 + lane);
}

static void end_event(GString *text)
{
    json_close(text, '}');
    g_string_append_c(text, '\n');
}

/* Each event has a line, and every later one starts with a comma. */
static void begin_events(GString *text)
{
    json_open(text, NULL, '{');
    json_text(text, "displayTimeUnit", "ns");
    json_open(text, "traceEvents", '[');
    json_open(g_string_append_c(text, '\n'), NULL, '{');
    json_text(text, "ph", "M");
    json_text(text, "name", "process_labels");
    json_count(text, "pid", 1);
    json_count(text, "tid", 1);
    json_open(text, "args", '{');
    json_text(text, "labels", "psim");
    json_close(text, '}');
    end_event(text);
}

static void end_events(GString *text)
{
    json_close(text, ']');
    end_event(text);
}

static void append_track(GString *text, const char *kind, int node, PsimLane lane, const char *name,
                         int place)
{
    char title[32];
    g_snprintf(title, sizeof title, "%s_name", kind);
    begin_event(text, "M", title, node, lane);
    json_open(text, "args", '{');
    json_text(text, "name", name);
    json_close(text, '}');
    end_event(text);

    g_snprintf(title, sizeof title, "%s_sort_index", kind);
    begin_event(text, "M", title, node, lane);
    json_open(text, "args", '{');
    json_count(text, "sort_index", (uint64_t)place);
    json_close(text, '}');
    end_event(text);
}

/* Perfetto sorts the names as text, so the numbers are padded. */
static void append_node(GString *text, int node, int rank, int nodes)
{
    static const char *const lanes[PSIM_LANE_COUNT] = {"compute", "send", "receive"};
    int digits = g_snprintf(NULL, 0, "%d", nodes - 1);
    g_autofree char *name = g_strdup_printf("node %0*d (rank %d)", digits, node, rank);
    append_track(text, "process", node, PSIM_LANE_COMPUTE, name, rank);
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++)
        append_track(text, "thread", node, lane, lanes[lane], (int)lane);
}

static void append_slice(GString *text, const PsimStep *step, int node, PsimLane lane)
{
    static const char *const kinds[] = {"transfer", "compute", "link", "idle"};
    bool is_transfer = step->kind == PSIM_STEP_TRANSFER;
    bool is_named = step->phase && (is_transfer || step->kind == PSIM_STEP_COMPUTE);
    begin_event(text, "X", is_named ? step->phase : kinds[step->kind], node, lane);
    json_text(text, "cat", kinds[step->kind]);
    json_microseconds(text, "ts", nanoseconds(step->start));
    json_microseconds(text, "dur", nanoseconds(step->end) - nanoseconds(step->start));

    json_open(text, "args", '{');
    json_count(text, "step", step->id);
    json_count(text, "cause", step->cause);
    json_count(text, "start_ps", (uint64_t)step->start);
    json_count(text, "end_ps", (uint64_t)step->end);
    json_count(text, "bytes", step->bytes);
    if (is_transfer) {
        json_count(text, "message", step->message);
        json_count(text, "source", (uint64_t)step->rank);
        json_count(text, "destination", (uint64_t)step->destination);
        json_text(text, "site", step->site);
    } else {
        json_count(text, "ops", step->ops);
    }
    json_close(text, '}');
    end_event(text);
}

/* An arrow's end belongs to the slice around it, so it keeps clear of the slice's edges. */
static void append_arrow_end(GString *text, const PsimStep *step, int node, PsimLane lane)
{
    bool is_tail = lane == PSIM_LANE_SEND;
    uint64_t start = nanoseconds(step->start);
    uint64_t duration = nanoseconds(step->end) - start;
    begin_event(text, is_tail ? "s" : "f", "message", node, lane);
    json_text(text, "cat", "transfer");
    json_count(text, "id", step->id);
    json_microseconds(text, "ts", start + duration * (is_tail ? 1 : 7) / 8);
    if (!is_tail)
        json_text(text, "bp", "e");
    end_event(text);
}

static void append_step(GString *text, const PsimStep *step)
{
    if (step->kind != PSIM_STEP_TRANSFER) {
        append_slice(text, step, step->node, PSIM_LANE_COMPUTE);
        return;
    }
    append_slice(text, step, step->node, PSIM_LANE_SEND);
    append_arrow_end(text, step, step->node, PSIM_LANE_SEND);
    append_slice(text, step, step->to, PSIM_LANE_RECEIVE);
    append_arrow_end(text, step, step->to, PSIM_LANE_RECEIVE);
}

static void append_stuck(GString *text, const PsimLeftover *operation, int node)
{
    g_autofree char *words = psim_leftover_describe(operation);
    g_autofree char *name = g_strconcat("stuck: ", words, NULL);
    begin_event(text, "i", name, node, PSIM_LANE_COMPUTE);
    json_text(text, "cat", "stuck");
    json_microseconds(text, "ts", nanoseconds(operation->since));
    end_event(text);
}

const TraceFormat perfetto_trace = {begin_events, append_step, append_stuck, append_node,
                                    end_events};
