/* What psim tells people, as data: sections of facts, paragraphs, tables and figures. All text in
 * it is plain. A terminal parts the sections by blank lines, and a page makes cards of them. */
#ifndef PSIM_REPORT_MODEL_REPORT_H
#define PSIM_REPORT_MODEL_REPORT_H

#include "sim/units.h"

#include <glib.h>
#include <stdbool.h>

/* ---- Tables ---- */

typedef struct {
    GString *columns; /* l or r for each one's alignment; a last column of w is wrapped */
    GPtrArray *cells; /* row by row; on a page, the first row is the head */
    GArray *times;    /* of its cells from table_time, which share a unit */
    double least_time, most_time;

    /* The rest is for a terminal. A table with a caption, even an empty one, is indented. */
    const char *caption;

    /* If it is too wide, it is cut between groups of so many columns, and each part starts with the
     * fixed columns. 0: it is never cut. */
    size_t fixed_columns, columns_in_group;

    GHashTable *short_forms; /* for the first word of a cell; it owns its keys and values */
    GString *legend;         /* of the short forms; may be empty */
} Table;

Table *table_new(const char *columns);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

#define table_cell(table, ...) g_ptr_array_add((table)->cells, g_strdup_printf(__VA_ARGS__))

/* Takes plain texts. */
#define table_cells(table, ...) table_add_cells(table, (const char *[]){__VA_ARGS__, NULL})
void table_add_cells(Table *table, const char *const *cells);

/* A time to four digits, in the one unit of all the table's times. The second has a margin of error
 * unless that is NAN, and a remark after it unless that is NULL. */
void table_time(Table *table, PsimTime time);
void table_time_with(Table *table, double time, double margin, const char *remark);

/* Adds a column and its head, before any other cell. */
void table_column(Table *table, char alignment, const char *head);

/* ---- Figures ---- */

/* The first member of each kind of figure. Any of its functions may be NULL. */
typedef struct Figure Figure;
struct Figure {
    void (*append_text)(GString *page, const Figure *figure);
    void (*append_svg)(GString *svg, const Figure *figure);
    void (*clear)(Figure *figure);
    char *title, *subtitle;
    bool is_narrow; /* its SVG is laid out for a phone, and not for a slide */
};

/* Copies both. */
void figure_set_titles(Figure *figure, const char *title, const char *subtitle);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

/* ---- Reports ---- */

/* It has one of a text, a table and a figure. */
typedef struct {
    const char *label; /* makes the text a fact; "" goes on from the fact before */
    char *text;
    Table *table;
    Figure *figure;
} Block;

/* Where a section's card goes on a page. */
typedef enum { CARD_NARROW, CARD_WIDE, CARD_WIDE_AND_FIRST } CardPlace;

typedef struct {
    const char *heading; /* of its card; may be empty. NULL shares the card of the section before */
    CardPlace place;
    GArray *blocks;
} Section;

typedef struct {
    char *title, *subtitle; /* of its page */
    bool prints_titles;     /* in a terminal too */
    GArray *sections;
    const char *why_no_plot;
} Report;

Report *report_new(void);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Headings and labels must outlive the report. A section that stays empty is not shown. */
void report_section(Report *report, const char *heading, CardPlace place);

/* Adds to the last section, and takes over what the block holds. */
void report_add(Report *report, Block block);

#define report_fact(report, name, ...)                                                             \
    report_add(report, (Block){.label = (name), .text = g_strdup_printf(__VA_ARGS__)})
#define report_paragraph(report, ...) report_fact(report, NULL, __VA_ARGS__)

/* Adds an empty table, for the caller to fill in. */
Table *report_table(Report *report, const char *columns, const char *caption);

/* Adds a section that holds only the figure, or nothing if that is NULL. */
void report_figure(Report *report, Figure *figure, CardPlace place);

/* The first figure that can be drawn as SVG, or NULL. */
const Figure *report_plot(const Report *report);

/* ---- Lists of phrases ---- */

GPtrArray *phrases_new(void);
#define phrases_add(phrases, ...) g_ptr_array_add(phrases, g_strdup_printf(__VA_ARGS__))

/* With commas between them; to be freed. */
char *phrases_join(const GPtrArray *phrases);

#endif
