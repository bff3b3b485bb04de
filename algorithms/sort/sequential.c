/* The sort that --local-sort names, by itself on one node. Of a few keys it shows every pass. */
#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/passes.h"

#define COST "sort(n)"

static void sequential(const PsimGroup *world, PsimSort *sort)
{
    if (!sort->keys.data || sort->keys.count < 2 || sort->keys.count > PSIM_FEW_KEYS) {
        psim_sort_own_keys(world, sort);
        return;
    }
    PsimVector input = psim_clone(world, sort->keys);
    psim_phase(world, "local sort");
    psim_local_sort(world, sort, sort->keys);
    psim_show_passes(world, sort, input);
    psim_free(world, input);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_sort_formula(job, COST, psim_sorting_time(job, job->workload.keys), NULL);
}

static uint64_t no_messages(G_GNUC_UNUSED const PsimJob *job)
{
    return 0;
}

const PsimAlgorithm psim_sort_sequential = {
    .name = "sequential",
    .family = &psim_sort_family,
    .idea = "One node sorts all keys by the method that --local-sort names.",
    .cost = COST,
    .nodes = &psim_one_node,
    .formula = formula,
    .messages = no_messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_PIVOT, .keys_matter = PSIM_NEVER},
    .run.sort = sequential,
};
