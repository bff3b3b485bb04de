/* The settings of clusters: ranks, sockets and cards in a node, and the link at each level. */
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/settings.h"
#include "sim/intern.h"
#include "sim/units.h"

#include <string.h>

enum { MOST_MEASURED_TIMES = 1000 };

/* ---- Measured times, as in `0B:1.2us;4KiB:3.1us` ---- */

static bool read_point(const char *pair, PsimTime time_unit, PsimMeasuredTime *point,
                       GError **error)
{
    g_auto(GStrv) parts = g_strsplit(pair, ":", 2);
    if (!parts[1])
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' is not a size with its time: write 0B:1.2us;4KiB:3.1us",
                           excerpt(pair, -1).text);
    return parse_size(g_strstrip(parts[0]), &point->bytes, error) &&
           parse_time(g_strstrip(parts[1]), time_unit, &point->time, error);
}

static int by_size(const void *first, const void *second)
{
    const PsimMeasuredTime *a = first, *b = second;
    return (a->bytes > b->bytes) - (a->bytes < b->bytes);
}

static SETTING_PARSER(read_times)
{
    /* A comma parts two pairs only if a size follows it, so that it can be a decimal comma too. */
    g_auto(GStrv) pairs = g_regex_split_simple(
        "[;\n{}]|,(?=[^,;:]*:)", g_ascii_strcasecmp(text, "none") == 0 ? "" : text, G_REGEX_RAW, 0);
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(PsimMeasuredTime));
    for (char **pair = pairs; *pair; pair++) {
        PsimMeasuredTime point;
        if (!*g_strstrip(*pair))
            continue;
        if (!read_point(*pair, time_unit, &point, error))
            return false;
        if (g_array_append_val(points, point)->len > MOST_MEASURED_TIMES)
            return psim_refuse(error, PSIM_ERROR_LIMIT,
                               "this is past the limit of %d sizes: keep fewer",
                               MOST_MEASURED_TIMES);
    }
    g_array_sort(points, by_size);
    const PsimMeasuredTime *sorted = (const void *)points->data;
    for (guint i = 1; i < points->len; i++)
        if (sorted[i].bytes == sorted[i - 1].bytes)
            return psim_refuse(error, PSIM_ERROR_INPUT, "%s has two times: keep one",
                               psim_show_size(sorted[i].bytes).text);
    *(PsimMeasuredTimes *)value = (PsimMeasuredTimes){points->len, psim_intern(points)};
    return true;
}

static void record_times(Record *record, const Setting *setting, const void *value)
{
    const PsimMeasuredTimes *times = value;
    g_autofree char *text = times && times->count > 0 ? psim_spell_times(*times, ";") : NULL;
    record_text(record, setting_field_name(setting, "").text, text);
}

static const SettingType times_type = {
    "LIST",         sizeof(PsimMeasuredTimes), read_times, record_times, .is_list = true,
    .is_map = true, .has_units_in_keys = true};

/* ---- What follows from the settings together ---- */

static const Assignment *socket_link_assignment(const Assignments *given)
{
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *assignment = given->list->pdata[i];
        const char *name = assignment->setting->name;
        if (g_str_has_prefix(name, "socket-") && !g_str_equal(name, "socket-ranks"))
            return assignment;
    }
    return NULL;
}

/* Whether flags, and not just the file, may have made the machine one that needs pipelining. */
static bool was_changed_by_flags(const Assignments *given)
{
    static const char *const names[] = {"topology", "node-ranks", "ranks-per-node", "gap",
                                        "overhead"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Assignment *assignment = assignments_find(given, names[i]);
        if (assignment && assignment->layer > LAYER_FILE)
            return true;
    }
    return false;
}

static bool finish_links(Settings *settings, const Assignments *given, GError **error)
{
    PsimMachine *machine = &settings->job.machine;
    const Assignment *socket_link = socket_link_assignment(given);
    if (socket_link && machine->inside.socket_ranks == 0)
        return assignment_refuse(error, socket_link, "%s",
                                 "the node has no sockets: give --socket-ranks, the ranks that "
                                 "one has room for");
    machine->inside.has_socket_link = socket_link;

    /* A file that only spells out the default does not stand in the way of flags. */
    const Assignment *switching = assignments_find(given, "switching");
    bool is_open = !switching || (machine->switching == PSIM_STORE_AND_FORWARD &&
                                  switching->layer == LAYER_FILE && was_changed_by_flags(given));
    if (is_open && (psim_pipelining_reason(machine) || machine->layout.topology->is_switched))
        machine->switching = PSIM_PIPELINED;
    return psim_machine_check(machine, error);
}

/* ---- The tables ---- */

static bool shares_nodes(const PsimJob *job)
{
    return job->machine.inside.ranks > 1;
}

static bool has_sockets(const PsimJob *job)
{
    return shares_nodes(job) && job->machine.inside.socket_ranks > 0;
}

static bool has_socket_link(const PsimJob *job)
{
    return has_sockets(job) && job->machine.inside.has_socket_link;
}

static bool has_use_for_cards(const PsimJob *job)
{
    return shares_nodes(job) || job->machine.layout.topology->lanes;
}

static bool forwards(const PsimJob *job)
{
    return job->machine.switching == PSIM_STORE_AND_FORWARD &&
           job->machine.layout.topology->channel;
}

static const char *const mappings[] = {"core", "socket", "node", NULL};
static const char *const startups[] = {"every-hop", "once", NULL};

#define INSIDE(member) SETTING_AT(job.machine.inside.member)

static const Setting rank_table[] = {
    {"ranks", 'p', &setting_int, SETTING_AT(ranks),
     .help = "how many ranks; alone, it gives as many nodes as they fill", .least = 1,
     .most = PSIM_MAX_NODES},
    {"node-ranks", 0, &setting_int, INSIDE(ranks), "1", "the ranks that a node has room for",
     .least = 1, .most = PSIM_MAX_NODES},
    {"ranks-per-node", 0, &setting_int, INSIDE(ranks), .help = "another name for node-ranks",
     .least = 1, .most = PSIM_MAX_NODES, .same_as = "node-ranks", .unrecorded = true},
    {"socket-ranks", 0, &setting_int, INSIDE(socket_ranks),
     .help = "the ranks that a socket has room for (default: all of its node's)", .least = 1,
     .most = PSIM_MAX_NODES, .applies = has_sockets},
    {"node-cards", 0, &setting_int, SETTING_AT(job.machine.layout.cards), "1",
     "a node's network cards, among which its ranks are divided", .least = 1,
     .most = PSIM_MOST_CARDS, .matters = has_use_for_cards},
    {"map-by", 0, &setting_choice, SETTING_AT(job.machine.map_by), "core",
     "whether the next rank goes to the next core, socket or node", .choices = mappings,
     .applies = shares_nodes},
    {0},
};

/* The settings of a link inside a node. `link` names a member, so it cannot have parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LINK(prefix, link, ranks, condition)                                                       \
    {prefix "-alpha",       0, &setting_time, INSIDE(link.alpha), "0", "α between " ranks,         \
     .applies = (condition)},                                                                      \
        {prefix "-latency",                                                                        \
         0,                                                                                        \
         &setting_time,                                                                            \
         INSIDE(link.alpha),                                                                       \
         .help = "another name for " prefix "-alpha",                                              \
         .same_as = prefix "-alpha",                                                               \
         .unrecorded = true,                                                                       \
         .applies = (condition)},                                                                  \
        {prefix "-beta",        0, &setting_beta, INSIDE(link.beta), "0", "β between them",        \
         .applies = (condition)},                                                                  \
        {prefix "-bandwidth",        0,                                                            \
         &setting_bandwidth,         INSIDE(link.beta),                                            \
         .help = "1/β between them", .same_as = prefix "-beta",                                    \
         .unrecorded = true,         .applies = (condition)},                                      \
        {prefix "-gap",         0, &setting_time, INSIDE(link.gap), "0", "g between them",         \
         .applies = (condition)},                                                                  \
        {prefix "-overhead",    0, &setting_time, INSIDE(link.overhead), "0", "o between them",    \
         .applies = (condition)},                                                                  \
    {                                                                                              \
        prefix "-times", 0, &times_type, INSIDE(link.times),                                       \
            .help = "measured times between them", .applies = (condition)                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

static const Setting link_table[] = {
    {"gap", 0, &setting_time, SETTING_AT(job.machine.gap), "0",
     .help = "g: how long a message holds a port, beyond its bytes"},
    {"overhead", 0, &setting_time, SETTING_AT(job.machine.overhead), "0",
     .help = "o: what sending or receiving a message takes of a process's own time"},
    {"times", 0, &times_type, SETTING_AT(job.machine.times),
     .help = "measured times in place of α + βn, as in '0B:1.2us;4KiB:3.1us'"},
    {"startup", 0, &setting_choice, SETTING_AT(job.machine.startup), "every-hop",
     "whether store-and-forward pays α on each hop", .choices = startups, .matters = forwards},
    LINK("node", link, "two ranks of a node", shares_nodes),
    LINK("socket", socket_link, "two ranks of a socket; with none of these, as for a node",
         has_socket_link),
    {0},
};

const SettingSection rank_settings = {
    .title = "Ranks, sockets and cards",
    .settings = rank_table,
    .describes_machine = true,
    .is_appended = true,
    .finish = settings_finish_size,
};

const SettingSection link_settings = {
    .title = "Links",
    .settings = link_table,
    .describes_machine = true,
    .is_appended = true,
    .finish = finish_links,
};
