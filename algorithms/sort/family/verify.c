/* Checking a sort's output. It shares no code with the sorts. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/host/simd.h"
#include "sim/random.h"

/* Compilers turn a loop of fixed length into vector instructions, even at -O2. */
enum { STRETCH = 64 };

/* psim_mix for 32 bits, with the constants of MurmurHash3. A vector multiplies eight at once. */
static inline uint32_t mix_narrow(uint32_t bits)
{
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

static inline __attribute__((always_inline)) uint64_t hash_of(PsimVector keys)
{
    uint64_t hash = 0;
    size_t done = 0;
    for (; keys.width == 4 && done + STRETCH <= keys.count; done += STRETCH)
        for (size_t i = 0; i < STRETCH; i++)
            hash += mix_narrow(((const uint32_t *)keys.data)[done + i]);
    for (; done < keys.count; done++) {
        int64_t key = psim_key(keys, done);
        hash += key == (int32_t)key ? mix_narrow((uint32_t)key) : psim_mix((uint64_t)key);
    }
    return hash;
}

PSIM_AVX2 static uint64_t hash_by_avx2(PsimVector keys)
{
    return hash_of(keys);
}

void psim_fingerprint_add(PsimFingerprint *fingerprint, PsimVector keys)
{
    fingerprint->hash += psim_simd_for(keys) ? hash_by_avx2(keys) : hash_of(keys);
    fingerprint->count += keys.count;
}

/* An index up to which the keys are in order, found quickly. */
static size_t surely_ordered(PsimVector keys)
{
    size_t done = 0;
    for (; keys.width == 4 && done + STRETCH < keys.count; done += STRETCH) {
        const int32_t *next = (const int32_t *)keys.data + done;
        int descents = 0;
        for (size_t i = 0; i < STRETCH; i++)
            descents += next[i + 1] < next[i];
        if (descents > 0)
            break;
    }
    return done;
}

/* The last key so far, and who holds it. */
typedef struct {
    int64_t key;
    int rank;
} Last;

static bool check_order(PsimTrial *trial, int rank, PsimVector keys, Last *last)
{
    if (keys.count == 0)
        return true;
    if (psim_key(keys, 0) < last->key) {
        psim_trial_failed(trial,
                          "rank %d ends with key %" G_GINT64_FORMAT ", but rank %d, which comes "
                          "after it, starts with %" G_GINT64_FORMAT,
                          last->rank, last->key, rank, psim_key(keys, 0));
        return false;
    }
    for (size_t i = surely_ordered(keys) + 1; i < keys.count; i++) {
        if (psim_key(keys, i) < psim_key(keys, i - 1)) {
            psim_trial_failed(trial,
                              "the keys of rank %d are out of order: %" G_GINT64_FORMAT
                              " comes before %" G_GINT64_FORMAT ", at index %zu",
                              rank, psim_key(keys, i - 1), psim_key(keys, i), i - 1);
            return false;
        }
    }
    *last = (Last){psim_key(keys, keys.count - 1), rank};
    return true;
}

void psim_verify_sort(PsimTrial *trial, const PsimSort *ranks, const int *rank_at,
                      PsimFingerprint input)
{
    PsimFingerprint output = {0};
    Last last = {INT64_MIN, 0};
    for (int place = 0; place < psim_ranks(&trial->job); place++) {
        int rank = rank_at[place];
        PsimVector keys = ranks[rank].keys;
        if (keys.count > 0 && (!keys.data || keys.width != psim_key_width(&trial->job))) {
            psim_trial_failed(trial, "rank %d ends with a vector that does not hold keys", rank);
            return;
        }
        if (!check_order(trial, rank, keys, &last))
            return;
        psim_fingerprint_add(&output, keys);
    }
    if (output.count != input.count)
        psim_trial_failed(trial, "%s keys went in and %s came out",
                          psim_show_count(input.count).text, psim_show_count(output.count).text);
    else if (output.hash != input.hash)
        psim_trial_failed(trial, "the keys are in order, but they are not the keys that went in");
    else
        psim_trial_passed(trial, "the keys are in order, and they are those that went in");
}
