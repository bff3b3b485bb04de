/* Why a run took as long as it did, and what would shorten it. The run must have finished, and a
 * trace must have paths and loads. */
#ifndef PSIM_REPORT_RUN_EXPLANATION_H
#define PSIM_REPORT_RUN_EXPLANATION_H

#include "report/model/report.h"
#include "study/run.h"
#include "study/trace/trace.h"

/* The critical path step by step; beyond `most_rows`, the middle is left out. */
void report_critical_steps(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                           guint most_rows);

/* The critical path by phase, the busiest node and channel, waiting, imbalance and the best change.
 */
void report_bottlenecks(Report *report, const PsimTrace *trace, const PsimJobRun *run);

/* Each change with the time of its rerun, for a run that asked what if. */
void report_what_if(Report *report, const PsimJobRun *run);

/* The same for runs in the order of psim_runs_rank, as speed-ups. */
void report_what_if_ranking(Report *report, const PsimJobRun *runs, size_t count);

/* The change that gains most, with the flags to try it. It goes by the run's reruns if it has any,
 * and otherwise by what each change would take off the critical path, unless that is NULL. */
void report_best_change(Report *report, const PsimJobRun *run, const PsimTime *path_savings);

#endif
