/* psim_random_below for loops that draw once for each key. GSL reaches a generator through two
 * calls, which cost more than the generator, so this takes the step of taus2 itself. */
#ifndef PSIM_ALGORITHMS_SORT_HOST_DRAW_H
#define PSIM_ALGORITHMS_SORT_HOST_DRAW_H

#include "sim/random.h"

/* The state of a stream from psim_random_new, as GSL keeps it. */
typedef struct {
    unsigned long words[3];
} PsimTaus;

static inline uint32_t psim_taus_step(unsigned long *word, uint32_t mask, int a, int b, int c)
{
    uint32_t bits = (uint32_t)*word;
    bits = (bits & mask) << c ^ (bits << a ^ bits) >> b;
    *word = bits;
    return bits;
}

static inline uint32_t psim_taus_below(PsimTaus *taus, uint32_t bound)
{
    for (;;) {
        uint64_t scaled = (uint64_t)bound * (psim_taus_step(&taus->words[0], ~1U, 13, 19, 12) ^
                                             psim_taus_step(&taus->words[1], ~7U, 2, 25, 4) ^
                                             psim_taus_step(&taus->words[2], ~15U, 3, 11, 17));
        if ((uint32_t)scaled >= bound || (uint32_t)scaled >= -bound % bound)
            return (uint32_t)(scaled >> 32);
    }
}

static inline uint64_t psim_host_draw(gsl_rng *stream, uint64_t bound)
{
    return bound <= UINT32_MAX ? psim_taus_below(stream->state, (uint32_t)bound)
                               : psim_random_below(stream, bound);
}

#endif
