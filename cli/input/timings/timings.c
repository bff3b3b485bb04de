/* From the table to one-way times: what its marks mean, and how many messages a time covers. */
#include "cli/input/timings/timings.h"

#include "cli/input/quantity.h"
#include "cli/input/timings/table.h"
#include "sim/units.h"

#include <math.h>

typedef struct {
    Timings *timings;
    const TimingHints *hints;
    TimingTable table;
    TimingColumn size, time;
    char size_mark, time_mark; /* for decimals; 0 if it is not known */
    double repetitions;        /* that each time covers */
    int repetitions_column;    /* which has them for each line instead, or -1 */
} Reader;

#define assume(reader, ...)                                                                        \
    g_ptr_array_add((reader)->timings->assumptions, g_strdup_printf(__VA_ARGS__))

/* ---- Decimal marks: 1,024 and 1.024 ---- */

/* The decimal mark that any number in some columns shows, or 0. */
static char shown_mark(const TimingTable *table, size_t first, size_t last)
{
    for (size_t i = 0; i < table->body->len; i++)
        for (size_t column = first; column <= last; column++)
            if (body_cell(table, i, column)->decimal_mark)
                return body_cell(table, i, column)->decimal_mark;
    return 0;
}

/* Bytes are whole, so the dot of a size 1.024 groups thousands, as does that of 1.000 beside a
 * plain 100. The other mark is then for decimals. */
static char mark_implied_by_sizes(const Reader *reader)
{
    char ambiguous = 0;
    bool groups = false;
    for (size_t i = 0; i < reader->table.body->len && reader->size.heading.scale == 1; i++) {
        const Cell *cell = body_cell(&reader->table, i, reader->size.index);
        ambiguous = (char)(cell->ambiguous_mark ? cell->ambiguous_mark : ambiguous);
        groups |= cell->kind == CELL_NUMBER &&
                  (!cell->ambiguous_mark || cell->value != floor(cell->value));
    }
    return (char)(!ambiguous || !groups ? '\0' : ambiguous == '.' ? ',' : '.');
}

static char first_known(char first, char second, char third, char fourth)
{
    return (char)(first ? first : second ? second : third ? third : fourth);
}

static void choose_marks(Reader *reader)
{
    const TimingTable *table = &reader->table;
    char given = "\0.,"[reader->hints->decimal_mark];
    char anywhere = shown_mark(table, 0, table->typical->width - 1);
    char of_sizes = shown_mark(table, reader->size.index, reader->size.index);
    char of_times = shown_mark(table, reader->time.index, reader->time.index);
    char implied = mark_implied_by_sizes(reader);
    reader->size_mark = first_known(given, of_sizes, implied, anywhere);
    reader->time_mark = first_known(given, of_times, anywhere, implied);
}

/* Without other signs, a dot marks decimals, as does a comma in a file of semicolons. */
static bool read_number(const Reader *reader, const Line *line, const TimingColumn *column,
                        double *value)
{
    const Cell *cell = line_cell(line, column->index);
    bool is_time = column == &reader->time;
    char mark = (char)(is_time ? reader->time_mark : reader->size_mark);
    Excerpt shown = excerpt(cell->text, -1);
    if (!mark && cell->ambiguous_mark == ',' && reader->table.separator != ';')
        return input_refuse(&reader->table.input, line->start,
                            "the comma in '%s' may mark decimals or thousands: give --decimal-mark "
                            "comma or --decimal-mark point",
                            shown.text);
    *value = cell->value * (cell->role == ROLE_NONE ? column->heading.scale : 1) *
             (mark && cell->ambiguous_mark && cell->ambiguous_mark != mark ? 1000 : 1);
    Role role = is_time ? ROLE_TIME : ROLE_SIZE;
    bool has_unit = cell->role == ROLE_NONE ? column->heading.scale > 0 : cell->role == role;
    bool counts_bytes = !is_time && column->heading.scale == 1 && cell->role == ROLE_NONE;
    bool is_in_range = *value == 0 || (*value >= (is_time ? 1 : 0.5) && *value < 0x1p63);
    return (cell->kind == CELL_NUMBER && has_unit && is_in_range &&
            (!counts_bytes || fabs(*value - round(*value)) <= 1e-6 * *value)) ||
           input_refuse(&reader->table.input, line->start,
                        "'%s' is not %s: mend the line or remove it", shown.text,
                        is_time ? "a time from 1 ps to 106 days" : "a number of bytes");
}

/* ---- psim's own sweeps, which say what they ran and how often ---- */

static bool check_one_machine(const TimingTable *table)
{
    static const char *const fixed[] = {"algorithm",      "alpha_ps",   "beta_ps",
                                        "hop_latency_ps", "iterations", "hops"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++) {
        int column = timing_table_column(table, fixed[i]);
        for (size_t index = 0; column >= 0 && index < table->body->len; index++) {
            const Line *line = body_line(table, index);
            const char *text = line_cell(line, (size_t)column)->text;
            if (*text && !g_str_equal(text, line_cell(table->typical, (size_t)column)->text))
                return input_refuse(&table->input, line->start,
                                    "%s changes here: fit a sweep over bytes alone", fixed[i]);
        }
    }
    return true;
}

static bool read_sweep(Reader *reader, Trip *trip)
{
    const TimingTable *table = &reader->table;
    int name = timing_table_column(table, "algorithm");
    int iterations = timing_table_column(table, "iterations");
    const char *algorithm = name >= 0      ? line_cell(table->typical, (size_t)name)->text
                            : table->names ? table->names[reader->time.index]
                                           : "";
    if (!g_str_equal(algorithm, "pingpong") && !g_str_equal(algorithm, "send"))
        return input_refuse(&table->input, NULL, "'%s' is no ping-pong: sweep --algo pingpong",
                            excerpt(algorithm, -1).text);
    *trip = g_str_equal(algorithm, "send") ? TRIP_ONE_WAY : TRIP_ROUND;
    if (iterations >= 0)
        reader->repetitions = MAX(line_cell(table->typical, (size_t)iterations)->value, 1);
    return check_one_machine(table);
}

/* ---- One way, or there and back ---- */

/* A title that speaks of round trips may mean the times or only the experiment, so ask. */
static bool check_titles(const TimingTable *table)
{
    enum { MOST_TITLES = 100 };
    const Line *top = table->lines;
    for (const Line *line = top; line < table->typical && line - top < MOST_TITLES; line++)
        if (heading_read(line->text).trip == TRIP_ROUND)
            return input_refuse(&table->input, line->start,
                                "this line speaks of round trips, but the times are not named so: "
                                "give --round-trip to halve them, or --one-way");
    return true;
}

static bool choose_trip(Reader *reader)
{
    Source source = reader->table.source;
    Trip stated = source == SOURCE_OTHER ? reader->time.heading.trip : TRIP_ONE_WAY;
    if (source == SOURCE_PSIM && !read_sweep(reader, &stated))
        return false;
    const TimingHints *hints = reader->hints;
    Trip given = hints->round_trip ? TRIP_ROUND : hints->one_way ? TRIP_ONE_WAY : TRIP_UNSTATED;
    Trip trip = given != TRIP_UNSTATED ? given : stated;
    const char *reason = trip == TRIP_UNSTATED    ? "; if they are round trips, give --round-trip"
                         : given == TRIP_UNSTATED ? ", as the source says"
                         : stated != TRIP_UNSTATED && given != stated
                             ? ", as asked, though the source says otherwise"
                             : ", as asked";
    reader->timings->were_halved = trip == TRIP_ROUND;
    assume(reader, "the times are %s%s",
           trip == TRIP_ROUND ? "round trips and have been halved" : "one-way", reason);
    return trip != TRIP_UNSTATED || check_titles(&reader->table);
}

/* ---- Once, or many times ---- */

static bool take_repetitions(Reader *reader, const char *flag)
{
    const TimingTable *table = &reader->table;
    uint64_t count = 1;
    int column = timing_table_column(table, flag);
    if (column < 0 && (!parse_count(flag, &count, NULL) || count == 0))
        return input_refuse(&table->input, NULL,
                            "--repetitions: '%s' is neither a count nor a column: give one of them",
                            excerpt(flag, -1).text);
    reader->repetitions = (double)count;
    reader->repetitions_column = column;
    g_autofree char *divisor = column < 0 ? g_strdup(psim_show_count(count).text)
                                          : timing_column_in_words(table, (size_t)column);
    assume(reader, "the times have been divided by %s", divisor);
    return true;
}

/* Benchmarks print the mean beside their repetitions, but people's own loops often the total. */
static bool check_for_totals(Reader *reader)
{
    const TimingTable *table = &reader->table;
    for (size_t i = 0; table->source == SOURCE_OTHER && table->names && table->names[i]; i++) {
        if (!heading_read(table->names[i]).counts_repetitions)
            continue;
        Excerpt name = excerpt(table->names[i], -1);
        if (reader->time.heading.is_total)
            return input_refuse(&table->input, NULL,
                                "the times look like totals: give --repetitions '%s' to divide "
                                "them by that column, or --repetitions 1",
                                name.text);
        assume(reader,
               "each time is for one repetition; if they are totals, give --repetitions '%s'",
               name.text);
        break;
    }
    return true;
}

static bool divide_among_messages(const Reader *reader, const Line *line, double *time)
{
    *time /= reader->repetitions * (reader->timings->were_halved ? 2 : 1);
    if (reader->repetitions_column < 0)
        return true;
    const Cell *count = line_cell(line, (size_t)reader->repetitions_column);
    if (count->kind != CELL_NUMBER || count->role != ROLE_NONE || count->ambiguous_mark ||
        count->value < 1 || count->value >= 0x1p63 || count->value != floor(count->value))
        return input_refuse(&reader->table.input, line->start,
                            "'%s' is not a count of repetitions: write it in plain digits",
                            excerpt(count->text, -1).text);
    *time /= count->value;
    return true;
}

/* ---- The points ---- */

static int by_size(const void *first, const void *second)
{
    const PsimTiming *a = first, *b = second;
    return a->bytes != b->bytes ? (a->bytes > b->bytes) - (a->bytes < b->bytes)
                                : (a->time > b->time) - (a->time < b->time);
}

static bool read_points(Reader *reader)
{
    const TimingTable *table = &reader->table;
    g_autoptr(GArray) measurements = g_array_new(false, false, sizeof(Measurement));
    size_t left_out = 0, first_left_out = 0;
    bool has_decimal_prefix =
        reader->size.heading.scale > 1 && fmod(reader->size.heading.scale, 1000) == 0;
    for (size_t i = 0; i < table->body->len; i++) {
        const Line *line = body_line(table, i);
        const Cell *size = line_cell(line, reader->size.index),
                   *time = line_cell(line, reader->time.index);
        PsimTiming point = {0};
        if (!line->is_stray && size->kind == CELL_NUMBER && time->kind != CELL_EMPTY &&
            (!read_number(reader, line, &reader->size, &point.bytes) ||
             !read_number(reader, line, &reader->time, &point.time) ||
             !divide_among_messages(reader, line, &point.time)))
            return false;
        has_decimal_prefix |=
            point.time > 0 && strpbrk(size->text, "kKM") && !strchr(size->text, 'i');
        if (point.time > 0)
            g_array_append_vals(measurements, &(Measurement){line, point}, 1);
        else if (left_out++ == 0)
            first_left_out = input_line_number(&table->input, line->start);
    }
    if (has_decimal_prefix && table->source != SOURCE_PSIM)
        assume(reader, "kB and MB are powers of 1000; KiB and MiB would be those of 1024");
    if (left_out == 1)
        assume(reader, "line %zu is no measurement, and is left out", first_left_out);
    if (left_out > 1)
        assume(reader, "%zu lines, from line %zu on, are no measurements, and are left out",
               left_out, first_left_out);
    const char *series = table->benchmark.tool != TOOL_NONE ? "all" : reader->hints->table;
    if (!timing_series_choose(table, measurements, series, reader->timings))
        return false;
    g_array_sort(reader->timings->points, by_size);
    const PsimTiming *points = (const PsimTiming *)(void *)reader->timings->points->data;
    for (guint i = 1; i < reader->timings->points->len; i++) {
        if (points[i].bytes == points[i - 1].bytes) {
            assume(reader, "the times for one size are repeats of one measurement, and %s counts",
                   reader->hints->setting_named ? "their median" : "each");
            break;
        }
    }
    return true;
}

static void assume_column(Reader *reader, const TimingColumn *column, const char *what,
                          PsimText unit)
{
    g_autofree char *place = timing_column_in_words(&reader->table, column->index);
    if (line_cell(reader->table.typical, column->index)->role != ROLE_NONE)
        assume(reader, "the %s are in %s, each with its unit", what, place);
    else
        assume(reader, "the %s are in %s, in %s", what, place,
               g_str_equal(unit.text, "1 B")       ? "bytes"
               : g_str_equal(unit.text, "0.125 B") ? "bits"
               : g_str_has_prefix(unit.text, "1 ") ? unit.text + 2
                                                   : unit.text);
}

/* ---- The times of any operation ---- */

/* OSU prints the mean over the ranks first, and IMB the repetitions, the least and the most. */
static bool read_barrier(Reader *reader)
{
    const TimingTable *table = &reader->table;
    bool is_osu = table->benchmark.tool == TOOL_OSU;
    TimingColumn column = {is_osu ? 0 : 2, {ROLE_TIME, .scale = (double)PSIM_US}};
    PsimTiming point = {0};
    reader->time = column;
    reader->time_mark = '.';
    reader->timings->has_no_sizes = true;
    reader->timings->times_are_means = is_osu;
    if (!read_number(reader, table->typical, &reader->time, &point.time))
        return false;
    g_array_append_val(reader->timings->points, point);
    return true;
}

static void read_settings(Reader *reader)
{
    const TimingTable *table = &reader->table;
    Timings *timings = reader->timings;
    const char *name = table->names ? table->names[reader->time.index] : "";
    timings->times_are_means = table->benchmark.tool != TOOL_NONE &&
                               g_regex_match_simple("avg", name, G_REGEX_CASELESS, 0);
    timings->setting = timing_column_setting(table, reader->hints, reader->size.index);
    for (size_t i = 0; i < table->typical->width && table->source != SOURCE_PSIM; i++) {
        const char *setting = timing_column_setting(table, reader->hints, i);
        const Cell *cell = line_cell(table->typical, i);
        Heading heading = heading_read(table->names ? table->names[i] : "");
        bool is_size = heading.role == ROLE_SIZE && heading.scale <= 1 && timings->setting;
        if (i == reader->size.index || i == reader->time.index || !(setting || is_size) ||
            cell->kind != CELL_NUMBER || !timing_column_is_constant(table, i))
            continue;
        g_ptr_array_add(timings->constants, g_strdup(setting));
        g_ptr_array_add(timings->constants, g_strdup(cell->text));
    }
}

static bool read_table(Reader *reader, Input input)
{
    static const char *const formats[] = {"a table", "osu_latency", "Intel MPI Benchmarks",
                                          "NetPIPE", "psim sweep"};
    static const char *const tools[] = {NULL, "OSU's benchmarks", "Intel's benchmarks",
                                        "nccl-tests"};
    Timings *timings = reader->timings;
    bool is_pingpong = !reader->hints->setting_named;
    if (!timing_table_find(&reader->table, input, reader->hints))
        return false;
    timings->benchmark = reader->table.benchmark;
    timings->format = tools[timings->benchmark.tool];
    if (is_barrier(&timings->benchmark))
        return read_barrier(reader);
    if (!timing_columns_choose(&reader->table, reader->hints, &reader->size, &reader->time))
        return false;
    timings->format = timings->format ? timings->format : formats[reader->table.source];
    if (is_pingpong)
        assume_column(reader, &reader->size, "sizes",
                      psim_show_quantity(PSIM_UNIT_BYTES, reader->size.heading.scale, 4));
    else
        read_settings(reader);
    assume_column(reader, &reader->time, "times",
                  psim_show_quantity(PSIM_UNIT_TIME, reader->time.heading.scale, 4));
    choose_marks(reader);
    const char *repetitions = reader->hints->repetitions;
    return (!is_pingpong || choose_trip(reader)) &&
           (repetitions ? take_repetitions(reader, repetitions) : check_for_totals(reader)) &&
           read_points(reader);
}

/* ---- The whole file ---- */

#define RANK_LABEL(rank) "^ *(" rank ":|\\[" rank "\\]|\\[\\d+," rank "\\]<std\\w+>:) ?"

/* `srun -l` and `mpirun --tag-output` start each line with the rank that printed it, and rank 0
 * prints the table. A label between spaces is harmless, unless it hides a comment sign. */
static char *without_rank_labels(const char *text)
{
    g_autoptr(GRegex) of_first =
        g_regex_new(RANK_LABEL("0+") "(.*[#,;])?", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) of_any = g_regex_new(RANK_LABEL("\\d+"), G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    size_t labelled = 0;
    bool hides_marks = false;
    for (g_regex_match(of_first, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        labelled++;
        hides_marks |= g_match_info_get_match_count(match) > 2;
    }
    return labelled >= 3 && hides_marks ? g_regex_replace_literal(of_any, text, -1, 0, "", 0, NULL)
                                        : g_strdup(text);
}

bool timings_parse(Timings *timings, const char *text, const char *file, const TimingHints *hints,
                   GError **error)
{
    *timings = (Timings){.points = g_array_new(false, false, sizeof(PsimTiming)),
                         .assumptions = g_ptr_array_new_with_free_func(g_free),
                         .constants = g_ptr_array_new_with_free_func(g_free)};
    Reader reader = {
        .timings = timings, .hints = hints, .repetitions = 1, .repetitions_column = -1};
    g_autofree char *plain = without_rank_labels(text);
    bool read = read_table(&reader, (Input){file, plain, error});
    timing_table_clear(&reader.table);
    return read;
}

void timings_clear(Timings *timings)
{
    g_clear_pointer(&timings->points, g_array_unref);
    g_clear_pointer(&timings->assumptions, g_ptr_array_unref);
    g_clear_pointer(&timings->constants, g_ptr_array_unref);
}
