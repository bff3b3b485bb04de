/* A grid of cells over two settings: a heat map, or a map of winners. */
#ifndef PSIM_REPORT_FIGURES_MAP_H
#define PSIM_REPORT_FIGURES_MAP_H

#include "algorithms/algorithm.h"
#include "report/figures/marks.h"

enum { MAP_MOST_CELLS = 128 }; /* along a side */

typedef struct {
    const char *label;
    size_t count;
    PsimText names[MAP_MOST_CELLS];
} MapSide;

typedef struct {
    Figure figure;
    MapSide x, y;
    double values[MAP_MOST_CELLS][MAP_MOST_CELLS]; /* by y, then x; NAN where there is none */
    const char *absence;                           /* why some are NAN, as in "skipped" */
    Mark mark; /* across x, counted in cells from its start; its label may be empty */

    /* Either the values are quantities ... */
    PsimUnit unit;
    const char *quantity;

    /* ... or they are indices of these. */
    const PsimAlgorithm *const *winners;
    size_t winner_count;
} Map;

Map *map_new(void);

#endif
