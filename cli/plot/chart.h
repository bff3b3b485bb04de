/* Curves over two axes, drawn as SVG or in characters. The axes choose their own ends, and whether
 * to be logarithmic. */
#ifndef PSIM_CLI_PLOT_CHART_H
#define PSIM_CLI_PLOT_CHART_H

#include "cli/plot/frame.h"

typedef struct {
    double x, y;
    double margin; /* of error, on either side of y */
} ChartPoint;

typedef struct {
    Key key;        /* the curve owns the name */
    GArray *points; /* of ChartPoint, by rising x */
} Curve;

/* A place on the level axis that deserves a label. */
typedef struct {
    double from, to; /* the same for a line */
    PsimText label;
} Mark;

typedef struct {
    PsimUnit x_unit, y_unit;
    const char *x_label, *y_label;
    GPtrArray *curves;
    GArray *marks;
} Chart;

/* The labels must outlive the chart. */
Chart *chart_new(PsimUnit x_unit, const char *x_label, PsimUnit y_unit, const char *y_label);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* Points go to the curve that was added last. */
void chart_add_curve(Chart *chart, const char *name, size_t look, Style style);
void chart_add_point(Chart *chart, double x, double y, double margin);
G_GNUC_PRINTF(4, 5)
void chart_add_mark(Chart *chart, double from, double to, const char *format, ...);

/* Axes that hold every curve but the guides; their places are left to the caller. */
void chart_axes(const Chart *chart, Axis *x, Axis *y);

/* A logarithmic axis has no place for 0. */
bool chart_shows(const Axis *x, const Axis *y, ChartPoint point);

/* `beside` is a second chart of the same curves, or NULL. To be freed. */
char *chart_svg(Heading heading, const Chart *chart, const Chart *beside);

/* Each curve is drawn with its letter. */
void chart_append_text(const Chart *chart, GString *page);
char chart_letter(size_t look);

#endif
