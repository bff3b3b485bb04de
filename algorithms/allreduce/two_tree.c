/* The double binary tree, as GPU libraries use it between nodes: the pieces are summed up two trees
 * and sent back down them. It moves 2βn like the ring, but pays α for log₂ N levels and not for N
 * ranks. On a node with several ranks, one leads the others. */
#include "algorithms/collective/nodes.h"
#include "algorithms/collective/pipeline.h"

static void allreduce(const PsimGroup *group, const PsimCollective *call)
{
    PsimLevels levels = psim_levels(group, 0);
    PsimCollective sums = {
        .in = call->out, .out = call->out, .op = call->op, .pieces = call->pieces};
    psim_collective_phase(group, call, "reduce");
    psim_reduce(&levels.node, &psim_reduce_binomial, call->in, call->out, call->op, 0);
    if (levels.leads)
        psim_reduce_two_tree.run.collective(&levels.leaders, &sums);
    psim_collective_phase(group, call, "broadcast");
    if (levels.leads)
        psim_broadcast_two_tree.run.collective(&levels.leaders, &sums);
    psim_broadcast(&levels.node, &psim_broadcast_binomial, call->out, 0);
    psim_levels_free(group, &levels);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    PsimFormula both_ways = psim_two_trees_formula(&leaders);
    both_ways.text = "2 × broadcast-two-tree";
    both_ways.time = psim_time_clamp(2 * (PsimWide)both_ways.time);
    return psim_two_level_formula(job, both_ways,
                                  "2⌈log₂ r⌉(α′ + β′n) + 2 × broadcast-two-tree on N", 2);
}

static uint64_t pieces(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    return psim_two_trees_pieces(&leaders);
}

static uint64_t messages(const PsimJob *job)
{
    PsimJob leaders = psim_leaders_job(job);
    return psim_add_counts(psim_multiply_counts(2, psim_messages_p_pieces(&leaders)),
                           psim_messages_2p(job) - psim_messages_2p(&leaders));
}

const PsimAlgorithm psim_allreduce_two_tree = {
    .name = "allreduce-two-tree",
    .family = &psim_allreduce_family,
    .idea = "The pieces are summed up two binary trees of the nodes, and sent back down them. It "
            "nears 2βn for any p, with few start-ups.",
    .cost = "about 2(k + 2 log₂ p)(α + βn/k), with one rank on each node",
    .restriction = "the operator must be commutative",
    .unfit_for = PSIM_NOT_COMMUTATIVE,
    .formula = formula,
    .default_pieces = pieces,
    .messages = messages,
    .run.collective = allreduce,
    .is_opt_in = true,
};
