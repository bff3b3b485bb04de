/* In recursive doubling, all of a node's ranks send whole vectors through its card at once. Here
 * each node first sums its own at its leader, only the leaders cross the network, and each then
 * hands the result to its node. */
#include "algorithms/collective/nodes.h"

#define COST "2⌈log₂ r⌉(α′ + β′n) + log₂ N·(α + βn)"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimLevels levels = psim_levels(group, 0);
    psim_collective_phase(group, call, "reduce within nodes");
    psim_reduce(&levels.node, &psim_reduce_binomial, call->in, call->out, call->op, 0);
    psim_collective_phase(group, call, "between nodes");
    if (levels.leads)
        psim_allreduce(&levels.leaders, &psim_allreduce_doubling, call->out, call->out, call->op);
    psim_collective_phase(group, call, "broadcast within nodes");
    psim_broadcast(&levels.node, &psim_broadcast_binomial, call->out, 0);
    psim_levels_free(group, &levels);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    const char *text =
        psim_p_is_power_of_two(&leaders) ? COST : "2⌈log₂ r⌉(α′ + β′n) + (⌈log₂ N⌉ + 1)(α + βn)";
    return psim_two_level_formula(job, psim_allreduce_doubling.formula(&leaders), text, 2);
}

static uint64_t messages(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    return psim_messages_2p(job) - psim_messages_2p(&leaders) + psim_messages_p_log_p(&leaders);
}

const PsimAlgorithm psim_allreduce_two_level = {
    .name = "allreduce-two-level",
    .family = &psim_allreduce_family,
    .idea = "Each node sums at its leader, the leaders use recursive doubling, and each hands the "
            "result on. Best for short vectors on nodes with many ranks.",
    .cost = COST ", for N nodes of r ranks whose own link has α′ and β′",
    .shape = PSIM_SHAPE_CUBE,
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .messages = messages,
    .run.collective = allreduce,
    .is_opt_in = true,
};
