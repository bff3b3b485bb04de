/* What a search for thresholds found. */
#ifndef PSIM_REPORT_STUDY_THRESHOLD_H
#define PSIM_REPORT_STUDY_THRESHOLD_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "study/threshold.h"

/* The thresholds of a study's points, as they are delivered. */
typedef struct {
    PsimResults *sizes;
    Table *comparisons;  /* with a sentence for each point; NULL if a number says it all */
    GPtrArray *notes;    /* on points that have no size */
    unsigned kinds_seen; /* a bit for each PsimThresholdKind */
    PsimThreshold latest;
} Thresholds;

Thresholds *thresholds_new(const PsimStudy *study);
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
void record_threshold(Record *record, const PsimStudy *study, const PsimJob *job,
                      const PsimThreshold *threshold, size_t index);

#endif
