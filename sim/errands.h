/* Work that the host's second core does for a process, while that waits and others run. */
#ifndef PSIM_SIM_ERRANDS_H
#define PSIM_SIM_ERRANDS_H

#include "sim/psim.h"

typedef struct PsimErrand PsimErrand;

/* The function gets a copy of the argument, since frames may move. It may run on any thread, so it
 * must call nothing of the engine, and touch no process's stack and nothing that others use. */
PsimErrand *psim_start_errand(const PsimGroup *group, void (*function)(void *),
                              const void *argument, size_t size);

/* Returns once the function has, with the argument as it left it. No simulated time passes. */
void psim_finish_errand(const PsimGroup *group, PsimErrand *errand, void *argument);

#endif
