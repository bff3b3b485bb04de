/* What holds for every algorithm in the registry, whatever its family. */
#include "tests/support/jobs.h"

static const int awkward_nodes[] = {1, 2, 3, 4, 7, 9, 16};
static const uint64_t awkward_sizes[] = {0, 5, 36};

static PsimJob awkward_job(const PsimAlgorithm *algorithm, const PsimMachine *machine, size_t turn)
{
    PsimJob job = lesson_job(algorithm->name, "full", machine->layout.nodes);
    job.machine.layout = machine->layout;
    job.machine.switching = turn % 2 ? PSIM_CUT_THROUGH : PSIM_STORE_AND_FORWARD;
    job.placement = turn % 5 == 0 ? PSIM_PLACEMENT_RANDOM : PSIM_PLACEMENT_AUTO;
    job.workload.keys = job.workload.bytes = awkward_sizes[turn % G_N_ELEMENTS(awkward_sizes)];
    job.workload.root = machine->layout.nodes - 1;
    job.workload.peer = 0;
    return job;
}

static void check_job(PsimJob job)
{
    job.options.stacks = PSIM_STACKS_PRIVATE;
    PsimResult result = run_job(&job).result;
    PsimPath path = result.path;
    if (path.latency + path.transfer + path.compute + path.link + path.idle != result.time)
        ck_abort_msg("the critical path has a gap in %s", job_text(&job));

    job.options.stacks = psim_ranks(&job) % 2 ? PSIM_STACKS_SHARED : PSIM_STACKS_PACKED;
    job.workload.no_data = !psim_job_needs_data(&job);
    if (run_job(&job).result.time != result.time)
        ck_abort_msg("the stacks or the data change the time of %s", job_text(&job));
}

START_TEST(it_verifies_on_every_topology)
{
    const PsimAlgorithm *algorithm = psim_algorithms[_i];
    size_t turn = 0;
    int ran = 0;
    for (const PsimTopology *const *topology = psim_topologies; *topology; topology++) {
        for (size_t i = 0; i < G_N_ELEMENTS(awkward_nodes); i++) {
            PsimMachine machine;
            if (!try_lesson_machine((*topology)->name, awkward_nodes[i], &machine))
                continue;
            PsimJob job = awkward_job(algorithm, &machine, turn++);
            if (psim_job_check(&job, NULL)) {
                check_job(job);
                ran++;
            }
        }
    }
    ck_assert_msg(ran >= 6, "%s admits only %d of the jobs", algorithm->name, ran);
}

START_TEST(it_describes_itself)
{
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++) {
        const PsimAlgorithm *algorithm = *each;
        ck_assert_ptr_eq(psim_algorithm_find(algorithm->name), algorithm);
        ck_assert_msg(algorithm->idea && algorithm->cost, "%s is unexplained", algorithm->name);
        ck_assert_msg(algorithm->messages, "%s cannot be refused up front", algorithm->name);
    }
}

void add_tests(TCase *tests)
{
    int count = 0;
    while (psim_algorithms[count])
        count++;
    tcase_add_loop_test(tests, it_verifies_on_every_topology, 0, count);
    tcase_add_test(tests, it_describes_itself);
}
