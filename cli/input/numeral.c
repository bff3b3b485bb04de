#include "cli/input/numeral.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Exact amounts ---- */

Amount amount_of(PsimWide digits, int tens, int twos)
{
    if (digits == 0)
        return (Amount){.bottom = 1};
    Amount amount = {.top = digits, .bottom = 1, .twos = tens + twos, .fives = tens};
    for (; amount.top % 2 == 0; amount.top /= 2)
        amount.twos++;
    for (; amount.top % 5 == 0; amount.top /= 5)
        amount.fives++;
    return amount;
}

Amount amount_times(Amount a, Amount b)
{
    if (amount_is_zero(a) || amount_is_zero(b))
        return amount_of(0, 0, 0);
    Amount product = {.twos = a.twos + b.twos, .fives = a.fives + b.fives};
    product.too_long = a.too_long || b.too_long ||
                       __builtin_mul_overflow(a.top, b.top, &product.top) ||
                       __builtin_mul_overflow(a.bottom, b.bottom, &product.bottom);
    return product;
}

Amount amount_inverse(Amount amount)
{
    return (Amount){amount.bottom, amount.top, -amount.twos, -amount.fives, amount.too_long};
}

static Amount amount_power(Amount base, int exponent)
{
    Amount power = amount_of(1, 0, 0);
    for (int i = 0; i < abs(exponent); i++)
        power = amount_times(power, base);
    return exponent < 0 ? amount_inverse(power) : power;
}

bool amount_has_fraction(Amount amount)
{
    return !amount.too_long &&
           (amount.twos < 0 || amount.fives < 0 || amount.top % amount.bottom != 0);
}

static bool apply_factor(PsimRatio *ratio, uint64_t factor, int exponent)
{
    uint64_t *side = exponent > 0 ? &ratio->numerator : &ratio->denominator;
    for (int i = 0; i < abs(exponent); i++)
        if (__builtin_mul_overflow(*side, factor, side))
            return false;
    return true;
}

bool amount_to_ratio(Amount amount, PsimRatio *ratio)
{
    return !amount.too_long && psim_ratio_make(amount.top, amount.bottom, ratio) &&
           apply_factor(ratio, 2, amount.twos) && apply_factor(ratio, 5, amount.fives);
}

double amount_to_double(Amount amount)
{
    if (amount.top == 0)
        return 0;
    /* Small powers of five are exact, so dividing by one gives the double nearest to 0.1. */
    double fives = pow(5, abs(amount.fives)), ratio = (double)amount.top / (double)amount.bottom;
    return ldexp(amount.fives < 0 ? ratio / fives : ratio * fives, amount.twos);
}

/* ---- Digits, and the marks between them ---- */

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

static bool is_mark(char c)
{
    return c == '.' || c == ',' || c == '_' || c == '\'' || c == ' ';
}

/* Digits with single marks between them. */
static const char *end_of_digits(const char *text)
{
    while (g_ascii_isdigit(text[0]) || (is_mark(text[0]) && g_ascii_isdigit(text[1])))
        text++;
    return text;
}

/* The last dot or comma, unless it repeats and so marks thousands; else `end`. */
static const char *find_decimal_mark(const char *start, const char *end, char *shown)
{
    const char *last = end;
    for (const char *at = start; at < end; at++)
        if (*at == '.' || *at == ',')
            last = at;
    if (last != end && memchr(start, *last, (size_t)(last - start))) {
        *shown = *last == '.' ? ',' : '.';
        return end;
    }
    *shown = (char)(last != end || *end == '.' ? *last : '\0');
    return last;
}

/* Groups of three under one mark. Underscores may stand anywhere, as in program text. */
static bool whole_part_is_regular(const char *start, const char *end)
{
    const char *first = start;
    while (first < end && g_ascii_isdigit(*first))
        first++;
    if (first == end)
        return true;
    bool anywhere = *first == '_';
    if (!anywhere && (first - start > 3 || *start == '0' || (end - first) % 4 != 0))
        return false;
    for (const char *at = first; at < end; at++) {
        bool mark_here = anywhere ? is_mark(*at) : (at - first) % 4 == 0;
        if (mark_here ? *at != *first : is_mark(*at))
            return false;
    }
    return true;
}

/* The SI writes 0.000 001. */
static bool fraction_is_regular(const char *mark, const char *end)
{
    for (const char *at = mark + 1; at < end; at++)
        if (is_mark(*at) && *at != '_' && (at - mark) % 4 != 0)
            return false;
    return true;
}

static bool could_mark_thousands(const char *start, const char *mark, const char *end)
{
    return mark > start && mark - start <= 3 && end - mark == 4 &&
           whole_part_is_regular(start, end);
}

static Amount value_of_digits(const char *start, const char *decimal_mark, const char *end)
{
    PsimWide digits = 0;
    int decimals = 0, zeros = 0; /* trailing zeros go into the exponent, not the digits */
    for (const char *at = start; at < end; at++) {
        if (!g_ascii_isdigit(*at))
            continue;
        decimals += at > decimal_mark;
        zeros++;
        if (*at == '0')
            continue;
        for (; zeros > 0; zeros--) {
            if (digits >= ~(PsimWide)0 / 10)
                return (Amount){.too_long = true};
            digits *= 10;
        }
        digits += (unsigned)(*at - '0');
    }
    return amount_of(digits, zeros - decimals, 0);
}

/* ---- Powers and whole numerals ---- */

/* These scanners move `*text` only if they find what they look for. */

static bool scan_exponent(const char **text, const char *lead, int *exponent)
{
    enum {
        LARGEST_EXPONENT = 999
    }; /* far past 128 bits, so larger ones are refused all the same */
    if (g_ascii_strncasecmp(*text, lead, strlen(lead)) != 0)
        return false;
    const char *at = *text + strlen(lead);
    int sign = *at == '-' ? -1 : 1, size = 0;
    at += *at == '-' || *at == '+';
    if (!g_ascii_isdigit(*at))
        return false;
    for (; g_ascii_isdigit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent = sign * size;
    *text = at;
    return true;
}

/* 2^20 or 2**20 */
static bool scan_power(const char **text, Amount *power)
{
    const char *base_end = *text + strspn(*text, "0123456789");
    Amount base = value_of_digits(*text, base_end, base_end);
    const char *at = base_end;
    int exponent;
    if (amount_is_zero(base) ||
        !(scan_exponent(&at, "^", &exponent) || scan_exponent(&at, "**", &exponent) ||
          scan_exponent(&at, " ^ ", &exponent) || scan_exponent(&at, " ** ", &exponent)))
        return false;
    *power = amount_power(base, exponent);
    *text = at;
    return true;
}

/* The e6 of 3e6 or the x10^6 of 3x10^6. */
static bool scan_scale(const char **text, Amount *scale)
{
    int exponent;
    if (scan_exponent(text, "e", &exponent)) {
        *scale = amount_of(1, exponent, 0);
        return true;
    }
    const char *at = skip_spaces(*text);
    if (*at != 'x' && *at != '*')
        return false;
    at = skip_spaces(at + 1);
    if (!scan_power(&at, scale))
        return false;
    *text = at;
    return true;
}

static NumeralStatus scan_decimal(const char *start, Numeral *numeral)
{
    const char *end = end_of_digits(start);
    char shown;
    const char *mark = find_decimal_mark(start, end, &shown);
    if (!whole_part_is_regular(start, mark) || !fraction_is_regular(mark, end))
        return NUMERAL_BADLY_GROUPED;
    numeral->value = value_of_digits(start, mark, end);
    numeral->end = end + (mark == end && *end == '.'); /* as in 5. */
    if (could_mark_thousands(start, mark, end))
        numeral->ambiguous_mark = mark;

    Amount scale;
    if (scan_scale(&numeral->end, &scale)) {
        numeral->value = amount_times(numeral->value, scale);
        /* Nobody writes thousands before e-6, nor marks them by a dot before any exponent. */
        if (*mark == '.' || amount_has_fraction(scale))
            numeral->ambiguous_mark = NULL;
    }
    if (!numeral->ambiguous_mark)
        numeral->decimal_mark = shown;
    return NUMERAL_OK;
}

static bool is_not_finite(const char *text)
{
    text += *text == '.'; /* YAML's .inf and .nan */
    return g_ascii_strncasecmp(text, "inf", 3) == 0 ||
           (g_ascii_strncasecmp(text, "nan", 3) == 0 && g_ascii_tolower(text[3]) != 'o');
}

NumeralStatus numeral_scan(const char *ascii, Numeral *numeral)
{
    *numeral = (Numeral){.value = amount_of(1, 0, 0), .end = ascii};
    bool negative = *ascii == '-';
    const char *start = skip_spaces(ascii + (negative || *ascii == '+'));
    if (is_not_finite(start))
        return NUMERAL_NOT_FINITE;
    if (!g_ascii_isdigit(start[*start == '.']))
        return NUMERAL_MISSING;
    if (start[0] == '0' && g_ascii_tolower(start[1]) == 'x' && g_ascii_isxdigit(start[2]))
        return NUMERAL_HEXADECIMAL;

    numeral->end = start;
    NumeralStatus status =
        scan_power(&numeral->end, &numeral->value) ? NUMERAL_OK : scan_decimal(start, numeral);
    return negative && !amount_is_zero(numeral->value) ? NUMERAL_NEGATIVE : status;
}
