/* In each round, half of the ranks that are left send their partial sums to the other half and drop
 * out: those whose bit for that round is set. Every round still carries the whole vector.
 *
 *     round 1    0 ← 1    2 ← 3     4 ← 5    6 ← 7
 *     round 2    0 ←───── 2         4 ←───── 6
 *     round 3    0 ←─────────────── 4
 *
 * The numbers are places in the tree, which are the ranks themselves when the root is rank 0. */
#include "algorithms/collective/steps.h"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    int root = call->root, me = psim_binomial_place(group, root);
    PsimVector sum = psim_clone(group, call->in);
    for (int mask = 1; mask < group->size; mask *= 2) {
        if (me & mask) {
            psim_send(group, psim_binomial_rank(group, root, me - mask), sum, PSIM_COLLECTIVE_TAG);
            break;
        }
        if (me + mask < group->size)
            psim_recv_and_add(group, call->op, psim_binomial_rank(group, root, me + mask), sum);
    }
    psim_deliver_sum(group, call, sum);
}

const PsimAlgorithm psim_reduce_binomial = {
    .name = "reduce-binomial",
    .family = &psim_reduce_family,
    .idea = "Half of the ranks that are left hand their sums to the other half each round. Best "
            "for short vectors.",
    .cost = "⌈log₂ p⌉(α + βn)",
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_formula_tree,
    .messages = psim_messages_p,
    .run.collective = reduce,
};
