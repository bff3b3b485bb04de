/* Tells titles and the header from the data, and reads the keys in one column of a table. */
#include "cli/input/keys/keys.h"

static Row row_of(const char *line)
{
    return row_at(line, guess_separator(line));
}

static const char *skip_to_row(const char *line)
{
    return skip_blank_lines(line, DIALECT_STRICT);
}

/* ---- Finding the header ---- */

typedef enum {
    EMPTY,
    WORD,
    STARTS_AS_NUMBER, /* 12a, 2024-01-05 */
    NUMBER,           /* or a faulty one, which must not be skipped as a title: l2, $5, NaN */
} Appearance;

static bool marks_missing_value(const char *text)
{
    return (*text == '#' && !comment_text(text, DIALECT_STRICT)) ||
           span_is_one_of(span_of(text), "nan|na|n/a|null|none|inf|-inf");
}

static Appearance appearance_of(Span cell)
{
    char plain[sizeof(Excerpt)];
    if (span_length(cell) == 0)
        return EMPTY;
    plain_text(span_excerpt(cell).text, plain, sizeof plain);
    const char *text = plain + strspn(plain, "?$+-.'\"([{= ");
    bool has_digit = strpbrk(text, "0123456789") != NULL;
    bool only_digits = text[strspn(text, "0123456789OolI.,_'\" )]}")] == '\0';
    if ((has_digit && only_digits) || marks_missing_value(plain))
        return NUMBER;
    return g_ascii_isdigit(*text) ? STARTS_AS_NUMBER : WORD;
}

/* Whether a row is data. A title such as `Keys for lab 3` opens with a word, and its numbers are
 * few and apart. */
static bool holds_numbers(Row row)
{
    size_t words = 0, numbers = 0;
    Appearance previous = EMPTY;
    for (Span cell; row_next_cell(&row, &cell);) {
        Appearance look = appearance_of(cell);
        if (look == NUMBER && (previous == NUMBER || row.separator != SEPARATOR_SPACES))
            return true;
        if (words == 0 && (look == NUMBER || look == STARTS_AS_NUMBER))
            return true;
        numbers += look == NUMBER;
        words += look == WORD || look == STARTS_AS_NUMBER;
        previous = look;
    }
    return numbers > 0 && numbers >= words;
}

/* A header may hold numbers, as `id,2023,2024` does above `7,40,41`. */
static bool names_columns_by_number(Row row)
{
    RowShape shape = row_shape(row);
    Row below = row_at(skip_to_row(shape.next_row), row.separator);
    Span name, value;
    return row.separator != SEPARATOR_SPACES && row_shape(below).width == shape.width &&
           row_next_cell(&row, &name) && appearance_of(name) == WORD &&
           row_next_cell(&below, &value) && appearance_of(value) == NUMBER;
}

static bool starts_with_number(Row row)
{
    Span cell;
    return row_next_cell(&row, &cell) && appearance_of(cell) == NUMBER;
}

static bool is_total(Span cell)
{
    cell.end -= span_length(cell) > 0 && cell.end[-1] == ':';
    return span_is_one_of(cell, "total|totals|grand total|sum|mean|average");
}

/* Whether a line that starts with # has the form of a row, as `#1001,40` and `#ff0000,40` have. */
static bool is_marked_row(Row row, size_t width, size_t column)
{
    if (row.at[0] != '#' || strchr("# \t\n", row.at[1]) || column < 2)
        return false;
    row.at++;
    const char *after_digits = row.at + strspn(row.at, "0123456789");
    if (after_digits > row.at && row.separator != SEPARATOR_SPACES &&
        *after_digits == row.separator && after_digits[1] != ' ')
        return true; /* even if its key is faulty */
    Span cell;
    if (row_shape(row).width != width || !row_next_cell(&row, &cell) || is_total(cell))
        return false;
    while (row_next_cell(&row, &cell))
        if (appearance_of(cell) >= STARTS_AS_NUMBER)
            return true;
    return false;
}

/* Like skip_to_row, but it stops at such a line. */
static const char *skip_to_table_row(const char *line, char separator, size_t width, size_t column)
{
    const char *unmarked = skip_to_row(line);
    while (line < unmarked && !is_marked_row(row_at(line, separator), width, column))
        line = next_line(line);
    return line;
}

/* The sections of the text, if `line` is its header. */
static Sections sections_under(const char *line)
{
    Sections sections = {.header = row_of(line)};
    RowShape names = row_shape(sections.header);
    const char *first = skip_to_row(names.next_row);
    if (*first == '\0') /* every row may start with # */
        first =
            skip_to_table_row(names.next_row, sections.header.separator, names.width, names.width);
    sections.data = row_at(first, sections.header.separator);
    size_t width = row_shape(sections.data).width;

    if (sections.header.separator == SEPARATOR_SPACES) {
        /* The names may have single spaces in them. */
        Row wide = row_at(line, SEPARATOR_TWO_SPACES);
        if (width != names.width && width == row_shape(wide).width)
            sections.header = wide;
        sections.is_table = width > 1 && width == row_shape(sections.header).width &&
                            !strchr(",;", guess_separator(first));
    } else if (width > 1) {
        sections.is_table = names.width > 1;
    } else {
        /* The rows may have another separator than the header. */
        Row own = row_of(first);
        sections.is_table = names.width > 1 && (own.separator == sections.header.separator ||
                                                row_shape(own).width == names.width);
        sections.data = own;
    }
    if (!sections.is_table) {
        /* The header is then one name, even if it has spaces or commas in it. */
        sections.data = row_of(first);
        if (names.filled > 1 || sections.header.separator == SEPARATOR_SPACES)
            sections.header.separator = SEPARATOR_NONE;
    }
    return sections;
}

/* Text right under a line of the same shape is a row with something wrong, not a second header. */
static bool is_row_under(Row header, const char *line)
{
    RowShape names = row_shape(header);
    return line == names.next_row && guess_separator(line) == header.separator &&
           row_shape(row_at(line, header.separator)).filled == names.filled;
}

Sections find_key_sections(const char *text)
{
    enum { MOST_TITLE_LINES = 100 };
    if (g_ascii_strncasecmp(text, "sep=", 4) == 0) /* a hint to Excel */
        text = next_line(text);
    const char *header = NULL, *line = skip_to_row(text);
    for (int count = 0; *line != '\0' && count < MOST_TITLE_LINES; count++) {
        const char *list = find_pasted_list(line);
        if (list && (list == line || !header || !sections_under(header).is_table))
            return (Sections){.data = row_at(list, ',')};
        Row row = row_of(line);
        if (header && is_row_under(row_of(header), line))
            break;
        if (holds_numbers(row) && !names_columns_by_number(row))
            break;
        header = line;
        line = skip_to_row(row_shape(row).next_row);
    }
    return header ? sections_under(header) : (Sections){.data = row_of(line)};
}

/* ---- Choosing the column, which counts from 1 ---- */

static char *folded(Span name)
{
    g_autofree char *valid = g_utf8_make_valid(name.start, (gssize)span_length(name));
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_strstrip(g_strdelimit(g_utf8_normalize(lower, -1, G_NORMALIZE_ALL), "_-\n'", ' '));
}

/* Returns how many columns have that name, and finds the last. Letter case and the like are
 * ignored unless some column has exactly that name. */
static size_t find_name(Row header, const char *name, size_t *column)
{
    g_autofree char *wanted = folded(span_of(name));
    size_t exact = 0, loose = 0;
    Span cell;
    for (size_t number = 1; header.at && row_next_cell(&header, &cell); number++) {
        g_autofree char *candidate = folded(cell);
        bool same = span_length(cell) == strlen(name) && !strncmp(cell.start, name, strlen(name));
        if (same || (exact == 0 && strcmp(candidate, wanted) == 0)) {
            *column = number;
            exact += same;
            loose++;
        }
    }
    return exact > 0 ? exact : loose;
}

static char *list_names(Row header)
{
    enum { MOST_NAMES = 30 };
    GString *names = g_string_new(NULL);
    Span cell;
    for (int count = 0; count <= MOST_NAMES && row_next_cell(&header, &cell); count++)
        if (span_length(cell) > 0)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   count < MOST_NAMES ? span_excerpt(cell).text : "...");
    return g_string_free(names, FALSE);
}

/* Finds a header by a name in it, though it looks like data or, as NumPy's does, a comment. */
static bool find_header_with(const char *text, const char *name, Sections *sections)
{
    enum { LINES_SEARCHED = 100 };
    for (int count = 0; *text != '\0' && count < LINES_SEARCHED; count++, text = next_line(text)) {
        if (next_line(text) - text > LONGEST_HEADER)
            break;
        Sections candidate = sections_under(text + (text[0] == '#' && !strchr(",;\t", text[1])));
        size_t column;
        if (find_name(candidate.header, name, &column) > 0) {
            *sections = candidate;
            return true;
        }
    }
    return false;
}

static size_t table_width(const Sections *sections)
{
    return row_shape(sections->is_table ? sections->header : sections->data).width;
}

static bool choose_column(const Input *input, Sections *sections, const char *name, size_t *column)
{
    guint64 number = 0;
    bool is_number = g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT64, &number, NULL);
    size_t matches = find_name(sections->header, name, column), width = table_width(sections);
    if (matches == 0 && number >= 1 && number <= width) {
        *column = number;
        return true;
    }
    /* A number that is out of range is a mistake, even if some row of keys holds it. */
    if (matches == 0 && !is_number && find_header_with(input->text, name, sections))
        matches = find_name(sections->header, name, column);
    if (matches == 1) {
        /* Under a single name, 1,234 is one key and not two columns. */
        if (!sections->is_table && sections->header.separator == SEPARATOR_NONE)
            sections->data.separator = SEPARATOR_NONE;
        return true;
    }

    if (!sections->header.at)
        return input_refuse(input, sections->data.at,
                            "there is no column '%s' and no header: give --column a number "
                            "from 1 to %zu",
                            excerpt(name, -1).text, width);
    g_autofree char *names = list_names(sections->header);
    return input_refuse(input, sections->header.at,
                        "there is %s column '%s' among %s: give --column a name or a number "
                        "from 1 to %zu",
                        matches > 1 ? "more than one" : "no", excerpt(name, -1).text, names, width);
}

/* The row numbers that pandas and R write have no name. */
static bool only_named_column(const Input *input, Row header, size_t *column)
{
    RowShape shape = row_shape(header);
    *column = shape.width;
    if (shape.filled == 1)
        return true;
    g_autofree char *names = list_names(header);
    return input_refuse(input, header.at,
                        "the table has several columns (%s): pick the keys with --column "
                        "NAME, or put # before this line if every number is a key",
                        names);
}

/* ---- Headers of years ---- */

static void note(const KeyReader *reader, const char *line, const char *text)
{
    if (reader->notes)
        g_ptr_array_add(reader->notes,
                        g_strdup_printf("%s:%zu: %s", reader->input.name,
                                        input_line_number(&reader->input, line), text));
}

static bool is_year(Span cell)
{
    return span_length(cell) == 4 &&
           g_regex_match_simple("^(19|20)\\d\\d$", span_excerpt(cell).text, 0, 0);
}

/* How many years a row has; 0 if it has other numbers too. */
static size_t count_years(Row row)
{
    size_t years = 0;
    for (Span cell; row_next_cell(&row, &cell);) {
        if (is_year(cell))
            years++;
        else if (appearance_of(cell) == NUMBER)
            return 0;
    }
    return years;
}

/* `country,2023,2024` looks like data. It is a header if --column names one of its years, or if it
 * has several and the row below has not. One year may as well be a key. */
static void find_header_of_years(const KeyReader *reader, Sections *sections, const char *column)
{
    Row first = sections->data;
    size_t years = sections->is_table ? 0 : count_years(first), place;
    Sections below = years > 0 ? sections_under(first.at) : *sections;
    if (years == 0 || !below.is_table)
        return;
    if (is_year(span_of(column)) && find_name(first, column, &place) > 0) {
        *sections = below;
    } else if (count_years(below.data) == 0 && years > 1) {
        *sections = below;
        note(reader, first.at,
             "these years are taken as the header; if they are keys, put a header above them");
    } else if (count_years(below.data) == 0) {
        note(reader, first.at,
             "this line is taken as a row; if it is the header, give its year to --column");
    }
}

/* ---- Reading the column ---- */

static bool read_row(KeyReader *reader, Row *row, size_t column, size_t width, bool may_be_short)
{
    const char *start = row->at;
    Span cell, label = {start, start}, key = label;
    size_t cells = 0, number = 1; /* `cells` leaves out empty ones at the end */
    for (; row_next_cell(row, &cell); number++) {
        if (number == column)
            key = cell;
        if (span_length(cell) > 0 && cells == 0)
            label = cell;
        if (span_length(cell) > 0)
            cells = number;
    }
    if (row->has_bad_quote)
        return input_refuse(&reader->input, start,
                            "a quoted field does not end at a separator: close it, and write "
                            "\"\" for a quote inside it");
    if (cells > width || (number <= width && !may_be_short))
        return input_refuse(&reader->input, start,
                            "the row has %zu field%s where the table has %zu: fill in empty "
                            "ones, and put quotes around any that hold a separator",
                            cells, cells == 1 ? "" : "s", width);
    if (span_length(key) == 0)
        return input_refuse(&reader->input, start,
                            "the row has no key in column %zu: fill it in or remove the row",
                            column);
    if (label.start != key.start && !g_ascii_isdigit(*label.start) && is_total(label) &&
        *skip_to_row(row->at) == '\0')
        return input_refuse(&reader->input, start,
                            "the last row, '%s', seems to sum up the others: put # before it, "
                            "or rename it if it holds a key",
                            span_excerpt(label).text);
    return key_reader_add(reader, key);
}

bool read_key_column(KeyReader *reader, Sections sections, const char *column)
{
    size_t number = 0;
    if (column)
        find_header_of_years(reader, &sections, column);
    if (column ? !choose_column(&reader->input, &sections, column, &number)
               : !only_named_column(&reader->input, sections.header, &number))
        return false;
    size_t width = table_width(&sections);
    /* Between spaces, a short row does not show which cell it lacks. Without a header, it suggests
     * that the 1,234 of another row is one number. */
    bool rows_may_be_short = sections.is_table && sections.data.separator != SEPARATOR_SPACES;
    /* Among numbered rows, #7 has been commented out. Among named ones, it is a name. */
    bool are_all_marked = is_marked_row(sections.data, width, number);
    bool are_numbered = !are_all_marked && starts_with_number(sections.data);
    bool has_noted = false;
    const char *line =
        sections.header.at ? row_shape(sections.header).next_row : reader->input.text;
    char separator = sections.data.separator;
    while (*(line = skip_to_table_row(line, separator, width, number)) != '\0') {
        Row row = row_at(line, separator);
        bool is_marked = is_marked_row(row, width, number);
        if (is_marked && !has_noted)
            note(reader, line,
                 are_numbered ? "rows that start with # are left out; to keep one, put quotes "
                                "around its first cell"
                              : "rows that start with # are read too; to leave one out, put a "
                                "space after the #");
        has_noted |= is_marked;
        if (is_marked ? are_numbered : line < sections.data.at) {
            row.at = next_line(line);
        } else if (!read_row(reader, &row, number, width, rows_may_be_short)) {
            if (!is_marked || are_all_marked)
                return false;
            /* Errors tell people to put # before a faulty row. */
            g_clear_error(reader->input.error);
            note(reader, line, "this row starts with # and has no valid key, so it is left out");
            row.at = next_line(line);
        }
        line = row.at;
    }
    return true;
}
