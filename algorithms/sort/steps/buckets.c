#include "algorithms/sort/steps/buckets.h"

#include "algorithms/collective/collective.h"
#include "algorithms/sort/host/host.h"

#include <stdlib.h>
#include <string.h>

PsimBuckets psim_new_buckets(const PsimGroup *group, size_t number)
{
    return (PsimBuckets){psim_alloc(group, number + 1, sizeof(size_t)).data, number};
}

void psim_free_buckets(const PsimGroup *group, PsimBuckets buckets)
{
    psim_free(group, psim_vector(buckets.starts, buckets.number + 1, sizeof(size_t)));
}

void psim_fill_buckets(const PsimGroup *group, PsimSort *sort, PsimBuckets buckets,
                       PsimBucketRule *bucket_of, const void *rule)
{
    PsimVector keys = sort->keys;
    if (!keys.data)
        return;
    PsimVector choices = psim_alloc(group, keys.count, sizeof(uint32_t));
    uint32_t *bucket = choices.data;
    memset(buckets.starts, 0, (buckets.number + 1) * sizeof(size_t));
    for (size_t i = 0; i < keys.count; i++) {
        bucket[i] = (uint32_t)bucket_of(rule, psim_key(keys, i), i);
        buckets.starts[bucket[i]]++;
    }

    /* Each entry starts at its bucket's end, and moves down as the bucket is filled from there. */
    for (size_t i = 1; i <= buckets.number; i++)
        buckets.starts[i] += buckets.starts[i - 1];
    PsimVector dealt = psim_alloc_like(group, keys, keys.count);
    for (size_t i = keys.count; i-- > 0;)
        psim_set_key(dealt, --buckets.starts[bucket[i]], psim_key(keys, i));
    psim_free(group, choices);
    psim_replace_keys(group, sort, dealt);
}

void psim_send_buckets(const PsimGroup *group, PsimSort *sort, PsimBuckets buckets)
{
    PsimBlocks blocks = psim_unequal_blocks(group, sort->keys, NULL, buckets.starts);
    psim_replace_keys(group, sort, psim_alltoall_new(group, blocks, buckets.starts + 1));
    for (size_t i = 1; i <= buckets.number; i++)
        buckets.starts[i] += buckets.starts[i - 1];
}

void psim_deal_to_ranks(const PsimGroup *group, PsimSort *sort, PsimBucketRule *rank_of,
                        const void *rule, int steps)
{
    psim_phase(group, "buckets");
    PsimBuckets buckets = psim_new_buckets(group, (size_t)group->size);
    psim_fill_buckets(group, sort, buckets, rank_of, rule);
    psim_charge_moves(group, sort->keys, sort->keys.count * (uint64_t)steps);
    psim_show_keys(group, sort->keys, "small buckets");

    psim_phase(group, "all-to-all");
    psim_send_buckets(group, sort, buckets);
    psim_free_buckets(group, buckets);
    psim_show_keys(group, sort->keys, "all-to-all");
}

/* ---- Splitters ---- */

static int compare_samples(const void *first, const void *second)
{
    PsimSample a = *(const PsimSample *)first, b = *(const PsimSample *)second;
    return psim_sample_before(b, a) - psim_sample_before(a, b);
}

void psim_choose_splitters(const PsimGroup *group, PsimVector all, size_t shift,
                           PsimVector splitters)
{
    const PsimSample *samples = all.data;
    qsort(all.data, all.count, all.width, compare_samples);
    psim_charge_moves(group, all, psim_n_log2_n(all.count));
    for (size_t i = 0; i < splitters.count; i++) {
        size_t index = psim_piece_start(all.count, i + 1, (size_t)group->size) + shift;
        ((PsimSample *)splitters.data)[i] =
            index < all.count ? samples[index] : (PsimSample){INT64_MAX, UINT64_MAX};
    }
}

void psim_show_splitters(const PsimGroup *group, const PsimSort *sort, PsimVector splitters)
{
    const PsimSample *splitter = splitters.data;
    PsimNote note = {0};
    for (size_t i = 0; i < splitters.count && splitter[i].origin != UINT64_MAX && !note.is_full;
         i++)
        psim_note(&note, "%s", psim_spell_key(sort, splitter[i].key).text);
    psim_show_keys(group, sort->keys, "sample (splitters%s)", note.text);
}

void psim_explain_samples(const PsimGroup *group, const PsimSort *sort, const char *verb,
                          PsimVector samples)
{
    if (group->size > PSIM_FEW_RANKS || samples.count > (size_t)2 * PSIM_FEW_KEYS)
        return;
    PsimVector keys = psim_alloc(group, samples.count, sizeof(int64_t));
    for (size_t i = 0; i < samples.count; i++)
        psim_set_key(keys, i, ((const PsimSample *)samples.data)[i].key);
    psim_explain_keys(group, sort, verb, keys);
    psim_free(group, keys);
}

PsimVector psim_agree_on_splitters(const PsimGroup *group, PsimSort *sort, PsimVector samples,
                                   size_t shift)
{
    psim_explain_samples(group, sort, "offers", samples);
    PsimVector all = psim_gather_new(group, samples, 0);
    psim_free(group, samples);
    PsimVector splitters = psim_alloc(group, (size_t)group->size - 1, sizeof(PsimSample));
    if (group->rank == 0) {
        psim_choose_splitters(group, all, shift, splitters);
        psim_explain_samples(group, sort, "sorts all samples into", all);
    }
    psim_free(group, all);
    psim_broadcast(group, &psim_broadcast_binomial, splitters, 0);
    psim_show_splitters(group, sort, splitters);
    psim_host_prefetch(splitters);
    return splitters;
}

/* ---- Regular sampling ---- */

static PsimSample sample_at(const PsimGroup *world, PsimVector keys, size_t index)
{
    return psim_sample(world->rank, psim_key(keys, index), index);
}

PsimVector psim_regular_samples(const PsimGroup *world, PsimVector keys)
{
    size_t count = MIN((size_t)world->size, keys.count);
    PsimVector samples = psim_alloc(world, count, sizeof(PsimSample));
    for (size_t i = 0; i < count; i++)
        ((PsimSample *)samples.data)[i] = sample_at(world, keys, i * keys.count / count);
    psim_charge_moves(world, keys, count);
    return samples;
}

static size_t keys_up_to(const PsimGroup *world, PsimVector keys, PsimSample splitter)
{
    size_t low = 0, high = keys.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (!psim_sample_before(splitter, sample_at(world, keys, middle)))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PsimBuckets psim_cut_at_splitters(const PsimGroup *world, PsimVector keys, PsimVector splitters)
{
    PsimBuckets parts = psim_new_buckets(world, (size_t)world->size);
    parts.starts[0] = 0;
    for (size_t i = 0; i < splitters.count; i++)
        parts.starts[i + 1] = keys_up_to(world, keys, ((const PsimSample *)splitters.data)[i]);
    parts.starts[parts.number] = keys.count;
    psim_charge_reads(world, keys, splitters.count * (uint64_t)psim_ceil_log2(keys.count + 1));
    return parts;
}

/* The ranks' i-th samples lie around the i-th p-quantile, so Shi and Schaeffer take the middle one:
 * the (ip + ⌊p/2⌋)-th, counting from 1. Where every key is a sample, the ip-th is exact; that is
 * one place back, which the unsigned shift reaches by wrapping round. */
size_t psim_regular_shift(const PsimGroup *world, const PsimSort *sort)
{
    return (sort->block > (uint64_t)world->size ? (size_t)world->size / 2 : 0) - 1;
}
