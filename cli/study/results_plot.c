/* Choosing the picture that suits some results, and filling it in. */
#include "cli/plot/bars.h"
#include "cli/plot/map.h"
#include "cli/study/results.h"

#include <math.h>
#include <string.h>

enum {
    FEW_CURVES = 8,
    MOST_CURVES = 24,
    MOST_BARS = 48,
    MOST_BANDS = 4,
    GUIDE_STEPS = 64,
    LONGEST_NAME = 6
};

typedef enum { PICTURE_NONE, PICTURE_CURVES, PICTURE_MAP, PICTURE_BARS } Picture;

/* The ranges with more than one value, the main one first. Returns how many there are. */
static size_t moving_ranges(const Study *study, const Range *moving[MOST_RANGES])
{
    const Range *main_range = study_main_range(study);
    size_t count = 0;
    if (main_range)
        moving[count++] = main_range;
    for (size_t i = study->range_count; i-- > 0;)
        if (study->ranges[i].count > 1 && &study->ranges[i] != main_range)
            moving[count++] = &study->ranges[i];
    return count;
}

static Picture picture_for(const Study *study, size_t series, bool has_speedups)
{
    const Range *moving[MOST_RANGES];
    size_t count = moving_ranges(study, moving), cells = study->points * series;
    const Range *main_range = study_main_range(study);
    size_t curves = main_range ? cells / main_range->count : SIZE_MAX;
    if (count == 2 && (curves > FEW_CURVES || (moving[1]->scale && !has_speedups)))
        return PICTURE_MAP;
    if (main_range && (count == 1 || curves <= MOST_CURVES))
        return PICTURE_CURVES;
    return cells <= MOST_BARS ? PICTURE_BARS : PICTURE_NONE;
}

bool results_check_drawable(const Study *study, size_t series, GError **error)
{
    return picture_for(study, series, false) != PICTURE_NONE ||
           psim_refuse(
               error, PSIM_ERROR_INPUT,
               "--plot: that is more than the %d curves or %d bars that fit a picture: vary "
               "one or two settings, or fewer values",
               MOST_CURVES, MOST_BARS);
}

static const char *axis_label(const Range *range)
{
    static const char *const labels[][2] = {{"alpha", "latency α"}, {"beta", "time per byte β"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (strcmp(range->setting->name, labels[i][0]) == 0)
            return labels[i][1];
    return range->setting->name;
}

/* To be freed. */
static char *series_name(const Results *results, size_t series, size_t point, const Range *except)
{
    g_autofree char *where = study_point_name(results->study, point, except);
    bool is_named = results->series > 1 || !*where;
    return g_strconcat(is_named ? results->names[series] : "", is_named && *where ? ", " : "",
                       where, NULL);
}

/* ---- Curves ---- */

static double number_at(const Results *results, const Line *line, size_t step)
{
    return range_number(line->range, study_index(results->study, line->range, line->points[step]));
}

void mark_sizes(Chart *chart, const PsimMachine *machine, const Crossing *crossings, size_t count)
{
    double size = machine ? alpha_over_beta(machine) : 0;
    if (size > 0 && isfinite(size))
        chart_add_mark(chart, size, size, "n* = α/β = %s",
                       psim_show_quantity(PSIM_UNIT_BYTES, size, 3).text);
    for (size_t i = 0; i < count; i++) {
        size = (double)crossings[i].size;
        chart_add_mark(chart, size, size, "crossover %s",
                       psim_show_quantity(chart->x_unit, size, 3).text);
    }
}

static void mark_changes(Chart *chart, const Results *results, const Line *line)
{
    for (guint i = 1; i < line->stretches->len && line->stretches->len <= MOST_BANDS + 1; i++) {
        const Stretch *after = &g_array_index(line->stretches, Stretch, i);
        chart_add_mark(chart, number_at(results, line, after[-1].last),
                       number_at(results, line, after->first), "crossover");
    }
}

static void add_curve(Chart *chart, const Results *results, const Line *line, size_t series,
                      bool of_speedup)
{
    g_autofree char *name = series_name(results, series, line->points[0], line->range);
    chart_add_curve(chart, name, chart->curves->len, STYLE_JOINED);
    for (size_t step = 0; step < line->range->count; step++) {
        const Cell *cell = results_cell(results, line->points[step], series);
        if (!cell->absence && (!of_speedup || cell->speedup > 0))
            chart_add_point(chart, number_at(results, line, step),
                            of_speedup ? cell->speedup : (double)cell->value,
                            of_speedup ? 0 : cell->margin);
    }
}

static void add_ideal_speedup(Chart *chart, const Range *range)
{
    g_autofree size_t *order = range_order(range);
    double first = range_number(range, order[0]),
           last = range_number(range, order[range->count - 1]);
    bool is_dimension = range->setting->same_as;
    chart_add_curve(chart, "ideal speed-up", 0, STYLE_GUIDE);
    for (int step = 0; step <= GUIDE_STEPS; step++) {
        double share = (double)step / GUIDE_STEPS;
        double x = is_dimension ? first + share * (last - first) : first * pow(last / first, share);
        chart_add_point(chart, x, is_dimension ? exp2(x) : x, 0);
    }
}

static Chart *new_chart(const Results *results, const Range *range, bool of_speedup)
{
    const Study *study = results->study;
    Chart *chart = chart_new(range->scale->unit, axis_label(range),
                             of_speedup ? PSIM_UNIT_NUMBER : results->unit,
                             of_speedup ? "speed-up" : results->quantity);
    size_t lines = study->points / range->count;
    for (size_t i = 0; i < lines; i++) {
        g_auto(Line) line = results_line(results, range, i);
        for (size_t series = 0; series < results->series; series++)
            add_curve(chart, results, &line, series, of_speedup);
        if (lines == 1 && results->crossings->len == 0)
            mark_changes(chart, results, &line);
    }
    bool has_one_network = !study_range(study, "alpha") && !study_range(study, "beta") &&
                           !study_range(study, "hop-latency");
    if (range_varies(range, "bytes"))
        mark_sizes(chart, has_one_network ? &study->setup.settings.job.machine : NULL,
                   (const Crossing *)(void *)results->crossings->data, results->crossings->len);
    if (of_speedup)
        add_ideal_speedup(chart, range);
    return chart;
}

static size_t count_points_with_values(const Results *results)
{
    size_t count = 0;
    for (size_t point = 0; point < results->study->points; point++)
        count += results_winner(results, point) < results->series;
    return count;
}

static void draw_curves(const Results *results, bool as_svg, Sheet *sheet)
{
    const Range *range = study_main_range(results->study);
    g_autoptr(Chart) chart = new_chart(results, range, false);
    if (count_points_with_values(results) > 1)
        chart_append_text(chart, sheet->chart);
    if (!as_svg)
        return;
    bool with_speedup = range_varies(range, "nodes") && results_have_speedups(results);
    g_autoptr(Chart) speedup = with_speedup ? new_chart(results, range, true) : NULL;
    sheet->plot = chart_svg((Heading){sheet->title, sheet->conditions}, chart, speedup);
}

/* ---- Maps ---- */

/* Fills in each cell's share of its point's number. A long range is sampled evenly. */
static void lay_side(MapSide *side, size_t *offsets, const Study *study, const Range *range)
{
    g_autofree size_t *order = range_order(range);
    side->label = axis_label(range);
    side->count = MIN(range->count, MAP_MOST_CELLS);
    for (size_t i = 0; i < side->count; i++) {
        size_t index = order[i * (range->count - 1) / MAX(side->count - 1, 1)];
        side->names[i] = range_show(range, index);
        if (range->scale && strlen(side->names[i].text) > LONGEST_NAME &&
            isfinite(range_number(range, index)))
            side->names[i] = psim_show_quantity(range->scale->unit, range_number(range, index), 3);
        offsets[i] = index * study_stride(study, range);
    }
}

/* For each series, the points at which it is fastest; to be freed. */
static size_t *count_wins(const Results *results)
{
    size_t *wins = g_new0(size_t, results->series);
    for (size_t point = 0; point < results->study->points; point++)
        for (size_t i = 0; i < results->series; i++)
            wins[i] += results_is_fastest(results, point, i);
    return wins;
}

/* A tie goes to the one with the most wins, or it would draw a border where nothing changes. */
static double map_value(const Results *results, const size_t *wins, size_t point)
{
    size_t winner = results_winner(results, point);
    if (winner == results->series)
        return NAN;
    for (size_t i = winner + 1; i < results->series; i++)
        winner = wins[i] > wins[winner] && results_is_fastest(results, point, i) ? i : winner;
    return results->series > 1 ? (double)winner : (double)results_cell(results, point, 0)->value;
}

static void draw_map(const Results *results, bool as_svg, Sheet *sheet)
{
    const Range *moving[MOST_RANGES];
    if (moving_ranges(results->study, moving) != 2)
        return;
    size_t across[MAP_MOST_CELLS] = {0}, up[MAP_MOST_CELLS] = {0};
    g_autofree Map *map = g_new0(Map, 1);
    g_autofree size_t *wins = count_wins(results);
    lay_side(&map->x, across, results->study, moving[0]);
    lay_side(&map->y, up, results->study, moving[1]);
    for (size_t column = 0; column < map->x.count; column++)
        for (size_t row = 0; row < map->y.count; row++)
            map->values[row][column] = map_value(results, wins, across[column] + up[row]);
    map->unit = results->unit;
    map->quantity = results->quantity;
    map->winners = results->series > 1 ? results->names : NULL;
    map->winner_count = results->series > 1 ? results->series : 0;
    map_append_text(map, sheet->chart);
    g_autofree char *subject = study_subject(results->study);
    g_autofree char *title = map->winners ? g_strconcat("The fastest of ", subject, NULL) : NULL;
    if (as_svg)
        sheet->plot = map_svg((Heading){title ? title : sheet->title, sheet->conditions}, map);
}

/* ---- Bars ---- */

static void draw_bars(const Results *results, bool as_svg, Sheet *sheet)
{
    g_autoptr(GArray) bars = bars_new();
    const Study *study = results->study;
    bool are_grouped = results->series > 1 && study->range_count > 0;
    for (size_t i = 0; i < study->points * results->series; i++) {
        const Cell *cell = &results->cells[i];
        size_t point = i / results->series, series = i % results->series;
        if (cell->absence)
            continue;
        Bar bar = {are_grouped ? study_point_name(study, point, NULL) : NULL,
                   are_grouped ? g_strdup(results->names[series])
                               : series_name(results, series, point, NULL),
                   series, (double)cell->value, cell->margin};
        g_array_append_val(bars, bar);
    }
    if (bars->len > 1)
        bars_append_text(bars, results->unit, sheet->chart);
    if (as_svg)
        sheet->plot = bars_svg((Heading){sheet->title, sheet->conditions}, bars, results->unit,
                               results->quantity);
}

void results_draw(const Results *results, bool as_svg, Sheet *sheet)
{
    if (count_points_with_values(results) == 0)
        return;
    Picture picture = picture_for(results->study, results->series, results_have_speedups(results));
    if (picture == PICTURE_CURVES)
        draw_curves(results, as_svg, sheet);
    else if (picture == PICTURE_BARS)
        draw_bars(results, as_svg, sheet);
    else if (picture == PICTURE_MAP)
        draw_map(results, as_svg, sheet);
}
