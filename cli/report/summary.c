#include "cli/report/summary.h"

#include "cli/output/layout.h"
#include "cli/report/topic.h"
#include "sim/units.h"

enum { BAR_WIDTH = 24 };

static void append_verdict(GString *page, const PsimOutcome *outcome)
{
    if (outcome->verdict == PSIM_VERIFIED)
        append_labelled(page, "result", "verified: %s", outcome->checked);
    else if (outcome->verdict == PSIM_WRONG)
        append_labelled(page, "result", "WRONG: %s", outcome->fault);
    else if (outcome->unaffordable > 0)
        append_labelled(page, "result", "run on sizes only, as the data would take about %s",
                        psim_show_size_briefly(outcome->unaffordable).text);
    else if (outcome->too_slow)
        append_labelled(page, "result", "%s, as %s",
                        outcome->sizes_only ? "run on sizes only" : "not verified",
                        outcome->too_slow);
    else if (outcome->sizes_only)
        append_labelled(page, "result", "run on sizes only, so there is no data to check");
}

void append_lower_bound(GString *page, const Run *run)
{
    const PsimFormula *bound = &run->outcome.lower_bound;
    if (bound->text && psim_ranks(&run->settings.job) > 1)
        append_labelled(page, "lower bound", "%s = %s%s", bound->text,
                        psim_show_long_time((PsimWide)bound->time).text,
                        run->settings.job.workload.iterations > 1 ? " for one iteration" : "");
}

static void append_formula(GString *page, const Run *run)
{
    const PsimJob *job = &run->settings.job;
    const PsimFamily *family = job->algorithm->family;
    const PsimFormula *formula = &run->outcome.formula;
    uint64_t iterations = job->workload.iterations;
    if (psim_ranks(job) == 1 && family->sized_in == PSIM_SIZED_IN_BYTES) {
        append_labelled(page, "formula", "%s, but one node sends nothing", formula->text);
        return;
    }
    g_autofree char *difference = difference_in_words(run);
    g_autofree char *text =
        iterations > 1
            ? g_strdup_printf("%s × (%s)", psim_show_count(iterations).text, formula->text)
            : g_strdup(formula->text);
    append_labelled(page, "formula", "%s = %s%s", text,
                    psim_show_long_time((PsimWide)formula->time).text,
                    difference ? "" : ", exactly as simulated");
    if (difference)
        append_labelled(page, "difference", "%s", difference);
    if (family->notation)
        append_labelled(page, "notation", "%s", family->notation);
    if (*formula->symbols)
        append_labelled(page, family->notation ? "" : "notation", "%s", formula->symbols);
}

static void add_share(Table *table, const char *name, PsimTime part, PsimTime whole)
{
    g_autoptr(GString) bar = g_string_new(NULL);
    append_bar(bar, whole > 0 ? (double)part / (double)whole : 0, BAR_WIDTH);
    table_cell(table, "%-*s", LABEL_WIDTH - 4, name);
    table_cell(table, "%s", bar->str);
    table_cell(table, "%s", psim_show_share((uint64_t)part, (uint64_t)whole).text);
    table_cell(table, "%s", psim_show_time(part).text);
}

static void append_path(GString *page, const Run *run)
{
    const PsimPath *path = &run->outcome.result.path;
    PsimTime time = run->outcome.result.time;
    const PsimMachine *machine = &run->settings.job.machine;
    g_autoptr(Table) table = table_new("llrrl");
    add_share(table, "latency", path->latency, time);
    table_cell(table, "%s × α%s", psim_show_count(path->transfers).text,
               machine->hop_latency > 0 ? ", and the hops" : "");
    add_share(table, "transfer", path->transfer, time);
    table_cell(table, "%s × β", psim_show_size(path->bytes).text);
    add_share(table, "compute", path->compute, time);
    table_cell(table, "%s", psim_computing_is_free(machine) && path->compute == 0 ? "free" : "");
    if (path->link > 0) {
        add_share(table, "link", path->link, time);
        table_cell(table, "to and from the accelerator");
    }
    if (path->idle > 0) {
        add_share(table, "idle", path->idle, time);
        table_cell(table, "sleeping and polling");
    }
    g_string_append(page, "where the time went, along the critical path\n");
    table_append(table, page, 2);
}

static void append_run(GString *page, const Run *run, bool with_path)
{
    const PsimResult *result = &run->outcome.result;
    g_autofree char *workload = workload_in_words(run);
    append_labelled(page, "algorithm", "%s%s%s", run->settings.job.algorithm->name,
                    *workload ? ": " : "", workload);
    append_machine(page, &run->settings.job.machine);

    g_string_append_c(page, '\n');
    append_labelled(page, "time", "%s", psim_show_time(result->time).text);
    append_verdict(page, &run->outcome);
    if (run->outcome.formula.text)
        append_formula(page, run);
    append_lower_bound(page, run);

    g_string_append_c(page, '\n');
    if (with_path)
        append_path(page, run);

    g_string_append_c(page, '\n');
    append_labelled(page, "traffic", "%s, %s, %s",
                    psim_show_count_of(result->messages, "message").text,
                    psim_show_size_briefly(result->bytes_sent).text,
                    psim_show_count_of(result->hops, "hop").text);
    for (const Topic *const *topic = topics; *topic; topic++)
        if ((*topic)->summary)
            (*topic)->summary(page, run);
}

void append_summary(GString *page, const Run *run)
{
    append_run(page, run, true);
}

void append_facts(GString *page, const Run *run)
{
    append_run(page, run, false);
}
