/* A tree in which every vertex is a node. With an arity of 1 it is a line. It is numbered in heap
 * order: levels fill from the top, and each level from the left.
 *
 *          0
 *        /   \
 *       1     2
 *      / \   /
 *     3   4 5
 */
#include "sim/exact.h"
#include "topologies/grid.h"

enum { DEFAULT_ARITY = 2 };

static int parent_of(const PsimLayout *layout, int node)
{
    /* The usual arity is worth a test, because a shift is much quicker than a division. */
    return layout->arity == 2 ? (node - 1) >> 1 : (node - 1) / layout->arity;
}

/* A node's children run from its first child up to that of the next node. The result is at most
 * layout->nodes, so the range is empty for a leaf. */
static int first_child(const PsimLayout *layout, int node)
{
    return (int)MIN((int64_t)node * layout->arity + 1, layout->nodes);
}

static int child_count(const PsimLayout *layout, int node)
{
    return first_child(layout, node + 1) - first_child(layout, node);
}

static bool complete(PsimLayout *layout, GError **error)
{
    if (layout->arity < 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a tree cannot have arity %d; give the number of children of a node, "
                           "1 or more",
                           layout->arity);
    if (layout->arity == 0)
        layout->arity = DEFAULT_ARITY;
    return true;
}

/* Climbs from `to`: the route goes down only if that leads through `at`. */
static int next_hop(const PsimLayout *layout, int at, int to)
{
    if (layout->arity == 1)
        return to > at ? at + 1 : at - 1;
    while (to > at) {
        int parent = parent_of(layout, to);
        if (parent == at)
            return to;
        to = parent;
    }
    return parent_of(layout, at);
}

/* A link is named after its lower end, which has the higher number. */
static int64_t channel(const PsimLayout *layout G_GNUC_UNUSED, int from, int to)
{
    return 2 * (int64_t)(MAX(from, to) - 1) + (from > to);
}

static int64_t channel_count(const PsimLayout *layout)
{
    return 2 * (int64_t)(layout->nodes - 1);
}

static int degree(const PsimLayout *layout, int node)
{
    return child_count(layout, node) + (node > 0);
}

static int neighbour(const PsimLayout *layout, int node, int index)
{
    return index < child_count(layout, node) ? first_child(layout, node) + index
                                             : parent_of(layout, node);
}

/* ---- Measures ---- */

/* The bisection width has no closed form, unless the tree is a full binary one. Small trees are
 * solved exactly, and large ones by a greedy cut. */
enum { MOST_NODES_SOLVED_EXACTLY = 4096 }; /* that takes quadratic time: milliseconds here */

static int subtree_size(const PsimLayout *layout, int node)
{
    int size = 0;
    for (int first = node, end = node + 1; first < end;) {
        size += end - first;
        first = first_child(layout, first);
        end = first_child(layout, end);
    }
    return size;
}

/* For one subtree: cuts[n] is the fewest cuts that separate n of its nodes from its root. */
typedef struct {
    int size;
    int *cuts;
} SubtreeCuts;

/* Hangs `child` under the root of `parent`. */
static void attach(SubtreeCuts *parent, const SubtreeCuts *child)
{
    int size = parent->size + child->size;
    int *cuts = g_new0(int, size);
    for (int n = 0; n < size; n++)
        cuts[n] = size;
    for (int m = 0; m <= child->size; m++) {
        /* The child's own root either stays with the parent, or goes at the price of their link. */
        int if_it_stays = m < child->size ? child->cuts[m] : size;
        int if_it_goes = m > 0 ? 1 + child->cuts[child->size - m] : size;
        for (int n = 0; n < parent->size; n++)
            cuts[n + m] = MIN(cuts[n + m], parent->cuts[n] + MIN(if_it_stays, if_it_goes));
    }
    g_free(parent->cuts);
    *parent = (SubtreeCuts){size, cuts};
}

static SubtreeCuts cuts_of(const PsimLayout *layout, int node)
{
    SubtreeCuts subtree = {1, g_new0(int, 1)};
    for (int i = 0; i < child_count(layout, node); i++) {
        SubtreeCuts child = cuts_of(layout, first_child(layout, node) + i);
        attach(&subtree, &child);
        g_free(child.cuts);
    }
    return subtree;
}

/* Separates `wanted` nodes from the root: takes whole subtrees while they fit, then the rest from
 * within the next. Where that is most of it, takes it all and gives back what is too much. */
static int greedy_cut(const PsimLayout *layout, int wanted)
{
    int cuts = 0;
    for (int node = 1; wanted > 0;) {
        int size = subtree_size(layout, node);
        if (2 * wanted > size)
            cuts++;
        if (wanted >= size) {
            wanted -= size;
            node++;
        } else {
            wanted = MIN(wanted, size - wanted);
            node = first_child(layout, node);
        }
    }
    return cuts;
}

static void bisect(const PsimLayout *layout, PsimMetrics *metrics)
{
    int nodes = layout->nodes;
    metrics->bisection_is_exact = true;
    if (nodes == 1 || layout->arity == 1) {
        metrics->bisection_width = nodes > 1;
    } else if (nodes <= MOST_NODES_SOLVED_EXACTLY) {
        g_autofree int *cuts = cuts_of(layout, 0).cuts;
        metrics->bisection_width = MIN(cuts[nodes / 2], cuts[nodes - nodes / 2]);
    } else {
        int smaller_half = greedy_cut(layout, nodes / 2),
            larger_half = greedy_cut(layout, nodes - nodes / 2);
        metrics->bisection_width = MIN(smaller_half, larger_half);
        /* No cut separates more nodes from the root than the first subtree has. */
        int most_per_cut = subtree_size(layout, 1);
        metrics->bisection_is_exact = (metrics->bisection_width - 1) * most_per_cut < nodes / 2;
    }
}

/* The number of levels from a node down to its deepest leaf, or 0 if there is no such node. */
static int levels_from(const PsimLayout *layout, int node)
{
    int levels = 0;
    for (; node < layout->nodes; node = first_child(layout, node))
        levels++;
    return levels;
}

static PsimMetrics metrics(const PsimLayout *layout)
{
    /* The longest route joins the deepest leaves under the root's first two children. */
    PsimMetrics metrics = {
        .diameter = levels_from(layout, 1) + (layout->arity > 1 ? levels_from(layout, 2) : 0),
        .links = layout->nodes - 1,
    };
    bisect(layout, &metrics);
    return metrics;
}

/* ---- Embedding ---- */

/* Lists a subtree's nodes from `next` on, and returns the end of the list. The recursion is
 * shallow, since the arity is 2 or more. */
static int *list_subtree(const PsimLayout *layout, int node, bool parent_first, bool alternates,
                         int *next)
{
    if (parent_first)
        *next++ = node;
    for (int child = first_child(layout, node); child < first_child(layout, node + 1); child++)
        next = list_subtree(layout, child, parent_first != alternates, alternates, next);
    if (!parent_first)
        *next++ = node;
    return next;
}

static void list_in_pre_order(const PsimLayout *layout, int *nodes)
{
    list_subtree(layout, 0, true, false, nodes);
}

/* Gives each subtree a run of `ranks`, in which ranks that talk should be close. */
static void lay_in_pre_order(const PsimLayout *layout, const int *ranks, int *node_of_rank)
{
    g_autofree int *nodes = g_new0(int, layout->nodes);
    list_in_pre_order(layout, nodes);
    for (int i = 0; i < layout->nodes; i++)
        node_of_rank[ranks[i]] = nodes[i];
}

static void lay_grid(const PsimLayout *layout, int *node_of_rank)
{
    int nodes = layout->nodes, rows = psim_squarest_rows(nodes);
    PsimLayout grid = {.nodes = nodes, .dimensions = 2, .sides = {rows, nodes / rows}};
    g_autofree int *ranks = g_new0(int, nodes);
    psim_grid_halving_order(&grid, ranks);
    lay_in_pre_order(layout, ranks, node_of_rank);
}

/* Pairs the vertices off in pre-order, which on a binary tree is the identity. */
static void lay_binary_tree(const PsimLayout *layout, int *node_of_rank)
{
    PsimLayout binary = {.nodes = layout->nodes, .arity = 2};
    g_autofree int *ranks = g_new0(int, layout->nodes);
    list_in_pre_order(&binary, ranks);
    lay_in_pre_order(layout, ranks, node_of_rank);
}

static bool embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank)
{
    if (layout->arity == 1) {
        PsimLayout mesh = psim_grid_line(layout);
        return psim_grid_embed(&mesh, shape, node_of_rank);
    }
    switch (shape) {
    case PSIM_SHAPE_CHAIN:
        /* Even levels are listed on the way down and odd ones on the way up, which puts each node
         * at most three hops from the next, and the last from the first. */
        list_subtree(layout, 0, true, true, node_of_rank);
        return true;
    case PSIM_SHAPE_GRID:
        lay_grid(layout, node_of_rank);
        return true;
    case PSIM_SHAPE_CUBE:
        list_in_pre_order(layout, node_of_rank);
        return true;
    case PSIM_SHAPE_TREE:
        lay_binary_tree(layout, node_of_rank);
        return true;
    default:
        return false;
    }
}

/* ---- Drawing ---- */

static int first_of_level(const PsimLayout *layout, int level)
{
    int node = 0;
    while (level-- > 0)
        node = first_child(layout, node);
    return node;
}

/* Leaves are evenly spaced. From the left come those of the last level, then those above it. */
static double leaf_x(const PsimLayout *layout, int leaf)
{
    int leaves = layout->nodes - (parent_of(layout, layout->nodes - 1) + 1);
    int place = leaf - first_of_level(layout, levels_from(layout, 0) - 1);
    return ((place + leaves) % leaves + 0.5) / leaves;
}

/* A node is centred over its leaves. */
static PsimPoint position(const PsimLayout *layout, int node)
{
    if (layout->arity == 1 || layout->nodes == 1) {
        PsimLayout line = psim_grid_line(layout);
        return (PsimPoint){0.5, psim_position_in_grid(&line, node).x};
    }
    int left = node, right = node, depth = 0;
    while (child_count(layout, left) > 0)
        left = first_child(layout, left);
    while (child_count(layout, right) > 0)
        right = first_child(layout, right + 1) - 1;
    for (; node > 0; node = parent_of(layout, node))
        depth++;
    return (PsimPoint){(leaf_x(layout, left) + leaf_x(layout, right)) / 2,
                       (double)depth / (levels_from(layout, 0) - 1)};
}

const PsimTopology psim_tree = {
    .name = "tree",
    .summary = "numbered in heap order; routes go up to the common ancestor, then down",
    .sized_by = PSIM_SIZED_BY_ARITY,
    .complete = complete,
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .embed = embed,
    .position = position,
};
