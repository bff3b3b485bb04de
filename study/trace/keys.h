/* The keys that ranks showed as a sort went on. */
#ifndef PSIM_STUDY_TRACE_KEYS_H
#define PSIM_STUDY_TRACE_KEYS_H

#include "sim/psim.h"

#include <glib.h>

/* ---- stages.c: lined up by their labels ----
 * Ranks reach a stage at different times, and may skip it. */

enum { PSIM_KEYS_KEPT = 32 };

typedef struct PsimStage PsimStage;

/* One rank in one stage. */
typedef struct {
    PsimStage *before; /* the rank's previous stage */
    char *note;        /* what its label had in parentheses, or NULL */
    uint64_t count;
    size_t kept; /* if fewer than `count`: as many from the start as from the end */
    int64_t keys[];
} PsimRankKeys;

struct PsimStage {
    char *title;
    PsimStage *again; /* the next with the same title */
    bool is_placed;
    PsimRankKeys *ranks[]; /* by rank; NULL for one that skipped it */
};

typedef struct {
    int rank_count;
    GPtrArray *list;
    bool is_cut_short; /* there were too many to keep */

    GHashTable *by_title;
    PsimStage **latest; /* of each rank */
} PsimStages;

PsimStages *psim_stages_new(int rank_count);
void psim_stages_add(PsimStages *stages, int rank, PsimVector keys, const char *label);

/* Puts the stages in an order that agrees with every rank's own. */
void psim_stages_order(PsimStages *stages);

void psim_stages_free(PsimStages *stages);

/* ---- key_history.c: in order of time ----
 * Of too many, evenly spaced keys and snapshots are kept, with each rank's first and last. */

enum { PSIM_MOST_RANKS_WITH_KEYS = 1024 };

typedef struct {
    uint64_t number; /* among all of its rank's */
    PsimTime time;
    char *label;
    uint64_t count; /* of the keys that the rank held */
    size_t kept;
    int64_t keys[];
} PsimSnapshot;

typedef struct {
    GPtrArray *snapshots;
    uint64_t seen, stride;
} PsimRankHistory;

typedef struct {
    int rank_count;
    PsimRankHistory *ranks; /* NULL if there are too many */
    size_t most_keys, most_snapshots;
    bool has_keys, lacks_snapshots;
} PsimKeyHistory;

PsimKeyHistory *psim_key_history_new(int ranks, uint64_t keys);
void psim_key_history_add(PsimKeyHistory *history, int rank, PsimTime now, PsimVector keys,
                          const char *label);
void psim_key_history_free(PsimKeyHistory *history);

#endif
