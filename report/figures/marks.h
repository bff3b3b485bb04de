/* Places on a horizontal axis that deserve a label, such as n*. The labels stand above the plot,
 * where no curve can cross them, and each dashed line rises to its own. */
#ifndef PSIM_REPORT_FIGURES_MARKS_H
#define PSIM_REPORT_FIGURES_MARKS_H

#include "report/figures/frame.h"

typedef struct {
    double from, to; /* the same for a line; otherwise it is a grey band */
    PsimText label;
} Mark;

enum { MARK_ROW = 20 };

/* For Marks, of which those beyond the axis are left out: the height that their labels take, and
 * drawing them over and above a box. */
double marks_height(const GArray *marks, const Axis *axis, Box room);
void marks_draw(GString *svg, const GArray *marks, const Axis *axis, Box room, Box box);

#endif
