#include "cli/settings/fitted_machine.h"

#include "report/format/json.h"
#include "sim/units.h"

#include <math.h>
#include <string.h>

enum { SAVED_DIGITS = 6 };

/* YAML reads JSON's strings. */
static void append_setting(GString *page, const char *name, const char *text)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_text(quoted, NULL, text);
    bool is_plain = !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./")];
    g_string_append_printf(page, "%s: %s\n", name, is_plain ? text : quoted->str);
}

void append_fitted_machine(GString *page, const FittedFile *fitted, const Assignments *given)
{
    const PsimLine *line = &fitted->fit.whole;
    g_autofree char *warning = fit_warning(&fitted->fit);
    g_autofree char *description = g_strconcat("fitted to ", fitted->file, NULL);
    g_autofree char *quality = fit_quality(&fitted->fit);
    g_string_append_printf(page, "# %s\n", quality);
    if (warning)
        g_string_append_printf(page, "# Warning: %s.\n", warning);
    if (!assignments_find(given, "description"))
        append_setting(page, "description", description);
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        if (setting_section_of(flag->setting)->describes_machine &&
            !g_str_equal(flag->setting->name, "time-unit"))
            append_setting(page, setting_field_name(flag->setting, "").text, flag->text);
    }
    double grain = MAX(pow(10, floor(log10(MAX(line->alpha, 1))) + 1 - SAVED_DIGITS), 1);
    double alpha = MIN(round(line->alpha / grain) * grain, 9e18);
    append_setting(page, "alpha", psim_spell_time((PsimTime)alpha).text);
    g_string_append_printf(page, "beta: %.*gns/B\n", SAVED_DIGITS, line->beta / 1000);
}
