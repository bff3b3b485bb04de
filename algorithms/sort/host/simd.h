/* The host's hot loops in vector instructions, for keys of four bytes. Each gives exactly what
 * the portable loop gives. */
#ifndef PSIM_ALGORITHMS_SORT_HOST_SIMD_H
#define PSIM_ALGORITHMS_SORT_HOST_SIMD_H

#include "algorithms/sort/sort.h"

/* How far a partition has come. Of the keys before `done`, those before `below` go low. */
typedef struct {
    size_t done, below, equal;
} PsimPartition;

/* How far a count has come: so many keys have theirs, and so many others go before the last. */
typedef struct {
    size_t done, before;
} PsimCounting;

typedef struct {
    int64_t least, greatest;
} PsimRange;

typedef struct {
    PsimRange (*range_of)(PsimVector keys); /* of eight keys or more */

    /* Fills `out` with the lowest keys of both. */
    void (*merge)(PsimVector out, PsimVector a, PsimVector b);

    /* These go as far as they can, and leave the rest to the portable loop. */
    void (*partition)(PsimVector keys, int32_t value, PsimPartition *partition);
    PsimCounting (*count_before)(PsimVector keys, int32_t *counts, PsimVector others,
                                 bool equal_too);
} PsimSimd;

/* Marks a function that may be called only if psim_simd_for has found something. */
#ifdef __x86_64__
#define PSIM_AVX2 __attribute__((target("avx2,popcnt")))
#else
#define PSIM_AVX2
#endif

/* NULL if this processor has none for such keys. */
const PsimSimd *psim_simd_for(PsimVector keys);

#endif
