/* Grids of ranks, numbered with the last coordinate changing fastest. Ranks are never reordered. */
#include "mpi/calls/communicator.h"
#include "mpi/calls/topology.h"
#include "mpi/objects/objects.h"

static void check_dimensions(Rank *rank, int dimensions)
{
    if (dimensions < 0)
        mpi_fail(rank, MPI_ERR_DIMS, "a grid must have 0 dimensions or more, not %d", dimensions);
}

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
    check_dimensions(rank, dimensions);
    if (ranks < 1)
        mpi_fail(rank, MPI_ERR_ARG, "a grid must have 1 rank or more, not %d", ranks);
    int left = ranks;
    int open = 0;
    for (int i = 0; i < dimensions; i++) {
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

/* How many entries of a program's array are to be filled in. */
static int fitting(Rank *rank, const Communicator *grid, int room)
{
    mpi_length(rank, room, "an array's length");
    return MIN(room, grid->topology->dimensions);
}

int MPI_Cart_coords(MPI_Comm comm, int member, int room, int *coordinates)
{
    BEGIN_CALL(rank);
    const Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    int count = fitting(rank, grid, room);
    REQUIRE_ARRAY(coordinates, count);
    mpi_check_member(rank, member, grid->group.size, MPI_ERR_RANK, "in the grid");
    for (int i = 0; i < count; i++)
        coordinates[i] = coordinate_of(grid, member, i);
    return MPI_SUCCESS;
}

int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *member)
{
    BEGIN_CALL(rank);
    const Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    REQUIRE_ARRAY(coordinates, grid->topology->dimensions);
    REQUIRE(member);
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
    const Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    REQUIRE(from);
    REQUIRE(to);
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
    const Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    int count = fitting(rank, grid, room);
    REQUIRE_ARRAY(sides, count);
    REQUIRE_ARRAY(periodic, count);
    REQUIRE_ARRAY(coordinates, count);
    for (int i = 0; i < count; i++) {
        sides[i] = grid->topology->cart[i].side;
        periodic[i] = grid->topology->cart[i].periodic;
        coordinates[i] = coordinate_of(grid, grid->group.rank, i);
    }
    return MPI_SUCCESS;
}

int MPI_Cartdim_get(MPI_Comm comm, int *dimensions)
{
    BEGIN_CALL(rank);
    const Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    REQUIRE(dimensions);
    *dimensions = grid->topology->dimensions;
    return MPI_SUCCESS;
}

/* ---- Making grids ---- */

/* With room for so many dimensions, and none yet. */
static Topology *add_grid(Rank *rank, Communicator *grid, int room)
{
    size_t each = sizeof(CartDimension) + 2 * sizeof(int);
    Topology *topology = mpi_add_topology(rank, grid, MPI_CART, (size_t)room * each);
    topology->cart = (CartDimension *)(topology + 1);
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

/* Checks the grid, and returns the rank's place in it or MPI_UNDEFINED. */
static int place_in_grid(Rank *rank, const Communicator *parent, int dimensions, const int *sides,
                         const int *periodic)
{
    check_dimensions(rank, dimensions);
    uint64_t size = 1;
    for (int i = 0; i < dimensions; i++) {
        REQUIRE_IN_CALL(rank, sides);
        REQUIRE_IN_CALL(rank, periodic);
        if (sides[i] < 1)
            mpi_fail(rank, MPI_ERR_DIMS,
                     "a side must be 1 or more, not %d: MPI_Dims_create chooses them", sides[i]);
        size = psim_multiply_counts(size, (uint64_t)sides[i]);
    }
    return mpi_map(rank, parent, size, "grid");
}

int MPI_Cart_map(MPI_Comm comm, int dimensions, const int *sides, const int *periodic, int *place)
{
    BEGIN_CALL(rank);
    const Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(place);
    *place = place_in_grid(rank, parent, dimensions, sides, periodic);
    return MPI_SUCCESS;
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *sides, const int *periodic,
                    G_GNUC_UNUSED int reorder, MPI_Comm *made)
{
    BEGIN_COMMUNICATION(rank);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    REQUIRE(made);
    *made = MPI_COMM_NULL;
    int place = place_in_grid(rank, parent, dimensions, sides, periodic);
    Communicator *grid = mpi_split(rank, parent, place == MPI_UNDEFINED ? place : 0, 0);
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
    Communicator *grid = mpi_with_topology(rank, comm, MPI_CART);
    REQUIRE_ARRAY(kept, grid->topology->dimensions);
    REQUIRE(made);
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
