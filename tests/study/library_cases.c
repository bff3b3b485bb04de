/* Studies through the library alone, without a command line. */
#include "study/fit.h"
#include "study/threshold.h"
#include "tests/study/cases.h"
#include "tests/support/jobs.h"

static bool set_nodes_and_bytes(const PsimStudy *study, size_t point, PsimJob *job,
                                G_GNUC_UNUSED GError **error)
{
    int nodes = (int)psim_study_number(study, &study->variables[0], point).numerator;
    job->machine.layout = (PsimLayout){job->machine.layout.topology, .nodes = nodes};
    job->workload.bytes = psim_study_number(study, &study->variables[1], point).numerator;
    return true;
}

START_TEST(a_sweep_times_every_point_and_skips_invalid_ones)
{
    const PsimAlgorithm *binomial = psim_algorithm_find("broadcast-binomial");
    PsimVariable variables[] = {{"nodes", .unit = PSIM_UNIT_COUNT},
                                {"bytes", .unit = PSIM_UNIT_BYTES}};
    ck_assert(
        psim_variable_add_steps(&variables[0], (PsimSteps){{4, 1}, {8, 1}, {2, 1}, false}, NULL));
    ck_assert(psim_variable_add_steps(&variables[1],
                                      (PsimSteps){{1, 1}, {1000, 1}, {1000, 1}, true}, NULL));
    PsimStudy study = {lesson_job("send", "hypercube", 2), &binomial, 1, variables, 2,
                       .vary = set_nodes_and_bytes};
    PsimSweep sweep = {.study = &study};
    ck_assert(psim_sweep_run(&sweep, NULL));

    /* log₂ p (α + βn), and no hypercube has 6 nodes. */
    const PsimTime expected[] = {40000200, 40200000, 0, 0, 60000300, 60300000};
    for (size_t point = 0; point < G_N_ELEMENTS(expected); point++) {
        const PsimCell *cell = psim_results_cell(sweep.results, point, 0);
        ck_assert_int_eq(cell->state, expected[point] > 0 ? PSIM_CELL_KNOWN : PSIM_CELL_SKIPPED);
        ck_assert_int_eq(cell->value, expected[point]);
    }
    ck_assert_uint_eq(sweep.skipped[0].count, 2);
    assert_contains(sweep.skipped[0].first->message, "cannot have 6 nodes");
    psim_sweep_clear(&sweep);
    psim_variable_clear(&variables[0]);
    psim_variable_clear(&variables[1]);
}

static const PsimSteps endless[] = {
    {{1, 1}, {8, 1}, {0, 1}, false},
    {{1, 1}, {8, 1}, {1, 1}, true},
    {{0, 1}, {8, 1}, {2, 1}, true},
    {{1, 1}, {8, 1}, {1, 2}, true},
};

START_TEST(steps_that_never_end_are_refused)
{
    g_auto(PsimVariable) variable = {"bytes", .unit = PSIM_UNIT_BYTES};
    g_autoptr(GError) error = NULL;
    ck_assert(!psim_variable_add_steps(&variable, endless[_i], &error));
    ck_assert_int_eq(error->code, PSIM_ERROR_LIMIT);
}

static void keep_threshold(void *kept, G_GNUC_UNUSED size_t point, const PsimThreshold *threshold)
{
    *(PsimThreshold *)kept = *threshold;
}

START_TEST(a_search_finds_alpha_over_beta)
{
    PsimJob job = lesson_job("send", "full", 2);
    PsimStudy study = {job, &job.algorithm, .algorithm_count = 1};
    PsimThreshold found = {0};
    ck_assert(psim_threshold_run(
        &(PsimThresholdSearch){&study, .deliver = keep_threshold, .data = &found}, NULL));
    ck_assert_int_eq(found.kind, PSIM_THRESHOLD_BALANCED);
    ck_assert_uint_eq(found.size, LESSON_ALPHA / LESSON_BETA);
}

START_TEST(a_fit_finds_the_line_through_its_points)
{
    const PsimTiming timings[] = {{0, 5000}, {100, 5300}, {1000, 8000}, {10000, 35000}};
    PsimFit fit;
    ck_assert(psim_fit_line(timings, G_N_ELEMENTS(timings), &fit, NULL));
    ck_assert_double_eq_tol(fit.whole.alpha, 5000, 1e-6);
    ck_assert_double_eq_tol(fit.whole.beta, 3, 1e-9);
}

START_TEST(a_run_can_ask_what_if)
{
    g_auto(PsimJobRun) run = {lesson_job("send", "full", 2), .what_if.is_asked = true};
    run.job.workload.bytes = 1000000;
    psim_run_execute(&run);
    ck_assert_str_eq(psim_bound(&run.outcome.result).name, "bandwidth");
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++) {
        const char *name = psim_changes[i].name;
        PsimTime expected = g_strcmp0(name, "bandwidth") == 0 ? 70
                            : g_strcmp0(name, "latency") == 0 ? 110
                                                              : 120;
        if (psim_change_is_offered(&psim_changes[i], &run.job))
            ck_assert_int_eq(run.what_if.after[i].time, expected * PSIM_US);
    }
}

void add_library_tests(TCase *tests)
{
    tcase_add_test(tests, a_sweep_times_every_point_and_skips_invalid_ones);
    add_each(tests, steps_that_never_end_are_refused, endless);
    tcase_add_test(tests, a_search_finds_alpha_over_beta);
    tcase_add_test(tests, a_fit_finds_the_line_through_its_points);
    tcase_add_test(tests, a_run_can_ask_what_if);
}
