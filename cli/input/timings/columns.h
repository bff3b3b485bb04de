/* Which columns of a table hold the sizes and the times, and in what units. */
#ifndef PSIM_CLI_INPUT_TIMINGS_COLUMNS_H
#define PSIM_CLI_INPUT_TIMINGS_COLUMNS_H

#include "cli/input/timings/measurements.h"
#include "cli/input/timings/timings.h"
#include "cli/input/timings/title.h"

typedef struct {
    size_t index;
    Title title; /* its scale is what a number without a unit counts */
} Column;

/* It may learn the table's source. What the file leaves open and the settings do not say is an
 * error that asks for them. */
bool columns_choose(Measurements *table, const TimingHints *hints, Column *size, Column *time,
                    GError **error);

/* As in "column 3 (t[usec])"; to be freed. */
char *column_in_words(const Measurements *table, size_t index);

#endif
