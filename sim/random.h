/* Seeded random streams that are the same on every host. */
#ifndef PSIM_SIM_RANDOM_H
#define PSIM_SIM_RANDOM_H

#include "sim/exact.h"

#include <glib.h>
#include <gsl/gsl_rng.h>
#include <stdint.h>

G_BEGIN_DECLS

/* Each purpose draws from its own streams, so that changing one leaves the others alone. */
typedef enum {
    PSIM_RANDOM_INPUT,
    PSIM_RANDOM_PLACEMENT,
    PSIM_RANDOM_ALGORITHM,
    PSIM_RANDOM_JITTER,
} PsimRandomPurpose;

/* A bijection in which every bit of the input affects every bit of the output. */
static inline uint64_t psim_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Stream number `index` (a rank, say) of a purpose. Free it with gsl_rng_free. */
gsl_rng *psim_random_new(uint64_t seed, PsimRandomPurpose purpose, uint64_t index);

/* A uniform number below `bound`. Unlike gsl_rng_uniform_int it takes any bound, and it multiplies
 * where that divides twice. */
static inline uint64_t psim_random_below(gsl_rng *stream, uint64_t bound)
{
    for (;;) {
        uint64_t bits = gsl_rng_get(stream);
        if (bound > UINT32_MAX) {
            PsimWide scaled = (PsimWide)(bits << 32 | gsl_rng_get(stream)) * bound;
            if ((uint64_t)scaled >= bound || (uint64_t)scaled >= -bound % bound)
                return (uint64_t)(scaled >> 64);
        } else {
            uint32_t narrow = (uint32_t)bound, rest = (uint32_t)(bits * bound);
            if (rest >= narrow || rest >= -narrow % narrow)
                return bits * bound >> 32;
        }
    }
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

G_END_DECLS

#endif
