/* The settings that are numbers, seen alike: as exact amounts that grow as users expect, so that a
 * bandwidth is bytes a picosecond and not its cost. */
#ifndef PSIM_CLI_STUDY_SCALE_H
#define PSIM_CLI_STUDY_SCALE_H

#include "cli/plot/axis.h"
#include "cli/settings/settings.h"

typedef struct {
    const SettingType *type;
    PsimUnit unit;
    bool is_whole;
    bool is_speed; /* `unlimited` has a denominator of 0 */
    PsimText (*spell)(PsimRatio stored);
    PsimText (*show)(PsimRatio stored);
} Scale;

/* NULL for a setting whose values are words. */
const Scale *scale_of(const Setting *setting);

/* Bare times count `time_unit`. A setting of words is only checked, and gives 0. */
bool scale_read(const Setting *setting, const char *text, PsimTime time_unit, PsimRatio *amount,
                GError **error);

PsimText scale_spell(const Scale *scale, PsimRatio amount); /* for a setting */
PsimText scale_show(const Scale *scale, PsimRatio amount);  /* for people */
double scale_number(const Scale *scale, PsimRatio amount);  /* in the scale's unit */

/* Negative, 0 or positive, as strcmp. */
int scale_compare(PsimRatio a, PsimRatio b);

#endif
