/* What the output says about a run in supersteps. */
#include "algorithms/bsp/bsp.h"
#include "report/format/json.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

static void workload(GPtrArray *phrases, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    if (job->algorithm->family == &psim_bsp_family)
        phrases_add(phrases, "fan-in %s", psim_show_count(job->workload.fan_in).text);
}

/* ---- Text ---- */

static PsimText show_cost(PsimTime cost)
{
    return psim_show_long_time((PsimWide)cost);
}

static void add_cost(Table *table, PsimTime cost)
{
    if (cost == PSIM_TIME_OVERFLOW)
        table_cells(table, show_cost(cost).text);
    else
        table_time(table, cost);
}

static void add_row(Table *table, const char *name, const PsimSuperstep *step, PsimTime l)
{
    table_cell(table, "%s", name);
    add_cost(table, step->w);
    table_cell(table, "%s", psim_show_count(step->h).text);
    add_cost(table, step->gh);
    if (step->barriers > 0)
        add_cost(table, psim_time_clamp((PsimWide)l * step->barriers));
    else
        table_cells(table, "-");
    add_cost(table, step->cost);
    table_cell(table, "%s", psim_show_count(step->messages).text);
    add_cost(table, step->time);
}

static void add_supersteps(Report *report, const PsimBspOutcome *bsp)
{
    Table *table = report_table(report, "lrrrrrrr", "");
    table_cells(table, "superstep", "w", "h", "g·h", "L", "w + g·h + L", "puts", "simulated");
    for (size_t i = 0; i < psim_supersteps_kept(bsp); i++)
        add_row(table, psim_show_count(i + 1).text, &bsp->first[i], bsp->l);
    if (bsp->count > PSIM_SUPERSTEPS_KEPT)
        table_cells(table, "...", "", "", "", "", "", "", "");
    g_autofree char *all = g_strdup_printf("all %s", psim_show_count(bsp->count).text);
    if (bsp->count > 1)
        add_row(table, all, &bsp->total, bsp->l);
}

static void summary(Report *report, const PsimJobRun *run)
{
    const PsimBspOutcome *bsp = &run->outcome.bsp;
    const PsimBspParameters *given = &run->job.machine.bsp;
    if (!bsp->is_bsp)
        return;
    bool is_whole = bsp->g.denominator <= 1;
    g_autofree char *g =
        is_whole ? g_strdup(show_cost(psim_time_for(bsp->g, 1)).text)
                 : g_strdup_printf("%s ps", psim_show_number(psim_ratio_value(bsp->g), 6).text);

    report_section(report, "Supersteps", CARD_WIDE);
    report_fact(report, "BSP model", "g = %s for a word of %s (%s), L = %s (%s)", g,
                psim_show_size(bsp->word).text, given->g.is_given ? "as given" : "from β",
                psim_show_time(bsp->l).text,
                given->l.is_given ? "as given" : "a simulated barrier");
    if (bsp->count > 0)
        add_supersteps(report, bsp);
    report_fact(report, "BSP cost", "%s, against %s simulated", show_cost(bsp->total.cost).text,
                psim_show_time(bsp->total.time).text);
    if (bsp->total.messages > 0)
        report_fact(report, "", "BSP pays L once a superstep, and the network α once a message");
}

/* ---- Records ---- */

/* A list with one number for each superstep that was kept. */
static void record_each(Record *record, const char *name, const PsimBspOutcome *bsp, size_t offset)
{
    g_autoptr(GString) list = g_string_new(NULL);
    json_open(list, NULL, '[');
    for (size_t i = 0; bsp && i < psim_supersteps_kept(bsp); i++)
        json_count(list, NULL, G_STRUCT_MEMBER(uint64_t, &bsp->first[i], offset));
    json_close(list, ']');
    record_literal(record, name, bsp ? list->str : NULL);
}

static void fields(Record *record, const PsimJobRun *run)
{
    const PsimBspOutcome *bsp = &run->outcome.bsp;
    bool known = !run->error && bsp->is_bsp;
    record_count_if(record, "bsp_ps", known && bsp->total.cost < PSIM_TIME_OVERFLOW,
                    (uint64_t)bsp->total.cost);
    record_literal(record, "g_ps", known ? psim_spell_number(bsp->g).text : NULL);
    record_count_if(record, "l_ps", known, (uint64_t)bsp->l);
    record_count_if(record, "supersteps", known, bsp->count);
    record_each(record, "superstep_w_ps", known ? bsp : NULL, offsetof(PsimSuperstep, w));
    record_each(record, "superstep_h", known ? bsp : NULL, offsetof(PsimSuperstep, h));
    record_each(record, "superstep_ps", known ? bsp : NULL, offsetof(PsimSuperstep, cost));
}

const Topic bsp_topic = {
    .workload = workload,
    .summary = summary,
    .fields = fields,
};
