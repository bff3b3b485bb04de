/* The keys that a sort is given when the user gives none. */
#ifndef PSIM_ALGORITHMS_SORT_FAMILY_GENERATE_H
#define PSIM_ALGORITHMS_SORT_FAMILY_GENERATE_H

#include "algorithms/sort/sort.h"
#include "sim/random.h"

G_BEGIN_DECLS

/* One sequence, however it is cut among the ranks. */
typedef struct {
    PsimDistribution distribution;
    uint64_t range, total;
    uint64_t made;
    gsl_rng *stream;
} PsimKeySource;

/* Fills the vector with the next keys. */
void psim_generate_keys(PsimKeySource *source, PsimVector keys);

G_END_DECLS

#endif
