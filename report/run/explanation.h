/* Why a run took as long as it did, and what would shorten it. The run must have finished, and its
 * trace must have paths and loads. */
#ifndef PSIM_REPORT_RUN_EXPLANATION_H
#define PSIM_REPORT_RUN_EXPLANATION_H

#include "report/model/report.h"
#include "study/trace/trace.h"

/* The critical path step by step; beyond `most_rows`, the middle is left out. */
void report_critical_steps(Report *report, const PsimTrace *trace, const PsimRun *run,
                           guint most_rows);

/* The critical path by phase, the busiest node and channel, waiting, imbalance and the best change.
 */
void report_bottlenecks(Report *report, const PsimTrace *trace, const PsimRun *run);

#endif
