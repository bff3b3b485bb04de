/* Graphs, distributed graphs and the corner cases of grids. */
#include "show.h"

#ifndef __clang__ /* gcc takes Open MPI's MPI_UNWEIGHTED for an array that is too short */
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

#define FAILS(call, error_class) say(" %d", class_of(call) == (error_class))

enum { MOST_EDGES = 4 * MOST_RANKS };

static int class_of(int code)
{
    int error_class;
    MPI_Error_class(code, &error_class);
    return error_class;
}

static void say_kind(MPI_Comm comm)
{
    int kind;
    MPI_Topo_test(comm, &kind);
    say(kind == MPI_CART         ? " grid"
        : kind == MPI_GRAPH      ? " graph"
        : kind == MPI_DIST_GRAPH ? " distributed"
        : kind == MPI_UNDEFINED  ? " none"
                                 : " unknown");
}

/* Its duplicate must have a topology of its own. */
static MPI_Comm replace_by_twin(MPI_Comm comm)
{
    MPI_Comm twin;
    MPI_Comm_dup(comm, &twin);
    MPI_Comm_free(&comm);
    say_kind(twin);
    return twin;
}

/* ---- Grids ---- */

static void say_point(MPI_Comm point)
{
    int dimensions, count, member = -1, untouched[3] = {7, 7, 7};
    point = replace_by_twin(point);
    MPI_Cartdim_get(point, &dimensions);
    MPI_Comm_size(point, &count);
    MPI_Cart_get(point, 1, &untouched[0], &untouched[1], &untouched[2]);
    MPI_Cart_coords(point, 0, 1, untouched);
    MPI_Cart_rank(point, untouched, &member);
    say(" %d %d %d", dimensions, count, member);
    say_ints(untouched, 3);
    MPI_Comm_free(&point);
}

static void grids(void)
{
    int place, none = 0;
    MPI_Comm line, part;
    MPI_Cart_create(WORLD, 0, &none, &none, 0, &part);
    if (part != MPI_COMM_NULL)
        say_point(part);
    show("no dimensions");

    MPI_Cart_create(WORLD, 1, &size, &none, 0, &line);
    MPI_Cart_sub(line, &none, &part);
    say_point(part);
    show("none kept");

    MPI_Comm_split(line, 0, 0, &part);
    say_kind(part);
    MPI_Comm_free(&part);
    MPI_Cart_map(WORLD, 2, (int[]){size, 1}, (int[]){0, 1}, &place);
    say_rank(place);
    show("cart map");

    FAILS(MPI_Cartdim_get(WORLD, &place), MPI_ERR_TOPOLOGY);
    FAILS(MPI_Graphdims_get(line, &place, &place), MPI_ERR_TOPOLOGY);
    FAILS(MPI_Cart_rank(line, &size, &place), MPI_ERR_ARG);
    FAILS(MPI_Cart_coords(line, -5, 1, &place), MPI_ERR_RANK);
    FAILS(MPI_Cart_create(WORLD, 1, (int[]){size + 1}, &none, 0, &part), MPI_ERR_ARG);
    FAILS(MPI_Dims_create(6, -1, &place), MPI_ERR_DIMS);
    FAILS(MPI_Dims_create(6, 2, (int[]){4, 0}), MPI_ERR_DIMS);
    show("errors of grids");
    MPI_Comm_free(&line);
}

/* ---- Graphs ---- */

/* Node i has i % 3 edges to the next node, and one to itself. */
static void graphs(void)
{
    int nodes = size > 2 ? size - 1 : size, ends[MOST_RANKS], edges[MOST_EDGES], count = 0, place;
    for (int i = 0; i < nodes; i++) {
        for (int j = 0; j < i % 3; j++)
            edges[count++] = (i + 1) % nodes;
        edges[count++] = i;
        ends[i] = count;
    }
    MPI_Comm graph, unused;
    MPI_Graph_map(WORLD, nodes, ends, edges, &place);
    say_rank(rank < nodes ? place : MPI_UNDEFINED); /* Open MPI leaves no rank out */
    MPI_Graph_create(WORLD, 0, ends, edges, 0, &graph);
    say(" %d", graph == MPI_COMM_NULL);
    show("graph map");

    MPI_Graph_create(WORLD, nodes, ends, edges, 0, &graph);
    if (graph != MPI_COMM_NULL) {
        graph = replace_by_twin(graph);
        MPI_Graph_neighbors_count(graph, (rank + 1) % nodes, &count);
        MPI_Graph_neighbors(graph, (rank + 1) % nodes, MOST_EDGES, edges);
        say_ints(edges, count);
    }
    show("neighbours");

    if (rank == 0) {
        MPI_Graphdims_get(graph, &nodes, &count);
        MPI_Graph_get(graph, nodes, count, fill(ends, nodes, -1, 0), fill(edges, count, -1, 0));
        say_ints(ends, nodes);
        say(",");
        say_ints(edges, count);
        say(",");
        FAILS(MPI_Graph_neighbors_count(graph, -5, &count), MPI_ERR_RANK);
        FAILS(MPI_Dist_graph_neighbors_count(graph, &count, &count, &count), MPI_ERR_TOPOLOGY);
    }
    FAILS(MPI_Graph_create(WORLD, size + 1, ends, edges, 0, &unused), MPI_ERR_ARG);
    FAILS(MPI_Graph_create(WORLD, -1, ends, edges, 0, &unused), MPI_ERR_ARG);
    show("graph");
    if (graph != MPI_COMM_NULL)
        MPI_Comm_free(&graph);
}

/* ---- Distributed graphs ---- */

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* As 100 · neighbour + weight. Only MPI_Dist_graph_create_adjacent promises an order. */
static void say_edges(int *neighbours, const int *weights, int count, int sorts)
{
    for (int i = 0; i < count; i++)
        neighbours[i] = 100 * neighbours[i] + weights[i];
    if (sorts)
        qsort(neighbours, (size_t)count, sizeof *neighbours, ascending);
    say_ints(neighbours, count);
}

static void show_distributed(const char *label, MPI_Comm graph, int sorts)
{
    int in, out, is_weighted, sources[MOST_EDGES], destinations[MOST_EDGES];
    int in_weights[MOST_EDGES] = {0}, out_weights[MOST_EDGES] = {0};
    graph = replace_by_twin(graph);
    MPI_Dist_graph_neighbors_count(graph, &in, &out, &is_weighted);
    MPI_Dist_graph_neighbors(graph, in, sources, is_weighted ? in_weights : MPI_UNWEIGHTED, out,
                             destinations, is_weighted ? out_weights : MPI_UNWEIGHTED);
    say(" %d from", is_weighted);
    say_edges(sources, in_weights, in, sorts);
    say(" to");
    say_edges(destinations, out_weights, out, sorts);
    show(label);
    MPI_Comm_free(&graph);
}

static void adjacent(void)
{
    int all[MOST_RANKS], weights[MOST_RANKS];
    MPI_Comm graph;
    MPI_Dist_graph_create_adjacent(WORLD, 3, (int[]){previous, rank, previous}, (int[]){1, 2, 3}, 3,
                                   (int[]){next, next, rank}, (int[]){1, 3, 2}, MPI_INFO_NULL, 0,
                                   &graph);
    show_distributed("adjacent", graph, 0);
    MPI_Dist_graph_create_adjacent(WORLD, 1, &next, MPI_UNWEIGHTED, 1, &previous, MPI_UNWEIGHTED,
                                   MPI_INFO_NULL, 0, &graph);
    show_distributed("unweighted", graph, 0);
    MPI_Dist_graph_create_adjacent(WORLD, rank ? 0 : size, fill(all, size, size - 1, -1),
                                   rank ? MPI_WEIGHTS_EMPTY : fill(weights, size, size - 1, -1), 1,
                                   (int[]){0}, &rank, MPI_INFO_NULL, 0, &graph);
    show_distributed("star", graph, 0);
    FAILS(MPI_Dist_graph_create_adjacent(WORLD, -1, all, weights, 0, all, weights, MPI_INFO_NULL, 0,
                                         &graph),
          MPI_ERR_ARG);
    FAILS(MPI_Dist_graph_create_adjacent(WORLD, 1, &next, (int[]){-1}, 0, all, weights,
                                         MPI_INFO_NULL, 0, &graph),
          MPI_ERR_ARG);
    show("errors of distributed graphs");
}

static void scattered(void)
{
    int sources[MOST_RANKS], degrees[MOST_RANKS], targets[MOST_EDGES], weights[MOST_EDGES];
    MPI_Comm graph;
    int count = 0;
    for (int i = 0; i < size; i++)
        for (int j = 0; j < i % 3; j++)
            targets[count++] = (i + j * j * 3) % size;
    for (int i = 0; i < size; i++)
        degrees[i] = i % 3;
    int knows = rank == size / 2;
    MPI_Dist_graph_create(WORLD, knows ? size : 0, fill(sources, size, 0, 1), degrees, targets,
                          knows ? fill(weights, count, 1, 1) : MPI_WEIGHTS_EMPTY, MPI_INFO_NULL, 0,
                          &graph);
    show_distributed("known to one", graph, 1);
    MPI_Dist_graph_create(WORLD, 2, (int[]){next, 0}, (int[]){2, 1},
                          (int[]){previous, previous, rank}, MPI_UNWEIGHTED, MPI_INFO_NULL, 0,
                          &graph);
    show_distributed("known to others", graph, 1);
    MPI_Dist_graph_create(WORLD, 0, sources, degrees, targets, MPI_UNWEIGHTED, MPI_INFO_NULL, 0,
                          &graph);
    show_distributed("no edges", graph, 1);
}

int main(int argc, char **argv)
{
    setenv("OMPI_MCA_topo", "basic", 1); /* its other component may hang in MPI_Dist_graph_create */
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    start();
    grids();
    graphs();
    adjacent();
    scattered();
    MPI_Finalize();
    return 0;
}
