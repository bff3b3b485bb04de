#include "algorithms/sort/host/simd.h"

#include <glib.h>

#ifdef __x86_64__

#include <immintrin.h>
#include <string.h>

typedef __m256i Lanes;
#define LANES ((size_t)8)

PSIM_AVX2 static inline Lanes load(const int32_t *keys)
{
    return _mm256_loadu_si256((const Lanes *)keys);
}

PSIM_AVX2 static inline void store(int32_t *keys, Lanes lanes)
{
    _mm256_storeu_si256((Lanes *)keys, lanes);
}

/* A bit for each lane in which a is the greater. */
PSIM_AVX2 static inline unsigned greater(Lanes a, Lanes b)
{
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(a, b)));
}

PSIM_AVX2 static PsimRange range_of(PsimVector keys)
{
    const int32_t *all = keys.data;
    Lanes least = load(all + keys.count - LANES), greatest = least;
    for (size_t i = 0; i + LANES < keys.count; i += LANES) {
        least = _mm256_min_epi32(least, load(all + i));
        greatest = _mm256_max_epi32(greatest, load(all + i));
    }
    int32_t lows[LANES], highs[LANES];
    store(lows, least);
    store(highs, greatest);
    PsimRange range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < LANES; i++)
        range = (PsimRange){MIN(range.least, lows[i]), MAX(range.greatest, highs[i])};
    return range;
}

/* ---- Merging ---- */

/* The keys from an index on, and then the greatest key there can be. */
PSIM_AVX2 static inline Lanes load_padded(PsimVector keys, size_t index)
{
    const int32_t *first = (const int32_t *)keys.data + MIN(index, keys.count);
    if (index + LANES <= keys.count)
        return load(first);
    Lanes exists = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(keys.count - MIN(index, keys.count))),
                                      _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return _mm256_blendv_epi8(_mm256_set1_epi32(INT32_MAX), _mm256_maskload_epi32(first, exists),
                              exists);
}

PSIM_AVX2 static inline Lanes reversed(Lanes keys)
{
    return _mm256_permutevar8x32_epi32(keys, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
}

/* Sorts keys that rise and then fall, by comparing those 4, 2 and 1 lanes apart. */
PSIM_AVX2 static inline Lanes sort_bitonic(Lanes keys)
{
    Lanes other = _mm256_permute2x128_si256(keys, keys, 1);
    keys = _mm256_blend_epi32(_mm256_min_epi32(keys, other), _mm256_max_epi32(keys, other), 0xf0);
    other = _mm256_shuffle_epi32(keys, _MM_SHUFFLE(1, 0, 3, 2));
    keys = _mm256_blend_epi32(_mm256_min_epi32(keys, other), _mm256_max_epi32(keys, other), 0xcc);
    other = _mm256_shuffle_epi32(keys, _MM_SHUFFLE(2, 3, 0, 1));
    return _mm256_blend_epi32(_mm256_min_epi32(keys, other), _mm256_max_epi32(keys, other), 0xaa);
}

/* Pair the next 16 keys of a with the next 16 of b in reverse. The lesser of each pair are the
 * next 16 of the output, in bitonic order. */
PSIM_AVX2 static void merge(PsimVector out, PsimVector a, PsimVector b)
{
    for (size_t done = 0, from_b = 0; done < out.count; done += 2 * LANES) {
        Lanes a0 = load_padded(a, done - from_b), a1 = load_padded(a, done - from_b + LANES);
        Lanes b0 = reversed(load_padded(b, from_b + LANES)), b1 = reversed(load_padded(b, from_b));
        from_b += (size_t)__builtin_popcount(greater(a0, b0) << LANES | greater(a1, b1));

        Lanes left = _mm256_min_epi32(a0, b0), right = _mm256_min_epi32(a1, b1);
        int32_t last[2 * LANES], *next = (int32_t *)out.data + done;
        int32_t *to = done + 2 * LANES <= out.count ? next : last;
        store(to, sort_bitonic(_mm256_min_epi32(left, right)));
        store(to + LANES, sort_bitonic(_mm256_max_epi32(left, right)));
        if (to == last)
            memcpy(next, last, (out.count - done) * sizeof *last);
    }
}

/* ---- Partitioning ----
 * Samples are drawn by position, so the keys must end up where the portable loop puts them. That
 * loop packs the low keys in order. In each key's place it leaves the key before it if that was
 * high, and otherwise the next of the high keys that the low ones displace. */

/* For each set of low lanes: which they are, and how many of them precede each lane. */
static struct {
    uint8_t lows[LANES], preceding[LANES];
} shuffles[1 << LANES];

__attribute__((constructor)) static void fill_shuffles(void)
{
    for (size_t set = 0; set < G_N_ELEMENTS(shuffles); set++) {
        for (size_t lane = 0, count = 0; lane < LANES; count += set >> lane++ & 1) {
            shuffles[set].lows[count] = (uint8_t)lane;
            shuffles[set].preceding[lane] = (uint8_t)count;
        }
    }
}

PSIM_AVX2 static inline Lanes shuffled(Lanes keys, const uint8_t *order)
{
    return _mm256_permutevar8x32_epi32(keys, _mm256_cvtepu8_epi32(_mm_loadu_si64(order)));
}

enum { LONGEST_STRETCH = 256 };

/* There must be at least `count` high keys so far. The low ones wait in a buffer, since a load that
 * overlaps a recent store stalls. */
PSIM_AVX2 static void partition_stretch(int32_t *keys, size_t count, int32_t value,
                                        PsimPartition *at)
{
    int32_t lows[LONGEST_STRETCH], *high = keys + at->below, *next = keys + at->done;
    int32_t last = next[count - 1];
    size_t found = 0, equal = 0;
    Lanes pivot = _mm256_set1_epi32(value), carried = _mm256_set1_epi32(*high);
    for (size_t i = 0; i < count; i += LANES) {
        Lanes own = load(next + i);
        unsigned is_low = greater(pivot, own);
        Lanes turned = _mm256_permutevar8x32_epi32(own, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
        Lanes before = _mm256_blend_epi32(turned, carried, 1);
        Lanes displaced = shuffled(load(high + found), shuffles[is_low].preceding);
        store(next + i, _mm256_blendv_epi8(before, displaced, _mm256_cmpgt_epi32(pivot, before)));
        store(lows + found, shuffled(own, shuffles[is_low].lows));
        carried = turned;
        found += (size_t)__builtin_popcount(is_low);
        equal += LANES - (size_t)__builtin_popcount(is_low | greater(own, pivot));
    }
    memcpy(high, lows, found * sizeof *lows);
    high[found] = last < value ? high[found] : last;
    *at = (PsimPartition){at->done + count, at->below + found, at->equal + equal};
}

PSIM_AVX2 static void partition(PsimVector keys, int32_t value, PsimPartition *at)
{
    for (;;) {
        size_t count = MIN(at->done - at->below, keys.count - at->done) / LANES * LANES;
        if (count == 0)
            return;
        partition_stretch(keys.data, MIN(count, LONGEST_STRETCH), value, at);
    }
}

/* ---- Counting ---- */

enum { WINDOW = 16 };

/* For each key, how many of the next few others go before it. */
PSIM_AVX2 static inline Lanes count_in_window(Lanes keys, const int32_t *others, bool equal_too)
{
    /* A comparison that holds gives −1. */
    Lanes count = _mm256_set1_epi32(equal_too ? WINDOW : 0);
    if (equal_too) {
#pragma GCC unroll 16
        for (int i = 0; i < WINDOW; i++)
            count = _mm256_add_epi32(count, _mm256_cmpgt_epi32(_mm256_set1_epi32(others[i]), keys));
    } else {
#pragma GCC unroll 16
        for (int i = 0; i < WINDOW; i++)
            count = _mm256_sub_epi32(count, _mm256_cmpgt_epi32(keys, _mm256_set1_epi32(others[i])));
    }
    return count;
}

PSIM_AVX2 static PsimCounting count_before(PsimVector keys, int32_t *counts, PsimVector others,
                                           bool equal_too)
{
    PsimCounting at = {0};
    while (at.done + LANES <= keys.count) {
        Lanes own = load((const int32_t *)keys.data + at.done);
        Lanes sum = _mm256_add_epi32(load(counts + at.done), _mm256_set1_epi32((int)at.before));
        size_t before = at.before;
        for (size_t passed = WINDOW; passed == WINDOW; before += passed) {
            if (before + WINDOW > others.count)
                return at;
            Lanes more = count_in_window(own, (const int32_t *)others.data + before, equal_too);
            sum = _mm256_add_epi32(sum, more);
            passed = (size_t)_mm256_extract_epi32(more, LANES - 1);
        }
        store(counts + at.done, sum);
        at = (PsimCounting){at.done + LANES, before};
    }
    return at;
}

const PsimSimd *psim_simd_for(PsimVector keys)
{
    static const PsimSimd avx2 = {range_of, merge, partition, count_before};
    return keys.width == 4 && __builtin_cpu_supports("avx2") ? &avx2 : NULL;
}

#else

const PsimSimd *psim_simd_for(G_GNUC_UNUSED PsimVector keys)
{
    return NULL;
}

#endif
