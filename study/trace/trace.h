/* What is remembered of a run for its reports. Its memory grows with the machine, never with the
 * length of the run: the first steps are kept whole, and all of them go into totals. */
#ifndef PSIM_STUDY_TRACE_TRACE_H
#define PSIM_STUDY_TRACE_TRACE_H

#include "study/run.h"
#include "study/trace/holdings.h"
#include "study/trace/keys.h"
#include "study/trace/loads.h"
#include "study/trace/paths.h"

/* What to record; all zeros is nothing. */
typedef struct {
    guint steps; /* how many to keep */
    int bands;   /* the most for the activity and the traffic */
    bool paths, loads;
    bool data; /* the rounds of messages, and the keys of a sort or the holdings of a collective */
} PsimTracePlan;

/* The messages from one band of ranks to another. */
typedef struct {
    uint64_t messages, bytes;
} PsimBandTraffic;

typedef struct {
    PsimTracePlan plan;
    PsimMachine machine;
    int *node_of_rank; /* NULL for the nodes of psim_locate */
    int *rank_of_host; /* NULL for the identity */

    uint64_t step_count;
    GArray *steps;       /* of PsimStep: number i has the id i + 1 */
    PsimTime kept_until; /* when the first step that was not kept began */
    PsimTime end;        /* of the latest step */
    GStringChunk *names; /* the phases and sites of the kept steps */

    /* Each is NULL unless it was planned. */
    PsimBands bands;
    PsimActivity *activity;
    PsimTime *works_until;    /* of each rank, for the activity */
    PsimBandTraffic *traffic; /* a row for each sending band */
    PsimPaths *paths;
    PsimLoads *loads;
    PsimMessages *messages;

    /* These are also NULL on more than PSIM_MOST_RANKS_WITH_KEYS ranks. */
    PsimKeyHistory *keys;
    PsimStages *stages;
    uint64_t key_count;  /* of a sort's input; 0 for any other run */
    uint64_t reads_left; /* of keys, for stages */

    /* For a collective, from psim_trace_finish. The reason counts only if there are none. */
    PsimHoldings *holdings;
    const char *why_no_holdings;
} PsimTrace;

/* Fills in the observer. The trace must stay where it is. */
void psim_trace_start(PsimTrace *trace, const PsimJob *job, PsimTracePlan plan,
                      PsimObserver *observer);

/* After the run, even one that has an error. */
void psim_trace_finish(PsimTrace *trace, const PsimJobRun *run);

/* Also for one that is all zeros. */
void psim_trace_clear(PsimTrace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimTrace, psim_trace_clear)

static inline int psim_trace_node(const PsimTrace *trace, int rank)
{
    return psim_placed_node(&trace->machine, trace->node_of_rank, rank);
}

static inline int psim_trace_host(const PsimTrace *trace, int rank)
{
    return psim_hosts_are_ranks(&trace->machine) ? rank : psim_trace_node(trace, rank);
}

/* PSIM_NOBODY for no host, and for a node without a rank. */
static inline int psim_trace_rank(const PsimTrace *trace, int host)
{
    return trace->rank_of_host && host != PSIM_NOBODY ? trace->rank_of_host[host] : host;
}

/* The rank whose lane a step takes up, or PSIM_NOBODY. */
static inline int psim_trace_rank_in_lane(const PsimTrace *trace, const PsimStep *step,
                                          PsimLane lane)
{
    return psim_trace_rank(trace, psim_host_in_lane(&trace->machine, step, lane));
}

/* Where a step starts and ends in a picture with a row for each rank. A hop through a node that has
 * no rank stays in its sender's row. */
typedef struct {
    int from, to;
} PsimStepRanks;

PsimStepRanks psim_trace_step_ranks(const PsimTrace *trace, const PsimStep *step);

/* How the ranks' computing is spread. The trace must have loads. */
typedef struct {
    PsimTime least, mean, most;
    int busiest; /* a host */
} PsimSpread;

PsimSpread psim_trace_computing(const PsimTrace *trace);

static inline const PsimStep *psim_trace_step(const PsimTrace *trace, guint index)
{
    return &g_array_index(trace->steps, PsimStep, index);
}

static inline bool psim_trace_is_whole(const PsimTrace *trace)
{
    return trace->steps->len == trace->step_count;
}

/* The kept PsimSteps of the critical path, from time 0; none if the run did not finish. */
GPtrArray *psim_trace_critical_steps(const PsimTrace *trace, const PsimJobRun *run);

/* The PsimLeftovers that ranks were blocked on, by rank. */
GPtrArray *psim_stuck_operations(const PsimJobRun *run);

/* As in "receive from rank 3, tag 7, at ring.c:12"; to be freed. */
char *psim_leftover_describe(const PsimLeftover *leftover);

#endif
