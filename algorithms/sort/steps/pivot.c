/* Choosing a pivot from samples, and cutting keys by it. */
#include "algorithms/sort/steps/pivot.h"

#include "algorithms/collective/collective.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/host/overlap.h"
#include "sim/random.h"

#include <string.h>

enum { WEIGHT_OF_A_KEY = 1 << 20 };

/* Of ranks that have no keys to take one from. */
static const PsimPivot NO_PIVOT = {INT64_MAX, PSIM_WHOLE_SHARE};

/* A sample weighs as much as the keys that it stands for. */
typedef struct {
    int64_t key;
    uint64_t weight;
} Sample;

/* ---- A rank's report: the number of its keys in eight bytes, then its samples ---- */

static size_t header_length(PsimVector keys)
{
    return sizeof(uint64_t) / keys.width;
}

PSIM_OWN_FRAME static PsimVector new_report(const PsimGroup *group, PsimSort *sort)
{
    uint64_t held = sort->keys.count;
    size_t wanted = MIN(sort->options->samples, held), header = header_length(sort->keys);
    PsimVector report = psim_alloc_like(group, sort->keys, header + wanted);
    memcpy(report.data, &held, sizeof held);
    for (size_t i = 0; i < wanted; i++)
        psim_set_key(report, header + i,
                     psim_key(sort->keys, psim_sample_index(group, sort, i, wanted)));
    return report;
}

/* Returns the number of samples. */
static size_t read_reports(const PsimSort *sort, PsimVector reports, Sample *samples)
{
    size_t count = 0;
    for (size_t at = 0; at < reports.count;) {
        uint64_t held;
        memcpy(&held, (const char *)reports.data + at * reports.width, sizeof held);
        at += header_length(reports);
        uint64_t taken = MIN(sort->options->samples, held);
        for (uint64_t i = 0; i < taken; i++)
            samples[count++] = (Sample){psim_key(reports, at++), held * WEIGHT_OF_A_KEY / taken};
    }
    return count;
}

/* ---- Selecting ---- */

static uint64_t weight_of(const Sample *samples, size_t count)
{
    uint64_t weight = 0;
    for (size_t i = 0; i < count; i++)
        weight += samples[i].weight;
    return weight;
}

/* Moves to the front the samples that are below the value, or equal to it too. */
static size_t bring_forward(Sample *samples, size_t count, int64_t value, bool equal_too)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t key = samples[i].key;
        char sample[sizeof *samples]; /* in one piece: loading what was stored in two would stall */
        memcpy(sample, &samples[i], sizeof sample);
        samples[i] = samples[front];
        memcpy(&samples[front], sample, sizeof sample);
        front += (key < value) | (equal_too & (key == value));
    }
    return front;
}

/* Quickselect: the pivot that sends `wanted` of the weight low, at a step a sample and round. */
static PsimPivot select_pivot(Sample *samples, size_t count, uint64_t wanted, uint64_t *steps)
{
    while (count > 0) {
        *steps += count;
        int64_t value = samples[psim_mix(count) % count].key;
        size_t below = bring_forward(samples, count, value, false);
        uint64_t below_weight = weight_of(samples, below);
        if (wanted < below_weight) {
            count = below;
            continue;
        }
        size_t equal = bring_forward(samples + below, count - below, value, true);
        uint64_t equal_weight = weight_of(samples + below, equal);
        wanted -= below_weight;
        if (wanted < equal_weight)
            return psim_pivot(value, wanted, equal_weight);
        wanted -= equal_weight;
        samples += below + equal;
        count -= below + equal;
    }
    return NO_PIVOT;
}

PSIM_OWN_FRAME static PsimPivot pivot_from(const PsimGroup *group, const PsimSort *sort,
                                           PsimVector reports, int part, int whole)
{
    PsimVector samples = psim_alloc(group, reports.count, sizeof(Sample));
    size_t count = read_reports(sort, reports, samples.data);
    PsimWide wanted = (PsimWide)weight_of(samples.data, count) * (unsigned)part / (unsigned)whole;
    uint64_t steps = 0;
    PsimPivot pivot = select_pivot(samples.data, count, (uint64_t)wanted, &steps);
    psim_free(group, samples);
    psim_charge_moves(group, reports, steps);
    return pivot;
}

/* Only the first rank gets it. */
PSIM_OWN_FRAME static PsimPivot sampled_pivot(const PsimGroup *group, PsimSort *sort, int part,
                                              int whole)
{
    PsimVector report = new_report(group, sort);
    psim_charge_moves(group, report, report.count - header_length(report));
    PsimVector reports = psim_gather_new(group, report, 0);
    psim_free(group, report);
    PsimPivot pivot = {0};
    if (group->rank == 0)
        pivot = pivot_from(group, sort, reports, part, whole);
    psim_free(group, reports);
    return pivot;
}

/* For the median, every key of the rank is a sample. */
PSIM_OWN_FRAME static PsimPivot own_pivot(const PsimGroup *group, const PsimSort *sort, int part,
                                          int whole)
{
    if (sort->keys.count == 0)
        return NO_PIVOT;
    if (psim_goes_by_place(sort->options->pivot))
        return psim_pivot_in_place(sort->options->pivot, sort->keys);
    PsimGroup alone = psim_alone(group);
    PsimSort all = *sort;
    all.options = &(PsimSortOptions){.samples = sort->keys.count};
    return sampled_pivot(&alone, &all, part, whole);
}

PsimPivot psim_agree_on_pivot(const PsimGroup *group, PsimSort *sort, int part, int whole)
{
    PsimPivot pivot = {0};
    if (sort->options->pivot == PSIM_PIVOT_SAMPLED)
        pivot = sampled_pivot(group, sort, part, whole);
    else if (group->rank == 0)
        pivot = own_pivot(group, sort, part, whole);
    psim_broadcast(group, &psim_broadcast_binomial, PSIM_VALUE(pivot), 0);
    return pivot;
}

/* ---- Cutting ---- */

/* Ranks round up and down in turn, or a key on each would send all of them the same way. */
size_t psim_equal_keys_low(const PsimGroup *group, PsimPivot pivot, size_t equal)
{
    uint64_t carried = (uint64_t)group->rank * pivot.share % PSIM_WHOLE_SHARE;
    return (size_t)(((PsimWide)equal * pivot.share + carried) / PSIM_WHOLE_SHARE);
}

static size_t partition(const PsimGroup *group, PsimVector keys, PsimPivot pivot, bool overlaps)
{
    PsimErrand *errand = overlaps ? psim_host_start_partition(group, keys, pivot.value) : NULL;
    psim_charge_moves(group, keys, keys.count);
    size_t equal;
    size_t below = errand ? psim_host_finish_partition(group, errand, &equal)
                          : psim_host_partition(keys, pivot.value, &equal);
    size_t equal_low = psim_equal_keys_low(group, pivot, equal);
    psim_host_collect(psim_tail(keys, below), pivot.value, equal_low);
    return below + equal_low;
}

size_t psim_partition(const PsimGroup *group, PsimVector keys, PsimPivot pivot)
{
    return partition(group, keys, pivot, false); /* the keys may be on a stack, and move */
}

size_t psim_partition_own_keys(const PsimGroup *group, const PsimSort *sort, PsimPivot pivot)
{
    if (sort->options->pivot != PSIM_PIVOT_SAMPLED)
        return psim_partition_in_order(group, sort->keys, pivot);
    return partition(group, sort->keys, pivot, psim_host_can_overlap(sort->keys));
}

void psim_show_partition(const PsimGroup *group, const PsimSort *sort, int level, PsimPivot pivot)
{
    if (pivot.value == NO_PIVOT.value && pivot.share == NO_PIVOT.share)
        psim_show_keys(group, sort->keys, "level %d: partition (no keys)", level);
    else
        psim_show_keys(group, sort->keys, "level %d: partition (pivot %s)", level,
                       psim_spell_key(sort, pivot.value).text);
}

PsimEqualKeys psim_find_equal_keys(const PsimGroup *group, PsimVector keys, int64_t value)
{
    psim_charge_reads(group, keys, 2 * (uint64_t)psim_ceil_log2(keys.count + 1));
    psim_host_prefetch(keys);
    size_t first = psim_host_count_below(keys, value);
    return (PsimEqualKeys){first, psim_host_count_up_to(keys, value) - first};
}

void psim_trade_and_merge(const PsimGroup *group, PsimSort *sort, size_t cut)
{
    int partner = group->rank ^ (group->size / 2);
    bool keeps_low = group->rank < partner;
    PsimVector low = psim_head(sort->keys, cut), high = psim_tail(sort->keys, cut);
    psim_phase(group, "exchange");
    PsimVector theirs = psim_exchange_new(group, partner, keeps_low ? high : low, partner, 0);
    psim_phase(group, "merge");
    psim_replace_keys(group, sort, psim_merge(group, keeps_low ? low : high, theirs));
    psim_free(group, theirs);
}
