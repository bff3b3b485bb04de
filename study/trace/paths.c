#include "study/trace/paths.h"

#include "study/trace/loads.h"

#include <string.h>

enum { FEWEST_TO_PRUNE = 256 };

struct PsimPaths {
    PsimJob job, changed[PSIM_CHANGE_COUNT];
    bool is_offered[PSIM_CHANGE_COUNT];
    GHashTable *live; /* the set of PsimPathSums, by id */
    guint prune_at;
    PsimTime now, last_finish;
    GPtrArray *phases; /* their names */
};

static const PsimPathSums no_sums;

PsimPaths *psim_paths_new(const PsimJob *job)
{
    PsimPaths *paths = g_new0(PsimPaths, 1);
    paths->job = *job;
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++) {
        paths->changed[i] = psim_changed_job(&psim_changes[i], job);
        paths->is_offered[i] = psim_change_is_offered(&psim_changes[i], job);
    }
    paths->live = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    paths->phases = g_ptr_array_new_with_free_func(g_free);
    return paths;
}

void psim_paths_free(PsimPaths *paths)
{
    g_hash_table_unref(paths->live);
    g_ptr_array_unref(paths->phases);
    g_free(paths);
}

static const PsimPathSums *sums_of(const PsimPaths *paths, uint64_t id)
{
    const PsimPathSums *sums = g_hash_table_lookup(paths->live, &id);
    return sums ? sums : &no_sums;
}

/* A cause ends as its effect starts, so a step that ended earlier can cause nothing more. */
static gboolean is_spent(void *key, G_GNUC_UNUSED void *value, void *data)
{
    const PsimPaths *paths = data;
    PsimTime end = ((const PsimPathSums *)key)->end;
    return end < paths->now && end != paths->last_finish;
}

static int phase_number(PsimPaths *paths, const char *name)
{
    GPtrArray *phases = paths->phases;
    guint number;
    if (g_ptr_array_find_with_equal_func(phases, name, g_str_equal, &number))
        return (int)number;
    if (phases->len < PSIM_MOST_PHASES)
        g_ptr_array_add(phases,
                        g_strdup(phases->len < PSIM_MOST_PHASES - 1 ? name : "later phases"));
    return (int)phases->len - 1;
}

static void add_to_phase(PsimPath *path, const PsimStep *step)
{
    PsimTime duration = step->end - step->start;
    switch (step->kind) {
    case PSIM_STEP_TRANSFER:
    case PSIM_STEP_BOOKING:
        path->latency += step->latency;
        path->transfer += duration - step->latency;
        path->transfers += step->kind == PSIM_STEP_TRANSFER;
        path->bytes = psim_add_counts(path->bytes, step->bytes);
        break;
    case PSIM_STEP_OVERHEAD:
        path->latency += duration;
        break;
    case PSIM_STEP_COMPUTE:
        path->compute += duration;
        break;
    case PSIM_STEP_LINK:
        path->link += duration;
        break;
    case PSIM_STEP_IDLE:
        path->idle += duration;
        break;
    }
}

void psim_paths_add(PsimPaths *paths, const PsimStep *step, bool is_kept, bool is_forwarded)
{
    const PsimPathSums *cause = sums_of(paths, step->cause);
    int phase = phase_number(paths, step->phase ? step->phase : "");
    int phase_count = MAX(cause->phase_count, phase + 1);
    PsimPathSums *sums = g_malloc0(sizeof(PsimPathSums) + phase_count * sizeof(PsimPath));
    memcpy(sums, cause, sizeof(PsimPathSums) + cause->phase_count * sizeof(PsimPath));

    sums->id = step->id;
    sums->start = step->start;
    sums->end = step->end;
    sums->steps++;
    sums->last_kept = is_kept ? step->id : cause->last_kept;
    sums->phase_count = phase_count;
    add_to_phase(&sums->phases[phase], step);
    if (step->kind == PSIM_STEP_BOOKING)
        sums->held[step->resource] += step->end - step->start;
    else if (step->kind == PSIM_STEP_TRANSFER && paths->job.machine.switching != PSIM_PIPELINED)
        sums->queued += step->start - MAX(step->ready, cause->start);
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++)
        if (paths->is_offered[i])
            sums->savings[i] +=
                psim_step_saving(&paths->job, &paths->changed[i], step, is_forwarded);
    g_hash_table_add(paths->live, sums);

    paths->now = MAX(paths->now, psim_step_known_from(&paths->job.machine, step));
    if (g_hash_table_size(paths->live) >= paths->prune_at) {
        g_hash_table_foreach_remove(paths->live, is_spent, paths);
        paths->prune_at = 2 * g_hash_table_size(paths->live) + FEWEST_TO_PRUNE;
    }
}

void psim_paths_note_finish(PsimPaths *paths, PsimTime now)
{
    paths->last_finish = now;
}

const PsimPathSums *psim_paths_critical(const PsimPaths *paths, const PsimResult *result)
{
    return sums_of(paths, result->path.last_step);
}

const char *psim_paths_phase_name(const PsimPaths *paths, int phase)
{
    return paths->phases->pdata[phase];
}
