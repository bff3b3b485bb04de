#include "cli/study/scale.h"

#include <math.h>

static PsimText spell_whole(PsimRatio whole)
{
    PsimText text;
    g_snprintf(text.text, sizeof text.text, "%" G_GUINT64_FORMAT, (guint64)whole.numerator);
    return text;
}

static PsimText show_count(PsimRatio count)
{
    return psim_show_count(count.numerator);
}

static PsimText show_size(PsimRatio size)
{
    return psim_show_size(size.numerator);
}

static PsimText spell_time(PsimRatio time)
{
    return psim_spell_time((PsimTime)time.numerator);
}

static PsimText show_time(PsimRatio time)
{
    return psim_show_time((PsimTime)time.numerator);
}

static const Scale scales[] = {
    {&setting_int, PSIM_UNIT_COUNT, true, false, spell_whole, show_count},
    {&setting_count, PSIM_UNIT_COUNT, true, false, spell_whole, show_count},
    {&setting_size, PSIM_UNIT_BYTES, true, false, spell_whole, show_size},
    {&setting_time, PSIM_UNIT_TIME, true, false, spell_time, show_time},
    {&setting_number, PSIM_UNIT_NUMBER, false, false, psim_spell_number, psim_spell_number},
    {&setting_beta, PSIM_UNIT_TIME_PER_BYTE, false, false, psim_spell_beta,
     psim_show_time_per_byte},
    {&setting_bandwidth, PSIM_UNIT_BANDWIDTH, false, true, psim_spell_bandwidth,
     psim_show_bandwidth},
    {&setting_rate, PSIM_UNIT_RATE, false, true, psim_spell_rate, psim_show_rate},
};

const Scale *scale_of(const Setting *setting)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++)
        if (scales[i].type == setting->type)
            return &scales[i];
    return NULL;
}

/* From an amount to what its setting holds, and back. */
static PsimRatio turn(const Scale *scale, PsimRatio ratio)
{
    return scale->is_speed ? (PsimRatio){ratio.denominator, ratio.numerator} : ratio;
}

bool scale_read(const Setting *setting, const char *text, PsimTime time_unit, PsimRatio *amount,
                GError **error)
{
    const Settings context = {.time_unit = time_unit};
    union {
        int small;
        uint64_t whole;
        PsimRatio ratio;
        PsimLayout largest;
    } value = {.largest = {0}};
    if (!setting->type->parse(setting, text, &context, &value, error))
        return false;
    const Scale *scale = scale_of(setting);
    if (!scale)
        *amount = (PsimRatio){0, 1};
    else if (scale->is_whole)
        *amount = (PsimRatio){scale->type == &setting_int ? (uint64_t)value.small : value.whole, 1};
    else
        *amount = turn(scale, value.ratio.numerator > 0 ? value.ratio : (PsimRatio){0, 1});
    return true;
}

PsimText scale_spell(const Scale *scale, PsimRatio amount)
{
    return scale->spell(turn(scale, amount));
}

PsimText scale_show(const Scale *scale, PsimRatio amount)
{
    return scale->show(turn(scale, amount));
}

double scale_number(const Scale *scale, PsimRatio amount)
{
    if (amount.denominator == 0)
        return INFINITY;
    return psim_ratio_value(amount) * (scale->is_speed ? 1e12 : 1);
}

int scale_compare(PsimRatio a, PsimRatio b)
{
    PsimWide left = (PsimWide)a.numerator * b.denominator;
    PsimWide right = (PsimWide)b.numerator * a.denominator;
    return (left > right) - (left < right);
}
