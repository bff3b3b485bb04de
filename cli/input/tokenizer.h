/* Turns text into lines, rows and cells, for key files and ping-pong files alike. It knows of
 * comments, quotes and separators, and nothing of what the cells mean. */
#ifndef PSIM_CLI_INPUT_TOKENIZER_H
#define PSIM_CLI_INPUT_TOKENIZER_H

#include "cli/input/typography.h"

#include <string.h>

/* ---- Places in the text ---- */

/* Decoded text that is being read. */
typedef struct {
    const char *name, *text;
    GError **error;
} Input;

/* Counted from 1. */
size_t input_line_number(const Input *input, const char *where);

/* Sets an input error that opens with the name and, unless `where` is NULL, with its line. Returns
 * false. */
G_GNUC_PRINTF(3, 4)
bool input_refuse(const Input *input, const char *where, const char *format, ...);

typedef struct {
    const char *start, *end;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static inline Excerpt span_excerpt(Span span)
{
    return excerpt(span.start, span.end - span.start);
}

/* Whether it is one of `words`, as in "total|grand total", in any letter case. */
bool span_is_one_of(Span span, const char *words);

/* ---- Lines ---- */

typedef enum {
    /* For files in which every row counts, so that little may be skipped or guessed. Quotes are
     * CSV's: they enclose a whole cell, which may span lines. A comment starts with # or with a
     * Markdown fence, but a spreadsheet's error such as #N/A is a cell. */
    DIALECT_STRICT,
    /* For tables amid the prose of a log. Quotes may also be ' ', “ ” or =" ", and text may follow
     * them. A comment starts with #, % or //. A row is read from a line_content. */
    DIALECT_LENIENT,
    /* Quotes and comment signs are ordinary characters. */
    DIALECT_VERBATIM,
} Dialect;

const char *next_line(const char *line);

/* The first line from here on that is no empty row and no rule such as -----, or the end of the
 * text. The strict dialect skips comments too; the lenient one has its headers in them. */
const char *skip_blank_lines(const char *line, Dialect dialect);

/* What follows the comment sign that `text` starts with, after any indent; NULL if it has none. */
const char *comment_text(const char *text, Dialect dialect);

/* For the lenient dialect, a copy of what holds a line's cells: the text of a comment line, or
 * else the line up to any " # ". */
char *line_content(const char *line);

/* ---- Rows and cells ---- */

/* A separator is a character or one of these. */
enum {
    SEPARATOR_SPACES = ' ',      /* any number of spaces and tabs */
    SEPARATOR_TWO_SPACES = '\1', /* or more, so that a cell may hold single ones */
    SEPARATOR_NONE = '\n',
};

/* No header is longer, so a file of one endless line need not be searched to its end. */
enum { LONGEST_HEADER = 1 << 18 };

/* The likeliest separator that `line` has outside quotes, or SEPARATOR_SPACES. */
char guess_separator(const char *line);

/* A cursor over the cells of one row. It allocates nothing, and a copy reads them again. */
typedef struct {
    const char *at; /* after the last cell, the start of the next row */
    char separator;
    bool has_ended;
    bool has_bad_quote; /* one that opened a cell but did not enclose it, and was kept as text */
    Dialect dialect;
} Row;

/* In the strict dialect. */
static inline Row row_at(const char *start, char separator)
{
    return (Row){.at = start, .separator = separator, .dialect = DIALECT_STRICT};
}

/* The next cell without its quotes and the spaces around it; false after the last. */
bool row_next_cell(Row *row, Span *cell);

/* A copy of the next cell, which includes any text after its quotes; NULL after the last. */
char *row_next_text(Row *row);

typedef struct {
    size_t width;  /* in cells, up to the last that is not empty */
    size_t filled; /* cells that are not empty */
    const char *next_row;
} RowShape;

RowShape row_shape(Row row);

#endif
