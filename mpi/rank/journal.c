#include "mpi/rank/journal.h"

#include "sim/random.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#ifdef HAVE_BACKTRACE
#include <execinfo.h>
#endif

enum { MOST_READINGS_AT_A_SITE = 10000, MOST_BYTES_TRACED = 1 << 20, MOST_FRAMES = 32 };

PsimJournal *psim_journal_new(void)
{
    void *memory =
        mmap(NULL, sizeof(PsimJournal), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void psim_journal_reset(PsimJournal *journal)
{
    memset(journal, 0, offsetof(PsimJournal, branches));
}

void psim_journal_free(PsimJournal *journal)
{
    munmap(journal, sizeof *journal);
}

/* ---- Events ---- */

static uint64_t mix_key(const PsimEventKey *key)
{
    uint64_t place = (uint64_t)key->rank << 34 | (uint64_t)key->series << 32 | key->site;
    return psim_mix(psim_mix(place) + key->turn);
}

static guint hash_key(const void *key)
{
    return (guint)mix_key(key);
}

static gboolean are_same(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(PsimEventKey)) == 0;
}

GHashTable *psim_events_new(void)
{
    return g_hash_table_new_full(hash_key, are_same, g_free, NULL);
}

static uint32_t next_turn(ProgramRun *run, PsimEventKey key)
{
    key.turn = 0;
    run->turns = run->turns ? run->turns : psim_events_new();
    return GPOINTER_TO_UINT(g_hash_table_lookup(run->turns, &key));
}

static uint32_t take_turn(ProgramRun *run, PsimEventKey key)
{
    uint32_t turn = next_turn(run, key);
    g_hash_table_insert(run->turns, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(turn + 1));
    return turn;
}

/* Choices leave room for the clock's last readings, which are those that get printed. */
static void add_event(PsimJournal *journal, const PsimEvent *event)
{
    if (journal->event_count < PSIM_MOST_EVENTS / (event->key.series == PSIM_READINGS ? 1 : 2))
        journal->events[journal->event_count++] = *event;
}

void mpi_note_choice(Rank *rank, PsimEvent event)
{
    PsimJournal *journal = rank->run->options.journal;
    PsimEventKey *key = &event.key;
    if (key->series == PSIM_SUCCESSES)
        rank->failed_polls = 0;
    if ((key->series == PSIM_FAILURES && rank->failed_polls++ > 0) || !journal)
        return;
    key->rank = mpi_world(rank)->rank;
    key->turn = key->series == PSIM_FAILURES
                    ? next_turn(rank->run, (PsimEventKey){key->rank, key->site, PSIM_SUCCESSES, 0})
                    : take_turn(rank->run, *key);
    journal->has_choices |= key->series != PSIM_FAILURES;
    if (key->series != PSIM_DECISIONS)
        journal->fingerprint += psim_mix(mix_key(key) + (uint64_t)event.value);
    add_event(journal, &event);
}

const PsimEvent *mpi_pinned_choice(const Rank *rank, const char *site, PsimEventSeries series)
{
    const PsimJournal *journal = rank->run->options.journal;
    PsimEventKey key = {mpi_world(rank)->rank, mpi_site_offset(site), series, 0};
    if (!journal || journal->pinned_site != key.site)
        return NULL;
    key.turn = next_turn(rank->run, key);
    key.series = PSIM_SUCCESSES;
    return g_hash_table_lookup(journal->earlier, &key);
}

/* A reading that the earlier run lacks moves the clock by next to nothing, so that later ones can
 * still be repeated. Only for a loop that waits for the clock does it move as it should. */
PsimTime mpi_note_clock(Rank *rank, PsimTime now)
{
    PsimJournal *journal = rank->run->options.journal;
    if (!journal || !mpi_is_main_thread(rank))
        return now;
    size_t site = rank->caller ? (size_t)(rank->caller - rank->base) : 0;
    PsimEvent event = {
        {mpi_world(rank)->rank, (uint32_t)site, PSIM_READINGS, 0}, PSIM_READ_CLOCK, .value = now};
    event.key.turn = take_turn(rank->run, event.key);
    bool is_kept = event.key.turn < MOST_READINGS_AT_A_SITE;
    if (!journal->earlier) {
        if (is_kept)
            add_event(journal, &event);
        return now;
    }
    const PsimEvent *earlier = g_hash_table_lookup(journal->earlier, &event.key);
    PsimTime step = is_kept ? 1 : now - rank->last_clock_read;
    return rank->clock_shown =
               earlier ? MAX(earlier->value, rank->clock_shown) : rank->clock_shown + step;
}

/* ---- Output ---- */

static void find_frames(G_GNUC_UNUSED const Rank *rank, G_GNUC_UNUSED PsimPrint *print)
{
#ifdef HAVE_BACKTRACE
    void *frames[MOST_FRAMES];
    int depth = backtrace(frames, MOST_FRAMES);
    for (int i = 0, found = 0; i < depth && found < PSIM_PRINT_FRAMES; i++) {
        uintptr_t offset = (uintptr_t)frames[i] - 1 - (uintptr_t)rank->base;
        if (offset < rank->run->image->size)
            print->frames[found++] = (uint32_t)offset;
    }
#endif
}

void mpi_note_print(const Rank *rank, int stream, const char *text, size_t size)
{
    PsimJournal *journal = rank->run->options.journal;
    if (!journal)
        return;
    PsimPrint print = {mpi_world(rank)->rank, stream, .size = (uint32_t)size};
    size_t start = atomic_fetch_add(&journal->printed_size, sizeof print + size);
    if (start + sizeof print + size > PSIM_MOST_PRINTED)
        mpi_give_up(PSIM_ERROR_LIMIT,
                    "it prints more than a check can keep: look for an endless loop");
    if (journal->traces_prints && start < MOST_BYTES_TRACED && memchr(text, '\n', size))
        find_frames(rank, &print);
    memcpy(journal->printed + start, &print, sizeof print);
    memcpy(journal->printed + start + sizeof print, text, size);
}
