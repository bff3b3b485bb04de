/* What a sweep says and draws about its speed-ups. */
#include "report/run/topics/topic.h"
#include "report/study/results.h"

#include <math.h>

enum { GUIDE_STEPS = 64, MOST_FITS = 4 };

/* ---- Amdahl's law ---- */

typedef struct {
    char *name; /* of its curve */
    double fraction;
} Fit;

static void clear_fit(void *fit)
{
    g_free(((Fit *)fit)->name);
}

/* One for each curve over p, if they are few. The law is about a fixed size. */
static GArray *fit_curves(const ResultsView *view)
{
    const PsimResults *results = view->results;
    const PsimVariable *ranks = psim_study_ranks(results->study);
    GArray *fits = g_array_new(false, false, sizeof(Fit));
    g_array_set_clear_func(fits, clear_fit);
    size_t slices = ranks ? results->points / psim_variable_count(ranks) : 0;
    if (view->is_weak || slices == 0 || slices * results->series > MOST_FITS ||
        !psim_moves_alone(results->study, ranks))
        return fits;
    for (size_t i = 0; i < slices; i++) {
        g_auto(PsimSlice) slice = psim_results_slice(results, ranks, i);
        for (size_t series = 0; series < results->series; series++) {
            Fit fit = {curve_name(view, series, slice.points[0], ranks),
                       psim_fit_amdahl(results, series, slice.points, slice.steps)};
            g_array_append_val(fits, fit);
        }
    }
    return fits;
}

/* Above the ideal, or slower than one rank, a program is not what the law describes. */
static bool is_fraction(double fraction)
{
    return fraction > 0 && fraction < 1;
}

/* A fraction of 0 gives the ideal. */
static void draw_amdahl(Chart *chart, const Axis *x, double fraction, bool of_efficiency)
{
    for (int step = 0; step <= GUIDE_STEPS; step++) {
        double p = x->low * pow(x->high / x->low, (double)step / GUIDE_STEPS);
        chart_add_point(chart, p, (of_efficiency ? 1 : p) / (1 + fraction * (p - 1)), 0);
    }
}

void add_scaling_guides(Chart *chart, const ResultsView *view, const Column *column)
{
    Axis x, y;
    chart_axes(chart, &x, &y);
    x.low = MAX(x.low, 1);
    if (column->of_cell == cell_efficiency) {
        chart->y_reach = 1;
        chart_add_curve(chart, "ideal efficiency", 0, STYLE_GUIDE);
        draw_amdahl(chart, &x, 0, true);
    }
    if (column->of_cell != cell_speedup)
        return;
    chart_add_curve(chart, "ideal speed-up", 0, STYLE_GUIDE);
    draw_amdahl(chart, &x, 0, false);
    g_autoptr(GArray) fits = fit_curves(view);
    for (guint i = 0; i < fits->len; i++) {
        double fraction = g_array_index(fits, Fit, i).fraction;
        if (!is_fraction(fraction))
            continue;
        g_autofree char *name =
            g_strdup_printf("Amdahl, f = %s", psim_show_number(fraction, 3).text);
        chart_add_curve(chart, name, i, STYLE_FIT);
        draw_amdahl(chart, &x, fraction, false);
    }
}

/* ---- Findings ---- */

static void report_fits(Report *report, const ResultsView *view)
{
    g_autoptr(GArray) fits = fit_curves(view);
    const char *label = "Amdahl";
    for (guint i = 0; i < fits->len; i++) {
        const Fit *fit = &g_array_index(fits, Fit, i);
        if (!is_fraction(fit->fraction))
            continue;
        report_fact(report, label,
                    "a serial fraction of %s fits %s best, and would cap its speed-up at %s",
                    psim_show_number(fit->fraction, 3).text, fit->name,
                    psim_show_number(1 / fit->fraction, 3).text);
        label = "";
    }
}

/* As in ", which takes 2 ms", if all cells share one baseline; to be freed. */
static char *baseline_in_words(const ResultsView *view)
{
    const PsimResults *results = view->results;
    const PsimVariable *ranks = psim_study_ranks(results->study);
    bool is_shared = results->series == 1 && results->study->variable_count == 1 && ranks;
    for (size_t i = 0; is_shared && i < results->points; i++) {
        const PsimCell *cell = &results->cells[i];
        double time = cell->speedup * (double)cell->value / (view->is_weak ? cell->ranks : 1);
        if (cell->speedup > 0)
            return g_strconcat(", which takes ", psim_show_time_briefly(llround(time)).text, NULL);
    }
    return g_strdup("");
}

void report_scaling(Report *report, const ResultsView *view, const PsimSweep *sweep)
{
    const PsimStudy *study = sweep->study;
    size_t sorts = 0;
    for (size_t i = 0; i < study->algorithm_count; i++)
        sorts += g_str_equal(study->algorithms[i]->family->name, "sort");
    if (!psim_study_ranks(study) && !sweep->wants_speedups && !sweep->is_weak)
        return;
    if (!results_have_speedups(view->results)) {
        if (study_computes_for_free(study))
            report_fact(report, "speed-up", NO_SPEEDUP);
        return;
    }
    const char *rival = sorts == 0 ? "its own run"
                        : sorts == study->algorithm_count
                            ? "the best sort"
                            : "its own run, or for a sort the best sort,";
    g_autofree char *time = baseline_in_words(view);
    if (sweep->is_weak)
        report_fact(report, "weak scaling",
                    "efficiency is against %s on one rank, at one rank's size%s; the scaled "
                    "speed-up is p times that",
                    rival, time);
    else
        report_fact(report, "speed-up", "against %s on one rank%s", rival, time);
    if (sweep->lacks_weak_baseline)
        report_fact(report, "",
                    "at each point's own size; for weak scaling, start the range at one rank");
    if (sweep->is_whole)
        report_fits(report, view);
}
