/* What a run was asked to do, and on what machine, in words. */
#include "algorithms/collective/cost.h"
#include "mpi/program.h"
#include "report/run/runs.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

/* ---- The machine ---- */

char *network_in_brief(const PsimMachine *machine)
{
    if (machine->times.count > 0)
        return g_strdup_printf("measured times, %s", psim_show_bandwidth(machine->beta).text);
    return g_strdup_printf("α = %s, β = %s", psim_show_time(machine->alpha).text,
                           psim_show_time_per_byte(machine->beta).text);
}

static GString *link_in_words(PsimLink link)
{
    GString *text = g_string_new(NULL);
    const PsimMeasuredTime *points = link.times.points;
    if (link.times.count > 0)
        g_string_printf(text, "measured, from %s at %s to %s at %s",
                        psim_show_time(points[0].time).text, psim_show_size(points[0].bytes).text,
                        psim_show_time(points[link.times.count - 1].time).text,
                        psim_show_size(points[link.times.count - 1].bytes).text);
    else
        g_string_printf(text, "α = %s", psim_show_time(link.alpha).text);
    g_string_append_printf(text, ", β = %s (%s)", psim_show_time_per_byte(link.beta).text,
                           psim_show_bandwidth(link.beta).text);
    if (link.gap > 0)
        g_string_append_printf(text, ", gap %s", psim_show_time(link.gap).text);
    if (link.overhead > 0)
        g_string_append_printf(text, ", overhead %s", psim_show_time(link.overhead).text);
    return text;
}

static void add_inner_link(Report *report, const PsimMachine *machine, PsimLevel level,
                           const char *label)
{
    PsimLink link = psim_link(machine, level);
    const char *prefix = psim_level_prefix(level);
    g_autoptr(GString) text = link_in_words(link);
    if (psim_link_is_free(&link))
        report_fact(report, label, "the link is free: give --%salpha and --%sbandwidth", prefix,
                    prefix);
    else
        report_fact(report, label, "%s", text->str);
}

static void add_ranks(Report *report, const PsimMachine *machine)
{
    static const char *const levels[] = {"core", "socket", "node"};
    int ranks = psim_rank_count(machine), room = psim_ranks_per_node(machine);
    int most = psim_locate(machine, 0).ranks, used = psim_nodes_used(machine);
    g_autoptr(GPtrArray) phrases = phrases_new();
    phrases_add(phrases, "%s", psim_show_count((uint64_t)ranks).text);
    phrases_add(
        phrases, "%s%s on each %s%s", ranks % most != 0 || ranks / most != used ? "up to " : "",
        psim_show_count((uint64_t)most).text, used < machine->layout.nodes ? "of " : "node",
        used < machine->layout.nodes ? psim_show_count_of((uint64_t)used, "node").text : "");
    if (room > 1)
        phrases_add(phrases, "mapped by %s", levels[machine->map_by]);
    if (room > 1 && machine->inside.socket_ranks > 0)
        phrases_add(phrases, "%s to a socket",
                    psim_show_count((uint64_t)machine->inside.socket_ranks).text);
    if (room > 1)
        phrases_add(phrases, "%s a node",
                    psim_show_count_of((uint64_t)psim_cards(&machine->layout), "card").text);
    g_autofree char *text = phrases_join(phrases);
    report_fact(report, "ranks", "%s", text);
}

static void add_network(Report *report, const PsimMachine *machine)
{
    g_autoptr(GString) text = link_in_words(psim_link(machine, PSIM_BETWEEN_NODES));
    if (machine->hop_latency > 0)
        g_string_append_printf(text, ", %s a hop", psim_show_time(machine->hop_latency).text);
    PsimRatio bytes_per_ps = {machine->beta.denominator, machine->beta.numerator};
    PsimTime startup = psim_startup_time(machine);
    bool has_threshold = machine->beta.numerator > 0 && startup > 0 && machine->times.count == 0;
    if (has_threshold)
        g_string_append_printf(
            text, ", so n* = %s",
            psim_show_size_briefly((uint64_t)psim_time_for(bytes_per_ps, (uint64_t)startup)).text);
    report_fact(report, "network", "%s", text->str);
    if (has_threshold)
        report_fact(report, "",
                    "n* is the size of message whose transfer takes as long as its latency");
}

/* A program pays for memory only in its reductions, and in messages within a node. `run` may be
 * NULL. */
static void add_node(Report *report, const PsimProcessor *node, const PsimJobRun *run)
{
    bool is_program = run && psim_is_program(&run->job) && run->outcome.result.local_messages == 0;
    g_autofree char *memory =
        is_program && psim_all_work(&run->outcome.result.work).bytes == 0
            ? g_strdup("")
            : g_strconcat(", memory bandwidth ", psim_show_bandwidth(node->byte_cost).text,
                          is_program ? " (for reductions only)" : "", NULL);
    g_autofree char *cores =
        node->cores > 1
            ? g_strdup_printf(" on each of %s cores", psim_show_count((uint64_t)node->cores).text)
            : g_strdup("");
    if (psim_processor_is_free(node))
        report_fact(report, "node", "computing is free");
    else
        report_fact(report, "node", "rate %s%s%s", psim_show_rate(node->op_cost).text, cores,
                    memory);
    if (node->memory_latency > 0)
        report_fact(report, "cache", "%s, and %s for a miss", psim_show_size(node->cache).text,
                    psim_show_time(node->memory_latency).text);
}

static void add_accelerator(Report *report, const PsimAccelerator *accelerator)
{
    PsimTime latency = accelerator->link_latency;
    g_autofree char *each_copy =
        latency > 0 ? g_strdup_printf(" and %s a copy", psim_show_time(latency).text)
                    : g_strdup("");
    report_fact(report, "accelerator", "rate %s, memory bandwidth %s, link %s%s",
                psim_show_rate(accelerator->processor.op_cost).text,
                psim_show_bandwidth(accelerator->processor.byte_cost).text,
                psim_show_bandwidth(accelerator->link_cost).text, each_copy);
}

char *spell_slow_nodes(PsimNodeList list)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < list.count; i++) {
        const PsimNodeRange *range = &list.ranges[i];
        g_string_append_printf(text, "%s%d", i > 0 ? ", " : "", range->first);
        if (range->last > range->first)
            g_string_append_printf(text, "-%d", range->last);
        if (range->factor.numerator > 0)
            g_string_append_printf(text, ":%s", psim_spell_number(range->factor).text);
    }
    return g_string_free(text, false);
}

static void add_slow_nodes(Report *report, const PsimUnevenness *uneven)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const PsimNodeRange *ranges = uneven->slow_nodes.ranges;
    for (size_t first = 0, end = 0; first < uneven->slow_nodes.count; first = end) {
        PsimRatio factor = ranges[first].factor;
        g_autoptr(GArray) alike = g_array_new(false, false, sizeof(PsimNodeRange));
        for (; end < uneven->slow_nodes.count && psim_ratio_equal(ranges[end].factor, factor);
             end++)
            g_array_append_vals(alike, &(PsimNodeRange){ranges[end].first, ranges[end].last, {0}},
                                1);
        g_autofree char *nodes = spell_slow_nodes((PsimNodeList){alike->len, (void *)alike->data});
        bool is_one = alike->len == 1 && ranges[first].first == ranges[first].last;
        g_string_append_printf(
            text, is_one ? "%snode %s takes %s times as long" : "%snodes %s take %s times as long",
            first > 0 ? "; " : "", nodes,
            psim_spell_number(factor.numerator > 0 ? factor : uneven->slow_factor).text);
    }
    report_fact(report, "slow nodes", "%s", text->str);
}

void report_machine(Report *report, const PsimMachine *machine, const PsimJobRun *run)
{
    g_autofree char *layout = psim_layout_describe(&machine->layout);
    const char *forwarding = machine->startup == PSIM_STARTUP_ONCE
                                 ? ", store-and-forward with one start-up"
                                 : ", store-and-forward";
    const char *held = machine->switching == PSIM_CUT_THROUGH ? ", cut-through" : forwarding;
    report_fact(report, "machine", "%s%s", layout,
                machine->switching == PSIM_PIPELINED ? ", pipelined"
                : machine->layout.topology->channel  ? held
                                                     : "");
    bool shares_nodes = machine->inside.ranks > 1;
    if (shares_nodes || psim_rank_count(machine) != machine->layout.nodes)
        add_ranks(report, machine);
    add_network(report, machine);
    if (shares_nodes)
        add_inner_link(report, machine, PSIM_IN_NODE, "in a node");
    if (shares_nodes && machine->inside.has_socket_link)
        add_inner_link(report, machine, PSIM_IN_SOCKET, "in a socket");
    add_node(report, &machine->node, run);
    if (psim_has_accelerator(machine))
        add_accelerator(report, &machine->accelerator);
    if (machine->uneven.slow_nodes.count > 0)
        add_slow_nodes(report, &machine->uneven);
    if (machine->uneven.jitter.numerator > 0)
        report_fact(report, "jitter", "each computation takes up to %s%% longer, at random",
                    psim_show_number(100 * psim_ratio_value(machine->uneven.jitter), 6).text);
}

/* ---- The workload ---- */

GPtrArray *workload_phrases(const PsimJobRun *run, bool with_pieces)
{
    const PsimJob *job = &run->job;
    const PsimFamily *family = job->algorithm->family;
    const PsimWorkload *workload = &job->workload;
    GPtrArray *phrases = phrases_new();
    if (psim_has_values(job))
        phrases_add(phrases, "%s of 8 B (%s)",
                    psim_show_count_of(psim_elements(job), "number").text, family->size_meaning);
    else if (family->sized_in == PSIM_SIZED_IN_BYTES)
        phrases_add(phrases, "%s (%s)", psim_show_size(workload->bytes).text, family->size_meaning);
    if (family->sized_in == PSIM_SIZED_IN_KEYS)
        phrases_add(phrases, "%s %s", psim_show_count(workload->keys).text,
                    workload->keys == 1 ? family->size_of_one : family->size_meaning);
    for (const Topic *const *topic = topics; *topic; topic++)
        if ((*topic)->workload)
            (*topic)->workload(phrases, run);
    if (with_pieces && run->outcome.pieces > 0)
        phrases_add(phrases, "k = %s", psim_show_count_of(workload->pieces, "piece").text);
    if (family->has_peer && psim_ranks(job) > 1)
        phrases_add(phrases, "from rank %d to %d", workload->root, workload->peer);
    else if (family->has_root)
        phrases_add(phrases, "root %d", workload->root);
    if (workload->iterations > 1)
        phrases_add(phrases, "%s times", psim_show_count(workload->iterations).text);
    if (job->placement != PSIM_PLACEMENT_AUTO)
        phrases_add(phrases, "%s placement", psim_placement_names[job->placement]);
    return phrases;
}

char *run_in_brief(const PsimJobRun *run, bool with_pieces)
{
    const PsimMachine *machine = &run->job.machine;
    g_autoptr(GPtrArray) phrases = workload_phrases(run, with_pieces);
    g_autofree char *workload = phrases_join(phrases);
    g_autofree char *layout = psim_machine_describe(machine);
    g_autofree char *network = network_in_brief(machine);
    return g_strdup_printf("%s%s%s · %s", workload, *workload ? " · " : "", layout, network);
}
