/* Persistent and generalized requests, matched probes, non-blocking and neighbourhood collectives,
 * and intercommunicators. */
#include "tests/support/mpi_programs.h"

#define RUN "psimrun --summary none "
#define PIPELINED "--switching pipelined --overhead 1us --gap 3us "

/* ---- Results ---- */

static const char *const compared[] = {"requests", "nonblocking", "sides"};

START_TEST(output_is_that_of_a_real_library_in_any_order)
{
    assert_output_is_expected(compared[_i]);
    assert_contains(output_of("psim check %s -p 6 --schedules 6 --expect got", compared[_i]),
                    "verdicts     1 pass");
}
END_TEST

/* ---- Times: α is 20 µs, and 1,000 bytes take 0.1 µs ---- */

static const struct {
    const char *line, *output;
} scenes[] = {
    /* A tree of two levels, which goes on while the ranks are busy. */
    {"-np 4 ./overlap broadcast 0", "40.2 | 40.2 | 40.2 | 40.2"},
    {"-np 4 ./overlap broadcast 30", "40.2 | 40.2 | 40.2 | 40.2"},
    {"-np 4 ./overlap broadcast 50", "50.0 | 50.0 | 50.0 | 50.0"},
    {"-np 2 ./overlap broadcasts 30", "40.2 | 40.2"}, /* they share a port */

    /* The root is done after g + βn. The overheads do not hold up a rank that is busy. */
    {"-np 2 " PIPELINED "./overlap broadcast 0", "3.1 | 20.1"},
    {"-np 2 " PIPELINED "./overlap broadcast 25", "25.0 | 25.0"},
    {"-np 2 " PIPELINED "./overlap broadcasts 0", "6.2 | 23.2"},

    /* The two exchanges end after 24 and 48 µs, and combining takes 40 µs. */
    {"-np 2 --compute counted --collectives allreduce-doubling ./overlap reductions 1000",
     "88.0 | 88.0"},
    {"-np 2 --compute counted --collectives allreduce-doubling ./overlap reductions 100000",
     "100.0 | 100.0"},

    /* What was sent up comes from below, even if both neighbours are one rank. */
    {"-np 3 ./overlap neighbours 0", "ud 40.2 | ud 40.2 | ud 40.2"},
    {"-np 2 ./overlap neighbours 1", "ud 40.2 | ud 40.2"},
    {"-np 1 ./overlap neighbours 0", "ud 0.0"},

    {"-np 4 ./overlap sides 0", "20.1 | 0.0 | 40.2 | 40.2"},
    {"-np 4 ./overlap sides 1", "20.1 | 0.0 | 40.2 | 40.2"},
    {"-np 2 ./overlap probe 0", "130.0 | 130.0"}, /* a long message waits for MPI_Mrecv */
    {"-np 2 ./overlap duplicates 0", "red none red 20.0 | red none red 20.0"},
    {"-np 4 -ppn 2 ./overlap nodes 0", "with 1 0.0 | with 1 0.0 | with 3 0.0 | with 3 0.0"},
    {"-np 2 ./overlap nodes 0", "with 0 0.0 | with 1 0.0"},
};

START_TEST(times_follow_the_model)
{
    build_mpi_program("overlap");
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        ck_assert_str_eq(output_of(RUN "--compute none %s", scenes[i].line),
                         keep(g_strconcat("us: ", scenes[i].output, "\n", NULL)));

    const char *machines[] = {"", "--machine ring16 --stacks shared", PIPELINED "-ppn 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++)
        ck_assert_str_eq(output_of(RUN "--compute none -np 6 %s ./overlap each 0", machines[i]),
                         output_of(RUN "--compute none -np 6 %s ./overlap each 1", machines[i]));
}
END_TEST

/* ---- Mistakes ---- */

static const Mistake mistakes[] = {
    {"cancel inactive", "", 1, "MPI_Cancel: the request is not active: call MPI_Start first"},
    {"start twice", "", 1, "<again>: rank 1*still active (<start>): wait for it first"},
    {"start isend", "", 1, "<plain>: rank 1*that of an MPI_Isend*MPI_Send_init"},
    {"unsent", "", 3, "rank 1 waits to receive from rank 0 with tag 5 (<start>) in MPI_Wait"},
    {"unwaited start", "", 0, "warning: <start>: rank 1 never waited for this MPI_Start"},
    {"generalized", "", 3,
     "rank 1 waits to see MPI_Grequest_complete called (<generalized>) in MPI_Wait"},
    {"generalized twice", "", 1, "<complete>: rank 1*completed only once"},
    {"generalized fails", "", 1, "MPI_Grequest_start (<generalized>) ended with*MPI_ERR_OTHER"},
    {"unwaited generalized", "", 0, "warning: <generalized>: rank 1 never waited"},

    {"probed in vain", "", 3, "see a message from rank 0 with tag 3 (<mprobe>) in MPI_Mprobe"},
    {"probed, then received", "", 3, "from rank 0 (<recv>), but a matched probe has set that"},
    {"probed and lost", "", 0, "warning: <send>: rank 0 sent 8 B*never received it"},
    {"probed, too long", "", 1, "<mrecv>: rank 1*truncated: rank 0 sent 8 B (<send>)"},
    {"probed once", "", 1, "MPI_Mrecv: the message is MPI_MESSAGE_NULL"},

    {"forms", "", 1, "<ibcast>: rank 1*MPI_Bcast (<bcast>): a blocking collective never matches"},
    {"root", "", 1, "<ibcast>: rank 1*there is no rank 4 to be the root"},
    {"no request", "", 1, "MPI_Ibarrier: the argument 'request' is null"},
    {"barrier freed", "", 1, "<free>: rank 0*MPI_Ibarrier (<ibarrier>) cannot be given up"},
    {"barrier cancelled", "", 1, "MPI_Cancel: a collective*cannot be given up: wait for it"},
    {"unwaited barrier", "", 0, "warning: <ibarrier>: rank 0 never waited*(and 3 more like it)"},
    {"absent from unwaited barrier", "", 0, "<ibarrier>: rank 0 never waited*(and 2 more like it)"},
    {"unwaited operator", "", 0, "warning: <iallreduce>: rank 0 never waited"},
    {"absent from barrier", "", 3,
     "(<ibarrier>) in MPI_Ibarrier, but rank 2 finished*rank 2 has not called MPI_Ibarrier"},
    {"absent from polled barrier", "", 3, "rank 2 has not called MPI_Ibarrier"},
    {"barrier too late", "", 3,
     "collective (<ibarrier>); rank 2 expects tag 0 from rank 0 (<early>)*0 → 2 → 0"},
    {"chain", "--collectives broadcast-chain", 3, "rank 1 has not called MPI_Ibcast"},
    {"buffering of a collective", "", 3, "0 → 1 → 0*(<started>)*MPI_Recv cannot stand in"},
    {"buffering of a send", "", 0, "relied on it: had rank 0's send at <head>"},

    {"operator communicates", "", 1, "<inside>: rank 0*an operator may not communicate"},
    {"operator aborts", "", 1, "<abort>: rank 0*code 6"},
    {"operator exits", "", 1, "rank 0*exited with status 7 in an operator"},
#ifdef __linux__ /* elsewhere there may be no addr2line */
    {"operator crashes", "", 1, "<crash>: rank 0*bad memory access"},
    {"operator asserts", "", 1, "psim: <assert>: rank 0*aborted"},
#endif
    {"local overlap", "", 1, "MPI_Reduce_local: the two buffers overlap"},

    {"no neighbours", "", 1, "<neighbours>: rank 0*has no neighbours: pass one that"},
    {"absent neighbour", "", 3, "rank 3 has not called MPI_Neighbor_allgather"},
    {"neighbour sends more", "", 1, "<neighbours>: rank 1*of 4 B, but rank 2 sent 8 B"},
    {"neighbour sends less", "", 1, "<neighbours>: rank 3*of 8 B, but rank 2 sent 4 B"},
    {"neighbour sends floats", "", 1, "receives MPI_INT, but rank 2 sent another type"},
    {"neighbour sends later", "", 1, "<later>: rank 2*MPI_Ineighbor_alltoall: mismatched counts"},
    {"neighbours in place", "", 1, "MPI_IN_PLACE is not allowed among neighbours"},

    {"one side", "", 1, "MPI_Comm_remote_size: the communicator has no other side"},
    {"same side", "", 1, "<join>: rank 0*on both sides"},
    {"side with another tag", "", 1, "<join>: rank 0*the tag is 0 here but 2 at the other leader"},
    {"absent side", "", 3, "rank 2 has not called MPI_Intercomm_create"},
    {"scan of sides", "", 1, "MPI_Scan: it takes no intercommunicator"},
    {"grid of sides", "", 1, "MPI_Cart_create: it takes no intercommunicator"},
    {"sides in place", "", 1, "MPI_IN_PLACE is not allowed on an intercommunicator"},
    {"blocks of sides", "", 1, "<blocks>: rank 3*of 8 B, but rank 0 sent 4 B (<blocks>)"},
    {"counts of sides", "", 1, "<across>: rank 2*8 B, but rank 0 gave 4 B"},
    {"sums of sides", "", 1, "the operator is MPI_MAX here but MPI_SUM on rank 0"},
    {"no root on a side", "", 1, "<across>: rank 2*the root must give MPI_ROOT"},
    {"root for all of a side", "", 1,
     "rank 1*the root is rank 2 of MPI_COMM_WORLD here but rank 0"},
    {"two roots on a side", "", 1, "rank 1*the root is rank 1 of MPI_COMM_WORLD here but rank 0"},
    {"other root on a side", "", 1, "rank 3*the root is rank 1 of MPI_COMM_WORLD here but rank 0"},
    {"root beyond a side", "", 1, "there is no rank 2 on the other side to be the root"},

    {"not ready", "", 1, "<ready>: rank 0*wait for MPI_Comm_idup first"},
    {"split type", "", 1, "must be MPI_COMM_TYPE_SHARED or MPI_UNDEFINED, not 77"},
};

static const char *const classes[][2] = {
    {"cancel inactive", "REQUEST"}, {"start twice", "REQUEST"},   {"generalized twice", "REQUEST"},
    {"generalized fails", "OTHER"}, {"barrier freed", "REQUEST"}, {"probed, too long", "TRUNCATE"},
    {"root beyond a side", "ROOT"}, {"scan of sides", "COMM"},    {"sides in place", "BUFFER"},
    {"no neighbours", "TOPOLOGY"},  {"split type", "ARG"},        {"root", "ROOT"},
};

static const char *const verdicts[][2] = {
    {"changed", "misuse*<iallreduce>: rank 0 changed the buffer*before its MPI_Wait (<reduced>)"},
    {"neighbour sends more", "misuse*<neighbours>"},
    {"generalized", "deadlock*<generalized>"},
    {"buffering of a send", "deadlock*thanks to buffering"},
    {"first of two", "race*<any>: rank 0's MPI_Waitany ends request 0 in the model's order"},
    {"no buffering", "\"verdict\":\"pass\""},
};

START_TEST(a_mistake_has_its_line_its_class_and_its_verdict)
{
    assert_mistakes("request_mistakes", mistakes, G_N_ELEMENTS(mistakes));
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        ck_assert_str_eq(
            shell(RUN "-np 4 --compute none ./request_mistakes '%s' handled", classes[i][0]).out,
            keep(g_strconcat(classes[i][1], "\n", NULL)));
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        const char *row =
            shell("psim check request_mistakes -p 4 --format json -- '%s'", verdicts[i][0]).out;
        const char *pattern = pattern_with_lines("request_mistakes.c", verdicts[i][1]);
        ck_assert_msg(g_pattern_match_simple(pattern, row), "%s gave %s", verdicts[i][0], row);
    }
    /* Rank 3 has started its part, though it waits in MPI_Recv. */
    assert_lacks(error_of(3, RUN "-np 4 ./request_mistakes chain"), "rank 3 has not called");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, output_is_that_of_a_real_library_in_any_order, 0,
                        G_N_ELEMENTS(compared));
    tcase_add_test(tests, times_follow_the_model);
    tcase_add_test(tests, a_mistake_has_its_line_its_class_and_its_verdict);
}
