/* psim sweep: every algorithm at every combination of some settings. */
#include "cli/study/sweep.h"

#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "cli/study/outlets.h"

/* To be freed. */
static char *misses_in_words(const Study *study, const char *who, const Misses *misses)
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
static bool all_missed_alike(const Study *study, const Misses *misses)
{
    for (guint i = 1; i < study->algorithms->len; i++)
        if (misses[i].count != misses->count || misses[i].first_point != misses->first_point ||
            (misses->count > 0 && !g_str_equal(misses[i].first->message, misses->first->message)))
            return false;
    return study->algorithms->len > 1;
}

/* On the sheet, and on standard error if that is not printed. */
static void tell_misses(const Study *study, const Misses *misses, const char *label, Sheet *sheet)
{
    bool are_alike = all_missed_alike(study, misses);
    for (guint i = 0; i < (are_alike ? 1 : study->algorithms->len); i++) {
        if (misses[i].count == 0)
            continue;
        const char *who = are_alike ? "each algorithm" : study_algorithm(study, i)->name;
        g_autofree char *words = misses_in_words(study, who, &misses[i]);
        if (sheet)
            sheet_finding(sheet, label, "%s", words);
        if (study->setup.settings.format != RECORD_TEXT)
            console_note("%s %s", label, words);
    }
}

static bool check_none(const Study *study, const Misses *misses, const char *label, GError **error)
{
    for (guint i = 0; i < study->algorithms->len; i++) {
        if (misses[i].count == 0)
            continue;
        g_autofree char *words =
            misses_in_words(study, study_algorithm(study, i)->name, &misses[i]);
        return psim_refuse(error, misses[i].first->code, "%s %s", label, words);
    }
    return true;
}

static void explain_speedups(const Results *results, Sheet *sheet)
{
    const Study *study = results->study;
    guint sorts = 0;
    for (guint i = 0; i < study->algorithms->len; i++)
        sorts += g_str_equal(study_algorithm(study, i)->family->name, "sort");
    if (results_have_speedups(results))
        sheet_finding(sheet, "speed-up", "against %s on one node",
                      sorts == 0 ? "its own run"
                      : sorts == study->algorithms->len
                          ? "the best sort"
                          : "its own run, or for a sort the best sort,");
    else if (sorts > 0 && study_range(study, "nodes") && !study_range(study, "node-rate") &&
             psim_computing_is_free(&sheet->settings->job.machine))
        sheet_finding(sheet, "speed-up",
                      "none, as computing is free: give --node-rate, such as 1Gop/s");
}

static Sheet *new_sheet(const Results *results, bool is_whole, bool with_plot)
{
    const Study *study = results->study;
    const Settings *settings = &study->setup.settings;
    Sheet *sheet = sheet_new(settings);
    g_autofree char *subject = study_subject(study);
    sheet->title = g_strdup_printf("Simulated time of %s", subject);
    sheet->conditions = study_conditions(study, true);
    results_tabulate(results, sheet);
    if (is_whole) {
        results_draw(results, with_plot, sheet);
        results_name_winners(results, sheet);
    } else {
        sheet->why_no_plot = settings->shard.count > 1 ? "a shard has only some of the runs"
                                                       : "the sweep was cut short";
        sheet_finding(sheet, "incomplete", "%s", sheet->why_no_plot);
    }
    if (settings->repeat > 1)
        sheet_finding(sheet, "repeats",
                      "each time is the mean over %s seeds ± its 95%% confidence "
                      "interval",
                      psim_show_count(settings->repeat).text);
    explain_speedups(results, sheet);
    return sheet;
}

/* A failed run fails the command, and so does a whole sweep of nothing but skipped ones. */
static bool check_runs(const Sweep *runs, bool is_whole, GError **error)
{
    return check_none(runs->study, runs->failed, "failed:", error) &&
           (!is_whole || runs->finished > 0 ||
            check_none(runs->study, runs->skipped, "skipped all", error));
}

static bool sweep(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(Study) study = {0};
    g_auto(Outlets) outlets = {0};
    const Settings *settings = &study.setup.settings;
    if (!study_read(&study, line, operands, NULL, error) || !sweep_check(&study, error) ||
        (settings->plot && !results_check_drawable(&study, study.algorithms->len, error)) ||
        !outlets_open(&outlets, settings, line->given, error))
        return false;

    g_autoptr(Results) results =
        outlets.wants_sheet ? results_new(&study, "time", PSIM_UNIT_TIME, NULL) : NULL;
    g_auto(Sweep) runs = {
        .study = &study,
        .records = settings->format == RECORD_TEXT ? NULL : outlets.results,
        .results = results,
    };
    /* Whatever cuts the sweep short, the rows that it has finished are kept. */
    g_autoptr(GError) stop = NULL;
    bool is_whole = sweep_run(&runs, &stop) && settings->shard.count == 1;
    if (is_whole && runs.finished == 0 && settings->format == RECORD_TEXT)
        return check_runs(&runs, is_whole, error);
    if (is_whole && results)
        sweep_analyse(&study, results, &stop);

    g_autoptr(Sheet) sheet = results ? new_sheet(results, is_whole, outlets.wants_plot) : NULL;
    tell_misses(&study, runs.skipped, "skipped", sheet);
    tell_misses(&study, runs.failed, "failed", sheet);
    if (!outlets_close(&outlets, sheet, error))
        return false;
    if (stop) {
        g_propagate_error(error, g_steal_pointer(&stop));
        return false;
    }
    return check_runs(&runs, is_whole, error);
}

const Command sweep_command = {
    .name = "sweep",
    .usage = "sweep [MACHINE] --algo NAME[,NAME...] --vary SETTING=RANGE [--vary ...]",
    .summary = "simulate every combination of some settings",
    .example = "sweep datacenter --algo allreduce -p 64 --vary bytes=8B..8MB:x4",
    .run = sweep,
};
