#include "cli/plot/stacks.h"

enum { LEAST_ROW = 22, THICKEST = 44, VALUE_ROOM = 84, MARK_LOOK = 6 };

static double length_of(const Stack *stack, int parts)
{
    double length = 0;
    for (int part = 0; part < parts; part++)
        length += (double)stack->parts[part];
    return length;
}

static Box begin(GString *svg, const Stacks *picture)
{
    Key keys[MOST_STACK_PARTS + 1];
    size_t count = 0;
    for (int part = 0; part < MOST_STACK_PARTS; part++) {
        size_t i = 0;
        while (i < picture->count && picture->stacks[i].parts[part] == 0)
            i++;
        if (i < picture->count)
            keys[count++] = (Key){picture->part_names[part], (size_t)part, STYLE_AREA};
    }
    if (picture->mark_name)
        keys[count++] = (Key){picture->mark_name, MARK_LOOK, STYLE_POINTS};
    return frame_begin(svg, picture->heading, keys, count,
                       (double)picture->count * LEAST_ROW + FRAME_BELOW_AXIS);
}

static void draw_stack(GString *svg, const Stacks *picture, const Stack *stack, const Axis *axis,
                       double y, double thickness)
{
    for (int part = 0; part < MOST_STACK_PARTS; part++) {
        if (stack->parts[part] == 0)
            continue;
        double from = axis_place(axis, length_of(stack, part));
        g_autofree char *tip = g_strdup_printf("%s: %s", picture->part_names[part],
                                               psim_show_time(stack->parts[part]).text);
        svg_rect(svg, from, y - thickness / 2, axis_place(axis, length_of(stack, part + 1)) - from,
                 thickness, svg_colour((size_t)part), tip);
    }
    double total = length_of(stack, MOST_STACK_PARTS);
    if (picture->mark_name)
        svg_marker(svg, axis_place(axis, (double)stack->marked), y, MARK_LOOK,
                   svg_colour(MARK_LOOK), psim_show_time(stack->marked).text);
    svg_text(svg, axis->from - 8, y + 5.5, SVG_END, FRAME_TEXT, "", stack->name.text);
    svg_text(svg, axis->to + VALUE_ROOM, y + 5.5, SVG_END, FRAME_TEXT, "",
             psim_show_quantity(PSIM_UNIT_TIME, total, 4).text);
}

char *stacks_svg(const Stacks *picture)
{
    GString *svg = g_string_new(NULL);
    Box box = begin(svg, picture);
    Axis axis = {.unit = PSIM_UNIT_TIME, .from = box.left, .to = box.right - VALUE_ROOM};
    for (const Stack *stack = picture->stacks; stack < picture->stacks + picture->count; stack++) {
        axis.from = MAX(axis.from, box.left + svg_text_width(stack->name.text, FRAME_TEXT) + 8);
        axis.high = MAX(axis.high, MAX(length_of(stack, MOST_STACK_PARTS), (double)stack->marked));
    }
    axis_round_ends(&axis);
    box = (Box){axis.from, box.top, axis.to, box.bottom - FRAME_BELOW_AXIS};
    frame_level_axis(svg, box, &axis);
    frame_level_label(svg, box, picture->label);

    double row = (box.bottom - box.top) / (double)MAX(picture->count, 1);
    for (size_t i = 0; i < picture->count; i++)
        draw_stack(svg, picture, &picture->stacks[i], &axis, box.top + ((double)i + 0.5) * row,
                   MIN(0.7 * row, THICKEST));
    return frame_end(svg);
}
