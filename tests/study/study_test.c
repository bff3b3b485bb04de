#include "tests/study/cases.h"

const char *json_column(const char *lines, const char *name)
{
    GString *column = g_string_new(NULL);
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
        g_string_append_printf(column, "%s%s", line == lines ? "" : " ", json_field(line, name));
    return keep(g_string_free(column, false));
}

double json_real(const char *json, const char *name)
{
    return g_ascii_strtod(json_field(json, name), NULL);
}

void add_tests(TCase *tests)
{
    add_range_tests(tests);
    add_worker_tests(tests);
    add_library_tests(tests);
    add_sweep_tests(tests);
    add_scaling_tests(tests);
    add_threshold_tests(tests);
    add_plot_tests(tests);
    add_timings_tests(tests);
    add_fit_tests(tests);
}
