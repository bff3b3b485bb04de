/* Running psim as a user does. */
#ifndef PSIM_TESTS_COMMAND_H
#define PSIM_TESTS_COMMAND_H

#include "tests/support/support.h"

#include <stdint.h>

typedef struct {
    int status; /* 128 + N after signal N */
    const char *out, *err;
} Finished;

/* Runs a line of sh in the scratch folder, with the programs that were built first on the PATH and
 * $PSIM_SOURCE naming the source folder. */
G_GNUC_PRINTF(1, 2) Finished shell(const char *format, ...);

/* The standard output of a line that must succeed. */
G_GNUC_PRINTF(1, 2) const char *output_of(const char *format, ...);

/* The standard error of a line that must end with `status` and print no results. */
G_GNUC_PRINTF(2, 3) const char *error_of(int status, const char *format, ...);

/* A pattern for any text that holds the message. There, * stands for anything, and <name> for the
 * line of the source file that ends with the comment "name". */
const char *pattern_with_lines(const char *source, const char *message);

/* The first field of that name in lines of JSON, as it is written there. */
const char *json_field(const char *json, const char *name);
int64_t json_integer(const char *json, const char *name);

#endif
