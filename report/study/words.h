/* A study in words. What is returned is to be freed. */
#ifndef PSIM_REPORT_STUDY_WORDS_H
#define PSIM_REPORT_STUDY_WORDS_H

#include "report/model/report.h"
#include "study/study.h"

/* That of all its algorithms, or NULL if they differ. */
const PsimFamily *study_family(const PsimStudy *study);

/* "a and b", or "5 broadcast algorithms". */
char *study_subject(const PsimStudy *study);

/* A report without a title, whose subtitle is what all points share, as in "64 nodes, α = 20 µs".
 * That covers the settings of which study_states says so, and `conditions` has phrases for others.
 */
Report *study_report_new(const PsimStudy *study, bool with_size, const GPtrArray *conditions);
bool study_states(const char *setting);

/* What one point has of all variables but `except`, as in "nodes = 8, topology = ring". */
char *study_point_name(const PsimStudy *study, size_t point, const PsimVariable *except);
PsimText study_value(const PsimStudy *study, const PsimVariable *variable, size_t point);

/* The start of a table's head and of a point's row: a column for each variable. */
void study_add_columns(const PsimStudy *study, Table *table);
void study_add_cells(const PsimStudy *study, size_t point, Table *table);

#endif
