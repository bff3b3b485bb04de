/* psim list: what there is to choose from. */
#include "algorithms/algorithm.h"
#include "cli/commands/command.h"
#include "cli/run/outputs.h"
#include "cli/run/setup.h"
#include "cli/settings/machine_file.h"
#include "cli/settings/settings.h"

#include <string.h>

static char *first_sentence(const char *text)
{
    const char *stop = strstr(text, ". ");
    return stop ? g_strndup(text, (gsize)(stop + 1 - text)) : g_strdup(text);
}

static void list_algorithms(Report *report, GPtrArray *records)
{
    Table *table = report_table(report, "lw", NULL);
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++) {
        const PsimAlgorithm *algorithm = *each;
        bool starts_family = each == psim_algorithms || algorithm->family != each[-1]->family;
        if (starts_family && each > psim_algorithms)
            table_cells(table, "", "");
        if (starts_family)
            table_cells(table, algorithm->family->name, algorithm->family->summary);
        g_autofree char *idea = first_sentence(algorithm->idea);
        table_cell(table, "  %s", algorithm->name);
        table_cells(table, idea);

        Record *record = records_add(records);
        record_text(record, "algorithm", algorithm->name);
        record_text(record, "family", algorithm->family->name);
        record_text(record, "idea", algorithm->idea);
        record_text(record, "cost", algorithm->cost);
    }
}

static void list_machines(Report *report, GPtrArray *records)
{
    Table *table = report_table(report, "lw", NULL);
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++) {
        g_autoptr(Assignments) given = assignments_new();
        machine_file_parse(given, machine->text, machine->file, NULL, NULL);
        const Assignment *description = assignments_find(given, "description");
        g_autofree char *name = shipped_machine_name(machine);
        table_cells(table, name, description ? description->text : "");

        Record *record = records_add(records);
        record_text(record, "machine", name);
        record_text(record, "description", description ? description->text : "");
    }
}

static void append_all_settings(GString *page, G_GNUC_UNUSED const Figure *figure)
{
    append_settings(page, NULL);
}

/* The text is that of --help, which has a layout of its own. */
static void list_settings(Report *report, GPtrArray *records)
{
    Figure *help = g_new0(Figure, 1);
    help->append_text = append_all_settings;
    report_add(report, (Block){.figure = help});
    for (const SettingSection *const *section = setting_sections; *section; section++) {
        for (const Setting *setting = (*section)->settings; setting->name; setting++) {
            g_autofree char *choices =
                setting->choices ? g_strjoinv(" ", (char **)setting->choices) : NULL;
            Record *record = records_add(records);
            record_text(record, "setting", setting->name);
            record_text(record, "section", (*section)->title);
            record_text(record, "value", setting->type->placeholder);
            record_text(record, "default", setting->initial);
            record_text(record, "choices", choices);
            record_text(record, "help", setting->help);
        }
    }
}

static bool list(const CommandLine *line, char *const *operands, GError **error)
{
    static const char *const subjects[] = {"algorithms", "machines", "settings", NULL};
    static void (*const listers[])(Report *, GPtrArray *) = {list_algorithms, list_machines,
                                                             list_settings};
    Settings settings;
    int subject = 0;
    if (!settings_resolve(&settings, line->given, error) ||
        (operands[0] && !setting_choose(subjects, operands[0], &subject, error)))
        return false;
    if (operands[0] && operands[1])
        return psim_refuse(error, PSIM_ERROR_INPUT, "list takes one word: ask for one at a time");

    note_flags(line->given, NULL, "a list");

    g_autoptr(Report) report = report_new();
    g_autoptr(GPtrArray) records = records_new();
    if (!operands[0] && settings.format == FORMAT_TEXT) {
        report_paragraph(report, "MACHINES");
        list_machines(report, records);
        report_section(report, NULL, CARD_NARROW);
        report_paragraph(report, "ALGORITHMS, by family");
    }
    listers[subject](report, records);
    return save_listing(&settings, report, records, error);
}

const Command list_command = {
    .name = "list",
    .usage = "list [algorithms|machines|settings]",
    .summary = "show what there is to choose from",
    .example = "list machines",
    .run = list,
    .is_plain = true,
};
