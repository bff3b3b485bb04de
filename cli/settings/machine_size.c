/* How many nodes and ranks a machine has, from the settings that can say so. */
#include "cli/settings/settings.h"
#include "sim/units.h"

#include <string.h>

const Assignment *assignment_of_nodes(const Assignments *given)
{
    const Assignment *size = assignments_find(given, "nodes");
    size = size ? size : assignments_find(given, "shape");
    return size ? size : assignments_find(given, "dimension");
}

/* A setting that the topology does not take is an error, unless that topology was chosen later. */
static bool check_belonging(const PsimTopology *topology, const Assignments *given, GError **error)
{
    static const struct {
        const char *name;
        PsimSizedBy kind;
        const char *owners;
    } settings[] = {
        {"shape", PSIM_SIZED_BY_SHAPE, "a mesh or a torus"},
        {"dimension", PSIM_SIZED_BY_DIMENSION, "a hypercube"},
        {"arity", PSIM_SIZED_BY_ARITY, "a tree or a fat tree"},
        {"taper", PSIM_SIZED_BY_TAPER, "a fat tree"},
        {"edges", PSIM_SIZED_BY_EDGES, "a graph"},
        {"switches", PSIM_SIZED_BY_EDGES, "a graph"},
    };
    const Assignment *chosen = assignments_find(given, "topology");
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const Assignment *stray = assignments_find(given, settings[i].name);
        if (stray && !(topology->sized_by & settings[i].kind) &&
            !(chosen && chosen->layer > stray->layer))
            return assignment_refuse(error, stray,
                                     "only %s takes this, and the topology is %s: change the "
                                     "topology, or give just the nodes",
                                     settings[i].owners, topology->name);
    }
    return true;
}

/* ---- Ranks beside nodes ---- */

/* The assignments that count; either may be NULL. */
typedef struct {
    const Assignment *ranks, *nodes;
    bool must_agree;
} Sizes;

static bool comes_after(const Assignments *given, const Assignment *a, const Assignment *b)
{
    guint a_index = 0, b_index = 0;
    g_ptr_array_find(given->list, a, &a_index);
    g_ptr_array_find(given->list, b, &b_index);
    return a->layer != b->layer ? a->layer > b->layer : a_index > b_index;
}

static Sizes sizes_that_count(const Settings *settings, const Assignments *given)
{
    const PsimMachine *machine = &settings->job.machine;
    const Assignment *ranks = assignments_find(given, "ranks"), *nodes = assignment_of_nodes(given);
    if (!ranks || !nodes)
        return (Sizes){ranks, nodes, false};

    /* To deal ranks round the nodes, there must be more nodes than the ranks would fill. */
    bool shares_nodes = psim_ranks_per_node(machine) > 1;
    if (nodes->layer == LAYER_FILE && shares_nodes && machine->map_by == PSIM_MAP_BY_NODE)
        return (Sizes){ranks, nodes, false};

    /* While a node has one rank, -p is just another spelling of --nodes. */
    bool are_one = !shares_nodes && !strstr(ranks->origin, "ranks");
    bool one_replaces_other = ranks->layer != nodes->layer
                                  ? are_one || MIN(ranks->layer, nodes->layer) == LAYER_FILE
                                  : are_one && !nodes->setting->same_as;
    if (!one_replaces_other)
        return (Sizes){ranks, nodes, are_one};
    return comes_after(given, ranks, nodes) ? (Sizes){.ranks = ranks} : (Sizes){.nodes = nodes};
}

/* `*source` is the assignment that has given the nodes so far, if any. */
static bool imply_nodes(PsimLayout *layout, const Assignment **source, const Assignment *assignment,
                        int nodes, GError **error)
{
    if (!assignment)
        return true;
    if (*source && layout->nodes != nodes)
        return assignment_refuse(error, assignment, "this makes %d nodes, but %s says %d: keep one",
                                 nodes, (*source)->origin, layout->nodes);
    layout->nodes = nodes;
    *source = assignment;
    return true;
}

static bool count_nodes(Settings *settings, const Assignments *given, Sizes sizes,
                        const Assignment **source, GError **error)
{
    PsimLayout *layout = &settings->job.machine.layout;
    int stated = layout->nodes, in_shape = 1;
    int filled = (settings->ranks - 1) / psim_ranks_per_node(&settings->job.machine) + 1;
    if (!sizes.nodes)
        settings->shape.dimensions = 0;
    for (int i = 0; i < settings->shape.dimensions; i++)
        in_shape *= settings->shape.sides[i];
    if (!sizes.nodes || sizes.must_agree)
        imply_nodes(layout, source, sizes.ranks, filled, NULL);
    return !sizes.nodes ||
           (imply_nodes(layout, source, assignments_find(given, "nodes"), stated, error) &&
            imply_nodes(layout, source, assignments_find(given, "shape"), in_shape, error) &&
            imply_nodes(layout, source, assignments_find(given, "dimension"),
                        1 << settings->dimension, error));
}

/* ---- The layout ---- */

/* Its edges say how many nodes it has. */
static bool take_graph(Settings *settings, const Assignments *given, const Assignment **source,
                       GError **error)
{
    PsimLayout *layout = &settings->job.machine.layout;
    const Assignment *edges = assignments_find(given, "edges");
    const Assignment *nodes = assignments_find(given, "nodes");
    *source = nodes && edges && nodes->layer >= edges->layer ? nodes : NULL;
    if (!edges)
        return true;
    layout->graph = settings_graph(settings, given, error);
    if (layout->graph && !*source)
        layout->nodes = psim_graph_nodes(layout->graph);
    return layout->graph;
}

static bool complete_layout(Settings *settings, const Assignment *source, GError **error)
{
    PsimLayout *layout = &settings->job.machine.layout;
    GridShape *shape = &settings->shape;
    unsigned sized_by = layout->topology->sized_by;
    if (sized_by & PSIM_SIZED_BY_SHAPE && shape->dimensions > 0) {
        layout->dimensions = shape->dimensions;
        memcpy(layout->sides, shape->sides, sizeof layout->sides);
    }
    if (!(sized_by & PSIM_SIZED_BY_ARITY))
        layout->arity = 0;
    if (!(sized_by & PSIM_SIZED_BY_TAPER))
        layout->taper = (PsimRatio){0};
    settings->shape_was_chosen = sized_by & PSIM_SIZED_BY_SHAPE && layout->dimensions == 0;
    if (psim_layout_complete(layout, error)) {
        shape->dimensions = layout->dimensions;
        memcpy(shape->sides, layout->sides, sizeof shape->sides);
        return true;
    }
    int each = psim_ranks_per_node(&settings->job.machine);
    if (source && each > 1 && g_str_equal(source->setting->name, "ranks"))
        g_prefix_error(error, "with %d ranks on a node, ", each);
    if (source)
        g_prefix_error(error, "%s: ", source->origin);
    return false;
}

bool settings_finish_size(Settings *settings, const Assignments *given, GError **error)
{
    PsimMachine *machine = &settings->job.machine;
    const PsimTopology *topology = machine->layout.topology;
    bool is_graph = topology->sized_by & PSIM_SIZED_BY_EDGES;
    Sizes sizes = is_graph ? (Sizes){.ranks = assignments_find(given, "ranks")}
                           : sizes_that_count(settings, given);
    const Assignment *source = NULL;
    if (!check_belonging(topology, given, error) ||
        !(is_graph ? take_graph(settings, given, &source, error)
                   : count_nodes(settings, given, sizes, &source, error)) ||
        !complete_layout(settings, source, error))
        return false;
    int64_t room = (int64_t)machine->layout.nodes * psim_ranks_per_node(machine);
    if (sizes.ranks && settings->ranks != room)
        machine->ranks = settings->ranks;
    else
        settings->ranks = (int)MIN(room, PSIM_MAX_NODES);
    return true;
}
