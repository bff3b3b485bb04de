#include "cli/plot/chart.h"

#include <math.h>

static void free_curve(void *data)
{
    Curve *curve = data;
    g_free((char *)curve->key.name);
    g_array_unref(curve->points);
    g_free(curve);
}

Chart *chart_new(PsimUnit x_unit, const char *x_label, PsimUnit y_unit, const char *y_label)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){x_unit,
                     y_unit,
                     x_label,
                     y_label,
                     g_ptr_array_new_with_free_func(free_curve),
                     g_array_new(false, false, sizeof(Mark))};
    return chart;
}

void chart_free(Chart *chart)
{
    g_ptr_array_unref(chart->curves);
    g_array_unref(chart->marks);
    g_free(chart);
}

void chart_add_curve(Chart *chart, const char *name, size_t look, Style style)
{
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){{g_strdup(name), look, style}, g_array_new(false, false, sizeof(ChartPoint))};
    g_ptr_array_add(chart->curves, curve);
}

void chart_add_point(Chart *chart, double x, double y, double margin)
{
    const Curve *curve = chart->curves->pdata[chart->curves->len - 1];
    ChartPoint point = {x, y, margin};
    g_array_append_val(curve->points, point);
}

void chart_add_mark(Chart *chart, double from, double to, const char *format, ...)
{
    Mark mark = {.from = from, .to = to};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(mark.label.text, sizeof mark.label.text, format, arguments);
    va_end(arguments);
    g_array_append_val(chart->marks, mark);
}

/* ---- Choosing the axes ---- */

typedef struct {
    double least, least_positive, most;
    double sum, count; /* of the positive values */
    bool powers_of_two;
} Extent;

static void extend(Extent *extent, double value)
{
    int exponent;
    extent->least = MIN(extent->least, value);
    extent->most = MAX(extent->most, value);
    if (value <= 0)
        return;
    extent->least_positive = MIN(extent->least_positive, value);
    extent->sum += value;
    extent->count++;
    extent->powers_of_two &= frexp(value, &exponent) == 0.5;
}

static Axis axis_over(const Extent *extent, PsimUnit unit, bool logarithmic)
{
    return (Axis){
        .unit = unit,
        .low = logarithmic ? extent->least_positive : MIN(extent->least, extent->most),
        .high = extent->most,
        .logarithmic = logarithmic,
        .binary = extent->powers_of_two && (unit == PSIM_UNIT_BYTES || unit == PSIM_UNIT_COUNT),
    };
}

void chart_axes(const Chart *chart, Axis *x, Axis *y)
{
    Extent across = {INFINITY, INFINITY, 0, .powers_of_two = true};
    Extent up = {0, INFINITY, 0, .powers_of_two = false};
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        for (guint j = 0; j < curve->points->len && curve->key.style != STYLE_GUIDE; j++) {
            ChartPoint point = g_array_index(curve->points, ChartPoint, j);
            bool were_powers = across.powers_of_two;
            extend(&across, point.x);
            if (curve->key.style == STYLE_LINE) /* its points cannot be seen */
                across.powers_of_two = were_powers;
            extend(&up, point.y);
            extend(&up, point.y + point.margin);
        }
    }
    /* Evenly spaced values have their mean in the middle; those that multiply, well below it. */
    double width = across.most - across.least_positive;
    bool multiplies = across.most >= 8 * across.least_positive &&
                      across.sum / across.count < across.least_positive + 0.42 * width;
    *x = axis_over(&across, chart->x_unit, multiplies);
    *y = axis_over(&up, chart->y_unit, up.most >= (multiplies ? 12 : 1000) * up.least_positive);
    if (x->high <= x->low)
        axis_round_ends(x);
    axis_round_ends(y);
}

bool chart_shows(const Axis *x, const Axis *y, ChartPoint point)
{
    return (point.x > 0 || !x->logarithmic) && (point.y > 0 || !y->logarithmic);
}
