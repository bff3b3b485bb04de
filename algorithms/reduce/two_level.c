/* Each node sums its own ranks' vectors at its leader, and the leaders sum those up a binomial
 * tree, so that only one vector leaves each node.
 *
 *     within nodes     0 ← 1, 2, 3        4 ← 5, 6, 7
 *     between nodes    0 ←─────────────── 4
 *
 * A root that is no leader sums its own node last, when its leader has the rest. */
#include "algorithms/collective/nodes.h"

#define COST "⌈log₂ r⌉(α′ + β′n) + ⌈log₂ N⌉(α + βn)"

static void reduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimLevels levels = psim_levels(group, call->root);
    bool has_neighbours = levels.node.size > 1;
    PsimVector sum = has_neighbours ? psim_clone(group, call->in) : call->in;
    psim_collective_phase(group, call, "within nodes");
    if (has_neighbours && levels.local_root == 0)
        psim_reduce(&levels.node, &psim_reduce_binomial, sum, sum, call->op, 0);

    psim_collective_phase(group, call, "between nodes");
    if (levels.leads)
        psim_reduce(&levels.leaders, &psim_reduce_binomial, sum,
                    levels.local_root == 0 ? call->out : sum, call->op, levels.root_leader);

    psim_collective_phase(group, call, "within nodes");
    if (levels.local_root != 0)
        psim_reduce(&levels.node, &psim_reduce_binomial, sum, call->out, call->op,
                    levels.local_root);
    if (has_neighbours)
        psim_free(group, sum);
    psim_levels_free(group, &levels);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    return psim_two_level_formula(job, psim_formula_tree(&leaders), COST, 1);
}

const PsimAlgorithm psim_reduce_two_level = {
    .name = "reduce-two-level",
    .family = &psim_reduce_family,
    .idea = "A binomial tree on each node, then one between the nodes' leaders. One vector leaves "
            "each node, however the ranks are mapped.",
    .cost = COST ", for N nodes of r ranks whose own link has α′ and β′",
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = psim_messages_p,
    .run.collective = reduce,
    .is_opt_in = true,
};
