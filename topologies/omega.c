/* Lawrie's omega network: log₂ p stages of p/2 switches, each with two wires in and two out. Before
 * every stage the wires are shuffled like cards, so that wire i enters switch i mod p/2. The switch
 * sends a message up or down by the next bit of its destination, from the highest.
 *
 *     0 ──┌───┐─────┌───┐─ 0
 *     2 ──└───┘─╮ ╭─└───┘─ 1
 *                ╳
 *     1 ──┌───┐─╯ ╰─┌───┐─ 2
 *     3 ──└───┘─────└───┘─ 3
 *
 * Messages go only from left to right. The switches are numbered stage by stage. */
#include "sim/topology.h"

static int stages_of(const PsimLayout *layout)
{
    return psim_floor_log2((uint64_t)layout->nodes);
}

static bool complete(PsimLayout *layout, GError **error)
{
    int below = 1 << stages_of(layout);
    if (below != layout->nodes)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "an omega network cannot have %d nodes; give it a power of two, such "
                           "as %d or %d",
                           layout->nodes, below, 2 * below);
    layout->switches = stages_of(layout) * (layout->nodes / 2);
    return true;
}

/* The stages count from 1, and the nodes are stage 0. */
static int stage_of(const PsimLayout *layout, int vertex)
{
    return vertex < layout->nodes ? 0 : (vertex >> (stages_of(layout) - 1)) - 1;
}

static int row_of(const PsimLayout *layout, int vertex)
{
    return vertex & (layout->nodes / 2 - 1);
}

/* Each stage has p wires that leave it. */
static int wire_from(const PsimLayout *layout, int vertex, int exit)
{
    return vertex < layout->nodes ? vertex : 2 * row_of(layout, vertex) + exit;
}

static int degree(const PsimLayout *layout, int vertex)
{
    return vertex < layout->nodes ? layout->nodes > 1 : 2;
}

static int neighbour(const PsimLayout *layout, int vertex, int exit)
{
    int stage = stage_of(layout, vertex), wire = wire_from(layout, vertex, exit);
    if (stage == stages_of(layout))
        return wire;
    return layout->nodes + stage * (layout->nodes / 2) + row_of(layout, wire);
}

static int next_hop(const PsimLayout *layout, int at, int to)
{
    return neighbour(layout, at, to >> (stages_of(layout) - stage_of(layout, at)) & 1);
}

static int64_t channel(const PsimLayout *layout, int from, int to)
{
    return (int64_t)stage_of(layout, from) * layout->nodes + wire_from(layout, from, to & 1);
}

static int64_t channel_count(const PsimLayout *layout)
{
    return layout->nodes > 1 ? (int64_t)(stages_of(layout) + 1) * layout->nodes : 0;
}

/* As in the textbooks, the bisection counts the wires that lead from one half to the other. */
static PsimMetrics metrics(const PsimLayout *layout)
{
    return (PsimMetrics){
        .diameter = layout->nodes > 1 ? stages_of(layout) + 1 : 0,
        .links = channel_count(layout),
        .bisection_width = layout->nodes / 2,
        .bisection_is_exact = layout->nodes <= 2,
    };
}

/* The right edge is left for the nodes as receivers. */
static PsimPoint position(const PsimLayout *layout, int vertex)
{
    double middle = vertex < layout->nodes ? vertex + 0.5 : 2 * row_of(layout, vertex) + 1;
    return (PsimPoint){(double)stage_of(layout, vertex) / (stages_of(layout) + 1),
                       middle / layout->nodes};
}

static char *vertex_name(const PsimLayout *layout, int vertex)
{
    if (vertex < layout->nodes)
        return NULL;
    return g_strdup_printf("%d of stage %d", row_of(layout, vertex), stage_of(layout, vertex));
}

const PsimTopology psim_omega = {
    .name = "omega",
    .summary = "log₂ p stages of switches with a shuffle before each; routes follow the "
               "destination's bits, highest first",
    .complete = complete,
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .position = position,
    .is_switched = true,
    .is_one_way = true,
    .vertex_name = vertex_name,
};
