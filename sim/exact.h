/* Integer arithmetic for times and costs, so that no host's floating point shows in a result. */
#ifndef PSIM_SIM_EXACT_H
#define PSIM_SIM_EXACT_H

#include "sim/psim.h"

PSIM_BEGIN_DECLS

__extension__ typedef unsigned __int128 PsimWide;

/* Stands for every time that the clock cannot show. */
#define PSIM_TIME_OVERFLOW INT64_MAX

/* In lowest terms. As a cost it is picoseconds for one unit (a byte, an operation), and a
 * numerator of 0 means free whatever the denominator, so a zeroed ratio is valid. */
typedef struct {
    uint64_t numerator, denominator;
} PsimRatio;

/* Reduces numerator / denominator; false if it still does not fit. */
bool psim_ratio_make(PsimWide numerator, PsimWide denominator, PsimRatio *ratio);

static inline bool psim_ratio_equal(PsimRatio a, PsimRatio b)
{
    return a.numerator == b.numerator && (a.numerator == 0 || a.denominator == b.denominator);
}

/* For display and plots only. */
static inline double psim_ratio_value(PsimRatio ratio)
{
    return ratio.numerator == 0 ? 0 : (double)ratio.numerator / (double)ratio.denominator;
}

static inline PsimTime psim_time_clamp(PsimWide time)
{
    return time < PSIM_TIME_OVERFLOW ? (PsimTime)time : PSIM_TIME_OVERFLOW;
}

/* The time for `units` at `cost` each, rounded half up. */
static inline PsimTime psim_time_for(PsimRatio cost, uint64_t units)
{
    PsimWide product = (PsimWide)cost.numerator * units;
    if (cost.denominator > 1)
        product = (product + cost.denominator / 2) / cost.denominator;
    return psim_time_clamp(product);
}

/* Counts stop at the largest that can be held, instead of wrapping. */
static inline uint64_t psim_add_counts(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t psim_multiply_counts(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static inline bool psim_is_power_of_two(uint64_t n)
{
    return n != 0 && (n & (n - 1)) == 0;
}

/* Both logarithms are 0 for n ≤ 1. */
static inline int psim_floor_log2(uint64_t n)
{
    return n <= 1 ? 0 : 63 - __builtin_clzll(n);
}

static inline int psim_ceil_log2(uint64_t n)
{
    return n <= 1 ? 0 : psim_floor_log2(n - 1) + 1;
}

uint64_t psim_floor_sqrt(PsimWide n);

/* n·log₂ n to the nearest whole number. */
uint64_t psim_n_log2_n(uint64_t n);

/* The largest factor of n that is at most √n: the rows of the squarest grid with n places. */
int psim_squarest_rows(int n);

PSIM_END_DECLS

#endif
