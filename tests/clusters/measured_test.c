/* From measurements to a cluster, and back. The files are made up, in each tool's layout. */
#include "tests/support/command.h"

static double json_real(const char *json, const char *name)
{
    return g_ascii_strtod(json_field(json, name), NULL);
}

/* Short messages are cheap; from 4 kB a byte takes 1 ns between nodes, and 0.1 ns in one. */
START_TEST(a_fitted_cluster_repeats_its_measurements)
{
    scratch_file("net.csv", "bytes,us\n0,2\n100,2.4\n1000,6\n4000,14\n8000,18\n16000,26\n", -1);
    scratch_file("node.csv", "bytes,us\n0,1\n100,1.05\n1000,1.5\n4000,2.4\n8000,2.8\n16000,3.6\n",
                 -1);
    output_of(
        "psim fit net.csv --inside node.csv --curve --ranks-per-node 4 --save-machine c.yaml");
    const struct {
        int peer, bytes;
        int64_t nanoseconds;
    } sends[] = {{4, 1000, 6000},
                 {4, 2500, 10000},
                 {4, 116000, 126000},
                 {1, 1000, 1500},
                 {1, 116000, 13600}};
    for (size_t i = 0; i < G_N_ELEMENTS(sends); i++) {
        const char *row = output_of("psim c.yaml --algo send --peer %d --bytes %d --format json",
                                    sends[i].peer, sends[i].bytes);
        ck_assert_int_eq(json_integer(row, "time_ps"), sends[i].nanoseconds * 1000);
    }
    output_of("psim fit net.csv --ranks-per-node 4 --save-machine line.yaml");
    ck_assert_double_eq(json_real(output_of("psim describe line.yaml --format json"), "beta_ps"),
                        1000);
}

#define OSU(test) "# OSU MPI " test " Latency Test v7.3\n# Size       Avg Latency(us)\n"
#define IMB(test, ranks)                                                                           \
    "#-----\n# Benchmarking " test "\n# #processes = " ranks "\n#-----\n"                          \
    "  #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]\n"
#define NCCL(test)                                                                                 \
    "# Collective test starting: " test "_perf\n# nThread 1 nGpus 1 minBytes 8 maxBytes 8\n"       \
    "#  Rank  0 Group  0 Pid 1 on left device  0 [0] GPU\n"                                        \
    "#  Rank  1 Group  0 Pid 2 on left device  1 [1] GPU\n"                                        \
    "#  Rank  2 Group  0 Pid 3 on right device  0 [0] GPU\n"                                       \
    "#  Rank  3 Group  0 Pid 4 on right device  1 [1] GPU\n"                                       \
    "#                                        out-of-place                in-place\n"              \
    "#  size  count   type redop root  time  algbw  busbw #wrong  time  algbw  busbw #wrong\n"     \
    "#   (B) (elements)                (us) (GB/s) (GB/s)         (us) (GB/s) (GB/s)\n"

/* A message of 1,000 bytes takes 11 µs. Each file's first point is 25% faster than psim's. */
static const struct {
    const char *file, *settings;
    int ranks, bytes;
    int64_t measured_ns;
} files[] = {
    /* Four ranks end at 33, 11, 22 and 33 µs. */
    {OSU("Broadcast") "1000 19.8\n2000 30\n", "-p 4 --algo broadcast-linear", 4, 1000, 19800},
    {IMB("Bcast", "4") "0 10 0.1 0.1 0.1\n1000 10 9 26.4 20\n2000 10 9 40 30\n",
     "--algo broadcast-linear", 4, 1000, 26400},
    {IMB("Bcast", "2") "1000 10 9 9 9\n2000 10 9 9 9\n" IMB("Alltoall", "4") "1000 10 9 26.4 20\n"
                                                                             "2000 10 9 40 30\n",
     "--table 2 --algo alltoall-pairwise", 4, 1000, 26400},
    {NCCL("all_gather") "4000 250 float none -1 26.4 1 1 0 99 1 1 0\n"
                        "8000 500 float none -1 40.0 1 1 0 99 1 1 0\n",
     "--algo allgather-ring", 4, 1000, 26400},
    {"ranks,time (us)\n8,26.4\n16,40\n", "--algo broadcast-binomial --bytes 1000", 8, 1000, 26400},
    {"bytes;ms\n8;1\n1000;0,0088\n", "--algo send --vary bytes=1000..2000", 8, 1000, 8800},
};

START_TEST(each_tool_is_compared_in_its_own_terms)
{
    scratch_file("m.txt", files[_i].file, -1);
    const char *row =
        output_of("psim sweep --alpha 10us --beta 1ns/B --measured m.txt %s --format json",
                  files[_i].settings);
    ck_assert_int_eq(json_integer(row, "ranks"), files[_i].ranks);
    ck_assert_int_eq(json_integer(row, "bytes"), files[_i].bytes);
    ck_assert_int_eq(json_integer(row, "measured_ps"), files[_i].measured_ns * 1000);
    ck_assert_double_eq_tol(json_real(row, "relative_error"), 0.25, 1e-6);
}

START_TEST(the_median_and_the_worst_error_are_told)
{
    scratch_file("m.csv", "bytes,us\n0,8\n1000,10\n2000,24\n", -1);
    const char *text =
        output_of("psim sweep --alpha 10us --beta 1ns/B --algo send --measured m.csv --plot m.svg");
    assert_contains(text, "median 25%, worst −50% at bytes = 2 kB");
    assert_contains(file_contents("m.svg"), ">measured<");
    scratch_file("osu.txt", OSU("Allreduce") "8 1\n16 2\n", -1);
    assert_contains(output_of("psim sweep --measured osu.txt"), "it ran on the machine's 8 ranks");
}

static const struct {
    const char *file, *settings, *message;
} refusals[] = {
    {IMB("Bcast", "2") "8 1 1 1 1\n16 1 1 1 1\n" IMB("Bcast", "4") "8 1 2 2 2\n16 1 2 2 2\n", "",
     "--table 1"},
    {IMB("Bcast", "2") "8 1 1 1 1\n16 1 1 1 1\n", "-p 8", "measured with ranks = 2"},
    {OSU("Allreduce") "8 1\n16 2\n", "-p 4 --algo shift", "give --algo allreduce"},
    {OSU("Allreduce") "8 1\n16 2\n", "-p 4 --vary alpha=1us,2us", "only the file's own setting"},
    {OSU("Allreduce") "8 1\n16 2\n", "-p 4 --vary bytes=1k..2k", "none of its points"},
};

START_TEST(what_a_file_leaves_open_is_asked_for)
{
    scratch_file("m.txt", refusals[_i].file, -1);
    assert_contains(error_of(2, "psim sweep --measured m.txt %s", refusals[_i].settings),
                    refusals[_i].message);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fitted_cluster_repeats_its_measurements);
    tcase_add_loop_test(tests, each_tool_is_compared_in_its_own_terms, 0, G_N_ELEMENTS(files));
    tcase_add_test(tests, the_median_and_the_worst_error_are_told);
    tcase_add_loop_test(tests, what_a_file_leaves_open_is_asked_for, 0, G_N_ELEMENTS(refusals));
}
