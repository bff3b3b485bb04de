#include "cli/plot/chart.h"

#include <math.h>

enum { MARKER_GAP = 13, MARK_TEXT = 15, MARK_ROW = 20, MOST_MARK_ROWS = 4, INSET = 12 };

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
    bool clips = curve->key.style == STYLE_GUIDE;
    if (clips)
        g_string_append_printf(panel->svg,
                               "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
                               "viewBox=\"%.1f %.1f %.1f %.1f\">",
                               box.left, box.top, width, height, box.left, box.top, width, height);
    g_string_append_printf(panel->svg,
                           "<polyline fill=\"none\" stroke=\"%s\" %s stroke-linejoin=\"round\" "
                           "points=\"",
                           key_colour(curve->key), key_stroke(curve->key));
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

static void draw_point(const Panel *panel, Key key, ChartPoint point)
{
    const char *colour = key_colour(key), *stroke = "stroke-width=\"1.5\"";
    double x = axis_place(&panel->x, point.x);
    if (point.margin > 0) {
        double top = height_of(panel, point.y + point.margin);
        double bottom = height_of(panel, point.y - point.margin);
        svg_line(panel->svg, x, top, x, bottom, colour, stroke);
        svg_line(panel->svg, x - 5, top, x + 5, top, colour, stroke);
        svg_line(panel->svg, x - 5, bottom, x + 5, bottom, colour, stroke);
    }
    g_autofree char *tip = g_strdup_printf("%s: %s at %s", key.name,
                                           psim_show_quantity(panel->y.unit, point.y, 7).text,
                                           psim_show_quantity(panel->x.unit, point.x, 7).text);
    svg_marker(panel->svg, x, height_of(panel, point.y), key.look, colour, tip);
}

/* Markers that would hide each other, or their line, are left out. */
static void draw_points(const Panel *panel, const Curve *curve)
{
    bool is_dense = curve->points->len * MARKER_GAP > panel->box.right - panel->box.left;
    double gap = curve->key.style == STYLE_POINTS ? 3 : is_dense ? 4 * MARKER_GAP : 0;
    double last_x = -gap, last_y = 0;
    for (guint i = 0; i < curve->points->len; i++) {
        ChartPoint point = g_array_index(curve->points, ChartPoint, i);
        if (!chart_shows(&panel->x, &panel->y, point))
            continue;
        double x = axis_place(&panel->x, point.x), y = height_of(panel, point.y);
        if (x - last_x + (curve->key.style == STYLE_POINTS ? fabs(y - last_y) : 0) < gap)
            continue;
        draw_point(panel, curve->key, point);
        last_x = x;
        last_y = y;
    }
}

/* Labels stand above the chart, where no curve can cross them, in as many rows as they need.
 * Returns the number of rows; `svg` is NULL to count them only. */
static int draw_marks(const Panel *panel, GString *svg)
{
    const GArray *marks = panel->chart->marks;
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(Box));
    int rows = 0;
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        if (mark->from < panel->x.low || mark->to > panel->x.high)
            continue;
        double from = axis_place(&panel->x, mark->from), to = axis_place(&panel->x, mark->to);
        double half = svg_text_width(mark->label.text, MARK_TEXT) / 2;
        double x = CLAMP((from + to) / 2, panel->box.left + half, panel->box.right + INSET - half);
        Box place = {x - half, 0, x + half, 0};
        for (guint j = 0; j < taken->len; j++) {
            Box other = g_array_index(taken, Box, j);
            if (other.left < place.right + 6 && place.left < other.right + 6)
                place.top = MAX(place.top, other.top + 1);
        }
        g_array_append_val(taken, place);
        bool is_labelled = place.top < MOST_MARK_ROWS;
        rows = is_labelled ? MAX(rows, (int)place.top + 1) : rows;
        if (!svg)
            continue;
        if (to > from)
            svg_rect(svg, from, panel->box.top, to - from, panel->box.bottom - panel->box.top,
                     "#eeeeee", mark->label.text);
        else
            svg_line(svg, from, panel->box.top - 2, from, panel->box.bottom, SVG_INK,
                     "stroke-dasharray=\"4 4\"");
        if (is_labelled)
            svg_text(svg, x, panel->box.top - 7 - place.top * MARK_ROW, SVG_MIDDLE, MARK_TEXT, "",
                     mark->label.text);
    }
    return rows;
}

static void draw_panel(GString *svg, Box room, const Chart *chart)
{
    Panel panel = {svg, chart, room, .x = {0}};
    Box *box = &panel.box;
    chart_axes(chart, &panel.x, &panel.y);
    box->bottom -= FRAME_BELOW_AXIS;
    box->right -= INSET;
    panel.y.from = box->bottom;
    panel.y.to = box->top;
    Ticks ticks = axis_ticks(&panel.y, panel.y.logarithmic ? 28 : 38);
    box->left += frame_margin(&ticks);
    panel.x.from = box->left + INSET;
    panel.x.to = box->right - INSET;
    panel.y.to = box->top += MARK_ROW * draw_marks(&panel, NULL);

    draw_marks(&panel, svg);
    frame_upright_axis(svg, *box, &panel.y, &ticks);
    frame_level_axis(svg, *box, &panel.x);
    frame_upright_label(svg, room.left + FRAME_TEXT, *box, chart->y_label);
    frame_level_label(svg, *box, chart->x_label);
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        if (curve->key.style != STYLE_POINTS)
            draw_line(&panel, curve);
        if (curve->key.style == STYLE_POINTS || curve->key.style == STYLE_JOINED)
            draw_points(&panel, curve);
    }
}

static void add_keys(GArray *keys, const Chart *chart, bool guides_only)
{
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = chart->curves->pdata[i];
        if (curve->points->len > 0 && (!guides_only || curve->key.style == STYLE_GUIDE))
            g_array_append_val(keys, curve->key);
    }
}

char *chart_svg(Heading heading, const Chart *chart, const Chart *beside)
{
    g_autoptr(GArray) keys = g_array_new(false, false, sizeof(Key));
    add_keys(keys, chart, false);
    if (beside)
        add_keys(keys, beside, true);
    GString *svg = g_string_new(NULL);
    Box room = frame_begin(svg, heading, (const Key *)(void *)keys->data, keys->len, 370);
    if (beside) {
        double middle = (room.left + room.right) / 2;
        draw_panel(svg, (Box){middle + INSET, room.top, room.right, room.bottom}, beside);
        room.right = middle;
    }
    draw_panel(svg, room, chart);
    return frame_end(svg);
}
