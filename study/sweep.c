#include "study/sweep.h"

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
    PsimTime time, latency, transfer, sequential_time;
    int error_code;
    PsimCellState state;
} Sample;

/* The runs so far of the cell that is being delivered. */
typedef struct {
    PsimSweep *sweep;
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

static void write_reply(const PsimSweep *sweep, uint64_t task, const PsimJobRun *run,
                        GString *reply)
{
    const PsimResult *result = &run->outcome.result;
    Sample sample = {result->time, result->path.latency, result->path.transfer,
                     run->outcome.sort.sequential_time, .state = PSIM_CELL_KNOWN};
    g_autoptr(GError) error = NULL;
    if (!psim_run_check(run, &error)) {
        sample.error_code = error->code;
        sample.state = psim_is_refusal(error) ? PSIM_CELL_SKIPPED : PSIM_CELL_FAILED;
    }
    g_string_append_len(reply, (const char *)&sample, sizeof sample);
    g_string_append_c(g_string_append(reply, error ? error->message : ""), '\0');
    uint64_t number = cell_of(sweep, task) * sweep->repeat + task % sweep->repeat + 1;
    if (sweep->describe)
        sweep->describe(sweep, number, run, reply);
}

static void run_task(void *open, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimSweep *sweep = ((const OpenCell *)open)->sweep;
    g_auto(PsimJobRun) run = {0};
    prepare(sweep, task, &run);
    psim_study_execute(sweep->study, &run, worker);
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
    double baseline = gsl_stats_mean((const double *)(void *)open->baselines->data, 1, count);
    cell->speedup = mean > 0 ? baseline / mean : 0;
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
    if (sweep->results)
        sweep->results->cells[open->index] = open->cell;
    for (guint i = 0; i < open->descriptions->len; i++) {
        g_autoptr(GString) description = open->descriptions->pdata[i];
        sweep->deliver(sweep, description, &open->cell);
    }
    g_ptr_array_set_size(open->descriptions, 0);
    g_array_set_size(open->times, 0);
    g_array_set_size(open->baselines, 0);
    open->cell = (PsimCell){0};
}

static void add_time(OpenCell *open, const Sample *sample)
{
    double time = (double)sample->time, baseline = (double)sample->sequential_time;
    g_array_append_val(open->times, time);
    g_array_append_val(open->baselines, baseline);
    open->cell = (PsimCell){open->cell.state, open->times->len, sample->time,
                            .latency = sample->latency, .transfer = sample->transfer};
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

/* ---- Speed-ups ---- */

/* An algorithm that has no sequential rival of its own is compared with itself on one node. */
static void compare_with_one_node(PsimResults *results)
{
    const PsimStudy *study = results->study;
    const PsimVariable *nodes = psim_study_find(study, "nodes");
    if (!nodes || !nodes->numbers)
        return;
    g_autofree size_t *order = psim_variable_order(nodes);
    double one_node = nodes->same_as ? 0 : 1; /* a dimension of 0 */
    if (psim_variable_place(nodes, order[0]) != one_node)
        return;
    size_t stride = psim_study_stride(study, nodes);
    for (size_t point = 0; point < results->points; point++) {
        size_t alone = point - psim_study_index(study, nodes, point) * stride + order[0] * stride;
        for (size_t i = 0; i < results->series; i++) {
            PsimCell *cell = psim_results_cell(results, point, i);
            const PsimCell *baseline = psim_results_cell(results, alone, i);
            bool only_communicates = study->algorithms[i]->family->sized_in == PSIM_SIZED_IN_BYTES;
            if (!only_communicates && cell->state == PSIM_CELL_KNOWN &&
                baseline->state == PSIM_CELL_KNOWN && cell->speedup == 0 && cell->value > 0)
                cell->speedup = (double)baseline->value / (double)cell->value;
        }
    }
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
        sweep->repeat > 1)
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

bool psim_sweep_run(PsimSweep *sweep, GError **error)
{
    const PsimStudy *study = sweep->study;
    if (!psim_sweep_check(sweep, error))
        return false;
    sweep->repeat = MAX(sweep->repeat, 1);
    sweep->shard.count = MAX(sweep->shard.count, 1);
    sweep->skipped = g_new0(PsimMisses, study->algorithm_count);
    sweep->failed = g_new0(PsimMisses, study->algorithm_count);
    if (!sweep->keeps_no_results)
        sweep->results = psim_results_new(study, study->algorithm_count);

    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) baselines = g_array_new(false, false, sizeof(double));
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new();
    OpenCell open = {sweep, .times = times, .baselines = baselines, .descriptions = descriptions};
    PsimBatch batch = psim_study_batch(study, count_tasks(sweep), "runs", &open);
    batch.run = run_task;
    batch.crashed = fail_task;
    batch.deliver = deliver_task;
    bool completed = psim_batch_run(&batch, error);
    close_cell(&open);

    sweep->is_whole = completed && sweep->shard.count == 1;
    if (!sweep->is_whole || !sweep->results)
        return completed;
    compare_with_one_node(sweep->results);
    return find_crossovers(sweep, error);
}

void psim_sweep_clear(PsimSweep *sweep)
{
    for (size_t i = 0; sweep->skipped && i < sweep->study->algorithm_count; i++) {
        g_clear_error(&sweep->skipped[i].first);
        g_clear_error(&sweep->failed[i].first);
    }
    g_clear_pointer(&sweep->skipped, g_free);
    g_clear_pointer(&sweep->failed, g_free);
    g_clear_pointer(&sweep->results, psim_results_free);
}
