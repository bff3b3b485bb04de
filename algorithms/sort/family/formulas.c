/* The terms of the sorts' formulas. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/work.h"

uint64_t psim_block_keys(const PsimJob *job)
{
    return psim_piece_start(job->workload.keys, 1, (size_t)psim_ranks(job));
}

static PsimWide time_of(const PsimJob *job, PsimWork work)
{
    return (PsimWide)psim_roofline_time(&job->machine.node, work.ops, work.bytes);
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
    uint64_t nodes = (uint64_t)psim_ranks(job);
    return (nodes - 1) * (PsimWide)psim_cost(job, 1, bytes, nodes);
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
