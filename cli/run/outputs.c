#include "cli/run/outputs.h"

#include "cli/output/console.h"
#include "report/format/html.h"

static bool open_if_named(OutputFile **file, const char *path, FileKind kind, GError **error)
{
    return !path || (*file = output_open_as(path, kind, error)) != NULL;
}

bool outputs_open(Outputs *outputs, const Settings *settings, GError **error)
{
    *outputs = (Outputs){settings->format, output_open(settings->output, error),
                         .row = g_string_new(NULL)};
    return outputs->results && open_if_named(&outputs->plot, settings->plot, FILE_PLOT, error) &&
           open_if_named(&outputs->page, settings->report, FILE_PAGE, error);
}

void outputs_clear(Outputs *outputs)
{
    g_clear_pointer(&outputs->page, output_free);
    g_clear_pointer(&outputs->plot, output_free);
    g_clear_pointer(&outputs->results, output_free);
    if (outputs->row)
        g_string_free(outputs->row, true);
}

bool outputs_need_report(const Outputs *outputs)
{
    return outputs->format == FORMAT_TEXT || outputs->plot || outputs->page;
}

void outputs_write_text(const Outputs *outputs, const Report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (outputs->format == FORMAT_TEXT)
        append_report(text, report);
    output_write_string(outputs->results, text);
}

void outputs_write_header(Outputs *outputs, const Record *record)
{
    if (outputs->format != FORMAT_CSV || outputs->has_header)
        return;
    outputs->has_header = true;
    append_csv_header(g_string_truncate(outputs->row, 0), record);
    output_write_string(outputs->results, outputs->row);
}

void outputs_write_row(Outputs *outputs, const Record *record)
{
    if (outputs->format == FORMAT_TEXT)
        return;
    outputs_write_header(outputs, record);
    append_row(g_string_truncate(outputs->row, 0), outputs->format, record);
    output_write_string(outputs->results, outputs->row);
}

bool save_figure(OutputFile *file, const Figure *figure, GError **error)
{
    g_autoptr(GString) svg = g_string_new(NULL);
    figure->append_svg(svg, figure);
    return output_finish(file, svg, error);
}

static bool save_page(OutputFile *file, Report *report, GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    if (!report_plot(report))
        report_fact(report, "no plot", "%s", report->why_no_plot);
    append_html(html, report, NULL);
    return output_finish(file, html, error);
}

bool outputs_close(const Outputs *outputs, Report *report, GError **error)
{
    if (!output_commit(outputs->results, error))
        return false;
    const Figure *plot = outputs->plot ? report_plot(report) : NULL;
    if (outputs->plot && !plot)
        console_note("--plot has written no file: %s", report->why_no_plot);
    return (!plot || save_figure(outputs->plot, plot, error)) &&
           (!outputs->page || save_page(outputs->page, report, error));
}

bool save_listing(const Settings *settings, const Report *report, const GPtrArray *records,
                  GError **error)
{
    g_auto(Outputs) outputs = {0};
    Settings only_results = {.format = settings->format, .output = settings->output};
    if (!outputs_open(&outputs, &only_results, error))
        return false;
    outputs_write_text(&outputs, report);
    for (guint i = 0; i < records->len; i++)
        outputs_write_row(&outputs, records->pdata[i]);
    return output_commit(outputs.results, error);
}
