/* Why a run took as long as it did, and what would shorten it. */
#include "report/run/runs.h"
#include "sim/units.h"

/* ---- The critical path ---- */

static void describe_transfer(GString *words, const PsimTrace *trace, const PsimStep *step)
{
    PsimStepRanks ends = psim_trace_step_ranks(trace, step);
    bool passes_nodes = !psim_hosts_are_ranks(&trace->machine);
    bool from_idle = passes_nodes && psim_trace_rank(trace, step->node) == PSIM_NOBODY;
    bool to_idle = passes_nodes && psim_trace_rank(trace, step->to) == PSIM_NOBODY;
    g_string_append_printf(words, "%s %d %s %s to %s %d", from_idle ? "node" : "rank",
                           from_idle ? step->node : ends.from,
                           ends.from == step->rank && !from_idle ? "sends" : "forwards",
                           psim_show_size_briefly(step->bytes).text, to_idle ? "node" : "rank",
                           to_idle ? step->to : ends.to);
    if (ends.to != step->destination)
        g_string_append_printf(words, ", bound for %d", step->destination);
    if (step->level != PSIM_BETWEEN_NODES)
        g_string_append_printf(words, " within node %d", step->node);
    if (step->hops > 1)
        g_string_append_printf(words, " over %d hops", step->hops);
    if (step->ready < step->start)
        g_string_append_printf(words, ", queued for %s",
                               psim_show_time_briefly(step->start - step->ready).text);
}

static void describe_booking(GString *words, const PsimTrace *trace, const PsimStep *step)
{
    g_autofree char *resource = booked_resource_name(trace, step);
    g_string_append_printf(words, "%s from rank %d to rank %d holds %s",
                           psim_show_size_briefly(step->bytes).text, step->rank, step->destination,
                           resource);
}

static void add_step(Table *table, const PsimTrace *trace, const PsimStep *step)
{
    g_autoptr(GString) words = g_string_new(step->phase);
    g_string_append(words, *step->phase ? ": " : "");
    if (step->kind == PSIM_STEP_TRANSFER)
        describe_transfer(words, trace, step);
    else if (step->kind == PSIM_STEP_BOOKING)
        describe_booking(words, trace, step);
    else if (step->kind == PSIM_STEP_OVERHEAD)
        g_string_append_printf(words, "rank %d pays a message's overhead", step->rank);
    else if (step->kind == PSIM_STEP_LINK)
        g_string_append_printf(words, "rank %d copies %s over its accelerator's link", step->rank,
                               psim_show_size_briefly(step->bytes).text);
    else
        g_string_append_printf(words, "rank %d %s%s", step->rank,
                               step->kind == PSIM_STEP_IDLE ? "sleeps or polls"
                               : step->misses > 0           ? "waits for its cache misses"
                                                            : "computes",
                               step->on_accelerator ? " on its accelerator" : "");
    if (step->in_background)
        g_string_append(words, " in the background");
    table_time(table, step->start);
    table_time(table, step->end - step->start);
    table_cell(table, "%s", words->str);
}

void report_critical_steps(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                           guint most_rows)
{
    g_autoptr(GPtrArray) steps = psim_trace_critical_steps(trace, run);
    uint64_t count = psim_paths_critical(trace->paths, &run->outcome.result)->steps;
    guint last = count > most_rows && count == steps->len ? most_rows / 3 : 0;
    guint first = MIN(steps->len, count > most_rows ? most_rows - last - 1 : most_rows);

    report_section(report, "The critical path", CARD_NARROW);
    Table *table =
        report_table(report, "rrw", "the critical path: each step waits for the one before");
    table_cells(table, "at", "for", "step");
    for (guint i = 0; i < first; i++)
        add_step(table, trace, steps->pdata[i]);
    if (first + last < count) {
        table_cells(table, "", "");
        table_cell(table, "… %s more step%s", psim_show_count(count - first - last).text,
                   count - first - last == 1 ? "" : "s");
    }
    for (guint i = steps->len - last; i < steps->len; i++)
        add_step(table, trace, steps->pdata[i]);
}

/* ---- Reruns ---- */

/* A change that records lack is shown only where it can matter. */
static bool is_shown(size_t index, const PsimJobRun *runs, size_t count)
{
    bool matters = psim_changes[index].name != NULL;
    for (const PsimJobRun *run = runs; run < runs + count && !run->error; run++)
        matters |= !run->what_if.after[index].is_moot;
    return matters && psim_change_is_offered(&psim_changes[index], &runs->job);
}

static void add_speedup(Table *table, const PsimJobRun *run, PsimRerun rerun)
{
    PsimTime time = run->outcome.result.time;
    if (!rerun.is_known || (rerun.time == 0 && time > 0))
        table_cells(table, "-");
    else
        table_cell(
            table, "%s×",
            psim_show_number(time == rerun.time ? 1 : (double)time / (double)rerun.time, 3).text);
}

static void add_rerun(Table *table, const PsimJobRun *run, size_t index)
{
    PsimRerun rerun = run->what_if.after[index];
    PsimTime gain = run->outcome.result.time - rerun.time;
    table_cells(table, psim_changes[index].phrase);
    if (rerun.is_known)
        table_time(table, rerun.time);
    else
        table_cells(table, "-");
    add_speedup(table, run, rerun);
    if (!rerun.is_known)
        table_cells(table, "this run did not finish");
    else if (gain == 0)
        table_cells(table, rerun.is_moot ? "it is free, or not used" : "no gain");
    else
        table_cell(table, "%s %s", gain > 0 ? "saves" : "costs",
                   psim_show_time_briefly(ABS(gain)).text);
}

void report_what_if(Report *report, const PsimJobRun *run)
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

void report_what_if_ranking(Report *report, const PsimJobRun *runs, size_t count)
{
    report_section(report, "What if", CARD_WIDE);
    Table *table = report_table(
        report, "", "what if: the speed-up with each limit twice as good, found by running again");
    table_column(table, 'l', "algorithm");
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
        if (is_shown(i, runs, count))
            table_column(table, 'r', psim_changes[i].heading);
    for (const PsimJobRun *run = runs; run < runs + count && !run->error; run++) {
        table_cells(table, run->job.algorithm->name);
        for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
            if (is_shown(i, runs, count))
                add_speedup(table, run, run->what_if.after[i]);
    }
}

/* ---- The best change ---- */

/* Where easing the bound is not the best change, a reader would take that for a contradiction. */
static void compare_with_bound(Report *report, const PsimJobRun *run, const PsimTime *savings,
                               size_t best)
{
    PsimBound bound = psim_bound(&run->outcome.result);
    const PsimWorkTotals *work = &run->outcome.result.work;
    bool is_misses = g_strcmp0(bound.name, "memory") == 0 &&
                     2 * work->miss_time > psim_all_work(work).memory_bound;
    const char *name = is_misses ? "misses" : bound.name;
    size_t own = 0;
    while (own < PSIM_CHANGE_COUNT && g_strcmp0(psim_changes[own].heading, name) != 0)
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

void report_best_change(Report *report, const PsimJobRun *run, const PsimTime *path_savings)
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
