/* Choosing the figure that suits some results, and filling it in. */
#include "report/figures/bars.h"
#include "report/figures/map.h"
#include "report/study/results.h"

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

typedef enum { NO_FIGURE, CURVES, MAP, BARS } Kind;

static bool fits_an_axis(const PsimVariable *variable)
{
    for (size_t i = 0; i < psim_variable_count(variable); i++)
        if (isinf(psim_variable_place(variable, i)))
            return false;
    return variable->numbers && variable->numbers->len > 1;
}

const PsimVariable *study_main_variable(const PsimStudy *study)
{
    const PsimVariable *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < study->variable_count; i++) {
        const PsimVariable *variable = &study->variables[i];
        size_t priority =
            psim_variable_is(variable, "bytes") ? 2 : psim_variable_is(variable, "nodes");
        size_t score = priority * PSIM_MOST_POINTS + psim_variable_count(variable);
        if (score >= best_score && fits_an_axis(variable)) {
            best = variable;
            best_score = score;
        }
    }
    return best;
}

/* The variables with more than one value, the main one first. Returns how many there are. */
static size_t moving_variables(const PsimStudy *study,
                               const PsimVariable *moving[PSIM_MOST_VARIABLES])
{
    const PsimVariable *main_variable = study_main_variable(study);
    size_t count = 0;
    if (main_variable)
        moving[count++] = main_variable;
    for (size_t i = study->variable_count; i-- > 0;)
        if (psim_variable_count(&study->variables[i]) > 1 && &study->variables[i] != main_variable)
            moving[count++] = &study->variables[i];
    return count;
}

static Kind kind_for(const PsimStudy *study, size_t series, bool has_speedups)
{
    const PsimVariable *moving[PSIM_MOST_VARIABLES];
    size_t count = moving_variables(study, moving), cells = psim_study_points(study) * series;
    const PsimVariable *main_variable = study_main_variable(study);
    size_t curves = main_variable ? cells / psim_variable_count(main_variable) : SIZE_MAX;
    if (count == 2 && (curves > FEW_CURVES || (moving[1]->numbers && !has_speedups)))
        return MAP;
    if (main_variable && (count == 1 || curves <= MOST_CURVES))
        return CURVES;
    return cells <= MOST_BARS ? BARS : NO_FIGURE;
}

bool results_check_drawable(const PsimStudy *study, size_t series, GError **error)
{
    return kind_for(study, series, false) != NO_FIGURE ||
           psim_refuse(
               error, PSIM_ERROR_INPUT,
               "--plot: that is more than the %d curves or %d bars that fit a picture: vary "
               "one or two settings, or fewer values",
               MOST_CURVES, MOST_BARS);
}

static const char *axis_label(const PsimVariable *variable)
{
    static const char *const labels[][2] = {{"alpha", "latency α"}, {"beta", "time per byte β"}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (strcmp(variable->name, labels[i][0]) == 0)
            return labels[i][1];
    return variable->name;
}

/* To be freed. */
static char *curve_name(const ResultsView *view, size_t series, size_t point,
                        const PsimVariable *except)
{
    g_autofree char *where = study_point_name(view->results->study, point, except);
    bool is_named = view->results->series > 1 || !*where;
    return g_strconcat(is_named ? series_name(view, series) : "", is_named && *where ? ", " : "",
                       where, NULL);
}

/* ---- Curves ---- */

static double number_at(const PsimResults *results, const PsimSlice *slice, size_t step)
{
    return psim_variable_place(
        slice->variable, psim_study_index(results->study, slice->variable, slice->points[step]));
}

/* For a study that has one. */
static PsimText n_star_label(const PsimStudy *study)
{
    PsimText label;
    g_snprintf(label.text, sizeof label.text, "n* = %s%.20s",
               study->job.machine.hop_latency > 0 ? "" : "α/β = ",
               psim_show_quantity(PSIM_UNIT_BYTES, study_alpha_over_beta(study), 3).text);
    return label;
}

void mark_sizes(Chart *chart, const PsimStudy *study, const PsimCrossover *crossovers, size_t count)
{
    double size = study_alpha_over_beta(study);
    if (size > 0 && chart->x_unit == PSIM_UNIT_BYTES)
        chart_add_mark(chart, size, size, "%s", n_star_label(study).text);
    for (size_t i = 0; i < count; i++) {
        size = (double)crossovers[i].size;
        chart_add_mark(chart, size, size, "crossover %s%s",
                       psim_show_quantity(chart->x_unit, size, 3).text,
                       chart->x_unit == PSIM_UNIT_BYTES ? "" : " keys");
    }
}

static void mark_changes(Chart *chart, const PsimResults *results, const PsimSlice *slice)
{
    for (guint i = 1; i < slice->leads->len && slice->leads->len <= MOST_BANDS + 1; i++) {
        const PsimLead *after = &g_array_index(slice->leads, PsimLead, i);
        chart_add_mark(chart, number_at(results, slice, after[-1].last),
                       number_at(results, slice, after->first), "crossover");
    }
}

static void add_curve(Chart *chart, const ResultsView *view, const PsimSlice *slice, size_t series,
                      bool of_speedup)
{
    g_autofree char *name = curve_name(view, series, slice->points[0], slice->variable);
    chart_add_curve(chart, name, chart->curves->len, STYLE_JOINED);
    for (size_t step = 0; step < slice->steps; step++) {
        const PsimCell *cell = psim_results_cell(view->results, slice->points[step], series);
        if (cell->state == PSIM_CELL_KNOWN && (!of_speedup || cell->speedup > 0))
            chart_add_point(chart, number_at(view->results, slice, step),
                            of_speedup ? cell->speedup : (double)cell->value,
                            of_speedup ? 0 : cell->margin);
    }
}

static void add_ideal_speedup(Chart *chart, const PsimVariable *variable)
{
    g_autofree size_t *order = psim_variable_order(variable);
    double first = psim_variable_place(variable, order[0]),
           last = psim_variable_place(variable, order[psim_variable_count(variable) - 1]);
    bool is_dimension = variable->same_as;
    chart_add_curve(chart, "ideal speed-up", 0, STYLE_GUIDE);
    for (int step = 0; step <= GUIDE_STEPS; step++) {
        double share = (double)step / GUIDE_STEPS;
        double x = is_dimension ? first + share * (last - first) : first * pow(last / first, share);
        chart_add_point(chart, x, is_dimension ? exp2(x) : x, 0);
    }
}

static Chart *new_chart(const ResultsView *view, const PsimVariable *variable, bool of_speedup)
{
    const PsimResults *results = view->results;
    const PsimStudy *study = results->study;
    Chart *chart =
        chart_new(variable->unit, axis_label(variable), of_speedup ? PSIM_UNIT_NUMBER : view->unit,
                  of_speedup ? "speed-up" : view->quantity);
    size_t slices = psim_study_points(study) / psim_variable_count(variable);
    for (size_t i = 0; i < slices; i++) {
        g_auto(PsimSlice) slice = psim_results_slice(results, variable, i);
        for (size_t series = 0; series < results->series; series++)
            add_curve(chart, view, &slice, series, of_speedup);
        if (slices == 1 && results->crossovers->len == 0 && study_family(study))
            mark_changes(chart, results, &slice);
    }
    if (psim_variable_is(variable, "bytes"))
        mark_sizes(chart, study, (const PsimCrossover *)(void *)results->crossovers->data,
                   results->crossovers->len);
    if (of_speedup)
        add_ideal_speedup(chart, variable);
    return chart;
}

static size_t count_points_with_values(const PsimResults *results)
{
    size_t count = 0;
    for (size_t point = 0; point < results->points; point++)
        count += psim_results_winner(results, point) < results->series;
    return count;
}

static Figure *draw_curves(const ResultsView *view)
{
    const PsimResults *results = view->results;
    const PsimVariable *variable = study_main_variable(results->study);
    Chart *chart = new_chart(view, variable, false);
    if (count_points_with_values(results) == 1)
        chart->figure.append_text = NULL;
    if (psim_variable_is(variable, "nodes") && results_have_speedups(results))
        chart->beside = new_chart(view, variable, true);
    return &chart->figure;
}

/* ---- Maps ---- */

/* The index of a cell's value. A long range is sampled evenly. */
static size_t index_of_cell(const MapSide *side, const PsimVariable *variable, const size_t *order,
                            size_t cell)
{
    return order[cell * (psim_variable_count(variable) - 1) / MAX(side->count - 1, 1)];
}

/* Fills in each cell's share of its point's number. */
static void lay_side(MapSide *side, size_t *offsets, const PsimStudy *study,
                     const PsimVariable *variable)
{
    g_autofree size_t *order = psim_variable_order(variable);
    side->label = axis_label(variable);
    side->count = MIN(psim_variable_count(variable), MAP_MOST_CELLS);
    for (size_t i = 0; i < side->count; i++) {
        size_t index = index_of_cell(side, variable, order, i);
        side->names[i] = psim_variable_show(variable, index);
        if (variable->numbers && strlen(side->names[i].text) > LONGEST_NAME &&
            isfinite(psim_variable_place(variable, index)))
            side->names[i] =
                psim_show_quantity(variable->unit, psim_variable_place(variable, index), 3);
        offsets[i] = index * psim_study_stride(study, variable);
    }
}

/* Between the middles of the two cells whose sizes lie around it, if there are such. */
static void mark_n_star(Map *map, const PsimStudy *study, const PsimVariable *sizes)
{
    g_autofree size_t *order = psim_variable_order(sizes);
    double size = study_alpha_over_beta(study);
    for (size_t i = 1; i < map->x.count && size > 0; i++) {
        Axis between = {.low =
                            psim_variable_place(sizes, index_of_cell(&map->x, sizes, order, i - 1)),
                        .high = psim_variable_place(sizes, index_of_cell(&map->x, sizes, order, i)),
                        .from = (double)i - 0.5,
                        .to = (double)i + 0.5};
        between.logarithmic = between.low > 0;
        if (between.low <= size && size <= between.high && between.low < between.high) {
            double place = axis_place(&between, size);
            map->mark = (Mark){place, place, n_star_label(study)};
        }
    }
}

/* Why some points have no value, or NULL if all have one. */
static const char *absence_in(const PsimResults *results)
{
    const char *absence = NULL;
    for (size_t point = 0; point < results->points; point++) {
        if (psim_results_winner(results, point) < results->series)
            continue;
        const char *word = absence_word(psim_results_cell(results, point, 0)->state);
        absence = !absence || absence == word ? word : "no result: see the table";
    }
    return absence;
}

/* For each series, the points at which it is fastest; to be freed. */
static size_t *count_wins(const PsimResults *results)
{
    size_t *wins = g_new0(size_t, results->series);
    for (size_t point = 0; point < results->points; point++)
        for (size_t i = 0; i < results->series; i++)
            wins[i] += psim_results_is_fastest(results, point, i);
    return wins;
}

/* A tie goes to the one with the most wins, or it would draw a border where nothing changes. */
static double map_value(const PsimResults *results, const size_t *wins, size_t point)
{
    size_t winner = psim_results_winner(results, point);
    if (winner == results->series)
        return NAN;
    for (size_t i = winner + 1; i < results->series; i++)
        winner = wins[i] > wins[winner] && psim_results_is_fastest(results, point, i) ? i : winner;
    return results->series > 1 ? (double)winner
                               : (double)psim_results_cell(results, point, 0)->value;
}

/* Where n* has no place on the map, it goes in the subtitle. */
static Figure *draw_map(const ResultsView *view, const char *subtitle)
{
    const PsimResults *results = view->results;
    const PsimVariable *moving[PSIM_MOST_VARIABLES];
    if (moving_variables(results->study, moving) != 2)
        return NULL;
    size_t across[MAP_MOST_CELLS] = {0}, up[MAP_MOST_CELLS] = {0};
    Map *map = map_new();
    g_autofree size_t *wins = count_wins(results);
    lay_side(&map->x, across, results->study, moving[0]);
    lay_side(&map->y, up, results->study, moving[1]);
    for (size_t column = 0; column < map->x.count; column++)
        for (size_t row = 0; row < map->y.count; row++)
            map->values[row][column] = map_value(results, wins, across[column] + up[row]);
    if (psim_variable_is(moving[0], "bytes"))
        mark_n_star(map, results->study, moving[0]);
    if (study_alpha_over_beta(results->study) > 0 && !*map->mark.label.text)
        map->figure.subtitle = g_strconcat(subtitle, ", ", n_star_label(results->study).text, NULL);
    map->absence = absence_in(results);
    map->unit = view->unit;
    map->quantity = view->quantity;
    map->winners = results->series > 1 ? results->study->algorithms : NULL;
    map->winner_count = results->series > 1 ? results->series : 0;
    g_autofree char *subject = study_subject(results->study);
    const char *lead = study_family(results->study) ? "The fastest of " : "The shortest run of ";
    map->figure.title = map->winners ? g_strconcat(lead, subject, NULL) : NULL;
    return &map->figure;
}

/* ---- Bars ---- */

static Figure *draw_bars(const ResultsView *view)
{
    const PsimResults *results = view->results;
    BarChart *chart = bar_chart_new(view->unit, view->quantity);
    const PsimStudy *study = results->study;
    bool are_grouped = results->series > 1 && study->variable_count > 0;
    for (size_t i = 0; i < psim_study_points(study) * results->series; i++) {
        const PsimCell *cell = &results->cells[i];
        size_t point = i / results->series, series = i % results->series;
        if (cell->state != PSIM_CELL_KNOWN)
            continue;
        Bar bar = {are_grouped ? study_point_name(study, point, NULL) : NULL,
                   are_grouped ? g_strdup(series_name(view, series))
                               : curve_name(view, series, point, NULL),
                   series, (double)cell->value, cell->margin};
        g_array_append_val(chart->bars, bar);
    }
    return &chart->figure;
}

Figure *results_figure(const ResultsView *view, const Report *report)
{
    const PsimResults *results = view->results;
    Kind kind = kind_for(results->study, results->series, results_have_speedups(results));
    if (kind == NO_FIGURE || count_points_with_values(results) == 0)
        return NULL;
    Figure *figure = kind == CURVES ? draw_curves(view)
                     : kind == BARS ? draw_bars(view)
                                    : draw_map(view, report->subtitle);
    if (figure) {
        figure->title = figure->title ? figure->title : g_strdup(report->title);
        figure->subtitle = figure->subtitle ? figure->subtitle : g_strdup(report->subtitle);
    }
    return figure;
}
