/* What a run was asked to do, and on what machine, in words. */
#ifndef PSIM_REPORT_RUN_CONDITIONS_H
#define PSIM_REPORT_RUN_CONDITIONS_H

#include "report/model/report.h"
#include "study/run.h"

/* Facts: the machine as it was understood. */
void report_machine(Report *report, const PsimMachine *machine);

/* As in "8 MB (the whole vector)", "k = 12 pieces" and "root 3". */
GPtrArray *workload_phrases(const PsimJobRun *run, bool with_pieces);

/* The workload and the machine in one line, to go under a title; to be freed. */
char *run_in_brief(const PsimJobRun *run, bool with_pieces);

/* As in "3, 8-11, 20:1.5", which reads back as the same list; to be freed. */
char *spell_slow_nodes(PsimNodeList list);

#endif
