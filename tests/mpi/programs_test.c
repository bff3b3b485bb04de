/* MPI programs: their results against Open MPI's, their times against the model, and their
 * mistakes. Building takes longer than running, so each test builds one program and runs it often.
 */
#include "algorithms/algorithm.h"
#include "algorithms/collective/collective.h"
#include "tests/support/mpi_programs.h"

#define RUN "psimrun --summary none "
#define FREE RUN "--compute none "

/* ---- Results ---- */

static const char *const compared[] = {"messages", "communicators", "datatypes",
                                       "process",  "collectives",   "header"};

/* Each algorithm runs at least once: a run forces the next one of every family. */
static void force_each_collective(const char *expected, const char *flags)
{
    const PsimFamily *const families[] = {
        &psim_barrier_family,        &psim_broadcast_family, &psim_reduce_family,
        &psim_allreduce_family,      &psim_scan_family,      &psim_scatter_family,
        &psim_gather_family,         &psim_allgather_family, &psim_alltoall_family,
        &psim_reduce_scatter_family,
    };
    for (int turn = 0;; turn++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
            int seen = 0;
            for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
                if ((*each)->family == families[i] && seen++ == turn)
                    g_string_append_printf(names, "%s,", (*each)->name);
        }
        if (names->len == 0)
            return;
        ck_assert_msg(
            g_str_equal(output_of(RUN "%s --collectives %s ./collectives", flags, names->str),
                        expected),
            "the results differ with %s", names->str);
    }
}

START_TEST(output_is_that_of_open_mpi)
{
    const char *name = compared[_i];
    assert_output_is_expected(name);
    if (g_str_equal(name, "collectives")) {
        force_each_collective(file_contents("got"), "-np 6");
        force_each_collective(file_contents("got"),
                              "-np 6 -ppn 4 --nodes 2 --node-cards 2 --map-by node");
        force_each_collective(output_of(RUN "-np 4 ./collectives"), "-np 4");
    }
}
END_TEST

/* ---- Times: α is 20 µs, and 1,000 bytes take 0.1 µs ---- */

static const struct {
    const char *line, *output;
} scenes[] = {
    {"-np 2 ./timing send 1000", "0 sent 20.1000\n1 received 100.0000\n"},
    {"-np 2 ./timing send 65536", "0 sent 26.5536\n1 received 100.0000\n"},
    {"-np 2 ./timing send 65537", "0 sent 126.5537\n1 received 126.5537\n"},
    {"-np 2 --eager-limit 0 ./timing send 0", "0 sent 120.0000\n1 received 120.0000\n"},
    {"-np 2 ./timing ssend 1000", "0 sent 120.1000\n1 received 120.1000\n"},
    {"-np 2 ./timing bsend 1000", "0 sent 0.0000\n1 received 100.0000\n"},
    {"-np 2 ./timing detach 1000", "0 sent 0.0000\n1 received 100.0000\n"},
    {"-np 2 ./timing detach 100000", "1 received 100.0000\n0 sent 100.0000\n"},
    {"-np 2 ./timing finalize", "0 finalized 100.0000\n1 finalized 100.0000\n"},
    {"-np 2 ./timing requests 300", "0 in order 6000.0000\n"},
    {"-np 1 ./timing 'other clocks'", "2.5 2.500000 2.5\n"},
    {"-np 1 ./timing clocks", "1704067200 3600 23 23000 3600000023\n"},
    {"-np 1 --seed 3 ./timing clocks", "1704067202 3600 23 23000 3600000023\n"},
    /* The read that prints is a poll too; the message then arrives at 121.5 µs. */
    {"-np 2 ./timing polls", "0 watched 101.0000\n1 polled 122.0000\n"},
    {"-np 2 --poll-time 10us ./timing polls", "0 watched 110.0000\n1 polled 140.0000\n"},
    {"-np 2 ./timing compute 9", "0 began, and ended\n1 began, and ended\n"},
    {"-np 2 --compute counted ./timing compute 9", "1 began, and ended\n0 began, and ended\n"},
    {"-np 2 --compute counted ./timing compute 3000000",
     "1 began, and ended\n0 began, and ended\n"},
    {"-n 1 ./timing echo 'a b' \"it's\" '' -np", "[./timing][echo][a b][it's][][-np]"},
    {"-n 2 --argument 1k ./timing echo n={}", "[./timing][echo][n=1000]\n[./timing][echo][n=1000]"},
    {"-np 2 ./timing redirect && cat 1.txt", "from 0from 1"},
};

static const char *record_of(const char *settings, const char *arguments)
{
    return output_of("psim --program ./timing --format json %s -- %s | tail -n 1", settings,
                     arguments);
}

static int64_t time_of(const char *settings, const char *arguments)
{
    return json_integer(record_of(settings, arguments), "time_ps");
}

static void check_computing(void)
{
    int64_t short_loop = time_of("cluster -p 1", "compute 1000");
    int64_t a_turn = (time_of("cluster -p 1", "compute 2000") - short_loop) / 1000;
    ck_assert(a_turn % PSIM_NS == 0 && a_turn >= PSIM_NS && a_turn <= 6 * PSIM_NS);
    ck_assert_int_eq(time_of("cluster -p 1", "compute 5001000"), short_loop + 5000000 * a_turn);
    ck_assert_int_eq(time_of("-p 1 --node-rate 100Mop/s --node-cores 4", "compute 1000"),
                     10 * short_loop);
    ck_assert_int_eq(time_of("-p 1", "compute 1000"), 0);
    ck_assert_int_gt(time_of("-p 1 --compute host", "compute 100000"), 0);
}

START_TEST(times_follow_the_model)
{
    build_mpi_program("timing");
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        ck_assert_str_eq(output_of(FREE "%s", scenes[i].line), scenes[i].output);
    check_computing();

    ck_assert_int_eq(time_of("-p 8", "broadcast 1000"), 3 * INT64_C(20100) * PSIM_NS);
    ck_assert_int_eq(time_of("-p 8 --collectives broadcast-linear", "broadcast 1000"),
                     7 * INT64_C(20100) * PSIM_NS);
    ck_assert_int_lt(time_of("-p 8", "broadcast 1000000"),
                     time_of("-p 8 --collectives broadcast-binomial", "broadcast 1000000"));
    /* MPICH takes the tree up to 12,288 bytes, and then scatters and gathers round a ring. */
    ck_assert_int_eq(time_of("-p 8 --collectives mpich", "broadcast 12288"), 3 * INT64_C(21228800));
    ck_assert_int_eq(time_of("-p 8 --collectives mpich", "broadcast 16000"),
                     INT64_C(202800) * PSIM_NS);
    ck_assert_int_eq(time_of("-p 8 --collectives mpich,broadcast-linear", "broadcast 1000"),
                     7 * INT64_C(20100) * PSIM_NS);
    assert_contains(shell(RUN "-np 3 --collectives broadcast-esbt ./timing broadcast 1").err,
                    "broadcast-esbt cannot serve this number of ranks");
    ck_assert_str_eq(json_field(record_of("-p 6", "safe 50"), "relied_on_buffering"), "false");
    ck_assert_str_eq(json_field(record_of("-p 2", "echo"), "arguments"), "\"echo\"");

    const char *rows =
        output_of("echo 7 | psim sweep --program ./timing --vary nodes=1,2 --format json -- input");
    ck_assert_int_eq(json_integer(rows, "time_ps"), 7 * PSIM_US);
    ck_assert_int_eq(json_integer(strchr(rows, '\n'), "time_ps"), 7 * PSIM_US);

    /* It fails unless each rank still has its own number in its global. */
    ck_assert_int_eq(time_of("-p 1000", "broadcast 0"), 200 * PSIM_US);
}
END_TEST

/* ---- Mistakes ---- */

static const Mistake mistakes[] = {
    {"tag", "", 3, "rank 1 sent tag 99 (<send>); rank 3 expects tag 2 from rank 1 (<receive>)"},
    {"left", "", 3, "(<receive>) in MPI_Recv, but rank 1 finished"},
    {"failed", "", 1, "rank 1 exited with status 7*deadlock"},
    {"long ring", "", 3, "0 → 1 → 2 → 3 → 0*(<ring>)*--eager-limit is 64 KiB"},
    {"ring", "--eager-limit 0", 3, "0 → 1 → 2 → 3 → 0"},
    {"ring", "", 0, "relied on it: had rank 0's send at <ring>"},
    {"many rings", "", 0, "relied on it: had rank 0's send at <ring>"},
    {"across", "", 0, "relied on it: had rank 1's send at <send>"},
    {"truncation", "", 1, "<receive>: rank 3*truncated: rank 1 sent 12 B (<send>)"},
    {"types", "", 1, "<receive>: rank 3*sent MPI_DOUBLE (<send>), but this receives MPI_INT"},
    {"fields", "", 1, "<receive>: rank 3*mismatched types"},
    {"uncommitted", "", 1, "<send>: rank 1*MPI_Type_commit"},
    {"rank", "", 1, "<rank>: rank 3*MPI_Send: there is no rank 4"},
    {"order", "", 1, "<order>: rank 0*a datatype stands where the communicator should"},
    {"null", "", 1, "<null>: rank 0*the buffer is null"},
    {"no size", "", 1, "<size>: rank 0*MPI_Comm_size: the argument 'size' is null"},
    {"one buffer", "", 0, "warning: <both>: rank 0*MPI_Sendrecv_replace"},
    {"aliased", "", 1, "<aliased>: rank 0*overlap*MPI_IN_PLACE"},
    {"within", "", 1, "<within>: rank 0*overlap*MPI_IN_PLACE"},
    {"shifted", "", 1, "<shifted>: rank 0*overlap*MPI_IN_PLACE"},
    {"no subset", "", 1, "<subset>: rank 0*holds rank 2 of MPI_COMM_WORLD, which is not in"},
    {"detach", "", 3, "(<crowded>) in MPI_Buffer_detach, but rank 1 finished*in MPI_Finalize"},
    {"wild", "", 1, "<wild>: in MPI_Recv: rank 0*bad memory access"},
    {"bsend", "", 1, "<bsend>: rank 0*MPI_Buffer_attach"},
    {"lost", "", 0, "warning: <lost>: rank 2 sent 4 B with tag 5 to rank 0, which never received"},
    {"unwaited", "", 0, "warning: <unwaited>: rank 2 never waited*Irecv*(and 1 more like it)"},
    {"crowded", "", 0, "warning: <crowded>: rank 0 has 200 kB of buffered sends not yet received"},
    {"constant", "--compute counted", 1, "<constant>: in MPI_Recv: rank 1*bad memory access"},
    {"stand-in", "", 3, "rank 1 has not called MPI_Bcast*MPI_Recv cannot stand in"},
    {"gatherv", "", 1, "<gatherv>: rank 2*block 2 is 4 B here but 8 B on rank 0"},
    {"allgatherv", "", 1, "rank 2*block 2 is 4 B here but 8 B on rank 0"},
    {"reduce_scatter", "", 1, "rank 2*block 2 is 4 B here but 8 B on rank 0"},
    {"scatterv", "", 1, "<scatterv>: rank 2*8 B from rank 0 (<scatterv>) does not fit"},
    {"no counts", "", 1, "<gatherv>: rank 0*the counts are null"},
    {"collectives", "", 1, "<broadcast>: rank 2*different collectives*MPI_Barrier (<barrier>)"},
    {"absent", "", 3, "(<barrier>) in MPI_Barrier, but rank 0 finished*rank 0 has not called"},
    {"root", "", 1, "<root>: rank 1*the root is 1 here but 0 on rank 0"},
    {"counts", "", 1, "<root>: rank 1*8 B, but rank 0 gave 4 B"},
    {"block", "", 1, "<block>: rank 0*sends a block of 4 B but receives one of 16 B"},
    {"operator", "", 1, "<operator>: rank 1*MPI_MAX here but MPI_SUM on rank 0"},
    {"abort", "", 1, "<abort>: rank 2*code 9"},
    {"no init", "", 1, "<first>: rank 0*MPI_Init has not been called"},
    {"no finalize", "", 0, "warning: rank 0 ended without calling MPI_Finalize"},
    {"status", "", 1, "rank 3 exited with status 5"},
    {"poll", "--time-limit 1ms", 4, "--time-limit*rank 2 last called MPI_Iprobe (<poll>)"},
    {"poll", "--wall-limit 20ms", 4, "--wall-limit"},
    {"loop", "--time-limit 1ms --compute counted", 4, "--time-limit"},
    {"pause", "--wall-limit 20ms", 4, "--wall-limit"},
    {"memory", "--memory-limit 60MB", 4, "--memory-limit"},
    {"stack", "", 4, "rank 2 overflowed its stack of 8 MiB"},
#ifdef __linux__ /* elsewhere there may be no addr2line */
    {"crash", "", 1, "<crash>: rank 2*bad memory access"},
    {"library", "", 1, "<library>: rank 2*bad memory access"},
    {"assert", "", 1, "<assert>: rank 2*aborted"},
#endif
};

START_TEST(mistakes_name_their_rank_and_line)
{
    assert_mistakes("mistakes", mistakes, G_N_ELEMENTS(mistakes));
    ck_assert_int_eq(
        shell("psim sweep --program mistakes --vary nodes=4 --wall-limit 20ms -- pause").status, 4);
    assert_lacks(shell(RUN "-np 4 ./mistakes uncrowded").err, "psim:");
    ck_assert_str_eq(output_of("ulimit -Sn 64 && " RUN "-np 4 ./mistakes files"), "so far");
    /* 200 stacks of 8 MiB would fit, but leave no room for the 64 MiB that it allocates. */
    if (shell("ulimit -v 1720000 && psim --version").status == 0)
        output_of("ulimit -v 1720000 && " RUN "-np 200 ./mistakes memory");
    ck_assert_str_eq(shell("psimrun -np 4 ./mistakes crash").out, "so far");
    /* On a busy host the limit may pass before the program has printed. */
    const char *printed = "";
    for (int limit = 20; limit <= 20000 && !*printed; limit *= 10)
        printed = shell("psimrun -np 4 --wall-limit %dms ./mistakes pause", limit).out;
    ck_assert_str_eq(printed, "so far");
}
END_TEST

/* The rank makes no call that would charge for its loop, so the engine's clock is still at 0. */
START_TEST(a_crash_names_the_time_that_its_rank_had_reached)
{
    scratch_file("late.c",
                 "int main(void) {\n"
                 "    for (volatile int i = 0; i < 1000000; i++) {}\n"
                 "    return *(volatile int *)0;\n"
                 "}\n",
                 -1);
    output_of("psimcc -w late.c -o late");
    const char *error = error_of(1, "psimrun -np 1 --node-rate 1Gop/s ./late");
    ck_assert_msg(g_pattern_match_simple("*rank 0 at ?.* ms: crashed*", error), "%s", error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, output_is_that_of_open_mpi, 0, G_N_ELEMENTS(compared));
    tcase_add_test(tests, times_follow_the_model);
    tcase_add_test(tests, mistakes_name_their_rank_and_line);
    tcase_add_test(tests, a_crash_names_the_time_that_its_rank_had_reached);
}
