/* What one cell of a ping-pong table says. */
#include "cli/input/numeral.h"
#include "cli/input/timings/table.h"
#include "cli/input/tokenizer.h"
#include "sim/psim.h"

#include <math.h>

/* ---- Values ---- */

Role role_of_unit(const char *word, double *scale)
{
    char plain[LONGEST_QUANTITY];
    Unit unit;
    *scale = 1;
    if (!plain_text(word, plain, sizeof plain) || !unit_find(plain, strcspn(plain, "/"), &unit))
        return ROLE_NONE;
    if (unit.kind == UNIT_OF_DATA && (unit.per_second || strchr(plain, '/')))
        return ROLE_RATE;
    *scale = amount_to_double(unit.scale);
    if (unit.kind == UNIT_OF_TIME && *scale <= (double)PSIM_SECOND && !strchr(plain, '/'))
        return ROLE_TIME;
    if (unit.kind != UNIT_OF_DATA)
        return ROLE_NONE;
    *scale *= unit.letter_b == B_SUGGESTS_BITS ? 8 : 1; /* in a size, Kb is a slip for KB */
    return ROLE_SIZE;
}

/* The k of 4k. */
static bool read_multiplier(const char *suffix, double *scale)
{
    Unit unit;
    if (*suffix == '%' || !unit_find(suffix, strlen(suffix), &unit) || unit.kind != UNIT_OF_NOTHING)
        return false;
    *scale = amount_to_double(unit.scale);
    return true;
}

Cell cell_read(const char *text)
{
    Cell cell = {.text = text, .kind = CELL_TEXT};
    char plain[LONGEST_QUANTITY];
    if (!plain_text(text, plain, sizeof plain))
        return cell;
    if (*plain == '\0' || span_is_one_of(span_of(plain), "-|--|na|n/a|#n/a|nan|null|none"))
        return (Cell){.text = text, .kind = CELL_EMPTY};

    const char *start = plain + (*plain == '\''); /* a spreadsheet's number stored as text */
    Numeral numeral;
    NumeralStatus status = numeral_scan(start, &numeral);
    if ((status != NUMERAL_OK && status != NUMERAL_NEGATIVE) || numeral.value.too_long ||
        numeral.end == start || !g_ascii_isdigit(numeral.end[numeral.end[-1] == '.' ? -2 : -1]))
        return cell;
    const char *suffix = numeral.end + (*numeral.end == ' ');
    double scale = 1;
    cell.role = *suffix ? role_of_unit(suffix, &scale) : ROLE_NONE;
    if (*suffix && cell.role == ROLE_NONE && !read_multiplier(suffix, &scale))
        return cell;

    cell.value = amount_to_double(numeral.value) * scale * (status == NUMERAL_NEGATIVE ? -1 : 1);
    cell.kind = isfinite(cell.value) ? CELL_NUMBER : CELL_TEXT;
    cell.ambiguous_mark = (char)(numeral.ambiguous_mark ? *numeral.ambiguous_mark : '\0');
    cell.decimal_mark = numeral.decimal_mark;
    return cell;
}

/* ---- Headings ---- */

static const char time_words[] =
    "time|times|latency|lat|t|rtt|duration|elapsed|delay|roundtrip|trip|"
    "zeit|latenz|laufzeit|dauer|temps|latence|tiempo|latencia|tempo";
static const char size_words[] = "size|sizes|length|len|n|msgsize|msglen|messagesize|payload|"
                                 "größe|groesse|grösse|taille|tamaño";
static const char rate_words[] = "bandwidth|bw|throughput|rate|speed|bandbreite|débit";
static const char average_words[] = "avg|average|mean|median";
static const char other_statistics[] = "min|max|minimum|maximum|std|stdev|stddev|sd|dev|deviation|"
                                       "err|error|var|tail|total|start|end|date|stamp";
static const char element_words[] = "doubles|floats|ints|integers|elements|elems|words|items";
static const char repetition_words[] =
    "repetitions|reps|repeats|iterations|iters|iter|loops|rounds|trials|wiederholungen";
static const char total_words[] = "total|sum|cumulative|elapsed|gesamt";

/* The words of a name in lower case, each between spaces. "sizeKB" is two, and "KiB" one. */
static char *words_of(const char *name)
{
    GString *words = g_string_new(" ");
    size_t length = 0;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = plain_character(g_utf8_get_char(at));
        bool is_part = g_unichar_isalnum(character);
        bool turns_upper = length > 2 && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
        if (character == 0)
            continue;
        if (length > 0 && (!is_part || turns_upper)) {
            g_string_append_c(words, ' ');
            length = 0;
        }
        if (is_part)
            g_string_append_unichar(words, g_unichar_tolower(character));
        length += is_part;
    }
    return g_string_free(g_string_append(words, length > 0 ? " " : ""), false);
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

Heading heading_read(const char *name)
{
    g_autofree char *words = words_of(name);
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    Heading heading = {.trip = trip_of(words)};
    bool named[ROLE_RATE + 1] = {false};
    double scales[ROLE_RATE + 1] = {0};
    for (char **item = list; *item; item++) {
        Span word = span_of(*item);
        if (span_length(word) == 0)
            continue;
        double scale;
        Role unit = role_of_unit(*item, &scale);
        scales[unit] = scale;
        named[ROLE_TIME] |= span_is_one_of(word, time_words);
        named[ROLE_SIZE] |= span_is_one_of(word, size_words);
        named[ROLE_RATE] |= span_is_one_of(word, rate_words);
        heading.counts_elements |= span_is_one_of(word, element_words);
        heading.counts_repetitions |= span_is_one_of(word, repetition_words);
        heading.is_total |= span_is_one_of(word, total_words);
        heading.score +=
            span_is_one_of(word, average_words) - 4 * span_is_one_of(word, other_statistics);
    }
    bool is_time = named[ROLE_TIME] || scales[ROLE_TIME] > 0;
    bool is_frequency = !named[ROLE_TIME] &&
                        g_regex_match_simple("(msg|message|op)s? ?/ ?s", name, G_REGEX_CASELESS, 0);
    if (named[ROLE_RATE] || is_frequency || scales[ROLE_RATE] > 0 ||
        (is_time && scales[ROLE_SIZE] > 0))
        heading.role = ROLE_RATE;
    else if (is_time)
        heading.role = ROLE_TIME;
    else if (named[ROLE_SIZE] || scales[ROLE_SIZE] > 0 || heading.counts_elements)
        heading.role = ROLE_SIZE;
    heading.scale = heading.role == ROLE_NONE ? 0 : scales[heading.role];
    heading.score += 2 * (heading.scale > 0) + (heading.trip == TRIP_ONE_WAY);
    /* A lone n may as well number the rows. */
    heading.score -= g_str_equal(words, " n ");
    heading.counts_elements &= heading.scale == 0;
    heading.counts_repetitions &= heading.role == ROLE_NONE;
    return heading;
}
