/* Text as rows of cells, whatever separates them. */
#ifndef PSIM_CLI_INPUT_TIMINGS_ROWS_H
#define PSIM_CLI_INPUT_TIMINGS_ROWS_H

#include "cli/input/timings/entry.h"

enum { MOST_COLUMNS = 200 };

typedef struct {
    const char *text;
    size_t line;
    bool is_comment; /* its cells are those after the # */
    bool is_stray;   /* it has numbers, but is no part of the table */
    Entry *entries;  /* without empty ones at the end */
    size_t count, numbers;
} Row;

typedef struct {
    char separator; /* a space stands for any run of white space */
    Row *rows;      /* one for each line that has a letter or a digit */
    size_t count;
    GStringChunk *texts;
} Rows;

/* Takes the separator that gives the most rows of numbers. */
Rows rows_split(const char *text);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

static inline bool row_may_be_data(const Row *row)
{
    return !row->is_comment && row->numbers >= 2;
}

/* An empty entry past the end of the row. */
const Entry *row_entry(const Row *row, size_t column);

/* The row as the names of so many columns, or NULL if it has another number of them. */
GStrv row_as_names(const Rows *rows, const Row *row, size_t columns);

#endif
