/* The worked examples of a course on sorting, and its measurements of caches. */
#include "tests/support/command.h"

#include <math.h>

#define SEQUENTIAL "--algo sequential --local-sort "
#define EIGHT " --values '4 2 1 8 5 7 3 6'"
#define BINARY " --radix-bits 2 --key-base 2 --values '101001 100001 111010 101011 011011 001101'"
#define BLOCKS " -p 2 --values '25 28 50 88 42 43 80 98'"
#define REGULAR                                                                                    \
    " -p 3 --values '15 46 48 93 39 6 72 91 14 36 69 40 89 61 97 12 21 54 53 97 84 58 32 27 33 "   \
    "72 "                                                                                          \
    "20'"

/* With single spaces for all white space. */
static const struct {
    const char *line, *steps;
} slides[] = {
    {SEQUENTIAL "bubble" EIGHT, "pass 1 2 1 4 5 7 3 6 8 pass 2 1 2 4 5 3 6 7 8"},
    {SEQUENTIAL "selection" EIGHT, "pass 3: select 3 1 2 3 8 5 7 4 6"},
    {SEQUENTIAL "insertion" EIGHT, "pass 4: insert 5 1 2 4 5 8 7 3 6"},
    {SEQUENTIAL "rank --values '5 2 5 1'", "5→2 2→1 5→3 1→0 place 1 2 5 5"},
    {SEQUENTIAL "merge --values '5 4 3 2 1'", "of 2 4 5 2 3 1 runs of 4 2 3 4 5 1 runs of 5 1 2"},
    {SEQUENTIAL "quick --pivot last" EIGHT, "pass 1: pivot 6 4 2 1 5 3 6 8 7"},
    {SEQUENTIAL "bitonic" EIGHT, "runs of 4: distance 1 1 2 4 8 7 6 5 3"},
    {SEQUENTIAL "shearsort --values '4 1 3 2'", "rows 1 4 2 3 the grid: 1 4 / 3 2"},
    {SEQUENTIAL "counting --values '2 0 2'",
     "0×1 2×2 prefix sums 2 0 2 value:keys up to it 0:1 2:3 key 3 2 0 2 2 goes to place 3: · · 2 "
     "key 2 2 0 2 0 goes to place 1: 0 · 2"},
    {SEQUENTIAL "radix" BINARY, "digit 2 10[00]01 10[10]01 11[10]10 10[10]11 01[10]11 00[11]01"},
    {"--algo radix -p 2" BINARY, "digit 1 1010[01] 1000[01] 0011[01] │ 1110[10] 1010[11]"},
    {"--algo radix -p 1 --key-base 16 --values '0x1FF, a0'", "digit 1 0[a0] 1[ff] digit 2 [0]a0"},
    {"--algo quicksort-tree -p 2 --pivot first --values '4 2 7 8 5 1 3 6'",
     "pivot 4 level 1: hand on 2 1 3 4 │ 7 8 5 6"},
    {"--algo quicksort -p 2 --pivot middle --key-base 2 --values '1 110 11 100 10 101'",
     "pivot 110"},
    {"--algo odd-even" BLOCKS,
     "rank 0 sends 25 28 50 88, merges 25 28 42 43 50 80 88 98, keeps 25 28 42 43"},
    {"--algo bitonic --exchange one-way" BLOCKS,
     "rank 0 merges 25 28 42 43 50 80 88 98, sends back 50 80 88 98, keeps 25 28 42 43"},
    {"--algo odd-even --exchange one-way" BLOCKS, "rank 1 sends 42 43 80 98, keeps 50 80 88 98"},
    {"--algo psrs" REGULAR,
     "rank 0 offers 6 39 72, sorts all samples into 6 12 20 33 39 40 69 72 72"},
    {"--algo psrs" REGULAR, "splitters 33 69"},
    {"--algo bsp-sample" REGULAR,
     "merge 6 12 14 15 20 21 27 32 33 │ 36 39 40 46 48 53 54 58 61 69 │"},
};

START_TEST(steps_are_those_of_the_slides)
{
    assert_contains(output_of("psim --steps %s | tr -s ' \\n' ' '", slides[_i].line),
                    slides[_i].steps);
}

static const char *const methods[] = {"quick", "merge",    "bubble", "selection", "insertion",
                                      "rank",  "counting", "radix",  "bitonic",   "shearsort"};

/* Odd counts need padding, and equal keys need ties broken. */
START_TEST(the_last_pass_leaves_the_keys_sorted)
{
    for (int count = 2; count <= 20; count += 3) {
        const char *last =
            output_of("psim " SEQUENTIAL
                      "%s -n %d --key-range 10 --radix-base 10 --steps --output-keys sorted | "
                      "grep -v '^    ' | tail -n 1 | tr -d '[]' | tr ' ' '\\n' | tail -n %d",
                      methods[_i], count, count);
        ck_assert_str_eq(last, file_contents("sorted"));
    }
}

static const struct {
    const char *line;
    int steps;
} costs[] = {
    {SEQUENTIAL "bubble -n 100", 4950},
    /* On 4 × 4, five phases each compare the 6 pairs of 4 lines. */
    {SEQUENTIAL "shearsort -n 16", 5 * 4 * 6},
    /* Partitions of 8, then of 2 1 3, 7 8 5 6, and 5 6. */
    {SEQUENTIAL "quick --pivot first --values '4 2 7 8 5 1 3 6'", 8 + 3 + 4 + 2},
    {SEQUENTIAL "quick --pivot first --distribution sorted -n 1000", 1000 * 1001 / 2 - 1},
    {SEQUENTIAL "quick --pivot last --distribution reversed -n 1000", 1000 * 1001 / 2 - 1},
    {SEQUENTIAL "quick --pivot middle --distribution sorted -n 15", 15 + 2 * 7 + 4 * 3},
    {SEQUENTIAL "quick --pivot first --distribution equal -n 1000", 1000},
};

START_TEST(sequential_sorts_take_their_steps)
{
    const char *row = output_of("psim hypercube64 %s --format json", costs[_i].line);
    ck_assert_int_eq(json_integer(row, "nodes"), 1);
    ck_assert_int_eq(json_integer(row, "ops"), costs[_i].steps);
}

START_TEST(every_pivot_sorts_every_input)
{
    const char *rows = output_of(
        "psim sweep --algo quicksort,quicksort-tree,quicksort-farm -n 60 --vary nodes=2,3,8 --vary "
        "pivot=first,last,middle,median --vary distribution=uniform,sorted,reversed,equal,few "
        "--format json | grep -c '\"verified\":true'");
    ck_assert_str_eq(rows, "180\n");
    const char *worst = output_of("psim --algo quicksort-tree -p 8 -n 800 --pivot first "
                                  "--distribution sorted --format json");
    ck_assert_int_eq(json_integer(worst, "max_keys"), 800 - 3);
}

START_TEST(bad_keys_and_sizes_are_refused)
{
    assert_contains(error_of(2, "psim --algo radix --key-base 2 --values '10 12'"),
                    "'12' is no 64-bit number in base 2");
    assert_contains(error_of(2, "psim --algo sequential -p 4"), "give -p 1");
    assert_contains(error_of(4, "psim --algo quicksort-farm --pivot first --distribution sorted"),
                    "--data-limit");
}

/* ---- Caches ---- */

#define CACHE " --node-cache 1000 --node-memory-latency 10ns --format json "

static const struct {
    const char *line;
    int misses, nanoseconds;
} caches[] = {
    /* Both tables have 4,000 bytes, so 3 in 4 of 3,000 accesses miss. */
    {SEQUENTIAL "counting -n 1000", 2250, 22500},
    {SEQUENTIAL "counting -n 1000 --node-cores 2", 2250, 11250},
    {SEQUENTIAL "counting -n 1000 --key-range 250", 750, 7500},
    {SEQUENTIAL "counting -n 250", 0, 0},
    /* The output fills at 8 places, whose lines fit; at 32 places they take 2,048 bytes. */
    {SEQUENTIAL "radix -n 1000 --radix-base 8", 0, 0},
    {SEQUENTIAL "radix -n 1000 --radix-base 32", 2 * 512, 10240},
    {"--algo radix -p 1 -n 1000 --radix-base 32", 2 * 512, 10240},
    {"--algo counting -p 1 -n 1000", 750, 7500},
    /* Each rank has half of the cache. */
    {"--algo counting -p 2 --node-ranks 2 -n 1000", 2 * 438, 4380},
    {SEQUENTIAL "counting -n 1000 --accelerator-rate 1Top/s --offload", 0, 4},
};

START_TEST(scattered_accesses_pay_for_their_misses)
{
    const char *row = output_of("psim" CACHE "%s", caches[_i].line);
    ck_assert_int_eq(json_integer(row, "misses"), caches[_i].misses);
    ck_assert_int_eq(json_integer(row, "time_ps"), caches[_i].nanoseconds * INT64_C(1000));
}

static double seconds(const char *method, int power, int range_divisor)
{
    const char *row = output_of("psim " SEQUENTIAL "%s -n 2^%d --key-range %d --radix-bits 4 "
                                "--node-rate 174Mop/s --node-cache 3MB --node-memory-latency 42ns "
                                "--no-data --format json",
                                method, power, (1 << power) / range_divisor);
    return (double)json_integer(row, "time_ps") / 1e12;
}

/* The course's times for counting sort of keys below n and below n/10, and for radix sort. */
static const struct {
    int power;
    double wide, narrow, radix;
} measured[] = {
    {18, 0.006, 0.005, 0.010},
    {20, 0.056, 0.026, 0.045},
    {23, 1.039, 0.636, 0.380},
    {25, 5.376, 3.850, 1.425},
};

START_TEST(radix_sort_overtakes_counting_sort_where_it_was_measured_to)
{
    int power = measured[_i].power;
    double wide = seconds("counting", power, 1), narrow = seconds("counting", power, 10);
    ck_assert_double_lt(fabs(wide / measured[_i].wide - 1), 0.12);
    ck_assert_double_lt(fabs(narrow / measured[_i].narrow - 1), 0.35);
    ck_assert_int_eq(seconds("radix", power, 1) < wide, measured[_i].radix < measured[_i].wide);
    ck_assert_int_eq(seconds("radix", power, 10) < narrow,
                     measured[_i].radix < measured[_i].narrow);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, steps_are_those_of_the_slides, 0, G_N_ELEMENTS(slides));
    tcase_add_loop_test(tests, the_last_pass_leaves_the_keys_sorted, 0, G_N_ELEMENTS(methods));
    tcase_add_loop_test(tests, sequential_sorts_take_their_steps, 0, G_N_ELEMENTS(costs));
    tcase_add_test(tests, every_pivot_sorts_every_input);
    tcase_add_test(tests, bad_keys_and_sizes_are_refused);
    tcase_add_loop_test(tests, scattered_accesses_pay_for_their_misses, 0, G_N_ELEMENTS(caches));
    tcase_add_loop_test(tests, radix_sort_overtakes_counting_sort_where_it_was_measured_to, 0,
                        G_N_ELEMENTS(measured));
}
