#include "mpi/calls/schedule.h"

#include "mpi/rank/journal.h"
#include "sim/random.h"

enum {
    WAIT_FOR_MORE = -3,  /* the last option on a path, while other choices could bring more */
    MOST_PATIENCE = 100, /* rounds of failed polls, for which a choice waits for more */
    MOST_VAIN_POLLS_BY_SEED = 3,
    ODDS_AGAINST_POLLERS = 8,
};

#define HEAVIEST_DIGIT (UINT64_C(1) << 62)

/* A held receive, or else a rank's question. The options for a message are the ranks that offer
 * one. */
typedef struct {
    Rank *rank;
    PsimWildcard wildcard;
    GArray *options; /* of int */
} Choice;

typedef struct {
    Question question;
    bool is_open;
    int answer;
} Asker;

/* A choice of a message that could have waited for more, and its place in the journal. */
typedef struct {
    Choice choice;
    PsimBranch *branch;
} Hasty;

struct Schedule {
    ProgramRun *run;
    gsl_rng *random; /* NULL on a path */
    uint64_t path;   /* the digits that are left */
    uint64_t weight; /* of the next one; 0 once that is too large */
    Asker *askers;
    int open_questions;
    GHashTable *passed_over; /* the options of each choice that waits for more */
    int patience;
    bool has_waited_in_vain; /* so other paths cover all that can follow */
    GArray *hasty;
};

static void clear_choice(void *choice)
{
    g_clear_pointer(&((Choice *)choice)->options, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, clear_choice)

static void free_options(void *options)
{
    g_array_unref(options);
}

Schedule *mpi_schedule_new(ProgramRun *run)
{
    uint64_t number = run->options.schedule;
    if (number == 0)
        return NULL;
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){
        .run = run,
        .random = number % 2 == 0 ? psim_random_new(number, PSIM_RANDOM_ALGORITHM, 0) : NULL,
        .path = number / 2,
        .weight = 1,
        .askers = g_new0(Asker, (gsize)run->rank_count),
        .passed_over = g_hash_table_new_full(NULL, NULL, NULL, free_options),
        .hasty = g_array_new(false, false, sizeof(Hasty)),
    };
    g_array_set_clear_func(schedule->hasty, clear_choice);
    return schedule;
}

void mpi_schedule_free(Schedule *schedule)
{
    g_clear_pointer(&schedule->random, gsl_rng_free);
    g_free(schedule->askers);
    g_hash_table_destroy(schedule->passed_over);
    g_array_unref(schedule->hasty);
    g_free(schedule);
}

static Asker *asker_of(const Rank *rank)
{
    return &rank->run->schedule->askers[mpi_world(rank)->rank];
}

static void note_other_paths(const Schedule *schedule)
{
    if (schedule->run->options.journal)
        schedule->run->options.journal->has_other_paths = true;
}

/* ---- Options ---- */

static bool holds(const GArray *options, int option)
{
    for (guint i = 0; options && i < options->len; i++)
        if (g_array_index(options, int, i) == option)
            return true;
    return false;
}

static void add(GArray *options, int option)
{
    g_array_append_val(options, option);
}

/* NULL for a receive. */
static const Question *question_of(const Choice *choice)
{
    return choice->wildcard.receive ? NULL : &asker_of(choice->rank)->question;
}

static void *key_of(const Choice *choice)
{
    return choice->wildcard.receive ? (void *)choice->wildcard.receive : choice->rank;
}

static bool has_incomplete_request(const Question *question)
{
    for (int i = 0; i < question->count; i++)
        if (question->requests[i] && !psim_is_complete(question->requests[i]))
            return true;
    return false;
}

/* Lists those that succeed, but for the ones in `except`. False if there are none. */
static bool list_options(Choice *choice, const GArray *except)
{
    const Question *question = question_of(choice);
    const PsimGroup *world = mpi_world(choice->rank);
    GArray *options = g_array_set_size(choice->options, 0);
    if (question && question->needs_all) {
        if (!has_incomplete_request(question) && !except)
            add(options, 0);
    } else if (question && question->requests) {
        for (int i = 0; i < question->count; i++)
            if (question->requests[i] && psim_is_complete(question->requests[i]) &&
                !holds(except, i))
                add(options, i);
    } else {
        bool is_named = question && question->from != MPI_ANY_SOURCE;
        int first = is_named ? psim_world_rank(question->group, question->from) : 0;
        for (int source = first; source < (is_named ? first + 1 : world->size); source++)
            if (psim_has_offer(world, &choice->wildcard, source) && !holds(except, source))
                add(options, source);
    }
    return options->len > 0;
}

static bool list_new_options(Choice *choice)
{
    GHashTable *passed_over = choice->rank->run->schedule->passed_over;
    return list_options(choice, g_hash_table_lookup(passed_over, key_of(choice)));
}

static Choice new_choice(void)
{
    return (Choice){.options = g_array_new(false, false, sizeof(int))};
}

static void turn_to_question(Choice *choice, Rank *rank)
{
    const Question *question = &asker_of(rank)->question;
    choice->rank = rank;
    choice->wildcard = (PsimWildcard){NULL, question->group ? question->group->context : 0,
                                      question->tag, rank->site};
}

/* Finds up to two choices that have new options, going round from one rank. Returns how many. */
static int find_choices(const Schedule *schedule, int first_rank, Choice *found[2])
{
    const ProgramRun *run = schedule->run;
    int count = 0;
    for (int i = 0; i < run->rank_count && count < 2; i++) {
        Rank *rank = &run->ranks[(first_rank + i) % run->rank_count];
        for (PsimWildcard held = {0}; count < 2 && psim_next_wildcard(mpi_world(rank), &held);) {
            found[count]->rank = rank;
            found[count]->wildcard = held;
            count += list_new_options(found[count]);
        }
        if (count < 2 && asker_of(rank)->is_open) {
            turn_to_question(found[count], rank);
            count += list_new_options(found[count]);
        }
    }
    return count;
}

/* A poll fails in vain only a few times in a row, since it must succeed in the end. */
static void add_further_options(const Schedule *schedule, Choice *choice)
{
    const Question *question = question_of(choice);
    if (!question)
        return;
    if (question->is_poll || (question->takes_several && choice->options->len > 2))
        note_other_paths(schedule);
    if (question->takes_several && choice->options->len > 1)
        add(choice->options, FOUND_SEVERAL);
    uint64_t most_failures = schedule->random ? MOST_VAIN_POLLS_BY_SEED : 1;
    if (question->is_poll && choice->rank->failed_polls < most_failures)
        add(choice->options, FOUND_NOTHING);
}

/* ---- Picking one ---- */

/* Half of the seeds keep to one ranking of the options, so that some ranks starve. */
static int pick_by_seed(const Schedule *schedule, const GArray *options)
{
    uint64_t number = schedule->run->options.schedule;
    int best = g_array_index(options, int, psim_random_below(schedule->random, options->len));
    for (guint i = 0; number % 4 == 0 && best >= 0 && i < options->len; i++) {
        int option = g_array_index(options, int, i);
        if (option >= 0 &&
            psim_mix(number << 32 | (guint)option) > psim_mix(number << 32 | (guint)best))
            best = option;
    }
    return best;
}

/* Whether waiting would have brought another message shows when that is sent. But one that is there
 * already may be kept back by an earlier receive that waits. */
static void note_branch(Schedule *schedule, const Choice *choice, bool may_wait)
{
    PsimJournal *journal = schedule->run->options.journal;
    if (!journal || schedule->has_waited_in_vain)
        return;
    if (schedule->weight == 0 || journal->branch_count == PSIM_MOST_BRANCHES) {
        journal->has_other_paths = true;
        return;
    }
    const Question *question = question_of(choice);
    PsimBranch *branch = &journal->branches[journal->branch_count++];
    bool others_wait = g_hash_table_size(schedule->passed_over) > 0;
    *branch = (PsimBranch){schedule->weight, choice->options->len,
                           may_wait && (others_wait || (question && question->requests))};
    Hasty hasty = {{choice->rank, choice->wildcard, NULL}, branch};
    if (may_wait && !branch->could_wait) {
        hasty.choice.options = g_array_copy(choice->options);
        g_array_append_val(schedule->hasty, hasty);
    }
}

static bool could_get_more(const Choice *choice)
{
    const Question *question = question_of(choice);
    return !question || (question->requests ? has_incomplete_request(question)
                                            : question->from == MPI_ANY_SOURCE);
}

static int pick_on_path(Schedule *schedule, const Choice *choice, bool others_can_move)
{
    bool may_wait = others_can_move && could_get_more(choice);
    uint64_t radix = choice->options->len + may_wait, digit = schedule->path % radix;
    if (radix > 1) {
        schedule->weight = schedule->weight > HEAVIEST_DIGIT / radix ? 0 : schedule->weight;
        note_branch(schedule, choice, may_wait);
        schedule->weight *= radix;
        schedule->path /= radix;
    }
    return digit < choice->options->len ? g_array_index(choice->options, int, digit)
                                        : WAIT_FOR_MORE;
}

void mpi_schedule_sees_send(const Rank *rank, const PsimGroup *group, int to, int tag)
{
    const GArray *all = rank->run->schedule->hasty;
    for (guint i = 0; i < all->len; i++) {
        const Hasty *hasty = &g_array_index(all, Hasty, i);
        const PsimWildcard *wildcard = &hasty->choice.wildcard;
        hasty->branch->could_wait |=
            mpi_world(hasty->choice.rank)->rank == psim_world_rank(group, to) &&
            wildcard->context == group->context &&
            (wildcard->tag == tag || wildcard->tag == MPI_ANY_TAG) &&
            !holds(hasty->choice.options, mpi_world(rank)->rank);
    }
}

/* ---- Deciding ---- */

static void answer(Schedule *schedule, Rank *rank, int option)
{
    Asker *asker = asker_of(rank);
    asker->is_open = false;
    asker->answer = option;
    schedule->open_questions--;
    psim_end_wait(mpi_world(rank));
}

static void carry_out(Schedule *schedule, Choice *choice, int option)
{
    schedule->patience = 0;
    if (option == WAIT_FOR_MORE) {
        list_options(choice, NULL);
        g_hash_table_insert(schedule->passed_over, key_of(choice), g_array_copy(choice->options));
        return;
    }
    g_hash_table_remove(schedule->passed_over, key_of(choice));
    if (!choice->wildcard.receive) {
        answer(schedule, choice->rank, option);
        return;
    }
    PsimEventKey key = {.site = mpi_site_offset(choice->wildcard.site), .series = PSIM_DECISIONS};
    mpi_note_choice(choice->rank, (PsimEvent){key, PSIM_TOOK_MESSAGE, option, .peer = option});
    psim_accept_offer(mpi_world(choice->rank), &choice->wildcard, option);
}

/* Returns whether there were any. */
static bool fail_questions_without_options(Schedule *schedule)
{
    const ProgramRun *run = schedule->run;
    int open_before = schedule->open_questions;
    g_auto(Choice) choice = new_choice();
    for (Rank *rank = run->ranks; open_before > 0 && rank < run->ranks + run->rank_count; rank++) {
        if (!asker_of(rank)->is_open)
            continue;
        turn_to_question(&choice, rank);
        if (list_options(&choice, NULL))
            continue;
        if (question_of(&choice)->is_poll)
            note_other_paths(schedule);
        answer(schedule, rank, FOUND_NOTHING);
    }
    return schedule->open_questions < open_before;
}

/* Choices that have waited for more in vain take what they had passed over. */
static bool break_stalemate(Schedule *schedule)
{
    bool some_wait = g_hash_table_size(schedule->passed_over) > 0;
    if ((!some_wait || schedule->patience++ < MOST_PATIENCE) &&
        fail_questions_without_options(schedule))
        return true;
    g_hash_table_remove_all(schedule->passed_over);
    schedule->has_waited_in_vain |= some_wait;
    return some_wait;
}

bool mpi_decide(void *trial)
{
    const ProgramRun *run = ((const PsimTrial *)trial)->state;
    Schedule *schedule = run->schedule;
    gsl_rng *random = schedule->random;
    if (random && psim_random_below(random, ODDS_AGAINST_POLLERS) == 0 &&
        fail_questions_without_options(schedule))
        return true;

    g_auto(Choice) first = new_choice();
    g_auto(Choice) second = new_choice();
    int start = random ? (int)psim_random_below(random, (uint64_t)run->rank_count) : 0;
    int count = find_choices(schedule, start, (Choice *[]){&first, &second});
    if (count == 0)
        return break_stalemate(schedule);

    Choice *choice = count > 1 && random && psim_random_below(random, 2) ? &second : &first;
    bool is_receive = choice->wildcard.receive;
    bool others_can_move = count > 1 || schedule->open_questions > !is_receive;
    add_further_options(schedule, choice);
    int option = random ? pick_by_seed(schedule, choice->options)
                        : pick_on_path(schedule, choice, others_can_move);
    const PsimEvent *pinned = mpi_pinned_choice(choice->rank, choice->wildcard.site,
                                                is_receive ? PSIM_DECISIONS : PSIM_SUCCESSES);
    if (pinned && holds(choice->options, (int)pinned->value))
        option = (int)pinned->value;
    carry_out(schedule, choice, option);
    return true;
}

int mpi_ask(Rank *rank, Question question)
{
    Asker *asker = asker_of(rank);
    *asker = (Asker){question, .is_open = true};
    rank->run->schedule->open_questions++;
    psim_await_decision(mpi_world(rank));
    for (int member = 0; question.group && asker->answer >= 0; member++)
        if (psim_world_rank(question.group, member) == asker->answer)
            return member;
    return asker->answer;
}
