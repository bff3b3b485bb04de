/* psim threshold: where latency and transfer are level, where algorithms cross, or where they reach
 * an efficiency. */
#include "cli/commands/command.h"
#include "cli/run/setup.h"
#include "cli/run/study_setup.h"
#include "report/study/studies.h"
#include "study/search.h"

typedef struct {
    StudySetup *setup;
    const PsimThresholdSearch *search;
    Thresholds *thresholds; /* NULL if no report is needed */
    bool has_answer;
} Findings;

/* Each row has the settings of a run at the size that was found. */
static void write_rows(StudySetup *setup, const PsimThresholdSearch *search, size_t point,
                       const PsimThreshold *threshold)
{
    const PsimStudy *study = &setup->study;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < study->algorithm_count; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? "," : "", study->algorithms[i]->name);
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(study, point, threshold->algorithm, &run);
    for (size_t i = 0; i < threshold_record_count(threshold); i++) {
        uint64_t size = threshold->crossover_count > 0       ? threshold->crossovers[i].size
                        : psim_threshold_has_size(threshold) ? threshold->size
                                                             : threshold->largest;
        psim_job_set_size(&run.job, run.job.algorithm, size);
        g_autoptr(Record) record = record_new();
        record_job(record, search->efficiency > 0 ? run.job.algorithm->name : names->str,
                   &setup->latest, &run.job);
        record_threshold(record, search, &run.job, threshold, i);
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
        write_rows(setup, findings->search, point, threshold);
}

static bool write_report(StudySetup *setup, Thresholds *thresholds, GError **error)
{
    const Outputs *outputs = &setup->outputs;
    g_auto(PsimSurvey) survey = {0};
    const Settings *settings = &setup->setup.settings;
    bool surveys = setup->study.variable_count == 0 && (outputs->plot || outputs->page) &&
                   settings->efficiency.numerator == 0;
    if (surveys && !psim_survey_run(&survey, &setup->study, &thresholds->latest, error))
        return false;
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
    bool seeks_efficiency = assignments_find(line->given, "efficiency");
    if (!study_setup_read(&setup, line, operands, seeks_efficiency ? NULL : "send", error) ||
        !(seeks_efficiency ? psim_isoefficiency_check : psim_threshold_check)(&setup.study,
                                                                              error) ||
        !study_setup_open(&setup, seeks_efficiency ? setup.study.algorithm_count : 1, false, error))
        return false;
    const Settings *settings = &setup.setup.settings;
    Findings findings = {.setup = &setup};
    PsimThresholdSearch search = {
        &setup.study, .deliver = deliver, .data = &findings,
        .efficiency = seeks_efficiency ? psim_ratio_value(settings->efficiency) : 0};
    g_autoptr(Thresholds) thresholds =
        outputs_need_report(&setup.outputs) ? thresholds_new(&search, settings->plot_kind) : NULL;
    findings.search = &search;
    findings.thresholds = thresholds;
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
    .usage = "threshold [MACHINE] [--algo A[,B...]] [--efficiency E] [--vary ...]",
    .summary = "find the size for n*, for a crossover or for an efficiency",
    .example = "threshold datacenter --algo broadcast-binomial,broadcast-chain",
    .run = threshold,
};
