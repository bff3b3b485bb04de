/* Parallel sorting by regular sampling (Shi and Schaeffer). Every rank sorts its keys and offers p
 * evenly spaced ones. One rank sorts those and announces p − 1 splitters. Each rank cuts its keys
 * at the splitters, an all-to-all delivers the parts, and each merges the p runs that it got.
 * If n ≥ p³, no rank gets 2n/p keys, whatever they are. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"

static void psrs(const PsimGroup *world, PsimSort *sort)
{
    psim_sort_own_keys(world, sort);
    if (world->size == 1)
        return;

    psim_phase(world, "splitters");
    size_t shift = psim_regular_shift(world, sort);
    PsimVector splitters =
        psim_agree_on_splitters(world, sort, psim_regular_samples(world, sort->keys), shift);
    PsimBuckets parts = psim_cut_at_splitters(world, sort->keys, splitters);
    psim_free(world, splitters);

    psim_phase(world, "all-to-all");
    psim_send_buckets(world, sort, parts);
    psim_show_keys(world, sort->keys, "all-to-all");

    psim_phase(world, "merge");
    psim_merge_runs(world, sort, parts.starts, parts.number);
    psim_free_buckets(world, parts);
    psim_show_keys(world, sort->keys, "merge");
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t ranks = (uint64_t)psim_ranks(job), block = psim_block_keys(job);
    return psim_sort_formula(
        job, "sort(n/p) + γp² log p² + 2α log p + (p−1)(α + βwn/p²) + merge(n/p, p)",
        psim_sorting_time(job, block) +
            psim_moving_time(job, psim_n_log2_n(ranks * MIN(ranks, block))) +
            psim_message_time(job, 0) * 2 * psim_log_p(job) +
            psim_spreading_time(job, block * psim_key_width(job)) +
            psim_merging_time(job, block, ranks),
        "the formula assumes equal parts, and samples that cost α");
}

const PsimAlgorithm psim_sort_psrs = {
    .name = "psrs",
    .family = &psim_sort_family,
    .idea = "Nodes sort first, cut at splitters from evenly spaced samples, and merge the parts.",
    .cost = "sort(n/p) + γp² log p² + 2α log p + (p−1)(α + βwn/p²) + γ(n/p) log p",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_p_squared,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_MERGE,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = psim_all_to_all_bytes},
    .run.sort = psrs,
};
