/* Checking programs: each runs at each point of a study, in the model's order and in others, and
 * gets one verdict there. */
#ifndef PSIM_STUDY_CHECK_CHECK_H
#define PSIM_STUDY_CHECK_CHECK_H

#include "study/study.h"

typedef enum {
    PSIM_CHECK_PASS,
    PSIM_CHECK_WRONG_OUTPUT,
    PSIM_CHECK_RACE,
    PSIM_CHECK_DEADLOCK,
    PSIM_CHECK_MISUSE,
    PSIM_CHECK_FORBIDDEN,
    PSIM_CHECK_CRASH,
    PSIM_CHECK_LIMIT,
    PSIM_CHECK_VERDICTS,
} PsimCheckVerdict;

static inline const char *psim_verdict_name(PsimCheckVerdict verdict)
{
    static const char *const names[] = {"pass",   "wrong-output", "race",  "deadlock",
                                        "misuse", "forbidden",    "crash", "limit"};
    return names[verdict];
}

/* What one program did at one point. */
typedef struct {
    PsimCheckVerdict verdict;
    const char *reason, *line; /* either may be empty */
    uint64_t schedule;         /* that shows a race */
    uint64_t orders;           /* the different ones that were tried, with the model's own */
    bool has_all_orders;

    /* In the model's order. */
    const char *functions; /* that it called, with spaces between */
    bool has_finished;
    PsimTime time;
    uint64_t path_transfers, messages;
} PsimFinding;

typedef struct {
    const PsimStudy *study;      /* its one algorithm stands for every program */
    const char *const *programs; /* built ones, sources, or folders of sources; then NULL */
    const char *expected;        /* the right output, or ... */
    const char *reference;       /* ... a program that prints it; both may be NULL */
    const GPtrArray *ignored;    /* of GRegex: what they match in a line is not compared */
    const GPtrArray *forbidden;  /* the names of MPI functions */
    const GPtrArray *files;      /* the paths of those to copy into each run's folder */
    uint64_t schedules;          /* the most to try */
    PsimTime wall_limit;         /* that the study's `execute` enforces; 0 if none */
    const char *c_compiler, *cxx_compiler;

    /* Program by program, and point by point. */
    void (*deliver)(void *data, size_t program, size_t point, const PsimFinding *finding);
    void *data;
} PsimCheck;

/* No verdict is an error here, but a reference that does not pass is. */
bool psim_check_run(const PsimCheck *check, GError **error);

#endif
