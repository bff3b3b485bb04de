/* Horizontal bars, for things that have names and no order. */
#ifndef PSIM_REPORT_FIGURES_BARS_H
#define PSIM_REPORT_FIGURES_BARS_H

#include "report/figures/frame.h"

typedef struct {
    char *group; /* heads a run of bars; NULL for all bars or none */
    char *name;
    size_t look;
    double value, margin;
} Bar;

typedef struct {
    Figure figure;
    PsimUnit unit;
    const char *label; /* of the axis */
    GArray *bars;      /* of Bar; it frees their texts */
} BarChart;

BarChart *bar_chart_new(PsimUnit unit, const char *label);

/* ---- Bars of time, each made of the same parts ---- */

enum { MOST_STACK_PARTS = 5 };

typedef struct {
    PsimText name;
    PsimTime parts[MOST_STACK_PARTS];
    PsimTime marked; /* gets a marker, if the chart names one */
} Stack;

typedef struct {
    Figure figure;
    const char *label; /* of the axis */
    const char *part_names[MOST_STACK_PARTS];
    const char *mark_name; /* may be NULL */
    size_t count;
    Stack stacks[];
} StackChart;

/* With room for so many stacks, all zeros. */
StackChart *stack_chart_new(size_t count, const char *label);

#endif
