/* What --program adds to a command. */
#ifndef PSIM_CLI_RUN_PROGRAMS_H
#define PSIM_CLI_RUN_PROGRAMS_H

#include "cli/run/run.h"
#include "cli/run/setup.h"

/* Turns what follows `--` into the setting --arguments. */
bool assign_program_arguments(const CommandLine *line, GError **error);

/* Those of --program and then those of --algo, or if there are neither, the `usual` ones, which
 * may be NULL. `repeats` says whether a program will run more than once. NULL on an error. */
GPtrArray *algorithms_to_run(Setup *setup, const char *usual, bool repeats, GError **error);

void print_program_warnings(const PsimRun *run);

#endif
