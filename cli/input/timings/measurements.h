/* The table of measurements among the titles, comments and other tables of a file. */
#ifndef PSIM_CLI_INPUT_TIMINGS_MEASUREMENTS_H
#define PSIM_CLI_INPUT_TIMINGS_MEASUREMENTS_H

#include "cli/input/timings/rows.h"
#include "sim/error.h"

typedef enum { SOURCE_OTHER, SOURCE_OSU, SOURCE_IMB, SOURCE_NETPIPE, SOURCE_PSIM } Source;

typedef struct {
    const char *file; /* leads errors */
    Rows rows;
    Source source;
    Row *pattern;    /* a row of the usual form */
    GPtrArray *body; /* of Row: those that may hold a measurement, and strays */
    GStrv names;     /* of the columns, at least as many as the pattern has; NULL if none */
} Measurements;

/* The table must be cleared even after an error. */
bool measurements_find(Measurements *table, const char *text, const char *file, GError **error);
void measurements_clear(Measurements *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurements, measurements_clear)

static inline const Row *measurements_row(const Measurements *table, size_t index)
{
    return table->body->pdata[index];
}

/* The column of that name in any letter case, or -1. */
int measurements_column(const Measurements *table, const char *name);

/* Like psim_refuse with an input error, with the file, or the file and a row's line, in front. */
#define table_refuse(error, table, format, ...)                                                    \
    psim_refuse(error, PSIM_ERROR_INPUT, "%s: " format, (table)->file, __VA_ARGS__)
#define row_refuse(error, table, row, format, ...)                                                 \
    psim_refuse(error, PSIM_ERROR_INPUT, "%s:%zu: " format, (table)->file, (row)->line, __VA_ARGS__)

#endif
