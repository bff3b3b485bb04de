/* Between what users type or paste and the plain text that parsers and messages need. */
#ifndef PSIM_CLI_INPUT_TYPOGRAPHY_H
#define PSIM_CLI_INPUT_TYPOGRAPHY_H

#include "sim/error.h"

/* The ASCII character that `character` stands for (u for µ, - for −, a space for a thin one), 0 if
 * it is invisible, or `character` itself. */
gunichar plain_character(gunichar character);

/* Writes `text` in ASCII, trimmed, with single spaces and with ^6 for ⁶. A character that has no
 * plain form becomes a question mark. False if `size` bytes are too few. */
bool plain_text(const char *text, char *plain, size_t size);

typedef struct {
    char text[192];
} Excerpt;

/* The start of `text`, fit to quote in a message. A negative `length` means all of it. */
Excerpt excerpt(const char *text, gssize length);

/* Like psim_refuse, with a message that opens by quoting the text. */
#define refuse_text(error, code, quoted, format, ...)                                              \
    psim_refuse(error, code, "'%s' " format, excerpt(quoted, -1).text, __VA_ARGS__)

#endif
