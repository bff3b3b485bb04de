/* From a list of edges to a graph with its routes. */
#include "sim/units.h"
#include "topologies/graph.h"
#include "topologies/grid.h"

#include <stdlib.h>
#include <string.h>

void psim_graph_search(const PsimGraph *graph, int *order, int starts, int *distance)
{
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        distance[vertex] = -1;
    for (int i = 0; i < starts; i++)
        distance[order[i]] = 0;
    int reached = starts;
    for (const int *at = order; at < order + reached; at++) {
        for (int i = graph->first_channel[*at]; i < graph->first_channel[*at + 1]; i++) {
            int next = graph->channels[i].to;
            if (distance[next] < 0) {
                distance[next] = distance[*at] + 1;
                order[reached++] = next;
            }
        }
    }
}

/* ---- Vertices ---- */

/* As text, except that runs of digits count as numbers. */
static int compare_names(const char *a, const char *b)
{
    while (*a && *b) {
        size_t a_digits = strspn(a, G_CSET_DIGITS), b_digits = strspn(b, G_CSET_DIGITS);
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
            return a_digits < b_digits ? -1 : 1;
        if (*a != *b)
            break;
        a++, b++;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

static int nodes_first(const void *first, const void *second, void *switches)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int by_kind = g_hash_table_contains(switches, a) - g_hash_table_contains(switches, b);
    return by_kind != 0 ? by_kind : compare_names(a, b);
}

/* `numbers` gets each name's vertex. */
static bool number_vertices(PsimGraph *graph, const PsimEdge *edges, size_t count,
                            const char *const *switches, GHashTable *numbers, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < 2 * count; i++)
        if (g_hash_table_add(numbers, (char *)edges[i / 2].ends[i % 2]))
            g_ptr_array_add(names, g_strdup(edges[i / 2].ends[i % 2]));
    if (names->len > PSIM_MOST_GRAPH_VERTICES)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "the graph has %s nodes and switches, and the limit is %s: use fewer, "
                           "or a topology such as fat-tree",
                           psim_show_count(names->len).text,
                           psim_show_count(PSIM_MOST_GRAPH_VERTICES).text);
    g_autoptr(GHashTable) switch_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *name = switches; *name; name++) {
        if (!g_hash_table_contains(numbers, *name))
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "no edge has the switch '%s': check its spelling, or leave it out",
                               *name);
        g_hash_table_add(switch_names, (char *)*name);
    }
    graph->vertices = (int)names->len;
    graph->nodes = graph->vertices - (int)g_hash_table_size(switch_names);
    g_ptr_array_sort_with_data(names, nodes_first, switch_names);
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        g_hash_table_insert(numbers, names->pdata[vertex], GINT_TO_POINTER(vertex));
    g_ptr_array_add(names, NULL);
    graph->names = (GStrv)g_ptr_array_free(g_steal_pointer(&names), false);
    return graph->nodes > 0 ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "the graph has no nodes: give edges whose ends are not all switches");
}

/* ---- Channels ---- */

static int by_ends(const void *first, const void *second)
{
    const GraphChannel *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

static bool list_channels(PsimGraph *graph, const PsimEdge *edges, size_t count,
                          GHashTable *numbers, GError **error)
{
    GraphChannel *channels = graph->channels = g_new(GraphChannel, 2 * count);
    for (size_t i = 0; i < 2 * count; i++) {
        const PsimEdge *edge = &edges[i / 2];
        channels[i] =
            (GraphChannel){GPOINTER_TO_INT(g_hash_table_lookup(numbers, edge->ends[i % 2])),
                           GPOINTER_TO_INT(g_hash_table_lookup(numbers, edge->ends[1 - i % 2])),
                           edge->has_beta, edge->beta};
    }
    qsort(channels, 2 * count, sizeof *channels, by_ends);

    graph->first_channel = g_new0(int, graph->vertices + 1);
    for (size_t i = 0; i < 2 * count; i++) {
        const char *from = graph->names[channels[i].from], *to = graph->names[channels[i].to];
        if (from == to)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "an edge joins '%s' to itself: give it two different ends", from);
        if (i > 0 && by_ends(&channels[i - 1], &channels[i]) == 0)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "'%s' and '%s' are joined twice: an edge goes both ways, so keep "
                               "one, with the bandwidth of all their cables",
                               from, to);
        graph->first_channel[channels[i].from + 1] = (int)i + 1;
    }
    return true;
}

/* ---- Routes ---- */

/* Of the neighbours that are a hop closer, the one with the lowest number. */
static int closer_neighbour(const PsimGraph *graph, int vertex, const int *distance)
{
    const GraphChannel *channel = &graph->channels[graph->first_channel[vertex]];
    while (distance[channel->to] != distance[vertex] - 1)
        channel++;
    return channel->to;
}

static bool find_routes(PsimGraph *graph, GError **error)
{
    g_autofree int *order = g_new(int, graph->vertices);
    g_autofree int *distance = g_new(int, graph->vertices);
    graph->next_hops = g_new0(uint16_t, (gsize)graph->nodes * (gsize)graph->vertices);
    for (int node = 0; node < graph->nodes; node++) {
        uint16_t *next_hops = &graph->next_hops[(gsize)node * (gsize)graph->vertices];
        order[0] = node;
        psim_graph_search(graph, order, 1, distance);
        for (int vertex = 0; vertex < graph->vertices; vertex++) {
            if (distance[vertex] < 0)
                return psim_refuse(error, PSIM_ERROR_INPUT,
                                   "the graph is not connected, as no path leads from '%s' to "
                                   "'%s': add an edge, or check the names' spelling",
                                   graph->names[node], graph->names[vertex]);
            if (vertex != node)
                next_hops[vertex] = (uint16_t)closer_neighbour(graph, vertex, distance);
            if (vertex < graph->nodes)
                graph->diameter = MAX(graph->diameter, distance[vertex]);
        }
    }
    return true;
}

/* ---- The drawing ---- */

/* The nodes are the bottom row, and each switch is as many rows up as it is hops from a node.
 * Without switches, the nodes form a circle. */
static void find_positions(PsimGraph *graph)
{
    g_autofree int *order = g_new0(int, graph->vertices);
    g_autofree int *row = g_new0(int, graph->vertices);
    g_autofree int *in_row = g_new0(int, graph->vertices);
    g_autofree int *placed = g_new0(int, graph->vertices);
    for (int node = 0; node < graph->nodes; node++)
        order[node] = node;
    psim_graph_search(graph, order, graph->nodes, row);
    int top = row[order[graph->vertices - 1]];
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        in_row[row[vertex]]++;
    graph->positions = g_new(PsimPoint, graph->vertices);
    PsimLayout circle = {.nodes = graph->nodes};
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        graph->positions[vertex] =
            top == 0 ? psim_position_on_circle(&circle, vertex)
                     : (PsimPoint){(placed[row[vertex]]++ + 0.5) / in_row[row[vertex]],
                                   1 - (double)row[vertex] / top};
}

PsimGraph *psim_graph_new(const PsimEdge *edges, size_t count, const char *const *switches,
                          GError **error)
{
    if (count > PSIM_MOST_GRAPH_EDGES) {
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_LIMIT,
                    "the graph has %s edges, and the limit is %s: use fewer, or a topology such as "
                    "full",
                    psim_show_count(count).text, psim_show_count(PSIM_MOST_GRAPH_EDGES).text);
        return NULL;
    }
    PsimGraph *graph = g_new0(PsimGraph, 1);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    if (!number_vertices(graph, edges, count, switches, numbers, error) ||
        !list_channels(graph, edges, count, numbers, error) || !find_routes(graph, error)) {
        psim_graph_free(graph);
        return NULL;
    }
    find_positions(graph);
    return graph;
}

void psim_graph_free(PsimGraph *graph)
{
    g_strfreev(graph->names);
    g_free(graph->channels);
    g_free(graph->first_channel);
    g_free(graph->next_hops);
    g_free(graph->positions);
    g_free(graph);
}

int psim_graph_nodes(const PsimGraph *graph)
{
    return graph->nodes;
}
