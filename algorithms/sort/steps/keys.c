/* The steps of sort.h on a rank's keys: moving, merging, sorting, and splitting with a partner. */
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/work.h"
#include "sim/random.h"

#include <string.h>

void psim_keep_keys(const PsimGroup *group, PsimSort *sort, PsimVector slice)
{
    psim_copy(sort->keys, slice);
    psim_resize(group, &sort->keys, slice.count);
    psim_keys_changed(group, sort->keys);
}

void psim_append_keys(const PsimGroup *group, PsimSort *sort, PsimVector more)
{
    size_t held = sort->keys.count;
    psim_resize(group, &sort->keys, held + more.count);
    psim_copy(psim_tail(sort->keys, held), more);
    psim_free(group, more);
    psim_keys_changed(group, sort->keys);
}

uint64_t psim_draw(const PsimGroup *group, PsimSort *sort, uint64_t bound)
{
    if (!sort->random)
        sort->random = psim_random_new(sort->seed, PSIM_RANDOM_ALGORITHM,
                                       (uint64_t)psim_world_rank(group, group->rank));
    return psim_random_below(sort->random, bound);
}

void psim_charge_reads(const PsimGroup *group, PsimVector keys, uint64_t steps)
{
    psim_compute(group, steps, psim_reads(steps, keys.width).bytes);
}

void psim_charge_moves(const PsimGroup *group, PsimVector keys, uint64_t steps)
{
    psim_compute(group, steps, psim_moves(steps, keys.width).bytes);
}

PsimVector psim_merge(const PsimGroup *group, PsimVector a, PsimVector b)
{
    PsimVector merged = psim_alloc_like(group, a, a.count + b.count);
    psim_host_merge(merged, a, b, 0);
    psim_charge_moves(group, merged, merged.count);
    return merged;
}

PsimWork psim_merge_runs_work(const PsimSort *sort, uint64_t count, uint64_t runs)
{
    if (sort->options->merge == PSIM_MERGE_SCAN && runs > 1)
        return psim_reads(psim_multiply_counts(count, runs), sort->keys.width);
    return psim_moves(count * (uint64_t)psim_ceil_log2(runs), sort->keys.width);
}

void psim_merge_runs(const PsimGroup *group, PsimSort *sort, const size_t *starts, size_t runs)
{
    psim_host_merge_runs(group, sort->keys, starts, runs);
    PsimWork work = psim_merge_runs_work(sort, sort->keys.count, runs);
    psim_compute(group, work.ops, work.bytes);
}

/* ---- A local sort: the host sorts the fast way, and the node pays for the chosen one ---- */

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
    default:
        return psim_moves(psim_n_log2_n(count), width);
    }
}

void psim_local_sort(const PsimGroup *group, const PsimSort *sort, PsimVector keys)
{
    uint64_t inversions = 0;
    if (sort->options->local_sort == PSIM_LOCAL_INSERTION)
        inversions = psim_host_count_inversions(group, keys);
    else
        psim_host_sort(group, keys);

    PsimWork work = psim_local_sort_work(sort, keys.count, inversions);
    PsimKernel kernel = psim_sorting_kernel(work, keys.count, keys.width);
    psim_run_kernel(group, &kernel);
}

void psim_sort_own_keys(const PsimGroup *group, PsimSort *sort)
{
    psim_phase(group, "local sort");
    psim_local_sort(group, sort, sort->keys);
    psim_show_keys(group, sort->keys, "local sort");
}

/* ---- Comparing and splitting two blocks ---- */

/* Both send their blocks, and each merges only the part that it keeps. */
static void split_two_way(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side)
{
    PsimVector theirs = psim_exchange_new(group, partner, sort->keys, partner, 0);
    size_t both = sort->keys.count + theirs.count, low = MIN(sort->block, both);
    PsimVector kept = psim_alloc_like(group, theirs, side == PSIM_KEEP_LOW ? low : both - low);
    psim_host_merge(kept, sort->keys, theirs, side == PSIM_KEEP_LOW ? 0 : low);
    psim_free(group, theirs);
    psim_free(group, sort->keys);
    sort->keys = kept;
    psim_charge_moves(group, kept, kept.count);
    psim_keys_changed(group, kept);
}

/* One sends its block; the other merges both and sends the upper part back. */
static void split_one_way(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side)
{
    if (side == PSIM_KEEP_HIGH) {
        psim_send(group, partner, sort->keys, 0);
        psim_replace_keys(group, sort, psim_recv_new(group, partner, sort->keys, 0));
        return;
    }
    PsimVector theirs = psim_recv_new(group, partner, sort->keys, 0);
    psim_replace_keys(group, sort, psim_merge(group, sort->keys, theirs));
    psim_free(group, theirs);
    size_t low = MIN(sort->block, sort->keys.count);
    psim_send(group, partner, psim_tail(sort->keys, low), 0);
    psim_keep_keys(group, sort, psim_head(sort->keys, low));
}

void psim_compare_split(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side)
{
    if (sort->options->exchange == PSIM_EXCHANGE_ONE_WAY)
        split_one_way(group, sort, partner, side);
    else
        split_two_way(group, sort, partner, side);
}

/* ---- Lists in labels ---- */

static const char ELLIPSIS[] = " …";

void psim_note(PsimNote *note, const char *format, ...)
{
    if (note->is_full)
        return;
    char item[sizeof note->text] = " ";
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(item + 1, sizeof item - 1, format, arguments);
    va_end(arguments);
    note->is_full = strlen(note->text) + strlen(item) + sizeof ELLIPSIS > sizeof note->text;
    g_strlcat(note->text, note->is_full ? ELLIPSIS : item, sizeof note->text);
}
