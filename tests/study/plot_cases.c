#include "report/figures/chart.h"
#include "tests/study/cases.h"

static void assert_sound_svg(const char *svg)
{
    static const GMarkupParser nothing = {0};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&nothing, 0, NULL, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_msg(g_markup_parse_context_parse(parser, svg, -1, &error) &&
                      g_markup_parse_context_end_parse(parser, &error),
                  "%s", error ? error->message : "");
    ck_assert(!g_regex_match_simple("\\b(nan|inf|undefined)\\b", svg, 0, 0));
}

static const char *const plots[][4] = {
    {"sweep --algo allreduce-ring,allreduce-doubling --vary bytes=8..8MiB:x4",
     ">n* = α/β = 200 kB<", ">crossover 1.76 MB<", ">1 ms<"},
    {"sweep --algo quicksort -n 2000 --node-rate 1Mop/s --vary nodes=1..8:x2 --repeat 2",
     ">speed-up<", ">ideal speed-up<", ">nodes<"},
    {"sweep --algo send --vary bytes=0,1000000 --vary alpha=0,20us,50us", ">latency α<", ">120 µs<",
     ">0<"},
    {"sweep --algo allreduce-ring,allreduce-doubling --vary bytes=8..8MiB:x32 --vary nodes=4,8",
     "The fastest of", "8 MiB, 8: allreduce-ring", "8 B, 4: allreduce-doubling"},
    {"sweep --algo send --bytes 1MB --vary topology=ring,full", ">topology = ring<", ">120 µs<",
     ">time<"},
    {"sweep --algo send,shift --vary topology=ring,full", ">topology = ring<", ">send<", ">shift<"},
    /* On two nodes they tie. */
    {"sweep --algo reduce-linear,reduce-binomial --vary bytes=8,16 --vary nodes=2,4",
     "8 B, 2: reduce-binomial", "16 B, 2: reduce-binomial", "8 B, 4: reduce-binomial"},
    {"sweep --algo send --alpha 0 --beta 0 --vary bytes=0..4:+1", ">bytes<", ">send<", "<polyline"},
    {"sweep --algo send --vary bandwidth=1GB/s,unlimited", "unlimited", "1 GB/s", ">20 µs<"},
    {"threshold", ">n* = 200 kB<", ">latency<", ">transfer<"},
    {"threshold --alpha 0 --beta 0", ">whole time<", ">bytes<", ">time<"},
    {"threshold --vary alpha=1us,10us --vary beta=1ns/B,2ns/B", ">10 kB<", ">500 B<", ">n*<"},
    {"fit '<b>&.tsv'", "&#60;b&#62;&#38;.tsv", ">protocol switch<", ">measured<"},
};

START_TEST(plots_are_sound_and_labelled)
{
    output_of(
        "cp \"$PSIM_SOURCE/tests/study/samples/switch.tsv\" '<b>&.tsv'; psim %s --plot plot.svg",
        plots[_i][0]);
    const char *svg = file_contents("plot.svg");
    assert_sound_svg(svg);
    for (int i = 1; i < 4; i++)
        assert_contains(svg, plots[_i][i]);
}

START_TEST(axes_are_logarithmic_where_values_multiply)
{
    Chart *chart = chart_new(PSIM_UNIT_BYTES, "bytes", PSIM_UNIT_TIME, "time");
    chart_add_curve(chart, "curve", 0, STYLE_JOINED);
    for (int i = 1; i <= 16; i++)
        chart_add_point(chart, _i ? 1 << i : i, _i ? 1 << i : i, 0);
    Axis x, y;
    chart_axes(chart, &x, &y);
    ck_assert(x.logarithmic == _i && y.logarithmic == _i);
    figure_free(&chart->figure);
}

START_TEST(any_points_can_be_drawn)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 200; trial++) {
        Chart *chart = chart_new(trial % 7, "x", trial % 5, "y");
        chart_add_curve(chart, "curve", (size_t)trial, STYLE_JOINED);
        double x = trial % 3 == 0 ? 0 : (double)(UINT64_C(1) << g_rand_int_range(random, 0, 64));
        for (int i = trial % 6; i > 0; i--) {
            uint64_t y = ((uint64_t)g_rand_int(random) << 31) >> g_rand_int_range(random, 0, 64);
            chart_add_point(chart, x, trial % 4 == 0 ? 0 : (double)y, trial % 2 * (double)y);
            x = trial % 2 ? x + 1 : 9 * x;
        }
        g_autoptr(Figure) figure = &chart->figure;
        figure_set_titles(figure, "title", "");
        g_autoptr(GString) text = g_string_new(NULL);
        figure->append_svg(text, figure);
        assert_sound_svg(text->str);
        figure->append_text(g_string_truncate(text, 0), figure);
        ck_assert(g_utf8_validate(text->str, -1, NULL));
    }
}

void add_plot_tests(TCase *tests)
{
    add_each(tests, plots_are_sound_and_labelled, plots);
    tcase_add_loop_test(tests, axes_are_logarithmic_where_values_multiply, 0, 2);
    tcase_add_test(tests, any_points_can_be_drawn);
}
