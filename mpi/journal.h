/* What a run that is being checked writes down as it goes. The journal lies in memory that the
 * run's process shares with its parent, so it outlasts a crash. A site is an offset in the
 * program's file.
 *
 * A *choice* is where MPI leaves something open: which message a wildcard gets, which request a
 * Waitany ends, whether a poll succeeds, or who gets a lock first. A *schedule* settles all choices
 * of a run. */
#ifndef PSIM_MPI_JOURNAL_H
#define PSIM_MPI_JOURNAL_H

#include "sim/psim.h"

#include <glib.h>

/* ---- Schedules ----
 * An odd one is a path: half of it is a number with a digit for each choice, the first one lowest,
 * whose radix is the number of options there. An even one above 0 is twice a seed. */

static inline uint64_t psim_schedule_of_path(uint64_t path)
{
    return 2 * path + 1;
}

static inline uint64_t psim_schedule_of_seed(uint64_t seed)
{
    return 2 * seed;
}

/* A choice with several options, on a path. */
typedef struct {
    uint64_t weight; /* of its digit */
    uint32_t options;
    bool could_wait; /* for a message that came later; the digit for that follows the options' */
} PsimBranch;

/* ---- Events ---- */

typedef enum {
    PSIM_TOOK_MESSAGE,  /* the value is its source */
    PSIM_SAW_MESSAGE,   /* likewise */
    PSIM_ENDED_REQUEST, /* the value is its index */
    PSIM_ENDED_SEVERAL, /* after those of one call; the value is their number */
    PSIM_FOUND_NOTHING, /* at one poll or several in a row */
    PSIM_READ_CLOCK,    /* the value is the time */
    PSIM_TOOK_TURN,     /* at a lock, an atomic access or a shared file pointer; after that rank */
} PsimEventKind;

typedef enum {
    PSIM_SUCCESSES,
    PSIM_FAILURES,  /* each has the turn of the success that it comes before */
    PSIM_DECISIONS, /* of a schedule, on receives that may never be waited for */
    PSIM_READINGS,
} PsimEventSeries;

/* What tells that events of two runs are the same one. */
typedef struct {
    int rank;
    uint32_t site;
    PsimEventSeries series;
    uint32_t turn; /* how many of the series the rank has had there before */
} PsimEventKey;

typedef struct {
    PsimEventKey key;
    PsimEventKind kind;
    int64_t value;
    const char *call;
    int peer;           /* of the message or the request; negative if it is not known */
    uint32_t peer_site; /* of the send; 0 if it is not known */
} PsimEvent;

/* A set of events, or of their keys. */
GHashTable *psim_events_new(void);

/* ---- Output ---- */

enum { PSIM_PRINT_FRAMES = 6 };

/* Its bytes follow it. */
typedef struct {
    int rank, stream;
    uint32_t size;
    uint32_t frames[PSIM_PRINT_FRAMES]; /* the sites that led to it, the innermost first; then 0 */
} PsimPrint;

/* ---- The whole ---- */

/* The names of those that psim simulates, and then NULL. */
extern const char *const psim_mpi_functions[];

enum {
    PSIM_MOST_FUNCTIONS = 512,
    PSIM_MOST_BRANCHES = 62,
    PSIM_MOST_EVENTS = 1 << 18,
    PSIM_MOST_PRINTED = 64 << 20,
};

typedef struct PsimJournal {
    /* For the run. With the events of an earlier run, its clocks read what they read there, so
     * that printed timings stay the same. Its choices at the pinned site follow that run too. */
    GHashTable *earlier;
    uint32_t pinned_site;
    bool traces_prints;
    bool expects_deadlock; /* so ranks that poll in vain are given less time */

    /* From the run. */
    struct {
        bool was_called;
        int rank;
        uint32_t site;
    } first_calls[PSIM_MOST_FUNCTIONS];
    bool is_misuse; /* of MPI, which ended the run */
    bool has_choices;
    bool has_other_paths; /* than those which the branches lead to */
    uint64_t fingerprint; /* of what came of all choices */
    uint32_t branch_count, event_count;
    _Atomic size_t printed_size;
    PsimBranch branches[PSIM_MOST_BRANCHES];
    PsimEvent events[PSIM_MOST_EVENTS]; /* the first ones */
    char printed[PSIM_MOST_PRINTED];    /* PsimPrints */
} PsimJournal;

/* NULL if the system has no memory for it. */
PsimJournal *psim_journal_new(void);
void psim_journal_reset(PsimJournal *journal);
void psim_journal_free(PsimJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsimJournal, psim_journal_free)

#endif
