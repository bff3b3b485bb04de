#include "cli/input/timings/table.h"

enum { MOST_COLUMNS = 200, LINES_TO_LOOK_BACK = 20, MOST_TITLES_WITH_NUMBERS = 2 };

/* ---- Lines of cells ---- */

/* Between spaces, "20 us" is one cell, and so is "Latency (us)". */
static bool is_unit_of(const char *word, const char *before)
{
    enum { LONGEST_CELL = 200 };
    size_t length = strlen(before);
    double scale;
    return length > 0 && length < LONGEST_CELL &&
           (*word == '(' || *word == '[' ||
            (g_ascii_isdigit(before[length - 1]) && role_of_unit(word, &scale) != ROLE_NONE));
}

static Line read_line(const TimingTable *table, const char *start)
{
    const char *texts[MOST_COLUMNS];
    size_t width = 0;
    g_autofree char *content = line_content(start);
    Row row = {content, table->separator, .dialect = DIALECT_LENIENT};
    while (!row.has_ended && width < MOST_COLUMNS) {
        g_autofree char *text = row_next_text(&row), *joined = NULL;
        if (row.separator == SEPARATOR_SPACES && width > 0 && is_unit_of(text, texts[width - 1]))
            joined = g_strconcat(texts[--width], " ", text, NULL);
        texts[width++] = g_string_chunk_insert(table->strings, joined ? joined : text);
    }
    while (width > 0 && *texts[width - 1] == '\0')
        width--;

    Line line = {
        .start = start,
        .text = g_string_chunk_insert_len(table->strings, start, (gssize)strcspn(start, "\n")),
        .cells = g_new(Cell, width),
        .width = width,
        .is_comment = comment_text(start, DIALECT_LENIENT) != NULL,
    };
    for (size_t i = 0; i < width; i++) {
        line.cells[i] = cell_read(texts[i]);
        line.numbers += line.cells[i].kind == CELL_NUMBER;
    }
    return line;
}

static TimingTable split_lines(Input input, char separator, size_t most)
{
    TimingTable table = {input, separator, .strings = g_string_chunk_new(1 << 12),
                         .body = g_ptr_array_new()};
    GArray *lines = g_array_sized_new(false, false, sizeof(Line), 1); /* so that it is not NULL */
    for (const char *at = skip_blank_lines(input.text, DIALECT_LENIENT); *at && lines->len < most;
         at = skip_blank_lines(next_line(at), DIALECT_LENIENT)) {
        Line line = read_line(&table, at);
        g_array_append_val(lines, line);
    }
    size_t count = lines->len;
    table.lines = (Line *)(void *)g_array_free(lines, false);
    table.end = table.lines + count;
    return table;
}

void timing_table_clear(TimingTable *table)
{
    for (Line *line = table->lines; line < table->end; line++)
        g_free(line->cells);
    g_free(table->lines);
    g_string_chunk_free(table->strings);
    g_ptr_array_unref(table->body);
    g_strfreev(table->names);
}

const Cell *line_cell(const Line *line, size_t column)
{
    static const Cell empty = {.text = ""};
    return column < line->width ? &line->cells[column] : &empty;
}

static bool may_be_data(const Line *line)
{
    return !line->is_comment && line->numbers >= 2;
}

/* The separator that gives the most lines of numbers. A later one must do much better than those
 * before it, and the comma is last because it may also be inside a number. */
static char choose_separator(Input input)
{
    enum { LINES_TO_JUDGE_BY = 500 };
    char best = ',';
    size_t best_score = 0;
    for (const char *separator = "\t;| ,"; *separator; separator++) {
        TimingTable sample = split_lines(input, *separator, LINES_TO_JUDGE_BY);
        size_t score = 0;
        for (const Line *line = sample.lines; line < sample.end; line++) {
            bool may_be_prose = *separator == SEPARATOR_SPACES && 2 * line->numbers <= line->width;
            score += !may_be_data(line) ? 0 : may_be_prose ? 1 : 2;
        }
        timing_table_clear(&sample);
        if (score > best_score + best_score / 2) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

/* ---- The header and the body ---- */

static Line *find_typical_line(const TimingTable *table)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    typedef struct {
        Line *first;
        size_t count;
    } Tally;
    Tally best = {0};
    for (Line *line = table->lines; line < table->end; line++) {
        if (!may_be_data(line))
            continue;
        char form[MOST_COLUMNS + 1] = {0};
        for (size_t i = 0; i < line->width; i++)
            form[i] = line->cells[i].kind == CELL_NUMBER ? 'n' : '-';
        Tally *tally = g_hash_table_lookup(tallies, form);
        if (!tally)
            g_hash_table_insert(tallies, g_strdup(form),
                                tally = g_memdup2(&(Tally){line, 0}, sizeof *tally));
        if (++tally->count > best.count)
            best = *tally;
    }
    return best.first;
}

static Line *find_last_numbers(const TimingTable *table)
{
    Line *last = NULL;
    for (Line *line = table->lines; line < table->end; line++)
        if (!line->is_comment && line->numbers > 0 && line->numbers == line->width)
            last = line;
    return last;
}

/* Whether it has a number where the typical line has its first. */
static bool starts_like(const Line *line, const Line *typical)
{
    size_t first = 0;
    while (typical->cells[first].kind != CELL_NUMBER)
        first++;
    return !line->is_comment && line_cell(line, first)->kind == CELL_NUMBER;
}

/* Names with spaces in them have tabs or several spaces between them. NULL if they are not so many
 * as the columns. */
static GStrv split_at_wide_gaps(const Line *line, size_t columns)
{
    const char *comment = comment_text(line->text, DIALECT_LENIENT);
    g_autoptr(GString) text = g_string_new(comment ? comment : line->text);
    g_string_replace(text, "\t", "  ", 0);
    Row row = {g_strstrip(text->str), SEPARATOR_TWO_SPACES, .dialect = DIALECT_VERBATIM};
    if (row_shape(row).width != columns)
        return NULL;
    GStrv names = g_new0(char *, columns + 1);
    for (size_t i = 0; i < columns; i++)
        names[i] = row_next_text(&row);
    return names;
}

/* The line as the names of the columns, or NULL if it has another number of them. */
static GStrv names_in(const TimingTable *table, const Line *line)
{
    size_t columns = table->typical->width;
    if (table->separator == SEPARATOR_SPACES && line->width != columns)
        return split_at_wide_gaps(line, columns);
    if (line->width < 2)
        return NULL;
    GStrv names = g_new0(char *, MAX(columns, line->width) + 1);
    for (size_t i = 0; i < MAX(columns, line->width); i++)
        names[i] = g_strdup(line_cell(line, i)->text);
    return names;
}

/* The names in a header, which must name a size, a time or a rate; NULL for any other line. */
static GStrv header_names(const TimingTable *table, const Line *line)
{
    g_auto(GStrv) names = line->numbers < 2 ? names_in(table, line) : NULL;
    for (char **name = names; name && *name; name++)
        if (heading_read(*name).role != ROLE_NONE && cell_read(*name).kind != CELL_NUMBER)
            return g_steal_pointer(&names);
    return NULL;
}

static bool holds_only_units(const GStrv names)
{
    double scale;
    for (char *const *name = names; *name; name++) {
        g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(*name), "()[]-", ' '));
        if (*bare && role_of_unit(bare, &scale) == ROLE_NONE)
            return false;
    }
    return true;
}

/* Between spaces, a line of units leaves out the columns that have none. Each unit goes to the next
 * name of its kind. */
static void add_sparse_units(GStrv names, const Line *line)
{
    g_auto(GStrv) words = g_strsplit_set(line->text, "#%()[] \t", -1);
    for (char **word = words; *word; word++) {
        double scale;
        Role role = **word ? role_of_unit(*word, &scale) : ROLE_NONE;
        for (char **name = names; role != ROLE_NONE && *name; name++) {
            Heading heading = heading_read(*name);
            if (heading.role != role || heading.scale > 0)
                continue;
            g_autofree char *bare = *name;
            *name = g_strdup_printf("%s (%s)", bare, *word);
            break;
        }
    }
}

/* Takes the nearest header above the `first` line of numbers, or else the text right above it. */
static void find_names(TimingTable *table, const Line *first)
{
    const Line *top = table->lines, *line = first;
    while (line > top && first - line < LINES_TO_LOOK_BACK && !table->names)
        table->names = header_names(table, --line);
    if (!table->names && first > top && !first[-1].is_comment && first[-1].numbers == 0)
        table->names = names_in(table, first - 1);
    if (table->names && line + 1 < first &&
        g_regex_match_simple("^[#%\\s]*([(\\[][^\\s()]+[)\\]]\\s*)+$", line[1].text, 0, 0))
        add_sparse_units(table->names, line + 1);
    if (!table->names || line == top || !holds_only_units(table->names))
        return;
    /* The units have a line of their own, under the names. */
    g_auto(GStrv) above = header_names(table, line - 1);
    for (size_t i = 0; above && above[i] && table->names[i]; i++) {
        g_autofree char *unit = table->names[i];
        table->names[i] = g_strstrip(g_strconcat(above[i], " ", unit, NULL));
    }
}

static bool check_width(const TimingTable *table, const Line *line)
{
    size_t usual = table->typical->width;
    bool by_spaces = table->separator == SEPARATOR_SPACES;
    size_t most = table->names ? g_strv_length(table->names) : usual;
    size_t used = line->width;
    while (used > most && line->cells[used - 1].kind != CELL_NUMBER) /* a remark */
        used--;
    return (used <= most && (!by_spaces || used == usual)) ||
           input_refuse(&table->input, line->start,
                        "this line has %zu cells, and others have %zu: mend it or remove it",
                        line->width, usual);
}

/* The output of several runs may follow one another, if each has the same columns. The line just
 * above the numbers may hold only the units, with which the names end. */
static bool check_same_names(const TimingTable *table, const Line *header)
{
    g_auto(GStrv) names = header && table->names ? header_names(table, header) : NULL;
    for (size_t i = 0; names && names[i] && table->names[i]; i++) {
        g_autofree char *ending = g_strconcat(" ", names[i], NULL);
        if (*names[i] && !g_str_equal(names[i], table->names[i]) &&
            !g_str_has_suffix(table->names[i], ending))
            return input_refuse(
                &table->input, header->start,
                "another table starts here, with other columns: keep one in the file");
    }
    return true;
}

/* The table may start above its first typical line, with lines that have a faulty cell. */
static Line *find_first_line(const TimingTable *table)
{
    const Line *typical = table->typical;
    Line *line = table->typical;
    for (; line > table->lines && !line[-1].is_comment; line--) {
        const Line *above = line - 1;
        bool is_like = above->width == typical->width
                           ? above->numbers + 1 >= typical->numbers
                           : table->separator != SEPARATOR_SPACES && starts_like(above, typical);
        g_auto(GStrv) names = starts_like(above, typical) ? NULL : header_names(table, above);
        if (!is_like || names)
            break;
    }
    return line;
}

/* A title or two may hold numbers. More such lines are another table, and the user must be told
 * that it is left out. */
static void gather_earlier_strays(TimingTable *table, const Line *first)
{
    for (Line *line = table->lines; line < first; line++) {
        line->is_stray = may_be_data(line);
        if (line->is_stray)
            g_ptr_array_add(table->body, line);
    }
    if (table->body->len <= MOST_TITLES_WITH_NUMBERS)
        g_ptr_array_set_size(table->body, 0);
}

static bool check_header_width(const TimingTable *table)
{
    size_t last = table->typical->width - 1;
    return !table->names || table->separator != ',' || *table->names[last] ||
           table->typical->cells[last].kind != CELL_NUMBER ||
           input_refuse(&table->input, table->typical->start,
                        "this line has more cells than the header: if commas mark decimals, "
                        "separate the columns by ';'");
}

static bool gather_body(TimingTable *table)
{
    const Line *typical = table->typical;
    Line *line = find_first_line(table);
    find_names(table, line);
    gather_earlier_strays(table, line);
    for (const Line *last_text = NULL; line < table->end; line++) {
        if (line->is_comment || line->numbers == 0) {
            last_text = line;
            continue;
        }
        if (last_text && table->source == SOURCE_PSIM) /* the chart under a sweep's table */
            break;
        /* IMB says why it gave a size up, as in "4194304 time-out.; Time limit ...". */
        bool is_given_up = table->source == SOURCE_IMB && line_cell(line, 1)->kind == CELL_TEXT &&
                           strstr(line->text, ".;");
        line->is_stray = is_given_up || !starts_like(line, typical) ||
                         (last_text && line->width != typical->width);
        g_ptr_array_add(table->body, line);
        if (line->is_stray)
            continue;
        if (!check_width(table, line) || !check_same_names(table, last_text))
            return false;
        last_text = NULL;
    }
    return check_header_width(table);
}

static bool check_not_transposed(const TimingTable *table)
{
    const Line *line = table->typical;
    const Cell *first = line_cell(line, 0), *below = line_cell(MIN(line + 1, table->end - 1), 0);
    return first->kind != CELL_TEXT || below->kind != CELL_TEXT ||
           heading_read(first->text).role != ROLE_SIZE ||
           heading_read(below->text).role != ROLE_TIME ||
           input_refuse(&table->input, line->start,
                        "the sizes run along this line: transpose the table, so that each "
                        "measurement has a line");
}

bool timing_table_find(TimingTable *table, Input input, const TimingHints *hints)
{
    *table = split_lines(input, choose_separator(input), G_MAXINT);
    if (input.text[strspn(input.text, " \n")] == '{')
        return input_refuse(&table->input, NULL,
                            "this is JSON: give a table, such as a sweep with --format csv");
    if (!timing_benchmarks_choose(table, hints))
        return false;
    bool has_sizes = !is_barrier(&table->benchmark);
    table->typical = has_sizes ? find_typical_line(table) : find_last_numbers(table);
    if (!table->typical)
        return input_refuse(&table->input, NULL,
                            "there are no measurements in it: give a line for each, with the size "
                            "in bytes and the time");
    if (!has_sizes)
        return true;
    if (!check_not_transposed(table) || !gather_body(table))
        return false;
    if (timing_table_column(table, "time_ps") >= 0 && timing_table_column(table, "algorithm") >= 0)
        table->source = SOURCE_PSIM;
    return true;
}

int timing_table_column(const TimingTable *table, const char *name)
{
    for (int i = 0; table->names && table->names[i]; i++)
        if (g_ascii_strcasecmp(table->names[i], name) == 0)
            return i;
    return -1;
}
