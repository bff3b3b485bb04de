/* psim fit: α and β from ping-pong measurements. */
#include "cli/commands/command.h"
#include "cli/input/text_file.h"
#include "cli/input/typography.h"
#include "cli/output/console.h"
#include "cli/study/fit/fit_report.h"
#include "cli/study/outlets.h"

enum { LARGEST_FILE = 16 << 20 };

static bool check_flags(const Assignments *given, const Settings *settings, GError **error)
{
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        const SettingSection *section = setting_section_of(flag->setting);
        const char *name = flag->setting->same_as ? flag->setting->same_as : flag->setting->name;
        if (g_str_equal(name, "alpha") || g_str_equal(name, "beta"))
            return assignment_refuse(error, flag, "%s", "this is what a fit finds: leave it out");
        if (!section->flags_only && !g_str_equal(name, "time-unit") &&
            !(section->describes_machine && settings->save_machine))
            console_note("%s has no effect on a fit", flag->origin);
    }
    return true;
}

static bool write_all(const FitReport *report, const Settings *settings, const Assignments *given,
                      GError **error)
{
    g_auto(Outlets) outlets = {0};
    const char *path = settings->save_machine;
    g_autoptr(OutputFile) machine = path ? output_open(path, error) : NULL;
    if ((path && !machine) || !outlets_open(&outlets, settings, given, error))
        return false;
    g_autoptr(GString) page = g_string_new(NULL);
    if (settings->format != RECORD_TEXT) {
        g_autofree char *warning = fit_warning(&report->fit);
        for (guint i = 0; i < report->timings.assumptions->len; i++)
            console_note("%s", (const char *)report->timings.assumptions->pdata[i]);
        if (warning)
            console_note("%s", warning);
        append_record(page, settings->format, fit_fields, report, true);
        output_write_string(outlets.results, page);
    }
    g_autoptr(Sheet) sheet = fit_sheet(report, settings, outlets.wants_plot);
    if (!outlets_close(&outlets, sheet, error))
        return false;
    if (!machine)
        return true;
    append_fitted_machine(g_string_truncate(page, 0), report, given);
    output_write_string(machine, page);
    return output_commit(machine, error);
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
    FitReport report = {.file = name.text};
    settings.fit.time_unit = settings.time_unit;
    bool done = timings_parse(&report.timings, text, path, &settings.fit, error) &&
                fit_timings(&report.timings, path, &report.fit, error) &&
                write_all(&report, &settings, line->given, error);
    timings_clear(&report.timings);
    return done;
}

const Command fit_command = {
    .name = "fit",
    .usage = "fit FILE [--round-trip] [--save-machine FILE]",
    .summary = "find α and β from ping-pong measurements",
    .example = "fit osu_latency.txt --save-machine ours.yaml",
    .run = fit,
};
