/* Why a run took as long as it did, and what would shorten it. */
#include "report/run/runs.h"
#include "sim/units.h"

/* ---- The critical path ---- */

static void add_term(GString *sum, const char *amount, const char *unit)
{
    g_string_append_printf(sum, "%s%s%s", sum->len > 0 ? " + " : "", amount, unit);
}

static void add_time_term(GString *sum, PsimTime time, const char *unit)
{
    if (time > 0)
        add_term(sum, psim_show_time_briefly(time).text, unit);
}

static void add_cost(Table *table, const PsimPath *path, const PsimMachine *machine)
{
    g_autoptr(GString) sum = g_string_new(NULL);
    if (path->transfers > 0) {
        add_term(sum, psim_show_count(path->transfers).text, "·α");
        add_term(sum, psim_show_size(path->bytes).text, "·β");
    }
    add_time_term(sum, path->latency - (PsimTime)path->transfers * machine->alpha, " hop latency");
    add_time_term(sum, path->compute, " compute");
    add_time_term(sum, path->link, " link");
    add_time_term(sum, path->idle, " idle");
    table_cell(table, "%s", sum->len > 0 ? sum->str : "nothing");
}

static void add_phase(Table *table, const char *name, const PsimPath *path, const PsimJobRun *run)
{
    uint64_t whole = (uint64_t)run->outcome.result.time;
    table_cell(table, "%s", name);
    table_time(table, psim_path_time(path));
    table_cell(table, "%s", psim_show_share((uint64_t)psim_path_time(path), whole).text);
    add_cost(table, path, &run->job.machine);
}

static void add_phases(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    const PsimPathSums *sums = psim_paths_critical(trace->paths, &run->outcome.result);
    Table *table = report_table(report, "lrrw", "the critical path by phase");
    table_cells(table, "phase", "time", "share", "cost");
    for (int phase = 0; phase < sums->phase_count; phase++) {
        const char *name = psim_paths_phase_name(trace->paths, phase);
        if (psim_path_time(&sums->phases[phase]) > 0 && (*name || sums->phase_count > 1))
            add_phase(table, *name ? name : "(unnamed)", &sums->phases[phase], run);
    }
    add_phase(table, "whole run", &run->outcome.result.path, run);
}

static void describe_transfer(GString *words, const PsimTrace *trace, const PsimStep *step)
{
    int from = psim_trace_rank(trace, step->node);
    int to = psim_trace_rank(trace, step->to);
    g_string_append_printf(words, "rank %d %s %s to rank %d", from,
                           from == step->rank ? "sends" : "forwards",
                           psim_show_size_briefly(step->bytes).text, to);
    if (to != step->destination)
        g_string_append_printf(words, ", bound for %d", step->destination);
    if (step->hops > 1)
        g_string_append_printf(words, " over %d hops", step->hops);
    if (step->ready < step->start)
        g_string_append_printf(words, ", queued for %s",
                               psim_show_time_briefly(step->start - step->ready).text);
}

static void add_step(Table *table, const PsimTrace *trace, const PsimStep *step)
{
    g_autoptr(GString) words = g_string_new(step->phase);
    g_string_append(words, *step->phase ? ": " : "");
    if (step->kind == PSIM_STEP_TRANSFER)
        describe_transfer(words, trace, step);
    else if (step->kind == PSIM_STEP_LINK)
        g_string_append_printf(words, "rank %d copies %s over its accelerator's link", step->rank,
                               psim_show_size_briefly(step->bytes).text);
    else
        g_string_append_printf(words, "rank %d %s%s", step->rank,
                               step->kind == PSIM_STEP_IDLE ? "sleeps or polls" : "computes",
                               step->on_accelerator ? " on its accelerator" : "");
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

/* ---- Bottlenecks ---- */

static PsimText node_name(const PsimTrace *trace, int node)
{
    PsimText name;
    if (psim_trace_rank(trace, node) == node)
        g_snprintf(name.text, sizeof name.text, "node %d", node);
    else
        g_snprintf(name.text, sizeof name.text, "node %d (rank %d)", node,
                   psim_trace_rank(trace, node));
    return name;
}

static PsimText share_of_run(const PsimTrace *trace, PsimTime time)
{
    return psim_show_share((uint64_t)time, (uint64_t)trace->end);
}

static void add_busiest(Report *report, const PsimTrace *trace)
{
    const PsimLoads *loads = trace->loads;
    int busiest = psim_loads_busiest_node(loads);
    const PsimTime *busy = loads->nodes[busiest].busy;
    report_fact(report, "busiest", "%s computes for %s of the run, sends for %s, receives for %s",
                node_name(trace, busiest).text, share_of_run(trace, busy[PSIM_LANE_COMPUTE]).text,
                share_of_run(trace, busy[PSIM_LANE_SEND]).text,
                share_of_run(trace, busy[PSIM_LANE_RECEIVE]).text);

    const PsimChannelLoad *channel = psim_loads_busiest_channel(loads);
    if (!channel)
        return;
    report_fact(report, "channel",
                "the busiest%s, from %s to %s, carries %s in %s transfer%s: %s of the run",
                loads->lacks_channels ? " of the first million used" : "",
                node_name(trace, channel->from).text, node_name(trace, channel->to).text,
                psim_show_size_briefly(channel->bytes).text,
                psim_show_count(channel->transfers).text, channel->transfers == 1 ? "" : "s",
                share_of_run(trace, channel->busy).text);
}

static void add_waiting(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    static const char *const awaited[] = {"a send port", "a receive port", "a channel"};
    g_autoptr(GString) words = g_string_new(NULL);
    for (PsimWaitKind kind = 0; kind < PSIM_WAIT_COUNT; kind++) {
        const PsimWaits *waits = &trace->loads->waits[kind];
        if (waits->transfers > 0)
            g_string_append_printf(
                words, "%s transfer%s waited for %s, %s on average and %s at most; ",
                psim_show_count(waits->transfers).text, waits->transfers == 1 ? "" : "s",
                awaited[kind],
                psim_show_time_briefly((PsimTime)(waits->total / waits->transfers)).text,
                psim_show_time_briefly(waits->longest).text);
    }
    PsimTime queued = psim_paths_critical(trace->paths, &run->outcome.result)->queued;
    if (words->len == 0)
        report_fact(report, "waiting", "no transfer waited for a port or a channel");
    else if (queued == 0)
        report_fact(report, "waiting", "%snone of that is on the critical path", words->str);
    else
        report_fact(report, "waiting", "%s%s (%s) of the critical path is such queueing",
                    words->str, psim_show_time_briefly(queued).text,
                    psim_show_share((uint64_t)queued, (uint64_t)run->outcome.result.time).text);
}

static void add_imbalance(Report *report, const PsimTrace *trace)
{
    PsimSpread spread = psim_loads_computing(trace->loads);
    if (spread.most == 0)
        report_fact(report, "imbalance", "none: no node spends time computing");
    else if (spread.most == spread.least)
        report_fact(report, "imbalance", "none: every node computes for %s",
                    psim_show_time_briefly(spread.most).text);
    else if (spread.most - spread.mean < spread.mean / 100)
        report_fact(report, "imbalance", "under 1%%: the nodes compute for %s to %s each",
                    psim_show_time_briefly(spread.least).text,
                    psim_show_time_briefly(spread.most).text);
    else
        report_fact(
            report, "imbalance", "%s computes for %s, %s times the mean of %s; the least is %s",
            node_name(trace, spread.busiest).text, psim_show_time_briefly(spread.most).text,
            psim_show_number((double)spread.most / (double)MAX(spread.mean, 1), 3).text,
            psim_show_time_briefly(spread.mean).text, psim_show_time_briefly(spread.least).text);
}

void report_bottlenecks(Report *report, const PsimTrace *trace, const PsimJobRun *run)
{
    report_section(report, "Where the time went", CARD_NARROW);
    add_phases(report, trace, run);
    report_section(report, NULL, CARD_NARROW);
    add_busiest(report, trace);
    add_waiting(report, trace, run);
    add_imbalance(report, trace);
    report_best_change(report, run,
                       psim_paths_critical(trace->paths, &run->outcome.result)->savings);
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
