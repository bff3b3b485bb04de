#include "cli/input/timings/timings.h"

#include "cli/input/timings/coverage.h"
#include "cli/input/typography.h"
#include "sim/units.h"

#include <math.h>
#include <string.h>

typedef struct {
    Timings *timings;
    const TimingHints *hints;
    Measurements table;
    Column size, time;
    char size_mark, time_mark; /* for decimals; 0 if it is not known */
    Coverage coverage;
} Reader;

#define assume(reader, ...)                                                                        \
    g_ptr_array_add((reader)->timings->assumptions, g_strdup_printf(__VA_ARGS__))

/* ---- 1,024 and 1.024 ---- */

/* The decimal mark that any number in some columns shows, or 0. */
static char shown_mark(const Measurements *table, size_t first, size_t last)
{
    for (size_t row = 0; row < table->body->len; row++)
        for (size_t i = first; i <= last; i++)
            if (row_entry(measurements_row(table, row), i)->decimal_mark)
                return row_entry(measurements_row(table, row), i)->decimal_mark;
    return 0;
}

/* Bytes are whole, so the mark in 1.024 groups thousands; so does that in 1.000 after 100. */
static char mark_of_whole_sizes(const Reader *reader)
{
    char doubtful = 0;
    bool groups = false;
    for (size_t row = 0; row < reader->table.body->len && reader->size.title.scale == 1; row++) {
        const Entry *entry = row_entry(measurements_row(&reader->table, row), reader->size.index);
        doubtful = (char)(entry->doubtful_mark ? entry->doubtful_mark : doubtful);
        groups |= entry->kind == ENTRY_NUMBER &&
                  (!entry->doubtful_mark || entry->value != floor(entry->value));
    }
    return (char)(!doubtful || !groups ? '\0' : doubtful == '.' ? ',' : '.');
}

static char first_known(const char *marks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (marks[i])
            return marks[i];
    return 0;
}

static void settle_marks(Reader *reader)
{
    const Measurements *table = &reader->table;
    char given = "\0.,"[reader->hints->decimal_mark];
    char anywhere = shown_mark(table, 0, table->pattern->count - 1);
    char of_sizes = shown_mark(table, reader->size.index, reader->size.index);
    char of_times = shown_mark(table, reader->time.index, reader->time.index);
    char implied = mark_of_whole_sizes(reader);
    reader->size_mark = first_known((char[]){given, of_sizes, implied, anywhere}, 4);
    reader->time_mark = first_known((char[]){given, of_times, anywhere, implied}, 4);
}

/* Without other signs, a dot marks decimals, as does a comma in a file of semicolons. */
static bool read_number(const Reader *reader, const Row *row, const Column *column, char mark,
                        double *value, GError **error)
{
    const Entry *entry = row_entry(row, column->index);
    bool is_time = column == &reader->time;
    Excerpt shown = excerpt(entry->text, -1);
    if (!mark && entry->doubtful_mark == ',' && reader->table.rows.separator != ';')
        return row_refuse(error, &reader->table, row,
                          "the comma in '%s' may mark decimals or thousands: give --decimal-mark "
                          "comma or --decimal-mark point",
                          shown.text);
    *value = entry->value * (entry->role == ROLE_NONE ? column->title.scale : 1) *
             (mark && entry->doubtful_mark && entry->doubtful_mark != mark ? 1000 : 1);
    Role role = is_time ? ROLE_TIME : ROLE_SIZE;
    bool has_unit = entry->role == ROLE_NONE ? column->title.scale > 0 : entry->role == role;
    bool counts_bytes = !is_time && column->title.scale == 1 && entry->role == ROLE_NONE;
    bool is_in_range = *value == 0 || (*value >= (is_time ? 1 : 0.5) && *value < 0x1p63);
    return (entry->kind == ENTRY_NUMBER && has_unit && is_in_range &&
            (!counts_bytes || fabs(*value - round(*value)) <= 1e-6 * *value)) ||
           row_refuse(error, &reader->table, row, "'%s' is not %s: mend the line or remove it",
                      shown.text, is_time ? "a time from 1 ps to 106 days" : "a number of bytes");
}

/* ---- The points ---- */

static int by_size(const void *first, const void *second)
{
    const Timing *a = first, *b = second;
    return a->bytes != b->bytes ? (a->bytes > b->bytes) - (a->bytes < b->bytes)
                                : (a->time > b->time) - (a->time < b->time);
}

static bool read_points(Reader *reader, GError **error)
{
    const Measurements *table = &reader->table;
    size_t left_out = 0, first_left_out = 0;
    bool has_multiples = reader->size.title.scale > 1 && fmod(reader->size.title.scale, 1000) == 0;
    for (size_t i = 0; i < table->body->len; i++) {
        const Row *row = measurements_row(table, i);
        const Entry *size = row_entry(row, reader->size.index),
                    *time = row_entry(row, reader->time.index);
        Timing point = {0};
        if (!row->is_stray && size->kind == ENTRY_NUMBER && time->kind != ENTRY_EMPTY &&
            (!read_number(reader, row, &reader->size, reader->size_mark, &point.bytes, error) ||
             !read_number(reader, row, &reader->time, reader->time_mark, &point.time, error) ||
             !coverage_apply(&reader->coverage, table, row, &point.time, error)))
            return false;
        has_multiples |= point.time > 0 && strpbrk(size->text, "kKM") && !strchr(size->text, 'i');
        if (point.time > 0)
            g_array_append_val(reader->timings->points, point);
        else if (left_out++ == 0)
            first_left_out = row->line;
    }
    if (has_multiples && table->source != SOURCE_PSIM)
        assume(reader, "kB and MB are powers of 1000; KiB and MiB would be those of 1024");
    if (left_out == 1)
        assume(reader, "line %zu is no measurement, and is left out", first_left_out);
    if (left_out > 1)
        assume(reader, "%zu lines, from line %zu on, are no measurements, and are left out",
               left_out, first_left_out);
    g_array_sort(reader->timings->points, by_size);
    const Timing *points = (const Timing *)(void *)reader->timings->points->data;
    for (guint i = 1; i < reader->timings->points->len; i++) {
        if (points[i].bytes == points[i - 1].bytes) {
            assume(reader,
                   "the times for one size are repeats of one measurement, and each counts");
            break;
        }
    }
    return true;
}

static void assume_column(Reader *reader, const Column *column, const char *what, PsimText unit)
{
    g_autofree char *place = column_in_words(&reader->table, column->index);
    if (row_entry(reader->table.pattern, column->index)->role != ROLE_NONE)
        assume(reader, "the %s are in %s, each with its unit", what, place);
    else
        assume(reader, "the %s are in %s, in %s", what, place,
               g_str_equal(unit.text, "1 B")       ? "bytes"
               : g_str_equal(unit.text, "0.125 B") ? "bits"
               : g_str_has_prefix(unit.text, "1 ") ? unit.text + 2
                                                   : unit.text);
}

static bool read_table(Reader *reader, const char *text, const char *file, GError **error)
{
    static const char *const formats[] = {"a table", "osu_latency", "Intel MPI Benchmarks",
                                          "NetPIPE", "psim sweep"};
    if (!measurements_find(&reader->table, text, file, error) ||
        !columns_choose(&reader->table, reader->hints, &reader->size, &reader->time, error))
        return false;
    reader->timings->format = formats[reader->table.source];
    assume_column(reader, &reader->size, "sizes",
                  psim_show_quantity(PSIM_UNIT_BYTES, reader->size.title.scale, 4));
    assume_column(reader, &reader->time, "times",
                  psim_show_quantity(PSIM_UNIT_TIME, reader->time.title.scale, 4));
    settle_marks(reader);
    if (!coverage_settle(&reader->coverage, &reader->table, &reader->time, reader->hints,
                         reader->timings->assumptions, error))
        return false;
    reader->timings->were_halved = reader->coverage.is_round_trip;
    return read_points(reader, error);
}

bool timings_parse(Timings *timings, const char *text, const char *file, const TimingHints *hints,
                   GError **error)
{
    *timings = (Timings){.points = g_array_new(false, false, sizeof(Timing)),
                         .assumptions = g_ptr_array_new_with_free_func(g_free)};
    Reader reader = {.timings = timings, .hints = hints};
    bool read = read_table(&reader, text, file, error);
    measurements_clear(&reader.table);
    return read;
}

void timings_clear(Timings *timings)
{
    g_clear_pointer(&timings->points, g_array_unref);
    g_clear_pointer(&timings->assumptions, g_ptr_array_unref);
}
