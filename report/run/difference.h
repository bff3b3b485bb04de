/* Why a simulated time is not its formula's. */
#ifndef PSIM_REPORT_RUN_DIFFERENCE_H
#define PSIM_REPORT_RUN_DIFFERENCE_H

#include "study/run.h"

enum { MOST_CAUSES = 4 };

/* Phrases that outlive the run. There are none if the time is the formula's, or it has none. */
typedef struct {
    const char *phrases[MOST_CAUSES + 1]; /* ends with NULL */
    int count;
} Causes;

Causes causes_of_difference(const PsimRun *run);

/* As in "2 µs more: computing", to be freed; NULL if there are no causes. */
char *difference_in_words(const PsimRun *run);

#endif
