/* The settings of a node's computing, of its accelerator, and of the BSP model. */
#include "algorithms/algorithm.h"
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/settings.h"
#include "mpi/program.h"
#include "report/run/runs.h"
#include "sim/intern.h"
#include "sim/units.h"

#include <string.h>

/* ---- Slow nodes, as in `3, 8-11, 20:1.5` ---- */

static SETTING_PARSER(read_slow_factor)
{
    PsimRatio *factor = value;
    if (!parse_number(text, factor, error))
        return false;
    return (factor->numerator > 0 && factor->numerator >= factor->denominator) ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "a factor of %s is no slower: give 1 or more, such as 2 for twice as long",
                       psim_spell_number(*factor).text);
}

/* Reads the digits at `*at`, and moves past them. */
static bool read_node(const char **at, uint64_t *node)
{
    char *end;
    if (!g_ascii_isdigit(**at))
        return false;
    *node = g_ascii_strtoull(*at, &end, 10);
    *at = end;
    return true;
}

static bool read_range(const char *item, PsimNodeRange *range, GError **error)
{
    const char *at = item, *last_digits = item;
    uint64_t first = 0;
    bool is_valid = read_node(&at, &first);
    uint64_t last = first;
    if (is_valid && *at == '-') {
        last_digits = ++at;
        is_valid = read_node(&at, &last) && last >= first;
    }
    Excerpt shown = excerpt(item, -1);
    if (!is_valid || (*at != '\0' && *at != ':'))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' is not a node: write 3, or 8-11 for a range, or 3:1.5 for a node "
                           "with its own factor",
                           shown.text);
    if (last >= PSIM_MAX_NODES)
        return psim_refuse(error, PSIM_ERROR_INPUT, "there is no node %s: a machine has at most %s",
                           excerpt(last_digits, at - last_digits).text,
                           psim_show_count_of(PSIM_MAX_NODES, "node").text);
    *range = (PsimNodeRange){(int)first, (int)last, {0}};
    return *at == '\0' || read_slow_factor(NULL, at + 1, 0, &range->factor, error);
}

static int by_first_node(const void *a, const void *b)
{
    return ((const PsimNodeRange *)a)->first - ((const PsimNodeRange *)b)->first;
}

static SETTING_PARSER(read_slow_nodes)
{
    static const char *const spellings[][2] = {
        {"..", "-"}, {"--", "-"}, {"–", "-"}, {": ", ":"}, {" - ", "-"}};
    g_autoptr(GString) plain = g_string_new(g_ascii_strcasecmp(text, "none") == 0 ? "" : text);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);

    if (g_regex_match_simple(":\\d+,\\d+($|[,; ])", plain->str, 0, 0))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' has two readings: write a factor with a point, as in 3:1.5, or "
                           "put a space before the next node",
                           excerpt(text, -1).text);

    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(PsimNodeRange));
    g_auto(GStrv) items = g_strsplit_set(plain->str, ",; \t\n[]{}", -1);
    for (char **item = items; *item; item++) {
        PsimNodeRange range;
        if (**item == '\0')
            continue;
        if (!read_range(*item, &range, error))
            return false;
        g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, by_first_node);
    const PsimNodeRange *sorted = (const void *)ranges->data;
    for (guint i = 1; i < ranges->len; i++)
        if (sorted[i].first <= sorted[i - 1].last)
            return psim_refuse(error, PSIM_ERROR_INPUT, "node %d is listed twice: keep one",
                               sorted[i].first);
    *(PsimNodeList *)value = (PsimNodeList){ranges->len, psim_intern(ranges)};
    return true;
}

enum { LONGEST_LINE = 1 << 30, MOST_CORES = 1 << 24 };

/* ---- Values with a form of their own ---- */

static SETTING_PARSER(read_line)
{
    return setting_size.parse(setting, text, time_unit, value, error) &&
           (*(uint64_t *)value >= sizeof(float) ||
            psim_refuse(error, PSIM_ERROR_INPUT,
                        "a line of %s cannot hold a 4-byte number: give 4B or more",
                        psim_show_size(*(uint64_t *)value).text));
}

static SETTING_PARSER(read_jitter)
{
    PsimRatio *share = value;
    return parse_number(text, share, error) &&
           (share->numerator <= share->denominator ||
            psim_refuse(error, PSIM_ERROR_INPUT,
                        "this is %s%%, and jitter is at most 100%%: write a share such as 5%% or "
                        "0.05, or use slow_nodes",
                        psim_show_number(100 * psim_ratio_value(*share), 6).text));
}

static void record_slow_nodes(Record *record, const Setting *setting, const void *value)
{
    const PsimNodeList *list = value;
    g_autofree char *text = list->count > 0 ? spell_slow_nodes(*list) : NULL;
    record_text(record, setting_field_name(setting, "").text, text);
}

static SETTING_PARSER(read_bsp_cost)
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

static const SettingType line_type = {"SIZE", sizeof(uint64_t), read_line,
                                      .record = record_count_setting};
static const SettingType jitter_type = {"SHARE", sizeof(PsimRatio), read_jitter,
                                        .record = record_number_setting};
static const SettingType factor_type = {"X", sizeof(PsimRatio), read_slow_factor,
                                        .record = record_number_setting};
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

/* What users' own algorithms do is not known. */
static bool is_shipped(const PsimJob *job)
{
    return psim_algorithm_find(job->algorithm->name) == job->algorithm;
}

static bool computes(const PsimJob *job)
{
    const PsimFamily *family = job->algorithm->family;
    return !is_shipped(job) || family->reduces || family->is_kernel ||
           family->sized_in == PSIM_SIZED_IN_KEYS;
}

static bool uses_memory(const PsimJob *job)
{
    return computes(job) || job->machine.inside.ranks > 1;
}

static bool pays_for_computing(const PsimJob *job)
{
    return computes(job) &&
           (!is_shipped(job) || job->options.offload || !psim_computing_is_free(&job->machine));
}

static bool offloads(const PsimJob *job)
{
    return job->options.offload || (!is_shipped(job) && !psim_is_program(job));
}

static bool takes_supersteps(const PsimJob *job)
{
    return is_shipped(job) ? g_str_has_prefix(job->algorithm->name, "bsp-") : !psim_is_program(job);
}

static const Setting node_table[] = {
    {"node-rate", 0, &setting_rate, SETTING_AT(job.machine.node.op_cost), "unlimited",
     .help = "operations a second on one core, such as 1Gop/s", .matters = computes},
    {"node-cores", 0, &setting_int, SETTING_AT(job.machine.node.cores), "1",
     "they multiply the rate; a node's ranks share them, and its memory", .least = 1,
     .most = MOST_CORES, .matters = pays_for_computing},
    {"node-memory-bandwidth", 0, &setting_bandwidth, SETTING_AT(job.machine.node.byte_cost),
     "unlimited", .help = "bytes a second through a node's memory", .matters = uses_memory},
    {"node-line", 0, &line_type, SETTING_AT(job.machine.node.line), "64B",
     "the bytes that memory fetches at once", .most = LONGEST_LINE, .matters = computes},
    {"slow-nodes", 0, &slow_nodes_type, SETTING_AT(job.machine.uneven.slow_nodes),
     .help = "nodes that compute more slowly, as in 3,8-11; 3:1.5 has its own factor",
     .matters = pays_for_computing},
    {"slow-factor", 0, &factor_type, SETTING_AT(job.machine.uneven.slow_factor), "2",
     "how many times as long they take", .applies = has_slow_nodes, .matters = pays_for_computing},
    {"jitter", 0, &jitter_type, SETTING_AT(job.machine.uneven.jitter), "0",
     .help = "each computation takes up to this much longer at random, such as 10%",
     .matters = pays_for_computing},
    {0},
};

static bool pays_for_misses(const PsimJob *job)
{
    return computes(job) && job->machine.node.memory_latency > 0;
}

static const Setting cache_table[] = {
    {"node-cache", 0, &setting_size, SETTING_AT(job.machine.node.cache), "0",
     "scattered accesses to a larger table miss it in part", .matters = pays_for_misses},
    {"node-memory-latency", 0, &setting_time, SETTING_AT(job.machine.node.memory_latency), "0",
     "what each miss costs", .matters = computes},
    {0},
};

#define ACCELERATOR(member) SETTING_AT(job.machine.accelerator.member)

static const Setting accelerator_table[] = {
    {"accelerator-rate", 0, &setting_rate, ACCELERATOR(processor.op_cost),
     .help = "operations a second, such as 4Top/s", .applies = has_accelerator,
     .matters = offloads},
    {"accelerator-memory-bandwidth", 0, &setting_bandwidth, ACCELERATOR(processor.byte_cost),
     .help = "bytes a second through its own memory", .applies = has_accelerator,
     .matters = offloads},
    {"accelerator-line", 0, &line_type, ACCELERATOR(processor.line), "64B",
     "the bytes that its memory fetches at once", .most = LONGEST_LINE, .applies = has_accelerator,
     .matters = offloads},
    {"accelerator-link", 0, &setting_bandwidth, ACCELERATOR(link_cost),
     .help = "bytes a second between it and the node", .applies = has_accelerator,
     .matters = offloads},
    {"accelerator-link-latency", 0, &setting_time, ACCELERATOR(link_latency), "0",
     "what each copy over the link adds", .applies = has_accelerator, .matters = offloads},
    {0},
};

static const Setting bsp_table[] = {
    {"bsp-g", 0, &bsp_cost_type, SETTING_AT(job.machine.bsp.g),
     .help = "g: the time for a word (default: its bytes at β)", .matters = takes_supersteps},
    {"bsp-l", 0, &bsp_cost_type, SETTING_AT(job.machine.bsp.l),
     .help = "L: the time for a barrier (default: as simulated)", .matters = takes_supersteps},
    {"bsp-word", 0, &setting_size, SETTING_AT(job.machine.bsp.word), "8B",
     "the size of the words that h counts", .least = 1, .most = LONGEST_LINE,
     .matters = takes_supersteps},
    {0},
};

const SettingSection node_settings = {
    .title = "A node",
    .settings = node_table,
    .describes_machine = true,
    .finish = check_slow_nodes,
};

const SettingSection cache_settings = {
    .title = "A node's cache",
    .settings = cache_table,
    .describes_machine = true,
    .is_appended = true,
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
