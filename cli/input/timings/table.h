/* The table of sizes and times among the titles, comments and other tables of a file. */
#ifndef PSIM_CLI_INPUT_TIMINGS_TABLE_H
#define PSIM_CLI_INPUT_TIMINGS_TABLE_H

#include "cli/input/timings/timings.h"
#include "cli/input/tokenizer.h"

/* ---- cell.c: what one cell says, as a value or as the name of a column ---- */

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

/* ---- table.c ---- */

typedef struct {
    const char *start; /* in the input */
    const char *text;  /* a copy of this line alone */
    Cell *cells;       /* without empty ones at the end; of a comment, those after its sign */
    size_t width, numbers;
    bool is_comment;
    bool is_stray; /* it has numbers, but is no part of the table */
} Line;

/* The program that wrote the file. */
typedef enum { SOURCE_OTHER, SOURCE_OSU, SOURCE_IMB, SOURCE_NETPIPE, SOURCE_PSIM } Source;

typedef struct {
    Input input;
    char separator;
    Line *lines, *end;     /* all that are not blank */
    GStringChunk *strings; /* the texts of lines and cells */

    Source source;
    Benchmark benchmark;
    Line *typical;   /* the first line with numbers in the columns where most lines have them */
    GPtrArray *body; /* of Line: those that may hold a measurement, and strays */
    GStrv names;     /* of the columns, at least as many as the typical line has; NULL if none */
} TimingTable;

/* The table must be cleared even after an error. That of a barrier has only its typical line. */
bool timing_table_find(TimingTable *table, Input input, const TimingHints *hints);
void timing_table_clear(TimingTable *table);

/* The column of that name in any letter case, or -1. */
int timing_table_column(const TimingTable *table, const char *name);

/* An empty cell past the end of the line. */
const Cell *line_cell(const Line *line, size_t column);

static inline const Line *body_line(const TimingTable *table, size_t index)
{
    return table->body->pdata[index];
}

static inline const Cell *body_cell(const TimingTable *table, size_t index, size_t column)
{
    return line_cell(body_line(table, index), column);
}

/* ---- benchmarks.c ---- */

/* Tells the table's source by its banners. A suite of benchmarks prints many tables; all but those
 * that the hints ask for are turned into comments. */
bool timing_benchmarks_choose(TimingTable *table, const TimingHints *hints);

static inline bool is_barrier(const Benchmark *benchmark)
{
    return g_strcmp0(benchmark->family, "barrier") == 0;
}

/* ---- columns.c ---- */

typedef struct {
    size_t index;
    Heading heading; /* its scale is what a number without a unit counts */
} TimingColumn;

/* Finds the sizes, the times and their units, and tells NetPIPE's tables by their columns. What
 * neither the file nor the hints settle is an error that asks for a flag. */
bool timing_columns_choose(TimingTable *table, const TimingHints *hints, TimingColumn *size,
                           TimingColumn *time);

/* The setting that a column stands for, or NULL. */
const char *timing_column_setting(const TimingTable *table, const TimingHints *hints, size_t index);

/* Whether all of the body has the same text in it. */
bool timing_column_is_constant(const TimingTable *table, size_t index);

/* As in "column 3 't[usec]'"; to be freed. */
char *timing_column_in_words(const TimingTable *table, size_t index);

/* ---- series.c: files that measure the same sizes several times ---- */

typedef struct {
    const Line *line;
    PsimTiming point;
} Measurement;

/* Adds the points of the table that `wanted` names to the timings. If it is NULL, that is all of
 * them, unless they differ too much to be repeats. */
bool timing_series_choose(const TimingTable *table, const GArray *measurements, const char *wanted,
                          Timings *timings);

#endif
