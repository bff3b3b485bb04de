/* The vector crosses the network only once for each node: it goes down a binomial tree of the
 * nodes' leaders, and each leader hands it down another on its own node.
 *
 *     between nodes    0 ───────────────→ 4
 *     within nodes     0 → 1, 2, 3        4 → 5, 6, 7
 *
 * A root that is no leader serves its own node first, and so its leader. */
#include "algorithms/collective/nodes.h"

#define COST "⌈log₂ N⌉(α + βn) + ⌈log₂ r⌉(α′ + β′n)"

static void broadcast(const PsimGroup *group, const PsimCollective *call)
{
    PsimLevels levels = psim_levels(group, call->root);
    psim_collective_phase(group, call, "within nodes");
    if (levels.local_root != 0)
        psim_broadcast(&levels.node, &psim_broadcast_binomial, call->out, levels.local_root);

    psim_collective_phase(group, call, "between nodes");
    if (levels.leads)
        psim_broadcast(&levels.leaders, &psim_broadcast_binomial, call->out, levels.root_leader);

    psim_collective_phase(group, call, "within nodes");
    if (levels.local_root == 0)
        psim_broadcast(&levels.node, &psim_broadcast_binomial, call->out, 0);
    psim_levels_free(group, &levels);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    return psim_two_level_formula(job, psim_formula_tree(&leaders), COST, 1);
}

const PsimAlgorithm psim_broadcast_two_level = {
    .name = "broadcast-two-level",
    .family = &psim_broadcast_family,
    .idea = "A binomial tree between the nodes' leaders, then one on each node. The vector enters "
            "each node once, however the ranks are mapped.",
    .cost = COST ", for N nodes of r ranks whose own link has α′ and β′",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = psim_messages_p,
    .run.collective = broadcast,
    .is_opt_in = true,
};
