/* Grids of ranks, numbered with the last coordinate changing fastest. Ranks are never reordered. */
#include "mpi/calls/communicator.h"
#include "mpi/calls/topology.h"

/* ---- Choosing sides ---- */

/* Fills in sides, in falling order and at most `longest`, whose product is `ranks`. The first is
 * as short as it can be, and so on. */
static bool balance(int ranks, int count, int longest, int *sides)
{
    if (ranks == 1 || count == 0) {
        for (int i = 0; i < count; i++)
            sides[i] = 1;
        return ranks == 1;
    }
    for (int64_t side = count == 1 ? ranks : 2; side <= MIN(ranks, longest); side++) {
        if (ranks % side == 0 && balance(ranks / (int)side, count - 1, (int)side, sides + 1)) {
            sides[0] = (int)side;
            return true;
        }
    }
    return false;
}

int MPI_Dims_create(int ranks, int dimensions, int *sides)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(sides, dimensions);
    int left = ranks;
    int open = 0;
    for (size_t i = 0; i < mpi_count(rank, dimensions); i++) {
        if (sides[i] < 0 || (sides[i] > 0 && left % sides[i] != 0))
            mpi_fail(rank, MPI_ERR_DIMS,
                     "a side of %d does not fit %d ranks: set the sides that are to be chosen to 0",
                     sides[i], ranks);
        left /= MAX(sides[i], 1);
        open += sides[i] == 0;
    }
    int *chosen = mpi_alloc(rank, (size_t)open, sizeof(int));
    if (!balance(left, open, left, chosen))
        mpi_fail(rank, MPI_ERR_DIMS,
                 "these sides cannot make %d ranks: set those that are to be chosen to 0", ranks);
    for (int i = 0, next = 0; i < dimensions; i++)
        if (sides[i] == 0)
            sides[i] = chosen[next++];
    mpi_free(rank, chosen);
    return MPI_SUCCESS;
}

/* ---- Coordinates ---- */

static Communicator *grid_of(Rank *rank, MPI_Comm comm)
{
    Communicator *grid = mpi_communicator(rank, comm);
    if (!grid->topology || grid->topology->kind != MPI_CART)
        mpi_fail(rank, MPI_ERR_TOPOLOGY,
                 "the communicator is no grid: pass the one that MPI_Cart_create made");
    return grid;
}

static int stride_of(const Communicator *grid, int dimension)
{
    int stride = 1;
    for (int later = dimension + 1; later < grid->topology->dimensions; later++)
        stride *= grid->topology->cart[later].side;
    return stride;
}

static int coordinate_of(const Communicator *grid, int member, int dimension)
{
    return member / stride_of(grid, dimension) % grid->topology->cart[dimension].side;
}

/* MPI_PROC_NULL beyond an edge. */
static int wrap(CartDimension dimension, int64_t coordinate)
{
    if (dimension.periodic)
        return (int)((coordinate % dimension.side + dimension.side) % dimension.side);
    return coordinate >= 0 && coordinate < dimension.side ? (int)coordinate : MPI_PROC_NULL;
}

static int neighbour(const Communicator *grid, int dimension, int64_t distance)
{
    int own = coordinate_of(grid, grid->group.rank, dimension);
    int other = wrap(grid->topology->cart[dimension], own + distance);
    return other == MPI_PROC_NULL ? other
                                  : grid->group.rank + (other - own) * stride_of(grid, dimension);
}

int MPI_Cart_coords(MPI_Comm comm, int member, int room, int *coordinates)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(coordinates, room);
    const Communicator *grid = grid_of(rank, comm);
    mpi_check_member(rank, member, grid->group.size, MPI_ERR_RANK, "in the grid");
    for (int i = 0; i < MIN(room, grid->topology->dimensions); i++)
        coordinates[i] = coordinate_of(grid, member, i);
    return MPI_SUCCESS;
}

int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *member)
{
    BEGIN_CALL(rank);
    REQUIRE(member);
    const Communicator *grid = grid_of(rank, comm);
    int found = 0;
    for (int i = 0; i < grid->topology->dimensions; i++) {
        int coordinate = wrap(grid->topology->cart[i], coordinates[i]);
        if (coordinate == MPI_PROC_NULL)
            mpi_fail(
                rank, MPI_ERR_ARG,
                "coordinate %d is off the grid: dimension %d runs from 0 to %d and is not periodic",
                coordinates[i], i, grid->topology->cart[i].side - 1);
        found = found * grid->topology->cart[i].side + coordinate;
    }
    *member = found;
    return MPI_SUCCESS;
}

int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *from, int *to)
{
    BEGIN_CALL(rank);
    REQUIRE(from);
    REQUIRE(to);
    const Communicator *grid = grid_of(rank, comm);
    if (dimension < 0 || dimension >= grid->topology->dimensions)
        mpi_fail(rank, MPI_ERR_DIMS, "there is no dimension %d: the grid's are 0 to %d", dimension,
                 grid->topology->dimensions - 1);
    *from = neighbour(grid, dimension, -(int64_t)distance);
    *to = neighbour(grid, dimension, distance);
    return MPI_SUCCESS;
}

int MPI_Cart_get(MPI_Comm comm, int room, int *sides, int *periodic, int *coordinates)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(sides, room);
    REQUIRE_ARRAY(periodic, room);
    REQUIRE_ARRAY(coordinates, room);
    const Communicator *grid = grid_of(rank, comm);
    for (int i = 0; i < MIN(room, grid->topology->dimensions); i++) {
        sides[i] = grid->topology->cart[i].side;
        periodic[i] = grid->topology->cart[i].periodic;
        coordinates[i] = coordinate_of(grid, grid->group.rank, i);
    }
    return MPI_SUCCESS;
}

int MPI_Cartdim_get(MPI_Comm comm, int *dimensions)
{
    BEGIN_CALL(rank);
    REQUIRE(dimensions);
    *dimensions = grid_of(rank, comm)->topology->dimensions;
    return MPI_SUCCESS;
}

/* ---- Making grids ---- */

/* With room for so many dimensions, and none yet. */
static Topology *add_grid(Rank *rank, Communicator *grid, int room)
{
    size_t each = sizeof(CartDimension) + 2 * sizeof(int);
    Topology *topology = grid->topology =
        mpi_alloc(rank, sizeof *topology + (size_t)room * each, 1);
    *topology = (Topology){MPI_CART, .holders = 1, .cart = (CartDimension *)(topology + 1)};
    topology->sources = topology->destinations = (int *)(topology->cart + room);
    return topology;
}

static void find_neighbours(const Communicator *grid)
{
    Topology *topology = grid->topology;
    topology->in_degree = topology->out_degree = 2 * topology->dimensions;
    for (int i = 0; i < topology->in_degree; i++)
        topology->sources[i] = neighbour(grid, i / 2, i % 2 == 0 ? -1 : 1);
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *sides, const int *periodic,
                    G_GNUC_UNUSED int reorder, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    uint64_t size = 1;
    for (size_t i = 0; i < mpi_count(rank, dimensions); i++) {
        if (sides[i] < 1)
            mpi_fail(rank, MPI_ERR_DIMS,
                     "a side must be 1 or more, not %d: MPI_Dims_create chooses them", sides[i]);
        size = psim_multiply_counts(size, (uint64_t)sides[i]);
    }
    if (size > (uint64_t)parent->group.size)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the grid needs %" G_GUINT64_FORMAT " ranks, and there are %d: run more",
                 (guint64)size, parent->group.size);

    Communicator *grid =
        mpi_split(rank, parent, parent->group.rank < (int)size ? 0 : MPI_UNDEFINED, 0);
    if (grid) {
        Topology *topology = add_grid(rank, grid, dimensions);
        for (int i = 0; i < dimensions; i++)
            topology->cart[topology->dimensions++] = (CartDimension){sides[i], periodic[i] != 0};
        find_neighbours(grid);
    }
    *made = mpi_comm_handle(grid);
    return mpi_end_call(rank);
}

int MPI_Cart_sub(MPI_Comm comm, const int *kept, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(made);
    Communicator *grid = grid_of(rank, comm);
    int corner = 0;
    for (int i = 0; i < grid->topology->dimensions; i++)
        if (!kept[i])
            corner += coordinate_of(grid, grid->group.rank, i) * stride_of(grid, i);

    Communicator *slice = mpi_split(rank, grid, corner, 0);
    Topology *topology = add_grid(rank, slice, grid->topology->dimensions);
    for (int i = 0; i < grid->topology->dimensions; i++)
        if (kept[i])
            topology->cart[topology->dimensions++] = grid->topology->cart[i];
    find_neighbours(slice);
    *made = slice->object.handle;
    return mpi_end_call(rank);
}
