/* How many messages one measured time covers: there and back or one way, and once or many times. */
#ifndef PSIM_CLI_INPUT_TIMINGS_COVERAGE_H
#define PSIM_CLI_INPUT_TIMINGS_COVERAGE_H

#include "cli/input/timings/columns.h"

typedef struct {
    bool is_round_trip;
    double repetitions;
    int counts; /* the column that has each row's repetitions instead, or -1 */
} Coverage;

/* Adds phrases to `assumptions`. Where the file gives reason for doubt, the error asks for a flag.
 */
bool coverage_settle(Coverage *coverage, const Measurements *table, const Column *time,
                     const TimingHints *flags, GPtrArray *assumptions, GError **error);

/* Divides a row's time by its messages. */
bool coverage_apply(const Coverage *coverage, const Measurements *table, const Row *row,
                    double *time, GError **error);

#endif
