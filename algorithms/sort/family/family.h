/* The family of sorts, and what their descriptors share. */
#ifndef PSIM_ALGORITHMS_SORT_FAMILY_FAMILY_H
#define PSIM_ALGORITHMS_SORT_FAMILY_FAMILY_H

#include "algorithms/algorithm.h"
#include "algorithms/sort/sort.h"
#include "sim/units.h"

G_BEGIN_DECLS

extern const PsimFamily psim_sort_family;
extern const PsimAlgorithm psim_sort_sequential;

#define PSIM_MOST_KEYS (UINT64_C(1) << 40)

static inline bool psim_sort_takes(const PsimJob *job, PsimSortSetting setting)
{
    return job->algorithm->family == &psim_sort_family && (job->algorithm->sort.takes & setting);
}

static inline bool psim_sort_generates_keys(const PsimJob *job)
{
    return job->algorithm->family == &psim_sort_family && job->workload.sort.given_keys.width == 0;
}

/* In the algorithm itself, or in its local sort. */
static inline bool psim_sort_uses_radix(const PsimJob *job)
{
    return psim_sort_takes(job, PSIM_TAKES_RADIX) ||
           (psim_sort_takes(job, PSIM_TAKES_LOCAL_SORT) &&
            job->workload.sort.local_sort == PSIM_LOCAL_RADIX);
}

/* Whether a local quicksort is charged for the pivots that it really gets. */
static inline bool psim_local_sort_follows_pivot(const PsimJob *job)
{
    const PsimSortOptions *options = &job->workload.sort;
    return psim_sort_takes(job, PSIM_TAKES_PIVOT) && psim_goes_by_place(options->pivot) &&
           options->local_sort == PSIM_LOCAL_QUICK;
}

/* The job's options with the defaults filled in. */
PsimSortOptions psim_sort_options(const PsimJob *job);

uint32_t psim_key_width(const PsimJob *job);

/* What every rank knows beforehand; its keys are none yet. It reads the user's keys once, and
 * points to `options`, which it fills in. */
PsimSort psim_sort_outline(const PsimJob *job, PsimSortOptions *options);

/* Where a rank's input starts among all keys, for a rank up to p. */
uint64_t psim_first_key(const PsimJob *job, int rank);

/* Refuses a range of keys for which there cannot be so many tables with a counter a value. */
bool psim_check_counters(const PsimJob *job, uint64_t tables, GError **error);

/* Sets the outcome's `sequential_time` and `one_node_time`. */
bool psim_run_baselines(PsimTrial *trial, GError **error);

/* ---- Checking a sort's output, by code that no sort shares ---- */

/* The same for the same keys in any order. */
typedef struct {
    uint64_t count, hash;
} PsimFingerprint;

void psim_fingerprint_add(PsimFingerprint *fingerprint, PsimVector keys);

/* Gives the trial its verdict. `rank_at` lists the ranks in the order of the output. */
void psim_verify_sort(PsimTrial *trial, const PsimSort *ranks, const int *rank_at,
                      PsimFingerprint input);

/* ---- For descriptors ---- */

/* A `first_key`: rank 0 starts with all the keys. */
uint64_t psim_all_on_root(const PsimJob *job, int rank);

/* ⌈n/p⌉. */
uint64_t psim_block_keys(const PsimJob *job);

/* On paper: so many steps, a message of so many keys or bytes, a local sort, a merge.
 * The times are wide, so that formulas can add and multiply them without care. */
PsimWide psim_reading_time(const PsimJob *job, uint64_t steps);
PsimWide psim_moving_time(const PsimJob *job, uint64_t steps);
PsimWide psim_sending_time(const PsimJob *job, uint64_t keys);
PsimWide psim_message_time(const PsimJob *job, uint64_t bytes);
PsimWide psim_sorting_time(const PsimJob *job, uint64_t keys);
PsimWide psim_merging_time(const PsimJob *job, uint64_t keys, uint64_t runs);

/* An all-to-all in which each rank spreads so many bytes evenly. */
PsimWide psim_spreading_time(const PsimJob *job, uint64_t bytes);

/* `inexact` is NULL if the formula holds for equal blocks, and is ignored on one rank. */
PsimFormula psim_sort_formula(const PsimJob *job, const char *text, PsimWide time,
                              const char *inexact);

/* The same formula, with the values of its own letters. */
G_GNUC_PRINTF(2, 3) PsimFormula psim_with_symbols(PsimFormula formula, const char *format, ...);

/* A local sort, and so many compare-splits one after another. */
PsimFormula psim_network_formula(const PsimJob *job, const char *two_way, const char *one_way,
                                 uint64_t depth);

/* The two texts for psim_network_formula, from that of the depth. */
#define PSIM_NETWORK_TEXTS(depth)                                                                  \
    "sort(n/p) + " depth "(α + βwn/p + γn/p)", "sort(n/p) + " depth "(2α + 2βwn/p + 2γn/p)"

/* A `rounds`: one for each rank. */
uint64_t psim_p_rounds(const PsimJob *job);

/* An `extra_bytes`: what the ranks keep about each other during an all-to-all. */
uint64_t psim_all_to_all_bytes(const PsimJob *job);

G_END_DECLS

#endif
