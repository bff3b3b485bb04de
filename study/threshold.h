/* The size at which one algorithm's latency and transfer are level, the sizes at which the
 * fastest of several changes, or the size from which each reaches an efficiency. */
#ifndef PSIM_STUDY_THRESHOLD_H
#define PSIM_STUDY_THRESHOLD_H

#include "study/sweep.h"

G_BEGIN_DECLS

typedef enum {
    PSIM_THRESHOLD_ERROR,
    PSIM_THRESHOLD_BALANCED,
    PSIM_THRESHOLD_UNBALANCED, /* up to the largest size that was tried */
    PSIM_THRESHOLD_NO_ALPHA,
    PSIM_THRESHOLD_NO_BETA,
    PSIM_THRESHOLD_NO_COSTS,
    PSIM_THRESHOLD_NO_MESSAGES,
    PSIM_THRESHOLD_COMPARED,
    PSIM_THRESHOLD_EFFICIENT,
    PSIM_THRESHOLD_INEFFICIENT, /* up to the largest size that was tried */
} PsimThresholdKind;

enum { PSIM_MOST_CROSSOVERS = 64 };

/* Plain data, as it comes from a worker. Sizes are bytes, keys for sorts and kernels, or the
 * argument of a program. */
typedef struct {
    PsimThresholdKind kind;
    uint64_t smallest, largest; /* of the sizes that were tried */
    bool gave_up;               /* as larger runs would take too long, or pass a limit */

    uint64_t size; /* of the balance, or of the first crossover */
    PsimPath path; /* at the balance */

    size_t first_winner;
    bool is_tied;
    size_t crossover_count;
    PsimCrossover crossovers[PSIM_MOST_CROSSOVERS];

    /* Why there is no answer, or why an algorithm was left out of the comparison. */
    int error_code;
    bool was_skipped;
    char message[400];

    size_t sizes_compared;

    /* Of a search for an efficiency. */
    size_t algorithm;
    int ranks;
    double efficiency;   /* at `size`, or else the highest that was seen */
    size_t sizes_failed; /* they count as falling short */
} PsimThreshold;

/* Whether its `size` means anything. */
bool psim_threshold_has_size(const PsimThreshold *threshold);

typedef struct {
    const PsimStudy *study;
    uint64_t most_bytes; /* 0: as far as needed; keys are searched up to those of the job */
    void (*deliver)(void *data, size_t point, const PsimThreshold *threshold);
    void *data;
    double efficiency; /* if it is not 0, each algorithm has a threshold of its own at each point */
} PsimThresholdSearch;

/* Refuses algorithms that have no size to search over, and a size that is fixed or varied. */
bool psim_threshold_check(const PsimStudy *study, GError **error);
bool psim_isoefficiency_check(const PsimStudy *study, GError **error);

/* Delivers each point's threshold in order. It is an error if one failed or all were skipped. */
bool psim_threshold_run(const PsimThresholdSearch *search, GError **error);

/* For a plot: a sweep over sizes around the threshold of a study that has no variables. */
typedef struct {
    PsimVariable sizes;
    PsimStudy study;
    PsimSweep sweep;
} PsimSurvey;

/* The survey must stay where it is, and be cleared even after an error. */
bool psim_survey_run(PsimSurvey *survey, const PsimStudy *study, const PsimThreshold *threshold,
                     GError **error);
void psim_survey_clear(PsimSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimSurvey, psim_survey_clear)

/* In bytes, with one hop latency in α; infinite or not a number if β is 0. */
static inline double psim_alpha_over_beta(const PsimMachine *machine)
{
    return (double)psim_startup_time(machine) / psim_ratio_value(machine->beta);
}

G_END_DECLS

#endif
