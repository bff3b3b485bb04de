/* Several algorithms on one machine, side by side. */
#include "report/run/runs.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

#include <math.h>

/* A sort is judged by its speed-up, if it has one, and anything else by its formula. */
typedef enum { BY_FORMULA, BY_SPEEDUP, BY_TIME_ALONE } Comparison;

static const char *verdict_word(const PsimOutcome *outcome)
{
    if (outcome->verdict == PSIM_UNVERIFIED)
        return outcome->sizes_only ? "sizes only" : "not verified";
    return outcome->verdict == PSIM_VERIFIED ? "verified" : "WRONG";
}

/* The bound, by the summary's name for that part of the path. */
static void add_bound(Table *table, const PsimResult *result)
{
    PsimBound bound = psim_bound(result);
    if (!bound.name)
        table_cells(table, "");
    else
        table_cell(table, "%s %s", g_str_equal(bound.name, "bandwidth") ? "transfer" : bound.name,
                   psim_show_share((uint64_t)bound.time, (uint64_t)result->time).text);
}

/* A formula that is not the time is followed by letters, which stand for the notes on why. */
static void add_inexact_formula(Table *table, const PsimJobRun *run, GPtrArray *notes)
{
    Causes causes = causes_of_difference(run);
    for (int i = 0; i < causes.count; i++)
        if (!g_ptr_array_find_with_equal_func(notes, causes.phrases[i], g_str_equal, NULL))
            g_ptr_array_add(notes, (void *)causes.phrases[i]);
    g_autoptr(GString) letters = g_string_new(NULL);
    for (guint note = 0; note < notes->len; note++)
        if (g_strv_contains(causes.phrases, notes->pdata[note]))
            g_string_append_c(letters, (char)('a' + note));
    g_string_append_c(g_string_prepend(letters, " ("), ')');
    table_time_with(table, (double)run->outcome.formula.time, NAN, letters->str);
}

static void add_formula(Table *table, const PsimJobRun *run, GPtrArray *notes)
{
    if (!run->outcome.formula.text)
        table_cell(table, "-");
    else if (run->outcome.formula.time == run->outcome.result.time)
        table_cell(table, "exact");
    else if (differs_only_by_rounding(run))
        table_time(table, run->outcome.formula.time);
    else
        add_inexact_formula(table, run, notes);
}

static void add_speedup(Table *table, const PsimJobRun *run)
{
    double speedup = psim_speedup(run, run->outcome.sort.sequential_time);
    table_cell(table, "%s", isnan(speedup) ? "-" : psim_show_number(speedup, 3).text);
}

static void add_row(Table *table, const PsimJobRun *run, size_t place, PsimTime best,
                    Comparison comparison, GPtrArray *notes)
{
    const PsimResult *result = &run->outcome.result;
    const char *name = run->job.algorithm->name;
    table_cell(table, "%zu", place);
    if (run->outcome.pieces > 0)
        table_cell(table, "%s, k = %s", name, psim_show_count(run->outcome.pieces).text);
    else
        table_cell(table, "%s", name);
    table_time(table, psim_timed(run));
    table_cell(table, "%s",
               best > 0 ? psim_show_number((double)psim_timed(run) / (double)best, 3).text : "-");
    if (comparison == BY_FORMULA)
        add_formula(table, run, notes);
    else if (comparison == BY_SPEEDUP)
        add_speedup(table, run);
    add_bound(table, result);
    table_cell(table, "%s", verdict_word(&run->outcome));
}

/* All that the runs of a family say about their workloads, since a setting may apply to only some
 * of them; to be freed. The table has their pieces. */
static char *shared_workload(const PsimJobRun *runs, size_t count, const PsimFamily *family)
{
    g_autoptr(GPtrArray) said = phrases_new();
    for (size_t i = 0; i < count; i++) {
        if (runs[i].error || runs[i].job.algorithm->family != family)
            continue;
        g_autoptr(GPtrArray) phrases = workload_phrases(&runs[i], false);
        for (guint j = 0; j < phrases->len; j++)
            if (!g_ptr_array_find_with_equal_func(said, phrases->pdata[j], g_str_equal, NULL))
                g_ptr_array_add(said, g_strdup(phrases->pdata[j]));
    }
    return phrases_join(said);
}

/* The workload is stated once for each family, since they read --bytes differently. */
static void add_workloads(Report *report, const PsimJobRun *runs, size_t count)
{
    g_autoptr(GHashTable) families = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const PsimFamily *family = runs[i].job.algorithm->family;
        if (runs[i].error || !g_hash_table_add(families, (void *)family))
            continue;
        g_autofree char *workload = shared_workload(runs, count, family);
        report_fact(report, "workload", "%s%s%s", family->name, *workload ? ": " : "", workload);
        report_lower_bound(report, &runs[i]);
    }
}

static const PsimNodeRule *broken_rule(const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    return psim_admits_nodes(job->algorithm, psim_ranks(job)) ? NULL : job->algorithm->nodes;
}

/* One line for all the runs that break a rule. The table has the algorithms that would do. */
static void add_unfit(Report *report, const PsimJobRun *runs, size_t count,
                      const PsimNodeRule *rule)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        if (broken_rule(&runs[i]) == rule)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   runs[i].job.algorithm->name);
    g_autofree char *advice = psim_node_rule_advice(rule, psim_ranks(&runs->job));
    report_fact(report, "skipped", "%s: p must be %s", names->str, advice);
}

static void add_errors(Report *report, const PsimJobRun *runs, size_t count)
{
    g_autoptr(GHashTable) rules_told = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const PsimNodeRule *rule = broken_rule(&runs[i]);
        const char *name = runs[i].job.algorithm->name;
        const char *reason = runs[i].error->message;
        bool names_itself = g_str_has_prefix(reason, name);
        if (!rule)
            report_fact(report, psim_is_refusal(runs[i].error) ? "skipped" : "failed", "%s%s%s",
                        names_itself ? "" : name, names_itself ? "" : ": ", reason);
        else if (g_hash_table_add(rules_told, (void *)rule))
            add_unfit(report, runs, count, rule);
    }
}

static Comparison comparison_for(const PsimJobRun *fastest)
{
    if (!fastest->outcome.sort.is_sort)
        return BY_FORMULA;
    return psim_computing_is_free(&fastest->job.machine) ? BY_TIME_ALONE : BY_SPEEDUP;
}

static const PsimFamily *shared_family(const PsimJobRun *runs, size_t count)
{
    const PsimFamily *family = runs->job.algorithm->family;
    for (size_t i = 1; i < count; i++)
        if (!g_str_equal(runs[i].job.algorithm->family->name, family->name))
            return NULL;
    return family;
}

static void add_ranking(Report *report, const PsimJobRun *runs, size_t count)
{
    Comparison comparison = comparison_for(runs);
    report_section(report, "Ranking", CARD_WIDE_AND_FIRST);
    Table *table = report_table(report, comparison == BY_TIME_ALONE ? "rlrrll" : "rlrrrll", NULL);
    table_cells(table, "", "algorithm", "time", "÷ best");
    if (comparison != BY_TIME_ALONE)
        table_cell(table, comparison == BY_SPEEDUP ? "speed-up" : "formula");
    table_cells(table, "mostly", "result");

    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    size_t place = 0, ranked = 0;
    for (; ranked < count && !runs[ranked].error; ranked++) {
        if (ranked == 0 || psim_timed(&runs[ranked]) != psim_timed(&runs[ranked - 1]))
            place = ranked + 1;
        add_row(table, &runs[ranked], place, psim_timed(runs), comparison, notes);
    }

    report_section(report, "Notes", CARD_NARROW);
    if (comparison == BY_TIME_ALONE)
        report_fact(report, "speed-up", NO_SPEEDUP);
    for (guint i = 0; i < notes->len; i++)
        report_fact(report, i == 0 ? "difference" : "", "(%c) %s", (char)('a' + i),
                    (const char *)notes->pdata[i]);
    if (!shared_family(runs, count))
        report_fact(report, "note", DIFFERENT_PROBLEMS);
    add_errors(report, runs + ranked, count - ranked);
}

static void set_titles(Report *report, const PsimJobRun *runs, size_t count)
{
    const PsimFamily *family = shared_family(runs, count);
    report->title = g_strdup_printf("%zu algorithms%s%s", count, family ? " for " : "",
                                    family ? family->name : "");
    report->subtitle = psim_machine_describe(&runs->job.machine);
}

Report *ranking_report(const PsimJobRun *runs, size_t count)
{
    Report *report = report_new();
    set_titles(report, runs, count);
    report_section(report, "Machine and workload", CARD_NARROW);
    report_machine(report, &runs->job.machine, NULL);
    add_workloads(report, runs, count);
    report_figure(report, ranking_plot(runs, count), CARD_WIDE_AND_FIRST);
    add_ranking(report, runs, count);
    return report;
}
