/* Where a run's time went: by phase, and by what was busiest and what messages waited for. */
#include "report/run/runs.h"
#include "sim/units.h"

#include <string.h>

/* ---- The critical path by phase ---- */

static void add_term(GString *sum, const char *amount, const char *unit)
{
    g_string_append_printf(sum, "%s%s%s", sum->len > 0 ? " + " : "", amount, unit);
}

static void add_time_term(GString *sum, PsimTime time, const char *unit)
{
    if (time > 0)
        add_term(sum, psim_show_time_briefly(time).text, unit);
}

static void add_cost(Table *table, const PsimPath *path, const PsimMachine *machine)
{
    g_autoptr(GString) sum = g_string_new(NULL);
    if (!psim_has_plain_path(machine)) {
        add_time_term(sum, path->latency, " latency");
        add_time_term(sum, path->transfer, " transfer");
    } else if (path->transfers > 0) {
        add_term(sum, psim_show_count(path->transfers).text, "·α");
        add_term(sum, psim_show_size(path->bytes).text, "·β");
        add_time_term(sum, path->latency - (PsimTime)path->transfers * machine->alpha,
                      " hop latency");
    }
    add_time_term(sum, path->compute, " compute");
    add_time_term(sum, path->link, " link");
    add_time_term(sum, path->idle, " idle");
    table_cell(table, "%s", sum->len > 0 ? sum->str : "nothing");
}

static void add_phase(Table *table, const char *name, const PsimPath *path, const PsimJobRun *run)
{
    uint64_t whole = (uint64_t)run->outcome.result.time;
    table_cell(table, "%s", name);
    table_time(table, psim_path_time(path));
    table_cell(table, "%s", psim_show_share((uint64_t)psim_path_time(path), whole).text);
    add_cost(table, path, &run->job.machine);
}

static void add_phases(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    const PsimPathSums *sums = psim_paths_critical(trace->paths, &run->outcome.result);
    Table *table = report_table(report, "lrrw", "the critical path by phase");
    table_cells(table, "phase", "time", "share", "cost");
    for (int phase = 0; phase < sums->phase_count; phase++) {
        const char *name = psim_paths_phase_name(trace->paths, phase);
        if (psim_path_time(&sums->phases[phase]) > 0 && (*name || sums->phase_count > 1))
            add_phase(table, *name ? name : "(unnamed)", &sums->phases[phase], run);
    }
    add_phase(table, "whole run", &run->outcome.result.path, run);
}

/* ---- Names ---- */

static const char *const resource_nouns[PSIM_RESOURCE_KINDS] = {
    [PSIM_SEND_PORT] = "a send port",  [PSIM_CARD_OUT] = "the sender's card",
    [PSIM_CHANNEL] = "a channel",      [PSIM_CARD_IN] = "the receiver's card",
    [PSIM_MEMORY] = "a node's memory", [PSIM_RECEIVE_PORT] = "a receive port",
};

static const char *host_noun(const PsimTrace *trace)
{
    return psim_hosts_are_ranks(&trace->machine) ? "rank" : "node";
}

static PsimText host_name(const PsimTrace *trace, int host)
{
    PsimText name;
    int rank = psim_trace_rank(trace, host);
    if (psim_hosts_are_ranks(&trace->machine))
        g_snprintf(name.text, sizeof name.text, "rank %d (node %d)", rank,
                   psim_trace_node(trace, rank));
    else if (rank == host || rank == PSIM_NOBODY)
        g_snprintf(name.text, sizeof name.text, "node %d", host);
    else
        g_snprintf(name.text, sizeof name.text, "node %d (rank %d)", host, rank);
    return name;
}

static char *vertex_name(const PsimTrace *trace, int vertex)
{
    const PsimLayout *layout = &trace->machine.layout;
    return psim_hosts_are_ranks(&trace->machine) || layout->topology->is_switched
               ? psim_vertex_name(layout, vertex)
               : g_strdup(host_name(trace, vertex).text);
}

/* As in "from node 0 to node 1", "card 1 of node 3, inward" or "the memory of node 3". */
static char *resource_name(const PsimTrace *trace, const PsimResourceLoad *resource)
{
    const PsimLayout *layout = &trace->machine.layout;
    g_autofree char *from = vertex_name(trace, resource->from);
    g_autofree char *to = vertex_name(trace, resource->to);
    const char *way = resource->kind == PSIM_CARD_OUT ? "outward" : "inward";
    if (resource->kind == PSIM_MEMORY)
        return g_strconcat("the memory of ", from, NULL);
    if (resource->kind != PSIM_CHANNEL)
        return psim_cards(layout) > 1
                   ? g_strdup_printf("card %d of %s, %s", (int)resource->lane, from, way)
                   : g_strdup_printf("the card of %s, %s", from, way);
    if (layout->topology->lanes &&
        layout->topology->lanes(layout, resource->from, resource->to) > 1)
        return g_strdup_printf("from %s to %s in lane %" G_GINT64_FORMAT, from, to, resource->lane);
    return g_strdup_printf("from %s to %s", from, to);
}

char *booked_resource_name(const PsimTrace *trace, const PsimStep *booking)
{
    PsimResourceKind kind = booking->resource;
    if (kind == PSIM_SEND_PORT || kind == PSIM_RECEIVE_PORT)
        return g_strdup(kind == PSIM_SEND_PORT ? "the send port" : "the receive port");
    PsimResourceLoad resource = {kind, kind == PSIM_CARD_IN ? booking->to : booking->node,
                                 booking->to, .lane = booking->lane};
    g_autofree char *name = resource_name(trace, &resource);
    return g_strconcat(kind == PSIM_CHANNEL ? "the channel " : "", name, NULL);
}

/* ---- Loads ---- */

static PsimText share_of_run(const PsimTrace *trace, PsimTime time)
{
    return psim_show_share((uint64_t)time, (uint64_t)trace->end);
}

static void add_busiest_resource(Report *report, const PsimTrace *trace, const char *label,
                                 const PsimResourceLoad *load)
{
    if (!load)
        return;
    g_autofree char *name = resource_name(trace, load);
    report_fact(report, label, "the busiest%s, %s, carries %s in %s: %s of the run",
                trace->loads->lacks_channels ? " of the first million used" : "", name,
                psim_show_size_briefly(load->bytes).text,
                psim_show_count_of(load->transfers, "transfer").text,
                share_of_run(trace, load->busy).text);
}

static void add_busiest(Report *report, const PsimTrace *trace)
{
    const PsimLoads *loads = trace->loads;
    int busiest = psim_loads_busiest_host(loads);
    const PsimTime *busy = loads->hosts[busiest].busy, *in_node = loads->hosts[busiest].in_node;
    g_autofree char *within =
        g_strdup_printf(" over the network, and for %s and %s within its node",
                        share_of_run(trace, in_node[PSIM_LANE_SEND]).text,
                        share_of_run(trace, in_node[PSIM_LANE_RECEIVE]).text);
    report_fact(report, "busiest", "%s computes for %s of the run, sends for %s, receives for %s%s",
                host_name(trace, busiest).text, share_of_run(trace, busy[PSIM_LANE_COMPUTE]).text,
                share_of_run(trace, busy[PSIM_LANE_SEND] - in_node[PSIM_LANE_SEND]).text,
                share_of_run(trace, busy[PSIM_LANE_RECEIVE] - in_node[PSIM_LANE_RECEIVE]).text,
                trace->machine.inside.ranks > 1 ? within : "");

    const PsimResourceLoad *out = psim_loads_busiest(loads, PSIM_CARD_OUT);
    const PsimResourceLoad *in = psim_loads_busiest(loads, PSIM_CARD_IN);
    if (trace->machine.inside.ranks > 1)
        add_busiest_resource(report, trace, "card", in && out && in->busy > out->busy ? in : out);
    if (trace->machine.layout.topology->channel || trace->machine.switching != PSIM_PIPELINED)
        add_busiest_resource(report, trace, "channel", psim_loads_busiest(loads, PSIM_CHANNEL));
    add_busiest_resource(report, trace, "memory", psim_loads_busiest(loads, PSIM_MEMORY));
}

/* ---- Waiting ---- */

static GString *waits_in_words(const PsimLoads *loads)
{
    static const PsimResourceKind in_order[] = {PSIM_SEND_PORT, PSIM_RECEIVE_PORT, PSIM_CHANNEL,
                                                PSIM_CARD_OUT,  PSIM_CARD_IN,      PSIM_MEMORY};
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(in_order); i++) {
        const PsimWaits *waits = &loads->waits[in_order[i]];
        if (waits->transfers > 0)
            g_string_append_printf(
                words, "%s%s waited for %s, %s on average and %s at most",
                words->len > 0 ? "; " : "", psim_show_count_of(waits->transfers, "transfer").text,
                resource_nouns[in_order[i]],
                psim_show_time_briefly((PsimTime)(waits->total / waits->transfers)).text,
                psim_show_time_briefly(waits->longest).text);
    }
    return words;
}

/* A pipelined message is on the critical path for as long as it holds what the next step needs. */
static void add_bottleneck(Report *report, const PsimPathSums *path, PsimTime time)
{
    PsimTime held[PSIM_RESOURCE_KINDS];
    memcpy(held, path->held, sizeof held);
    held[PSIM_CARD_OUT] += held[PSIM_CARD_IN];
    PsimResourceKind most = 0;
    for (PsimResourceKind kind = 0; kind < PSIM_RESOURCE_KINDS; kind++)
        most = held[kind] > held[most] ? kind : most;
    if (held[most] > 0)
        report_fact(report, "bottleneck", "%s (%s) of the critical path is spent waiting for %s",
                    psim_show_time_briefly(held[most]).text,
                    psim_show_share((uint64_t)held[most], (uint64_t)time).text,
                    most == PSIM_CARD_OUT ? "a node's card" : resource_nouns[most]);
}

static void add_waiting(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    g_autoptr(GString) words = waits_in_words(trace->loads);
    PsimTime time = run->outcome.result.time;
    const PsimPathSums *path = psim_paths_critical(trace->paths, &run->outcome.result);
    if (words->len == 0)
        report_fact(report, "waiting", "no transfer waited for a port or a channel");
    else if (trace->machine.switching == PSIM_PIPELINED)
        report_fact(report, "waiting", "%s", words->str);
    else if (path->queued == 0)
        report_fact(report, "waiting", "%s; none of that is on the critical path", words->str);
    else
        report_fact(report, "waiting", "%s; %s (%s) of the critical path is such queueing",
                    words->str, psim_show_time_briefly(path->queued).text,
                    psim_show_share((uint64_t)path->queued, (uint64_t)time).text);
    if (words->len > 0)
        add_bottleneck(report, path, time);
}

static void add_imbalance(Report *report, const PsimTrace *trace)
{
    PsimSpread spread = psim_trace_computing(trace);
    const char *host = host_noun(trace);
    if (spread.most == 0)
        report_fact(report, "imbalance", "none: no %s spends time computing", host);
    else if (spread.most == spread.least)
        report_fact(report, "imbalance", "none: every %s computes for %s", host,
                    psim_show_time_briefly(spread.most).text);
    else if (spread.most - spread.mean < spread.mean / 100)
        report_fact(report, "imbalance", "under 1%%: the %ss compute for %s to %s each", host,
                    psim_show_time_briefly(spread.least).text,
                    psim_show_time_briefly(spread.most).text);
    else
        report_fact(
            report, "imbalance", "%s computes for %s, %s times the mean of %s; the least is %s",
            host_name(trace, spread.busiest).text, psim_show_time_briefly(spread.most).text,
            psim_show_number((double)spread.most / (double)MAX(spread.mean, 1), 3).text,
            psim_show_time_briefly(spread.mean).text, psim_show_time_briefly(spread.least).text);
}

void report_bottlenecks(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    report_section(report, "Where the time went", CARD_NARROW);
    add_phases(report, trace, run);
    report_section(report, NULL, CARD_NARROW);
    add_busiest(report, trace);
    add_waiting(report, trace, run);
    add_imbalance(report, trace);
    report_best_change(report, run,
                       psim_paths_critical(trace->paths, &run->outcome.result)->savings);
}
