/* The parts of a check. A worker takes one program at one point, and makes each run of it in a
 * process of its own. */
#ifndef PSIM_STUDY_CHECK_SUBJECT_H
#define PSIM_STUDY_CHECK_SUBJECT_H

#include "mpi/program.h"
#include "study/check/check.h"
#include "study/check/transcript.h"

/* ---- files.c ---- */

/* Whether the path is that of a source file, or of a folder. */
bool psim_needs_building(const char *path);

/* The error is the compiler's first. */
bool psim_build(const PsimCheck *check, const char *path, const char *output, GError **error);

/* Makes the folder, with the check's files in it. */
bool psim_make_scratch(const PsimCheck *check, const char *folder, GError **error);
void psim_remove_folder(const char *folder);

/* ---- attempt.c: one run ---- */

typedef struct {
    const PsimCheck *check;
    PsimProgram *program;
    PsimJob job;
    PsimJournal *journal; /* of the latest attempt */
    const char *scratch;  /* a folder that is made anew for each */
} PsimSubject;

typedef struct {
    uint64_t schedule;
    bool is_unbuffered;
    GHashTable *earlier; /* this and the rest are as in a journal */
    uint32_t pinned_site;
    bool traces_prints, expects_deadlock;
} PsimAttemptOptions;

/* Plain data, as it comes from the run's process. */
typedef struct {
    bool has_finished;
    PsimTime time;
    uint64_t path_transfers, messages;
    PsimBuffering buffering;
} PsimTotals;

typedef struct {
    PsimCheckVerdict verdict; /* by how it ended */
    char *reason, *line;      /* NULL for a pass, and where there is no line */
    PsimTotals totals;
    GPtrArray *output;
    int64_t microseconds;
} PsimAttempt;

/* A pass that relied on buffering has the reason and the line for that. */
PsimAttempt psim_attempt(const PsimSubject *subject, PsimAttemptOptions options);
void psim_attempt_clear(PsimAttempt *attempt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PsimAttempt, psim_attempt_clear)

/* Copies the line, and takes over the reason. */
void psim_attempt_judge(PsimAttempt *attempt, PsimCheckVerdict verdict, char *reason,
                        const char *line);

/* ---- races.c ---- */

/* For a subject whose journal is still that of `model`, its run in the model's order. Fills in the
 * finding's orders and schedule. If there is a race, that becomes the attempt's verdict. */
void psim_look_for_races(const PsimSubject *subject, PsimAttempt *model, PsimFinding *finding);

#endif
