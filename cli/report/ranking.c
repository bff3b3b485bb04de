/* Several algorithms on one machine, side by side. */
#include "cli/output/layout.h"
#include "cli/report/bound.h"
#include "cli/report/path_parts.h"
#include "cli/report/sort_measures.h"
#include "cli/report/summary.h"
#include "sim/units.h"

#include <math.h>

/* A sort is judged by its speed-up, if it has one, and anything else by its formula. */
typedef enum { BY_FORMULA, BY_SPEEDUP, BY_TIME_ALONE } Yardstick;

static const char *verdict_word(const PsimOutcome *outcome)
{
    if (outcome->verdict == PSIM_UNVERIFIED)
        return outcome->sizes_only ? "sizes only" : "not verified";
    return outcome->verdict == PSIM_VERIFIED ? "verified" : "WRONG";
}

/* The name of whatever takes most of the critical path, with its share. */
static void add_largest_share(Table *table, const PsimResult *result)
{
    const PsimPath *path = &result->path;
    int largest = 0;
    for (int part = 1; part < PATH_PARTS; part++)
        largest = path_part(path, part) > path_part(path, largest) ? part : largest;
    Bound most = {.name = path_part_name(largest), .time = path_part(path, largest)};
    if (g_strcmp0(run_bound(result).name, "memory") == 0)
        most = run_bound(result);
    if (result->time == 0)
        table_cell(table, "%s", "");
    else
        table_cell(table, "%s %s", most.name,
                   psim_show_share((uint64_t)most.time, (uint64_t)result->time).text);
}

/* A formula that is not the time is followed by letters, which stand for the notes on why. */
static void add_inexact_formula(Table *table, const Run *run, GPtrArray *notes)
{
    Causes causes = causes_of_difference(run);
    for (int i = 0; i < causes.count; i++)
        if (!g_ptr_array_find_with_equal_func(notes, causes.phrases[i], g_str_equal, NULL))
            g_ptr_array_add(notes, (void *)causes.phrases[i]);
    g_autoptr(GString) letters = g_string_new(NULL);
    for (guint note = 0; note < notes->len; note++)
        if (g_strv_contains(causes.phrases, notes->pdata[note]))
            g_string_append_c(letters, (char)('a' + note));
    table_cell(table, "%s (%s)", psim_show_time_briefly(run->outcome.formula.time).text,
               letters->str);
}

static void add_formula(Table *table, const Run *run, GPtrArray *notes)
{
    if (!run->outcome.formula.text)
        table_cell(table, "-");
    else if (run->outcome.formula.time == run->outcome.result.time)
        table_cell(table, "exact");
    else
        add_inexact_formula(table, run, notes);
}

static void add_speedup(Table *table, const Run *run)
{
    double speedup = sort_speedup(run, run->outcome.sort.sequential_time);
    table_cell(table, "%s", isnan(speedup) ? "-" : psim_show_number(speedup, 3).text);
}

static void add_row(Table *table, const Run *run, size_t place, PsimTime best, Yardstick yardstick,
                    GPtrArray *notes)
{
    const PsimResult *result = &run->outcome.result;
    const char *name = run->settings.job.algorithm->name;
    table_cell(table, "%zu", place);
    if (run->outcome.pieces > 0)
        table_cell(table, "%s, k = %s", name, psim_show_count(run->outcome.pieces).text);
    else
        table_cell(table, "%s", name);
    table_cell(table, "%s", psim_show_time(result->time).text);
    table_cell(table, "%s",
               best > 0 ? psim_show_number((double)result->time / (double)best, 3).text : "-");
    if (yardstick == BY_FORMULA)
        add_formula(table, run, notes);
    else if (yardstick == BY_SPEEDUP)
        add_speedup(table, run);
    add_largest_share(table, result);
    table_cell(table, "%s", verdict_word(&run->outcome));
}

/* All that the runs of a family say about their workloads, since a setting may apply to only some
 * of them; to be freed. The table has their pieces. */
static char *shared_workload(const Run *runs, size_t count, const PsimFamily *family)
{
    g_autoptr(GPtrArray) said = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        if (runs[i].error || runs[i].settings.job.algorithm->family != family)
            continue;
        Run uncut = runs[i];
        uncut.outcome.pieces = 0;
        g_autofree char *workload = workload_in_words(&uncut);
        g_auto(GStrv) phrases = g_strsplit(workload, ", ", -1);
        for (char **phrase = phrases; *phrase; phrase++)
            if (!g_ptr_array_find_with_equal_func(said, *phrase, g_str_equal, NULL))
                g_ptr_array_add(said, g_strdup(*phrase));
    }
    g_ptr_array_add(said, NULL);
    return g_strjoinv(", ", (char **)said->pdata);
}

/* The workload is stated once for each family, since they read --bytes differently. */
static void append_workloads(GString *page, const Run *runs, size_t count)
{
    g_autoptr(GHashTable) families = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const PsimFamily *family = runs[i].settings.job.algorithm->family;
        if (runs[i].error || !g_hash_table_add(families, (void *)family))
            continue;
        g_autofree char *workload = shared_workload(runs, count, family);
        append_labelled(page, "workload", "%s%s%s", family->name, *workload ? ": " : "", workload);
        append_lower_bound(page, &runs[i]);
    }
}

void append_ranking_setting(GString *page, const Run *runs, size_t count)
{
    append_machine(page, &runs[0].settings.job.machine);
    append_workloads(page, runs, count);
}

static const PsimNodeRule *broken_rule(const Run *run)
{
    const PsimJob *job = &run->settings.job;
    return psim_admits_nodes(job->algorithm, psim_ranks(job)) ? NULL : job->algorithm->nodes;
}

/* One line for all the runs that break a rule. The table has the algorithms that would do. */
static void append_unfit(GString *page, const Run *runs, size_t count, const PsimNodeRule *rule)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        if (broken_rule(&runs[i]) == rule)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   runs[i].settings.job.algorithm->name);
    g_autofree char *advice = psim_node_rule_advice(rule, psim_ranks(&runs->settings.job));
    append_labelled(page, "skipped", "%s: p must be %s", names->str, advice);
}

static void append_errors(GString *page, const Run *runs, size_t count)
{
    g_autoptr(GHashTable) rules_told = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const PsimNodeRule *rule = broken_rule(&runs[i]);
        const char *name = runs[i].settings.job.algorithm->name;
        const char *reason = runs[i].error->message;
        bool names_itself = g_str_has_prefix(reason, name);
        if (!rule)
            append_labelled(page, run_was_skipped(&runs[i]) ? "skipped" : "failed", "%s%s%s",
                            names_itself ? "" : name, names_itself ? "" : ": ", reason);
        else if (g_hash_table_add(rules_told, (void *)rule))
            append_unfit(page, runs, count, rule);
    }
}

static Yardstick yardstick_for(const Run *fastest)
{
    if (!has_sorted(fastest))
        return BY_FORMULA;
    return psim_computing_is_free(&fastest->settings.job.machine) ? BY_TIME_ALONE : BY_SPEEDUP;
}

Table *ranking_table(const Run *runs, size_t count, GString *page)
{
    Yardstick yardstick = yardstick_for(runs);
    Table *table = table_new(yardstick == BY_TIME_ALONE ? "rlrrll" : "rlrrrll");
    table_cells(table, (const char *[]){"", "algorithm", "time", "÷ best", NULL});
    if (yardstick != BY_TIME_ALONE)
        table_cell(table, yardstick == BY_SPEEDUP ? "speed-up" : "formula");
    table_cells(table, (const char *[]){"mostly", "result", NULL});

    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    size_t place = 0, ranked = 0;
    for (; ranked < count && !runs[ranked].error; ranked++) {
        if (ranked == 0 || runs[ranked].outcome.result.time != runs[ranked - 1].outcome.result.time)
            place = ranked + 1;
        add_row(table, &runs[ranked], place, runs[0].outcome.result.time, yardstick, notes);
    }

    if (yardstick == BY_TIME_ALONE)
        append_lack_of_speedup(page);
    for (guint i = 0; i < notes->len; i++)
        append_labelled(page, i == 0 ? "difference" : "", "(%c) %s", (char)('a' + i),
                        (const char *)notes->pdata[i]);
    append_errors(page, runs + ranked, count - ranked);
    return table;
}

void append_ranking(GString *page, const Run *runs, size_t count)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(Table) table = ranking_table(runs, count, notes);
    append_ranking_setting(page, runs, count);
    table_append(table, g_string_append_c(page, '\n'), 0);
    if (notes->len > 0)
        g_string_append_printf(page, "\n%s", notes->str);
}
