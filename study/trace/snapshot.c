#include "algorithms/sort/family/family.h"
#include "sim/random.h"
#include "study/trace/keys.h"

#include <string.h>

enum { FEWEST_KEPT = 32, FEWEST_DRAWN = 4, WEIGHT_WITHOUT_KEYS = 3 };

static size_t share_of_picture(uint64_t count, uint64_t total)
{
    uint64_t all = MAX(MAX(total, count), PSIM_KEYS_IN_A_PICTURE);
    return (size_t)(((PsimWide)count * PSIM_KEYS_IN_A_PICTURE + all - 1) / all);
}

/* Where the i-th of the kept keys lies among all. */
static size_t place_of(size_t i, size_t kept, size_t count)
{
    if (i < PSIM_KEYS_AT_AN_END)
        return i;
    if (kept - i <= PSIM_KEYS_AT_AN_END)
        return count - (kept - i);
    return (size_t)((PsimWide)i * (count - 1) / (kept - 1));
}

static bool is_sorted(PsimVector keys)
{
    for (size_t i = 1; i < keys.count; i++)
        if (psim_key(keys, i - 1) > psim_key(keys, i))
            return false;
    return true;
}

/* It counts the keys too, since a key may add 0. Where only a sample is shown, a plain sum tells
 * enough apart, and is several times as fast. */
static uint64_t fingerprint_of(PsimVector keys, uint64_t total)
{
    PsimFingerprint fingerprint = {0};
    if (total <= PSIM_KEYS_IN_A_PICTURE)
        psim_fingerprint_add(&fingerprint, keys);
    else
        for (size_t i = 0; i < keys.count; i++)
            fingerprint.hash += (uint64_t)psim_key(keys, i);
    return fingerprint.hash + keys.count * psim_mix(1);
}

PsimSnapshot *psim_snapshot_new(PsimVector keys, uint64_t total)
{
    bool has_keys = keys.data && (keys.width == sizeof(int32_t) || keys.width == sizeof(int64_t));
    PsimVector known = has_keys ? keys : PSIM_EMPTY;
    size_t share = share_of_picture(known.count, total);
    size_t kept = MIN(known.count, MAX(share, FEWEST_KEPT));

    PsimSnapshot *snapshot = g_rc_box_alloc0(sizeof(PsimSnapshot) + kept * sizeof(int64_t));
    snapshot->count = keys.count;
    snapshot->fingerprint = fingerprint_of(known, total);
    snapshot->is_sorted = is_sorted(known);
    snapshot->drawn = MIN(kept, MAX(share, FEWEST_DRAWN));
    snapshot->weight = WEIGHT_WITHOUT_KEYS + snapshot->drawn * known.width / sizeof(int32_t);
    snapshot->kept = kept;
    for (size_t i = 0; i < kept; i++)
        snapshot->keys[i] = psim_key(known, place_of(i, kept, known.count));
    return snapshot;
}

bool psim_snapshot_equal(const PsimSnapshot *a, const PsimSnapshot *b)
{
    return a->count == b->count && a->fingerprint == b->fingerprint && a->kept == b->kept &&
           a->is_sorted == b->is_sorted && memcmp(a->keys, b->keys, a->kept * sizeof(int64_t)) == 0;
}

int64_t psim_snapshot_drawn_key(const PsimSnapshot *snapshot, size_t index)
{
    return snapshot->keys[index * (snapshot->kept - 1) / MAX(snapshot->drawn - 1, 1)];
}
