#include "study/baselines.h"

#include "mpi/program.h"

#include <string.h>

/* Many a program that is meant for several ranks loops for ever on one. */
enum { HIGHEST_CREDIBLE_EFFICIENCY = 32 };
#define USUAL_LIMIT (10 * PSIM_SECOND) /* where the parallel run gives no clue */

typedef struct {
    uint64_t number; /* of the run that stands for all that share it */
    PsimTime limit;
    PsimBaseline times;
} Entry;

struct PsimBaselines {
    PsimSweep *sweep;
    const PsimVariable *shared_along; /* NULL if each point has its own */
    size_t *order;                    /* of that variable's values */
    GArray *entries;
    GHashTable *places; /* of the entries, plus 1, by their numbers */
    bool finds_limits;  /* in this batch */
};

/* ---- Which runs share one ---- */

static bool size_moves_with(const PsimStudy *study, const PsimVariable *leader)
{
    static const char *const sizes[] = {"keys", "bytes", "argument", "arguments"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const PsimVariable *size = psim_study_find(study, sizes[i]);
        if (size && psim_variable_leader(size) == leader)
            return true;
    }
    return false;
}

static bool is_on_one_rank(const PsimStudy *study, size_t point)
{
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(study, point, 0, &run);
    return !run.error && psim_ranks(&run.job) == 1;
}

PsimBaselines *psim_baselines_new(PsimSweep *sweep)
{
    const PsimStudy *study = sweep->study;
    PsimBaselines *baselines = g_new(PsimBaselines, 1);
    *baselines = (PsimBaselines){sweep, .entries = g_array_new(false, false, sizeof(Entry)),
                                 .places = g_hash_table_new(NULL, NULL)};
    sweep->is_weak = study->sizes_grow;
    const PsimVariable *ranks = psim_study_ranks(study);
    if (!ranks)
        return baselines;

    /* Of settings that move with p, nothing tells the values for one rank but the range itself. */
    const PsimVariable *leader = psim_variable_leader(ranks);
    baselines->order = psim_variable_order(ranks);
    bool has_one = is_on_one_rank(study, baselines->order[0] * psim_study_stride(study, ranks));
    baselines->shared_along = has_one || psim_moves_alone(study, ranks) ? ranks : NULL;
    sweep->is_weak |= has_one && size_moves_with(study, leader);
    sweep->lacks_weak_baseline = !sweep->is_weak && size_moves_with(study, leader);
    return baselines;
}

void psim_baselines_free(PsimBaselines *baselines)
{
    g_free(baselines->order);
    g_array_unref(baselines->entries);
    g_hash_table_unref(baselines->places);
    g_free(baselines);
}

static uint64_t runs_at_a_point(const PsimSweep *sweep)
{
    return sweep->study->algorithm_count * sweep->repeat;
}

/* The run that differs from this one only in having the `step`-th fewest ranks. */
static uint64_t moved_to(const PsimBaselines *baselines, uint64_t number, size_t step)
{
    const PsimStudy *study = baselines->sweep->study;
    const PsimVariable *ranks = baselines->shared_along;
    if (!ranks)
        return number;
    uint64_t runs = runs_at_a_point(baselines->sweep);
    uint64_t stride = psim_study_stride(study, ranks) * runs;
    return number - psim_study_index(study, ranks, number / runs) * stride +
           baselines->order[step] * stride;
}

static const Entry *find(const PsimBaselines *baselines, uint64_t number)
{
    void *key = GSIZE_TO_POINTER(moved_to(baselines, number, 0));
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(baselines->places, key));
    return place > 0 ? &g_array_index(baselines->entries, Entry, place - 1) : NULL;
}

static size_t algorithm_of(const PsimSweep *sweep, uint64_t number)
{
    return number / sweep->repeat % sweep->study->algorithm_count;
}

/* What only communicates has no speed-up, and a sort measures itself at its own size. */
void psim_baselines_ask_for(PsimBaselines *baselines, uint64_t number)
{
    const PsimSweep *sweep = baselines->sweep;
    const PsimFamily *family = sweep->study->algorithms[algorithm_of(sweep, number)]->family;
    if (family->sized_in == PSIM_SIZED_IN_BYTES ||
        (g_str_equal(family->name, "sort") && !sweep->is_weak) || find(baselines, number))
        return;
    Entry entry = {.number = moved_to(baselines, number, 0)};
    g_array_append_val(baselines->entries, entry);
    g_hash_table_insert(baselines->places, GSIZE_TO_POINTER(entry.number),
                        GUINT_TO_POINTER(baselines->entries->len));
}

void psim_baselines_give(const PsimBaselines *baselines, uint64_t number, PsimJobRun *run)
{
    const Entry *entry = find(baselines, number);
    if (!entry)
        return;
    if (psim_ranks(&run->job) > 1)
        run->baseline = entry->times;
    else if (!run->outcome.sort.is_sort)
        run->baseline = (PsimBaseline){psim_timed(run), .own = psim_timed(run)};
    run->baseline.is_weak = baselines->sweep->is_weak;
}

/* ---- In a worker ---- */

/* The run on the fewest ranks that the machine admits. */
static void prepare(const PsimBaselines *baselines, const Entry *entry, PsimJobRun *run)
{
    const PsimSweep *sweep = baselines->sweep;
    size_t steps = baselines->shared_along ? psim_variable_count(baselines->shared_along) : 1;
    for (size_t step = 0; step < steps && (step == 0 || run->error); step++) {
        psim_run_clear(run);
        uint64_t point = moved_to(baselines, entry->number, step) / runs_at_a_point(sweep);
        psim_study_prepare(sweep->study, point, algorithm_of(sweep, entry->number), run);
    }
    run->job.workload.seed += entry->number % sweep->repeat;
}

static void move_to_one_rank(const PsimStudy *study, PsimJob *job, PsimTime limit)
{
    uint64_t shares = study->sizes_grow ? (uint64_t)psim_ranks(job) : 1;
    *job = psim_job_on_one_rank(job);
    job->workload.keys /= shares;
    job->workload.bytes /= shares;
    job->workload.program.number /= shares;
    job->options.limits.time = limit;
}

/* 0 for a program that only communicates: it has no speed-up, and its loops pass no limit. */
static PsimTime limit_after(const PsimJobRun *parallel)
{
    const PsimResult *result = &parallel->outcome.result;
    if (parallel->error)
        return parallel->job.workload.program.compute == PSIM_COMPUTE_NONE ? 0 : USUAL_LIMIT;
    PsimWide all_ranks = (PsimWide)result->time * (unsigned)psim_ranks(&parallel->job);
    return result->path.compute + result->path.idle > 0
               ? psim_time_clamp(all_ranks * HIGHEST_CREDIBLE_EFFICIENCY)
               : 0;
}

/* The reply is the entry, followed by the reason if it has no times. */
static void run_entry(void *data, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimBaselines *baselines = data;
    const PsimStudy *study = baselines->sweep->study;
    Entry entry = g_array_index(baselines->entries, Entry, task);
    g_auto(PsimJobRun) run = {0};
    prepare(baselines, &entry, &run);
    int ranks = psim_ranks(&run.job);
    bool needs_limit = ranks > 1 && psim_is_program(&run.job);
    g_autoptr(GError) error = NULL;
    if (baselines->finds_limits) {
        if (needs_limit) {
            psim_study_execute(study, &run, worker);
            entry.limit = limit_after(&run);
        }
    } else if (!run.error && (!needs_limit || entry.limit > 0)) {
        if (ranks > 1)
            move_to_one_rank(study, &run.job, entry.limit);
        psim_study_execute(study, &run, worker);
        if (psim_run_check(&run, &error))
            entry.times = run.outcome.sort.is_sort
                              ? run.baseline
                              : (PsimBaseline){psim_timed(&run), .own = psim_timed(&run)};
    }
    g_string_append_len(reply, (const char *)&entry, sizeof entry);
    if (error && error->code == PSIM_ERROR_LIMIT && entry.limit > 0)
        g_string_append_printf(reply,
                               "it passed a limit, or ran %d times as long as all %d ranks "
                               "together",
                               HIGHEST_CREDIBLE_EFFICIENCY, ranks);
    else if (error)
        g_string_append(reply, error->message);
}

static void fail_entry(void *data, uint64_t task, const GError *cause, GString *reply)
{
    const PsimBaselines *baselines = data;
    g_string_append_len(reply, (const char *)&g_array_index(baselines->entries, Entry, task),
                        sizeof(Entry));
    g_string_append(reply, baselines->finds_limits ? "" : cause->message);
}

/* ---- In the parent ---- */

static void keep_entry(void *data, uint64_t task, const GString *reply)
{
    const PsimBaselines *baselines = data;
    PsimSweep *sweep = baselines->sweep;
    Entry *entry = &g_array_index(baselines->entries, Entry, task);
    memcpy(entry, reply->str, sizeof *entry);
    PsimMisses *misses = &sweep->failed_on_one_rank[algorithm_of(sweep, entry->number)];
    if (reply->len > sizeof *entry && misses->count++ == 0) {
        misses->first_point = entry->number / runs_at_a_point(sweep);
        misses->first =
            g_error_new_literal(PSIM_ERROR, PSIM_ERROR_FAILED, reply->str + sizeof *entry);
    }
}

bool psim_baselines_run(PsimBaselines *baselines, GError **error)
{
    PsimBatch batch = psim_study_batch(baselines->sweep->study, baselines->entries->len,
                                       "runs on one rank", baselines);
    batch.run = run_entry;
    batch.crashed = fail_entry;
    batch.deliver = keep_entry;
    if (batch.tasks == 0)
        return true;
    baselines->finds_limits = batch.own_process;
    if (baselines->finds_limits && !psim_batch_run(&batch, error))
        return false;
    baselines->finds_limits = false;
    return psim_batch_run(&batch, error);
}
