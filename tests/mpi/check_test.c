/* psim check. The numbers of orders are counted by hand, or by orders.py. */
#include "tests/support/command.h"

#define CHECK "psim check --format json "
#define PROGRAMS "\"$PSIM_SOURCE\"/tests/mpi/programs/"
#define EXAMPLES "\"$PSIM_SOURCE\"/docs/examples/"

/* From a copy, so that messages name the file alone. */
static void build(void)
{
    output_of("cp " PROGRAMS "orders.c . && psimcc orders.c -o orders");
}

/* The verdicts of all rows, with spaces between. */
static const char *verdicts_of(const char *rows)
{
    GString *verdicts = g_string_new(NULL);
    for (const char *row = rows; *row; row = strchr(row, '\n') + 1)
        g_string_append_printf(verdicts, "%s%s", row == rows ? "" : " ",
                               json_field(row, "verdict"));
    g_string_replace(verdicts, "\"", "", 0);
    return keep(g_string_free(verdicts, false));
}

static void assert_matches(const char *text, const char *message)
{
    const char *pattern = pattern_with_lines("orders.c", message);
    ck_assert_msg(g_pattern_match_simple(pattern, text), "%s\ndoes not match\n%s", text, pattern);
}

/* ---- Right programs ---- */

static const struct {
    int ranks;
    const char *scene;
    int orders; /* 0 where not all can be tried */
} right[] = {
    {4, "sum", 6},       {4, "sum probe", 6},  {4, "sum waitany", 6}, {4, "sum irecv", 6},
    {4, "sum timed", 6}, {4, "sum iprobe", 0}, {4, "sum testany", 0}, {9, "sum", 0},
    {6, "ring", 1},      {4, "farm", 0},       {3, "chain", 1},       {2, "in order", 1},
    {2, "test", 0},      {4, "safe", 2},       {2, "apart", 1},       {8, "tree", 1},
};

START_TEST(a_right_program_passes_in_every_order)
{
    build();
    for (size_t i = 0; i < G_N_ELEMENTS(right); i++) {
        const char *row =
            output_of(CHECK "orders --schedules 12 -p %d -- '%s'", right[i].ranks, right[i].scene);
        ck_assert_msg(
            g_str_equal(json_field(row, "all_schedules"), right[i].orders ? "true" : "false") &&
                (!right[i].orders || json_integer(row, "schedules") == right[i].orders),
            "%s", row);
        ck_assert_int_le(json_integer(row, "schedules"), 12);
    }
}

START_TEST(no_example_or_test_program_is_flagged)
{
    static const struct {
        const char *folder, *programs, *nodes;
    } sets[] = {
        {EXAMPLES, "[ehmopt]*.c my_heap.cpp", "1,6"},
        {PROGRAMS,
         "collectives.c communicators.c datatypes.c header.c messages.c objects.cpp process.c",
         "2,6"},
    };
    assert_contains(output_of("cd %s && echo word | psim check --schedules 10 --vary nodes=%s %s",
                              sets[_i].folder, sets[_i].nodes, sets[_i].programs),
                    "verdicts     1");
}

START_TEST(the_orders_are_those_that_brute_force_finds)
{
    output_of("psimcc " PROGRAMS "script.c -o script");
    g_auto(GStrv) cases =
        g_strsplit(output_of("python3 \"$PSIM_SOURCE\"/tests/mpi/orders.py 1 30"), "\n", -1);
    ck_assert_uint_eq(g_strv_length(cases), 31);
    for (char **each = cases; **each; each++) {
        g_auto(GStrv) parts = g_strsplit(*each, " ", 3);
        const char *row =
            shell(CHECK "script --schedules 1000 -p %s -- %s", parts[1], parts[2]).out;
        bool is_whole = g_str_equal(json_field(row, "all_schedules"), "true");
        const char *found = is_whole ? json_field(row, "schedules") : verdicts_of(row);
        ck_assert_msg(g_str_equal(found, parts[0]), "%s gave %s", *each, row);
    }
}

/* ---- Wrong ones ---- */

static const struct {
    int ranks;
    const char *scene, *verdict, *reason;
} wrong[] = {
    {3, "digits", "race",
     "<receive>: rank 0's MPI_Recv takes the message of rank 1 (<send>) in the model's order, but "
     "takes the message of rank 2 (<send>) with --schedule *; then rank 0 prints *sum 21* in place "
     "of *sum 12"},
    {9, "digits", "race", "<receive>: rank 0's MPI_Recv takes"},
    {3, "digits timed", "race", "sum 21"},
    {3, "digits probe", "race", "<probe>: rank 0's MPI_Probe sees the message of rank 1 * rank 2"},
    {3, "digits iprobe", "race",
     "<iprobe>: rank 0's MPI_Iprobe sees the message of rank 1 * rank 2"},
    {3, "digits irecv", "race", "<irecv>: rank 0's MPI_Irecv takes the message of rank 1 * rank 2"},
    {3, "digits waitany", "race", "<waitany>: * request 0 (with rank 1) * request 1 (with rank 2)"},
    {3, "digits testany", "race", "<testany>: * request 0 (with rank 1) * request 1 (with rank 2)"},
    {3, "waitsome", "race", "<waitsome>: rank 0's MPI_Waitsome"},
    {2, "test once", "race", "<test>: rank 0's MPI_Test ends request 0 * but finds nothing"},
    {2, "test counts", "race", "<test>: rank 0's MPI_Test finds nothing"},
    {4, "farm then race", "race", "<last>: rank 0's MPI_Recv"},
    {3, "steal", "race", "<thief>: * of rank 1 * of rank 2 * then it fails (deadlock"},
    {2, "waits", "deadlock", "rank 0 waits to receive from rank 1 with tag 0 (<receive>)"},
    {2, "buffered", "deadlock", "thanks to buffering: had rank 0's send at <head>"},
    {2, "buffered waitany", "deadlock", "thanks to buffering; with --eager-limit 0, * (<head>)"},
    {2, "changes", "misuse",
     "<dense>: rank 0 changed the buffer of this MPI_Isend before its MPI_Wait (<wait>)"},
    {2, "changes gaps", "misuse", "<gaps>: rank 0 changed the buffer"},
    {2, "overlaps", "misuse",
     "<overlap>: rank 1 receives into memory that a pending MPI_Irecv (<pending>)"},
    {2, "bad rank", "misuse", "<send>: * there is no rank 2"},
    {2, "lost", "misuse", "<send>: * never received"},
    {1, "aborts", "crash", "<abort>: * code 2; rank 0 had said *no input"},
    {1, "crashes", "crash", "<crash>: "},
    {1, "floods", "limit", "prints more than a check can keep"},
};

START_TEST(a_wrong_program_gets_its_verdict_and_its_line)
{
    build();
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        Finished check = shell(CHECK "orders -p %d -- '%s'", wrong[i].ranks, wrong[i].scene);
        ck_assert_msg(check.status == 1 && g_str_equal(verdicts_of(check.out), wrong[i].verdict),
                      "%s gave %s%s", wrong[i].scene, check.out, check.err);
        assert_matches(check.out, wrong[i].reason);
        if (wrong[i].reason[0] == '<')
            assert_matches(json_field(check.out, "source_line"),
                           keep(g_strndup(wrong[i].reason, strcspn(wrong[i].reason, ">") + 1)));
    }
}

START_TEST(the_schedule_repeats_the_race)
{
    build();
    for (int ranks = 3; ranks <= 9; ranks += 6) {
        const char *row = shell(CHECK "orders -p %d -- digits", ranks).out;
        const char *run = "psimrun --summary none";
        const char *other = output_of("%s -np %d --schedule %s ./orders digits | tr -d '\\n'", run,
                                      ranks, json_field(row, "schedule"));
        assert_contains(row, keep(g_strconcat("prints \\\"", other, "\\\" in place", NULL)));
    }
    const char *row = shell(CHECK "orders -p 3 -- steal").out;
    assert_contains(
        error_of(3, "psimrun -np 3 --schedule %s ./orders steal", json_field(row, "schedule")),
        "deadlock");
    assert_contains(output_of("psimrun -np 3 ./orders sum 2>&1"),
                    "'psim check' can try other orders");
    assert_lacks(output_of("psimrun -np 3 ./orders tree 2>&1"), "psim check");
}

/* ---- Output ---- */

static const struct {
    const char *expected, *flags, *reason;
} outputs[] = {
    {"sum 6\\n", "-p 4 -- tree", NULL},
    {"\\357\\273\\277sum 6 \\r\\n\\r\\n", "-p 4 -- tree", NULL},
    {"sum 6", "-p 4 -- tree", NULL},
    {"sum 7\\n", "-p 4 -- sum", "<print>: rank 0 prints *sum 6* in place of *sum 7"},
    {"sum 6\\nmore\\n", "-p 4 -- tree", "the line *more* is missing"},
    {"sum 6\\n", "-p 4 -- 'sum timed'", "prints *took * a line too many"},
    {"sum 6\\ntook 1.5 s\\n", "-p 4 --ignore '[0-9]+\\.[0-9]+' -- 'sum timed'", NULL},
    {"sum 6\\n", "-p 4 --ignore 'none' --ignore '^took.*' -- 'sum timed'", NULL},
    {"2 got 1\\n0 got 2\\n1 got 0\\n", "-p 3 -- ring", NULL},
    {"2 got 1\\n0 got 2\\n0 got 2\\n", "-p 3 -- ring",
     "rank 1 prints *1 got 0* in place of *0 got 2"},
    {"2\\n1\\n", "-p 3 -- chain", "rank 0 prints *1* too early, before *2"},
};

START_TEST(output_is_compared_but_for_the_order_of_ranks)
{
    build();
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        const char *row = shell("printf '%s' >right; " CHECK "orders --expect right %s",
                                outputs[i].expected, outputs[i].flags)
                              .out;
        ck_assert_msg(g_str_equal(verdicts_of(row), outputs[i].reason ? "wrong-output" : "pass"),
                      "%s gave %s", outputs[i].expected, row);
        if (outputs[i].reason)
            assert_matches(row, outputs[i].reason);
    }
}

/* ---- A class ---- */

START_TEST(each_submission_costs_only_its_own_rows)
{
    build();
    output_of(
        "sed 's/sum += receive/sum -= receive/' orders.c >minus.c; echo 'int main(' >broken.c; "
        "sed 's/IS(\"hangs\")/rank == 2/' orders.c >hangs.c; mkdir folder; cp orders.c folder; "
        "echo junk >folder/._orders.c");
    const char *line =
        "mkdir -p tmp; TMPDIR=tmp " CHECK "broken.c minus.c hangs.c missing folder orders "
        "--reference orders --vary nodes=1,3 --wall-limit 1s";
    Finished check = shell("%s -j 3 -- tree", line);
    ck_assert_str_eq(verdicts_of(check.out),
                     "crash crash pass wrong-output pass limit crash crash pass pass pass pass");
    ck_assert_int_eq(check.status, 1);
    assert_contains(check.out, "it does not build: broken.c:1:");
    assert_contains(check.err, "6 of 12 checks did not pass");
    ck_assert_str_eq(output_of("ls tmp"), "");
}

START_TEST(rows_do_not_depend_on_the_jobs)
{
    build();
    const char *line =
        "psim check orders -p 5 --vary 'arguments=digits,farm,lost' --schedules 9 --format csv";
    const char *rows = shell("%s -j 1", line).out;
    assert_contains(rows, "orders,race,");
    ck_assert_str_eq(rows, shell("%s -j 3", line).out);
}

START_TEST(every_run_has_a_clean_folder_and_the_same_input)
{
    build();
    output_of("mkdir data; echo kept >data/in.txt; printf 'sum 3\\nword kept clean\\n' >right");
    const char *line = "echo word | " CHECK "orders orders -p 3 --expect right";
    ck_assert_str_eq(verdicts_of(output_of("%s --copy data/in.txt -- 'sum surroundings'", line)),
                     "pass pass");
    output_of("%s -- 'sum surroundings' data/in.txt", line);
    ck_assert_str_eq(verdicts_of(shell("%s -- 'sum surroundings'", line).out),
                     "wrong-output wrong-output");
    ck_assert(!g_file_test("left", G_FILE_TEST_EXISTS));
}

/* A tree of 8 has 3 transfers in a row, and a line has 7. */
START_TEST(rows_tell_how_a_sum_was_made)
{
    build();
    const char *tree = output_of(CHECK "orders --forbid collectives -- tree");
    ck_assert_int_eq(json_integer(tree, "path_transfers"), 3);
    ck_assert_int_eq(json_integer(output_of(CHECK "orders -- line"), "path_transfers"), 7);
    assert_contains(tree, "\"mpi_functions\":\"MPI_Init MPI_Finalize MPI_Send MPI_Recv "
                          "MPI_Comm_rank MPI_Comm_size\"");
    const char *const lists[] = {"MPI_Reduce", "bcast,reduce", "collectives"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        assert_matches(shell(CHECK "orders --forbid %s -- reduce", lists[i]).out,
                       "forbidden*<reduce>: rank 0 calls MPI_Reduce");
    output_of(CHECK "orders --forbid MPI_Allreduce --reference orders -- reduce");
}

static const char *const refusals[][2] = {
    {"", "nothing to check"},
    {"a --forbid MPI_Redcue", "such as MPI_Reduce"},
    {"a --ignore '('", "--ignore: "},
    {"a --expect none.txt", "none.txt"},
    {"a --expect x --reference y", "keep one"},
    {"a --reference none", "the reference none must run to its end"},
    {"a --copy none", "none is not a file"},
    {"a -n 4", "give the ranks with -p"},
    {"a --schedule 3", "--schedules"},
    {"hypercube64 a --vary nodes=4,6", "cannot have 6 nodes"},
};

START_TEST(bad_checks_are_refused)
{
    assert_contains(error_of(2, "psim check %s", refusals[_i][0]), refusals[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_right_program_passes_in_every_order);
    tcase_add_loop_test(tests, no_example_or_test_program_is_flagged, 0, 2);
    tcase_add_test(tests, the_orders_are_those_that_brute_force_finds);
    tcase_add_test(tests, a_wrong_program_gets_its_verdict_and_its_line);
    tcase_add_test(tests, the_schedule_repeats_the_race);
    tcase_add_test(tests, output_is_compared_but_for_the_order_of_ranks);
    tcase_add_test(tests, each_submission_costs_only_its_own_rows);
    tcase_add_test(tests, rows_do_not_depend_on_the_jobs);
    tcase_add_test(tests, every_run_has_a_clean_folder_and_the_same_input);
    tcase_add_test(tests, rows_tell_how_a_sum_was_made);
    tcase_add_loop_test(tests, bad_checks_are_refused, 0, G_N_ELEMENTS(refusals));
}
