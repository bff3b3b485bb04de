#include "study/trace/loads.h"

int psim_host_in_lane(const PsimMachine *machine, const PsimStep *step, PsimLane lane)
{
    bool by_rank = psim_hosts_are_ranks(machine);
    if (lane == PSIM_LANE_COMPUTE) {
        bool works = step->kind == PSIM_STEP_COMPUTE || step->kind == PSIM_STEP_LINK ||
                     step->kind == PSIM_STEP_OVERHEAD;
        return !works ? PSIM_NOBODY : by_rank ? step->rank : step->node;
    }
    bool sends = lane == PSIM_LANE_SEND;
    if (!by_rank)
        return step->kind != PSIM_STEP_TRANSFER ? PSIM_NOBODY : sends ? step->node : step->to;
    bool holds_port = step->kind == PSIM_STEP_BOOKING &&
                      step->resource == (sends ? PSIM_SEND_PORT : PSIM_RECEIVE_PORT);
    return !holds_port ? PSIM_NOBODY : sends ? step->rank : step->destination;
}

static guint hash_resource(const void *key)
{
    const PsimResourceLoad *load = key;
    return ((guint)load->from * 2654435761U + (guint)load->to) * 31 + (guint)load->lane +
           load->kind;
}

static int by_identity(const PsimResourceLoad *a, const PsimResourceLoad *b)
{
    if (a->from != b->from || a->to != b->to)
        return a->from != b->from ? a->from - b->from : a->to - b->to;
    return a->lane != b->lane ? (a->lane > b->lane ? 1 : -1) : (int)a->kind - (int)b->kind;
}

static gboolean same_resource(const void *first, const void *second)
{
    return by_identity(first, second) == 0;
}

PsimLoads *psim_loads_new(const PsimMachine *machine)
{
    PsimLoads *loads = g_new0(PsimLoads, 1);
    loads->machine = *machine;
    loads->hosts = g_new0(PsimHostLoad, psim_host_count(machine));
    loads->resources = g_hash_table_new_full(hash_resource, same_resource, g_free, NULL);
    return loads;
}

void psim_loads_free(PsimLoads *loads)
{
    g_hash_table_unref(loads->resources);
    g_free(loads->hosts);
    g_free(loads);
}

/* ---- Adding steps ---- */

static void load_resource(PsimLoads *loads, PsimResourceLoad fresh, const PsimStep *step)
{
    PsimResourceLoad *load = g_hash_table_lookup(loads->resources, &fresh);
    if (!load && g_hash_table_size(loads->resources) == PSIM_MOST_CHANNELS_COUNTED) {
        loads->lacks_channels = true;
        return;
    }
    if (!load) {
        load = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_add(loads->resources, load);
    }
    load->busy += step->end - step->start;
    load->transfers++;
    load->bytes = psim_add_counts(load->bytes, step->bytes);
}

static void add_wait(PsimWaits *waits, PsimTime duration)
{
    waits->transfers += duration > 0;
    waits->total += (PsimWide)duration;
    waits->longest = MAX(waits->longest, duration);
}

static void add_held_transfer(PsimLoads *loads, const PsimStep *step)
{
    PsimHostLoad *receiver = &loads->hosts[step->to];
    /* A wait for several things counts for the one that came free last. */
    PsimResourceKind blocker =
        receiver->received_until == step->start ? PSIM_RECEIVE_PORT : PSIM_CHANNEL;
    add_wait(&loads->waits[PSIM_SEND_PORT], step->taken - step->ready);
    add_wait(&loads->waits[blocker], step->start - step->taken);
    receiver->received_until = step->end;
    for (PsimRoute route = psim_route(&loads->machine.layout, step->node, step->to);
         psim_route_next(&route);)
        load_resource(
            loads,
            (PsimResourceLoad){PSIM_CHANNEL, route.from, route.to, .lane = psim_route_lane(&route)},
            step);
}

static void add_booking(PsimLoads *loads, const PsimStep *step)
{
    PsimResourceKind kind = step->resource;
    add_wait(&loads->waits[kind], step->start - step->taken);
    int node = kind == PSIM_CARD_IN ? step->to : step->node;
    if (kind == PSIM_CHANNEL)
        load_resource(loads, (PsimResourceLoad){kind, step->node, step->to, .lane = step->lane},
                      step);
    else if (kind == PSIM_CARD_OUT || kind == PSIM_CARD_IN)
        load_resource(loads, (PsimResourceLoad){kind, node, node, .lane = step->lane}, step);
    else if (kind == PSIM_MEMORY)
        load_resource(loads, (PsimResourceLoad){kind, node, node, .lane = 0}, step);

    /* The channels of a fully connected machine are never booked, but pictures show their loads. */
    if (kind == PSIM_CARD_IN && !loads->machine.layout.topology->channel)
        load_resource(loads,
                      (PsimResourceLoad){PSIM_CHANNEL, step->node, step->to, .lane = step->lane},
                      step);
}

void psim_loads_add(PsimLoads *loads, const PsimStep *step)
{
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++) {
        int host = psim_host_in_lane(&loads->machine, step, lane);
        if (host == PSIM_NOBODY || step->kind == PSIM_STEP_OVERHEAD)
            continue;
        PsimHostLoad *load = &loads->hosts[host];
        PsimTime start =
            lane == PSIM_LANE_COMPUTE ? psim_claim_lane(&load->computes_until, step) : step->start;
        load->busy[lane] += step->end - start;
        if (step->kind == PSIM_STEP_BOOKING && step->level != PSIM_BETWEEN_NODES)
            load->in_node[lane] += step->end - start;
    }
    if (step->kind == PSIM_STEP_BOOKING)
        add_booking(loads, step);
    else if (step->kind == PSIM_STEP_TRANSFER && loads->machine.switching != PSIM_PIPELINED)
        add_held_transfer(loads, step);
}

/* ---- The busiest ---- */

static PsimWide total_load(const PsimHostLoad *load)
{
    return (PsimWide)load->busy[PSIM_LANE_COMPUTE] + (PsimWide)load->busy[PSIM_LANE_SEND] +
           (PsimWide)load->busy[PSIM_LANE_RECEIVE];
}

int psim_loads_busiest_host(const PsimLoads *loads)
{
    int busiest = 0;
    for (int host = 1; host < psim_host_count(&loads->machine); host++)
        if (total_load(&loads->hosts[host]) > total_load(&loads->hosts[busiest]))
            busiest = host;
    return busiest;
}

static int by_load(const void *first, const void *second)
{
    const PsimResourceLoad *a = *(const PsimResourceLoad *const *)first;
    const PsimResourceLoad *b = *(const PsimResourceLoad *const *)second;
    if (a->busy != b->busy)
        return a->busy > b->busy ? -1 : 1;
    return by_identity(a, b);
}

const PsimResourceLoad *psim_loads_busiest(const PsimLoads *loads, PsimResourceKind kind)
{
    void *busiest = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, loads->resources);
    for (void *load; g_hash_table_iter_next(&each, &load, NULL);)
        if (((const PsimResourceLoad *)load)->kind == kind &&
            (!busiest || by_load(&load, &busiest) < 0))
            busiest = load;
    return busiest;
}

GPtrArray *psim_loads_channels(const PsimLoads *loads)
{
    bool with_cards = loads->machine.layout.topology->links_are_cards;
    GPtrArray *channels = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, loads->resources);
    for (void *load; g_hash_table_iter_next(&each, &load, NULL);) {
        PsimResourceKind kind = ((const PsimResourceLoad *)load)->kind;
        if (kind == PSIM_CHANNEL || (with_cards && kind != PSIM_MEMORY))
            g_ptr_array_add(channels, load);
    }
    g_ptr_array_sort(channels, by_load);
    return channels;
}
