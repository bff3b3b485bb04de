/* psim describe: a machine's measures, or an algorithm's idea and cost. */
#include "algorithms/algorithm.h"
#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "cli/run/outputs.h"
#include "cli/run/setup.h"
#include "cli/settings/machine_file.h"
#include "report/figures/machine_svg.h"
#include "report/run/runs.h"
#include "sim/units.h"
#include "topologies/topologies.h"

#include <string.h>

/* ---- Algorithms ---- */

static char *restrictions_of(const PsimAlgorithm *algorithm)
{
    return g_strdup_printf("%s%s%s%s", algorithm->nodes ? "p must be " : "any p",
                           algorithm->nodes ? algorithm->nodes->text : "",
                           algorithm->restriction ? "; " : "",
                           algorithm->restriction ? algorithm->restriction : "");
}

static void record_algorithm(Record *record, const PsimAlgorithm *algorithm)
{
    g_autofree char *restrictions = restrictions_of(algorithm);
    record_text(record, "algorithm", algorithm->name);
    record_text(record, "family", algorithm->family->name);
    record_text(record, "idea", algorithm->idea);
    record_text(record, "cost", algorithm->cost);
    record_text(record, "restrictions", restrictions);
}

static void add_algorithm(Report *report, const PsimAlgorithm *algorithm)
{
    static const char *const shapes[] = {NULL,          "a chain or a ring", "a grid",
                                         "a hypercube", "a binary tree",     "a grid"};
    const PsimFamily *family = algorithm->family;
    g_autofree char *restrictions = restrictions_of(algorithm);
    report_fact(report, "algorithm", "%s", algorithm->name);
    report_fact(report, "family", "%s: %s", family->name, family->summary);
    report_fact(report, "idea", "%s", algorithm->idea);
    report_fact(report, "cost", "%s", algorithm->cost);
    if (family->notation)
        report_fact(report, "notation", "%s", family->notation);
    if (family->sized_in == PSIM_SIZED_IN_BYTES)
        report_fact(report, "size", "--bytes is %s%s", family->size_meaning,
                    algorithm->default_pieces ? ", and --pieces is k" : "");
    report_fact(report, "restrictions", "%s", restrictions);
    if (shapes[algorithm->shape])
        report_fact(report, "shape", "%s, which --placement auto lays onto the machine",
                    shapes[algorithm->shape]);
}

/* ---- Machines ---- */

static void record_measures(Record *record, const Settings *settings)
{
    const PsimLayout *layout = &settings->job.machine.layout;
    PsimMetrics metrics = layout->topology->metrics(layout);
    settings_record_machine(record, settings);
    record_count(record, "diameter", (uint64_t)metrics.diameter);
    record_count(record, "links", (uint64_t)metrics.links);
    record_count(record, "bisection_width", (uint64_t)metrics.bisection_width);
    record_flag_if(record, "bisection_is_exact", true, metrics.bisection_is_exact);
    size_t length = record->len;
    record_count(record, "switch_count", (uint64_t)layout->switches);
    record_mark_appended(record, length);
}

static bool describes_machine(const Setting *setting)
{
    return setting_section_of(setting)->describes_machine;
}

/* A file's description may not hold once flags have changed the machine. */
static bool description_holds(const Assignments *given)
{
    const Assignment *description = assignments_find(given, "description");
    for (guint i = 0; description && i < given->list->len; i++) {
        const Assignment *other = given->list->pdata[i];
        if (other->layer > description->layer && describes_machine(other->setting))
            return false;
    }
    return description != NULL;
}

static void add_numbering(Report *report, const PsimLayout *layout)
{
    enum { MOST_SHOWN = 16 };
    g_autoptr(GPtrArray) phrases = phrases_new();
    for (int node = 0; node < MIN(layout->nodes, MOST_SHOWN); node++) {
        g_autofree char *name = layout->topology->vertex_name(layout, node);
        phrases_add(phrases, "%d is %s", node, name);
    }
    g_autofree char *text = phrases_join(phrases);
    report_fact(report, "nodes", "%s%s", text, layout->nodes > MOST_SHOWN ? ", …" : "");
}

static void add_measures(Report *report, const Settings *settings, const Assignments *given)
{
    const PsimLayout *layout = &settings->job.machine.layout;
    PsimMetrics metrics = layout->topology->metrics(layout);
    report_section(report, "Machine", CARD_WIDE);
    if (description_holds(given))
        report_fact(report, "description", "%s", settings->description);
    report_machine(report, &settings->job.machine, NULL);
    report_section(report, NULL, CARD_NARROW);
    report_fact(report, "routes", "%s", layout->topology->summary);
    if (layout->graph)
        add_numbering(report, layout);
    report_fact(report, "diameter", "%s hop%s", psim_show_count((uint64_t)metrics.diameter).text,
                metrics.diameter == 1 ? "" : "s");
    if (layout->switches > 0)
        report_fact(report, "switches", "%s", psim_show_count((uint64_t)layout->switches).text);
    report_fact(report, "links", "%s, each with a channel %s way",
                psim_show_count((uint64_t)metrics.links).text,
                layout->topology->is_one_way ? "one" : "either");
    report_fact(report, "bisection", "width %s%s", metrics.bisection_is_exact ? "" : "at most ",
                psim_show_count((uint64_t)metrics.bisection_width).text);
}

static void add_drawing(Report *report, const PsimMachine *machine)
{
    PsimMetrics metrics = machine->layout.topology->metrics(&machine->layout);
    report->title = psim_machine_describe(machine);
    report->subtitle = network_in_brief(machine);
    report->why_no_plot = "machines are drawn only up to 4,096 nodes: give fewer with --nodes";
    if (machine->layout.nodes > MOST_NODES_DRAWN)
        return;
    g_autofree char *measures =
        g_strdup_printf("diameter %s, %s, bisection width %s%s · %s",
                        psim_show_count((uint64_t)metrics.diameter).text,
                        psim_show_count_of((uint64_t)metrics.links, "link").text,
                        metrics.bisection_is_exact ? "" : "at most ",
                        psim_show_count((uint64_t)metrics.bisection_width).text, report->subtitle);
    Figure *figure = machine_svg_new(machine);
    figure_set_titles(figure, report->title, measures);
    report_figure(report, figure, CARD_WIDE_AND_FIRST);
}

static bool is_for_a_machine(const Setting *setting)
{
    return describes_machine(setting) || g_str_equal(setting->name, "plot") ||
           g_str_equal(setting->name, "report");
}

static bool describe_machine(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(Setup) setup = {0};
    g_auto(Outputs) outputs = {0};
    const Settings *settings = &setup.settings;
    if (!setup_load(&setup, line, operands, error) ||
        !settings_resolve(&setup.settings, line->given, error) ||
        !outputs_open(&outputs, settings, error))
        return false;
    note_flags(line->given, is_for_a_machine, "the description of a machine");
    g_autoptr(Report) report = report_new();
    g_autoptr(Record) record = record_new();
    add_measures(report, settings, line->given);
    record_measures(record, settings);
    outputs_write_text(&outputs, report);
    outputs_write_row(&outputs, record);
    add_drawing(report, &settings->job.machine);
    return outputs_close(&outputs, report, error);
}

/* ---- The command ---- */

static bool can_change_a_formula(const Setting *setting)
{
    return !setting_section_of(setting)->flags_only && !setting->unrecorded;
}

static bool asks_for_a_value(const Setup *setup)
{
    const GPtrArray *given = setup->line->given->list;
    for (guint i = 0; i < given->len; i++)
        if (can_change_a_formula(((const Assignment *)given->pdata[i])->setting))
            return true;
    return setup->machine;
}

static bool matters_to_a_description(const Setting *setting)
{
    return can_change_a_formula(setting) || g_str_equal(setting->name, "algo");
}

static void evaluate(Report *report, Record *record, Settings settings,
                     const PsimAlgorithm *algorithm)
{
    settings.job.algorithm = algorithm;
    settings.job.workload.keys = psim_keys_for(algorithm->family, &settings.job.workload);
    g_auto(PsimJobRun) run = {.job = settings.job};
    psim_job_on_paper(&run.job, &run.outcome, &run.error);
    settings.job.workload.pieces = run.job.workload.pieces = run.outcome.pieces;
    report_on_paper(report, &run);
    size_t length = record->len;
    settings_record(record, &settings);
    record_formulas(record, &run);
    record_flag_if(record, "simulated", true, false);
    record_text(record, "error", run.error ? run.error->message : NULL);
    record_mark_appended(record, length);
}

/* `operands` name a machine, or nothing. */
static bool describe_algorithms(const CommandLine *line, const char *name, char *const *operands,
                                GError **error)
{
    g_auto(Setup) setup = {0};
    g_autoptr(GPtrArray) algorithms = algorithms_named(name, error);
    if (!algorithms || !setup_read(&setup, line, operands, error))
        return false;
    bool evaluates = asks_for_a_value(&setup);
    if (evaluates && !setup_fit_values(&setup, algorithms, error))
        return false;
    note_flags(line->given,
               name == setup.settings.algo ? matters_to_a_description : can_change_a_formula,
               "the description of an algorithm");
    g_autoptr(Report) report = report_new();
    g_autoptr(GPtrArray) records = records_new();
    for (guint i = 0; i < algorithms->len; i++) {
        Record *record = records_add(records);
        report_section(report, NULL, CARD_NARROW);
        add_algorithm(report, algorithms->pdata[i]);
        record_algorithm(record, algorithms->pdata[i]);
        if (evaluates)
            evaluate(report, record, setup.settings, algorithms->pdata[i]);
    }
    return save_listing(&setup.settings, report, records, error);
}

static bool names_algorithms(const char *word)
{
    if (!word || machine_exists(word) || strpbrk(word, "./"))
        return false;
    g_autoptr(GError) no_algorithm = NULL;
    g_autoptr(GPtrArray) algorithms = algorithms_named(word, &no_algorithm);
    return algorithms || strstr(no_algorithm->message, "did you mean");
}

static bool describe(const CommandLine *line, char *const *operands, GError **error)
{
    const Assignment *algo = assignments_find(line->given, "algo");
    if (!operands[0] && algo)
        return describe_algorithms(line, algo->text, operands, error);
    if (names_algorithms(operands[0]))
        return describe_algorithms(line, operands[0], operands + 1, error);
    if (operands[0] && names_algorithms(operands[1]) && !operands[2])
        return describe_algorithms(line, operands[1], (char *[]){operands[0], NULL}, error);
    if (algo && algo->layer == LAYER_FLAG)
        console_note(
            "to evaluate a formula on this machine, write: psim describe ALGORITHM MACHINE");
    return describe_machine(line, operands, error);
}

const Command describe_command = {
    .name = "describe",
    .usage = "describe [ALGORITHM] [MACHINE]",
    .summary = "give a machine's measures, or an algorithm's idea and its cost on paper",
    .example = "describe torus8x8",
    .run = describe,
};
