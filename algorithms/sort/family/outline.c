/* What is known of a sort before it runs: its settings, its keys, and the terms of its formula. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/work.h"

const char *const psim_distribution_names[] = {
    "uniform", "gaussian", "zipf", "sorted", "reversed", "equal", "few", "staggered", NULL};
const char *const psim_local_sort_names[] = {"quick",     "merge",     "bubble",   "selection",
                                             "insertion", "rank",      "counting", "radix",
                                             "bitonic",   "shearsort", NULL};
const char *const psim_pivot_names[] = {"sampled", "first", "last", "middle", "median", NULL};
const char *const psim_key_base_names[] = {"10", "2", "16", NULL};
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
    if (job->algorithm && !psim_sort_takes(job, PSIM_TAKES_PIVOT))
        options.pivot = PSIM_PIVOT_SAMPLED;
    return options;
}

uint32_t psim_key_width(const PsimJob *job)
{
    const PsimSortOptions *options = &job->workload.sort;
    if (options->given_keys.width > 0)
        return options->given_keys.width;
    return options->key_range <= NARROW_RANGE ? 4 : 8;
}

uint64_t psim_block_keys(const PsimJob *job)
{
    return psim_piece_start(job->workload.keys, 1, (size_t)psim_ranks(job));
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

/* ---- Formulas ---- */

static PsimWide time_of(const PsimJob *job, PsimWork work)
{
    PsimProcessor processor = psim_processor_of(&job->machine, 0);
    return (PsimWide)psim_roofline_time(&processor, work.ops, work.bytes);
}

PsimWide psim_reading_time(const PsimJob *job, uint64_t steps)
{
    return time_of(job, psim_reads(steps, psim_key_width(job)));
}

PsimWide psim_moving_time(const PsimJob *job, uint64_t steps)
{
    return time_of(job, psim_moves(steps, psim_key_width(job)));
}

PsimWide psim_message_time(const PsimJob *job, uint64_t bytes)
{
    return (PsimWide)psim_cost(job, 1, bytes, 1);
}

PsimWide psim_sending_time(const PsimJob *job, uint64_t keys)
{
    return psim_message_time(job, keys * psim_key_width(job));
}

PsimWide psim_spreading_time(const PsimJob *job, uint64_t bytes)
{
    uint64_t ranks = (uint64_t)psim_ranks(job);
    return (ranks - 1) * (PsimWide)psim_cost(job, 1, bytes, ranks);
}

PsimWide psim_sorting_time(const PsimJob *job, uint64_t keys)
{
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(job, &options);
    uint64_t mean_inversions = psim_multiply_counts(keys, keys - 1) / 4;
    PsimWork work = psim_local_sort_work(&sort, keys, mean_inversions);
    PsimKernel kernel = psim_sorting_kernel(work, keys, sort.keys.width);
    return (PsimWide)psim_kernel_time(&job->machine, job->options.offload, &kernel);
}

PsimWide psim_merging_time(const PsimJob *job, uint64_t keys, uint64_t runs)
{
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(job, &options);
    return time_of(job, psim_merge_runs_work(&sort, keys, runs));
}

PsimFormula psim_sort_formula(const PsimJob *job, const char *text, PsimWide time,
                              const char *inexact)
{
    PsimFormula formula = {.text = text,
                           .time = psim_time_clamp(time),
                           .inexact = psim_ranks(job) > 1 ? inexact : NULL};
    if (!formula.inexact && job->workload.keys % (uint64_t)psim_ranks(job) != 0)
        formula.inexact = "the keys do not divide evenly among the nodes";
    if (!formula.inexact && psim_sort_takes(job, PSIM_TAKES_LOCAL_SORT) &&
        job->workload.sort.local_sort == PSIM_LOCAL_INSERTION)
        formula.inexact = "the formula takes the mean number of inversions";
    if (!formula.inexact && psim_local_sort_follows_pivot(job))
        formula.inexact = "the formula assumes perfect pivots";
    if (job->workload.sort.scatter && psim_ranks(job) > 1 && !job->algorithm->sort.ends_on_root)
        formula.inexact = "the formula leaves out scattering and gathering the keys";
    return formula;
}

PsimFormula psim_with_symbols(PsimFormula formula, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(formula.symbols, sizeof formula.symbols, format, arguments);
    va_end(arguments);
    return formula;
}

PsimFormula psim_network_formula(const PsimJob *job, const char *two_way, const char *one_way,
                                 uint64_t depth)
{
    uint64_t block = psim_block_keys(job);
    uint64_t ways = job->workload.sort.exchange == PSIM_EXCHANGE_ONE_WAY ? 2 : 1;
    PsimWide step = ways * psim_sending_time(job, block) + psim_moving_time(job, ways * block);
    return psim_sort_formula(job, ways == 2 ? one_way : two_way,
                             psim_sorting_time(job, block) + depth * step, NULL);
}
