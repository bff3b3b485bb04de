/* What the reports of studies share: results in words, as a table and as a figure. */
#ifndef PSIM_REPORT_STUDY_RESULTS_H
#define PSIM_REPORT_STUDY_RESULTS_H

#include "report/figures/chart.h"
#include "report/model/report.h"
#include "study/results.h"
#include "study/study.h"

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

/* What one point has of all variables but `except`, as in "nodes = 8, topology = ring". */
char *study_point_name(const PsimStudy *study, size_t point, const PsimVariable *except);
PsimText study_value(const PsimStudy *study, const PsimVariable *variable, size_t point);

/* The start of a table's head and of a point's row: a column for each variable. */
void study_add_columns(const PsimStudy *study, Table *table);
void study_add_cells(const PsimStudy *study, size_t point, Table *table);

/* ---- tables.c and plots.c ---- */

/* Results, and what their values mean. */
typedef struct {
    const PsimResults *results;
    const char *quantity; /* as in "time"; it also names a series that is no algorithm */
    PsimUnit unit;
    bool has_margins;
    bool is_shard; /* so no winner is known */
} ResultsView;

static inline const char *series_name(const ResultsView *view, size_t series)
{
    return view->unit == PSIM_UNIT_TIME ? view->results->study->algorithms[series]->name
                                        : view->quantity;
}

/* What stands for the value of a cell that has none. */
const char *absence_word(PsimCellState state);

bool results_have_speedups(const PsimResults *results);

Table *results_table(const ResultsView *view);

/* The numeric variable that best suits the x axis, or NULL. */
const PsimVariable *study_main_variable(const PsimStudy *study);

/* Refuses a study that has too many curves or variables for one figure. */
bool results_check_drawable(const PsimStudy *study, size_t series, GError **error);

/* Under the titles of the report. NULL if there is nothing to draw, or too much. */
Figure *results_figure(const ResultsView *view, const Report *report);

/* For charts over sizes. Only one over bytes gets a mark for n*. */
void mark_sizes(Chart *chart, const PsimStudy *study, const PsimCrossover *crossovers,
                size_t count);

#endif
