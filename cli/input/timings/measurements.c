#include "cli/input/timings/measurements.h"

#include "cli/input/timings/title.h"

#include <string.h>

enum { LINES_TO_LOOK_BACK = 20, MOST_TITLES_WITH_NUMBERS = 2 };

/* ---- The programs that announce themselves ---- */

static bool mentions(const Row *row, const char *pattern)
{
    return row->is_comment && g_regex_match_simple(pattern, row->text, G_REGEX_CASELESS, 0);
}

/* Intel's benchmarks print many tables; all but PingPong's become comments. */
static bool heed_banners(Measurements *table, GError **error)
{
    bool is_wanted = true, has_pingpong = false;
    for (Row *row = table->rows.rows; row < table->rows.rows + table->rows.count; row++) {
        if (row->is_comment && strstr(row->text, "Benchmarking") &&
            mentions(row, "^\\W*Benchmarking \\w+\\W*$")) {
            table->source = SOURCE_IMB;
            is_wanted = mentions(row, "PingPong");
            has_pingpong |= is_wanted;
        } else if (row->is_comment && strstr(row->text, "OSU ")) {
            table->source = SOURCE_OSU;
            is_wanted =
                !mentions(row, "bandwidth|reduce|broadcast|gather|scatter|all-to-all|barrier");
            has_pingpong |= is_wanted;
        } else if (g_str_has_prefix(row->text, "Simulated time of ")) {
            table->source = SOURCE_PSIM;
            has_pingpong = true;
        } else if (table->source == SOURCE_PSIM && strstr(row->text, ", iterations ")) {
            return row_refuse(error, table, row, "%s",
                              "each time covers several iterations: sweep with --format csv");
        }
        row->is_comment |= !is_wanted;
    }
    return table->source == SOURCE_OTHER || has_pingpong ||
           table_refuse(error, table, "this benchmark is no ping-pong: give the output of %s",
                        table->source == SOURCE_IMB ? "IMB-MPI1 PingPong" : "osu_latency");
}

/* ---- The body ---- */

/* The first row that has numbers in the places where most rows do. */
static Row *find_pattern(const Rows *rows)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    typedef struct {
        Row *first;
        size_t count;
    } Tally;
    Tally best = {0};
    for (Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (!row_may_be_data(row))
            continue;
        char form[MOST_COLUMNS + 1] = {0};
        for (size_t i = 0; i < row->count; i++)
            form[i] = row->entries[i].kind == ENTRY_NUMBER ? 'n' : '-';
        Tally *tally = g_hash_table_lookup(tallies, form);
        if (!tally)
            g_hash_table_insert(tallies, g_strdup(form),
                                tally = g_memdup2(&(Tally){row, 0}, sizeof *tally));
        if (++tally->count > best.count)
            best = *tally;
    }
    return best.first;
}

/* Whether it has a number where the pattern has its first. */
static bool starts_like(const Row *row, const Row *pattern)
{
    size_t first = 0;
    while (pattern->entries[first].kind != ENTRY_NUMBER)
        first++;
    return !row->is_comment && row_entry(row, first)->kind == ENTRY_NUMBER;
}

static bool is_header(const Measurements *table, const Row *row, GStrv *names)
{
    g_auto(GStrv) found =
        row->numbers < 2 ? row_as_names(&table->rows, row, table->pattern->count) : NULL;
    for (char **name = found; name && *name; name++) {
        if (title_read(*name).role != ROLE_NONE && entry_read(*name).kind != ENTRY_NUMBER) {
            *names = g_steal_pointer(&found);
            return true;
        }
    }
    return false;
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

/* The units may have a line of their own, under the names. */
static void find_names(Measurements *table, const Row *first)
{
    const Row *top = table->rows.rows, *row = first;
    while (row > top && first - row < LINES_TO_LOOK_BACK && !table->names)
        is_header(table, --row, &table->names);
    g_auto(GStrv) above = NULL;
    if (!table->names && first > top && !first[-1].is_comment && first[-1].numbers == 0)
        table->names = row_as_names(&table->rows, first - 1, table->pattern->count);
    if (!table->names || row == top || !holds_only_units(table->names) ||
        !is_header(table, row - 1, &above))
        return;
    for (size_t i = 0; table->names[i] && above[i]; i++) {
        g_autofree char *unit = table->names[i];
        table->names[i] = g_strstrip(g_strconcat(above[i], " ", unit, NULL));
    }
}

static bool check_width(const Measurements *table, const Row *row, GError **error)
{
    size_t usual = table->pattern->count;
    bool by_spaces = table->rows.separator == ' ';
    size_t most = table->names ? g_strv_length(table->names) : usual;
    size_t used = row->count;
    while (used > most && row->entries[used - 1].kind != ENTRY_NUMBER) /* a remark */
        used--;
    return (used <= most && (!by_spaces || used == usual)) ||
           row_refuse(error, table, row,
                      "this line has %zu cells, and others have %zu: mend it or remove it",
                      row->count, usual);
}

/* The output of several runs may follow one another, if each has the same columns. The line just
 * above the numbers may hold only the units, with which the names end. */
static bool check_same_names(const Measurements *table, const Row *header, GError **error)
{
    g_auto(GStrv) names = NULL;
    if (!header || !table->names || !is_header(table, header, &names))
        return true;
    for (size_t i = 0; names[i] && table->names[i]; i++) {
        g_autofree char *ending = g_strconcat(" ", names[i], NULL);
        if (*names[i] && !g_str_equal(names[i], table->names[i]) &&
            !g_str_has_suffix(table->names[i], ending))
            return row_refuse(
                error, table, header, "%s",
                "another table starts here, with other columns: keep one in the file");
    }
    return true;
}

/* The first lines may differ from the pattern by a faulty cell. */
static Row *find_first_row(const Measurements *table)
{
    const Row *pattern = table->pattern;
    Row *row = table->pattern;
    for (; row > table->rows.rows && !row[-1].is_comment; row--) {
        g_auto(GStrv) names = NULL;
        const Row *above = row - 1;
        bool is_like = above->count == pattern->count
                           ? above->numbers + 1 >= pattern->numbers
                           : table->rows.separator != ' ' && starts_like(above, pattern);
        if (!is_like || (!starts_like(above, pattern) && is_header(table, above, &names)))
            break;
    }
    return row;
}

/* More lines of numbers than titles explain are another table, which must not go unmentioned. */
static void gather_earlier_strays(Measurements *table, const Row *first)
{
    for (Row *row = table->rows.rows; row < first; row++) {
        row->is_stray = row_may_be_data(row);
        if (row->is_stray)
            g_ptr_array_add(table->body, row);
    }
    if (table->body->len <= MOST_TITLES_WITH_NUMBERS)
        g_ptr_array_set_size(table->body, 0);
}

static bool check_header_width(const Measurements *table, GError **error)
{
    size_t last = table->pattern->count - 1;
    return !table->names || table->rows.separator != ',' || *table->names[last] ||
           table->pattern->entries[last].kind != ENTRY_NUMBER ||
           row_refuse(error, table, table->pattern, "%s",
                      "this line has more cells than the header: if commas mark decimals, "
                      "separate the columns by ';'");
}

static bool gather_body(Measurements *table, GError **error)
{
    const Row *pattern = table->pattern, *end = table->rows.rows + table->rows.count;
    Row *row = find_first_row(table);
    find_names(table, row);
    gather_earlier_strays(table, row);
    for (const Row *text = NULL; row < end; row++) {
        if (row->is_comment || row->numbers == 0) {
            text = row;
            continue;
        }
        if (text && table->source == SOURCE_PSIM) /* its chart */
            break;
        row->is_stray = !starts_like(row, pattern) || (text && row->count != pattern->count);
        g_ptr_array_add(table->body, row);
        if (row->is_stray)
            continue;
        if (!check_width(table, row, error) || !check_same_names(table, text, error))
            return false;
        text = NULL;
    }
    return check_header_width(table, error);
}

static bool check_upright(const Measurements *table, GError **error)
{
    const Row *row = table->pattern;
    const Entry *first = row_entry(row, 0), *below = first;
    if (row + 1 < table->rows.rows + table->rows.count)
        below = row_entry(row + 1, 0);
    return first->kind != ENTRY_TEXT || below->kind != ENTRY_TEXT ||
           title_read(first->text).role != ROLE_SIZE || title_read(below->text).role != ROLE_TIME ||
           row_refuse(error, table, row, "%s",
                      "the sizes run along this line: transpose the table, so that each "
                      "measurement has a line");
}

bool measurements_find(Measurements *table, const char *text, const char *file, GError **error)
{
    *table = (Measurements){file, rows_split(text), .body = g_ptr_array_new()};
    if (text[strspn(text, " \n")] == '{')
        return table_refuse(error, table, "this is JSON: give a table, such as %s",
                            "a sweep with --format csv");
    if (!heed_banners(table, error))
        return false;
    table->pattern = find_pattern(&table->rows);
    if (!table->pattern)
        return table_refuse(error, table, "there are no measurements in it: give %s",
                            "a line for each, with the size in bytes and the time");
    if (!check_upright(table, error) || !gather_body(table, error))
        return false;
    if (measurements_column(table, "time_ps") >= 0 && measurements_column(table, "algorithm") >= 0)
        table->source = SOURCE_PSIM;
    return true;
}

void measurements_clear(Measurements *table)
{
    rows_clear(&table->rows);
    g_clear_pointer(&table->body, g_ptr_array_unref);
    g_clear_pointer(&table->names, g_strfreev);
}

int measurements_column(const Measurements *table, const char *name)
{
    for (int i = 0; table->names && table->names[i]; i++)
        if (g_ascii_strcasecmp(table->names[i], name) == 0)
            return i;
    return -1;
}
