/* Ranks that trade keys do not finish together, so their latest keys may hold some twice and lack
 * others. A rank's new keys therefore wait until they can be shown without that: alone, together
 * with those of one partner, or together with those of all ranks. Fingerprints tell when. */
#include "study/trace/keys.h"

enum { MOST_WAITING = 8 };

static void clear_shown(void *shown)
{
    g_rc_box_release(((PsimShownKeys *)shown)->keys);
}

PsimKeyHistory *psim_key_history_new(int ranks)
{
    PsimKeyHistory *history = g_new(PsimKeyHistory, 1);
    *history = (PsimKeyHistory){
        ranks, g_new0(PsimRankHistory, ranks), .grain = 1,
        .rank_by_change = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    for (int rank = 0; rank < ranks; rank++) {
        history->ranks[rank].shown = g_array_new(false, false, sizeof(PsimShownKeys));
        g_array_set_clear_func(history->ranks[rank].shown, clear_shown);
    }
    return history;
}

void psim_key_history_free(PsimKeyHistory *history)
{
    for (int rank = 0; rank < history->rank_count; rank++) {
        g_array_unref(history->ranks[rank].shown);
        g_queue_clear_full(&history->ranks[rank].waiting, g_rc_box_release);
    }
    g_hash_table_unref(history->rank_by_change);
    g_free(history->ranks);
    g_free(history);
}

/* ---- What is shown ---- */

static PsimShownKeys *last_of(const GArray *shown)
{
    return shown->len > 0 ? &g_array_index(shown, PsimShownKeys, shown->len - 1) : NULL;
}

/* Of the keys that a rank shows within one grain of time, only the last stay. */
static void append(PsimKeyHistory *history, GArray *shown, PsimTime now, PsimSnapshot *keys)
{
    PsimTime to_next = (history->grain - now % history->grain) % history->grain;
    PsimShownKeys next = {now + MIN(to_next, INT64_MAX - now), g_rc_box_acquire(keys)};
    const PsimShownKeys *last = last_of(shown);
    if (last && last->from == next.from) {
        history->weight -= last->keys->weight;
        g_array_set_size(shown, shown->len - 1);
    }
    history->weight += keys->weight;
    g_array_append_val(shown, next);
}

/* All ranks lose the same moments, so each moment that is left is one that there was. */
static void double_the_grain(PsimKeyHistory *history)
{
    history->grain *= 2;
    history->weight = 0;
    for (int rank = 0; rank < history->rank_count; rank++) {
        GArray *shown = history->ranks[rank].shown;
        gsize count;
        g_autofree PsimShownKeys *finer = g_array_steal(shown, &count);
        for (gsize i = 0; i < count; i++) {
            append(history, shown, finer[i].from, finer[i].keys);
            clear_shown(&finer[i]);
        }
    }
}

static void forget_oldest(PsimKeyHistory *history, PsimRankHistory *own)
{
    g_rc_box_release(g_queue_pop_head(&own->waiting));
    history->waiting--;
}

/* Shows one of a rank's waiting snapshots, and forgets those before it. */
static void show(PsimKeyHistory *history, int rank, PsimTime now, const GList *chosen)
{
    PsimRankHistory *own = &history->ranks[rank];
    append(history, own->shown, now, chosen->data);
    for (const GList *later = chosen->next; own->waiting.head != later;)
        forget_oldest(history, own);
}

void psim_key_history_flush(PsimKeyHistory *history, PsimTime now)
{
    for (int rank = 0; rank < history->rank_count; rank++)
        if (history->ranks[rank].waiting.tail)
            show(history, rank, now, history->ranks[rank].waiting.tail);
    g_hash_table_remove_all(history->rank_by_change);
    history->imbalance = 0;
}

/* ---- What waits ---- */

static uint64_t change_by(const PsimRankHistory *own, const GList *waiting)
{
    return ((const PsimSnapshot *)waiting->data)->fingerprint -
           last_of(own->shown)->keys->fingerprint;
}

/* The newest of a rank's waiting snapshots that would make that change, or NULL. */
static const GList *find_change(const PsimRankHistory *own, uint64_t change)
{
    const GList *waiting = own->waiting.tail;
    while (waiting && change_by(own, waiting) != change)
        waiting = waiting->prev;
    return waiting;
}

/* Shows a waiting snapshot if another rank has one that makes up for it, and returns that rank.
 * Otherwise it returns PSIM_NOBODY, and leaves word for a partner that comes later. */
static int show_with_partner(PsimKeyHistory *history, int rank, PsimTime now, const GList *waiting)
{
    uint64_t change = change_by(&history->ranks[rank], waiting), opposite = -change;
    void *found;
    int partner = g_hash_table_lookup_extended(history->rank_by_change, &opposite, NULL, &found)
                      ? GPOINTER_TO_INT(found)
                      : rank;
    const GList *theirs = partner != rank ? find_change(&history->ranks[partner], opposite) : NULL;
    if (!theirs) {
        g_hash_table_insert(history->rank_by_change, g_memdup2(&change, sizeof change),
                            GINT_TO_POINTER(rank));
        return PSIM_NOBODY;
    }
    g_hash_table_remove(history->rank_by_change, &opposite);
    show(history, rank, now, waiting);
    show(history, partner, now, theirs);
    return partner;
}

/* Each trade that is shown may free later ones of its two ranks. */
static void show_trades(PsimKeyHistory *history, int first, PsimTime now)
{
    g_auto(GQueue) to_try = G_QUEUE_INIT;
    g_queue_push_tail(&to_try, GINT_TO_POINTER(first));
    while (!g_queue_is_empty(&to_try)) {
        int rank = GPOINTER_TO_INT(g_queue_pop_head(&to_try)), partner = PSIM_NOBODY;
        const PsimRankHistory *own = &history->ranks[rank];
        const GList *same_keys = find_change(own, 0);
        if (same_keys)
            show(history, rank, now, same_keys);
        for (const GList *waiting = own->waiting.tail; waiting; waiting = waiting->prev) {
            partner = show_with_partner(history, rank, now, waiting);
            if (partner != PSIM_NOBODY) {
                g_queue_push_tail(&to_try, GINT_TO_POINTER(rank));
                g_queue_push_tail(&to_try, GINT_TO_POINTER(partner));
                break;
            }
        }
    }
}

PsimSnapshot *psim_key_history_newest(const PsimKeyHistory *history, int rank)
{
    const PsimRankHistory *own = &history->ranks[rank];
    const PsimShownKeys *last = last_of(own->shown);
    return own->waiting.tail ? own->waiting.tail->data : last ? last->keys : NULL;
}

void psim_key_history_add(PsimKeyHistory *history, int rank, PsimTime now, PsimSnapshot *keys)
{
    PsimRankHistory *own = &history->ranks[rank];
    const PsimSnapshot *before = psim_key_history_newest(history, rank);
    history->has_keys |= keys->kept > 0;
    if (!before)
        append(history, own->shown, now, keys);
    if (!before || before == keys)
        return;

    history->imbalance += keys->fingerprint - before->fingerprint;
    g_queue_push_tail(&own->waiting, g_rc_box_acquire(keys));
    history->waiting++;
    if (own->waiting.length > MOST_WAITING)
        forget_oldest(history, own);
    if (g_hash_table_size(history->rank_by_change) > 4U * MOST_WAITING * (guint)history->rank_count)
        g_hash_table_remove_all(history->rank_by_change);
    show_trades(history, rank, now);
    if (history->imbalance == 0 && history->waiting > 0)
        psim_key_history_flush(history, now);
    while (history->weight > PSIM_WEIGHT_OF_PICTURES && history->grain <= now / 2)
        double_the_grain(history);
}
