#include "report/figures/frame.h"

#include <math.h>

/* Keeps a value that is round but for floating-point error from being taken as off its tick. */
static const double SLACK = 1e-9;

double axis_place(const Axis *axis, double value)
{
    double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return axis->from + share * (axis->to - axis->from);
}

/* ---- Ticks ---- */

static bool is_whole(const Axis *axis)
{
    return axis->unit == PSIM_UNIT_COUNT || axis->unit == PSIM_UNIT_BYTES;
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double ratio = least / power * (1 - SLACK);
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

void axis_round_ends(Axis *axis)
{
    if (axis->logarithmic) {
        double spread = axis->high > axis->low ? 1 : 2;
        axis->high = round_step(axis->high * spread);
        axis->low = 1 / round_step(spread / axis->low);
        return;
    }
    if (axis->high <= axis->low)
        axis->high = axis->low + MAX(fabs(axis->low), 1);
    double step = round_step((axis->high - axis->low) / 8);
    axis->low = step * floor(axis->low / step + SLACK);
    axis->high = step * ceil(axis->high / step - SLACK);
}

static void add_tick(Ticks *ticks, const Axis *axis, double value)
{
    double slack = SLACK * (axis->logarithmic ? value : axis->high - axis->low);
    if (value < axis->low - slack || value > axis->high + slack ||
        (is_whole(axis) && value < 1 && value != 0) || ticks->count == AXIS_MOST_TICKS)
        return;
    ticks->values[ticks->count] = value;
    ticks->labels[ticks->count++] = psim_show_quantity(axis->unit, value, 12);
}

static void add_even_ticks(Ticks *ticks, const Axis *axis, double most)
{
    double step = MAX(round_step((axis->high - axis->low) / most), is_whole(axis) ? 1 : 0);
    double first = ceil(axis->low / step - SLACK);
    for (int i = 0; i < AXIS_MOST_TICKS; i++)
        add_tick(ticks, axis, (first + i) * step);
}

static void add_power_ticks(Ticks *ticks, const Axis *axis, double most)
{
    double base = axis->binary ? 2 : 10;
    double powers = log(axis->high / axis->low) / log(base);
    int stride = (int)ceil(powers / most);
    bool has_room_between = !axis->binary && powers * 3.4 <= most;
    int first = (int)floor(log(axis->low) / log(base) / stride) * stride;
    for (int power = first; power <= first + stride + (int)powers + 1; power += stride) {
        double value = pow(base, power);
        add_tick(ticks, axis, value);
        if (has_room_between) {
            add_tick(ticks, axis, 2 * value);
            add_tick(ticks, axis, 5 * value);
        }
    }
}

Ticks axis_ticks(const Axis *axis, double spacing)
{
    Ticks ticks = {0};
    double most = CLAMP(fabs(axis->to - axis->from) / spacing, 2, AXIS_MOST_TICKS - 1);
    if (axis->logarithmic)
        add_power_ticks(&ticks, axis, most);
    if (ticks.count < 2) {
        ticks.count = 0;
        add_even_ticks(&ticks, axis, most);
    }
    return ticks;
}

/* ---- The heading and the legend ---- */

enum {
    SLIDE_WIDTH = 960,
    NARROW_WIDTH = 440,
    NARROW_EDGE = 6,
    HEIGHT = 540,
    EDGE = 24,
    TITLE_TEXT = 24,
    SAMPLE_WIDTH = 44,
    ENTRY_HEIGHT = 24
};

const char *legend_colour(LegendEntry entry)
{
    return entry.style == STYLE_GUIDE ? SVG_FAINT_INK : svg_colour(entry.look);
}

const char *legend_stroke(LegendEntry entry)
{
    /* Dashes also let a curve show through another that lies on it. */
    static const char *const strokes[] = {
        "stroke-width=\"2.5\"",
        "stroke-width=\"2.5\" stroke-dasharray=\"10 4\"",
        "stroke-width=\"2.5\" stroke-dasharray=\"3 3\"",
    };
    if (entry.style == STYLE_FIT)
        return "stroke-width=\"2\" stroke-dasharray=\"0.1 5\" stroke-linecap=\"round\"";
    return entry.style == STYLE_GUIDE ? "stroke-width=\"1.5\" stroke-dasharray=\"6 5\""
                                      : strokes[entry.look % G_N_ELEMENTS(strokes)];
}

void frame_absent_cell(GString *svg, Box cell, const char *tip)
{
    svg_rect(svg, cell.left, cell.top, cell.right - cell.left, cell.bottom - cell.top, SVG_ABSENT,
             tip);
    svg_line(svg, cell.left, cell.bottom, cell.right, cell.top, SVG_FAINT_INK, "");
}

static void draw_entry(GString *svg, double x, double y, LegendEntry entry)
{
    const char *colour = legend_colour(entry);
    if (entry.style == STYLE_ABSENT)
        frame_absent_cell(svg, (Box){x, y - 9, x + 36, y + 9}, NULL);
    else if (entry.style == STYLE_AREA || entry.style == STYLE_SWATCH)
        svg_rect(svg, x, y - 9, 36, 18, colour, NULL);
    else if (entry.style != STYLE_POINTS)
        svg_line(svg, x, y, x + 36, y, colour, legend_stroke(entry));
    if (entry.style == STYLE_JOINED || entry.style == STYLE_POINTS || entry.style == STYLE_AREA)
        svg_marker(svg, x + 18, y, entry.look,
                   entry.style == STYLE_AREA ? svg_ink_on(colour) : colour, NULL);
    svg_text(svg, x + SAMPLE_WIDTH, y + 5.5, SVG_START, FRAME_TEXT, "", entry.name);
}

/* Each of these takes what it needs from the top of the room. */
static void draw_legend(GString *svg, Box *room, const LegendEntry *entries, size_t count)
{
    double x = room->left;
    for (size_t i = 0; i < count; i++) {
        double width = SAMPLE_WIDTH + svg_text_width(entries[i].name, FRAME_TEXT);
        if (x > room->left && x + width > room->right) {
            x = room->left;
            room->top += ENTRY_HEIGHT;
        }
        draw_entry(svg, x, room->top + ENTRY_HEIGHT / 2.0, entries[i]);
        x += width + 14;
    }
    room->top += count > 0 ? ENTRY_HEIGHT : 0;
}

/* In as many lines as it needs. Only a word that is too long for one is shrunk. */
static void draw_heading(GString *svg, Box *room, double size, const char *style, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    double width = (room->right - room->left) * 0.87; /* for bold letters, and wide fonts */
    for (char **word = words; *word;) {
        g_autoptr(GString) line = g_string_new(*word++);
        while (*word && svg_text_width(line->str, size) + svg_text_width(*word, size) < width)
            g_string_append_printf(line, " %s", *word++);
        double shrink = MIN(1, (width + size) / MAX(svg_text_width(line->str, size), 1));
        room->top += size + 6;
        svg_text(svg, room->left, room->top, SVG_START, size * shrink, style, line->str);
    }
}

Box frame_begin(GString *svg, const Figure *figure, const LegendEntry *entries, size_t count,
                double least_height)
{
    int width = figure->is_narrow ? NARROW_WIDTH : SLIDE_WIDTH;
    int edge = figure->is_narrow ? NARROW_EDGE : EDGE;
    Box room = {edge, 6, width - edge, 0};
    g_autoptr(GString) head = g_string_new(NULL);
    draw_heading(head, &room, figure->is_narrow ? FRAME_TEXT + 3 : TITLE_TEXT,
                 "font-weight=\"bold\"", figure->title);
    room.top += 3;
    draw_heading(head, &room, FRAME_TEXT, "fill=\"" SVG_FAINT_INK "\"", figure->subtitle);
    room.top += 11;
    draw_legend(head, &room, entries, count);
    room.top += 14;
    int height = (int)MAX(figure->is_narrow ? 0 : HEIGHT, room.top + least_height + EDGE / 2.0);
    room.bottom = height - EDGE / 2.0;
    svg_begin(svg, width, height, figure->title);
    g_string_append(svg, head->str);
    return room;
}

/* ---- Drawing axes ---- */

static double widest_label(const Ticks *ticks)
{
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++)
        widest = MAX(widest, svg_text_width(ticks->labels[i].text, FRAME_TEXT));
    return widest;
}

double frame_margin(const Ticks *ticks)
{
    return widest_label(ticks) + 36;
}

/* Ticks whose labels do not touch. */
static Ticks x_ticks(const Axis *axis)
{
    Ticks ticks = axis_ticks(axis, 40);
    return axis_ticks(axis, MAX(widest_label(&ticks) + 16, 40));
}

void frame_x_axis(GString *svg, Box box, const Axis *axis)
{
    Ticks ticks = x_ticks(axis);
    for (size_t i = 0; i < ticks.count; i++) {
        double x = axis_place(axis, ticks.values[i]);
        svg_line(svg, x, box.top, x, box.bottom, SVG_GRID, "");
        svg_text(svg, x, box.bottom + 22, SVG_MIDDLE, FRAME_TEXT, "", ticks.labels[i].text);
    }
    svg_line(svg, box.left, box.bottom, box.right, box.bottom, SVG_INK, "");
}

void frame_y_axis(GString *svg, Box box, const Axis *axis, const Ticks *ticks)
{
    for (size_t i = 0; i < ticks->count; i++) {
        double y = axis_place(axis, ticks->values[i]);
        svg_line(svg, box.left, y, box.right, y, SVG_GRID, "");
        svg_text(svg, box.left - 8, y + 5.5, SVG_END, FRAME_TEXT, "", ticks->labels[i].text);
    }
    svg_line(svg, box.left, box.top, box.left, box.bottom, SVG_INK, "");
}

void frame_x_label(GString *svg, Box box, const char *label)
{
    svg_text(svg, (box.left + box.right) / 2, box.bottom + 48, SVG_MIDDLE, FRAME_TEXT + 2, "",
             label);
}

void frame_y_label(GString *svg, double x, Box box, const char *label)
{
    double y = (box.top + box.bottom) / 2;
    g_autofree char *turned = g_strdup_printf("transform=\"rotate(-90 %.1f %.1f)\"", x, y);
    svg_text(svg, x, y, SVG_MIDDLE, FRAME_TEXT + 2, turned, label);
}
