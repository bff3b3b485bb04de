/* Every rank keeps two sums: the total of its subcube, and the part of that which lies below it. In
 * round i it swaps totals with the rank that differs in bit i; a total from below also adds to its
 * prefix. A rank without a partner skips the round, as nobody above it will need its total. */
#include "algorithms/collective/steps.h"

static void scan(const PsimGroup *group, const PsimCollective *call)
{
    PsimVector total = psim_clone(group, call->in);
    PsimVector theirs = psim_alloc_like(group, total, total.count);
    bool has_prefix = !call->exclusive;
    if (has_prefix)
        psim_copy(call->out, call->in);

    for (int bit = 1; bit < group->size; bit *= 2) {
        int partner = group->rank ^ bit;
        if (partner >= group->size)
            continue;
        psim_exchange(group, partner, total, partner, theirs, PSIM_COLLECTIVE_TAG);
        if (partner < group->rank) {
            if (has_prefix)
                psim_combine(group, call->op, theirs, call->out);
            else
                psim_copy(call->out, theirs);
            has_prefix = true;
        }
        if (2 * bit < group->size) /* after the last round, nobody needs the total */
            psim_accumulate(group, call->op, total, theirs, partner);
    }
    psim_free(group, total);
    psim_free(group, theirs);
}

const PsimAlgorithm psim_scan_doubling = {
    .name = "scan-doubling",
    .family = &psim_scan_family,
    .idea = "Partners swap subcube totals across each dimension, and add those from below to their "
            "prefix.",
    .cost = "⌈log₂ p⌉(α + βn)",
    .shape = PSIM_SHAPE_CUBE,
    .formula = psim_formula_tree,
    .messages = psim_messages_p_log_p,
    .run.collective = scan,
};
