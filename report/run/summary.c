/* What came of a run. */
#include "algorithms/collective/cost.h"
#include "report/format/text.h"
#include "report/run/runs.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

#include <math.h>
#include <string.h>

/* ---- Why a simulated time is not its formula's ---- */

static const char longer_routes[] = "longer routes";
static const char waiting[] = "waiting for ports or channels";

static void add_if(Causes *causes, bool applies, const char *phrase)
{
    if (applies)
        causes->phrases[causes->count++] = phrase;
}

static bool is_rounding(const PsimJobRun *run, PsimTime gap)
{
    return gap == 0 || (run->job.machine.beta.denominator > 1 &&
                        (uint64_t)ABS(gap) <= run->outcome.result.path.transfers);
}

/* NULL on a machine such as formulas are written for. */
static const char *why_formula_does_not_apply(const PsimJobRun *run)
{
    const PsimMachine *machine = &run->job.machine;
    const PsimResult *result = &run->outcome.result;
    if (result->local_messages > 0)
        return "the formula does not apply where ranks share a node's link, memory and cards";
    if (machine->times.count > 0 && result->hops > 0)
        return "the formula does not apply to measured times";
    if (machine->switching == PSIM_PIPELINED && result->hops > 0)
        return "the formula does not apply to pipelined switching, which holds a port for g + βn "
               "and "
               "not for α + βn";
    return NULL;
}

static Causes why_slower(const PsimJobRun *run, PsimTime gap)
{
    const PsimResult *result = &run->outcome.result;
    const PsimMachine *machine = &run->job.machine;
    const char *inexact = run->outcome.formula.inexact;
    /* A sort's formula has its computing in it already, but for the delays of an uneven machine. */
    PsimTime computing = run->outcome.sort.is_sort && result->work.delay == 0
                             ? 0
                             : result->path.compute + result->path.link;
    if (is_rounding(run, gap - computing))
        return (Causes){{"computing"}, 1};

    bool detours = result->extra_hops > 0;
    bool hops_cost = machine->switching == PSIM_STORE_AND_FORWARD || machine->hop_latency > 0;
    Causes causes = {.count = 0};
    add_if(&causes, detours && hops_cost, longer_routes);
    add_if(&causes, result->held_up > 0 && (detours || result->path.compute == 0), waiting);
    add_if(&causes, computing > 0, result->work.delay > 0 ? "uneven computing" : "computing");
    add_if(&causes, computing == 0 && result->work.miss_time > 0, "cache misses");
    add_if(&causes, inexact && inexact != psim_iterations_overlap, inexact);
    add_if(&causes, causes.count == 0, waiting);
    return causes;
}

static Causes why_faster(const PsimJobRun *run)
{
    const char *inexact = run->outcome.formula.inexact;
    Causes causes = {.count = 0};
    add_if(&causes, run->job.workload.iterations > 1, psim_iterations_overlap);
    add_if(&causes, inexact && inexact != psim_iterations_overlap, inexact);
    add_if(&causes, causes.count == 0, "steps overlap");
    return causes;
}

bool differs_only_by_rounding(const PsimJobRun *run)
{
    return is_rounding(run, run->outcome.result.time - run->outcome.formula.time);
}

Causes causes_of_difference(const PsimJobRun *run)
{
    PsimTime gap = run->outcome.result.time - run->outcome.formula.time;
    if (!run->outcome.formula.text || gap == 0)
        return (Causes){.count = 0};
    if (is_rounding(run, gap))
        return (Causes){{"each transfer is rounded to a picosecond"}, 1};
    if (why_formula_does_not_apply(run))
        return (Causes){{why_formula_does_not_apply(run)}, 1};
    return gap > 0 ? why_slower(run, gap) : why_faster(run);
}

/* As in "2 µs more: computing", to be freed; NULL if there are no causes. */
static char *difference_in_words(const PsimJobRun *run)
{
    Causes causes = causes_of_difference(run);
    if (causes.count == 0)
        return NULL;
    const PsimResult *result = &run->outcome.result;
    PsimTime gap = result->time - run->outcome.formula.time;
    GString *words = g_string_new(psim_show_time(ABS(gap)).text);
    g_string_append(words, gap > 0 ? " more" : " less");
    for (int i = 0; i < causes.count; i++) {
        g_string_append_printf(words, "%s %s", i == 0 ? ":" : ";", causes.phrases[i]);
        if (causes.phrases[i] == longer_routes) {
            double hops = (double)result->hops / (double)MAX(result->hops - result->extra_hops, 1);
            g_string_append_printf(words, " (%s hops a message)", psim_show_number(hops, 3).text);
        }
    }
    return g_string_free(words, false);
}

enum { BAR_WIDTH = 24 };

/* ---- For people ---- */

static void add_verdict(Report *report, const PsimOutcome *outcome)
{
    if (outcome->verdict == PSIM_VERIFIED)
        report_fact(report, "result", "verified: %s", outcome->checked);
    else if (outcome->verdict == PSIM_WRONG)
        report_fact(report, "result", "WRONG: %s", outcome->fault);
    else if (outcome->unaffordable > 0)
        report_fact(report, "result", "run on sizes only, as the data would take about %s",
                    psim_show_size_briefly(outcome->unaffordable).text);
    else if (outcome->too_slow)
        report_fact(report, "result", "%s, as %s",
                    outcome->sizes_only ? "run on sizes only" : "not verified", outcome->too_slow);
    else if (outcome->sizes_only)
        report_fact(report, "result", "run on sizes only, so there is no data to check");
}

/* A formula's value charges each transfer for one hop, though its text does not show that. */
static const char *about_hop(const PsimJobRun *run, const PsimFormula *formula)
{
    bool has_alpha = strstr(formula->text, "α") || strstr(formula->symbols, "α");
    return has_alpha && run->job.machine.hop_latency > 0 ? ", counting one hop latency in α" : "";
}

void report_lower_bound(Report *report, const PsimJobRun *run)
{
    const PsimFormula *bound = &run->outcome.lower_bound;
    if (bound->text && psim_ranks(&run->job) > 1)
        report_fact(report, "lower bound", "%s = %s%s%s", bound->text,
                    psim_show_long_time((PsimWide)bound->time).text,
                    run->job.workload.iterations > 1 ? " for one iteration" : "",
                    about_hop(run, bound));
}

static void add_formula(Report *report, const PsimJobRun *run, bool was_simulated)
{
    const PsimJob *job = &run->job;
    const PsimFamily *family = job->algorithm->family;
    const PsimFormula *formula = &run->outcome.formula;
    uint64_t iterations = job->workload.iterations;
    if (psim_ranks(job) == 1 && family->sized_in == PSIM_SIZED_IN_BYTES) {
        report_fact(report, "formula", "%s, but one node sends nothing", formula->text);
        return;
    }
    g_autofree char *difference = was_simulated ? difference_in_words(run) : NULL;
    g_autofree char *text =
        iterations > 1
            ? g_strdup_printf("%s × (%s)", psim_show_count(iterations).text, formula->text)
            : g_strdup(formula->text);
    report_fact(report, "formula", "%s = %s%s%s", text,
                psim_show_long_time((PsimWide)formula->time).text, about_hop(run, formula),
                !was_simulated ? ", not simulated"
                : difference   ? ""
                               : ", exactly as simulated");
    if (difference)
        report_fact(report, "difference", "%s", difference);
    bool has_notation = family->notation && was_simulated; /* a description has it already */
    if (has_notation)
        report_fact(report, "notation", "%s", family->notation);
    if (*formula->symbols)
        report_fact(report, has_notation ? "" : "notation", "%s", formula->symbols);
}

void report_on_paper(Report *report, const PsimJobRun *run)
{
    const PsimFormula *formula = &run->outcome.formula;
    report_section(report, NULL, CARD_NARROW);
    if (run->error || !formula->text) {
        report_fact(report, "formula", "none%s%s", run->error ? " here: " : " to evaluate",
                    run->error ? run->error->message : "");
        return;
    }
    g_autofree char *conditions = run_in_brief(run, true);
    report_fact(report, "for", "%s", conditions);
    if (formula->time == PSIM_TIME_OVERFLOW)
        report_fact(report, "formula", "%s is more than the 106 days that psim can count",
                    formula->text);
    else
        add_formula(report, run, false);
    const PsimJob *job = &run->job;
    if (psim_ranks(job) > 1)
        report_fact(report, "", "it takes every message for one hop, and none to wait%s%s",
                    formula->inexact ? "; and " : "", formula->inexact ? formula->inexact : "");
    if (job->algorithm->family->sized_in == PSIM_SIZED_IN_KEYS &&
        psim_computing_is_free(&job->machine))
        report_fact(report, "", "computing is free: give --node-rate to count it");
    report_lower_bound(report, run);
}

static void add_share(Table *table, const char *name, PsimTime part, PsimTime whole)
{
    g_autofree char *bar = text_bar(whole > 0 ? (double)part / (double)whole : 0, BAR_WIDTH);
    table_cell(table, "%-*s", LABEL_WIDTH - 4, name);
    table_cell(table, "%s", bar);
    table_cell(table, "%s", psim_show_share((uint64_t)part, (uint64_t)whole).text);
    table_time(table, part);
}

static void add_path(Report *report, const PsimJobRun *run)
{
    const PsimPath *path = &run->outcome.result.path;
    PsimTime time = run->outcome.result.time;
    const PsimMachine *machine = &run->job.machine;
    Table *table = report_table(report, "llrrl", "where the time went, along the critical path");
    add_share(table, "latency", path->latency, time);
    bool is_plain = psim_has_plain_path(machine);
    if (is_plain)
        table_cell(table, "%s × α%s", psim_show_count(path->transfers).text,
                   machine->hop_latency > 0 ? ", and the hops" : "");
    else
        table_cell(table, "of %s", psim_show_count_of(path->transfers, "transfer").text);
    add_share(table, "transfer", path->transfer, time);
    table_cell(table, is_plain ? "%s × β" : "of %s", psim_show_size(path->bytes).text);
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
}

void report_summary(Report *report, const PsimJobRun *run, bool with_path)
{
    const PsimResult *result = &run->outcome.result;
    g_autoptr(GPtrArray) phrases = workload_phrases(run, true);
    g_autofree char *workload = phrases_join(phrases);
    report_section(report, "Summary", CARD_NARROW);
    report_fact(report, "algorithm", "%s%s%s", run->job.algorithm->name, *workload ? ": " : "",
                workload);
    report_machine(report, &run->job.machine, run);

    report_section(report, NULL, CARD_NARROW);
    report_fact(report, "time", "%s", psim_show_time(result->time).text);
    add_verdict(report, &run->outcome);
    if (run->outcome.formula.text)
        add_formula(report, run, true);
    report_lower_bound(report, run);

    report_section(report, NULL, CARD_NARROW);
    if (with_path)
        add_path(report, run);

    report_section(report, NULL, CARD_NARROW);
    g_autofree char *local =
        result->local_messages > 0
            ? g_strdup_printf(" (%s within a node)", psim_show_count(result->local_messages).text)
            : g_strdup("");
    report_fact(report, "traffic", "%s%s, %s, %s",
                psim_show_count_of(result->messages, "message").text, local,
                psim_show_size_briefly(result->bytes_sent).text,
                psim_show_count_of(result->hops, "hop").text);
    for (const Topic *const *topic = topics; *topic; topic++)
        if ((*topic)->summary)
            (*topic)->summary(report, run);
}

/* ---- For programs ---- */

static void record_paper_time(Record *record, const char *name, bool finished, PsimFormula formula)
{
    record_count_if(record, name, finished && formula.text && formula.time != PSIM_TIME_OVERFLOW,
                    (uint64_t)formula.time);
}

void record_formulas(Record *record, const PsimJobRun *run)
{
    const PsimOutcome *outcome = &run->outcome;
    record_text(record, "formula", run->error ? NULL : outcome->formula.text);
    record_paper_time(record, "formula_ps", !run->error, outcome->formula);
    record_paper_time(record, "lower_bound_ps", !run->error, outcome->lower_bound);
}

void record_outcome(Record *record, const PsimJobRun *run)
{
    const PsimOutcome *outcome = &run->outcome;
    const PsimResult *result = &outcome->result;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"time_ps", (uint64_t)result->time},
        {"latency_ps", (uint64_t)result->path.latency},
        {"transfer_ps", (uint64_t)result->path.transfer},
        {"compute_ps", (uint64_t)result->path.compute},
        {"link_ps", (uint64_t)result->path.link},
        {"idle_ps", (uint64_t)result->path.idle},
        {"path_transfers", result->path.transfers},
        {"path_bytes", result->path.bytes},
        {"messages", result->messages},
        {"bytes_sent", result->bytes_sent},
        {"hops", result->hops},
    };
    bool finished = !run->error;

    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        record_count_if(record, counts[i].name, finished, counts[i].value);
    record_flag_if(record, "verified", finished && outcome->verdict != PSIM_UNVERIFIED,
                   outcome->verdict == PSIM_VERIFIED);
    record_formulas(record, run);
    for (const Topic *const *topic = topics; *topic; topic++)
        (*topic)->fields(record, run);
    record_text(record, "error", finished ? outcome->fault : run->error->message);
    size_t length = record->len;
    double whole = finished && result->time > 0 ? (double)result->time : NAN;
    record_real(record, "latency_share", (double)result->path.latency / whole);
    record_real(record, "transfer_share", (double)result->path.transfer / whole);
    record_real(record, "compute_share", (double)result->path.compute / whole);
    record_count_if(record, "mean_finish_ps", finished, (uint64_t)result->mean_finish);
    record_mark_appended(record, length);
}
