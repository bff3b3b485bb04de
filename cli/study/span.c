#include "cli/study/span.h"

#include "cli/input/measurement.h"
#include "cli/input/quantity.h"

#include <math.h>
#include <string.h>

enum { LONGEST_WITHOUT_STEP = 1024, ROUNDED_DIGITS = 6 };

static const PsimRatio one = {1, 1};

/* ---- Reading ---- */

static bool read_step(Span *span, const Setting *setting, const char *text, PsimTime time_unit,
                      GError **error)
{
    span->multiplies = *text && strchr("xX*", *text);
    if (span->multiplies)
        return parse_number(text + 1, &span->step, error);
    Setting unbounded = *setting;
    unbounded.least = unbounded.most = 0;
    if (*text == '+')
        return scale_read(&unbounded, text + 1, time_unit, &span->step, error);
    return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a step: write %s",
                       "x2 to double each value, or +2 to add to it");
}

static bool check_ends(const Span *span, const char *text, GError **error)
{
    if (scale_compare(span->first, span->last) > 0)
        return refuse_text(error, PSIM_ERROR_INPUT, text, "runs backward: write %s..%s",
                           scale_spell(span->scale, span->last).text,
                           scale_spell(span->scale, span->first).text);
    return span->last.denominator > 0 ||
           refuse_text(error, PSIM_ERROR_INPUT, text, "never ends: %s",
                       "end it at a number, and add ',unlimited' for that value");
}

static bool check_step(const Span *span, const char *text, GError **error)
{
    const char *remedy = NULL;
    if (!span->multiplies && (span->step.numerator == 0 || span->step.denominator == 0))
        remedy = "add a number above 0 at each step";
    else if (span->multiplies && scale_compare(span->step, one) <= 0)
        remedy = "multiply by more than 1 at each step";
    else if (span->multiplies && span->first.numerator == 0)
        remedy = "multiples of 0 stay 0, so start above it, and put '0;' in front for that value";
    return !remedy || refuse_text(error, PSIM_ERROR_INPUT, text, "never ends: %s", remedy);
}

bool span_parse(Span *span, const Setting *setting, const char *text, PsimTime time_unit,
                GError **error)
{
    *span = (Span){.scale = scale_of(setting), .step = one};
    g_autofree char *first = g_strdup(text);
    char *last = strstr(first, "..");
    *last = '\0';
    last += 2;
    char *step = strchr(last, ':');
    if (step)
        *step++ = '\0';
    if (*last == '.' || strstr(last, "..") || !*g_strstrip(first))
        return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a range: write %s",
                           "FIRST..LAST:STEP with two dots, as in 1..64:x2");
    if (!*g_strstrip(last))
        return refuse_text(error, PSIM_ERROR_INPUT, text, "never ends: %s",
                           "give its last value, as in 1..64:x2");
    if (!scale_read(setting, first, time_unit, &span->first, error) ||
        !scale_read(setting, last, time_unit, &span->last, error) || !check_ends(span, text, error))
        return false;
    if (step)
        return read_step(span, setting, g_strstrip(step), time_unit, error) &&
               check_step(span, text, error);
    return (span->scale->unit == PSIM_UNIT_COUNT &&
            span->last.numerator - span->first.numerator < LONGEST_WITHOUT_STEP) ||
           refuse_text(error, PSIM_ERROR_INPUT, text, "has no step: add %s",
                       ":x2 to double each value, or :+STEP to add to it");
}

/* ---- Stepping ---- */

static double estimated_count(const Span *span)
{
    double first = psim_ratio_value(span->first), last = psim_ratio_value(span->last);
    double step = psim_ratio_value(span->step);
    return 1 + floor(span->multiplies ? log(last / first) / log(step) : (last - first) / step);
}

static bool step_exactly(const Span *span, PsimRatio *amount)
{
    PsimRatio step = span->step;
    PsimWide denominator = (PsimWide)amount->denominator * step.denominator;
    PsimWide numerator = (PsimWide)amount->numerator * step.numerator;
    return (span->multiplies ||
            !__builtin_add_overflow((PsimWide)amount->numerator * step.denominator,
                                    (PsimWide)step.numerator * amount->denominator, &numerator)) &&
           psim_ratio_make(numerator, denominator, amount);
}

static bool round_off(const Scale *scale, double number, PsimRatio *amount)
{
    if (scale->is_whole)
        return number < 0x1p64 && psim_ratio_make((uint64_t)round(number), 1, amount);
    int tens = (int)floor(log10(number)) + 1 - ROUNDED_DIGITS;
    return amount_to_ratio(amount_of((uint64_t)round(number / pow(10, tens)), tens, 0), amount);
}

static bool refuse_count(GError **error)
{
    return psim_refuse(error, PSIM_ERROR_LIMIT,
                       "there are more values than the limit of %s: take longer steps",
                       psim_show_count(MOST_POINTS).text);
}

bool span_expand(const Span *span, GArray *amounts, GError **error)
{
    if (amounts->len + estimated_count(span) > MOST_POINTS)
        return refuse_count(error);

    /* The powers of a fraction soon have too many digits to be exact. */
    bool rounds = span->multiplies && span->step.denominator > 1;
    double step = psim_ratio_value(span->step), number = psim_ratio_value(span->first);
    PsimRatio amount = span->first;
    g_array_append_val(amounts, amount);
    for (int steps = 0; steps < MOST_POINTS && scale_compare(amount, span->last) < 0; steps++) {
        PsimRatio next = amount;
        number = span->multiplies ? number * step : psim_ratio_value(amount) + step;
        if (!(rounds ? round_off(span->scale, number, &next) : step_exactly(span, &next)))
            return number >= psim_ratio_value(span->last) ||
                   psim_refuse(error, PSIM_ERROR_LIMIT,
                               "the values cannot be held exactly in 64 bits: write fewer digits");
        if (scale_compare(next, span->last) > 0)
            return true;
        if (scale_compare(next, amount) > 0) {
            amount = next;
            g_array_append_val(amounts, amount);
        }
    }
    return scale_compare(amount, span->last) == 0 || refuse_count(error);
}
