/* A fit as a machine file. */
#ifndef PSIM_CLI_SETTINGS_FITTED_MACHINE_H
#define PSIM_CLI_SETTINGS_FITTED_MACHINE_H

#include "cli/settings/assignments.h"
#include "report/study/fit.h"

/* The flags that describe a machine go into it too. */
void append_fitted_machine(GString *page, const FittedFile *fitted, const Assignments *given);

#endif
