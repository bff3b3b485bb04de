#include "cli/study/results.h"

Results *results_new(const Study *study, const char *quantity, PsimUnit unit,
                     const char *only_series)
{
    size_t series = only_series ? 1 : study->algorithms->len;
    Results *results = g_new(Results, 1);
    *results = (Results){
        .study = study,
        .quantity = quantity,
        .unit = unit,
        .series = series,
        .names = g_new(const char *, series),
        .cells = g_new(Cell, study->points * series),
        .crossings = g_array_new(false, false, sizeof(Crossing)),
    };
    for (size_t i = 0; i < series; i++)
        results->names[i] = only_series ? only_series : study_algorithm(study, i)->name;
    for (size_t i = 0; i < study->points * series; i++)
        results->cells[i] = (Cell){.absence = ""};
    return results;
}

void results_free(Results *results)
{
    g_free(results->names);
    g_free(results->cells);
    g_array_unref(results->crossings);
    g_free(results);
}

size_t results_winner(const Results *results, size_t point)
{
    const Cell *cells = results_cell(results, point, 0);
    size_t winner = results->series;
    for (size_t i = 0; i < results->series; i++)
        if (!cells[i].absence &&
            (winner == results->series || cells[i].value < cells[winner].value))
            winner = i;
    return winner;
}

bool results_is_fastest(const Results *results, size_t point, size_t series)
{
    const Cell *cells = results_cell(results, point, 0);
    return !cells[series].absence &&
           cells[series].value == cells[results_winner(results, point)].value;
}

bool results_have_speedups(const Results *results)
{
    size_t cells =
        study_range(results->study, "nodes") ? results->study->points * results->series : 0;
    for (size_t i = 0; i < cells; i++)
        if (results->cells[i].speedup > 0)
            return true;
    return false;
}

Line results_line(const Results *results, const Range *range, size_t index)
{
    size_t stride = study_stride(results->study, range);
    size_t start = index / stride * stride * range->count + index % stride;
    Line line = {range, range_order(range), g_new(int64_t, range->count * results->series), NULL};
    for (size_t step = 0; step < range->count; step++) {
        line.points[step] = start + line.points[step] * stride;
        for (size_t i = 0; i < results->series; i++) {
            const Cell *cell = results_cell(results, line.points[step], i);
            line.times[step * results->series + i] = cell->absence ? NO_VALUE : cell->value;
        }
    }
    line.stretches = stretches_find(line.times, range->count, results->series);
    return line;
}

void line_clear(Line *line)
{
    g_free(line->points);
    g_free(line->times);
    g_clear_pointer(&line->stretches, g_array_unref);
}
