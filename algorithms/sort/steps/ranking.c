#include "algorithms/sort/steps/ranking.h"

#include "algorithms/collective/steps.h"
#include "algorithms/sort/host/host.h"

PsimVector psim_block_to_compare(const PsimGroup *group, const PsimSort *sort)
{
    PsimVector block = psim_clone(group, sort->keys);
    psim_host_sort(group, block);
    return block;
}

PsimRanking psim_new_ranking(const PsimGroup *group, const PsimSort *sort, PsimVector block)
{
    return (PsimRanking){block, psim_new_counters(group, sort, block.count)};
}

void psim_free_ranking(const PsimGroup *group, PsimRanking ranking)
{
    psim_free(group, ranking.keys);
    psim_free(group, ranking.counts);
}

void psim_count_before(const PsimGroup *group, PsimRanking ranking, PsimVector others, int distance)
{
    if (others.data && distance != 0)
        psim_host_count_before(ranking.keys, ranking.counts, others, distance < 0);
    for (size_t i = 0; others.data && distance == 0 && i < others.count; i++)
        psim_add_to_counter(ranking.counts, i, i);
    psim_charge_reads(group, others, psim_multiply_counts(ranking.keys.count, others.count));
}

void psim_show_ranking(const PsimGroup *group, const PsimSort *sort, PsimRanking ranking,
                       const char *label)
{
    PsimNote note = {0};
    for (size_t i = 0; ranking.keys.data && i < ranking.keys.count && !note.is_full; i++)
        psim_note(&note, "%" PRId64 "→%zu", psim_key(ranking.keys, i),
                  psim_counter(ranking.counts, i));
    if (*note.text)
        psim_show_keys(group, sort->keys, "%s (%s)", label, note.text + 1);
    else
        psim_show_keys(group, sort->keys, "%s", label);
}

size_t psim_ranked_before(const PsimSort *sort, PsimRanking ranking, size_t position)
{
    return position == sort->total ? ranking.keys.count
                                   : psim_host_count_below(ranking.counts, (int64_t)position);
}

/* Both halves of a pair are as wide as the wider needs. */
static PsimVector halves_of(PsimVector pairs)
{
    return psim_vector(pairs.data, 2 * pairs.count, pairs.width / 2);
}

PsimVector psim_pair_with_positions(const PsimGroup *group, PsimRanking ranking)
{
    size_t half = MAX(ranking.keys.width, ranking.counts.width);
    PsimVector pairs =
        psim_alloc_like(group, psim_vector(ranking.keys.data, 0, 2 * half), ranking.keys.count);
    for (size_t i = 0; pairs.data && i < pairs.count; i++) {
        psim_set_key(halves_of(pairs), 2 * i, psim_key(ranking.keys, i));
        psim_set_key(halves_of(pairs), 2 * i + 1, psim_key(ranking.counts, i));
    }
    return pairs;
}

void psim_place_keys(const PsimGroup *group, PsimSort *sort, PsimVector pairs, size_t first)
{
    psim_resize(group, &sort->keys, pairs.count);
    for (size_t i = 0; pairs.data && i < pairs.count; i++)
        psim_set_key(sort->keys, psim_counter(halves_of(pairs), 2 * i + 1) - first,
                     psim_key(halves_of(pairs), 2 * i));
    psim_free(group, pairs);
    psim_charge_moves(group, sort->keys, sort->keys.count);
}
