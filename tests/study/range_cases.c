#include "cli/settings/range.h"
#include "tests/study/cases.h"

static const char *values_of(const char *text)
{
    g_auto(Range) range = {0};
    g_autoptr(GError) error = NULL;
    ck_assert_msg(range_parse(&range, "--vary", text, 0, &error), "%s: %s", text,
                  error ? error->message : "");
    GString *values = g_string_new(NULL);
    for (size_t i = 0; i < psim_variable_count(&range.variable); i++)
        g_string_append_printf(
            values, "%s%s", i > 0 ? " " : "",
            range.meanings
                ? (const char *)range.variable.words->pdata[i]
                : range_spell(&range, g_array_index(range.variable.numbers, PsimRatio, i)).text);
    return keep(g_string_free(values, false));
}

START_TEST(ranges_give_their_values)
{
    static const char *const cases[][2] = {
        {"bytes=8,64,1024", "8 64 1024"},
        {"bytes=64,128,256", "64 128 256"},
        {"bytes=1KiB, 8 ,1 MB,", "1024 8 1000000"},
        {"bytes=1B..16B:x2", "1 2 4 8 16"},
        {"bytes=1..20:*4", "1 4 16"},
        {"bytes=1 KiB … 4 KiB : ×2", "1024 2048 4096"},
        {"bytes=0;1..4:x2", "0 1 2 4"},
        {"bytes=1..10:x1.5", "1 2 3 5 8"},
        {"bytes=1,5MB;2,5MB", "1500000 2500000"},
        {"Nodes=2..8:+2", "2 4 6 8"},
        {"--nodes=2..5", "2 3 4 5"},
        {"p=1,2..8:x2", "1 2 4 8"},
        {"nodes=7..7:x2", "7"},
        {"α=0,5us;1 µs", "500ns 1us"},
        {"alpha=0..3us:+1us", "0s 1us 2us 3us"},
        {"beta=0.1ns/B..0.3ns/B:+0.1ns/B", "0.1ns/B 0.2ns/B 0.3ns/B"},
        {"beta=1ns/B..2ns/B:x1.3", "1ns/B 1.3ns/B 1.69ns/B"},
        {"bandwidth=1GB/s..3GB/s:+1GB/s,unlimited", "1GB/s 2GB/s 3GB/s unlimited"},
        {"node_rate=1Gop/s..100Gop/s:x10", "1Gop/s 10Gop/s 100Gop/s"},
        {"seed=18446744073709551614..18446744073709551615:+2", "18446744073709551614"},
        {"topology=Ring,mesh;tree", "ring mesh tree"},
        {"arguments=-N 1,5;A_b", "-N 1,5 A_b"},
        {"shape=4x4,2×8", "4x4 2x8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_str_eq(values_of(cases[i][0]), cases[i][1]);
}

START_TEST(bad_ranges_are_refused_with_the_cause)
{
    static const Refusal cases[] = {
        {"bytes", 2, "is not SETTING=RANGE"},
        {"bytes=", 2, "empty"},
        {"bytes=,;", 2, "empty"},
        {"byts=1,2", 2, "did you mean bytes"},
        {"algo=send", 2, "--algo A,B"},
        {"format=csv,json", 2, "cannot be varied"},
        {"input=a,b", 2, "cannot be varied"},
        {"bytes=64..8:x2", 2, "runs backward: write 8..64"},
        {"bandwidth=10GB/s..1GB/s:x2", 2, "runs backward"},
        {"bytes=1..8:x1", 2, "never ends"},
        {"bytes=1..8:x0.5", 2, "never ends"},
        {"bytes=1..8:+0", 2, "never ends"},
        {"bytes=0..8:x2", 2, "never ends"},
        {"bytes=1..", 2, "never ends"},
        {"bandwidth=1GB/s..unlimited:x2", 2, "never ends"},
        {"bytes=1..1MB", 2, "has no step"},
        {"keys=1k..1M", 2, "has no step"},
        {"bytes=1..8:2", 2, "is not a step"},
        {"nodes=1-8", 2, "is not a range"},
        {"alpha=0.1us...8us:x2", 2, "two dots"},
        {"alpha=0,5us", 2, "put ';' between"},
        {"alpha=0,5us..8us:x2", 2, "put ';' between"},
        {"bytes=1,5MB", 2, "put ';' between"},
        {"keys=1,000,000", 2, "put ';' between"},
        {"bytes=64 128 256", 2, "one number or several"},
        {"alpha=1..10us:x2", 2, "ambiguous without a unit"},
        {"nodes=0..8", 2, "too small"},
        {"topology=rnig", 2, "did you mean 'ring'"},
        {"bytes=1..1TB:+1", 4, "limit of 2,000,000"},
        {"bytes=1..1TB:x1.000000001", 4, "limit of 2,000,000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Range) range = {0};
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!range_parse(&range, "--vary", cases[i].given, 0, &error), "%s",
                      cases[i].given);
        assert_contains(error->message, cases[i].message);
        ck_assert_int_eq(error->code, cases[i].status);
    }
}

START_TEST(steps_agree_with_a_loop)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int trial = 0; trial < 300; trial++) {
        bool multiplies = g_rand_boolean(random);
        int first = g_rand_int_range(random, 1, 1000), step = g_rand_int_range(random, 2, 40);
        int last = first + g_rand_int_range(random, 0, multiplies ? 1000000 : 500);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int value = first; value <= last; value = multiplies ? value * step : value + step)
            g_string_append_printf(expected, "%s%d", value > first ? " " : "", value);
        g_autofree char *text =
            g_strdup_printf("bytes=%d..%d:%c%d", first, last, multiplies ? 'x' : '+', step);
        ck_assert_str_eq(values_of(text), expected->str);
    }
}

START_TEST(a_million_values_are_allowed)
{
    g_auto(Range) range = {0};
    ck_assert(range_parse(&range, "--vary", "bytes=1..1M:+1", 0, NULL));
    ck_assert_uint_eq(psim_variable_count(&range.variable), 1000000);
}

void add_range_tests(TCase *tests)
{
    tcase_add_test(tests, ranges_give_their_values);
    tcase_add_test(tests, bad_ranges_are_refused_with_the_cause);
    tcase_add_test(tests, steps_agree_with_a_loop);
    tcase_add_test(tests, a_million_values_are_allowed);
}
