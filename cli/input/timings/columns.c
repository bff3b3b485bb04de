#include "cli/input/timings/columns.h"

#include "cli/input/quantity.h"
#include "cli/input/typography.h"

#include <math.h>

static const double LONGEST_MESSAGE_PS = 3600e12;

char *column_in_words(const Measurements *table, size_t index)
{
    if (!table->names || !*table->names[index])
        return g_strdup_printf("column %zu", index + 1);
    return g_strdup_printf("column %zu '%s'", index + 1, excerpt(table->names[index], -1).text);
}

/* Units in its cells say more than its name. */
static Column column_at(const Measurements *table, size_t index)
{
    Column column = {index, title_read(table->names ? table->names[index] : "")};
    Role role = row_entry(table->pattern, index)->role;
    if (role != ROLE_NONE && role != column.title.role)
        column.title = (Title){.role = role, .trip = column.title.trip};
    return column;
}

static bool has_numbers(const Measurements *table, size_t index)
{
    return row_entry(table->pattern, index)->kind == ENTRY_NUMBER;
}

static double value_at(const Measurements *table, size_t row, size_t index)
{
    return row_entry(measurements_row(table, row), index)->value;
}

/* ---- Columns that the user names ---- */

static bool find_named(const Measurements *table, const char *flag, const char *name,
                       Column *column, GError **error)
{
    uint64_t number = (uint64_t)measurements_column(table, name) + 1;
    if (number == 0)
        parse_count(name, &number, NULL);
    if (number == 0 || !has_numbers(table, number - 1))
        return table_refuse(error, table,
                            "%s: there is no column '%s' of numbers: give its name, or its place "
                            "from 1 to %zu",
                            flag, excerpt(name, -1).text, table->pattern->count);
    *column = column_at(table, number - 1);
    return true;
}

/* ---- NetPIPE ---- */

/* Its files have no header, but they state each rate too, which must agree with the time. */
static bool recognise_netpipe(Measurements *table, Column *size, Column *time)
{
    static const struct {
        size_t columns;
        double time_ps, bits_a_second;
    } forms[] = {{3, 1e12, 1 << 20}, {5, 1e6, 1e9}};
    size_t last = table->body->len - 1, count = table->pattern->count;
    for (size_t i = 0; i < G_N_ELEMENTS(forms) && !table->names && last > 0; i++) {
        bool agrees = count == forms[i].columns && table->pattern->numbers == count;
        for (size_t row = last - 1; row <= last && agrees; row++) {
            double seconds = value_at(table, row, count - 1) * forms[i].time_ps / 1e12;
            double bits = value_at(table, row, 1) * forms[i].bits_a_second * seconds;
            agrees = fabs(bits / (8 * value_at(table, row, 0)) - 1) < 0.06 &&
                     seconds < value_at(table, row, 1);
        }
        if (agrees) {
            table->source = SOURCE_NETPIPE;
            *size = (Column){0, {.role = ROLE_SIZE, .scale = 1}};
            *time = (Column){count - 1, {.role = ROLE_TIME, .scale = forms[i].time_ps}};
            return true;
        }
    }
    return false;
}

/* ---- Choosing ---- */

static bool numbers_the_rows(const Measurements *table, size_t index)
{
    for (size_t row = 1; row < table->body->len; row++)
        if (value_at(table, row, index) != value_at(table, row - 1, index) + 1)
            return false;
    return index == 0 && table->pattern->numbers > 2;
}

static bool is_constant(const Measurements *table, size_t index)
{
    for (size_t row = 1; row < table->body->len; row++)
        if (value_at(table, row, index) != value_at(table, 0, index))
            return false;
    return table->body->len > 1 && table->pattern->numbers > 2;
}

static bool could_be_times(const Measurements *table, size_t index, PsimTime unit)
{
    for (size_t row = 0; row < table->body->len; row++)
        if (value_at(table, row, index) * (double)unit > LONGEST_MESSAGE_PS)
            return false;
    return true;
}

/* Those that their names or units best mark for the role; failing any, those without a role. */
static GArray *candidates_for(const Measurements *table, Role role, size_t taken, PsimTime unit)
{
    GArray *best = g_array_new(false, false, sizeof(Column));
    int best_merit = G_MININT;
    for (size_t i = 0; i < table->pattern->count; i++) {
        Column column = column_at(table, i);
        bool is_open = column.title.role == ROLE_NONE && !numbers_the_rows(table, i) &&
                       !is_constant(table, i) && could_be_times(table, i, unit);
        int merit = column.title.role == role ? column.title.merit : G_MININT;
        if (i == taken || !has_numbers(table, i) || (column.title.role != role && !is_open) ||
            merit < best_merit)
            continue;
        if (merit > best_merit)
            g_array_set_size(best, 0);
        best_merit = merit;
        g_array_append_val(best, column);
    }
    return best;
}

static bool choose_size(const Measurements *table, size_t taken, Column *size, GError **error)
{
    g_autoptr(GArray) found = candidates_for(table, ROLE_SIZE, taken, 0);
    if (found->len == 0)
        return table_refuse(error, table, "no column holds sizes: %s",
                            "name one with --size-column");
    *size = g_array_index(found, Column, 0);
    return true;
}

static bool choose_time(const Measurements *table, const TimingHints *hints, size_t taken,
                        Column *time, GError **error)
{
    g_autoptr(GArray) found = candidates_for(table, ROLE_TIME, taken, hints->time_unit);
    if (found->len == 0)
        return table_refuse(error, table, "no column holds times: %s",
                            "name one with --time-column");
    *time = g_array_index(found, Column, 0);
    if (found->len == 1)
        return true;
    g_autofree char *one = column_in_words(table, time->index);
    g_autofree char *other = column_in_words(table, g_array_index(found, Column, 1).index);
    bool lacks_unit = time->title.scale == 0 && hints->time_unit == 0;
    return table_refuse(error, table,
                        "the times may be in %s or in %s: say which, as in "
                        "--time-column %zu%s",
                        one, other, time->index + 1,
                        lacks_unit ? ", and give their unit with --time-unit s, ms, us or ns" : "");
}

static bool settle_units(const Measurements *table, const TimingHints *hints, Column *size,
                         Column *time, GError **error)
{
    g_autofree char *sizes = column_in_words(table, size->index);
    g_autofree char *times = column_in_words(table, time->index);
    if (size->index == time->index)
        return table_refuse(error, table, "%s cannot hold both sizes and times: choose another",
                            times);
    if (size->title.counts_elements)
        return table_refuse(error, table, "%s counts elements: give the sizes in bytes", sizes);
    if (time->title.role == ROLE_RATE || time->title.role == ROLE_SIZE)
        return table_refuse(error, table, "%s does not hold times: choose another --time-column",
                            times);
    if (size->title.role != ROLE_SIZE || size->title.scale == 0)
        size->title.scale = 1;

    double given = (double)hints->time_unit;
    if (given > 0 && time->title.scale > 0 && given != time->title.scale)
        return table_refuse(
            error, table, "%s has another unit than --time-unit: leave that out, or mend the file",
            times);
    time->title.scale = MAX(time->title.scale, given);
    return time->title.scale > 0 || row_entry(table->pattern, time->index)->role == ROLE_TIME ||
           table_refuse(error, table,
                        "the times in %s have no unit: give it with --time-unit s, ms, us or ns",
                        times);
}

bool columns_choose(Measurements *table, const TimingHints *hints, Column *size, Column *time,
                    GError **error)
{
    bool is_own = table->source == SOURCE_PSIM && measurements_column(table, "time_ps") >= 0;
    const char *sizes = hints->size_column ? hints->size_column : is_own ? "bytes" : NULL;
    const char *times = hints->time_column ? hints->time_column : is_own ? "time_ps" : NULL;
    Column netpipe_time = {.index = SIZE_MAX};
    bool is_netpipe = recognise_netpipe(table, size, &netpipe_time);
    *time = netpipe_time;
    if ((times && !find_named(table, "--time-column", times, time, error)) ||
        (sizes && !find_named(table, "--size-column", sizes, size, error)) ||
        (!sizes && !is_netpipe && !choose_size(table, time->index, size, error)) ||
        (!times && !is_netpipe && !choose_time(table, hints, size->index, time, error)))
        return false;
    if (time->index == netpipe_time.index)
        *time = netpipe_time;
    else if (is_netpipe)
        table->source = SOURCE_OTHER;
    return settle_units(table, hints, size, time, error);
}
