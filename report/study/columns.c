/* What a table or a plot shows of each cell: its value, what follows from its speed-up, or any
 * field of its runs' records. */
#include "report/study/results.h"

#include <math.h>
#include <string.h>

double cell_value(const PsimCell *cell)
{
    return (double)cell->value;
}

double cell_speedup(const PsimCell *cell)
{
    return cell->speedup > 0 ? cell->speedup : NAN;
}

double cell_efficiency(const PsimCell *cell)
{
    return cell_speedup(cell) / cell->ranks;
}

double cell_serial_fraction(const PsimCell *cell)
{
    return psim_serial_fraction(cell_speedup(cell), cell->ranks);
}

/* With --repeat, these come from the mean times, and are not the means of their fields. */
static const Column measures[] = {
    {"speed-up", PSIM_UNIT_NUMBER, cell_speedup, .field = "speedup"},
    {"efficiency", PSIM_UNIT_NUMBER, cell_efficiency, .field = "efficiency"},
    {"serial fraction", PSIM_UNIT_NUMBER, cell_serial_fraction, .field = "serial_fraction"},
};

static Column column_of(const char *field)
{
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
        if (g_str_equal(field, measures[i].field))
            return measures[i];
    bool is_time = g_str_has_suffix(field, "_ps");
    g_autofree char *label = g_strndup(field, strlen(field) - (is_time ? strlen("_ps") : 0));
    return (Column){
        g_intern_string(g_strdelimit(label, "_", ' ')),
        is_time                  ? PSIM_UNIT_TIME
        : strstr(field, "bytes") ? PSIM_UNIT_BYTES
                                 : PSIM_UNIT_NUMBER,
        g_str_equal(field, "time_ps") ? cell_value : NULL,
        .field = g_intern_string(field),
    };
}

void columns_add(Columns *columns, const char *field, size_t cells)
{
    Column *column = &columns->list[columns->count++];
    *column = column_of(field);
    if (!column->of_cell) {
        column->numbers = g_new0(double, cells);
        column->texts = g_new0(const char *, cells);
    }
}

void columns_clear(Columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        g_free(columns->list[i].numbers);
        g_free(columns->list[i].texts);
    }
}

static void take_field(Column *column, size_t index, const Field *field)
{
    bool is_number =
        field->kind == FIELD_LITERAL && (g_ascii_isdigit(*field->value) || *field->value == '-');
    column->numbers[index] += is_number ? g_ascii_strtod(field->value, NULL) : NAN;
    const char **text = &column->texts[index];
    if (!is_number && field->kind != FIELD_NULL)
        *text =
            !*text || g_str_equal(*text, field->value) ? g_intern_string(field->value) : "varies";
}

void columns_take(Columns *columns, const PsimResults *results, const PsimCell *cell,
                  const Record *record)
{
    for (Field field = {0}; columns->count > 0 && record_next(record, &field);)
        for (Column *column = columns->list; column < columns->list + columns->count; column++)
            if (!column->of_cell && g_str_equal(column->field, field.name))
                take_field(column, (size_t)(cell - results->cells), &field);
}

double column_number(const Column *column, const PsimResults *results, const PsimCell *cell)
{
    if (cell->state != PSIM_CELL_KNOWN)
        return NAN;
    return column->of_cell ? column->of_cell(cell)
                           : column->numbers[cell - results->cells] / cell->runs;
}

bool columns_need_baselines(const Columns *columns)
{
    static const char *const fields[] = {
        "speedup",          "efficiency",          "serial_fraction", "one_node_ps",
        "relative_speedup", "relative_efficiency", "sequential_ps",   NULL};
    for (size_t i = 0; i < columns->count; i++)
        if (g_strv_contains(fields, columns->list[i].field))
            return true;
    return false;
}

bool results_have_speedups(const PsimResults *results)
{
    for (size_t i = 0; i < results->points * results->series; i++)
        if (results->cells[i].speedup > 0)
            return true;
    return false;
}

Columns view_columns(const ResultsView *view, size_t count)
{
    Columns columns = view->chosen ? *view->chosen : (Columns){1, {{.of_cell = cell_value}}};
    bool scales = !view->chosen && (view->is_weak || psim_study_ranks(view->results->study)) &&
                  results_have_speedups(view->results);
    for (size_t i = 0; scales && i < count; i++)
        columns.list[columns.count++] = measures[i];
    for (Column *column = columns.list; column < columns.list + columns.count; column++) {
        if (column->of_cell == cell_value)
            *column = (Column){view->quantity, view->unit, .of_cell = cell_value};
        if (column->of_cell == cell_speedup && view->is_weak)
            column->label = "scaled speed-up";
    }
    return columns;
}
