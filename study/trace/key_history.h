/* The keys that each rank showed as a sort went on. Where there are too many, evenly spaced keys
 * of evenly spaced snapshots are kept, among them every rank's first and last. */
#ifndef PSIM_STUDY_TRACE_KEY_HISTORY_H
#define PSIM_STUDY_TRACE_KEY_HISTORY_H

#include "sim/psim.h"

#include <glib.h>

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
