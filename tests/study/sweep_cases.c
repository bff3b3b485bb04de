#include "report/format/text.h"
#include "study/results.h"
#include "tests/study/cases.h"

#include <math.h>

#define MIXED                                                                                      \
    "psim sweep --algo quicksort,reduce-binomial -n 500 --node-rate 1Gop/s --vary nodes=2..8 "     \
    "--vary topology=ring,hypercube --repeat 2 "

/* (p − 1)(α + βn) and ⌈log₂ p⌉(α + βn). */
START_TEST(rows_come_in_a_fixed_order_with_the_lessons_times)
{
    const char *rows = output_of("psim sweep datacenter --algo reduce-linear,reduce-binomial "
                                 "--vary nodes=8,64 --vary bytes='8;8MB' --format json");
    ck_assert_str_eq(json_column(rows, "time_ps"), "140005600 60002400 5740000000 2460000000 "
                                                   "1260050400 120004800 51660000000 4920000000");
    ck_assert_str_eq(json_column(rows, "run"), "1 2 3 4 5 6 7 8");
    ck_assert_str_eq(json_field(rows, "no_data"), "true");
}

START_TEST(a_row_is_what_the_single_run_gives)
{
    const char *common = "--algo quicksort -n 1000 --format json";
    const char *row =
        output_of("psim sweep hypercube64 %s --vary dimension=3 --vary samples=5", common);
    const char *single = output_of("psim hypercube64 %s -p 8 --samples 5", common);
    ck_assert_str_eq(strstr(row, "\"algorithm\""), single + 1);
    ck_assert_str_eq(json_field(row, "verified"), "true");
}

START_TEST(any_number_of_jobs_gives_the_same_bytes)
{
    const char *format = _i == 0 ? "csv" : "text";
    const char *one = output_of(MIXED "--format %s --jobs 1", format);
    assert_contains(one, "reduce-binomial");
    ck_assert(g_str_equal(one, output_of(MIXED "--format %s --jobs 5", format)));
}

START_TEST(shards_add_up_to_the_whole)
{
    const char *whole = output_of(MIXED "--format csv");
    const char *merged =
        output_of("for i in 1 2 3; do " MIXED "--format csv --shard $i/3 -o $i.csv; "
                  "done; sort -t, -k1,1n -u ?.csv");
    ck_assert(g_str_equal(whole, merged));
    /* A header in each, and none of the 56 runs twice. */
    ck_assert_str_eq(output_of("cat ?.csv | awk 'END { print NR }'"), "59\n");
    ck_assert_str_eq(
        output_of("psim sweep --algo send --vary bytes=8 --shard 2/2 --format csv | cut -c1-13"),
        "run,algorithm\n");
}

START_TEST(points_that_cannot_run_are_marked)
{
    const char *line =
        "psim sweep --algo allgather-doubling --bytes 8 --vary topology=hypercube,full "
        "--vary nodes=3,4";
    Finished sweep = shell("%s --format json", line);
    ck_assert_int_eq(sweep.status, 0);
    ck_assert_str_eq(json_column(sweep.out, "time_ps"), "null 40002400 null 40002400");
    ck_assert_str_eq(json_column(sweep.out, "nodes"), "3 4 3 4");
    ck_assert_str_eq(json_column(sweep.out, "bytes"), "8 8 8 8");
    assert_contains(json_column(sweep.out, "error"), "a hypercube cannot have 3 nodes");
    assert_contains(json_column(sweep.out, "error"), "a power of two");
    assert_contains(sweep.err, "skipped 2 runs of allgather-doubling");
    assert_contains(output_of("%s", line), "hypercube  skipped  40 µs");
}

START_TEST(repeats_give_students_interval)
{
    const char *rows =
        output_of("psim sweep --algo quicksort -n 2000 --samples 2 --node-rate 1Gop/s "
                  "--seed 7 --repeat 5 --format json");
    ck_assert_str_eq(json_column(rows, "seed"), "7 8 9 10 11");
    g_auto(GStrv) times = g_strsplit(json_column(rows, "time_ps"), " ", -1);
    double mean = 0, squares = 0;
    for (int i = 0; i < 5; i++)
        mean += g_ascii_strtod(times[i], NULL) / 5;
    for (int i = 0; i < 5; i++)
        squares += pow(g_ascii_strtod(times[i], NULL) - mean, 2);
    const double t_for_four_degrees = 2.776445;
    ck_assert_double_gt(squares, 0);
    ck_assert_double_eq_tol(json_real(rows, "mean_ps"), mean, 1);
    ck_assert_double_eq_tol(json_real(rows, "ci95_ps") / sqrt(squares / 4 / 5), t_for_four_degrees,
                            1e-4);
}

/* 14α + 1.75βn = 3α + 3βn at n = 8.8 α/β. */
START_TEST(the_text_names_winners_and_the_exact_crossover)
{
    const char *text = output_of("psim sweep --algo allreduce-ring,allreduce-doubling "
                                 "--vary 'bytes=8MiB;8..4MiB:x2'");
    assert_contains(text,
                    "allreduce-doubling from 8 B to 1 MiB, allreduce-ring from 2 MiB to 8 MiB");
    assert_contains(text, "at 1,760,000 bytes allreduce-ring overtakes allreduce-doubling");
    assert_contains(text, "a:allreduce-ring  b:allreduce-doubling");
}

/* (p + k − 2)(α + βn/k) is least near k = √((p − 2)βn/α) = 49.8. */
START_TEST(the_text_names_a_best_value_inside_the_range)
{
    assert_contains(
        output_of("psim sweep --algo broadcast-chain -p 64 --bytes 8MB --vary pieces=10..90:+20"),
        "least time   4.032 ms at pieces = 50");
}

static const char *const phrases[][2] = {
    {"gpu --algo vector-add,matmul -n 8 --vary nodes=1,4",
     "8 numbers in each vector,\n8 rows and columns"},
    {"gpu --algo send --vary bytes=1,2", "10 Gop/s a core, 8 cores a node"},
    {"hypercube64 --algo reduce --vary nodes=3,4", "1 run of each algorithm, at nodes = 3"},
    {"--algo send -p 4 --vary nodes=2,3 2>&1", "-p has no effect beside --vary nodes"},
    {"--algo alltoall --vary bytes=8,16", "bruck      grid  linear  fastest\n"},
    {"--algo broadcast --vary bytes=8,16", "  b (tied)\ncolumns      a:broadcast-linear"},
    /* It has not run the binomial tree, so it must not call the other the fastest. */
    {"--algo reduce-linear,reduce-binomial --vary bytes=0 --shard 1/2", "140 µs\n\nincomplete"},
};

START_TEST(the_text_says_what_was_run)
{
    assert_contains(output_of("psim sweep %s", phrases[_i][0]), phrases[_i][1]);
}

START_TEST(a_wide_table_is_cut_into_parts_that_fit)
{
    const char *text = output_of("psim sweep hypercube64 --algo sort -n 16 --vary nodes=1,4");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        ck_assert_int_le(text_width(*line), PAGE_WIDTH);
    ck_assert(g_regex_match_simple("^nodes .* psrs +speed-up", text, G_REGEX_MULTILINE, 0));
    ck_assert(!g_regex_match_simple("^ {14}[a-z]:", text, G_REGEX_MULTILINE, 0));
}

START_TEST(a_tie_never_changes_the_winner)
{
    const int64_t times[][2] = {{5, 5}, {6, 4}, {PSIM_NO_TIME, PSIM_NO_TIME},
                                {7, 7}, {8, 9}, {9, PSIM_NO_TIME}};
    g_autoptr(GArray) found = psim_find_leads(times[0], G_N_ELEMENTS(times), 2);
    const PsimLead *leads = (const PsimLead *)(void *)found->data;
    ck_assert_uint_eq(found->len, 2);
    ck_assert(leads[0].winner == 1 && leads[0].first == 0 && leads[0].last == 3);
    ck_assert(leads[1].winner == 0 && leads[1].first == 4 && leads[1].last == 5);
}

/* The environment belongs to the process, so a run would leave it behind for the next. */
START_TEST(each_run_of_a_program_has_a_fresh_process)
{
    scratch_file("late.c",
                 "#include <mpi.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                 "int main(int argc, char **argv) {\n"
                 "  MPI_Init(&argc, &argv);\n"
                 "  if (getenv(\"RAN_BEFORE\") || *argv[1] == 'x') return 1;\n"
                 "  setenv(\"RAN_BEFORE\", \"yes\", 1);\n"
                 "  puts(\"not a record\");\n"
                 "  usleep(atoi(argv[1]));\n"
                 "  return MPI_Finalize();\n}\n",
                 -1);
    output_of("psimcc late.c -o late");
    Finished sweep =
        shell("psim sweep -p 1 --program ./late --vary arguments=3,x,5 -j 1 --format json");
    ck_assert_str_eq(json_column(sweep.out, "time_ps"), "3000000 null 5000000");
    ck_assert_int_eq(sweep.status, 1);
    assert_contains(sweep.err, "arguments = x");
}

/* Whether a node exists depends on the point. */
START_TEST(slow_nodes_can_be_varied)
{
    const char *rows =
        output_of("psim sweep --algo vector-add -n 4000 --node-rate 1Gop/s --format json "
                  "--vary nodes=2,4 --vary 'slow-nodes=none;1;3:5'");
    ck_assert_str_eq(json_column(rows, "time_ps"), "2000000 4000000 null 1000000 2000000 5000000");
    assert_contains(rows, "there is no node 3");
}

static const Refusal refusals[] = {
    {"--algo send", 2, "nothing to sweep"},
    {"--vary bytes=1,2", 2, "add --algo"},
    {"--algo send --vary beta=1ns/B --vary bandwidth=1GB/s", 2, "varies the same"},
    {"--algo send --vary bytes=1..2000:+1 --vary seed=1..2000:+1", 4, "4,000,000 points"},
    {"--algo send --vary bytes=1..2000:+1 --repeat 1M", 4, "runs, and the limit"},
    {"--algo send --vary seed=1,2 --repeat 2", 2, "both vary the seed"},
    {"--algo send --vary bytes=1,2 --shard 0/2", 2, "I from 1 to N"},
    {"--algo send --vary bytes=1,2 --shard 1/2 --plot a.svg", 2, "only some of the points"},
    {"--algo send --vary bytes=1,2 --alpha 20", 2, "ambiguous"},
    {"--algo send --vary bytes=1,2 --output-keys k", 2, "for a single run"},
    {"--algo allgather-doubling --vary nodes=3,5", 2, "skipped all 2 runs"},
    {"--algo send --vary nodes=2..9 --vary seed=1..9 --vary root=2..5 --plot a.svg", 2,
     "fit a picture"},
    {"--algo send --vary bytes=1,2 --plot no/a.svg", 1, "make its folder"},
};

START_TEST(bad_sweeps_are_refused)
{
    assert_contains(error_of(refusals[_i].status, "psim sweep %s", refusals[_i].given),
                    refusals[_i].message);
}

START_TEST(a_closed_pipe_ends_the_sweep)
{
    Finished sweep = shell("(psim sweep --algo send --vary bytes=1..1M:+1 --format csv; echo "
                           "status $? >&2) | head -n 1");
    assert_contains(sweep.err, "the program reading it has ended\nstatus 1");
}

void add_sweep_tests(TCase *tests)
{
    tcase_add_test(tests, slow_nodes_can_be_varied);
    tcase_add_test(tests, rows_come_in_a_fixed_order_with_the_lessons_times);
    tcase_add_test(tests, a_row_is_what_the_single_run_gives);
    tcase_add_loop_test(tests, any_number_of_jobs_gives_the_same_bytes, 0, 2);
    tcase_add_test(tests, shards_add_up_to_the_whole);
    tcase_add_test(tests, points_that_cannot_run_are_marked);
    tcase_add_test(tests, repeats_give_students_interval);
    tcase_add_test(tests, the_text_names_winners_and_the_exact_crossover);
    tcase_add_test(tests, the_text_names_a_best_value_inside_the_range);
    add_each(tests, the_text_says_what_was_run, phrases);
    tcase_add_test(tests, a_wide_table_is_cut_into_parts_that_fit);
    tcase_add_test(tests, a_tie_never_changes_the_winner);
    tcase_add_test(tests, each_run_of_a_program_has_a_fresh_process);
    add_each(tests, bad_sweeps_are_refused, refusals);
    tcase_add_test(tests, a_closed_pipe_ends_the_sweep);
}
