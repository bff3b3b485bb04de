/* A run as JSON for the page's player; report/web/run.js describes the fields. */
#ifndef PSIM_REPORT_RUN_PLAYER_DATA_H
#define PSIM_REPORT_RUN_PLAYER_DATA_H

#include "report/model/report.h"
#include "study/trace/trace.h"

/* The report gets a paragraph for each thing that is left out. */
void append_player_data(GString *json, const PsimTrace *trace, const PsimRun *run,
                        Report *omissions);

#endif
