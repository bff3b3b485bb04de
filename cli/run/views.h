/* The settings that look inside a single run, such as --timeline and --trace. */
#ifndef PSIM_CLI_RUN_VIEWS_H
#define PSIM_CLI_RUN_VIEWS_H

#include "cli/run/outputs.h"

typedef struct Views Views;

/* Sets the job's observer if any view watches. NULL on an error. */
Views *views_open(const Settings *settings, const Outputs *outputs, PsimJob *job, GError **error);

/* After the run, even one that has an error: writes the views' files, and adds their text to the
 * report, which must be freed before the views. */
bool views_close(Views *views, const PsimJobRun *run, Report *report, GError **error);

void views_free(Views *views);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Views, views_free)

/* For a ranking, or for a study or a fit: refuses the views that it cannot have. */
bool views_refuse(const Settings *settings, const Assignments *given, bool is_ranking,
                  GError **error);

#endif
