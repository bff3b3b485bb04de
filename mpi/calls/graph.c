/* Graphs that every rank knows whole. */
#include "mpi/calls/communicator.h"
#include "mpi/calls/topology.h"
#include "mpi/objects/objects.h"

/* Where a node's edges start, which for the one after the last is how many there are. */
static int first_edge(const int *index, int node)
{
    return node > 0 ? index[node - 1] : 0;
}

static int degree(const Topology *graph, int node)
{
    return graph->index[node] - first_edge(graph->index, node);
}

/* ---- Making ---- */

/* Checks the graph, and returns the rank's node or MPI_UNDEFINED. */
static int place_in_graph(Rank *rank, const Communicator *parent, int nodes, const int *index,
                          const int *edges)
{
    int place = mpi_map(rank, parent, mpi_length(rank, nodes, "a number of nodes"), "graph");
    if (nodes > 0)
        REQUIRE_IN_CALL(rank, index);
    for (int node = 0; node < nodes; node++)
        if (index[node] < first_edge(index, node))
            mpi_fail(rank, MPI_ERR_ARG,
                     "the index falls from %d to %d at node %d: each entry must be the sum of the "
                     "degrees up to its node",
                     first_edge(index, node), index[node], node);
    for (int i = 0; i < first_edge(index, nodes); i++) {
        REQUIRE_IN_CALL(rank, edges);
        mpi_check_member(rank, edges[i], nodes, MPI_ERR_RANK, "for an edge to lead to");
    }
    return place;
}

int MPI_Graph_map(MPI_Comm comm, int nodes, const int *index, const int *edges, int *place)
{
    BEGIN_CALL(rank);
    const Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(place);
    *place = place_in_graph(rank, parent, nodes, index, edges);
    return MPI_SUCCESS;
}

int MPI_Graph_create(MPI_Comm comm, int nodes, const int *index, const int *edges,
                     G_GNUC_UNUSED int reorder, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(made);
    int place = place_in_graph(rank, parent, nodes, index, edges);
    Communicator *communicator = mpi_split(rank, parent, place == MPI_UNDEFINED ? place : 0, 0);
    if (communicator) {
        int edge_count = first_edge(index, nodes);
        Topology *graph = mpi_add_topology(rank, communicator, MPI_GRAPH,
                                           ((size_t)nodes + (size_t)edge_count) * sizeof(int));
        graph->index = (int *)(graph + 1);
        graph->edges = graph->index + nodes;
        mpi_copy_ints(rank, graph->index, nodes, index, nodes);
        mpi_copy_ints(rank, graph->edges, edge_count, edges, edge_count);
        graph->in_degree = graph->out_degree = degree(graph, place);
        graph->sources = graph->destinations = graph->edges + first_edge(index, place);
    }
    *made = mpi_comm_handle(communicator);
    return mpi_end_call(rank);
}

/* ---- Asking ---- */

int MPI_Graphdims_get(MPI_Comm comm, int *nodes, int *edges)
{
    BEGIN_CALL(rank);
    const Communicator *communicator = mpi_with_topology(rank, comm, MPI_GRAPH);
    REQUIRE(nodes);
    REQUIRE(edges);
    *nodes = communicator->group.size;
    *edges = first_edge(communicator->topology->index, communicator->group.size);
    return MPI_SUCCESS;
}

int MPI_Graph_get(MPI_Comm comm, int index_room, int edge_room, int *index, int *edges)
{
    BEGIN_CALL(rank);
    const Communicator *communicator = mpi_with_topology(rank, comm, MPI_GRAPH);
    const Topology *graph = communicator->topology;
    int nodes = communicator->group.size;
    mpi_copy_ints(rank, index, index_room, graph->index, nodes);
    mpi_copy_ints(rank, edges, edge_room, graph->edges, first_edge(graph->index, nodes));
    return MPI_SUCCESS;
}

static const Topology *graph_with(Rank *rank, MPI_Comm comm, int node)
{
    const Communicator *communicator = mpi_with_topology(rank, comm, MPI_GRAPH);
    mpi_check_member(rank, node, communicator->group.size, MPI_ERR_RANK, "in the graph");
    return communicator->topology;
}

int MPI_Graph_neighbors_count(MPI_Comm comm, int node, int *count)
{
    BEGIN_CALL(rank);
    const Topology *graph = graph_with(rank, comm, node);
    REQUIRE(count);
    *count = degree(graph, node);
    return MPI_SUCCESS;
}

int MPI_Graph_neighbors(MPI_Comm comm, int node, int room, int *neighbours)
{
    BEGIN_CALL(rank);
    const Topology *graph = graph_with(rank, comm, node);
    mpi_copy_ints(rank, neighbours, room, graph->edges + first_edge(graph->index, node),
                  degree(graph, node));
    return MPI_SUCCESS;
}
