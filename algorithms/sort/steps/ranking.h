/* What the rank sorts share. A key's position in the output is the number of keys that go before
 * it: the smaller ones, and the equal ones that came earlier in the input. */
#ifndef PSIM_ALGORITHMS_SORT_STEPS_RANKING_H
#define PSIM_ALGORITHMS_SORT_STEPS_RANKING_H

#include "algorithms/sort/steps/counters.h"

G_BEGIN_DECLS

/* A block of keys, and for each a count of keys that go before it. */
typedef struct {
    PsimVector keys, counts;
} PsimRanking;

/* A copy of the rank's keys, to compare and to send. The host sorts it, free of charge, which
 * changes no count and no message's size, and lets it compare all pairs in one pass. */
PsimVector psim_block_to_compare(const PsimGroup *group, const PsimSort *sort);

/* Takes over such a block; the counts start at 0. */
PsimRanking psim_new_ranking(const PsimGroup *group, const PsimSort *sort, PsimVector block);
void psim_free_ranking(const PsimGroup *group, PsimRanking ranking);

/* Compares every key with every key of another block, at a step a pair. `distance` is that
 * block's number in the input less this one's. */
void psim_count_before(const PsimGroup *group, PsimRanking ranking, PsimVector others,
                       int distance);

void psim_show_ranking(const PsimGroup *group, const PsimSort *sort, PsimRanking ranking,
                       const char *label);

/* How many of the block's keys have a position before the given one, which may be n. */
size_t psim_ranked_before(const PsimSort *sort, PsimRanking ranking, size_t position);

/* A new vector of pairs: each key with its position. */
PsimVector psim_pair_with_positions(const PsimGroup *group, PsimRanking ranking);

/* Takes over the pairs for positions from `first` on, and makes them the rank's keys, at a step a
 * key. */
void psim_place_keys(const PsimGroup *group, PsimSort *sort, PsimVector pairs, size_t first);

G_END_DECLS

#endif
