/* The keys of a sort as it went on. One snapshot of a rank's keys serves two orders: the stages,
 * as a textbook would draw them, and the history, in simulated time. */
#ifndef PSIM_STUDY_TRACE_KEYS_H
#define PSIM_STUDY_TRACE_KEYS_H

#include "sim/psim.h"

#include <glib.h>

enum {
    PSIM_MOST_RANKS_WITH_KEYS = 1024,
    PSIM_KEYS_IN_A_PICTURE = 1024, /* of all ranks together; so many are never sampled */
    PSIM_KEYS_AT_AN_END = 3,
    PSIM_WEIGHT_OF_PICTURES =
        200000, /* the most that a page takes, of stages and of history each */
};

/* ---- snapshot.c: one rank's keys at one moment ---- */

typedef struct {
    uint64_t count;
    uint64_t fingerprint; /* the sum of its keys' hashes, so that those of several ranks add up */
    bool is_sorted;
    size_t drawn;  /* its share of a picture's keys; at most `kept` */
    size_t weight; /* about how many short numbers it takes to write those */
    size_t kept; /* if fewer than `count`: the keys at both ends, and evenly spaced ones between */
    int64_t keys[];
} PsimSnapshot;

/* Of a sort of `total` keys. It is shared by g_rc_box_acquire, and ended by g_rc_box_release. */
PsimSnapshot *psim_snapshot_new(PsimVector keys, uint64_t total);
bool psim_snapshot_equal(const PsimSnapshot *a, const PsimSnapshot *b);

/* For an index below `drawn`: they are evenly spaced, from the first key to the last. */
int64_t psim_snapshot_drawn_key(const PsimSnapshot *snapshot, size_t index);

/* ---- stages.c: lined up by their labels ----
 * Ranks reach a stage at different times, and may skip it. */

typedef struct PsimStage PsimStage;

/* One rank in one stage. */
typedef struct {
    PsimSnapshot *keys; /* NULL if it skipped the stage */
    PsimTime time;
    char *note;        /* what its label had in parentheses, or NULL */
    char *details;     /* what it did on the way there, or NULL */
    PsimStage *before; /* the rank's previous stage */
} PsimRankStage;

struct PsimStage {
    char *title;
    PsimStage *again; /* the next with the same title */
    bool is_placed;
    PsimRankStage ranks[];
};

typedef struct {
    int rank_count;
    GPtrArray *list;
    bool is_cut_short; /* there were too many to keep */

    GHashTable *by_title;
    PsimStage **latest; /* of each rank */
    char **details;     /* of each rank's next stage */
} PsimStages;

/* How many are kept, on so many ranks. */
guint psim_most_stages(int rank_count);

PsimStages *psim_stages_new(int rank_count);
void psim_stages_add(PsimStages *stages, int rank, PsimTime now, PsimSnapshot *keys,
                     const char *label);

void psim_stages_explain(PsimStages *stages, int rank, const char *text);

/* Puts the stages in an order that agrees with every rank's own. */
void psim_stages_order(PsimStages *stages);

void psim_stages_free(PsimStages *stages);

/* ---- key_history.c: what to show at each moment ----
 * At every moment, the ranks together show each key of the input once. */

typedef struct {
    PsimTime from;
    PsimSnapshot *keys;
} PsimShownKeys;

typedef struct {
    GArray *shown; /* of PsimShownKeys, by time */
    GQueue
        waiting; /* later snapshots, oldest first, that would show some key twice or not at all */
} PsimRankHistory;

typedef struct {
    int rank_count;
    PsimRankHistory *ranks;
    bool has_keys;
    PsimTime grain; /* the times are multiples of it; above 1 if some had to be dropped */

    size_t weight;      /* of all that is shown */
    size_t waiting;     /* snapshots, on all ranks */
    uint64_t imbalance; /* the fingerprints of the ranks' newest keys, less those of the shown */
    GHashTable *rank_by_change; /* by what a waiting snapshot would add to the fingerprints */
} PsimKeyHistory;

PsimKeyHistory *psim_key_history_new(int ranks);
void psim_key_history_add(PsimKeyHistory *history, int rank, PsimTime now, PsimSnapshot *keys);

/* The rank's latest snapshot, or NULL. */
PsimSnapshot *psim_key_history_newest(const PsimKeyHistory *history, int rank);

/* Shows all that is still waiting, as after a sort that has lost keys. */
void psim_key_history_flush(PsimKeyHistory *history, PsimTime now);

void psim_key_history_free(PsimKeyHistory *history);

#endif
