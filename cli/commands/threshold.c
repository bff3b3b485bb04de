/* psim threshold: where latency and transfer are level, or where algorithms cross. */
#include "cli/commands/command.h"
#include "cli/run/setup.h"
#include "cli/run/study_setup.h"
#include "report/study/studies.h"
#include "study/search.h"

typedef struct {
    StudySetup *setup;
    Thresholds *thresholds; /* NULL if no report is needed */
    bool has_answer;
} Findings;

/* Each row has the settings of a run at the size that was found. */
static void write_rows(StudySetup *setup, size_t point, const PsimThreshold *threshold)
{
    const PsimStudy *study = &setup->study;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < study->algorithm_count; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? "," : "", study->algorithms[i]->name);
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(study, point, 0, &run);
    for (size_t i = 0; i < threshold_record_count(threshold); i++) {
        uint64_t size = threshold->crossover_count > 0       ? threshold->crossovers[i].size
                        : psim_threshold_has_size(threshold) ? threshold->size
                                                             : threshold->largest;
        psim_job_set_size(&run.job, run.job.algorithm, size);
        g_autoptr(Record) record = record_new();
        record_job(record, names->str, &setup->latest, &run.job);
        record_threshold(record, study, &run.job, threshold, i);
        outputs_write_row(&setup->outputs, record);
    }
}

static void deliver(void *data, size_t point, const PsimThreshold *threshold)
{
    Findings *findings = data;
    StudySetup *setup = findings->setup;
    findings->has_answer |= threshold->kind != PSIM_THRESHOLD_ERROR;
    if (findings->thresholds)
        thresholds_add(findings->thresholds, point, threshold);
    if (setup->outputs.format != FORMAT_TEXT &&
        (setup->study.variable_count > 0 || findings->has_answer))
        write_rows(setup, point, threshold);
}

static bool write_report(StudySetup *setup, Thresholds *thresholds, GError **error)
{
    const Outputs *outputs = &setup->outputs;
    g_auto(PsimSurvey) survey = {0};
    bool surveys = setup->study.variable_count == 0 && (outputs->plot || outputs->page);
    if (surveys && !psim_survey_run(&survey, &setup->study, &thresholds->latest, error))
        return false;
    const Settings *settings = &setup->setup.settings;
    const char *subject = settings->algo || settings->program ? NULL : "one message";
    g_autoptr(Report) report =
        thresholds
            ? thresholds_report(thresholds, subject, setup->conditions, surveys ? &survey : NULL)
            : NULL;
    outputs_write_text(outputs, report);
    return outputs_close(outputs, report, error);
}

static bool threshold(const CommandLine *line, char *const *operands, GError **error)
{
    g_auto(StudySetup) setup = {0};
    if (!study_setup_read(&setup, line, operands, "send", error) ||
        !psim_threshold_check(&setup.study, error) || !study_setup_open(&setup, 1, error))
        return false;
    g_autoptr(Thresholds) thresholds =
        outputs_need_report(&setup.outputs) ? thresholds_new(&setup.study) : NULL;
    Findings findings = {&setup, thresholds, .has_answer = false};
    PsimThresholdSearch search = {&setup.study, .deliver = deliver, .data = &findings};
    const Assignment *bytes = assignments_find(line->given, "bytes");
    if (bytes && bytes->layer == LAYER_FLAG)
        search.most_bytes = MAX(setup.study.job.workload.bytes, 1);

    /* Whatever goes wrong, the points that have an answer are kept. */
    g_autoptr(GError) failure = NULL;
    bool went_well = psim_threshold_run(&search, &failure);
    if (findings.has_answer && !write_report(&setup, thresholds, error))
        return false;
    if (!went_well)
        g_propagate_error(error, g_steal_pointer(&failure));
    return went_well;
}

const Command threshold_command = {
    .name = "threshold",
    .usage = "threshold [MACHINE] [--algo A[,B...]] [--vary ...]",
    .summary = "find the size where latency equals transfer, or where algorithms cross",
    .example = "threshold datacenter --algo broadcast-binomial,broadcast-chain",
    .run = threshold,
};
