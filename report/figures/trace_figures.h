/* Figures drawn from a trace. The trace and the run must outlive them. */
#ifndef PSIM_REPORT_FIGURES_TRACE_FIGURES_H
#define PSIM_REPORT_FIGURES_TRACE_FIGURES_H

#include "report/format/text.h"
#include "study/trace/trace.h"

/* What each rank did and when, as a Gantt chart in characters: a row for each rank or band. */
#define TIMELINE_TEXT_PLAN ((PsimTracePlan){.bands = TIMELINE_ROWS})
enum { TIMELINE_ROWS = 32 };
Figure *timeline_text_new(const PsimTrace *trace, const PsimJobRun *run, Terminal terminal);

/* The same as SVG, once it has its titles. A run with more steps than the plan keeps is drawn as
 * the activity of bands of ranks. */
#define TIMELINE_SVG_PLAN ((PsimTracePlan){.steps = 10000, .bands = 64, .paths = true})
Figure *timeline_svg_new(const PsimTrace *trace, const PsimJobRun *run);

#endif
