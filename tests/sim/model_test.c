/* The engine against reference/, a separate implementation of docs/model.md. Its cases.py describes
 * the cases that it prints. */
#include "cli/settings/settings.h"
#include "sim/simulation.h"
#include "tests/support/command.h"
#include "topologies/topologies.h"

#include <stdlib.h>

enum { MOST_RANKS = 32, MOST_REQUESTS = 512, NEVER = -1 };

typedef struct {
    int rank;
    char verb; /* the first letter */
    int64_t arguments[3];
} Step;

typedef struct {
    PsimMachine machine;
    GArray *steps;
    PsimTime expected[MOST_RANKS], finish[MOST_RANKS];
} Case;

static int64_t number(const char *word)
{
    return strcmp(word, "never") == 0 ? NEVER : g_ascii_strtoll(word, NULL, 10);
}

static void set(Assignments *given, const char *name, const char *number, const char *unit)
{
    g_autofree char *text = g_strconcat(number, unit, NULL);
    assignments_add(given, setting_find(name), text, LAYER_FLAG, name);
}

static void read_machine(Assignments *given, char **words)
{
    set(given, "topology", words[1], "");
    set(given, "nodes", words[2], "");
    if (strcmp(words[3], "-") != 0)
        set(given, g_str_has_suffix(words[1], "tree") ? "arity" : "shape", words[3], "");
    set(given, "switching", words[4], "");
    set(given, "alpha", words[5], "ps");
    set(given, "beta", words[6], "ps/B");
    set(given, "hop-latency", words[7], "ps");
}

static Case read_case(const char *text)
{
    Case model = {.steps = g_array_new(false, false, sizeof(Step))};
    g_autoptr(Assignments) given = assignments_new();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (strcmp(words[0], "machine") == 0) {
            read_machine(given, words);
        } else if (strcmp(words[0], "set") == 0) {
            set(given, words[1], words[2], "");
        } else if (strcmp(words[0], "finish") == 0) {
            for (int rank = 0; words[rank + 1]; rank++)
                model.expected[rank] = number(words[rank + 1]);
        } else {
            Step step = {(int)number(words[0]), words[1][0], {0}};
            for (int i = 0; words[i + 2]; i++)
                step.arguments[i] = number(words[i + 2]);
            g_array_append_val(model.steps, step);
        }
    }
    Settings settings;
    g_autoptr(GError) error = NULL;
    if (!settings_resolve(&settings, given, &error))
        ck_abort_msg("%s in\n%.3000s", error->message, text);
    model.machine = settings.job.machine;
    return model;
}

static void play(const PsimGroup *world, void *argument)
{
    Case *model = argument;
    PsimRequest *posted[MOST_REQUESTS];
    size_t count = 0;
    for (guint i = 0; i < model->steps->len; i++) {
        const Step *step = &g_array_index(model->steps, Step, i);
        int peer = (int)step->arguments[0];
        PsimVector out = psim_vector(NULL, (size_t)step->arguments[1], 1);
        if (step->rank != world->rank)
            continue;
        if (step->verb == 's') {
            posted[count++] = psim_isend(world, peer, out, (int)step->arguments[2]);
        } else if (step->verb == 'e') {
            posted[count++] = psim_isend_eager(world, peer, out, (int)step->arguments[2]);
        } else if (step->verb == 'r') {
            posted[count++] =
                psim_irecv(world, peer, psim_vector(NULL, 1 << 20, 1), (int)step->arguments[1]);
        } else if (step->verb == 'c') {
            psim_compute_for(world, step->arguments[0]);
        } else {
            psim_wait_all(world, posted, count);
            count = 0;
        }
    }
    model->finish[world->rank] = psim_now(world);
}

/* Notes when each step ends, and fails if one does not start as its cause ends. */
static void check_cause(void *ends, const PsimStep *step)
{
    PsimTime cause_end = g_array_index((GArray *)ends, PsimTime, step->cause);
    if (cause_end != step->start)
        ck_abort_msg("a gap before step %" G_GUINT64_FORMAT, step->id);
    g_array_append_val(ends, step->end);
}

static void check_case(Case model, const char *text, PsimStackMode stacks, bool observed)
{
    for (int rank = 0; rank < MOST_RANKS; rank++)
        model.finish[rank] = NEVER;
    g_autoptr(GArray) ends = g_array_set_size(g_array_new(false, true, sizeof(PsimTime)), 1);
    PsimObserver observer = {.step = check_cause, .data = ends};
    PsimRunOptions options = {.stacks = stacks, .observer = observed ? &observer : NULL};
    g_autoptr(PsimSimulation) simulation =
        psim_simulation_new(&model.machine, NULL, &options, NULL);
    g_autoptr(GError) error = NULL;
    PsimResult result;
    psim_simulation_run(simulation, play, &model, &result, &error);

    PsimTime latest = 0;
    bool deadlocks = false;
    for (int rank = 0; rank < psim_rank_count(&model.machine); rank++) {
        if (model.finish[rank] != model.expected[rank])
            ck_abort_msg("rank %d finishes at %" G_GINT64_FORMAT " in\n%.3000s", rank,
                         model.finish[rank], text);
        latest = MAX(latest, model.expected[rank]);
        deadlocks |= model.expected[rank] == NEVER;
    }
    PsimPath path = result.path;
    if (deadlocks ? !g_error_matches(error, PSIM_ERROR, PSIM_ERROR_DEADLOCK)
                  : error || result.time != latest ||
                        path.latency + path.transfer + path.compute != latest)
        ck_abort_msg("wrong outcome or critical path in\n%.3000s", text);
    psim_result_clear(&result);
}

static void check_cases(const char *kind, unsigned count)
{
    g_auto(GStrv) cases = g_strsplit(
        output_of("python3 -B \"$PSIM_SOURCE\"/tests/sim/reference/cases.py 1 %u %s", count, kind),
        "\n\n", -1);
    ck_assert_uint_eq(g_strv_length(cases), count);
    for (char **text = cases; *text; text++) {
        Case model = read_case(*text);
        for (PsimStackMode stacks = PSIM_STACKS_PRIVATE; stacks <= PSIM_STACKS_PACKED; stacks++) {
            check_case(model, *text, stacks, false);
            check_case(model, *text, stacks, true);
        }
        g_array_unref(model.steps);
    }
}

START_TEST(finish_times_match_the_model)
{
    check_cases("", 600);
}

START_TEST(finish_times_on_clusters_match_the_model)
{
    check_cases("clusters", 2000);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, finish_times_match_the_model);
    tcase_add_test(tests, finish_times_on_clusters_match_the_model);
}
