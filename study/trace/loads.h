/* How busy the nodes and channels were, and how long transfers queued. */
#ifndef PSIM_STUDY_TRACE_LOADS_H
#define PSIM_STUDY_TRACE_LOADS_H

#include "sim/machine.h"
#include "sim/observer.h"
#include "sim/units.h"

/* ---- activity.c: bands of ranks over time, in a fixed amount of memory ---- */

/* What a rank can do at once. */
typedef enum { PSIM_LANE_COMPUTE, PSIM_LANE_SEND, PSIM_LANE_RECEIVE, PSIM_LANE_COUNT } PsimLane;

/* Lanes belong to hosts. Those are the nodes, whose ports also forward; but with pipelined
 * switching each rank has its own ports, and is a host. */
static inline bool psim_hosts_are_ranks(const PsimMachine *machine)
{
    return machine->switching == PSIM_PIPELINED;
}

static inline int psim_host_count(const PsimMachine *machine)
{
    return psim_hosts_are_ranks(machine) ? psim_rank_count(machine) : machine->layout.nodes;
}

/* The host whose lane a step takes up, or PSIM_NOBODY. */
int psim_host_in_lane(const PsimMachine *machine, const PsimStep *step, PsimLane lane);

/* When an observer was told of a step, at the earliest. */
static inline PsimTime psim_step_known_from(const PsimMachine *machine, const PsimStep *step)
{
    return machine->switching == PSIM_PIPELINED && step->message > 0 ? step->taken : step->start;
}

/* Work in the background overlaps a rank's other work, and must not make it busier than all the
 * time. This returns where a step's own part begins, given when the steps before it end. */
static inline PsimTime psim_claim_lane(PsimTime *busy_until, const PsimStep *step)
{
    PsimTime start = CLAMP(*busy_until, step->start, step->end);
    *busy_until = MAX(*busy_until, step->end);
    return start;
}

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
    PsimTime computes_until, received_until;
    PsimTime in_node[PSIM_LANE_COUNT]; /* the part of `busy` at its ports to its own node */
} PsimHostLoad;

/* Of a channel, a card or a node's memory. */
typedef struct {
    PsimResourceKind kind;
    int from, to; /* the vertices at a channel's ends; otherwise both are the node */
    int64_t lane; /* or which of the node's cards it is */
    PsimTime busy;
    uint64_t transfers, bytes;
} PsimResourceLoad;

typedef struct {
    uint64_t transfers;
    PsimWide total;
    PsimTime longest;
} PsimWaits;

/* A fully connected machine has too many channels to count them all. */
enum { PSIM_MOST_CHANNELS_COUNTED = 1 << 20 };

typedef struct {
    PsimMachine machine;
    PsimHostLoad *hosts;
    GHashTable *resources; /* the set of PsimResourceLoads */
    bool lacks_channels;   /* more were used than are counted */
    PsimWaits waits[PSIM_RESOURCE_KINDS];
} PsimLoads;

PsimLoads *psim_loads_new(const PsimMachine *machine);
void psim_loads_add(PsimLoads *loads, const PsimStep *step);
void psim_loads_free(PsimLoads *loads);

/* The host whose three lanes were busy longest. */
int psim_loads_busiest_host(const PsimLoads *loads);

/* NULL if none of that kind was used. */
const PsimResourceLoad *psim_loads_busiest(const PsimLoads *loads, PsimResourceKind kind);

/* The PsimResourceLoads of the links between vertices, busiest first. Where a node's links are its
 * cards, those are among them. */
GPtrArray *psim_loads_channels(const PsimLoads *loads);

#endif
