/* What every rank holds after each stage of a run, in characters. If all ranks fit side by side,
 * the stages are the rows of one table. */
#ifndef PSIM_REPORT_FIGURES_STAGE_TABLE_H
#define PSIM_REPORT_FIGURES_STAGE_TABLE_H

#include "report/model/report.h"

typedef struct {
    GPtrArray *words; /* one for each thing that the rank holds, or at least those at both ends */
    uint64_t count;   /* of those things */
    const char *instead; /* is shown in their place, unless it is NULL */
} StageCell;

typedef struct {
    char *title;
    GPtrArray *notes;
    StageCell cells[]; /* by rank */
} StageRow;

typedef struct {
    Figure figure;
    int ranks;
    int columns; /* of ranks; where so many are too wide, each rank gets a line */
    const char *noun;
    GPtrArray *rows;
    bool is_cut_short;
} StageTable;

/* `noun` names one of the things that ranks hold. */
StageTable *stage_table_new(int ranks, int columns, const char *noun);

/* The caller fills in every cell, whose words the table takes over. */
StageRow *stage_table_add(StageTable *table, const char *title);

static inline bool stage_table_is_grid(const StageTable *table)
{
    return table->columns > 1 && table->columns < table->ranks;
}

#endif
