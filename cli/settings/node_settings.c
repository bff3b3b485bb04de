/* The settings of a node's computing, of its accelerator, and of the BSP model. */
#include "cli/input/quantity.h"
#include "cli/settings/settings.h"
#include "cli/settings/slow_nodes.h"
#include "report/run/conditions.h"
#include "sim/units.h"

#include <string.h>

enum { LONGEST_LINE = 1 << 30, MOST_CORES = 1 << 24 };

/* ---- Values with a form of their own ---- */

static bool read_line(const Setting *setting, const char *text, PsimTime time_unit, void *line,
                      GError **error)
{
    return setting_size.parse(setting, text, time_unit, line, error) &&
           (*(uint64_t *)line >= sizeof(float) ||
            psim_refuse(error, PSIM_ERROR_INPUT,
                        "a line of %s cannot hold a 4-byte number: give 4B or more",
                        psim_show_size(*(uint64_t *)line).text));
}

static void record_line(Record *record, const Setting *setting, const void *line)
{
    setting_size.record(record, setting, line);
}

static bool read_jitter(G_GNUC_UNUSED const Setting *setting, const char *text,
                        G_GNUC_UNUSED PsimTime time_unit, void *value, GError **error)
{
    PsimRatio *share = value;
    return parse_number(text, share, error) &&
           (share->numerator <= share->denominator ||
            psim_refuse(error, PSIM_ERROR_INPUT,
                        "this is %s%%, and jitter is at most 100%%: write a share such as 5%% or "
                        "0.05, or use slow_nodes",
                        psim_show_number(100 * psim_ratio_value(*share), 6).text));
}

static bool read_slow_factor(G_GNUC_UNUSED const Setting *setting, const char *text,
                             G_GNUC_UNUSED PsimTime time_unit, void *factor, GError **error)
{
    return parse_slow_factor(text, factor, error);
}

static void record_number(Record *record, const Setting *setting, const void *number)
{
    setting_number.record(record, setting, number);
}

static bool read_slow_nodes(G_GNUC_UNUSED const Setting *setting, const char *text,
                            G_GNUC_UNUSED PsimTime time_unit, void *list, GError **error)
{
    return parse_slow_nodes(text, list, error);
}

static void record_slow_nodes(Record *record, const Setting *setting, const void *value)
{
    const PsimNodeList *list = value;
    g_autofree char *text = list->count > 0 ? spell_slow_nodes(*list) : NULL;
    record_text(record, setting_field_name(setting, "").text, text);
}

static bool read_bsp_cost(G_GNUC_UNUSED const Setting *setting, const char *text,
                          PsimTime time_unit, void *value, GError **error)
{
    PsimBspCost *cost = value;
    size_t length = strlen(text) - (g_str_has_suffix(text, "/word") ? strlen("/word") : 0);
    g_autofree char *time = g_strndup(text, length);
    cost->is_given = true;
    return parse_time(time, time_unit, &cost->time, error);
}

static void record_bsp_cost(Record *record, const Setting *setting, const void *value)
{
    const PsimBspCost *cost = value;
    setting_time.record(record, setting, cost->is_given ? &cost->time : NULL);
}

static const SettingType line_type = {"SIZE", sizeof(uint64_t), read_line, .record = record_line};
static const SettingType jitter_type = {"SHARE", sizeof(PsimRatio), read_jitter,
                                        .record = record_number};
static const SettingType factor_type = {"X", sizeof(PsimRatio), read_slow_factor,
                                        .record = record_number};
static const SettingType slow_nodes_type = {"LIST",          sizeof(PsimNodeList),
                                            read_slow_nodes, record_slow_nodes,
                                            .is_list = true, .is_map = true};
static const SettingType bsp_cost_type = {"TIME", sizeof(PsimBspCost), read_bsp_cost,
                                          .record = record_bsp_cost};

/* ---- The tables ---- */

static bool has_slow_nodes(const PsimJob *job)
{
    return job->machine.uneven.slow_nodes.count > 0;
}

static bool check_slow_nodes(Settings *settings, const Assignments *given, GError **error)
{
    PsimNodeList *list = &settings->job.machine.uneven.slow_nodes;
    int nodes = settings->job.machine.layout.nodes;
    for (size_t i = 0; i < list->count; i++) {
        if (list->ranges[i].last < nodes)
            continue;
        list->count = 0;
        return assignment_refuse(error, assignments_find(given, "slow-nodes"),
                                 "there is no node %d: %s", list->ranges[i].last,
                                 psim_show_choice_of_node(nodes).text);
    }
    return true;
}

static bool has_accelerator(const PsimJob *job)
{
    return psim_has_accelerator(&job->machine);
}

static const Setting node_table[] = {
    {"node-rate", 0, &setting_rate, SETTING_AT(job.machine.node.op_cost), "unlimited",
     .help = "operations a second on one core, such as 1Gop/s"},
    {"node-cores", 0, &setting_int, SETTING_AT(job.machine.node.cores), "1",
     "they multiply the rate, and share the memory's bandwidth", .least = 1, .most = MOST_CORES},
    {"node-memory-bandwidth", 0, &setting_bandwidth, SETTING_AT(job.machine.node.byte_cost),
     "unlimited", .help = "bytes a second through a node's memory"},
    {"node-line", 0, &line_type, SETTING_AT(job.machine.node.line), "64B",
     "the bytes that memory fetches at once", .most = LONGEST_LINE},
    {"slow-nodes", 0, &slow_nodes_type, SETTING_AT(job.machine.uneven.slow_nodes),
     .help = "nodes that compute more slowly, as in 3,8-11; 3:1.5 has its own factor"},
    {"slow-factor", 0, &factor_type, SETTING_AT(job.machine.uneven.slow_factor), "2",
     "how many times as long they take", .applies = has_slow_nodes},
    {"jitter", 0, &jitter_type, SETTING_AT(job.machine.uneven.jitter), "0",
     .help = "each computation takes up to this much longer at random, such as 10%"},
    {0},
};

#define ACCELERATOR(member) SETTING_AT(job.machine.accelerator.member)

static const Setting accelerator_table[] = {
    {"accelerator-rate", 0, &setting_rate, ACCELERATOR(processor.op_cost),
     .help = "operations a second, such as 4Top/s", .applies = has_accelerator},
    {"accelerator-memory-bandwidth", 0, &setting_bandwidth, ACCELERATOR(processor.byte_cost),
     .help = "bytes a second through its own memory", .applies = has_accelerator},
    {"accelerator-line", 0, &line_type, ACCELERATOR(processor.line), "64B",
     "the bytes that its memory fetches at once", .most = LONGEST_LINE, .applies = has_accelerator},
    {"accelerator-link", 0, &setting_bandwidth, ACCELERATOR(link_cost),
     .help = "bytes a second between it and the node", .applies = has_accelerator},
    {"accelerator-link-latency", 0, &setting_time, ACCELERATOR(link_latency), "0",
     "what each copy over the link adds", .applies = has_accelerator},
    {0},
};

static const Setting bsp_table[] = {
    {"bsp-g", 0, &bsp_cost_type, SETTING_AT(job.machine.bsp.g),
     .help = "g: the time for a word (default: its bytes at β)"},
    {"bsp-l", 0, &bsp_cost_type, SETTING_AT(job.machine.bsp.l),
     .help = "L: the time for a barrier (default: as simulated)"},
    {"bsp-word", 0, &setting_size, SETTING_AT(job.machine.bsp.word), "8B",
     "the size of the words that h counts", .least = 1, .most = LONGEST_LINE},
    {0},
};

const SettingSection node_settings = {
    .title = "A node",
    .settings = node_table,
    .describes_machine = true,
    .finish = check_slow_nodes,
};

const SettingSection accelerator_settings = {
    .title = "A node's accelerator",
    .settings = accelerator_table,
    .describes_machine = true,
};

const SettingSection bsp_settings = {
    .title = "The BSP model",
    .settings = bsp_table,
    .describes_machine = true,
};
