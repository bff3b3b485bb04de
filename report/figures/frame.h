/* What surrounds every plot: a slide's proportions, the heading, the legend and the axes. */
#ifndef PSIM_REPORT_FIGURES_FRAME_H
#define PSIM_REPORT_FIGURES_FRAME_H

#include "report/format/svg.h"
#include "report/model/report.h"
#include "sim/units.h"

#include <glib.h>

/* ---- Axes: from values to places, with round ticks that carry their units ---- */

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

/* ---- The frame ---- */

enum { FRAME_TEXT = 16, FRAME_BELOW_AXIS = 54 };

typedef struct {
    double left, top, right, bottom;
} Box;

typedef enum {
    STYLE_JOINED, /* markers and a line */
    STYLE_POINTS,
    STYLE_LINE,
    STYLE_GUIDE,  /* grey dashes */
    STYLE_FIT,    /* a guide in the colour of the curve that it was fitted to */
    STYLE_AREA,   /* a colour with a marker on it */
    STYLE_SWATCH, /* a colour alone */
    STYLE_ABSENT, /* a grey cell, struck through */
} Style;

typedef struct {
    const char *name;
    size_t look; /* picks the colour, the marker and the dashes */
    Style style;
} LegendEntry;

/* A guide is no result, and may leave its chart. */
static inline bool is_guide(LegendEntry entry)
{
    return entry.style == STYLE_GUIDE || entry.style == STYLE_FIT;
}

const char *legend_colour(LegendEntry entry);
const char *legend_stroke(LegendEntry entry); /* attributes for its line */

/* A cell that has no value. `tip` may be NULL. */
void frame_absent_cell(GString *svg, Box cell, const char *tip);

/* Begins the picture and returns the room that is left, which is at least `least_height`. */
Box frame_begin(GString *svg, const Figure *figure, const LegendEntry *entries, size_t count,
                double least_height);

/* The room that the ticks and the label of a vertical axis need to its left. */
double frame_margin(const Ticks *ticks);

/* Grid lines across the box, and labels below it or to its left. */
void frame_x_axis(GString *svg, Box box, const Axis *axis);
void frame_y_axis(GString *svg, Box box, const Axis *axis, const Ticks *ticks);

void frame_x_label(GString *svg, Box box, const char *label);
void frame_y_label(GString *svg, double x, Box box, const char *label);

#endif
