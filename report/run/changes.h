/* What changes to the machine would gain, in words. The runs must have finished. */
#ifndef PSIM_REPORT_RUN_CHANGES_H
#define PSIM_REPORT_RUN_CHANGES_H

#include "report/model/report.h"
#include "study/run.h"

/* Each change with the time of its rerun, for a run that asked what if. */
void report_what_if(Report *report, const PsimRun *run);

/* The same for runs in the order of psim_runs_rank, as speed-ups. */
void report_what_if_ranking(Report *report, const PsimRun *runs, size_t count);

/* The change that gains most, with the flags to try it. It goes by the run's reruns if it has any,
 * and otherwise by what each change would take off the critical path, unless that is NULL. */
void report_best_change(Report *report, const PsimRun *run, const PsimTime *path_savings);

#endif
