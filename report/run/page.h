/* The page of a single run: the player, with the summary and the explanation below it. */
#ifndef PSIM_REPORT_RUN_PAGE_H
#define PSIM_REPORT_RUN_PAGE_H

#include "report/model/report.h"
#include "study/trace/trace.h"

/* This keeps a page under 10 MB, and quick to open. */
#define PAGE_PLAN ((PsimTracePlan){50000, 64, .paths = true, .loads = true, .keys = true})

void append_run_page(GString *html, const PsimTrace *trace, const PsimJobRun *run);

/* Its run, as JSON for the player; report/web/run.js describes the fields. The report gets a
 * paragraph for each thing that is left out. */
void append_player_data(GString *json, const PsimTrace *trace, const PsimJobRun *run,
                        Report *omissions);

#endif
