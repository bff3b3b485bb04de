/* What is known of a sort before it runs. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/work.h"
#include "sim/units.h"

const char *const psim_distribution_names[] = {
    "uniform", "gaussian", "zipf", "sorted", "reversed", "equal", "few", "staggered", NULL};
const char *const psim_local_sort_names[] = {"quick",     "merge", "bubble",   "selection",
                                             "insertion", "rank",  "counting", "radix",
                                             "bitonic",   NULL};
const char *const psim_exchange_names[] = {"two-way", "one-way", NULL};
const char *const psim_merge_names[] = {"heap", "scan", NULL};

enum { LEAST_DEFAULT_RANGE = 100, BYTES_FOR_A_PEER = 80 };

static const uint64_t NARROW_RANGE = UINT64_C(1) << 31, MOST_COUNTERS = UINT64_C(1) << 32;

PsimSortOptions psim_sort_options(const PsimJob *job)
{
    PsimSortOptions options = job->workload.sort;
    if (options.key_range == 0)
        options.key_range = CLAMP(job->workload.keys, LEAST_DEFAULT_RANGE, NARROW_RANGE);
    if (options.samples == 0)
        options.samples = PSIM_DEFAULT_SAMPLES;
    if (options.chunks == 0)
        options.chunks = (uint64_t)psim_ranks(job);
    if (options.radix_base == 0)
        options.radix_base = PSIM_DEFAULT_RADIX_BASE;
    return options;
}

uint32_t psim_key_width(const PsimJob *job)
{
    const PsimSortOptions *options = &job->workload.sort;
    if (options->given_keys.width > 0)
        return options->given_keys.width;
    return options->key_range <= NARROW_RANGE ? 4 : 8;
}

PsimSort psim_sort_outline(const PsimJob *job, PsimSortOptions *options)
{
    *options = psim_sort_options(job);
    PsimSort sort = {
        .keys = psim_vector(NULL, 0, psim_key_width(job)),
        .total = job->workload.keys,
        .block = psim_block_keys(job),
        .greatest = (int64_t)(options->key_range - 1),
        .options = options,
        .seed = job->workload.seed,
    };
    PsimVector given = options->given_keys;
    if (given.width > 0)
        sort.least = sort.greatest = given.count > 0 ? psim_key(given, 0) : 0;
    for (size_t i = 1; i < given.count; i++) {
        sort.least = MIN(sort.least, psim_key(given, i));
        sort.greatest = MAX(sort.greatest, psim_key(given, i));
    }
    return sort;
}

uint64_t psim_first_key(const PsimJob *job, int rank)
{
    if (job->algorithm->sort.first_key)
        return job->algorithm->sort.first_key(job, rank);
    return psim_piece_start(job->workload.keys, (size_t)rank, (size_t)psim_ranks(job));
}

uint64_t psim_all_on_root(const PsimJob *job, int rank)
{
    return rank == 0 ? 0 : job->workload.keys;
}

uint64_t psim_p_rounds(const PsimJob *job)
{
    return (uint64_t)psim_ranks(job);
}

uint64_t psim_all_to_all_bytes(const PsimJob *job)
{
    return psim_messages_p_squared(job) * BYTES_FOR_A_PEER;
}

bool psim_check_counters(const PsimJob *job, uint64_t tables, GError **error)
{
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(job, &options);
    uint64_t values = psim_key_values(&sort), limit = job->options.limits.memory;
    uint64_t bytes = psim_multiply_counts(values, psim_counter_width(sort.total) * tables);
    if (values <= MOST_COUNTERS && (job->workload.no_data || limit == 0 || bytes <= limit))
        return true;
    g_autofree char *excess =
        values > MOST_COUNTERS
            ? g_strdup_printf("more than the %s that it can have",
                              psim_show_count(MOST_COUNTERS).text)
            : g_strdup_printf("%s in all, and the memory limit is %s",
                              psim_show_size_briefly(bytes).text, psim_show_size(limit).text);
    return psim_refuse(error, PSIM_ERROR_LIMIT,
                       "a counting sort keeps on each node a counter for every value from "
                       "%" G_GINT64_FORMAT " to %" G_GINT64_FORMAT ", which is %s: use radix, "
                       "which counts a digit at a time, or keys from a narrower range",
                       sort.least, sort.greatest, excess);
}
