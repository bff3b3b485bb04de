#include "cli/input/timings/rows.h"

#include <string.h>

enum { LINES_TO_JUDGE_BY = 500 };

/* ---- Cutting a line ---- */

static const char *closing_quote(const char *at)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"=\"", "\""}, {"'", "'"}, {"“", "”"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_str_has_prefix(at, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

/* Appends the quoted text at `at`, if there is any, and returns what follows it. */
static const char *take_quoted(const char *at, const char *separators, GString *cell)
{
    const char *quote = closing_quote(at);
    if (!quote)
        return at;
    const char *start = at + (*at == '=') + strlen(quote), *end = strstr(start, quote);
    while (end && *quote == '"' && end[1] == '"')
        end = strchr(end + 2, '"');
    /* An apostrophe that opens a cell need not be closed within it. */
    if (!end || (*quote == '\'' && end[1] && !strchr(separators, end[1])))
        return at;
    g_string_append_len(cell, start, end - start);
    return end + strlen(quote);
}

/* Between spaces, "20 us" is one cell, and so is "Latency (us)". */
static bool belongs_to(const char *word, const char *before)
{
    double scale;
    if (*word == '(' || *word == '[')
        return true;
    Role role = role_of_unit(word, &scale);
    return role != ROLE_NONE && g_ascii_isdigit(before[strlen(before) - 1]);
}

static GPtrArray *cut(const char *line, char separator)
{
    bool by_spaces = separator == ' ';
    const char separators[] = {separator, by_spaces ? '\t' : '\0', '\0'};
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = line; cells->len < MOST_COLUMNS; at++) {
        GString *cell = g_string_new(NULL);
        at = take_quoted(at + strspn(at, separator == '\t' ? " " : " \t"), separators, cell);
        size_t length = strcspn(at, separators);
        g_autofree char *text = g_string_free(g_string_append_len(cell, at, (gssize)length), false);
        g_strstrip(text);
        const char *before = cells->len > 0 ? cells->pdata[cells->len - 1] : "";
        if (by_spaces && *before && strlen(before) < MOST_COLUMNS && belongs_to(text, before)) {
            g_autofree char *start = g_ptr_array_steal_index(cells, cells->len - 1);
            g_ptr_array_add(cells, g_strconcat(start, " ", text, NULL));
        } else {
            g_ptr_array_add(cells, g_steal_pointer(&text));
        }
        at += length;
        if (!*at)
            break;
    }
    while (cells->len > 0 && !*(const char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (gint)cells->len - 1);
    return cells;
}

/* ---- Rows ---- */

static const char *without_comment_sign(const char *line)
{
    const char *start = line + strspn(line, " \t");
    return *start == '#' || *start == '%'  ? start + 1
           : g_str_has_prefix(start, "//") ? start + 2
                                           : line;
}

static Row read_row(const char *line, char separator, GStringChunk *texts)
{
    const char *start = without_comment_sign(line);
    const char *remark = start == line ? strstr(line, " # ") : NULL;
    g_autofree char *content = g_strndup(start, remark ? (size_t)(remark - start) : strlen(start));
    g_autoptr(GPtrArray) cells = cut(content, separator);
    Row row = {line, 0, start != line, false, g_new(Entry, cells->len), cells->len, 0};
    for (guint i = 0; i < cells->len; i++) {
        row.entries[i] = entry_read(g_string_chunk_insert(texts, cells->pdata[i]));
        row.numbers += row.entries[i].kind == ENTRY_NUMBER;
    }
    return row;
}

static bool says_anything(const char *line)
{
    for (const char *at = line; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            return true;
    return false;
}

static Rows split_by(const char *text, char separator, size_t most)
{
    Rows rows = {.separator = separator, .texts = g_string_chunk_new(1 << 12)};
    GArray *found = g_array_sized_new(false, false, sizeof(Row), 1); /* so that it is not NULL */
    for (size_t number = 1; *text && found->len < most; number++) {
        size_t length = strcspn(text, "\n");
        const char *line = g_string_chunk_insert_len(rows.texts, text, (gssize)length);
        text += length + (text[length] == '\n');
        if (!says_anything(line))
            continue;
        Row row = read_row(line, separator, rows.texts);
        row.line = number;
        g_array_append_val(found, row);
    }
    rows.count = found->len;
    rows.rows = (Row *)(void *)g_array_free(found, false);
    return rows;
}

Rows rows_split(const char *text)
{
    /* The comma comes last, as it may also be inside a number. */
    char best = ',';
    size_t best_score = 0;
    for (const char *separator = "\t;| ,"; *separator; separator++) {
        g_auto(Rows) sample = split_by(text, *separator, LINES_TO_JUDGE_BY);
        size_t score = 0;
        for (const Row *row = sample.rows; row < sample.rows + sample.count; row++)
            score +=
                row_may_be_data(row) ? 1 + (2 * row->numbers > row->count || *separator != ' ') : 0;
        if (score > best_score + best_score / 2) {
            best = *separator;
            best_score = score;
        }
    }
    return split_by(text, best, G_MAXINT);
}

void rows_clear(Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        g_free(rows->rows[i].entries);
    g_free(rows->rows);
    g_clear_pointer(&rows->texts, g_string_chunk_free);
}

const Entry *row_entry(const Row *row, size_t column)
{
    static const Entry empty = {.text = ""};
    return column < row->count ? &row->entries[column] : &empty;
}

GStrv row_as_names(const Rows *rows, const Row *row, size_t columns)
{
    g_autofree char *line = g_strstrip(g_strdup(without_comment_sign(row->text)));
    if (rows->separator == ' ' && row->count != columns) {
        /* Names with spaces in them have wider gaps between them. */
        GStrv names = g_regex_split_simple("[ \t]{2,}|\t", line, 0, 0);
        if (g_strv_length(names) == columns)
            return names;
        g_strfreev(names);
    }
    if (rows->separator == ' ' ? row->count != columns : row->count < 2)
        return NULL;
    GStrv names = g_new0(char *, MAX(columns, row->count) + 1);
    for (size_t i = 0; i < MAX(columns, row->count); i++)
        names[i] = g_strdup(row_entry(row, i)->text);
    return names;
}
