/* Running every algorithm at every point of a study. */
#ifndef PSIM_STUDY_SWEEP_H
#define PSIM_STUDY_SWEEP_H

#include "study/results.h"

G_BEGIN_DECLS

/* One of several equal shares of a sweep. */
typedef struct {
    uint64_t index, count; /* the index is from 0; a count of 0 is the whole sweep */
} PsimShard;

/* The runs of one algorithm that gave no time. */
typedef struct {
    uint64_t count;
    size_t first_point;
    GError *first;
} PsimMisses;

typedef struct PsimSweep PsimSweep;

/* All but the study may be zeros. */
struct PsimSweep {
    const PsimStudy *study;
    uint64_t repeat; /* the seeds to run each cell with; 0 counts as 1 */
    PsimShard shard;

    /* For a caller that wants every run. A run exists only in its worker, where `describe` appends
     * any bytes about it; runs are numbered from 1. `deliver` gets those bytes in order, once the
     * run's cell is complete. That cell is one of the results, if they are kept. */
    void (*describe)(const PsimSweep *sweep, uint64_t number, const PsimJobRun *run,
                     GString *description);
    void (*deliver)(const PsimSweep *sweep, GString *description, const PsimCell *cell);
    bool keeps_no_results; /* so that its memory does not grow with the runs */

    /* What psim_sweep_run found. */
    PsimResults *results;         /* times, with a series for each algorithm */
    bool is_whole;                /* every run was tried */
    uint64_t finished;            /* runs that gave a time */
    PsimMisses *skipped, *failed; /* for each algorithm */

    bool wants_speedups; /* set by the caller, for a study in which p does not vary */

    /* What psim_sweep_run found about speed-ups. */
    bool is_weak;                   /* the work grows with p */
    bool lacks_weak_baseline;       /* it does, but the study does not say from what size */
    PsimMisses *failed_on_one_rank; /* for each algorithm */

    /* Set by a caller that compares the runs with a real machine's. */
    const PsimTime *measured; /* for each point, above 0 */
    bool measures_mean;       /* of the ranks' finishing times, which the cells then hold too */
};

/* The time of a run that goes into its cell. */
PsimTime psim_sweep_time(const PsimSweep *sweep, const PsimJobRun *run);

/* simulated ÷ measured − 1. */
static inline double psim_relative_error(const PsimSweep *sweep, size_t point, PsimTime simulated)
{
    return (double)simulated / (double)sweep->measured[point] - 1;
}

/* Of an algorithm, over the points that gave a time. The median is of the errors' sizes. */
typedef struct {
    size_t points;
    double median, worst;
    size_t worst_point;
} PsimAccuracy;

PsimAccuracy psim_sweep_accuracy(const PsimSweep *sweep, size_t algorithm);

/* Refuses too many runs, and a seed that is varied twice. */
bool psim_sweep_check(const PsimSweep *sweep, GError **error);

/* A run that is skipped or fails is no error here. After any error, the runs that had finished have
 * been delivered and are in the results. Where p varies, each run gets its baseline from a further
 * run on one rank. A whole sweep also finds the exact sizes at which the winner changes over
 * "bytes". */
bool psim_sweep_run(PsimSweep *sweep, GError **error);

void psim_sweep_clear(PsimSweep *sweep);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimSweep, psim_sweep_clear)

G_END_DECLS

#endif
