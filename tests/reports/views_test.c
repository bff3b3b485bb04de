/* --timeline, --explain, --trace, --plot and --report as users run them. The expected figures are
 * worked out by hand from α = 20 µs and β = 0.1 ns/B, with which 1 MB takes 120 µs a hop. */
#include "report/format/text.h"
#include "tests/support/mpi_programs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BROADCAST "psim --algo broadcast-binomial -p 4 --bytes 1MB "

/* Output with every run of spaces and newlines as one space. */
static const char *unwrapped(const char *text)
{
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    return keep(g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL));
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void assert_is_xml(const char *text)
{
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    ck_assert(g_markup_parse_context_parse(parser, text, -1, NULL) &&
              g_markup_parse_context_end_parse(parser, NULL));
}

/* ---- --timeline ---- */

START_TEST(the_timeline_shows_each_round)
{
    assert_contains(output_of("COLUMNS=35 " BROADCAST "--timeline"),
                    "   0 >>>>>>>>>>>>>>>>>>>>>>>>>>>>>>\n"
                    "   1 ···············<<<<<<<<<<<<<<<\n"
                    "   2 <<<<<<<<<<<<<<<>>>>>>>>>>>>>>>\n"
                    "   3 ···············<<<<<<<<<<<<<<<\n");
}

START_TEST(the_timeline_folds_ranks_and_fits_its_width)
{
    const char *chart = output_of("COLUMNS=60 psim --algo broadcast-binomial -p 1000 --timeline "
                                  "--format json 2>&1 >/dev/null");
    assert_contains(chart, "\n   0–31 ");
    assert_contains(chart, "\n992–999 ");
    assert_lacks(chart, "\033");
    g_auto(GStrv) lines = g_strsplit(chart, "\n", -1);
    ck_assert_uint_le(g_strv_length(lines), 40);
    for (char **line = lines; *line; line++)
        ck_assert_int_le(text_width(*line), 60);
}

static const struct {
    const char *environment, *row;
} terminals[] = {
    {"NO_COLOR= TERM=xterm", "   0 \033[1;34m>>>>>>>>>>>>>>>>>>>>>>>>>>>\033[0m\r"},
    {"NO_COLOR=1 TERM=xterm", "   0 >>>>>>>>>>>>>>>>>>>>>>>>>>>\r"},
    {"NO_COLOR= TERM=dumb", "   0 >>>>>>>>>>>>>>>>>>>>>>>>>>>\r"},
};

START_TEST(a_terminal_gets_its_own_width_and_colour_if_it_wants)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    ck_assert(ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_col = 32}) == 0);
    output_of("%s psim --algo send -p 2 --timeline --format json 2>%s", terminals[_i].environment,
              ptsname(screen));
    ck_assert(write(terminal, "$", 1) == 1);

    g_autoptr(GString) shown = g_string_new(NULL);
    for (char byte; read(screen, &byte, 1) == 1 && byte != '$';)
        g_string_append_c(shown, byte);
    assert_contains(shown->str, terminals[_i].row);
    close(terminal);
    close(screen);
}

/* ---- --explain ---- */

static const char *const explanations[][2] = {
    {BROADCAST, "whole run 240 µs 100% 2·α + 2 MB·β"},
    {BROADCAST, "0 µs 120 µs rank 0 sends 1 MB to rank 2 120 µs 120 µs rank "},
    {BROADCAST, "node 0 computes for 0% of the run, sends for 100%, receives for 0%"},
    {BROADCAST, "twice the network's bandwidth saves up to 100 µs (41.7%): try --bandwidth=20GB/s"},
    {BROADCAST "--beta 0", "half the network's latency saves up to 20 µs (50%): try --alpha=10us"},
    {BROADCAST "--beta 0 --alpha 0", "nothing took any time"},
    {"psim ring16 --algo send --bytes 1MB --peer 4", "rank 1 forwards 1 MB to rank 2, bound for 4"},
    {"psim ring16 --algo send --bytes 1MB --peer 4",
     "up to 360 µs (75%): try --switching=cut-through"},
    {"psim ring16 --algo send --bytes 0 --peer 4 --switching cut-through --hop-latency 1us",
     "1·α + 0 B·β + 4 µs hop latency"},
    {"psim --algo pingpong --bytes 1MB --iterations 100", "… 189 more steps"},
    {"psim --algo pingpong --bytes 1MB --iterations 100",
     "from node 0 to node 1, carries 100 MB in 100 transfers: 50% of the run"},
    {"psim --algo vector-add -p 4 -n 4000 --node-rate 1Gop/s --slow-nodes 2 --slow-factor 5",
     "node 2 computes for 5 µs, 2.5 times the mean of 2 µs; the least is 1 µs"},
    {"psim --algo vector-add -p 4 -n 4000 --node-rate 1Gop/s --slow-nodes 2 --slow-factor 5",
     "saves up to 4 µs (80%): try --slow-nodes=none"},
    {"psim gpu --algo vector-add --offload",
     "no offloading saves up to 300 µs (55.6%): try leaving out --offload"},
    {"psim gpu --algo vector-add --offload", "rank 0 copies 8 MB over its accelerator's link"},
    /* The accelerator sorts, but the slow node merges. */
    {"psim gpu -p 4 --algo psrs -n 4000 --offload --node-rate 1kop/s", "--node-rate=2kop/s"},
    {"psim --algo vector-add -p 2 -n 2001 --node-rate 1Gop/s",
     "under 1%: the nodes compute for 1 µs to 1.001 µs each"},
    {"psim hypercube64 --algo quicksort -n 6400", " 6·α + "},
};

START_TEST(explain_says_what_a_reader_would_work_out)
{
    assert_contains(unwrapped(output_of("%s --explain", explanations[_i][0])), explanations[_i][1]);
}

/* The times after the change are worked out by hand. */
static const struct {
    const char *command, *flags;
    int64_t microseconds;
} advice[] = {
    /* Memory has more of the path, but the rate would take over: 6 × (20 + 400 + 1,200). */
    {"psim hypercube64 --algo reduce-binomial --bytes 8MB --no-data", "--bandwidth=20GB/s", 9720},
    {"psim --algo send --bytes 0 --hop-latency 4us", "--alpha=10us --hop-latency=2us", 12},
    {"psim ring16 --algo send --bytes 1MB --peer 4", "--switching=cut-through", 120},
    {"psim -p 1 --algo vector-add --node-rate 1Gop/s", "--node-rate=2Gop/s", 500},
    {"psim gpu --algo vector-add", "--node-memory-bandwidth=100GB/s", 120},
    {"psim gpu --algo matmul -n 500 --offload --no-data --accelerator-link 1GB/s "
     "--accelerator-link-latency 7.5us --node-cores 1",
     "--accelerator-link=2GB/s --accelerator-link-latency=3.75us", 1570},
    {"psim -p 4 --algo vector-add --node-rate 1Gop/s --slow-nodes 2:5 --jitter 1%",
     "--slow-nodes=none --jitter=0", 250},
};

START_TEST(the_best_change_is_a_setting_that_can_be_tried)
{
    const char *command = advice[_i].command;
    const char *expected = keep(g_strconcat(": try ", advice[_i].flags, " ", NULL));
    assert_contains(unwrapped(output_of("%s --explain; echo end", command)), expected);
    assert_contains(unwrapped(output_of("%s --what-if; echo end", command)), expected);
    ck_assert_int_eq(
        json_integer(output_of("%s %s --format json", command, advice[_i].flags), "time_ps"),
        advice[_i].microseconds * 1000000);
}

START_TEST(a_best_change_that_is_not_the_bound_says_why)
{
    const char *text = unwrapped(output_of("%s --what-if --explain", advice[0].command));
    ck_assert_int_eq(count_of(text, "best change"), 1);
    assert_contains(text, "bound by memory");
    assert_contains(text, "but twice the memory bandwidth gains only 1.2 ms");
    assert_lacks(output_of(BROADCAST "--explain"), "largest part");
}

/* ---- --trace ---- */

START_TEST(the_csv_trace_has_a_row_for_each_hop)
{
    assert_contains(output_of("psim ring16 --algo send --bytes 1MB --peer 2 --trace T.CSV "
                              ">/dev/null && cut -d, -f1-10 T.CSV"),
                    "message,from,to,bytes,start_ps,end_ps,ready_ps,hops,source,destination\n"
                    "1,0,1,1000000,0,120000000,0,1,0,2\n"
                    "1,1,2,1000000,120000000,240000000,120000000,1,0,2\n");
}

START_TEST(the_perfetto_trace_has_tracks_and_arrows)
{
    output_of(BROADCAST "--trace t.json");
    const char *trace = file_contents("t.json");
    ck_assert_int_eq(count_of(trace, "\"ph\":\"X\""), 6);
    ck_assert_int_eq(count_of(trace, "\"ph\":\"s\""), 3);
    ck_assert_int_eq(count_of(trace, "\"ph\":\"f\""), 3);
    ck_assert_int_eq(count_of(trace, "\"thread_name\""), 12);
    ck_assert_int_eq(count_of(trace, "\"ts\":120.000,\"dur\":120.000"), 4);
    ck_assert(g_str_has_suffix(trace, "}\n]}\n"));
}

/* ---- --plot and --report ---- */

static const char *const plots[][2] = {
    {BROADCAST, ">critical path<"},
    {"psim --algo shift -p 1000", "too large to draw step by step"},
    {"psim --algo shift -p 1", ">nothing took any time<"},
    {"psim --algo reduce-linear,reduce-binomial --bytes 8MB", ">2.46 ms<"},
};

START_TEST(plots_are_well_formed)
{
    output_of("%s --plot p.svg", plots[_i][0]);
    assert_is_xml(file_contents("p.svg"));
    assert_contains(file_contents("p.svg"), plots[_i][1]);
    assert_lacks(file_contents("p.svg"), "nan");
}

static const char *const pages[][2] = {
    {BROADCAST, "<dt>formula</dt><dd>⌈log₂ p⌉(α + βn) = 240 µs, exactly as simulated</dd>"},
    {BROADCAST, "latency 16.7%"},
    {BROADCAST, "(41.7%): try <code>--bandwidth=20GB/s</code></dd>"},
    {"psim sweep --algo broadcast --vary bytes=1,2", "\">broadcast-two-tree</th>"},
    {"psim --algo odd-even -p 2 --values '9007199254740993 -4'", ",\"9007199254740993\"]"},
    {"psim gpu --algo matmul -n 60 --offload",
     "10 operations a byte: mostly memory-bound on the accelerator"},
    {"psim --algo bsp-reduce", "BSP supersteps"},
    {"psim --algo shift -p 5000", "The machine is drawn only up to 4,096 nodes"},
    {"psim --algo reduce-linear,reduce-binomial --bytes 8MB", "<td class=\"number\">5.74 ms</td>"},
    {"psim sweep --algo send --vary bytes=1MB,2MB", "<td class=\"number\">220 µs</td>"},
    {"psim sweep --algo send --vary bytes=1MB,2MB --format csv", "<svg xmlns"},
};

START_TEST(a_page_is_one_file)
{
    output_of("%s --report r.html", pages[_i][0]);
    const char *page = file_contents("r.html");
    assert_contains(page, pages[_i][1]);
    ck_assert_int_eq(count_of(page, "http"), count_of(page, "xmlns=\"http"));
    assert_lacks(page, "src=");
    assert_lacks(page, "\nimport ");
}

START_TEST(a_million_messages_make_a_small_page)
{
    output_of("psim --algo shift -p 1024 --iterations 1000 --no-data --report r.html");
    const char *page = file_contents("r.html");
    ck_assert_uint_lt(strlen(page), 10000000);
    assert_contains(page, "1,024,000 steps, the first 50,000 ");
    assert_contains(page, "1,000·α + ");
}

/* ---- All of them ---- */

START_TEST(views_change_no_result_and_repeat_exactly)
{
    const char *run = "psim torus8x8 --algo quicksort -n 5000 --format json";
    const char *plain = output_of("%s", run);
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(plain,
                         output_of("mkdir %d && cd %d && %s --timeline --explain --trace t.json "
                                   "--plot p.svg --report r.html 2>text",
                                   i, i, run));
    output_of("diff -r 0 1");
}

static const struct {
    int status;
    const char *flags, *message;
} refusals[] = {
    {2, "--trace t.txt", "end it in .json"},
    {2, "--algo broadcast --explain", "name one algorithm"},
    {2, "--plot old.html", "only .svg files"},
    {2, "--report r.PDF", "only .html files"},
    {2, "-o new.html --report new.html", "two outputs"},
    {2, "--algo broadcast --plot both --report both", "two outputs"},
    {1, "--report nowhere/r.html", "make its folder"},
    {1, "--algo broadcast --report nowhere/r.html", "make its folder"},
    {4, "--message-limit 1 --report old.html --trace t.csv --plot p.svg", "--message-limit"},
};

START_TEST(a_refusal_leaves_files_as_they_were)
{
    const char *flags = refusals[_i].flags;
    scratch_file("old.html", "old", -1);
    assert_contains(error_of(refusals[_i].status, "psim %s %s",
                             strstr(flags, "--algo") ? "" : "--algo shift", flags),
                    refusals[_i].message);
    ck_assert_str_eq(output_of("ls -A; cat old.html"), "old.html\nold");
}

/* ---- What goes on beside the ranks ---- */

#define BESIDE "psim cluster -p 2 --program ./beside --trace run.json --plot run.svg "

/* The exchanges end after 24 and 48 µs, and each is followed by 40 µs of combining. */
static void check_background(void)
{
    const char *text = unwrapped(output_of(BESIDE "--collectives allreduce-doubling --explain"));
    assert_contains(text, "computes for 72.7% of the run");
    assert_contains(text, "computes in the background");
    const char *trace = file_contents("run.json");
    ck_assert_int_eq(count_of(trace, "\"ph\":\"b\",\"name\":\"background\""), 4);
    ck_assert_int_eq(count_of(trace, "\"ph\":\"e\",\"name\":\"background\""), 4);
    ck_assert_int_eq(count_of(trace, "\"ph\":\"X\",\"name\":\"MPI_Iallreduce\""), 8);
    assert_contains(file_contents("run.svg"), "in the background");
}

static void check_stuck_signals(void)
{
    const char *const marks[] = {"stuck: lock a window held by rank 1, at <lock>",
                                 "stuck: see MPI_Grequest_complete called, at <generalized>"};
    const char *error = error_of(3, BESIDE "--timeline --report run.html -- stuck");
    ck_assert_int_eq(count_of(error, "!\n"), 2);
    assert_is_xml(file_contents("run.svg"));
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *pattern = pattern_with_lines("beside.c", marks[i]);
        ck_assert(g_pattern_match_simple(pattern, file_contents("run.svg")));
        ck_assert(g_pattern_match_simple(pattern, file_contents("run.json")));
    }
    assert_contains(file_contents("run.html"), "MPI_Rget");
}

START_TEST(views_show_tasks_and_signals)
{
    build_mpi_program("beside");
    check_background();
    check_stuck_signals();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, views_show_tasks_and_signals);
    tcase_add_loop_test(tests, the_best_change_is_a_setting_that_can_be_tried, 0,
                        G_N_ELEMENTS(advice));
    tcase_add_test(tests, a_best_change_that_is_not_the_bound_says_why);
    tcase_add_test(tests, the_timeline_shows_each_round);
    tcase_add_test(tests, the_timeline_folds_ranks_and_fits_its_width);
    tcase_add_loop_test(tests, a_terminal_gets_its_own_width_and_colour_if_it_wants, 0,
                        G_N_ELEMENTS(terminals));
    tcase_add_loop_test(tests, explain_says_what_a_reader_would_work_out, 0,
                        G_N_ELEMENTS(explanations));
    tcase_add_test(tests, the_csv_trace_has_a_row_for_each_hop);
    tcase_add_test(tests, the_perfetto_trace_has_tracks_and_arrows);
    tcase_add_loop_test(tests, plots_are_well_formed, 0, G_N_ELEMENTS(plots));
    tcase_add_loop_test(tests, a_page_is_one_file, 0, G_N_ELEMENTS(pages));
    tcase_add_test(tests, a_million_messages_make_a_small_page);
    tcase_add_test(tests, views_change_no_result_and_repeat_exactly);
    tcase_add_loop_test(tests, a_refusal_leaves_files_as_they_were, 0, G_N_ELEMENTS(refusals));
}
