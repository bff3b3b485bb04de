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

static void append_transfer(GString *text, G_GNUC_UNUSED const PsimMachine *machine,
                            const PsimStep *step)
{
    if (step->kind != PSIM_STEP_TRANSFER)
        return;
    g_autoptr(Record) record = transfer_record(step);
    append_row(text, FORMAT_CSV, record);
}

const TraceFormat csv_trace = {begin_csv, .step = append_transfer};

/* ---- The Trace Event Format of Perfetto and chrome://tracing ----
 * A host is a process and its lanes are threads. The viewers count nanoseconds, so the exact times
 * are among the arguments. */

/* A rank that shares its node has two more ports, for the messages within it. */
enum { LOCAL_LANES = 2, ALL_LANES = PSIM_LANE_COUNT + LOCAL_LANES };

typedef struct {
    uint64_t process, thread;
} Track;

static int lane_count(const PsimMachine *machine)
{
    return machine->inside.ranks > 1 ? ALL_LANES : PSIM_LANE_COUNT;
}

/* Perfetto takes an id of 0 for the kernel's, and wants no two threads to share one. */
static Track track_of(const PsimMachine *machine, int host, int lane)
{
    uint64_t process = (uint64_t)host * (uint64_t)lane_count(machine) + 1;
    return (Track){process, process + (uint64_t)lane};
}

static Track own_track(const PsimMachine *machine, int rank, int node, int lane)
{
    return track_of(machine, psim_hosts_are_ranks(machine) ? rank : node, lane);
}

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

static void begin_event(GString *text, const char *type, const char *name, Track track)
{
    json_open(g_string_append_c(text, ','), NULL, '{');
    json_text(text, "ph", type);
    json_text(text, "name", name);
    json_count(text, "pid", track.process);
    json_count(text, "tid", track.thread);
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

static void append_track(GString *text, const char *kind, Track track, const char *name, int place)
{
    char title[32];
    g_snprintf(title, sizeof title, "%s_name", kind);
    begin_event(text, "M", title, track);
    json_open(text, "args", '{');
    json_text(text, "name", name);
    json_close(text, '}');
    end_event(text);

    g_snprintf(title, sizeof title, "%s_sort_index", kind);
    begin_event(text, "M", title, track);
    json_open(text, "args", '{');
    json_count(text, "sort_index", (uint64_t)place);
    json_close(text, '}');
    end_event(text);
}

/* Perfetto sorts the names as text, so the numbers are padded. */
static void append_rank(GString *text, const PsimMachine *machine, int rank, int node)
{
    static const char *const lanes[ALL_LANES] = {"compute", "send", "receive", "send in the node",
                                                 "receive in the node"};
    int node_digits = g_snprintf(NULL, 0, "%d", machine->layout.nodes - 1);
    int rank_digits =
        machine->inside.ranks > 1 ? g_snprintf(NULL, 0, "%d", psim_rank_count(machine) - 1) : 1;
    g_autofree char *name =
        g_strdup_printf("node %0*d (rank %0*d)", node_digits, node, rank_digits, rank);
    append_track(text, "process", own_track(machine, rank, node, 0), name, rank);
    for (int lane = 0; lane < lane_count(machine); lane++)
        append_track(text, "thread", own_track(machine, rank, node, lane), lanes[lane], lane);
}

static const char *const step_kinds[] = {"transfer", "compute", "link", "idle", "overhead", "port"};

static const char *name_of(const PsimStep *step)
{
    bool is_named = step->phase && (step->message > 0 || step->kind == PSIM_STEP_COMPUTE);
    return is_named ? step->phase : step_kinds[step->kind];
}

static void append_arguments(GString *text, const PsimStep *step)
{
    json_open(text, "args", '{');
    json_count(text, "step", step->id);
    json_count(text, "cause", step->cause);
    json_count(text, "start_ps", (uint64_t)step->start);
    json_count(text, "end_ps", (uint64_t)step->end);
    json_count(text, "bytes", step->bytes);
    if (step->message > 0) {
        json_count(text, "message", step->message);
        json_count(text, "source", (uint64_t)step->rank);
        json_count(text, "destination", (uint64_t)step->destination);
        json_text(text, "site", step->site);
    } else {
        json_count(text, "ops", step->ops);
    }
    json_close(text, '}');
}

static void append_slice(GString *text, const PsimStep *step, Track track)
{
    begin_event(text, "X", name_of(step), track);
    json_text(text, "cat", step_kinds[step->kind]);
    json_microseconds(text, "ts", nanoseconds(step->start));
    json_microseconds(text, "dur", nanoseconds(step->end) - nanoseconds(step->start));
    append_arguments(text, step);
    end_event(text);
}

/* An arrow's end belongs to the slice around it, so it keeps clear of the slice's edges. */
static void append_arrow_end(GString *text, const PsimStep *step, Track track, bool is_tail)
{
    uint64_t start = nanoseconds(step->start);
    uint64_t duration = nanoseconds(step->end) - start;
    begin_event(text, is_tail ? "s" : "f", "message", track);
    json_text(text, "cat", "transfer");
    json_count(text, "id", step->id);
    json_microseconds(text, "ts", start + duration * (is_tail ? 1 : 7) / 8);
    if (!is_tail)
        json_text(text, "bp", "e");
    end_event(text);
}

/* Pipelined transfers overlap, and so does work in the background. Only asynchronous slices may. */
static void append_overlapping(GString *text, const PsimStep *step, const char *name, Track track)
{
    for (int is_end = 0; is_end <= 1; is_end++) {
        begin_event(text, is_end ? "e" : "b", name, track);
        json_text(text, "cat", step_kinds[step->kind]);
        json_count(text, "id", step->id);
        json_microseconds(text, "ts", nanoseconds(is_end ? step->end : step->start));
        if (!is_end)
            append_arguments(text, step);
        end_event(text);
    }
}

static void append_step(GString *text, const PsimMachine *machine, const PsimStep *step)
{
    Track own = own_track(machine, step->rank, step->node, PSIM_LANE_COMPUTE);
    if (step->in_background)
        append_overlapping(text, step, "background", own);
    else if (step->message == 0)
        append_slice(text, step, own);
    else if (step->kind == PSIM_STEP_TRANSFER && machine->switching == PSIM_PIPELINED)
        append_overlapping(text, step, "incoming", track_of(machine, step->destination, 0));
    for (int lane = PSIM_LANE_SEND; lane <= PSIM_LANE_RECEIVE; lane++) {
        int host = psim_host_in_lane(machine, step, lane);
        if (host == PSIM_NOBODY)
            continue;
        Track track =
            track_of(machine, host, lane + (step->level == PSIM_BETWEEN_NODES ? 0 : LOCAL_LANES));
        append_slice(text, step, track);
        if (step->kind == PSIM_STEP_TRANSFER)
            append_arrow_end(text, step, track, lane == PSIM_LANE_SEND);
    }
}

static void append_stuck(GString *text, const PsimMachine *machine, const PsimLeftover *operation,
                         int node)
{
    g_autofree char *words = psim_leftover_describe(operation);
    g_autofree char *name = g_strconcat("stuck: ", words, NULL);
    begin_event(text, "i", name, own_track(machine, operation->rank, node, PSIM_LANE_COMPUTE));
    json_text(text, "cat", "stuck");
    json_microseconds(text, "ts", nanoseconds(operation->since));
    end_event(text);
}

const TraceFormat perfetto_trace = {begin_events, append_step, append_stuck, append_rank,
                                    end_events};
