/* However a program ends, psim keeps what it printed, says why, and gives a true status. */
#include "tests/support/command.h"

#define BEGUN "rank 0\nrank 1\n"
#define ENDED "end 0\nend 1\n"

/* Statuses and output are those of two real processes, where those would end at all. */
static const struct {
    const char *ending, *settings;
    int status;
    const char *output, *message;
} endings[] = {
    {"pthread_exit", "", 0, BEGUN "thread\nend 1\n", ""},
    {"quick_exit", "", 1, BEGUN "goodbye\nend 1\n", "*rank 0 exited with status 3*"},
    {"errx", "", 1, BEGUN "end 1\n", "*no luck\n*rank 0 exited with status 4*"},
    {"exec", "", 1, BEGUN "replaced\nend 1\n", "*rank 0 exited with status 5*"},
    {"exit in a thread", "", 1, BEGUN, "*rank 0 exited with status 0 in a second thread*"},
    {"call in a thread", "", 1, BEGUN, "*endings.c:*MPI_Barrier: only the first thread*"},
    {"killed", "", 1, BEGUN, "*ended by a signal*"},
    {"killed, with a child", "", 1, BEGUN, "*ended by a signal*"},
    {"terminated", "", 1, BEGUN, "*ended by a signal*"},
    {"system", "", 0, BEGUN "child\n" ENDED, ""},
    {"fork", "", 0, BEGUN "child\n" ENDED, ""},
    {"leak", "--memory-limit 100MB", 4, BEGUN, "*more memory than the limit of 100 MB*"},
    {"poll", "", 3, BEGUN, "*deadlock*0 → 1 → 0*in MPI_Testany*"},
    {"poll and nap", "", 3, BEGUN, "*deadlock*0 → 1 → 0*"},
    {"poll and block", "", 3, BEGUN, "*deadlock*in MPI_Iprobe*in MPI_Recv*"},
    {"poll while it sleeps", "", 0, BEGUN ENDED, ""},
    {"poll until a deadline", "", 0, BEGUN ENDED, ""},
    {"poll and count", "", 0, BEGUN ENDED, ""},
#ifdef __linux__ /* other formats of program get no guard */
    {"overrun", "", 1, BEGUN, "*endings.c:*rank 0*bad memory access*"},
#endif
};

static void build(void)
{
    output_of("psimcc -pthread '%s' -o endings", source_path("tests/mpi/programs/endings.c"));
}

START_TEST(every_ending_is_reported)
{
    build();
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *ending = endings[i].ending;
        Finished run = shell("psim -p 2 --program endings --format json -o row %s -- '%s'",
                             endings[i].settings, ending);
        ck_assert_msg(run.status == endings[i].status && g_str_equal(run.out, endings[i].output) &&
                          g_pattern_match_simple(endings[i].message, run.err),
                      "'%s' ended with %d, and\n%.500s%.1000s", ending, run.status, run.out,
                      run.err);
        const char *row = output_of("cat row && rm row");
        ck_assert_msg(g_str_equal(json_field(row, "error"), "null") == (run.status == 0) &&
                          g_str_equal(json_field(row, "time_ps"), "null") == (run.status != 0),
                      "'%s' has the row %s", ending, row);
    }
    ck_assert_str_eq(output_of("TELL_UNLOADING=1 psimrun --compute none -np 2 ./endings return"),
                     BEGUN "end 0\nunloaded\nend 1\nunloaded\n");
    ck_assert_str_eq(output_of("ls -A"), "endings\n");
}
END_TEST

START_TEST(an_endless_line_shows_and_can_be_cut_off)
{
    build();
    ck_assert_str_eq(output_of("psimrun -np 2 --memory-limit 500MB ./endings print | head -c 17"),
                     BEGUN "000");
}
END_TEST

START_TEST(a_signal_to_psim_alone_ends_the_program_too)
{
    build();
    const char *const signals[][2] = {{"TERM", "143\n"}, {"KILL", "137\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        /* The pipe closes, and cat ends, only when the worker has gone. */
        output_of(
            "rm -f out; { psimrun -np 2 ./endings waiting & echo $! >pid; wait $!; "
            "echo $? >status; } | cat >out & "
            "until [ -e ready ] && [ -s pid ]; do sleep 0.02; done; kill -%s $(cat pid); wait; "
            "rm ready pid",
            signals[i][0]);
        ck_assert_str_eq(file_contents("status"), signals[i][1]);
        ck_assert_str_eq(file_contents("out"), BEGUN "unfinished");
    }
}
END_TEST

START_TEST(a_limit_gives_a_row_and_bad_input_does_not)
{
    Finished run = shell("psim --algo pingpong --iterations 9 --time-limit 30us --format csv");
    ck_assert_int_eq(run.status, 4);
    ck_assert_msg(g_pattern_match_simple("algorithm,*,error,*\npingpong,*time limit*\n", run.out),
                  "%s", run.out);
    run = shell("psim --algo bitonic -p 3 --format json");
    ck_assert_int_eq(run.status, 2);
    ck_assert_str_eq(run.out, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_ending_is_reported);
    tcase_add_test(tests, an_endless_line_shows_and_can_be_cut_off);
    tcase_add_test(tests, a_signal_to_psim_alone_ends_the_program_too);
    tcase_add_test(tests, a_limit_gives_a_row_and_bad_input_does_not);
}
