/* The traces of every algorithm obey the model, and what is summed from them is right. */
#include "algorithms/traffic/traffic.h"
#include "cli/run/views.h"
#include "report/format/text.h"
#include "report/run/runs.h"
#include "tests/support/jobs.h"

enum { NODES = 16, BANDS = 4, COLUMNS = 8 };

/* Check's own assertions write to a pipe even when they pass. */
#define require(job, condition)                                                                    \
    if (!(condition))                                                                              \
    ck_abort_msg("%s: not so that %s", job_text(job), #condition)

static const struct {
    const char *topology;
    PsimSwitching switching;
    PsimPlacement placement;
} networks[] = {
    {"full", PSIM_STORE_AND_FORWARD, PSIM_PLACEMENT_AUTO},
    {"hypercube", PSIM_STORE_AND_FORWARD, PSIM_PLACEMENT_AUTO},
    {"tree", PSIM_STORE_AND_FORWARD, PSIM_PLACEMENT_RANDOM},
    {"mesh", PSIM_CUT_THROUGH, PSIM_PLACEMENT_RANDOM},
};

static void record(PsimTrace *trace, PsimJobRun *run, guint steps)
{
    PsimObserver observer;
    PsimJob job = run->job;
    psim_trace_start(trace, &job, (PsimTracePlan){steps, BANDS, .paths = true, .loads = true},
                     &observer);
    job.options.observer = &observer;
    run->outcome = run_job(&job);
}

static void occupy(const PsimJob *job, PsimTime *free_from, const PsimStep *step)
{
    require(job, *free_from <= step->start);
    *free_from = step->end;
}

static void check_nothing_is_used_twice(const PsimJob *job, const PsimTrace *trace)
{
    const PsimLayout *layout = &job->machine.layout;
    PsimTime lanes[NODES][PSIM_LANE_COUNT] = {0};
    PsimTime channels[NODES][NODES] = {0};
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        bool moves = step->kind == PSIM_STEP_TRANSFER;
        occupy(job, &lanes[step->node][moves ? PSIM_LANE_SEND : PSIM_LANE_COMPUTE], step);
        if (!moves)
            continue;
        occupy(job, &lanes[step->to][PSIM_LANE_RECEIVE], step);
        for (int at = step->node, next; at != step->to; at = next) {
            next = layout->topology->next_hop(layout, at, step->to);
            occupy(job, &channels[at][next], step);
        }
    }
}

static void check_path(const PsimJobRun *run, const PsimTrace *trace)
{
    const PsimJob *job = &run->job;
    const PsimResult *result = &run->outcome.result;
    g_autoptr(GPtrArray) steps = psim_trace_critical_steps(trace, run);
    PsimTime reached = 0;
    for (guint i = 0; i < steps->len; i++) {
        require(job, ((const PsimStep *)steps->pdata[i])->start == reached);
        reached = ((const PsimStep *)steps->pdata[i])->end;
    }
    require(job, reached == result->time);

    const PsimPathSums *chain = psim_paths_critical(trace->paths, result);
    require(job, chain->steps == steps->len);
    for (int part = 0; part < PSIM_PATH_PARTS; part++) {
        PsimTime sum = 0;
        for (int phase = 0; phase < chain->phase_count; phase++)
            sum += psim_path_part(&chain->phases[phase], part);
        require(job, sum == psim_path_part(&result->path, part));
    }
}

/* The shares of the time that bands were sending, against the steps themselves. */
static void check_activity(const PsimJob *job, const PsimTrace *trace)
{
    double column = (double)trace->end / COLUMNS;
    double expected[BANDS][COLUMNS] = {0};
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        for (int c = 0; c < COLUMNS && step->kind == PSIM_STEP_TRANSFER; c++) {
            double overlap =
                MIN((double)step->end, (c + 1) * column) - MAX((double)step->start, c * column);
            expected[psim_trace_rank(trace, step->node) * BANDS / NODES][c] +=
                MAX(overlap, 0) / column * BANDS / NODES;
        }
    }
    for (int band = 0; band < BANDS && trace->end > 0; band++) {
        g_autofree PsimShares *shares =
            psim_activity_sample(trace->activity, band, trace->end, COLUMNS);
        for (int c = 0; c < COLUMNS; c++)
            require(job, ABS(shares[c].of[PSIM_LANE_SEND] - expected[band][c]) < 0.005);
    }
}

static void check_totals(const PsimJobRun *run, const PsimTrace *trace)
{
    const PsimResult *result = &run->outcome.result;
    g_autoptr(GPtrArray) channels = psim_loads_channels(trace->loads);
    uint64_t hops = 0;
    for (guint i = 0; i < channels->len; i++)
        hops += ((const PsimResourceLoad *)channels->pdata[i])->transfers;
    uint64_t messages = 0;
    for (int i = 0; i < BANDS * BANDS; i++)
        messages += trace->traffic[i].messages;
    const PsimWaits *waits = trace->loads->waits;
    const PsimJob *job = &run->job;
    require(job, hops == result->hops);
    require(job, messages == result->hops - result->extra_hops);
    require(job,
            waits[PSIM_RECEIVE_PORT].transfers + waits[PSIM_CHANNEL].transfers == result->held_up);
    require(job, waits[PSIM_CHANNEL].transfers == 0 || job->machine.switching == PSIM_CUT_THROUGH);
}

START_TEST(every_algorithm_leaves_a_lawful_trace)
{
    for (const PsimAlgorithm *const *algorithm = psim_algorithms; *algorithm; algorithm++) {
        if (!psim_admits_nodes(*algorithm, NODES))
            continue;
        PsimJobRun run = {.job = lesson_job((*algorithm)->name, networks[_i].topology, NODES)};
        PsimJob *job = &run.job;
        job->machine.switching = networks[_i].switching;
        job->machine.hop_latency = PSIM_US;
        job->machine.node.op_cost = (PsimRatio){100 * PSIM_NS, 1};
        job->placement = networks[_i].placement;
        job->workload.keys = 64;
        job->workload.threads = job->workload.stride = 4;
        job->workload.pieces = 3;

        PsimTrace trace;
        record(&trace, &run, G_MAXUINT);
        PsimResult unwatched = run_job(job).result;
        require(job, unwatched.time == run.outcome.result.time);
        require(job, unwatched.path.compute == run.outcome.result.path.compute);
        check_nothing_is_used_twice(job, &trace);
        check_path(&run, &trace);
        check_activity(job, &trace);
        check_totals(&run, &trace);
        psim_trace_clear(&trace);
    }
}

/* No two bookings of a port or a card overlap, and each message makes its own in order. */
static void check_bookings(const PsimJob *job, const PsimTrace *trace)
{
    PsimTime ports[NODES][2][2] = {0}, cards[NODES][2][2] = {0};
    uint64_t departures = 0, flights = 0;
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        bool is_local = step->level != PSIM_BETWEEN_NODES;
        flights += step->kind == PSIM_STEP_TRANSFER;
        if (step->kind != PSIM_STEP_BOOKING)
            continue;
        require(job, step->ready <= step->taken && step->taken <= step->start);
        departures += step->resource == PSIM_SEND_PORT;
        if (step->resource == PSIM_SEND_PORT)
            occupy(job, &ports[step->rank][is_local][0], step);
        else if (step->resource == PSIM_RECEIVE_PORT)
            occupy(job, &ports[step->destination][is_local][1], step);
        else if (step->resource == PSIM_CARD_OUT)
            occupy(job, &cards[step->node][step->lane][0], step);
        else if (step->resource == PSIM_CARD_IN)
            occupy(job, &cards[step->to][step->lane][1], step);
    }
    require(job, departures == flights);
}

START_TEST(every_algorithm_leaves_a_lawful_trace_on_a_cluster)
{
    for (const PsimAlgorithm *const *algorithm = psim_algorithms; *algorithm; algorithm++) {
        if (!psim_admits_nodes(*algorithm, NODES))
            continue;
        int ranks = psim_admits_nodes(*algorithm, NODES - _i) ? NODES - _i : NODES;
        PsimJobRun run = {.job = lesson_job((*algorithm)->name, "full", ranks)};
        PsimJob *job = &run.job;
        make_cluster(job, 4, _i);
        job->machine.node.op_cost = (PsimRatio){100 * PSIM_NS, 1};
        job->workload.keys = 64;
        job->workload.threads = job->workload.stride = 4;

        g_auto(PsimTrace) trace = {0};
        record(&trace, &run, G_MAXUINT);
        require(job, run_job(job).result.time == run.outcome.result.time);
        check_bookings(job, &trace);
        check_path(&run, &trace);
    }
}

START_TEST(the_phases_count_steps_that_were_not_kept)
{
    PsimJobRun run = {.job = lesson_job("allreduce-ring", "ring", NODES)};
    run.job.workload.iterations = 50;
    PsimTrace trace;
    record(&trace, &run, 5 * NODES);
    const PsimPathSums *chain = psim_paths_critical(trace.paths, &run.outcome.result);
    g_autoptr(GPtrArray) known = psim_trace_critical_steps(&trace, &run);
    ck_assert_uint_eq(known->len, 5);
    ck_assert_int_eq(chain->phase_count, 2);
    for (int phase = 0; phase < 2; phase++)
        ck_assert_uint_eq(chain->phases[phase].transfers, UINT64_C(50) * (NODES - 1));
    psim_trace_clear(&trace);
}

/* Each rank but the first sends it an eager megabyte, which takes 120 µs. */
static void crowd_the_root(const PsimGroup *world, G_GNUC_UNUSED const PsimTraffic *traffic)
{
    PsimVector megabyte = psim_vector(NULL, 1000000, 1);
    for (int i = 1; i < world->size && world->rank == 0; i++)
        psim_recv(world, PSIM_ANY, megabyte, 0);
    if (world->rank > 0)
        psim_send_eager(world, 0, megabyte, 0);
}

START_TEST(queueing_is_counted)
{
    const PsimAlgorithm crowd = {"crowd", &psim_permutation_family, .run.traffic = crowd_the_root};
    PsimJobRun run = {.job = lesson_job("shift", "full", 4)};
    run.job.algorithm = &crowd;
    run.job.workload.no_data = true;
    PsimTrace trace;
    record(&trace, &run, 0);
    g_autoptr(Report) report = report_new();
    g_autoptr(GString) page = g_string_new(NULL);
    report_bottlenecks(report, &trace, &run);
    append_report(page, report);
    assert_contains(page->str,
                    "2 transfers waited for a receive port, 180 µs on average and 240 µs at most");
    ck_assert_int_eq(psim_paths_critical(trace.paths, &run.outcome.result)->queued, 240 * PSIM_US);
    psim_trace_clear(&trace);
}

/* ---- A deadlock, with names that would be markup or formulas ---- */

#define ODD_NAME "=1+2,\"</script><b>{{cards}}"

static void shift_and_hang(const PsimGroup *world, const PsimTraffic *traffic)
{
    psim_phase(world, ODD_NAME);
    psim_exchange_at("<i>.c:1", world, 1 - world->rank, traffic->out, 1 - world->rank, traffic->in,
                     0);
    psim_recv_at("<i>.c:2", world, 1 - world->rank, traffic->in, 7, PSIM_MUST_FIT);
}

static const struct {
    Settings settings;
    const char *file, *name, *stuck;
} outputs[] = {
    {{.report = "a.html"},
     "a.html",
     "\\u003c/script>\\u003cb>{{cards}}",
     "\"since\":20102400,\"words\":\"receive from rank 0, tag 7, at \\u003ci>.c:2\""},
    {{.plot = "a.svg"},
     "a.svg",
     "&#60;b&#62;{{cards}}",
     "stuck: receive from rank 0, tag 7, at &#60;i&#62;.c:2"},
    {{.trace = "a.json"},
     "a.json",
     "\"name\":\"=1+2,\\\"\\u003c/script>",
     "stuck: receive from rank 0, tag 7"},
    {{.trace = "a.csv"}, "a.csv", ",\"'=1+2,\"\"</script>", "\n2,1,0,1024,0,20102400,"},
    {{.timeline = true}, NULL, "xxx!\n", "! stuck"},
};

START_TEST(a_deadlock_is_reported_and_names_stay_text)
{
    const Settings *settings = &outputs[_i].settings;
    const char *file = outputs[_i].file;
    const PsimAlgorithm hanging = {ODD_NAME, &psim_permutation_family,
                                   .run.traffic = shift_and_hang};
    g_auto(PsimJobRun) run = {.job = lesson_job("shift", "full", 2)};
    run.job.algorithm = &hanging;

    g_auto(Outputs) files = {0};
    ck_assert(outputs_open(&files, settings, NULL));
    g_autoptr(Views) views = views_open(settings, &files, &run.job, NULL);
    psim_run_execute(&run);
    ck_assert(g_error_matches(run.error, PSIM_ERROR, PSIM_ERROR_DEADLOCK));
    g_autoptr(Report) report = report_new();
    g_autoptr(GString) page = g_string_new(NULL);
    ck_assert(views_close(views, &run, report, NULL));
    append_report(page, report);

    const char *text = file ? file_contents(file) : page->str;
    assert_contains(text, outputs[_i].name);
    assert_contains(text, outputs[_i].stuck);
    if (g_strcmp0(file, "a.csv") != 0) {
        assert_lacks(text, "<b>");
        assert_lacks(text, "<i>.c");
    }
}

/* Rank 0 computes from 0 to 4 and in the background from 2 to 6 and 3 to 5, out of 8 µs. */
START_TEST(work_that_overlaps_counts_once)
{
    const PsimTime spans[][2] = {{0, 4}, {2, 6}, {3, 5}};
    PsimJob job = lesson_job("shift", "full", 2);
    g_auto(PsimTrace) trace;
    PsimObserver observer;
    psim_trace_start(&trace, &job, (PsimTracePlan){.bands = 1, .loads = true}, &observer);
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++)
        observer.step(&trace, &(PsimStep){PSIM_STEP_COMPUTE, i + 1, .start = spans[i][0] * PSIM_US,
                                          .end = spans[i][1] * PSIM_US, .in_background = i > 0});
    ck_assert_int_eq(trace.loads->hosts[0].busy[PSIM_LANE_COMPUTE], 6 * PSIM_US);
    g_autofree PsimShares *shares = psim_activity_sample(trace.activity, 0, 8 * PSIM_US, 1);
    ck_assert_double_eq_tol(shares->of[PSIM_LANE_COMPUTE], 6.0 / 8 / 2, 1e-3);
}
END_TEST

/* Rank 1 sends twice and posts a receive. A message for that comes in round 3, but a put in
 * round 1. */
START_TEST(a_one_sided_message_waits_for_no_receive)
{
    PsimMessages *messages = psim_messages_new(3);
    for (uint64_t id = 1; id <= 2; id++) {
        psim_messages_send(messages, 1, 2, 8);
        psim_messages_transfer(messages, &(PsimStep){.message = id}, "");
    }
    psim_messages_receive(messages, 1);
    psim_messages_send(messages, 0, 1, 8);
    psim_messages_transfer(messages, &(PsimStep){.message = 3, .is_one_sided = _i}, "");
    ck_assert_int_eq(psim_messages_find(messages, 3)->round, _i ? 1 : 3);
    psim_messages_free(messages);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, work_that_overlaps_counts_once);
    tcase_add_loop_test(tests, a_one_sided_message_waits_for_no_receive, 0, 2);
    tcase_add_loop_test(tests, every_algorithm_leaves_a_lawful_trace, 0, G_N_ELEMENTS(networks));
    tcase_add_loop_test(tests, every_algorithm_leaves_a_lawful_trace_on_a_cluster, 0, 3);
    tcase_add_test(tests, the_phases_count_steps_that_were_not_kept);
    tcase_add_test(tests, queueing_is_counted);
    tcase_add_loop_test(tests, a_deadlock_is_reported_and_names_stay_text, 0,
                        G_N_ELEMENTS(outputs));
}
