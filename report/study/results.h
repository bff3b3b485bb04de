/* Results as a table and as a figure. */
#ifndef PSIM_REPORT_STUDY_RESULTS_H
#define PSIM_REPORT_STUDY_RESULTS_H

#include "report/figures/chart.h"
#include "report/study/words.h"
#include "study/results.h"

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

/* For charts over sizes. `machine` is NULL to leave α/β unmarked. */
void mark_sizes(Chart *chart, const PsimMachine *machine, const PsimCrossover *crossovers,
                size_t count);

#endif
