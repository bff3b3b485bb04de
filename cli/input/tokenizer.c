#include "cli/input/tokenizer.h"

/* ---- Places in the text ---- */

size_t input_line_number(const Input *input, const char *where)
{
    size_t number = 1;
    for (const char *at = input->text; at < where; at++)
        number += *at == '\n';
    return number;
}

bool input_refuse(const Input *input, const char *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!where)
        return psim_refuse(input->error, PSIM_ERROR_INPUT, "%s: %s", input->name, message);
    return psim_refuse(input->error, PSIM_ERROR_INPUT, "%s:%zu: %s", input->name,
                       input_line_number(input, where), message);
}

bool span_is_one_of(Span span, const char *words)
{
    for (size_t length; *words != '\0'; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        if (length == span_length(span) && g_ascii_strncasecmp(span.start, words, length) == 0)
            return true;
    }
    return false;
}

/* Older versions of g_str_has_prefix measure all of `text`, which may be a whole file. */
static bool starts_with(const char *text, const char *prefix)
{
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* ---- Lines ---- */

const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool is_spreadsheet_error(const char *text)
{
    static const char *const errors[] = {"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?"};
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        if (starts_with(text, errors[i]))
            return true;
    return false;
}

const char *comment_text(const char *text, Dialect dialect)
{
    while (*text == ' ' || *text == '\t')
        text++;
    if (dialect == DIALECT_LENIENT)
        return *text == '#' || *text == '%' ? text + 1 : starts_with(text, "//") ? text + 2 : NULL;
    if (*text == '#')
        return is_spreadsheet_error(text) ? NULL : text + 1;
    return starts_with(text, "``") ? text + 2 : NULL;
}

static bool is_empty_row_or_rule(const char *line)
{
    const char *first = line + strspn(line, " \t\r\f,;|\"");
    if (starts_with(first + (*first == ':'), "--") || *first == '=')
        first += strspn(first, "-=+:| \t");
    return *first == '\0' || *first == '\n';
}

static bool has_letter_or_digit(const char *line)
{
    for (; *line != '\0' && *line != '\n'; line = g_utf8_next_char(line))
        if (g_unichar_isalnum(g_utf8_get_char(line)))
            return true;
    return false;
}

static bool is_blank(const char *line, Dialect dialect)
{
    if (dialect == DIALECT_STRICT)
        return comment_text(line, dialect) || is_empty_row_or_rule(line);
    return !has_letter_or_digit(line);
}

const char *skip_blank_lines(const char *line, Dialect dialect)
{
    while (*line != '\0' && !g_ascii_isdigit(*line) && is_blank(line, dialect))
        line = next_line(line);
    return line;
}

/* It needs both spaces, so that the # of `Order #7` is text. */
static bool starts_trailing_comment(const char *text)
{
    return text[0] == ' ' && text[1] == '#' && text[2] == ' ';
}

char *line_content(const char *line)
{
    const char *comment = comment_text(line, DIALECT_LENIENT);
    const char *start = comment ? comment : line, *end = start;
    while (*end != '\0' && *end != '\n' && (comment || !starts_trailing_comment(end)))
        end++;
    return g_strndup(start, (gsize)(end - start));
}

char guess_separator(const char *line)
{
    static const char likeliest_first[] = "\t;|, ";
    const char *best = strchr(likeliest_first, SEPARATOR_SPACES);
    bool quoted = false;
    for (const char *at = line; *at != '\0' && *at != '\n' && at - line < LONGEST_HEADER; at++) {
        quoted ^= *at == '"';
        if (quoted)
            continue;
        if (starts_trailing_comment(at))
            break;
        /* A tab that only pads a cell separates nothing. */
        bool pads = *at == '\t' && (at == line || strchr(",;", at[-1]) || strchr("\n#", at[1]));
        const char *found = pads ? NULL : strchr(likeliest_first, *at);
        if (found && found < best)
            best = found;
    }
    return *best;
}

/* ---- Rows and cells ---- */

static bool is_padding(const Row *row, char c)
{
    return c == ' ' || c == '\r' || (c == '\t' && row->separator != '\t');
}

static const char *skip_padding(const Row *row, const char *at)
{
    while (is_padding(row, *at))
        at++;
    return at;
}

static inline bool ends_cell(const Row *row, const char *at)
{
    if (*at == '\0' || *at == '\n' ||
        (starts_trailing_comment(at) && row->dialect == DIALECT_STRICT))
        return true;
    if (row->separator == SEPARATOR_SPACES)
        return is_padding(row, *at);
    if (row->separator == SEPARATOR_TWO_SPACES)
        return at[0] == ' ' && at[1] == ' ';
    return *at == row->separator;
}

/* The functions below find the text inside the quotes that open a cell at `start`, and return the
 * end of the closing quote. They return NULL if the cell is not quoted. */

static const char *read_double_quotes(const char *start, Span *inside)
{
    const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;
    while (quote && quote[1] == '"') /* "" stands for one */
        quote = strchr(quote + 2, '"');
    *inside = (Span){start + 1, quote};
    return quote ? quote + 1 : NULL;
}

static const char *read_strict_quotes(const Row *row, const char *start, Span *inside)
{
    const char *end = read_double_quotes(start, inside);
    return end && (ends_cell(row, end) || ends_cell(row, skip_padding(row, end))) ? end : NULL;
}

static const char *read_lenient_quotes(const Row *row, const char *start, Span *inside)
{
    if (starts_with(start, "“")) {
        *inside = (Span){start + strlen("“"), strstr(start, "”")};
        return inside->end ? inside->end + strlen("”") : NULL;
    }
    if (*start != '\'')
        return read_double_quotes(start + (*start == '='), inside);
    /* A spreadsheet's '8 has no closing quote, so the next apostrophe may be another cell's. */
    *inside = (Span){start + 1, strchr(start + 1, '\'')};
    return inside->end && ends_cell(row, inside->end + 1) ? inside->end + 1 : NULL;
}

/* Moves past one cell. `suffix` is what follows its closing quote, as in `"1.5" us`. */
static inline void scan_cell(Row *row, Span *text, Span *suffix)
{
    const char *start = skip_padding(row, row->at);
    const char *quotes_end = row->dialect == DIALECT_STRICT ? read_strict_quotes(row, start, text)
                             : row->dialect == DIALECT_LENIENT
                                 ? read_lenient_quotes(row, start, text)
                                 : NULL;
    const char *end = quotes_end ? quotes_end : start;
    while (g_ascii_isalnum(*end) || !ends_cell(row, end))
        end++;
    *suffix = (Span){quotes_end ? quotes_end : end, end};
    if (!quotes_end) {
        *text = (Span){start, end};
        row->has_bad_quote |= *start == '"';
    }

    end = skip_padding(row, end);
    row->has_ended =
        *end == '\0' || *end == '\n' || (*end == '#' && row->dialect == DIALECT_STRICT);
    row->at = row->has_ended ? next_line(end) : end + (*end == row->separator);
}

bool row_next_cell(Row *row, Span *cell)
{
    if (row->has_ended)
        return false;
    Span suffix;
    scan_cell(row, cell, &suffix);
    while (cell->start < cell->end && is_padding(row, *cell->start))
        cell->start++;
    while (cell->start < cell->end && is_padding(row, cell->end[-1]))
        cell->end--;
    return true;
}

char *row_next_text(Row *row)
{
    if (row->has_ended)
        return NULL;
    Span text, suffix;
    scan_cell(row, &text, &suffix);
    GString *copy = g_string_new_len(text.start, text.end - text.start);
    g_string_append_len(copy, suffix.start, suffix.end - suffix.start);
    return g_strstrip(g_string_free(copy, FALSE));
}

RowShape row_shape(Row row)
{
    RowShape shape = {0};
    Span cell;
    for (size_t count = 1; row_next_cell(&row, &cell); count++) {
        if (span_length(cell) > 0) {
            shape.width = count;
            shape.filled++;
        }
    }
    shape.next_row = row.at;
    return shape;
}
