/* How the host gets the results of local work. Nothing here is charged, and vectors without data
 * are left alone. */
#ifndef PSIM_ALGORITHMS_SORT_HOST_HOST_H
#define PSIM_ALGORITHMS_SORT_HOST_HOST_H

#include "algorithms/sort/sort.h"

PSIM_BEGIN_DECLS

void psim_host_sort(const PsimGroup *group, PsimVector keys);

/* Sorts as well, and counts the pairs that were out of order. */
uint64_t psim_host_count_inversions(const PsimGroup *group, PsimVector keys);

/* Fills `out` with the merged keys from index `first` on. */
void psim_host_merge(PsimVector out, PsimVector a, PsimVector b, size_t first);

/* Takes over two sorted blocks, and returns their lowest `low` keys or the rest. */
PsimVector psim_host_split(const PsimGroup *group, PsimVector a, PsimVector b, size_t low,
                           PsimSide side);

/* Merges sorted runs in place; run i is from starts[i] up to starts[i + 1]. */
void psim_host_merge_runs(const PsimGroup *group, PsimVector keys, const size_t *starts,
                          size_t runs);

/* Adds to each key's count the number of others that are smaller, or equal too. Both are sorted. */
void psim_host_count_before(PsimVector keys, PsimVector counts, PsimVector others, bool equal_too);

/* Moves the keys below the value to the front, and counts them and those equal to it. */
size_t psim_host_partition(PsimVector keys, int64_t value, size_t *equal);

/* Moves so many keys that equal the value to the front. */
void psim_host_collect(PsimVector keys, int64_t value, size_t count);

/* How many sorted keys are below the value, or not above it. */
size_t psim_host_count_below(PsimVector keys, int64_t value);
size_t psim_host_count_up_to(PsimVector keys, int64_t value);

/* The distance from one key up to another, which may not fit a signed integer. */
static inline uint64_t psim_key_distance(int64_t from, int64_t to)
{
    return (uint64_t)to - (uint64_t)from;
}

/* A hot loop takes the keys' width as its first parameter and is called through PSIM_BY_WIDTH,
 * which has it compiled once for each width. */
#define PSIM_HOT_LOOP static inline __attribute__((always_inline))
#define PSIM_BY_WIDTH(keys, loop, ...)                                                             \
    ((keys).width == 4 ? loop(4, __VA_ARGS__) : loop(8, __VA_ARGS__))

/* A waiting rank's frames are copied at every switch. This keeps a function's locals out of the
 * frame of a caller that waits. */
#define PSIM_OWN_FRAME __attribute__((noinline))

/* Among thousands of ranks, one's keys have left the cache by its next turn. A short vector is
 * fetched all at once, where a search or a merge would wait for one line after another. Unless
 * it is inlined, gcc drops the call as having no effect. */
PSIM_HOT_LOOP void psim_host_prefetch(PsimVector keys)
{
    enum { LINE = 64, SHORT = 1 << 17 };
    size_t bytes = keys.data && psim_bytes(keys) <= SHORT ? psim_bytes(keys) : 0;
    for (size_t at = 0; bytes > 0 && at < bytes + LINE; at += LINE)
        __builtin_prefetch((const char *)keys.data + (at < bytes ? at : bytes - 1));
}

PSIM_END_DECLS

#endif
