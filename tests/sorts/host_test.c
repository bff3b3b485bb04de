/* The host's fast paths against plain ones. Keys of eight bytes always take the portable path, so
 * each case is run at both widths. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/family/generate.h"
#include "algorithms/sort/host/draw.h"
#include "algorithms/sort/host/host.h"
#include "tests/sim/processes.h"

#include <stdlib.h>

enum { CASES = 120, WIDTHS = 2 };

/* Few values, dense and sparse ones, and both ends of what four bytes hold. */
static const struct {
    int64_t least, greatest;
} ranges[] = {
    {0, 1},
    {-40, 40},
    {0, 700},
    {INT32_MIN, INT32_MAX},
    {INT32_MAX - 20, INT32_MAX},
    {INT32_MIN, INT32_MIN + 20},
};

typedef struct {
    PsimVector at[WIDTHS];
} Keys;

static void clear_keys(Keys *keys)
{
    for (int w = 0; w < WIDTHS; w++)
        g_free(keys->at[w].data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keys, clear_keys)

/* Each is just as long as it must be, so that a sanitizer sees any step outside. */
static Keys zeros(size_t count)
{
    return (Keys){{psim_vector(g_malloc0(MAX(4 * count, 1)), count, 4),
                   psim_vector(g_malloc0(MAX(8 * count, 1)), count, 8)}};
}

static int64_t random_key(GRand *random, int range)
{
    return ranges[range].least +
           g_rand_int(random) % (ranges[range].greatest - ranges[range].least + 1);
}

static Keys random_keys(GRand *random, int range)
{
    Keys keys = zeros((size_t)g_rand_int_range(random, 0, g_rand_boolean(random) ? 40 : 1000));
    for (size_t i = 0; i < keys.at[0].count; i++) {
        psim_set_key(keys.at[0], i, random_key(random, range));
        psim_set_key(keys.at[1], i, psim_key(keys.at[0], i));
    }
    return keys;
}

static int compare(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static Keys sorted_keys(GRand *random, int range)
{
    Keys keys = random_keys(random, range);
    qsort(keys.at[1].data, keys.at[1].count, sizeof(int64_t), compare);
    for (size_t i = 0; i < keys.at[0].count; i++)
        psim_set_key(keys.at[0], i, psim_key(keys.at[1], i));
    return keys;
}

static void assert_same(PsimVector a, PsimVector b)
{
    size_t same = 0;
    while (same < MIN(a.count, b.count) && psim_key(a, same) == psim_key(b, same))
        same++;
    ck_assert_uint_eq(same, MAX(a.count, b.count));
}

static void partitions_leave_the_same_order(GRand *random, int range)
{
    g_auto(Keys) keys = random_keys(random, range);
    int64_t value = random_key(random, range) + g_rand_int_range(random, 0, 2);
    size_t below[WIDTHS], equal[WIDTHS];
    for (int w = 0; w < WIDTHS; w++)
        below[w] = psim_host_partition(keys.at[w], value, &equal[w]);
    ck_assert(below[0] == below[1] && equal[0] == equal[1]);
    assert_same(keys.at[0], keys.at[1]);
}

static void merges_agree(GRand *random, int range)
{
    g_auto(Keys) a = sorted_keys(random, range), b = sorted_keys(random, range);
    int both = (int)(a.at[0].count + b.at[0].count), cut = g_rand_int_range(random, 0, both + 1);
    g_auto(Keys) low = zeros((size_t)cut), high = zeros((size_t)(both - cut));
    for (int w = 0; w < WIDTHS; w++) {
        psim_host_merge(low.at[w], a.at[w], b.at[w], 0);
        psim_host_merge(high.at[w], a.at[w], b.at[w], (size_t)cut);
    }
    assert_same(low.at[0], low.at[1]);
    assert_same(high.at[0], high.at[1]);
}

static void counts_agree(GRand *random, int range)
{
    g_auto(Keys) keys = sorted_keys(random, range), others = sorted_keys(random, range);
    g_auto(Keys) counts = zeros(keys.at[0].count);
    for (int w = 0; w < WIDTHS; w++) {
        psim_host_count_before(keys.at[w], counts.at[w], others.at[w], false);
        psim_host_count_before(keys.at[w], counts.at[w], others.at[w], true);
    }
    assert_same(counts.at[0], counts.at[1]);
}

static void fingerprints_agree(GRand *random, int range)
{
    g_auto(Keys) keys = random_keys(random, range);
    PsimFingerprint prints[WIDTHS] = {{0}};
    for (int w = 0; w < WIDTHS; w++)
        psim_fingerprint_add(&prints[w], keys.at[w]);
    ck_assert_uint_eq(prints[0].hash, prints[1].hash);
}

/* A quarter of the draws below 3·2²⁹ are unfair, and are made again. */
static void generated_keys_agree(GRand *random, int range)
{
    g_auto(Keys) keys = random_keys(random, range);
    uint32_t seed = g_rand_int(random);
    for (int w = 0; w < WIDTHS; w++) {
        g_autoptr(gsl_rng) stream = psim_random_new(seed, PSIM_RANDOM_INPUT, 0);
        PsimKeySource source = {.range = UINT64_C(3) << (29 - 5 * range), .stream = stream};
        psim_generate_keys(&source, psim_head(keys.at[w], keys.at[w].count / 2));
        psim_generate_keys(&source, psim_tail(keys.at[w], source.made));
    }
    assert_same(keys.at[0], keys.at[1]);
}

static void sorts_agree_with_qsort(GRand *random, int range)
{
    g_auto(Keys) keys = random_keys(random, range);
    PsimJob job = lesson_job("sequential", "full", 1);
    job.workload.keys = keys.at[0].count;
    job.workload.sort.keep_output = true;
    PsimOutcome outcomes[WIDTHS];
    for (int w = 0; w < WIDTHS; w++) {
        job.workload.sort.given_keys = keys.at[w];
        ck_assert(psim_job_run(&job, &outcomes[w], NULL));
    }
    qsort(keys.at[1].data, keys.at[1].count, sizeof(int64_t), compare);
    for (int w = 0; w < WIDTHS; w++) {
        assert_same(outcomes[w].sort.output, keys.at[1]);
        psim_outcome_clear(&outcomes[w]);
    }
}

static void (*const checks[])(GRand *random, int range) = {
    partitions_leave_the_same_order,
    merges_agree,
    counts_agree,
    fingerprints_agree,
    generated_keys_agree,
    sorts_agree_with_qsort,
};

START_TEST(both_paths_give_the_same)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < CASES; i++)
        checks[_i](random, i % (int)G_N_ELEMENTS(ranges));
}

START_TEST(draws_are_those_of_gsl)
{
    static const uint64_t bounds[] = {1, 2, 1000, 3000000000, UINT32_MAX, UINT64_C(1) << 32};
    g_autoptr(gsl_rng) ours = psim_random_new(1, PSIM_RANDOM_INPUT, 0);
    g_autoptr(gsl_rng) theirs = psim_random_new(1, PSIM_RANDOM_INPUT, 0);
    int differences = 0;
    for (size_t i = 0; i < 6000; i++) {
        uint64_t bound = bounds[i % G_N_ELEMENTS(bounds)];
        differences += psim_host_draw(ours, bound) != psim_random_below(theirs, bound);
    }
    ck_assert_int_eq(differences, 0);
}

/* The verifier takes long vectors a stretch at a time. */
START_TEST(keys_out_of_order_are_found_anywhere)
{
    g_auto(Keys) keys = zeros(200);
    for (size_t at = 0; at + 1 < keys.at[0].count; at++) {
        g_auto(PsimOutcome) outcome = {0};
        PsimTrial trial = {lesson_job("sequential", "full", 1), .outcome = &outcome};
        psim_set_key(keys.at[0], at, 1);
        psim_verify_sort(&trial, &(PsimSort){.keys = keys.at[0]}, &(int){0}, (PsimFingerprint){0});
        psim_set_key(keys.at[0], at, 0);
        g_autofree char *fault = g_strdup_printf("1 comes before 0, at index %zu", at);
        ck_assert(outcome.fault && strstr(outcome.fault, fault));
    }
}

/* The figures are those of the first release, which had no errands. They depend on where each
 * partition leaves each key. */
START_TEST(errands_change_no_result)
{
    PsimJob job = lesson_job("quicksort", "hypercube", 4);
    job.workload.keys = 600000;
    job.machine.node.op_cost = (PsimRatio){1000, 1}; /* so that ranks take turns meanwhile */
    job.options.stacks = stacks_by_turn(_i).stacks;
    PsimOutcome outcome = run_job(&job);
    ck_assert_uint_eq(outcome.result.bytes_sent, 2397636);
    ck_assert_uint_eq(outcome.sort.min_keys, 131344);
    ck_assert_uint_eq(outcome.sort.max_keys, 172543);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_paths_give_the_same, 0, G_N_ELEMENTS(checks));
    tcase_add_test(tests, draws_are_those_of_gsl);
    tcase_add_test(tests, keys_out_of_order_are_found_anywhere);
    tcase_add_loop_test(tests, errands_change_no_result, 0, STACK_MODES);
}
