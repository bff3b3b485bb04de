/* What the quicksorts share. */
#ifndef PSIM_ALGORITHMS_SORT_STEPS_PIVOT_H
#define PSIM_ALGORITHMS_SORT_STEPS_PIVOT_H

#include "algorithms/sort/sort.h"
#include "sim/exact.h"

PSIM_BEGIN_DECLS

/* The half of a group that the caller is in; the lower has ⌊size/2⌋ ranks. */
static inline PsimGroup psim_own_half(const PsimGroup *group)
{
    int middle = group->size / 2;
    return group->rank < middle ? psim_subgroup(group, 0, middle, 1)
                                : psim_subgroup(group, middle, group->size - middle, 1);
}

static inline PsimGroup psim_alone(const PsimGroup *group)
{
    return psim_subgroup(group, group->rank, 1, 1);
}

/* A random index in the i-th of `wanted` equal stretches of the rank's keys. */
static inline size_t psim_sample_index(const PsimGroup *group, PsimSort *sort, size_t i,
                                       size_t wanted)
{
    size_t first = psim_piece_start(sort->keys.count, i, wanted);
    size_t length = psim_piece_start(sort->keys.count, i + 1, wanted) - first;
    return length == 1 ? first : first + psim_draw(group, sort, length);
}

/* The share is rounded up here, because it is rounded down where it is used. */
static inline PsimPivot psim_pivot(int64_t value, uint64_t equal_low, uint64_t equal)
{
    PsimWide share = ((PsimWide)equal_low * PSIM_WHOLE_SHARE + equal - 1) / equal;
    return (PsimPivot){value, (uint64_t)share};
}

/* The first, last or middle one of some keys. */
PsimPivot psim_pivot_in_place(PsimPivotRule rule, PsimVector keys);

/* psim_partition for such a pivot: each side keeps its order. */
size_t psim_partition_in_order(const PsimGroup *group, PsimVector keys, PsimPivot pivot);

/* How many of a rank's keys that equal the pivot go low. */
size_t psim_equal_keys_low(const PsimGroup *group, PsimPivot pivot, size_t equal);

/* psim_show_keys after a partition by a pivot of psim_agree_on_pivot. */
void psim_show_partition(const PsimGroup *group, const PsimSort *sort, int level, PsimPivot pivot);

/* Where a value's keys lie among sorted ones, by two binary searches. */
typedef struct {
    size_t first, count;
} PsimEqualKeys;

PsimEqualKeys psim_find_equal_keys(const PsimGroup *group, PsimVector keys, int64_t value);

/* In a group of 2^d ranks with sorted keys: trades with the partner in the other half, so that
 * the lower rank has both ranks' keys before their cuts and the upper the rest, sorted again. */
void psim_trade_and_merge(const PsimGroup *group, PsimSort *sort, size_t cut);

PSIM_END_DECLS

#endif
