/* A run is a job together with what came of it: an outcome, or an error. */
#ifndef PSIM_STUDY_RUN_H
#define PSIM_STUDY_RUN_H

#include "algorithms/algorithm.h"
#include "study/changes.h"

G_BEGIN_DECLS

/* The times on one rank that a run is measured against; 0 where they are not known. */
typedef struct {
    PsimTime best; /* of the best comparison sort for a sort, and otherwise the same as ... */
    PsimTime own;  /* ... that of the same algorithm */
    bool is_weak;  /* they are for one rank's share of the work, and not for all of it */
} PsimBaseline;

typedef struct {
    PsimJob job;
    PsimOutcome outcome;
    GError *error; /* why it was refused or did not finish */
    PsimWhatIf what_if;
    PsimBaseline baseline; /* a sort finds its own, and a sweep finds those of others */
} PsimJobRun;

/* Afterwards the job holds what it chose for itself, such as its pieces. If `what_if.is_asked`, it
 * runs again with each change. */
void psim_run_execute(PsimJobRun *run);

void psim_run_clear(PsimJobRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimJobRun, psim_run_clear)

/* Whether an error says that a job was not admitted or passed a limit, and not that it failed. */
static inline bool psim_is_refusal(const GError *error)
{
    return error && (error->code == PSIM_ERROR_INPUT || error->code == PSIM_ERROR_LIMIT);
}

/* False, with the reason, unless it finished and nothing was found wrong. */
bool psim_run_check(const PsimJobRun *run, GError **error);

/* Sorts PsimJobRuns, the fastest first and those with errors last. Ties keep their order. */
void psim_runs_rank(GArray *runs);

/* Its time, or that of the region which a program times itself, if the job asks for that. */
PsimTime psim_timed(const PsimJobRun *run);

/* Against a time on one rank; NAN if the run did not finish, or either time is 0. Against a weak
 * baseline the speed-up is the scaled one: p times the ratio of the times. */
double psim_speedup(const PsimJobRun *run, PsimTime baseline);
double psim_efficiency(const PsimJobRun *run, PsimTime baseline);

/* Karp and Flatt's: the share of serial work with which Amdahl's law gives that speed-up. NAN on
 * one rank. */
double psim_serial_fraction(double speedup, int ranks);

/* Of a sort: the largest distance of a rank's keys from the mean, over the mean; otherwise NAN. */
double psim_imbalance(const PsimJobRun *run);

G_END_DECLS

#endif
