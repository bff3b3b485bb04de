#include "study/trace/loads.h"

static guint hash_channel(const void *key)
{
    const PsimChannelLoad *channel = key;
    return (guint)channel->from * 2654435761U + (guint)channel->to;
}

static gboolean same_channel(const void *first, const void *second)
{
    const PsimChannelLoad *a = first;
    const PsimChannelLoad *b = second;
    return a->from == b->from && a->to == b->to;
}

PsimLoads *psim_loads_new(const PsimLayout *layout)
{
    PsimLoads *loads = g_new0(PsimLoads, 1);
    loads->layout = *layout;
    loads->nodes = g_new0(PsimNodeLoad, layout->nodes);
    loads->channels = g_hash_table_new_full(hash_channel, same_channel, g_free, NULL);
    return loads;
}

void psim_loads_free(PsimLoads *loads)
{
    g_hash_table_unref(loads->channels);
    g_free(loads->nodes);
    g_free(loads);
}

static void load_channel(PsimLoads *loads, int from, int to, const PsimStep *step)
{
    PsimChannelLoad fresh = {.from = from, .to = to};
    PsimChannelLoad *channel = g_hash_table_lookup(loads->channels, &fresh);
    if (!channel && g_hash_table_size(loads->channels) == PSIM_MOST_CHANNELS_COUNTED) {
        loads->lacks_channels = true;
        return;
    }
    if (!channel) {
        channel = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_add(loads->channels, channel);
    }
    channel->busy += step->end - step->start;
    channel->transfers++;
    channel->bytes = psim_add_counts(channel->bytes, step->bytes);
}

static void add_wait(PsimWaits *waits, PsimTime duration)
{
    waits->transfers += duration > 0;
    waits->total += (PsimWide)duration;
    waits->longest = MAX(waits->longest, duration);
}

void psim_loads_add(PsimLoads *loads, const PsimStep *step)
{
    PsimTime duration = step->end - step->start;
    if (step->kind != PSIM_STEP_TRANSFER) {
        loads->nodes[step->node].busy[PSIM_LANE_COMPUTE] +=
            step->kind == PSIM_STEP_IDLE ? 0 : duration;
        return;
    }
    PsimNodeLoad *receiver = &loads->nodes[step->to];
    /* A wait for several things counts for the one that came free last. */
    PsimWaitKind blocker =
        receiver->received_until == step->start ? PSIM_WAIT_RECEIVE_PORT : PSIM_WAIT_CHANNEL;
    add_wait(&loads->waits[PSIM_WAIT_SEND_PORT], step->taken - step->ready);
    add_wait(&loads->waits[blocker], step->start - step->taken);

    loads->nodes[step->node].busy[PSIM_LANE_SEND] += duration;
    receiver->busy[PSIM_LANE_RECEIVE] += duration;
    receiver->received_until = step->end;
    for (PsimRoute route = psim_route(&loads->layout, step->node, step->to);
         psim_route_next(&route);)
        load_channel(loads, route.from, route.to, step);
}

PsimSpread psim_loads_computing(const PsimLoads *loads)
{
    PsimSpread spread = {.least = INT64_MAX};
    PsimWide total = 0;
    for (int node = 0; node < loads->layout.nodes; node++) {
        PsimTime busy = loads->nodes[node].busy[PSIM_LANE_COMPUTE];
        total += (PsimWide)busy;
        spread.least = MIN(spread.least, busy);
        spread.busiest = busy > spread.most ? node : spread.busiest;
        spread.most = MAX(spread.most, busy);
    }
    spread.mean = (PsimTime)(total / (PsimWide)MAX(loads->layout.nodes, 1));
    return spread;
}

static PsimWide total_load(const PsimNodeLoad *load)
{
    return (PsimWide)load->busy[PSIM_LANE_COMPUTE] + (PsimWide)load->busy[PSIM_LANE_SEND] +
           (PsimWide)load->busy[PSIM_LANE_RECEIVE];
}

int psim_loads_busiest_node(const PsimLoads *loads)
{
    int busiest = 0;
    for (int node = 1; node < loads->layout.nodes; node++)
        if (total_load(&loads->nodes[node]) > total_load(&loads->nodes[busiest]))
            busiest = node;
    return busiest;
}

static int by_load(const void *first, const void *second)
{
    const PsimChannelLoad *a = *(const PsimChannelLoad *const *)first;
    const PsimChannelLoad *b = *(const PsimChannelLoad *const *)second;
    if (a->busy != b->busy)
        return a->busy > b->busy ? -1 : 1;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

const PsimChannelLoad *psim_loads_busiest_channel(const PsimLoads *loads)
{
    void *busiest = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, loads->channels);
    for (void *channel; g_hash_table_iter_next(&each, &channel, NULL);)
        if (!busiest || by_load(&channel, &busiest) < 0)
            busiest = channel;
    return busiest;
}

GPtrArray *psim_loads_channels(const PsimLoads *loads)
{
    GPtrArray *channels = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, loads->channels);
    for (void *channel; g_hash_table_iter_next(&each, &channel, NULL);)
        g_ptr_array_add(channels, channel);
    g_ptr_array_sort(channels, by_load);
    return channels;
}
