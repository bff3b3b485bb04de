/* Totals over a whole run: what each node and each channel did, and how long transfers queued. */
#ifndef PSIM_STUDY_TRACE_LOADS_H
#define PSIM_STUDY_TRACE_LOADS_H

#include "sim/machine.h"
#include "sim/observer.h"
#include "study/trace/activity.h"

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
