#include "topologies/grid.h"

#include <math.h>

PsimPoint psim_position_on_circle(const PsimLayout *layout, int node)
{
    double radius = layout->nodes > 1 ? 0.5 : 0, angle = 2 * G_PI * node / layout->nodes;
    return (PsimPoint){0.5 + radius * sin(angle), 0.5 - radius * cos(angle)};
}

/* A drawing that grows by copying itself, and the place of one node in it. A unit is the distance
 * between neighbours in a row. */
typedef struct {
    double width, height;
    PsimPoint node;
} Sketch;

/* Makes `count` copies, each shifted from the last, and follows the node into number `chosen`. */
static void repeat(Sketch *sketch, int count, int chosen, double right, double down)
{
    sketch->node.x += chosen * right + (right < 0 ? (count - 1) * -right : 0);
    sketch->node.y += chosen * down + (down < 0 ? (count - 1) * -down : 0);
    sketch->width += (count - 1) * fabs(right);
    sketch->height += (count - 1) * fabs(down);
}

/* Layers recede up and to the right, all within one cell so that no nodes meet. */
static void stack(Sketch *sketch, int count, int chosen)
{
    repeat(sketch, count, chosen, 0.9 / count, -0.6 / count);
}

/* Sets copies apart in about as many rows as keep the drawing square. Rows and columns slant a
 * little, or the links between copies would run along those within them. */
static void tile(Sketch *sketch, int count, int chosen)
{
    const double slant = 0.17;
    double gap = 0.4 + 0.35 * MAX(sketch->width, sketch->height);
    double right = sketch->width + gap, down = sketch->height + gap;
    int columns = (int)CLAMP(lround(sqrt(count * down / right)), 1, count);
    repeat(sketch, columns, chosen % columns, right, slant);
    repeat(sketch, (count + columns - 1) / columns, chosen / columns, slant, down);
}

/* The last two dimensions lie in the page, a short third goes into it, and the rest are tiled. */
PsimPoint psim_position_in_grid(const PsimLayout *layout, int node)
{
    enum { MOST_LAYERS_STACKED = 4 };
    Sketch sketch = {0};
    int drawn = 0;
    for (int d = layout->dimensions - 1; d >= 0; d--) {
        int side = layout->sides[d], coordinate = node % side;
        if (side == 1)
            continue;
        if (drawn < 2)
            repeat(&sketch, side, coordinate, drawn == 0, drawn == 1);
        else if (drawn == 2 && side <= MOST_LAYERS_STACKED)
            stack(&sketch, side, coordinate);
        else
            tile(&sketch, side, coordinate);
        node /= side;
        drawn++;
    }
    double size = fmax(fmax(sketch.width, sketch.height), 1);
    double x = 0.5 + (sketch.node.x - sketch.width / 2) / size;
    double y = 0.5 + (sketch.node.y - sketch.height / 2) / size;
    return (PsimPoint){CLAMP(x, 0, 1), CLAMP(y, 0, 1)}; /* rounding may overshoot the edge */
}
