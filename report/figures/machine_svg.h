/* A machine's nodes and links, in its topology's own shape. */
#ifndef PSIM_REPORT_FIGURES_MACHINE_SVG_H
#define PSIM_REPORT_FIGURES_MACHINE_SVG_H

#include "report/model/report.h"
#include "sim/machine.h"

enum { MOST_NODES_DRAWN = 4096 };

/* It still needs its titles. The machine has at most that many nodes, and must outlive it. */
Figure *machine_svg_new(const PsimMachine *machine);

#endif
