/* Runs that cannot end well: each gets its status, and a message that leads to the cause. */
#include "tests/sim/processes.h"

#include <signal.h>

PROCESS(all_send_first)
{
    psim_send(world, (world->rank + 1) % world->size, PSIM_EMPTY, 4);
}

PROCESS(one_wrong_tag)
{
    if (world->rank % 4 == 1)
        psim_send(world, world->rank + 2, PSIM_EMPTY, world->rank == 37 ? 99 : 2);
    if (world->rank % 4 == 3)
        psim_recv(world, world->rank - 2, PSIM_EMPTY, 2);
}

PROCESS(partner_leaves)
{
    psim_sleep(world, 5 * PSIM_US);
    psim_phase(world, "gathering");
    if (world->rank == 1)
        psim_recv(world, 0, PSIM_EMPTY, PSIM_ANY);
}

PROCESS(probe_for_nothing)
{
    psim_probe(world, PSIM_ANY, 6);
}

PROCESS(send_past_the_end)
{
    if (world->rank == 2)
        psim_send(world, world->size, PSIM_EMPTY, 0);
}

PROCESS(send_too_much)
{
    psim_exchange(world, 1 - world->rank, psim_vector(NULL, 9, 1), 1 - world->rank,
                  psim_vector(NULL, 8, 1), 0);
}

PROCESS(wait_twice)
{
    PsimRequest *request = psim_isend(world, PSIM_NOBODY, PSIM_EMPTY, 0);
    psim_wait(world, request);
    psim_wait(world, request);
}

PROCESS(join_the_wrong_subgroup)
{
    psim_subgroup(world, 0, 2, 2);
}

PROCESS(recurse_too_deep)
{
    psim_sleep(world, PSIM_US);
    expect(world, descend("", world->rank == 3 ? 1 << 20 : 10) == 0);
}

PROCESS(crash)
{
    psim_sleep(world, PSIM_US);
    if (world->rank == 1)
        raise(SIGFPE);
}

PROCESS(outlast_the_clock)
{
    for (int day = 0; day < 107; day++)
        psim_sleep(world, 86400 * PSIM_SECOND);
}

PROCESS(send_for_years)
{
    psim_exchange(world, 1 - world->rank, psim_vector(NULL, SIZE_MAX / 4, 1), 1 - world->rank,
                  psim_vector(NULL, SIZE_MAX / 4, 1), 0);
}

PROCESS(allocate_everything)
{
    psim_alloc(world, SIZE_MAX / 2, 8);
}

static const struct {
    PsimProcessFunction process;
    int nodes, status;
    const char *says[3];
} cases[] = {
    {all_send_first, 3, 3, {"0 → 1 → 2 → 0", "rank 2 waits to send to rank 0 with tag 4", ".c:8)"}},
    {all_send_first, 1000, 3, {"1000 of 1000 ranks", "… → 0 (1000 ranks)", "and 992 more"}},
    {one_wrong_tag, 64, 3, {"2 of 64 ranks", "rank 37 sent tag 99", "rank 39 expects tag 2"}},
    {partner_leaves, 2, 3, {"from rank 0 with any tag", "in gathering", "0 finished at 5 µs"}},
    {probe_for_nothing, 1, 3, {"rank 0 waits to see a message from any rank with tag 6"}},
    {send_past_the_end, 4, 1, {"endings_test.c:", "rank 2 at 0", "there is no rank 4"}},
    {send_too_much, 2, 1, {"9 B from rank 1", "does not fit in the 8 B"}},
    {wait_twice, 1, 1, {"has been waited for already"}},
    {join_the_wrong_subgroup, 4, 1, {"rank 1", "must hold the rank that asks"}},
    {recurse_too_deep, 6, 4, {"rank 3 overflowed its stack of 256 KiB", "--stack-size"}},
    {crash, 3, 1, {"rank 1 at 1 µs", "division by zero"}},
    {outlast_the_clock, 1, 4, {"106 days"}},
    {send_for_years, 2, 4, {"106 days"}},
    {allocate_everything, 1, 4, {"out of memory"}},
};

START_TEST(the_message_names_the_cause)
{
    int index = _i / STACK_MODES;
    Ending ending = simulate(_i, cases[index].nodes, cases[index].process);
    for (size_t i = 0; i < G_N_ELEMENTS(cases[0].says) && cases[index].says[i]; i++)
        assert_contains(ending.message, cases[index].says[i]);
    ck_assert_int_eq(ending.status, cases[index].status);
}

PROCESS(trade_for_ever)
{
    for (;;)
        psim_exchange(world, 1 - world->rank, PSIM_EMPTY, 1 - world->rank, PSIM_EMPTY, 0);
}

PROCESS(hoard)
{
    for (;;)
        psim_alloc(world, 1000, 1);
}

static Ending end_by(PsimRunOptions options, PsimProcessFunction process)
{
    return simulate_on(lesson_machine("full", 2), options, process, NULL);
}

static bool give_up(G_GNUC_UNUSED void *data, const PsimProgress *progress, GError **error)
{
    return psim_refuse(error, PSIM_ERROR_INTERRUPTED, "%s", progress->now > 0 ? "asked" : "early");
}

START_TEST(limits_end_a_runaway)
{
    PsimRunOptions options = stacks_by_turn(_i);
    options.limits = (PsimLimits){.time = PSIM_MS};
    Ending ending = end_by(options, trade_for_ever);
    assert_contains(ending.message, "2 ranks are still running at the time limit of 1 ms");
    ck_assert_int_eq(ending.status, 4);

    options.limits = (PsimLimits){.messages = 1000};
    assert_contains(end_by(options, trade_for_ever).message, "--message-limit");
    options.limits = (PsimLimits){.memory = 1 << 20};
    assert_contains(end_by(options, hoard).message, "--memory-limit");
    options.limits = (PsimLimits){.memory = 1};
    assert_contains(end_by(options, hoard).message, "the nodes alone");

    options.limits = (PsimLimits){0};
    options.keep_going = give_up;
    ck_assert_str_eq(end_by(options, trade_for_ever).message, "asked");
}

PROCESS(rest)
{
    psim_sleep(world, PSIM_MS);
}

START_TEST(a_run_may_reach_its_time_limit)
{
    assert_takes(end_by((PsimRunOptions){.limits.time = PSIM_MS}, rest), PSIM_MS);
}

START_TEST(a_run_can_follow_an_overflow)
{
    ck_assert_int_eq(simulate(_i, 6, recurse_too_deep).status, 4);
    ck_assert_int_eq(simulate(_i, 6, recurse_too_deep).status, 4);
    assert_takes(simulate(_i, 3, recurse_too_deep), PSIM_US);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_message_names_the_cause, 0, STACK_MODES * G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, limits_end_a_runaway, 0, STACK_MODES);
    tcase_add_test(tests, a_run_may_reach_its_time_limit);
    tcase_add_loop_test(tests, a_run_can_follow_an_overflow, 0, STACK_MODES);
}
