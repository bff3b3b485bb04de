/* A grid of cells over two settings: a heat map, or a map of winners. */
#ifndef PSIM_CLI_PLOT_MAP_H
#define PSIM_CLI_PLOT_MAP_H

#include "cli/plot/frame.h"

enum { MAP_MOST_CELLS = 128 }; /* along a side */

typedef struct {
    const char *label;
    size_t count;
    PsimText names[MAP_MOST_CELLS];
} MapSide;

typedef struct {
    MapSide x, y;
    double values[MAP_MOST_CELLS][MAP_MOST_CELLS]; /* by y, then x; NAN where there is none */

    /* Either the values are quantities ... */
    PsimUnit unit;
    const char *quantity;

    /* ... or they are indices of these. */
    const char *const *winners;
    size_t winner_count;
} Map;

/* To be freed. */
char *map_svg(Heading heading, const Map *map);

/* A map of winners in their letters; a heat map adds nothing to a table. */
void map_append_text(const Map *map, GString *page);

#endif
