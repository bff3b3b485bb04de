/* A machine file from the fits of its links. */
#include "cli/settings/machine_file.h"
#include "report/format/json.h"

#include <math.h>
#include <string.h>

enum { SAVED_DIGITS = 6, MOST_SIZES_SAVED = 200 };

/* YAML reads JSON's strings. */
static void append_setting(GString *page, const char *name, const char *text)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_text(quoted, NULL, text);
    bool is_plain = !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./")];
    g_string_append_printf(page, "%s: %s\n", name, is_plain ? text : quoted->str);
}

static PsimText spell_rounded(double time)
{
    double grain = MAX(pow(10, floor(log10(MAX(time, 1))) + 1 - SAVED_DIGITS), 1);
    return psim_spell_time((PsimTime)MIN(round(time / grain) * grain, 9e18));
}

/* Of very many sizes it keeps some at even steps, the first and the last among them. */
static void append_curve(GString *page, const char *indent, const GArray *curve)
{
    guint count = MIN(curve->len, MOST_SIZES_SAVED);
    double previous = -1;
    g_string_append_printf(page, "%stimes:\n", indent);
    for (guint64 i = 0; i < count; i++) {
        PsimTiming point = g_array_index(curve, PsimTiming, i * (curve->len - 1) / (count - 1));
        if (round(point.bytes) > previous)
            g_string_append_printf(page, "%s  %.0fB: %s\n", indent, round(point.bytes),
                                   spell_rounded(point.time).text);
        previous = round(point.bytes);
    }
}

static void append_link(GString *page, const FittedFile *fitted, bool with_curve)
{
    static const char *const headings[PSIM_LEVELS] = {"socket:\n", "node:\n", ""};
    const char *indent = fitted->level == PSIM_BETWEEN_NODES ? "" : "  ";
    const PsimFit *fit = &fitted->fit;
    g_autoptr(GArray) curve = psim_median_timings(fitted->timings);
    double alpha = with_curve ? g_array_index(curve, PsimTiming, 0).time : fit->whole.alpha;
    double beta = fitted->is_for_cluster ? fit->large_beta : fit->whole.beta;
    g_string_append_printf(page, "%s%salpha: %s\n%sbeta: %.*gns/B\n", headings[fitted->level],
                           indent, spell_rounded(alpha).text, indent, SAVED_DIGITS, beta / 1000);
    if (with_curve)
        append_curve(page, indent, curve);
}

static void append_remarks(GString *page, const FittedFile *fitted)
{
    g_autofree char *warning = fit_warning(&fitted->fit);
    g_autofree char *quality = fit_quality(&fitted->fit);
    if (fitted->is_for_cluster) {
        g_string_append(page, "# Each beta is the slope of the times at the largest sizes.\n");
        return;
    }
    g_string_append_printf(page, "# %s\n", quality);
    if (warning)
        g_string_append_printf(page, "# Warning: %s.\n", warning);
}

void append_fitted_machine(GString *page, const FittedFile *fitted, size_t count, bool with_curves,
                           const Assignments *given)
{
    append_remarks(page, fitted);
    g_autoptr(GString) description = g_string_new("fitted to ");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(description, "%s%s", i > 0 ? " and " : "", fitted[i].file);
    if (!assignments_find(given, "description"))
        append_setting(page, "description", description->str);
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        if (setting_section_of(flag->setting)->describes_machine &&
            !g_str_equal(flag->setting->name, "time-unit"))
            append_setting(page, setting_field_name(flag->setting, "").text, flag->text);
    }
    for (size_t i = 0; i < count; i++)
        append_link(page, &fitted[i], with_curves);
}
