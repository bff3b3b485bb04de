/* Rank sort on a grid of r × r processes, whose diagonal holds the keys in r blocks. Each block is
 * broadcast along its row and its column, so process (i, j) can compare block i with block j. Trees
 * sum the counts along each row and hand the positions back. Process (i, j) then has the keys of
 * block i that belong in block j, and a tree gathers those along its column. With n² processes each
 * makes one comparison, and the time is logarithmic. */
#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/ranking.h"

#define COST "γn²/p + log √p (5α + 4βwn/√p + γn/√p) + (2βw + γ)n/√p"

static int side_of(int ranks)
{
    return (int)psim_floor_sqrt((PsimWide)ranks);
}

static void rank_sort(const PsimGroup *world, PsimSort *sort)
{
    PsimRankGrid grid = psim_rank_grid(world);
    int i = grid.column.rank, j = grid.row.rank;

    psim_phase(world, "broadcast");
    PsimVector own = psim_block_to_compare(world, sort);
    PsimRanking ranking = psim_new_ranking(world, sort, psim_broadcast_new(&grid.row, own, i));
    PsimVector others = psim_broadcast_new(&grid.column, own, j);
    psim_free(world, own);

    psim_phase(world, "compare");
    psim_count_before(world, ranking, others, j - i);
    psim_free(world, others);
    psim_show_ranking(world, sort, ranking, "compare");

    psim_phase(world, "sum the counts");
    psim_allreduce(&grid.row, &psim_allreduce_tree, ranking.counts, ranking.counts,
                   psim_counter_sum(ranking.counts));
    psim_show_ranking(world, sort, ranking, "sum the rows");

    psim_phase(world, "place");
    size_t first = psim_ranked_before(sort, ranking, psim_share_start(&grid.row, sort, j));
    size_t end = psim_ranked_before(sort, ranking, psim_share_start(&grid.row, sort, j + 1));
    PsimVector pairs = psim_pair_with_positions(
        world, (PsimRanking){psim_slice(ranking.keys, first, end - first),
                             psim_slice(ranking.counts, first, end - first)});
    psim_free_ranking(world, ranking);
    psim_place_keys(world, sort, psim_gather_new(&grid.column, pairs, j),
                    psim_share_start(&grid.row, sort, j));
    psim_free(world, pairs);
    psim_show_keys(world, sort->keys, "place");
}

/* The ranks on the diagonal are 0, r + 1, 2(r + 1), ... */
static uint64_t on_the_diagonal(const PsimJob *job, int rank)
{
    size_t side = (size_t)side_of(psim_ranks(job));
    return psim_piece_start(job->workload.keys, ((size_t)rank + side) / (side + 1), side);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t side = (uint64_t)side_of(psim_ranks(job)), block = on_the_diagonal(job, 1);
    uint64_t levels = (uint64_t)psim_ceil_log2(side);
    PsimWide gathering = (PsimWide)psim_cost(
        job, levels, (PsimWide)2 * block * psim_key_width(job) * (side - 1), side);
    return psim_sort_formula(
        job, COST,
        psim_reading_time(job, psim_multiply_counts(block, block)) +
            levels * (4 * psim_sending_time(job, block) + psim_moving_time(job, block)) +
            gathering + psim_moving_time(job, block),
        "the formula assumes full trees, and keys that spread evenly");
}

static uint64_t messages(const PsimJob *job)
{
    return 5 * psim_messages_p(job);
}

/* Every rank of a row has the block, its counts, another block and a sum on its way. */
static uint64_t extra_bytes(const PsimJob *job)
{
    return 4 * job->workload.keys * psim_key_width(job) * (uint64_t)side_of(psim_ranks(job));
}

const PsimAlgorithm psim_sort_rank_grid = {
    .name = "rank-grid",
    .family = &psim_sort_family,
    .idea = "Node (i, j) of a grid compares block i with block j, and trees sum the counts. With "
            "n² nodes it takes logarithmic time.",
    .cost = COST,
    .nodes = &psim_square_nodes,
    .shape = PSIM_SHAPE_GRID,
    .formula = formula,
    .messages = messages,
    .sort = {.keys_matter = PSIM_IN_PARALLEL,
             .first_key = on_the_diagonal,
             .extra_bytes = extra_bytes},
    .run.sort = rank_sort,
};
