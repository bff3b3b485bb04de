/* What is recorded of a sort's keys: at every moment and every stage, they are the input's. */
#include "algorithms/sort/family/family.h"
#include "study/trace/trace.h"
#include "tests/support/command.h"
#include "tests/support/jobs.h"

enum { MOST_KEYS = 256, VALUES = 64 };

typedef struct {
    int32_t keys[MOST_KEYS];
    int counts[VALUES]; /* of each value in the input */
    PsimJobRun run;
    PsimTrace trace;
} Sort;

static const PsimAlgorithm *sort_number(int number)
{
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        if ((*each)->family == &psim_sort_family && number-- == 0)
            return *each;
    return NULL;
}

/* On keys below `values`, of which there are many equal ones unless that is large. */
static void record(Sort *sort, PsimJob job, int keys, int values)
{
    *sort = (Sort){.run.job = job};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)(keys + values));
    for (int i = 0; i < keys; i++)
        sort->counts[sort->keys[i] = g_rand_int_range(random, 0, values)]++;
    sort->run.job.workload.keys = (uint64_t)keys;
    sort->run.job.workload.sort.given_keys = psim_vector(sort->keys, (size_t)keys, sizeof(int32_t));

    PsimObserver observer;
    psim_trace_start(&sort->trace, &sort->run.job, (PsimTracePlan){.data = true}, &observer);
    sort->run.job.options.observer = &observer;
    psim_run_execute(&sort->run);
    sort->run.job.options.observer = NULL;
    ck_assert(psim_run_check(&sort->run, NULL));
    psim_trace_finish(&sort->trace, &sort->run);
}

static void clear(Sort *sort)
{
    psim_trace_clear(&sort->trace);
    psim_run_clear(&sort->run);
}

static const PsimSnapshot *shown_at(const Sort *sort, int rank, PsimTime time)
{
    const GArray *shown = sort->trace.keys->ranks[rank].shown;
    guint i = shown->len - 1;
    while (g_array_index(shown, PsimShownKeys, i).from > time)
        i--;
    return g_array_index(shown, PsimShownKeys, i).keys;
}

static bool are_the_input(const Sort *sort, const PsimSnapshot *const *ranks)
{
    int counts[VALUES] = {0};
    for (int rank = 0; rank < psim_ranks(&sort->run.job); rank++)
        for (size_t i = 0; i < ranks[rank]->drawn; i++)
            counts[psim_snapshot_drawn_key(ranks[rank], i)]++;
    return memcmp(counts, sort->counts, sizeof counts) == 0;
}

/* Returns how many moments there are at which something changes. */
static guint check_history(const Sort *sort)
{
    int ranks = psim_ranks(&sort->run.job);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree const PsimSnapshot **shown = g_new(const PsimSnapshot *, ranks);
    for (int changing = 0; changing < ranks; changing++) {
        GArray *changes = sort->trace.keys->ranks[changing].shown;
        for (guint i = 0; i < changes->len; i++) {
            PsimTime *time = &g_array_index(changes, PsimShownKeys, i).from;
            if (!g_hash_table_add(seen, time))
                continue;
            for (int rank = 0; rank < ranks; rank++)
                shown[rank] = shown_at(sort, rank, *time);
            ck_assert_msg(are_the_input(sort, shown), "%s at %" G_GINT64_FORMAT,
                          job_text(&sort->run.job), *time);
        }
    }
    return g_hash_table_size(seen);
}

static void check_stages(const Sort *sort)
{
    int ranks = psim_ranks(&sort->run.job);
    g_autofree const PsimSnapshot **shown = g_new0(const PsimSnapshot *, ranks);
    for (guint i = 0; i < sort->trace.stages->list->len; i++) {
        const PsimStage *stage = sort->trace.stages->list->pdata[i];
        for (int rank = 0; rank < ranks; rank++)
            shown[rank] = stage->ranks[rank].keys ? stage->ranks[rank].keys : shown[rank];
        ck_assert_msg(are_the_input(sort, shown), "%s at %s", job_text(&sort->run.job),
                      stage->title);
    }
}

START_TEST(every_sort_shows_the_inputs_keys_throughout)
{
    static const int sizes[][3] = {{4, 16, VALUES}, {7, 30, 3}, {9, 40, VALUES}, {16, 50, 8}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        const int *size = sizes[i / 2];
        if (!psim_admits_nodes(sort_number(_i), size[0]))
            continue;
        PsimJob job = lesson_job(sort_number(_i)->name, i % 2 ? "ring" : "full", size[0]);
        job.machine.node.op_cost = (PsimRatio){1000000, 1};
        job.machine.uneven.jitter = (PsimRatio){i % 2 * 9, 1};
        job.workload.sort.exchange =
            i == 3 || i == 7 ? PSIM_EXCHANGE_ONE_WAY : PSIM_EXCHANGE_TWO_WAY;
        job.workload.sort.scatter = i == 6;
        job.workload.iterations = i == 1 ? 2 : 1;
        Sort sort;
        record(&sort, job, size[1], size[2]);
        ck_assert_uint_ge(check_history(&sort), 2);
        check_stages(&sort);
        clear(&sort);
    }
}

/* The second row sorts backward. Ranks 4 and 5 have traded after α + 4β and one step of merging,
 * whatever rank 3 still has to do. */
START_TEST(a_pair_shows_its_trade_without_waiting_for_the_others)
{
    PsimJob job = lesson_job("shearsort", "mesh", 16);
    job.machine.node.op_cost = (PsimRatio){PSIM_NS, 1};
    job.machine.uneven.slow_nodes = (PsimNodeList){1, &(PsimNodeRange){3, 3, {1000000, 1}}};
    job.placement = PSIM_PLACEMENT_IDENTITY;
    Sort sort;
    record(&sort, job, 16, VALUES);
    ck_assert_int_lt(sort.keys[4], sort.keys[5]);
    PsimTime traded = LESSON_ALPHA + 4 * LESSON_BETA + PSIM_NS;
    ck_assert_int_eq(shown_at(&sort, 4, traded - 1)->keys[0], sort.keys[4]);
    ck_assert_int_eq(shown_at(&sort, 4, traded)->keys[0], sort.keys[5]);
    check_history(&sort);
    clear(&sort);
}

START_TEST(a_long_pipeline_keeps_all_its_stages)
{
    Sort sort;
    record(&sort, lesson_job("bubble-pipeline", "full", 128), 128, VALUES);
    ck_assert_uint_eq(sort.trace.stages->list->len, 2 + (2 * 128 - 3));
    ck_assert_int_eq(sort.trace.keys->grain, 1);
    check_history(&sort);
    check_stages(&sort);
    clear(&sort);
}

START_TEST(a_history_that_is_thinned_is_still_right)
{
    PsimJob job = lesson_job("odd-even", "full", 64);
    job.workload.iterations = 16;
    Sort sort;
    record(&sort, job, MOST_KEYS, VALUES);
    ck_assert_int_gt(sort.trace.keys->grain, 1);
    ck_assert_uint_le(sort.trace.keys->weight, PSIM_WEIGHT_OF_PICTURES);
    ck_assert_uint_ge(check_history(&sort), 100);
    clear(&sort);
}

START_TEST(a_sample_has_both_ends_and_knows_if_all_keys_are_in_order)
{
    enum { KEYS = 100000 };
    g_autofree int32_t *keys = g_new(int32_t, KEYS);
    for (int i = 0; i < KEYS; i++)
        keys[i] = i;
    keys[50001] = 0;
    PsimSnapshot *snapshot =
        psim_snapshot_new(psim_vector(keys, KEYS, sizeof *keys), 4 * (uint64_t)KEYS);
    ck_assert_uint_eq(snapshot->drawn, 1024 / 4);
    ck_assert_int_eq(psim_snapshot_drawn_key(snapshot, 0), 0);
    ck_assert_int_eq(psim_snapshot_drawn_key(snapshot, 255), KEYS - 1);
    for (size_t i = 1; i < snapshot->drawn; i++)
        ck_assert_int_lt(psim_snapshot_drawn_key(snapshot, i - 1),
                         psim_snapshot_drawn_key(snapshot, i));
    ck_assert(!snapshot->is_sorted);
    g_rc_box_release(snapshot);
}

START_TEST(ranks_without_keys_have_no_pivot)
{
    assert_contains(output_of("psim --algo quicksort -p 4 --values 45 --steps"),
                    "ranks 0–1: no keys; ranks 2–3: pivot 45\n");
    assert_lacks(output_of("psim --algo quicksort-tree -p 8 --values 45 --steps"), "922337");
}

/* Reading all of the master's keys after each of 40,000 replies would take far longer than the run.
 */
START_TEST(stages_stop_before_they_cost_more_than_the_sort)
{
    const char *steps = output_of("psim -p 2 --algo quicksort-farm -n 1M --chunks 20000 --steps");
    assert_contains(steps, "reply 50 ");
    assert_lacks(steps, "reply 500 ");
    assert_contains(steps, "only the first");
}

START_TEST(a_page_changes_nothing_that_steps_prints)
{
    const char *run = "psim --algo sample -p 8 -n 5000 --steps";
    ck_assert_str_eq(output_of("%s --report r.html", run), output_of("%s", run));
}

void add_tests(TCase *tests)
{
    int sorts = 0;
    while (sort_number(sorts))
        sorts++;
    tcase_add_loop_test(tests, every_sort_shows_the_inputs_keys_throughout, 0, sorts);
    tcase_add_test(tests, a_pair_shows_its_trade_without_waiting_for_the_others);
    tcase_add_test(tests, a_long_pipeline_keeps_all_its_stages);
    tcase_add_test(tests, a_history_that_is_thinned_is_still_right);
    tcase_add_test(tests, a_sample_has_both_ends_and_knows_if_all_keys_are_in_order);
    tcase_add_test(tests, ranks_without_keys_have_no_pivot);
    tcase_add_test(tests, stages_stop_before_they_cost_more_than_the_sort);
    tcase_add_test(tests, a_page_changes_nothing_that_steps_prints);
}
