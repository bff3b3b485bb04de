/* What each rank did and when, as a Gantt chart. The trace and the run must outlive the figure. */
#ifndef PSIM_REPORT_FIGURES_TIMELINE_H
#define PSIM_REPORT_FIGURES_TIMELINE_H

#include "report/format/text.h"
#include "study/trace/trace.h"

/* In characters, with a row for each rank or band of ranks. */
#define TIMELINE_TEXT_PLAN ((PsimTracePlan){.bands = TIMELINE_ROWS})
enum { TIMELINE_ROWS = 32 };
Figure *timeline_text_new(const PsimTrace *trace, const PsimJobRun *run, Terminal terminal);

/* As SVG for slides, once it has its titles. A run with more steps than the plan keeps is drawn as
 * the activity of bands of ranks. */
#define TIMELINE_SVG_PLAN ((PsimTracePlan){.steps = 10000, .bands = 64, .paths = true})
Figure *timeline_svg_new(const PsimTrace *trace, const PsimJobRun *run);

#endif
