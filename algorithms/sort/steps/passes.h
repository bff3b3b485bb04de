/* The sequential sorts, carried out as in a textbook. */
#ifndef PSIM_ALGORITHMS_SORT_STEPS_PASSES_H
#define PSIM_ALGORITHMS_SORT_STEPS_PASSES_H

#include "algorithms/sort/sort.h"

/* Sorts from 2 to PSIM_FEW_KEYS keys by --local-sort, and shows each pass. Nothing is charged. */
void psim_show_passes(const PsimGroup *group, const PsimSort *sort, PsimVector keys);

/* Sorts by quicksort with the pivots of --pivot, and returns its steps. Nothing is charged. */
uint64_t psim_take_quicksort(const PsimGroup *group, const PsimSort *sort, PsimVector keys,
                             bool shows_passes);

#endif
