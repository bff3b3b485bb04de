#include "cli/input/timings/title.h"

#include "cli/input/typography.h"

#include <string.h>

static const char time_words[] = " time times latency lat t rtt duration elapsed delay roundtrip "
                                 "trip zeit latenz laufzeit dauer "
                                 "temps latence tiempo latencia tempo ";
static const char size_words[] = " size sizes length len n msgsize msglen messagesize payload "
                                 "größe groesse grösse taille tamaño ";
static const char rate_words[] = " bandwidth bw throughput rate speed bandbreite débit ";
static const char middle_words[] = " avg average mean median ";
static const char side_words[] =
    " min max minimum maximum std stdev stddev sd dev deviation err error var tail total start end "
    "date stamp ";
static const char element_words[] = " doubles floats ints integers elements elems words items ";
static const char repetition_words[] =
    " repetitions reps repeats iterations iters iter loops rounds trials wiederholungen ";
static const char total_words[] = " total sum cumulative elapsed gesamt ";

/* In lower case, each between spaces. "sizeKB" is two words, and "KiB" one. */
static char *words_of(const char *name)
{
    GString *words = g_string_new(" ");
    size_t run = 0;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = plain_character(g_utf8_get_char(at));
        bool is_part = g_unichar_isalnum(character);
        bool turns_upper = run > 2 && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
        if (character == 0)
            continue;
        if (run > 0 && (!is_part || turns_upper)) {
            g_string_append_c(words, ' ');
            run = 0;
        }
        if (is_part)
            g_string_append_unichar(words, g_unichar_tolower(character));
        run += is_part;
    }
    return g_string_free(g_string_append(words, run > 0 ? " " : ""), false);
}

static bool is_among(const char *word, const char *list)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return strstr(list, spaced) != NULL;
}

static Trip trip_of(const char *words)
{
    if (strstr(words, " half ") || strstr(words, " one way ") || strstr(words, " oneway ") ||
        strstr(words, " rtt 2 ") || strstr(words, "trip 2 ") || strstr(words, " time 2 "))
        return TRIP_ONE_WAY;
    bool is_round =
        strstr(words, " rtt") || strstr(words, " round trip") || strstr(words, " roundtrip");
    return is_round ? TRIP_ROUND : TRIP_UNSTATED;
}

Title title_read(const char *name)
{
    g_autofree char *words = words_of(name);
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    Title title = {.trip = trip_of(words)};
    bool named[ROLE_RATE + 1] = {false};
    double scales[ROLE_RATE + 1] = {0};
    for (char **word = list; *word; word++) {
        if (!**word)
            continue;
        double scale;
        Role unit = role_of_unit(*word, &scale);
        scales[unit] = scale;
        named[ROLE_TIME] |= is_among(*word, time_words);
        named[ROLE_SIZE] |= is_among(*word, size_words);
        named[ROLE_RATE] |= is_among(*word, rate_words);
        title.counts_elements |= is_among(*word, element_words);
        title.counts_repetitions |= is_among(*word, repetition_words);
        title.is_total |= is_among(*word, total_words);
        title.merit += is_among(*word, middle_words) - 4 * is_among(*word, side_words);
    }
    bool is_time = named[ROLE_TIME] || scales[ROLE_TIME] > 0;
    if (named[ROLE_RATE] || scales[ROLE_RATE] > 0 || (is_time && scales[ROLE_SIZE] > 0))
        title.role = ROLE_RATE;
    else if (is_time)
        title.role = ROLE_TIME;
    else if (named[ROLE_SIZE] || scales[ROLE_SIZE] > 0 || title.counts_elements)
        title.role = ROLE_SIZE;
    title.scale = title.role == ROLE_NONE ? 0 : scales[title.role];
    title.merit += 2 * (title.scale > 0) + (title.trip == TRIP_ONE_WAY);
    /* A lone n may as well number the rows. */
    title.merit -= g_str_equal(words, " n ");
    title.counts_elements &= title.scale == 0;
    title.counts_repetitions &= title.role == ROLE_NONE;
    return title;
}
