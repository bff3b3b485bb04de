#include "study/search.h"

/* Sorts are slow and their times are noisy, so their sizes are found only to 1 part in this. */
enum { ROUGH_RESOLUTION = 256 };

void psim_job_set_size(PsimJob *job, const PsimAlgorithm *algorithm, uint64_t size)
{
    if (algorithm->family->sized_in == PSIM_SIZED_IN_KEYS) {
        job->workload.keys = size;
        job->workload.keys_are_default = false;
    } else if (algorithm->family == &psim_program_family) {
        job->workload.program.number = size;
        job->workload.program.has_number = true;
    } else {
        job->workload.bytes = size;
    }
}

bool psim_search_run(const PsimSearch *search, size_t algorithm, uint64_t size, PsimJobRun *run,
                     GError **error)
{
    psim_study_prepare(search->study, search->point, algorithm, run);
    psim_job_set_size(&run->job, run->job.algorithm, size);
    psim_study_execute(search->study, run, search->worker);
    return psim_run_check(run, error);
}

/* A reduction of 1,001 bytes adds eight times as many numbers as one of 1,000, which would make
 * its time jump up and down. */
uint64_t psim_search_grain(const PsimStudy *study)
{
    for (size_t i = 0; i < study->algorithm_count; i++)
        if (study->algorithms[i]->family->reduces)
            return sizeof(uint64_t);
    return 1;
}

bool psim_search_middle(const PsimStudy *study, uint64_t low, uint64_t high, uint64_t *middle)
{
    uint64_t grain = psim_search_grain(study);
    bool is_rough = psim_searches_keys(study) || psim_searches_argument(study);
    for (*middle = (low / grain + 1) * grain; *middle + (*middle & -*middle) < high;)
        *middle += *middle & -*middle;
    return *middle < high && !(is_rough && high - low <= high / ROUGH_RESOLUTION);
}

bool psim_search_balance(const PsimSearch *search, uint64_t low, uint64_t high, uint64_t *size,
                         GError **error)
{
    for (uint64_t middle; psim_search_middle(search->study, low, high, &middle);) {
        g_auto(PsimJobRun) run = {0};
        if (!psim_search_run(search, 0, middle, &run, error))
            return false;
        const PsimPath *path = &run.outcome.result.path;
        *(path->transfer >= path->latency ? &high : &low) = middle;
    }
    *size = high;
    return true;
}

/* Sets `*rival` if any of those that beat the winner in `times` has caught up with it at `size`. */
static bool find_rival(const PsimSearch *search, size_t winner, const PsimTime *times,
                       uint64_t size, size_t *rival, GError **error)
{
    g_auto(PsimJobRun) leading = {0};
    if (!psim_search_run(search, winner, size, &leading, error))
        return false;
    PsimTime to_match = leading.outcome.result.time;
    for (size_t i = 0; i < search->study->algorithm_count; i++) {
        g_auto(PsimJobRun) run = {0};
        if (times[i] == PSIM_NO_TIME || times[i] >= times[winner])
            continue;
        if (!psim_search_run(search, i, size, &run, error) && !psim_is_refusal(run.error))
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

bool psim_search_crossovers(const PsimSearch *search, size_t winner, uint64_t low, uint64_t high,
                            const PsimTime *times, GArray *crossovers, GError **error)
{
    PsimTime least = psim_least_time(times, search->study->algorithm_count);
    size_t last_winner = 0;
    while (times[last_winner] != least)
        last_winner++;
    /* A third algorithm may lead for a while in between. */
    while (times[winner] != least) {
        PsimCrossover crossover = {high, winner, last_winner};
        for (uint64_t middle; times[winner] != PSIM_NO_TIME &&
                              psim_search_middle(search->study, low, crossover.size, &middle);) {
            size_t rival = winner;
            if (!find_rival(search, winner, times, middle, &rival, error))
                return false;
            if (rival == winner)
                low = middle;
            else
                crossover = (PsimCrossover){middle, winner, rival};
        }
        g_array_append_val(crossovers, crossover);
        winner = crossover.after;
        low = crossover.size;
    }
    return true;
}
