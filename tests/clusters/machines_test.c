/* Clusters and networks with switches, as users describe them. All times are worked out by hand. */
#include "tests/support/command.h"

#define COSTS "--alpha 10us --beta 1ns/B --node-alpha 2us --node-beta 0.2ns/B --bytes 1000 "
#define NODES COSTS "--nodes 2 --node-ranks 4 "
#define SOCKETS NODES "--socket-ranks 2 --socket-alpha 1us --socket-beta 0.1ns/B --algo send "
#define DUMBBELL "--topology graph --edges 'a-s, b-s, c-t, d-t, s-t 1GB/s' --switches s,t "
#define PERMUTE "--algo permute --bytes 1MB --pattern "
#define FAT_TREE "--topology fat-tree --arity 4 -p 16 "

static int64_t nanoseconds(const char *settings)
{
    return json_integer(output_of("psim %s --format json", settings), "time_ps") / 1000;
}

static const struct {
    const char *settings;
    int nanoseconds;
} times[] = {
    {SOCKETS "--peer 1", 1100},
    {SOCKETS "--peer 2", 2200},
    {SOCKETS "--peer 4", 11000},
    {SOCKETS "--peer 1 --map-by socket", 2200},
    {SOCKETS "--peer 1 --map-by node", 11000},
    {SOCKETS "--peer 2 --map-by node", 1100},
    {NODES "--socket-ranks 2 --algo send", 2200},
    /* Four messages of 1 µs each leave a node, and their latencies overlap. */
    {NODES "--algo permute --pattern shift:4", 14000},
    {NODES "--algo permute --pattern shift:4 --node-cards 2", 12000},
    {NODES "--algo permute --pattern shift:4 --node-cards 4", 11000},
    /* Four messages hold the memory for 2 µs each. */
    {COSTS "-p 4 --node-ranks 4 --node-memory-bandwidth 1GB/s --algo shift", 10000},
    {"-p 4 --alpha 10us --beta 0 --gap 3us --algo alltoall-linear", 16000},
    {"--times '0B:1us;1000B:3us' --beta 1ns/B --algo send --bytes 500", 2000},
    {"--times '0B:1us;1000B:3us' --beta 1ns/B --algo send --bytes 3000", 5000},
    {NODES "--algo broadcast-two-level --map-by node", 11000 + 2 * 2200},
    {NODES "--algo reduce-two-level --root 4", 11000 + 2 * 2200},
    {NODES "--algo reduce-two-level --root 6", 11000 + 3 * 2200}, /* by way of its leader */
    {NODES "--algo allreduce-two-level", 11000 + 4 * 2200},

    /* From here on, α is 20 µs and a message fills a channel for 100 µs. */
    {DUMBBELL PERMUTE "'1 0 3 2'", 120000},
    {DUMBBELL PERMUTE "complement", 20000 + 2 * 1000000},
    {DUMBBELL PERMUTE "complement --switching cut-through", 2 * (20000 + 1000000)},
    {FAT_TREE PERMUTE "transpose", 320000},
    {FAT_TREE PERMUTE "shift:4 --taper 2", 220000},
    {FAT_TREE PERMUTE "shift:4 --hop-latency 1us", 124000},
    {"--topology omega -p 16 " PERMUTE "bit-reversal", 320000},
    {"-p 3 " PERMUTE "0,1,2", 0},
};

START_TEST(times_follow_the_model)
{
    ck_assert_int_eq(nanoseconds(times[_i].settings), times[_i].nanoseconds);
}

START_TEST(every_shift_passes_an_omega_network_and_a_fat_tree)
{
    const char *network = _i == 0 ? "--topology omega -p 16" : FAT_TREE;
    const char *rows =
        output_of("psim sweep %s --algo permute --bytes 1MB --format json --vary "
                  "pattern=$(seq -s, -f shift:%%g 15) | grep -c '\"time_ps\":120000000,'",
                  network);
    ck_assert_str_eq(rows, "15\n");
}

static const struct {
    const char *pattern, *destinations;
} patterns[] = {
    {"shift:-1 -p 4", "3 0 1 2 "},       {"transpose -p 9", "3 6 1 7 2 5 "},
    {"Bit_Reversal -p 8", "4 6 1 3 "},   {"shuffle -p 8", "2 4 6 1 3 5 "},
    {"complement -p 6", "5 4 3 2 1 0 "}, {"'shift 2' -p 3", "2 0 1 "},
    {"'[2, 0, 1,]' -p 3", "2 0 1 "},
};

/* A trace has no row for a rank that sends to itself. */
START_TEST(a_pattern_names_each_destination)
{
    const char *sent = output_of("psim --algo permute --pattern %s --trace t.csv >/dev/null && "
                                 "tail -n +2 t.csv | sort -n | cut -d, -f3 | tr '\\n' ' '",
                                 patterns[_i].pattern);
    ck_assert_str_eq(sent, patterns[_i].destinations);
}

static const struct {
    const char *settings, *congestion;
} jams[] = {
    /* The rest of the first row all go along it, to the corner. */
    {"mesh8x8 " PERMUTE "transpose", "7"},
    {"ring16 " PERMUTE "shift:5", "5"},
    {"hypercube64 " PERMUTE "complement", "1"},
    {"--topology omega -p 16 " PERMUTE "shift:3", "1"},
    {"--topology omega -p 16 " PERMUTE "bit-reversal", "3"},
    {FAT_TREE PERMUTE "shift:4 --taper 2", "2"},
    {NODES "--topology fat-tree --node-cards 2 --algo permute --pattern shift:4", "2"},
    {PERMUTE "shift", "null"},
};

START_TEST(congestion_counts_the_routes_on_the_busiest_channel)
{
    const char *row = output_of("psim %s --format json", jams[_i].settings);
    ck_assert_str_eq(json_field(row, "congestion"), jams[_i].congestion);
}

static const struct {
    const char *settings;
    int nodes, ranks;
} sizes[] = {
    {"h100-servers", 10, 80},
    {"h100-servers -p 20", 3, 20},
    {"h100-servers --nodes 2", 2, 16},
    {"h100-servers --nodes 4 -p 20", 4, 20},
    {"h100-servers -p 20 --map-by node", 10, 20},
    {"h100-servers --ranks-per-node 2", 10, 20},
    {"mesh8x8 -p 16", 16, 16},
    {"mesh8x8 --shape 2x3 --ranks 5", 6, 5},
    {DUMBBELL "-p 3", 4, 3},
};

START_TEST(ranks_and_nodes_follow_from_each_other)
{
    const char *row = output_of("psim %s --algo shift --format json", sizes[_i].settings);
    ck_assert_int_eq(json_integer(row, "nodes"), sizes[_i].nodes);
    ck_assert_int_eq(json_integer(row, "ranks"), sizes[_i].ranks);
}

START_TEST(a_file_says_the_same_as_flags)
{
    scratch_file("c.yaml",
                 "nodes: 2\nalpha: 10us\nbeta: 1ns/B\n"
                 "node: {ranks: 4, times: {0B: 2us, 2kB: 2.4us}}\nsocket: {ranks: 2, alpha: 1us}\n",
                 -1);
    ck_assert_int_eq(nanoseconds("c.yaml --algo send --bytes 1000 --peer 2"), 2200);
    scratch_file("g.yaml",
                 "topology: graph\nswitches: [s, t]\n"
                 "edges:\n  - [a, s]\n  - b-s\n  - c - t\n  - d t\n  - [s, t, 1 GB/s]\n",
                 -1);
    ck_assert_int_eq(nanoseconds("g.yaml " PERMUTE "complement"), 2020000);
}

START_TEST(a_tie_in_a_graph_goes_to_the_first_name)
{
    const char *square = "--topology graph --switches s2,s10 --algo send --bytes 1MB --edges";
    ck_assert_int_eq(nanoseconds(keep(g_strconcat(square, " 'a-s10,s10-b,a-s2 1GB/s,s2-b'", NULL))),
                     1020000);
    ck_assert_int_eq(nanoseconds(keep(g_strconcat(square, " 'a-s10 1GB/s,s10-b,a-s2,s2-b'", NULL))),
                     120000);
}

static const struct {
    const char *settings, *message;
} refusals[] = {
    {"--node-ranks 4 --switching cut-through", "pipelined"},
    {"--gap 1us --switching store-and-forward", "pipelined"},
    {"--alpha 1us --overhead 1us", "overhead"},
    {"--nodes 2 --node-ranks 4 --ranks 9", "room for"},
    {"--times '8B:2us;8B:3us'", "has two times"},
    {"--topology omega -p 12", "8 or 16"},
    {"--topology fat-tree --taper 0.5", "less than 1"},
    {"--topology ring --taper 2", "only a fat tree"},
    {"--topology graph", "needs its edges"},
    {"--topology graph --edges 'a-b, c-d'", "not connected"},
    {"--topology graph --edges 'a-b fast'", "from 'a' to 'b'"},
    {"--topology graph --edges a-b --switches s", "'s'"},
    {"--algo permute -p 4 --pattern 1,0,3,3", "ranks 2 and 3 both send to rank 3"},
    {"--algo permute -p 4 --pattern 1,0", "give -p 2"},
    {"--algo permute -p 2 --pattern 1,2", "from 0 to 1"},
    {"--algo permute -p 8 --pattern transpose", "a square"},
    {"--algo permute --pattern twist", "bit-reversal"},
};

START_TEST(contradictions_are_refused)
{
    assert_contains(error_of(2, "psim --algo shift %s", refusals[_i].settings),
                    refusals[_i].message);
}

START_TEST(a_graph_past_the_limit_is_refused)
{
    Finished run = shell("psim describe --topology graph --edges \"$(seq -s, -f s-n%%g 4096)\"");
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, "the limit is 4,096");
}

static const struct {
    const char *settings, *phrase;
} phrases[] = {
    {"--node-ranks 2 --algo shift", "free"},
    {DUMBBELL PERMUTE "2,3,0,1", "2 messages on 2 channels: [s]→[t], [t]→[s] 1 message on 8"},
    {NODES "--algo allgather-ring", "the formula does not apply"},
    {NODES "--algo permute --pattern shift:4 --explain", "3 µs (21.4%) of the critical path is "
                                                         "spent waiting for a node's card"},
    {COSTS "-p 4 --node-ranks 4 --node-memory-bandwidth 1GB/s --algo shift --explain",
     "6 µs (60%) of the critical path is spent waiting for a node's memory"},
    {NODES "--algo permute --pattern shift:4 --alpha 0 --what-if", "twice the cards"},
    {SOCKETS "--peer 2 --node-alpha 0.2us --explain", "0% over the network, and for 50%"},
};

START_TEST(the_output_names_what_is_shared)
{
    const char *text = output_of("psim %s | tr -s ' \\n' ' '", phrases[_i].settings);
    assert_contains(text, phrases[_i].phrase);
}

static const struct {
    const char *flags, *hosts;
} mappings[] = {
    {"", "0 1 2 3 4 5 "},
    {"-ppn 3", "0 0 0 1 1 1 "},
    {"-npernode 2", "0 0 1 1 2 2 "},
    {"--map-by ppr:4:node", "0 0 0 0 1 1 "},
    {"-N 3 --map-by node:PE=2", "0 1 2 3 4 5 "},
    {"-ppn 3 --nodes 2 --map-by node", "0 1 0 1 0 1 "},
    {"--machine course-pcs", "0 0 0 0 1 1 "},
    {"--map-by l3cache -ppn all", "0 1 2 3 4 5 "},
};

START_TEST(the_ranks_of_a_node_share_a_name)
{
    scratch_file("name.c",
                 "#include <mpi.h>\n#include <stdio.h>\nint main(void) {\n"
                 "char name[MPI_MAX_PROCESSOR_NAME]; int length; MPI_Init(0, 0);\n"
                 "MPI_Get_processor_name(name, &length); printf(\"%c \", name[length - 1]);\n"
                 "return MPI_Finalize(); }\n",
                 -1);
    output_of("psimcc name.c -o name");
    for (size_t i = 0; i < G_N_ELEMENTS(mappings); i++)
        ck_assert_str_eq(
            output_of("psimrun -np 6 --compute none %s ./name | tr -d '\\n'", mappings[i].flags),
            mappings[i].hosts);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, times_follow_the_model, 0, G_N_ELEMENTS(times));
    tcase_add_loop_test(tests, every_shift_passes_an_omega_network_and_a_fat_tree, 0, 2);
    tcase_add_loop_test(tests, a_pattern_names_each_destination, 0, G_N_ELEMENTS(patterns));
    tcase_add_loop_test(tests, ranks_and_nodes_follow_from_each_other, 0, G_N_ELEMENTS(sizes));
    tcase_add_loop_test(tests, congestion_counts_the_routes_on_the_busiest_channel, 0,
                        G_N_ELEMENTS(jams));
    tcase_add_test(tests, a_file_says_the_same_as_flags);
    tcase_add_test(tests, a_tie_in_a_graph_goes_to_the_first_name);
    tcase_add_loop_test(tests, contradictions_are_refused, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, a_graph_past_the_limit_is_refused);
    tcase_add_loop_test(tests, the_output_names_what_is_shared, 0, G_N_ELEMENTS(phrases));
    tcase_add_test(tests, the_ranks_of_a_node_share_a_name);
}
