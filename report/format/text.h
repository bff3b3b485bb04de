/* Reports as text for a terminal. The width is fixed, so that output is the same everywhere.
 * Control characters become spaces, so users' text cannot steer a terminal. */
#ifndef PSIM_REPORT_FORMAT_TEXT_H
#define PSIM_REPORT_FORMAT_TEXT_H

#include "report/model/report.h"

enum { PAGE_WIDTH = 100, LABEL_WIDTH = 13 };

/* For the few figures that suit themselves to it. */
typedef struct {
    int width;
    bool has_colours;
} Terminal;

void append_report(GString *page, const Report *report);

/* ---- Its parts, for figures and for --help ---- */

/* The columns that text takes. */
int text_width(const char *text);

void append_padded(GString *page, const char *text, int width, bool align_right);

/* Breaks text at spaces and ends it with a newline; the cursor starts at column `indent`, as does
 * each further line. */
void append_wrapped(GString *page, const char *text, int indent);

void append_fact(GString *page, const char *label, const char *text);
void append_table(GString *page, const Table *table);

/* A bar of `width` columns, of which a share from 0 to 1 is filled; to be freed. */
char *text_bar(double share, int width);

#endif
