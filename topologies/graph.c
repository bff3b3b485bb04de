/* Any network, as its user lists the edges between named nodes and switches. */
#include "topologies/graph.h"

#include <stdlib.h>

static bool complete(PsimLayout *layout, GError **error)
{
    const PsimGraph *graph = layout->graph;
    if (!graph)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a graph needs its edges: give them as in --edges 'a-s, b-s 10GB/s' "
                           "--switches s");
    if (layout->nodes != graph->nodes)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the graph's edges join %d nodes, not %d; leave that out, and give "
                           "--ranks to use fewer",
                           graph->nodes, layout->nodes);
    layout->switches = graph->vertices - graph->nodes;
    return true;
}

static int next_hop(const PsimLayout *layout, int at, int to)
{
    return layout->graph->next_hops[(size_t)to * (size_t)layout->graph->vertices + (size_t)at];
}

static int degree(const PsimLayout *layout, int vertex)
{
    return layout->graph->first_channel[vertex + 1] - layout->graph->first_channel[vertex];
}

static int neighbour(const PsimLayout *layout, int vertex, int index)
{
    return layout->graph->channels[layout->graph->first_channel[vertex] + index].to;
}

static int compare_to_end(const void *vertex, const void *channel)
{
    return *(const int *)vertex - ((const GraphChannel *)channel)->to;
}

static int64_t channel(const PsimLayout *layout, int from, int to)
{
    const GraphChannel *channels = layout->graph->channels;
    const GraphChannel *found =
        bsearch(&to, &channels[layout->graph->first_channel[from]], (size_t)degree(layout, from),
                sizeof *found, compare_to_end);
    return found - channels;
}

static int64_t channel_count(const PsimLayout *layout)
{
    return layout->graph->first_channel[layout->graph->vertices];
}

static const PsimRatio *own_beta(const PsimLayout *layout, int64_t channel)
{
    const GraphChannel *own = &layout->graph->channels[channel];
    return own->has_beta ? &own->beta : NULL;
}

/* ---- Measures ---- */

static int links_across(const PsimLayout *layout, int vertex, const bool *is_left)
{
    int across = 0;
    for (int i = 0; i < degree(layout, vertex); i++)
        across += is_left[neighbour(layout, vertex, i)] != is_left[vertex];
    return across;
}

/* Cuts off the half of the nodes that are nearest to one of them. Switches then change sides for as
 * long as that narrows the cut. */
static int cut_around(const PsimLayout *layout, int node)
{
    int vertices = psim_vertex_count(layout);
    g_autofree int *order = g_new0(int, vertices);
    g_autofree int *distance = g_new(int, vertices);
    g_autofree bool *is_left = g_new0(bool, vertices);
    order[0] = node;
    psim_graph_search(layout->graph, order, 1, distance);
    for (int i = 0, wanted = layout->nodes / 2; wanted > 0; i++) {
        is_left[order[i]] = true;
        wanted -= order[i] < layout->nodes;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int vertex = layout->nodes; vertex < vertices; vertex++) {
            bool changes = 2 * links_across(layout, vertex, is_left) > degree(layout, vertex);
            is_left[vertex] ^= changes;
            has_changed |= changes;
        }
    }
    int width = 0;
    for (int vertex = 0; vertex < vertices; vertex++)
        width += is_left[vertex] ? links_across(layout, vertex, is_left) : 0;
    return width;
}

/* Finding the narrowest cut is NP-hard, so it is known to be that only if it is one link. */
static PsimMetrics metrics(const PsimLayout *layout)
{
    enum { CUTS_TRIED = 64 };
    int width = G_MAXINT;
    for (int node = 0; node < layout->nodes; node += layout->nodes / CUTS_TRIED + 1) {
        int cut = cut_around(layout, node);
        width = MIN(width, cut);
    }
    return (PsimMetrics){layout->graph->diameter, channel_count(layout) / 2, width, width <= 1};
}

static PsimPoint position(const PsimLayout *layout, int vertex)
{
    return layout->graph->positions[vertex];
}

static char *vertex_name(const PsimLayout *layout, int vertex)
{
    return g_strdup(layout->graph->names[vertex]);
}

const PsimTopology psim_graph = {
    .name = "graph",
    .summary =
        "numbered in the order of the names; routes are shortest, by the first name on a tie",
    .sized_by = PSIM_SIZED_BY_EDGES,
    .complete = complete,
    .next_hop = next_hop,
    .channel = channel,
    .channel_count = channel_count,
    .degree = degree,
    .neighbour = neighbour,
    .metrics = metrics,
    .position = position,
    .is_switched = true,
    .own_beta = own_beta,
    .vertex_name = vertex_name,
};
