/* Every rank's keys after each stage of a sort, in characters. */
#include "report/figures/trace_figures.h"
#include "report/format/text.h"
#include "sim/units.h"

#include <inttypes.h>
#include <stdio.h>

enum { INDENT = 2, GAP = 2, WIDEST_CELL = 88, WIDEST_GRID = 2 * PAGE_WIDTH, KEYS_AT_AN_END = 3 };

typedef struct {
    Figure figure;
    const PsimStages *stages;
    int columns;
    int key_width;
    const char *separator;
    const char ***cells; /* by stage and rank */
    GStringChunk *text;
} StageTable;

static const PsimStage *stage_at(const StageTable *table, guint index)
{
    return table->stages->list->pdata[index];
}

static bool is_grid(const StageTable *table)
{
    return table->columns > 1 && table->columns < table->stages->rank_count;
}

/* ---- Cells ---- */

static void measure_keys(StageTable *table)
{
    table->separator = "  ";
    for (guint i = 0; i < table->stages->list->len; i++) {
        for (int rank = 0; rank < table->stages->rank_count; rank++) {
            const PsimRankKeys *shown = stage_at(table, i)->ranks[rank];
            for (size_t k = 0; shown && k < shown->kept; k++) {
                int width = snprintf(NULL, 0, "%" PRId64, shown->keys[k]);
                table->key_width = MAX(table->key_width, width);
            }
            if (shown && shown->count > 1)
                table->separator = " │ ";
        }
    }
}

static void append_keys(GString *cell, const PsimRankKeys *shown, int width)
{
    bool is_whole = shown->kept == shown->count && shown->kept * (size_t)(width + 1) <= WIDEST_CELL;
    size_t end = MIN(KEYS_AT_AN_END, (size_t)(WIDEST_CELL / 3 / (width + 1)));
    for (size_t i = 0; i < shown->kept; i++) {
        if (is_whole || i < end || i >= shown->kept - end)
            g_string_append_printf(cell, "%s%*" PRId64, i > 0 ? " " : "", width, shown->keys[i]);
        else if (i == end)
            g_string_append(cell, " …");
    }
    if (!is_whole)
        g_string_append_printf(cell, "%s(%s)", shown->kept > 0 ? " " : "",
                               psim_show_count_of(shown->count, "key").text);
    else if (shown->count == 0)
        append_padded(cell, "·", width, true);
}

/* A rank that skips a stage still has the keys of its last. In a grid, a note takes their place. */
static void write_cells(StageTable *table)
{
    static const PsimRankKeys nothing = {0};
    g_autoptr(GString) cell = g_string_new(NULL);
    for (int rank = 0; rank < table->stages->rank_count; rank++) {
        const PsimRankKeys *latest = &nothing;
        for (guint i = 0; i < table->stages->list->len; i++) {
            const PsimRankKeys *shown = stage_at(table, i)->ranks[rank];
            latest = shown ? shown : latest;
            append_keys(g_string_truncate(cell, 0), latest, table->key_width);
            if (is_grid(table) && shown && shown->note)
                g_string_assign(cell, shown->note);
            table->cells[i][rank] = g_string_chunk_insert(table->text, cell->str);
        }
    }
}

/* ---- Headings ---- */

static const char *note_of(const PsimStage *stage, int rank)
{
    return stage->ranks[rank] ? stage->ranks[rank]->note : NULL;
}

/* As in "ranks 0–3: pivot 7" and "ranks 4–7: pivot 21"; to be freed. */
static GStrv notes_of(const StageTable *table, const PsimStage *stage)
{
    GPtrArray *notes = g_ptr_array_new();
    int ranks = table->stages->rank_count, voices = 0;
    for (int rank = 0; rank < ranks; rank++)
        voices += stage->ranks[rank] != NULL;
    for (int first = 0, end = 1; first < ranks && !is_grid(table); first = end++) {
        const char *note = note_of(stage, first);
        while (end < ranks && g_strcmp0(note_of(stage, end), note) == 0)
            end++;
        if (!note)
            continue;
        if (end - first == ranks || (first == 0 && voices == 1))
            g_ptr_array_add(notes, g_strdup(note));
        else if (end - first == 1)
            g_ptr_array_add(notes, g_strdup_printf("rank %d: %s", first, note));
        else
            g_ptr_array_add(notes, g_strdup_printf("ranks %d–%d: %s", first, end - 1, note));
    }
    g_ptr_array_add(notes, NULL);
    return (GStrv)g_ptr_array_free(notes, false);
}

/* Lines break between notes, so that none is parted from its rank. */
static void append_notes(GString *page, const StageTable *table, const PsimStage *stage)
{
    g_auto(GStrv) notes = notes_of(table, stage);
    for (char **note = notes; *note;) {
        g_autoptr(GString) line = g_string_new(*note++);
        while (*note && 2 * INDENT + text_width(line->str) + text_width("; ") + text_width(*note) <=
                            PAGE_WIDTH)
            g_string_append_printf(line, "; %s", *note++);
        append_padded(page, "", 2 * INDENT, false);
        append_wrapped(page, line->str, 2 * INDENT);
    }
}

/* ---- Rows ---- */

/* Widens the columns to hold a stage, and returns the width of a row. */
static int fit(const StageTable *table, const char *const *cells, int *widths)
{
    for (int rank = 0; rank < table->stages->rank_count; rank++)
        widths[rank % table->columns] = MAX(widths[rank % table->columns], text_width(cells[rank]));
    int total = text_width(table->separator) * (table->columns - 1);
    for (int column = 0; column < table->columns; column++)
        total += widths[column];
    return total;
}

static void append_row(GString *page, const StageTable *table, const char *const *cells,
                       const int *widths)
{
    for (int column = 0; column < table->columns - 1; column++) {
        append_padded(page, cells[column], widths[column], false);
        g_string_append(page, table->separator);
    }
    g_string_append_printf(page, "%s\n", cells[table->columns - 1]);
}

/* False, with nothing written, if it would be too wide. */
static bool append_side_by_side(GString *page, const StageTable *table)
{
    int ranks = table->stages->rank_count, title_width = text_width("rank");
    g_autofree int *widths = g_new0(int, ranks);
    g_auto(GStrv) numbers = g_new0(char *, ranks + 1);
    for (int rank = 0; rank < ranks; rank++)
        numbers[rank] = g_strdup_printf("%*d", table->key_width, rank);
    int width = fit(table, (const char *const *)numbers, widths);
    for (guint i = 0; i < table->stages->list->len; i++) {
        width = fit(table, table->cells[i], widths);
        title_width = MAX(title_width, text_width(stage_at(table, i)->title));
    }
    int indent = INDENT + title_width + GAP;
    if (indent + width > PAGE_WIDTH)
        return false;

    append_padded(page, "rank  ", indent, true);
    append_row(page, table, (const char *const *)numbers, widths);
    for (guint i = 0; i < table->stages->list->len; i++) {
        append_padded(page, "", INDENT, false);
        append_padded(page, stage_at(table, i)->title, title_width + GAP, false);
        append_row(page, table, table->cells[i], widths);
        append_notes(page, table, stage_at(table, i));
    }
    return true;
}

static void append_stage(GString *page, const StageTable *table, guint index)
{
    const char *const *cells = table->cells[index];
    append_padded(g_string_append_c(page, '\n'), "", INDENT, false);
    append_wrapped(page, stage_at(table, index)->title, INDENT);
    append_notes(page, table, stage_at(table, index));

    g_autofree int *widths = g_new0(int, table->columns);
    int room = (is_grid(table) ? WIDEST_GRID : PAGE_WIDTH) - 2 * INDENT;
    int ranks = table->stages->rank_count, digits = snprintf(NULL, 0, "%d", ranks - 1);
    if (table->columns > 1 && fit(table, cells, widths) <= room) {
        for (int rank = 0; rank < ranks; rank += table->columns) {
            append_padded(page, "", 2 * INDENT, false);
            append_row(page, table, cells + rank, widths);
        }
        return;
    }
    for (int rank = 0; rank < ranks; rank++)
        g_string_append_printf(page, "%*s%*d │ %s\n", 2 * INDENT, "", digits, rank, cells[rank]);
}

static void append_text(GString *page, const Figure *figure)
{
    StageTable table = *(const StageTable *)figure;
    const PsimStages *stages = table.stages;
    guint count = stages->list->len;
    g_autoptr(GStringChunk) text = g_string_chunk_new(PAGE_WIDTH);
    g_autofree const char **all_cells =
        g_new(const char *, (size_t)count *(size_t)stages->rank_count);
    g_autofree const char ***cells = g_new(const char **, count);
    for (guint i = 0; i < count; i++)
        cells[i] = all_cells + (size_t)i * (size_t)stages->rank_count;

    table.cells = cells;
    table.text = text;
    measure_keys(&table);
    write_cells(&table);
    bool is_one_table = table.columns == stages->rank_count && append_side_by_side(page, &table);
    for (guint i = 0; i < count && !is_one_table; i++)
        append_stage(page, &table, i);
    if (stages->is_cut_short)
        g_string_append_printf(
            page, "\n  only the first %u steps are shown: use fewer nodes to see all\n", count);
}

Figure *stage_table_new(const PsimStages *stages, int columns)
{
    StageTable *table = g_new(StageTable, 1);
    *table = (StageTable){{.append_text = append_text}, stages, columns, .key_width = 1};
    return &table->figure;
}
