/* The stages of a sort: the keys that the ranks showed, lined up by their labels. Ranks reach a
 * stage at different times, and may skip it. */
#ifndef PSIM_STUDY_TRACE_STAGES_H
#define PSIM_STUDY_TRACE_STAGES_H

#include "sim/psim.h"

#include <glib.h>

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

#endif
