#include "report/format/text.h"

#include <string.h>

enum { COLUMN_GAP = 2, TABLE_INDENT = 2 };

/* ---- Lines ---- */

int text_width(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void append_spaces(GString *page, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_c(page, ' ');
}

static char *printable(const char *text)
{
    char *valid = g_utf8_make_valid(text, -1);
    for (char *at = valid; *at;) {
        char *next = g_utf8_next_char(at);
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            memset(at, ' ', (size_t)(next - at));
        at = next;
    }
    return valid;
}

void append_padded(GString *page, const char *text, int width, bool align_right)
{
    g_autofree char *shown = printable(text);
    int padding = width - text_width(shown);
    append_spaces(page, align_right ? padding : 0);
    g_string_append(page, shown);
    append_spaces(page, align_right ? 0 : padding);
}

static void end_line(GString *page)
{
    while (page->len > 0 && page->str[page->len - 1] == ' ')
        g_string_truncate(page, page->len - 1);
    g_string_append_c(page, '\n');
}

/* A number stays on the line of its unit, and of its flag. */
static int unbroken_width(char *const *word)
{
    bool is_number = g_ascii_isdigit(**word) && g_ascii_isdigit(strchr(*word, '\0')[-1]);
    bool has_unit = is_number && word[1] && g_unichar_isalpha(g_utf8_get_char(word[1]));
    bool has_value = g_str_has_prefix(*word, "--") && word[1] && g_ascii_isdigit(*word[1]);
    return text_width(*word) + (has_unit || has_value ? 1 + text_width(word[1]) : 0);
}

void append_wrapped(GString *page, const char *text, int indent)
{
    g_autofree char *shown = printable(text);
    g_auto(GStrv) words = g_strsplit(shown, " ", -1);
    int column = indent;
    for (char **word = words; *word; word++) {
        if (column > indent && column + unbroken_width(word) > PAGE_WIDTH) {
            end_line(page);
            append_spaces(page, column = indent);
        }
        if (column == indent && word > words && !**word)
            continue;
        g_string_append_c(g_string_append(page, *word), ' ');
        column += text_width(*word) + 1;
    }
    end_line(page);
}

void append_fact(GString *page, const char *label, const char *text)
{
    append_padded(page, label, LABEL_WIDTH - 1, false);
    g_string_append_c(page, ' ');
    append_wrapped(page, text, LABEL_WIDTH);
}

char *text_bar(double share, int width)
{
    GString *bar = g_string_new(NULL);
    int filled = (int)(CLAMP(share, 0, 1) * width + 0.5); /* NOLINT(bugprone-incorrect-roundings) */
    for (int i = 0; i < width; i++)
        g_string_append(bar, i < filled ? "█" : "·");
    return g_string_free(bar, false);
}

/* ---- Tables ---- */

/* To be freed. */
static char *shown_cell(const Table *table, size_t index)
{
    const char *cell = table->cells->pdata[index];
    g_autofree char *word = g_strndup(cell, strcspn(cell, " "));
    const char *short_form = g_hash_table_lookup(table->short_forms, word);
    g_autofree char *text = g_strconcat(short_form ? short_form : word, cell + strlen(word), NULL);
    return printable(text);
}

/* As many groups of columns from `first` on as fit beside the fixed ones, and at least one. */
static size_t end_of_part(const Table *table, const int *widths, size_t first)
{
    size_t count = table->columns->len, group = table->columns_in_group;
    int width = -COLUMN_GAP;
    for (size_t column = 0; group > 0 && column < count; column++) {
        if (column < table->fixed_columns || column >= first)
            width += widths[column] + COLUMN_GAP;
        if (width > PAGE_WIDTH && column >= first + group)
            return column - (column - first) % group;
    }
    return count;
}

static void append_part(GString *page, const Table *table, const int *widths, size_t first,
                        size_t end)
{
    int at = 0;
    for (guint i = 0; i < table->cells->len; i++) {
        size_t column = i % table->columns->len;
        if (column >= table->fixed_columns && (column < first || column >= end))
            continue;
        g_autofree char *cell = shown_cell(table, i);
        char alignment = table->columns->str[column];
        bool starts_row = column == (table->fixed_columns > 0 ? 0 : first);
        int gap = !starts_row ? COLUMN_GAP : table->caption ? TABLE_INDENT : 0;
        append_spaces(page, gap);
        if (alignment == 'w')
            append_wrapped(page, cell, at + gap);
        else
            append_padded(page, cell, widths[column], alignment == 'r');
        if (alignment != 'w' && column == end - 1)
            end_line(page);
        at = column == end - 1 ? 0 : at + gap + widths[column];
    }
}

void append_table(GString *page, const Table *table)
{
    size_t count = table->columns->len;
    g_autofree int *widths = g_new0(int, count);
    for (guint i = 0; i < table->cells->len; i++) {
        g_autofree char *cell = shown_cell(table, i);
        widths[i % count] = MAX(widths[i % count], text_width(cell));
    }
    if (table->caption && *table->caption)
        append_wrapped(page, table->caption, 0);
    for (size_t first = table->fixed_columns, end; first < count; first = end) {
        end = end_of_part(table, widths, first);
        append_part(page, table, widths, first, end);
        g_string_append(page, end < count ? "\n" : "");
    }
    if (table->legend->len > 0)
        append_fact(page, "columns", table->legend->str);
}

/* ---- Reports ---- */

static void append_block(GString *page, const Block *block)
{
    if (block->label)
        append_fact(page, block->label, block->text);
    else if (block->text)
        append_wrapped(page, block->text, 0);
    else if (block->table)
        append_table(page, block->table);
    else if (block->figure->append_text)
        block->figure->append_text(page, block->figure);
}

void append_report(GString *page, const Report *report)
{
    if (report->prints_titles)
        append_wrapped(page, report->title, 0);
    if (report->prints_titles && *report->subtitle)
        append_wrapped(page, report->subtitle, 0);
    for (guint i = 0; i < report->sections->len; i++) {
        const GArray *blocks = g_array_index(report->sections, Section, i).blocks;
        size_t before = page->len;
        size_t start = g_string_append(page, i > 0 || report->prints_titles ? "\n" : "")->len;
        for (guint j = 0; j < blocks->len; j++)
            append_block(page, &g_array_index(blocks, Block, j));
        if (page->len == start)
            g_string_truncate(page, before);
    }
}
