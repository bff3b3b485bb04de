/* Records as lines of JSON or CSV. */
#ifndef PSIM_REPORT_FORMAT_ROWS_H
#define PSIM_REPORT_FORMAT_ROWS_H

#include "report/model/record.h"

/* The choices of --format. */
typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } Format;

void append_row(GString *page, Format format, const Record *record);
void append_csv_header(GString *page, const Record *record);

#endif
