/* The steps of sort.h on a rank's keys: moving, merging, and splitting with a partner.
 *
 * Other ranks run while one is charged. So a step is charged before the host does its work, which
 * leaves the result in the host's cache for the step that follows. */
#include "algorithms/sort/host/draw.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/work.h"
#include "sim/simulation.h"

void psim_keep_keys(const PsimGroup *group, PsimSort *sort, PsimVector slice)
{
    psim_copy(sort->keys, slice);
    psim_resize(group, &sort->keys, slice.count);
    psim_keys_changed(group, sort->keys);
}

static void append_at(const PsimGroup *group, PsimSort *sort, size_t held, PsimVector more)
{
    psim_resize(group, &sort->keys, held + more.count);
    psim_copy(psim_tail(sort->keys, held), more);
    psim_free(group, more);
    psim_keys_changed(group, sort->keys);
}

void psim_append_keys(const PsimGroup *group, PsimSort *sort, PsimVector more)
{
    append_at(group, sort, sort->keys.count, more);
}

void psim_keep_and_append(const PsimGroup *group, PsimSort *sort, PsimVector slice, PsimVector more)
{
    psim_host_prefetch(sort->keys);
    psim_host_prefetch(more);
    psim_copy(sort->keys, slice);
    psim_keys_changed(group, psim_head(sort->keys, slice.count));
    append_at(group, sort, slice.count, more);
}

__attribute__((noinline)) static uint64_t draw_by_gsl(const PsimGroup *group, PsimSort *sort,
                                                      uint64_t bound)
{
    if (!sort->random)
        sort->random = psim_random_new(sort->seed, PSIM_RANDOM_ALGORITHM,
                                       (uint64_t)psim_world_rank(group, group->rank));
    return psim_random_below(sort->random, bound);
}

uint64_t psim_draw(const PsimGroup *group, PsimSort *sort, uint64_t bound)
{
    gsl_rng *stream = sort->random;
    return stream && bound <= UINT32_MAX ? psim_taus_below(stream->state, (uint32_t)bound)
                                         : draw_by_gsl(group, sort, bound);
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
    psim_charge_moves(group, a, a.count + b.count);
    PsimVector merged = psim_alloc_like(group, a, a.count + b.count);
    psim_host_merge(merged, a, b, 0);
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

/* ---- Comparing and splitting two blocks ---- */

/* Blocks of one key need no words, and long ones would take too many. */
static bool is_explained(const PsimGroup *group, const PsimSort *sort)
{
    return sort->keys.data && sort->block > 1 && sort->total <= PSIM_FEW_KEYS &&
           psim_rank_count(psim_machine(group)) <= PSIM_FEW_RANKS;
}

PSIM_OWN_FRAME static void explain(const PsimGroup *group, const PsimSort *sort, const char *verb,
                                   PsimVector keys)
{
    if (is_explained(group, sort))
        psim_explain_keys(group, sort, verb, keys);
}

PSIM_OWN_FRAME static void explain_merge(const PsimGroup *group, const PsimSort *sort,
                                         PsimVector theirs)
{
    if (!is_explained(group, sort))
        return;
    PsimVector merged = psim_alloc_like(group, theirs, sort->keys.count + theirs.count);
    psim_host_merge(merged, sort->keys, theirs, 0);
    psim_explain_keys(group, sort, "merges", merged);
    psim_free(group, merged);
}

/* Both send their blocks, and each merges only the part that it keeps. */
static void split_two_way(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side)
{
    PsimVector theirs = psim_exchange_new(group, partner, sort->keys, partner, 0);
    explain(group, sort, "sends", sort->keys);
    explain_merge(group, sort, theirs);
    size_t both = sort->keys.count + theirs.count, low = MIN(sort->block, both);
    psim_charge_moves(group, theirs, side == PSIM_KEEP_LOW ? low : both - low);
    sort->keys = psim_host_split(group, sort->keys, theirs, low, side);
    psim_keys_changed(group, sort->keys);
}

/* One sends its block; the other merges both and sends the upper part back. */
PSIM_OWN_FRAME static void split_one_way(const PsimGroup *group, PsimSort *sort, int partner,
                                         PsimSide side)
{
    if (side == PSIM_KEEP_HIGH) {
        explain(group, sort, "sends", sort->keys);
        psim_send(group, partner, sort->keys, 0);
        psim_replace_keys(group, sort, psim_recv_new(group, partner, sort->keys, 0));
        return;
    }
    PsimVector theirs = psim_recv_new(group, partner, sort->keys, 0);
    psim_replace_keys(group, sort, psim_merge(group, sort->keys, theirs));
    explain(group, sort, "merges", sort->keys);
    psim_free(group, theirs);
    size_t low = MIN(sort->block, sort->keys.count);
    explain(group, sort, "sends back", psim_tail(sort->keys, low));
    psim_send(group, partner, psim_tail(sort->keys, low), 0);
    psim_keep_keys(group, sort, psim_head(sort->keys, low));
}

void psim_compare_split(const PsimGroup *group, PsimSort *sort, int partner, PsimSide side)
{
    if (sort->options->exchange == PSIM_EXCHANGE_ONE_WAY)
        split_one_way(group, sort, partner, side);
    else
        split_two_way(group, sort, partner, side);
    explain(group, sort, "keeps", sort->keys);
}
