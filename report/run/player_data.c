/* A run for the player; report/web/run.js describes the fields. */
#include "report/run/player_writer.h"

#include <math.h>

/* These keep a page under 10 MB, and quick to open. */
enum {
    MOST_STUCK = 4096,
    ACTIVITY_COLUMNS = 1024,
};

guint name_number(const Writer *writer, const char *name)
{
    void *known;
    if (g_hash_table_lookup_extended(writer->numbers, name ? name : "", NULL, &known))
        return GPOINTER_TO_UINT(known);
    char *copy = g_strdup(name ? name : "");
    g_hash_table_insert(writer->numbers, copy, GUINT_TO_POINTER(writer->names->len));
    g_ptr_array_add(writer->names, copy);
    return writer->names->len - 1;
}

void write_items(GString *json, const uint64_t *counts, size_t length)
{
    for (size_t i = 0; i < length; i++)
        json_count(json, NULL, counts[i]);
}

void write_list(GString *json, const uint64_t *counts, size_t length)
{
    json_open(json, NULL, '[');
    write_items(json, counts, length);
    json_close(json, ']');
}

/* ---- The steps ---- */

/* The player has kinds of its own for the bookings of ports. */
enum { KIND_SEND_PORT = PSIM_STEP_BOOKING + 1, KIND_RECEIVE_PORT };

static int kind_of(const PsimStep *step)
{
    if (step->kind != PSIM_STEP_BOOKING)
        return (int)step->kind;
    return step->resource == PSIM_SEND_PORT      ? KIND_SEND_PORT
           : step->resource == PSIM_RECEIVE_PORT ? KIND_RECEIVE_PORT
                                                 : PSIM_STEP_BOOKING;
}

static void write_step(const Writer *writer, const PsimStep *step, PsimTime previous_start)
{
    const PsimTrace *trace = writer->trace;
    GString *json = writer->json;
    PsimStepRanks places = step_places(trace, step);
    json_open(json, NULL, '[');
    write_items(json,
                COUNTS(kind_of(step), step->start - previous_start, step->end - step->start,
                       places.from, name_number(writer, step->phase), step->bytes, step->ops));
    if (step->message > 0)
        write_items(json, COUNTS(places.to, step->rank, step->destination));
    if (step->kind == PSIM_STEP_TRANSFER) {
        write_items(json, COUNTS(step->latency, step->start - step->ready));
        json_signed(json, NULL, MAX(step->tag, -1));
        json_count(json, NULL, name_number(writer, step->site));
        json_count(json, NULL, step->message - 1);
    } else if (step->kind == PSIM_STEP_BOOKING) {
        g_autofree char *resource = booked_resource_name(trace, step);
        json_count(json, NULL, name_number(writer, resource));
    }
    json_close(json, ']');
}

static int by_start(const void *first, const void *second)
{
    const PsimStep *a = *(const PsimStep *const *)first, *b = *(const PsimStep *const *)second;
    return (a->start > b->start) - (a->start < b->start);
}

/* Cards, channels and memory have no lanes, so their bookings show only on the critical path. */
static void write_steps(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    GString *json = writer->json;
    g_autoptr(GPtrArray) critical = psim_trace_critical_steps(trace, writer->run);
    g_autofree bool *is_critical = g_new0(bool, trace->steps->len + 1);
    for (guint i = 0; i < critical->len; i++)
        is_critical[((const PsimStep *)critical->pdata[i])->id] = true;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        if (kind_of(step) != PSIM_STEP_BOOKING || is_critical[step->id])
            g_ptr_array_add(shown, (void *)step);
    }
    g_ptr_array_sort(shown, by_start);

    const PsimStep *const *steps = (const PsimStep *const *)shown->pdata;
    json_open(json, "steps", '[');
    for (guint i = 0; i < shown->len; i++)
        write_step(writer, steps[i], i > 0 ? steps[i - 1]->start : 0);
    json_close(json, ']');
    json_open(json, "critical", '[');
    for (guint i = 0; i < shown->len; i++)
        if (is_critical[steps[i]->id])
            json_count(json, NULL, i);
    json_close(json, ']');
    json_open(json, "background", '[');
    for (guint i = 0; i < shown->len; i++)
        if (steps[i]->in_background)
            json_count(json, NULL, i);
    json_close(json, ']');
}

static void write_messages(const Writer *writer)
{
    const PsimHoldings *holdings = writer->trace->holdings;
    const GArray *messages = writer->trace->messages->list;
    json_open(writer->json, "messages", '[');
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *cargo =
            holdings ? cargo_in_words(holdings, holdings->cargoes->pdata[i]) : NULL;
        write_list(writer->json, COUNTS(g_array_index(messages, PsimMessage, i).round,
                                        name_number(writer, cargo)));
    }
    json_close(writer->json, ']');
}

static void write_activity(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    GString *json = writer->json;
    json_signed(json, "keptUntil", psim_trace_is_whole(trace) ? trace->end : trace->kept_until);
    if (psim_trace_is_whole(trace)) {
        json_literal(json, "activity", NULL);
        return;
    }
    report_paragraph(
        writer->omissions,
        "Of the run's %s steps, the first %s (up to %s) can be played and zoomed into. "
        "Beyond them the timeline shows how busy the ranks were. All totals count every step.",
        psim_show_count(trace->step_count).text, psim_show_count(trace->steps->len).text,
        psim_show_time_briefly(trace->kept_until).text);
    json_open(json, "activity", '[');
    for (int band = 0; band < trace->bands.count; band++) {
        g_autofree PsimShares *shares =
            psim_activity_sample(trace->activity, band, trace->end, ACTIVITY_COLUMNS);
        json_open(json, NULL, '[');
        for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++) {
            json_open(json, NULL, '[');
            /* Rounded up, so that one busy rank among thousands shows. */
            for (int column = 0; column < ACTIVITY_COLUMNS; column++)
                json_signed(json, NULL, (int)ceil(100 * fmin(shares[column].of[lane], 1) - 1e-6));
            json_close(json, ']');
        }
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_traffic(GString *json, const PsimTrace *trace)
{
    const PsimBandTraffic *traffic = trace->traffic;
    json_open(json, "traffic", '[');
    for (int from = 0; from < trace->bands.count; from++) {
        json_open(json, NULL, '[');
        for (int to = 0; to < trace->bands.count; to++, traffic++)
            write_list(json, COUNTS(traffic->messages, traffic->bytes));
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_stuck(const Writer *writer)
{
    g_autoptr(GPtrArray) stuck = psim_stuck_operations(writer->run);
    GString *json = writer->json;
    json_open(json, "stuck", '[');
    for (guint i = 0; i < MIN(stuck->len, MOST_STUCK); i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        g_autofree char *words = psim_leftover_describe(operation);
        json_open(json, NULL, '{');
        json_signed(json, "rank", operation->rank);
        json_signed(json, "peer", operation->peer);
        json_signed(json, "since", operation->since);
        json_text(json, "words", words);
        json_close(json, '}');
    }
    json_close(json, ']');
    if (stuck->len > MOST_STUCK)
        report_paragraph(writer->omissions, "Of %s stuck operations, the first %s are marked.",
                         psim_show_count(stuck->len).text, psim_show_count(MOST_STUCK).text);
}

void append_player_data(GString *json, const PsimTrace *trace, const PsimJobRun *run,
                        Report *omissions)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {json, trace, run, omissions, names, numbers};
    json_open(json, NULL, '{');
    json_signed(json, "ranks", trace->bands.ranks);
    json_signed(json, "bandSize", trace->bands.size);
    json_signed(json, "end", trace->end);
    json_literal(json, "isPipelined",
                 trace->machine.switching == PSIM_PIPELINED ? "true" : "false");
    write_steps(&writer);
    write_messages(&writer);
    write_activity(&writer);
    write_traffic(json, trace);
    write_machine(&writer);
    write_keys(&writer);
    write_holdings(&writer);
    write_stuck(&writer);
    json_open(json, "names", '[');
    for (guint i = 0; i < names->len; i++)
        json_text(json, NULL, names->pdata[i]);
    json_close(json, ']');
    json_close(json, '}');
}
