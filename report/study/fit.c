/* The report of a fit. */
#include "report/figures/chart.h"
#include "report/study/studies.h"

#include <math.h>

enum { SHOWN_DIGITS = 5, LINE_STEPS = 96 };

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

char *fit_warning(const PsimFit *fit)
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

char *fit_quality(const PsimFit *fit)
{
    return g_strdup_printf("From %s to %s, the times miss this line by %s%% at worst.",
                           size_of(fit->whole.smallest).text, size_of(fit->whole.largest).text,
                           percent(fit->whole.worst_error).text);
}

/* ---- For people ---- */

static void add_range(Table *table, const PsimLine *line)
{
    table_cell(table, "%s to %s", size_of(line->smallest).text, size_of(line->largest).text);
    table_time_with(table, line->alpha, NAN, NULL);
    table_cell(table, "%s", beta_of(line->beta, 4).text);
    table_cell(table, "%s",
               line->beta > 0 ? psim_show_quantity(PSIM_UNIT_BANDWIDTH, 1e12 / line->beta, 4).text
                              : "-");
    table_cell(table, "%s%%", percent(line->worst_error).text);
}

static void add_cost(Report *report, const char *label, PsimText value, double relative_error)
{
    if (isfinite(relative_error))
        report_fact(report, label, "%s ± %s%%", value.text, percent(relative_error).text);
    else
        report_fact(report, label, "%s", value.text);
}

static void add_line(Chart *chart, const PsimLine *line, const char *range)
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

static Figure *draw(const FittedFile *fitted, const char *title, const char *subtitle)
{
    const PsimFit *fit = &fitted->fit;
    Chart *chart = chart_new(PSIM_UNIT_BYTES, "bytes", PSIM_UNIT_TIME, "one-way time");
    add_line(chart, &fit->whole, fit->switches ? "all: " : "");
    if (fit->switches) {
        add_line(chart, &fit->below, "short: ");
        add_line(chart, &fit->above, "long: ");
        chart_add_mark(chart, fit->below.largest, fit->above.smallest, "protocol switch");
    }
    chart_add_curve(chart, "measured", SVG_DARK_CIRCLE, STYLE_POINTS);
    for (guint i = 0; i < fitted->timings->len; i++) {
        PsimTiming point = g_array_index(fitted->timings, PsimTiming, i);
        chart_add_point(chart, point.bytes, point.time, 0);
    }
    double balance = fit->whole.alpha / fit->whole.beta;
    chart_add_mark(chart, balance, balance, "n* = %s",
                   psim_show_quantity(PSIM_UNIT_BYTES, balance, 3).text);
    figure_set_titles(&chart->figure, title, subtitle);
    chart->figure.append_text = NULL;
    return &chart->figure;
}

static const char *const level_names[PSIM_LEVELS] = {"socket", "node", "network"};

static void add_fit(Report *report, const FittedFile *fitted)
{
    const PsimFit *fit = &fitted->fit;
    const PsimLine *line = &fit->whole;
    g_autofree char *title = g_strdup_printf("α + βn fitted to %s", fitted->file);
    g_autofree char *subtitle =
        g_strdup_printf("%zu times from %s to %s, read as %s", line->points,
                        size_of(line->smallest).text, size_of(line->largest).text, fitted->format);
    bool is_first = !report->title;
    if (is_first) {
        report->title = g_strdup(title);
        report->subtitle = g_strdup(subtitle);
    }
    report_figure(report, draw(fitted, title, subtitle),
                  is_first ? CARD_WIDE_AND_FIRST : CARD_WIDE);
    report_section(report, "Findings", CARD_WIDE);
    if (!is_first)
        report_paragraph(report, "In a %s: %s, %s", level_names[fitted->level], title, subtitle);
    add_cost(report, "α", time_of(line->alpha, SHOWN_DIGITS), line->alpha_error / line->alpha);
    add_cost(report, "β", beta_of(line->beta, SHOWN_DIGITS), line->beta_error / line->beta);
    report_fact(report, "bandwidth", "%s",
                psim_show_quantity(PSIM_UNIT_BANDWIDTH, 1e12 / line->beta, 4).text);
    if (fitted->is_for_cluster)
        report_fact(report, "large sizes", "β = %s (%s), which is what a cluster's file gets",
                    beta_of(fit->large_beta, SHOWN_DIGITS).text,
                    psim_show_quantity(PSIM_UNIT_BANDWIDTH, 1e12 / fit->large_beta, 4).text);
    report_fact(report, "n* = α/β", "%s bytes",
                psim_show_number(round(line->alpha / line->beta), 15).text);
    bool has_worst = line->worst_error >= 0.0005;
    report_fact(report, "errors", "%s%% typically, %s%% at worst%s%s",
                percent(line->typical_error).text, percent(line->worst_error).text,
                has_worst ? ", at " : "", has_worst ? size_of(line->worst_size).text : "");
    for (guint i = 0; i < fitted->assumptions->len; i++)
        report_fact(report, i == 0 ? "assumed" : "", "%s",
                    (const char *)fitted->assumptions->pdata[i]);
    g_autofree char *warning = fit_warning(fit);
    if (warning)
        report_fact(report, "warning", "%s", warning);
    if (fit->switches) {
        report_section(report, "Table", CARD_WIDE);
        Table *table = report_table(report, "lrrrr", NULL);
        table_cells(table, "sizes", "α", "β", "bandwidth", "worst error");
        add_range(table, &fit->below);
        add_range(table, &fit->above);
    }
}

Report *fit_report(const FittedFile *fitted, size_t count)
{
    Report *report = report_new();
    report->prints_titles = true;
    for (size_t i = 0; i < count; i++)
        add_fit(report, &fitted[i]);
    return report;
}

/* ---- For programs ---- */

static void record_whole(Record *record, const char *name, bool known, double value)
{
    known &= value < 0x1p63;
    record_count_if(record, name, known, known ? (uint64_t)round(value) : 0);
}

void record_fit(Record *record, const FittedFile *fitted)
{
    const PsimFit *fit = &fitted->fit;
    const PsimLine *line = &fit->whole;
    g_autofree char *warning = fit_warning(fit);
    record_text(record, "file", fitted->file);
    record_text(record, "source", fitted->format);
    record_count(record, "points", line->points);
    record_flag_if(record, "round_trip", true, fitted->were_halved);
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
    record_text(record, "level", level_names[fitted->level]);
    record_real(record, "large_beta_ps", fit->large_beta);
}
