/* The host's own sort: a radix sort over only the bits in which the keys differ. */
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/host/overlap.h"
#include "algorithms/sort/host/simd.h"
#include "sim/simulation.h"

#include <string.h>

enum {
    FEW_KEYS = 24,           /* insertion is faster */
    CACHED_KEYS = 1 << 16,   /* with their spare copy, they stay in the cache between passes */
    WIDEST_DIGIT = 11,       /* in bits, for keys in the cache, ... */
    WIDEST_FIRST_DIGIT = 8,  /* ... and for the rest */
    CACHED_VALUES = 1 << 21, /* a byte for each of so many stays in the cache */
};

/* The bits of a key's distance from the least. */
typedef struct {
    int64_t least;
    int first, count;
} Bits;

static inline size_t digit_of(int64_t key, Bits digit)
{
    return (psim_key_distance(digit.least, key) >> digit.first) & (((size_t)1 << digit.count) - 1);
}

PSIM_HOT_LOOP void insertion_sort(uint32_t width, PsimVector keys)
{
    keys.width = width;
    for (size_t i = 1; i < keys.count; i++) {
        int64_t key = psim_key(keys, i);
        size_t at = i;
        for (; at > 0 && psim_key(keys, at - 1) > key; at--)
            psim_set_key(keys, at, psim_key(keys, at - 1));
        psim_set_key(keys, at, key);
    }
}

PSIM_HOT_LOOP PsimRange range_of(uint32_t width, PsimVector keys)
{
    keys.width = width;
    int64_t least = INT64_MAX, greatest = INT64_MIN;
    for (size_t i = 0; i < keys.count; i++) {
        least = MIN(least, psim_key(keys, i));
        greatest = MAX(greatest, psim_key(keys, i));
    }
    return (PsimRange){least, greatest};
}

/* ---- Keys that lie close together are counted, in a byte for each value ---- */

#define GROUP sizeof(uint64_t) /* counts that are read at once */

/* Writes the keys of a group of values from index `at` on, and returns where they end. If all
 * counts are small, each value is written GROUP times and the next overwrites those too many,
 * because a loop's end would be mispredicted. */
PSIM_HOT_LOOP size_t write_group(PsimVector keys, size_t at, uint64_t first, const uint8_t *counts)
{
    uint64_t group;
    memcpy(&group, counts, GROUP);
    group = GUINT64_FROM_LE(group);
    if ((group & UINT64_C(0xf8f8f8f8f8f8f8f8)) != 0 || at + GROUP * GROUP > keys.count) {
        for (size_t value = 0; value < GROUP; value++)
            for (size_t i = 0; i < counts[value]; i++)
                psim_set_key(keys, at++, (int64_t)(first + value));
        return at;
    }
#pragma GCC unroll 8
    for (size_t value = 0; value < GROUP; value++, group >>= 8) {
        for (size_t i = 0; i < GROUP; i++)
            psim_set_key(keys, at + i, (int64_t)(first + value));
        at += (uint8_t)group;
    }
    return at;
}

/* False, with the keys as they were, if a value is too frequent. */
PSIM_HOT_LOOP bool sort_by_counting(uint32_t width, PsimVector keys, int64_t least, size_t span,
                                    uint8_t *counts)
{
    keys.width = width;
    memset(counts, 0, span + GROUP);
    for (size_t i = 0; i < keys.count; i++)
        if (++counts[psim_key_distance(least, psim_key(keys, i))] == 0)
            return false;
    for (size_t value = 0, at = 0; value <= span; value += GROUP)
        at = write_group(keys, at, (uint64_t)least + value, counts + value);
    return true;
}

/* ---- Others go by their digits ---- */

/* A stable pass by one digit; ends[d] is left where digit d's keys end. */
PSIM_HOT_LOOP void distribute(uint32_t width, PsimVector from, PsimVector to, Bits digit,
                              size_t *ends)
{
    from.width = to.width = width;
    size_t values = (size_t)1 << digit.count;
    memset(ends, 0, values * sizeof *ends);
    for (size_t i = 0; i < from.count; i++)
        ends[digit_of(psim_key(from, i), digit)]++;
    for (size_t value = 0, start = 0; value < values; value++) {
        size_t count = ends[value];
        ends[value] = start;
        start += count;
    }
    for (size_t i = 0; i < from.count; i++) {
        int64_t key = psim_key(from, i);
        psim_set_key(to, ends[digit_of(key, digit)]++, key);
    }
}

/* Sorts by the lowest digit first, and returns whichever of the two vectors has the result. */
static PsimVector sort_in_cache(PsimVector keys, PsimVector spare, Bits bits, size_t *ends)
{
    int widest = MIN(WIDEST_DIGIT, psim_ceil_log2(keys.count) + 1);
    for (int passes = (bits.count + widest - 1) / widest; passes > 0; passes--) {
        Bits digit = {bits.least, bits.first, (bits.count + passes - 1) / passes};
        PSIM_BY_WIDTH(keys, distribute, keys, spare, digit, ends);
        bits.first += digit.count;
        bits.count -= digit.count;
        PsimVector sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* Likewise, but counts keys that lie close together, and first cuts others by the highest digit
 * until the parts fit the cache. An errand has no group. */
static PsimVector sort_anywhere(const PsimGroup *group, PsimVector keys, PsimVector spare,
                                size_t *counters)
{
    if (keys.count <= FEW_KEYS) {
        PSIM_BY_WIDTH(keys, insertion_sort, keys);
        return keys;
    }
    const PsimSimd *simd = psim_simd_for(keys);
    PsimRange range = simd ? simd->range_of(keys) : PSIM_BY_WIDTH(keys, range_of, keys);
    uint64_t span = psim_key_distance(range.least, range.greatest);
    bool is_dense = span < MIN(CACHED_VALUES, 3 * keys.count); /* the counts fit in spare */
    if (span == 0 ||
        (is_dense && PSIM_BY_WIDTH(keys, sort_by_counting, keys, range.least, span, spare.data)))
        return keys;
    Bits bits = {range.least, 0, psim_floor_log2(span) + 1};
    if (keys.count <= CACHED_KEYS || bits.count <= WIDEST_DIGIT)
        return sort_in_cache(keys, spare, bits, counters);

    if (group)
        psim_heed_limits(group);
    size_t ends[1 << WIDEST_FIRST_DIGIT];
    Bits digit = {bits.least, bits.count - WIDEST_FIRST_DIGIT, WIDEST_FIRST_DIGIT};
    PSIM_BY_WIDTH(keys, distribute, keys, spare, digit, ends);
    for (size_t value = 0, start = 0; value < G_N_ELEMENTS(ends); start = ends[value++]) {
        PsimVector home = psim_slice(keys, start, ends[value] - start);
        psim_copy(home, sort_anywhere(group, psim_slice(spare, start, home.count), home, counters));
    }
    return keys;
}

void psim_host_sort(const PsimGroup *group, PsimVector keys)
{
    if (!keys.data)
        return;
    if (keys.count <= FEW_KEYS) {
        PSIM_BY_WIDTH(keys, insertion_sort, keys);
        return;
    }
    PsimVector spare = psim_alloc_like(group, keys, keys.count);
    PsimVector counters = psim_alloc(group, (size_t)1 << WIDEST_DIGIT, sizeof(size_t));
    psim_copy(keys, sort_anywhere(group, keys, spare, counters.data));
    psim_free(group, counters);
    psim_free(group, spare);
}

/* ---- As an errand ---- */

typedef struct {
    PsimVector keys;
    bool is_sorted;
} SortErrand;

/* It makes its own spare copy, or all the ranks that wait would hold one at once. */
static void run_sort_errand(void *data)
{
    SortErrand *own = data;
    g_autofree void *room = g_try_malloc(psim_bytes(own->keys));
    g_autofree size_t *counters = g_try_new(size_t, 1 << WIDEST_DIGIT);
    if (!room || !counters)
        return;
    PsimVector spare = psim_vector(room, own->keys.count, own->keys.width);
    psim_copy(own->keys, sort_anywhere(NULL, own->keys, spare, counters));
    own->is_sorted = true;
}

PsimErrand *psim_host_start_sort(const PsimGroup *group, PsimVector keys)
{
    SortErrand own = {.keys = keys};
    return psim_start_errand(group, run_sort_errand, &own, sizeof own);
}

void psim_host_finish_sort(const PsimGroup *group, PsimErrand *errand)
{
    SortErrand own;
    psim_finish_errand(group, errand, &own);
    if (!own.is_sorted) /* only the rank can report that memory has run out */
        psim_host_sort(group, own.keys);
}
