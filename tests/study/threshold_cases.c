#include "tests/study/cases.h"

static const struct {
    const char *arguments, *field, *values;
} answers[] = {
    {"datacenter", "threshold_bytes", "200000"},
    {"--alpha 5us --beta 0.001us/B", "threshold_bytes", "5000"},
    {"ring16 --hop-latency 5us", "threshold_bytes", "250000"},
    {"--vary alpha=1us,10us --vary beta=1ns/B,0.1ns/B", "threshold_bytes",
     "1000 10000 10000 100000"},
    {"--vary alpha=0 --vary beta='0;1ns/B'", "threshold_bytes", "null 0"},
    {"--beta 0", "threshold_bytes", "null"},
    /* kα = βn; and a ring goes by its longest block, which is α/β from 4 × 24,999 + 1 numbers on.
     */
    {"--algo send --pieces 10", "threshold_bytes", "2000000"},
    {"--algo allreduce-ring -p 4", "threshold_bytes", "799976"},
    /* 2(p − 1)α + 2βn(p − 1)/p = log₂ p (α + βn). */
    {"--algo allreduce-ring,allreduce-doubling --vary nodes=2,4,8", "crossover_bytes",
     "null 1600000 1760000"},
    {"--algo allreduce-ring,allreduce-doubling", "faster_above", "\"allreduce-ring\""},
    {"--algo reduce-linear,reduce-binomial", "faster_below", "\"reduce-binomial\""},
    {"--algo reduce-linear,reduce-binomial -p 2", "faster_below", "null"},
    {"--algo allgather-doubling --vary nodes=3,4", "threshold_bytes", "null 133334"},
};

START_TEST(thresholds_agree_with_the_textbook)
{
    const char *rows = output_of("psim threshold %s --format json", answers[_i].arguments);
    ck_assert_str_eq(json_column(rows, answers[_i].field), answers[_i].values);
}

static const char *const sentences[][2] = {
    {"datacenter", "n*           200,000 bytes, by simulation\nα/β          200,000 bytes"},
    {"--alpha 0", "α is 0"},
    {"--beta 0", "β is 0"},
    {"--alpha 0 --beta 0", "both 0"},
    {"-p 1", "no message leaves its node"},
    {"--bytes 1kB", "latency outweighs transfer at every size up to 1 kB"},
    {"--algo reduce-linear,reduce-binomial", "nothing beats reduce-binomial at the"},
    {"--algo reduce-linear,reduce-binomial -p 2 --bytes 80", "the same time at the 10 sizes tried"},
    {"--algo quicksort -n 100 --vary alpha=1ps,2ps", " keys\n"},
    {"--algo send,shift", "different problems"},
    {"--algo reduce -p 1", "reduce-linear ties for fastest with others"},
    {"--algo quicksort -n 100", "give a larger --keys"},
    {"--algo broadcast-chain,broadcast-linear --alpha 0 --message-limit 100", "too many messages"},
    {"--algo allgather -p 6", "left out"},
    {"--vary alpha=1us,10us --vary beta=1ns/B,0", "10 µs  10,000 B    none"},
};

START_TEST(odd_machines_get_a_sentence)
{
    assert_contains(output_of("psim threshold %s", sentences[_i][0]), sentences[_i][1]);
}

/* Where formulas are no guide, single runs on either side of each crossover are. */
START_TEST(each_crossover_has_another_winner_on_either_side)
{
    const char *machine = "-p 16 --topology ring --node-rate 1Gop/s --no-data --format json";
    const char *rows = output_of("psim threshold %s --algo allreduce", machine);
    for (const char *row = rows; *row; row = strchr(row, '\n') + 1) {
        int size = (int)json_integer(row, "crossover_bytes");
        const char *ranking = "psim %s --algo %s,%s --bytes %d";
        const char *below = json_field(row, "faster_below"),
                   *above = json_field(row, "faster_above");
        ck_assert_str_eq(
            json_field(output_of(ranking, machine, above, below, size - 8), "algorithm"), below);
        ck_assert_str_eq(json_field(output_of(ranking, machine, above, below, size), "algorithm"),
                         above);
    }
    ck_assert(*rows);
}

/* On this ring the binomial tree leads only briefly, which single runs show. */
START_TEST(a_lead_within_one_doubling_is_found)
{
    const char *rivals = "ring16 --algo broadcast-binomial,broadcast-binary-tree --format json";
    const char *winners[] = {"binary-tree", "binomial", "binary-tree"};
    const int sizes[] = {1 << 17, 200832, 1 << 18};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        assert_contains(json_field(output_of("psim %s --bytes %d", rivals, sizes[i]), "algorithm"),
                        winners[i]);
    ck_assert_str_eq(json_column(output_of("psim threshold %s", rivals), "faster_above"),
                     "\"broadcast-binomial\" \"broadcast-binary-tree\"");
}

static const Refusal refusals[] = {
    {"--algo barrier-tree", 2, "takes no size"},
    {"--algo send,quicksort", 2, "like with like"},
    {"--vary bytes=1,2", 2, "what the search varies"},
    {"--algo allgather-doubling -p 6 --format json", 2, "a power of two"},
    {"--algo allgather-doubling,allgather-ring -p 6", 2, "a power of two"},
    {"--repeat 2", 2, "only 'psim sweep'"},
};

START_TEST(bad_searches_are_refused)
{
    assert_contains(error_of(refusals[_i].status, "psim threshold %s", refusals[_i].given),
                    refusals[_i].message);
}

void add_threshold_tests(TCase *tests)
{
    add_each(tests, thresholds_agree_with_the_textbook, answers);
    add_each(tests, odd_machines_get_a_sentence, sentences);
    tcase_add_test(tests, each_crossover_has_another_winner_on_either_side);
    tcase_add_test(tests, a_lead_within_one_doubling_is_found);
    add_each(tests, bad_searches_are_refused, refusals);
}
