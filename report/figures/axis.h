/* Axes: from values to places in a picture, with round ticks that carry their units. */
#ifndef PSIM_REPORT_FIGURES_AXIS_H
#define PSIM_REPORT_FIGURES_AXIS_H

#include "sim/units.h"

#include <glib.h>

typedef struct {
    PsimUnit unit;
    double low, high; /* the values at its ends: low < high, and above 0 if it is logarithmic */
    double from, to;  /* the places of its ends */
    bool logarithmic;
    bool binary; /* logarithmic ticks fall on powers of two */
} Axis;

double axis_place(const Axis *axis, double value);

/* Moves the ends outward to round values, and apart if they are equal. */
void axis_round_ends(Axis *axis);

enum { AXIS_MOST_TICKS = 24 };

typedef struct {
    size_t count;
    double values[AXIS_MOST_TICKS];
    PsimText labels[AXIS_MOST_TICKS];
} Ticks;

/* Round values between the ends, at least about `spacing` apart in the picture. */
Ticks axis_ticks(const Axis *axis, double spacing);

#endif
