/* Where a command's results go: --output, --plot and --report. */
#ifndef PSIM_CLI_RUN_OUTPUTS_H
#define PSIM_CLI_RUN_OUTPUTS_H

#include "cli/output/output_file.h"
#include "cli/settings/settings.h"
#include "report/model/report.h"

typedef struct {
    Format format;
    OutputFile *results;
    OutputFile *plot, *page; /* NULL unless they were asked for */
    bool has_header;
    GString *row;
} Outputs;

/* Before the work, so that a bad path costs no time. They must be cleared even after an error. */
bool outputs_open(Outputs *outputs, const Settings *settings, GError **error);
void outputs_clear(Outputs *outputs);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, outputs_clear)

/* Whether anything would show a report. */
bool outputs_need_report(const Outputs *outputs);

/* Each does nothing unless the format is its own. A row writes the header too, if there is none. */
void outputs_write_text(const Outputs *outputs, const Report *report);
void outputs_write_header(Outputs *outputs, const Record *record);
void outputs_write_row(Outputs *outputs, const Record *record);

/* Commits the results, and then writes the report's plot and page. The report may be NULL unless it
 * is needed. */
bool outputs_close(const Outputs *outputs, Report *report, GError **error);

/* Writes a figure to a file, and commits that. */
bool save_figure(OutputFile *file, const Figure *figure, GError **error);

/* For a command that simulates nothing: its report or its rows, to --output. */
bool save_listing(const Settings *settings, const Report *report, const GPtrArray *records,
                  GError **error);

#endif
