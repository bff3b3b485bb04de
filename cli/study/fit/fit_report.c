#include "cli/study/fit/fit_report.h"

#include "cli/plot/chart.h"

#include <math.h>

enum { SHOWN_DIGITS = 5, SAVED_DIGITS = 6, LINE_STEPS = 96 };

static const double POOR_ERROR = 0.25;

static PsimText size_of(double bytes)
{
    return psim_show_size_briefly((uint64_t)round(bytes));
}

static PsimText time_of(double picoseconds, int digits)
{
    return psim_show_quantity(PSIM_UNIT_TIME, picoseconds, digits);
}

static PsimText beta_of(double picoseconds, int digits)
{
    return psim_show_quantity(PSIM_UNIT_TIME_PER_BYTE, picoseconds, digits);
}

/* To a tenth, so that rounding errors do not show. */
static PsimText percent(double share)
{
    return psim_show_number(round(1000 * share) / 10, 3);
}

char *fit_warning(const Fit *fit)
{
    if (fit->switches)
        return g_strdup_printf("no single line fits well: the protocol seems to switch between %s "
                               "and %s",
                               size_of(fit->below.largest).text, size_of(fit->above.smallest).text);
    if (fit->whole.worst_error > POOR_ERROR)
        return g_strdup("the times scatter widely around the line: take α and β as rough");
    if (fit->whole.alpha < 2 * fit->whole.alpha_error)
        return g_strdup("α cannot be told from 0: measure shorter messages too");
    return NULL;
}

/* ---- For people ---- */

static void add_range(Sheet *sheet, const LineFit *line)
{
    sheet_cell(sheet, "%s to %s", size_of(line->smallest).text, size_of(line->largest).text);
    sheet_cell(sheet, "%s", time_of(line->alpha, 4).text);
    sheet_cell(sheet, "%s", beta_of(line->beta, 4).text);
    sheet_cell(sheet, "%s",
               line->beta > 0 ? psim_show_quantity(PSIM_UNIT_BANDWIDTH, 1e12 / line->beta, 4).text
                              : "-");
    sheet_cell(sheet, "%s%%", percent(line->worst_error).text);
}

static void add_cost(Sheet *sheet, const char *label, PsimText value, double relative_error)
{
    if (isfinite(relative_error))
        sheet_finding(sheet, label, "%s ± %s%%", value.text, percent(relative_error).text);
    else
        sheet_finding(sheet, label, "%s", value.text);
}

static void add_line(Chart *chart, const LineFit *line, const char *range)
{
    g_autofree char *name = g_strdup_printf("%s%s + %s", range, time_of(line->alpha, 3).text,
                                            beta_of(line->beta, 3).text);
    double from = MAX(line->smallest, 1);
    chart_add_curve(chart, name, chart->curves->len, STYLE_LINE);
    for (int i = 0; i <= LINE_STEPS; i++) {
        double size = i == LINE_STEPS ? line->largest
                                      : from * pow(line->largest / from, (double)i / LINE_STEPS);
        chart_add_point(chart, size, line->alpha + line->beta * size, 0);
    }
}

static char *draw(const FitReport *report, const Sheet *sheet)
{
    const Fit *fit = &report->fit;
    g_autoptr(Chart) chart = chart_new(PSIM_UNIT_BYTES, "bytes", PSIM_UNIT_TIME, "one-way time");
    add_line(chart, &fit->whole, fit->switches ? "all: " : "");
    if (fit->switches) {
        add_line(chart, &fit->below, "short: ");
        add_line(chart, &fit->above, "long: ");
        chart_add_mark(chart, fit->below.largest, fit->above.smallest, "protocol switch");
    }
    chart_add_curve(chart, "measured", SVG_DARK_CIRCLE, STYLE_POINTS);
    for (guint i = 0; i < report->timings.points->len; i++) {
        Timing point = g_array_index(report->timings.points, Timing, i);
        chart_add_point(chart, point.bytes, point.time, 0);
    }
    double balance = fit->whole.alpha / fit->whole.beta;
    chart_add_mark(chart, balance, balance, "n* = %s",
                   psim_show_quantity(PSIM_UNIT_BYTES, balance, 3).text);
    return chart_svg((Heading){sheet->title, sheet->conditions}, chart, NULL);
}

Sheet *fit_sheet(const FitReport *report, const Settings *settings, bool with_plot)
{
    const Fit *fit = &report->fit;
    const LineFit *line = &fit->whole;
    Sheet *sheet = sheet_new(settings);
    sheet->title = g_strdup_printf("α + βn fitted to %s", report->file);
    sheet->conditions = g_strdup_printf("%zu times from %s to %s, read as %s", line->points,
                                        size_of(line->smallest).text, size_of(line->largest).text,
                                        report->timings.format);
    add_cost(sheet, "α", time_of(line->alpha, SHOWN_DIGITS), line->alpha_error / line->alpha);
    add_cost(sheet, "β", beta_of(line->beta, SHOWN_DIGITS), line->beta_error / line->beta);
    sheet_finding(sheet, "bandwidth", "%s",
                  psim_show_quantity(PSIM_UNIT_BANDWIDTH, 1e12 / line->beta, 4).text);
    sheet_finding(sheet, "n* = α/β", "%s bytes",
                  psim_show_number(round(line->alpha / line->beta), 15).text);
    bool has_worst = line->worst_error >= 0.0005;
    sheet_finding(sheet, "errors", "%s%% typically, %s%% at worst%s%s",
                  percent(line->typical_error).text, percent(line->worst_error).text,
                  has_worst ? ", at " : "", has_worst ? size_of(line->worst_size).text : "");
    for (guint i = 0; i < report->timings.assumptions->len; i++)
        sheet_finding(sheet, i == 0 ? "assumed" : "", "%s",
                      (const char *)report->timings.assumptions->pdata[i]);
    g_autofree char *warning = fit_warning(fit);
    if (warning)
        sheet_finding(sheet, "warning", "%s", warning);
    if (fit->switches) {
        const char *const header[] = {"sizes", "α", "β", "bandwidth", "worst error"};
        for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
            sheet_column(sheet, i == 0 ? 'l' : 'r', "%s", header[i]);
        add_range(sheet, &fit->below);
        add_range(sheet, &fit->above);
        sheet->table_is_last = true;
    }
    sheet->plot = with_plot ? draw(report, sheet) : NULL;
    return sheet;
}

/* ---- For programs ---- */

static void record_whole(Record *record, const char *name, bool known, double value)
{
    known &= value < 0x1p63;
    record_count_if(record, name, known, known ? (uint64_t)round(value) : 0);
}

void fit_fields(Record *record, const void *subject)
{
    const FitReport *report = subject;
    const Fit *fit = &report->fit;
    const LineFit *line = &fit->whole;
    g_autofree char *warning = fit_warning(fit);
    record_text(record, "file", report->file);
    record_text(record, "source", report->timings.format);
    record_count(record, "points", line->points);
    record_flag_if(record, "round_trip", true, report->timings.were_halved);
    record_whole(record, "alpha_ps", true, line->alpha);
    record_real(record, "beta_ps", line->beta);
    record_whole(record, "threshold_bytes", true, line->alpha / line->beta);
    record_real(record, "alpha_error_ps", line->alpha_error);
    record_real(record, "beta_error_ps", line->beta_error);
    record_real(record, "typical_error", line->typical_error);
    record_real(record, "worst_error", line->worst_error);
    record_whole(record, "switch_bytes", fit->switches, fit->above.smallest);
    record_whole(record, "short_alpha_ps", fit->switches, fit->below.alpha);
    record_real(record, "short_beta_ps", fit->switches ? fit->below.beta : NAN);
    record_whole(record, "long_alpha_ps", fit->switches, fit->above.alpha);
    record_real(record, "long_beta_ps", fit->switches ? fit->above.beta : NAN);
    record_text(record, "warning", warning);
}

/* ---- As a machine ---- */

static void append_setting(GString *page, const char *name, const char *text)
{
    g_string_append_printf(page, "%s: ", name);
    if (text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./")])
        append_json_string(page, text);
    else
        g_string_append(page, text);
    g_string_append_c(page, '\n');
}

void append_fitted_machine(GString *page, const FitReport *report, const Assignments *given)
{
    const LineFit *line = &report->fit.whole;
    g_autofree char *warning = fit_warning(&report->fit);
    g_autofree char *description = g_strconcat("fitted to ", report->file, NULL);
    g_string_append_printf(page, "# From %s to %s, the times miss this line by %s%% at worst.\n",
                           size_of(line->smallest).text, size_of(line->largest).text,
                           percent(line->worst_error).text);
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
