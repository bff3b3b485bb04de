/* One cell of a table of measurements. */
#ifndef PSIM_CLI_INPUT_TIMINGS_ENTRY_H
#define PSIM_CLI_INPUT_TIMINGS_ENTRY_H

#include <glib.h>
#include <stdbool.h>

typedef enum { ENTRY_EMPTY, ENTRY_TEXT, ENTRY_NUMBER } EntryKind;

/* What a unit measures. */
typedef enum { ROLE_NONE, ROLE_SIZE, ROLE_TIME, ROLE_RATE } Role;

typedef struct {
    const char *text;
    EntryKind kind; /* NA and the like count as empty */
    Role role;      /* of the unit that follows the number */
    double value;   /* in bytes or picoseconds, if it has a unit */

    char decimal_mark;  /* the one that the number shows its writer to use, or 0 */
    char doubtful_mark; /* that of 1,024 or 1.024, which `value` takes for a decimal mark, or 0 */
} Entry;

/* The text must outlive the entry. */
Entry entry_read(const char *text);

/* What a word such as us, KiB or MB/s measures, and its worth in picoseconds or bytes. Minutes are
 * no unit here: in these tables `min` is a minimum. */
Role role_of_unit(const char *word, double *scale);

#endif
