#include "cli/input/timings/entry.h"

#include "cli/input/measurement.h"
#include "cli/input/numeral.h"
#include "cli/input/unit.h"

#include <math.h>
#include <string.h>

static const double PICOSECONDS_A_SECOND = 1e12;

static double number_of(Amount amount)
{
    /* Dividing by a power of five that is exact keeps 0.1 the nearest double to it. */
    double fives = pow(5, abs(amount.fives)), ratio = (double)amount.top / (double)amount.bottom;
    return amount.top == 0 ? 0
                           : ldexp(amount.fives < 0 ? ratio / fives : ratio * fives, amount.twos);
}

Role role_of_unit(const char *word, double *scale)
{
    char plain[LONGEST_QUANTITY];
    Unit unit;
    *scale = 1;
    if (!plain_text(word, plain, sizeof plain) || !unit_find(plain, strcspn(plain, "/"), &unit))
        return ROLE_NONE;
    if (unit.measure == MEASURES_DATA && (unit.per_second || strchr(plain, '/')))
        return ROLE_RATE;
    *scale = number_of(unit.scale);
    if (unit.measure == MEASURES_TIME && *scale <= PICOSECONDS_A_SECOND && !strchr(plain, '/'))
        return ROLE_TIME;
    if (unit.measure != MEASURES_DATA)
        return ROLE_NONE;
    *scale *= unit.letter_b == B_SUGGESTS_BITS ? 8 : 1; /* in a size, Kb is a slip for KB */
    return ROLE_SIZE;
}

static bool stands_for_nothing(const char *text)
{
    static const char *const words[] = {"", "-", "--", "na", "n/a", "#n/a", "nan", "null", "none"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

/* A mark that repeats groups thousands, which shows that the other is for decimals. */
static char decimal_mark_of(const char *start, const char *end)
{
    const char *last = NULL;
    for (const char *at = start; at < end; at++)
        last = *at == '.' || *at == ',' ? at : last;
    if (!last || !memchr(start, *last, (size_t)(last - start)))
        return (char)(last ? *last : '\0');
    return *last == '.' ? ',' : '.';
}

/* The k of 4k. */
static bool read_multiplier(const char *suffix, double *scale)
{
    Unit unit;
    if (*suffix == '%' || !unit_find(suffix, strlen(suffix), &unit) ||
        unit.measure != MEASURES_NOTHING)
        return false;
    *scale = number_of(unit.scale);
    return true;
}

Entry entry_read(const char *text)
{
    Entry entry = {.text = text, .kind = ENTRY_TEXT};
    char plain[LONGEST_QUANTITY];
    if (!plain_text(text, plain, sizeof plain))
        return entry;
    if (stands_for_nothing(plain))
        return (Entry){.text = text, .kind = ENTRY_EMPTY};

    const char *start = plain + (*plain == '\''); /* a spreadsheet's number stored as text */
    Numeral numeral;
    NumeralStatus status = numeral_scan(start, &numeral);
    if ((status != NUMERAL_OK && status != NUMERAL_NEGATIVE) || numeral.value.too_long ||
        numeral.end == start || !g_ascii_isdigit(numeral.end[numeral.end[-1] == '.' ? -2 : -1]))
        return entry;
    const char *suffix = numeral.end + (*numeral.end == ' ');
    double scale = 1;
    entry.role = *suffix ? role_of_unit(suffix, &scale) : ROLE_NONE;
    if (*suffix && entry.role == ROLE_NONE && !read_multiplier(suffix, &scale))
        return entry;

    entry.value = number_of(numeral.value) * scale * (status == NUMERAL_NEGATIVE ? -1 : 1);
    entry.kind = isfinite(entry.value) ? ENTRY_NUMBER : ENTRY_TEXT;
    if (numeral.doubtful_mark)
        entry.doubtful_mark = *numeral.doubtful_mark;
    else
        entry.decimal_mark = decimal_mark_of(start, numeral.end);
    return entry;
}
