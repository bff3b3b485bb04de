/* The names of units. */
#include "cli/input/numeral.h"

#include <glib.h>
#include <string.h>

/* Names match in any letter case, since nobody means megaseconds or millibytes. */

typedef struct {
    const char *symbol, *word;
    int tens, twos;
} Prefix;

static const Prefix fractions[] = {
    {"", "", 0, 0},
    {"m", "milli", -3, 0},
    {"u", "micro", -6, 0},
    {"n", "nano", -9, 0},
    {"p", "pico", -12, 0},
    {"f", "femto", -15, 0},
    {0},
};

static const Prefix multiples[] = {
    {"", "", 0, 0},        {"k", "kilo", 3, 0},
    {"M", "mega", 6, 0},   {"G", "giga", 9, 0},
    {"T", "tera", 12, 0},  {"P", "peta", 15, 0},
    {"E", "exa", 18, 0},   {"Ki", "kibi", 0, 10},
    {"Mi", "mebi", 0, 20}, {"Gi", "gibi", 0, 30},
    {"Ti", "tebi", 0, 40}, {"Pi", "pebi", 0, 50},
    {"Ei", "exbi", 0, 60}, {0},
};

/* For plain numbers, as in 40M. E is left out, since 1e is more likely an unfinished 1e6. */
static const Prefix multipliers[] = {
    {"", "", 0, 0},
    {"k", "thousand", 3, 0},
    {"M", "million", 6, 0},
    {"G", "billion", 9, 0},
    {"T", "trillion", 12, 0},
    {"P", "P", 15, 0},
    {"Ki", "Ki", 0, 10},
    {"Mi", "Mi", 0, 20},
    {"Gi", "Gi", 0, 30},
    {"Ti", "Ti", 0, 40},
    {0},
};

static const Prefix no_prefix[] = {{"", "", 0, 0}, {0}};

typedef struct {
    const char *names; /* separated by spaces */
    const Prefix *prefixes;
    UnitKind kind;
    unsigned digits; /* the scale is digits × 10^tens */
    int tens;
    bool per_second;
} Base;

static const Base bases[] = {
    {"", multipliers, UNIT_OF_NOTHING, 1, 0, false},
    {"%", no_prefix, UNIT_OF_NOTHING, 1, -2, false},
    {"s sec secs second seconds", fractions, UNIT_OF_TIME, 1, 12, false},
    {"min minute minutes", no_prefix, UNIT_OF_TIME, 60, 12, false},
    {"h hour hours", no_prefix, UNIT_OF_TIME, 3600, 12, false},
    {"B byte bytes o octet octets", multiples, UNIT_OF_DATA, 1, 0, false},
    {"bit bits", multiples, UNIT_OF_DATA, 125, -3, false},
    {"Bps", multiples, UNIT_OF_DATA, 1, 0, true},
    {"op flop operation operations", multiples, UNIT_OF_WORK, 1, 0, false},
    {"ops flops", multiples, UNIT_OF_WORK, 1, 0, true},
};

static bool spells(const char *text, size_t length, const char *name)
{
    return strlen(name) == length && g_ascii_strncasecmp(text, name, length) == 0;
}

static const Prefix *find_prefix(const Prefix *prefixes, const char *text, size_t length)
{
    if (length > 1 && (text[length - 1] == ' ' || text[length - 1] == '-'))
        length--; /* micro-seconds */
    for (; prefixes->symbol; prefixes++)
        if (spells(text, length, prefixes->symbol) || spells(text, length, prefixes->word))
            return prefixes;
    return NULL;
}

/* Letter case alone tells GB from Gb, so it counts only where the writer used both cases. */
static void read_letter_b(const char *name, const char *b, Unit *unit)
{
    if (*b == 'B') {
        unit->letter_b = unit->per_second && b[1] == 'P' ? B_HAS_NO_CASE : B_IS_CLEAR;
    } else if (g_ascii_isupper(*name)) {
        unit->letter_b = B_SUGGESTS_BITS;
        unit->scale = amount_times(unit->scale, amount_of(1, 0, -3));
    } else {
        unit->letter_b = B_HAS_NO_CASE;
    }
}

static bool match(const char *name, size_t length, const Base *base, Unit *unit)
{
    for (const char *ending = base->names;; ending++) {
        size_t ending_length = strcspn(ending, " ");
        const char *tail = name + length - MIN(length, ending_length);
        const Prefix *prefix = NULL;
        if (ending_length <= length && g_ascii_strncasecmp(tail, ending, ending_length) == 0)
            prefix = find_prefix(base->prefixes, name, length - ending_length);
        if (prefix) {
            *unit =
                (Unit){base->kind, amount_of(base->digits, base->tens + prefix->tens, prefix->twos),
                       base->per_second, B_IS_CLEAR, prefix->symbol};
            if (*ending == 'B')
                read_letter_b(name, tail, unit);
            return true;
        }
        ending += ending_length;
        if (*ending == '\0')
            return false;
    }
}

bool unit_find(const char *name, size_t length, Unit *unit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++)
        if (match(name, length, &bases[i], unit))
            return true;
    return false;
}
