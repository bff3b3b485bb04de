/* What each kind of study found: a report for people, and records for programs. */
#ifndef PSIM_REPORT_STUDY_STUDIES_H
#define PSIM_REPORT_STUDY_STUDIES_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "report/study/results.h"
#include "study/check/check.h"
#include "study/fit.h"
#include "study/sweep.h"
#include "study/threshold.h"

/* ---- Sweeps ---- */

/* The sweep must have kept its results. `conditions` is as for study_report_new. `chosen` may
 * be empty. */
Report *sweep_report(const PsimSweep *sweep, const GPtrArray *conditions, const Columns *chosen,
                     PlotKind kind);

/* A phrase for each algorithm that has some of the sweep's `skipped`, or of its `failed`. */
GPtrArray *sweep_misses(const PsimSweep *sweep, const PsimMisses *misses);

/* A phrase for each algorithm whose run on one rank gave no time. */
GPtrArray *sweep_lacking_baselines(const PsimSweep *sweep);

/* A failed run is an error, and so is a whole sweep of nothing but skipped ones. */
bool sweep_check_runs(const PsimSweep *sweep, GError **error);

/* The fields that end the record of each run of a cell, if the sweep repeats. */
void record_repeats(Record *record, const PsimSweep *sweep, const PsimCell *cell);

/* ---- accuracy.c: a sweep beside measurements ---- */

/* `file` is as shown, and `assumptions` has phrases on how it was read. */
Report *accuracy_report(const PsimSweep *sweep, const GPtrArray *conditions, const char *file,
                        const GPtrArray *assumptions);

/* A phrase for each algorithm, with its median and its worst error. */
GPtrArray *accuracy_in_words(const PsimSweep *sweep);

/* The fields that end the record of a run at a point. */
void record_accuracy(Record *record, const PsimSweep *sweep, size_t point, const PsimJobRun *run);

/* ---- Thresholds ---- */

/* The thresholds of a study's points, as they are delivered. */
typedef struct {
    PsimResults *sizes;
    Table *comparisons;  /* with a sentence for each point; NULL if a number says it all */
    GPtrArray *notes;    /* on points that have no size */
    unsigned kinds_seen; /* a bit for each PsimThresholdKind */
    PsimThreshold latest;
    double efficiency; /* that was searched for, or 0 */
    PlotKind kind;
} Thresholds;

Thresholds *thresholds_new(const PsimThresholdSearch *search, PlotKind kind);
void thresholds_add(Thresholds *thresholds, size_t point, const PsimThreshold *threshold);
void thresholds_free(Thresholds *thresholds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Thresholds, thresholds_free)

/* Once for each. `subject` is NULL for the names of the algorithms, and `conditions` is as for
 * study_report_new. A study without variables has a figure only if it is given a survey. */
Report *thresholds_report(Thresholds *thresholds, const char *subject, const GPtrArray *conditions,
                          const PsimSurvey *survey);

/* A threshold has a record for each crossover, or one if it has none. */
static inline size_t threshold_record_count(const PsimThreshold *threshold)
{
    return MAX(threshold->crossover_count, 1);
}

/* The fields of one that follow the settings of its job. */
void record_threshold(Record *record, const PsimThresholdSearch *search, const PsimJob *job,
                      const PsimThreshold *threshold, size_t index);

/* ---- Checks ---- */

/* The findings of a check, as they are delivered. */
typedef struct {
    const PsimStudy *study;
    Table *table;
    uint64_t counts[PSIM_CHECK_VERDICTS], total;
    uint64_t unfinished_searches; /* among the passes */
} Verdicts;

Verdicts *verdicts_new(const PsimStudy *study);
void verdicts_add(Verdicts *verdicts, const char *program, size_t point,
                  const PsimFinding *finding);
void verdicts_free(Verdicts *verdicts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdicts, verdicts_free)

/* Once for each. `conditions` is as for study_report_new. */
Report *verdicts_report(Verdicts *verdicts, const PsimCheck *check, const GPtrArray *conditions);

/* The fields that come before the settings. */
void record_finding(Record *record, const char *program, const PsimFinding *finding);

/* ---- Fits ---- */

typedef struct {
    const char *file, *format; /* as shown */
    const GArray *timings;     /* of PsimTiming */
    const GPtrArray *assumptions;
    bool were_halved;
    PsimFit fit;
    PsimLevel level;
    bool is_for_cluster; /* then the β that counts is the slope at large sizes */
} FittedFile;

/* Of the network's file, and then of any for the links inside a node. */
Report *fit_report(const FittedFile *fitted, size_t count);
void record_fit(Record *record, const FittedFile *fitted);

/* What users should know before they trust the line; NULL if nothing. To be freed. */
char *fit_warning(const PsimFit *fit);

/* A sentence on how well it fits, to be freed. */
char *fit_quality(const PsimFit *fit);

#endif
