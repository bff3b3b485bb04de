/* Keys that users bring: `--values '4 2 7 8'` and `--input FILE`. */
#ifndef PSIM_CLI_INPUT_KEY_LIST_H
#define PSIM_CLI_INPUT_KEY_LIST_H

#include "sim/error.h"
#include "sim/psim.h"

/* Reads integers separated by white space, commas or semicolons from decoded text. `column` picks
 * one column of a table, by name or by number from 1, and may be NULL. `origin` leads errors.
 * The keys are 4 bytes wide unless one needs 8; free keys->data with g_free. What the user
 * should know about the reading is added to `notes`, which may be NULL. */
bool key_list_parse(const char *text, const char *origin, const char *column, PsimVector *keys,
                    GPtrArray *notes, GError **error);

/* The same from a file, of at most `max_bytes`. */
bool key_list_read(const char *path, const char *column, uint64_t max_bytes, PsimVector *keys,
                   GPtrArray *notes, GError **error);

#endif
