/* What grids and graphs have in common. */
#include "mpi/calls/topology.h"

Topology *mpi_add_topology(Rank *rank, Communicator *communicator, int kind, size_t array_bytes)
{
    if (communicator->topology) /* its parent's, which holds it too */
        communicator->topology->holders--;
    Topology *topology = mpi_alloc(rank, sizeof *topology + array_bytes, 1);
    *topology = (Topology){.kind = kind, .holders = 1};
    return communicator->topology = topology;
}

Communicator *mpi_with_topology(Rank *rank, MPI_Comm comm, int kind)
{
    static const struct {
        const char *noun, *maker;
    } kinds[] = {
        [MPI_CART] = {"grid", "MPI_Cart_create"},
        [MPI_GRAPH] = {"graph", "MPI_Graph_create"},
        [MPI_DIST_GRAPH] = {"distributed graph", "MPI_Dist_graph_create or its adjacent form"},
    };
    Communicator *communicator = mpi_communicator(rank, comm);
    if (!communicator->topology || communicator->topology->kind != kind)
        mpi_fail(rank, MPI_ERR_TOPOLOGY, "the communicator is no %s: pass the one that %s made",
                 kinds[kind].noun, kinds[kind].maker);
    return communicator;
}

int mpi_map(Rank *rank, const Communicator *parent, uint64_t size, const char *noun)
{
    if (size > (uint64_t)parent->group.size)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the %s needs %" G_GUINT64_FORMAT " ranks, and there are %d: run more", noun,
                 (guint64)size, parent->group.size);
    return parent->group.rank < (int)size ? parent->group.rank : MPI_UNDEFINED;
}

size_t mpi_length(Rank *rank, int length, const char *what)
{
    if (length < 0)
        mpi_fail(rank, MPI_ERR_ARG, "%s cannot be negative, and this one is %d", what, length);
    return (size_t)length;
}

void mpi_copy_ints(Rank *rank, int *array, int room, const int *values, int count)
{
    size_t copied = MIN(mpi_length(rank, room, "an array's length"), (size_t)count);
    if (copied > 0 && !array)
        mpi_fail(rank, MPI_ERR_ARG, "an array is null: pass one with room for %d", room);
    for (size_t i = 0; i < copied; i++)
        array[i] = values[i];
}

int MPI_Topo_test(MPI_Comm comm, int *kind)
{
    BEGIN_CALL(rank);
    const Topology *topology = mpi_communicator(rank, comm)->topology;
    REQUIRE(kind);
    *kind = topology ? topology->kind : MPI_UNDEFINED;
    return MPI_SUCCESS;
}
