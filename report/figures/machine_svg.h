/* A machine's nodes and links, in its topology's own shape. */
#ifndef PSIM_REPORT_FIGURES_MACHINE_SVG_H
#define PSIM_REPORT_FIGURES_MACHINE_SVG_H

#include "report/model/report.h"
#include "sim/machine.h"

enum { MOST_NODES_DRAWN = 4096 };

/* A drawing has a point for each vertex. Where messages go only one way, it then has the nodes a
 * second time, as receivers, on the opposite side. */
int drawn_points(const PsimLayout *layout);
PsimPoint drawn_position(const PsimLayout *layout, int point);
int drawn_receiver(const PsimLayout *layout, int vertex);

/* It still needs its titles. The machine has at most that many nodes, and must outlive it. */
Figure *machine_svg_new(const PsimMachine *machine);

#endif
