/* Sorts as users run them: their settings, their report and --steps. */
#include "sim/psim.h"
#include "tests/support/command.h"

/* ---- Keys ---- */

static const char *const distributions[] = {"uniform",  "gaussian", "zipf", "sorted",
                                            "reversed", "equal",    "few",  "staggered"};

START_TEST(generated_keys_depend_on_neither_the_nodes_nor_the_sort)
{
    output_of("psim -n 500 --distribution %s -a quicksort -p 1 --output-keys one",
              distributions[_i]);
    output_of("psim -n 500 --distribution %s -a rank-grid -p 9 --output-keys nine",
              distributions[_i]);
    ck_assert_str_eq(file_contents("one"), file_contents("nine"));
}

/* The share of keys in part of the range, by the distribution's definition. */
static const struct {
    const char *settings, *condition;
    double share;
} shares[] = {
    {"uniform --key-range 1000", "$1 >= 250 && $1 < 750", 0.5},
    {"uniform --key-range 2^63", "$1 < 2^61", 0.25},
    {"gaussian --key-range 1000", "$1 >= 250 && $1 < 750", 1 - 2.0 / 24},
    {"zipf --key-range 4", "$1 == 2", (1.0 / 3) / (1 + 1.0 / 2 + 1.0 / 3 + 1.0 / 4)},
    {"few --key-range 800", "$1 == 300", 1.0 / 8},
    {"staggered --key-range 6400", "$1 < 1600", 0.25},
};

START_TEST(distributions_have_their_shapes)
{
    const char *count =
        output_of("psim -a bitonic -n 10k --distribution %s --output-keys keys -o report && "
                  "awk '%s' keys | wc -l",
                  shares[_i].settings, shares[_i].condition);
    ck_assert_double_eq_tol(g_ascii_strtod(count, NULL) / 10000, shares[_i].share, 0.015);
}

/* Enough keys for the host's sort to cut them up first, of both widths. */
START_TEST(the_written_keys_agree_with_the_systems_sort)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 70000; i++)
        g_string_append_printf(text, _i ? "%d123456\n" : "%d\n", (int)(g_rand_int(random) | 1));
    scratch_file("in", text->str, -1);
    output_of(
        "psim -a quicksort -p 1 --input in --output-keys out && LC_ALL=C sort -n in | cmp - out");
}

/* ---- The report ---- */

START_TEST(a_flattering_speed_up_is_shown_with_its_reason)
{
    const char *line =
        "psim -a odd-even -p 4 -n 1024 --local-sort bubble --node-rate 1Gop/s --alpha 0 --beta 0";
    const char *text = output_of("%s", line);
    assert_contains(text, "10.24 µs by the best comparison sort, 523.8 µs by odd-even itself");
    assert_contains(text, "above 1 is a trick: bubble sort");

    const char *json = output_of("%s --format json", line);
    int64_t time = 256 * 255 / 2 + 4 * 256, one_node = 1024 * 1023 / 2;
    ck_assert_int_eq(json_integer(json, "time_ps"), 1000 * time);
    ck_assert_int_eq(json_integer(json, "one_node_ps"), 1000 * one_node);
    ck_assert_double_eq_tol(g_ascii_strtod(json_field(json, "speedup"), NULL), 10240 / (double)time,
                            1e-6);
    ck_assert_double_eq_tol(g_ascii_strtod(json_field(json, "relative_efficiency"), NULL),
                            (double)one_node / (double)time / 4, 1e-6);
    assert_lacks(output_of("psim hypercube64 -a quicksort -n 100k"), "above 1");
}

static const struct {
    const char *line, *text;
} reports[] = {
    {"-a odd-even -p 64 -n 1000 --data-limit 500kB",
     "sizes only, as working through the data would pass"},
    {"-a odd-even -p 8 -n 1000 --data-limit 500kB", "verified: "},
    /* On one node it would take more steps than can be counted, so that is left out. */
    {"-a bitonic -p 64 -n 1e10 --local-sort rank --node-rate 1000Top/s",
     " by the best comparison sort\n"},
    {"hypercube64 -p 2 -a counting,odd-even -n 999 --local-sort bubble",
     "sort: 999 keys, local bubble sort\n"},
    {"-a radix -n 1000 --radix-base 10", "d = 3 digits in base b = 10\n"},
    {"-a shearsort -p 12 -n 12", "D = 18 compare-splits"},
    {"-a bitonic -n 1", "bitonic: 1 key\n"},
    {"-a bitonic --values '1 4294967296'", "bitonic: 2 keys of 8 bytes\n"},
    {"-a bitonic -n 1024 --node-rate 1Gop/s",
     "10.24 µs by the best comparison sort, and by this one too\n"},
    {"gpu -p 2 -a bitonic --offload --no-data -n 1e8", "the comparison sort has no accelerator"},
    {"-a sort -p 6 -n 9",
     "skipped      hyperquicksort, rquick, bitonic: p must be a power of two, not 6"},
    {"-a bitonic,odd-even -n 9", "÷ best  mostly"},
    {"-a bitonic,odd-even -n 9", "speed-up     none, as computing is free"},
    {"gpu -a bitonic,odd-even -n 9", "memory 100%"},
};

START_TEST(reports_say_what_was_run_and_what_it_means)
{
    assert_contains(output_of("psim %s", reports[_i].line), reports[_i].text);
}

START_TEST(imbalance_is_the_largest_distance_from_the_mean)
{
    assert_contains(output_of("psim -a bucket -p 2 --values '0 1 2 99'"),
                    "1 to 3 keys on a node; imbalance 50%");
    assert_contains(output_of("psim -a bucket -p 4 --values '0 1 2 30 31 32 98 99'"),
                    "0 to 3 keys on a node; imbalance 100%");
}

START_TEST(radix_bits_are_another_way_to_give_the_base)
{
    const char *line = "psim hypercube64 -p 1 -n 1000 -a radix --format json";
    ck_assert_int_eq(json_integer(output_of("%s --radix-bits 4", line), "time_ps"),
                     PSIM_NS * 3 * 2 * (1000 + 16));
    ck_assert_int_eq(json_integer(output_of("%s --radix-bits 4", line), "radix_base"), 16);
    assert_contains(error_of(2, "%s --radix-bits 4 --radix-base 10", line), "keep one");
}

static const struct {
    const char *line;
    int status;
    const char *message;
} refusals[] = {
    {"-a bitonic -p 6", 2, "use 4 or 8 nodes"},
    {"-a rank-grid -p 8", 2, "use 4 or 9 nodes"},
    {"-a counting --key-range 1e9", 4, "use radix"},
    {"-a counting --values '-9223372036854775808 9223372036854775807'", 4, "use radix"},
    {"-a bitonic --local-sort counting --key-range 2^40", 4, "use radix"},
    {"-a quicksort --no-data", 2, "its messages depend on the keys"},
    {"-a odd-even -p 1M", 4, "--message-limit"},
    {"-a quicksort --iterations 1e5", 4, "raise --data-limit"},
    {"-a rank-sort -p 2000 -n 50M", 4, "raise --data-limit"},
    {"-a bitonic -p 1 -n 1e10 --local-sort rank --node-rate 1000Top/s", 4, "cannot count"},
    {"-a quicksort -n 1e10", 4, "--memory-limit"},
    {"-a quicksort -p 2048 --steps", 4, "at most 1024 nodes"},
};

START_TEST(what_cannot_work_is_refused_with_a_remedy)
{
    assert_contains(error_of(refusals[_i].status, "psim %s", refusals[_i].line),
                    refusals[_i].message);
}

/* ---- Steps, as worked out on paper ---- */

static const struct {
    const char *line, *steps;
} slides[] = {
    {"-a odd-even -p 4 --values '4 3 2 1'", "          rank  0  1  2  3\n"
                                            "  input         4  3  2  1\n"
                                            "  local sort    4  3  2  1\n"
                                            "  step 1: even  3  4  1  2\n"
                                            "  step 2: odd   3  1  4  2\n"
                                            "  step 3: even  1  3  2  4\n"
                                            "  step 4: odd   1  2  3  4\n"},
    {"-a radix --radix-base 10 -p 2 --values '31 21 12 11'", "  digit 1  3[1] 2[1] │ 1[1] 1[2]\n"
                                                             "  digit 2  [1]1 [1]2 │ [2]1 [3]1\n"},
    {"-a shearsort -p 4 --values '4 3 1 2'", "  phase 1: rows\n    3  4\n    2  1\n\n"
                                             "  phase 2: columns\n    2  1\n    3  4\n\n"
                                             "  phase 3: rows\n    1  2\n    4  3\n"},
    {"-a shearsort-transpose -p 2 --values '4 3 1 2'", "transpose\n    0 │ 3 2\n    1 │ 4 1\n"},
    {"-a bubble-pipeline -p 4 --values '4 3 2 1'",
     "  step 3      2  3  1  4\n    ranks 0–1: pass 2; ranks 2–3: pass 1\n"},
    /* Rank 0 is alone, and sorts, long before the others have finished level 2. */
    {"-a quicksort -p 3 --values '3 2 1'",
     "  level 2: exchange   1 │ 2   │ 3\n  local sort          1 │ 2   │ 3\n"},
    {"-a merge-tree -p 2 --values '2 1' --iterations 2",
     "  level 1: merge   1 2 │ ·\n  input            2 1 │ ·\n"},
    {"-a bitonic -p 1 -n 99 --key-range 99 --distribution sorted",
     " 0  1  2 … 96 97 98 (99 keys)\n"},
    {"-a rank-grid -p 4 --values '9 5'", "  compare\n    9→0  9→1\n    5→0  5→0\n"},
    {"-a rank-sort -p 4 -n 16", "58→8\n    rank 3: 40→3 "},
    {"-a odd-even -p 512 -n 0", "only the first 128 steps are shown"},
};

START_TEST(steps_show_each_ranks_keys)
{
    assert_contains(output_of("psim --steps %s", slides[_i].line), slides[_i].steps);
}

/* Some sorts refuse six nodes, and some pass the limit. */
START_TEST(a_ranking_does_not_depend_on_the_jobs)
{
    const char *line = "psim hypercube64 --topology ring -p 6 -n 300 -a sort --time-limit 500us";
    const char *one = output_of("%s -j 1 2>&1 && %s -j 1 --format json 2>&1", line, line);
    assert_contains(one, "--time-limit");
    ck_assert(
        g_str_equal(one, output_of("%s -j 3 2>&1 && %s -j 3 --format json 2>&1", line, line)));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_ranking_does_not_depend_on_the_jobs);
    tcase_add_loop_test(tests, generated_keys_depend_on_neither_the_nodes_nor_the_sort, 0,
                        G_N_ELEMENTS(distributions));
    tcase_add_loop_test(tests, distributions_have_their_shapes, 0, G_N_ELEMENTS(shares));
    tcase_add_loop_test(tests, the_written_keys_agree_with_the_systems_sort, 0, 2);
    tcase_add_test(tests, a_flattering_speed_up_is_shown_with_its_reason);
    tcase_add_loop_test(tests, reports_say_what_was_run_and_what_it_means, 0,
                        G_N_ELEMENTS(reports));
    tcase_add_test(tests, imbalance_is_the_largest_distance_from_the_mean);
    tcase_add_test(tests, radix_bits_are_another_way_to_give_the_base);
    tcase_add_loop_test(tests, what_cannot_work_is_refused_with_a_remedy, 0,
                        G_N_ELEMENTS(refusals));
    tcase_add_loop_test(tests, steps_show_each_ranks_keys, 0, G_N_ELEMENTS(slides));
}
