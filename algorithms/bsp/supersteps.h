/* What an outcome says of a run in supersteps. */
#ifndef PSIM_ALGORITHMS_BSP_SUPERSTEPS_H
#define PSIM_ALGORITHMS_BSP_SUPERSTEPS_H

#include "sim/exact.h"

typedef struct PsimBspLedger PsimBspLedger;

/* One superstep, or the sum of many. */
typedef struct {
    PsimTime w;        /* the most local work of any rank */
    uint64_t h;        /* the most words that any rank sends, or receives */
    uint64_t barriers; /* 1, or 0 for the work that follows the last one */
    uint64_t messages; /* between different ranks */
    PsimTime gh;       /* g·h */
    PsimTime cost;     /* w + g·h + L */
    PsimTime time;     /* as simulated: from when the last rank began it until the last one left */
} PsimSuperstep;

/* Enough for a binary tree on the largest machine. */
enum { PSIM_SUPERSTEPS_KEPT = 32 };

typedef struct {
    bool is_bsp;
    uint64_t word; /* in bytes */
    PsimRatio g;   /* picoseconds for a word */
    PsimTime l;
    uint64_t count;
    PsimSuperstep first[PSIM_SUPERSTEPS_KEPT];
    PsimSuperstep total; /* of all, kept or not */
} PsimBspOutcome;

static inline size_t psim_supersteps_kept(const PsimBspOutcome *bsp)
{
    return bsp->count < PSIM_SUPERSTEPS_KEPT ? bsp->count : PSIM_SUPERSTEPS_KEPT;
}

#endif
