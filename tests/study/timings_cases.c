#include "cli/input/timings/timings.h"
#include "tests/study/cases.h"

/* As "bytes:nanoseconds", followed by what was assumed, or else the error. */
static const char *reading_of(const char *text, PsimTime time_unit)
{
    g_auto(Timings) timings = {0};
    g_autoptr(GError) error = NULL;
    if (!timings_parse(&timings, text, "file", &(TimingHints){.time_unit = time_unit}, &error))
        return keep(g_strdup(error->message));
    GString *reading = g_string_new(NULL);
    for (guint i = 0; i < timings.points->len; i++) {
        PsimTiming point = g_array_index(timings.points, PsimTiming, i);
        g_string_append_printf(reading, "%.0f:%.0f ", point.bytes, point.time / 1000);
    }
    for (guint i = 0; i < timings.assumptions->len; i++)
        g_string_append_printf(reading, "| %s ", (const char *)timings.assumptions->pdata[i]);
    return keep(g_string_free(reading, false));
}

START_TEST(tables_as_people_write_them)
{
    static const char *const tables[] = {
        "bytes,time_us\n8,1.5\n2048,2.25\n",
        "time [ms]\tsize [KiB]\n0.00225\t2\n0.0015\t0.0078125\n",
        "\"Size\";\"t/µs\"\n\"8\";\"1,500\"\n\"2.048\";\"2,250\"\n",
        "size,latencyNs\n8,\"1,500\"\n\"2,048\",\"2,250\"\n",
        "Größe;Zeit (ns)\n8;1.500\n2.048;2.250\n",
        "size  time (us)\n8  1,5\n2048  2,25\n",
        "size\ttime (us)\n8\t1,5\n2 048\t2,25\n",
        "| Size | Latency |\n|---|---|\n| 8 B | 1.5 µs |\n| 2 KiB | 2250 ns |\n",
        "size,time\n(bytes),(us)\n8,1.5\nsize,time\n(bytes),(us)\n2048,2.25\n",
        ",size,seconds\n0,8,1.5e-6\n1,2048,2.25E-06\n",
        "n,bytes,min us,avg us,max us\n1,8,1,1.5,2\n2,2048,2,2.25,3\n",
        "bytes,round trip (us)\n8,3\n2048,4.5\n",
        "bytes,RTT (us),RTT/2 (us)\n8,3,1.5\n2048,4.5,2.25\n",
        "Lab 3, run 2 of 5\n\nbytes,us\n# warm\n8,1.5\n\nbytes,us\n2048,2.25 # slow\nDone.\n",
        ("# Size  Avg Latency(us)  Min Latency(us)  Iterations\n8  1.5  1.4  100\n2048  2.25  2.1  "
         "100\n"),
        (" 0:  8 bytes  99 times -->  40.69 Mbps in  1.50 usec\n 1: 2048 bytes  99 times --> "
         "6944.44 Mbps in 2.25 usec\n"),
        "8 0.043 0.040 0.045 1.50\n2048 7.282 7.001 7.300 2.25\n",
        "msg size\t# iterations  time (us)\n8 100 1.5\n2048 100 2.25\n",
        "% bytes;time\n=\"8\";“1.5” us\n'2048';\"2.25\" us\n",
        "# size count type time\n# (B) (elements) (us)\n8 2 float 1.5\n2048 512 float 2.25\n",
        "#bytes t[usec] Mbytes/sec Msg/sec\n8 1.5 5 666666\n2048 2.25 910 444444\n",
        ("# Benchmarking PingPong\n#bytes #repetitions t[usec]\n8 9 1.5\n2048 9 2.25\n"
         "4096 time-out.; Time limit is over\n8192 out-of-mem.; needed X= 1.5 GB; use -mem X\n"),
        ("# Benchmarking Multi-PingPong\n#bytes t[usec]\n8 1.5\n2048 2.25\n"
         "# Benchmarking Multi-Exchange\n#bytes t[usec]\n8 1.7\n2048 2.5\n"),
        ("# Collective test starting: all_reduce_perf\n# size time\n# (B) (us)\n8 1.7\n2048 2.5\n"
         "# Collective test starting: sendrecv_perf\n# size time\n# (B) (us)\n8 1.5\n2048 2.25\n"),
        (" 0: # OSU MPI Latency Test\n 0: # Size  Latency (us)\n11: ready\n 0: 8  1.5\n 0: 2048  "
         "2.25\n"),
        "[1,0]<stdout>:bytes,us\n[1,0]<stdout>:8,1.5\n[1,0]<stdout>:2048,2.25\n",
        "bytes,us\n８,１．５\n2048,2.25\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const char *reading = reading_of(tables[i], 0);
        ck_assert_msg(g_str_has_prefix(reading, "8:1500 2048:2250 |"), "%s\ngave %s", tables[i],
                      reading);
    }
}

START_TEST(nothing_is_guessed_or_dropped_in_silence)
{
    static const char *const cases[][2] = {
        {"8,1.5\n64,2\n", "have no unit: give it with --time-unit"},
        {"8 1.5 3\n64 2 4\n", "--time-column 2, and give their unit with --time-unit"},
        {"bytes,tcp us,ib us\n8,20,1\n64,21,2\n", "column 2 'tcp us' or in column 3 'ib us'"},
        {"bytes,ns\n8,\"1,500\"\n64,\"2,250\"\n", "file:2: the comma in '1,500'"},
        {"bytes,us\n8,1,5\n64,2,25\n", "more cells than the header"},
        {"bytes,us\n8,1.5\n64,2,25\n512,3\n", "file:3: this line has 3 cells"},
        {"bytes n us\n8 9 1.5\n64 9 2\n512 9\n", "file:4: this line has 2 cells"},
        {"bytes,us\n8,1.5\n64,2.x\n512,3\n", "file:3: '2.x' is not a time"},
        {"bytes,us\n8,-1.5\n64,2\n", "file:2: '-1.5' is not a time"},
        {"bytes,us\n8.5,1.5\n64,2\n", "file:2: '8.5' is not a number of bytes"},
        {"bytes,us\n8,NA\n64,2\n512,3\n", "line 2 is no measurement"},
        {"x8,1 us\n64,2 us\n512,3 us\n", "is no measurement"},
        {"bytes,us\n8,1\n64,2\nmean,1.5\n", "line 4 is no measurement"},
        {"1 2 3\n2 2 3\n3 2 3\nbytes us\n1 1\n2 2\n3 3\n4 4\n", "3 lines, from line 1 on"},
        {"bytes us\n1 1\n2 2\n3 3\nother\n4 4 4\n5 5 5\n", "2 lines, from line 6 on"},
        {"bytes,us\n8,1\n64,2\nbytes,ms\n512,3\n", "file:4: another table"},
        {"bytes,us\n4K,1\n8K,2\n", "powers of 1000"},
        {"doubles,us\n8,1\n64,2\n", "counts elements"},
        {"bytes,MB/s\n8,1\n64,2\n", "no column holds times"},
        {"# OSU MPI Bandwidth Test v7\n# Size  Bandwidth (MB/s)\n1 2.5\n2 5.1\n", "osu_latency"},
        {"# Benchmarking Bcast\n#bytes t[usec]\n1 2.5\n2 5.1\n", "IMB-MPI1 PingPong"},
        {"# OSU MPI Alltoallv Latency Test\n# Size  Latency (us)\n1 2.5\n2 5.1\n", "no ping-pong"},
        {"bytes,us\n1,1\n2,2\n4,4\n1,9\n2,10\n4,12\n", "file:5: table 2 starts here"},
        {"net,bytes,us\nib,1,1\ntcp,1,9\nib,2,2\ntcp,2,10\nib,4,4\ntcp,4,12\n", "file:3: table 2"},
        {"bytes,us\n1,1\n2,2\n4,4\n1,1.5\n2,3\n4,6\n", "give --table 1 or --table 2"},
        {"bytes,us\n1,1\n2,2\n4,4\n1,1.1\n2,9\n4,4\n", "are repeats of one measurement"},
        {"{\"bytes\":8,\"time_ps\":1}\n", "--format csv"},
        {"bytes,reps,total (us)\n8,10,15\n64,10,20\n", "give --repetitions 'reps' to divide"},
        {"bytes,reps,time (us)\n8,10,15\n64,10,20\n", "if they are totals, give --repetitions"},
        {"# round trips\nbytes,us\n8,3\n64,4\n", "file:1: this line speaks of round trips"},
        {"bytes,8,64,512\nus,1,2,3\n", "transpose the table"},
        {"2,8,1 us\n2,64,2 us\n", "the sizes are in column 2"},
        {"bits,us\n64,1\n512,2\n", "'bits', in bits"},
        {"bytes,us\n", "no measurements"},
        {",", "no measurements"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(reading_of(cases[i][0], 0), cases[i][1]);
    assert_contains(reading_of("bytes,ms\n8,1\n64,2\n", PSIM_US), "another unit than --time-unit");
}

START_TEST(any_mix_of_habits_gives_the_same_points)
{
    static const char *const separators[] = {",", ";", "\t", "   ", " | "};
    static const char *const titles[] = {"", "Ping-pong, week 12\n\n", "# 2 nodes, 100 rounds\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (int trial = 0; trial < 200; trial++) {
        const char *separator = separators[trial % 5];
        char mark = g_rand_boolean(random) ? ',' : '.';
        const char *quote = g_rand_boolean(random) || mark == *separator ? "\"" : "";
        int decimals = g_rand_int_range(random, 1, 3);
        g_autoptr(GString) text = g_string_new(titles[trial % 3]);
        g_autoptr(GString) expected = g_string_new(NULL);
        if (g_rand_boolean(random))
            g_string_append_printf(text, "Size%sLatency\n", separator);
        for (int size = 1; size < 1000000; size *= g_rand_int_range(random, 2, 30)) {
            int whole = g_rand_int_range(random, 1, 3000), tenths = g_rand_int_range(random, 0, 10);
            g_string_append_printf(text, "%d%s%s%d%c%d%s%s\n", size, separator, quote, whole, mark,
                                   tenths, decimals == 2 ? "0" : "", quote);
            g_string_append_printf(expected, "%d:%d ", size, 1000 * whole + 100 * tenths);
        }
        const char *reading = reading_of(text->str, PSIM_US);
        ck_assert_msg(g_str_has_prefix(reading, g_string_append_c(expected, '|')->str),
                      "%s\ngave %s", text->str, reading);
    }
}

/* Two networks with the same α: 2 µs + 1 ns/B, and 2 µs + 4 ns/B. */
START_TEST(the_user_picks_among_tables_that_differ)
{
    scratch_file("two", "bytes,us\n0,2\n1000,3\n10000,12\nbytes,us\n0,2\n1000,6\n10000,42\n", -1);
    assert_contains(error_of(2, "psim fit two"), "two:6: table 2 starts here");
    assert_contains(output_of("psim fit two --table 1"), " 1 ns/B");
    assert_contains(output_of("psim fit two --table 2"), " 4 ns/B");
    ck_assert_int_eq(json_integer(output_of("psim fit two --table all --format json"), "points"),
                     6);
    assert_contains(error_of(2, "psim fit two --table 3"), "from 1 to 2");
}

void add_timings_tests(TCase *tests)
{
    tcase_add_test(tests, the_user_picks_among_tables_that_differ);
    tcase_add_test(tests, tables_as_people_write_them);
    tcase_add_test(tests, nothing_is_guessed_or_dropped_in_silence);
    tcase_add_test(tests, any_mix_of_habits_gives_the_same_points);
}
