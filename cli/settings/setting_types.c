/* How each kind of value is read, and written back. */
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/setting.h"
#include "cli/settings/settings.h"
#include "sim/units.h"

#include <string.h>

/* ---- Whole numbers ---- */

static bool check_bounds(const Setting *setting, uint64_t number, uint64_t largest, GError **error)
{
    uint64_t most = setting->most > 0 ? setting->most : largest;
    if (number < setting->least)
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s is too small: give %s or more",
                           psim_spell_count(number).text, psim_spell_count(setting->least).text);
    if (number > most)
        return psim_refuse(error, PSIM_ERROR_LIMIT, "%s is past the limit: give %s or less",
                           psim_spell_count(number).text, psim_spell_count(most).text);
    return true;
}

static SETTING_PARSER(read_int)
{
    uint64_t number;
    if (!parse_count(text, &number, error) || !check_bounds(setting, number, G_MAXINT, error))
        return false;
    *(int *)value = (int)number;
    return true;
}

static SETTING_PARSER(read_count)
{
    return parse_count(text, value, error) &&
           check_bounds(setting, *(uint64_t *)value, UINT64_MAX, error);
}

static SETTING_PARSER(read_size)
{
    return parse_size(text, value, error) &&
           check_bounds(setting, *(uint64_t *)value, INT64_MAX, error);
}

/* A number below the least that a user may give stands for "not set". */
static void record_whole(Record *record, const Setting *setting, bool applies, uint64_t number)
{
    FieldName name = setting_field_name(setting, "");
    record_count_if(record, name.text, applies && number >= setting->least, number);
}

static void record_int_setting(Record *record, const Setting *setting, const void *value)
{
    record_whole(record, setting, value, value ? (uint64_t) * (const int *)value : 0);
}

void record_count_setting(Record *record, const Setting *setting, const void *value)
{
    record_whole(record, setting, value, value ? *(const uint64_t *)value : 0);
}

const SettingType setting_int = {"N", sizeof(int), read_int, .record = record_int_setting};
const SettingType setting_count = {"N", sizeof(uint64_t), read_count,
                                   .record = record_count_setting};
const SettingType setting_size = {"SIZE", sizeof(uint64_t), read_size,
                                  .record = record_count_setting};

/* ---- Times and ratios ---- */

static SETTING_PARSER(read_time)
{
    return parse_time(text, time_unit, value, error);
}

static SETTING_PARSER(read_beta)
{
    return parse_time_per_byte(text, time_unit, value, error);
}

static SETTING_PARSER(read_bandwidth)
{
    return parse_bandwidth(text, value, error);
}

static SETTING_PARSER(read_rate)
{
    return parse_rate(text, value, error);
}

static SETTING_PARSER(read_number)
{
    return parse_number(text, value, error);
}

static void record_ratio(Record *record, const char *name, const PsimRatio *ratio)
{
    record_literal(record, name, ratio ? psim_spell_number(*ratio).text : NULL);
}

static void record_spelled(Record *record, const Setting *setting, const PsimRatio *ratio,
                           PsimText (*spell)(PsimRatio))
{
    record_text(record, setting_field_name(setting, "").text, ratio ? spell(*ratio).text : NULL);
}

void record_number_setting(Record *record, const Setting *setting, const void *value)
{
    record_ratio(record, setting_field_name(setting, "").text, value);
}

static void record_time_setting(Record *record, const Setting *setting, const void *value)
{
    record_count_if(record, setting_field_name(setting, "_ps").text, value,
                    value ? (uint64_t) * (const PsimTime *)value : 0);
}

/* Twice, because a decimal cannot hold every ratio exactly. */
static void record_beta_setting(Record *record, const Setting *setting, const void *value)
{
    record_ratio(record, setting_field_name(setting, "_ps").text, value);
    record_spelled(record, setting, value, psim_spell_beta);
}

static void record_bandwidth_setting(Record *record, const Setting *setting, const void *value)
{
    record_spelled(record, setting, value, psim_spell_bandwidth);
}

static void record_rate_setting(Record *record, const Setting *setting, const void *value)
{
    record_spelled(record, setting, value, psim_spell_rate);
}

const SettingType setting_number = {"X", sizeof(PsimRatio), read_number,
                                    .record = record_number_setting};
const SettingType setting_time = {"TIME", sizeof(PsimTime), read_time,
                                  .record = record_time_setting};
const SettingType setting_beta = {"TIME/B", sizeof(PsimRatio), read_beta,
                                  .record = record_beta_setting};
const SettingType setting_bandwidth = {"SIZE/s", sizeof(PsimRatio), read_bandwidth,
                                       .record = record_bandwidth_setting};
const SettingType setting_rate = {"OPS/s", sizeof(PsimRatio), read_rate,
                                  .record = record_rate_setting};

/* ---- Words ---- */

bool setting_choose(const char *const *choices, const char *text, int *index, GError **error)
{
    g_autofree char *normal = setting_normal_name(text);
    Nearest nearest = {.to = normal};
    for (*index = 0; choices[*index]; ++*index) {
        if (strcmp(choices[*index], normal) == 0)
            return true;
        nearest_consider(&nearest, choices[*index]);
    }
    Excerpt shown = excerpt(text, -1);
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    if (nearest.name)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' is not known: did you mean '%s'? The choices are %s", shown.text,
                           nearest.name, all);
    return psim_refuse(error, PSIM_ERROR_INPUT, "'%s' is not known: choose from %s", shown.text,
                       all);
}

static SETTING_PARSER(read_choice)
{
    return setting_choose(setting->choices, text, value, error);
}

static SETTING_PARSER(read_switch)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "1", "0", NULL};
    int index;
    if (!setting_choose(words, text, &index, error))
        return false;
    *(bool *)value = index % 2 == 0;
    return true;
}

static SETTING_PARSER(read_text)
{
    *(const char **)value = text;
    return true;
}

static SETTING_PARSER(read_path)
{
    *(const char **)value = text;
    return *text || psim_refuse(error, PSIM_ERROR_INPUT, "the name is empty: give a file's name");
}

static void record_choice_setting(Record *record, const Setting *setting, const void *value)
{
    record_text(record, setting_field_name(setting, "").text,
                value ? setting->choices[*(const int *)value] : NULL);
}

static void record_switch_setting(Record *record, const Setting *setting, const void *value)
{
    record_flag_if(record, setting_field_name(setting, "").text, value,
                   value && *(const bool *)value);
}

static void record_text_setting(Record *record, const Setting *setting, const void *value)
{
    record_text(record, setting_field_name(setting, "").text,
                value ? *(const char *const *)value : NULL);
}

const SettingType setting_choice = {"NAME", sizeof(int), read_choice,
                                    .record = record_choice_setting};
const SettingType setting_switch = {NULL, sizeof(bool), read_switch,
                                    .record = record_switch_setting};
const SettingType setting_text = {"TEXT", sizeof(char *), read_text, .record = record_text_setting};
const SettingType setting_list = {"LIST", sizeof(char *), read_text, record_text_setting,
                                  .is_list = true};
const SettingType setting_path = {"FILE", sizeof(char *), read_path, record_text_setting,
                                  .is_path = true};
