/* With s of serial work and w to share, amdahl.c takes s + w/p. */
#include "tests/study/cases.h"

#define SWEEP "psim sweep --program amdahl "

static void build(void)
{
    output_of("psimcc \"$PSIM_SOURCE/tests/mpi/programs/amdahl.c\" -o amdahl");
}

static void assert_column(const char *rows, const char *field, const char *expected)
{
    ck_assert_msg(g_str_equal(json_column(rows, field), expected), "%s is %s and not %s", field,
                  json_column(rows, field), expected);
}

/* 1000 µs on one rank, 600 on two and 300 on eight. */
START_TEST(strong_scaling_has_its_measures_without_one_rank_in_the_range)
{
    build();
    const char *rows = output_of(SWEEP "--vary nodes=2,8 --format json -- 200 800");
    assert_column(rows, "one_node_ps", "1000000000 1000000000");
    assert_column(rows, "speedup", "1.66666667 3.33333333");
    assert_column(rows, "efficiency", "0.833333333 0.416666667");
    assert_column(rows, "serial_fraction", "0.2 0.2");
    assert_column(rows, "scaling", "\"strong\" \"strong\"");
    ck_assert_str_eq(rows, output_of("for i in 1 2; do " SWEEP "--vary nodes=2,8 --shard $i/2 -j 1 "
                                     "--format json -- 200 800; done"));

    const char *text = output_of(SWEEP "--vary nodes=2,8 --plot p.svg -- 200 800");
    assert_contains(text, "speed-up  efficiency  serial fraction\n"
                          "    2  600 µs      1.67       0.833              0.2\n");
    assert_contains(text, "which takes 1 ms");
    assert_contains(text,
                    "a serial fraction of 0.2 fits amdahl best, and would cap its speed-up at 5");
    assert_contains(file_contents("p.svg"), ">Amdahl, f = 0.2<");
}

START_TEST(each_slice_has_its_own_baseline)
{
    build();
    assert_column(output_of(SWEEP "--vary nodes=4,1 --vary argument=400,800 --format json -- 0"),
                  "sequential_ps", "400000000 800000000 400000000 800000000");
    assert_column(output_of(SWEEP "--topology hypercube --vary nodes=3,4 --format json -- 0 400"),
                  "speedup", "null 4");
    assert_contains(output_of(SWEEP "-p 4 --vary argument=400 --show efficiency -- 100"),
                    "     400       0.625\n");
}

/* With 100 µs for each rank, every run takes 300. Rank r lingers for r ms. */
START_TEST(weak_scaling_measures_against_one_ranks_share)
{
    build();
    const char *rows = output_of(SWEEP "--weak --argument 100 --vary nodes=2,4 --format json -- "
                                       "200 {} lingers");
    assert_column(rows, "argument", "200 400");
    assert_column(rows, "efficiency", "0.230769231 0.0909090909");
    assert_column(rows, "speedup", "0.461538462 0.363636364");
    assert_column(rows, "scaling", "\"weak\" \"weak\"");
    assert_contains(output_of(SWEEP "--weak --argument 100 --vary nodes=2,4 -- 200"),
                    "scaled speed-up  efficiency  serial fraction\n"
                    "    2  300 µs                2           1                0\n");

    rows = output_of(SWEEP "--vary nodes=1,2,4 --with argument=100,400,1600 --format json -- 0");
    assert_column(rows, "efficiency", "1 0.5 0.25");
    rows = output_of(SWEEP "--vary nodes=2,4 --with argument=400,1600 --format json -- 0");
    assert_column(rows, "one_node_ps", "400000000 1600000000");
    assert_column(rows, "scaling", "\"strong\" \"strong\"");
}

/* Adding vectors needs no messages, and one rank adds 1,000 numbers in 1 µs. */
START_TEST(kernels_and_sorts_scale_as_programs_do)
{
    const char *sweep = "psim sweep --node-rate 1Gop/s -n 1000 --vary nodes=2,4 --format json";
    const char *rows = output_of("%s --algo vector-add", sweep);
    assert_column(rows, "one_node_ps", "1000000 1000000");
    assert_column(rows, "speedup", "2 4");
    rows = output_of("%s --algo vector-add --weak", sweep);
    assert_column(rows, "keys", "2000 4000");
    assert_column(rows, "efficiency", "1 1");

    int64_t alone = json_integer(
        output_of("psim --node-rate 1Gop/s -n 1000 -p 1 --algo bitonic --format json"), "time_ps");
    rows = output_of("%s --algo bitonic --weak", sweep);
    ck_assert_double_eq_tol(json_real(rows, "efficiency"),
                            (double)alone / json_real(rows, "time_ps"), 1e-8);
    ck_assert_int_eq(json_integer(output_of("psim --algo send --weak --format json"), "bytes"),
                     8192);
}

START_TEST(the_timed_region_leaves_out_the_set_up)
{
    build();
    const char *rows =
        output_of(SWEEP "--timed wtime --vary nodes=2,4 --format json -- 200 800 lingers");
    assert_column(rows, "region_ps", "400000000 200000000");
    assert_column(rows, "time_ps", "1600000000 3400000000");
    assert_column(rows, "speedup", "2 4");
    assert_contains(output_of(SWEEP "--timed wtime --vary nodes=4 -- 200 800"), "    4  200 µs");
    assert_contains(error_of(2, SWEEP "--timed wtime --vary nodes=2 -- 1 1 untimed"),
                    "calls MPI_Wtime twice");
}

START_TEST(a_program_that_needs_several_ranks_loses_only_its_speedups)
{
    build();
    const char *quirks[][2] = {{"needs-two", "gave up"}, {"loops-alone", "32 times as long"}};
    const char *text =
        output_of(SWEEP "--vary nodes=2,4 -- 0 8 %s | tr -s '\\n ' ' '", quirks[_i][0]);
    assert_contains(text, "2 4 µs 4 2 µs");
    assert_contains(text, "amdahl does not run on one rank");
    assert_contains(text, quirks[_i][1]);
}

/* (s + w)/(sp + w) = E at w = s(Ep − 1)/(1 − E). */
START_TEST(isoefficiency_is_amdahls)
{
    build();
    const char *search = "psim threshold --program amdahl --efficiency 75% --vary nodes=2,4,8";
    const char *rows = output_of("%s --format json --plot p.svg -- 10", search);
    assert_column(rows, "threshold_argument", "20 80 200");
    assert_column(rows, "efficiency", "0.75 0.75 0.75");
    assert_contains(file_contents("p.svg"), "200 at 8");
    assert_contains(output_of("%s -- 10", search),
                    "from 4 to 8 ranks, the size for amdahl grows as p^1.32");
    assert_contains(output_of("%s --argument 100 -- 10", search),
                    "at nodes = 8: amdahl reaches only 0.611");
    rows = output_of("%s --format json -- 10 {} divides", search);
    assert_column(rows, "threshold_argument", "20 80 200");
    assert_contains(rows, "it failed at");
}

START_TEST(the_size_found_for_a_sort_is_where_its_efficiency_passes)
{
    const char *job = "hypercube64 -p 4 --algo bitonic --format json";
    int64_t keys =
        json_integer(output_of("psim threshold %s --efficiency 0.4", job), "threshold_keys");
    ck_assert_double_ge(json_real(output_of("psim %s -n %d", job, (int)keys), "efficiency"), 0.4);
    ck_assert_double_lt(
        json_real(output_of("psim %s -n %d", job, (int)(keys - keys / 100)), "efficiency"), 0.4);
}

START_TEST(programs_side_by_side_share_their_input_and_a_plot)
{
    build();
    const char *rows = output_of("mkdir a b && cp amdahl a && cp amdahl b && echo x | psim sweep "
                                 "--program a/amdahl,b/amdahl --vary nodes=1,2 --format json "
                                 "--plot p.svg -- 0 8 reads");
    assert_column(rows, "speedup", "1 1 2 2");
    assert_column(rows, "program", "\"a/amdahl\" \"b/amdahl\" \"a/amdahl\" \"b/amdahl\"");
    assert_contains(file_contents("p.svg"), ">a/amdahl<");
    assert_contains(file_contents("p.svg"), ">b/amdahl<");
}

START_TEST(any_field_can_be_shown)
{
    assert_contains(output_of("psim sweep --algo send --vary bytes=200kB,600kB --show "
                              "latency-share,transfer,path_bytes,limited_by"),
                    "latency share  transfer  path bytes  limited by\n"
                    "200 kB            0.5     20 µs   200,000 B     latency\n"
                    "600 kB           0.25     60 µs   600,000 B   bandwidth\n");
    assert_contains(output_of("psim sweep --algo send --repeat 4 --show seed"), " 2.5\n");
}

START_TEST(the_ideal_is_a_straight_line)
{
    build();
    const char *ranges[] = {"nodes=1..64:x2", "nodes=1..8", "dimension=0..6 --topology hypercube"};
    output_of(SWEEP "--vary %s --show speed-up --plot p.svg -- 200 800", ranges[_i]);
    const char *guide = strstr(strstr(file_contents("p.svg"), "<svg x="), "points=\"");
    g_auto(GStrv) numbers =
        g_strsplit_set(keep(g_strndup(guide + 8, strcspn(guide + 8, "\"") - 1)), ", ", -1);
    guint count = g_strv_length(numbers);
    ck_assert_uint_ge(count, 20);
    double x0 = g_strtod(numbers[0], NULL), y0 = g_strtod(numbers[1], NULL);
    double slope =
        (g_strtod(numbers[count - 1], NULL) - y0) / (g_strtod(numbers[count - 2], NULL) - x0);
    for (guint i = 0; i < count; i += 2)
        ck_assert_double_eq_tol(g_strtod(numbers[i + 1], NULL),
                                y0 + slope * (g_strtod(numbers[i], NULL) - x0), 0.5);
}

static const Refusal refusals[] = {
    {"sweep --algo send --with bytes=1,2", 2, "put one before it"},
    {"sweep --algo send --vary nodes=2,4 --with bytes=1", 2, "has 1 value and --vary nodes has 2"},
    {"sweep --algo send --vary nodes=2 --show eficiency", 2, "did you mean efficiency?"},
    {"sweep --algo send --vary nodes=2,4 --plot-kind map", 2, "exactly two settings"},
    {"sweep --algo send --vary topology=ring,full --plot-kind lines", 2, "need a number"},
    {"sweep --algo send --vary bytes=1..49:+1 --plot-kind bars", 2, "the 48 bars"},
    {"sweep --algo bitonic --weak --values '1 2' --vary nodes=1,2", 2, "cannot grow"},
    {"sweep --algo matmul --weak --vary nodes=1,4", 2, "give it for matmul"},
    {"--algo send --weak --bytes 2^55", 2, "too large"},
    {"threshold --algo quicksort --efficiency 50", 2, "at most 1"},
    {"threshold --algo quicksort --efficiency 0.5", 2, "give --node-rate"},
    {"threshold --algo send --efficiency 0.5", 2, "only communicates"},
};

START_TEST(what_cannot_be_scaled_or_drawn_is_refused)
{
    assert_contains(error_of(refusals[_i].status, "psim %s", refusals[_i].given),
                    refusals[_i].message);
}

void add_scaling_tests(TCase *tests)
{
    tcase_add_test(tests, strong_scaling_has_its_measures_without_one_rank_in_the_range);
    tcase_add_test(tests, each_slice_has_its_own_baseline);
    tcase_add_test(tests, weak_scaling_measures_against_one_ranks_share);
    tcase_add_test(tests, kernels_and_sorts_scale_as_programs_do);
    tcase_add_test(tests, the_timed_region_leaves_out_the_set_up);
    tcase_add_loop_test(tests, a_program_that_needs_several_ranks_loses_only_its_speedups, 0, 2);
    tcase_add_test(tests, isoefficiency_is_amdahls);
    tcase_add_test(tests, the_size_found_for_a_sort_is_where_its_efficiency_passes);
    tcase_add_test(tests, programs_side_by_side_share_their_input_and_a_plot);
    tcase_add_test(tests, any_field_can_be_shown);
    tcase_add_loop_test(tests, the_ideal_is_a_straight_line, 0, 3);
    add_each(tests, what_cannot_be_scaled_or_drawn_is_refused, refusals);
}
