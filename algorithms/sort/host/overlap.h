/* psim_host_sort and psim_host_partition as errands, for a rank to start before it is charged and
 * finish afterwards. The keys must come from psim_alloc. */
#ifndef PSIM_ALGORITHMS_SORT_HOST_OVERLAP_H
#define PSIM_ALGORITHMS_SORT_HOST_OVERLAP_H

#include "sim/errands.h"

/* Fewer keys would not repay waking a thread, and more would keep a stopped run from ending. */
static inline bool psim_host_can_overlap(PsimVector keys)
{
    return keys.data && keys.count >= 1 << 16 && keys.count <= 1 << 23;
}

PsimErrand *psim_host_start_sort(const PsimGroup *group, PsimVector keys);
void psim_host_finish_sort(const PsimGroup *group, PsimErrand *errand);

PsimErrand *psim_host_start_partition(const PsimGroup *group, PsimVector keys, int64_t value);
size_t psim_host_finish_partition(const PsimGroup *group, PsimErrand *errand, size_t *equal);

#endif
