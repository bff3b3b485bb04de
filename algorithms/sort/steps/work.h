/* What local work costs, for the steps that charge it and the formulas that predict it. */
#ifndef PSIM_ALGORITHMS_SORT_STEPS_WORK_H
#define PSIM_ALGORITHMS_SORT_STEPS_WORK_H

#include "algorithms/sort/sort.h"
#include "sim/exact.h"

PSIM_BEGIN_DECLS

typedef struct {
    uint64_t ops, bytes;
} PsimWork;

static inline PsimWork psim_reads(uint64_t steps, uint32_t width)
{
    return (PsimWork){steps, psim_multiply_counts(steps, width)};
}

static inline PsimWork psim_moves(uint64_t steps, uint32_t width)
{
    return psim_reads(steps, 2 * width);
}

/* Sorting so many keys by the method in the sort's options. Only insertion reads `inversions`. */
PsimWork psim_local_sort_work(const PsimSort *sort, uint64_t count, uint64_t inversions);

/* With --offload the keys go to the accelerator and back, unless there is nothing to do. */
static inline PsimKernel psim_sorting_kernel(PsimWork work, uint64_t count, uint32_t width)
{
    uint64_t copied = work.ops > 0 ? count * width : 0;
    return (PsimKernel){.ops = work.ops, .bytes = work.bytes, .input = copied, .output = copied};
}

/* Merging so many keys that lie in so many runs. */
PsimWork psim_merge_runs_work(const PsimSort *sort, uint64_t count, uint64_t runs);

/* A counting sort of so many keys into so many values. */
uint64_t psim_counting_steps(uint64_t count, uint64_t values);

/* The cache misses of a counting sort of these keys into so many values. */
uint64_t psim_counting_misses(const PsimGroup *group, PsimVector keys, uint64_t values);

/* The grid on which a local shearsort lays one key or more; its last row may be short. */
typedef struct {
    uint64_t rows, columns;
} PsimKeyGrid;

PsimKeyGrid psim_key_grid(uint64_t count);

/* The values that keys can take, or UINT64_MAX if there are more. */
uint64_t psim_key_values(const PsimSort *sort);

/* A radix sort reads the digits of a key's distance from this: 0, unless keys can be negative. */
static inline int64_t psim_radix_origin(const PsimSort *sort)
{
    return sort->least < 0 ? sort->least : 0;
}

int psim_radix_passes(const PsimSort *sort);

/* The narrowest integers that can count so many keys. */
static inline uint32_t psim_counter_width(uint64_t keys)
{
    return keys <= INT32_MAX ? 4 : 8;
}

PSIM_END_DECLS

#endif
