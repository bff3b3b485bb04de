/* A local sort: the host sorts the fast way, and the node pays for the chosen one. */
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/host/overlap.h"
#include "algorithms/sort/steps/passes.h"
#include "algorithms/sort/steps/work.h"
#include "sim/simulation.h"

static uint64_t pairs_among(uint64_t count)
{
    return count % 2 == 0 ? psim_multiply_counts(count / 2, count - 1)
                          : psim_multiply_counts(count, count / 2);
}

/* The network is built for the next power of two. */
static uint64_t bitonic_comparators(uint64_t count)
{
    uint64_t stages = (uint64_t)psim_ceil_log2(count);
    return psim_multiply_counts((UINT64_C(1) << stages) / 2, stages * (stages + 1) / 2);
}

PsimKeyGrid psim_key_grid(uint64_t count)
{
    uint64_t columns = psim_floor_sqrt(count - 1) + 1;
    return (PsimKeyGrid){(count - 1) / columns + 1, columns};
}

/* Odd-even transposition compares as many pairs as a line has. */
static uint64_t shearsort_comparisons(uint64_t count)
{
    PsimKeyGrid grid = psim_key_grid(count);
    uint64_t rounds = (uint64_t)psim_ceil_log2(grid.rows);
    return psim_add_counts(
        psim_multiply_counts((rounds + 1) * grid.rows, pairs_among(grid.columns)),
        psim_multiply_counts(rounds * grid.columns, pairs_among(grid.rows)));
}

/* Clearing the counters, counting, summing the counters, placing. */
uint64_t psim_counting_steps(uint64_t count, uint64_t values)
{
    return psim_multiply_counts(psim_add_counts(count, values), 2);
}

uint64_t psim_key_values(const PsimSort *sort)
{
    return psim_add_counts(psim_key_distance(sort->least, sort->greatest), 1);
}

int psim_radix_passes(const PsimSort *sort)
{
    int passes = 1;
    uint64_t base = sort->options->radix_base;
    for (uint64_t rest = psim_key_distance(psim_radix_origin(sort), sort->greatest); rest >= base;
         rest /= base)
        passes++;
    return passes;
}

PsimWork psim_local_sort_work(const PsimSort *sort, uint64_t count, uint64_t inversions)
{
    uint32_t width = sort->keys.width;
    if (count < 2)
        return (PsimWork){0, 0};
    switch (sort->options->local_sort) {
    case PSIM_LOCAL_MERGE: /* each level merges into a buffer and copies back */
        return psim_moves(2 * psim_n_log2_n(count), width);
    case PSIM_LOCAL_BUBBLE:
        return psim_moves(pairs_among(count), width);
    case PSIM_LOCAL_SELECTION:
        return psim_reads(pairs_among(count), width);
    case PSIM_LOCAL_INSERTION:
        return psim_moves(psim_add_counts(inversions, count - 1), width);
    case PSIM_LOCAL_RANK:
        return psim_reads(psim_multiply_counts(count, count), width);
    case PSIM_LOCAL_COUNTING:
        return psim_moves(psim_counting_steps(count, psim_key_values(sort)), width);
    case PSIM_LOCAL_RADIX:
        return psim_moves(psim_counting_steps(count, sort->options->radix_base) *
                              (uint64_t)psim_radix_passes(sort),
                          width);
    case PSIM_LOCAL_BITONIC:
        return psim_moves(bitonic_comparators(count), width);
    case PSIM_LOCAL_SHEAR:
        return psim_moves(shearsort_comparisons(count), width);
    default:
        return psim_moves(psim_n_log2_n(count), width);
    }
}

/* Each key visits its counter twice, and its place in the output once. The output fills at one
 * place for each value, so with few values only a few of its lines are in use. */
uint64_t psim_counting_misses(const PsimGroup *group, PsimVector keys, uint64_t values)
{
    PsimProcessor processor = psim_own_processor(group);
    uint64_t counters = psim_multiply_counts(values, psim_counter_width(keys.count));
    uint64_t output =
        MIN(psim_bytes(keys), psim_multiply_counts(values, MAX(processor.line, keys.width)));
    return psim_misses(&processor, 2 * keys.count, counters) +
           psim_misses(&processor, keys.count, output);
}

static uint64_t misses_of(const PsimGroup *group, const PsimSort *sort, PsimVector keys)
{
    if (sort->options->local_sort == PSIM_LOCAL_COUNTING)
        return psim_counting_misses(group, keys, psim_key_values(sort));
    if (sort->options->local_sort == PSIM_LOCAL_RADIX)
        return psim_counting_misses(group, keys, sort->options->radix_base) *
               (uint64_t)psim_radix_passes(sort);
    return 0;
}

/* For the methods whose cost is known only once the keys are sorted. */
static PsimWork sort_and_count(const PsimGroup *group, const PsimSort *sort, PsimVector keys)
{
    if (sort->options->local_sort == PSIM_LOCAL_INSERTION)
        return psim_local_sort_work(sort, keys.count, psim_host_count_inversions(group, keys));
    return psim_moves(psim_take_quicksort(group, sort, keys, false), keys.width);
}

static void charge(const PsimGroup *group, const PsimSort *sort, PsimVector keys, PsimWork work)
{
    PsimKernel kernel = psim_sorting_kernel(work, keys.count, keys.width);
    kernel.misses = keys.count > 1 ? misses_of(group, sort, keys) : 0;
    psim_run_kernel(group, &kernel);
}

void psim_local_sort(const PsimGroup *group, const PsimSort *sort, PsimVector keys)
{
    PsimLocalSort method = sort->options->local_sort;
    if (method == PSIM_LOCAL_INSERTION ||
        (method == PSIM_LOCAL_QUICK && psim_goes_by_place(sort->options->pivot))) {
        charge(group, sort, keys, sort_and_count(group, sort, keys));
    } else if (keys.data == sort->keys.data && psim_host_can_overlap(keys)) {
        PsimErrand *errand = psim_host_start_sort(group, keys);
        charge(group, sort, keys, psim_local_sort_work(sort, keys.count, 0));
        psim_host_finish_sort(group, errand);
    } else {
        psim_host_sort(group, keys);
        charge(group, sort, keys, psim_local_sort_work(sort, keys.count, 0));
    }
}

void psim_sort_own_keys(const PsimGroup *group, PsimSort *sort)
{
    psim_phase(group, "local sort");
    psim_local_sort(group, sort, sort->keys);
    psim_show_keys(group, sort->keys, "local sort");
}
