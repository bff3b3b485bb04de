#include "report/figures/marks.h"

enum { MARK_TEXT = 15, GAP = 5 };

typedef struct {
    const Mark *mark;
    double x;           /* of its line */
    double left, right; /* of its line and its label together */
    int row;
} Label;

static int from_the_left(const void *first, const void *second)
{
    const Label *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

/* A label hangs to the left of its line if all have room for that, or else to the right if it has.
 */
static void choose_sides(GArray *labels, Box room)
{
    bool all_fit_left = true;
    for (guint i = 0; i < labels->len; i++)
        all_fit_left &= g_array_index(labels, Label, i).left >= room.left;
    for (guint i = 0; i < labels->len && !all_fit_left; i++) {
        Label *label = &g_array_index(labels, Label, i);
        double width = label->right - label->left;
        if (label->x + width <= room.right)
            *label = (Label){label->mark, label->x, label->x, label->x + width, .row = -1};
    }
}

/* It goes above every label so far that it would meet, and so above the top of that one's line. */
static void stack(const GArray *labels, Label *label)
{
    int row = 0;
    for (guint i = 0; i < labels->len; i++) {
        const Label *other = &g_array_index(labels, Label, i);
        if (other->left < label->right + GAP && label->left < other->right + GAP)
            row = MAX(row, other->row + 1);
    }
    label->row = row;
}

static GArray *lay_out(const GArray *marks, const Axis *axis, Box room)
{
    GArray *labels = g_array_new(false, false, sizeof(Label));
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        if (mark->from < axis->low || mark->to > axis->high)
            continue;
        double x = (axis_place(axis, mark->from) + axis_place(axis, mark->to)) / 2;
        Label label = {mark, x, x - GAP - svg_text_width(mark->label.text, MARK_TEXT), x, -1};
        g_array_append_val(labels, label);
    }
    g_array_sort(labels, from_the_left);
    choose_sides(labels, room);
    for (guint i = 0; i < labels->len; i++)
        if (g_array_index(labels, Label, i).left < g_array_index(labels, Label, i).x)
            stack(labels, &g_array_index(labels, Label, i));
    for (guint i = labels->len; i-- > 0;)
        if (g_array_index(labels, Label, i).row < 0)
            stack(labels, &g_array_index(labels, Label, i));
    return labels;
}

double marks_height(const GArray *marks, const Axis *axis, Box room)
{
    g_autoptr(GArray) labels = lay_out(marks, axis, room);
    int rows = 0;
    for (guint i = 0; i < labels->len; i++)
        rows = MAX(rows, g_array_index(labels, Label, i).row + 1);
    return rows * MARK_ROW;
}

void marks_draw(GString *svg, const GArray *marks, const Axis *axis, Box room, Box box)
{
    g_autoptr(GArray) labels = lay_out(marks, axis, room);
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        double from = axis_place(axis, label->mark->from), to = axis_place(axis, label->mark->to);
        double top = box.top - (label->row + 1) * MARK_ROW + 2;
        bool is_band = to > from, hangs_left = label->left < label->x;
        if (is_band)
            svg_rect(svg, from, box.top, to - from, box.bottom - box.top, SVG_ABSENT,
                     label->mark->label.text);
        /* From the bottom up, so that the dashes of lines in one place coincide. */
        svg_line(svg, label->x, is_band ? box.top : box.bottom, label->x, top, SVG_INK,
                 is_band ? "" : "stroke-width=\"1.5\" stroke-dasharray=\"4 4\"");
        svg_text(svg, label->x + (hangs_left ? -GAP : GAP), top + 12,
                 hangs_left ? SVG_END : SVG_START, MARK_TEXT, "", label->mark->label.text);
    }
}
