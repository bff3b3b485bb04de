#include "cli/study/search.h"

/* Runs on real data are slow and their times are noisy, so their sizes are found to 1 part in this.
 */
enum { ROUGH_RESOLUTION = 256 };

void search_prepare(const Search *search, size_t algorithm, uint64_t size, Run *run)
{
    study_prepare(search->study, search->point, algorithm, run);
    PsimJob *job = &run->settings.job;
    if (job->algorithm->family->sized_in == PSIM_SIZED_IN_KEYS) {
        job->workload.keys = size;
        job->workload.keys_are_default = false;
    } else {
        job->workload.bytes = size;
    }
}

bool search_run(const Search *search, size_t algorithm, uint64_t size, Run *run, GError **error)
{
    search_prepare(search, algorithm, size, run);
    study_execute(run, search->worker);
    return run_check(run, error);
}

PsimUnit search_axis(const Study *study)
{
    return study_algorithm(study, 0)->family->sized_in == PSIM_SIZED_IN_KEYS ? PSIM_UNIT_COUNT
                                                                             : PSIM_UNIT_BYTES;
}

const char *search_unit(const Study *study)
{
    return search_axis(study) == PSIM_UNIT_BYTES ? "bytes" : "keys";
}

/* A reduction of 1,001 bytes adds eight times as many numbers as one of 1,000, which would make
 * its time jump up and down. */
uint64_t search_grain(const Study *study)
{
    for (guint i = 0; i < study->algorithms->len; i++)
        if (study_algorithm(study, i)->family->reduces)
            return sizeof(uint64_t);
    return 1;
}

/* False when the ends have met. */
static bool find_middle(const Study *study, uint64_t low, uint64_t high, uint64_t *middle)
{
    uint64_t grain = search_grain(study);
    bool is_rough = search_axis(study) != PSIM_UNIT_BYTES;
    *middle = MAX((low + (high - low) / 2) / grain, low / grain + 1) * grain;
    return *middle < high && !(is_rough && high - low <= high / ROUGH_RESOLUTION);
}

bool search_balance(const Search *search, uint64_t low, uint64_t high, uint64_t *size,
                    GError **error)
{
    for (uint64_t middle; find_middle(search->study, low, high, &middle);) {
        g_auto(Run) run = {0};
        if (!search_run(search, 0, middle, &run, error))
            return false;
        const PsimPath *path = &run.outcome.result.path;
        *(path->transfer >= path->latency ? &high : &low) = middle;
    }
    *size = high;
    return true;
}

/* Sets `*rival` if any of those that beat the winner in `times` has caught up with it at `size`. */
static bool find_rival(const Search *search, size_t winner, const int64_t *times, uint64_t size,
                       size_t *rival, GError **error)
{
    g_auto(Run) leading = {0};
    if (!search_run(search, winner, size, &leading, error))
        return false;
    PsimTime to_match = leading.outcome.result.time;
    for (size_t i = 0; i < search->study->algorithms->len; i++) {
        g_auto(Run) run = {0};
        if (times[i] == NO_VALUE || times[i] >= times[winner])
            continue;
        if (!search_run(search, i, size, &run, error) && !run_was_skipped(&run))
            return false;
        g_clear_error(error);
        PsimTime time = run.outcome.result.time;
        if (!run.error && (time < to_match ||
                           (time == to_match && (*rival == winner || times[i] < times[*rival])))) {
            to_match = time;
            *rival = i;
        }
    }
    return true;
}

bool search_crossings(const Search *search, size_t winner, uint64_t low, uint64_t high,
                      const int64_t *times, GArray *crossings, GError **error)
{
    int64_t least = least_time(times, search->study->algorithms->len);
    size_t last_winner = 0;
    while (times[last_winner] != least)
        last_winner++;
    /* A third algorithm may lead for a while in between. */
    while (times[winner] != least) {
        Crossing crossing = {high, winner, last_winner};
        for (uint64_t middle; times[winner] != NO_VALUE &&
                              find_middle(search->study, low, crossing.size, &middle);) {
            size_t rival = winner;
            if (!find_rival(search, winner, times, middle, &rival, error))
                return false;
            if (rival == winner)
                low = middle;
            else
                crossing = (Crossing){middle, winner, rival};
        }
        g_array_append_val(crossings, crossing);
        winner = crossing.after;
        low = crossing.size;
    }
    return true;
}
