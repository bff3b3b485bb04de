/* A study is a job, some algorithms and some variables. Its points are all combinations of the
 * variables' values, numbered so that the last variable changes fastest. */
#ifndef PSIM_STUDY_STUDY_H
#define PSIM_STUDY_STUDY_H

#include "sim/units.h"
#include "study/batch.h"
#include "study/run.h"

G_BEGIN_DECLS

enum { PSIM_MOST_POINTS = 2000000, PSIM_MOST_VARIABLES = 16 };

/* ---- Variables ---- */

/* It has either numbers or words. The name "bytes" tells a sweep to look for crossovers, and
 * "ranks" or "nodes" for speed-ups. */
typedef struct {
    const char *name;
    PsimUnit unit;
    const char *same_as; /* the name that this is another way to give, or NULL */

    /* Of PsimRatio. A speed counts bytes or operations a picosecond, and is unlimited at 1/0. */
    GArray *numbers;
    GPtrArray *words;

    bool follows; /* it moves in step with the variable before it, and has as many values */
} PsimVariable;

typedef struct {
    PsimRatio first, last, step;
    bool multiplies; /* by the step, instead of adding it */
} PsimSteps;

void psim_variable_add(PsimVariable *variable, PsimRatio number);

/* Adds the numbers from the first up to the last, which is included if a step meets it. */
bool psim_variable_add_steps(PsimVariable *variable, PsimSteps steps, GError **error);

void psim_variable_clear(PsimVariable *variable);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimVariable, psim_variable_clear)

size_t psim_variable_count(const PsimVariable *variable);
bool psim_variable_is(const PsimVariable *variable, const char *name); /* or the same as it */
PsimText psim_variable_show(const PsimVariable *variable, size_t index);

/* A value's place on an axis of the variable's unit. A word counts as its index. */
double psim_variable_place(const PsimVariable *variable, size_t index);

/* The indices by rising place; to be freed. */
size_t *psim_variable_order(const PsimVariable *variable);

/* Negative, 0 or positive, as strcmp. */
int psim_ratio_compare(PsimRatio a, PsimRatio b);

/* ---- Studies ---- */

typedef struct PsimStudy PsimStudy;

/* It owns nothing that it points to. */
struct PsimStudy {
    PsimJob job; /* what the points share */
    const PsimAlgorithm *const *algorithms;
    size_t algorithm_count;
    const PsimVariable *variables;
    size_t variable_count;

    /* Turns a copy of `job` into that of a point. An error skips the point. May be NULL. */
    bool (*vary)(const PsimStudy *study, size_t point, PsimJob *job, GError **error);

    /* In place of psim_run_execute, to watch each run. May be NULL. */
    void (*execute)(const PsimStudy *study, PsimJobRun *run);
    void *data;

    bool heeds_no_data; /* if not, data move only where the time depends on them */
    PsimBatchOptions batch;
    bool sizes_grow; /* the jobs' keys, bytes and argument are those of one rank times p */
};

size_t psim_study_points(const PsimStudy *study);

/* How far apart two points are that differ by one step of a variable. */
size_t psim_study_stride(const PsimStudy *study, const PsimVariable *variable);

/* Which of a variable's values a point has, and that value if it is a number. */
size_t psim_study_index(const PsimStudy *study, const PsimVariable *variable, size_t point);
PsimRatio psim_study_number(const PsimStudy *study, const PsimVariable *variable, size_t point);

/* NULL if it has no variable that psim_variable_is of that name. */
const PsimVariable *psim_study_find(const PsimStudy *study, const char *name);

/* The variable that sets p, or NULL. */
const PsimVariable *psim_study_ranks(const PsimStudy *study);

/* The variable that this one moves in step with, which is itself unless it follows. */
static inline const PsimVariable *psim_variable_leader(const PsimVariable *variable)
{
    while (variable->follows)
        variable--;
    return variable;
}

static inline bool psim_moves_alone(const PsimStudy *study, const PsimVariable *variable)
{
    bool is_last = variable + 1 == study->variables + study->variable_count;
    return !variable->follows && (is_last || !variable[1].follows);
}

/* Makes the run of an algorithm at a point. It has an error already if the point is not valid. */
void psim_study_prepare(const PsimStudy *study, size_t point, size_t algorithm, PsimJobRun *run);

/* Roughly what a run of the job needs. */
uint64_t psim_job_memory(const PsimJob *job);

/* Executes it, unless it has an error, once its memory fits beside that of the other workers. */
void psim_study_execute(const PsimStudy *study, PsimJobRun *run, PsimWorker *worker);

/* A batch for the study's runs, complete but for its functions. */
PsimBatch psim_study_batch(const PsimStudy *study, uint64_t tasks, const char *noun, void *data);

G_END_DECLS

#endif
