/* psim fit: α and β from ping-pong measurements. */
#include "cli/commands/command.h"
#include "cli/input/text_file.h"
#include "cli/input/typography.h"
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/run/views.h"
#include "cli/settings/machine_file.h"

enum { LARGEST_FILE = 16 << 20 };

static bool shapes_fit(const Setting *setting)
{
    return g_str_equal(setting->name, "time-unit") ||
           (setting_section_of(setting)->flags_only && !g_str_equal(setting->name, "summary"));
}

static bool shapes_fit_or_machine(const Setting *setting)
{
    return shapes_fit(setting) || setting_section_of(setting)->describes_machine;
}

static bool check_flags(const Assignments *given, const Settings *settings, GError **error)
{
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        const char *name = flag->setting->same_as ? flag->setting->same_as : flag->setting->name;
        if (g_str_equal(name, "alpha") || g_str_equal(name, "beta"))
            return assignment_refuse(error, flag, "%s", "this is what a fit finds: leave it out");
    }
    note_flags(given, settings->save_machine ? shapes_fit_or_machine : shapes_fit, "a fit");
    return true;
}

/* What the text would have said in its own lines. */
static void note_for_rows(const FittedFile *fitted)
{
    g_autofree char *warning = fit_warning(&fitted->fit);
    for (guint i = 0; i < fitted->assumptions->len; i++)
        console_note("%s", (const char *)fitted->assumptions->pdata[i]);
    if (warning)
        console_note("%s", warning);
}

static bool write_all(const FittedFile *fitted, const Settings *settings, const Assignments *given,
                      GError **error)
{
    g_auto(Outputs) outputs = {0};
    const char *path = settings->save_machine;
    g_autoptr(OutputFile) machine = path ? output_open_as(path, FILE_MACHINE, error) : NULL;
    if ((path && !machine) || !views_refuse(settings, given, false, error) ||
        !outputs_open(&outputs, settings, error))
        return false;
    if (settings->format != FORMAT_TEXT)
        note_for_rows(fitted);
    g_autoptr(Record) record = record_new();
    record_fit(record, fitted);
    outputs_write_row(&outputs, record);
    g_autoptr(Report) report = fit_report(fitted);
    outputs_write_text(&outputs, report);
    if (!outputs_close(&outputs, report, error))
        return false;
    if (!machine)
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    append_fitted_machine(text, fitted, given);
    return output_finish(machine, text, error);
}

static bool fit(const CommandLine *line, char *const *operands, GError **error)
{
    Settings settings;
    if (!operands[0] || operands[1])
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "give one file of ping-pong times, or - for standard input: psim fit FILE");
    if (!settings_resolve(&settings, line->given, error) ||
        !check_flags(line->given, &settings, error))
        return false;
    output_protect(operands[0]);
    g_autofree char *text = text_file_read(operands[0], "table of times", LARGEST_FILE, error);
    if (!text)
        return false;

    g_autofree char *path = g_filename_display_name(text_file_name(operands[0]));
    g_autofree char *base = g_path_get_basename(path);
    Excerpt name = excerpt(base, -1);
    g_auto(Timings) timings = {0};
    settings.fit.time_unit = settings.time_unit;
    if (!timings_parse(&timings, text, path, &settings.fit, error))
        return false;
    FittedFile fitted = {name.text, timings.format, timings.points, timings.assumptions,
                         .were_halved = timings.were_halved};
    if (!psim_fit_line((const PsimTiming *)(void *)timings.points->data, timings.points->len,
                       &fitted.fit, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return write_all(&fitted, &settings, line->given, error);
}

const Command fit_command = {
    .name = "fit",
    .usage = "fit FILE [--round-trip] [--save-machine FILE]",
    .summary = "find α and β from ping-pong measurements",
    .example = "fit osu_latency.txt --save-machine ours.yaml",
    .run = fit,
};
