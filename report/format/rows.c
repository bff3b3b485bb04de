#include "report/format/rows.h"

#include "report/format/json.h"

#include <string.h>

/* Text that a spreadsheet would take for a formula gets an apostrophe in front. A list is quoted
 * like any other cell that has a comma. */
static void append_csv_cell(GString *page, Field field)
{
    const char *text = field.value;
    if (field.kind != FIELD_TEXT && *text != '[') {
        g_string_append_len(page, text, (gssize)field.length);
        return;
    }
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    bool quoted = strpbrk(text, "\",;\t\r\n") != NULL;
    char first = text[strspn(text, " ")];
    if (quoted)
        g_string_append_c(page, '"');
    if (first && strchr("=+-@\t\r", first))
        g_string_append_c(page, '\'');
    for (const char *at = mended ? mended : text; *at; at++) {
        if (*at == '"')
            g_string_append_c(page, '"');
        g_string_append_c(page, *at);
    }
    if (quoted)
        g_string_append_c(page, '"');
}

static void append_csv_line(GString *page, const Record *record, bool is_header)
{
    size_t count = 0;
    for (int pass = 0, passes = 1; pass < passes; pass++) {
        for (Field field = {0}; record_next(record, &field);) {
            passes = field.is_appended ? 2 : passes;
            if (field.is_appended != (pass == 1))
                continue;
            if (count++ > 0)
                g_string_append_c(page, ',');
            if (is_header)
                g_string_append(page, field.name);
            else if (field.kind != FIELD_NULL)
                append_csv_cell(page, field);
        }
    }
    g_string_append_c(page, '\n');
}

void append_csv_header(GString *page, const Record *record)
{
    append_csv_line(page, record, true);
}

void append_row(GString *page, Format format, const Record *record)
{
    if (format == FORMAT_JSON) {
        json_open(page, NULL, '{');
        json_fields(page, record);
        json_close(page, '}');
        g_string_append_c(page, '\n');
        return;
    }
    append_csv_line(page, record, false);
}
