/* What limits a run, and what each change to the machine would gain. */
#ifndef PSIM_STUDY_CHANGES_H
#define PSIM_STUDY_CHANGES_H

#include "algorithms/job.h"

G_BEGIN_DECLS

/* ---- The bound ---- */

typedef struct {
    const char *name;   /* latency, bandwidth, compute, memory, link or idle */
    const char *phrase; /* for people, after "bound by" */
    PsimTime time;      /* its part of the critical path */
} PsimBound;

/* The largest part of the critical path; all zeros if the run took no time. The path's computing is
 * divided between compute and memory in the proportion of the whole run's. */
PsimBound psim_bound(const PsimResult *result);

/* The work of the nodes and of their accelerators together. */
PsimRoofline psim_all_work(const PsimWorkTotals *work);

/* ---- Changes ---- */

enum { PSIM_CHANGE_COUNT = 12 };

typedef struct {
    const char *name; /* in records, and that of the bound that it eases; NULL if not recorded */
    const char *heading, *phrase;

    /* Changes the job, and appends how to do the same by flags, starting with a space. */
    void (*make)(PsimJob *job, GString *flags);

    /* Whether it can matter to a job that had this result. */
    bool (*matters)(const PsimJob *job, const PsimResult *result);

    bool (*is_offered)(const PsimJob *job); /* NULL: always */
} PsimChange;

extern const PsimChange psim_changes[PSIM_CHANGE_COUNT];

bool psim_change_is_offered(const PsimChange *change, const PsimJob *job);
PsimJob psim_changed_job(const PsimChange *change, const PsimJob *job);

/* How much shorter a step of one job would be in the changed one. A transfer `is_forwarded` if it
 * is not its message's first. */
PsimTime psim_step_saving(const PsimJob *job, const PsimJob *changed, const PsimStep *step,
                          bool is_forwarded);

/* ---- Running again with each change ---- */

typedef struct {
    bool is_known; /* the change was offered, and its run finished */
    bool is_moot;  /* it changes nothing that the job pays for */
    PsimTime time;
} PsimRerun;

typedef struct {
    bool is_asked;
    PsimRerun after[PSIM_CHANGE_COUNT];
    PsimRerun unchanged;  /* of a program, to see whether its time repeats */
    bool does_not_repeat; /* it did not, so no rerun is known */
} PsimWhatIf;

/* psim_run_execute calls these around the job's own run. A rerun that fails is just not known. */
bool psim_what_if_before(const PsimJob *job, PsimWhatIf *what_if, GError **error);
bool psim_what_if_after(const PsimJob *job, const PsimResult *result, PsimWhatIf *what_if,
                        GError **error);

G_END_DECLS

#endif
