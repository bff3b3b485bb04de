/* The report of a sweep. */
#include "mpi/program.h"
#include "report/run/topics/topic.h"
#include "report/study/results.h"
#include "report/study/studies.h"

#include <math.h>

enum { MOST_SLICES = 12, MOST_LEADS = 8 };

/* ---- Who wins where, and at what setting each does best ---- */

static void name_winners_on(const PsimResults *results, const PsimSlice *slice, const char **label,
                            Report *report)
{
    const PsimVariable *variable = slice->variable;
    guint count = slice->leads->len;
    g_autofree char *where = study_point_name(results->study, slice->points[0], variable);
    g_autoptr(GString) words = g_string_new(where);
    g_string_append(words, *where ? ": " : "");
    if (count > MOST_LEADS)
        g_string_append_printf(words, "the winner changes %u times", count - 1);
    for (guint i = 0; i < count && count <= MOST_LEADS; i++) {
        const PsimLead *lead = &g_array_index(slice->leads, PsimLead, i);
        bool is_single = lead->first == lead->last,
             says_name = !psim_variable_is(variable, "bytes");
        g_string_append_printf(
            words, "%s%s%s %s %s%s%s", i > 0 ? ", " : "",
            results->study->algorithms[lead->winner]->name, lead->is_shared ? " (tied)" : "",
            is_single || says_name ? "at" : "from", says_name ? variable->name : "",
            says_name ? " = " : "",
            study_value(results->study, variable, slice->points[lead->first]).text);
        if (!is_single)
            g_string_append_printf(
                words, " to %s",
                study_value(results->study, variable, slice->points[lead->last]).text);
    }
    if (count > 0) {
        report_fact(report, *label, "%s", words->str);
        *label = "";
    }
}

/* The best number of pieces or of nodes, say, if it is not at an end of the range. */
static void name_optima(const PsimResults *results, const PsimSlice *slice, Report *report)
{
    const char *label = "least time";
    for (size_t i = 0; i < results->series; i++) {
        const int64_t *times = slice->times + i, *best = NULL, *first = NULL, *last = NULL;
        for (size_t step = 0; step < slice->steps; step++, times += results->series) {
            if (*times == PSIM_NO_TIME)
                continue;
            first = first ? first : times;
            last = times;
            best = !best || *times < *best ? times : best;
        }
        if (!best || *best == *first || *best == *last)
            continue;
        size_t point = slice->points[(size_t)(best - slice->times) / results->series];
        report_fact(report, label, "%s at %s = %s, for %s", psim_show_time_briefly(*best).text,
                    slice->variable->name, study_value(results->study, slice->variable, point).text,
                    results->study->algorithms[i]->name);
        label = "";
    }
}

static void name_winners(const PsimResults *results, Report *report)
{
    const PsimVariable *variable = study_main_variable(results->study);
    size_t slices = variable ? results->points / psim_variable_count(variable) : 0;
    const char *label = "fastest";
    for (size_t i = 0; i < slices && slices <= MOST_SLICES; i++) {
        g_auto(PsimSlice) slice = psim_results_slice(results, variable, i);
        if (results->series > 1 && study_family(results->study))
            name_winners_on(results, &slice, &label, report);
        if (slices == 1)
            name_optima(results, &slice, report);
    }
    for (guint i = 0; i < results->crossovers->len; i++) {
        const PsimCrossover *crossover = &g_array_index(results->crossovers, PsimCrossover, i);
        report_fact(report, i == 0 ? "crossover" : "", "at %s bytes %s overtakes %s",
                    psim_show_count(crossover->size).text,
                    results->study->algorithms[crossover->after]->name,
                    results->study->algorithms[crossover->before]->name);
    }
}

/* ---- Runs that gave no time ---- */

/* To be freed. */
static char *misses_in_words(const PsimStudy *study, const char *who, const PsimMisses *misses)
{
    g_autofree char *where = study_point_name(study, misses->first_point, NULL);
    return g_strdup_printf("%s run%s of %s%s%s: %s", psim_show_count(misses->count).text,
                           misses->count == 1 ? "" : "s", who,
                           !*where             ? ""
                           : misses->count > 1 ? ", first at "
                                               : ", at ",
                           where, misses->first->message);
}

/* As when it is the machine that does not admit a point. */
static bool all_missed_alike(const PsimStudy *study, const PsimMisses *misses)
{
    for (size_t i = 1; i < study->algorithm_count; i++)
        if (misses[i].count != misses->count || misses[i].first_point != misses->first_point ||
            (misses->count > 0 && !g_str_equal(misses[i].first->message, misses->first->message)))
            return false;
    return study->algorithm_count > 1;
}

GPtrArray *sweep_misses(const PsimSweep *sweep, const PsimMisses *misses)
{
    const PsimStudy *study = sweep->study;
    GPtrArray *phrases = phrases_new();
    bool are_alike = all_missed_alike(study, misses);
    for (size_t i = 0; i < (are_alike ? 1 : study->algorithm_count); i++) {
        const char *who = are_alike ? "each algorithm" : study->algorithms[i]->name;
        if (misses[i].count > 0)
            g_ptr_array_add(phrases, misses_in_words(study, who, &misses[i]));
    }
    return phrases;
}

GPtrArray *sweep_lacking_baselines(const PsimSweep *sweep)
{
    GPtrArray *phrases = phrases_new();
    for (size_t i = 0; i < sweep->study->algorithm_count; i++)
        if (sweep->failed_on_one_rank[i].count > 0)
            phrases_add(phrases, "%s does not run on one rank: %s",
                        sweep->study->algorithms[i]->name,
                        sweep->failed_on_one_rank[i].first->message);
    return phrases;
}

static void add_misses(Report *report, const char *label, const PsimSweep *sweep,
                       const PsimMisses *misses)
{
    g_autoptr(GPtrArray) phrases = sweep_misses(sweep, misses);
    for (guint i = 0; i < phrases->len; i++)
        report_fact(report, label, "%s", (const char *)phrases->pdata[i]);
}

static bool check_none(const PsimStudy *study, const PsimMisses *misses, const char *label,
                       GError **error)
{
    for (size_t i = 0; i < study->algorithm_count; i++) {
        if (misses[i].count == 0)
            continue;
        g_autofree char *words = misses_in_words(study, study->algorithms[i]->name, &misses[i]);
        return psim_refuse(error, misses[i].first->code, "%s %s", label, words);
    }
    return true;
}

bool sweep_check_runs(const PsimSweep *sweep, GError **error)
{
    return check_none(sweep->study, sweep->failed, "failed:", error) &&
           (!sweep->is_whole || sweep->finished > 0 ||
            check_none(sweep->study, sweep->skipped, "skipped all", error));
}

/* ---- The whole ---- */

/* To be freed. */
static char *title_of(const ResultsView *view)
{
    g_autofree char *subject = study_subject(view->results->study);
    Columns columns = view_columns(view, 0);
    return g_strdup_printf("Simulated %s of %s", columns.list[0].label, subject);
}

Report *sweep_report(const PsimSweep *sweep, const GPtrArray *conditions, const Columns *chosen,
                     PlotKind kind)
{
    const PsimJob *job = &sweep->study->job;
    bool is_region = study_family(sweep->study) == &psim_program_family &&
                     job->workload.program.timed == PSIM_TIMED_WTIME &&
                     !psim_study_find(sweep->study, "timed");
    ResultsView view = {sweep->results,
                        is_region ? "region time" : "time",
                        PSIM_UNIT_TIME,
                        sweep->repeat > 1,
                        sweep->shard.count > 1,
                        sweep->is_weak,
                        chosen->count > 0 ? chosen : NULL,
                        kind};
    Report *report = study_report_new(sweep->study, true, conditions);
    report->title = title_of(&view);
    report_section(report, "Table", CARD_WIDE);
    report_add(report, (Block){.table = results_table(&view)});
    if (sweep->is_whole)
        report_figure(report, results_figure(&view, report), CARD_WIDE_AND_FIRST);

    report_section(report, "Findings", CARD_WIDE_AND_FIRST);
    if (sweep->is_whole) {
        name_winners(sweep->results, report);
    } else {
        report->why_no_plot =
            view.is_shard ? "a shard has only some of the runs" : "the sweep was cut short";
        report_fact(report, "incomplete", "%s", report->why_no_plot);
    }
    report_alpha_over_beta(report, sweep->study);
    if (!study_family(sweep->study))
        report_fact(report, "note", DIFFERENT_PROBLEMS);
    if (view.has_margins)
        report_fact(report, "repeats",
                    "each time is the mean over %s seeds ± its 95%% confidence interval",
                    psim_show_count(sweep->repeat).text);
    report_scaling(report, &view, sweep);
    g_autoptr(GPtrArray) lacking = sweep_lacking_baselines(sweep);
    for (guint i = 0; i < lacking->len; i++)
        report_fact(report, "no speed-up", "%s", (const char *)lacking->pdata[i]);
    add_misses(report, "skipped", sweep, sweep->skipped);
    add_misses(report, "failed", sweep, sweep->failed);
    return report;
}

void record_repeats(Record *record, const PsimSweep *sweep, const PsimCell *cell)
{
    bool is_known = cell->state == PSIM_CELL_KNOWN;
    if (sweep->repeat <= 1)
        return;
    record_count(record, "repeats", cell->runs);
    record_count_if(record, "mean_ps", is_known, (uint64_t)cell->value);
    record_count_if(record, "ci95_ps", is_known && cell->runs > 1, (uint64_t)round(cell->margin));
}
