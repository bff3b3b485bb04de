/* A table either is refused, or gives a line that can be shown and saved as a valid machine. */
#include "cli/input/text_file.h"
#include "cli/settings/machine_file.h"
#include "cli/settings/settings.h"
#include "report/format/text.h"
#include "tests/fuzz/fuzz.h"

#include <gsl/gsl_errno.h>

static void check_report(const FittedFile *fitted)
{
    g_assert_true(fitted->fit.whole.alpha >= 0 && fitted->fit.whole.beta > 0);
    g_autoptr(Report) report = fit_report(fitted, 1);
    g_autoptr(Record) record = record_new();
    g_autoptr(GString) page = g_string_new(NULL);
    record_fit(record, fitted);
    report_plot(report)->append_svg(page, report_plot(report));
    append_report(page, report);
    append_row(page, FORMAT_JSON, record);
    g_assert_true(g_utf8_validate(page->str, -1, NULL));

    Settings machine;
    g_autoptr(Assignments) given = assignments_new();
    append_fitted_machine(g_string_truncate(page, 0), fitted, 1, false, given);
    g_assert_true(machine_file_parse(given, page->str, "machine", NULL, NULL));
    g_assert_true(settings_resolve(&machine, given, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gsl_set_error_handler_off();
    g_autofree char *text = size > 0 ? text_decode((const char *)data, size, NULL) : NULL;
    if (!text)
        return 0;
    TimingHints hints = {.time_unit = size % 2 ? PSIM_US : 0, .time_column = size % 5 ? NULL : "2"};
    g_auto(Timings) timings = {0};
    GError *error = NULL;
    if (!fuzz_outcome(timings_parse(&timings, text, "table", &hints, &error), &error))
        return 0;
    FittedFile fitted = {"table", timings.format, timings.points,
                         .assumptions = timings.assumptions};
    const PsimTiming *points = (const PsimTiming *)(void *)timings.points->data;
    if (fuzz_outcome(psim_fit_line(points, timings.points->len, &fitted.fit, &error), &error))
        check_report(&fitted);
    return 0;
}
