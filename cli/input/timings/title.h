/* What the name of a column says about it: "Avg Latency(us)", "t[usec]", "size_kib". */
#ifndef PSIM_CLI_INPUT_TIMINGS_TITLE_H
#define PSIM_CLI_INPUT_TIMINGS_TITLE_H

#include "cli/input/timings/entry.h"

typedef enum { TRIP_UNSTATED, TRIP_ONE_WAY, TRIP_ROUND } Trip;

typedef struct {
    Role role;
    double scale; /* of its unit, in bytes or picoseconds; 0 if it names none */
    int merit;    /* among columns of one role, higher for the one more likely to be meant */
    Trip trip;
    bool counts_elements; /* a size in doubles, say, and not in bytes */
    bool counts_repetitions;
    bool is_total; /* and perhaps one over repetitions */
} Title;

Title title_read(const char *name);

#endif
