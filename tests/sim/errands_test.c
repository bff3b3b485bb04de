/* Work on the host's second core, which must change nothing that a run shows. */
#include "sim/errands.h"
#include "tests/sim/processes.h"

enum { RANKS = 8, ROUNDS = 200, TERMS = 1000 };

typedef struct {
    uint64_t last, sum;
} Series;

static void add_up(void *data)
{
    Series *series = data;
    for (volatile uint64_t term = 1; term <= series->last; term++)
        series->sum += term;
}

/* The last to start is the first to finish, so errands are taken from both ends of the queue. */
PROCESS(sum_while_waiting)
{
    for (uint64_t round = 0; round < ROUNDS; round++) {
        Series series = {.last = TERMS * (uint64_t)world->rank + round};
        PsimErrand *errand = psim_start_errand(world, add_up, &series, sizeof series);
        psim_sleep(world, (world->size - world->rank) * PSIM_US);
        psim_finish_errand(world, errand, &series);
        expect(world, series.sum == series.last * (series.last + 1) / 2);
    }
}

START_TEST(each_rank_gets_its_own_result_in_no_time)
{
    assert_takes(simulate(_i, RANKS, sum_while_waiting), PSIM_US * RANKS * ROUNDS);
}

static int begun, ended;

static void dawdle(G_GNUC_UNUSED void *data)
{
    g_atomic_int_inc(&begun);
    g_usleep(20000);
    g_atomic_int_inc(&ended);
}

PROCESS(fail_during_errands)
{
    psim_start_errand(world, dawdle, "", 1);
    psim_sleep(world, PSIM_US);
    while (g_atomic_int_get(&begun) == 0)
        g_thread_yield();
    psim_fail(world, "given up");
}

/* Or the errand would go on in memory that has been freed. */
START_TEST(a_failed_run_waits_for_the_errand_under_way)
{
    begun = ended = 0;
    Ending ending = simulate(_i, RANKS, fail_during_errands);
    ck_assert_ptr_nonnull(strstr(ending.message, "given up"));
    ck_assert_int_eq(g_atomic_int_get(&ended), g_atomic_int_get(&begun));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_rank_gets_its_own_result_in_no_time, 0, STACK_MODES);
    tcase_add_loop_test(tests, a_failed_run_waits_for_the_errand_under_way, 0, STACK_MODES);
}
