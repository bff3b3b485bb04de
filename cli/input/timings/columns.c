/* Which columns of a table hold the sizes and the times, and in what units. */
#include "cli/input/quantity.h"
#include "cli/input/timings/table.h"

#include <math.h>

char *timing_column_in_words(const TimingTable *table, size_t index)
{
    if (!table->names || !*table->names[index])
        return g_strdup_printf("column %zu", index + 1);
    return g_strdup_printf("column %zu '%s'", index + 1, excerpt(table->names[index], -1).text);
}

/* A unit in its cells overrules its name. */
static TimingColumn column_at(const TimingTable *table, size_t index)
{
    TimingColumn column = {index, heading_read(table->names ? table->names[index] : "")};
    Role role = line_cell(table->typical, index)->role;
    if (role != ROLE_NONE && role != column.heading.role)
        column.heading = (Heading){.role = role, .trip = column.heading.trip};
    return column;
}

static bool has_numbers(const TimingTable *table, size_t index)
{
    return line_cell(table->typical, index)->kind == CELL_NUMBER;
}

static double value_at(const TimingTable *table, size_t line, size_t index)
{
    return body_cell(table, line, index)->value;
}

/* ---- Columns that the user names ---- */

static bool find_named(const TimingTable *table, const char *flag, const char *name,
                       TimingColumn *column)
{
    uint64_t number = (uint64_t)timing_table_column(table, name) + 1;
    if (number == 0)
        parse_count(name, &number, NULL);
    if (number == 0 || !has_numbers(table, number - 1))
        return input_refuse(&table->input, NULL,
                            "%s: there is no column '%s' of numbers: give its name, or its place "
                            "from 1 to %zu",
                            flag, excerpt(name, -1).text, table->typical->width);
    *column = column_at(table, number - 1);
    return true;
}

/* ---- Columns that name settings ---- */

const char *timing_column_setting(const TimingTable *table, const TimingHints *hints, size_t index)
{
    if (!table->names || !has_numbers(table, index) || table->benchmark.tool != TOOL_NONE)
        return NULL;
    Heading heading = column_at(table, index).heading;
    return heading.role == ROLE_NONE && !heading.counts_repetitions
               ? hints->setting_named(table->names[index])
               : NULL;
}

bool timing_column_is_constant(const TimingTable *table, size_t index)
{
    for (size_t i = 0; i < table->body->len; i++)
        if (!body_line(table, i)->is_stray &&
            !g_str_equal(body_cell(table, i, index)->text, line_cell(table->typical, index)->text))
            return false;
    return true;
}

/* The one that varies among the columns that hold a size or name a setting. */
static bool choose_setting_column(const TimingTable *table, const TimingHints *hints,
                                  TimingColumn *chosen)
{
    size_t candidates = 0, varying = 0;
    for (size_t i = 0; i < table->typical->width; i++) {
        if (!has_numbers(table, i) || (column_at(table, i).heading.role != ROLE_SIZE &&
                                       !timing_column_setting(table, hints, i)))
            continue;
        bool varies = !timing_column_is_constant(table, i);
        if (varies && varying++ > 0) {
            g_autofree char *one = timing_column_in_words(table, chosen->index);
            g_autofree char *other = timing_column_in_words(table, i);
            return input_refuse(&table->input, NULL,
                                "both %s and %s vary: keep the lines with one value of either, or "
                                "name the one that counts with --size-column",
                                one, other);
        }
        if (candidates++ == 0 || varies)
            *chosen = column_at(table, i);
    }
    return candidates > 0 ||
           input_refuse(&table->input, NULL,
                        "no column is named after a setting: give the table a header such as "
                        "'bytes,time_us' or 'ranks,seconds'");
}

/* IMB's collectives end when their slowest rank does, and nccl-tests time out of place first. */
static const char *usual_time_column(const TimingTable *table)
{
    const char *start = table->benchmark.tool == TOOL_IMB    ? "t_max"
                        : table->benchmark.tool == TOOL_NCCL ? "time"
                                                             : NULL;
    for (char **name = table->names; start && name && *name; name++)
        if (g_str_has_prefix(*name, start))
            return *name;
    return NULL;
}

/* ---- NetPIPE ---- */

/* Its files have no header, but they state each rate too, which must agree with the time. */
static bool recognise_netpipe(TimingTable *table, TimingColumn *size, TimingColumn *time)
{
    static const struct {
        size_t columns;
        double time_ps, bits_a_second;
    } forms[] = {{3, 1e12, 1 << 20}, {5, 1e6, 1e9}};
    size_t last = table->body->len - 1, count = table->typical->width;
    for (size_t i = 0; i < G_N_ELEMENTS(forms) && !table->names && last > 0; i++) {
        bool agrees = count == forms[i].columns && table->typical->numbers == count;
        for (size_t line = last - 1; line <= last && agrees; line++) {
            double seconds = value_at(table, line, count - 1) * forms[i].time_ps / 1e12;
            double bits = value_at(table, line, 1) * forms[i].bits_a_second * seconds;
            agrees = fabs(bits / (8 * value_at(table, line, 0)) - 1) < 0.06 &&
                     seconds < value_at(table, line, 1);
        }
        if (agrees) {
            table->source = SOURCE_NETPIPE;
            *size = (TimingColumn){0, {.role = ROLE_SIZE, .scale = 1}};
            *time = (TimingColumn){count - 1, {.role = ROLE_TIME, .scale = forms[i].time_ps}};
            return true;
        }
    }
    return false;
}

/* ---- Choosing ---- */

static bool rises_by(const TimingTable *table, size_t index, double step)
{
    for (size_t i = 1; i < table->body->len; i++)
        if (value_at(table, i, index) != value_at(table, i - 1, index) + step)
            return false;
    return true;
}

/* Whether a column without a role could be wanted. Where there are columns to spare, one that
 * numbers the lines or is constant is not; nor is one whose times would be above an hour. */
static bool is_plausible(const TimingTable *table, size_t index, PsimTime unit)
{
    for (size_t i = 0; i < table->body->len; i++)
        if (value_at(table, i, index) * (double)unit > 3600.0 * PSIM_SECOND)
            return false;
    bool numbers_lines = index == 0 && rises_by(table, index, 1);
    bool is_constant = table->body->len > 1 && rises_by(table, index, 0);
    return table->typical->numbers <= 2 || !(numbers_lines || is_constant);
}

/* Takes the first column of that role with the best score or, if there is none, the first plausible
 * one without a role. Times must have no rival that is as good. */
static bool choose_column(const TimingTable *table, Role role, size_t taken, PsimTime unit,
                          TimingColumn *best)
{
    size_t ties = 0, rival = 0;
    int best_score = G_MININT;
    for (size_t i = 0; i < table->typical->width; i++) {
        TimingColumn column = column_at(table, i);
        bool has_role = column.heading.role == role;
        int score = has_role ? column.heading.score : G_MININT;
        if (i == taken || !has_numbers(table, i) || score < best_score ||
            !(has_role || (column.heading.role == ROLE_NONE && is_plausible(table, i, unit))))
            continue;
        ties = score > best_score ? 1 : ties + 1;
        best_score = score;
        if (ties == 1)
            *best = column;
        else if (ties == 2)
            rival = i;
    }
    const char *noun = role == ROLE_SIZE ? "size" : "time";
    if (ties == 0)
        return input_refuse(&table->input, NULL, "no column holds %ss: name one with --%s-column",
                            noun, noun);
    if (ties == 1 || role == ROLE_SIZE)
        return true;
    g_autofree char *one = timing_column_in_words(table, best->index);
    g_autofree char *other = timing_column_in_words(table, rival);
    bool lacks_unit = best->heading.scale == 0 && unit == 0;
    return input_refuse(&table->input, NULL,
                        "the times may be in %s or in %s: say which, as in --time-column %zu%s",
                        one, other, best->index + 1,
                        lacks_unit ? ", and give their unit with --time-unit s, ms, us or ns" : "");
}

static bool choose_units(const TimingTable *table, const TimingHints *hints, TimingColumn *size,
                         TimingColumn *time)
{
    g_autofree char *sizes = timing_column_in_words(table, size->index);
    g_autofree char *times = timing_column_in_words(table, time->index);
    if (size->index == time->index)
        return input_refuse(&table->input, NULL,
                            "%s cannot hold both sizes and times: choose another", times);
    if (size->heading.counts_elements)
        return input_refuse(&table->input, NULL, "%s counts elements: give the sizes in bytes",
                            sizes);
    if (time->heading.role == ROLE_RATE || time->heading.role == ROLE_SIZE)
        return input_refuse(&table->input, NULL,
                            "%s does not hold times: choose another --time-column", times);
    if (size->heading.role != ROLE_SIZE || size->heading.scale == 0)
        size->heading.scale = 1;

    double given = (double)hints->time_unit;
    if (given > 0 && time->heading.scale > 0 && given != time->heading.scale)
        return input_refuse(
            &table->input, NULL,
            "%s has another unit than --time-unit: leave that out, or mend the file", times);
    time->heading.scale = MAX(time->heading.scale, given);
    return time->heading.scale > 0 || line_cell(table->typical, time->index)->role == ROLE_TIME ||
           input_refuse(&table->input, NULL,
                        "the times in %s have no unit: give it with --time-unit s, ms, us or ns",
                        times);
}

bool timing_columns_choose(TimingTable *table, const TimingHints *hints, TimingColumn *size,
                           TimingColumn *time)
{
    bool is_sweep = table->source == SOURCE_PSIM && timing_table_column(table, "time_ps") >= 0;
    const char *sizes = hints->size_column ? hints->size_column : is_sweep ? "bytes" : NULL;
    const char *times = hints->time_column ? hints->time_column
                        : is_sweep         ? "time_ps"
                                           : usual_time_column(table);
    TimingColumn netpipe_time = {.index = SIZE_MAX};
    bool is_netpipe = recognise_netpipe(table, size, &netpipe_time);
    bool is_by_setting = hints->setting_named && table->benchmark.tool == TOOL_NONE;
    *time = netpipe_time;
    if ((times && !find_named(table, "--time-column", times, time)) ||
        (sizes && !find_named(table, "--size-column", sizes, size)) ||
        (!sizes && !is_netpipe &&
         !(is_by_setting ? choose_setting_column(table, hints, size)
                         : choose_column(table, ROLE_SIZE, time->index, 0, size))) ||
        (!times && !is_netpipe &&
         !choose_column(table, ROLE_TIME, size->index, hints->time_unit, time)))
        return false;
    if (time->index == netpipe_time.index)
        *time = netpipe_time;
    else if (is_netpipe)
        table->source = SOURCE_OTHER;
    return choose_units(table, hints, size, time);
}
