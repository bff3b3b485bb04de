/* Lays the shapes of algorithms onto meshes and tori. A ring or a line is a grid of one side. */
#include "topologies/grid.h"

#include "sim/exact.h"

/* The nodes reached from a corner by fewer than `length` steps of `stride` along each axis. */
typedef struct {
    int length, stride;
} BoxAxis;

typedef struct {
    int count;
    BoxAxis axes[PSIM_MAX_DIMENSIONS]; /* none shorter than 2 */
} Box;

static void add_axis(Box *box, int length, int stride)
{
    if (length > 1)
        box->axes[box->count++] = (BoxAxis){length, stride};
}

/* The last dimension becomes the first axis. */
static Box box_of(const PsimLayout *layout)
{
    Box box = {0};
    int stride = 1;
    for (int d = layout->dimensions - 1; d >= 0; d--) {
        add_axis(&box, layout->sides[d], stride);
        stride *= layout->sides[d];
    }
    return box;
}

/* Where a walk is after `step` steps if it turns back at the end of each line and each plane. */
static int snake(const Box *box, int step)
{
    int node = 0;
    for (const BoxAxis *axis = box->axes; axis < box->axes + box->count; axis++) {
        int along = step % axis->length;
        step /= axis->length;
        node += (step % 2 == 0 ? along : axis->length - 1 - along) * axis->stride;
    }
    return node;
}

typedef struct {
    int row, column;
} Cell;

/* Goes down the first column, then snakes back up through the others. With an even number of rows
 * that ends beside the start, and so it does if the rows wrap around. An odd mesh has no such
 * cycle: there the top two rows are taken together in a zigzag, which ends two hops away. */
static Cell comb(int rows, int columns, bool wraps, int step)
{
    if (step < rows)
        return (Cell){step, 0};
    step -= rows;
    int width = columns - 1, rows_done = step / width, along = step % width;
    if (!wraps && rows % 2 == 1 && rows > 1 && rows_done >= rows - 2) {
        int zigzag = step - (rows - 2) * width;
        return (Cell){zigzag % 4 == 0 || zigzag % 4 == 3, width - zigzag / 2};
    }
    return (Cell){rows - 1 - rows_done, rows_done % 2 == 0 ? 1 + along : width - along};
}

/* Lists the `size` nodes of a box so that each is next to the one before, and the last to the first
 * if possible. One axis gives the comb's columns, and a snake lines up the other axes as rows. */
static void list_cycle(Box box, int size, bool wraps, int *nodes)
{
    if (box.count == 0) {
        nodes[0] = 0;
        return;
    }
    int chosen = box.count > 1 && size / box.axes[0].length % 2 == 1 ? 1 : 0;
    BoxAxis across = box.axes[chosen];
    box.axes[chosen] = box.axes[--box.count];
    for (int step = 0; step < size; step++) {
        Cell cell = comb(size / across.length, across.length, wraps, step);
        nodes[step] = snake(&box, cell.row) + cell.column * across.stride;
    }
}

/* A set of axes, from `first` on, whose lengths multiply to `size`: a bit for each, or -1. */
static int axes_that_make(const Box *box, int first, int size)
{
    if (size == 1)
        return 0;
    for (int a = first; a < box->count; a++) {
        int length = box->axes[a].length;
        int others = size % length == 0 ? axes_that_make(box, a + 1, size / length) : -1;
        if (others >= 0)
            return others | (1 << a);
    }
    return -1;
}

static int largest_common_factor(int a, int b)
{
    return b == 0 ? a : largest_common_factor(b, a % b);
}

/* Shares the axes between the ranks' rows and columns: whole if possible, otherwise in factors.
 * The shorter factor takes the unit steps, since the other has to jump over it. */
static void share_axes(const Box *box, int columns, Box *across, Box *down)
{
    int whole = axes_that_make(box, 0, columns);
    for (int a = 0; a < box->count; a++) {
        BoxAxis axis = box->axes[a];
        int wide =
            whole < 0 || (whole & (1 << a)) ? largest_common_factor(axis.length, columns) : 1;
        int tall = axis.length / wide;
        add_axis(across, wide, wide <= tall ? axis.stride : axis.stride * tall);
        add_axis(down, tall, wide <= tall ? axis.stride * wide : axis.stride);
        columns /= wide;
    }
}

/* A grid of ranks is a cycle of rows times a cycle of columns. */
void psim_grid_embed_rows(const PsimLayout *layout, int rows, int *node_of_rank)
{
    int columns = layout->nodes / rows;
    bool wraps = layout->topology->wraps;
    Box box = box_of(layout), across = {0}, down = {0};
    share_axes(&box, columns, &across, &down);
    g_autofree int *start_of_row = g_new0(int, rows);
    list_cycle(down, rows, wraps, start_of_row);
    list_cycle(across, columns, wraps, node_of_rank);
    for (int row = 1; row < rows; row++)
        for (int column = 0; column < columns; column++)
            node_of_rank[row * columns + column] = start_of_row[row] + node_of_rank[column];
}

/* Around a ring of 2^k nodes, swapping the last two quarters brings the partners in the top bit
 * from half of the way round to a quarter, and moves no others apart. */
static void lay_cube_on_torus(const Box *box, int nodes, int *node_of_rank)
{
    int top_bits = 0;
    for (const BoxAxis *axis = box->axes; axis < box->axes + box->count; axis++)
        if (axis->length >= 4)
            top_bits |= axis->length / 2 * axis->stride;
    for (int rank = 0; rank < nodes; rank++)
        node_of_rank[rank] = rank ^ ((rank & top_bits) >> 1);
}

/* Lists the box's nodes and returns the end of the list. The box is as it was afterwards. */
static int *list_halves(Box *box, int corner, int *nodes)
{
    BoxAxis *longest = NULL;
    for (BoxAxis *axis = box->axes; axis < box->axes + box->count; axis++)
        if (axis->length > 1 && (!longest || axis->length >= longest->length))
            longest = axis;
    if (!longest) {
        *nodes = corner;
        return nodes + 1;
    }
    int length = longest->length;
    longest->length = length / 2;
    nodes = list_halves(box, corner, nodes);
    longest->length = length - length / 2;
    nodes = list_halves(box, corner + length / 2 * longest->stride, nodes);
    longest->length = length;
    return nodes;
}

void psim_grid_halving_order(const PsimLayout *layout, int *nodes)
{
    Box box = box_of(layout);
    list_halves(&box, 0, nodes);
}

/* Numbers a subtree from `place` on, and returns the next free number. */
static int number_in_order(int count, int vertex, int place, int *place_of_vertex)
{
    if (vertex >= count)
        return place;
    place = number_in_order(count, 2 * vertex + 1, place, place_of_vertex);
    place_of_vertex[vertex] = place;
    return number_in_order(count, 2 * vertex + 2, place + 1, place_of_vertex);
}

void psim_binary_tree_in_order(int count, int *place_of_vertex)
{
    number_in_order(count, 0, 0, place_of_vertex);
}

/* A subtree is one run of the in-order, so it lands on one patch of the grid. */
static void lay_tree(const PsimLayout *layout, int *node_of_rank)
{
    g_autofree int *order = g_new0(int, layout->nodes);
    psim_grid_halving_order(layout, order);
    psim_binary_tree_in_order(layout->nodes, node_of_rank);
    for (int rank = 0; rank < layout->nodes; rank++)
        node_of_rank[rank] = order[node_of_rank[rank]];
}

bool psim_grid_embed(const PsimLayout *layout, PsimShape shape, int *node_of_rank)
{
    Box box = box_of(layout);
    bool wraps = layout->topology->wraps;
    switch (shape) {
    case PSIM_SHAPE_CHAIN:
        list_cycle(box, layout->nodes, wraps, node_of_rank);
        return true;
    case PSIM_SHAPE_GRID:
        psim_grid_embed_rows(layout, psim_squarest_rows(layout->nodes), node_of_rank);
        return true;
    case PSIM_SHAPE_CUBE:
        if (!wraps || !psim_is_power_of_two((uint64_t)layout->nodes))
            return false;
        lay_cube_on_torus(&box, layout->nodes, node_of_rank);
        return true;
    case PSIM_SHAPE_TREE:
        lay_tree(layout, node_of_rank);
        return true;
    default:
        return false;
    }
}
