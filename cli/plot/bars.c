#include "cli/plot/bars.h"

#include "cli/output/layout.h"

enum { LEAST_ROW = 22, THICKEST = 44, VALUE_ROOM = 84, MOST_NAME_ROOM = 480, TEXT_COLUMNS = 30 };

static void clear_bar(void *bar)
{
    g_free(((Bar *)bar)->group);
    g_free(((Bar *)bar)->name);
}

GArray *bars_new(void)
{
    GArray *bars = g_array_new(false, false, sizeof(Bar));
    g_array_set_clear_func(bars, clear_bar);
    return bars;
}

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

char *bars_svg(Heading heading, const GArray *bars, PsimUnit unit, const char *label)
{
    GString *svg = g_string_new(NULL);
    Box box = frame_begin(svg, heading, NULL, 0, bars->len * LEAST_ROW + FRAME_BELOW_AXIS);
    double left = box.left, widest_name = 1, widest_group = 0;
    for (guint i = 0; i < bars->len; i++) {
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
    Axis axis = {unit, 0, longest(bars), box.left, box.right, .logarithmic = false};
    axis_round_ends(&axis);
    frame_level_axis(svg, box, &axis);
    frame_level_label(svg, box, label);

    double row = (box.bottom - box.top) / MAX(bars->len, 1), thickness = MIN(0.7 * row, THICKEST);
    for (guint i = 0; i < bars->len; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        double y = box.top + (i + 0.5) * row, end = axis_place(&axis, bar->value + bar->margin);
        svg_rect(svg, box.left, y - thickness / 2, axis_place(&axis, bar->value) - box.left,
                 thickness, svg_colour(bar->look), NULL);
        if (bar->margin > 0)
            svg_line(svg, axis_place(&axis, MAX(bar->value - bar->margin, 0)), y, end, y, SVG_INK,
                     "stroke-width=\"2.5\"");
        svg_text(svg, box.left - 8, y + 5.5, SVG_END, name_size, "", bar->name);
        if (starts_group(bars, i)) {
            svg_line(svg, left, y - row / 2, box.right, y - row / 2, SVG_GRID, "");
            svg_text(svg, left, y + 5.5, SVG_START, name_size, "", bar->group);
        }
        svg_text(svg, end + 8, y + 5.5, SVG_START, FRAME_TEXT, "",
                 psim_show_quantity(unit, bar->value, 4).text);
    }
    return frame_end(svg);
}

void bars_append_text(const GArray *bars, PsimUnit unit, GString *page)
{
    double most = MAX(longest(bars), 1);
    g_autoptr(Table) table = table_new(g_array_index(bars, Bar, 0).group ? "lllr" : "llr");
    for (guint i = 0; i < bars->len; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        g_autoptr(GString) drawn = g_string_new(NULL);
        append_bar(drawn, bar->value / most, TEXT_COLUMNS);
        if (bar->group)
            table_cell(table, "%s", starts_group(bars, i) ? bar->group : "");
        table_cells(table, (const char *[]){bar->name, drawn->str,
                                            psim_show_quantity(unit, bar->value, 4).text, NULL});
    }
    table_append(table, page, 0);
}
