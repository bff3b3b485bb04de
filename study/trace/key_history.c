/* The keys that each rank showed, in order of time. */
#include "study/trace/keys.h"

/* For all ranks together. */
enum { KEYS_IN_A_PICTURE = 1024, SNAPSHOTS_IN_ALL = 16384, KEYS_IN_ALL = 160000 };

/* So few are all kept, even if one rank holds them all. */
enum { FEW_KEYS = 256 };

static void free_snapshot(void *snapshot)
{
    g_free(((PsimSnapshot *)snapshot)->label);
    g_free(snapshot);
}

PsimKeyHistory *psim_key_history_new(int ranks, uint64_t keys)
{
    PsimKeyHistory *history = g_new0(PsimKeyHistory, 1);
    history->rank_count = ranks;
    history->most_keys = (size_t)CLAMP(KEYS_IN_A_PICTURE / ranks, 4, FEW_KEYS);
    history->most_snapshots =
        MIN(SNAPSHOTS_IN_ALL, KEYS_IN_ALL / history->most_keys) / (size_t)ranks;
    if (keys <= FEW_KEYS)
        history->most_keys = FEW_KEYS;
    if (ranks > PSIM_MOST_RANKS_WITH_KEYS)
        return history;
    history->ranks = g_new(PsimRankHistory, ranks);
    for (int rank = 0; rank < ranks; rank++)
        history->ranks[rank] =
            (PsimRankHistory){g_ptr_array_new_with_free_func(free_snapshot), 0, 1};
    return history;
}

void psim_key_history_free(PsimKeyHistory *history)
{
    for (int rank = 0; history->ranks && rank < history->rank_count; rank++)
        g_ptr_array_unref(history->ranks[rank].snapshots);
    g_free(history->ranks);
    g_free(history);
}

static PsimSnapshot *take_snapshot(PsimVector keys, size_t most)
{
    size_t kept = MIN(keys.count, most);
    PsimSnapshot *snapshot = g_malloc0(sizeof(PsimSnapshot) + kept * sizeof(int64_t));
    snapshot->count = keys.count;
    snapshot->kept = kept;
    for (size_t i = 0; i < kept; i++) {
        size_t at = (2 * i + 1) * keys.count / (2 * kept);
        snapshot->keys[i] = keys.width == sizeof(int32_t) ? ((const int32_t *)keys.data)[at]
                                                          : ((const int64_t *)keys.data)[at];
    }
    return snapshot;
}

/* Drops those from `first` on that are off the stride. */
static void thin(PsimRankHistory *own, guint first)
{
    for (guint i = own->snapshots->len; i-- > first;)
        if (((const PsimSnapshot *)own->snapshots->pdata[i])->number % own->stride != 0)
            g_ptr_array_remove_index(own->snapshots, i);
}

void psim_key_history_add(PsimKeyHistory *history, int rank, PsimTime now, PsimVector keys,
                          const char *label)
{
    bool are_integers = keys.width == sizeof(int32_t) || keys.width == sizeof(int64_t);
    if (!are_integers || (!keys.data && keys.count > 0))
        return;
    history->has_keys |= keys.count > 0;
    if (!history->ranks)
        return;

    PsimRankHistory *own = &history->ranks[rank];
    if (own->snapshots->len > 0)
        thin(own, own->snapshots->len - 1);
    if (own->snapshots->len >= history->most_snapshots) {
        own->stride *= 2;
        thin(own, 0);
        history->lacks_snapshots = true;
    }
    PsimSnapshot *snapshot = take_snapshot(keys, history->most_keys);
    snapshot->number = own->seen++;
    snapshot->time = now;
    snapshot->label = g_strdup(label);
    g_ptr_array_add(own->snapshots, snapshot);
}
