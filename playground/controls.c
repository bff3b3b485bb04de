/* The page's controls are made from psim's own tables, so a new algorithm, machine or setting
 * appears by itself. playground/web/command.js has the types of this JSON. */
#include "algorithms/algorithm.h"
#include "cli/run/setup.h"
#include "cli/settings/machine_file.h"
#include "playground/playground.h"
#include "report/format/json.h"
#include "sim/units.h"
#include "topologies/topologies.h"

#include <string.h>

enum { MOST_NODES_ON_SLIDER = 1024 };

/* ---- What there is ---- */

static void list_algorithms(GString *json)
{
    json_open(json, "algorithms", '[');
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++) {
        json_open(json, NULL, '{');
        json_text(json, "name", (*each)->name);
        json_text(json, "family", (*each)->family->name);
        json_text(json, "idea", (*each)->idea);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void list_machines(GString *json)
{
    json_open(json, "machines", '[');
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++) {
        g_autofree char *name = shipped_machine_name(machine);
        json_text(json, NULL, name);
    }
    json_close(json, ']');
}

static void list_choices(GString *json, const Setting *setting)
{
    json_open(json, "choices", '[');
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        json_text(json, NULL, *choice);
    if (strcmp(setting->name, "topology") == 0)
        for (const PsimTopology *const *each = psim_topologies; *each; each++)
            json_text(json, NULL, (*each)->name);
    json_close(json, ']');
}

static void list_settings(GString *json, const Command *command, const Setup *setup,
                          const GPtrArray *algorithms)
{
    json_open(json, "settings", '[');
    for (const SettingSection *const *section = setting_sections; *section; section++) {
        for (const Setting *setting = (*section)->settings; setting->name; setting++) {
            /* The page has no files, and does the output itself. */
            bool is_offered = command_takes(command, *section) && !setting->unrecorded &&
                              !(*section)->flags_only && !setting->type->is_path && algorithms &&
                              setting_matters_to(setting, setup->settings.job, algorithms);
            json_open(json, NULL, '{');
            json_text(json, "name", setting->name);
            json_text(json, "letter", (char[]){setting->letter, '\0'});
            json_text(json, "meaning", setting->same_as ? setting->same_as : setting->name);
            json_text(json, "section", (*section)->title);
            json_text(json, "placeholder", setting->type->placeholder);
            json_text(json, "initial", setting->initial);
            json_text(json, "help", setting->help);
            list_choices(json, setting);
            json_bool(json, "isOfMachine", (*section)->describes_machine);
            json_bool(json, "isOffered", is_offered);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
}

/* ---- What the line has chosen ---- */

static void list_assignments(GString *json, const Assignments *given, const char *name, Layer layer)
{
    json_open(json, name, '[');
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *assignment = given->list->pdata[i];
        if (assignment->layer != layer)
            continue;
        json_open(json, NULL, '[');
        json_text(json, NULL, assignment->setting->name);
        json_text(json, NULL, assignment->text);
        json_close(json, ']');
    }
    json_close(json, ']');
}

/* The powers of two that suit all the algorithms. */
static void list_node_counts(GString *json, const GPtrArray *algorithms)
{
    json_open(json, "nodeCounts", '[');
    for (int nodes = 1; nodes <= MOST_NODES_ON_SLIDER; nodes *= 2) {
        bool suits = true;
        for (guint i = 0; algorithms && i < algorithms->len; i++)
            suits &= psim_admits_nodes(algorithms->pdata[i], nodes);
        if (suits)
            json_count(json, NULL, (uint64_t)nodes);
    }
    json_close(json, ']');
}

static void list_values(GString *json, Settings settings, const GPtrArray *algorithms)
{
    g_autoptr(Record) record = record_new();
    settings.job.algorithm = algorithms->pdata[0];
    settings_record(record, &settings);
    json_open(json, "values", '{');
    json_fields(json, record);
    json_text(json, "alpha", psim_show_time(settings.job.machine.alpha).text);
    json_close(json, '}');
}

void describe_controls(GString *json, const Command *command, const CommandLine *line,
                       char *const *operands)
{
    json_open(json, NULL, '{');
    json_text(json, "command", command->name);
    json_open(json, "operands", '[');
    for (char *const *word = operands; *word; word++)
        json_text(json, NULL, *word);
    json_close(json, ']');
    list_assignments(json, line->given, "flags", LAYER_FLAG);

    g_auto(Setup) setup = {0};
    bool is_valid = setup_read(&setup, line, operands, NULL);
    const char *usual = strcmp(command->name, "threshold") == 0 ? "send" : NULL;
    const char *names = setup.settings.algo ? setup.settings.algo : usual;
    g_autoptr(GPtrArray) algorithms = is_valid ? algorithms_named(names, NULL) : NULL;
    list_assignments(json, line->given, "fromFile", LAYER_FILE);
    if (algorithms && setup_fit_values(&setup, algorithms, NULL)) {
        list_values(json, setup.settings, algorithms);
        json_open(json, "chosen", '[');
        for (guint i = 0; i < algorithms->len; i++)
            json_text(json, NULL, ((const PsimAlgorithm *)algorithms->pdata[i])->name);
        json_close(json, ']');
    }
    list_node_counts(json, algorithms);
    list_settings(json, command, &setup, algorithms);
    list_algorithms(json);
    list_machines(json);
    json_close(json, '}');
}
