#include "report/figures/chart.h"

#include "report/format/text.h"

#include <math.h>
#include <string.h>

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
    Extent up = {0, INFINITY, chart->y_reach, .powers_of_two = false};
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        for (guint j = 0; j < curve->points->len && !is_guide(curve->legend); j++) {
            ChartPoint point = g_array_index(curve->points, ChartPoint, j);
            bool were_powers = across.powers_of_two;
            extend(&across, point.x);
            if (curve->legend.style == STYLE_LINE) /* its points cannot be seen */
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
    bool spans_powers = up.most >= (multiplies ? 12 : 1000) * up.least_positive;
    *y = axis_over(&up, chart->y_unit,
                   chart->y_scale == Y_LIKE_X ? multiplies && up.count > 0
                                              : chart->y_scale != Y_LINEAR && spans_powers);
    if (x->high <= x->low)
        axis_round_ends(x);
    axis_round_ends(y);
}

/* A logarithmic axis has no place for 0. */
static bool chart_shows(const Axis *x, const Axis *y, ChartPoint point)
{
    return (point.x > 0 || !x->logarithmic) && (point.y > 0 || !y->logarithmic);
}

/* ---- As SVG ---- */

enum { MARKER_GAP = 13, PANEL_HEIGHT = 370, HEIGHT_IN_GRID = 300, ROWS_TO_SPARE = 3, INSET = 12 };

typedef struct {
    GString *svg;
    const Chart *chart;
    Box box;
    Axis x, y;
} Panel;

static double height_of(const Panel *panel, double value)
{
    return axis_place(&panel->y, CLAMP(value, panel->y.low, panel->y.high));
}

/* A guide may leave the chart, so it gets a picture of its own, which clips it. */
static void draw_line(const Panel *panel, const Curve *curve)
{
    Box box = panel->box;
    double width = box.right - box.left, height = box.bottom - box.top;
    bool clips = is_guide(curve->legend);
    if (clips)
        g_string_append_printf(panel->svg,
                               "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
                               "viewBox=\"%.1f %.1f %.1f %.1f\">",
                               box.left, box.top, width, height, box.left, box.top, width, height);
    g_string_append_printf(panel->svg,
                           "<polyline fill=\"none\" stroke=\"%s\" %s stroke-linejoin=\"round\" "
                           "points=\"",
                           legend_colour(curve->legend), legend_stroke(curve->legend));
    double last_x = -1, last_y = -1;
    for (guint i = 0; i < curve->points->len; i++) {
        ChartPoint point = g_array_index(curve->points, ChartPoint, i);
        if (!chart_shows(&panel->x, &panel->y, point))
            continue;
        double x = axis_place(&panel->x, point.x), y = axis_place(&panel->y, point.y);
        if (fabs(x - last_x) + fabs(y - last_y) < 1)
            continue;
        g_string_append_printf(panel->svg, "%.1f,%.1f ", x, y);
        last_x = x;
        last_y = y;
    }
    g_string_append(panel->svg, clips ? "\"/></svg>\n" : "\"/>\n");
}

static void draw_point(const Panel *panel, LegendEntry legend, ChartPoint point)
{
    const char *colour = legend_colour(legend), *stroke = "stroke-width=\"1.5\"";
    double x = axis_place(&panel->x, point.x);
    if (point.margin > 0) {
        double top = height_of(panel, point.y + point.margin);
        double bottom = height_of(panel, point.y - point.margin);
        svg_line(panel->svg, x, top, x, bottom, colour, stroke);
        svg_line(panel->svg, x - 5, top, x + 5, top, colour, stroke);
        svg_line(panel->svg, x - 5, bottom, x + 5, bottom, colour, stroke);
    }
    g_autofree char *tip = g_strdup_printf("%s: %s at %s", legend.name,
                                           psim_show_quantity(panel->y.unit, point.y, 7).text,
                                           psim_show_quantity(panel->x.unit, point.x, 7).text);
    svg_marker(panel->svg, x, height_of(panel, point.y), legend.look, colour, tip);
}

/* Markers that would hide each other, or their line, are left out. */
static void draw_points(const Panel *panel, const Curve *curve)
{
    bool is_dense = curve->points->len * MARKER_GAP > panel->box.right - panel->box.left;
    double gap = curve->legend.style == STYLE_POINTS ? 3 : is_dense ? 4 * MARKER_GAP : 0;
    double last_x = -gap, last_y = 0;
    for (guint i = 0; i < curve->points->len; i++) {
        ChartPoint point = g_array_index(curve->points, ChartPoint, i);
        if (!chart_shows(&panel->x, &panel->y, point))
            continue;
        double x = axis_place(&panel->x, point.x), y = height_of(panel, point.y);
        if (x - last_x + (curve->legend.style == STYLE_POINTS ? fabs(y - last_y) : 0) < gap)
            continue;
        draw_point(panel, curve->legend, point);
        last_x = x;
        last_y = y;
    }
}

static void draw_panel(GString *svg, Box room, const Chart *chart)
{
    Panel panel = {svg, chart, room, .x = {0}};
    Box *box = &panel.box;
    chart_axes(chart, &panel.x, &panel.y);
    box->bottom -= FRAME_BELOW_AXIS;
    box->right -= 2 * INSET;
    panel.y.from = box->bottom;
    panel.y.to = box->top;
    Ticks ticks = axis_ticks(&panel.y, panel.y.logarithmic ? 28 : 38);
    box->left += frame_margin(&ticks);
    panel.x.from = box->left + INSET;
    panel.x.to = box->right - INSET;
    panel.y.to = box->top += marks_height(chart->marks, &panel.x, room);

    marks_draw(svg, chart->marks, &panel.x, room, *box);
    frame_y_axis(svg, *box, &panel.y, &ticks);
    frame_x_axis(svg, *box, &panel.x);
    frame_y_label(svg, room.left + FRAME_TEXT, *box, chart->y_label);
    frame_x_label(svg, *box, chart->x_label);
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        if (curve->legend.style != STYLE_POINTS)
            draw_line(&panel, curve);
        if (curve->legend.style == STYLE_POINTS || curve->legend.style == STYLE_JOINED)
            draw_points(&panel, curve);
    }
}

static void add_entries(GArray *entries, const Chart *chart, bool guides_only)
{
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        if (curve->points->len > 0 && (!guides_only || is_guide(curve->legend)))
            g_array_append_val(entries, curve->legend);
    }
}

/* Two charts to a row, or one on a phone. */
static void append_svg(GString *svg, const Figure *figure)
{
    const Chart *first = (const Chart *)figure;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(LegendEntry));
    int count = 1;
    add_entries(entries, first, false);
    for (const Chart *chart = first->next; chart; chart = chart->next, count++)
        add_entries(entries, chart, true);
    int columns = count == 1 || figure->is_narrow ? 1 : 2, rows = (count + columns - 1) / columns;
    double least_height = (rows > 1 ? HEIGHT_IN_GRID * rows : PANEL_HEIGHT) +
                          MARK_ROW * MAX((int)first->marks->len - ROWS_TO_SPARE, 0);
    Box room = frame_begin(svg, figure, (const LegendEntry *)(void *)entries->data, entries->len,
                           least_height);
    double width = (room.right - room.left + INSET) / columns;
    double height = (room.bottom - room.top + INSET) / rows;
    int place = 0;
    for (const Chart *chart = first; chart; chart = chart->next, place++) {
        int row = place / columns, column = place % columns;
        double left = room.left + width * column, top = room.top + height * row;
        draw_panel(svg, (Box){left, top, left + width - INSET, top + height - INSET}, chart);
    }
    svg_end(svg);
}

/* ---- In characters ---- */

enum { COLUMNS = 73, ROWS = 13, MARGIN = LABEL_WIDTH - 2 };

char chart_letter(size_t look)
{
    return (char)((look % 52 < 26 ? 'a' : 'A') + (int)(look % 26));
}

/* Returns whether it met another curve. */
static bool plot_curve(char cells[ROWS][COLUMNS], const Curve *curve, const Axis *x, const Axis *y)
{
    bool meets = false;
    char letter = chart_letter(curve->legend.look);
    for (guint i = 0; i < curve->points->len; i++) {
        ChartPoint point = g_array_index(curve->points, ChartPoint, i);
        if (!chart_shows(x, y, point))
            continue;
        char *cell = &cells[lround(axis_place(y, point.y))][lround(axis_place(x, point.x))];
        meets |= *cell != ' ' && *cell != letter;
        *cell = (char)(*cell == ' ' || *cell == letter ? letter : '*');
    }
    return meets;
}

static void append_rows(GString *page, char cells[ROWS][COLUMNS], const Axis *y)
{
    Ticks ticks = axis_ticks(y, 2);
    for (int row = 0; row < ROWS; row++) {
        const char *label = "";
        for (size_t i = 0; i < ticks.count; i++)
            if (lround(axis_place(y, ticks.values[i])) == row)
                label = ticks.labels[i].text;
        int length = COLUMNS;
        while (length > 0 && cells[row][length - 1] == ' ')
            length--;
        append_padded(page, label, MARGIN, true);
        g_string_append_printf(page, " %s%.*s\n", *label ? "┤" : "│", length, cells[row]);
    }
}

static void append_x_axis(GString *page, const Axis *x, const char *label)
{
    Ticks ticks = axis_ticks(x, 9);
    g_autoptr(GString) labels = g_string_new(NULL);
    append_padded(page, "└", LABEL_WIDTH, true);
    for (int column = 0; column < COLUMNS; column++) {
        const char *piece = "─";
        for (size_t i = 0; i < ticks.count; i++) {
            const char *text = ticks.labels[i].text;
            int room = LABEL_WIDTH + column + (text_width(text) + 1) / 2 - text_width(labels->str);
            if (lround(axis_place(x, ticks.values[i])) == column && room > text_width(text)) {
                append_padded(labels, text, room, true);
                piece = "┬";
            }
        }
        g_string_append(page, piece);
    }
    g_string_append_printf(page, " %s\n%s\n", label, labels->str);
}

static void append_text(GString *page, const Figure *figure)
{
    const Chart *chart = (const Chart *)figure;
    Axis x, y;
    chart_axes(chart, &x, &y);
    x.to = COLUMNS - 1;
    y.from = ROWS - 1;
    char cells[ROWS][COLUMNS];
    memset(cells, ' ', sizeof cells);
    g_autoptr(GString) legend = g_string_new(NULL);
    bool meets = false;
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        if (is_guide(curve->legend) || curve->points->len == 0)
            continue;
        meets |= plot_curve(cells, curve, &x, &y);
        g_string_append_printf(legend, "%c:%s  ", chart_letter(curve->legend.look),
                               curve->legend.name);
    }
    append_padded(page, chart->y_label, MARGIN, true);
    g_string_append_c(page, '\n');
    append_rows(page, cells, &y);
    append_x_axis(page, &x, chart->x_label);
    append_fact(page, "", g_string_append(legend, meets ? "*:several" : "")->str);
}

/* ---- Filling it in ---- */

static void free_curve(void *data)
{
    Curve *curve = data;
    g_free((char *)curve->legend.name);
    g_array_unref(curve->points);
    g_free(curve);
}

static void clear_chart(Figure *figure)
{
    Chart *chart = (Chart *)figure;
    g_ptr_array_unref(chart->curves);
    g_array_unref(chart->marks);
    if (chart->next)
        figure_free(&chart->next->figure);
}

Chart *chart_new(PsimUnit x_unit, const char *x_label, PsimUnit y_unit, const char *y_label)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){
        .figure = {append_text, append_svg, .clear = clear_chart},
        .x_unit = x_unit,
        .y_unit = y_unit,
        .x_label = x_label,
        .y_label = y_label,
        .curves = g_ptr_array_new_with_free_func(free_curve),
        .marks = g_array_new(false, false, sizeof(Mark)),
    };
    return chart;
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
