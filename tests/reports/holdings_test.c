/* --values and --steps for collectives, and their rounds. All results are worked out by hand. */
#include "algorithms/collective/collective.h"
#include "study/trace/trace.h"
#include "tests/support/command.h"
#include "tests/support/jobs.h"

static const PsimAlgorithm *collective_number(int number)
{
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        if ((*each)->family->contract && number-- == 0)
            return *each;
    return NULL;
}

/* With every run of spaces as one. */
static const char *steps_of(const char *flags)
{
    g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);
    const char *text = output_of("psim --steps %s", flags);
    return keep(g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL));
}

/* ---- Every algorithm ---- */

#define VECTORS "'1 2 | 3 4 | 5 6 | 7 -8'"
#define BLOCKS "'1 2 3 4 | 5 6 7 8 | 9 1 2 3 | 4 5 6 7'"

static const struct {
    const char *family, *flags, *result;
} results[] = {
    {"broadcast", "'5 6 7' -p 4 --root 2", "5 6 7 │ 5 6 7 │ 5 6 7 │ 5 6 7"},
    {"reduce", VECTORS " --root 2", "· · │ · · │ 16 4 │ · ·"},
    {"bsp", VECTORS " --root 2", "· · │ · · │ 16 4 │ · ·"},
    {"allreduce", VECTORS, "16 4 │ 16 4 │ 16 4 │ 16 4"},
    {"scan", VECTORS, "1 2 │ 4 6 │ 9 12 │ 16 4"},
    {"scatter", "'5 6 7 8' --root 2", "5 · · · │ · 6 · · │ · · 7 · │ · · · 8"},
    {"gather", "'5 6 7 8' --root 2", "· · · · │ · · · · │ 5 6 7 8 │ · · · ·"},
    {"allgather", "'5 6 7 8'", "5 6 7 8 │ 5 6 7 8 │ 5 6 7 8 │ 5 6 7 8"},
    {"reduce-scatter", BLOCKS, "19 · · · │ · 14 · · │ · · 18 · │ · · · 22"},
    {"alltoall", BLOCKS, "1 5 9 4 │ 2 6 1 5 │ 3 7 2 6 │ 4 8 3 7"},
};

START_TEST(the_last_round_is_the_result)
{
    const PsimAlgorithm *algorithm = collective_number(_i);
    size_t i = 0;
    while (!g_str_equal(results[i].family, algorithm->family->name))
        ck_assert_uint_lt(++i, G_N_ELEMENTS(results));
    const char *steps =
        steps_of(keep(g_strdup_printf("-a %s --values %s %s", algorithm->name, results[i].flags,
                                      algorithm->default_pieces ? "--pieces 2" : "")));
    assert_contains(steps, "verified: ");
    assert_contains(g_strrstr(steps, "\n round "), results[i].result);
}

/* Where a message takes 1 ps and nothing else takes any time, the engine counts the rounds. */
START_TEST(rounds_are_those_of_an_ideal_machine_on_any_other)
{
    for (int ranks = 13; ranks <= 16; ranks += 3) {
        const PsimAlgorithm *algorithm = collective_number(_i);
        /* Where all is posted at once, the network decides what goes in which round. */
        if (!psim_admits_nodes(algorithm, ranks) || g_str_equal(algorithm->family->name, "bsp") ||
            g_str_equal(algorithm->name, "alltoall-linear"))
            continue;
        PsimJob ideal = lesson_job(algorithm->name, "full", ranks);
        ideal.machine.alpha = 1;
        ideal.machine.beta = (PsimRatio){0, 1};
        ideal.workload.pieces = 5;

        g_auto(PsimJobRun) run = {.job = lesson_job(algorithm->name, "ring", ranks)};
        run.job.placement = PSIM_PLACEMENT_RANDOM;
        run.job.workload.pieces = 5;
        run.job.workload.bytes = 123457;
        run.job.workload.no_data = true;
        g_auto(PsimTrace) trace = {0};
        PsimObserver observer;
        psim_trace_start(&trace, &run.job, (PsimTracePlan){.data = true}, &observer);
        run.job.options.observer = &observer;
        psim_run_execute(&run);
        psim_trace_finish(&trace, &run);

        int rounds = 0;
        for (guint id = 1; id <= trace.messages->list->len; id++)
            rounds = MAX(rounds, psim_messages_find(trace.messages, id)->round);
        ck_assert_msg(rounds == run_job(&ideal).result.time, "%s: %d", job_text(&run.job), rounds);
        ck_assert_msg(trace.holdings != NULL, "%s: %s", job_text(&run.job), trace.why_no_holdings);
    }
}

/* ---- Round by round ---- */

static const char *const slides[][2] = {
    {"-a scan-doubling --values '0 1 2 3 4'", " round 1 0 1 2 5 4\n"},
    {"-a scan-doubling --values '0 1 2 3 4'", " round 3 0 1 3 6 10\n"},
    {"-a allreduce-ring --values '1 2 3 | 10 20 30 | 100 200 300'",
     " round 1: reduce-scatter 1 202 3 │ 10 20 33 │ 110 200 300\n"
     " 0 to 1, block 2: input of rank 0 = 3; 1 to 2, block 0: input of rank 1 = 10\n"},
    {"-a reduce-binomial -p 8 --bytes 800GB",
     " round 2 0–3 · · · 4–7 · · ·\n 2 to 0, sum of ranks 2–3; 6 to 4, sum of ranks 6–7\n"},
    {"-a broadcast-chain -p 3 --bytes 1MB --pieces 3",
     " round 2 1 2 3 │ 1 2 · │ 1 · ·\n 0 to 1, piece 2 of 3; 1 to 2, piece 1 of 3\n"},
    {"-a alltoall-bruck -p 3", " round 1 0→0 2→0 0→2 │ 1→0 0→1 1→1 │ 2→1 1→2 2→2\n"},
    {"-a scatter-binomial -p 8", " 0 to 4, blocks 4–7\n"},
    {"-a bsp-reduce --values '1 2 3 4' --fan-in 4", " 1+2+3 · · 4\n"},
    {"-a reduce-linear --values '9223372036854775807 1'", " -9223372036854775808 ·\n"},
    {"-a scan-linear --values '1 2' --iterations 2", "of the first iteration"},
    {"-a scan-linear --values 7", " input 7\n"},
    {"-a scan-linear --bytes 0", "--steps shows no data, as there are none at --bytes 0"},
    {"-a allgather-ring -p 300 --no-data", "too many to follow: use fewer nodes"},
};

START_TEST(steps_show_what_each_rank_holds)
{
    assert_contains(steps_of(slides[_i][0]), slides[_i][1]);
}

/* ---- p and the size follow from the values ---- */

static const struct {
    const char *flags;
    int nodes, bytes;
} shapes[] = {
    {"-a scan-linear --values '1 2 3 4 5 6'", 6, 8},
    {"-a scan-linear --values '1 2 3 4 5 6' -p 2", 2, 24},
    {"-a scan-linear --values '1 2 | 3 4 | 5 6'", 3, 16},
    {"-a scan-linear --values '1,2,3|4,5,6'", 2, 24},
    {"-a alltoall-bruck --values '1 2 3 4 5 6 7 8 9'", 3, 8},
    {"-a broadcast-linear --values '1 2 3' -p 5", 5, 24},
    {"ring16 -a scan-linear --values '1 2 3'", 3, 8},
    {"mesh8x8 -a scan-linear --values '1 2 3 4'", 4, 8},
    {"ring16 -a scan-linear --values \"$(seq 32)\"", 16, 16},
    {"sweep -a scan-linear --values '1 2 3' --vary alpha=1us", 3, 8},
};

START_TEST(ranks_and_bytes_follow_from_the_values)
{
    const char *row = output_of("psim %s --format json", shapes[_i].flags);
    ck_assert_int_eq(json_integer(row, "nodes"), shapes[_i].nodes);
    ck_assert_int_eq(json_integer(row, "bytes"), shapes[_i].bytes);
}

static const char *const refusals[][2] = {
    {"-a scan-linear --values '1 2 3' -p 2", "give a multiple of 2, or another -p"},
    {"-a scan-linear --values '1 2 | 3'", "rank 0 has 2 numbers and rank 1 has 1"},
    {"-a scan-linear --values '1 | 2 |'", "rank 2 has 0"},
    {"-a scan-linear --values '1 | x'", "'x'"},
    {"-a scan-linear --values '1 2 | 3 4' -p 4", "lists 2 ranks between its bars"},
    {"-a scan-linear --values '1 2' --bytes 16", "the size follows from --values"},
    {"-a alltoall-bruck --values '1 2 3 4 5'", "give a multiple of 4"},
    {"-a broadcast-linear --values '1 | 2'", "only the root has an input"},
    {"hypercube64 -a scan-linear --values '1 2 3'", "--values: "},
    {"sweep -a scan --values '1 2' --vary bytes=8,16", "the size follows from --values"},
    {"threshold -a scan --values '1 2'", "leave out --input and --values"},
};

START_TEST(values_that_do_not_fit_are_refused)
{
    assert_contains(error_of(2, "psim %s", refusals[_i][0]), refusals[_i][1]);
}

/* ---- Users' own collectives ---- */

/* Rank 1 sends its vector to rank 0, which ends with one of these. */
static const char *const own_reductions[][2] = {
    {"memcpy(out, call->in.data, 8); call->op->combine(theirs.data, out, 1, call->op->data)",
     "round 1  7  ·\n    1 to 0, input of rank 1 = 4\n"},
    {"memcpy(out, theirs.data, 8)", "round 1  4  ·\n"},
    {"*out = *(long *)theirs.data + *(long *)call->in.data", "it must add with call->op"},
};

START_TEST(a_users_collective_is_shown_as_it_is)
{
    g_autofree char *source = g_strdup_printf(
        "#include <psim.h>\n#include <string.h>\n"
        "static void reduce(const PsimGroup *group, const PsimCollective *call) {\n"
        "    if (group->rank == 1) { psim_send(group, 0, call->in, 0); return; }\n"
        "    PsimVector theirs = psim_recv_new(group, 1, call->in, 0);\n"
        "    long *out = call->out.data;\n"
        "    %s;\n"
        "}\n"
        "static const PsimAlgorithm mine =\n"
        "    {.name = \"mine\", .family = &psim_reduce_family, .run.collective = reduce};\n"
        "PSIM_EXPORT(&mine);\n",
        own_reductions[_i][0]);
    scratch_file("mine.c", source, -1);
    Finished finished =
        shell("psimcc mine.c -o mine && psim --program mine --values '3 4' --steps");
    ck_assert_int_eq(finished.status, _i == 1);
    assert_contains(finished.out, own_reductions[_i][1]);
}

void add_tests(TCase *tests)
{
    int collectives = 0;
    while (collective_number(collectives))
        collectives++;
    tcase_add_loop_test(tests, the_last_round_is_the_result, 0, collectives);
    tcase_add_loop_test(tests, rounds_are_those_of_an_ideal_machine_on_any_other, 0, collectives);
    tcase_add_loop_test(tests, steps_show_what_each_rank_holds, 0, G_N_ELEMENTS(slides));
    tcase_add_loop_test(tests, ranks_and_bytes_follow_from_the_values, 0, G_N_ELEMENTS(shapes));
    tcase_add_loop_test(tests, values_that_do_not_fit_are_refused, 0, G_N_ELEMENTS(refusals));
    tcase_add_loop_test(tests, a_users_collective_is_shown_as_it_is, 0,
                        G_N_ELEMENTS(own_reductions));
}
