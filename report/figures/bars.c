#include "report/figures/bars.h"

#include "report/format/text.h"

#include <math.h>

enum { LEAST_ROW = 22, THICKEST = 44, VALUE_ROOM = 84, MOST_NAME_ROOM = 480, TEXT_COLUMNS = 30 };

static double longest(const GArray *bars)
{
    double most = 0;
    for (guint i = 0; i < bars->len; i++)
        most = MAX(most, g_array_index(bars, Bar, i).value + g_array_index(bars, Bar, i).margin);
    return most;
}

static bool starts_group(const GArray *bars, guint index)
{
    const Bar *bar = &g_array_index(bars, Bar, index);
    return bar->group && (index == 0 || g_strcmp0(bar->group, bar[-1].group) != 0);
}

/* On a narrow figure, each name stands above its bar and not beside it. */
static double height_for(const Figure *figure, size_t bars)
{
    return (double)bars * LEAST_ROW * (figure->is_narrow ? 2 : 1) + FRAME_BELOW_AXIS;
}

typedef struct {
    double middle, thickness;
} Lane;

static Lane lane_of(const Figure *figure, Box box, size_t index, size_t bars)
{
    double row = (box.bottom - box.top) / (double)bars, name = figure->is_narrow ? LEAST_ROW : 0;
    return (Lane){box.top + (double)index * row + (name + row) / 2,
                  MIN(0.7 * (row - name), THICKEST)};
}

static void draw_name(GString *svg, const Figure *figure, double x, Lane lane, double size,
                      const char *name)
{
    if (figure->is_narrow)
        svg_text(svg, x, lane.middle - lane.thickness / 2 - 5, SVG_START, size, "", name);
    else
        svg_text(svg, x - 8, lane.middle + 5.5, SVG_END, size, "", name);
}

static void append_bars_svg(GString *svg, const Figure *figure)
{
    const BarChart *chart = (const BarChart *)figure;
    const GArray *bars = chart->bars;
    Box box = frame_begin(svg, figure, NULL, 0, height_for(figure, bars->len));
    double left = box.left, widest_name = 1, widest_group = 0;
    for (guint i = 0; i < bars->len && !figure->is_narrow; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        widest_name = MAX(widest_name, svg_text_width(bar->name, FRAME_TEXT));
        if (bar->group)
            widest_group = MAX(widest_group, svg_text_width(bar->group, FRAME_TEXT) + 16);
    }
    double widest = widest_name + widest_group;
    double name_size = FRAME_TEXT * MIN(1, MOST_NAME_ROOM / widest);
    box.left += MIN(widest, MOST_NAME_ROOM) + 8;
    box.right -= VALUE_ROOM;
    box.bottom -= FRAME_BELOW_AXIS;
    Axis axis = {chart->unit, 0, longest(bars), box.left, box.right, .logarithmic = false};
    axis_round_ends(&axis);
    frame_x_axis(svg, box, &axis);
    frame_x_label(svg, box, chart->label);

    double row = (box.bottom - box.top) / MAX(bars->len, 1);
    for (guint i = 0; i < bars->len; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        Lane lane = lane_of(figure, box, i, bars->len);
        double y = lane.middle, thickness = lane.thickness;
        double end = axis_place(&axis, MAX(bar->value, 0) + bar->margin);
        svg_rect(svg, box.left, y - thickness / 2, axis_place(&axis, MAX(bar->value, 0)) - box.left,
                 thickness, svg_colour(bar->look), NULL);
        if (bar->margin > 0)
            svg_line(svg, axis_place(&axis, MAX(bar->value - bar->margin, 0)), y, end, y, SVG_INK,
                     "stroke-width=\"2.5\"");
        g_autofree char *in_full = g_strconcat(bar->name, bar->group ? ", " : "", bar->group, NULL);
        draw_name(svg, figure, box.left, lane, name_size, figure->is_narrow ? in_full : bar->name);
        if (starts_group(bars, i) && !figure->is_narrow) {
            svg_line(svg, left, y - row / 2, box.right, y - row / 2, SVG_GRID, "");
            svg_text(svg, left, y + 5.5, SVG_START, name_size, "", bar->group);
        }
        svg_text(svg, end + 8, y + 5.5, SVG_START, FRAME_TEXT, "",
                 psim_show_quantity(chart->unit, bar->value, 4).text);
    }
    svg_end(svg);
}

static void append_bars_text(GString *page, const Figure *figure)
{
    const BarChart *chart = (const BarChart *)figure;
    const GArray *bars = chart->bars;
    if (bars->len < 2)
        return;
    double most = MAX(longest(bars), G_MINDOUBLE);
    g_autoptr(Table) table = table_new(g_array_index(bars, Bar, 0).group ? "lllr" : "llr");
    for (guint i = 0; i < bars->len; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        g_autofree char *drawn = text_bar(bar->value / most, TEXT_COLUMNS);
        if (bar->group)
            table_cell(table, "%s", starts_group(bars, i) ? bar->group : "");
        table_cells(table, bar->name, drawn);
        if (chart->unit == PSIM_UNIT_TIME)
            table_time_with(table, bar->value, NAN, NULL);
        else
            table_cells(table, psim_show_quantity(chart->unit, bar->value, 4).text);
    }
    append_table(page, table);
}

static void clear_bar(void *bar)
{
    g_free(((Bar *)bar)->group);
    g_free(((Bar *)bar)->name);
}

static void clear_bars(Figure *figure)
{
    g_array_unref(((BarChart *)figure)->bars);
}

BarChart *bar_chart_new(PsimUnit unit, const char *label)
{
    BarChart *chart = g_new(BarChart, 1);
    *chart = (BarChart){{append_bars_text, append_bars_svg, .clear = clear_bars},
                        unit,
                        label,
                        g_array_new(false, false, sizeof(Bar))};
    g_array_set_clear_func(chart->bars, clear_bar);
    return chart;
}

/* ---- Stacked bars ---- */

enum { MARK_LOOK = 6 };

static double length_of(const Stack *stack, int parts)
{
    double length = 0;
    for (int part = 0; part < parts; part++)
        length += (double)stack->parts[part];
    return length;
}

static Box begin(GString *svg, const StackChart *chart)
{
    LegendEntry entries[MOST_STACK_PARTS + 1];
    size_t count = 0;
    for (int part = 0; part < MOST_STACK_PARTS; part++) {
        size_t i = 0;
        while (i < chart->count && chart->stacks[i].parts[part] == 0)
            i++;
        if (i < chart->count)
            entries[count++] = (LegendEntry){chart->part_names[part], (size_t)part, STYLE_AREA};
    }
    if (chart->mark_name)
        entries[count++] = (LegendEntry){chart->mark_name, MARK_LOOK, STYLE_POINTS};
    return frame_begin(svg, &chart->figure, entries, count,
                       height_for(&chart->figure, chart->count));
}

static void draw_stack(GString *svg, const StackChart *chart, const Stack *stack, const Axis *axis,
                       Lane lane)
{
    double y = lane.middle, thickness = lane.thickness;
    for (int part = 0; part < MOST_STACK_PARTS; part++) {
        if (stack->parts[part] == 0)
            continue;
        double from = axis_place(axis, length_of(stack, part));
        g_autofree char *tip = g_strdup_printf("%s: %s", chart->part_names[part],
                                               psim_show_time(stack->parts[part]).text);
        svg_rect(svg, from, y - thickness / 2, axis_place(axis, length_of(stack, part + 1)) - from,
                 thickness, svg_colour((size_t)part), tip);
    }
    double total = length_of(stack, MOST_STACK_PARTS);
    if (chart->mark_name)
        svg_marker(svg, axis_place(axis, (double)stack->marked), y, MARK_LOOK,
                   svg_colour(MARK_LOOK), psim_show_time(stack->marked).text);
    draw_name(svg, &chart->figure, axis->from, lane, FRAME_TEXT, stack->name.text);
    svg_text(svg, axis->to + VALUE_ROOM, y + 5.5, SVG_END, FRAME_TEXT, "",
             psim_show_quantity(PSIM_UNIT_TIME, total, 4).text);
}

static void append_stacks_svg(GString *svg, const Figure *figure)
{
    const StackChart *chart = (const StackChart *)figure;
    Box box = begin(svg, chart);
    Axis axis = {.unit = PSIM_UNIT_TIME, .from = box.left, .to = box.right - VALUE_ROOM};
    for (const Stack *stack = chart->stacks; stack < chart->stacks + chart->count; stack++) {
        double name = figure->is_narrow ? 0 : svg_text_width(stack->name.text, FRAME_TEXT);
        axis.from = MAX(axis.from, box.left + name + 8);
        axis.high = MAX(axis.high, MAX(length_of(stack, MOST_STACK_PARTS), (double)stack->marked));
    }
    axis_round_ends(&axis);
    box = (Box){axis.from, box.top, axis.to, box.bottom - FRAME_BELOW_AXIS};
    frame_x_axis(svg, box, &axis);
    frame_x_label(svg, box, chart->label);

    for (size_t i = 0; i < chart->count; i++)
        draw_stack(svg, chart, &chart->stacks[i], &axis, lane_of(figure, box, i, chart->count));
    svg_end(svg);
}

StackChart *stack_chart_new(size_t count, const char *label)
{
    StackChart *chart = g_malloc0(sizeof(StackChart) + count * sizeof(Stack));
    *chart = (StackChart){{.append_svg = append_stacks_svg}, label, .count = count};
    return chart;
}
