/* The critical path by phase, without keeping the run's steps. Each step under way holds the sums
 * over the steps that led up to it, and the last to finish holds those of the critical path. */
#ifndef PSIM_STUDY_TRACE_PATHS_H
#define PSIM_STUDY_TRACE_PATHS_H

#include "study/changes.h"

/* Any further phases share the last place. */
enum { PSIM_MOST_PHASES = 32 };

/* The kinds of time that a path adds up from. */
enum { PSIM_PATH_PARTS = 5 };

static inline const char *psim_path_part_name(int part)
{
    static const char *const names[] = {"latency", "transfer", "compute", "link", "idle"};
    return names[part];
}

static inline PsimTime psim_path_part(const PsimPath *path, int part)
{
    return (PsimTime[]){path->latency, path->transfer, path->compute, path->link, path->idle}[part];
}

static inline PsimTime psim_path_time(const PsimPath *path)
{
    return path->latency + path->transfer + path->compute + path->link + path->idle;
}

/* Whether a path's transfers and bytes are the multiples of one α and one β. */
static inline bool psim_has_plain_path(const PsimMachine *machine)
{
    return psim_is_textbook_machine(machine) && machine->startup == PSIM_STARTUP_EVERY_HOP &&
           !machine->layout.topology->own_beta;
}

typedef struct {
    uint64_t id; /* of its last step, which lasts from `start` to `end` */
    PsimTime start, end;
    uint64_t steps;
    uint64_t last_kept; /* its latest step among those that the trace keeps, or 0 */
    PsimTime queued;    /* while its next transfer was ready, but for a port or a channel */
    PsimTime held[PSIM_RESOURCE_KINDS];  /* by pipelined messages that it then waited for */
    PsimTime savings[PSIM_CHANGE_COUNT]; /* what each change would take off its steps */
    int phase_count;
    PsimPath phases[]; /* in the order in which the run began them */
} PsimPathSums;

typedef struct PsimPaths PsimPaths;

PsimPaths *psim_paths_new(const PsimJob *job);
void psim_paths_add(PsimPaths *paths, const PsimStep *step, bool is_kept, bool is_forwarded);
void psim_paths_note_finish(PsimPaths *paths, PsimTime now);
void psim_paths_free(PsimPaths *paths);

/* Of a run that finished. */
const PsimPathSums *psim_paths_critical(const PsimPaths *paths, const PsimResult *result);

/* Empty for steps before any phase was named. */
const char *psim_paths_phase_name(const PsimPaths *paths, int phase);

#endif
