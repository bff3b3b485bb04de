/* The settings of the topologies with switches, and reading a graph's edges. */
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/settings.h"

#define NAME "([\\w.]+)"

/* As in `a-b`, `a - b 10GB/s` or `a b: 10GB/s`. The names go into `names`. */
static bool read_edge(const GRegex *form, const char *text, GStringChunk *names, PsimEdge *edge,
                      GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_auto(GStrv) parts =
        g_regex_match(form, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
    if (!parts)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' is not an edge: write a-b, or a-b 10GB/s, with names of letters, "
                           "digits, '_' and '.'",
                           excerpt(text, -1).text);
    *edge =
        (PsimEdge){{g_string_chunk_insert(names, parts[1]), g_string_chunk_insert(names, parts[2])},
                   .has_beta = parts[3] != NULL};
    if (!edge->has_beta || parse_bandwidth(parts[3], &edge->beta, error))
        return true;
    g_prefix_error(error, "in the edge from '%.40s' to '%.40s', ", parts[1], parts[2]);
    return false;
}

static PsimGraph *read_graph(const char *edge_list, const char *switch_list, GError **error)
{
    g_autoptr(GRegex) form =
        g_regex_new("^" NAME "(?:\\s*(?:--?|–)\\s*|\\s+)" NAME "(?:[\\s:]+(.+))?$", 0, 0, NULL);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(PsimEdge));
    g_autofree char *valid = g_utf8_make_valid(edge_list, -1);
    g_auto(GStrv) items = g_strsplit_set(valid, ",;\n", -1);
    for (char **item = items; *item; item++) {
        PsimEdge edge;
        if (!*g_strstrip(*item))
            continue;
        if (!read_edge(form, *item, names, &edge, error))
            return NULL;
        g_array_append_val(edges, edge);
    }
    g_autoptr(GPtrArray) switches = g_ptr_array_new();
    g_auto(GStrv) words = g_strsplit_set(switch_list, ",; \t\n", -1);
    for (char **word = words; *word; word++)
        if (**word)
            g_ptr_array_add(switches, *word);
    g_ptr_array_add(switches, NULL);
    return psim_graph_new((const PsimEdge *)(void *)edges->data, edges->len,
                          (const char *const *)switches->pdata, error);
}

/* A study resolves the settings again for each point, and finding all routes takes a while. */
const PsimGraph *settings_graph(const Settings *settings, const Assignments *given, GError **error)
{
    static GHashTable *graphs;
    if (!graphs)
        graphs = g_hash_table_new(g_str_hash, g_str_equal);
    const char *switches = settings->switches ? settings->switches : "";
    g_autofree char *key = g_strconcat(settings->edges, "|", switches, NULL);
    PsimGraph *graph = g_hash_table_lookup(graphs, key);
    if (!graph && (graph = read_graph(settings->edges, switches, error)))
        g_hash_table_insert(graphs, g_steal_pointer(&key), graph);
    if (!graph)
        g_prefix_error(error, "%s: ", assignments_find(given, "edges")->origin);
    return graph;
}

/* ---- The table ---- */

static SETTING_PARSER(read_edges)
{
    return setting_text.parse(setting, text, time_unit, value, error);
}

static void record_edges(Record *record, const Setting *setting, const void *value)
{
    setting_text.record(record, setting, value);
}

static const SettingType edges_type = {"LIST",       sizeof(char *),  read_edges,
                                       record_edges, .is_list = true, .is_table = true};

static bool is_fat_tree(const PsimJob *job)
{
    return job->machine.layout.topology->sized_by & PSIM_SIZED_BY_TAPER;
}

static bool is_graph(const PsimJob *job)
{
    return job->machine.layout.topology->sized_by & PSIM_SIZED_BY_EDGES;
}

static bool check_taper(Settings *settings, const Assignments *given, GError **error)
{
    PsimRatio taper = settings->job.machine.layout.taper;
    return (taper.numerator > 0 && taper.numerator >= taper.denominator) ||
           assignment_refuse(error, assignments_find(given, "taper"), "%s",
                             "this is less than 1: give 1 for a full fat tree, or 2 for half the "
                             "lanes");
}

static const Setting table[] = {
    {"taper", 0, &setting_number, SETTING_AT(job.machine.layout.taper), "1",
     "how many of the nodes' cards share a lane between a fat tree's switches",
     .applies = is_fat_tree},
    {"edges", 0, &edges_type, SETTING_AT(edges),
     .help = "of a graph, each with its own bandwidth or none, as in 'a-s, b-s 10GB/s'",
     .applies = is_graph},
    {"switches", 0, &setting_list, SETTING_AT(switches),
     .help = "the names in a graph that are not nodes", .applies = is_graph},
    {0},
};

const SettingSection switch_settings = {
    .title = "Networks with switches",
    .settings = table,
    .describes_machine = true,
    .is_appended = true,
    .finish = check_taper,
};
