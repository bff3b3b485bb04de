/* psim sweep: every algorithm at every combination of some settings. */
#include "cli/commands/command.h"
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
}

static void write_run(const PsimSweep *sweep, Record *record, const PsimCell *cell)
{
    StudySetup *setup = sweep->study->data;
    record_repeats(record, sweep, cell);
    outputs_write_row(&setup->outputs, record);
}

/* Ahead of the rows, since a shard may have none. */
static void write_header(StudySetup *setup, const PsimSweep *sweep)
{
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(&setup->study, 0, 0, &run);
    g_autoptr(Record) record = record_new();
    describe_run(sweep, 0, &run, record);
    record_repeats(record, sweep, &(PsimCell){0});
    outputs_write_header(&setup->outputs, record);
}

static void note_misses(const PsimSweep *sweep, const PsimMisses *misses, const char *label)
{
    g_autoptr(GPtrArray) phrases = sweep_misses(sweep, misses);
    for (guint i = 0; i < phrases->len; i++)
        console_note("%s %s", label, (const char *)phrases->pdata[i]);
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

static bool sweep(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(StudySetup) setup = {0};
    if (!study_setup_read(&setup, line, operands, NULL, error))
        return false;
    const Settings *settings = &setup.setup.settings;
    g_auto(PsimSweep) runs = {&setup.study, settings->repeat, .shard = settings->shard};
    if (!check_sweep(&runs, settings, error) ||
        !study_setup_open(&setup, setup.study.algorithm_count, error))
        return false;
    bool has_rows = settings->format != FORMAT_TEXT;
    runs.keeps_no_results = !outputs_need_report(&setup.outputs);
    if (has_rows) {
        runs.describe = describe_run;
        runs.deliver = write_run;
        write_header(&setup, &runs);
    }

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
        note_misses(&runs, runs.skipped, "skipped");
        note_misses(&runs, runs.failed, "failed");
    }
    g_autoptr(Report) report = runs.results ? sweep_report(&runs, setup.conditions) : NULL;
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
