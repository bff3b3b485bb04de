#include "study/sweep.h"

#include "study/baselines.h"
#include "study/search.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum { MOST_RUNS = 20000000, MOST_CROSSOVERS = 8 };

/* ---- Numbering ----
 * A cell is a point and an algorithm. Shards take turns at the cells, each round starting one shard
 * further on, so that none is left with all runs of the slowest algorithm. */

static size_t count_cells(const PsimStudy *study)
{
    return psim_multiply_counts(psim_study_points(study), study->algorithm_count);
}

static size_t cell_of(const PsimSweep *sweep, uint64_t task)
{
    uint64_t round = task / sweep->repeat;
    return round * sweep->shard.count + (sweep->shard.index + round) % sweep->shard.count;
}

/* In the whole sweep, from 0. */
static uint64_t number_of(const PsimSweep *sweep, uint64_t task)
{
    return cell_of(sweep, task) * sweep->repeat + task % sweep->repeat;
}

static uint64_t count_tasks(const PsimSweep *sweep)
{
    size_t cells = count_cells(sweep->study);
    uint64_t in_whole_rounds = cells / sweep->shard.count * sweep->repeat;
    return in_whole_rounds + (cell_of(sweep, in_whole_rounds) < cells ? sweep->repeat : 0);
}

bool psim_sweep_check(const PsimSweep *sweep, GError **error)
{
    uint64_t runs = psim_multiply_counts(count_cells(sweep->study), MAX(sweep->repeat, 1));
    if (sweep->repeat > 1 && psim_study_find(sweep->study, "seed"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "--repeat and --vary seed both vary the seed: keep one");
    return runs <= MOST_RUNS ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "that makes %s runs, and the limit is %s: use fewer values, algorithms or "
                       "repeats",
                       psim_show_count(runs).text, psim_show_count(MOST_RUNS).text);
}

/* ---- One run, in a worker ---- */

/* The start of a worker's reply. The error's message and then the description follow it. */
typedef struct {
    PsimTime time, latency, transfer;
    double baseline; /* for all of the work */
    int ranks, error_code;
    PsimCellState state;
} Sample;

/* The runs so far of the cell that is being delivered. */
typedef struct {
    PsimSweep *sweep;
    const PsimBaselines *one_rank;
    size_t index;
    PsimCell cell;
    GArray *times, *baselines; /* of double */
    GPtrArray *descriptions;   /* of GString */
} OpenCell;

static void prepare(const PsimSweep *sweep, uint64_t task, PsimJobRun *run)
{
    size_t cell = cell_of(sweep, task), algorithms = sweep->study->algorithm_count;
    psim_study_prepare(sweep->study, cell / algorithms, cell % algorithms, run);
    run->job.workload.seed += task % sweep->repeat;
}

PsimTime psim_sweep_time(const PsimSweep *sweep, const PsimJobRun *run)
{
    return sweep->measures_mean ? run->outcome.result.mean_finish : psim_timed(run);
}

static void write_reply(const PsimSweep *sweep, uint64_t task, const PsimJobRun *run,
                        GString *reply)
{
    const PsimResult *result = &run->outcome.result;
    int ranks = psim_ranks(&run->job);
    Sample sample = {psim_sweep_time(sweep, run),
                     result->path.latency,
                     result->path.transfer,
                     (double)run->baseline.best * (run->baseline.is_weak ? ranks : 1),
                     ranks,
                     .state = PSIM_CELL_KNOWN};
    g_autoptr(GError) error = NULL;
    if (!psim_run_check(run, &error)) {
        sample.error_code = error->code;
        sample.state = psim_is_refusal(error) ? PSIM_CELL_SKIPPED : PSIM_CELL_FAILED;
    }
    g_string_append_len(reply, (const char *)&sample, sizeof sample);
    g_string_append_c(g_string_append(reply, error ? error->message : ""), '\0');
    if (sweep->describe)
        sweep->describe(sweep, number_of(sweep, task) + 1, run, reply);
}

static void run_task(void *open, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimSweep *sweep = ((const OpenCell *)open)->sweep;
    g_auto(PsimJobRun) run = {0};
    prepare(sweep, task, &run);
    psim_study_execute(sweep->study, &run, worker);
    psim_baselines_give(((const OpenCell *)open)->one_rank, number_of(sweep, task), &run);
    write_reply(sweep, task, &run, reply);
}

static void fail_task(void *open, uint64_t task, const GError *cause, GString *reply)
{
    const PsimSweep *sweep = ((const OpenCell *)open)->sweep;
    g_auto(PsimJobRun) run = {0};
    prepare(sweep, task, &run);
    g_clear_error(&run.error);
    run.error = g_error_copy(cause);
    write_reply(sweep, task, &run, reply);
}

/* ---- The runs of a cell ---- */

static void take_means(const OpenCell *open, PsimCell *cell)
{
    const double *times = (const double *)(void *)open->times->data;
    size_t count = cell->runs;
    double mean = gsl_stats_mean(times, 1, count);
    if (mean > 0 && open->baselines->len == count)
        cell->speedup =
            gsl_stats_mean((const double *)(void *)open->baselines->data, 1, count) / mean;
    if (count == 1) /* its time stays exact */
        return;
    cell->value = llround(mean);
    cell->margin = gsl_cdf_tdist_Pinv(0.975, (double)count - 1) *
                   gsl_stats_sd_m(times, 1, count, mean) / sqrt((double)count);
}

static void close_cell(OpenCell *open)
{
    const PsimSweep *sweep = open->sweep;
    if (open->cell.state == PSIM_CELL_NOT_RUN)
        return;
    if (open->cell.state == PSIM_CELL_KNOWN)
        take_means(open, &open->cell);
    PsimCell *kept = sweep->results ? &sweep->results->cells[open->index] : &open->cell;
    *kept = open->cell;
    for (guint i = 0; i < open->descriptions->len; i++) {
        g_autoptr(GString) description = open->descriptions->pdata[i];
        sweep->deliver(sweep, description, kept);
    }
    g_ptr_array_set_size(open->descriptions, 0);
    g_array_set_size(open->times, 0);
    g_array_set_size(open->baselines, 0);
    open->cell = (PsimCell){0};
}

static void add_time(OpenCell *open, const Sample *sample)
{
    double time = (double)sample->time;
    g_array_append_val(open->times, time);
    if (sample->baseline > 0)
        g_array_append_val(open->baselines, sample->baseline);
    open->cell = (PsimCell){open->cell.state,
                            open->times->len,
                            sample->time,
                            .latency = sample->latency,
                            .transfer = sample->transfer,
                            .ranks = sample->ranks};
    if (open->cell.state == PSIM_CELL_NOT_RUN)
        open->cell.state = PSIM_CELL_KNOWN;
    open->sweep->finished++;
}

static void add_miss(OpenCell *open, const Sample *sample, const char *message)
{
    const PsimSweep *sweep = open->sweep;
    size_t algorithms = sweep->study->algorithm_count;
    PsimMisses *misses = sample->state == PSIM_CELL_SKIPPED ? sweep->skipped : sweep->failed;
    misses += open->index % algorithms;
    if (misses->count++ == 0) {
        misses->first_point = open->index / algorithms;
        misses->first = g_error_new_literal(PSIM_ERROR, sample->error_code, message);
    }
    open->cell.state = sample->state;
}

static void deliver_task(void *data, uint64_t task, const GString *reply)
{
    OpenCell *open = data;
    const PsimSweep *sweep = open->sweep;
    Sample sample;
    memcpy(&sample, reply->str, sizeof sample);
    const char *message = reply->str + sizeof sample, *description = strchr(message, '\0') + 1;
    if (cell_of(sweep, task) != open->index)
        close_cell(open);
    open->index = cell_of(sweep, task);
    if (sweep->deliver)
        g_ptr_array_add(open->descriptions,
                        g_string_new_len(description, reply->str + reply->len - description));
    if (sample.state == PSIM_CELL_KNOWN)
        add_time(open, &sample);
    else
        add_miss(open, &sample, message);
    if ((task + 1) % sweep->repeat == 0)
        close_cell(open);
}

/* ---- Crossovers ---- */

/* A task for each change of the lead. */
typedef struct {
    PsimResults *results;
    PsimSlice slice;
} LeadChanges;

/* The reply is the PsimCrossovers, or nothing if a run went wrong. */
static void search_lead_change(void *data, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimResults *results = ((const LeadChanges *)data)->results;
    const PsimSlice *slice = &((const LeadChanges *)data)->slice;
    const PsimLead *before = &g_array_index(slice->leads, PsimLead, task), *after = before + 1;
    const PsimTime *times = slice->times + after->first * results->series;
    PsimSearch search = {results->study, slice->points[after->first], worker};
    PsimRatio low = psim_study_number(search.study, slice->variable, slice->points[before->last]);
    PsimRatio high = psim_study_number(search.study, slice->variable, search.point);
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(PsimCrossover));
    if (times[before->winner] != PSIM_NO_TIME &&
        psim_search_crossovers(&search, before->winner, low.numerator, high.numerator, times, found,
                               NULL))
        g_string_append_len(reply, found->data, (gssize)(found->len * sizeof(PsimCrossover)));
}

static void keep_crossovers(void *data, G_GNUC_UNUSED uint64_t task, const GString *reply)
{
    g_array_append_vals(((const LeadChanges *)data)->results->crossovers, reply->str,
                        (guint)(reply->len / sizeof(PsimCrossover)));
}

static bool find_crossovers(const PsimSweep *sweep, GError **error)
{
    const PsimStudy *study = sweep->study;
    const PsimVariable *bytes = psim_study_find(study, "bytes");
    if (!bytes || !bytes->numbers || bytes->numbers->len != sweep->results->points ||
        sweep->repeat > 1 || study->sizes_grow || sweep->measured ||
        !psim_moves_alone(study, bytes))
        return true;
    for (size_t i = 0; i < study->algorithm_count; i++) {
        const PsimFamily *family = study->algorithms[i]->family;
        if (family->sized_in == PSIM_SIZED_IN_KEYS || family->needs_own_process ||
            !g_str_equal(family->name, study->algorithms[0]->family->name))
            return true;
    }
    g_auto(PsimSlice) slice = psim_results_slice(sweep->results, bytes, 0);
    if (slice.leads->len < 2 || slice.leads->len > MOST_CROSSOVERS + 1)
        return true;
    LeadChanges changes = {sweep->results, slice};
    PsimBatch batch = psim_study_batch(study, slice.leads->len - 1, "crossovers", &changes);
    batch.run = search_lead_change;
    batch.deliver = keep_crossovers;
    return psim_batch_run(&batch, error);
}

/* ---- The whole ---- */

static bool find_baselines(const PsimSweep *sweep, PsimBaselines *baselines, GError **error)
{
    if (!sweep->wants_speedups && !sweep->is_weak && !psim_study_ranks(sweep->study))
        return true;
    for (uint64_t task = 0, tasks = count_tasks(sweep); task < tasks; task++)
        psim_baselines_ask_for(baselines, number_of(sweep, task));
    return psim_baselines_run(baselines, error);
}

bool psim_sweep_run(PsimSweep *sweep, GError **error)
{
    const PsimStudy *study = sweep->study;
    if (!psim_sweep_check(sweep, error))
        return false;
    sweep->repeat = MAX(sweep->repeat, 1);
    sweep->shard.count = MAX(sweep->shard.count, 1);
    sweep->skipped = g_new0(PsimMisses, study->algorithm_count);
    sweep->failed = g_new0(PsimMisses, study->algorithm_count);
    sweep->failed_on_one_rank = g_new0(PsimMisses, study->algorithm_count);
    if (!sweep->keeps_no_results)
        sweep->results = psim_results_new(study, study->algorithm_count);
    g_autoptr(PsimBaselines) one_rank = psim_baselines_new(sweep);
    if (!find_baselines(sweep, one_rank, error))
        return false;

    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) baselines = g_array_new(false, false, sizeof(double));
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new();
    OpenCell open = {sweep, one_rank, .times = times, .baselines = baselines,
                     .descriptions = descriptions};
    PsimBatch batch = psim_study_batch(study, count_tasks(sweep), "runs", &open);
    batch.run = run_task;
    batch.crashed = fail_task;
    batch.deliver = deliver_task;
    bool completed = psim_batch_run(&batch, error);
    close_cell(&open);

    sweep->is_whole = completed && sweep->shard.count == 1;
    return sweep->is_whole && sweep->results ? find_crossovers(sweep, error) : completed;
}

PsimAccuracy psim_sweep_accuracy(const PsimSweep *sweep, size_t algorithm)
{
    PsimAccuracy accuracy = {0};
    g_autofree double *sizes = g_new(double, sweep->results->points);
    for (size_t point = 0; point < sweep->results->points; point++) {
        const PsimCell *cell = psim_results_cell(sweep->results, point, algorithm);
        if (cell->state != PSIM_CELL_KNOWN)
            continue;
        double error = psim_relative_error(sweep, point, cell->value);
        if (accuracy.points == 0 || fabs(error) > fabs(accuracy.worst)) {
            accuracy.worst = error;
            accuracy.worst_point = point;
        }
        sizes[accuracy.points++] = fabs(error);
    }
    accuracy.median = gsl_stats_median(sizes, 1, accuracy.points);
    return accuracy;
}

void psim_sweep_clear(PsimSweep *sweep)
{
    for (size_t i = 0; sweep->skipped && i < sweep->study->algorithm_count; i++) {
        g_clear_error(&sweep->skipped[i].first);
        g_clear_error(&sweep->failed[i].first);
        g_clear_error(&sweep->failed_on_one_rank[i].first);
    }
    g_clear_pointer(&sweep->skipped, g_free);
    g_clear_pointer(&sweep->failed, g_free);
    g_clear_pointer(&sweep->failed_on_one_rank, g_free);
    g_clear_pointer(&sweep->results, psim_results_free);
}
