#include "cli/input/quantity.h"

#include "cli/input/numeral.h"
#include "cli/input/typography.h"
#include "sim/units.h"

#include <string.h>

typedef enum {
    KIND_COUNT, /* only ever wanted: text without a unit is a KIND_NUMBER */
    KIND_NUMBER,
    KIND_SIZE,
    KIND_TIME,
    KIND_TIME_PER_BYTE,
    KIND_BANDWIDTH,
    KIND_RATE,
    KIND_OTHER,
} Kind;

static const struct {
    const char *name, *examples;
} kinds[] = {
    [KIND_COUNT] = {"a whole number", "64, 40M or 2^20"},
    [KIND_NUMBER] = {"a plain number", "2, 0.25 or 5%"},
    [KIND_SIZE] = {"a size", "8B, 64KiB or 1MB"},
    [KIND_TIME] = {"a time", "20us or 1.5ms"},
    [KIND_TIME_PER_BYTE] = {"a time per byte", "0.1ns/B"},
    [KIND_BANDWIDTH] = {"a bandwidth", "10GB/s, 100Gbit/s or unlimited"},
    [KIND_RATE] = {"a rate of computing", "1Gop/s, 4TFLOPS or unlimited"},
    [KIND_OTHER] = {"another kind of quantity", NULL},
};

typedef struct {
    const char *text; /* as typed */
    Kind wanted;      /* guides ambiguous spellings and the advice in errors */
    GError **error;

    /* Filled in by read_quantity. */
    char plain[LONGEST_QUANTITY];
    Kind kind;
    Amount amount; /* in terms of picoseconds, bytes and operations */
    bool is_bare;  /* digits only: not even the M of 40M */
} Quantity;

/* A number and a unit: all of `20 us`, or either side of `1us/4kB`. */
typedef struct {
    Numeral numeral;
    Unit unit;
    const char *unit_start, *unit_end;
} Term;

#define refuse(quantity, ...)                                                                      \
    refuse_text((quantity)->error, PSIM_ERROR_INPUT, (quantity)->text, __VA_ARGS__)

static bool refuse_with_examples(const Quantity *quantity, const char *fault)
{
    return refuse(quantity, "%s: write %s, such as %s", fault, kinds[quantity->wanted].name,
                  kinds[quantity->wanted].examples);
}

/* ---- Spellings with two readings ---- */

static bool refuse_ambiguous_mark(const Quantity *quantity, const char *mark, bool may_be_fraction)
{
    const char *plain = quantity->plain;
    int before = (int)(mark - plain), decimals = 3;
    while (decimals > 0 && mark[decimals] == '0')
        decimals--;
    if (decimals > 0 && !may_be_fraction)
        return refuse(quantity,
                      "is a fraction unless the dot marks thousands: write %.*s%s if it does",
                      before, plain, mark + 1);
    return refuse(quantity,
                  "is ambiguous, as the %s may mark thousands or decimals: "
                  "write %.*s%s or %.*s%s%.*s%s",
                  *mark == ',' ? "comma" : "dot", before, plain, mark + 1, before, plain,
                  decimals > 0 ? "." : "", decimals, mark + 1, mark + 4);
}

/* A dot marks decimals, as in 1.500 us, unless the value must be whole. Then 1.500k is 1500, since
 * a prefix allows a fraction, and so is 1,500, since a bare fraction would be refused. Every other
 * such mark is ambiguous. */
static bool resolve_mark(const Quantity *quantity, Term *term, bool is_whole)
{
    const char *mark = term->numeral.ambiguous_mark;
    if (!mark || (*mark == '.' && !is_whole))
        return true;
    bool has_decimals = strncmp(mark + 1, "000", 3) != 0;
    bool may_be_fraction = !is_whole || *term->unit.prefix != '\0' || term->numeral.end != mark + 4;
    if (has_decimals && *mark == '.' && may_be_fraction)
        return true;
    if (has_decimals && *mark == ',' && !may_be_fraction) {
        term->numeral.value = amount_times(term->numeral.value, amount_of(1, 3, 0));
        return true;
    }
    return refuse_ambiguous_mark(quantity, mark, may_be_fraction);
}

static bool check_letter_b(const Quantity *quantity, const Term *term)
{
    const Unit *unit = &term->unit;
    if (unit->letter_b != (quantity->wanted == KIND_SIZE ? B_SUGGESTS_BITS : B_HAS_NO_CASE))
        return true;
    const char *plain = quantity->plain, *after = unit->per_second ? "/s" : term->unit_end;
    int before = (int)(term->unit_start - plain);
    return refuse(quantity,
                  "is ambiguous, as it may mean bytes or bits: write %.*s%sB%s or %.*s%sbit%s",
                  before, plain, unit->prefix, after, before, plain, unit->prefix, after);
}

/* ---- Reading a quantity of any kind ---- */

static bool read_term(const Quantity *quantity, const char *start, const char *end, Term *term)
{
    static const char *const faults[] = {
        [NUMERAL_MISSING] = "does not start with a number",
        [NUMERAL_NEGATIVE] = "is negative",
        [NUMERAL_NOT_FINITE] = "is not a finite number",
        [NUMERAL_HEXADECIMAL] = "is hexadecimal, and only decimal is read",
        [NUMERAL_BADLY_GROUPED] = "is several numbers, or one whose digits are not in threes",
    };
    NumeralStatus status = numeral_scan(start, &term->numeral);
    bool may_omit_number = start != quantity->plain;
    if (status != NUMERAL_OK && !(status == NUMERAL_MISSING && may_omit_number))
        return refuse_with_examples(quantity, *quantity->plain ? faults[status] : "is empty");

    start = term->numeral.end;
    term->unit_start = start + (start < end && *start == ' ');
    term->unit_end = end - (term->unit_start < end && end[-1] == ' ');
    return unit_find(term->unit_start, (size_t)(term->unit_end - term->unit_start), &term->unit) ||
           refuse_with_examples(quantity, "has an unknown unit or stray characters");
}

static Amount term_amount(const Term *term)
{
    return amount_times(term->numeral.value, term->unit.scale);
}

/* Finds the `/` or `per` of a quotient, and returns what follows it. */
static const char *split_quotient(const char *plain, const char **top_end)
{
    for (*top_end = plain; **top_end != '\0'; (*top_end)++) {
        if (**top_end == '/')
            return *top_end + 1 + ((*top_end)[1] == ' ');
        if (g_ascii_strncasecmp(*top_end, " per ", 5) == 0)
            return *top_end + 5;
    }
    return NULL;
}

static bool read_divisor(const Quantity *quantity, const char *start, const Term *top, Term *bottom)
{
    if (!start) {
        const char *implied = top->unit.per_second ? "s" : "";
        *bottom = (Term){.numeral.value = amount_of(1, 0, 0)};
        return unit_find(implied, strlen(implied), &bottom->unit);
    }
    if (!read_term(quantity, start, start + strlen(start), bottom))
        return false;
    /* GFLOPS/s is a common slip with one meaning. */
    bool doubled = top->unit.per_second && top->unit.kind != UNIT_OF_WORK;
    if (doubled || bottom->unit.per_second || bottom->unit.kind == UNIT_OF_NOTHING)
        return refuse_with_examples(quantity, "has an unknown unit or stray characters");
    if (amount_is_zero(bottom->numeral.value))
        return refuse_with_examples(quantity, "divides by zero");
    return resolve_mark(quantity, bottom, false);
}

static Kind kind_of(UnitKind top, UnitKind bottom)
{
    if (bottom == UNIT_OF_TIME)
        return top == UNIT_OF_DATA ? KIND_BANDWIDTH : top == UNIT_OF_WORK ? KIND_RATE : KIND_OTHER;
    if (bottom == UNIT_OF_DATA)
        return top == UNIT_OF_TIME ? KIND_TIME_PER_BYTE : KIND_OTHER;
    if (bottom == UNIT_OF_WORK || top == UNIT_OF_WORK)
        return KIND_OTHER;
    return top == UNIT_OF_TIME ? KIND_TIME : top == UNIT_OF_DATA ? KIND_SIZE : KIND_NUMBER;
}

/* The result may be of another kind than the wanted one. */
static bool read_quantity(Quantity *quantity, const char *text, Kind wanted, GError **error)
{
    *quantity = (Quantity){.text = text, .wanted = wanted, .error = error};
    if (!plain_text(text, quantity->plain, sizeof quantity->plain))
        return refuse_with_examples(quantity, "is too long");

    const char *top_end;
    const char *divisor = split_quotient(quantity->plain, &top_end);
    Term top, bottom;
    if (!read_term(quantity, quantity->plain, top_end, &top) ||
        !resolve_mark(quantity, &top, wanted == KIND_COUNT || wanted == KIND_SIZE) ||
        !read_divisor(quantity, divisor, &top, &bottom))
        return false;
    if (wanted == KIND_NUMBER && strcmp(top.unit_start, "m") == 0)
        return refuse_with_examples(quantity, "is ambiguous, as m may be milli or mega");

    quantity->kind = kind_of(top.unit.kind, bottom.unit.kind);
    quantity->amount = amount_times(term_amount(&top), amount_inverse(term_amount(&bottom)));
    quantity->is_bare = *top.unit_start == '\0';
    bool counts_bytes =
        quantity->kind == wanted || wanted == KIND_TIME_PER_BYTE || wanted == KIND_BANDWIDTH;
    return !counts_bytes || (check_letter_b(quantity, &top) && check_letter_b(quantity, &bottom));
}

static bool refuse_kind(const Quantity *given)
{
    PsimRatio cost;
    if (given->wanted == KIND_TIME_PER_BYTE && given->kind == KIND_BANDWIDTH &&
        !amount_is_zero(given->amount) && amount_to_ratio(amount_inverse(given->amount), &cost))
        return refuse(given,
                      "is a bandwidth, not a time per byte: set bandwidth instead of beta, "
                      "or write %s",
                      psim_spell_beta(cost).text);
    if (given->wanted == KIND_BANDWIDTH && given->kind == KIND_TIME_PER_BYTE &&
        amount_to_ratio(given->amount, &cost))
        return refuse(given,
                      "is a time per byte, not a bandwidth: write %s or, for the network, "
                      "set beta instead",
                      psim_spell_bandwidth(cost).text);
    if (given->kind == KIND_NUMBER)
        return refuse_with_examples(given, "has no unit");
    g_autofree char *fault = g_strconcat("is ", kinds[given->kind].name, NULL);
    return refuse_with_examples(given, fault);
}

static bool refuse_extreme(const Quantity *given)
{
    return refuse_text(given->error, PSIM_ERROR_LIMIT, given->text,
                       "cannot be held exactly in 64 bits: %s",
                       "write fewer digits or a less extreme value");
}

/* ---- Counts, sizes and numbers ---- */

/* Accepts text of the wanted kind or without a unit. */
static bool read_countable(Quantity *given, const char *text, Kind wanted, GError **error)
{
    if (!read_quantity(given, text, wanted, error))
        return false;
    if (given->kind != wanted && given->kind != KIND_NUMBER)
        return refuse_kind(given);
    return wanted == KIND_NUMBER || !strchr(given->plain, '%') ||
           refuse_with_examples(given, "is a percentage");
}

static bool parse_whole(const char *text, Kind wanted, uint64_t *whole, GError **error)
{
    Quantity given;
    PsimRatio ratio;
    if (!read_countable(&given, text, wanted, error))
        return false;
    if (amount_has_fraction(given.amount))
        return refuse(&given, "is not a whole number%s: round it",
                      wanted == KIND_SIZE ? " of bytes" : "");
    if (!amount_to_ratio(given.amount, &ratio))
        return refuse_text(error, PSIM_ERROR_LIMIT, text,
                           "does not fit in 64 bits: the limit is %s",
                           psim_show_count(UINT64_MAX).text);
    *whole = ratio.numerator;
    return true;
}

bool parse_count(const char *text, uint64_t *count, GError **error)
{
    return parse_whole(text, KIND_COUNT, count, error);
}

bool parse_size(const char *text, uint64_t *bytes, GError **error)
{
    return parse_whole(text, KIND_SIZE, bytes, error);
}

bool parse_number(const char *text, PsimRatio *number, GError **error)
{
    /* psim_spell_number must be able to write the number again, and it has 18 digits. */
    const PsimWide too_many_digits = UINT64_C(1000000000000000000);
    Quantity given;
    PsimRatio ratio, digits;
    if (!read_countable(&given, text, KIND_NUMBER, error))
        return false;
    Amount shift = amount_of(1, -MIN(given.amount.twos, given.amount.fives), 0);
    if (!amount_to_ratio(given.amount, &ratio) ||
        !amount_to_ratio(amount_times(given.amount, shift), &digits) || digits.denominator != 1 ||
        digits.numerator >= too_many_digits)
        return refuse_extreme(&given);
    *number = ratio;
    return true;
}

/* ---- Times ---- */

bool parse_time_unit(const char *text, PsimTime *unit, GError **error)
{
    char plain[LONGEST_QUANTITY];
    Unit found;
    PsimRatio length;
    if (!plain_text(text, plain, sizeof plain) || !unit_find(plain, strlen(plain), &found) ||
        found.kind != UNIT_OF_TIME || !amount_to_ratio(found.scale, &length) ||
        length.denominator != 1)
        return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a unit of time: write %s",
                           "ps, ns, us, ms or s");
    *unit = (PsimTime)length.numerator;
    return true;
}

/* A time or a time per byte, in picoseconds. */
static bool read_duration(Quantity *given, const char *text, Kind wanted, PsimTime bare_unit,
                          GError **error)
{
    if (!read_quantity(given, text, wanted, error))
        return false;
    if (!given->is_bare)
        return given->kind == wanted || refuse_kind(given);
    const char *per = wanted == KIND_TIME ? "" : "/B", *number = given->plain;
    if (bare_unit == 0 && !amount_is_zero(given->amount))
        return refuse(given,
                      "is ambiguous without a unit: write %sns%s, %sus%s or %ss%s, or set "
                      "time_unit to say what bare times mean",
                      number, per, number, per, number, per);
    given->amount = amount_times(given->amount, amount_of((PsimWide)bare_unit, 0, 0));
    return true;
}

bool parse_time(const char *text, PsimTime bare_unit, PsimTime *time, GError **error)
{
    Quantity given;
    PsimRatio ratio;
    if (!read_duration(&given, text, KIND_TIME, bare_unit, error))
        return false;
    bool fits = amount_to_ratio(given.amount, &ratio);
    if (amount_has_fraction(given.amount)) {
        PsimTime nearest = fits ? psim_time_for(ratio, 1) : 0;
        return refuse(&given, "has a fraction of a picosecond, the clock's step: round it%s%s",
                      nearest ? " to " : "", nearest ? psim_spell_time(nearest).text : "");
    }
    if (!fits || ratio.numerator >= PSIM_TIME_OVERFLOW)
        return refuse_text(error, PSIM_ERROR_LIMIT, text,
                           "is more than the simulated clock can hold: %s",
                           "the limit is 106 days");
    *time = (PsimTime)ratio.numerator;
    return true;
}

/* ---- The cost of a byte or an operation ---- */

static bool store_cost(const Quantity *given, Amount picoseconds, PsimRatio *cost)
{
    PsimRatio ratio;
    if (!amount_to_ratio(picoseconds, &ratio) || psim_time_for(ratio, 1) == PSIM_TIME_OVERFLOW)
        return refuse_extreme(given);
    *cost = ratio;
    return true;
}

bool parse_time_per_byte(const char *text, PsimTime bare_unit, PsimRatio *ps_per_byte,
                         GError **error)
{
    Quantity given;
    return read_duration(&given, text, KIND_TIME_PER_BYTE, bare_unit, error) &&
           store_cost(&given, given.amount, ps_per_byte);
}

static bool parse_speed(const char *text, Kind wanted, PsimRatio *cost, GError **error)
{
    Quantity given;
    if (plain_text(text, given.plain, sizeof given.plain) &&
        g_ascii_strcasecmp(given.plain, "unlimited") == 0)
        return psim_ratio_make(0, 1, cost);
    if (!read_quantity(&given, text, wanted, error))
        return false;
    if (amount_is_zero(given.amount) && (given.kind == wanted || given.is_bare))
        return refuse_with_examples(&given, "is zero, so nothing would ever finish");
    if (given.kind != wanted)
        return refuse_kind(&given);
    return store_cost(&given, amount_inverse(given.amount), cost);
}

bool parse_bandwidth(const char *text, PsimRatio *ps_per_byte, GError **error)
{
    return parse_speed(text, KIND_BANDWIDTH, ps_per_byte, error);
}

bool parse_rate(const char *text, PsimRatio *ps_per_op, GError **error)
{
    return parse_speed(text, KIND_RATE, ps_per_op, error);
}
