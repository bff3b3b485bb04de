/* Reports as one HTML file, put together from the files of report/web. */
#ifndef PSIM_REPORT_FORMAT_HTML_H
#define PSIM_REPORT_FORMAT_HTML_H

#include "report/model/report.h"

/* What the page of a single run has besides its report. */
typedef struct {
    GString *headline, *alert; /* HTML */
    GString *run;              /* JSON for the player */
} Player;

/* `player` may be NULL. */
void append_html(GString *html, const Report *report, const Player *player);

/* <tag class="...">text</tag>, with the text escaped; the class may be NULL. */
void html_element(GString *html, const char *tag, const char *class_name, const char *text);

#endif
