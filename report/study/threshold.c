/* The report of a search for thresholds. */
#include "report/run/topics/topic.h"
#include "report/study/results.h"
#include "report/study/studies.h"
#include "study/search.h"

#include <math.h>

enum { MOST_NOTES = 8 };

static PsimText in_full(const PsimStudy *study, uint64_t size)
{
    if (!psim_searches_argument(study))
        return psim_show_count_of(size, psim_searches_keys(study) ? "key" : "byte");
    PsimText text;
    g_snprintf(text.text, sizeof text.text, "argument %.40s", psim_show_count(size).text);
    return text;
}

static PsimText briefly(const PsimStudy *study, uint64_t size)
{
    return psim_searches_keys(study) ? in_full(study, size) : psim_show_size_briefly(size);
}

static const char *name_of(const PsimStudy *study, size_t algorithm)
{
    return study->algorithms[algorithm]->name;
}

/* ---- Words ---- */

static char *sizes_in_words(const PsimStudy *study, const PsimThreshold *threshold)
{
    return g_strdup_printf(
        "%s tried, from %s to %s", psim_show_count_of(threshold->sizes_compared, "size").text,
        briefly(study, threshold->smallest).text, briefly(study, threshold->largest).text);
}

static char *comparison_in_words(const PsimStudy *study, const PsimThreshold *threshold)
{
    const char *winner = name_of(study, threshold->first_winner);
    g_autofree char *tried = sizes_in_words(study, threshold);
    if (threshold->crossover_count == 0 && threshold->is_tied && study->algorithm_count == 2)
        return g_strdup_printf("they take the same time at the %s", tried);
    if (threshold->crossover_count == 0 && threshold->is_tied)
        return g_strdup_printf("%s ties for fastest with others at the %s", winner, tried);
    if (threshold->crossover_count == 0)
        return g_strdup_printf("nothing beats %s at the %s", winner, tried);
    GString *words = g_string_new(winner);
    for (size_t i = 0; i < threshold->crossover_count; i++)
        g_string_append_printf(words, ", then %s from %s",
                               name_of(study, threshold->crossovers[i].after),
                               in_full(study, threshold->crossovers[i].size).text);
    return g_string_free(words, false);
}

static char *efficiency_in_words(const PsimStudy *study, const PsimThreshold *threshold)
{
    const char *name = name_of(study, threshold->algorithm);
    PsimText efficiency = psim_show_number(threshold->efficiency, 3);
    GString *words = g_string_new(NULL);
    if (threshold->kind == PSIM_THRESHOLD_EFFICIENT)
        g_string_printf(words, "%s has an efficiency of %s with %s", name, efficiency.text,
                        in_full(study, threshold->size).text);
    else
        g_string_printf(
            words, "%s reaches only %s at the sizes tried, up to %s; --%s sets another end", name,
            efficiency.text, in_full(study, threshold->largest).text, psim_searched_setting(study));
    if (threshold->sizes_failed > 0)
        g_string_append_printf(words, "; it failed at %s tried",
                               psim_show_count_of(threshold->sizes_failed, "size").text);
    return g_string_free(words, false);
}

/* One sentence, to be freed. */
static char *threshold_in_words(const PsimStudy *study, const PsimThreshold *threshold)
{
    switch (threshold->kind) {
    case PSIM_THRESHOLD_BALANCED:
        return g_strdup_printf("latency and transfer take equal shares at %s",
                               in_full(study, threshold->size).text);
    case PSIM_THRESHOLD_UNBALANCED:
        return g_strdup_printf("latency outweighs transfer at every size up to %s",
                               briefly(study, threshold->largest).text);
    case PSIM_THRESHOLD_NO_ALPHA:
        return g_strdup("α is 0, so there is no latency: transfer takes all the time on the "
                        "network at every size");
    case PSIM_THRESHOLD_NO_BETA:
        return g_strdup("β is 0, so bytes are free: latency takes all the time on the network at "
                        "every size");
    case PSIM_THRESHOLD_NO_COSTS:
        return g_strdup("α and β are both 0, so messages take no time and there is nothing to "
                        "balance");
    case PSIM_THRESHOLD_NO_MESSAGES:
        return g_strdup("no message leaves its node, so there is nothing to balance");
    case PSIM_THRESHOLD_COMPARED:
        return comparison_in_words(study, threshold);
    case PSIM_THRESHOLD_EFFICIENT:
    case PSIM_THRESHOLD_INEFFICIENT:
        return efficiency_in_words(study, threshold);
    default:
        return g_strdup(threshold->message);
    }
}

static void note_shared_node(const PsimStudy *study, Report *report)
{
    const PsimMachine *machine = &study->job.machine;
    const PsimWorkload *workload = &study->job.workload;
    if (study->algorithms[0]->family->has_peer && machine->inside.ranks > 1 &&
        psim_locate(machine, workload->root).node == psim_locate(machine, workload->peer).node)
        report_fact(report, "",
                    "ranks %d and %d share a node, so n* is that of its link: --ranks-per-node 1 "
                    "gives the network's",
                    workload->root, workload->peer);
}

static void explain_balance(const PsimStudy *study, const PsimThreshold *threshold, Report *report)
{
    const PsimPath *path = &threshold->path;
    const PsimMachine *machine = &study->job.machine;
    report_fact(report, "n*", "%s, by simulation", in_full(study, threshold->size).text);
    report_fact(report, "α/β", "%s bytes%s%s",
                psim_show_number(psim_alpha_over_beta(machine), 12).text,
                machine->hop_latency > 0 ? ", counting one hop latency in α" : "",
                machine->inside.ranks > 1 ? ", between nodes" : "");
    note_shared_node(study, report);
    report_fact(report, "at n*", "latency %s and transfer %s on the critical path",
                psim_show_time(path->latency).text, psim_show_time(path->transfer).text);
    report_fact(report, "below n*", "latency takes most of the time: send fewer messages");
    report_fact(report, "above n*", "transfer takes most of the time: send fewer bytes");
}

static void explain_crossovers(const PsimStudy *study, const PsimThreshold *threshold,
                               Report *report)
{
    for (size_t i = 0; i < threshold->crossover_count; i++) {
        const PsimCrossover *crossover = &threshold->crossovers[i];
        report_fact(report, i == 0 ? "crossover" : "", "at %s %s overtakes %s",
                    in_full(study, crossover->size).text, name_of(study, crossover->after),
                    name_of(study, crossover->before));
    }
    g_autofree char *tried = sizes_in_words(study, threshold);
    report_fact(report, "searched", "%s", tried);
}

/* Where a larger size might give another answer. */
static void explain_reach(const PsimStudy *study, const PsimThreshold *threshold, Report *report)
{
    if (threshold->kind != PSIM_THRESHOLD_UNBALANCED && threshold->kind != PSIM_THRESHOLD_COMPARED)
        return;
    if (threshold->gave_up)
        report_fact(report, "beyond",
                    "larger runs take too many messages or too much memory to "
                    "search: try one with --%s",
                    psim_searched_setting(study));
    else if (threshold->crossover_count == PSIM_MOST_CROSSOVERS)
        report_fact(report, "beyond", "the list stops here: compare fewer algorithms");
    else if (psim_searches_keys(study))
        report_fact(report, "beyond", "to search further, give a larger --keys");
}

static void explain_threshold(const PsimStudy *study, const PsimThreshold *threshold,
                              Report *report)
{
    g_autofree char *words = threshold_in_words(study, threshold);
    if (threshold->kind == PSIM_THRESHOLD_BALANCED)
        explain_balance(study, threshold, report);
    else if (threshold->crossover_count > 0)
        explain_crossovers(study, threshold, report);
    else
        report_fact(report, study->algorithm_count > 1 ? "no crossover" : "no balance", "%s",
                    words);
    if (threshold->kind == PSIM_THRESHOLD_UNBALANCED)
        report_fact(report, "searched", "by doubling the size from %s",
                    briefly(study, threshold->smallest).text);
    explain_reach(study, threshold, report);
    if (threshold->message[0])
        report_fact(report, "left out", "%s", threshold->message);
}

/* ---- The times around one threshold ---- */

static void add_curve(Chart *chart, const PsimSurvey *survey, const char *name, size_t algorithm,
                      size_t offset)
{
    const PsimResults *results = survey->sweep.results;
    chart_add_curve(chart, name, chart->curves->len, STYLE_JOINED);
    for (size_t point = 0; point < results->points; point++) {
        const PsimCell *cell = psim_results_cell(results, point, algorithm);
        if (cell->state == PSIM_CELL_KNOWN)
            chart_add_point(chart, psim_variable_place(&survey->sizes, point),
                            (double)G_STRUCT_MEMBER(PsimTime, cell, offset), 0);
    }
}

static Figure *survey_figure(const PsimSurvey *survey, const PsimThreshold *threshold,
                             const Report *report)
{
    const PsimStudy *study = &survey->study;
    PsimUnit unit = survey->sizes.unit;
    Chart *chart = chart_new(unit, psim_searched_setting(study), PSIM_UNIT_TIME, "time");
    for (size_t i = 0; i < study->algorithm_count; i++)
        add_curve(chart, survey, study->algorithm_count > 1 ? name_of(study, i) : "whole time", i,
                  offsetof(PsimCell, value));
    if (study->algorithm_count == 1) {
        add_curve(chart, survey, "latency", 0, offsetof(PsimCell, latency));
        add_curve(chart, survey, "transfer", 0, offsetof(PsimCell, transfer));
    }
    double size = (double)threshold->size;
    if (threshold->kind == PSIM_THRESHOLD_BALANCED)
        chart_add_mark(chart, size, size, "n* = %s%s", psim_show_quantity(unit, size, 3).text,
                       unit == PSIM_UNIT_BYTES ? "" : " keys");
    else
        mark_sizes(chart, study, threshold->crossovers, threshold->crossover_count);
    figure_set_titles(&chart->figure, report->title, report->subtitle);
    return &chart->figure;
}

/* ---- All points ---- */

Thresholds *thresholds_new(const PsimThresholdSearch *search, PlotKind kind)
{
    const PsimStudy *study = search->study;
    bool is_for_each = search->efficiency > 0;
    Thresholds *thresholds = g_new(Thresholds, 1);
    *thresholds =
        (Thresholds){psim_results_new(study, is_for_each ? study->algorithm_count : 1),
                     .notes = phrases_new(), .efficiency = search->efficiency, .kind = kind};
    if (study->variable_count > 0 && study->algorithm_count > 1 && !is_for_each) {
        thresholds->comparisons = table_new("");
        study_add_columns(study, thresholds->comparisons);
        table_column(thresholds->comparisons, 'w', "fastest");
    }
    return thresholds;
}

void thresholds_add(Thresholds *thresholds, size_t point, const PsimThreshold *threshold)
{
    const PsimStudy *study = thresholds->sizes->study;
    PsimThresholdKind kind = threshold->kind;
    PsimCellState state = psim_threshold_has_size(threshold) ? PSIM_CELL_KNOWN
                          : kind != PSIM_THRESHOLD_ERROR     ? PSIM_CELL_NO_ANSWER
                          : threshold->was_skipped           ? PSIM_CELL_SKIPPED
                                                             : PSIM_CELL_FAILED;
    *psim_results_cell(thresholds->sizes, point, threshold->algorithm) =
        (PsimCell){state, .value = (int64_t)threshold->size, .ranks = threshold->ranks};
    thresholds->latest = *threshold;

    g_autofree char *words = threshold_in_words(study, threshold);
    if (thresholds->comparisons) {
        study_add_cells(study, point, thresholds->comparisons);
        table_cells(thresholds->comparisons,
                    kind == PSIM_THRESHOLD_ERROR ? absence_word(state) : words);
    }
    bool speaks_for_itself = kind == PSIM_THRESHOLD_BALANCED || kind == PSIM_THRESHOLD_COMPARED ||
                             (kind == PSIM_THRESHOLD_EFFICIENT && threshold->sizes_failed == 0);
    bool is_news = !(thresholds->kinds_seen & 1U << kind) ||
                   (thresholds->efficiency > 0 && thresholds->notes->len < MOST_NOTES);
    g_autofree char *where = study_point_name(study, point, NULL);
    if (!*where || (!speaks_for_itself && is_news))
        phrases_add(thresholds->notes, "%s%s%s%s", *where ? "at " : "", where, *where ? ": " : "",
                    words);
    thresholds->kinds_seen |= 1U << kind;
}

void thresholds_free(Thresholds *thresholds)
{
    psim_results_free(thresholds->sizes);
    g_clear_pointer(&thresholds->comparisons, table_free);
    g_ptr_array_unref(thresholds->notes);
    g_free(thresholds);
}

/* Between the two largest machines, where the terms of lower order matter least. */
static void report_growth(Report *report, const PsimResults *sizes)
{
    const PsimVariable *ranks = psim_study_ranks(sizes->study);
    if (!ranks || sizes->study->variable_count > 1)
        return;
    g_auto(PsimSlice) slice = psim_results_slice(sizes, ranks, 0);
    const char *label = "growth";
    for (size_t i = 0; i < sizes->series; i++) {
        const PsimCell *low = NULL, *high = NULL;
        for (size_t step = 0; step < slice.steps; step++) {
            const PsimCell *cell = psim_results_cell(sizes, slice.points[step], i);
            if (cell->state == PSIM_CELL_KNOWN && cell->ranks > (high ? high->ranks : 1)) {
                low = high;
                high = cell;
            }
        }
        if (!low)
            continue;
        double power =
            log((double)high->value / (double)low->value) / log((double)high->ranks / low->ranks);
        report_fact(report, label, "from %d to %d ranks, the size for %s grows as p^%s", low->ranks,
                    high->ranks, name_of(sizes->study, i), psim_show_number(power, 3).text);
        label = "";
    }
}

static Report *isoefficiency_report(const Thresholds *thresholds, const GPtrArray *conditions)
{
    const PsimStudy *study = thresholds->sizes->study;
    Report *report = study_report_new(study, false, conditions);
    g_autofree char *names = study_subject(study);
    report->title = g_strdup_printf("The least size for an efficiency of %s, for %s",
                                    psim_show_number(thresholds->efficiency, 6).text, names);
    ResultsView view = {thresholds->sizes, psim_searched_setting(study),
                        psim_searches_keys(study) ? PSIM_UNIT_COUNT : PSIM_UNIT_NUMBER,
                        .kind = thresholds->kind};
    report->why_no_plot = "a curve needs --vary nodes=… and sizes that were found";
    if (study->variable_count > 0) {
        report_section(report, "Table", CARD_WIDE);
        report_add(report, (Block){.table = results_table(&view)});
        report_figure(report, results_figure(&view, report), CARD_WIDE_AND_FIRST);
    }
    report_section(report, "Findings", CARD_WIDE_AND_FIRST);
    report_growth(report, thresholds->sizes);
    for (guint i = 0; i < thresholds->notes->len; i++)
        report_fact(report, study->variable_count > 0 ? "note" : "found", "%s",
                    (const char *)thresholds->notes->pdata[i]);
    return report;
}

Report *thresholds_report(Thresholds *thresholds, const char *subject, const GPtrArray *conditions,
                          const PsimSurvey *survey)
{
    const PsimStudy *study = thresholds->sizes->study;
    if (thresholds->efficiency > 0)
        return isoefficiency_report(thresholds, conditions);
    bool compares = study->algorithm_count > 1;
    Report *report = study_report_new(study, false, conditions);
    g_autofree char *names = study_subject(study);
    report->title = compares ? g_strconcat("Crossovers of ", names, NULL)
                             : g_strconcat("The size n* at which latency equals transfer, for ",
                                           subject ? subject : names, NULL);

    Figure *figure = survey ? survey_figure(survey, &thresholds->latest, report) : NULL;
    if (study->variable_count > 0) {
        ResultsView view = {thresholds->sizes, compares ? "first crossover" : "n*",
                            .unit = psim_searches_keys(study) ? PSIM_UNIT_COUNT : PSIM_UNIT_BYTES,
                            .kind = thresholds->kind};
        report_section(report, "Table", CARD_WIDE);
        report_add(report, (Block){.table = compares ? g_steal_pointer(&thresholds->comparisons)
                                                     : results_table(&view)});
        figure = results_figure(&view, report);
    }
    if (figure)
        figure->append_text = NULL;
    report_figure(report, figure, CARD_WIDE_AND_FIRST);

    report_section(report, "Findings", CARD_WIDE_AND_FIRST);
    if (study->variable_count == 0)
        explain_threshold(study, &thresholds->latest, report);
    if (compares || study->variable_count > 0 ||
        thresholds->latest.kind == PSIM_THRESHOLD_UNBALANCED)
        report_alpha_over_beta(report, study);
    if (!study_family(study))
        report_fact(report, "note", DIFFERENT_PROBLEMS);
    for (guint i = 0; study->variable_count > 0 && i < thresholds->notes->len; i++)
        report_fact(report, "note", "%s", (const char *)thresholds->notes->pdata[i]);
    return report;
}

/* ---- Records ---- */

void record_threshold(Record *record, const PsimThresholdSearch *search, const PsimJob *job,
                      const PsimThreshold *threshold, size_t index)
{
    const PsimStudy *study = search->study;
    bool is_argument = psim_searches_argument(study);
    bool in_keys = psim_searches_keys(study), failed = threshold->kind == PSIM_THRESHOLD_ERROR;
    bool crosses = threshold->crossover_count > 0;
    bool is_balance = !crosses && psim_threshold_has_size(threshold);
    bool has_winner =
        threshold->kind == PSIM_THRESHOLD_COMPARED && (crosses || !threshold->is_tied);
    PsimCrossover crossover =
        crosses ? threshold->crossovers[index]
                : (PsimCrossover){0, threshold->first_winner, threshold->first_winner};
    g_autofree char *words = threshold_in_words(study, threshold);
    record_count_if(record, "threshold_bytes", is_balance && !in_keys && !is_argument,
                    threshold->size);
    record_count_if(record, "threshold_keys", is_balance && in_keys, threshold->size);
    size_t length = record->len;
    record_count_if(record, "threshold_argument", is_balance && is_argument, threshold->size);
    record_real(record, "target_efficiency", search->efficiency > 0 ? search->efficiency : NAN);
    record_real(record, "efficiency",
                search->efficiency > 0 && !failed ? threshold->efficiency : NAN);
    record_mark_appended(record, length);
    record_real(record, "alpha_over_beta_bytes", psim_alpha_over_beta(&job->machine));
    record_count_if(record, "crossover_bytes", crosses && !in_keys, crossover.size);
    record_count_if(record, "crossover_keys", crosses && in_keys, crossover.size);
    record_text(record, "faster_below", has_winner ? name_of(study, crossover.before) : NULL);
    record_text(record, "faster_above", has_winner ? name_of(study, crossover.after) : NULL);
    record_text(record, "finding", failed ? NULL : words);
    record_text(record, "error", failed ? words : NULL);
}
