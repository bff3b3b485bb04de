/* What one cell of a ping-pong table says, as a value or as the name of a column. */
#ifndef PSIM_CLI_INPUT_TIMINGS_CELL_H
#define PSIM_CLI_INPUT_TIMINGS_CELL_H

#include <stdbool.h>

/* What a unit or a column measures. */
typedef enum { ROLE_NONE, ROLE_SIZE, ROLE_TIME, ROLE_RATE } Role;

/* The role of a word such as us, KiB or MB/s, and its worth in picoseconds or bytes. Minutes are
 * no unit here: in these tables `min` is a minimum. */
Role role_of_unit(const char *word, double *scale);

typedef struct {
    const char *text;
    enum { CELL_EMPTY, CELL_TEXT, CELL_NUMBER } kind; /* NA and the like count as empty */
    Role role;                                        /* of the unit that follows the number */
    double value;                      /* in bytes or picoseconds, if it has a unit */
    char decimal_mark, ambiguous_mark; /* as in a Numeral, or 0 */
} Cell;

/* The text must outlive the cell. */
Cell cell_read(const char *text);

typedef enum { TRIP_UNSTATED, TRIP_ONE_WAY, TRIP_ROUND } Trip;

/* What a name such as "Avg Latency(us)", "t[usec]" or "size_kib" says about its column. */
typedef struct {
    Role role;
    double scale; /* of its unit, in bytes or picoseconds; 0 if it names none */
    int score;    /* among columns of one role, higher for the one more likely to be meant */
    Trip trip;
    bool counts_elements; /* a size in doubles, say, and not in bytes */
    bool counts_repetitions;
    bool is_total; /* so it may be the sum over repetitions */
} Heading;

Heading heading_read(const char *name);

#endif
