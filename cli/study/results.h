/* A value for each point of a study and each series, and the ways to show them. */
#ifndef PSIM_CLI_STUDY_RESULTS_H
#define PSIM_CLI_STUDY_RESULTS_H

#include "cli/plot/chart.h"
#include "cli/report/sheet.h"
#include "cli/study/search.h"

typedef struct {
    const char *absence; /* NULL, or the word that stands in for a value; "" if it was not run */
    int64_t value;
    double margin;  /* half the width of its confidence interval */
    double speedup; /* 0 where there is none */
} Cell;

typedef struct {
    const Study *study;
    const char *quantity; /* as in "time" */
    PsimUnit unit;
    size_t series;      /* if there are several, they are the algorithms and the least value wins */
    const char **names; /* of the series */
    Cell *cells;        /* point by point */
    GArray *crossings;  /* of Crossing: the exact sizes, if they were looked for */
} Results;

/* Times, with a series for each algorithm, unless `only_series` names a single one. */
Results *results_new(const Study *study, const char *quantity, PsimUnit unit,
                     const char *only_series);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

static inline Cell *results_cell(const Results *results, size_t point, size_t series)
{
    return &results->cells[point * results->series + series];
}

/* The first series with the least value, or `series` if none has one. */
size_t results_winner(const Results *results, size_t point);

/* Alone or tied. */
bool results_is_fastest(const Results *results, size_t point, size_t series);

bool results_have_speedups(const Results *results);

/* The points that differ only in the study's main range form a line. */
typedef struct {
    const Range *range;
    size_t *points; /* by rising number */
    int64_t *times; /* as stretches_find takes them */
    GArray *stretches;
} Line;

Line results_line(const Results *results, const Range *range, size_t index);
void line_clear(Line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

/* Each fills in its part of a sheet. Drawing needs its title and conditions. */
void results_tabulate(const Results *results, Sheet *sheet);
void results_name_winners(const Results *results, Sheet *sheet);
void results_draw(const Results *results, bool as_svg, Sheet *sheet);

/* Refuses a study that has too many curves or settings for one picture. */
bool results_check_drawable(const Study *study, size_t series, GError **error);

/* For charts over sizes. `machine` is NULL to leave α/β unmarked. */
void mark_sizes(Chart *chart, const PsimMachine *machine, const Crossing *crossings, size_t count);

/* Every digit, as in 200,000. */
static inline PsimText show_grouped(uint64_t count)
{
    return psim_show_number((double)count, 18);
}

#endif
