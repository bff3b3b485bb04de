/* The roofline, the accelerator, what bounds a run, and --what-if. */
#include "tests/computing/computing.h"

#define ON_LESSON_NODE " -p 1 --node-rate 4Top/s --node-memory-bandwidth "

static const struct {
    const char *flags;
    int64_t bytes, ops, memory, compute;
    const char *bound;
} lesson[] = {
    {"vector-add -n 1M" ON_LESSON_NODE "200GB/s", 12000000, 1000000, 60000000, 250000,
     "\"memory\""},
    {"vector-add -n 1M" ON_LESSON_NODE "800GB/s", 12000000, 1000000, 15000000, 250000,
     "\"memory\""},
    {"matmul -n 500" ON_LESSON_NODE "200GB/s", 3000000, 250000000, 15000000, 62500000,
     "\"compute\""},
    {"matmul --no-data" ON_LESSON_NODE "800GB/s", 3000000, 250000000, 3750000, 62500000,
     "\"compute\""},
};

START_TEST(the_lessons_table_is_exact)
{
    const char *json = json_of("--algo %s", lesson[_i].flags);
    assert_integer(json, "memory_bytes", lesson[_i].bytes);
    assert_integer(json, "ops", lesson[_i].ops);
    assert_integer(json, "memory_ps", lesson[_i].memory);
    assert_integer(json, "ops_ps", lesson[_i].compute);
    assert_integer(json, "time_ps", MAX(lesson[_i].memory, lesson[_i].compute));
    assert_field(json, "bound", lesson[_i].bound);
    assert_field(json, "limited_by", lesson[_i].bound);
    assert_field(json, "verified", strstr(lesson[_i].flags, "no-data") ? "null" : "true");
}
END_TEST

/* 1 ms of operations on one core, and 0.24 ms of memory. */
START_TEST(cores_help_until_memory_binds)
{
    const PsimTime expected[] = {1000000000, 500000000, 333333333, 250000000, 240000000, 240000000};
    PsimJob job = lesson_job("vector-add", "full", 1);
    job.machine.node = (PsimProcessor){{1000, 1}, {20, 1}, .cores = _i + 1};
    job.workload.keys = 1000000;
    job.workload.no_data = true;
    ck_assert_int_eq(run_job(&job).result.time, expected[_i]);
}
END_TEST

START_TEST(work_on_cores_is_rounded_once_and_never_wraps)
{
    ck_assert_int_eq(psim_ops_time(&(PsimProcessor){{1, 3}, .cores = 2}, 8), 1);
    ck_assert_int_eq(psim_ops_time(&(PsimProcessor){{1, 3}, .cores = 2}, 9), 2);
    PsimProcessor extreme = {{UINT64_MAX, UINT64_MAX - 1}, .cores = 1 << 24};
    ck_assert_int_eq(psim_ops_time(&extreme, UINT64_MAX), INT64_C(1) << 40);
}
END_TEST

START_TEST(offloading_a_sum_does_not_pay)
{
    const char *json = json_of("gpu --algo vector-add -n 1M --offload");
    assert_integer(json, "link_ps", 480 * PSIM_US);
    assert_integer(json, "compute_ps", 60 * PSIM_US);
    assert_integer(json, "time_ps", 540 * PSIM_US);
    assert_field(json, "limited_by", "\"link\"");
    assert_field(json, "bound", "\"memory\"");
    assert_field(json, "offload_paid", "false");

    const char *text = output_of("psim gpu --algo vector-add --no-data --offload "
                                 "--accelerator-link-latency 5us");
    assert_contains(text, "copy in 325 µs + kernel 60 µs + copy out 165 µs = 550 µs");
    assert_contains(text, "it did not pay: the same work takes 240 µs without it");
}
END_TEST

START_TEST(offloading_a_product_pays)
{
    const char *json = json_of("gpu --algo matmul --no-data --offload");
    assert_integer(json, "time_ps", (80000 + 62500 + 40000) * PSIM_NS);
    assert_integer(json, "without_offload_ps", 3125 * PSIM_US);
    assert_field(json, "offload_paid", "true");
}
END_TEST

/* 1024·10 steps of 8 bytes at 5 ps, and 4096 bytes each way at 40 ps. The baseline stays on the
 * node. */
START_TEST(a_local_sort_is_offloaded)
{
    const char *json = json_of("gpu --algo quicksort -n 1024 --offload");
    assert_integer(json, "compute_ps", 409600);
    assert_integer(json, "link_ps", 327680);
    assert_integer(json, "formula_ps", 409600 + 327680);
    assert_field(json, "speedup", "2.22222222");
    assert_field(json, "verified", "true");
}
END_TEST

START_TEST(the_library_refuses_to_offload_to_nothing)
{
    PsimJob job = lesson_job("vector-add", "full", 1);
    job.options.offload = true;
    const char *failure = failure_of(&job);
    assert_contains(failure, "no accelerator");
}
END_TEST

START_TEST(the_summary_names_the_bound)
{
    static const char *const cases[][2] = {
        {"--bytes 8", "by the network's latency, with 100%"},
        {"--bytes 8MB", "by the network's bandwidth, with 97.6%"},
        {"--bytes 8MB --node-rate 1Gop/s", "by compute, with 54.9%"},
        {"--bytes 8MB --node-rate 1Gop/s --node-memory-bandwidth 20GB/s", "by memory, with 59.4%"},
    };
    const char *text = output_of("psim --algo reduce-binomial --no-data %s", cases[_i][0]);
    assert_contains(text, cases[_i][1]);
}
END_TEST

/* Three rounds of 20 + 800 + max(1000, 1200) µs. With twice the memory, the rate binds instead. */
START_TEST(what_if_runs_again)
{
    const char *flags = "--algo reduce-binomial --bytes 8MB --no-data --node-rate 1Gop/s "
                        "--node-memory-bandwidth 20GB/s --what-if";
    const char *json = json_of("%s", flags);
    assert_integer(json, "time_ps", 6060 * PSIM_US);
    assert_integer(json, "what_if_compute_ps", 6060 * PSIM_US);
    assert_integer(json, "what_if_memory_ps", 5460 * PSIM_US);
    assert_integer(json, "what_if_latency_ps", 6030 * PSIM_US);
    assert_integer(json, "what_if_bandwidth_ps", 4860 * PSIM_US);
    assert_field(json, "what_if_link_ps", "null");

    const char *text = output_of("psim %s", flags);
    assert_contains(text, "5.46 ms  1.11×  saves 600 µs");
    text = output_of("psim %s --algo reduce-binomial,reduce-linear", flags);
    assert_contains(text, "reduce-binomial       1×   1.11×       1×      1.25×");
}
END_TEST

START_TEST(what_if_covers_the_accelerator_and_slow_nodes)
{
    const char *json =
        json_of("gpu --algo vector-add --no-data --offload --slow-nodes 0 --what-if");
    assert_integer(json, "time_ps", 600 * PSIM_US);
    assert_integer(json, "what_if_link_ps", 360 * PSIM_US);
    assert_integer(json, "what_if_memory_ps", 540 * PSIM_US);
    assert_integer(json, "what_if_even_ps", 540 * PSIM_US);
    assert_integer(json, "what_if_no_offload_ps", 480 * PSIM_US);
}
END_TEST

static const char one_message[] =
    "#include <mpi.h>\n#include <stdio.h>\n"
    "int main(int argc, char **argv) {\n"
    "    char bytes[1000] = {0};\n"
    "    int count = 1000, rank;\n"
    "    MPI_Init(0, 0);\n"
    "    MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n"
    "    if (rank == 0 && scanf(\"%d\", &count) != 1) puts(\"no input\");\n"
    "    FILE *log = rank == 0 && argc > 1 ? fopen(argv[1], \"a\") : NULL;\n"
    "    if (log) fputc('x', log), fflush(log), count = (int)ftell(log), fclose(log);\n"
    "    if (rank == 0) MPI_Send(bytes, count, MPI_CHAR, 1, 0, MPI_COMM_WORLD);\n"
    "    else MPI_Recv(bytes, 1000, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);\n"
    "    return MPI_Finalize();\n"
    "}\n";

START_TEST(what_if_runs_a_program_again_unseen)
{
    scratch_file("p.c", one_message, -1);
    const char *text = output_of("psimcc p.c -o p && psim -p 2 --program ./p --what-if </dev/null");
    ck_assert_ptr_eq(strstr(text, "no input"), g_strrstr(text, "no input"));
    assert_contains(text, "10.1 µs  1.99×  saves 10 µs");

    assert_contains(output_of("echo 5 | psim -p 2 --program ./p --what-if"),
                    "10 µs  2×  saves 10 µs");

    text = output_of("psim -p 2 --program ./p --what-if -- log </dev/null");
    assert_contains(text, "the program's time changes when it is run again");
}
END_TEST

START_TEST(endless_iterations_are_refused_or_run_on_sizes)
{
    assert_contains(error_of(4, "psim gpu -a vector-add -p 1000 --iterations 1e9"),
                    "would run 1,000,000,000,000 times");
    assert_contains(output_of("psim gpu -a vector-add --iterations 1e4"), "sizes only");
}
END_TEST

START_TEST(totals_past_64_bits_are_not_reported)
{
    const char *line = "psim -p 1 -a matmul -n 2^20 --iterations 9 --node-rate 1Eop/s";
    ck_assert_str_eq(json_field(output_of("%s --format json", line), "ops"), "null");
    assert_lacks(output_of("%s", line), "operations a byte");
}
END_TEST

void add_roofline_tests(TCase *tests)
{
    tcase_add_test(tests, endless_iterations_are_refused_or_run_on_sizes);
    tcase_add_test(tests, totals_past_64_bits_are_not_reported);
    tcase_add_loop_test(tests, the_lessons_table_is_exact, 0, G_N_ELEMENTS(lesson));
    tcase_add_loop_test(tests, cores_help_until_memory_binds, 0, 6);
    tcase_add_test(tests, work_on_cores_is_rounded_once_and_never_wraps);
    tcase_add_test(tests, offloading_a_sum_does_not_pay);
    tcase_add_test(tests, offloading_a_product_pays);
    tcase_add_test(tests, a_local_sort_is_offloaded);
    tcase_add_test(tests, the_library_refuses_to_offload_to_nothing);
    tcase_add_loop_test(tests, the_summary_names_the_bound, 0, 4);
    tcase_add_test(tests, what_if_runs_again);
    tcase_add_test(tests, what_if_runs_a_program_again_unseen);
    tcase_add_test(tests, what_if_covers_the_accelerator_and_slow_nodes);
}
