/* A table either is refused, or gives a line that can be shown and saved as a valid machine. */
#include "cli/input/text_file.h"
#include "cli/settings/machine_file.h"
#include "cli/study/fit/fit_report.h"
#include "tests/fuzz/fuzz.h"

#include <gsl/gsl_errno.h>

static void check_report(const FitReport *report, const Settings *settings)
{
    g_assert_true(report->fit.whole.alpha >= 0 && report->fit.whole.beta > 0);
    g_autoptr(Sheet) sheet = fit_sheet(report, settings, true);
    g_autoptr(GString) page = g_string_new(sheet->plot);
    append_sheet(page, sheet);
    append_record(page, RECORD_JSON, fit_fields, report, true);
    g_assert_true(g_utf8_validate(page->str, -1, NULL));

    Settings machine;
    g_autoptr(Assignments) given = assignments_new();
    append_fitted_machine(g_string_truncate(page, 0), report, given);
    g_assert_true(machine_file_parse(given, page->str, "machine", NULL, NULL));
    g_assert_true(settings_resolve(&machine, given, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gsl_set_error_handler_off();
    g_autofree char *text = size > 0 ? text_decode((const char *)data, size, NULL) : NULL;
    if (!text)
        return 0;
    Settings settings = {.fit.time_unit = size % 2 ? PSIM_US : 0,
                         .fit.time_column = size % 5 ? NULL : "2"};
    FitReport report = {.file = "table"};
    GError *error = NULL;
    if (fuzz_outcome(timings_parse(&report.timings, text, "table", &settings.fit, &error),
                     &error) &&
        fuzz_outcome(fit_timings(&report.timings, "table", &report.fit, &error), &error))
        check_report(&report, &settings);
    timings_clear(&report.timings);
    return 0;
}
