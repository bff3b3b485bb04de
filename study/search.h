/* Finding sizes by bisection, with a simulated run at every step. */
#ifndef PSIM_STUDY_SEARCH_H
#define PSIM_STUDY_SEARCH_H

#include "mpi/program.h"
#include "study/threshold.h"

/* One point of a study, whose size is left open. */
typedef struct {
    const PsimStudy *study;
    size_t point;
    PsimWorker *worker;
} PsimSearch;

/* Sets its keys, its bytes or its argument, whichever the algorithm takes. */
void psim_job_set_size(PsimJob *job, const PsimAlgorithm *algorithm, uint64_t size);

/* False unless the run finished and was not found wrong. */
bool psim_search_run(const PsimSearch *search, size_t algorithm, uint64_t size, PsimJobRun *run,
                     GError **error);

static inline bool psim_searches_keys(const PsimStudy *study)
{
    return study->algorithms[0]->family->sized_in == PSIM_SIZED_IN_KEYS;
}

static inline bool psim_searches_argument(const PsimStudy *study)
{
    return study->algorithms[0]->family == &psim_program_family;
}

/* The name of the setting that is searched. */
static inline const char *psim_searched_setting(const PsimStudy *study)
{
    return psim_searches_keys(study)       ? "keys"
           : psim_searches_argument(study) ? "argument"
                                           : "bytes";
}

/* Sizes are tried in multiples of this. */
uint64_t psim_search_grain(const PsimStudy *study);

/* The roundest size between the ends, in binary. Where times zigzag, the answer then does not
 * depend on how closely it had been bracketed. False when the ends have met. */
bool psim_search_middle(const PsimStudy *study, uint64_t low, uint64_t high, uint64_t *middle);

/* The size from which transfers take at least as long as latency on the first algorithm's
 * critical path, given that they do at `high` and not at `low`. */
bool psim_search_balance(const PsimSearch *search, uint64_t low, uint64_t high, uint64_t *size,
                         GError **error);

/* Appends the PsimCrossovers between a size at which `winner` is fastest and one at which it is
 * not. `times` are those of all algorithms at `high`. */
bool psim_search_crossovers(const PsimSearch *search, size_t winner, uint64_t low, uint64_t high,
                            const PsimTime *times, GArray *crossovers, GError **error);

/* isoefficiency.c: the least size at which `threshold->algorithm` reaches an efficiency. */
bool psim_search_efficiency(const PsimSearch *search, double goal, PsimThreshold *threshold,
                            GError **error);

#endif
