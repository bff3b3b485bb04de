/* Level bars, for things that have names and no order. */
#ifndef PSIM_CLI_PLOT_BARS_H
#define PSIM_CLI_PLOT_BARS_H

#include "cli/plot/frame.h"

typedef struct {
    char *group; /* heads a run of bars; NULL for all bars or none */
    char *name;
    size_t look;
    double value, margin;
} Bar;

/* An array of Bar that frees their texts. */
GArray *bars_new(void);

/* To be freed. */
char *bars_svg(Heading heading, const GArray *bars, PsimUnit unit, const char *label);
void bars_append_text(const GArray *bars, PsimUnit unit, GString *page);

#endif
