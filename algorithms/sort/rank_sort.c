/* Rank sort. A key's position in the output is the number of keys that go before it. The blocks
 * travel round a ring, so that every process can compare its share with all keys. Then an
 * all-to-all sends each key, with its position, to the process that owns the position. */
#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"
#include "algorithms/sort/steps/ranking.h"

#define COST "γn²/p + (p−1)(α + βwn/p) + (p−1)(α + 2βwn/p²) + γn/p"

static void compare_with_all(const PsimGroup *world, PsimRanking ranking)
{
    int next = psim_ahead(world, 1), previous = psim_behind(world, 1);
    PsimVector visiting = psim_clone(world, ranking.keys);
    psim_count_before(world, ranking, visiting, 0);
    for (int round = 1; round < world->size; round++) {
        PsimVector arrived = psim_exchange_new(world, next, visiting, previous, 0);
        psim_free(world, visiting);
        visiting = arrived;
        psim_count_before(world, ranking, visiting, psim_behind(world, round) - world->rank);
    }
    psim_free(world, visiting);
}

static void send_to_positions(const PsimGroup *world, PsimSort *sort, PsimRanking ranking)
{
    PsimVector pairs = psim_pair_with_positions(world, ranking);
    PsimBuckets parts = psim_new_buckets(world, (size_t)world->size);
    for (int rank = 0; rank < world->size; rank++)
        parts.starts[rank] = psim_ranked_before(sort, ranking, psim_share_start(world, sort, rank));
    parts.starts[parts.number] = pairs.count;
    PsimVector arrived =
        psim_alltoall_new(world, psim_unequal_blocks(world, pairs, NULL, parts.starts), NULL);
    psim_free_buckets(world, parts);
    psim_free(world, pairs);
    psim_place_keys(world, sort, arrived, psim_share_start(world, sort, world->rank));
}

static void rank_sort(const PsimGroup *world, PsimSort *sort)
{
    PsimRanking ranking = psim_new_ranking(world, sort, psim_block_to_compare(world, sort));
    psim_phase(world, "compare");
    compare_with_all(world, ranking);
    psim_show_ranking(world, sort, ranking, "count smaller");

    psim_phase(world, "place");
    send_to_positions(world, sort, ranking);
    psim_free_ranking(world, ranking);
    psim_show_keys(world, sort->keys, "place");
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t block = psim_block_keys(job), others = (uint64_t)psim_ranks(job) - 1;
    return psim_sort_formula(
        job, COST,
        psim_reading_time(job, psim_multiply_counts(block, job->workload.keys)) +
            others * psim_sending_time(job, block) +
            psim_spreading_time(job, 2 * block * psim_key_width(job)) +
            psim_moving_time(job, block),
        "the formula assumes that keys spread evenly over the nodes");
}

static uint64_t messages(const PsimJob *job)
{
    return 2 * psim_messages_p_squared(job);
}

static uint64_t extra_bytes(const PsimJob *job)
{
    return psim_all_to_all_bytes(job) + 5 * job->workload.keys * psim_key_width(job);
}

const PsimAlgorithm psim_sort_rank_sort = {
    .name = "rank-sort",
    .family = &psim_sort_family,
    .idea = "Each node finds its keys' positions by comparing them with all keys.",
    .cost = COST,
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = messages,
    .sort = {.keys_matter = PSIM_IN_PARALLEL, .extra_bytes = extra_bytes, .rounds = psim_p_rounds},
    .run.sort = rank_sort,
};
