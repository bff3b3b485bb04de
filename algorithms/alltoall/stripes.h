/* The step that Bruck's all-to-all and the hypercube's share. */
#ifndef PSIM_ALGORITHMS_ALLTOALL_STRIPES_H
#define PSIM_ALGORITHMS_ALLTOALL_STRIPES_H

#include "algorithms/collective/steps.h"

G_BEGIN_DECLS

/* The blocks whose index has `bit` set, or clear: every other run of `bit` blocks. */
typedef struct {
    int bit;
    bool set;
} PsimStripes;

/* Sends those blocks as one message, and puts the ones that it receives in their places. */
void psim_exchange_stripes(const PsimGroup *group, const PsimBlocks *blocks, PsimStripes stripes,
                           int to, int from);

/* For rounds that each send the blocks with one bit set. */
PsimFormula psim_stripes_formula(const PsimJob *job);

G_END_DECLS

#endif
