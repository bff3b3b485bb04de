/* psim sweep: every algorithm at every combination of some settings. */
#include "cli/commands/command.h"
#include "cli/input/typography.h"
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/run/study_setup.h"
#include "report/study/results.h"
#include "report/study/studies.h"

static void describe_run(const PsimSweep *sweep, uint64_t number, const PsimJobRun *run,
                         Record *record)
{
    const StudySetup *setup = sweep->study->data;
    record_count(record, "run", number);
    record_run(record, &setup->latest, run);
    record_accuracy(record, sweep,
                    (MAX(number, 1) - 1) / sweep->repeat / sweep->study->algorithm_count, run);
}

static void write_run(const PsimSweep *sweep, Record *record, const PsimCell *cell)
{
    StudySetup *setup = sweep->study->data;
    record_repeats(record, sweep, cell);
    outputs_write_row(&setup->outputs, record);
    if (sweep->results)
        columns_take(&setup->columns, sweep->results, cell, record);
}

/* It has the fields of every row. */
static Record *blank_row(const PsimSweep *sweep)
{
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(sweep->study, 0, 0, &run);
    Record *record = record_new();
    describe_run(sweep, 0, &run, record);
    record_repeats(record, sweep, &(PsimCell){0});
    return record;
}

/* A time may be named without its `_ps`, and hyphens may stand for underscores. */
static bool find_field(const Record *row, const char *given, Field *field, GError **error)
{
    g_autofree char *name = g_strdelimit(setting_normal_name(given), "-", '_');
    g_autofree char *time = g_strconcat(name, "_ps", NULL);
    Nearest nearest = {.to = name};
    for (*field = (Field){0}; record_next(row, field);) {
        if (g_str_equal(field->name, g_str_equal(name, "speed_up") ? "speedup" : name) ||
            g_str_equal(field->name, time))
            return true;
        nearest_consider(&nearest, field->name);
    }
    Excerpt shown = excerpt(given, -1);
    if (nearest.name)
        return psim_refuse(error, PSIM_ERROR_INPUT, "--show: '%s' is not a field: did you mean %s?",
                           shown.text, nearest.name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "--show: '%s' is not a field: the first line of --format csv names them all",
                       shown.text);
}

static bool choose_columns(StudySetup *setup, const Record *row, GError **error)
{
    const char *list = setup->setup.settings.show;
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        Field field;
        if (!find_field(row, *name, &field, error))
            return false;
        if (setup->columns.count == MOST_COLUMNS)
            return psim_refuse(error, PSIM_ERROR_LIMIT,
                               "--show takes at most %d fields: use --format csv for more",
                               MOST_COLUMNS);
        columns_add(&setup->columns, field.name,
                    psim_study_points(&setup->study) * setup->study.algorithm_count);
    }
    return true;
}

/* It frees the phrases. */
static void note_each(const char *label, GPtrArray *phrases)
{
    for (guint i = 0; i < phrases->len; i++)
        console_note("%s %s", label, (const char *)phrases->pdata[i]);
    g_ptr_array_unref(phrases);
}

static bool check_sweep(const PsimSweep *sweep, const Settings *settings, GError **error)
{
    if (sweep->study->variable_count == 0 && sweep->repeat == 1)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "there is nothing to sweep: add --vary SETTING=RANGE, such as --vary "
                           "bytes=1B..16MiB:x2");
    if (sweep->shard.count > 1 && settings->plot)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a shard has only some of the points: leave out --plot or --shard");
    return psim_sweep_check(sweep, error);
}

/* Columns or a kind of plot that the user chose come before the comparison with measurements. */
static Report *report_of(const PsimSweep *runs, const StudySetup *setup)
{
    const MeasurementFile *file = &setup->measured.file;
    PlotKind kind = setup->setup.settings.plot_kind;
    if (runs->measured && setup->columns.count == 0 && kind <= PLOT_LINES)
        return accuracy_report(runs, setup->conditions, file->name.text, file->timings.assumptions);
    return sweep_report(runs, setup->conditions, &setup->columns, kind);
}

static bool sweep(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(StudySetup) setup = {0};
    if (!study_setup_read(&setup, line, operands, NULL, error))
        return false;
    const Settings *settings = &setup.setup.settings;
    g_auto(PsimSweep) runs = {&setup.study, settings->repeat, .shard = settings->shard};
    const Measured *measured = &setup.measured;
    runs.measured = measured->times ? (const PsimTime *)(void *)measured->times->data : NULL;
    runs.measures_mean = measured->file.timings.times_are_means;
    g_autoptr(Record) header = blank_row(&runs);
    const Columns *shown = &setup.columns;
    if (!check_sweep(&runs, settings, error) || !choose_columns(&setup, header, error) ||
        !study_setup_open(&setup, setup.study.algorithm_count,
                          shown->count == 0 || shown->list[0].of_cell == cell_value, error))
        return false;
    bool has_rows = settings->format != FORMAT_TEXT;
    runs.keeps_no_results = !runs.measured && !outputs_need_report(&setup.outputs);
    runs.wants_speedups = columns_need_baselines(shown);
    if (has_rows || shown->count > 0) {
        runs.describe = describe_run;
        runs.deliver = write_run;
    }
    outputs_write_header(&setup.outputs, header); /* now, since a shard may have no rows */

    /* Whatever cuts the sweep short, the rows that it has finished are kept. */
    g_autoptr(GError) stop = NULL;
    psim_sweep_run(&runs, &stop);
    if (stop && runs.finished == 0) { /* there is nothing to replace earlier results with */
        g_propagate_error(error, g_steal_pointer(&stop));
        return false;
    }
    if (runs.is_whole && runs.finished == 0 && !has_rows)
        return sweep_check_runs(&runs, error);
    if (has_rows) {
        if (study_computes_for_free(&setup.study) && !assignments_find(line->given, "compute"))
            console_note("computing is free on this machine: give --node-rate to charge for it");
        if (runs.measured) {
            note_each("assumed that", g_ptr_array_ref(measured->file.timings.assumptions));
            note_each("the error of", accuracy_in_words(&runs));
        }
        note_each("no speed-up, as", sweep_lacking_baselines(&runs));
        note_each("skipped", sweep_misses(&runs, runs.skipped));
        note_each("failed", sweep_misses(&runs, runs.failed));
    }
    g_autoptr(Report) report = runs.results ? report_of(&runs, &setup) : NULL;
    outputs_write_text(&setup.outputs, report);
    if (!outputs_close(&setup.outputs, report, error))
        return false;
    if (stop) {
        g_propagate_error(error, g_steal_pointer(&stop));
        return false;
    }
    return sweep_check_runs(&runs, error);
}

const Command sweep_command = {
    .name = "sweep",
    .usage = "sweep [MACHINE] --algo NAME[,NAME...] --vary SETTING=RANGE [--vary ...]",
    .summary = "simulate every combination of some settings",
    .example = "sweep datacenter --algo allreduce -p 64 --vary bytes=8B..8MiB:x4",
    .run = sweep,
};
