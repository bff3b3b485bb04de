/* α + βn through measurements, by least squares of the relative errors. Plain least squares would
 * heed only the longest messages, whose times are thousands of times those that decide α. */
#ifndef PSIM_STUDY_FIT_H
#define PSIM_STUDY_FIT_H

#include "sim/error.h"

G_BEGIN_DECLS

typedef struct {
    double bytes;
    double time; /* one way, in picoseconds, above 0 */
} PsimTiming;

typedef struct {
    double smallest, largest;       /* of the sizes that it covers */
    double alpha, beta;             /* in picoseconds; neither is negative */
    double alpha_error, beta_error; /* standard errors; NAN if there are too few points */
    double squares;                 /* the sum of the squared relative errors */
    double typical_error;           /* their root mean square */
    double worst_error, worst_size;
    size_t points;
} PsimLine;

typedef struct {
    PsimLine whole;
    bool switches; /* two lines fit much better than one */
    PsimLine below, above;
    double large_beta; /* the slope over the largest sizes, at which a busy card sends */
} PsimFit;

/* The timings are by rising size. It refuses those that have no slope. */
bool psim_fit_line(const PsimTiming *timings, size_t count, PsimFit *fit, GError **error);

/* One timing for each size, with the median of its times. Both lists are by rising size. */
GArray *psim_median_timings(const GArray *timings);

G_END_DECLS

#endif
