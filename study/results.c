#include "study/results.h"

#include <math.h>

PsimResults *psim_results_new(const PsimStudy *study, size_t series)
{
    size_t points = psim_study_points(study);
    PsimResults *results = g_new(PsimResults, 1);
    *results = (PsimResults){study, points, series, g_new0(PsimCell, points * series),
                             g_array_new(false, false, sizeof(PsimCrossover))};
    return results;
}

void psim_results_free(PsimResults *results)
{
    g_free(results->cells);
    g_array_unref(results->crossovers);
    g_free(results);
}

size_t psim_results_winner(const PsimResults *results, size_t point)
{
    const PsimCell *cells = psim_results_cell(results, point, 0);
    size_t winner = results->series;
    for (size_t i = 0; i < results->series; i++)
        if (cells[i].state == PSIM_CELL_KNOWN &&
            (winner == results->series || cells[i].value < cells[winner].value))
            winner = i;
    return winner;
}

bool psim_results_is_fastest(const PsimResults *results, size_t point, size_t series)
{
    const PsimCell *cells = psim_results_cell(results, point, 0);
    return cells[series].state == PSIM_CELL_KNOWN &&
           cells[series].value == cells[psim_results_winner(results, point)].value;
}

/* 1/S − 1/p = f·(1 − 1/p) is a line through the origin. */
double psim_fit_amdahl(const PsimResults *results, size_t series, const size_t *points,
                       size_t count)
{
    double products = 0, squares = 0;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const PsimCell *cell = psim_results_cell(results, points[i], series);
        if (cell->speedup == 0 || cell->ranks == 1)
            continue;
        double x = 1 - 1.0 / cell->ranks;
        products += x * (1 / cell->speedup - 1.0 / cell->ranks);
        squares += x * x;
        used++;
    }
    return used >= 2 ? products / squares : NAN;
}

/* ---- Leads ---- */

PsimTime psim_least_time(const PsimTime *times, size_t count)
{
    PsimTime least = PSIM_NO_TIME;
    for (size_t i = 0; i < count; i++)
        if (times[i] != PSIM_NO_TIME && (least == PSIM_NO_TIME || times[i] < least))
            least = times[i];
    return least;
}

/* Keeps the leaders that are fastest in the row, unless none is. */
static bool narrow(GArray *leaders, const PsimTime *row, PsimTime least)
{
    guint kept = 0;
    for (guint i = 0; i < leaders->len; i++)
        if (row[g_array_index(leaders, size_t, i)] == least)
            g_array_index(leaders, size_t, kept++) = g_array_index(leaders, size_t, i);
    if (kept > 0)
        g_array_set_size(leaders, kept);
    return kept > 0;
}

GArray *psim_find_leads(const PsimTime *times, size_t steps, size_t algorithms)
{
    GArray *leads = g_array_new(false, false, sizeof(PsimLead));
    g_autoptr(GArray) leaders = g_array_new(false, false, sizeof(size_t));
    for (size_t step = 0; step < steps; step++) {
        const PsimTime *row = times + step * algorithms;
        PsimTime least = psim_least_time(row, algorithms);
        if (least == PSIM_NO_TIME)
            continue;
        if (!narrow(leaders, row, least)) {
            g_array_set_size(leaders, 0);
            for (size_t i = 0; i < algorithms; i++)
                if (row[i] == least)
                    g_array_append_val(leaders, i);
            PsimLead fresh = {.first = step};
            g_array_append_val(leads, fresh);
        }
        PsimLead *lead = &g_array_index(leads, PsimLead, leads->len - 1);
        *lead = (PsimLead){g_array_index(leaders, size_t, 0), lead->first, step, leaders->len > 1};
    }
    return leads;
}

PsimSlice psim_results_slice(const PsimResults *results, const PsimVariable *variable, size_t index)
{
    size_t steps = psim_variable_count(variable);
    size_t stride = psim_study_stride(results->study, variable);
    size_t start = index / stride * stride * steps + index % stride;
    PsimSlice slice = {variable, steps, psim_variable_order(variable),
                       g_new(PsimTime, steps * results->series), NULL};
    for (size_t step = 0; step < steps; step++) {
        slice.points[step] = start + slice.points[step] * stride;
        for (size_t i = 0; i < results->series; i++) {
            const PsimCell *cell = psim_results_cell(results, slice.points[step], i);
            slice.times[step * results->series + i] =
                cell->state == PSIM_CELL_KNOWN ? cell->value : PSIM_NO_TIME;
        }
    }
    slice.leads = psim_find_leads(slice.times, steps, results->series);
    return slice;
}

void psim_slice_clear(PsimSlice *slice)
{
    g_free(slice->points);
    g_free(slice->times);
    g_clear_pointer(&slice->leads, g_array_unref);
}
