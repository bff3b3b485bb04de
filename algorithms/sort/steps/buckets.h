/* Dealing a rank's keys into buckets, and sending each bucket to its rank. */
#ifndef PSIM_ALGORITHMS_SORT_STEPS_BUCKETS_H
#define PSIM_ALGORITHMS_SORT_STEPS_BUCKETS_H

#include "algorithms/sort/sort.h"

PSIM_BEGIN_DECLS

/* Bucket i is the rank's keys from starts[i] up to starts[i + 1]. */
typedef struct {
    size_t *starts;
    size_t number;
} PsimBuckets;

/* Its starts are not set yet. */
PsimBuckets psim_new_buckets(const PsimGroup *group, size_t number);
void psim_free_buckets(const PsimGroup *group, PsimBuckets buckets);

/* The bucket of a key, which is at that index among the rank's keys. */
typedef size_t PsimBucketRule(const void *rule, int64_t key, size_t index);

/* Rearranges the rank's keys by bucket, keeping their order within each. The caller charges for
 * it, since the rule decides what it costs. */
void psim_fill_buckets(const PsimGroup *group, PsimSort *sort, PsimBuckets buckets,
                       PsimBucketRule *bucket_of, const void *rule);

/* An all-to-all: bucket r goes to rank r. Afterwards bucket r is what came from rank r. */
void psim_send_buckets(const PsimGroup *group, PsimSort *sort, PsimBuckets buckets);

/* Fills a bucket for each rank, at so many steps a key, and sends them, as two shown phases. */
void psim_deal_to_ranks(const PsimGroup *group, PsimSort *sort, PsimBucketRule *rank_of,
                        const void *rule, int steps);

/* ---- Splitters, which give the sample sorts their buckets ---- */

/* A key with the rank and the index that it came from. Those break ties, so that splitters can cut
 * through equal keys. */
typedef struct {
    int64_t key;
    uint64_t origin;
} PsimSample;

static inline PsimSample psim_sample(int rank, int64_t key, size_t index)
{
    return (PsimSample){key, (uint64_t)rank << 40 | index};
}

static inline bool psim_sample_before(PsimSample a, PsimSample b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.origin < b.origin));
}

/* Every rank hands over its samples. The first gathers and sorts all m of them, and broadcasts
 * p − 1 splitters: those at m/p, 2m/p, ... and `shift` places further. */
PsimVector psim_agree_on_splitters(const PsimGroup *group, PsimSort *sort, PsimVector samples,
                                   size_t shift);

/* Its local steps: the first rank's choice, and showing the result as a step of the sort. */
void psim_choose_splitters(const PsimGroup *group, PsimVector all, size_t shift,
                           PsimVector splitters);
void psim_show_splitters(const PsimGroup *group, const PsimSort *sort, PsimVector splitters);

/* psim_explain_keys for samples, on a few ranks. */
void psim_explain_samples(const PsimGroup *group, const PsimSort *sort, const char *verb,
                          PsimVector samples);

/* For sorted keys: p evenly spaced samples, the shift that suits them, and the p parts, each of
 * which ends with its splitter. */
PsimVector psim_regular_samples(const PsimGroup *world, PsimVector keys);
size_t psim_regular_shift(const PsimGroup *world, const PsimSort *sort);
PsimBuckets psim_cut_at_splitters(const PsimGroup *world, PsimVector keys, PsimVector splitters);

PSIM_END_DECLS

#endif
