/* What came of runs, for people and for programs. */
#ifndef PSIM_REPORT_RUN_SUMMARY_H
#define PSIM_REPORT_RUN_SUMMARY_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "study/run.h"

/* One screen about a run that finished. A page has a picture in place of the critical path's bars.
 */
void report_summary(Report *report, const PsimJobRun *run, bool with_path);

/* A fact, if the run's family has a lower bound. */
void report_lower_bound(Report *report, const PsimJobRun *run);

enum { MOST_CAUSES = 4 };

/* Why a time is not its formula's, in phrases that outlive the run. There are none if it is. */
typedef struct {
    const char *phrases[MOST_CAUSES + 1]; /* ends with NULL */
    int count;
} Causes;

Causes causes_of_difference(const PsimJobRun *run);

/* Every run has the same fields. One with an error has that, and nulls. */
void record_outcome(Record *record, const PsimJobRun *run);

/* Runs on one machine in a table, in the order of psim_runs_rank; the first must have finished. */
Report *ranking_report(const PsimJobRun *runs, size_t count);

#endif
