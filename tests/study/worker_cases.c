#include "study/batch.h"
#include "tests/study/cases.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void append_result(void *all, G_GNUC_UNUSED uint64_t task, const GString *result)
{
    g_string_append_printf(all, "%s ", result->str);
}

static const char *results_of(PsimBatch batch)
{
    GString *all = g_string_new(NULL);
    batch.data = all;
    batch.noun = "tasks";
    batch.deliver = append_result;
    ck_assert(psim_batch_run(&batch, NULL));
    return keep(g_string_free(all, false));
}

#define TASK(name)                                                                                 \
    static void name(G_GNUC_UNUSED void *data, G_GNUC_UNUSED uint64_t task,                        \
                     G_GNUC_UNUSED PsimWorker *worker, GString *result)

/* The first task cannot end before the last has, so it also shows that they run side by side. */
TASK(finish_backward)
{
    while (task == 0 && !g_file_test("last", G_FILE_TEST_EXISTS))
        g_usleep(1000);
    if (task == 4)
        g_mkdir("last", 0700);
    g_string_printf(result, "%d", (int)task);
}

START_TEST(results_come_in_order)
{
    ck_assert_str_eq(results_of((PsimBatch){5, .options.workers = 2, .run = finish_backward}),
                     "0 1 2 3 4 ");
}

TASK(count_calls)
{
    static int calls;
    g_string_printf(result, "%d", ++calls);
}

START_TEST(a_task_can_have_its_own_process)
{
    ck_assert_str_eq(results_of((PsimBatch){3, .options.workers = 1, .run = count_calls}),
                     "1 2 3 ");
    ck_assert_str_eq(
        results_of((PsimBatch){3, .options.workers = 1, .own_process = true, .run = count_calls}),
        "1 1 1 ");
}

TASK(die_at_times)
{
    if (task == 1)
        raise(SIGKILL);
    if (task == 3)
        _exit(7);
    g_string_assign(result, "fine");
}

static void name_cause(G_GNUC_UNUSED void *data, G_GNUC_UNUSED uint64_t task, const GError *cause,
                       GString *result)
{
    g_string_assign(result,
                    strstr(cause->message, "signal") ? "signal" : strrchr(cause->message, ' ') + 1);
}

START_TEST(a_death_costs_one_task)
{
    ck_assert_str_eq(results_of((PsimBatch){5, .options.workers = _i, .run = die_at_times,
                                            .crashed = name_cause}),
                     "fine signal fine 7 fine ");
}

TASK(hold_most_memory)
{
    psim_worker_reserve(worker, task == 0 ? 1000 : 60);
    g_string_assign(result, g_mkdir("held", 0700) == 0 ? "alone" : "crowded");
    g_usleep(3000);
    g_rmdir("held");
}

START_TEST(tasks_wait_for_memory)
{
    ck_assert_str_eq(
        results_of((PsimBatch){4, .options.workers = 4, .memory = 100, .run = hold_most_memory}),
        "alone alone alone alone ");
}

/* ---- Ctrl-C ---- */

static void heed_interrupts(G_GNUC_UNUSED void *data)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}

/* The third run would take days. */
START_TEST(an_interrupt_keeps_the_finished_rows)
{
    const char *line = "exec \"$PSIM_BUILD/psim\" sweep --algo send --vary iterations=1,2,1e12 "
                       "--message-limit 0 --alpha 1ps --beta 0 --format json -o rows.json 2>error";
    GPid process;
    int status;
    ck_assert(g_spawn_async(NULL, (char *[]){"/bin/sh", "-c", (char *)line, NULL}, NULL,
                            G_SPAWN_DO_NOT_REAP_CHILD, heed_interrupts, NULL, &process, NULL));
    while (shell("grep -q '\"run\":2' .psim-*").status != 0 &&
           waitpid(process, &status, WNOHANG) == 0)
        g_usleep(5000);
    kill(process, _i == 0 ? SIGINT : SIGTERM);
    ck_assert_int_eq(waitpid(process, &status, 0), process);
    ck_assert_int_eq(WEXITSTATUS(status), 130);
    ck_assert_str_eq(json_column(file_contents("rows.json"), "time_ps"), "1 2");
    assert_contains(file_contents("error"), "interrupted");
}

void add_worker_tests(TCase *tests)
{
    tcase_add_test(tests, results_come_in_order);
    tcase_add_test(tests, a_task_can_have_its_own_process);
    tcase_add_loop_test(tests, a_death_costs_one_task, 1, 3);
    tcase_add_test(tests, tasks_wait_for_memory);
    tcase_add_loop_test(tests, an_interrupt_keeps_the_finished_rows, 0, 2);
}
