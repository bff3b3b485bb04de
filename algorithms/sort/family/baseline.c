#include "algorithms/sort/family/baseline.h"

#include "algorithms/sort/family/family.h"

static const PsimAlgorithm sequential_sort = {
    .name = "a sequential sort",
    .family = &psim_sort_family,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT, .keys_matter = PSIM_NEVER},
    .run.sort = psim_sort_own_keys,
};

/* Nobody watches it, and the limit on time is meant for the parallel run. */
static PsimJob on_one_node(const PsimJob *parallel)
{
    PsimJob job = *parallel;
    job.machine.layout = (PsimLayout){.topology = psim_topology_find("full"), .nodes = 1};
    job.machine.uneven = (PsimUnevenness){0};
    job.placement = PSIM_PLACEMENT_IDENTITY;
    job.options.observer = NULL;
    job.options.limits.time = 0;
    job.workload.sort.keep_output = false;
    job.workload.sort.is_baseline = true;
    return job;
}

/* A baseline that passes a limit is left out, since the run itself is sound. */
static bool measure(PsimJob job, PsimTime *time, GError **error)
{
    job.workload.no_data = !psim_job_needs_data(&job);
    g_auto(PsimOutcome) outcome = {0};
    g_autoptr(GError) problem = NULL;
    if (psim_job_run(&job, &outcome, &problem)) {
        *time = outcome.result.time;
    } else if (problem->code == PSIM_ERROR_INTERRUPTED) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    return true;
}

bool psim_run_baselines(PsimTrial *trial, GError **error)
{
    const PsimJob *job = &trial->job;
    PsimSortOutcome *outcome = &trial->outcome->sort;
    if (job->workload.sort.is_baseline || psim_computing_is_free(&job->machine))
        return true;

    PsimJob best = on_one_node(job);
    best.algorithm = &sequential_sort;
    best.options.offload = false;
    best.workload.sort.local_sort = PSIM_LOCAL_QUICK;
    if (!measure(best, &outcome->sequential_time, error))
        return false;
    if (psim_ranks(job) > 1)
        return measure(on_one_node(job), &outcome->one_node_time, error);
    outcome->one_node_time = trial->outcome->result.time;
    return true;
}
