/* A value for each point of a study and each series, and which series leads where. */
#ifndef PSIM_STUDY_RESULTS_H
#define PSIM_STUDY_RESULTS_H

#include "study/study.h"

G_BEGIN_DECLS

typedef enum {
    PSIM_CELL_NOT_RUN,
    PSIM_CELL_KNOWN,
    PSIM_CELL_SKIPPED,
    PSIM_CELL_FAILED,
    PSIM_CELL_NO_ANSWER, /* a search found nothing */
} PsimCellState;

typedef struct {
    PsimCellState state;
    uint32_t runs;              /* that finished */
    int64_t value;              /* a sweep's mean time, or a threshold's size */
    double margin;              /* half the width of its 95% confidence interval */
    double speedup;             /* 0 where there is none */
    PsimTime latency, transfer; /* on the critical path of the last run */
    int ranks;
} PsimCell;

/* From `size` on, the algorithm `after` is no slower than `before`. */
typedef struct {
    uint64_t size;
    size_t before, after;
} PsimCrossover;

typedef struct {
    const PsimStudy *study;
    size_t points;
    size_t series;      /* if there are several, they are the algorithms and the least value wins */
    PsimCell *cells;    /* point by point */
    GArray *crossovers; /* of PsimCrossover, if they were looked for */
} PsimResults;

PsimResults *psim_results_new(const PsimStudy *study, size_t series);
void psim_results_free(PsimResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsimResults, psim_results_free)

static inline PsimCell *psim_results_cell(const PsimResults *results, size_t point, size_t series)
{
    return &results->cells[point * results->series + series];
}

/* The first series with the least value, or `series` if none has a value. */
size_t psim_results_winner(const PsimResults *results, size_t point);

/* Alone or tied. */
bool psim_results_is_fastest(const PsimResults *results, size_t point, size_t series);

/* The serial fraction with which Amdahl's law comes closest to the speed-ups of a series at some
 * points, by least squares of their inverses. NAN unless there are two on more than one rank. */
double psim_fit_amdahl(const PsimResults *results, size_t series, const size_t *points,
                       size_t count);

/* ---- Leads ---- */

enum { PSIM_NO_TIME = -1 };

/* The least of `count` times, or PSIM_NO_TIME if they all are that. */
PsimTime psim_least_time(const PsimTime *times, size_t count);

/* Steps over which no algorithm beats the winner. */
typedef struct {
    size_t winner;
    size_t first, last;
    bool is_shared; /* another is just as fast at each of them */
} PsimLead;

/* `times` has a row for each step, with a time for each algorithm. A tie never changes the winner,
 * and rows without any time are passed over. Returns an array of PsimLead. */
GArray *psim_find_leads(const PsimTime *times, size_t steps, size_t algorithms);

/* The points that differ only in one variable. */
typedef struct {
    const PsimVariable *variable;
    size_t steps;
    size_t *points;  /* by the variable's rising value */
    PsimTime *times; /* as psim_find_leads takes them */
    GArray *leads;
} PsimSlice;

/* `index` counts the combinations of the other variables. */
PsimSlice psim_results_slice(const PsimResults *results, const PsimVariable *variable,
                             size_t index);
void psim_slice_clear(PsimSlice *slice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimSlice, psim_slice_clear)

G_END_DECLS

#endif
