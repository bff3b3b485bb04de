/* psim as a user runs it: figures, formats, mistakes, limits and files. */
#include "tests/support/command.h"

#include <unistd.h>

/* The α + β·n lesson's tables, in picoseconds. */
static const struct {
    const char *flags;
    int64_t time, latency;
} lesson[] = {
    {"--algo send --bytes 1MB", 120000000, 20000000},
    {"--algo send --bytes 1MB --pieces 10", 300000000, 200000000},
    {"--algo send --bytes 1MB --pieces 1000", 20100000000, 20000000000},
    {"--algo send --bytes 1MB --pieces 100000", 2000100000000, 2000000000000},
    {"--algo send --bytes 1MB --pieces 1e6", 20000100000000, 20000000000000},
    {"--algo send --bytes 100kB --pieces 100 --alpha 5us --beta 0.001us/B", 600000000, 500000000},
    {"--algo send --bytes 100 kB --alpha 5 us --beta 0.001 us/B", 105000000, 5000000},
    {"--algo pingpong --bytes 1MB --iterations 3", 720000000, 120000000},
    {"--algo shift --bytes 8 -p 100 --iterations 10", 200008000, 200000000},
    {"--algo reduce-linear --bytes 8 -p 1024", 20460818400, 20460000000},
    {"--algo reduce-binomial --bytes 8MB -p 1024", 8200000000, 200000000},
    {"--algo broadcast-binomial --bytes 0 -p 3000", 240000000, 240000000},
    {"--algo barrier-dissemination -p 5000", 260000000, 260000000},
};

START_TEST(the_lesson_comes_out_exactly)
{
    const char *json = output_of("psim datacenter %s --format json", lesson[_i].flags);
    ck_assert_int_eq(json_integer(json, "time_ps"), lesson[_i].time);
    ck_assert_int_eq(json_integer(json, "formula_ps"), lesson[_i].time);
    ck_assert_int_eq(json_integer(json, "latency_ps"), lesson[_i].latency);
    ck_assert_int_eq(json_integer(json, "transfer_ps"), lesson[_i].time - lesson[_i].latency);
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

START_TEST(the_summary_fits_a_screen)
{
    const char *text = output_of("psim hypercube64 --algo quicksort -n 10000");
    const char *parts[] = {"hypercube, 64 nodes",
                           "α = 20 µs",
                           "verified",
                           "formula",
                           "latency",
                           "speed-up",
                           "balance"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(text, parts[i]);
    ck_assert_uint_le(count_lines(text), 24);
    ck_assert_str_eq(text, output_of("psim hypercube64 --algo quicksort -n 10000"));
}

START_TEST(records_have_the_promised_fields)
{
    const char *fields[] = {
        "algorithm", "topology", "nodes",      "alpha_ps",       "beta_ps",     "bytes",
        "keys",      "seed",     "time_ps",    "latency_ps",     "transfer_ps", "compute_ps",
        "link_ps",   "idle_ps",  "path_bytes", "path_transfers", "messages",    "bytes_sent",
        "hops",      "verified", "formula",    "lower_bound_ps", "formula_ps",  "min_keys",
        "max_keys",  "speedup",  "efficiency"};
    const char *json = output_of("psim ring16 --algo quicksort,send -n 99 --format json");
    const char *csv = output_of("psim ring16 --algo quicksort,send -n 99 --format csv");
    ck_assert_uint_eq(count_lines(json), 2);
    ck_assert_uint_eq(count_lines(csv), 3);
    g_auto(GStrv) cells = g_strsplit_set(csv, ",\r\n", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        assert_contains(json, keep(g_strdup_printf("\"%s\":", fields[i])));
        ck_assert_msg(g_strv_contains((const char *const *)cells, fields[i]), "no %s", fields[i]);
    }
}

START_TEST(users_text_stays_text)
{
    scratch_file("=a\"b,c", "3 1 2", -1);
    const char *sort = "psim --algo quicksort --input '=a\"b,c' --format";
    assert_contains(output_of("%s json", sort), "\"input\":\"=a\\\"b,c\"");
    assert_contains(output_of("%s csv", sort), ",\"'=a\"\"b,c\",");
}

START_TEST(data_that_would_not_fit_is_left_out)
{
    const char *reduce = "psim --algo reduce-binomial -p 1024 --bytes";
    assert_contains(output_of("%s 8GB", reduce), "sizes only");
    ck_assert_str_eq(json_field(output_of("%s 8GB --format json", reduce), "verified"), "null");
    ck_assert_str_eq(json_field(output_of("%s 8 --format json", reduce), "verified"), "true");
}

START_TEST(keys_go_from_file_to_file)
{
    scratch_file("in.csv", "\xef\xbb\xbfid;score\r\n1;-5\r\n\r\n2;9000000000\r\n3;7\r\n", -1);
    const char *sort = "psim tree63 --algo quicksort --input in.csv --output-keys";
    assert_contains(error_of(2, "%s out", sort), "--column");
    output_of("%s out --column score", sort);
    ck_assert_str_eq(file_contents("out"), "-5\n7\n9000000000\n");
    assert_contains(error_of(2, "%s in.csv --column score", sort), "is an input");
}

static const struct {
    const char *line;
    int status;
    const char *remedy;
} mistakes[] = {
    {"hypercube64", 2, "add --algo"},
    {"quicksort", 2, "write --algo quicksort"},
    {"--algo quiksort", 2, "did you mean 'quicksort'?"},
    {"--algo send --byts 8", 2, "did you mean --bytes?"},
    {"--algo send --bytes", 2, "needs a value"},
    {"--algo send --alpha 20", 2, "20us"},
    {"--algo send --root 8", 2, "from 0 to 7"},
    {"--algo send --root 1", 2, "--peer"},
    {"--algo send -p 0", 2, "1"},
    {"--algo quicksort --no-data", 2, "leave out --no-data"},
    {"--algo quicksort --values '1 2 x'", 2, "'x'"},
    {"--algo quicksort --input .", 2, "directory"},
    {"--algo quicksort --input absent", 2, "absent"},
    {"hypercube64 --algo send -p 48", 2, "32 or 64"},
    {"descibe ring16", 2, "'psim describe'"},
    {"--algo send -p 2^40", 4, "limit"},
    {"--algo quicksort -n 1e12", 4, "--memory-limit"},
    {"--algo alltoall-pairwise -p 1M", 4, "--message-limit"},
    {"ring16 --algo alltoall-pairwise -p 10k", 4, "would send at least"},
    {"ring16 --algo barrier-dissemination -p 1M", 4, "would send at least"},
    {"ring16 --algo shift -p 1M --placement random", 4, "would send at least"},
    {"--algo shift --iterations 1e18", 4, "--message-limit"},
    {"--algo send --alpha 1500h --pieces 2", 4, "106 days"},
    {"--algo shift --iterations 1000 --time-limit 1ms", 4, "--time-limit"},
    {"--algo shift --iterations 1e8 --wall-limit 1ms", 4, "--wall-limit"},
    {"--algo send --output nowhere/file", 1, "make its folder first"},
    {"--algo send --output .", 1, "give the name of a file"},
};

START_TEST(a_mistake_gets_its_status_and_a_remedy)
{
    assert_contains(error_of(mistakes[_i].status, "psim %s", mistakes[_i].line),
                    mistakes[_i].remedy);
}

START_TEST(a_failed_write_is_an_error_and_loses_nothing)
{
    if (access("/dev/full", W_OK) == 0)
        assert_contains(error_of(1, "psim --algo send >/dev/full"), "free some space");

    scratch_file("keys", "1 2 3", -1);
    const char *sort = "psim --algo quicksort -n 100000 --output-keys";
    assert_contains(error_of(1, "ulimit -f 8; %s keys", sort), "cannot write 'keys'");
    ck_assert_str_eq(file_contents("keys"), "1 2 3");
    ck_assert_str_eq(output_of("ls -A"), "keys\n");

    Finished closed = shell("(%s -; echo status $? >&2) | true", sort);
    assert_contains(closed.err, "status 1");
}

static const char *const writers[] = {
    "psim --algo send -o",
    "psim --algo send --plot",
    "psim --algo send --report",
    "psim --algo quicksort -n 9 --output-keys",
    "printf 'bytes,us\\n8,1\\n800,2\\n' | psim fit - --save-machine",
};

START_TEST(an_output_replaces_only_its_own_kind)
{
    scratch_file("out", "", -1);
    output_of("%s out && %s out", writers[_i], writers[_i]);
    const char *written = file_contents("out");
    for (size_t other = 0; other < G_N_ELEMENTS(writers); other++)
        if (other != (size_t)_i)
            assert_contains(error_of(2, "%s out", writers[other]), "remove that one first");
    ck_assert_str_eq(file_contents("out"), written);
}

static const char *const other_files[][3] = {
    {"--report", "lab.yaml", "nodes: 4\n"},     {"-o", "lab.yaml", "nodes: 4\n"},
    {"--plot", "ring.c", "int main() {}\n"},    {"-o", "ring.c", "int main() {}\n"},
    {"--report", "notes.txt", "To do\n"},       {"-o", "ring", "#!/bin/sh\n"},
    {"--trace", "marks.csv", "id,mark\n1,7\n"}, {"--trace", "lab.json", "{\"alpha\": \"1us\"}"},
};

START_TEST(peoples_own_files_are_kept)
{
    const char *const *file = other_files[_i];
    scratch_file(file[1], file[2], -1);
    assert_contains(error_of(2, "psim --algo send %s %s", file[0], file[1]), "would be replaced");
    ck_assert_str_eq(file_contents(file[1]), file[2]);
}

START_TEST(a_trace_replaces_a_trace_and_pads_its_nodes)
{
    output_of(
        "for f in t.csv t.csv t.json t.json; do psim --algo send -p 11 --trace $f || exit; done");
    assert_contains(file_contents("t.json"), "\"node 02 (rank 2)\"");
    assert_contains(file_contents("t.json"), "\"node 10 (rank 10)\"");
}

/* Its one run never ends, and its temporary file shows that it has started. */
START_TEST(a_sweep_without_a_row_leaves_earlier_results)
{
    scratch_file("rows.csv", "run,time_ps\n1,5\n", -1);
    Finished sweep = shell("psim sweep --algo shift --vary iterations=1e12 --message-limit 0 "
                           "--format csv -o rows.csv & until [ -s .psim-* ]; do sleep 0.05; done; "
                           "kill $!; wait $!");
    ck_assert_int_eq(sweep.status, 130);
    ck_assert_str_eq(file_contents("rows.csv"), "run,time_ps\n1,5\n");
}

START_TEST(running_out_of_memory_is_no_abort)
{
    /* Sanitizers cannot start under a limit on address space, and macOS has no such limit. */
    if (shell("ulimit -v 200000 && psim --version").status != 0)
        return;
    const char *runs[] = {"quicksort -n 100M", "barrier-dissemination -p 2^22",
                          "barrier-dissemination -p 2^19", "shift -p 1000 --bytes 1MB"};
    assert_contains(error_of(4, "ulimit -v 200000; psim --algo %s", runs[_i]), "out of memory");
}

START_TEST(help_and_lists_name_everything)
{
    assert_contains(output_of("psim --version"), "psim " PACKAGE_VERSION);
    assert_contains(output_of("psim --help"), "--hop-latency TIME");
    assert_contains(output_of("psim list"), "barrier-dissemination");
    assert_contains(output_of("psim list machines"), "tree63");
    assert_contains(output_of("psim describe reduce-binomial"), "log");

    const char *json = output_of("psim describe hypercube64 --format json");
    ck_assert_int_eq(json_integer(json, "diameter"), 6);
    ck_assert_int_eq(json_integer(json, "links"), 192);
    ck_assert_int_eq(json_integer(json, "bisection_width"), 32);
}

/* 24 × (20 µs + 10¹² B × 100 ps), with data that no run could hold. */
START_TEST(a_formula_is_evaluated_without_a_run)
{
    const char *size = "-p 2^24 --bytes 1TB";
    const char *row =
        output_of("psim describe broadcast-binomial hypercube64 %s --format json", size);
    ck_assert_int_eq(json_integer(row, "formula_ps"), 24 * INT64_C(100000020000000));
    ck_assert_str_eq(json_field(row, "simulated"), "false");
    assert_lacks(row, "\"time_ps\"");
    assert_contains(output_of("psim describe hypercube64 broadcast-binomial %s", size),
                    "= 2400.00048 s, not simulated");
    assert_contains(output_of("psim describe bitonic -p 6"), "none here: bitonic needs");
    assert_lacks(output_of("psim describe bitonic"), "not simulated");
}

START_TEST(placement_keeps_a_ring_among_neighbours)
{
    const char *shift = "psim hypercube64 --algo shift --format json";
    ck_assert_int_eq(json_integer(output_of("%s", shift), "hops"), 64);
    /* Counting from 0 round to 0 flips bit k 2^(6-k) times. */
    ck_assert_int_eq(json_integer(output_of("%s --placement identity", shift), "hops"), 126);
}

/* (4 + 16 − 2) × 20 µs + 63 × 1000 B × 0.1 ns/B, whichever way the torus lies. */
START_TEST(grid_collectives_follow_the_torus)
{
    const char *line = "psim --topology torus --bytes 1000 --format json --shape";
    const char *shape = _i == 0 ? "4x16" : "16x4";
    const char *json = output_of("%s %s --algo allgather-grid", line, shape);
    ck_assert_int_eq(json_integer(json, "time_ps"), 366300000);
    ck_assert_int_eq(json_integer(json, "formula_ps"), 366300000);
    /* Around a ring of 16, the other nodes are 64 hops away in all; around one of 4, they are 4. */
    json = output_of("%s %s --algo alltoall-grid", line, shape);
    ck_assert_int_eq(json_integer(json, "hops"), INT64_C(64) * (64 + 4));
    ck_assert_str_eq(json_field(json, "verified"), "true");
}

START_TEST(grid_collectives_stay_square_on_a_mesh)
{
    const char *json = output_of("psim mesh8x8 --shape 4x16 --algo allgather-grid --format json");
    ck_assert_int_eq(json_integer(json, "messages"), INT64_C(64) * (8 + 8 - 2));
}

/* An empty note means that there must be none. */
static const char *const notes[][2] = {
    {"--algo send -p 64,128",
     "-p 64,128 is read as one number, 64128; for several values, use psim "
     "sweep --vary 'ranks=64;128'"},
    {"--algo send --alpha 10,25us", "10.25us; for several values, use psim sweep --vary "
                                    "'alpha=10us;25us'"},
    {"describe ring16 -p 100,200", "'ranks=100;200'"},
    {"--algo send --bytes 1,000,000 --alpha 0,5us", ""},
    {"sweep --algo send --vary bytes=8B..8MB:x4", "stops a whole step before its end"},
    {"sweep --algo send --vary bytes=8B..8MiB:x4", ""},
    {"sweep --algo send --vary bytes=1B..1500B:x2", ""},
    {"describe quicksort --plot ring.svg", "--plot has no effect"},
    {"describe ring16 --bytes 8", "--bytes has no effect"},
    {"describe ring16 -p 4 --format csv -o ring.csv", ""},
    {"describe quicksort -p 4", ""},
    {"describe ring16 --algo quicksort", "psim describe ALGORITHM MACHINE"},
    {"describe --algo quicksort", ""},
    {"list --report list.html", "--report has no effect"},
    {"--algo reduce --summary none", "--summary has no effect"},
    {"--algo send --node-rate 1Gop/s", "--node-rate has no effect"},
    {"--algo reduce-chain --node-rate 1Gop/s --jitter 5%", ""},
    {"--algo reduce-chain --jitter 5%", "--jitter has no effect"},
    {"--algo reduce-chain --bsp-g 1ns", "--bsp-g has no effect"},
    {"gpu --algo vector-add -n 9 --accelerator-link 1GB/s", "--accelerator-link has no effect"},
    {"--algo send --switching cut-through", "--switching has no effect"},
    {"sweep --algo send --switching cut-through --vary topology=full,ring", ""},
    {"sweep --algo quicksort -n 9 --vary nodes=1,2 --format csv", "computing is free"},
    {"--algo quicksort --values 'id,key\n1,4\n#2,9' --column key",
     ":3: rows that start with # are left"},
    {"--algo quicksort --values 'land,2024\nChad,4' --column 2", ":1: this line is taken as a row"},
};

START_TEST(what_may_surprise_gets_a_note)
{
    Finished finished = shell("psim %s", notes[_i][0]);
    ck_assert_int_eq(finished.status, 0);
    if (*notes[_i][1])
        assert_contains(finished.err, notes[_i][1]);
    else
        ck_assert_str_eq(finished.err, "");
}

START_TEST(the_text_claims_only_what_is_so)
{
    assert_contains(output_of("psim describe torus8x8"), "an 8 × 8 grid");
    assert_lacks(output_of("psim describe torus8x8 --shape 4x4"), "8 × 8");
    assert_contains(output_of("psim --algo send --bytes 1MB --hop-latency 1us"),
                    "= 121 µs, counting one hop latency in α");
    const char *kernels = output_of("psim sweep gpu --algo vector-add,matmul --vary keys=8,16");
    assert_lacks(kernels, "fastest");
    assert_contains(kernels, "different problems");
    assert_lacks(output_of("psim sweep --algo scatter-linear,broadcast-binomial -p 2 --pieces 1 "
                           "--vary bytes=1B,1MB"),
                 "fastest");

    output_of("psimcc \"$PSIM_SOURCE/docs/examples/ring.c\" -o ring && "
              "psimcc \"$PSIM_SOURCE/docs/examples/my_broadcast.c\" -o mine");
    assert_lacks(output_of("psim cluster -p 2 --program ring"), "memory bandwidth");
    assert_contains(output_of("psim sweep --program ring --vary nodes=2,4"), "computing is free");
    ck_assert_str_eq(output_of("psimrun -np 2 --format json ./ring 2>&1 >/dev/null"), "");
    assert_lacks(output_of("psim threshold --program mine"), "one message");
}

/* α + βn, for α = 999 µs and β = 1 ns/B. */
START_TEST(a_table_has_one_unit_and_four_digits)
{
    const char *sweep = "psim sweep --alpha 999us --beta 1ns/B --algo send --vary bytes=0,50kB,";
    assert_contains(output_of("%s123456", sweep),
                    "0 B   999 µs\n    50 kB  1049 µs\n123,456 B  1122 µs\n");
    assert_contains(output_of("%s20MB", sweep),
                    "0 B  0.999 ms\n50 kB  1.049 ms\n20 MB     21 ms\n");
    assert_contains(output_of("%s2MB | psim fit -", sweep), "999 µs");
    assert_lacks(output_of("psim gigabit-ethernet --algo broadcast --bytes 1000"), "picosecond");
}
END_TEST

START_TEST(bare_psim_is_a_short_page)
{
    output_of("[ $(psim | wc -l) -le 30 ]");
    assert_contains(output_of("psim"), "psim --help");
    assert_lacks(output_of("psim"), "--hop-latency");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_table_has_one_unit_and_four_digits);
    tcase_add_test(tests, bare_psim_is_a_short_page);
    tcase_add_loop_test(tests, grid_collectives_follow_the_torus, 0, 2);
    tcase_add_test(tests, grid_collectives_stay_square_on_a_mesh);
    tcase_add_loop_test(tests, what_may_surprise_gets_a_note, 0, G_N_ELEMENTS(notes));
    tcase_add_test(tests, the_text_claims_only_what_is_so);
    tcase_add_loop_test(tests, the_lesson_comes_out_exactly, 0, G_N_ELEMENTS(lesson));
    tcase_add_test(tests, the_summary_fits_a_screen);
    tcase_add_test(tests, records_have_the_promised_fields);
    tcase_add_test(tests, users_text_stays_text);
    tcase_add_test(tests, data_that_would_not_fit_is_left_out);
    tcase_add_test(tests, keys_go_from_file_to_file);
    tcase_add_loop_test(tests, a_mistake_gets_its_status_and_a_remedy, 0, G_N_ELEMENTS(mistakes));
    tcase_add_test(tests, a_failed_write_is_an_error_and_loses_nothing);
    tcase_add_loop_test(tests, an_output_replaces_only_its_own_kind, 0, G_N_ELEMENTS(writers));
    tcase_add_loop_test(tests, peoples_own_files_are_kept, 0, G_N_ELEMENTS(other_files));
    tcase_add_test(tests, a_trace_replaces_a_trace_and_pads_its_nodes);
    tcase_add_test(tests, a_sweep_without_a_row_leaves_earlier_results);
    tcase_add_loop_test(tests, running_out_of_memory_is_no_abort, 0, 4);
    tcase_add_test(tests, help_and_lists_name_everything);
    tcase_add_test(tests, a_formula_is_evaluated_without_a_run);
    tcase_add_test(tests, placement_keeps_a_ring_among_neighbours);
}
