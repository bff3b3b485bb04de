/* Finding sizes by bisection, with a simulated run at every step. */
#ifndef PSIM_CLI_STUDY_SEARCH_H
#define PSIM_CLI_STUDY_SEARCH_H

#include "cli/study/study.h"
#include "cli/study/winners.h"

/* One point of a study, whose size is left open. */
typedef struct {
    Study *study;
    size_t point;
    Worker *worker;
} Search;

/* Readies a run of so many bytes or keys. */
void search_prepare(const Search *search, size_t algorithm, uint64_t size, Run *run);

/* The same, and runs it; false unless it finished and was not found wrong. */
bool search_run(const Search *search, size_t algorithm, uint64_t size, Run *run, GError **error);

/* With one hop latency in α; infinite or not a number if β is 0. */
static inline double alpha_over_beta(const PsimMachine *machine)
{
    return (double)psim_startup_time(machine) / psim_ratio_value(machine->beta);
}

/* "bytes" or "keys". */
const char *search_unit(const Study *study);
PsimUnit search_axis(const Study *study);

/* Sizes are tried in multiples of this. */
uint64_t search_grain(const Study *study);

/* The size from which transfers take at least as long as latency on the first algorithm's
 * critical path, given that they do at `high` and not at `low`. */
bool search_balance(const Search *search, uint64_t low, uint64_t high, uint64_t *size,
                    GError **error);

/* From `size` on, the algorithm `after` is no slower than `before`. */
typedef struct {
    uint64_t size;
    size_t before, after;
} Crossing;

/* Appends the Crossings between a size at which `winner` is fastest and one at which it is not.
 * `times` are those of all algorithms at `high`. */
bool search_crossings(const Search *search, size_t winner, uint64_t low, uint64_t high,
                      const int64_t *times, GArray *crossings, GError **error);

#endif
