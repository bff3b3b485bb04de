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
    {"sweep --algo quicksort,bitonic,sample --vary keys=100..1600:x2 --vary nodes=2,4 --plot-kind "
     "lines",
     ">keys<", ">time<", ">sample, nodes = 4<"},
    {"sweep --algo send --vary bytes=200kB,600kB --show latency_share --plot-kind bars",
     ">latency share<", ">0.5<", ">0.25<"},
    {"sweep --algo send --vary bytes=200kB,600kB --vary alpha=20us,60us --show latency_share",
     ">latency share<", ">0.75<", ">0.25<"},
    {"threshold", ">n* = 200 kB<", ">latency<", ">transfer<"},
    {"threshold --alpha 0 --beta 0", ">whole time<", ">bytes<", ">time<"},
    {"threshold --vary alpha=1us,10us --vary beta=1ns/B,2ns/B", ">10 kB<", ">500 B<", ">n*<"},
    {"sweep hypercube64 --algo allreduce --vary bytes=8..8MiB:x32 --vary nodes=4,6",
     ">n* = α/β = 200 kB<", ">skipped<", "8 B, 6: skipped"},
    {"sweep --algo reduce-chain --vary pieces=1,2 --vary nodes=2,4",
     "β = 0.1 ns/B, n = 1 KiB, n* = α/β = 200 kB<", ">pieces<", ">nodes<"},
    {"describe torus8x8 --slow-nodes 9", ">63<", ">slow node<", "128 links, bisection width 16"},
    {"describe -p 1", ">0<", ">full, 1 node<", "0 links"},
    {"describe -p 65", ">too many links", "node 64", "2,080 links"},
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

static guint count_matches(const char *pattern, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, 0, 0);
    return g_strv_length(parts) - 1;
}

START_TEST(a_machine_is_drawn_with_each_node_and_link)
{
    const char *text = output_of("psim describe mesh8x8 --shape 3x5 --plot m.svg");
    ck_assert_str_eq(text, output_of("psim describe mesh8x8 --shape 3x5"));
    ck_assert_uint_eq(count_matches("<circle", file_contents("m.svg")), 15);
    ck_assert_uint_eq(count_matches("M[\\d. ]+\n", file_contents("m.svg")), 3 * 4 + 2 * 5);
    assert_contains(output_of("psim describe -p 5000 --plot big.svg 2>&1; ls"),
                    "up to 4,096 nodes");
    ck_assert(!g_file_test("big.svg", G_FILE_TEST_EXISTS));
}

/* Each label is 5 to the side of its own line, and 12 below its top. */
START_TEST(crowded_marks_each_keep_their_label)
{
    enum { MARKS = 9 };
    Chart *chart = chart_new(PSIM_UNIT_COUNT, "x", PSIM_UNIT_COUNT, "y");
    g_autoptr(Figure) figure = &chart->figure;
    chart_add_curve(chart, "curve", 0, STYLE_JOINED);
    chart_add_point(chart, 0, 1, 0);
    chart_add_point(chart, 100, 2, 0);
    for (int i = 0; i < MARKS; i++)
        chart_add_mark(chart, 45 * _i + i, 45 * _i + i, "a mark with a long label");
    figure_set_titles(figure, "title", "");
    g_autoptr(GString) svg = g_string_new(NULL);
    figure->append_svg(svg, figure);

    g_autoptr(GRegex) mark = g_regex_new(
        "x2=.([\\d.]+). y2=.([\\d.]+).*dasharray=.4 4.*\n<text x=.([\\d.]+). y=.([\\d.]+)", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    double previous_top = 0;
    int found = 0;
    for (g_regex_match(mark, svg->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), found++) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        double top = g_ascii_strtod(parts[2], NULL);
        double aside = g_ascii_strtod(parts[3], NULL) - g_ascii_strtod(parts[1], NULL);
        ck_assert_double_eq_tol(aside, _i == 0 ? 5 : -5, 0.11);
        ck_assert_double_eq_tol(g_ascii_strtod(parts[4], NULL) - top, 12, 0.11);
        /* A label passes only over shorter lines. */
        ck_assert(found == 0 || (top > previous_top) == (aside > 0));
        previous_top = top;
    }
    ck_assert_int_eq(found, MARKS);
}

static const struct {
    const char *flags;
    bool has_n_star;
} findings[] = {
    {"sweep --algo reduce-linear --vary nodes=2,4", true},
    {"threshold --algo reduce-linear,reduce-binomial", true},
    {"threshold --vary nodes=2,4", true},
    {"sweep --algo send --vary bandwidth=1GB/s,2GB/s", false},
    {"sweep --algo send --vary bytes=1,2 --beta 0", false},
};

START_TEST(findings_give_n_star_if_alpha_and_beta_are_fixed)
{
    const char *text = output_of("psim %s", findings[_i].flags);
    if (findings[_i].has_n_star)
        assert_contains(text, "\nn* = α/β     200 kB");
    else
        assert_lacks(text, "n*");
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
    tcase_add_test(tests, a_machine_is_drawn_with_each_node_and_link);
    tcase_add_loop_test(tests, crowded_marks_each_keep_their_label, 0, 3);
    tcase_add_loop_test(tests, findings_give_n_star_if_alpha_and_beta_are_fixed, 0,
                        G_N_ELEMENTS(findings));
    tcase_add_loop_test(tests, axes_are_logarithmic_where_values_multiply, 0, 2);
    tcase_add_test(tests, any_points_can_be_drawn);
}
