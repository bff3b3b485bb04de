#include "report/figures/stage_table.h"

#include "report/format/text.h"

#include <stdio.h>

enum { INDENT = 2, GAP = 2, WIDEST_CELL = 88, WIDEST_GRID = 2 * PAGE_WIDTH, WORDS_AT_AN_END = 3 };
enum { MOST_WORDS = 32 };

typedef struct {
    GString *page;
    const StageTable *table;
    int word_width;
    const char *separator;
} Layout;

static const StageRow *row_at(const Layout *layout, guint index)
{
    return layout->table->rows->pdata[index];
}

/* ---- Cells ---- */

static void measure_words(Layout *layout)
{
    for (guint i = 0; i < layout->table->rows->len; i++) {
        for (int rank = 0; rank < layout->table->ranks; rank++) {
            const StageCell *cell = &row_at(layout, i)->cells[rank];
            for (guint k = 0; k < cell->words->len; k++)
                layout->word_width = MAX(layout->word_width, text_width(cell->words->pdata[k]));
            if (cell->count > 1)
                layout->separator = " │ ";
        }
    }
}

static char *cell_text(const Layout *layout, const StageCell *cell)
{
    if (cell->instead)
        return g_strdup(cell->instead);
    GString *text = g_string_new(NULL);
    guint words = cell->words->len, width = (guint)layout->word_width;
    bool is_whole =
        words == cell->count && words <= MOST_WORDS && words * (width + 1) <= WIDEST_CELL;
    guint end = CLAMP(WIDEST_CELL / 3 / (width + 1), 1, WORDS_AT_AN_END);
    for (guint i = 0; i < words; i++) {
        if (is_whole || i < end || i >= words - end)
            append_padded(g_string_append(text, i > 0 ? " " : ""), cell->words->pdata[i],
                          (int)width, true);
        else if (i == end)
            g_string_append(text, " …");
    }
    if (!is_whole)
        g_string_append_printf(text, "%s(%s)", words > 0 ? " " : "",
                               psim_show_count_of(cell->count, layout->table->noun).text);
    else if (cell->count == 0)
        append_padded(text, "·", (int)width, true);
    return g_string_free(text, false);
}

/* By rank; to be freed. */
static GStrv texts_of(const Layout *layout, const StageRow *row)
{
    GStrv texts = g_new0(char *, layout->table->ranks + 1);
    for (int rank = 0; rank < layout->table->ranks; rank++)
        texts[rank] = cell_text(layout, &row->cells[rank]);
    return texts;
}

/* ---- Rows ---- */

/* Lines break between notes, so that none is parted from its rank. */
static void append_notes(GString *page, const StageRow *row)
{
    char **note = (char **)row->notes->pdata;
    for (guint i = 0; i < row->notes->len;) {
        g_autoptr(GString) line = g_string_new(note[i++]);
        while (i < row->notes->len &&
               2 * INDENT + text_width(line->str) + text_width("; ") + text_width(note[i]) <=
                   PAGE_WIDTH)
            g_string_append_printf(line, "; %s", note[i++]);
        append_padded(page, "", 2 * INDENT, false);
        append_wrapped(page, line->str, 2 * INDENT);
    }
}

/* Widens the columns to hold a stage, and returns the width of a line. */
static int fit(const Layout *layout, char *const *texts, int *widths)
{
    int columns = layout->table->columns;
    for (int rank = 0; rank < layout->table->ranks; rank++)
        widths[rank % columns] = MAX(widths[rank % columns], text_width(texts[rank]));
    int total = text_width(layout->separator) * (columns - 1);
    for (int column = 0; column < columns; column++)
        total += widths[column];
    return total;
}

static void append_line(const Layout *layout, char *const *texts, const int *widths)
{
    int last = layout->table->columns - 1;
    for (int column = 0; column < last; column++) {
        append_padded(layout->page, texts[column], widths[column], false);
        g_string_append(layout->page, layout->separator);
    }
    g_string_append_printf(layout->page, "%s\n", texts[last]);
}

/* False, with nothing written, if it would be too wide. */
static bool append_side_by_side(const Layout *layout)
{
    const StageTable *table = layout->table;
    int title_width = text_width("rank");
    g_autofree int *widths = g_new0(int, table->ranks);
    g_auto(GStrv) numbers = g_new0(char *, table->ranks + 1);
    for (int rank = 0; rank < table->ranks; rank++)
        numbers[rank] = g_strdup_printf("%*d", layout->word_width, rank);
    int width = fit(layout, numbers, widths);
    for (guint i = 0; i < table->rows->len; i++) {
        g_auto(GStrv) texts = texts_of(layout, row_at(layout, i));
        width = fit(layout, texts, widths);
        title_width = MAX(title_width, text_width(row_at(layout, i)->title));
    }
    int indent = INDENT + title_width + GAP;
    if (indent + width > PAGE_WIDTH)
        return false;

    append_padded(layout->page, "rank  ", indent, true);
    append_line(layout, numbers, widths);
    for (guint i = 0; i < table->rows->len; i++) {
        g_auto(GStrv) texts = texts_of(layout, row_at(layout, i));
        append_padded(layout->page, "", INDENT, false);
        append_padded(layout->page, row_at(layout, i)->title, title_width + GAP, false);
        append_line(layout, texts, widths);
        append_notes(layout->page, row_at(layout, i));
    }
    return true;
}

static void append_stage(const Layout *layout, const StageRow *row)
{
    const StageTable *table = layout->table;
    GString *page = layout->page;
    append_padded(g_string_append_c(page, '\n'), "", INDENT, false);
    append_wrapped(page, row->title, INDENT);
    append_notes(page, row);

    g_auto(GStrv) texts = texts_of(layout, row);
    g_autofree int *widths = g_new0(int, table->columns);
    int room = (stage_table_is_grid(table) ? WIDEST_GRID : PAGE_WIDTH) - 2 * INDENT;
    int digits = snprintf(NULL, 0, "%d", table->ranks - 1);
    if (table->columns > 1 && fit(layout, texts, widths) <= room) {
        for (int rank = 0; rank < table->ranks; rank += table->columns) {
            append_padded(page, "", 2 * INDENT, false);
            append_line(layout, texts + rank, widths);
        }
        return;
    }
    for (int rank = 0; rank < table->ranks; rank++)
        g_string_append_printf(page, "%*s%*d │ %s\n", 2 * INDENT, "", digits, rank, texts[rank]);
}

static void append_text(GString *page, const Figure *figure)
{
    const StageTable *table = (const StageTable *)figure;
    Layout layout = {page, table, .word_width = 1, .separator = "  "};
    measure_words(&layout);
    bool is_one_table = table->columns == table->ranks && append_side_by_side(&layout);
    for (guint i = 0; i < table->rows->len && !is_one_table; i++)
        append_stage(&layout, row_at(&layout, i));
    if (table->is_cut_short)
        g_string_append_printf(
            page, "\n  only the first %u steps are shown: use a smaller run to see all\n",
            table->rows->len);
}

/* ---- Filling it in ---- */

static void clear_table(Figure *figure)
{
    StageTable *table = (StageTable *)figure;
    for (guint i = 0; i < table->rows->len; i++) {
        StageRow *row = table->rows->pdata[i];
        for (int rank = 0; rank < table->ranks; rank++)
            g_ptr_array_unref(row->cells[rank].words);
        g_ptr_array_unref(row->notes);
        g_free(row->title);
    }
    g_ptr_array_unref(table->rows);
}

StageTable *stage_table_new(int ranks, int columns, const char *noun)
{
    StageTable *table = g_new(StageTable, 1);
    *table = (StageTable){{append_text, .clear = clear_table},
                          ranks,
                          columns,
                          noun,
                          .rows = g_ptr_array_new_with_free_func(g_free)};
    return table;
}

StageRow *stage_table_add(StageTable *table, const char *title)
{
    StageRow *row = g_malloc0(sizeof(StageRow) + (size_t)table->ranks * sizeof(StageCell));
    row->title = g_strdup(title);
    row->notes = phrases_new();
    g_ptr_array_add(table->rows, row);
    return row;
}
