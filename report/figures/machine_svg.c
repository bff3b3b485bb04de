#include "report/figures/machine_svg.h"

#include "report/figures/frame.h"
#include "topologies/topologies.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_RADIUS = 26,
    SMALLEST_TEXT = 9,
    MOST_NODES_FULLY_LINKED = 64,
    MOST_NODES_TO_PASS = 256
};
enum { NODE_LOOK = 5, SLOW_LOOK = 4, SWITCH_LOOK = 1, MOST_SWITCHES_LABELLED = 24 };

static const double MOST_STRETCH = 2;

typedef struct {
    Figure figure;
    const PsimMachine *machine;
} MachineFigure;

typedef struct {
    GString *svg;
    const PsimLayout *layout;
    int points;
    PsimPoint *centres;
    double radius;
} Drawing;

/* ---- Places ---- */

int drawn_points(const PsimLayout *layout)
{
    return psim_vertex_count(layout) + (layout->topology->is_one_way ? layout->nodes : 0);
}

PsimPoint drawn_position(const PsimLayout *layout, int point)
{
    int vertices = psim_vertex_count(layout);
    PsimPoint at = layout->topology->position(layout, point % vertices);
    return point < vertices ? at : (PsimPoint){1 - at.x, at.y};
}

int drawn_receiver(const PsimLayout *layout, int vertex)
{
    bool is_drawn_twice = layout->topology->is_one_way && vertex < layout->nodes;
    return is_drawn_twice ? psim_vertex_count(layout) + vertex : vertex;
}

/* Spreads the nodes over the box, which may stretch the topology's shape a little. */
static void place_nodes(const Drawing *drawing, Box box)
{
    Box span = {1, 1, 0, 0};
    for (int point = 0; point < drawing->points; point++) {
        PsimPoint at = drawing->centres[point] = drawn_position(drawing->layout, point);
        span = (Box){MIN(span.left, at.x), MIN(span.top, at.y), MAX(span.right, at.x),
                     MAX(span.bottom, at.y)};
    }
    double fit_x = (box.right - box.left) / MAX(span.right - span.left, 1e-3);
    double fit_y = (box.bottom - box.top) / MAX(span.bottom - span.top, 1e-3);
    double scale_x = MIN(fit_x, fit_y * MOST_STRETCH), scale_y = MIN(fit_y, fit_x * MOST_STRETCH);
    for (PsimPoint *at = drawing->centres; at < drawing->centres + drawing->points; at++)
        *at = (PsimPoint){
            (box.left + box.right) / 2 + (at->x - (span.left + span.right) / 2) * scale_x,
            (box.top + box.bottom) / 2 + (at->y - (span.top + span.bottom) / 2) * scale_y};
}

static double closest_spacing(const Drawing *drawing)
{
    const PsimPoint *centres = drawing->centres;
    double least = INFINITY;
    for (int a = 0; a < drawing->points; a++) {
        for (int b = 0; b < a; b++) {
            double dx = centres[a].x - centres[b].x, dy = centres[a].y - centres[b].y;
            least = MIN(least, dx * dx + dy * dy);
        }
    }
    return sqrt(least);
}

/* ---- Links ---- */

static bool crosses_a_node(const Drawing *drawing, int from, int to)
{
    PsimPoint a = drawing->centres[from], b = drawing->centres[to];
    double dx = b.x - a.x, dy = b.y - a.y, length = hypot(dx, dy);
    for (int node = 0; node < drawing->points; node++) {
        PsimPoint at = drawing->centres[node];
        double along = ((at.x - a.x) * dx + (at.y - a.y) * dy) / length;
        double aside = ((at.y - a.y) * dx - (at.x - a.x) * dy) / length;
        if (node != from && node != to && along > 0 && along < length &&
            fabs(aside) < drawing->radius / 2)
            return true;
    }
    return false;
}

/* One that would run through other nodes, as a torus's long links do, bows out past them. */
static void draw_link(const Drawing *drawing, int from, int to)
{
    PsimPoint a = drawing->centres[from], b = drawing->centres[to];
    bool bows = drawing->points <= MOST_NODES_TO_PASS && crosses_a_node(drawing, from, to);
    double dx = b.x - a.x, dy = b.y - a.y, bow = 2.3 * drawing->radius / hypot(dx, dy);
    g_string_append_printf(drawing->svg, "M%.1f %.1f", a.x, a.y);
    if (bows)
        g_string_append_printf(drawing->svg, "C%.1f %.1f %.1f %.1f", a.x + dy * bow, a.y - dx * bow,
                               b.x + dy * bow, b.y - dx * bow);
    g_string_append_printf(drawing->svg, " %.1f %.1f\n", b.x, b.y);
}

static void begin_links(GString *svg, double width)
{
    g_string_append_printf(
        svg, "<path fill=\"none\" stroke=\"" SVG_FAINT_INK "\" stroke-width=\"%.2f\" d=\"", width);
}

static int64_t lanes_between(const PsimLayout *layout, int from, int to)
{
    return layout->topology->lanes ? layout->topology->lanes(layout, from, to) : 1;
}

static void label_link(const Drawing *drawing, int from, int to)
{
    const PsimLayout *layout = drawing->layout;
    const PsimTopology *topology = layout->topology;
    const PsimRatio *beta =
        topology->own_beta ? topology->own_beta(layout, topology->channel(layout, from, to)) : NULL;
    uint64_t lanes = (uint64_t)lanes_between(layout, from, to);
    PsimPoint a = drawing->centres[from], b = drawing->centres[to];
    if (beta || (lanes > 1 && from >= layout->nodes))
        svg_text(drawing->svg, (a.x + b.x) / 2, (a.y + b.y) / 2 + 4, SVG_MIDDLE, 13,
                 "stroke=\"#ffffff\" stroke-width=\"5\" paint-order=\"stroke\"",
                 beta ? psim_show_bandwidth(*beta).text : psim_show_count_of(lanes, "lane").text);
}

static void for_each_link(const Drawing *drawing, void (*draw)(const Drawing *, int from, int to))
{
    const PsimLayout *layout = drawing->layout;
    for (int vertex = 0; vertex < psim_vertex_count(layout); vertex++) {
        for (int i = 0; i < layout->topology->degree(layout, vertex); i++) {
            int other = drawn_receiver(layout, layout->topology->neighbour(layout, vertex, i));
            if (vertex < other)
                draw(drawing, vertex, other);
        }
    }
}

/* The more lanes, the thicker. */
static void draw_lanes(const Drawing *drawing, int from, int to)
{
    double lanes = (double)lanes_between(drawing->layout, from, to);
    begin_links(drawing->svg, CLAMP(drawing->radius / 8, 0.15, 1.5) * (1 + log2(lanes)));
    draw_link(drawing, from, to);
    g_string_append(drawing->svg, "\"/>\n");
}

static void draw_links(const Drawing *drawing)
{
    const PsimLayout *layout = drawing->layout;
    if (layout->topology->lanes) {
        for_each_link(drawing, draw_lanes);
    } else {
        double crowding = (double)layout->topology->metrics(layout).links / drawing->points;
        begin_links(drawing->svg, CLAMP(drawing->radius / 4 / MAX(crowding, 2), 0.15, 2));
        for_each_link(drawing, draw_link);
        g_string_append(drawing->svg, "\"/>\n");
    }
    if (layout->topology->is_switched && layout->switches <= MOST_SWITCHES_LABELLED)
        for_each_link(drawing, label_link);
}

/* ---- Nodes ---- */

static bool is_slow(const PsimMachine *machine, int node)
{
    PsimNodeList slow = machine->uneven.slow_nodes;
    for (size_t i = 0; i < slow.count; i++)
        if (node >= slow.ranges[i].first && node <= slow.ranges[i].last)
            return true;
    return false;
}

static void draw_vertex(const Drawing *drawing, int point, size_t look)
{
    const PsimLayout *layout = drawing->layout;
    int vertex = point % psim_vertex_count(layout);
    PsimPoint at = drawing->centres[point];
    double radius = drawing->radius;
    g_autofree char *title = psim_vertex_name(layout, vertex);
    g_autofree char *last = g_strdup_printf("%d", layout->nodes - 1);
    const char *name = strchr(title, ' ') + 1;
    double size = radius * MIN(1.15, 1.6 / MAX(svg_text_width(last, 1), svg_text_width(name, 1)));
    if (vertex >= layout->nodes)
        svg_rect(drawing->svg, at.x - radius, at.y - 0.7 * radius, 2 * radius, 1.4 * radius,
                 svg_colour(SWITCH_LOOK), title);
    else /* a name has only letters, digits, '_' and '.' */
        g_string_append_printf(
            drawing->svg,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.2f\" fill=\"%s\"><title>%s</title></circle>\n",
            at.x, at.y, radius, svg_colour(look), title);
    if (size >= SMALLEST_TEXT && !strchr(name, ' '))
        svg_text(drawing->svg, at.x, at.y + 0.35 * size, SVG_MIDDLE, size, "fill=\"#000000\"",
                 name);
}

static void append_svg(GString *svg, const Figure *figure)
{
    const PsimMachine *machine = ((const MachineFigure *)figure)->machine;
    const PsimLayout *layout = &machine->layout;
    bool has_links = layout->topology->channel || layout->nodes <= MOST_NODES_FULLY_LINKED;
    LegendEntry entries[3];
    size_t count = 0;
    if (machine->uneven.slow_nodes.count > 0)
        entries[count++] = (LegendEntry){"slow node", SLOW_LOOK, STYLE_SWATCH};
    if (layout->switches > 0)
        entries[count++] = (LegendEntry){"switch", SWITCH_LOOK, STYLE_SWATCH};
    if (!has_links)
        entries[count++] = (LegendEntry){"too many links to draw: all pairs", 0, STYLE_ABSENT};
    Box box = frame_begin(svg, figure, entries, count, layout->nodes > 16 ? 560 : 400);

    g_autofree PsimPoint *centres = g_new0(PsimPoint, drawn_points(layout));
    Drawing drawing = {svg, layout, drawn_points(layout), centres, .radius = 0};
    double edge = LARGEST_RADIUS + 6;
    place_nodes(&drawing,
                (Box){box.left + edge, box.top + edge, box.right - edge, box.bottom - edge});
    drawing.radius = CLAMP(closest_spacing(&drawing) * (layout->topology->wraps ? 0.26 : 0.42), 1,
                           LARGEST_RADIUS);
    if (has_links)
        draw_links(&drawing);
    for (int point = 0; point < drawing.points; point++)
        draw_vertex(&drawing, point,
                    is_slow(machine, point % psim_vertex_count(layout)) ? SLOW_LOOK : NODE_LOOK);
    svg_end(svg);
}

Figure *machine_svg_new(const PsimMachine *machine)
{
    MachineFigure *figure = g_new(MachineFigure, 1);
    *figure = (MachineFigure){{.append_svg = append_svg}, machine};
    return &figure->figure;
}
