/* What the reports of studies share: results in words, as a table and as a figure. */
#ifndef PSIM_REPORT_STUDY_RESULTS_H
#define PSIM_REPORT_STUDY_RESULTS_H

#include "report/figures/chart.h"
#include "report/model/record.h"
#include "report/model/report.h"
#include "study/results.h"
#include "study/sweep.h"

/* ---- words.c: a study in words. What is returned is to be freed ---- */

/* That of all its algorithms, or NULL if they differ. */
const PsimFamily *study_family(const PsimStudy *study);

/* "a and b", or "5 broadcast algorithms". */
char *study_subject(const PsimStudy *study);

/* A report without a title, whose subtitle is what all points share, as in "64 nodes, α = 20 µs".
 * It covers the settings for which study_states is true; `conditions` has phrases for others. */
Report *study_report_new(const PsimStudy *study, bool with_size, const GPtrArray *conditions);
bool study_states(const char *setting);

/* n* = α/β in bytes, if all points share it and have a use for it; otherwise 0. */
double study_alpha_over_beta(const PsimStudy *study);

/* A fact that states it, if there is one. */
void report_alpha_over_beta(Report *report, const PsimStudy *study);

/* Whether computing is the point of its runs, and yet takes no time in any of them. */
bool study_computes_for_free(const PsimStudy *study);

/* What one point has of all variables but `except` and those that follow it, as in "nodes = 8,
 * topology = ring". */
char *study_point_name(const PsimStudy *study, size_t point, const PsimVariable *except);
PsimText study_value(const PsimStudy *study, const PsimVariable *variable, size_t point);

/* The start of a table's head and of a point's row: a column for each variable. */
void study_add_columns(const PsimStudy *study, Table *table);
void study_add_cells(const PsimStudy *study, size_t point, Table *table);

/* ---- columns.c: what is shown of each cell ---- */

typedef struct {
    const char *label;
    PsimUnit unit;
    double (*of_cell)(const PsimCell *cell); /* NULL if the values are taken from ... */
    const char *field;                       /* ... this field of the runs' records */
    double *numbers;                         /* for each cell */
    const char **texts;
} Column;

enum { MOST_COLUMNS = 12 };

typedef struct {
    size_t count;
    Column list[MOST_COLUMNS];
} Columns;

double cell_value(const PsimCell *cell);
double cell_speedup(const PsimCell *cell);
double cell_efficiency(const PsimCell *cell);
double cell_serial_fraction(const PsimCell *cell);

/* `field` is that of a sweep's rows. */
void columns_add(Columns *columns, const char *field, size_t cells);
void columns_clear(Columns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

/* Once for each run of a cell. */
void columns_take(Columns *columns, const PsimResults *results, const PsimCell *cell,
                  const Record *record);

/* NAN if the cell has none. */
double column_number(const Column *column, const PsimResults *results, const PsimCell *cell);

/* Whether any of them is found from a run on one rank. */
bool columns_need_baselines(const Columns *columns);

/* ---- tables.c and plots.c ---- */

typedef enum { PLOT_AUTO, PLOT_LINES, PLOT_MAP, PLOT_BARS } PlotKind;

/* Results, and what their values mean. */
typedef struct {
    const PsimResults *results;
    const char *quantity; /* as in "time"; it also names a series that is no algorithm */
    PsimUnit unit;
    bool has_margins;
    bool is_shard; /* so no winner is known */
    bool is_weak;
    const Columns *chosen; /* NULL for the usual ones */
    PlotKind kind;
} ResultsView;

/* The chosen ones; or the value, and the first `count` of speed-up, efficiency and serial
 * fraction if p varies and there are any. */
Columns view_columns(const ResultsView *view, size_t count);

static inline const char *series_name(const ResultsView *view, size_t series)
{
    return view->unit == PSIM_UNIT_TIME || view->results->series > 1
               ? view->results->study->algorithms[series]->name
               : view->quantity;
}

/* Whether its least value makes a series the fastest. */
static inline bool view_is_race(const ResultsView *view)
{
    return view->unit == PSIM_UNIT_TIME &&
           (!view->chosen || view->chosen->list[0].of_cell == cell_value);
}

/* What stands for the value of a cell that has none. */
const char *absence_word(PsimCellState state);

bool results_have_speedups(const PsimResults *results);

Table *results_table(const ResultsView *view);

/* The numeric variable that best suits the x axis, or NULL. */
const PsimVariable *study_main_variable(const PsimStudy *study);

/* Refuses a study that has too many curves or variables for one figure of that kind. */
bool results_check_drawable(const PsimStudy *study, size_t series, bool is_race, PlotKind kind,
                            GError **error);

/* The series, and the point's values but for `except`; to be freed. */
char *curve_name(const ResultsView *view, size_t series, size_t point, const PsimVariable *except);

/* Under the titles of the report. NULL if there is nothing to draw, or too much. */
Figure *results_figure(const ResultsView *view, const Report *report);

/* For charts over sizes. Only one over bytes gets a mark for n*. */
void mark_sizes(Chart *chart, const PsimStudy *study, const PsimCrossover *crossovers,
                size_t count);

/* ---- scaling.c ---- */

/* The ideal and Amdahl's curves, for a chart of speed-ups or efficiencies over p. */
void add_scaling_guides(Chart *chart, const ResultsView *view, const Column *column);

/* What the speed-ups are measured against, and what Amdahl's law makes of them. */
void report_scaling(Report *report, const ResultsView *view, const PsimSweep *sweep);

#endif
