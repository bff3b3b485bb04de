#include "study/threshold.h"

#include "study/search.h"

#include <math.h>
#include <string.h>

/* A pipeline sends more messages as the size grows, so the search must give up somewhere. */
enum { MANY_MESSAGES = 2000000 };

#define USUAL_REACH (UINT64_C(1) << 30)
#define FARTHEST_REACH (UINT64_C(1) << 56)

static bool check_size_is_open(const PsimStudy *study, GError **error)
{
    const char *size = psim_searched_setting(study);
    if (psim_study_find(study, size) || study->job.workload.sort.given_keys.width > 0 ||
        study->job.workload.values.width > 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the %s%s is what the search varies: leave out %s%s",
                           psim_searches_argument(study) ? "" : "number of ", size,
                           psim_study_find(study, size) ? "--vary " : "--input and --values",
                           psim_study_find(study, size) ? size : "");
    return true;
}

bool psim_threshold_check(const PsimStudy *study, GError **error)
{
    const PsimAlgorithm *first = study->algorithms[0];
    for (size_t i = 0; i < study->algorithm_count; i++) {
        const PsimAlgorithm *algorithm = study->algorithms[i];
        if (algorithm->family->sized_in == PSIM_UNSIZED)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s takes no size, so it has no threshold: use 'psim sweep' over "
                               "another setting%s",
                               algorithm->name,
                               psim_searches_argument(study) ? ", or add --efficiency" : "");
        if (algorithm->family->sized_in != first->family->sized_in)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "of %s and %s, one takes --bytes and one --keys: compare like with "
                               "like",
                               first->name, algorithm->name);
    }
    return check_size_is_open(study, error);
}

bool psim_isoefficiency_check(const PsimStudy *study, GError **error)
{
    for (size_t i = 0; i < study->algorithm_count; i++) {
        const PsimFamily *family = study->algorithms[i]->family;
        if (family->sized_in != PSIM_SIZED_IN_KEYS && family != &psim_program_family)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s only communicates, so it has no efficiency: give a sort, a "
                               "kernel or --program",
                               study->algorithms[i]->name);
    }
    return check_size_is_open(study, error);
}

bool psim_threshold_has_size(const PsimThreshold *threshold)
{
    return threshold->kind == PSIM_THRESHOLD_BALANCED ||
           threshold->kind == PSIM_THRESHOLD_EFFICIENT ||
           threshold->kind == PSIM_THRESHOLD_NO_ALPHA || threshold->crossover_count > 0;
}

/* ---- The sizes to try ---- */

/* Pipelines over p nodes come into their own near p·α/β, so comparisons go well past that. */
static uint64_t reach(const PsimThresholdSearch *search, const PsimJob *job)
{
    if (job->algorithm->family->sized_in == PSIM_SIZED_IN_KEYS)
        return MAX(psim_keys_for(job->algorithm->family, &job->workload), 1);
    if (search->most_bytes > 0)
        return search->most_bytes;
    if (search->study->algorithm_count == 1)
        return FARTHEST_REACH;
    double far = 16.0 * psim_ranks(job) * psim_alpha_over_beta(&job->machine);
    uint64_t size = USUAL_REACH;
    while (isfinite(far) && (double)size < far && size < FARTHEST_REACH)
        size *= 2;
    return size;
}

static void keep_error(PsimThreshold *threshold, const GError *error)
{
    threshold->error_code = error->code;
    threshold->was_skipped = psim_is_refusal(error);
    g_autofree char *start = g_strndup(error->message, sizeof threshold->message - 4);
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    g_strlcpy(threshold->message, valid, sizeof threshold->message);
}

/* The first part of a search doubles the size until it has passed what it looks for. */
typedef struct {
    const PsimSearch *search;
    uint64_t size, reach;
    uint64_t first_messages, messages; /* at the first size and at this one */
    bool gave_up;
} Doubling;

static bool double_size(Doubling *doubling)
{
    if (doubling->first_messages == 0)
        doubling->first_messages = doubling->messages;
    bool goes_on = doubling->size < doubling->reach;
    doubling->gave_up =
        goes_on && doubling->messages > MAX(MANY_MESSAGES, 4 * doubling->first_messages);
    doubling->size = MIN(2 * doubling->size, doubling->reach);
    doubling->messages = 0;
    return goes_on && !doubling->gave_up;
}

/* ---- One algorithm ---- */

static PsimThresholdKind kind_of_balance(const PsimJobRun *run)
{
    const PsimMachine *machine = &run->job.machine;
    const PsimResult *result = &run->outcome.result;
    if (result->hops + result->local_messages == 0)
        return PSIM_THRESHOLD_NO_MESSAGES;
    bool has_alpha = result->path.latency > 0, has_beta = result->path.transfer > 0;
    has_beta |= result->local_messages > 0 && machine->node.byte_cost.numerator > 0;
    has_beta |= result->hops > 0 && machine->layout.topology->own_beta;
    for (PsimLevel level = 0; level < PSIM_LEVELS; level++) {
        PsimLink link = psim_link(machine, level);
        bool is_used = (level == PSIM_BETWEEN_NODES ? result->hops : result->local_messages) > 0;
        has_alpha |= is_used && psim_link_price(&link, 0).latency > 0;
        has_beta |= is_used && (link.beta.numerator > 0 || link.times.count > 1);
    }
    has_alpha |= result->hops > 0 && machine->hop_latency > 0;
    if (!has_beta)
        return has_alpha ? PSIM_THRESHOLD_NO_BETA : PSIM_THRESHOLD_NO_COSTS;
    if (!has_alpha)
        return PSIM_THRESHOLD_NO_ALPHA;
    return result->path.transfer >= result->path.latency && result->path.latency > 0
               ? PSIM_THRESHOLD_BALANCED
               : PSIM_THRESHOLD_UNBALANCED;
}

static bool find_balance(Doubling *doubling, PsimThreshold *threshold, GError **error)
{
    uint64_t low = 0;
    do {
        g_auto(PsimJobRun) run = {0};
        g_autoptr(GError) failure = NULL;
        if (!psim_search_run(doubling->search, 0, doubling->size, &run, &failure)) {
            doubling->gave_up = low > 0 && failure->code == PSIM_ERROR_LIMIT;
            if (doubling->gave_up)
                break;
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        low = threshold->largest;
        threshold->largest = doubling->size;
        threshold->kind = kind_of_balance(&run);
        doubling->messages = run.outcome.result.hops + run.outcome.result.local_messages;
        low = threshold->kind == PSIM_THRESHOLD_UNBALANCED ? doubling->size : low;
    } while (threshold->kind == PSIM_THRESHOLD_UNBALANCED && double_size(doubling));
    if (threshold->kind != PSIM_THRESHOLD_BALANCED)
        return true;

    g_auto(PsimJobRun) run = {0};
    if (!psim_search_balance(doubling->search, low, threshold->largest, &threshold->size, error) ||
        !psim_search_run(doubling->search, 0, threshold->size, &run, error))
        return false;
    threshold->path = run.outcome.result.path;
    return true;
}

/* ---- Several ---- */

/* At most 5% larger, so that no lead which lasts that long lies between two sizes. The step is a
 * power of two, since sizes that do not cut evenly make times zigzag. */
static uint64_t next_size(const PsimStudy *study, uint64_t size)
{
    uint64_t step = psim_search_grain(study);
    while (2 * step <= size / 20)
        step *= 2;
    return size + step;
}

/* Appends a time for each algorithm. */
static bool time_all(Doubling *doubling, uint64_t size, GArray *times, PsimThreshold *threshold,
                     GError **error)
{
    size_t algorithms = doubling->search->study->algorithm_count;
    for (size_t i = 0; i < algorithms; i++) {
        g_auto(PsimJobRun) run = {0};
        if (!psim_search_run(doubling->search, i, size, &run, NULL) && !psim_is_refusal(run.error))
            return psim_run_check(&run, error);
        bool ran_before = times->len >= algorithms &&
                          g_array_index(times, PsimTime, times->len - algorithms) != PSIM_NO_TIME;
        doubling->gave_up |= run.error && ran_before && run.error->code == PSIM_ERROR_LIMIT;
        if (run.error && !ran_before)
            keep_error(threshold, run.error);
        PsimTime time = run.error ? PSIM_NO_TIME : run.outcome.result.time;
        g_array_append_val(times, time);
        doubling->messages = MAX(doubling->messages, run.outcome.result.hops);
    }
    return true;
}

/* Blanks the sizes that only some of the algorithms admit: arriving is not overtaking. Returns how
 * many take part. */
static size_t blank_uneven_sizes(PsimTime *times, size_t steps, size_t algorithms)
{
    g_autofree size_t *present = g_new0(size_t, steps + 1);
    size_t most = 0;
    for (size_t i = 0; i < steps * algorithms; i++) {
        present[i / algorithms] += times[i] != PSIM_NO_TIME;
        most = MAX(most, present[i / algorithms]);
    }
    for (size_t i = 0; i < steps * algorithms; i++)
        times[i] = present[i / algorithms] < most ? PSIM_NO_TIME : times[i];
    return most;
}

static bool find_crossovers(Doubling *doubling, PsimThreshold *threshold, GError **error)
{
    const PsimStudy *study = doubling->search->study;
    g_autoptr(GArray) tried = g_array_new(false, false, sizeof(uint64_t));
    g_autoptr(GArray) table = g_array_new(false, false, sizeof(PsimTime));
    for (uint64_t size = doubling->size;; size = MIN(next_size(study, size), doubling->size)) {
        g_array_append_val(tried, size);
        if (!time_all(doubling, size, table, threshold, error))
            return false;
        if (doubling->gave_up || (size == doubling->size && !double_size(doubling)))
            break;
    }

    size_t algorithms = study->algorithm_count, steps = tried->len;
    const uint64_t *sizes = (const uint64_t *)(void *)tried->data;
    PsimTime *times = (PsimTime *)(void *)table->data;
    size_t taking_part = blank_uneven_sizes(times, steps, algorithms);
    if (taking_part < 2)
        return true; /* with the error that has been kept */
    if (taking_part == algorithms)
        threshold->message[0] = '\0';

    g_autoptr(GArray) found = psim_find_leads(times, steps, algorithms);
    g_autoptr(GArray) crossovers = g_array_new(false, false, sizeof(PsimCrossover));
    const PsimLead *leads = (const PsimLead *)(void *)found->data;
    for (const PsimLead *after = leads + 1; after < leads + found->len; after++)
        if (crossovers->len < PSIM_MOST_CROSSOVERS &&
            !psim_search_crossovers(doubling->search, after[-1].winner, sizes[after[-1].last],
                                    sizes[after->first], times + after->first * algorithms,
                                    crossovers, error))
            return false;

    threshold->kind = PSIM_THRESHOLD_COMPARED;
    threshold->smallest = sizes[leads[0].first];
    threshold->largest = sizes[leads[found->len - 1].last];
    for (size_t step = 0; step < steps; step++)
        threshold->sizes_compared +=
            psim_least_time(times + step * algorithms, algorithms) != PSIM_NO_TIME;
    threshold->first_winner = leads[0].winner;
    threshold->is_tied = leads[0].is_shared;
    threshold->crossover_count = MIN(crossovers->len, PSIM_MOST_CROSSOVERS);
    for (size_t i = 0; i < threshold->crossover_count; i++)
        threshold->crossovers[i] = g_array_index(crossovers, PsimCrossover, i);
    if (crossovers->len >= PSIM_MOST_CROSSOVERS)
        threshold->largest = threshold->crossovers[PSIM_MOST_CROSSOVERS - 1].size;
    threshold->size = threshold->crossovers[0].size;
    return true;
}

/* ---- Every point ---- */

typedef struct {
    const PsimThresholdSearch *search;
    uint64_t answered;
    GError *first_skip, *first_failure;
} Tally;

static size_t searches_at_a_point(const PsimThresholdSearch *search)
{
    return search->efficiency > 0 ? search->study->algorithm_count : 1;
}

static bool search_times(const PsimThresholdSearch *whole, const PsimSearch *search,
                         PsimThreshold *threshold, GError **error)
{
    const PsimStudy *study = search->study;
    g_auto(PsimJobRun) run = {0};
    psim_study_prepare(study, search->point, 0, &run);
    if (!psim_run_check(&run, error))
        return false;
    Doubling doubling = {search, .reach = reach(whole, &run.job)};
    threshold->smallest = doubling.size = MIN(psim_search_grain(study), doubling.reach);
    bool found =
        (study->algorithm_count == 1 ? find_balance : find_crossovers)(&doubling, threshold, error);
    threshold->gave_up = doubling.gave_up;
    return found;
}

static void search_point(void *tally, uint64_t task, PsimWorker *worker, GString *reply)
{
    const PsimThresholdSearch *whole = ((const Tally *)tally)->search;
    PsimSearch search = {whole->study, task / searches_at_a_point(whole), worker};
    PsimThreshold threshold = {.algorithm = task % searches_at_a_point(whole)};
    g_autoptr(GError) error = NULL;
    if (whole->efficiency > 0)
        psim_search_efficiency(&search, whole->efficiency, &threshold, &error);
    else
        search_times(whole, &search, &threshold, &error);
    if (error) {
        threshold.kind = PSIM_THRESHOLD_ERROR;
        keep_error(&threshold, error);
    }
    g_string_append_len(reply, (const char *)&threshold, sizeof threshold);
}

static void fail_point(G_GNUC_UNUSED void *tally, G_GNUC_UNUSED uint64_t point, const GError *cause,
                       GString *reply)
{
    PsimThreshold threshold = {.error_code = cause->code};
    g_strlcpy(threshold.message, cause->message, sizeof threshold.message);
    g_string_append_len(reply, (const char *)&threshold, sizeof threshold);
}

static void deliver_point(void *data, uint64_t task, const GString *reply)
{
    Tally *tally = data;
    PsimThreshold threshold;
    memcpy(&threshold, reply->str, sizeof threshold);
    threshold.algorithm = task % searches_at_a_point(tally->search);
    GError **first = threshold.was_skipped ? &tally->first_skip : &tally->first_failure;
    if (threshold.kind != PSIM_THRESHOLD_ERROR)
        tally->answered++;
    else if (!*first)
        *first = g_error_new_literal(PSIM_ERROR, threshold.error_code, threshold.message);
    tally->search->deliver(tally->search->data, task / searches_at_a_point(tally->search),
                           &threshold);
}

bool psim_threshold_run(const PsimThresholdSearch *search, GError **error)
{
    const PsimStudy *study = search->study;
    Tally tally = {.search = search};
    PsimBatch batch = psim_study_batch(
        study, psim_study_points(study) * searches_at_a_point(search), "points", &tally);
    batch.run = search_point;
    batch.crashed = fail_point;
    batch.deliver = deliver_point;
    bool completed =
        (search->efficiency > 0 ? psim_isoefficiency_check : psim_threshold_check)(study, error) &&
        psim_batch_run(&batch, error);
    g_autoptr(GError) skip = tally.first_skip;
    g_autoptr(GError) failure = tally.first_failure;
    const GError *cause = failure ? failure : tally.answered == 0 ? skip : NULL;
    if (completed && cause)
        g_propagate_error(error, g_error_copy(cause));
    return completed && !cause;
}

/* ---- The times around a threshold ---- */

static void add_sizes_around(PsimVariable *sizes, const PsimStudy *study,
                             const PsimThreshold *threshold)
{
    enum { DOUBLINGS_BEFORE = 10, DOUBLINGS_AFTER = 7, DOUBLINGS_WITHOUT_ANSWER = 24 };
    uint64_t low = 0, high = UINT64_C(1) << DOUBLINGS_WITHOUT_ANSWER;
    if (threshold->size > 0) {
        size_t count = threshold->crossover_count;
        uint64_t last = count > 0 ? threshold->crossovers[count - 1].size : threshold->size;
        low = threshold->size >> DOUBLINGS_BEFORE;
        high = psim_multiply_counts(last, 1 << DOUBLINGS_AFTER);
    }
    if (threshold->kind == PSIM_THRESHOLD_COMPARED ||
        psim_searches_keys(study)) /* these are slow */
        high = MIN(high, MAX(threshold->largest, 4 * threshold->size));
    if (threshold->kind == PSIM_THRESHOLD_NO_ALPHA) /* a pipeline would send each byte by itself */
        high = MIN(high, 1 << 12);
    for (uint64_t size = psim_search_grain(study); size > 0 && size <= high; size *= 2)
        if (size >= low)
            psim_variable_add(sizes, (PsimRatio){size, 1});
}

static bool vary_size(const PsimStudy *study, size_t point, PsimJob *job,
                      G_GNUC_UNUSED GError **error)
{
    psim_job_set_size(job, study->algorithms[0],
                      psim_study_number(study, study->variables, point).numerator);
    return true;
}

bool psim_survey_run(PsimSurvey *survey, const PsimStudy *study, const PsimThreshold *threshold,
                     GError **error)
{
    PsimUnit unit = psim_searches_keys(study) ? PSIM_UNIT_COUNT : PSIM_UNIT_BYTES;
    *survey = (PsimSurvey){{"size", .unit = unit}, *study, {.study = &survey->study}};
    survey->study.variables = &survey->sizes;
    survey->study.variable_count = 1;
    survey->study.vary = vary_size;
    add_sizes_around(&survey->sizes, study, threshold);
    return psim_sweep_run(&survey->sweep, error);
}

void psim_survey_clear(PsimSurvey *survey)
{
    psim_sweep_clear(&survey->sweep);
    psim_variable_clear(&survey->sizes);
}
