#include "report/model/report.h"

#include <math.h>

/* ---- Tables ---- */

typedef struct {
    guint cell;
    double time, margin;
    const char *remark; /* interned */
} TimeCell;

Table *table_new(const char *columns)
{
    Table *table = g_new(Table, 1);
    *table = (Table){
        .columns = g_string_new(columns),
        .cells = g_ptr_array_new_with_free_func(g_free),
        .times = g_array_new(false, false, sizeof(TimeCell)),
        .short_forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .legend = g_string_new(NULL),
    };
    return table;
}

void table_free(Table *table)
{
    g_string_free(table->columns, true);
    g_ptr_array_unref(table->cells);
    g_array_unref(table->times);
    g_hash_table_unref(table->short_forms);
    g_string_free(table->legend, true);
    g_free(table);
}

void table_add_cells(Table *table, const char *const *cells)
{
    for (; *cells; cells++)
        g_ptr_array_add(table->cells, g_strdup(*cells));
}

static void spell_time(Table *table, const TimeCell *cell, PsimTime unit)
{
    bool has_margin = !isnan(cell->margin);
    g_free(table->cells->pdata[cell->cell]);
    table->cells->pdata[cell->cell] = g_strconcat(
        psim_show_time_in(cell->time, unit, 4, !has_margin).text, has_margin ? " ± " : "",
        has_margin ? psim_show_time_in(cell->margin, unit, 2, true).text : "", cell->remark, NULL);
}

static PsimTime unit_of(const Table *table)
{
    return table->most_time > 0 ? psim_common_time_unit(table->least_time, table->most_time)
                                : PSIM_SECOND;
}

void table_time_with(Table *table, double time, double margin, const char *remark)
{
    PsimTime earlier_unit = unit_of(table);
    if (time > 0 && (time < table->least_time || table->most_time == 0))
        table->least_time = time;
    table->most_time = MAX(table->most_time, time);
    TimeCell cell = {table->cells->len, time, margin, g_intern_string(remark)};
    g_array_append_val(table->times, cell);
    g_ptr_array_add(table->cells, NULL);

    PsimTime unit = unit_of(table);
    for (guint i = unit == earlier_unit ? table->times->len - 1 : 0; i < table->times->len; i++)
        spell_time(table, &g_array_index(table->times, TimeCell, i), unit);
}

void table_time(Table *table, PsimTime time)
{
    table_time_with(table, (double)time, NAN, NULL);
}

void table_column(Table *table, char alignment, const char *head)
{
    g_string_append_c(table->columns, alignment);
    table_cells(table, head);
}

/* ---- Figures ---- */

void figure_set_titles(Figure *figure, const char *title, const char *subtitle)
{
    figure->title = g_strdup(title);
    figure->subtitle = g_strdup(subtitle);
}

void figure_free(Figure *figure)
{
    if (figure->clear)
        figure->clear(figure);
    g_free(figure->title);
    g_free(figure->subtitle);
    g_free(figure);
}

/* ---- Reports ---- */

static void clear_block(void *data)
{
    Block *block = data;
    g_free(block->text);
    g_clear_pointer(&block->table, table_free);
    g_clear_pointer(&block->figure, figure_free);
}

static void clear_section(void *section)
{
    g_array_unref(((Section *)section)->blocks);
}

Report *report_new(void)
{
    Report *report = g_new0(Report, 1);
    report->why_no_plot = "these results make no picture";
    report->sections = g_array_new(false, false, sizeof(Section));
    g_array_set_clear_func(report->sections, clear_section);
    return report;
}

void report_free(Report *report)
{
    g_free(report->title);
    g_free(report->subtitle);
    g_array_unref(report->sections);
    g_free(report);
}

void report_section(Report *report, const char *heading, CardPlace place)
{
    Section section = {heading, place, g_array_new(false, false, sizeof(Block))};
    g_array_set_clear_func(section.blocks, clear_block);
    g_array_append_val(report->sections, section);
}

void report_add(Report *report, Block block)
{
    if (report->sections->len == 0)
        report_section(report, "", CARD_NARROW);
    g_array_append_val(g_array_index(report->sections, Section, report->sections->len - 1).blocks,
                       block);
}

Table *report_table(Report *report, const char *columns, const char *caption)
{
    Table *table = table_new(columns);
    table->caption = caption;
    report_add(report, (Block){.table = table});
    return table;
}

void report_figure(Report *report, Figure *figure, CardPlace place)
{
    if (!figure)
        return;
    report_section(report, "", place);
    report_add(report, (Block){.figure = figure});
}

const Figure *report_plot(const Report *report)
{
    for (guint i = 0; i < report->sections->len; i++) {
        const GArray *blocks = g_array_index(report->sections, Section, i).blocks;
        const Figure *figure = blocks->len > 0 ? g_array_index(blocks, Block, 0).figure : NULL;
        if (figure && figure->append_svg)
            return figure;
    }
    return NULL;
}

/* ---- Lists of phrases ---- */

GPtrArray *phrases_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

char *phrases_join(const GPtrArray *phrases)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < phrases->len; i++)
        g_string_append(g_string_append(text, i > 0 ? ", " : ""), phrases->pdata[i]);
    return g_string_free(text, false);
}
