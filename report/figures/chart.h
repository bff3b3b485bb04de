/* Curves over two axes, drawn as SVG or in characters. The axes choose their own ends, and whether
 * to be logarithmic. */
#ifndef PSIM_REPORT_FIGURES_CHART_H
#define PSIM_REPORT_FIGURES_CHART_H

#include "report/figures/marks.h"

typedef struct {
    double x, y;
    double margin; /* of error, on either side of y */
} ChartPoint;

typedef struct {
    LegendEntry legend; /* the curve owns the name */
    GArray *points;     /* of ChartPoint, by rising x */
} Curve;

typedef enum { Y_AS_IT_SUITS, Y_LINEAR, Y_LIKE_X } YScale;

typedef struct Chart Chart;
struct Chart {
    Figure figure;
    PsimUnit x_unit, y_unit;
    const char *x_label, *y_label;
    GPtrArray *curves;
    GArray *marks;
    YScale y_scale;
    double y_reach; /* its axis goes at least so high */
    Chart *next;    /* a further chart of the same curves, for the SVG; may be NULL */
};

/* The labels must outlive the chart. */
Chart *chart_new(PsimUnit x_unit, const char *x_label, PsimUnit y_unit, const char *y_label);

/* Points go to the curve that was added last. */
void chart_add_curve(Chart *chart, const char *name, size_t look, Style style);
void chart_add_point(Chart *chart, double x, double y, double margin);
G_GNUC_PRINTF(4, 5)
void chart_add_mark(Chart *chart, double from, double to, const char *format, ...);

/* Axes that hold every curve but the guides; their places are left to the caller. */
void chart_axes(const Chart *chart, Axis *x, Axis *y);

/* What a curve is drawn with in characters. */
char chart_letter(size_t look);

#endif
