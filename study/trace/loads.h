/* How busy the nodes and channels were, and how long transfers queued. */
#ifndef PSIM_STUDY_TRACE_LOADS_H
#define PSIM_STUDY_TRACE_LOADS_H

#include "sim/machine.h"
#include "sim/observer.h"
#include "sim/units.h"

/* ---- activity.c: bands of ranks over time, in a fixed amount of memory ---- */

/* What a node can do at once. */
typedef enum { PSIM_LANE_COMPUTE, PSIM_LANE_SEND, PSIM_LANE_RECEIVE, PSIM_LANE_COUNT } PsimLane;

/* Ranks in `count` runs of `size`; the last may be shorter. */
typedef struct {
    int ranks, size, count;
} PsimBands;

PsimBands psim_bands_of(int ranks, int most);
PsimText psim_band_name(PsimBands bands, int band); /* as in 7, or 8–15 */

typedef struct PsimActivity PsimActivity;

PsimActivity *psim_activity_new(PsimBands bands);
void psim_activity_add(PsimActivity *activity, int rank, PsimLane lane, PsimTime start,
                       PsimTime end);
void psim_activity_free(PsimActivity *activity);

/* The share of a band's time that each lane was busy, from 0 to 1. */
typedef struct {
    double of[PSIM_LANE_COUNT];
} PsimShares;

/* Cuts the time from 0 to `end` into equal columns; to be freed. */
PsimShares *psim_activity_sample(PsimActivity *activity, int band, PsimTime end, int columns);

/* ---- loads.c: totals over the whole run ---- */

typedef struct {
    PsimTime busy[PSIM_LANE_COUNT];
    PsimTime received_until;
} PsimNodeLoad;

typedef struct {
    int from, to; /* vertices */
    PsimTime busy;
    uint64_t transfers, bytes;
} PsimChannelLoad;

typedef enum {
    PSIM_WAIT_SEND_PORT,
    PSIM_WAIT_RECEIVE_PORT,
    PSIM_WAIT_CHANNEL,
    PSIM_WAIT_COUNT
} PsimWaitKind;

typedef struct {
    uint64_t transfers;
    PsimWide total;
    PsimTime longest;
} PsimWaits;

/* A fully connected machine has too many channels to count them all. */
enum { PSIM_MOST_CHANNELS_COUNTED = 1 << 20 };

typedef struct {
    PsimLayout layout;
    PsimNodeLoad *nodes;
    GHashTable *channels; /* the set of ChannelLoads */
    bool lacks_channels;  /* more were used than are counted */
    PsimWaits waits[PSIM_WAIT_COUNT];
} PsimLoads;

PsimLoads *psim_loads_new(const PsimLayout *layout);
void psim_loads_add(PsimLoads *loads, const PsimStep *step);
void psim_loads_free(PsimLoads *loads);

/* How the nodes' computing is spread. */
typedef struct {
    PsimTime least, mean, most;
    int busiest; /* a node */
} PsimSpread;

PsimSpread psim_loads_computing(const PsimLoads *loads);

/* The node whose three lanes were busy longest. */
int psim_loads_busiest_node(const PsimLoads *loads);

/* NULL if no channel was used. */
const PsimChannelLoad *psim_loads_busiest_channel(const PsimLoads *loads);

/* The ChannelLoads, busiest first. */
GPtrArray *psim_loads_channels(const PsimLoads *loads);

#endif
