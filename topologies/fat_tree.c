/* The nodes are the leaves of a tree of switches, whose links grow wider towards the root. A switch
 * with room for m nodes below it has ⌈m · cards / taper⌉ lanes to its parent, so with a taper of 1
 * every level carries as much as the nodes can send.
 *
 *              6            the root
 *           //   \\         two lanes each
 *          4       5
 *         / \     / \
 *        0   1   2   3      the nodes
 *
 * The vertices are numbered level by level, from the nodes up. */
#include "sim/topology.h"
#include "sim/units.h"

enum { DEFAULT_ARITY = 2 };

static int level_of(const PsimLayout *layout, int vertex)
{
    int level = 0;
    while (vertex >= layout->levels[level + 1].first)
        level++;
    return level;
}

static int root_level(const PsimLayout *layout)
{
    return level_of(layout, psim_vertex_count(layout) - 1);
}

static int64_t lanes_above(const PsimLayout *layout, int room)
{
    PsimRatio taper = layout->taper;
    PsimWide untapered = (PsimWide)room * (unsigned)psim_cards(layout) * taper.denominator;
    return (int64_t)((untapered + taper.numerator - 1) / taper.numerator);
}

static bool complete(PsimLayout *layout, GError **error)
{
    layout->arity = layout->arity == 0 ? DEFAULT_ARITY : layout->arity;
    layout->taper = layout->taper.numerator == 0 ? (PsimRatio){1, 1} : layout->taper;
    if (layout->arity < 2)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a fat tree cannot have arity %d; give the number of children of a "
                           "switch, 2 or more",
                           layout->arity);
    if (layout->taper.numerator < layout->taper.denominator)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a fat tree cannot have taper %s; give 1 or more, such as 2 for half "
                           "the lanes",
                           psim_spell_number(layout->taper).text);
    PsimTreeLevel *level = layout->levels;
    *level = (PsimTreeLevel){.room = 1, .lanes = psim_cards(layout)};
    for (int count = layout->nodes;; count = (count - 1) / layout->arity + 1, level++) {
        int room = (int)MIN((int64_t)level->room * layout->arity, layout->nodes);
        int64_t links = count > 1 ? count * level->lanes : 0;
        level[1] = (PsimTreeLevel){level->first + count, room, lanes_above(layout, room),
                                   level->first_channel + 2 * links};
        if (count == 1)
            break;
    }
    layout->switches = level[1].first - layout->nodes;
    return true;
}

static int parent_of(const PsimLayout *layout, int level, int vertex)
{
    const PsimTreeLevel *own = &layout->levels[level];
    return own[1].first + (vertex - own->first) / layout->arity;
}

static int next_hop(const PsimLayout *layout, int at, int to)
{
    int level = level_of(layout, at);
    const PsimTreeLevel *own = &layout->levels[level];
    int64_t leftmost = (int64_t)(at - own->first) * own->room;
    if (to < leftmost || to >= leftmost + own->room)
        return parent_of(layout, level, at);
    return own[-1].first + to / own[-1].room;
}

/* A link belongs to its lower end, which has the lower number. */
static int64_t lanes(const PsimLayout *layout, int from, int to)
{
    return layout->levels[level_of(layout, MIN(from, to))].lanes;
}

static int64_t channel(const PsimLayout *layout, int from, int to)
{
    const PsimTreeLevel *lower = &layout->levels[level_of(layout, MIN(from, to))];
    return lower->first_channel + (2 * (MIN(from, to) - lower->first) + (from > to)) * lower->lanes;
}

static int64_t channel_count(const PsimLayout *layout)
{
    return layout->levels[root_level(layout)].first_channel;
}

/* A vertex's children run from its first child up to that of the next vertex of its level. */
static int first_child(const PsimLayout *layout, int level, int vertex)
{
    const PsimTreeLevel *own = &layout->levels[level];
    return (int)MIN(own[-1].first + (int64_t)(vertex - own->first) * layout->arity, own->first);
}

static int child_count(const PsimLayout *layout, int vertex)
{
    int level = level_of(layout, vertex);
    return level == 0 ? 0
                      : first_child(layout, level, vertex + 1) - first_child(layout, level, vertex);
}

static int degree(const PsimLayout *layout, int vertex)
{
    return child_count(layout, vertex) + (vertex < psim_vertex_count(layout) - 1);
}

static int neighbour(const PsimLayout *layout, int vertex, int index)
{
    int level = level_of(layout, vertex);
    return index < child_count(layout, vertex) ? first_child(layout, level, vertex) + index
                                               : parent_of(layout, level, vertex);
}

/* The cut takes whole subtrees from the left, the largest first. None is narrower than the lanes
 * that half of the nodes have at the taper's rate. */
static PsimMetrics metrics(const PsimLayout *layout)
{
    int half = layout->nodes / 2;
    PsimMetrics metrics = {2 * root_level(layout), channel_count(layout) / 2, 0, false};
    for (int level = root_level(layout) - 1, wanted = half; level >= 0; level--) {
        metrics.bisection_width +=
            wanted / layout->levels[level].room * layout->levels[level].lanes;
        wanted %= layout->levels[level].room;
    }
    metrics.bisection_is_exact =
        root_level(layout) <= 1 || metrics.bisection_width == lanes_above(layout, half);
    return metrics;
}

/* A switch is centred over its nodes. */
static PsimPoint position(const PsimLayout *layout, int vertex)
{
    int level = level_of(layout, vertex);
    const PsimTreeLevel *own = &layout->levels[level];
    double left = (double)(vertex - own->first) * own->room;
    double right = MIN(left + own->room, layout->nodes);
    return (PsimPoint){(left + right) / 2 / layout->nodes,
                       1 - (double)level / MAX(root_level(layout), 1)};
}

static char *vertex_name(const PsimLayout *layout, int vertex)
{
    int level = level_of(layout, vertex);
    return level == 0
               ? NULL
               : g_strdup_printf("%d of level %d", vertex - layout->levels[level].first, level);
}

const PsimTopology psim_fat_tree = {
    .name = "fat-tree",
    .summary = "nodes are the leaves of a tree of switches; routes go up, then down, in the lanes "
               "of the receiver's card",
    .sized_by = PSIM_SIZED_BY_ARITY | PSIM_SIZED_BY_TAPER,
    .complete = complete,
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .position = position,
    .is_switched = true,
    .links_are_cards = true,
    .lanes = lanes,
    .vertex_name = vertex_name,
};
