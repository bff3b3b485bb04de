/* Trying a program in other orders than the model's, and saying what a difference depends on.
 *
 * Each run on a path shows the branches along it, and each other option of a branch is a path to
 * try. Where the first run shows too many, or the paths do not cover all orders, seeds take over.
 */
#include "study/check/subject.h"

/* Other orders take the host longer. A limit in one counts only if the model's was far from it. */
enum { SAFE_SHARE_OF_LIMIT = 100, MOST_SUSPECTS = 8 };

typedef struct {
    const PsimSubject *subject;
    const PsimAttempt *model;
    GHashTable *events; /* the model's */
    GHashTable *orders; /* the fingerprints of those that were tried */
    GHashTable *known_paths;
    GQueue paths; /* that are yet to be tried */
    uint64_t seeds;
    bool has_other_paths;
} Search;

static guint count_events(const PsimJournal *journal)
{
    return MIN(journal->event_count, PSIM_MOST_EVENTS);
}

static GHashTable *copy_events(const PsimJournal *journal)
{
    GHashTable *events = psim_events_new();
    for (guint i = 0; i < count_events(journal); i++)
        g_hash_table_add(events, g_memdup2(&journal->events[i], sizeof(PsimEvent)));
    return events;
}

static PsimAttempt try_schedule(const Search *search, uint64_t schedule, uint32_t pinned_site)
{
    PsimAttemptOptions options = {schedule, .earlier = search->events, .pinned_site = pinned_site,
                                  .expects_deadlock =
                                      search->model->verdict == PSIM_CHECK_DEADLOCK};
    return psim_attempt(search->subject, options);
}

/* ---- Which schedules to try ---- */

static void add_path(Search *search, uint64_t path)
{
    if (g_hash_table_add(search->known_paths, GSIZE_TO_POINTER(path)))
        g_queue_push_tail(&search->paths, GSIZE_TO_POINTER(path));
}

static void add_paths_beside(Search *search, uint64_t path)
{
    const PsimJournal *journal = search->subject->journal;
    const PsimBranch *end = journal->branches + MIN(journal->branch_count, PSIM_MOST_BRANCHES);
    double orders = 1;
    for (const PsimBranch *branch = journal->branches; branch < end; branch++)
        orders *= branch->options;
    bool are_too_many = path == 0 && orders > (double)search->subject->check->schedules;
    search->has_other_paths |= journal->has_other_paths || are_too_many;
    for (const PsimBranch *branch = journal->branches; branch < end && !are_too_many; branch++)
        for (uint32_t digit = 0; digit < branch->options + branch->could_wait; digit++)
            add_path(search, path % MAX(branch->weight, 1) + digit * branch->weight);
}

/* 0 if there is none left. */
static uint64_t next_schedule(Search *search)
{
    if (search->paths.length > 0)
        return psim_schedule_of_path(GPOINTER_TO_SIZE(g_queue_pop_head(&search->paths)));
    return search->has_other_paths ? psim_schedule_of_seed(++search->seeds) : 0;
}

/* ---- What differs ---- */

static char *ending_in_words(const PsimAttempt *attempt)
{
    if (attempt->verdict == PSIM_CHECK_PASS)
        return g_strdup("it ends well");
    return g_strdup_printf("it fails (%s)", attempt->reason);
}

/* As a clause about the other run, to be freed; NULL if they agree. */
static char *difference_between(const PsimAttempt *model, const PsimAttempt *other)
{
    const PsimLine *line;
    if (model->verdict == other->verdict)
        return model->verdict == PSIM_CHECK_PASS
                   ? psim_transcript_difference(model->output, other->output, &line)
                   : NULL;
    g_autofree char *there = ending_in_words(other);
    if (model->verdict == PSIM_CHECK_PASS)
        return g_steal_pointer(&there);
    g_autofree char *here = ending_in_words(model);
    return g_strdup_printf("%s, while in the model's order %s", there, here);
}

static bool agrees_with_model(const Search *search, uint64_t schedule, uint32_t pinned_site)
{
    g_auto(PsimAttempt) attempt = try_schedule(search, schedule, pinned_site);
    g_autofree char *difference = difference_between(search->model, &attempt);
    return !difference;
}

/* ---- What it depends on ---- */

/* A choice, as it went in the model's order and in another. */
typedef struct {
    PsimEvent usual, other;
} Suspect;

static const PsimEvent *counterpart(GHashTable *events, const PsimEvent *event,
                                    PsimEventSeries series)
{
    PsimEventKey key = event->key;
    key.series = series;
    return g_hash_table_lookup(events, &key);
}

static const PsimEvent *other_success(const Search *search, const PsimEvent *event)
{
    const PsimEvent *usual = counterpart(search->events, event, PSIM_SUCCESSES);
    return usual && (usual->value != event->value || usual->kind != event->kind) ? usual : NULL;
}

/* A poll that failed first in only one of the two. */
static const PsimEvent *other_luck(const Search *search, GHashTable *events, const PsimEvent *event)
{
    const PsimEvent *failure = counterpart(search->events, event, PSIM_FAILURES);
    if (event->key.series == PSIM_FAILURES)
        return failure ? NULL : counterpart(search->events, event, PSIM_SUCCESSES);
    return counterpart(events, event, PSIM_FAILURES) ? NULL : failure;
}

static void add_suspect(GArray *suspects, const PsimEvent *usual, const PsimEvent *other)
{
    for (guint i = 0; usual && i < suspects->len; i++)
        if (g_array_index(suspects, Suspect, i).usual.key.site == usual->key.site)
            return;
    if (usual && suspects->len < MOST_SUSPECTS)
        g_array_append_vals(suspects, &(Suspect){*usual, *other}, 1);
}

/* Of the latest run: for each site, the first choice that went otherwise than in the model's. Two
 * senders tell the most, so they come first. */
static GArray *find_suspects(const Search *search)
{
    const PsimJournal *journal = search->subject->journal;
    const PsimEvent *end = journal->events + count_events(journal);
    g_autoptr(GHashTable) events = copy_events(journal);
    GArray *suspects = g_array_new(false, false, sizeof(Suspect));
    for (const PsimEvent *event = journal->events; event < end; event++)
        if (event->key.series == PSIM_SUCCESSES ||
            (event->key.series == PSIM_DECISIONS && !counterpart(events, event, PSIM_SUCCESSES)))
            add_suspect(suspects, other_success(search, event), event);
    for (const PsimEvent *event = journal->events; event < end; event++)
        if (event->key.series == PSIM_SUCCESSES || event->key.series == PSIM_FAILURES)
            add_suspect(suspects, other_luck(search, events, event), event);
    return suspects;
}

/* The one whose site, made to choose as in the model's order, ends the difference. */
static const Suspect *find_culprit(const Search *search, const GArray *suspects, uint64_t schedule)
{
    for (guint i = 0; suspects->len > 1 && i < suspects->len; i++)
        if (agrees_with_model(search, schedule, g_array_index(suspects, Suspect, i).usual.key.site))
            return &g_array_index(suspects, Suspect, i);
    return &g_array_index(suspects, Suspect, 0);
}

static void append_choice(GString *words, PsimProgram *program, const PsimEvent *event)
{
    if (event->kind == PSIM_FOUND_NOTHING) {
        g_string_append(words, "finds nothing");
    } else if (event->kind == PSIM_TOOK_TURN && event->value < 0) {
        g_string_append(words, "comes first");
    } else if (event->kind == PSIM_TOOK_TURN) {
        g_string_append_printf(words, "comes after rank %d", (int)event->value);
    } else if (event->kind == PSIM_ENDED_SEVERAL) {
        g_string_append_printf(words, "returns with %s",
                               psim_show_count_of((uint64_t)event->value, "request").text);
    } else if (event->kind == PSIM_ENDED_REQUEST) {
        g_string_append_printf(words, "ends request %d", (int)event->value);
        if (event->peer >= 0)
            g_string_append_printf(words, " (with rank %d)", event->peer);
    } else {
        const char *line = psim_program_line(program, &event->peer_site, 1);
        g_string_append_printf(words, "%s the message of rank %d",
                               event->kind == PSIM_TOOK_MESSAGE ? "takes" : "sees", event->peer);
        if (line)
            g_string_append_printf(words, " (%s)", line);
    }
}

static void report_race(const Search *search, const GArray *suspects, uint64_t schedule,
                        const char *difference, PsimAttempt *model)
{
    PsimProgram *program = search->subject->program;
    GString *words = g_string_new(NULL);
    const char *line = NULL;
    if (suspects->len > 0) {
        const Suspect *culprit = find_culprit(search, suspects, schedule);
        line = psim_program_line(program, &culprit->usual.key.site, 1);
        g_string_printf(words, "%s%srank %d's %s ", line ? line : "", line ? ": " : "",
                        culprit->usual.key.rank, culprit->usual.call);
        append_choice(words, program, &culprit->usual);
        g_string_append(words, " in the model's order, but ");
        append_choice(words, program, &culprit->other);
    } else {
        g_string_append(words, "its wildcards, polls or locks take other turns");
    }
    g_string_append_printf(words, " with --schedule %" G_GUINT64_FORMAT "; then %s",
                           (guint64)schedule, difference);
    psim_attempt_judge(model, PSIM_CHECK_RACE, g_string_free(words, false), line);
}

/* ---- The search ---- */

/* Whether the search goes on. */
static bool try_next(Search *search, uint64_t schedule, PsimAttempt *model, PsimFinding *finding)
{
    const PsimSubject *subject = search->subject;
    g_auto(PsimAttempt) other = try_schedule(search, schedule, 0);
    PsimTime limit = subject->check->wall_limit;
    if (other.verdict == PSIM_CHECK_LIMIT && limit > 0 &&
        model->microseconds * SAFE_SHARE_OF_LIMIT > limit / PSIM_US)
        return false;
    g_hash_table_add(search->orders, GSIZE_TO_POINTER(subject->journal->fingerprint));
    if (schedule % 2 == 1)
        add_paths_beside(search, schedule / 2);
    g_autofree char *difference = difference_between(model, &other);
    if (!difference)
        return true;

    g_autoptr(GArray) suspects = find_suspects(search);
    if (agrees_with_model(search, 0, 0)) {
        finding->schedule = schedule;
        report_race(search, suspects, schedule, difference, model);
    } else if (!model->reason) {
        model->reason = g_strdup("its output varies even in one order, so orders cannot be "
                                 "compared: leave out what varies with --ignore");
    }
    return false;
}

void psim_look_for_races(const PsimSubject *subject, PsimAttempt *model, PsimFinding *finding)
{
    const PsimJournal *journal = subject->journal;
    finding->orders = 1;
    finding->has_all_orders = !journal->has_choices && model->verdict != PSIM_CHECK_LIMIT;
    if (!journal->has_choices || model->verdict == PSIM_CHECK_LIMIT ||
        model->verdict == PSIM_CHECK_FORBIDDEN)
        return;

    g_autoptr(GHashTable) events = copy_events(journal);
    g_autoptr(GHashTable) orders = g_hash_table_new(NULL, NULL);
    g_hash_table_add(orders, GSIZE_TO_POINTER(journal->fingerprint));
    g_autoptr(GHashTable) known_paths = g_hash_table_new(NULL, NULL);
    Search search = {subject, model, events, orders, known_paths, .paths = G_QUEUE_INIT};
    add_path(&search, 0);

    uint64_t schedule = next_schedule(&search);
    uint64_t most = subject->check->schedules;
    for (uint64_t runs = 0; schedule > 0 && runs < most && g_hash_table_size(orders) < most &&
                            try_next(&search, schedule, model, finding);
         runs++)
        schedule = next_schedule(&search);
    finding->orders = g_hash_table_size(orders);
    finding->has_all_orders = schedule == 0;
    g_queue_clear(&search.paths);
}
