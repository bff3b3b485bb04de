/* The times around a threshold, as a chart. */
#include "cli/study/threshold.h"

#include <string.h>

enum { STEPS_BEFORE = 10, STEPS_AFTER = 7, STEPS_WITHOUT_ANSWER = 24 };

typedef struct {
    bool finished;
    PsimTime time;
    PsimPath path;
} Probe;

typedef struct {
    Study *study;
    GArray *sizes;  /* of uint64_t */
    GArray *probes; /* for each size, each algorithm's */
} Survey;

static void run_probe(void *data, uint64_t task, Worker *worker, GString *result)
{
    const Survey *survey = data;
    guint algorithms = survey->study->algorithms->len;
    g_auto(Run) run = {0};
    if (!search_run(&(Search){survey->study, 0, worker}, task % algorithms,
                    g_array_index(survey->sizes, uint64_t, task / algorithms), &run, NULL))
        return;
    Probe probe = {true, run.outcome.result.time, run.outcome.result.path};
    g_string_append_len(result, (const char *)&probe, sizeof probe);
}

static void keep_probe(void *data, uint64_t task, const GString *result)
{
    const Survey *survey = data;
    memcpy(&g_array_index(survey->probes, Probe, task), result->str, result->len);
}

static GArray *sizes_around(const Study *study, const Threshold *threshold)
{
    uint64_t low = 0, high = UINT64_C(1) << STEPS_WITHOUT_ANSWER;
    if (threshold->size > 0) {
        size_t crossings = threshold->crossing_count;
        low = threshold->size >> STEPS_BEFORE;
        high = psim_multiply_counts(crossings > 0 ? threshold->crossings[crossings - 1].size
                                                  : threshold->size,
                                    1 << STEPS_AFTER);
    }
    bool is_costly = g_str_equal(search_unit(study), "keys");
    if (threshold->kind == THRESHOLD_COMPARED || is_costly)
        high = MIN(high, MAX(threshold->largest, 4 * threshold->size));
    if (threshold->kind == THRESHOLD_NO_ALPHA) /* a pipeline would send each byte by itself */
        high = MIN(high, 1 << 12);
    GArray *sizes = g_array_new(false, false, sizeof(uint64_t));
    for (uint64_t size = search_grain(study); size > 0 && size <= high; size *= 2)
        if (size >= low)
            g_array_append_val(sizes, size);
    return sizes;
}

static void add_curve(Chart *chart, const Survey *survey, const char *name, size_t algorithm,
                      size_t offset)
{
    chart_add_curve(chart, name, chart->curves->len, STYLE_JOINED);
    for (guint i = 0; i < survey->sizes->len; i++) {
        const Probe *probe = &g_array_index(survey->probes, Probe,
                                            (size_t)i * survey->study->algorithms->len + algorithm);
        if (probe->finished)
            chart_add_point(chart, (double)g_array_index(survey->sizes, uint64_t, i),
                            (double)G_STRUCT_MEMBER(PsimTime, probe, offset), 0);
    }
}

bool threshold_draw(Study *study, const Threshold *threshold, Sheet *sheet, GError **error)
{
    guint algorithms = study->algorithms->len;
    g_autoptr(GArray) sizes = sizes_around(study, threshold);
    g_autoptr(GArray) probes = g_array_new(false, true, sizeof(Probe));
    Survey survey = {study, sizes, g_array_set_size(probes, sizes->len * algorithms)};
    Work work = study_work(study, probes->len, "points of the plot", &survey);
    work.run = run_probe;
    work.deliver = keep_probe;
    if (!work_do(&work, error))
        return false;

    PsimUnit unit = search_axis(study);
    g_autoptr(Chart) chart = chart_new(unit, search_unit(study), PSIM_UNIT_TIME, "time");
    for (size_t i = 0; i < algorithms; i++)
        add_curve(chart, &survey, algorithms > 1 ? study_algorithm(study, i)->name : "whole time",
                  i, offsetof(Probe, time));
    if (algorithms == 1) {
        add_curve(chart, &survey, "latency", 0, offsetof(Probe, path.latency));
        add_curve(chart, &survey, "transfer", 0, offsetof(Probe, path.transfer));
    }
    double size = (double)threshold->size;
    if (threshold->kind == THRESHOLD_BALANCED)
        chart_add_mark(chart, size, size, "n* = %s", psim_show_quantity(unit, size, 3).text);
    else
        mark_sizes(chart, unit == PSIM_UNIT_BYTES ? &sheet->settings->job.machine : NULL,
                   threshold->crossings, threshold->crossing_count);
    sheet->plot = chart_svg((Heading){sheet->title, sheet->conditions}, chart, NULL);
    return true;
}
