/* Every rank's keys after each stage of a sort, in characters. */
#ifndef PSIM_REPORT_FIGURES_STAGE_TABLE_H
#define PSIM_REPORT_FIGURES_STAGE_TABLE_H

#include "report/model/report.h"
#include "study/trace/stages.h"

/* Each stage has the ranks in so many columns, or else, where that is too wide, in one. If all
 * ranks are side by side and there is room, the stages are the rows of one table. The stages must
 * outlive the figure. */
Figure *stage_table_new(const PsimStages *stages, int columns);

#endif
