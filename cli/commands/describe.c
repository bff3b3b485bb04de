/* psim describe: a machine's measures, or an algorithm's idea and cost. */
#include "algorithms/algorithm.h"
#include "cli/commands/command.h"
#include "cli/run/outputs.h"
#include "cli/run/setup.h"
#include "cli/settings/machine_file.h"
#include "report/figures/machine_svg.h"
#include "report/run/runs.h"
#include "sim/units.h"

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
    report->title = machine_in_brief(machine);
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

static bool names_algorithms(const Setting *setting)
{
    return g_str_equal(setting->name, "algo");
}

static bool describe_algorithms(const CommandLine *line, const char *name, GError **error)
{
    Settings settings;
    g_autoptr(GPtrArray) algorithms = algorithms_named(name, error);
    if (!algorithms || !settings_resolve(&settings, line->given, error))
        return false;
    note_flags(line->given, name == settings.algo ? names_algorithms : NULL,
               "the description of an algorithm");
    g_autoptr(Report) report = report_new();
    g_autoptr(GPtrArray) records = records_new();
    for (guint i = 0; i < algorithms->len; i++) {
        report_section(report, NULL, CARD_NARROW);
        add_algorithm(report, algorithms->pdata[i]);
        record_algorithm(records_add(records), algorithms->pdata[i]);
    }
    return save_listing(&settings, report, records, error);
}

static bool describe(const CommandLine *line, char *const *operands, GError **error)
{
    const char *name = operands[0];
    const Assignment *algo = assignments_find(line->given, "algo");
    if (!name && algo)
        return describe_algorithms(line, algo->text, error);
    if (name && !operands[1] && !machine_exists(name) && !strpbrk(name, "./")) {
        g_autoptr(GError) no_algorithm = NULL;
        g_autoptr(GPtrArray) algorithms = algorithms_named(name, &no_algorithm);
        if (algorithms || strstr(no_algorithm->message, "did you mean"))
            return describe_algorithms(line, name, error);
    }
    return describe_machine(line, operands, error);
}

const Command describe_command = {
    .name = "describe",
    .usage = "describe MACHINE|ALGORITHM",
    .summary = "give a machine's measures, or an algorithm's idea and cost",
    .example = "describe torus8x8",
    .run = describe,
};
