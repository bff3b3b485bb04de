/* What the output says about a permutation: how many of its messages share each channel. */
#include "algorithms/traffic/traffic.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"
#include "topologies/topologies.h"

enum { MOST_LISTED = 64, LISTED_OF_MANY = 4, MOST_LOADS = 8 };

typedef struct {
    int64_t number, lane;
    int from, to;
    uint64_t messages;
} Channel;

static bool has_shared_channels(const PsimJobRun *run)
{
    return run->job.algorithm->family == &psim_pattern_family && !run->error &&
           run->job.machine.layout.topology->channel;
}

static void add_route(GHashTable *channels, const PsimLayout *layout, PsimLocation source,
                      PsimLocation destination)
{
    PsimRoute route = psim_route(layout, source.node, destination.node);
    for (route.card = destination.card; psim_route_next(&route);) {
        int64_t lane = psim_route_lane(&route);
        Channel fresh = {psim_route_channel(&route), lane, route.from, route.to, 0};
        if (layout->topology->links_are_cards && MIN(route.from, route.to) < layout->nodes) {
            bool leaves = route.from < layout->nodes;
            fresh.lane = leaves ? source.card : destination.card;
            int64_t card = (int64_t)MIN(route.from, route.to) * psim_cards(layout) + fresh.lane;
            fresh.number = -1 - (2 * card + leaves);
        }
        Channel *channel = g_hash_table_lookup(channels, &fresh);
        if (!channel)
            g_hash_table_add(channels, channel = g_memdup2(&fresh, sizeof fresh));
        channel->messages++;
    }
}

static int busiest_first(const void *first, const void *second)
{
    const Channel *a = *(const Channel *const *)first, *b = *(const Channel *const *)second;
    if (a->messages != b->messages)
        return a->messages > b->messages ? -1 : 1;
    if (a->from != b->from)
        return a->from - b->from;
    return a->to != b->to ? a->to - b->to : (a->lane > b->lane) - (a->lane < b->lane);
}

/* The Channels that the pattern's routes use, busiest first. */
static GPtrArray *channels_used(const PsimJob *job)
{
    const PsimMachine *machine = &job->machine;
    g_autofree int *destinations = psim_pattern_destinations(job, NULL);
    g_autofree int *node_of_rank = psim_job_place(job);
    g_autoptr(GHashTable) channels = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int rank = 0; rank < psim_ranks(job); rank++) {
        PsimLocation source = psim_locate(machine, rank);
        PsimLocation destination = psim_locate(machine, destinations[rank]);
        source.node = psim_placed_node(machine, node_of_rank, rank);
        destination.node = psim_placed_node(machine, node_of_rank, destinations[rank]);
        add_route(channels, &machine->layout, source, destination);
    }
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, channels);
    for (void *channel; g_hash_table_iter_next(&each, &channel, NULL);)
        g_ptr_array_add(list, channel);
    g_ptr_array_sort(list, busiest_first);
    return list;
}

static uint64_t load_at(const GPtrArray *channels, guint index)
{
    return index < channels->len ? ((const Channel *)channels->pdata[index])->messages : 0;
}

static char *vertex_briefly(const PsimLayout *layout, int vertex)
{
    const PsimTopology *topology = layout->topology;
    g_autofree char *name = topology->vertex_name ? topology->vertex_name(layout, vertex) : NULL;
    if (!name)
        return g_strdup_printf("%d", vertex);
    return g_strdup_printf(vertex < layout->nodes ? "%s" : "[%s]", name);
}

static void add_load(Report *report, const PsimLayout *layout, const GPtrArray *channels,
                     guint first, guint end)
{
    guint most = layout->switches > 0 ? MOST_LISTED / 2 : MOST_LISTED; /* their names are long */
    guint listed = MIN(end - first, channels->len <= most ? most : LISTED_OF_MANY);
    g_autoptr(GPtrArray) phrases = phrases_new();
    for (guint i = first; i < first + listed; i++) {
        const Channel *channel = channels->pdata[i];
        g_autofree char *from = vertex_briefly(layout, channel->from);
        g_autofree char *to = vertex_briefly(layout, channel->to);
        g_autofree char *lane = g_strdup_printf(" in lane %d", (int)channel->lane);
        phrases_add(phrases, "%s→%s%s", from, to, channel->lane > 0 ? lane : "");
    }
    g_autofree char *list = phrases_join(phrases);
    report_fact(
        report, "", "%s on %s: %s%s", psim_show_count_of(load_at(channels, first), "message").text,
        psim_show_count_of(end - first, "channel").text, list, listed < end - first ? ", …" : "");
}

static void workload(GPtrArray *phrases, const PsimJobRun *run)
{
    const char *pattern = run->job.workload.pattern;
    if (run->job.algorithm->family == &psim_pattern_family && pattern)
        phrases_add(phrases, "%s", g_ascii_isalpha(*pattern) ? pattern : "listed destinations");
}

static void summary(Report *report, const PsimJobRun *run)
{
    if (!has_shared_channels(run))
        return;
    g_autoptr(GPtrArray) channels = channels_used(&run->job);
    uint64_t worst = load_at(channels, 0);
    if (worst > 1)
        report_fact(report, "congestion", "%s: so many messages share the busiest channel",
                    psim_show_count(worst).text);
    else
        report_fact(report, "congestion", "none: no two messages share a channel");
    guint first = 0;
    for (int loads = 0; first < channels->len && loads < MOST_LOADS; loads++) {
        guint end = first;
        while (load_at(channels, end) == load_at(channels, first))
            end++;
        add_load(report, &run->job.machine.layout, channels, first, end);
        first = end;
    }
    if (first < channels->len)
        report_fact(report, "", "fewer on the other %s",
                    psim_show_count_of(channels->len - first, "channel").text);
}

static void fields(Record *record, const PsimJobRun *run)
{
    g_autoptr(GPtrArray) channels = has_shared_channels(run) ? channels_used(&run->job) : NULL;
    size_t length = record->len;
    record_count_if(record, "congestion", channels, channels ? load_at(channels, 0) : 0);
    record_mark_appended(record, length);
}

const Topic pattern_topic = {.workload = workload, .summary = summary, .fields = fields};
