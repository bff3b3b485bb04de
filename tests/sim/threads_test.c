/* Threads can run several simulations at once, and how one ends does not touch the others. */
#include "tests/sim/processes.h"

enum { BYTES = 8000, REPEATS = 20 };

/* The textbooks' costs, as so many α and so many bytes × β. */
static const struct {
    const char *algorithm, *topology;
    int nodes, alphas, bytes;
} costs[] = {
    {"broadcast-binomial", "hypercube", 64, 6, 6 * BYTES},
    {"broadcast-linear", "full", 9, 8, 8 * BYTES},
    {"allgather-ring", "ring", 12, 11, 11 * BYTES},
    {"allreduce-doubling", "hypercube", 16, 4, 4 * BYTES},
    {"scatter-binomial", "hypercube", 8, 3, 7 * BYTES},
    {"pingpong", "mesh", 9, 2, 2 * BYTES},
};

/* One more thread has runs that overflow their stacks. */
enum { JOBS = G_N_ELEMENTS(costs), THREADS = JOBS + 1 };

/* ---- Making the runs overlap, even on one core ---- */

typedef struct {
    GMutex lock;
    GCond changed;
    int arrivals;
} Barrier;

static void wait_for_all_threads(Barrier *barrier)
{
    g_mutex_lock(&barrier->lock);
    int complete = (barrier->arrivals++ / THREADS + 1) * THREADS;
    g_cond_broadcast(&barrier->changed);
    while (barrier->arrivals < complete)
        g_cond_wait(&barrier->changed, &barrier->lock);
    g_mutex_unlock(&barrier->lock);
}

typedef struct {
    Barrier *barrier;
    PsimJob job;
    PsimTime expected;
    int turn;    /* picks the kind of stack for the next run */
    int correct; /* runs */
} Worker;

/* An observer that holds each run at its second step until all the others are at theirs. */
static void meet_in_mid_run(void *barrier, const PsimStep *step)
{
    if (step->id == 2)
        wait_for_all_threads(barrier);
}

/* ---- The threads ---- */

static bool job_is_correct(const Worker *worker)
{
    g_auto(PsimOutcome) outcome = {0};
    return psim_job_run(&worker->job, &outcome, NULL) && outcome.verdict == PSIM_VERIFIED &&
           outcome.result.time == worker->expected;
}

PROCESS(overflow)
{
    psim_sleep(world, PSIM_US);
    expect(world, descend("", 1 << 20) == 0);
}

static bool overflow_is_caught(const Worker *worker)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PsimSimulation) simulation =
        psim_simulation_new(&worker->job.machine, NULL, &worker->job.options, NULL);
    PsimResult result;
    psim_simulation_run(simulation, overflow, NULL, &result, &error);
    psim_result_clear(&result);
    return error && strstr(error->message, "rank 0 overflowed its stack");
}

/* Check's assertions are for the main thread, so this only counts. */
static void *work(void *data)
{
    Worker *worker = data;
    PsimObserver observer = {.step = meet_in_mid_run, .data = worker->barrier};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        worker->job.options = stacks_by_turn(worker->turn++);
        worker->job.options.observer = &observer;
        worker->correct +=
            worker->job.algorithm ? job_is_correct(worker) : overflow_is_caught(worker);
    }
    return NULL;
}

START_TEST(runs_at_the_same_time_keep_their_own_results)
{
    static Barrier barrier;
    Worker workers[THREADS] = {[JOBS] = {&barrier, .job.machine = lesson_machine("full", 2)}};
    for (int i = 0; i < JOBS; i++) {
        PsimJob job = lesson_job(costs[i].algorithm, costs[i].topology, costs[i].nodes);
        PsimTime alpha = (i + 1) * PSIM_US;
        job.machine.alpha = alpha;
        job.workload.bytes = BYTES;
        PsimTime expected = costs[i].alphas * alpha + (PsimTime)costs[i].bytes * LESSON_BETA;
        workers[i] = (Worker){&barrier, job, expected, .turn = i};
    }

    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new(NULL, work, &workers[i]);
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    for (int i = 0; i < THREADS; i++)
        ck_assert_msg(workers[i].correct == REPEATS, "%s: only %d runs of %d were correct",
                      i < JOBS ? costs[i].algorithm : "overflow", workers[i].correct, REPEATS);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, runs_at_the_same_time_keep_their_own_results);
}
