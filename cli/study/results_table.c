/* Results as a table. */
#include "cli/output/layout.h"
#include "cli/study/results.h"

#include <string.h>

/* The usual widths of columns, with the gap before them. */
enum { SETTING_WIDTH = 10, EXACT_WIDTH = 14, ROUNDED_WIDTH = 10, MARGIN_WIDTH = 9 };
enum { SPEEDUP_WIDTH = 10, MOST_MATRIX_COLUMNS = 7 };

static void add_value(Sheet *sheet, const Results *results, const Cell *cell, bool briefly)
{
    if (cell->absence)
        sheet_cell(sheet, "%s", cell->absence);
    else if (results->unit != PSIM_UNIT_TIME)
        sheet_cell(sheet, "%s%s", show_grouped((uint64_t)cell->value).text,
                   results->unit == PSIM_UNIT_BYTES ? " B" : "");
    else if (sheet->settings->repeat > 1)
        sheet_cell(sheet, "%s ± %s", psim_show_time_briefly(cell->value).text,
                   psim_show_quantity(PSIM_UNIT_TIME, cell->margin, 2).text);
    else
        sheet_cell(sheet, "%s",
                   (briefly ? psim_show_time_briefly : psim_show_time)(cell->value).text);
}

static void tabulate_plane(const Results *results, Sheet *sheet)
{
    const Range *down = &results->study->ranges[0], *across = down + 1;
    sheet_column(sheet, 'r', "%s \\ %s", down->setting->name, across->setting->name);
    for (size_t i = 0; i < across->count; i++)
        sheet_column(sheet, 'r', "%s", range_show(across, i).text);
    for (size_t point = 0; point < results->study->points; point++) {
        if (study_index(results->study, across, point) == 0)
            sheet_cell(sheet, "%s", study_value(results->study, down, point).text);
        add_value(sheet, results, results_cell(results, point, 0), true);
    }
}

typedef struct {
    bool speedups, winner;
    bool rounded;
} Columns;

/* "ring" for allreduce-ring, if all series are of that family. */
static const char *name_in_family(const Results *results, size_t series)
{
    const PsimFamily *family = study_family(results->study);
    const char *name = results->names[series];
    g_autofree char *prefix = family ? g_strconcat(family->name, "-", NULL) : NULL;
    return prefix && g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name;
}

typedef enum { NAMES_IN_FULL, NAMES_IN_FAMILY, NAMES_AS_LETTERS } Names;

static bool fits_terminal(const Results *results, Columns columns, Names names)
{
    bool has_margins = results->study->setup.settings.repeat > 1;
    int cell = has_margins       ? ROUNDED_WIDTH + MARGIN_WIDTH
               : columns.rounded ? ROUNDED_WIDTH
                                 : EXACT_WIDTH;
    int width = (int)results->study->range_count * SETTING_WIDTH, widest = 0;
    for (size_t i = 0; i < results->series; i++) {
        int name = names == NAMES_IN_FULL     ? text_width(results->names[i])
                   : names == NAMES_IN_FAMILY ? text_width(name_in_family(results, i))
                                              : 1;
        widest = MAX(widest, name);
        width += MAX(name + 2, cell) + SPEEDUP_WIDTH * columns.speedups;
    }
    return width + widest <= PAGE_WIDTH;
}

/* Letters need a key, so they are used only to keep the table in one part. */
static void abbreviate(const Results *results, Columns columns, Sheet *sheet)
{
    bool by_letter = !fits_terminal(results, columns, NAMES_IN_FAMILY) &&
                     fits_terminal(results, columns, NAMES_AS_LETTERS);
    for (size_t i = 0; i < results->series; i++) {
        char letter[] = {chart_letter(i), '\0'};
        sheet_abbreviate(sheet, results->names[i], by_letter ? letter : name_in_family(results, i));
        if (by_letter)
            g_string_append_printf(sheet->key, "%s:%s  ", letter, results->names[i]);
    }
}

static void add_header(const Results *results, Columns columns, Sheet *sheet)
{
    study_add_columns(results->study, sheet);
    for (size_t i = 0; i < results->series; i++) {
        sheet_column(sheet, 'r', "%s", results->names[i]);
        if (columns.speedups)
            sheet_column(sheet, 'r', "speed-up");
    }
    if (columns.winner)
        sheet_column(sheet, 'l', "fastest");
}

/* A shard, or Ctrl-C, leaves some cells out. */
static size_t count_run(const Results *results, size_t point)
{
    size_t count = 0;
    for (size_t i = 0; i < results->series; i++)
        count += g_strcmp0(results_cell(results, point, i)->absence, "") != 0;
    return count;
}

static void add_winner(const Results *results, size_t point, Sheet *sheet)
{
    size_t winner = results_winner(results, point), winners = 0;
    for (size_t i = 0; i < results->series; i++)
        winners += results_is_fastest(results, point, i);
    if (winners == 0 || count_run(results, point) < results->series)
        sheet_cell(sheet, "%s", "");
    else
        sheet_cell(sheet, "%s%s", results->names[winner], winners > 1 ? " (tied)" : "");
}

static void add_row(const Results *results, Columns columns, size_t point, Sheet *sheet)
{
    study_add_cells(results->study, point, sheet);
    for (size_t i = 0; i < results->series; i++) {
        const Cell *cell = results_cell(results, point, i);
        add_value(sheet, results, cell, columns.rounded);
        if (columns.speedups)
            sheet_cell(sheet, "%s",
                       cell->speedup > 0 ? psim_show_number(cell->speedup, 3).text : "");
    }
    if (columns.winner)
        add_winner(results, point, sheet);
}

void results_tabulate(const Results *results, Sheet *sheet)
{
    const Study *study = results->study;
    Columns columns = {.speedups = results_have_speedups(results),
                       .winner = results->series > 1 && sheet->settings->shard.count <= 1};
    if (results->series == 1 && study->range_count == 2 && !columns.speedups &&
        study->ranges[1].count <= MOST_MATRIX_COLUMNS && sheet->settings->repeat <= 1) {
        tabulate_plane(results, sheet);
        return;
    }
    if (results->series > 1 && !fits_terminal(results, columns, NAMES_IN_FULL)) {
        columns.rounded = true;
        abbreviate(results, columns, sheet);
        sheet->heading_columns = study->range_count;
        sheet->columns_in_group = 1 + columns.speedups;
    }
    add_header(results, columns, sheet);
    for (size_t point = 0; point < study->points; point++)
        if (count_run(results, point) > 0)
            add_row(results, columns, point, sheet);
}
