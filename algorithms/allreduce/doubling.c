/* Recursive doubling, or the butterfly: in round i, ranks that differ in bit i swap their sums and
 * add them, so that each holds the sum of a subcube twice as large. Ranks beyond a power of two
 * hand in their vectors first and get the result last. */
#include "algorithms/collective/steps.h"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimVector sum = call->out;
    PsimVector theirs = psim_alloc_like(group, sum, sum.count);
    psim_copy(sum, call->in);
    PsimFold fold = psim_fold(group, 0);
    psim_fold_in(group, &fold, call->op, sum);
    for (int bit = 1; !fold.rests && bit < fold.corners; bit *= 2) {
        int partner = psim_across(&fold, bit);
        psim_exchange(group, partner, sum, partner, theirs, PSIM_COLLECTIVE_TAG);
        psim_accumulate(group, call->op, sum, theirs, partner);
    }
    psim_fold_out(group, &fold, sum);
    psim_free(group, theirs);
}

static PsimFormula formula(const PsimJob *job)
{
    if (psim_p_is_power_of_two(job))
        return psim_formula_tree(job);
    uint64_t rounds = psim_log_p(job) + 1;
    return psim_formula(job, "(⌈log₂ p⌉ + 1)(α + βn)", rounds, rounds);
}

const PsimAlgorithm psim_allreduce_doubling = {
    .name = "allreduce-doubling",
    .family = &psim_allreduce_family,
    .idea = "Partners swap and add their sums across each dimension of a hypercube. Best for short "
            "vectors.",
    .cost = "log₂ p·(α + βn) if p is a power of two, otherwise (⌈log₂ p⌉ + 1)(α + βn)",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_p_log_p,
    .run.collective = allreduce,
};
