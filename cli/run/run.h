/* Runs under the command line's settings. */
#ifndef PSIM_CLI_RUN_RUN_H
#define PSIM_CLI_RUN_RUN_H

#include "cli/settings/settings.h"

/* psim_run_execute, heeding Ctrl-C and --wall-limit. */
void run_watched(PsimJobRun *run, const Settings *settings, bool show_progress);

/* The start of a record: the algorithms, and the settings that repeat the job. */
void record_job(Record *record, const char *algorithms, const Settings *settings,
                const PsimJob *job);

void record_run(Record *record, const Settings *settings, const PsimJobRun *run);

#endif
