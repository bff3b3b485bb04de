/* Simulated times against the textbook's costs, the descriptors' formulas and the lower bounds. */
#include "tests/collectives/collectives.h"

/* ---- The textbook ---- */

/* Multiples of α and of β. */
typedef struct {
    int64_t startups, bytes;
} Cost;

static Cost steps_of(int64_t steps, int64_t bytes)
{
    return (Cost){steps, steps * bytes};
}

static int64_t first_piece_in_binary_tree(int p)
{
    int most = 0;
    for (unsigned v = 1; v <= (unsigned)p; v++)
        most = MAX(most, psim_floor_log2(v) + __builtin_popcount(v) - 1);
    return most;
}

static bool is_one_of(const char *name, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, name);
}

/* For p ≥ 3, with n divisible by p and by k. False where the textbook has no exact cost. */
static bool textbook_cost(const char *name, int p, int64_t n, int64_t k, Cost *cost)
{
    int64_t log = psim_ceil_log2((uint64_t)p), root = (int64_t)psim_floor_sqrt((PsimWide)p);
    bool cube = psim_is_power_of_two((uint64_t)p), square = root * root == p;
    int64_t most = n - n / p;
    const struct {
        const char *names;
        bool holds;
        Cost cost;
    } table[] = {
        {"broadcast-linear reduce-linear scan-linear", true, steps_of(p - 1, n)},
        {"broadcast-binomial reduce-binomial scan-doubling broadcast-two-level reduce-two-level",
         true, steps_of(log, n)},
        {"broadcast-chain reduce-chain", true, steps_of(p + k - 2, n / k)},
        {"broadcast-binary-tree reduce-binary-tree", true,
         steps_of(first_piece_in_binary_tree(p) + 2 * (k - 1), n / k)},
        {"broadcast-esbt reduce-esbt", cube, steps_of(k + log, n / k)},
        {"broadcast-scatter-allgather", true, {log + p - 1, 2 * most}},
        {"allreduce-tree", true, steps_of(2 * log, n)},
        {"allreduce-doubling allreduce-two-level", true, steps_of(cube ? log : log + 1, n)},
        {"allreduce-ring allreduce-rings", true, {2 * ((int64_t)p - 1), 2 * most}},
        {"allreduce-rabenseifner reduce-rabenseifner", cube, {2 * log, 2 * most}},
        {"scatter-binomial gather-binomial allgather-bruck", true, {log, (p - 1) * n}},
        {"allgather-doubling reduce-scatter-halving", cube, {log, (p - 1) * n}},
        {"scatter-linear gather-linear allgather-ring reduce-scatter-ring reduce-scatter-pairwise "
         "alltoall-pairwise alltoall-linear allgather-rings reduce-scatter-rings",
         true, steps_of(p - 1, n)},
        {"alltoall-hypercube alltoall-bruck", cube, steps_of(log, n * p / 2)},
        {"allgather-grid", square, {2 * (root - 1), (p - 1) * n}},
        {"alltoall-grid", square, steps_of(2 * (root - 1), n * root)},
        {"barrier-linear", true, {2 * ((int64_t)p - 1), 0}},
        {"barrier-tree", true, {2 * log, 0}},
        {"barrier-dissemination", true, {log, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (is_one_of(name, table[i].names)) {
            *cost = table[i].cost;
            return table[i].holds;
        }
    }
    if (!g_str_has_suffix(name, "two-tree"))
        ck_abort_msg("the table has no cost for %s", name);
    return false;
}

static void expect_time(const PsimJob *job, const char *what, PsimTime time, PsimTime expected)
{
    if (time != expected)
        ck_abort_msg("%s: %s is %" G_GINT64_FORMAT " ps, not %" G_GINT64_FORMAT, job_text(job),
                     what, time, expected);
}

START_TEST(times_are_the_textbooks)
{
    const char *name = collective(_i)->name;
    for (int p = 3; p <= 36; p++) {
        for (int root = 0; root < roots_of(collective(_i), p); root += 1 + p / 8) {
            int64_t k = 1 + (root + p) % 7, n = 800 * k * p;
            Cost cost;
            if (!textbook_cost(name, p, n, k, &cost))
                continue;
            PsimJob job = sized_job(name, "full", p, (uint64_t)n);
            job.workload.root = root;
            job.workload.pieces = (uint64_t)k;
            PsimOutcome outcome = run_job(&job);
            PsimTime expected = cost.startups * LESSON_ALPHA + cost.bytes * LESSON_BETA;
            expect_time(&job, "the time", outcome.result.time, expected);
            expect_time(&job, "the formula", outcome.formula.time, expected);
            if (outcome.formula.inexact)
                ck_abort_msg("%s: the formula claims to be inexact", job_text(&job));
        }
    }
}
END_TEST

/* The textbook gives two trees only an estimate, which ours must not pass. */
START_TEST(two_trees_meet_the_textbooks_estimate)
{
    const char *name = _i == 0 ? "broadcast-two-tree" : "reduce-two-tree";
    for (int p = 3; p < 300; p += 1 + p / 3) {
        for (uint64_t bytes = 80000; bytes <= 80000000; bytes *= 10) {
            PsimJob job = sized_job(name, "full", p, bytes);
            uint64_t transfer = bytes * LESSON_BETA;
            uint64_t latency = (uint64_t)psim_ceil_log2((uint64_t)p) * LESSON_ALPHA;
            ck_assert_int_le(run_job(&job).result.time,
                             transfer + 2 * latency +
                                 psim_floor_sqrt((PsimWide)8 * latency * transfer));
        }
    }
}
END_TEST

/* ---- The descriptors ---- */

static PsimJob random_job(GRand *random, const PsimAlgorithm *algorithm)
{
    static const PsimTime alphas[] = {0, 1, 777, LESSON_ALPHA};
    static const PsimRatio betas[] = {{0, 1}, {2, 5}, {1000, 3}, {LESSON_BETA, 1}};
    int p = g_rand_int_range(random, 1, 41);
    while (!psim_collective_fits(algorithm, p, 0))
        p--;
    uint64_t pieces = (uint64_t)g_rand_int_range(random, 0, 13);
    uint64_t bytes = (uint64_t)g_rand_int_range(random, 0, 40);
    if (g_rand_boolean(random))
        bytes *= 256 * (uint64_t)p * MAX(pieces, 1);

    PsimJob job = sized_job(algorithm->name, "full", p, bytes);
    job.machine.alpha = alphas[g_rand_int_range(random, pieces == 0 && bytes > 40 ? 3 : 0, 4)];
    job.machine.beta = betas[g_rand_int_range(random, 0, 4)];
    job.machine.hop_latency = g_rand_int_range(random, 0, 4) == 0 ? 500 : 0;
    job.workload.root = g_rand_int_range(random, 0, p);
    job.workload.pieces = pieces;
    job.workload.iterations = g_rand_int_range(random, 0, 4) == 0 ? 3 : 1;
    return job;
}

START_TEST(formulas_are_exact_unless_they_say_so_and_bounds_hold)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    int exact = 0;
    for (int run = 0; run < 200; run++) {
        PsimJob job = random_job(random, collective(_i));
        PsimOutcome outcome = run_job(&job);
        PsimTime time = outcome.result.time;
        PsimTime rounding =
            job.machine.beta.denominator > 1
                ? (PsimTime)(outcome.result.path.transfers + job.workload.iterations)
                : 0;
        if (time < outcome.lower_bound.time)
            expect_time(&job, "the lower bound", outcome.lower_bound.time, time);
        if (!outcome.formula.inexact && ABS(time - outcome.formula.time) > rounding)
            expect_time(&job, "the formula", outcome.formula.time, time);
        exact += !outcome.formula.inexact;

        job.workload.pieces = outcome.pieces;
        uint64_t announced = job.algorithm->messages(&job) * job.workload.iterations;
        if (outcome.result.messages > announced + announced / 2)
            ck_abort_msg("%s: it sends more messages than it announces", job_text(&job));
    }
    ck_assert_int_ge(exact, 20);
}
END_TEST

START_TEST(sizes_alone_take_the_same_time_as_data)
{
    for (int p = 1; p <= 12; p++) {
        if (!psim_collective_fits(collective(_i), p, 0))
            continue;
        PsimJob job = sized_job(collective(_i)->name, "ring", p, 1002);
        job.machine.node.op_cost = (PsimRatio){1000, 1};
        job.workload.root = p / 2;
        PsimTime on_sizes = run_job(&job).result.time;
        job.workload.no_data = false;
        expect_time(&job, "the time with data", run_job(&job).result.time, on_sizes);
    }
}
END_TEST

START_TEST(no_whole_number_of_pieces_beats_the_default)
{
    static const uint64_t sizes[] = {0, 8, 100000, 400000, 1200000, 8000000};
    const PsimAlgorithm *algorithm = collective(_i);
    for (int p = 2; algorithm->default_pieces && p <= 33; p++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes) && psim_collective_fits(algorithm, p, 0); i++) {
            PsimJob job = sized_job(algorithm->name, "full", p, sizes[i]);
            PsimTime best = run_job(&job).formula.time;
            for (job.workload.pieces = 1; job.workload.pieces < 100; job.workload.pieces++)
                if (algorithm->formula(&job).time < best)
                    ck_abort_msg("%s beats the default", job_text(&job));
        }
    }
}
END_TEST

/* ---- Real layouts ---- */

static void expect_cost_of_full(const PsimAlgorithm *algorithm, const char *topology, int nodes)
{
    for (int root = 0; root < roots_of(algorithm, nodes); root++) {
        PsimJob job = sized_job(algorithm->name, "full", nodes, 1000000);
        job.workload.root = root;
        PsimTime on_full = run_job(&job).result.time;
        job.machine = lesson_machine(topology, nodes);
        expect_time(&job, "the time", run_job(&job).result.time, on_full);
    }
}

START_TEST(algorithms_between_neighbours_cost_what_they_do_on_full)
{
    const PsimAlgorithm *algorithm = collective(_i);
    const char *method = strrchr(algorithm->name, '-') + 1;
    bool in_a_line = is_one_of(method, "chain ring rings") || algorithm == &psim_scan_linear;
    if (in_a_line || algorithm->shape == PSIM_SHAPE_CUBE ||
        is_one_of(method, "binomial doubling halving esbt hypercube"))
        for (int nodes = 2; nodes <= 32; nodes *= 2)
            expect_cost_of_full(algorithm, "hypercube", nodes);
    if (in_a_line)
        expect_cost_of_full(algorithm, "ring", 7);
    if (in_a_line || algorithm == &psim_allgather_grid)
        for (int nodes = 9; nodes <= 16; nodes++)
            expect_cost_of_full(algorithm, "torus", nodes);
}
END_TEST

/* ---- Figures ---- */

START_TEST(the_lessons_table_of_reductions)
{
    static const struct {
        int nodes;
        uint64_t bytes;
        PsimTime linear, tree;
    } rows[] = {
        {8, 8, 140005600, 60002400},
        {64, 8, 1260050400, 120004800},
        {1024, 8, 20460818400, 200008000},
        {8, 8000000, 5740 * PSIM_US, 2460 * PSIM_US},
        {64, 8000000, 51660 * PSIM_US, 4920 * PSIM_US},
        {1024, 8000000, 838860 * PSIM_US, 8200 * PSIM_US},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        PsimJob job = sized_job("reduce-linear", "full", rows[i].nodes, rows[i].bytes);
        ck_assert_int_eq(run_job(&job).result.time, rows[i].linear);
        job.algorithm = &psim_reduce_binomial;
        ck_assert_int_eq(run_job(&job).result.time, rows[i].tree);
    }
    PsimJob job = sized_job("reduce-binomial", "full", 3000, 8);
    ck_assert_uint_eq(run_job(&job).result.path.transfers, 12);
}
END_TEST

START_TEST(eight_megabytes_on_1024_nodes)
{
    PsimJob job = sized_job("reduce-binomial", "full", 1024, 8000000);
    ck_assert_int_eq(run_job(&job).result.time, 8200 * PSIM_US);
    ck_assert_int_eq(run_job(&job).lower_bound.time, 800 * PSIM_US);
    job.algorithm = &psim_reduce_two_tree;
    ck_assert_int_lt(run_job(&job).result.time, 2400 * PSIM_US);
    job.algorithm = &psim_reduce_esbt;
    ck_assert_int_eq(run_job(&job).result.time, 1800 * PSIM_US);
}
END_TEST

START_TEST(additions_are_charged_where_the_node_has_a_rate)
{
    PsimJob job = sized_job("reduce-binomial", "full", 8, 8000);
    job.machine.node.op_cost = (PsimRatio){PSIM_NS, 1};
    ck_assert_int_eq(run_job(&job).result.path.compute, 3 * PSIM_US);
    job.workload.bytes = 8002; /* 4,001 integers of two bytes */
    ck_assert_int_eq(run_job(&job).result.path.compute, PSIM_NS * 3 * 4001);
    job.algorithm = &psim_broadcast_binomial;
    ck_assert_int_eq(run_job(&job).result.path.compute, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    int count = count_collectives();
    tcase_add_loop_test(tests, times_are_the_textbooks, 0, count);
    tcase_add_loop_test(tests, two_trees_meet_the_textbooks_estimate, 0, 2);
    tcase_add_loop_test(tests, formulas_are_exact_unless_they_say_so_and_bounds_hold, 0, count);
    tcase_add_loop_test(tests, sizes_alone_take_the_same_time_as_data, 0, count);
    tcase_add_loop_test(tests, no_whole_number_of_pieces_beats_the_default, 0, count);
    tcase_add_loop_test(tests, algorithms_between_neighbours_cost_what_they_do_on_full, 0, count);
    tcase_add_test(tests, the_lessons_table_of_reductions);
    tcase_add_test(tests, eight_megabytes_on_1024_nodes);
    tcase_add_test(tests, additions_are_charged_where_the_node_has_a_rate);
}
