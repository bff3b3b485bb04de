/* Recursive halving: from the highest bit down, a rank gives its partner the sums of the blocks
 * that belong to the partner's half of the cube, and adds what it gets to those of its own half.
 * Ranks beyond a power of two hand in their vectors first and get their blocks last. */
#include "algorithms/collective/steps.h"

/* The sums for the subcube of `size` corners around a corner. */
static PsimVector sums_for(const PsimFold *fold, const PsimBlocks *blocks, PsimVector sums,
                           int corner, int size)
{
    int first = psim_first_rank_of(fold, corner & -size);
    int end = psim_first_rank_of(fold, (corner & -size) + size);
    return psim_packed_run(blocks, sums, 0, (PsimRun){first, end - first});
}

static void reduce_scatter(const PsimGroup *group, const PsimCollective *call)
{
    const PsimBlocks *blocks = call->in_blocks;
    PsimVector sums = psim_pack(group, blocks, (PsimRun){0, group->size});
    PsimFold fold = psim_fold(group, 0);
    psim_fold_in(group, &fold, call->op, sums);
    for (int bit = fold.corners / 2; !fold.rests && bit > 0; bit /= 2) {
        int partner = psim_across(&fold, bit);
        PsimVector theirs = sums_for(&fold, blocks, sums, fold.corner ^ bit, bit);
        PsimVector mine = sums_for(&fold, blocks, sums, fold.corner, bit);
        psim_exchange_and_add(group, call->op, partner, theirs, partner, mine);
    }
    if (fold.partner != PSIM_NOBODY) {
        int resting = fold.rests ? group->rank : fold.partner;
        psim_fold_out(group, &fold, psim_packed_run(blocks, sums, 0, (PsimRun){resting, 1}));
    }
    psim_keep(group, call->out, psim_packed_run(blocks, sums, 0, (PsimRun){group->rank, 1}));
    psim_free(group, sums);
}

/* Rank 0 is the slowest. It takes in p blocks from its pair and sends one back at the end, and in
 * each round the larger half is the one that it keeps, since the pairs come first. */
static PsimFormula formula(const PsimJob *job)
{
    if (psim_p_is_power_of_two(job))
        return psim_formula_tree_blocks(job);
    PsimFold fold = psim_fold(&(PsimGroup){.size = psim_ranks(job)}, 0);
    uint64_t blocks = (uint64_t)psim_ranks(job) + 1;
    for (int kept = fold.corners / 2; kept > 0; kept /= 2)
        blocks += (uint64_t)psim_first_rank_of(&fold, kept);
    return psim_formula(job, "(⌈log₂ p⌉ + 1)α + βb·(p + 1 + the halves that rank 0 keeps)",
                        psim_log_p(job) + 1, blocks);
}

const PsimAlgorithm psim_reduce_scatter_halving = {
    .name = "reduce-scatter-halving",
    .family = &psim_reduce_scatter_family,
    .idea = "Partners swap and add half of what is left across each dimension of a hypercube.",
    .cost = "α log₂ p + (p−1)βb if p is a power of two, otherwise (⌈log₂ p⌉ + 1)α and about 2pβb",
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = psim_messages_p_log_p,
    .run.collective = reduce_scatter,
};
