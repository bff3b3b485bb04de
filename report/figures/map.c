#include "report/figures/map.h"

#include "report/figures/chart.h"
#include "report/format/text.h"

#include <math.h>

enum { SCALE_ROOM = 140, SCALE_STEPS = 64, CELL_TEXT = 14, MARKER_ROOM = 22 };

typedef struct {
    GString *svg;
    const Map *map;
    Box box;
    double width, height; /* of a cell */
    Axis shades;          /* from a value to a share of the colour scale */
    bool has_room_for_values;
} MapDrawing;

static double widest_name(const MapSide *side)
{
    double widest = 0;
    for (size_t i = 0; i < side->count; i++)
        widest = MAX(widest, svg_text_width(side->names[i].text, FRAME_TEXT));
    return widest;
}

/* How many cells of a size make up some room. */
static size_t cells_for(double room, double size)
{
    return (size_t)ceil(room / size);
}

static void draw_sides(const MapDrawing *drawing)
{
    const Map *map = drawing->map;
    Box box = drawing->box;
    for (size_t i = 0; i < map->x.count;
         i += cells_for(widest_name(&map->x) + 10, drawing->width)) {
        double x = box.left + ((double)i + 0.5) * drawing->width;
        svg_line(drawing->svg, x, box.bottom, x, box.bottom + 5, SVG_INK, "");
        svg_text(drawing->svg, x, box.bottom + 22, SVG_MIDDLE, FRAME_TEXT, "",
                 map->x.names[i].text);
    }
    for (size_t i = 0; i < map->y.count; i += cells_for(FRAME_TEXT + 8, drawing->height)) {
        double y = box.bottom - ((double)i + 0.5) * drawing->height;
        svg_line(drawing->svg, box.left - 5, y, box.left, y, SVG_INK, "");
        svg_text(drawing->svg, box.left - 8, y + 5.5, SVG_END, FRAME_TEXT, "",
                 map->y.names[i].text);
    }
    frame_x_label(drawing->svg, box, map->x.label);
}

static void measure_values(MapDrawing *drawing)
{
    const Map *map = drawing->map;
    double least = INFINITY, least_positive = INFINITY, most = 0, widest = 0;
    for (size_t i = 0; i < map->x.count * map->y.count; i++) {
        double value = map->values[i / map->x.count][i % map->x.count];
        if (isnan(value))
            continue;
        least = MIN(least, value);
        least_positive = value > 0 ? MIN(least_positive, value) : least_positive;
        most = MAX(most, value);
        widest =
            MAX(widest, svg_text_width(psim_show_quantity(map->unit, value, 3).text, CELL_TEXT));
    }
    bool logarithmic = most >= 20 * least_positive;
    drawing->shades = (Axis){map->unit, logarithmic ? least_positive : MIN(least, most),
                             most,      0,
                             1,         .logarithmic = logarithmic};
    if (drawing->shades.high <= drawing->shades.low)
        axis_round_ends(&drawing->shades);
    drawing->has_room_for_values = widest + 4 <= drawing->width && CELL_TEXT + 4 <= drawing->height;
}

static void draw_scale(const MapDrawing *drawing)
{
    Box box = drawing->box;
    double x = box.right + 18, step = (box.bottom - box.top) / SCALE_STEPS;
    for (int i = 0; i < SCALE_STEPS; i++)
        svg_rect(drawing->svg, x, box.bottom - (i + 1) * step, 18, step + (i > 0 ? 1 : 0),
                 svg_shade((i + 0.5) / SCALE_STEPS).text, NULL);
    Axis axis = drawing->shades;
    axis.from = box.bottom;
    axis.to = box.top;
    Ticks ticks = axis_ticks(&axis, 44);
    for (size_t i = 0; i < ticks.count; i++) {
        double y = axis_place(&axis, ticks.values[i]);
        svg_line(drawing->svg, x + 18, y, x + 23, y, SVG_INK, "");
        svg_text(drawing->svg, x + 26, y + 5.5, SVG_START, FRAME_TEXT, "", ticks.labels[i].text);
    }
    frame_y_label(drawing->svg, box.right + SCALE_ROOM, box, drawing->map->quantity);
}

static SvgShade colour_of(const MapDrawing *drawing, double value)
{
    SvgShade colour = {SVG_ABSENT};
    if (!isnan(value) && drawing->map->winners)
        g_strlcpy(colour.text, svg_colour((size_t)value), sizeof colour.text);
    else if (!isnan(value))
        colour = svg_shade(axis_place(&drawing->shades, MAX(value, drawing->shades.low)));
    return colour;
}

static void draw_cell(const MapDrawing *drawing, size_t column, size_t row)
{
    const Map *map = drawing->map;
    double value = map->values[row][column];
    PsimText shown = psim_show_quantity(map->unit, isnan(value) ? 0 : value, 6);
    g_autofree char *tip =
        g_strdup_printf("%s, %s: %s", map->x.names[column].text, map->y.names[row].text,
                        isnan(value)   ? map->absence
                        : map->winners ? map->winners[(size_t)value]->name
                                       : shown.text);
    double gap = MIN(drawing->width, drawing->height) >= MARKER_ROOM ? 1 : 0;
    double left = drawing->box.left + (double)column * drawing->width + gap;
    double top = drawing->box.bottom - (double)(row + 1) * drawing->height;
    double width = drawing->width - gap, height = drawing->height - gap;
    if (isnan(value))
        frame_absent_cell(drawing->svg, (Box){left, top, left + width, top + height},
                          gap > 0 ? tip : NULL);
    else
        svg_rect(drawing->svg, left, top, width, height, colour_of(drawing, value).text,
                 gap > 0 ? tip : NULL);
}

/* Between the regions of two winners. */
static void draw_borders(const MapDrawing *drawing, size_t column, size_t row)
{
    const char *stroke = "stroke-width=\"2\"";
    double value = drawing->map->values[row][column];
    double left = drawing->box.left + (double)column * drawing->width;
    double bottom = drawing->box.bottom - (double)row * drawing->height;
    if (column > 0 && islessgreater(value, drawing->map->values[row][column - 1]))
        svg_line(drawing->svg, left, bottom, left, bottom - drawing->height, "#ffffff", stroke);
    if (row > 0 && islessgreater(value, drawing->map->values[row - 1][column]))
        svg_line(drawing->svg, left, bottom, left + drawing->width, bottom, "#ffffff", stroke);
}

/* A marker or the value, so that colour is never the only clue. */
static void label_cell(const MapDrawing *drawing, size_t column, size_t row)
{
    const Map *map = drawing->map;
    double value = map->values[row][column];
    double x = drawing->box.left + ((double)column + 0.5) * drawing->width;
    double y = drawing->box.bottom - ((double)row + 0.5) * drawing->height;
    const char *ink = svg_ink_on(colour_of(drawing, value).text);
    size_t across = cells_for(MARKER_ROOM, drawing->width),
           up = cells_for(MARKER_ROOM, drawing->height);
    if (isnan(value))
        return;
    if (map->winners && column % across == across / 2 && row % up == up / 2)
        svg_marker(drawing->svg, x, y, (size_t)value, ink, NULL);
    if (!map->winners && drawing->has_room_for_values) {
        g_autofree char *fill = g_strdup_printf("fill=\"%s\"", ink);
        svg_text(drawing->svg, x, y + 5, SVG_MIDDLE, CELL_TEXT, fill,
                 psim_show_quantity(map->unit, value, 3).text);
    }
}

static bool map_holds(const Map *map, double value)
{
    for (size_t i = 0; i < map->x.count * map->y.count; i++)
        if (map->values[i / map->x.count][i % map->x.count] == value)
            return true;
    return false;
}

static void append_svg(GString *svg, const Figure *figure)
{
    const Map *map = (const Map *)figure;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(LegendEntry));
    for (size_t i = 0; i < map->winner_count; i++) {
        LegendEntry legend = {map->winners[i]->name, i, STYLE_AREA};
        if (map_holds(map, (double)i))
            g_array_append_val(entries, legend);
    }
    if (map->absence)
        g_array_append_vals(entries, &(LegendEntry){map->absence, 0, STYLE_ABSENT}, 1);
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(Mark));
    g_array_append_vals(marks, &map->mark, *map->mark.label.text != '\0');

    MapDrawing drawing = {.svg = svg, .map = map};
    Box room =
        frame_begin(svg, figure, (const LegendEntry *)(void *)entries->data, entries->len, 370);
    drawing.box =
        (Box){room.left + widest_name(&map->y) + 36, room.top,
              room.right - (map->winners ? 24 : SCALE_ROOM), room.bottom - FRAME_BELOW_AXIS};
    Axis across = {.high = (double)map->x.count, .from = drawing.box.left, .to = drawing.box.right};
    drawing.box.top += marks_height(marks, &across, room);
    drawing.width = (drawing.box.right - drawing.box.left) / (double)map->x.count;
    drawing.height = (drawing.box.bottom - drawing.box.top) / (double)map->y.count;
    if (!map->winners) {
        measure_values(&drawing);
        draw_scale(&drawing);
    }
    draw_sides(&drawing);
    frame_y_label(svg, room.left + FRAME_TEXT, drawing.box, map->y.label);

    size_t cells = map->x.count * map->y.count;
    g_string_append(svg, "<g shape-rendering=\"crispEdges\">\n");
    for (size_t i = 0; i < cells; i++)
        draw_cell(&drawing, i % map->x.count, i / map->x.count);
    for (size_t i = 0; i < cells && map->winners; i++)
        draw_borders(&drawing, i % map->x.count, i / map->x.count);
    g_string_append(svg, "</g>\n");
    for (size_t i = 0; i < cells; i++)
        label_cell(&drawing, i % map->x.count, i / map->x.count);
    marks_draw(svg, marks, &across, room, drawing.box);
    svg_end(svg);
}

/* A map of winners in their letters; a heat map would add nothing to the table. */
static void append_text(GString *page, const Figure *figure)
{
    const Map *map = (const Map *)figure;
    enum { COLUMNS = 40, ROWS = 20 };
    if (!map->winners)
        return;
    size_t columns = MIN(map->x.count, COLUMNS), rows = MIN(map->y.count, ROWS);
    append_padded(page, map->y.label, LABEL_WIDTH - 2, true);
    for (size_t i = rows; i-- > 0;) {
        size_t row = i * (map->y.count - 1) / (rows - 1);
        append_padded(g_string_append_c(page, '\n'), map->y.names[row].text, LABEL_WIDTH - 2, true);
        g_string_append(page, " ┤");
        for (size_t j = 0; j < columns; j++) {
            double value = map->values[row][j * (map->x.count - 1) / (columns - 1)];
            g_string_append_printf(page, " %c", isnan(value) ? '.' : chart_letter((size_t)value));
        }
    }
    g_autofree char *across =
        g_strdup_printf("the fastest; left to right, %s = %s to %s", map->x.label,
                        map->x.names[0].text, map->x.names[map->x.count - 1].text);
    append_fact(g_string_append_c(page, '\n'), "", across);
    g_autoptr(GString) legend = g_string_new(NULL);
    for (size_t i = 0; i < map->winner_count; i++)
        g_string_append_printf(legend, "%c:%s  ", chart_letter(i), map->winners[i]->name);
    if (map->absence)
        g_string_append_printf(legend, ".:%s", map->absence);
    append_fact(page, "", legend->str);
}

Map *map_new(void)
{
    Map *map = g_new0(Map, 1);
    map->figure = (Figure){append_text, .append_svg = append_svg};
    return map;
}
