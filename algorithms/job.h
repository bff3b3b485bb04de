/* A job is an algorithm, a machine and a workload; running it gives an outcome. */
#ifndef PSIM_ALGORITHMS_JOB_H
#define PSIM_ALGORITHMS_JOB_H

#include "algorithms/bsp/supersteps.h"
#include "algorithms/program_options.h"
#include "algorithms/sort/sort_options.h"
#include "sim/simulation.h"
#include "topologies/topologies.h"

G_BEGIN_DECLS

typedef struct PsimAlgorithm PsimAlgorithm;
typedef struct PsimFamily PsimFamily;

/* Each family reads the settings that apply to it, and says what their zeros mean. */
typedef struct {
    uint64_t keys;
    uint64_t bytes;
    uint64_t pieces; /* 0: as many as the algorithm thinks best */
    uint64_t iterations;
    int root, peer;
    uint64_t seed;
    bool no_data;
    bool keys_are_default;    /* a family may then put its own default in their place */
    uint64_t threads, stride; /* of a strided read */
    uint64_t fan_in;          /* of a BSP reduction; 0 counts as 2 */
    PsimSortOptions sort;
    PsimProgramOptions program;
    PsimVector
        values; /* a collective's input, of width 4 or 8, which settles `bytes`; or width 0 */
    const char *pattern; /* of a permutation, as --pattern spells it; NULL for a shift */
} PsimWorkload;

typedef struct PsimJob {
    const PsimAlgorithm *algorithm;
    PsimMachine machine;
    PsimPlacement placement;
    PsimWorkload workload;
    PsimRunOptions options;
} PsimJob;

/* A cost worked out on paper. It is shown beside the simulated time and never used for it. */
typedef struct {
    const char *text; /* NULL where there is none */
    PsimTime time;
    const char *inexact; /* NULL, or why it only approximates this job even without contention */
    char symbols[64];    /* what its own letters stand for, as in "m = 100 values"; may be empty */
} PsimFormula;

typedef enum {
    PSIM_UNVERIFIED, /* no data moved */
    PSIM_VERIFIED,
    PSIM_WRONG,
} PsimVerdict;

typedef struct {
    PsimResult result;
    PsimVerdict verdict;
    char *fault;           /* the first thing found wrong */
    const char *checked;   /* how the result was verified, as a phrase */
    bool sizes_only;       /* as asked, or because ... */
    uint64_t unaffordable; /* ... the data would have taken so many bytes, ... */
    const char *too_slow;  /* ... or for this reason, a clause, which may also excuse a check */
    uint64_t pieces;       /* as used; 0 if the algorithm takes none */
    PsimFormula formula;   /* for all iterations */
    PsimFormula lower_bound;
    PsimSortOutcome sort;
    PsimProgramOutcome program;
    PsimBspOutcome bsp;
    const PsimFamily *family; /* which frees its own part of this */
} PsimOutcome;

/* Whether the algorithm is defined for the job: if not, an input error says what would do. */
bool psim_job_check(const PsimJob *job, GError **error);

/* Whether its time or its purpose depends on the data, so that it cannot run on sizes only. */
bool psim_job_needs_data(const PsimJob *job);

/* Whether sizes alone are known to give the same time, which of a user's algorithm they are not. */
bool psim_job_can_skip_data(const PsimJob *job);

/* Checks, simulates and verifies. A wrong result is a verdict, not an error. The outcome must be
 * cleared either way; after a deadlock it holds the leftovers. */
bool psim_job_run(const PsimJob *job, PsimOutcome *outcome, GError **error);
void psim_outcome_clear(PsimOutcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimOutcome, psim_outcome_clear)

/* Simulates nothing, and so has no limits: the outcome gets only its pieces, its formula and its
 * lower bound. */
bool psim_job_on_paper(const PsimJob *job, PsimOutcome *outcome, GError **error);

/* Part of psim_job_run. A job whose data would take too much memory or work runs on sizes only if
 * it can, and the outcome then says why. Any other job past a limit is refused. */
bool psim_job_fit_limits(PsimJob *job, PsimOutcome *outcome, GError **error);

/* Roughly what a run needs even on sizes only. */
uint64_t psim_job_base_memory(const PsimJob *job);

/* The same work on one rank of an even machine, which speed-ups are measured against. Nobody
 * watches it, and the limit on time is meant for the parallel run. */
PsimJob psim_job_on_one_rank(const PsimJob *parallel);

/* The node of each rank, to be freed with g_free, or NULL for those of psim_locate. */
int *psim_job_place(const PsimJob *job);

/* ---- For families ---- */

/* A job while it runs. */
typedef struct PsimTrial {
    PsimJob job; /* with `pieces` and `no_data` settled */
    PsimOutcome *outcome;
    void *state;
    PsimBspLedger *ledger; /* once a rank has begun supersteps */

    /* For a library that the algorithms of any family may call: if it sets this, that is called
     * once all ranks have finished, before the family's `conclude`. */
    bool (*conclude_library)(struct PsimTrial *trial, GError **error);
} PsimTrial;

/* If neither is called, the result is unverified. Of several failures, the first counts. */
void psim_trial_passed(PsimTrial *trial, const char *checked);
G_GNUC_PRINTF(2, 3) void psim_trial_failed(PsimTrial *trial, const char *format, ...);

G_END_DECLS

#endif
