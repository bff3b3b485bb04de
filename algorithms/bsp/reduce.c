/* In each superstep the ranks that are left form groups of f, the fan-in, and put their sums to the
 * first of their group. A fan-in of p needs one barrier, but the root receives p − 1 vectors; a
 * fan-in of 2 is a binary tree, with the least h and log₂ p barriers. */
#include "algorithms/bsp/bsp.h"
#include "algorithms/collective/steps.h"

static int64_t fan_in_of(const PsimJob *job)
{
    return (int64_t)CLAMP(job->workload.fan_in, 2, PSIM_MAX_NODES);
}

static void reduce(const PsimGroup *world, const PsimCollective *call)
{
    PsimBsp bsp = psim_bsp_begin(world);
    PsimVector sum = psim_clone(world, call->in);
    int64_t fan_in = fan_in_of(bsp.job);
    int place = psim_distance_from(world, call->root);

    for (int64_t apart = 1; apart < world->size; apart *= fan_in) {
        int past_first = (int)(place % (apart * fan_in));
        psim_phase(world, "put and sync");
        if (place % apart == 0 && past_first > 0)
            psim_bsp_put(&bsp, psim_behind(world, past_first), sum);
        psim_bsp_sync(&bsp);

        psim_phase(world, "add");
        for (size_t i = 0; i < bsp.arrived; i++)
            psim_combine(world, call->op, bsp.inbox[i].vector, sum);
    }
    psim_deliver_sum(world, call, sum);
    psim_bsp_end(&bsp);
}

static uint64_t messages(const PsimJob *job)
{
    uint64_t barriers = 0;
    for (int64_t apart = 1; apart < psim_ranks(job); apart *= fan_in_of(job))
        barriers++;
    return psim_messages_p(job) + barriers * psim_messages_p_log_p(job);
}

const PsimAlgorithm psim_bsp_reduce = {
    .name = "bsp-reduce",
    .family = &psim_bsp_family,
    .idea = "Each superstep, groups of --fan-in ranks put their sums to one of them. A wide fan-in "
            "saves barriers, and a narrow one words.",
    .cost = "⌈log_f p⌉((f − 1)n + g(f − 1)n + L), for a fan-in of f and n words",
    .shape = PSIM_SHAPE_CUBE,
    .messages = messages,
    .run.collective = reduce,
};
