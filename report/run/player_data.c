/* A run for the player; report/web/run.js describes the fields. */
#include "report/figures/machine_svg.h"
#include "report/run/player_writer.h"

#include <math.h>

/* These keep a page under 10 MB, and quick to open. */
enum {
    MOST_CHANNELS = 20000,
    MOST_ROUTE_HOPS = 100000,
    MOST_STUCK = 4096,
    ACTIVITY_COLUMNS = 1024,
};

/* On a dense machine, unused links would hide the used ones, and more used ones are slow to draw.
 */
enum { MOST_NODES_FULLY_LINKED = 16, MOST_CHORDS = 4096 };

static bool is_dense(const PsimLayout *layout)
{
    return layout->topology->channel
               ? layout->nodes * layout->topology->degree(layout, 0) > MOST_CHANNELS
               : layout->nodes > MOST_NODES_FULLY_LINKED;
}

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

static void write_steps(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    GString *json = writer->json;
    json_open(json, "steps", '[');
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        json_open(json, NULL, '[');
        write_items(json, COUNTS(step->kind, step->start - (i > 0 ? step[-1].start : 0),
                                 step->end - step->start, psim_trace_rank(trace, step->node),
                                 name_number(writer, step->phase), step->bytes, step->ops));
        if (step->kind == PSIM_STEP_TRANSFER) {
            write_items(json, COUNTS(psim_trace_rank(trace, step->to), step->rank,
                                     step->destination, step->latency, step->start - step->ready));
            json_signed(json, NULL, MAX(step->tag, -1));
            json_count(json, NULL, name_number(writer, step->site));
            json_count(json, NULL, step->message - 1);
        }
        json_close(json, ']');
    }
    json_close(json, ']');

    g_autoptr(GPtrArray) critical = psim_trace_critical_steps(trace, writer->run);
    json_open(json, "critical", '[');
    for (guint i = 0; i < critical->len; i++)
        json_count(json, NULL, ((const PsimStep *)critical->pdata[i])->id - 1);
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
                json_signed(json, NULL, (int)ceil(100 * shares[column].of[lane] - 1e-6));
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

/* ---- The machine ---- */

static void write_nodes(GString *json, const PsimTrace *trace)
{
    const PsimLayout *layout = &trace->machine.layout;
    json_open(json, "nodes", '[');
    for (int rank = 0; rank < trace->bands.ranks; rank++) {
        int node = psim_trace_node(trace, rank);
        PsimPoint place = layout->topology->position(layout, node);
        const PsimTime *busy = trace->loads->nodes[node].busy;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        json_open(json, NULL, '[');
        json_signed(json, NULL, node);
        json_literal(json, NULL, g_ascii_formatd(digits, sizeof digits, "%.5f", place.x));
        json_literal(json, NULL, g_ascii_formatd(digits, sizeof digits, "%.5f", place.y));
        write_items(json,
                    COUNTS(busy[PSIM_LANE_COMPUTE], busy[PSIM_LANE_SEND], busy[PSIM_LANE_RECEIVE]));
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_links(GString *json, const PsimTrace *trace)
{
    const PsimLayout *layout = &trace->machine.layout;
    bool are_drawn = !is_dense(layout);
    json_open(json, "links", '[');
    for (int vertex = 0; are_drawn && vertex < psim_vertex_count(layout); vertex++) {
        for (int i = 0; i < layout->topology->degree(layout, vertex); i++) {
            int other = layout->topology->neighbour(layout, vertex, i);
            if (vertex < other)
                write_list(json,
                           COUNTS(psim_trace_rank(trace, vertex), psim_trace_rank(trace, other)));
        }
    }
    json_close(json, ']');
}

static void write_channels(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    g_autoptr(GPtrArray) channels = psim_loads_channels(trace->loads);
    guint most = is_dense(&trace->machine.layout) ? MOST_CHORDS : MOST_CHANNELS;
    json_open(writer->json, "channels", '[');
    for (guint i = 0; i < MIN(channels->len, most); i++) {
        const PsimChannelLoad *channel = channels->pdata[i];
        write_list(writer->json, COUNTS(psim_trace_rank(trace, channel->from),
                                        psim_trace_rank(trace, channel->to), channel->busy,
                                        channel->bytes, channel->transfers));
    }
    json_close(writer->json, ']');
    if (channels->len > most)
        report_paragraph(writer->omissions, "Only the %s busiest channels%s are coloured.",
                         psim_show_count(most).text,
                         trace->loads->lacks_channels ? " of the first million used" : "");
}

static void write_routes(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    int hops = 0;
    json_open(writer->json, "routes", '{');
    for (guint i = 0; i < trace->steps->len && hops <= MOST_ROUTE_HOPS; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        if (step->hops < 2 ||
            !g_hash_table_add(written, GINT_TO_POINTER(step->node * MOST_NODES_DRAWN + step->to)))
            continue;
        g_autofree char *ends = g_strdup_printf("%d %d", psim_trace_rank(trace, step->node),
                                                psim_trace_rank(trace, step->to));
        json_open(writer->json, ends, '[');
        PsimRoute route = psim_route(&trace->machine.layout, step->node, step->to);
        while (psim_route_next(&route) && route.to != step->to)
            json_signed(writer->json, NULL, psim_trace_rank(trace, route.to));
        json_close(writer->json, ']');
        hops += step->hops;
    }
    json_close(writer->json, '}');
    if (hops > MOST_ROUTE_HOPS)
        report_paragraph(writer->omissions,
                         "Later messages are drawn straight, not along their routes.");
}

static void write_machine(const Writer *writer)
{
    if (writer->trace->machine.layout.nodes > MOST_NODES_DRAWN) {
        report_paragraph(writer->omissions, "The machine is drawn only up to %s nodes.",
                         psim_show_count(MOST_NODES_DRAWN).text);
        json_literal(writer->json, "machine", NULL);
        return;
    }
    json_open(writer->json, "machine", '{');
    write_nodes(writer->json, writer->trace);
    write_links(writer->json, writer->trace);
    write_channels(writer);
    write_routes(writer);
    json_close(writer->json, '}');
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
