/* Rabenseifner's reduce: recursive halving leaves each rank with the sum of one p-th of the vector,
 * and a binomial gather brings these to the root by retracing the rounds. Ranks beyond a power of
 * two hand in their vectors first. */
#include "algorithms/collective/steps.h"

static void gather_parts(const PsimGroup *group, const PsimFold *fold, PsimVector sum)
{
    int root_corner = psim_corner_of(fold, fold->root);
    for (int bit = fold->corners / 2; !fold->rests && bit > 0; bit /= 2) {
        int partner = psim_across(fold, bit);
        if ((fold->corner ^ root_corner) & bit) {
            psim_send(group, partner, psim_part_held(sum, fold->corner, bit), PSIM_COLLECTIVE_TAG);
            return;
        }
        psim_recv(group, partner, psim_part_held(sum, fold->corner ^ bit, bit),
                  PSIM_COLLECTIVE_TAG);
    }
}

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimFold fold = psim_fold(group, call->root);
    PsimVector sum = psim_clone(group, call->in);
    psim_collective_phase(group, call, "reduce-scatter");
    psim_fold_in(group, &fold, call->op, sum);
    psim_halve_and_add(group, &fold, call->op, sum);
    psim_collective_phase(group, call, "gather");
    gather_parts(group, &fold, sum);
    psim_deliver_sum(group, call, sum);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimFormula cost = psim_rabenseifner_formula(job, "(2⌊log₂ p⌋ + 1)α + (3 − 2/2^⌊log₂ p⌋)βn", 1);
    return psim_p_is_power_of_two(job) ? cost : psim_may_overlap(job, cost);
}

const PsimAlgorithm psim_reduce_rabenseifner = {
    .name = "reduce-rabenseifner",
    .family = &psim_reduce_family,
    .idea = "Recursive halving sums a part on each rank, and the root gathers the parts. It nears "
            "2βn in few rounds.",
    .cost = "2α log₂ p + 2βn(p−1)/p if p is a power of two, otherwise about α + βn more",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_2p_log_p,
    .run.collective = reduce,
};
