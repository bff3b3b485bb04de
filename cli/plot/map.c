#include "cli/plot/map.h"

#include "cli/output/layout.h"
#include "cli/plot/chart.h"

#include <math.h>

enum { SCALE_ROOM = 140, SCALE_STEPS = 64, CELL_TEXT = 14, MARKER_ROOM = 22 };

typedef struct {
    GString *svg;
    const Map *map;
    Box box;
    double width, height; /* of a cell */
    Axis shades;          /* from a value to a share of the colour scale */
    bool has_room_for_values;
} Grid;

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

static void draw_sides(const Grid *grid)
{
    const Map *map = grid->map;
    Box box = grid->box;
    for (size_t i = 0; i < map->x.count; i += cells_for(widest_name(&map->x) + 10, grid->width)) {
        double x = box.left + ((double)i + 0.5) * grid->width;
        svg_line(grid->svg, x, box.bottom, x, box.bottom + 5, SVG_INK, "");
        svg_text(grid->svg, x, box.bottom + 22, SVG_MIDDLE, FRAME_TEXT, "", map->x.names[i].text);
    }
    for (size_t i = 0; i < map->y.count; i += cells_for(FRAME_TEXT + 8, grid->height)) {
        double y = box.bottom - ((double)i + 0.5) * grid->height;
        svg_line(grid->svg, box.left - 5, y, box.left, y, SVG_INK, "");
        svg_text(grid->svg, box.left - 8, y + 5.5, SVG_END, FRAME_TEXT, "", map->y.names[i].text);
    }
    frame_level_label(grid->svg, box, map->x.label);
}

static void measure_values(Grid *grid)
{
    const Map *map = grid->map;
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
    grid->shades = (Axis){map->unit, logarithmic ? least_positive : MIN(least, most),
                          most,      0,
                          1,         .logarithmic = logarithmic};
    if (grid->shades.high <= grid->shades.low)
        axis_round_ends(&grid->shades);
    grid->has_room_for_values = widest + 4 <= grid->width && CELL_TEXT + 4 <= grid->height;
}

static void draw_scale(const Grid *grid)
{
    Box box = grid->box;
    double x = box.right + 18, step = (box.bottom - box.top) / SCALE_STEPS;
    for (int i = 0; i < SCALE_STEPS; i++)
        svg_rect(grid->svg, x, box.bottom - (i + 1) * step, 18, step + (i > 0 ? 1 : 0),
                 svg_shade((i + 0.5) / SCALE_STEPS).text, NULL);
    Axis axis = grid->shades;
    axis.from = box.bottom;
    axis.to = box.top;
    Ticks ticks = axis_ticks(&axis, 44);
    for (size_t i = 0; i < ticks.count; i++) {
        double y = axis_place(&axis, ticks.values[i]);
        svg_line(grid->svg, x + 18, y, x + 23, y, SVG_INK, "");
        svg_text(grid->svg, x + 26, y + 5.5, SVG_START, FRAME_TEXT, "", ticks.labels[i].text);
    }
    frame_upright_label(grid->svg, box.right + SCALE_ROOM, box, grid->map->quantity);
}

static SvgShade colour_of(const Grid *grid, double value)
{
    SvgShade colour = {"#f4f4f4"};
    if (!isnan(value) && grid->map->winners)
        g_strlcpy(colour.text, svg_colour((size_t)value), sizeof colour.text);
    else if (!isnan(value))
        colour = svg_shade(axis_place(&grid->shades, MAX(value, grid->shades.low)));
    return colour;
}

static void draw_cell(const Grid *grid, size_t column, size_t row)
{
    const Map *map = grid->map;
    double value = map->values[row][column];
    PsimText shown = isnan(value) ? (PsimText){"none"} : psim_show_quantity(map->unit, value, 6);
    g_autofree char *tip =
        g_strdup_printf("%s, %s: %s", map->x.names[column].text, map->y.names[row].text,
                        map->winners && !isnan(value) ? map->winners[(size_t)value] : shown.text);
    double gap = MIN(grid->width, grid->height) >= MARKER_ROOM ? 1 : 0;
    svg_rect(grid->svg, grid->box.left + (double)column * grid->width + gap,
             grid->box.bottom - (double)(row + 1) * grid->height, grid->width - gap,
             grid->height - gap, colour_of(grid, value).text, gap > 0 ? tip : NULL);
}

/* Between the regions of two winners. */
static void draw_borders(const Grid *grid, size_t column, size_t row)
{
    const char *stroke = "stroke-width=\"2\"";
    double value = grid->map->values[row][column];
    double left = grid->box.left + (double)column * grid->width;
    double bottom = grid->box.bottom - (double)row * grid->height;
    if (column > 0 && islessgreater(value, grid->map->values[row][column - 1]))
        svg_line(grid->svg, left, bottom, left, bottom - grid->height, "#ffffff", stroke);
    if (row > 0 && islessgreater(value, grid->map->values[row - 1][column]))
        svg_line(grid->svg, left, bottom, left + grid->width, bottom, "#ffffff", stroke);
}

/* A marker or the value, so that colour is never the only clue. */
static void label_cell(const Grid *grid, size_t column, size_t row)
{
    const Map *map = grid->map;
    double value = map->values[row][column];
    double x = grid->box.left + ((double)column + 0.5) * grid->width;
    double y = grid->box.bottom - ((double)row + 0.5) * grid->height;
    const char *ink = svg_ink_on(colour_of(grid, value).text);
    size_t across = cells_for(MARKER_ROOM, grid->width), up = cells_for(MARKER_ROOM, grid->height);
    if (isnan(value))
        return;
    if (map->winners && column % across == across / 2 && row % up == up / 2)
        svg_marker(grid->svg, x, y, (size_t)value, ink, NULL);
    if (!map->winners && grid->has_room_for_values) {
        g_autofree char *fill = g_strdup_printf("fill=\"%s\"", ink);
        svg_text(grid->svg, x, y + 5, SVG_MIDDLE, CELL_TEXT, fill,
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

char *map_svg(Heading heading, const Map *map)
{
    g_autoptr(GArray) keys = g_array_new(false, false, sizeof(Key));
    for (size_t i = 0; i < map->winner_count; i++) {
        Key key = {map->winners[i], i, STYLE_AREA};
        if (map_holds(map, (double)i))
            g_array_append_val(keys, key);
    }
    Grid grid = {.svg = g_string_new(NULL), .map = map};
    Box room = frame_begin(grid.svg, heading, (const Key *)(void *)keys->data, keys->len, 370);
    grid.box = (Box){room.left + widest_name(&map->y) + 36, room.top,
                     room.right - (map->winners ? 24 : SCALE_ROOM), room.bottom - FRAME_BELOW_AXIS};
    grid.width = (grid.box.right - grid.box.left) / (double)map->x.count;
    grid.height = (grid.box.bottom - grid.box.top) / (double)map->y.count;
    if (!map->winners) {
        measure_values(&grid);
        draw_scale(&grid);
    }
    draw_sides(&grid);
    frame_upright_label(grid.svg, room.left + FRAME_TEXT, grid.box, map->y.label);

    size_t cells = map->x.count * map->y.count;
    g_string_append(grid.svg, "<g shape-rendering=\"crispEdges\">\n");
    for (size_t i = 0; i < cells; i++)
        draw_cell(&grid, i % map->x.count, i / map->x.count);
    for (size_t i = 0; i < cells && map->winners; i++)
        draw_borders(&grid, i % map->x.count, i / map->x.count);
    g_string_append(grid.svg, "</g>\n");
    for (size_t i = 0; i < cells; i++)
        label_cell(&grid, i % map->x.count, i / map->x.count);
    return frame_end(grid.svg);
}

void map_append_text(const Map *map, GString *page)
{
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
    append_labelled(g_string_append_c(page, '\n'), "", "the fastest; left to right, %s = %s to %s",
                    map->x.label, map->x.names[0].text, map->x.names[map->x.count - 1].text);
    g_autoptr(GString) legend = g_string_new(NULL);
    for (size_t i = 0; i < map->winner_count; i++)
        g_string_append_printf(legend, "%c:%s  ", chart_letter(i), map->winners[i]);
    append_labelled(page, "", "%s", legend->str);
}
