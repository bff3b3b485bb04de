/* Every collective, run as a job, gives the right result and says what it cost. */
#include "tests/collectives/collectives.h"
#include "tests/support/command.h"

/* ---- Right results ---- */

START_TEST(any_nodes_root_and_size)
{
    static const uint64_t sizes[] = {0, 1, 6, 20, 104, 1001};
    const PsimAlgorithm *algorithm = collective(_i);
    for (int p = 1; p <= 17; p++) {
        if (!psim_collective_fits(algorithm, p, 0))
            continue;
        PsimJob job = lesson_job(algorithm->name, "full", p);
        for (int run = 0; run < MAX(roots_of(algorithm, p), (int)G_N_ELEMENTS(sizes)); run++) {
            job.workload.root = run % p;
            job.workload.bytes = sizes[(size_t)(run + p) % G_N_ELEMENTS(sizes)];
            job.workload.pieces = (uint64_t)run % 5 * 2 + (uint64_t)p % 2;
            job.workload.iterations = 1 + (uint64_t)run % 2;
            run_job(&job);
        }
    }
}
END_TEST

START_TEST(every_topology_switching_and_placement)
{
    static const int sizes[] = {6, 9, 16};
    int run = 0;
    for (const PsimTopology *const *topology = psim_topologies; *topology; topology++) {
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
            int p = sizes[i / 2];
            PsimJob job = lesson_job(collective(_i)->name, "full", p);
            if (!psim_collective_fits(job.algorithm, p, 0) ||
                !try_lesson_machine((*topology)->name, p, &job.machine))
                continue;
            if (i % 2)
                job.machine.switching = PSIM_CUT_THROUGH;
            job.machine.node.op_cost = (PsimRatio){PSIM_NS, 1};
            job.placement = run % 3 == 2 ? PSIM_PLACEMENT_RANDOM : PSIM_PLACEMENT_AUTO;
            job.options.stacks = run % 5 < 2 ? PSIM_STACKS_PRIVATE : PSIM_STACKS_SHARED;
            job.workload.root = run++ % p;
            job.workload.bytes = 200;
            job.workload.pieces = 3;
            PsimOutcome outcome = run_job(&job);
            ck_assert_int_eq(outcome.verdict, PSIM_VERIFIED);
            ck_assert_int_ge(outcome.result.time, outcome.lower_bound.time);
        }
    }
    ck_assert_int_ge(run, 10);
}
END_TEST

START_TEST(any_mapping_onto_a_cluster)
{
    for (int p = 1; p <= 18; p++) {
        for (int run = 0; run < 6 && psim_collective_fits(collective(_i), p, 0); run++) {
            PsimJob job = lesson_job(collective(_i)->name, "full", p);
            make_cluster(&job, 3 + run % 2, run / 2);
            job.placement = p % 3 == 0 ? PSIM_PLACEMENT_RANDOM : PSIM_PLACEMENT_AUTO;
            job.workload.root = (5 * run + 1) % p;
            job.workload.bytes = run % 3 == 0 ? 24 : 440;
            job.workload.iterations = 1 + (uint64_t)p % 2;
            ck_assert_int_eq(run_job(&job).verdict, PSIM_VERIFIED);
        }
    }
}
END_TEST

/* ---- Wrong results ---- */

static const PsimAlgorithm *sound;
static int calls_left;

static void do_nothing(G_GNUC_UNUSED const PsimGroup *group,
                       G_GNUC_UNUSED const PsimCollective *call)
{
}

static void work_only_once(const PsimGroup *group, const PsimCollective *call)
{
    if (calls_left-- > 0)
        sound->run.collective(group, call);
}

static void flip_the_last_bit(const PsimGroup *group, const PsimCollective *call)
{
    sound->run.collective(group, call);
    if (group->rank == group->size - 1)
        ((char *)call->out.data)[psim_bytes(call->out) - 1] ^= 1;
}

/* Every byte arrives, but ranks 0 and 1 play each other's parts. */
static void swap_two_ranks(const PsimGroup *group, const PsimCollective *call)
{
    static const int members[] = {1, 0, 2, 3};
    PsimGroup swapped = *group;
    swapped.members = members;
    swapped.rank = members[group->rank];
    sound->run.collective(&swapped, call);
}

/* A barrier in which the ranks wait for rank 0 alone. */
static void release_only(const PsimGroup *group, G_GNUC_UNUSED const PsimCollective *call)
{
    psim_broadcast(group, &psim_broadcast_binomial, PSIM_EMPTY, 0);
}

static void expect_fault(void (*broken)(const PsimGroup *, const PsimCollective *),
                         const char *fault)
{
    PsimAlgorithm algorithm = *sound;
    algorithm.run.collective = broken;
    PsimJob job = lesson_job(sound->name, "full", 4);
    job.algorithm = &algorithm;
    job.workload.bytes = 12;
    job.workload.root = 3;
    job.workload.iterations = 2;
    calls_left = 4;
    g_auto(PsimOutcome) outcome = {0};
    ck_assert(psim_job_run(&job, &outcome, NULL));
    ck_assert_msg(outcome.verdict == PSIM_WRONG, "a broken %s passed", sound->name);
    assert_contains(outcome.fault, fault);
}

START_TEST(broken_algorithms_are_caught)
{
    sound = collective(_i);
    const PsimFamily *family = sound->family;
    if (family == &psim_barrier_family) {
        expect_fault(do_nothing, "left the barrier before");
        expect_fault(release_only, "left the barrier before rank 1 entered");
        return;
    }
    expect_fault(do_nothing, "is wrong, first at byte 0");
    expect_fault(flip_the_last_bit, "on rank 3 is wrong");
    if (family != &psim_scan_family) /* where rank 0 needs no other, and starts again alone */
        expect_fault(work_only_once, "is wrong, first at byte 0");
    if (family != &psim_broadcast_family && family != &psim_reduce_family &&
        family != &psim_allreduce_family)
        expect_fault(swap_two_ranks, "is wrong");
}
END_TEST

/* ---- The host's memory ---- */

/* A job keeps its data if the family's estimate fits, so that must be enough, time after time. */
START_TEST(data_fit_in_the_memory_announced)
{
    int p = psim_collective_fits(collective(_i), 13, 0) ? 13 : 16;
    PsimJob job = lesson_job(collective(_i)->name, "full", p);
    if (!job.algorithm->family->data_bytes)
        return;
    job.workload.bytes = 16000;
    job.workload.root = 5;
    job.workload.iterations = 4;
    job.options.limits.memory =
        psim_job_base_memory(&job) + job.algorithm->family->data_bytes(&job);
    ck_assert_int_eq(run_job(&job).verdict, PSIM_VERIFIED);
}
END_TEST

/* Those that send p² messages would take seconds, so they get fewer nodes. */
START_TEST(on_sizes_only_memory_is_constant_for_each_node)
{
    PsimJob job = sized_job(collective(_i)->name, "full", 4096, 1000000);
    job.workload.pieces = 2;
    while (job.algorithm->messages(&job) > 150000)
        job.machine = lesson_machine("full", psim_ranks(&job) / 2);
    job.options.limits.memory = psim_job_base_memory(&job) + 512 * (uint64_t)psim_ranks(&job);
    PsimOutcome outcome = run_job(&job);
    ck_assert_int_ge(outcome.result.time, outcome.lower_bound.time);
}
END_TEST

/* ---- As the user sees it ---- */

static const struct {
    const char *arguments, *line;
} reports[] = {
    {"--algo reduce-binomial --bytes 8MB", "⌈log₂ p⌉(α + βn) = 2.46 ms, exactly as simulated\n"},
    {"--algo reduce-binomial --bytes 8MB", "lower bound  max(⌈log₂ p⌉α, βn) = 800 µs\n"},
    {"hypercube64 --algo reduce-binomial --bytes 8kB", "difference   7.2 µs more: computing\n"},
    {"--topology ring -p 4 --algo reduce-linear --bytes 0",
     "more: longer routes (1.33 hops a message)"},
    {"--topology ring --switching cut-through --algo alltoall-pairwise",
     "more: waiting for ports or channels\n"},
    {"--algo allreduce-ring --bytes 8", "more: the vector does not divide evenly"},
    {"--algo scan-linear --iterations 2",
     "less: an iteration starts before the last has ended everywhere\n"},
    {"--algo scan-linear --bandwidth 3GB/s --bytes 1", "each transfer is rounded to a picosecond"},
    {"--algo broadcast-esbt -p 1024 --bytes 8MB --no-data", "k = 20 pieces"},
    {"--algo reduce-linear,reduce-binomial", "\n1  reduce-binomial "},
    {"--algo allgather -p 6",
     "skipped      allgather-doubling: p must be a power of two, not 6: use 4 or 8 nodes\n"},
    {"--algo scan-linear -p 1", "(p−1)(α + βn), but one node sends nothing\n\n"},
    {"--algo barrier-linear -p 5042", "result       not verified, as a rehearsal"},
    {"list algorithms", "in jumps of 1, 2, 4, … ranks"},
    {"hypercube64 --algo allreduce --bytes 8kB", " 124.8 µs (a) "},
    {"hypercube64 --algo allreduce --bytes 8kB", "difference   (a) computing\n"},
    {"describe reduce-esbt", "p must be a power of two; the operator must be commutative"},
};

START_TEST(reports_explain_the_time)
{
    const char *out = output_of("psim %s", reports[_i].arguments);
    assert_contains(out, reports[_i].line);
}
END_TEST

START_TEST(a_refusal_names_the_alternatives)
{
    const PsimAlgorithm *algorithm = collective(_i);
    if (!algorithm->nodes)
        return;
    const char *complaint = error_of(2, "psim --algo %s -p 12", algorithm->name);
    assert_contains(complaint, "use 8 or 16 nodes");
    for (int i = 0; collective(i); i++)
        if (collective(i)->family == algorithm->family && !collective(i)->nodes)
            assert_contains(complaint, collective(i)->name);
}
END_TEST

START_TEST(the_manual_lists_every_algorithm)
{
    const char *manual = file_contents(source_path("docs/collectives.md"));
    for (int i = 0; collective(i); i++) {
        const char *name = keep(g_strdup_printf("`%s`", collective(i)->name));
        assert_contains(manual, name);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    int count = count_collectives();
    tcase_add_loop_test(tests, any_nodes_root_and_size, 0, count);
    tcase_add_loop_test(tests, every_topology_switching_and_placement, 0, count);
    tcase_add_loop_test(tests, any_mapping_onto_a_cluster, 0, count);
    tcase_add_loop_test(tests, broken_algorithms_are_caught, 0, count);
    tcase_add_loop_test(tests, data_fit_in_the_memory_announced, 0, count);
    tcase_add_loop_test(tests, on_sizes_only_memory_is_constant_for_each_node, 0, count);
    tcase_add_loop_test(tests, reports_explain_the_time, 0, G_N_ELEMENTS(reports));
    tcase_add_loop_test(tests, a_refusal_names_the_alternatives, 0, count);
    tcase_add_test(tests, the_manual_lists_every_algorithm);
}
