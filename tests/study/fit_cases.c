#include "tests/study/cases.h"

#define SAMPLES "\"$PSIM_SOURCE\"/tests/study/samples/"

static const char *const samples[][2] = {
    {"osu.txt", "\"osu_latency\""},
    {"imb.txt", "\"Intel MPI Benchmarks\""},
    {"netpipe.out", "\"NetPIPE\""},
    {"header.csv", "\"a table\""},
    {"spreadsheet.csv", "\"a table\""},
    {"bare.csv --time-unit s", "\"a table\""},
    {"bare.csv --time-unit s --time-column 2 --size-column 1", "\"a table\""},
};

START_TEST(every_form_gives_the_line_that_made_it)
{
    const char *fit = output_of("psim fit " SAMPLES "%s --format json", samples[_i][0]);
    ck_assert_double_eq_tol(json_real(fit, "alpha_ps"), 25e6, 0.1e6);
    ck_assert_double_eq_tol(json_real(fit, "beta_ps"), 8000, 30);
    ck_assert_str_eq(json_field(fit, "source"), samples[_i][1]);
    ck_assert_str_eq(json_field(fit, "warning"), "null");
}

/* From the weighted normal equations, solved in exact fractions. */
START_TEST(the_fit_is_least_squares_of_relative_errors)
{
    const char *fit = output_of("psim fit " SAMPLES "osu.txt --format json");
    ck_assert_int_eq(json_integer(fit, "alpha_ps"), 25037099);
    ck_assert_double_eq_tol(json_real(fit, "beta_ps"), 7978.5154, 1e-3);
    ck_assert_double_eq_tol(json_real(fit, "alpha_error_ps"), 151394.4, 0.1);
    ck_assert_int_eq(json_integer(fit, "threshold_bytes"), 3138);
}

START_TEST(flags_say_what_a_time_covers)
{
    const char *halved = output_of("psim fit " SAMPLES "header.csv --round-trip --format json");
    const char *whole = output_of("psim fit " SAMPLES "spreadsheet.csv --one-way --format json");
    ck_assert_double_eq_tol(json_real(halved, "alpha_ps"), 12.5e6, 0.1e6);
    ck_assert_double_eq_tol(json_real(whole, "alpha_ps"), 50e6, 0.2e6);
    assert_contains(
        output_of(
            "printf 'bytes\\tns\\n0\\t1,000\\n500\\t2,000\\n' | psim fit - --decimal-mark point"),
        "α            1 µs\nβ            2 ns/B\n");
}

static const char *const totals[][2] = {
    {"0,100,200\\n500,10,40", "--repetitions loops"},
    {"0,100,2000\\n500,10,4000", "--repetitions 1k"},
};

START_TEST(totals_are_divided_by_their_repetitions)
{
    assert_contains(output_of("printf 'bytes,loops,total RTT (us)\\n%s\\n' | psim fit - %s",
                              totals[_i][0], totals[_i][1]),
                    "α            1 µs\nβ            2 ns/B\n");
}

START_TEST(a_switch_of_protocol_shows_two_ranges)
{
    const char *fit = output_of("psim fit " SAMPLES "switch.tsv --format json");
    ck_assert_int_eq(json_integer(fit, "switch_bytes"), 16384);
    ck_assert_double_eq_tol(json_real(fit, "short_alpha_ps"), 2e6, 0.05e6);
    ck_assert_double_eq_tol(json_real(fit, "short_beta_ps"), 500, 15);
    ck_assert_double_eq_tol(json_real(fit, "long_alpha_ps"), 30e6, 0.7e6);
    ck_assert_double_eq_tol(json_real(fit, "long_beta_ps"), 100, 3);
    const char *text = output_of("psim fit " SAMPLES "switch.tsv");
    assert_contains(text, "switch between 8 KiB and 16 KiB");
    assert_contains(text, "16 KiB to 4 MiB");
}

static const char *const own_sweeps[][2] = {
    {"pingpong --format csv", ""},
    {"pingpong --format csv", "--round-trip"},
    {"pingpong --format csv --iterations 3", ""},
    {"pingpong", ""},
    {"send --format csv", ""},
};

START_TEST(a_sweep_gives_back_its_machine)
{
    const char *run = output_of(
        "psim sweep --alpha 1.7us --beta 0.083ns/B --vary bytes=1B..16MB:x2 --algo %s | "
        "psim fit - %s --save-machine fitted.yaml --topology mesh --shape 2x3 >fit.txt && "
        "psim fitted.yaml --algo send --format json",
        own_sweeps[_i][0], own_sweeps[_i][1]);
    int64_t rounding = strstr(own_sweeps[_i][0], "csv") ? 0 : 500; /* a table has four digits */
    ck_assert_int_le(ABS(json_integer(run, "alpha_ps") - 1700000), rounding);
    ck_assert_double_eq_tol(g_ascii_strtod(json_field(run, "beta_ps"), NULL), 83,
                            rounding > 0 ? 0.04 : 1e-9);
    ck_assert_int_eq(json_integer(run, "nodes"), 6);
}

START_TEST(alpha_is_never_negative)
{
    const char *fit = output_of(
        "printf 'bytes,us\\n1000,1\\n2000,3\\n4000,7\\n8000,15\\n' | "
        "psim fit - --format json --save-machine fitted.yaml && psim describe fitted.yaml");
    ck_assert_int_eq(json_integer(fit, "alpha_ps"), 0);
    ck_assert_str_ne(json_field(fit, "warning"), "null");
}

static const Refusal refusals[] = {
    {"psim fit " SAMPLES "flat.csv --save-machine m.yaml", 2, "no slope"},
    {"psim fit " SAMPLES "bare.csv", 2, "--time-column"},
    {"psim fit " SAMPLES "header.csv --time-column 9", 2, "no column '9'"},
    {"psim fit " SAMPLES "header.csv --time-column 4", 2, "does not hold times"},
    {"psim fit " SAMPLES "osu.txt --alpha 1us", 2, "what a fit finds"},
    {"cp " SAMPLES "osu.txt a; psim fit a --save-machine a", 2, "is an input"},
    {"printf 'bytes,us\\n8,1\\n8,2\\n' | psim fit -", 2, "two sizes"},
    {"psim sweep --algo shift --vary bytes=1,2 --format csv | psim fit -", 2, "no ping-pong"},
    {"psim sweep --algo send --vary bytes=1,2 --vary alpha=1us,2us --format csv | psim fit -", 2,
     "alpha_ps changes"},
    {"printf 'size,us\\n3,25\\n10,33\\n16,550\\n20,8400\\n' | psim fit -", 2, "no straight line"},
    {"psim fit " SAMPLES "header.csv --repetitions 0", 2, "neither a count nor a column"},
    {"printf 'bytes,k,us\\n8,0,1\\n64,1,2\\n' | psim fit - --repetitions k", 2,
     "'0' is not a count"},
    {"psim fit", 2, "give one file"},
};

START_TEST(what_cannot_be_fitted_is_refused)
{
    assert_contains(error_of(refusals[_i].status, "%s", refusals[_i].given), refusals[_i].message);
    ck_assert(!g_file_test("m.yaml", G_FILE_TEST_EXISTS));
}

void add_fit_tests(TCase *tests)
{
    add_each(tests, every_form_gives_the_line_that_made_it, samples);
    tcase_add_test(tests, the_fit_is_least_squares_of_relative_errors);
    tcase_add_test(tests, flags_say_what_a_time_covers);
    add_each(tests, totals_are_divided_by_their_repetitions, totals);
    tcase_add_test(tests, a_switch_of_protocol_shows_two_ranges);
    add_each(tests, a_sweep_gives_back_its_machine, own_sweeps);
    tcase_add_test(tests, alpha_is_never_negative);
    add_each(tests, what_cannot_be_fitted_is_refused, refusals);
}
