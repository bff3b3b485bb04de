#include "cli/settings/range.h"

#include "cli/input/quantity.h"
#include "cli/input/typography.h"

#include <string.h>

#define RANGE_FORMS "a list such as 8,64,1024, or steps such as 1..64:x2 or 2..32:+2"

enum { LONGEST_WITHOUT_STEP = 1024 };

/* ---- Numbers ----
 * They grow as users expect, so a bandwidth is bytes a picosecond, though its setting holds a cost.
 */

/* False for a setting whose values are words. */
static bool find_unit(const Setting *setting, PsimUnit *unit)
{
    static const struct {
        const SettingType *type;
        PsimUnit unit;
    } units[] = {
        {&setting_int, PSIM_UNIT_COUNT},          {&setting_count, PSIM_UNIT_COUNT},
        {&setting_size, PSIM_UNIT_BYTES},         {&setting_time, PSIM_UNIT_TIME},
        {&setting_beta, PSIM_UNIT_TIME_PER_BYTE}, {&setting_bandwidth, PSIM_UNIT_BANDWIDTH},
        {&setting_rate, PSIM_UNIT_RATE},          {&setting_number, PSIM_UNIT_NUMBER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        *unit = units[i].unit;
        if (units[i].type == setting->type)
            return true;
    }
    return false;
}

static PsimRatio inverted_if_speed(PsimUnit unit, PsimRatio ratio)
{
    return psim_is_speed(unit) ? (PsimRatio){ratio.denominator, ratio.numerator} : ratio;
}

static PsimRatio number_of(const Setting *setting, PsimUnit unit, SettingValue value)
{
    if (setting->type->size == sizeof(PsimRatio))
        return inverted_if_speed(unit, value.ratio.numerator > 0 ? value.ratio : (PsimRatio){0, 1});
    return (PsimRatio){setting->type == &setting_int ? (uint64_t)value.small : value.whole, 1};
}

static bool read_number(const Setting *setting, const char *text, PsimTime time_unit,
                        PsimRatio *number, GError **error)
{
    PsimUnit unit;
    SettingValue value = {.largest = {0}};
    if (!find_unit(setting, &unit) ||
        !setting->type->parse(setting, text, time_unit, &value, error))
        return false;
    *number = number_of(setting, unit, value);
    return true;
}

SettingValue range_value(const Range *range, size_t index)
{
    if (range->meanings)
        return g_array_index(range->meanings, SettingValue, index);
    PsimRatio number = g_array_index(range->variable.numbers, PsimRatio, index);
    if (range->setting->type->size == sizeof(PsimRatio))
        return (SettingValue){.ratio = inverted_if_speed(range->variable.unit, number)};
    return range->setting->type == &setting_int ? (SettingValue){.small = (int)number.numerator}
                                                : (SettingValue){.whole = number.numerator};
}

PsimText range_spell(const Range *range, PsimRatio number)
{
    PsimRatio held = inverted_if_speed(range->variable.unit, number);
    switch (range->variable.unit) {
    case PSIM_UNIT_TIME:
        return psim_spell_time((PsimTime)held.numerator);
    case PSIM_UNIT_TIME_PER_BYTE:
        return psim_spell_beta(held);
    case PSIM_UNIT_BANDWIDTH:
        return psim_spell_bandwidth(held);
    case PSIM_UNIT_RATE:
        return psim_spell_rate(held);
    default: {
        PsimText whole;
        g_snprintf(whole.text, sizeof whole.text, "%" G_GUINT64_FORMAT, (guint64)held.numerator);
        return whole;
    }
    }
}

bool range_spell_value(const Setting *setting, SettingValue value, PsimText *text)
{
    Range range = {.setting = setting};
    if (!find_unit(setting, &range.variable.unit))
        return false;
    *text = range_spell(&range, number_of(setting, range.variable.unit, value));
    return true;
}

/* ---- Steps, as in 1B..16MiB:x2 or 2..32:+2 ---- */

static bool read_step(PsimSteps *steps, const Range *range, const char *text, PsimTime time_unit,
                      GError **error)
{
    steps->multiplies = *text && strchr("xX*", *text);
    if (steps->multiplies)
        return parse_number(text + 1, &steps->step, error);
    Setting unbounded = *range->setting;
    unbounded.least = unbounded.most = 0;
    if (*text == '+')
        return read_number(&unbounded, text + 1, time_unit, &steps->step, error);
    return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a step: write %s",
                       "x2 to double each value, or +2 to add to it");
}

static bool check_ends(const PsimSteps *steps, const Range *range, const char *text, GError **error)
{
    if (psim_ratio_compare(steps->first, steps->last) > 0)
        return refuse_text(error, PSIM_ERROR_INPUT, text, "runs backward: write %s..%s",
                           range_spell(range, steps->last).text,
                           range_spell(range, steps->first).text);
    return steps->last.denominator > 0 ||
           refuse_text(error, PSIM_ERROR_INPUT, text, "never ends: %s",
                       "end it at a number, and add ',unlimited' for that value");
}

static bool check_step(const PsimSteps *steps, const char *text, GError **error)
{
    const char *remedy = NULL;
    if (!steps->multiplies && (steps->step.numerator == 0 || steps->step.denominator == 0))
        remedy = "add a number above 0 at each step";
    else if (steps->multiplies && psim_ratio_compare(steps->step, (PsimRatio){1, 1}) <= 0)
        remedy = "multiply by more than 1 at each step";
    else if (steps->multiplies && steps->first.numerator == 0)
        remedy = "multiples of 0 stay 0, so start above it, and put '0;' in front for that value";
    return !remedy || refuse_text(error, PSIM_ERROR_INPUT, text, "never ends: %s", remedy);
}

/* `text` has two dots in it. */
static bool read_steps(PsimSteps *steps, const Range *range, const char *text, PsimTime time_unit,
                       GError **error)
{
    *steps = (PsimSteps){.step = {1, 1}};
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
    if (!read_number(range->setting, first, time_unit, &steps->first, error) ||
        !read_number(range->setting, last, time_unit, &steps->last, error) ||
        !check_ends(steps, range, text, error))
        return false;
    if (step)
        return read_step(steps, range, g_strstrip(step), time_unit, error) &&
               check_step(steps, text, error);
    return (range->variable.unit == PSIM_UNIT_COUNT &&
            steps->last.numerator - steps->first.numerator < LONGEST_WITHOUT_STEP) ||
           refuse_text(error, PSIM_ERROR_INPUT, text, "has no step: add %s",
                       ":x2 to double each value, or :+STEP to add to it");
}

static bool add_steps(Range *range, PsimSteps steps, GError **error)
{
    if (!psim_variable_add_steps(&range->variable, steps, error))
        return false;
    const GArray *numbers = range->variable.numbers;
    double reached = psim_ratio_value(g_array_index(numbers, PsimRatio, numbers->len - 1));
    double step = psim_ratio_value(steps.step);
    range->just_misses_end |= range->variable.unit == PSIM_UNIT_BYTES && steps.multiplies &&
                              step >= 2 && reached * step < 1.1 * psim_ratio_value(steps.last);
    return true;
}

/* ---- The setting ---- */

static bool is_free_text(const Setting *setting)
{
    return setting->type == &setting_text || setting->type == &setting_list;
}

/* Files and given keys are read once, and what is not recorded changes no result. */
static bool can_vary(const Setting *setting)
{
    return !setting->type->is_path && !g_str_equal(setting->name, "values") &&
           !g_str_equal(setting->name, "column") && !setting_section_of(setting)->flags_only &&
           (!setting->unrecorded || setting->same_as);
}

static bool find_setting(Range *range, const char *flag, const char *name, GError **error)
{
    const Setting *setting = setting_find(name + strspn(name, "- "));
    const char *nearest = setting ? NULL : setting_nearest(name);
    if (nearest)
        return refuse_text(error, PSIM_ERROR_INPUT, name, "is not a setting: did you mean %s?",
                           nearest);
    if (!setting)
        return refuse_text(error, PSIM_ERROR_INPUT, name, "is not a setting: %s",
                           "'psim list settings' shows them all");
    if (strcmp(setting->name, "algo") == 0)
        return psim_refuse(error, PSIM_ERROR_INPUT, "to compare algorithms, write --algo A,B");
    if (strcmp(setting->name, "program") == 0)
        return psim_refuse(error, PSIM_ERROR_INPUT, "to compare programs, write --program A,B");
    if (!can_vary(setting))
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s cannot be varied: give it once, as --%s",
                           setting->name, setting->name);
    range->setting = setting;
    range->variable = (PsimVariable){setting->name, .same_as = setting->same_as};
    if (!find_unit(setting, &range->variable.unit)) {
        range->variable.words = g_ptr_array_new_with_free_func(g_free);
        range->meanings = g_array_new(false, false, sizeof(SettingValue));
    }
    /* Unlike `ranks`, `p` can stand for the nodes. */
    bool is_p = setting->letter == 'p' && !strpbrk(name, "rR");
    range->origin = g_strconcat(flag, " ", is_p ? "p" : setting->name, NULL);
    return true;
}

/* ---- The items of the list ---- */

static bool is_between_digits(const char *text, const char *at)
{
    return at > text && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
}

static bool has_between_digits(const char *text, const char *marks)
{
    for (const char *at = text; (at = strpbrk(at, marks)); at++)
        if (is_between_digits(text, at))
            return true;
    return false;
}

static bool add_word(Range *range, const char *text, PsimTime time_unit, GError **error)
{
    bool is_name = !is_free_text(range->setting) && g_ascii_isalpha(*text);
    char *word = is_name ? setting_normal_name(text) : g_strdup(text);
    g_ptr_array_add(range->variable.words, word);
    SettingValue meaning = {.largest = {0}};
    if (!range->setting->type->parse(range->setting, is_name ? text : word, time_unit, &meaning,
                                     error))
        return false;
    g_array_append_val(range->meanings, meaning);
    return strlen(word) < sizeof(PsimText) ||
           refuse_text(error, PSIM_ERROR_LIMIT, text, "is too long: use under %zu characters",
                       sizeof(PsimText));
}

static bool add_item(Range *range, const char *text, PsimTime time_unit, GError **error)
{
    PsimSteps steps;
    PsimRatio number;
    if (range->meanings)
        return add_word(range, text, time_unit, error);
    if (has_between_digits(text, " "))
        return refuse_text(error, PSIM_ERROR_INPUT, text, "may be one number or several: %s",
                           "put commas between values, and no spaces inside one");
    if (strstr(text, ".."))
        return read_steps(&steps, range, text, time_unit, error) && add_steps(range, steps, error);
    if (strchr(text, ':') || has_between_digits(text, "-"))
        return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a range: write %s", RANGE_FORMS);
    if (!read_number(range->setting, text, time_unit, &number, error))
        return false;
    psim_variable_add(&range->variable, number);
    return true;
}

/* Commas between digits separate values, unless they may as well be part of one. */
static bool check_commas(const Range *range, const char *text, PsimTime time_unit, GError **error)
{
    g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
    bool groups_thousands = false;
    size_t commas = 0, between_digits = 0;
    for (const char *at = text; (at = strchr(at, ',')); at++, commas++) {
        between_digits += is_between_digits(text, at);
        groups_thousands |= is_between_digits(text, at) && at[1] == '0' && g_ascii_isdigit(at[2]);
    }
    PsimSteps steps;
    bool is_one_item =
        commas > 0 && between_digits == commas &&
        (strstr(dotted, "..") ? read_steps(&steps, range, dotted, time_unit, NULL)
         : commas == 1        ? read_number(range->setting, dotted, time_unit, &steps.first, NULL)
                              : false);
    return !(groups_thousands || is_one_item) ||
           refuse_text(error, PSIM_ERROR_INPUT, text,
                       "has a comma that may part two values or be inside one: %s",
                       "put ';' between values, or write numbers as 0.5 and 1000");
}

static bool add_items(Range *range, const char *list, PsimTime time_unit, GError **error)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = list; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(plain, g_unichar_isspace(character) ? ' ' : character);
    }
    g_string_replace(plain, "…", "..", 0);
    g_string_replace(plain, "×", "x", 0);
    char *text = plain->str;
    bool keeps_commas = strchr(text, ';');
    if (!range->meanings && !keeps_commas && !check_commas(range, text, time_unit, error))
        return false;
    for (char *at = text; (at = strchr(at, ',')); at++)
        if (!keeps_commas || !(is_between_digits(text, at) || is_free_text(range->setting)))
            *at = ';';

    g_auto(GStrv) items = g_strsplit(text, ";", -1);
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item) && !add_item(range, *item, time_unit, error))
            return false;
    return psim_variable_count(&range->variable) > 0 ||
           psim_refuse(error, PSIM_ERROR_INPUT, "the range is empty: give " RANGE_FORMS);
}

bool range_parse(Range *range, const char *flag, const char *text, PsimTime time_unit,
                 GError **error)
{
    *range = (Range){0};
    g_autofree char *name = g_utf8_make_valid(text, -1);
    char *list = strchr(name, '=');
    if (list)
        *list++ = '\0';
    bool parsed =
        list ? find_setting(range, flag, name, error) && add_items(range, list, time_unit, error)
             : refuse_text(error, PSIM_ERROR_INPUT, name, "is not SETTING=RANGE: %s",
                           "write it as in bytes=1B..16MiB:x2");
    if (!parsed)
        g_prefix_error(error, "%s: ", range->origin ? range->origin : flag);
    return parsed;
}

void range_clear(Range *range)
{
    psim_variable_clear(&range->variable);
    g_clear_pointer(&range->meanings, g_array_unref);
    g_clear_pointer(&range->origin, g_free);
}
