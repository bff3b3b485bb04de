/* What --vary says: a setting and the values that it takes, in the order given. */
#ifndef PSIM_CLI_SETTINGS_RANGE_H
#define PSIM_CLI_SETTINGS_RANGE_H

#include "cli/settings/setting.h"
#include "study/study.h"

typedef struct {
    const Setting *setting;
    PsimVariable variable;
    GArray *meanings;     /* of SettingValue: one for each of the variable's words */
    char *origin;         /* as in "--vary bytes" */
    bool just_misses_end; /* its steps of bytes stop well short of it, for a few per cent */
} Range;

/* Reads the SETTING=RANGE of a flag. The range must be cleared even after an error. */
bool range_parse(Range *range, const char *flag, const char *text, PsimTime time_unit,
                 GError **error);
void range_clear(Range *range);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Range, range_clear)

/* As the setting holds it. */
SettingValue range_value(const Range *range, size_t index);

/* One of its numbers, as a user could write it. */
PsimText range_spell(const Range *range, PsimRatio number);

/* The same for any value of a setting; false if its values are not numbers. */
bool range_spell_value(const Setting *setting, SettingValue value, PsimText *text);

#endif
