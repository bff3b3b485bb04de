/* Results as a table. */
#include "report/format/text.h"
#include "report/study/results.h"

#include <math.h>
#include <string.h>

/* The usual widths of columns, with the gap before them. */
enum { SETTING_WIDTH = 10, TIME_WIDTH = 11, MARGIN_WIDTH = 9 };
enum { SPEEDUP_WIDTH = 10, MOST_MATRIX_COLUMNS = 7 };

const char *absence_word(PsimCellState state)
{
    static const char *const words[] = {
        [PSIM_CELL_NOT_RUN] = "",
        [PSIM_CELL_SKIPPED] = "skipped",
        [PSIM_CELL_FAILED] = "FAILED",
        [PSIM_CELL_NO_ANSWER] = "none",
    };
    return words[state];
}

bool results_have_speedups(const PsimResults *results)
{
    size_t cells = psim_study_find(results->study, "nodes") ? results->points * results->series : 0;
    for (size_t i = 0; i < cells; i++)
        if (results->cells[i].speedup > 0)
            return true;
    return false;
}

static void add_value(Table *table, const ResultsView *view, const PsimCell *cell)
{
    if (cell->state != PSIM_CELL_KNOWN)
        table_cells(table, absence_word(cell->state));
    else if (view->unit != PSIM_UNIT_TIME)
        table_cell(table, "%s%s", psim_show_count((uint64_t)cell->value).text,
                   view->unit == PSIM_UNIT_BYTES ? " B" : " keys");
    else
        table_time_with(table, (double)cell->value, view->has_margins ? cell->margin : NAN, NULL);
}

static void tabulate_plane(const ResultsView *view, Table *table)
{
    const PsimResults *results = view->results;
    const PsimVariable *down = &results->study->variables[0], *across = down + 1;
    g_autofree char *corner = g_strdup_printf("%s \\ %s", down->name, across->name);
    table_column(table, 'r', corner);
    for (size_t i = 0; i < psim_variable_count(across); i++)
        table_column(table, 'r', psim_variable_show(across, i).text);
    for (size_t point = 0; point < results->points; point++) {
        if (psim_study_index(results->study, across, point) == 0)
            table_cell(table, "%s", study_value(results->study, down, point).text);
        add_value(table, view, psim_results_cell(results, point, 0));
    }
}

typedef struct {
    bool speedups, winner;
} Columns;

/* "ring" for allreduce-ring, if all series are of that family. */
static const char *name_in_family(const ResultsView *view, size_t series)
{
    const PsimFamily *family = study_family(view->results->study);
    const char *name = series_name(view, series);
    g_autofree char *prefix = family ? g_strconcat(family->name, "-", NULL) : NULL;
    return prefix && g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name;
}

typedef enum { NAMES_IN_FULL, NAMES_IN_FAMILY, NAMES_AS_LETTERS } Names;

static bool fits_terminal(const ResultsView *view, Columns columns, Names names)
{
    int cell = TIME_WIDTH + MARGIN_WIDTH * view->has_margins;
    int width = (int)view->results->study->variable_count * SETTING_WIDTH, widest = 0;
    for (size_t i = 0; i < view->results->series; i++) {
        int name = names == NAMES_IN_FULL     ? text_width(series_name(view, i))
                   : names == NAMES_IN_FAMILY ? text_width(name_in_family(view, i))
                                              : 1;
        widest = MAX(widest, name);
        width += MAX(name + 2, cell) + SPEEDUP_WIDTH * columns.speedups;
    }
    return width + widest <= PAGE_WIDTH;
}

/* Letters need a legend, so they are used only to keep the table in one part. */
static void abbreviate(const ResultsView *view, Columns columns, Table *table)
{
    bool by_letter = !fits_terminal(view, columns, NAMES_IN_FAMILY) &&
                     fits_terminal(view, columns, NAMES_AS_LETTERS);
    for (size_t i = 0; i < view->results->series; i++) {
        char letter[] = {chart_letter(i), '\0'};
        g_hash_table_insert(table->short_forms, g_strdup(series_name(view, i)),
                            g_strdup(by_letter ? letter : name_in_family(view, i)));
        if (by_letter)
            g_string_append_printf(table->legend, "%s:%s  ", letter, series_name(view, i));
    }
}

static void add_header(const ResultsView *view, Columns columns, Table *table)
{
    study_add_columns(view->results->study, table);
    for (size_t i = 0; i < view->results->series; i++) {
        table_column(table, 'r', series_name(view, i));
        if (columns.speedups)
            table_column(table, 'r', "speed-up");
    }
    if (columns.winner)
        table_column(table, 'l', "fastest");
}

/* A shard, or Ctrl-C, leaves some cells out. */
static size_t count_run(const PsimResults *results, size_t point)
{
    size_t count = 0;
    for (size_t i = 0; i < results->series; i++)
        count += psim_results_cell(results, point, i)->state != PSIM_CELL_NOT_RUN;
    return count;
}

static void add_winner(const ResultsView *view, size_t point, Table *table)
{
    const PsimResults *results = view->results;
    size_t winner = psim_results_winner(results, point), winners = 0;
    for (size_t i = 0; i < results->series; i++)
        winners += psim_results_is_fastest(results, point, i);
    if (winners == 0 || count_run(results, point) < results->series)
        table_cell(table, "%s", "");
    else
        table_cell(table, "%s%s", series_name(view, winner), winners > 1 ? " (tied)" : "");
}

static void add_row(const ResultsView *view, Columns columns, size_t point, Table *table)
{
    const PsimResults *results = view->results;
    study_add_cells(results->study, point, table);
    for (size_t i = 0; i < results->series; i++) {
        const PsimCell *cell = psim_results_cell(results, point, i);
        add_value(table, view, cell);
        if (columns.speedups)
            table_cell(table, "%s",
                       cell->speedup > 0 ? psim_show_number(cell->speedup, 3).text : "");
    }
    if (columns.winner)
        add_winner(view, point, table);
}

Table *results_table(const ResultsView *view)
{
    const PsimResults *results = view->results;
    Table *table = table_new("");
    const PsimStudy *study = results->study;
    Columns columns = {.speedups = results_have_speedups(results),
                       .winner = results->series > 1 && !view->is_shard && study_family(study)};
    if (results->series == 1 && study->variable_count == 2 && !columns.speedups &&
        psim_variable_count(&study->variables[1]) <= MOST_MATRIX_COLUMNS && !view->has_margins) {
        tabulate_plane(view, table);
        return table;
    }
    if (results->series > 1 && !fits_terminal(view, columns, NAMES_IN_FULL)) {
        abbreviate(view, columns, table);
        table->fixed_columns = study->variable_count;
        table->columns_in_group = 1 + columns.speedups;
    }
    add_header(view, columns, table);
    for (size_t point = 0; point < psim_study_points(study); point++)
        if (count_run(results, point) > 0)
            add_row(view, columns, point, table);
    return table;
}
