/* A key file is either a list, in which every number is a key, or a table with the keys in one
 * column. Either may have titles and a header above it. */
#ifndef PSIM_CLI_INPUT_KEYS_KEYS_H
#define PSIM_CLI_INPUT_KEYS_KEYS_H

#include "cli/input/tokenizer.h"
#include "sim/psim.h"

/* ---- reader.c ---- */

typedef struct {
    Input input;
    PsimVector keys;
    size_t capacity; /* in bytes */
    int64_t last_key;
    GPtrArray *notes; /* may be NULL */
} KeyReader;

/* Appends the integer that `span` holds. */
bool key_reader_add(KeyReader *reader, Span span);

/* ---- list.c ---- */

bool read_key_list(KeyReader *reader, const char *start);

/* If `line` opens a list pasted from a program, as `keys = [4,` or `{"keys": [` or `array([4,` do,
 * the position of its square bracket; else NULL. */
const char *find_pasted_list(const char *line);

/* ---- table.c ---- */

typedef struct {
    Row header;    /* `at` is NULL if there is none */
    Row data;      /* the first row, or the end of the text */
    bool is_table; /* the header names the columns of the data */
} Sections;

Sections find_key_sections(const char *text);

/* `column` is a name or a number from 1; it may be NULL if only one column has a name. */
bool read_key_column(KeyReader *reader, Sections sections, const char *column);

#endif
