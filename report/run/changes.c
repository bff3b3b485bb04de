#include "report/run/changes.h"

#include "sim/units.h"

/* ---- Reruns ---- */

/* A change that records lack is shown only where it can matter. */
static bool is_shown(size_t index, const PsimRun *runs, size_t count)
{
    bool matters = psim_changes[index].name != NULL;
    for (const PsimRun *run = runs; run < runs + count && !run->error; run++)
        matters |= !run->what_if.after[index].is_moot;
    return matters && psim_change_is_offered(&psim_changes[index], &runs->job);
}

static void add_speedup(Table *table, const PsimRun *run, PsimRerun rerun)
{
    PsimTime time = run->outcome.result.time;
    if (!rerun.is_known || (rerun.time == 0 && time > 0))
        table_cells(table, "-");
    else
        table_cell(
            table, "%s×",
            psim_show_number(time == rerun.time ? 1 : (double)time / (double)rerun.time, 3).text);
}

static void add_rerun(Table *table, const PsimRun *run, size_t index)
{
    PsimRerun rerun = run->what_if.after[index];
    PsimTime gain = run->outcome.result.time - rerun.time;
    table_cells(table, psim_changes[index].phrase,
                rerun.is_known ? psim_show_time(rerun.time).text : "-");
    add_speedup(table, run, rerun);
    if (!rerun.is_known)
        table_cells(table, "this run did not finish");
    else if (gain == 0)
        table_cells(table, rerun.is_moot ? "it is free, or not used" : "no gain");
    else
        table_cell(table, "%s %s", gain > 0 ? "saves" : "costs",
                   psim_show_time_briefly(ABS(gain)).text);
}

void report_what_if(Report *report, const PsimRun *run)
{
    if (run->what_if.does_not_repeat) {
        report_fact(report, "what if",
                    "not known, as the program's time changes when it is run again: do not use "
                    "--compute host, or let it read files that it writes");
        return;
    }
    report_section(report, "What if", CARD_NARROW);
    Table *table = report_table(report, "lrrl", "what if, found by running again with one change");
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
        if (is_shown(i, run, 1))
            add_rerun(table, run, i);
}

void report_what_if_ranking(Report *report, const PsimRun *runs, size_t count)
{
    report_section(report, "What if", CARD_WIDE);
    Table *table = report_table(
        report, "", "what if: the speed-up with each limit twice as good, found by running again");
    table_column(table, 'l', "algorithm");
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
        if (is_shown(i, runs, count))
            table_column(table, 'r', psim_changes[i].heading);
    for (const PsimRun *run = runs; run < runs + count && !run->error; run++) {
        table_cells(table, run->job.algorithm->name);
        for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
            if (is_shown(i, runs, count))
                add_speedup(table, run, run->what_if.after[i]);
    }
}

/* ---- The best change ---- */

/* Where easing the bound is not the best change, a reader would take that for a contradiction. */
static void compare_with_bound(Report *report, const PsimRun *run, const PsimTime *savings,
                               size_t best)
{
    PsimBound bound = psim_bound(&run->outcome.result);
    size_t own = 0;
    while (own < PSIM_CHANGE_COUNT && g_strcmp0(psim_changes[own].name, bound.name) != 0)
        own++;
    if (own < PSIM_CHANGE_COUNT && savings[own] >= savings[best])
        return;
    if (own == PSIM_CHANGE_COUNT || savings[own] <= 0)
        report_fact(report, "",
                    "%s is the largest part of the path, but no change here shortens it",
                    bound.phrase);
    else
        report_fact(report, "", "%s is the largest part of the path, but %s gains only %s%s",
                    bound.phrase, psim_changes[own].phrase,
                    psim_show_time_briefly(savings[own]).text,
                    savings[own] < bound.time / 3 ? ", as another cost then takes over" : "");
}

void report_best_change(Report *report, const PsimRun *run, const PsimTime *path_savings)
{
    PsimTime time = run->outcome.result.time, savings[PSIM_CHANGE_COUNT] = {0};
    bool was_rerun = run->what_if.is_asked && !run->what_if.does_not_repeat;
    size_t best = 0;
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++) {
        if (was_rerun && run->what_if.after[i].is_known)
            savings[i] = time - run->what_if.after[i].time;
        else if (!was_rerun && path_savings)
            savings[i] = path_savings[i];
        best = savings[i] > savings[best] ? i : best;
    }
    if (savings[best] <= 0)
        return;
    PsimJob changed = run->job;
    g_autoptr(GString) flags = g_string_new(NULL);
    psim_changes[best].make(&changed, flags);
    report_fact(report, "best change", "%s saves %s%s (%s): try%s", psim_changes[best].phrase,
                was_rerun ? "" : "up to ", psim_show_time_briefly(savings[best]).text,
                psim_show_share((uint64_t)savings[best], (uint64_t)time).text, flags->str);
    compare_with_bound(report, run, savings, best);
}
