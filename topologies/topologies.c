#include "topologies/topologies.h"

#include "sim/random.h"
#include "sim/units.h"
#include "topologies/grid.h"

#include <gsl/gsl_randist.h>
#include <string.h>

#include "generated/topologies.inc" /* defines psim_topologies */

const PsimTopology *psim_topology_find(const char *name)
{
    const PsimTopology *const *topology = psim_topologies;
    while (*topology && strcmp((*topology)->name, name) != 0)
        topology++;
    return *topology;
}

/* The name of a setting that was given although it does not size this topology, or NULL. */
static const char *stray_setting(const PsimLayout *layout)
{
    unsigned sized_by = layout->topology->sized_by;
    if (layout->arity != 0 && !(sized_by & PSIM_SIZED_BY_ARITY))
        return "arity";
    if (layout->taper.numerator != 0 && !(sized_by & PSIM_SIZED_BY_TAPER))
        return "taper";
    if (layout->graph && !(sized_by & PSIM_SIZED_BY_EDGES))
        return "edges";
    if (sized_by & PSIM_SIZED_BY_SHAPE)
        return NULL;
    if (layout->sides[0] != 0)
        return "shape";
    return layout->dimensions != 0 && !(sized_by & PSIM_SIZED_BY_DIMENSION) ? "dimension" : NULL;
}

bool psim_layout_complete(PsimLayout *layout, GError **error)
{
    const PsimTopology *topology = layout->topology;
    if (layout->nodes < 1)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a machine cannot have %d nodes; give it 1 or more", layout->nodes);
    if (layout->nodes > PSIM_MAX_NODES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "%d nodes are more than psim can simulate; use at most %d",
                           layout->nodes, PSIM_MAX_NODES);
    const char *stray = stray_setting(layout);
    if (stray)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the topology '%s' has no %s; leave that out and size it with 'nodes'",
                           topology->name, stray);
    layout->switches = 0;
    return !topology->complete || topology->complete(layout, error);
}

char *psim_machine_describe(const PsimMachine *machine)
{
    g_autofree char *layout = psim_layout_describe(&machine->layout);
    int ranks = psim_rank_count(machine);
    return ranks == machine->layout.nodes && psim_ranks_per_node(machine) == 1
               ? g_steal_pointer(&layout)
               : g_strconcat(layout, ", ", psim_show_count_of((uint64_t)ranks, "rank").text, NULL);
}

char *psim_vertex_name(const PsimLayout *layout, int vertex)
{
    const PsimTopology *topology = layout->topology;
    g_autofree char *name = topology->vertex_name ? topology->vertex_name(layout, vertex) : NULL;
    return name ? g_strconcat(vertex < layout->nodes ? "node " : "switch ", name, NULL)
                : g_strdup_printf("node %d", vertex);
}

int psim_layout_distance(const PsimLayout *layout, int from, int to)
{
    int hops = 0;
    for (PsimRoute route = psim_route(layout, from, to); psim_route_next(&route);)
        hops++;
    return hops;
}

char *psim_layout_describe(const PsimLayout *layout)
{
    unsigned sized_by = layout->topology->sized_by;
    GString *text = g_string_new(layout->topology->name);
    g_string_append_printf(text, ", %s", psim_show_count_of((uint64_t)layout->nodes, "node").text);
    if (sized_by & PSIM_SIZED_BY_SHAPE && layout->dimensions > 1) {
        for (int d = 0; d < layout->dimensions; d++)
            g_string_append_printf(text, d == 0 ? " (%d" : " × %d", layout->sides[d]);
        g_string_append_c(text, ')');
    } else if (sized_by & (PSIM_SIZED_BY_SHAPE | PSIM_SIZED_BY_DIMENSION)) {
        g_string_append_printf(text, " (%s)",
                               psim_show_count_of((uint64_t)layout->dimensions, "dimension").text);
    } else if (sized_by & PSIM_SIZED_BY_TAPER) {
        g_string_append_printf(text, " (arity %d, taper %s)", layout->arity,
                               psim_spell_number(layout->taper).text);
    } else if (sized_by & PSIM_SIZED_BY_ARITY) {
        g_string_append_printf(text, " (arity %d)", layout->arity);
    } else if (layout->switches > 0) {
        g_string_append_printf(text, " (%s switch%s)",
                               psim_show_count((uint64_t)layout->switches).text,
                               layout->switches == 1 ? "" : "es");
    }
    return g_string_free(text, FALSE);
}

/* ---- Placement ---- */

const char *const psim_placement_names[] = {"auto", "identity", "random", NULL};

static int *shuffled(int nodes, uint64_t seed)
{
    int *node_of_rank = g_new(int, nodes);
    for (int rank = 0; rank < nodes; rank++)
        node_of_rank[rank] = rank;
    g_autoptr(gsl_rng) stream = psim_random_new(seed, PSIM_RANDOM_PLACEMENT, 0);
    gsl_ran_shuffle(stream, node_of_rank, (size_t)nodes, sizeof *node_of_rank);
    return node_of_rank;
}

/* Moves a shape that was laid out from rank 0 so that it starts from `root`. */
static int *rooted(const int *node_of_rank, int nodes, int root)
{
    int *moved = g_new(int, nodes);
    for (int i = 0; i < nodes; i++)
        moved[(root + i) % nodes] = node_of_rank[i];
    return moved;
}

static bool is_identity(const int *node_of_rank, int nodes)
{
    for (int rank = 0; rank < nodes; rank++)
        if (node_of_rank[rank] != rank)
            return false;
    return true;
}

int psim_machine_grid_rows(const PsimLayout *layout, int ranks)
{
    const int *sides = layout->sides;
    bool is_filled = layout->topology->wraps && layout->dimensions == 2 &&
                     MIN(sides[0], sides[1]) > 1 && sides[0] * sides[1] == ranks;
    return is_filled ? sides[0] : psim_squarest_rows(ranks);
}

static bool embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank)
{
    if (shape != PSIM_SHAPE_MACHINE_GRID)
        return layout->topology->embed(layout, shape, node_of_rank);
    int rows = psim_machine_grid_rows(layout, layout->nodes);
    if (rows == psim_squarest_rows(layout->nodes))
        return layout->topology->embed(layout, PSIM_SHAPE_GRID, node_of_rank);
    psim_grid_embed_rows(layout, rows, node_of_rank);
    return true;
}

static int *embedded(const PsimLayout *layout, PsimShape shape, int root)
{
    if (shape == PSIM_SHAPE_NONE || !layout->topology->embed)
        return NULL;
    g_autofree int *node_of_rank = g_new0(int, layout->nodes);
    if (!embed(layout, shape, node_of_rank))
        return NULL;
    /* Where a chain cannot close, its long step then falls at the root, where pipelines end. */
    if (root != 0 && (shape == PSIM_SHAPE_TREE || shape == PSIM_SHAPE_CHAIN))
        return rooted(node_of_rank, layout->nodes, root);
    return is_identity(node_of_rank, layout->nodes) ? NULL : g_steal_pointer(&node_of_rank);
}

int *psim_place(const PsimLayout *layout, PsimPlacement placement, PsimShape shape, int root,
                uint64_t seed)
{
    switch (placement) {
    case PSIM_PLACEMENT_AUTO:
        return embedded(layout, shape, root);
    case PSIM_PLACEMENT_RANDOM:
        return shuffled(layout->nodes, seed);
    default:
        return NULL;
    }
}
