/* Figures of runs. Runs and traces must outlive them. */
#ifndef PSIM_REPORT_RUN_PLOTS_H
#define PSIM_REPORT_RUN_PLOTS_H

#include "report/figures/trace_figures.h"

/* Runs on one machine, with those that have errors last. */
Figure *ranking_plot(const PsimJobRun *runs, size_t count);

/* Each is NULL if the run has nothing to show. */
Figure *roofline_plot(const PsimJobRun *run);
Figure *supersteps_plot(const PsimJobRun *run);

/* The trace follows TIMELINE_SVG_PLAN. */
Figure *timeline_plot(const PsimTrace *trace, const PsimJobRun *run);

/* For a terminal. The first trace follows TIMELINE_TEXT_PLAN, and the second has stages. */
void report_timeline(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                     Terminal terminal);
void report_stages(Report *report, const PsimTrace *trace, const PsimJobRun *run);

#endif
