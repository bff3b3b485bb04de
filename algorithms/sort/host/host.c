#include "algorithms/sort/host/host.h"

#include "algorithms/sort/host/overlap.h"
#include "algorithms/sort/host/simd.h"

#include <glib.h>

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

static void merge_lowest(PsimVector out, PsimVector a, PsimVector b)
{
    const PsimSimd *simd = psim_simd_for(out);
    if (simd) {
        simd->merge(out, a, b);
        return;
    }
    size_t from_a = share_of_first(a, b, out.count);
    (void)PSIM_BY_WIDTH(out, merge, out, psim_head(a, from_a), psim_head(b, out.count - from_a));
}

void psim_host_merge(PsimVector out, PsimVector a, PsimVector b, size_t first)
{
    if (!out.data)
        return;
    psim_host_prefetch(a);
    psim_host_prefetch(b);
    size_t from_a = share_of_first(a, b, first);
    merge_lowest(out, psim_tail(a, from_a), psim_tail(b, first - from_a));
}

static bool is_lower_part(PsimVector part, PsimVector rest, size_t count)
{
    return part.data && part.count == count &&
           (count == 0 || rest.count == 0 || psim_key(part, count - 1) <= psim_key(rest, 0));
}

/* In a sorting network most blocks that meet do not overlap, and one of them is the answer. */
PsimVector psim_host_split(const PsimGroup *group, PsimVector a, PsimVector b, size_t low,
                           PsimSide side)
{
    psim_host_prefetch(a);
    psim_host_prefetch(b);
    bool keeps_low = side == PSIM_KEEP_LOW, a_is_low = is_lower_part(a, b, low);
    if (a_is_low || is_lower_part(b, a, low)) {
        psim_free(group, a_is_low == keeps_low ? b : a);
        return a_is_low == keeps_low ? a : b;
    }
    PsimVector kept = psim_alloc_like(group, b, keeps_low ? low : a.count + b.count - low);
    psim_host_merge(kept, a, b, keeps_low ? 0 : low);
    psim_free(group, b);
    psim_free(group, a);
    return kept;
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
            merge_lowest(psim_slice(to, first, end - first),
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

/* ---- Counting the keys that go before others ---- */

/* A merge without branches: a key's count grows when the walk leaves it behind. */
PSIM_HOT_LOOP void count_before(uint32_t width, PsimVector keys, PsimVector counts,
                                PsimVector others, bool equal_too, PsimCounting at)
{
    keys.width = others.width = width;
    size_t i = at.done, j = at.before;
    while (i < keys.count && j < others.count) {
        int64_t own = psim_key(keys, i), other = psim_key(others, j);
        size_t goes_before = (other < own) | (equal_too & (other == own));
        psim_set_key(counts, i, psim_key(counts, i) + (int64_t)(j & (goes_before - 1)));
        i += 1 - goes_before;
        j += goes_before;
    }
    for (; i < keys.count; i++)
        psim_set_key(counts, i, psim_key(counts, i) + (int64_t)j);
}

void psim_host_count_before(PsimVector keys, PsimVector counts, PsimVector others, bool equal_too)
{
    const PsimSimd *simd = counts.width == 4 ? psim_simd_for(keys) : NULL;
    PsimCounting at =
        simd ? simd->count_before(keys, counts.data, others, equal_too) : (PsimCounting){0};
    PSIM_BY_WIDTH(keys, count_before, keys, counts, others, equal_too, at);
}

/* ---- Partitioning and searching ---- */

/* Every key is swapped, wanted or not, because a branch would be mispredicted half the time. */
PSIM_HOT_LOOP PsimPartition partition(uint32_t width, PsimVector keys, int64_t value,
                                      PsimPartition at)
{
    keys.width = width;
    for (; at.done < keys.count; at.done++) {
        int64_t key = psim_key(keys, at.done);
        psim_set_key(keys, at.done, psim_key(keys, at.below));
        psim_set_key(keys, at.below, key);
        at.below += key < value;
        at.equal += key == value;
    }
    return at;
}

/* Vector instructions can take over once some keys have gone high. */
size_t psim_host_partition(PsimVector keys, int64_t value, size_t *equal)
{
    enum { STRETCH = 32 };
    const PsimSimd *simd = value == (int32_t)value ? psim_simd_for(keys) : NULL;
    PsimPartition at = {0};
    psim_host_prefetch(keys);
    while (keys.data && at.done < keys.count) {
        size_t end = simd ? MIN(at.done + STRETCH, keys.count) : keys.count;
        at = PSIM_BY_WIDTH(keys, partition, psim_head(keys, end), value, at);
        if (simd)
            simd->partition(keys, (int32_t)value, &at);
    }
    *equal = at.equal;
    return at.below;
}

typedef struct {
    PsimVector keys;
    int64_t value;
    size_t below, equal;
} PartitionErrand;

static void run_partition_errand(void *data)
{
    PartitionErrand *own = data;
    own->below = psim_host_partition(own->keys, own->value, &own->equal);
}

PsimErrand *psim_host_start_partition(const PsimGroup *group, PsimVector keys, int64_t value)
{
    PartitionErrand own = {.keys = keys, .value = value};
    return psim_start_errand(group, run_partition_errand, &own, sizeof own);
}

size_t psim_host_finish_partition(const PsimGroup *group, PsimErrand *errand, size_t *equal)
{
    PartitionErrand own;
    psim_finish_errand(group, errand, &own);
    *equal = own.equal;
    return own.below;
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
