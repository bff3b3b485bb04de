/* What a sort is handed, and the steps that sorts are made of.
 *
 * Keys are signed integers in vectors of width 4 or 8. Each step charges the node for the work
 * that its comment states, however the host gets the result. A step is one turn of an inner loop:
 * one operation, and one key read, or one read and one written.
 *
 * In psim_show_keys, ranks give one moment of the sort the same label. What differs between them
 * goes at the end in parentheses, as in "level 2: partition (pivot 17)". After a step
 * whose label is "digit 3", that digit of each key is marked. */
#ifndef PSIM_SORT_H
#define PSIM_SORT_H

#include "algorithms/sort/sort_options.h"

#include <inttypes.h>

PSIM_BEGIN_DECLS

/* One rank's part in a sort. */
typedef struct PsimSort {
    PsimVector keys; /* from psim_alloc: its input, to be replaced by its part of the output */

    /* What every rank knows beforehand. */
    uint64_t total;                 /* the number of keys on all ranks */
    uint64_t block;                 /* ⌈n/p⌉ */
    int64_t least, greatest;        /* no key lies outside these */
    const PsimSortOptions *options; /* with the defaults filled in */

    uint64_t seed;
    void *random;
} PsimSort;

/* ---- Keys; none of this is charged ---- */

static inline int64_t psim_key(PsimVector keys, size_t index)
{
    return keys.width == 4 ? ((const int32_t *)keys.data)[index]
                           : ((const int64_t *)keys.data)[index];
}

static inline void psim_set_key(PsimVector keys, size_t index, int64_t key)
{
    if (keys.width == 4)
        ((int32_t *)keys.data)[index] = (int32_t)key;
    else
        ((int64_t *)keys.data)[index] = key;
}

static inline void psim_swap_keys(PsimVector keys, size_t i, size_t j)
{
    int64_t key = psim_key(keys, i);
    psim_set_key(keys, i, psim_key(keys, j));
    psim_set_key(keys, j, key);
}

/* The keys before an index, and those from it on. */
static inline PsimVector psim_head(PsimVector keys, size_t index)
{
    return psim_slice(keys, 0, index);
}

static inline PsimVector psim_tail(PsimVector keys, size_t index)
{
    return psim_slice(keys, index, keys.count - index);
}

/* Frees the rank's keys and takes over others. */
static inline void psim_replace_keys(const PsimGroup *group, PsimSort *sort, PsimVector keys)
{
    psim_free(group, sort->keys);
    sort->keys = keys;
    psim_keys_changed(group, keys);
}

/* Drops all of the rank's keys but a slice of them. */
void psim_keep_keys(const PsimGroup *group, PsimSort *sort, PsimVector slice);

/* Adds to the rank's keys, and frees `more`. */
void psim_append_keys(const PsimGroup *group, PsimSort *sort, PsimVector more);

/* Both of those, with the keys resized only once. */
void psim_keep_and_append(const PsimGroup *group, PsimSort *sort, PsimVector slice,
                          PsimVector more);

/* A number below `bound` from the rank's own seeded stream. */
uint64_t psim_draw(const PsimGroup *group, PsimSort *sort, uint64_t bound);

/* ---- Local work ---- */

/* Charges for steps that read a key like these, or that also write one. */
void psim_charge_reads(const PsimGroup *group, PsimVector keys, uint64_t steps);
void psim_charge_moves(const PsimGroup *group, PsimVector keys, uint64_t steps);

/* Sorts in place, at the cost of the method that --local-sort names. */
void psim_local_sort(const PsimGroup *group, const PsimSort *sort, PsimVector keys);

/* The same for all of the rank's keys, as a phase that is named and shown. */
void psim_sort_own_keys(const PsimGroup *group, PsimSort *sort);

/* Merges two sorted vectors into a new one, at a step a key. */
PsimVector psim_merge(const PsimGroup *group, PsimVector a, PsimVector b);

/* Puts the rank's keys in order where they are several sorted runs: run i is from starts[i] up to
 * starts[i + 1]. A key costs ⌈log₂ runs⌉ steps, or with --merge scan a step for each run. */
void psim_merge_runs(const PsimGroup *group, PsimSort *sort, const size_t *starts, size_t runs);

/* ---- Pivots ---- */

/* Of the keys that equal the value, a share goes low: otherwise equal keys would all end up on
 * one node. */
typedef struct {
    int64_t value;
    uint64_t share; /* out of PSIM_WHOLE_SHARE */
} PsimPivot;

#define PSIM_WHOLE_SHARE (UINT64_C(1) << 32)

/* The pivot that sends about part/whole of the group's keys low. Every rank calls it: the first
 * gathers --samples keys from each, selects the pivot among them and broadcasts it. With --pivot,
 * the first picks among its own keys. */
PsimPivot psim_agree_on_pivot(const PsimGroup *group, PsimSort *sort, int part, int whole);

/* Moves the keys that go low to the front, at a step a key, and returns their number. */
size_t psim_partition(const PsimGroup *group, PsimVector keys, PsimPivot pivot);

/* The same for the rank's keys. With --pivot, each side keeps its order. */
size_t psim_partition_own_keys(const PsimGroup *group, const PsimSort *sort, PsimPivot pivot);

/* ---- Blocks ---- */

/* Both partners call it with sorted keys; one gets the lowest ⌈n/p⌉ and the other the rest. So a
 * short block behaves as if it were padded with +∞, which the sorting networks need. */
typedef enum { PSIM_KEEP_LOW, PSIM_KEEP_HIGH } PsimSide;
void psim_compare_split(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side);

/* Step 0, 2, ... pairs ranks 0 and 1, 2 and 3, ...; an odd step pairs 1 and 2, 3 and 4, ... */
static inline void psim_odd_even_step(const PsimGroup *line, PsimSort *sort, int step,
                                      bool ascending)
{
    bool is_left = line->rank % 2 == step % 2;
    int partner = is_left ? line->rank + 1 : line->rank - 1;
    if (partner >= 0 && partner < line->size)
        psim_compare_split(line, sort, partner,
                           is_left == ascending ? PSIM_KEEP_LOW : PSIM_KEEP_HIGH);
}

/* The steps that sort a line: one a rank, but two ranks have no odd pair. */
static inline int psim_odd_even_steps(int ranks)
{
    return ranks <= 2 ? ranks - 1 : ranks;
}

/* ---- Text for the labels of psim_show_keys ---- */

/* With so few keys and ranks, the details of a step fit on a blackboard. */
enum { PSIM_FEW_KEYS = 32, PSIM_FEW_RANKS = 8 };

typedef struct {
    char text[72];
} PsimKeyText;

/* As --key-base asks; or in any base up to 16, with zeros up to the length of `widest`. */
PsimKeyText psim_spell_key(const PsimSort *sort, int64_t key);
PsimKeyText psim_spell_key_in(unsigned base, uint64_t widest, int64_t key);

/* psim_explain_step with a list, as in "sends 2 4 7". A long one is left out. */
void psim_explain_keys(const PsimGroup *group, const PsimSort *sort, const char *verb,
                       PsimVector keys);

/* A short list, such as the splitters. It starts as zeros. */
typedef struct {
    char text[128];
    bool is_full;
} PsimNote;

/* Adds a space and an item; or, once there is no more room, an ellipsis. */
void psim_note(PsimNote *note, const char *format, ...) __attribute__((format(printf, 2, 3)));

PSIM_END_DECLS

#endif
