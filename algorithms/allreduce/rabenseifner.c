/* Rabenseifner's allreduce: recursive halving leaves each rank with the sum of one p-th of the
 * vector, and recursive doubling retraces the rounds to put them together. It moves as few bytes as
 * the ring. Ranks beyond a power of two hand in their vectors first and get the result last. */
#include "algorithms/collective/steps.h"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimFold fold = psim_fold(group, 0);
    PsimVector sum = call->out;
    psim_copy(sum, call->in);
    psim_collective_phase(group, call, "reduce-scatter");
    psim_fold_in(group, &fold, call->op, sum);
    psim_halve_and_add(group, &fold, call->op, sum);

    psim_collective_phase(group, call, "allgather");
    for (int bit = fold.corners / 2; !fold.rests && bit > 0; bit /= 2) {
        int partner = psim_across(&fold, bit);
        psim_exchange(group, partner, psim_part_held(sum, fold.corner, bit), partner,
                      psim_part_held(sum, fold.corner ^ bit, bit), PSIM_COLLECTIVE_TAG);
    }
    psim_fold_out(group, &fold, sum);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_rabenseifner_formula(job, "(2⌊log₂ p⌋ + 2)α + (4 − 2/2^⌊log₂ p⌋)βn", 2);
}

const PsimAlgorithm psim_allreduce_rabenseifner = {
    .name = "allreduce-rabenseifner",
    .family = &psim_allreduce_family,
    .idea = "Recursive halving sums a part on each rank, and recursive doubling hands the parts "
            "out. It moves the ring's bytes in far fewer rounds.",
    .cost = "2α log₂ p + 2βn(p−1)/p if p is a power of two, otherwise about 2(α + βn) more",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p_log_p,
    .run.collective = allreduce,
};
