/* How busy bands of ranks were over time, in a fixed amount of memory however long the run. */
#ifndef PSIM_STUDY_TRACE_ACTIVITY_H
#define PSIM_STUDY_TRACE_ACTIVITY_H

#include "sim/units.h"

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
PsimShares *psim_activity_sample(const PsimActivity *activity, int band, PsimTime end, int columns);

#endif
