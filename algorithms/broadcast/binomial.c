/* Every rank that has the vector passes it on, so their number doubles in each round. A rank
 * receives across its lowest set bit, and then sends across each lower bit. The child with the
 * largest subtree goes first, since it has the most left to do.
 *
 *     round 1    0 ───────────────→ 4
 *     round 2    0 ─────→ 2         4 ─────→ 6
 *     round 3    0 → 1    2 → 3     4 → 5    6 → 7
 *
 * The numbers are places in the tree, which are the ranks themselves when the root is rank 0. */
#include "algorithms/collective/steps.h"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    int root = call->root, me = psim_binomial_place(group, root);
    PsimVector vector = call->out;
    int mask = 1;
    while (mask < group->size && (me & mask) == 0)
        mask *= 2;
    if (me != 0)
        psim_recv(group, psim_binomial_rank(group, root, me - mask), vector, PSIM_COLLECTIVE_TAG);

    for (mask /= 2; mask > 0; mask /= 2)
        if (me + mask < group->size)
            psim_send(group, psim_binomial_rank(group, root, me + mask), vector,
                      PSIM_COLLECTIVE_TAG);
}

const PsimAlgorithm psim_broadcast_binomial = {
    .name = "broadcast-binomial",
    .family = &psim_broadcast_family,
    .idea = "Every rank that has the vector passes it on, doubling their number each round. Best "
            "for short vectors.",
    .cost = "⌈log₂ p⌉(α + βn)",
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_formula_tree,
    .messages = psim_messages_p,
    .run.collective = broadcast,
};
