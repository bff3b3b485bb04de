/* Signals, tasks and active messages. Times are worked out by hand from docs/model.md. */
#include "sim/background.h"
#include "tests/sim/processes.h"

enum { LIBRARY_TAG = PSIM_ANY - 1 };

#define TASK(name) static void name(const PsimGroup *group, G_GNUC_UNUSED void *argument)

#define OVERHEAD PSIM_US
#define GAP (3 * PSIM_US)

static Ending simulate_pipelined(int turn, PsimProcessFunction function)
{
    PsimMachine machine = lesson_machine("full", 2);
    machine.switching = PSIM_PIPELINED;
    machine.overhead = OVERHEAD;
    machine.gap = GAP;
    PsimRunOptions options = stacks_by_turn(turn);
    options.eager_limit = 100;
    return simulate_on(machine, options, function, NULL);
}

/* ---- Signals ---- */

PROCESS(wait_for_another_rank)
{
    static PsimRequest *signal;
    static const PsimReason reason = {"hear from", 1};
    if (world->rank == 1) {
        psim_sleep(world, PSIM_MS);
        psim_raise(world, signal);
        return;
    }
    signal = psim_signal_new(PSIM_HERE, world, &reason);
    PsimRequest *again = psim_share(signal);
    expect(world, !psim_is_complete(signal) && !psim_cancel(world, signal));
    psim_wait(world, signal);
    psim_wait(world, again);
    psim_compute_for(world, PSIM_US);
}

PROCESS(wait_in_vain)
{
    static const PsimReason reasons[] = {{"hear from", 1}, {"hear from", 0}, {"rest", PSIM_NOBODY}};
    psim_wait(world, psim_signal_new("here", world, &reasons[world->rank]));
}

START_TEST(a_signal_wakes_its_rank_or_explains_a_deadlock)
{
    Ending woken = simulate(_i, 2, wait_for_another_rank);
    assert_takes(woken, PSIM_MS + PSIM_US);
    ck_assert_int_eq(woken.result.path.idle, PSIM_MS);
    ck_assert_str_eq(simulate(_i, 3, wait_in_vain).message,
                     "deadlock at 0 s: 3 of 3 ranks can never go on\n"
                     "  each waits for the next: 0 → 1 → 0\n"
                     "  rank 0 waits to hear from rank 1 (here)\n"
                     "  rank 1 waits to hear from rank 0 (here)\n"
                     "  rank 2 waits to rest (here)");
}
END_TEST

/* ---- Tasks ---- */

/* Both values are on the stack that all tasks share. */
TASK(swap_and_compute)
{
    int other = 1 - group->rank, number = GPOINTER_TO_INT(argument);
    int64_t out = 2 * number + group->rank, in = -1;
    psim_exchange(group, other, PSIM_VALUE(out), other, PSIM_VALUE(in), LIBRARY_TAG);
    expect(group, in == 2 * number + other);
    psim_compute_for(group, 5 * PSIM_US);
}

PROCESS(wait_at_once)
{
    psim_wait(world, psim_start_task(world, 0, swap_and_compute, NULL));
}

PROCESS(compute_meanwhile)
{
    PsimRequest *end = psim_start_task(world, 0, swap_and_compute, NULL);
    expect(world, psim_now(world) == 0);
    psim_compute_for(world, 25 * PSIM_US);
    expect(world, !psim_is_complete(end));
    psim_compute_for(world, 5 * PSIM_US);
    expect(world, psim_is_complete(end));
    psim_wait(world, end);
}

/* More than one chunk of events holds. The ranks start them in opposite orders. */
enum { MANY_TASKS = 300 };

PROCESS(start_many)
{
    PsimRequest *ends[MANY_TASKS];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < MANY_TASKS; i++) {
            int number = world->rank == 0 ? i : MANY_TASKS - 1 - i;
            ends[i] = psim_start_task(world, number, swap_and_compute, GINT_TO_POINTER(number));
        }
        psim_wait_all(world, ends, MANY_TASKS);
    }
}

START_TEST(a_task_goes_on_beside_its_process)
{
    Ending waited = simulate(_i, 2, wait_at_once);
    assert_takes(waited, ONE_WORD + 5 * PSIM_US);
    ck_assert_int_eq(waited.result.path.latency, LESSON_ALPHA);
    ck_assert_int_eq(waited.result.path.compute, 5 * PSIM_US);
    assert_takes(simulate(_i, 2, compute_meanwhile), 30 * PSIM_US);
    assert_takes(simulate(_i, 2, start_many), 2 * ((PsimTime)MANY_TASKS * ONE_WORD + 5 * PSIM_US));

    /* The message arrives an overhead early, and the task pays that. */
    assert_takes(simulate_pipelined(_i, wait_at_once), ONE_WORD + 5 * PSIM_US);
    assert_takes(simulate_pipelined(_i, compute_meanwhile), 30 * PSIM_US);
    assert_takes(
        simulate_pipelined(_i, start_many),
        2 * ((MANY_TASKS - 1) * (GAP + (PsimTime)8 * LESSON_BETA) + ONE_WORD + 5 * PSIM_US));
}
END_TEST

PROCESS(start_different_tasks)
{
    psim_wait(world, psim_start_task(world, world->rank, swap_and_compute, NULL));
}

PROCESS(leave_a_task_behind)
{
    psim_detach(world, psim_start_task(world, 0, swap_and_compute, NULL));
}

TASK(overflow)
{
    expect(group, descend("", 1 << 20) == 0);
}

PROCESS(start_an_overflow)
{
    if (world->rank == 1)
        psim_wait(world, psim_start_task(world, 0, overflow, NULL));
}

START_TEST(a_task_can_end_badly)
{
    Ending stuck = simulate(_i, 2, start_different_tasks);
    assert_contains(stuck.message, "each waits for the next: 0 → 1 → 0");
    assert_lacks(stuck.message, "near miss");
    assert_takes(simulate(_i, 2, leave_a_task_behind), 0);
    assert_contains(simulate(_i, 2, start_an_overflow).message, "rank 1 overflowed its stack");
}
END_TEST

/* ---- Active messages ---- */

static struct {
    PsimGroup group;
    int64_t *cell; /* on rank 1's stack */
    int64_t got;
    PsimRequest *answered;
    size_t arrivals[2], count;
} shared;

static void take_answer(G_GNUC_UNUSED PsimActive *message)
{
    psim_raise(&shared.group, shared.answered);
}

static void fetch_and_add(PsimActive *message)
{
    int64_t *cell = psim_find_memory(&shared.group, message->to, shared.cell);
    shared.got = (*cell)++;
    *message = (PsimActive){message->to, message->from, 8, PSIM_HERE, .arrive = take_answer};
    psim_relay_active(&shared.group, message);
}

/* Rank 1 sleeps through it, with a receive that takes anything. */
PROCESS(ask_a_sleeper)
{
    static PsimActive question;
    int64_t value = 41;
    if (world->rank == 1) {
        shared.cell = &value;
        PsimRequest *receive = psim_irecv(world, PSIM_ANY, PSIM_VALUE(value), PSIM_ANY);
        psim_sleep(world, 30 * PSIM_US);
        expect(world, value == 42 && psim_cancel(world, receive));
        psim_wait(world, receive);
        return;
    }
    shared.group = *world;
    shared.answered = psim_signal_new(PSIM_HERE, world, NULL);
    question = (PsimActive){0, 1, 8, PSIM_HERE, .arrive = fetch_and_add};
    psim_wait(world, psim_start_active(world, &question));
    psim_wait(world, shared.answered);
    expect(world, shared.got == 41);
}

static void note_arrival(PsimActive *message)
{
    shared.arrivals[shared.count++] = message->bytes;
}

PROCESS(send_long_and_short)
{
    static PsimActive messages[] = {{0, 1, 1000000, "", .arrive = note_arrival},
                                    {0, 1, 1, "", .arrive = note_arrival}};
    shared.count = 0;
    for (int i = 0; i < 2 && world->rank == 0; i++)
        psim_detach(world, psim_start_active(world, &messages[i]));
    psim_sleep(world, PSIM_MS);
    expect(world, shared.count == 2 && shared.arrivals[0] == 1000000);
}

START_TEST(an_active_message_needs_no_process)
{
    Ending asked = simulate(_i, 2, ask_a_sleeper);
    assert_takes(asked, (PsimTime)2 * ONE_WORD);
    ck_assert_int_eq(asked.result.path.latency, (PsimTime)2 * LESSON_ALPHA);
    ck_assert_uint_eq(asked.result.messages, 2);
    assert_takes(simulate(_i, 2, send_long_and_short), PSIM_MS);

    /* Each arrives an overhead early, and nobody pays one for taking it. */
    assert_takes(simulate_pipelined(_i, ask_a_sleeper), 2 * (ONE_WORD - OVERHEAD));
    assert_takes(simulate_pipelined(_i, send_long_and_short), PSIM_MS + 2 * OVERHEAD);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_signal_wakes_its_rank_or_explains_a_deadlock, 0, STACK_MODES);
    tcase_add_loop_test(tests, a_task_goes_on_beside_its_process, 0, STACK_MODES);
    tcase_add_loop_test(tests, a_task_can_end_badly, 0, STACK_MODES);
    tcase_add_loop_test(tests, an_active_message_needs_no_process, 0, STACK_MODES);
}
