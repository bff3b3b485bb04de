/* The report of a sweep beside measurements. */
#include "report/study/studies.h"

#include <math.h>

static PsimText percent(double share, bool with_sign)
{
    PsimText text;
    g_snprintf(text.text, sizeof text.text, "%s%s%%",
               !with_sign || fabs(share) < 0.0005 ? ""
               : share < 0                        ? "−"
                                                  : "+",
               psim_show_number(round(1000 * fabs(share)) / 10, 3).text);
    return text;
}

static Table *comparison_table(const PsimSweep *sweep)
{
    const PsimStudy *study = sweep->study;
    Table *table = table_new("");
    study_add_columns(study, table);
    table_column(table, 'r', "measured");
    table->fixed_columns = table->columns->len;
    table->columns_in_group = 2;
    for (size_t i = 0; i < study->algorithm_count; i++) {
        table_column(table, 'r', study->algorithms[i]->name);
        table_column(table, 'r', "error");
    }
    for (size_t point = 0; point < sweep->results->points; point++) {
        study_add_cells(study, point, table);
        table_time(table, sweep->measured[point]);
        for (size_t i = 0; i < study->algorithm_count; i++) {
            const PsimCell *cell = psim_results_cell(sweep->results, point, i);
            if (cell->state != PSIM_CELL_KNOWN) {
                table_cells(table, absence_word(cell->state), "");
                continue;
            }
            table_time(table, cell->value);
            table_cells(table, percent(psim_relative_error(sweep, point, cell->value), true).text);
        }
    }
    return table;
}

static Figure *draw(const PsimSweep *sweep, const Report *report)
{
    const PsimStudy *study = sweep->study;
    const PsimVariable *variable = study->variables;
    Chart *chart = chart_new(variable->unit, variable->name, PSIM_UNIT_TIME, "time");
    for (size_t i = 0; i < study->algorithm_count; i++) {
        chart_add_curve(chart, study->algorithms[i]->name, i, STYLE_LINE);
        for (size_t point = 0; point < sweep->results->points; point++) {
            const PsimCell *cell = psim_results_cell(sweep->results, point, i);
            if (cell->state == PSIM_CELL_KNOWN)
                chart_add_point(chart, psim_variable_place(variable, point), (double)cell->value,
                                0);
        }
    }
    chart_add_curve(chart, "measured", SVG_DARK_CIRCLE, STYLE_POINTS);
    for (size_t point = 0; point < sweep->results->points; point++)
        chart_add_point(chart, psim_variable_place(variable, point), (double)sweep->measured[point],
                        0);
    figure_set_titles(&chart->figure, report->title, report->subtitle);
    chart->figure.append_text = NULL;
    return &chart->figure;
}

GPtrArray *accuracy_in_words(const PsimSweep *sweep)
{
    const PsimStudy *study = sweep->study;
    GPtrArray *phrases = phrases_new();
    for (size_t i = 0; i < study->algorithm_count; i++) {
        PsimAccuracy accuracy = psim_sweep_accuracy(sweep, i);
        g_autofree char *where = study_point_name(study, accuracy.worst_point, NULL);
        if (accuracy.points > 0)
            phrases_add(phrases, "%s: median %s, worst %s at %s", study->algorithms[i]->name,
                        percent(accuracy.median, false).text, percent(accuracy.worst, true).text,
                        where);
    }
    return phrases;
}

static void add_facts(Report *report, const char *label, const GPtrArray *phrases)
{
    for (guint i = 0; i < phrases->len; i++)
        report_fact(report, i == 0 ? label : "", "%s", (const char *)phrases->pdata[i]);
}

Report *accuracy_report(const PsimSweep *sweep, const GPtrArray *conditions, const char *file,
                        const GPtrArray *assumptions)
{
    Report *report = study_report_new(sweep->study, true, conditions);
    g_autofree char *subject = study_subject(sweep->study);
    report->title = g_strdup_printf("Simulated time of %s beside %s", subject, file);
    report_section(report, "Table", CARD_WIDE);
    report_add(report, (Block){.table = comparison_table(sweep)});
    report_figure(report, draw(sweep, report), CARD_WIDE_AND_FIRST);

    g_autoptr(GPtrArray) errors = accuracy_in_words(sweep);
    g_autoptr(GPtrArray) skipped = sweep_misses(sweep, sweep->skipped);
    g_autoptr(GPtrArray) failed = sweep_misses(sweep, sweep->failed);
    report_section(report, "Findings", CARD_WIDE_AND_FIRST);
    add_facts(report, "error", errors);
    report_fact(report, "",
                "an error is simulated ÷ measured − 1, and the median ignores its sign");
    if (!sweep->is_whole)
        report_fact(report, "incomplete", "only some of the points were simulated");
    add_facts(report, "assumed", assumptions);
    add_facts(report, "skipped", skipped);
    add_facts(report, "failed", failed);
    return report;
}

void record_accuracy(Record *record, const PsimSweep *sweep, size_t point, const PsimJobRun *run)
{
    if (!sweep->measured)
        return;
    size_t length = record->len;
    record_count(record, "measured_ps", (uint64_t)sweep->measured[point]);
    record_real(record, "relative_error",
                run->error ? NAN : psim_relative_error(sweep, point, psim_sweep_time(sweep, run)));
    record_mark_appended(record, length);
}
