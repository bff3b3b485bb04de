/* The parts of the suite for sweeps, thresholds and fits. */
#ifndef PSIM_TESTS_STUDY_CASES_H
#define PSIM_TESTS_STUDY_CASES_H

#include "tests/support/command.h"

void add_range_tests(TCase *tests);
void add_worker_tests(TCase *tests);
void add_library_tests(TCase *tests);
void add_sweep_tests(TCase *tests);
void add_scaling_tests(TCase *tests);
void add_threshold_tests(TCase *tests);
void add_plot_tests(TCase *tests);
void add_timings_tests(TCase *tests);
void add_fit_tests(TCase *tests);

/* A field of each line of JSON, with spaces between. */
const char *json_column(const char *lines, const char *name);
double json_real(const char *json, const char *name);

/* A command line, or a text, and part of the error that it must give. */
typedef struct {
    const char *given;
    int status;
    const char *message;
} Refusal;

#define add_each(tests, test, table) tcase_add_loop_test(tests, test, 0, G_N_ELEMENTS(table))

#endif
