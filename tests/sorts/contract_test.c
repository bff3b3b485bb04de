/* What holds for every sort in the registry. */
#include "algorithms/sort/family/family.h"
#include "tests/support/jobs.h"

#include <stdlib.h>

enum { RANDOM_CASES = 300, MOST_KEYS = 300 };

static const int node_counts[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 25};

/* Of the parallel sorts; NULL past the last. */
static const PsimAlgorithm *sort_number(int number)
{
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        if ((*each)->family == &psim_sort_family && (*each)->nodes != &psim_one_node &&
            number-- == 0)
            return *each;
    return NULL;
}

static bool admits(const PsimAlgorithm *sort, int nodes)
{
    return !sort->nodes || sort->nodes->admits(nodes);
}

static PsimJob job_for(const PsimAlgorithm *sort, int nodes, uint64_t keys)
{
    PsimJob job = lesson_job(sort->name, "full", nodes);
    job.machine.node.op_cost = (PsimRatio){PSIM_NS, 1};
    job.workload.keys = keys;
    return job;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Checks the output against the C library's sort, and not only by psim's verifier. */
static void assert_sorts(PsimJob job, int64_t *keys, size_t count, size_t width)
{
    g_autofree void *storage = g_malloc(count * width + 1);
    job.workload.keys = count;
    job.workload.sort.given_keys = psim_vector(storage, count, width);
    job.workload.sort.keep_output = true;
    for (size_t i = 0; i < count; i++)
        psim_set_key(job.workload.sort.given_keys, i, keys[i]);

    g_auto(PsimOutcome) outcome = run_job(&job);
    qsort(keys, count, sizeof *keys, compare_keys);
    bool same = outcome.sort.output.count == count;
    for (size_t i = 0; same && i < count; i++)
        same = psim_key(outcome.sort.output, i) == keys[i];
    ck_assert_msg(same, "%s", job_text(&job));
}

static uint64_t below(GRand *random, uint64_t bound)
{
    return (uint64_t)g_rand_int_range(random, 0, (int)bound);
}

static PsimJob random_job(const PsimAlgorithm *sort, GRand *random)
{
    size_t topologies = 0;
    while (psim_topologies[topologies])
        topologies++;
    PsimJob job = job_for(sort, 1, 0);
    PsimProcessor node = job.machine.node;
    while (!try_lesson_machine(psim_topologies[below(random, topologies)]->name,
                               node_counts[below(random, G_N_ELEMENTS(node_counts))],
                               &job.machine) ||
           !admits(sort, psim_ranks(&job)))
        continue;
    job.machine.node = node;
    if (below(random, 2))
        job.machine.switching = PSIM_CUT_THROUGH;
    if (below(random, 4) == 0)
        make_cluster(&job, 2 + (int)below(random, 3), below(random, 3));
    job.placement = below(random, 3);
    job.options.stacks = below(random, 3);
    job.workload.seed = below(random, 1000);
    job.workload.iterations = below(random, 8) == 0 ? 2 : 1;

    uint64_t p = (uint64_t)psim_ranks(&job);
    uint64_t counts[] = {
        0, 1, below(random, p), p, p + 1, below(random, 3 * p), below(random, MOST_KEYS)};
    job.workload.keys = counts[below(random, G_N_ELEMENTS(counts))];
    PsimSortOptions *options = &job.workload.sort;
    options->distribution = below(random, PSIM_DISTRIBUTION_COUNT);
    options->key_range = below(random, 2) ? 0 : 1 + below(random, 20);
    options->local_sort = below(random, PSIM_LOCAL_SORT_COUNT);
    options->exchange = below(random, 2);
    options->merge = below(random, 2);
    options->samples = below(random, 4);
    options->chunks = below(random, 2) ? 0 : below(random, 40);
    options->radix_base = below(random, 2) ? 0 : 2 + below(random, 15);
    options->stop_early = below(random, 2);
    options->scatter = below(random, 3) == 0;
    return job;
}

START_TEST(generated_keys_are_sorted_on_any_machine_with_any_settings)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int i = 0; i < RANDOM_CASES; i++) {
        PsimJob job = random_job(sort_number(_i), random);
        PsimOutcome outcome = run_job(&job);
        ck_assert_msg(outcome.verdict == PSIM_VERIFIED, "%s", job_text(&job));
    }
}

/* The keys lie near the ends of their type and near 0, or near just one of those. */
START_TEST(negative_and_extreme_keys_are_sorted)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int i = 0; i < RANDOM_CASES / 3; i++) {
        PsimJob job = random_job(sort_number(_i), random);
        job.workload.sort.radix_base = 0;
        bool counts = job.algorithm->check || job.workload.sort.local_sort == PSIM_LOCAL_COUNTING;
        size_t width = i % 2 == 0 ? 4 : 8;
        int64_t greatest = width == 4 ? INT32_MAX : INT64_MAX;
        int64_t clusters[] = {-greatest - 1, -2, greatest - 3}, keys[MOST_KEYS];
        uint64_t only = below(random, counts ? 3 : 9);
        for (size_t k = 0; k < job.workload.keys; k++)
            keys[k] = clusters[only < 3 ? only : below(random, 3)] + (int64_t)below(random, 4);
        assert_sorts(job, keys, job.workload.keys, width);
    }
}

/* Sorting networks fail on these unless the short blocks are padded. */
START_TEST(unequal_blocks_of_falling_keys_are_sorted)
{
    for (size_t count = 5; count <= 7; count++) {
        int64_t keys[] = {7, 6, 5, 4, 3, 2, 1};
        assert_sorts(job_for(sort_number(_i), 4, 0), keys, count, 4);
    }
}

START_TEST(exact_formulas_and_estimates_of_messages_hold)
{
    const PsimAlgorithm *sort = sort_number(_i);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(node_counts); i++) {
        int nodes = node_counts[i / 2];
        if (!admits(sort, nodes))
            continue;
        PsimJob job = job_for(sort, nodes, 4 * (uint64_t)nodes * (uint64_t)nodes);
        job.workload.sort.exchange = i % 2;
        job.workload.sort.merge = i % 2;
        PsimOutcome outcome = run_job(&job);
        if (outcome.formula.text && !outcome.formula.inexact)
            ck_assert_msg(outcome.formula.time == outcome.result.time, "%s", job_text(&job));
        uint64_t estimate = sort->messages(&job), sent = outcome.result.messages;
        ck_assert_msg(nodes < 8 || (estimate <= 2 * sent && sent <= 2 * estimate), "%s",
                      job_text(&job));
    }
}

/* The baselines rely on this, too. */
START_TEST(sizes_alone_give_the_same_time_wherever_they_are_allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    int compared = 0;
    while (compared < 10) {
        PsimJob job = random_job(sort_number(_i), random);
        if (psim_job_needs_data(&job))
            continue;
        PsimTime with_keys = run_job(&job).result.time;
        job.workload.no_data = true;
        ck_assert_msg(run_job(&job).result.time == with_keys, "%s", job_text(&job));
        compared++;
    }
}

START_TEST(the_baselines_are_the_times_on_one_node)
{
    PsimJob job = job_for(sort_number(_i), 4, 1024);
    job.workload.sort.local_sort = PSIM_LOCAL_BUBBLE;
    PsimSortOutcome parallel = run_job(&job).sort;
    ck_assert_int_eq(parallel.sequential_time, PSIM_NS * 1024 * 10);
    job.machine.layout = lesson_machine("full", 1).layout;
    ck_assert_int_eq(parallel.one_node_time, run_job(&job).result.time);
}

static void add_shown(void *data, G_GNUC_UNUSED int rank, G_GNUC_UNUSED PsimTime now,
                      G_GNUC_UNUSED PsimVector keys, const char *label)
{
    *(int *)data += strcmp(label, "input") != 0;
}

static void check_phase(G_GNUC_UNUSED void *data, const PsimStep *step)
{
    ck_assert_ptr_nonnull(step->phase);
}

START_TEST(phases_are_named_and_keys_shown)
{
    int shown = 0;
    PsimJob job = job_for(sort_number(_i), 4, 16);
    job.options.observer = &(PsimObserver){.step = check_phase, .keys = add_shown, .data = &shown};
    run_job(&job);
    ck_assert_int_ge(shown, 4);
}

void add_tests(TCase *tests)
{
    int sorts = 0;
    while (sort_number(sorts))
        sorts++;
    tcase_add_loop_test(tests, generated_keys_are_sorted_on_any_machine_with_any_settings, 0,
                        sorts);
    tcase_add_loop_test(tests, negative_and_extreme_keys_are_sorted, 0, sorts);
    tcase_add_loop_test(tests, unequal_blocks_of_falling_keys_are_sorted, 0, sorts);
    tcase_add_loop_test(tests, exact_formulas_and_estimates_of_messages_hold, 0, sorts);
    tcase_add_loop_test(tests, sizes_alone_give_the_same_time_wherever_they_are_allowed, 0, sorts);
    tcase_add_loop_test(tests, the_baselines_are_the_times_on_one_node, 0, sorts);
    tcase_add_loop_test(tests, phases_are_named_and_keys_shown, 0, sorts);
}
