/* Barrier: no rank leaves before every rank has entered.
 *
 * In the timed run all ranks enter at once, which proves nothing. So the algorithm is verified in a
 * second run, on a network that costs nothing, in which one rank after another arrives late. */
#include "algorithms/collective/trial.h"

/* Fewer ranks take a turn at being late where all would need more messages than this. */
enum { MOST_CHECK_MESSAGES = 1 << 16 };

typedef struct {
    PsimTrial *trial;
    int turns;
} LateArrivals;

static void arrive_late(const PsimGroup *world, void *argument)
{
    const LateArrivals *check = argument;
    for (int turn = 1; turn <= check->turns; turn++) {
        int late = (int)((int64_t)turn * world->size / check->turns) - 1;
        PsimTime arrival = turn;
        if (world->rank == late && psim_now(world) < arrival)
            psim_sleep(world, arrival - psim_now(world));
        psim_barrier(world, check->trial->job.algorithm);
        if (psim_now(world) < arrival)
            psim_trial_failed(check->trial, "rank %d left the barrier before rank %d entered it",
                              world->rank, late);
    }
}

static bool verify(PsimTrial *trial, GError **error)
{
    const PsimJob *job = &trial->job;
    uint64_t affordable = MOST_CHECK_MESSAGES / (psim_messages_p_log_p(job) + 1);
    LateArrivals check = {trial, (int)MIN(affordable, psim_messages_p(job))};
    if (job->workload.no_data)
        return true;
    if (check.turns == 0) {
        trial->outcome->too_slow =
            "a rehearsal with late ranks would take too long on so many nodes";
        return true;
    }

    PsimMachine machine = {.layout = {psim_topology_find("full"), .nodes = psim_ranks(job)}};
    PsimRunOptions options = {.stacks = job->options.stacks, .stack_size = job->options.stack_size};
    PsimResult result = {0};
    g_autoptr(PsimSimulation) simulation = psim_simulation_new(&machine, NULL, &options, error);
    bool ran = simulation && psim_simulation_run(simulation, arrive_late, &check, &result, error);
    psim_result_clear(&result);
    if (ran)
        psim_trial_passed(trial, check.turns == psim_ranks(job)
                                     ? "whichever rank came late, no rank left before it"
                                     : "for a sample of ranks that came late, no rank left early");
    return ran;
}

static PsimFormula lower_bound(const PsimJob *job)
{
    return psim_formula(job, "⌈log₂ p⌉α", psim_log_p(job), 0);
}

const PsimFamily psim_barrier_family = {
    .name = "barrier",
    .summary = "no rank goes on until all have arrived",
    .sized_in = PSIM_UNSIZED,
    PSIM_COLLECTIVE_TRIAL(NULL),
    .conclude = verify,
    .lower_bound = lower_bound,
};
