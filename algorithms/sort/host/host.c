#include "algorithms/sort/host/host.h"

#include "sim/simulation.h"

#include <string.h>

/* ---- Merging, and counting inversions by it ---- */

/* How many of the first `count` merged keys come from a, which wins ties. */
static size_t share_of_first(PsimVector a, PsimVector b, size_t count)
{
    size_t low = count > b.count ? count - b.count : 0, high = MIN(count, a.count);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (psim_key(a, middle) <= psim_key(b, count - middle - 1))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Merges all of both, and returns the pairs in which b's key is the smaller. */
PSIM_HOT_LOOP uint64_t merge(uint32_t width, PsimVector out, PsimVector a, PsimVector b)
{
    out.width = a.width = b.width = width;
    size_t i = 0, j = 0;
    uint64_t inversions = 0;
    while (i < a.count && j < b.count) {
        int64_t left = psim_key(a, i), right = psim_key(b, j);
        size_t overtakes = right < left;
        psim_set_key(out, i + j, MIN(left, right));
        inversions += overtakes * (a.count - i);
        i += 1 - overtakes;
        j += overtakes;
    }
    psim_copy(psim_tail(out, i + j), i < a.count ? psim_tail(a, i) : psim_tail(b, j));
    return inversions;
}

void psim_host_merge(PsimVector out, PsimVector a, PsimVector b, size_t first)
{
    if (!out.data)
        return;
    size_t end = first + out.count;
    size_t a_first = share_of_first(a, b, first), a_end = share_of_first(a, b, end);
    (void)PSIM_BY_WIDTH(out, merge, out, psim_tail(psim_head(a, a_end), a_first),
                        psim_tail(psim_head(b, end - a_end), first - a_first));
}

static uint64_t count_inversions(PsimVector keys, PsimVector spare)
{
    if (keys.count < 2)
        return 0;
    PsimVector a = psim_head(keys, keys.count / 2), b = psim_tail(keys, a.count);
    uint64_t within = count_inversions(a, spare) + count_inversions(b, spare);
    PsimVector merged = psim_head(spare, keys.count);
    uint64_t across = PSIM_BY_WIDTH(keys, merge, merged, a, b);
    psim_copy(keys, merged);
    return within + across;
}

uint64_t psim_host_count_inversions(const PsimGroup *group, PsimVector keys)
{
    if (!keys.data)
        return 0;
    PsimVector spare = psim_alloc_like(group, keys, keys.count);
    uint64_t inversions = count_inversions(keys, spare);
    psim_free(group, spare);
    return inversions;
}

void psim_host_merge_runs(const PsimGroup *group, PsimVector keys, const size_t *starts,
                          size_t runs)
{
    if (!keys.data || runs < 2)
        return;
    PsimVector spare = psim_alloc_like(group, keys, keys.count), from = keys, to = spare;
    for (size_t span = 1; span < runs; span *= 2) {
        for (size_t run = 0; run < runs; run += 2 * span) {
            size_t first = starts[run], middle = starts[MIN(run + span, runs)];
            size_t end = starts[MIN(run + 2 * span, runs)];
            (void)PSIM_BY_WIDTH(keys, merge, psim_tail(to, first),
                                psim_slice(from, first, middle - first),
                                psim_slice(from, middle, end - middle));
        }
        PsimVector merged = to;
        to = from;
        from = merged;
    }
    psim_copy(keys, from);
    psim_free(group, spare);
}

/* ---- Partitioning and searching ---- */

/* Every key is swapped, wanted or not, because a branch would be mispredicted half the time. */
PSIM_HOT_LOOP size_t partition(uint32_t width, PsimVector keys, int64_t value, size_t *equal)
{
    keys.width = width;
    size_t below = 0, same = 0;
    for (size_t i = 0; i < keys.count; i++) {
        int64_t key = psim_key(keys, i);
        psim_set_key(keys, i, psim_key(keys, below));
        psim_set_key(keys, below, key);
        below += key < value;
        same += key == value;
    }
    *equal = same;
    return below;
}

size_t psim_host_partition(PsimVector keys, int64_t value, size_t *equal)
{
    *equal = 0;
    return keys.data ? PSIM_BY_WIDTH(keys, partition, keys, value, equal) : 0;
}

PSIM_HOT_LOOP void collect(uint32_t width, PsimVector keys, int64_t value, size_t count)
{
    keys.width = width;
    for (size_t i = 0, found = 0; found < count; i++) {
        if (psim_key(keys, i) == value) {
            psim_set_key(keys, i, psim_key(keys, found));
            psim_set_key(keys, found++, value);
        }
    }
}

void psim_host_collect(PsimVector keys, int64_t value, size_t count)
{
    PSIM_BY_WIDTH(keys, collect, keys, value, count);
}

size_t psim_host_count_below(PsimVector keys, int64_t value)
{
    size_t low = 0, high = keys.data ? keys.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (psim_key(keys, middle) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t psim_host_count_up_to(PsimVector keys, int64_t value)
{
    return value == INT64_MAX ? keys.count : psim_host_count_below(keys, value + 1);
}

/* ---- A radix sort over only the bits in which the keys differ ---- */

enum {
    FEW_KEYS = 24,          /* insertion is faster */
    CACHED_KEYS = 1 << 16,  /* with their spare copy, they stay in the cache between passes */
    WIDEST_DIGIT = 11,      /* in bits, for keys in the cache, ... */
    WIDEST_FIRST_DIGIT = 8, /* ... and for the rest */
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

PSIM_HOT_LOOP Bits differing_bits(uint32_t width, PsimVector keys)
{
    keys.width = width;
    int64_t least = INT64_MAX, greatest = INT64_MIN;
    for (size_t i = 0; i < keys.count; i++) {
        least = MIN(least, psim_key(keys, i));
        greatest = MAX(greatest, psim_key(keys, i));
    }
    uint64_t span = psim_key_distance(least, greatest);
    return (Bits){least, 0, span == 0 ? 0 : psim_floor_log2(span) + 1};
}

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

/* Likewise, but first cuts by the highest digit until the parts fit the cache. */
static PsimVector sort_anywhere(const PsimGroup *group, PsimVector keys, PsimVector spare,
                                size_t *counters)
{
    if (keys.count <= FEW_KEYS) {
        PSIM_BY_WIDTH(keys, insertion_sort, keys);
        return keys;
    }
    Bits bits = PSIM_BY_WIDTH(keys, differing_bits, keys);
    if (keys.count <= CACHED_KEYS || bits.count <= WIDEST_DIGIT)
        return sort_in_cache(keys, spare, bits, counters);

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
