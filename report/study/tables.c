/* Results as a table. */
#include "report/format/text.h"
#include "report/study/results.h"

#include <math.h>
#include <string.h>

/* The usual widths of columns, with the gap before them. */
enum { SETTING_WIDTH = 10, TIME_WIDTH = 11, MARGIN_WIDTH = 9 };
enum { MOST_MATRIX_COLUMNS = 7, MOST_SERIES_IN_DETAIL = 3 };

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

static void add_number(Table *table, const Column *column, double number, double margin)
{
    bool is_whole = number == floor(number) && number >= 0 && number < 0x1p64;
    if (column->unit == PSIM_UNIT_TIME)
        table_time_with(table, number, margin, NULL);
    else if (is_whole)
        table_cell(table, "%s%s", psim_show_count((uint64_t)number).text,
                   column->unit == PSIM_UNIT_BYTES   ? " B"
                   : column->unit == PSIM_UNIT_COUNT ? " keys"
                                                     : "");
    else
        table_cells(table, psim_show_quantity(column->unit, number, 3).text);
}

static void add_value(Table *table, const ResultsView *view, const Columns *columns, size_t index,
                      const PsimCell *cell)
{
    const Column *column = &columns->list[index];
    const char *text = column->texts ? column->texts[cell - view->results->cells] : NULL;
    double number = column_number(column, view->results, cell);
    if (cell->state != PSIM_CELL_KNOWN && index == 0)
        table_cells(table, absence_word(cell->state));
    else if (isnan(number))
        table_cells(table, text ? text : "");
    else
        add_number(table, column, number,
                   view->has_margins && column->of_cell == cell_value ? cell->margin : NAN);
}

static void tabulate_plane(const ResultsView *view, const Columns *columns, Table *table)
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
        add_value(table, view, columns, 0, psim_results_cell(results, point, 0));
    }
}

/* "ring" for allreduce-ring, if all series are of that family. */
static const char *name_in_family(const ResultsView *view, size_t series)
{
    const PsimFamily *family = study_family(view->results->study);
    const char *name = series_name(view, series);
    g_autofree char *prefix = family ? g_strconcat(family->name, "-", NULL) : NULL;
    return prefix && g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name;
}

typedef enum { NAMES_IN_FULL, NAMES_IN_FAMILY, NAMES_AS_LETTERS } Names;

static bool fits_terminal(const ResultsView *view, const Columns *columns, Names names)
{
    int cell = TIME_WIDTH + MARGIN_WIDTH * view->has_margins;
    int width = (int)view->results->study->variable_count * SETTING_WIDTH, widest = 0;
    for (size_t i = 0; i < view->results->series; i++) {
        int name = names == NAMES_IN_FULL     ? text_width(series_name(view, i))
                   : names == NAMES_IN_FAMILY ? text_width(name_in_family(view, i))
                                              : 1;
        widest = MAX(widest, name);
        width += MAX(name + 2, cell);
        for (size_t j = 1; j < columns->count; j++)
            width += text_width(columns->list[j].label) + 2;
    }
    return width + widest <= PAGE_WIDTH;
}

/* Letters need a legend, so they are used only to keep the table in one part. */
static void abbreviate(const ResultsView *view, const Columns *columns, Table *table)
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

static bool names_winner(const ResultsView *view)
{
    return view->results->series > 1 && view_is_race(view) && !view->is_shard &&
           study_family(view->results->study);
}

/* A series' name heads its first column, whose label the title gives. */
static void add_header(const ResultsView *view, const Columns *columns, Table *table)
{
    const PsimResults *results = view->results;
    study_add_columns(results->study, table);
    for (size_t i = 0; i < results->series * columns->count; i++) {
        const Column *column = &columns->list[i % columns->count];
        bool is_named =
            i % columns->count == 0 && (results->series > 1 || column->of_cell == cell_value);
        table_column(table, 'r', is_named ? series_name(view, i / columns->count) : column->label);
    }
    if (names_winner(view))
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

static void add_row(const ResultsView *view, const Columns *columns, size_t point, Table *table)
{
    const PsimResults *results = view->results;
    study_add_cells(results->study, point, table);
    for (size_t i = 0; i < results->series; i++)
        for (size_t j = 0; j < columns->count; j++)
            add_value(table, view, columns, j, psim_results_cell(results, point, i));
    if (names_winner(view))
        add_winner(view, point, table);
}

Table *results_table(const ResultsView *view)
{
    const PsimResults *results = view->results;
    Table *table = table_new("");
    const PsimStudy *study = results->study;
    Columns columns = view_columns(view, results->series <= MOST_SERIES_IN_DETAIL ? 3 : 1);
    if (results->series == 1 && study->variable_count == 2 && columns.count == 1 &&
        !study->variables[1].follows && !view->has_margins &&
        psim_variable_count(&study->variables[1]) <= MOST_MATRIX_COLUMNS) {
        tabulate_plane(view, &columns, table);
        return table;
    }
    if (results->series > 1 && !fits_terminal(view, &columns, NAMES_IN_FULL)) {
        abbreviate(view, &columns, table);
        table->fixed_columns = study->variable_count;
        table->columns_in_group = columns.count;
    }
    add_header(view, &columns, table);
    for (size_t point = 0; point < psim_study_points(study); point++)
        if (count_run(results, point) > 0)
            add_row(view, &columns, point, table);
    return table;
}
