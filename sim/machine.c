#include "sim/machine.h"

#include "sim/units.h"

/* ---- Ranks on nodes ---- */

int psim_nodes_used(const PsimMachine *machine)
{
    int ranks = psim_rank_count(machine);
    if (machine->map_by == PSIM_MAP_BY_NODE)
        return MIN(ranks, machine->layout.nodes);
    return (ranks - 1) / psim_ranks_per_node(machine) + 1;
}

PsimLocation psim_locate(const PsimMachine *machine, int rank)
{
    int ranks = psim_rank_count(machine), nodes = machine->layout.nodes;
    int room = psim_ranks_per_node(machine);
    PsimLocation at;
    if (machine->map_by == PSIM_MAP_BY_NODE) {
        at = (PsimLocation){rank % nodes, .index = rank / nodes};
        at.ranks = ranks / nodes + (at.node < ranks % nodes);
    } else {
        at = (PsimLocation){rank / room, .index = rank % room};
        at.ranks = MIN(room, ranks - at.node * room);
    }
    int socket_room = machine->inside.socket_ranks > 0 ? machine->inside.socket_ranks : room;
    int sockets = (room - 1) / socket_room + 1;
    at.socket = machine->map_by == PSIM_MAP_BY_SOCKET ? at.index % sockets : at.index / socket_room;
    at.card = (int)((int64_t)at.index * psim_cards(&machine->layout) / MAX(at.ranks, 1));
    return at;
}

/* cost · factor / divisor. Only a ratio of more than 19 digits loses any. */
static PsimRatio scaled(PsimRatio cost, int factor, int divisor)
{
    PsimWide numerator = (PsimWide)cost.numerator * (unsigned)factor;
    PsimWide denominator = (PsimWide)MAX(cost.denominator, 1) * (unsigned)divisor;
    for (; MAX(numerator, denominator) > UINT64_MAX; denominator = (denominator + 1) / 2)
        numerator /= 2;
    return (PsimRatio){(uint64_t)numerator, (uint64_t)denominator};
}

PsimProcessor psim_processor_of(const PsimMachine *machine, int rank)
{
    PsimProcessor share = machine->node;
    int ranks = machine->inside.ranks > 1 ? psim_locate(machine, rank).ranks : 1;
    if (ranks == 1)
        return share;
    if (share.cores > ranks) {
        share.op_cost = scaled(share.op_cost, ranks, share.cores);
        share.memory_latency = psim_time_for((PsimRatio){(unsigned)ranks, (unsigned)share.cores},
                                             (uint64_t)share.memory_latency);
    }
    share.cache /= (unsigned)ranks;
    share.byte_cost = scaled(share.byte_cost, ranks, 1);
    share.cores = 1;
    return share;
}

/* ---- Links ---- */

PsimLink psim_link(const PsimMachine *machine, PsimLevel level)
{
    const PsimNodeInside *inside = &machine->inside;
    if (level == PSIM_BETWEEN_NODES)
        return (PsimLink){machine->alpha, machine->beta, machine->gap, machine->overhead,
                          machine->times};
    return level == PSIM_IN_SOCKET && inside->has_socket_link ? inside->socket_link : inside->link;
}

/* On the straight line from one point to the next, rounded half up. */
static PsimTime interpolate(PsimMeasuredTime low, PsimMeasuredTime high, uint64_t bytes)
{
    uint64_t width = high.bytes - low.bytes;
    PsimWide sum = (PsimWide)(uint64_t)low.time * (high.bytes - bytes) +
                   (PsimWide)(uint64_t)high.time * (bytes - low.bytes);
    return (PsimTime)((sum + width / 2) / width);
}

static PsimTime measured_time(const PsimLink *link, uint64_t bytes)
{
    const PsimMeasuredTime *point = link->times.points, *last = point + link->times.count - 1;
    if (bytes <= point->bytes)
        return point->time;
    if (bytes >= last->bytes)
        return psim_time_clamp((PsimWide)last->time +
                               (PsimWide)psim_time_for(link->beta, bytes - last->bytes));
    while (point[1].bytes < bytes)
        point++;
    return interpolate(point[0], point[1], bytes);
}

PsimPrice psim_link_price(const PsimLink *link, uint64_t bytes)
{
    if (link->times.count == 0)
        return (PsimPrice){link->alpha, psim_time_for(link->beta, bytes)};
    PsimTime time = measured_time(link, bytes), latency = MIN(time, link->times.points[0].time);
    return (PsimPrice){latency, time - latency};
}

PsimTime psim_wire_time(const PsimLink *link, uint64_t bytes)
{
    PsimTime wire = psim_time_for(link->beta, bytes);
    return link->times.count > 0 ? MIN(wire, measured_time(link, bytes)) : wire;
}

PsimPrice psim_transfer_price(const PsimMachine *machine, uint64_t bytes, int hops)
{
    PsimLink network = psim_link(machine, PSIM_BETWEEN_NODES);
    PsimPrice price = psim_link_price(&network, bytes);
    price.latency =
        psim_time_clamp((PsimWide)price.latency + (PsimWide)machine->hop_latency * (unsigned)hops);
    return price;
}

char *psim_spell_times(PsimMeasuredTimes times, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < times.count; i++)
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT "B:%s", i > 0 ? separator : "",
                               (guint64)times.points[i].bytes,
                               psim_spell_time(times.points[i].time).text);
    return g_string_free(text, false);
}

const char *psim_level_prefix(PsimLevel level)
{
    static const char *const prefixes[PSIM_LEVELS] = {"socket-", "node-", ""};
    return prefixes[level];
}

/* ---- Checking ---- */

const char *psim_pipelining_reason(const PsimMachine *machine)
{
    if (machine->inside.ranks > 1)
        return "several ranks on a node";
    if (machine->gap > 0)
        return "a gap";
    return machine->overhead > 0 ? "an overhead" : NULL;
}

static bool check_switching(const PsimMachine *machine, GError **error)
{
    const char *reason = psim_pipelining_reason(machine);
    const PsimTopology *topology = machine->layout.topology;
    if (reason && machine->switching != PSIM_PIPELINED)
        return psim_refuse(
            error, PSIM_ERROR_INPUT, "%s switching cannot model %s: give --switching pipelined",
            machine->switching == PSIM_CUT_THROUGH ? "cut-through" : "store-and-forward", reason);
    return !topology->is_switched || machine->switching != PSIM_STORE_AND_FORWARD ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "the switches of the topology '%s' cannot store a message: give "
                       "--switching pipelined or cut-through",
                       topology->name);
}

/* A message's time includes the overheads at both of its ends. */
static bool check_overhead(const PsimMachine *machine, PsimLevel level, GError **error)
{
    const char *prefix = psim_level_prefix(level);
    PsimLink link = psim_link(machine, level);
    PsimTime least = link.times.count > 0 ? PSIM_TIME_OVERFLOW : link.alpha;
    for (size_t i = 0; i < link.times.count; i++)
        least = MIN(least, link.times.points[i].time);
    return link.overhead <= least / 2 ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "a message pays the %soverhead of %s at both ends, which is more than all "
                       "its time, %s: lower that to %s, or raise %s%s (LogP's L + 2o is α)",
                       prefix, psim_show_time(link.overhead).text, psim_show_time(least).text,
                       psim_show_time(least / 2).text, prefix,
                       link.times.count > 0 ? "times" : "alpha");
}

static bool check_room(const PsimMachine *machine, GError **error)
{
    int nodes = machine->layout.nodes, each = psim_ranks_per_node(machine);
    uint64_t room = (uint64_t)nodes * (uint64_t)each, ranks = (uint64_t)machine->ranks;
    if (ranks == 0 && room > PSIM_MAX_NODES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "%s of %s ranks each are past the limit of %s ranks: use fewer",
                           psim_show_count_of((uint64_t)nodes, "node").text,
                           psim_show_count((uint64_t)each).text,
                           psim_show_count(PSIM_MAX_NODES).text);
    return ranks <= room ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s ranks do not fit on %s with room for %s each: give more nodes, fewer "
                       "ranks, or --ranks-per-node %d",
                       psim_show_count(ranks).text,
                       psim_show_count_of((uint64_t)nodes, "node").text,
                       psim_show_count((uint64_t)each).text, (machine->ranks - 1) / nodes + 1);
}

bool psim_machine_check(const PsimMachine *machine, GError **error)
{
    return check_room(machine, error) && check_switching(machine, error) &&
           check_overhead(machine, PSIM_BETWEEN_NODES, error) &&
           check_overhead(machine, PSIM_IN_NODE, error) &&
           check_overhead(machine, PSIM_IN_SOCKET, error);
}
