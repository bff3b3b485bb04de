/* α + βn through measurements, by least squares of the relative errors. Plain least squares would
 * heed only the longest messages, whose times are thousands of times those that decide α. */
#ifndef PSIM_CLI_STUDY_FIT_LINE_FIT_H
#define PSIM_CLI_STUDY_FIT_LINE_FIT_H

#include "cli/input/timings/timings.h"

typedef struct {
    double smallest, largest;       /* of the sizes that it covers */
    double alpha, beta;             /* in picoseconds; neither is negative */
    double alpha_error, beta_error; /* standard errors; NAN if there are too few points */
    double squares;                 /* the sum of the squared relative errors */
    double typical_error;           /* their root mean square */
    double worst_error, worst_size;
    size_t points;
} LineFit;

typedef struct {
    LineFit whole;
    bool switches; /* two lines fit much better than one */
    LineFit below, above;
} Fit;

/* Refuses timings that have no slope. `file` leads errors. */
bool fit_timings(const Timings *timings, const char *file, Fit *fit, GError **error);

#endif
