#include "cli/input/timings/coverage.h"

#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "sim/units.h"

#include <math.h>

/* ---- psim's own output, which says what it ran, and how often ---- */

static bool check_one_machine(const Measurements *table, GError **error)
{
    static const char *const fixed[] = {"algorithm",      "alpha_ps",   "beta_ps",
                                        "hop_latency_ps", "iterations", "hops"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++) {
        int column = measurements_column(table, fixed[i]);
        for (size_t index = 0; column >= 0 && index < table->body->len; index++) {
            const Row *row = measurements_row(table, index);
            const char *text = row_entry(row, (size_t)column)->text;
            if (*text && !g_str_equal(text, row_entry(table->pattern, (size_t)column)->text))
                return row_refuse(error, table, row,
                                  "%s changes here: fit a sweep over bytes alone", fixed[i]);
        }
    }
    return true;
}

static bool read_own(Coverage *coverage, const Measurements *table, const Column *time, Trip *trip,
                     GError **error)
{
    int name = measurements_column(table, "algorithm");
    int rounds = measurements_column(table, "iterations");
    const char *algorithm = name >= 0      ? row_entry(table->pattern, (size_t)name)->text
                            : table->names ? table->names[time->index]
                                           : "";
    if (!g_str_equal(algorithm, "pingpong") && !g_str_equal(algorithm, "send"))
        return table_refuse(error, table, "'%s' is no ping-pong: sweep --algo pingpong",
                            excerpt(algorithm, -1).text);
    *trip = g_str_equal(algorithm, "send") ? TRIP_ONE_WAY : TRIP_ROUND;
    if (rounds >= 0)
        coverage->repetitions = MAX(row_entry(table->pattern, (size_t)rounds)->value, 1);
    return check_one_machine(table, error);
}

/* ---- One way, or there and back ---- */

/* A title may speak of the times or only of the experiment, so it settles nothing. */
static bool check_titles(const Measurements *table, GError **error)
{
    enum { MOST_TITLES = 100 };
    const Row *top = table->rows.rows;
    for (const Row *row = top; row < table->pattern && row - top < MOST_TITLES; row++)
        if (title_read(row->text).trip == TRIP_ROUND)
            return row_refuse(error, table, row, "%s",
                              "this line speaks of round trips, but the times are not named so: "
                              "give --round-trip to halve them, or --one-way");
    return true;
}

static bool settle_trip(Coverage *coverage, const Measurements *table, Trip stated,
                        const TimingHints *flags, GPtrArray *assumptions, GError **error)
{
    Trip given = flags->round_trip ? TRIP_ROUND : flags->one_way ? TRIP_ONE_WAY : TRIP_UNSTATED;
    bool is_open = given == TRIP_UNSTATED && stated == TRIP_UNSTATED;
    const char *reason = is_open                  ? "; if they are round trips, give --round-trip"
                         : given == TRIP_UNSTATED ? ", as the source says"
                         : stated != TRIP_UNSTATED && given != stated
                             ? ", as asked, though the source says otherwise"
                             : ", as asked";
    coverage->is_round_trip = (given != TRIP_UNSTATED ? given : stated) == TRIP_ROUND;
    g_ptr_array_add(
        assumptions,
        g_strconcat("the times are ",
                    coverage->is_round_trip ? "round trips and have been halved" : "one-way",
                    reason, NULL));
    return !is_open || check_titles(table, error);
}

/* ---- Once, or many times ---- */

static bool take_repetitions(Coverage *coverage, const Measurements *table, const char *flag,
                             GPtrArray *assumptions, GError **error)
{
    uint64_t count = 1;
    coverage->counts = measurements_column(table, flag);
    if (coverage->counts < 0 && (!parse_count(flag, &count, NULL) || count == 0))
        return table_refuse(error, table,
                            "--repetitions: '%s' is neither a count nor a column: give one of them",
                            excerpt(flag, -1).text);
    coverage->repetitions = (double)count;
    g_autofree char *divisor = coverage->counts < 0
                                   ? g_strdup(psim_show_count(count).text)
                                   : column_in_words(table, (size_t)coverage->counts);
    g_ptr_array_add(assumptions, g_strconcat("the times have been divided by ", divisor, NULL));
    return true;
}

/* Benchmarks print their repetitions beside the mean, but people's own loops often the total. */
static bool doubt_repetitions(const Measurements *table, const Column *time, GPtrArray *assumptions,
                              GError **error)
{
    for (size_t i = 0; table->source == SOURCE_OTHER && table->names && table->names[i]; i++) {
        if (!title_read(table->names[i]).counts_repetitions)
            continue;
        Excerpt name = excerpt(table->names[i], -1);
        if (time->title.is_total)
            return table_refuse(error, table,
                                "the times look like totals: give --repetitions '%s' to divide "
                                "them by that column, or --repetitions 1",
                                name.text);
        g_ptr_array_add(assumptions, g_strdup_printf("each time is for one repetition; if they are "
                                                     "totals, give --repetitions '%s'",
                                                     name.text));
        break;
    }
    return true;
}

bool coverage_settle(Coverage *coverage, const Measurements *table, const Column *time,
                     const TimingHints *flags, GPtrArray *assumptions, GError **error)
{
    *coverage = (Coverage){.repetitions = 1, .counts = -1};
    Trip stated = table->source == SOURCE_OTHER ? time->title.trip : TRIP_ONE_WAY;
    if ((table->source == SOURCE_PSIM && !read_own(coverage, table, time, &stated, error)) ||
        !settle_trip(coverage, table, stated, flags, assumptions, error))
        return false;
    return flags->repetitions
               ? take_repetitions(coverage, table, flags->repetitions, assumptions, error)
               : doubt_repetitions(table, time, assumptions, error);
}

bool coverage_apply(const Coverage *coverage, const Measurements *table, const Row *row,
                    double *time, GError **error)
{
    *time /= coverage->repetitions * (coverage->is_round_trip ? 2 : 1);
    if (coverage->counts < 0)
        return true;
    const Entry *count = row_entry(row, (size_t)coverage->counts);
    if (count->kind != ENTRY_NUMBER || count->role != ROLE_NONE || count->doubtful_mark ||
        count->value < 1 || count->value >= 0x1p63 || count->value != floor(count->value))
        return row_refuse(error, table, row,
                          "'%s' is not a count of repetitions: write it in plain digits",
                          excerpt(count->text, -1).text);
    *time /= count->value;
    return true;
}
