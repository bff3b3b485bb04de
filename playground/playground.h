/* What the parts of psim in a browser share. */
#ifndef PSIM_PLAYGROUND_PLAYGROUND_H
#define PSIM_PLAYGROUND_PLAYGROUND_H

#include "cli/commands/command.h"

#define NO_PROGRAMS_HERE                                                                           \
    "the playground runs only psim's own algorithms: for an MPI program, install psim"

/* Writes JSON for the page's controls: all that there is to choose from, and what a command line
 * has chosen. It adds the machine's assignments to the line. */
void describe_controls(GString *json, const Command *command, const CommandLine *line,
                       char *const *operands);

#endif
