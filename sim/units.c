#include "sim/units.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { BRIEF_DIGITS = 4, COST_DIGITS = 6, SETTING_DIGITS = 18, CLOCK_DIGITS = 19, PICO = 12 };

/* digits × 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
    bool exact;
} Decimal;

/* Each unit is a thousand times the one before. */
typedef const char *const Units[];
static Units times = {" ps", " ns", " µs", " ms", " s", NULL};
static Units ascii_times = {"ps", "ns", "us", "ms", "s", NULL};
static Units sizes = {" B", " kB", " MB", " GB", " TB", " PB", " EB", NULL};
static Units binary_sizes = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB", NULL};
static Units ascii_sizes = {"B", "kB", "MB", "GB", "TB", "PB", "EB", NULL};
static Units operations = {" op", " kop", " Mop", " Gop", " Top", " Pop", " Eop", NULL};
static Units ascii_operations = {"op", "kop", "Mop", "Gop", "Top", "Pop", "Eop", NULL};

static PsimText G_GNUC_PRINTF(1, 2) print(const char *format, ...)
{
    PsimText result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static PsimText append(PsimText start, const char *end)
{
    g_strlcat(start.text, end, sizeof start.text);
    return start;
}

/* ---- Decimals ---- */

/* Rounds half up to at most 19 significant digits. */
static Decimal divide(PsimWide numerator, PsimWide denominator, int significant)
{
    if (numerator == 0)
        return (Decimal){.exact = true};
    uint64_t smallest = 1;
    for (int i = 1; i < significant; i++)
        smallest *= 10;
    int exponent = 0;
    for (; numerator >= denominator * smallest * 10; exponent++)
        denominator *= 10;
    for (; numerator < denominator * smallest; exponent--)
        numerator *= 10;
    return (Decimal){(uint64_t)((numerator + denominator / 2) / denominator), exponent,
                     numerator % denominator == 0};
}

/* The power of ten of the first digit. */
static int magnitude(Decimal number)
{
    for (; number.digits >= 10; number.digits /= 10)
        number.exponent++;
    return number.exponent;
}

static PsimText plain(Decimal number, bool grouped)
{
    if (number.digits == 0)
        return print("0");
    for (; number.digits % 10 == 0; number.digits /= 10)
        number.exponent++;
    PsimText digits = print("%" G_GUINT64_FORMAT, (guint64)number.digits);
    int first = magnitude(number);

    PsimText result = {{0}};
    char *next = result.text;
    for (int place = MAX(first, 0); place >= MIN(number.exponent, 0); place--) {
        if (place == -1)
            *next++ = '.';
        *next++ =
            (char)(place <= first && place >= number.exponent ? digits.text[first - place] : '0');
        if (grouped && place > 0 && place % 3 == 0)
            *next++ = ',';
    }
    return result;
}

/* `number` counts the first of `units`; it is written in the largest that leaves 1 or more. */
static PsimText scaled(Decimal number, Units units)
{
    for (; units[1] != NULL && magnitude(number) >= 3; units++)
        number.exponent -= 3;
    return append(plain(number, false), units[0]);
}

/* ---- Counts and sizes ---- */

PsimText psim_show_count(uint64_t count)
{
    return plain((Decimal){.digits = count}, true);
}

PsimText psim_show_count_of(uint64_t count, const char *noun)
{
    return print("%s %s%s", psim_show_count(count).text, noun, count == 1 ? "" : "s");
}

PsimText psim_show_choice_of_node(int nodes)
{
    return nodes == 1 ? print("on 1 node, give 0")
                      : print("on %d nodes, give one from 0 to %d", nodes, nodes - 1);
}

PsimText psim_spell_count(uint64_t count)
{
    /* Where commas are decimal marks, 5,000 is five. */
    bool reads_as_decimal = count < 1000000 && count % 1000 == 0;
    return plain((Decimal){.digits = count}, !reads_as_decimal);
}

static bool show_in_whole_units(uint64_t bytes, uint64_t most_binary, PsimText *shown)
{
    int decimal = 0, binary = 0;
    uint64_t decimal_count = bytes, binary_count = bytes;
    for (; decimal_count != 0 && decimal_count % 1000 == 0; decimal_count /= 1000)
        decimal++;
    for (; binary_count != 0 && binary_count % 1024 == 0; binary_count /= 1024)
        binary++;
    if (decimal_count < 1000)
        *shown = print("%d%s", (int)decimal_count, sizes[decimal]);
    else if (binary > 0 && binary_count <= most_binary)
        *shown = print("%d%s", (int)binary_count, binary_sizes[binary]);
    else
        return false;
    return true;
}

PsimText psim_show_size(uint64_t bytes)
{
    PsimText shown;
    return show_in_whole_units(bytes, 9999, &shown) ? shown : append(psim_show_count(bytes), " B");
}

PsimText psim_show_size_briefly(uint64_t bytes)
{
    PsimText shown;
    return show_in_whole_units(bytes, 999, &shown) ? shown
                                                   : scaled(divide(bytes, 1, BRIEF_DIGITS), sizes);
}

/* ---- Times ---- */

static PsimText time_in(PsimTime time, int significant, Units units)
{
    if (time == 0)
        return append(print("0"), units[PICO / 3]);
    uint64_t length = time < 0 ? -(uint64_t)time : (uint64_t)time;
    return print("%s%s", time < 0 ? "-" : "", scaled(divide(length, 1, significant), units).text);
}

PsimText psim_show_time(PsimTime time)
{
    return time_in(time, CLOCK_DIGITS, times);
}

PsimText psim_show_time_briefly(PsimTime time)
{
    return time_in(time, BRIEF_DIGITS, times);
}

PsimText psim_show_long_time(PsimWide time)
{
    return time < PSIM_TIME_OVERFLOW ? psim_show_time((PsimTime)time) : print("over 106 days");
}

PsimText psim_spell_time(PsimTime time)
{
    return time_in(time, CLOCK_DIGITS, ascii_times);
}

/* ---- Costs and speeds ---- */

/* Books quote β in nanoseconds, even where it is a fraction of one. */
static PsimText time_per_byte(Decimal picoseconds, Units units)
{
    if (magnitude(picoseconds) >= 0) {
        picoseconds.exponent -= 3;
        units++;
    }
    return append(scaled(picoseconds, units), "/B");
}

static Decimal per_second(PsimRatio cost, int significant)
{
    Decimal speed = divide(cost.denominator, cost.numerator, significant);
    speed.exponent += PICO;
    return speed;
}

static PsimText show_speed(PsimRatio cost, Units units)
{
    if (cost.numerator == 0)
        return print("unlimited");
    return append(scaled(per_second(cost, COST_DIGITS), units), "/s");
}

/* Where no short decimal is exact, a quotient is: 7B/3ps. */
static PsimText spell_speed(PsimRatio cost, Units units)
{
    if (cost.numerator == 0)
        return print("unlimited");
    Decimal speed = per_second(cost, SETTING_DIGITS);
    if (speed.exact)
        return append(scaled(speed, units), "/s");
    return print("%" G_GUINT64_FORMAT "%s/%" G_GUINT64_FORMAT "ps", (guint64)cost.denominator,
                 units[0], (guint64)cost.numerator);
}

PsimText psim_show_time_per_byte(PsimRatio cost)
{
    return time_per_byte(divide(cost.numerator, cost.denominator, COST_DIGITS), times);
}

PsimText psim_show_bandwidth(PsimRatio ps_per_byte)
{
    return show_speed(ps_per_byte, sizes);
}

PsimText psim_show_rate(PsimRatio ps_per_op)
{
    return show_speed(ps_per_op, operations);
}

PsimText psim_spell_beta(PsimRatio ps_per_byte)
{
    Decimal time = divide(ps_per_byte.numerator, ps_per_byte.denominator, SETTING_DIGITS);
    if (time.exact)
        return time_per_byte(time, ascii_times);
    Decimal speed = per_second(ps_per_byte, SETTING_DIGITS);
    if (speed.exact)
        return print("1s/%s", scaled(speed, ascii_sizes).text);
    return print("%" G_GUINT64_FORMAT "ps/%" G_GUINT64_FORMAT "B", (guint64)ps_per_byte.numerator,
                 (guint64)ps_per_byte.denominator);
}

PsimText psim_spell_bandwidth(PsimRatio ps_per_byte)
{
    return spell_speed(ps_per_byte, ascii_sizes);
}

PsimText psim_spell_rate(PsimRatio ps_per_op)
{
    return spell_speed(ps_per_op, ascii_operations);
}

/* ---- Numbers ---- */

PsimText psim_spell_number(PsimRatio number)
{
    return plain(divide(number.numerator, number.denominator, SETTING_DIGITS), false);
}

PsimText psim_show_number(double value, int digits)
{
    enum { LONGEST_PLAIN = 20 };
    const char *sign = value < 0 ? "-" : "";
    if (!isfinite(value))
        return isnan(value) ? print("undefined") : print("%s∞", sign);

    digits = CLAMP(digits, 1, SETTING_DIGITS);
    char scientific[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(scientific, sizeof scientific, print("%%.%de", digits - 1).text, fabs(value));
    Decimal number = {.exponent = 1 - digits};
    const char *next = scientific;
    for (; *next != 'e'; next++)
        if (*next != '.')
            number.digits = number.digits * 10 + (uint64_t)(*next - '0');
    int power = (int)g_ascii_strtoll(next + 1, NULL, 10);

    if (abs(power) > LONGEST_PLAIN)
        return print("%s%se%d", sign, plain(number, false).text, power);
    number.exponent += power;
    return print("%s%s", sign, plain(number, true).text);
}

PsimText psim_show_share(uint64_t part, uint64_t whole)
{
    PsimWide tenths = whole == 0 ? 0 : ((PsimWide)part * 1000 + whole / 2) / whole;
    Decimal percent = divide(tenths, 10, CLOCK_DIGITS);
    return append(plain(percent, true), "%");
}

/* ---- Quantities in any unit ---- */

PsimText psim_show_exactly(PsimUnit unit, PsimRatio value)
{
    PsimRatio cost = {value.denominator, value.numerator};
    switch (unit) {
    case PSIM_UNIT_COUNT:
        return psim_show_count(value.numerator);
    case PSIM_UNIT_TIME:
        return psim_show_time((PsimTime)value.numerator);
    case PSIM_UNIT_BYTES:
        return psim_show_size(value.numerator);
    case PSIM_UNIT_TIME_PER_BYTE:
        return psim_show_time_per_byte(value);
    case PSIM_UNIT_BANDWIDTH:
        return psim_show_bandwidth(cost);
    case PSIM_UNIT_RATE:
        return psim_show_rate(cost);
    default:
        return psim_spell_number(value);
    }
}

static PsimText rounded(double value, int digits, double base, Units units, const char *per)
{
    for (; units[1] && fabs(value) >= base * (1 - 0.5 * pow(10, -digits)); units++)
        value /= base;
    return append(append(psim_show_number(value, digits), units[0]), per);
}

PsimTime psim_common_time_unit(double least, double most)
{
    enum { LARGEST_SHOWN = 10000 };
    PsimTime unit = 1;
    while (unit < PSIM_SECOND &&
           (least >= 1000 * (double)unit || most >= LARGEST_SHOWN * (double)unit))
        unit *= 1000;
    return unit;
}

PsimText psim_show_time_in(double time, PsimTime unit, int digits, bool with_name)
{
    double count = time / (double)unit * (1 + 4 * DBL_EPSILON); /* so that a half rounds up */
    /* Whole numbers get no comma, which psim fit could take for a decimal mark. */
    PsimText number = count >= pow(10, digits - 1) - 0.05 ? print("%.0f", round(count))
                                                          : psim_show_number(count, digits);
    return append(number,
                  with_name ? times[magnitude((Decimal){.digits = (uint64_t)unit}) / 3] : "");
}

PsimText psim_show_quantity(PsimUnit unit, double value, int digits)
{
    int exponent;
    if (value == 0)
        return psim_show_count(0);
    switch (unit) {
    case PSIM_UNIT_TIME:
        return rounded(value, digits, 1000, times, "");
    case PSIM_UNIT_BYTES:
        if (value >= 512 && frexp(value, &exponent) == 0.5)
            return rounded(value, MAX(digits, 4), 1024, binary_sizes, "");
        return rounded(value, digits, 1000, sizes, "");
    case PSIM_UNIT_TIME_PER_BYTE:
        return rounded(value / 1000, digits, 1000, times + 1, "/B");
    case PSIM_UNIT_BANDWIDTH:
        return rounded(value, digits, 1000, sizes, "/s");
    case PSIM_UNIT_RATE:
        return rounded(value, digits, 1000, operations, "/s");
    case PSIM_UNIT_COUNT:
        return psim_show_number(value, 15);
    default:
        return psim_show_number(value, digits);
    }
}
