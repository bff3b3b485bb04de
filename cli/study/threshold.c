#include "cli/study/threshold.h"

#include <math.h>
#include <string.h>

/* A pipeline sends more messages as the size grows, so the search must give up somewhere. */
enum { MANY_MESSAGES = 2000000 };

#define USUAL_REACH (UINT64_C(1) << 30)
#define FARTHEST_REACH (UINT64_C(1) << 56)

bool threshold_check(const Study *study, GError **error)
{
    const PsimAlgorithm *first = study_algorithm(study, 0);
    for (guint i = 0; i < study->algorithms->len; i++) {
        const PsimAlgorithm *algorithm = study_algorithm(study, i);
        if (algorithm->family->sized_in == PSIM_UNSIZED)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "%s takes no size, so it has no threshold: use 'psim sweep' over "
                               "another setting",
                               algorithm->name);
        if (algorithm->family->sized_in != first->family->sized_in)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "of %s and %s, one takes --bytes and one --keys: compare like with "
                               "like",
                               first->name, algorithm->name);
    }
    const char *size = search_unit(study);
    if (study_range(study, size) || study->setup.keys.width > 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the number of %s is what the search varies: leave out %s", size,
                           study_range(study, size) ? study_range(study, size)->origin
                                                    : "--input and --values");
    return true;
}

bool threshold_has_size(const Threshold *threshold)
{
    return threshold->kind == THRESHOLD_BALANCED || threshold->kind == THRESHOLD_NO_ALPHA ||
           threshold->crossing_count > 0;
}

/* ---- The sizes to try ---- */

/* Pipelines over p nodes come into their own near p·α/β, so comparisons go well past that. */
static uint64_t reach(const Search *search, const PsimJob *job)
{
    const Assignment *bytes = assignments_find(search->study->setup.line->given, "bytes");
    if (job->algorithm->family->sized_in == PSIM_SIZED_IN_KEYS)
        return MAX(psim_keys_for(job->algorithm->family, &job->workload), 1);
    if (bytes && bytes->layer == LAYER_FLAG)
        return MAX(job->workload.bytes, 1);
    if (search->study->algorithms->len == 1)
        return FARTHEST_REACH;
    double far = 16.0 * psim_ranks(job) * alpha_over_beta(&job->machine);
    uint64_t size = USUAL_REACH;
    while (isfinite(far) && (double)size < far && size < FARTHEST_REACH)
        size *= 2;
    return size;
}

static void keep_error(Threshold *threshold, const GError *error)
{
    threshold->error_code = error->code;
    threshold->was_skipped = error->code == PSIM_ERROR_INPUT || error->code == PSIM_ERROR_LIMIT;
    g_autofree char *start = g_strndup(error->message, sizeof threshold->message - 4);
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    g_strlcpy(threshold->message, valid, sizeof threshold->message);
}

typedef struct {
    const Search *search;
    uint64_t size, reach;
    uint64_t first_messages, messages; /* at the first size and at this one */
    bool gave_up;
} Climb;

static bool climb_on(Climb *climb)
{
    if (climb->first_messages == 0)
        climb->first_messages = climb->messages;
    bool goes_on = climb->size < climb->reach;
    climb->gave_up = goes_on && climb->messages > MAX(MANY_MESSAGES, 4 * climb->first_messages);
    climb->size = MIN(2 * climb->size, climb->reach);
    climb->messages = 0;
    return goes_on && !climb->gave_up;
}

/* ---- One algorithm ---- */

static ThresholdKind kind_of_balance(const Run *run)
{
    const PsimMachine *machine = &run->settings.job.machine;
    const PsimResult *result = &run->outcome.result;
    bool has_alpha = psim_startup_time(machine) > 0, has_beta = machine->beta.numerator > 0;
    if (result->hops == 0)
        return THRESHOLD_NO_MESSAGES;
    if (!has_beta)
        return has_alpha ? THRESHOLD_NO_BETA : THRESHOLD_NO_COSTS;
    if (!has_alpha)
        return THRESHOLD_NO_ALPHA;
    return result->path.transfer >= result->path.latency && result->path.latency > 0
               ? THRESHOLD_BALANCED
               : THRESHOLD_UNBALANCED;
}

static bool find_balance(Climb *climb, Threshold *threshold, GError **error)
{
    uint64_t low = 0;
    do {
        g_auto(Run) run = {0};
        g_autoptr(GError) failure = NULL;
        if (!search_run(climb->search, 0, climb->size, &run, &failure)) {
            climb->gave_up = low > 0 && failure->code == PSIM_ERROR_LIMIT;
            if (climb->gave_up)
                break;
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        low = threshold->largest;
        threshold->largest = climb->size;
        threshold->kind = kind_of_balance(&run);
        climb->messages = run.outcome.result.hops;
        low = threshold->kind == THRESHOLD_UNBALANCED ? climb->size : low;
    } while (threshold->kind == THRESHOLD_UNBALANCED && climb_on(climb));
    if (threshold->kind != THRESHOLD_BALANCED)
        return true;

    g_auto(Run) run = {0};
    if (!search_balance(climb->search, low, threshold->largest, &threshold->size, error) ||
        !search_run(climb->search, 0, threshold->size, &run, error))
        return false;
    threshold->path = run.outcome.result.path;
    return true;
}

/* ---- Several ---- */

/* Appends a time for each algorithm. */
static bool time_all(Climb *climb, GArray *times, Threshold *threshold, GError **error)
{
    guint algorithms = climb->search->study->algorithms->len;
    for (guint i = 0; i < algorithms; i++) {
        g_auto(Run) run = {0};
        if (!search_run(climb->search, i, climb->size, &run, NULL) && !run_was_skipped(&run))
            return run_check(&run, error);
        bool ran_before = times->len >= algorithms &&
                          g_array_index(times, int64_t, times->len - algorithms) != NO_VALUE;
        climb->gave_up |= run.error && ran_before && run.error->code == PSIM_ERROR_LIMIT;
        if (run.error && !ran_before)
            keep_error(threshold, run.error);
        int64_t time = run.error ? NO_VALUE : run.outcome.result.time;
        g_array_append_val(times, time);
        climb->messages = MAX(climb->messages, run.outcome.result.hops);
    }
    return true;
}

/* Blanks the sizes that only some of the algorithms admit: arriving is not overtaking. Returns how
 * many take part. */
static size_t level_the_field(int64_t *times, size_t steps, size_t algorithms)
{
    g_autofree size_t *present = g_new0(size_t, steps + 1);
    size_t most = 0;
    for (size_t i = 0; i < steps * algorithms; i++) {
        present[i / algorithms] += times[i] != NO_VALUE;
        most = MAX(most, present[i / algorithms]);
    }
    for (size_t i = 0; i < steps * algorithms; i++)
        times[i] = present[i / algorithms] < most ? NO_VALUE : times[i];
    return most;
}

static bool find_crossings(Climb *climb, Threshold *threshold, GError **error)
{
    size_t algorithms = climb->search->study->algorithms->len, steps = 0;
    uint64_t sizes[64];
    g_autoptr(GArray) table = g_array_new(false, false, sizeof(int64_t));
    do {
        sizes[steps++] = climb->size;
        if (!time_all(climb, table, threshold, error))
            return false;
    } while (!climb->gave_up && climb_on(climb));

    int64_t *times = (int64_t *)(void *)table->data;
    size_t taking_part = level_the_field(times, steps, algorithms);
    if (taking_part < 2)
        return true; /* with the error that has been kept */
    if (taking_part == algorithms)
        threshold->message[0] = '\0';

    g_autoptr(GArray) found = stretches_find(times, steps, algorithms);
    g_autoptr(GArray) crossings = g_array_new(false, false, sizeof(Crossing));
    const Stretch *stretches = (const Stretch *)(void *)found->data;
    for (const Stretch *after = stretches + 1; after < stretches + found->len; after++)
        if (crossings->len < MOST_CROSSINGS &&
            !search_crossings(climb->search, after[-1].winner, sizes[after[-1].last],
                              sizes[after->first], times + after->first * algorithms, crossings,
                              error))
            return false;

    threshold->kind = THRESHOLD_COMPARED;
    threshold->smallest = sizes[stretches[0].first];
    threshold->largest = sizes[stretches[found->len - 1].last];
    threshold->first_winner = stretches[0].winner;
    threshold->is_tied = stretches[0].is_shared;
    threshold->crossing_count = MIN(crossings->len, MOST_CROSSINGS);
    for (size_t i = 0; i < threshold->crossing_count; i++)
        threshold->crossings[i] = g_array_index(crossings, Crossing, i);
    if (crossings->len >= MOST_CROSSINGS)
        threshold->largest = threshold->crossings[MOST_CROSSINGS - 1].size;
    threshold->size = threshold->crossings[0].size;
    return true;
}

void threshold_find(const Search *search, Threshold *threshold)
{
    memset(threshold, 0, sizeof *threshold);
    g_auto(Run) run = {0};
    study_prepare(search->study, search->point, 0, &run);
    Climb climb = {search, search_grain(search->study), .reach = 0};
    g_autoptr(GError) error = NULL;
    if (run_check(&run, &error)) {
        climb.reach = reach(search, &run.settings.job);
        threshold->smallest = climb.size = MIN(climb.size, climb.reach);
        (search->study->algorithms->len == 1 ? find_balance : find_crossings)(&climb, threshold,
                                                                              &error);
        threshold->gave_up = climb.gave_up;
    }
    if (error) {
        threshold->kind = THRESHOLD_ERROR;
        keep_error(threshold, error);
    }
}
