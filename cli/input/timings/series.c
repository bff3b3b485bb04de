/* A file may hold repeats of one measurement, or the tables of several networks. */
#include "cli/input/timings/table.h"

typedef struct {
    const Line *first_line;
    GArray *points;      /* of PsimTiming */
    GHashTable *by_size; /* from a size to the first PsimTiming with it */
} Series;

static void series_free(void *data)
{
    Series *series = data;
    g_array_unref(series->points);
    g_hash_table_unref(series->by_size);
    g_free(series);
}

/* The words in a line, such as the name of a network; to be freed. */
static char *label_of(const Line *line)
{
    GString *label = g_string_new(NULL);
    for (size_t i = 0; i < line->width; i++)
        if (line->cells[i].kind == CELL_TEXT)
            g_string_append_printf(label, "%s\n", line->cells[i].text);
    return g_string_free(label, false);
}

static bool returns_to_size(const Series *series, double bytes)
{
    return g_hash_table_contains(series->by_size, &bytes) &&
           g_array_index(series->points, PsimTiming, series->points->len - 1).bytes != bytes;
}

/* A table has the lines with one label, until it comes back to a size that it had left. */
static GPtrArray *split(const GArray *measurements)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(series_free);
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < measurements->len; i++) {
        Measurement *each = &g_array_index(measurements, Measurement, i);
        char *label = label_of(each->line);
        Series *series = g_hash_table_lookup(open, label);
        if (!series || returns_to_size(series, each->point.bytes)) {
            series = g_new(Series, 1);
            *series = (Series){each->line, g_array_new(false, false, sizeof(PsimTiming)),
                               g_hash_table_new(g_double_hash, g_double_equal)};
            g_ptr_array_add(all, series);
        }
        g_hash_table_insert(open, label, series);
        g_array_append_val(series->points, each->point);
        if (!g_hash_table_contains(series->by_size, &each->point.bytes))
            g_hash_table_insert(series->by_size, &each->point.bytes, &each->point);
    }
    return all;
}

/* Noise strikes here and there. Another network is slower, or faster, over a range of sizes. */
static bool differ_by(const Series *first, const Series *other, double factor)
{
    size_t shared = 0, slower = 0, faster = 0;
    for (guint i = 0; i < other->points->len; i++) {
        const PsimTiming *point = &g_array_index(other->points, PsimTiming, i);
        const PsimTiming *twin = g_hash_table_lookup(first->by_size, &point->bytes);
        shared += twin != NULL;
        slower += twin && point->time >= factor * twin->time;
        faster += twin && twin->time >= factor * point->time;
    }
    return shared >= 3 && MAX(slower, faster) >= MAX(2, (shared + 3) / 4);
}

static bool check_are_repeats(const Input *input, const GPtrArray *all, Timings *timings)
{
    guint doubtful = 0;
    for (guint i = 1; i < all->len; i++) {
        const Series *series = all->pdata[i];
        if (differ_by(all->pdata[0], series, 2))
            return input_refuse(input, series->first_line->start,
                                "table %u starts here, and many of its times are twice or half "
                                "those of table 1: pick one, as in --table %u, or give --table all "
                                "if they are repeats",
                                i + 1, i + 1);
        if (doubtful == 0 && differ_by(all->pdata[0], series, 1.25))
            doubtful = i + 1;
    }
    if (doubtful > 0)
        g_ptr_array_add(
            timings->assumptions,
            g_strdup_printf("two tables that differ by 25%% or more are of one network; "
                            "if not, give --table 1 or --table %u",
                            doubtful));
    return true;
}

bool timing_series_choose(const TimingTable *table, const GArray *measurements, const char *wanted,
                          Timings *timings)
{
    g_autoptr(GPtrArray) all = split(measurements);
    guint64 number = 0;
    if (!wanted && !check_are_repeats(&table->input, all, timings))
        return false;
    if (wanted && all->len > 0 && !g_str_equal(wanted, "all") &&
        !g_ascii_string_to_unsigned(wanted, 10, 1, all->len, &number, NULL))
        return input_refuse(&table->input, NULL,
                            "--table: there is no table '%s': give a number from 1 to %u, or all",
                            excerpt(wanted, -1).text, all->len);
    for (guint i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        if (number == 0 || number == i + 1)
            g_array_append_vals(timings->points, series->points->data, series->points->len);
        if (number == i + 1)
            g_ptr_array_add(
                timings->assumptions,
                g_strdup_printf("table %u of %u starts at line %zu", i + 1, all->len,
                                input_line_number(&table->input, series->first_line->start)));
    }
    return true;
}
