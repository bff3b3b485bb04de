/* A command line with --vary, as a study. */
#ifndef PSIM_CLI_RUN_STUDY_SETUP_H
#define PSIM_CLI_RUN_STUDY_SETUP_H

#include "cli/run/measurements.h"
#include "cli/run/outputs.h"
#include "cli/run/setup.h"
#include "cli/settings/range.h"

typedef struct {
    PsimStudy study;
    Setup setup;     /* its settings are those of a point that is valid */
    Settings latest; /* of the point whose run was prepared last */
    Outputs outputs;
    Measured measured;
    Columns columns;       /* of --show */
    GPtrArray *conditions; /* phrases for the flags that a study's report does not state itself */

    GPtrArray *algorithms;
    Range ranges[PSIM_MOST_VARIABLES];
    PsimVariable variables[PSIM_MOST_VARIABLES];
    Assignment *varied[PSIM_MOST_VARIABLES]; /* which hold the latest point's values */
} StudySetup;

/* `usual` names the algorithms if the user does not, and may be NULL. The setup must stay where it
 * is, and be cleared even after an error. */
bool study_setup_read(StudySetup *setup, const CommandLine *line, char *const *operands,
                      const char *usual, GError **error);

/* Its two halves. The second takes over the algorithms, which are NULL after an error. */
bool study_setup_read_points(StudySetup *setup, const CommandLine *line, char *const *operands,
                             GError **error);
bool study_setup_take_algorithms(StudySetup *setup, GPtrArray *algorithms, GError **error);

/* Opens the outputs, for results that have so many series, and show their times or not. */
bool study_setup_open(StudySetup *setup, size_t series, bool is_race, GError **error);

void study_setup_clear(StudySetup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudySetup, study_setup_clear)

#endif
