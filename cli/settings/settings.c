#include "cli/settings/settings.h"

#include <string.h>

static void *value_of(const Settings *settings, const Setting *setting)
{
    return (char *)settings + setting->offset;
}

static const Settings *defaults(void)
{
    static Settings settings;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (const SettingSection *const *section = setting_sections; *section; section++)
            for (const Setting *setting = (*section)->settings; setting->name; setting++)
                if (setting->initial && !setting->type->parse(setting, setting->initial, 0,
                                                              value_of(&settings, setting), NULL))
                    g_error("the default of %s is not valid", setting->name);
        g_once_init_leave(&ready, 1);
    }
    return &settings;
}

static bool apply(Settings *settings, const Assignments *given, Assignment *assignment,
                  GError **error)
{
    const Setting *setting = assignment->setting;
    g_assert(setting->type->size <= sizeof assignment->value);
    if (!assignment->is_parsed &&
        !setting->type->parse(setting, assignment->text, settings->time_unit, &assignment->value,
                              error)) {
        g_prefix_error(error, "%s: ", assignment->origin);
        return false;
    }
    assignment->is_parsed = true;
    void *value = value_of(settings, setting);
    bool changes = memcmp(value, &assignment->value, setting->type->size) != 0;
    memcpy(value, &assignment->value, setting->type->size);

    /* A setting comes before its other spellings in the table, so it has been applied already. */
    const Assignment *twin = setting->same_as ? assignments_find(given, setting->same_as) : NULL;
    return !twin || twin->setting->offset != setting->offset || !changes ||
           assignment_refuse(error, assignment,
                             "this disagrees with %s, which says the same thing (%s): keep one",
                             twin->setting->name, twin->origin);
}

bool settings_resolve(Settings *settings, const Assignments *given, GError **error)
{
    bool is_valid = true;
    *settings = *defaults();
    for (const SettingSection *const *section = setting_sections; *section; section++) {
        for (const Setting *setting = (*section)->settings; setting->name; setting++) {
            for (guint i = 0; i < given->list->len; i++) {
                Assignment *assignment = given->list->pdata[i];
                if (assignment->setting == setting && !setting->repeats)
                    is_valid &= apply(settings, given, assignment, is_valid ? error : NULL);
            }
        }
        is_valid = is_valid && (!(*section)->finish || (*section)->finish(settings, given, error));
    }
    return is_valid;
}

void settings_preview(Settings *settings, const Assignments *given)
{
    settings_resolve(settings, given, NULL);
    settings->fit.time_unit = settings->time_unit;
}

static void record_section(Record *record, const Settings *settings, const SettingSection *section)
{
    size_t length = record->len;
    for (const Setting *setting = section->settings; setting->name; setting++) {
        if (setting->unrecorded)
            continue;
        bool applies = !setting->applies || setting->applies(&settings->job);
        setting->type->record(record, setting, applies ? value_of(settings, setting) : NULL);
    }
    if (section->is_appended)
        record_mark_appended(record, length);
}

void settings_record(Record *record, const Settings *settings)
{
    for (const SettingSection *const *section = setting_sections; *section; section++)
        if (!(*section)->flags_only)
            record_section(record, settings, *section);
}

void settings_record_machine(Record *record, const Settings *settings)
{
    for (const SettingSection *const *section = setting_sections; *section; section++)
        if ((*section)->describes_machine)
            record_section(record, settings, *section);
}
