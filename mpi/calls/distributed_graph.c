/* Graphs of which each rank knows only its own edges. */
#include "algorithms/collective/steps.h"
#include "mpi/calls/communicator.h"
#include "mpi/calls/topology.h"
#include "mpi/objects/objects.h"

/* An edge as one of its two ranks has it. */
typedef struct {
    int owner, neighbour, weight;
    int is_incoming;
    int author; /* the rank that named it */
} EdgeEnd;

/* ---- What both ways of making one do ---- */

static void check_edges(Rank *rank, const PsimGroup *group, size_t count, const int *neighbours,
                        const int *weights, const char *role)
{
    if (count > 0 && (!weights || weights == MPI_WEIGHTS_EMPTY))
        mpi_fail(rank, MPI_ERR_ARG, "the weights are %s: give one for each edge, or MPI_UNWEIGHTED",
                 weights ? "MPI_WEIGHTS_EMPTY" : "null");
    for (size_t i = 0; i < count; i++) {
        mpi_check_member(rank, neighbours[i], group->size, MPI_ERR_RANK, role);
        if (weights != MPI_UNWEIGHTED)
            mpi_length(rank, weights[i], "a weight");
    }
}

static int weight_at(const int *weights, size_t index)
{
    return weights == MPI_UNWEIGHTED ? 1 : weights[index];
}

/* Frees the ends, which are the rank's own. */
static MPI_Comm add_graph(Rank *rank, Communicator *communicator, PsimVector ends, bool is_weighted)
{
    const EdgeEnd *end = ends.data;
    size_t incoming = 0;
    for (size_t i = 0; i < ends.count; i++)
        incoming += (size_t)end[i].is_incoming;
    Topology *graph =
        mpi_add_topology(rank, communicator, MPI_DIST_GRAPH, 2 * ends.count * sizeof(int));
    graph->sources = (int *)(graph + 1);
    graph->destinations = graph->sources + incoming;
    int *weights = graph->sources + ends.count;
    for (size_t i = 0; i < ends.count; i++) {
        size_t place = end[i].is_incoming ? (size_t)graph->in_degree++
                                          : incoming + (size_t)graph->out_degree++;
        graph->sources[place] = end[i].neighbour;
        weights[place] = end[i].weight;
    }
    graph->weights = is_weighted ? weights : NULL;
    mpi_free(rank, ends.data);
    return communicator->object.handle;
}

/* ---- Each rank names its own edges ---- */

/* What the ranks have named, kept only to check it: a real library takes their word. */
typedef struct {
    GArray *ends;
    int arrivals;
    const char *sites[];
} Claims;

static void clear_claims(void *claims)
{
    g_clear_pointer(&((Claims *)claims)->ends, g_array_unref);
}

static int source_of(const EdgeEnd *end)
{
    return end->is_incoming ? end->neighbour : end->owner;
}

static int destination_of(const EdgeEnd *end)
{
    return end->is_incoming ? end->owner : end->neighbour;
}

static int by_edge(const void *a, const void *b)
{
    return source_of(a) != source_of(b) ? source_of(a) - source_of(b)
                                        : destination_of(a) - destination_of(b);
}

/* The last rank to come checks that each edge has both its ends. */
static void check_claims(Rank *rank, Communicator *communicator, PsimVector own)
{
    const PsimGroup *group = &communicator->group;
    Claims *claims = mpi_shared_state(
        rank, communicator, sizeof *claims + (size_t)group->size * sizeof(char *), clear_claims);
    if (!claims->ends)
        claims->ends = g_array_new(false, false, sizeof(EdgeEnd));
    g_array_append_vals(claims->ends, own.data, (guint)own.count);
    claims->sites[group->rank] = rank->site;
    if (++claims->arrivals < group->size)
        return;

    g_array_sort(claims->ends, by_edge);
    const EdgeEnd *ends = (const EdgeEnd *)(void *)claims->ends->data;
    for (guint first = 0, next = 0; first < claims->ends->len; first = next) {
        int counts[2] = {0, 0};
        while (next < claims->ends->len && by_edge(&ends[first], &ends[next]) == 0)
            counts[ends[next++].is_incoming]++;
        int from = source_of(&ends[first]), to = destination_of(&ends[first]);
        if (counts[false] != counts[true])
            mpi_fail(rank, MPI_ERR_TOPOLOGY,
                     "ranks disagree on the edges from %d to %d: rank %d has %d among its "
                     "destinations (%s), and rank %d has %d among its sources (%s): both must "
                     "name each edge",
                     from, to, from, counts[false], claims->sites[from], to, counts[true],
                     claims->sites[to]);
    }
    clear_claims(claims);
}

int MPI_Dist_graph_create_adjacent(MPI_Comm comm, int in_degree, const int *sources,
                                   const int *in_weights, int out_degree, const int *destinations,
                                   const int *out_weights, MPI_Info info, G_GNUC_UNUSED int reorder,
                                   MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    const PsimGroup *group = &parent->group;
    REQUIRE_ARRAY(sources, in_degree);
    REQUIRE_ARRAY(destinations, out_degree);
    REQUIRE(made);
    mpi_check_info(rank, info);
    size_t in = mpi_length(rank, in_degree, "a degree");
    size_t out = mpi_length(rank, out_degree, "a degree");
    check_edges(rank, group, in, sources, in_weights, "for an edge to come from");
    check_edges(rank, group, out, destinations, out_weights, "for an edge to lead to");
    bool is_weighted = in_weights != MPI_UNWEIGHTED && out_weights != MPI_UNWEIGHTED;
    if (!is_weighted && in_weights != out_weights && in > 0 && out > 0)
        mpi_fail(rank, MPI_ERR_ARG,
                 "only one list of weights is MPI_UNWEIGHTED: pass it for both, or for neither");

    PsimVector ends = psim_alloc(group, in + out, sizeof(EdgeEnd));
    EdgeEnd *end = ends.data;
    int own = group->rank;
    for (size_t i = 0; i < in; i++)
        *end++ = (EdgeEnd){own, sources[i], weight_at(in_weights, i), true, own};
    for (size_t i = 0; i < out; i++)
        *end++ = (EdgeEnd){own, destinations[i], weight_at(out_weights, i), false, own};
    Communicator *communicator = mpi_duplicate(rank, parent);
    check_claims(rank, communicator, ends);
    *made = add_graph(rank, communicator, ends, is_weighted);
    return mpi_end_call(rank);
}

/* ---- Any rank names any edges ---- */

static int by_author(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return ((const EdgeEnd *)a)->author - ((const EdgeEnd *)b)->author;
}

/* As in Bruck's all-to-all, an end whose owner is d ranks ahead makes one jump of 2^i for each bit
 * i of d. Those of one author travel together, so a stable sort leaves them as they were named. */
static void deliver_ends(const PsimGroup *group, CollectiveCall *call)
{
    PsimVector *held = call->detail;
    for (int jump = 1; jump < group->size; jump *= 2) {
        PsimVector leaving = psim_alloc_like(group, *held, held->count);
        EdgeEnd *ends = held->data;
        size_t count = held->count;
        held->count = leaving.count = 0;
        for (size_t i = 0; i < count; i++) {
            int distance = (ends[i].owner - group->rank + group->size) % group->size;
            PsimVector *list = distance & jump ? &leaving : held;
            ((EdgeEnd *)list->data)[list->count++] = ends[i];
        }
        int from = psim_behind(group, jump);
        PsimVector arrived =
            psim_exchange_new(group, psim_ahead(group, jump), leaving, from, PSIM_COLLECTIVE_TAG);
        *held = psim_join(group, *held, arrived, from);
        psim_free(group, leaving);
    }
    g_qsort_with_data(held->data, (int)held->count, sizeof(EdgeEnd), by_author, NULL);
}

int MPI_Dist_graph_create(MPI_Comm comm, int count, const int *sources, const int *degrees,
                          const int *destinations, const int *weights, MPI_Info info,
                          G_GNUC_UNUSED int reorder, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    const PsimGroup *group = &parent->group;
    REQUIRE_ARRAY(sources, count);
    REQUIRE_ARRAY(degrees, count);
    REQUIRE(made);
    mpi_check_info(rank, info);
    check_edges(rank, group, mpi_length(rank, count, "a number of sources"), sources,
                MPI_UNWEIGHTED, "for an edge to come from");
    size_t edges = 0;
    for (int i = 0; i < count; i++)
        edges += mpi_length(rank, degrees[i], "a degree");
    REQUIRE_ARRAY(destinations, edges);
    check_edges(rank, group, edges, destinations, weights, "for an edge to lead to");

    PsimVector ends = psim_alloc(group, 2 * edges, sizeof(EdgeEnd));
    EdgeEnd *end = ends.data;
    size_t edge = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < degrees[i]; j++, edge++) {
            int weight = weight_at(weights, edge);
            *end++ = (EdgeEnd){sources[i], destinations[edge], weight, false, group->rank};
            *end++ = (EdgeEnd){destinations[edge], sources[i], weight, true, group->rank};
        }
    }
    Communicator *communicator = mpi_duplicate(rank, parent);
    CollectiveCall call = {rank, communicator, .detail = &ends};
    mpi_run_collective(&call, (Collective){0}, deliver_ends);
    *made = add_graph(rank, communicator, ends, weights != MPI_UNWEIGHTED);
    return mpi_end_call(rank);
}

/* ---- Asking ---- */

int MPI_Dist_graph_neighbors_count(MPI_Comm comm, int *in_degree, int *out_degree, int *is_weighted)
{
    BEGIN_CALL(rank);
    const Topology *graph = mpi_with_topology(rank, comm, MPI_DIST_GRAPH)->topology;
    REQUIRE(in_degree);
    REQUIRE(out_degree);
    REQUIRE(is_weighted);
    *in_degree = graph->in_degree;
    *out_degree = graph->out_degree;
    *is_weighted = graph->weights != NULL;
    return MPI_SUCCESS;
}

static bool wants_weights(const Topology *graph, const int *weights)
{
    return graph->weights && weights != MPI_UNWEIGHTED && weights != MPI_WEIGHTS_EMPTY;
}

int MPI_Dist_graph_neighbors(MPI_Comm comm, int in_room, int *sources, int *in_weights,
                             int out_room, int *destinations, int *out_weights)
{
    BEGIN_CALL(rank);
    const Topology *graph = mpi_with_topology(rank, comm, MPI_DIST_GRAPH)->topology;
    mpi_copy_ints(rank, sources, in_room, graph->sources, graph->in_degree);
    mpi_copy_ints(rank, destinations, out_room, graph->destinations, graph->out_degree);
    if (wants_weights(graph, in_weights))
        mpi_copy_ints(rank, in_weights, in_room, graph->weights, graph->in_degree);
    if (wants_weights(graph, out_weights))
        mpi_copy_ints(rank, out_weights, out_room, graph->weights + graph->in_degree,
                      graph->out_degree);
    return MPI_SUCCESS;
}
