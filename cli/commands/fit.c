/* psim fit: α and β from ping-pong measurements. */
#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "cli/run/measurements.h"
#include "cli/run/setup.h"
#include "cli/run/views.h"
#include "cli/settings/machine_file.h"

/* The network's file, and then any for the links inside a node. */
typedef struct {
    size_t count;
    FittedFile files[PSIM_LEVELS];
    MeasurementFile read[PSIM_LEVELS];
} Fits;

static void fits_clear(Fits *fits)
{
    for (size_t i = 0; i < fits->count; i++)
        measurement_file_clear(&fits->read[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fits, fits_clear)

/* ---- Flags ---- */

static bool shapes_fit(const Setting *setting)
{
    return g_str_equal(setting->name, "time-unit") ||
           (setting_section_of(setting)->flags_only && !g_str_equal(setting->name, "summary"));
}

static bool shapes_fit_or_machine(const Setting *setting)
{
    return shapes_fit(setting) || setting_section_of(setting)->describes_machine;
}

static bool check_not_given(const Assignments *given, PsimLevel level, GError **error)
{
    static const char *const found[] = {"alpha", "latency", "beta", "bandwidth", "times"};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        g_autofree char *name = g_strconcat(psim_level_prefix(level), found[i], NULL);
        const Assignment *flag = assignments_find(given, name);
        if (flag)
            return assignment_refuse(error, flag, "%s", "this is what a fit finds: leave it out");
    }
    return true;
}

static bool check_room_inside(const Settings *settings, GError **error)
{
    const PsimNodeInside *inside = &settings->job.machine.inside;
    if (!settings->save_machine)
        return true;
    if ((settings->inside || settings->in_socket) && inside->ranks <= 1)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a node with one rank has no use for a link inside: give "
                           "--ranks-per-node, such as its number of cores");
    return !settings->in_socket || inside->socket_ranks > 0 ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "--in-socket needs sockets: give --socket-ranks, the ranks that one has "
                       "room for");
}

/* An overhead must fit in an α that is not known yet, so it is checked with the machine's file. */
static bool check_flags(const Assignments *given, const Settings *settings, GError **error)
{
    g_autoptr(Assignments) others = assignments_new();
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        if (!g_str_has_suffix(flag->setting->name, "overhead"))
            assignments_add(others, flag->setting, flag->text, flag->layer, flag->origin);
    }
    Settings checked;
    if (!settings_resolve(&checked, others, error) || !check_room_inside(settings, error))
        return false;
    note_flags(given, settings->save_machine ? shapes_fit_or_machine : shapes_fit, "a fit");
    return true;
}

/* ---- Fitting and writing ---- */

/* `path` may be NULL. */
static bool fit_file(Fits *fits, const char *path, PsimLevel level, const Settings *settings,
                     const Assignments *given, GError **error)
{
    if (!path)
        return true;
    MeasurementFile *read = &fits->read[fits->count];
    FittedFile *fitted = &fits->files[fits->count++];
    if (!check_not_given(given, level, error) ||
        !measurement_file_read(read, path, &settings->fit, error))
        return false;
    const Timings *timings = &read->timings;
    *fitted = (FittedFile){read->name.text,      timings->format,      timings->points,
                           timings->assumptions, timings->were_halved, .level = level};
    fitted->is_for_cluster = settings->curve || settings->inside || settings->in_socket ||
                             settings->job.machine.inside.ranks > 1;
    if (psim_fit_line((const PsimTiming *)(void *)timings->points->data, timings->points->len,
                      &fitted->fit, error))
        return true;
    g_prefix_error(error, "%s: ", read->path);
    return false;
}

static bool make_machine(GString *text, const Fits *fits, const Settings *settings,
                         const Assignments *given, GError **error)
{
    append_fitted_machine(text, fits->files, fits->count, settings->curve, given);
    g_autoptr(Assignments) saved = assignments_new();
    const Assignment *unit = assignments_find(given, "time-unit");
    if (unit)
        assignments_add(saved, unit->setting, unit->text, unit->layer, unit->origin);
    Settings checked;
    return machine_file_parse(saved, text->str, settings->save_machine, NULL, error) &&
           settings_resolve(&checked, saved, error);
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

static bool write_all(const Fits *fits, const Settings *settings, const Assignments *given,
                      GError **error)
{
    g_auto(Outputs) outputs = {0};
    const char *path = settings->save_machine;
    g_autoptr(GString) text = g_string_new(NULL);
    if (path && !make_machine(text, fits, settings, given, error))
        return false;
    g_autoptr(OutputFile) machine = path ? output_open_as(path, FILE_MACHINE, error) : NULL;
    if ((path && !machine) || !views_refuse(settings, given, false, error) ||
        !outputs_open(&outputs, settings, error))
        return false;
    for (size_t i = 0; i < fits->count; i++) {
        if (settings->format != FORMAT_TEXT)
            note_for_rows(&fits->files[i]);
        g_autoptr(Record) record = record_new();
        record_fit(record, &fits->files[i]);
        outputs_write_row(&outputs, record);
    }
    g_autoptr(Report) report = fit_report(fits->files, fits->count);
    outputs_write_text(&outputs, report);
    return outputs_close(&outputs, report, error) &&
           (!machine || output_finish(machine, text, error));
}

static bool fit(const CommandLine *line, char *const *operands, GError **error)
{
    Settings settings;
    if (!operands[0] || operands[1])
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "give one file of ping-pong times, or - for standard input: psim fit FILE");
    const Assignments *given = line->given;
    settings_preview(&settings, given);
    g_auto(Fits) fits = {0};
    return check_flags(given, &settings, error) &&
           fit_file(&fits, operands[0], PSIM_BETWEEN_NODES, &settings, given, error) &&
           fit_file(&fits, settings.inside, PSIM_IN_NODE, &settings, given, error) &&
           fit_file(&fits, settings.in_socket, PSIM_IN_SOCKET, &settings, given, error) &&
           write_all(&fits, &settings, given, error);
}

const Command fit_command = {
    .name = "fit",
    .usage = "fit FILE [--inside FILE] [--curve] [--save-machine FILE]",
    .summary = "find α and β from ping-pong measurements",
    .example = "fit osu_latency.txt --save-machine ours.yaml",
    .run = fit,
};
