#include "report/figures/machine_svg.h"

#include "report/figures/frame.h"

#include <math.h>

enum {
    LARGEST_RADIUS = 26,
    SMALLEST_TEXT = 9,
    MOST_NODES_FULLY_LINKED = 64,
    MOST_NODES_TO_PASS = 256
};
enum { NODE_LOOK = 5, SLOW_LOOK = 4 };

static const double MOST_STRETCH = 2;

typedef struct {
    Figure figure;
    const PsimMachine *machine;
} MachineFigure;

typedef struct {
    GString *svg;
    const PsimLayout *layout;
    PsimPoint *centres;
    double radius;
} Drawing;

/* ---- Places ---- */

/* Spreads the nodes over the box, which may stretch the topology's shape a little. */
static void place_nodes(const Drawing *drawing, Box box)
{
    const PsimLayout *layout = drawing->layout;
    Box span = {1, 1, 0, 0};
    for (int node = 0; node < layout->nodes; node++) {
        PsimPoint at = drawing->centres[node] = layout->topology->position(layout, node);
        span = (Box){MIN(span.left, at.x), MIN(span.top, at.y), MAX(span.right, at.x),
                     MAX(span.bottom, at.y)};
    }
    double fit_x = (box.right - box.left) / MAX(span.right - span.left, 1e-3);
    double fit_y = (box.bottom - box.top) / MAX(span.bottom - span.top, 1e-3);
    double scale_x = MIN(fit_x, fit_y * MOST_STRETCH), scale_y = MIN(fit_y, fit_x * MOST_STRETCH);
    for (PsimPoint *at = drawing->centres; at < drawing->centres + layout->nodes; at++)
        *at = (PsimPoint){
            (box.left + box.right) / 2 + (at->x - (span.left + span.right) / 2) * scale_x,
            (box.top + box.bottom) / 2 + (at->y - (span.top + span.bottom) / 2) * scale_y};
}

static double closest_spacing(const Drawing *drawing)
{
    const PsimPoint *centres = drawing->centres;
    double least = INFINITY;
    for (int a = 0; a < drawing->layout->nodes; a++) {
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
    for (int node = 0; node < drawing->layout->nodes; node++) {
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
    bool bows = drawing->layout->nodes <= MOST_NODES_TO_PASS && crosses_a_node(drawing, from, to);
    double dx = b.x - a.x, dy = b.y - a.y, bow = 2.3 * drawing->radius / hypot(dx, dy);
    g_string_append_printf(drawing->svg, "M%.1f %.1f", a.x, a.y);
    if (bows)
        g_string_append_printf(drawing->svg, "C%.1f %.1f %.1f %.1f", a.x + dy * bow, a.y - dx * bow,
                               b.x + dy * bow, b.y - dx * bow);
    g_string_append_printf(drawing->svg, " %.1f %.1f\n", b.x, b.y);
}

static void draw_links(const Drawing *drawing)
{
    const PsimLayout *layout = drawing->layout;
    double crowding = (double)layout->topology->metrics(layout).links / layout->nodes;
    g_string_append_printf(
        drawing->svg, "<path fill=\"none\" stroke=\"" SVG_FAINT_INK "\" stroke-width=\"%.2f\" d=\"",
        CLAMP(drawing->radius / 4 / MAX(crowding, 2), 0.15, 2));
    for (int node = 0; node < layout->nodes; node++) {
        for (int i = 0; i < layout->topology->degree(layout, node); i++) {
            int other = layout->topology->neighbour(layout, node, i);
            if (node < other)
                draw_link(drawing, node, other);
        }
    }
    g_string_append(drawing->svg, "\"/>\n");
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

static void draw_node(const Drawing *drawing, int node, size_t look)
{
    PsimPoint at = drawing->centres[node];
    g_autofree char *name = g_strdup_printf("%d", node);
    g_autofree char *last = g_strdup_printf("%d", drawing->layout->nodes - 1);
    double size = drawing->radius * MIN(1.15, 1.6 / svg_text_width(last, 1));
    g_string_append_printf(drawing->svg,
                           "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.2f\" fill=\"%s\"><title>node "
                           "%d</title></circle>\n",
                           at.x, at.y, drawing->radius, svg_colour(look), node);
    if (size >= SMALLEST_TEXT)
        svg_text(drawing->svg, at.x, at.y + 0.35 * size, SVG_MIDDLE, size, "fill=\"#000000\"",
                 name);
}

static void append_svg(GString *svg, const Figure *figure)
{
    const PsimMachine *machine = ((const MachineFigure *)figure)->machine;
    const PsimLayout *layout = &machine->layout;
    bool has_links = layout->topology->channel || layout->nodes <= MOST_NODES_FULLY_LINKED;
    LegendEntry entries[2];
    size_t count = 0;
    if (machine->uneven.slow_nodes.count > 0)
        entries[count++] = (LegendEntry){"slow node", SLOW_LOOK, STYLE_SWATCH};
    if (!has_links)
        entries[count++] = (LegendEntry){"too many links to draw: all pairs", 0, STYLE_ABSENT};
    Box box = frame_begin(svg, figure, entries, count, layout->nodes > 16 ? 560 : 400);

    g_autofree PsimPoint *centres = g_new0(PsimPoint, layout->nodes);
    Drawing drawing = {svg, layout, centres, .radius = 0};
    double edge = LARGEST_RADIUS + 6;
    place_nodes(&drawing,
                (Box){box.left + edge, box.top + edge, box.right - edge, box.bottom - edge});
    drawing.radius = CLAMP(closest_spacing(&drawing) * (layout->topology->wraps ? 0.26 : 0.42), 1,
                           LARGEST_RADIUS);
    if (has_links)
        draw_links(&drawing);
    for (int node = 0; node < layout->nodes; node++)
        draw_node(&drawing, node, is_slow(machine, node) ? SLOW_LOOK : NODE_LOOK);
    svg_end(svg);
}

Figure *machine_svg_new(const PsimMachine *machine)
{
    MachineFigure *figure = g_new(MachineFigure, 1);
    *figure = (MachineFigure){{.append_svg = append_svg}, machine};
    return &figure->figure;
}
