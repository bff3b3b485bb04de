/* Choosing the figure that suits some results, and filling it in. */
#include "report/figures/bars.h"
#include "report/figures/map.h"
#include "report/study/results.h"

#include <math.h>
#include <string.h>

#define MOST_CURVES 24
#define MOST_BARS 48

enum { FEW_CURVES = 8, MOST_BANDS = 4, LONGEST_NAME = 6 };

/* ---- Choosing ---- */

static bool fits_an_axis(const PsimVariable *variable)
{
    for (size_t i = 0; i < psim_variable_count(variable); i++)
        if (isinf(psim_variable_place(variable, i)))
            return false;
    return variable->numbers && variable->numbers->len > 1 && !variable->follows;
}

/* Sizes come first, then p, then the one with the most values; or that last for `fewest_curves`. */
static const PsimVariable *variable_across(const PsimStudy *study, bool fewest_curves)
{
    const PsimVariable *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < study->variable_count; i++) {
        const PsimVariable *variable = &study->variables[i];
        size_t priority =
            psim_variable_is(variable, "bytes") ? 2 : variable == psim_study_ranks(study);
        size_t count = psim_variable_count(variable);
        size_t score = fewest_curves ? 3 * count + priority : priority * PSIM_MOST_POINTS + count;
        if (score >= best_score && fits_an_axis(variable)) {
            best = variable;
            best_score = score;
        }
    }
    return best;
}

const PsimVariable *study_main_variable(const PsimStudy *study)
{
    return variable_across(study, false);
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
        if (psim_variable_count(&study->variables[i]) > 1 && !study->variables[i].follows &&
            &study->variables[i] != main_variable)
            moving[count++] = &study->variables[i];
    return count;
}

static size_t count_curves(const PsimStudy *study, size_t series, const PsimVariable *across)
{
    return across ? psim_study_points(study) * series / psim_variable_count(across) : SIZE_MAX;
}

/* Why the kind does not suit, or NULL. */
static const char *objection(const PsimStudy *study, size_t series, bool is_race, PlotKind kind)
{
    const PsimVariable *moving[PSIM_MOST_VARIABLES], *across = variable_across(study, true);
    size_t count = moving_variables(study, moving);
    if (kind == PLOT_LINES && !across)
        return "lines need a number that varies: draw bars";
    if (kind == PLOT_LINES && count > 1 && count_curves(study, series, across) > MOST_CURVES)
        return "that is more than the " G_STRINGIFY(
            MOST_CURVES) " curves that fit a picture: vary fewer values";
    if (kind == PLOT_MAP && count != 2)
        return "a map needs exactly two settings that vary: draw lines or bars";
    if (kind == PLOT_MAP && series > 1 && !is_race)
        return "a map of several algorithms shows only the fastest: give one, or draw lines";
    if (kind == PLOT_BARS && psim_study_points(study) * series > MOST_BARS)
        return "that is more than the " G_STRINGIFY(
            MOST_BARS) " bars that fit a picture: vary fewer values";
    return NULL;
}

/* PLOT_AUTO if none will do. */
static PlotKind kind_for(const PsimStudy *study, size_t series, bool is_race, bool has_speedups)
{
    const PsimVariable *moving[PSIM_MOST_VARIABLES];
    if (moving_variables(study, moving) == 2 && !objection(study, series, is_race, PLOT_MAP) &&
        (count_curves(study, series, study_main_variable(study)) > FEW_CURVES ||
         (moving[1]->numbers && !has_speedups)))
        return PLOT_MAP;
    if (!objection(study, series, is_race, PLOT_LINES))
        return PLOT_LINES;
    return objection(study, series, is_race, PLOT_BARS) ? PLOT_AUTO : PLOT_BARS;
}

bool results_check_drawable(const PsimStudy *study, size_t series, bool is_race, PlotKind kind,
                            GError **error)
{
    const char *why_not = objection(study, series, is_race, kind);
    if (why_not)
        return psim_refuse(error, PSIM_ERROR_INPUT, "--plot-kind: %s", why_not);
    return kind != PLOT_AUTO || kind_for(study, series, is_race, false) != PLOT_AUTO ||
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

char *curve_name(const ResultsView *view, size_t series, size_t point, const PsimVariable *except)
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

static double margin_of(const Column *column, const PsimCell *cell)
{
    return column->of_cell == cell_value ? cell->margin : 0;
}

static void add_curve(Chart *chart, const ResultsView *view, const Column *column,
                      const PsimSlice *slice, size_t series, bool is_over_p)
{
    g_autofree char *name = curve_name(view, series, slice->points[0], slice->variable);
    chart_add_curve(chart, name, chart->curves->len, STYLE_JOINED);
    for (size_t step = 0; step < slice->steps; step++) {
        const PsimCell *cell = psim_results_cell(view->results, slice->points[step], series);
        double number = column_number(column, view->results, cell);
        double x = number_at(view->results, slice, step);
        if (isnan(number))
            continue;
        if (is_over_p && cell->ranks != x)
            chart->x_label = "ranks";
        chart_add_point(chart, is_over_p ? cell->ranks : x, number, margin_of(column, cell));
    }
}

/* A speed-up is drawn over p itself, even where a dimension or the nodes of a cluster vary. */
static Chart *new_chart(const ResultsView *view, const PsimVariable *variable, const Column *column)
{
    const PsimResults *results = view->results;
    const PsimStudy *study = results->study;
    bool is_time = column->of_cell == cell_value;
    bool is_over_p = column->of_cell && !is_time && variable == psim_study_ranks(study);
    Chart *chart = chart_new(variable->unit, axis_label(variable), column->unit, column->label);
    chart->y_scale = is_over_p && column->of_cell == cell_speedup   ? Y_LIKE_X
                     : column->unit == PSIM_UNIT_NUMBER && !is_time ? Y_LINEAR
                                                                    : Y_AS_IT_SUITS;
    size_t slices = psim_study_points(study) / psim_variable_count(variable);
    for (size_t i = 0; i < slices; i++) {
        g_auto(PsimSlice) slice = psim_results_slice(results, variable, i);
        for (size_t series = 0; series < results->series; series++)
            add_curve(chart, view, column, &slice, series, is_over_p);
        if (is_time && view_is_race(view) && slices == 1 && results->crossovers->len == 0 &&
            study_family(study))
            mark_changes(chart, results, &slice);
    }
    if (psim_variable_is(variable, "bytes"))
        mark_sizes(chart, study, (const PsimCrossover *)(void *)results->crossovers->data,
                   is_time ? results->crossovers->len : 0);
    if (is_over_p)
        add_scaling_guides(chart, view, column);
    return chart;
}

static size_t count_points_with_values(const PsimResults *results)
{
    size_t count = 0;
    for (size_t point = 0; point < results->points; point++)
        count += psim_results_winner(results, point) < results->series;
    return count;
}

/* A chart for each column. */
static Figure *draw_curves(const ResultsView *view, const Columns *columns)
{
    const PsimResults *results = view->results;
    const PsimStudy *study = results->study;
    const PsimVariable *variable = study_main_variable(study);
    if (view->kind == PLOT_LINES || count_curves(study, results->series, variable) > FEW_CURVES)
        variable = variable_across(study, true);
    size_t count = view->chosen || variable == psim_study_ranks(study) ? columns->count : 1;
    Chart *first = new_chart(view, variable, &columns->list[0]), *last = first;
    for (size_t i = 1; i < count; i++)
        last = last->next = new_chart(view, variable, &columns->list[i]);
    if (count_points_with_values(results) == 1)
        first->figure.append_text = NULL;
    return &first->figure;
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
static double map_value(const PsimResults *results, const Column *column, const size_t *wins,
                        size_t point)
{
    size_t winner = psim_results_winner(results, point);
    if (winner == results->series)
        return NAN;
    for (size_t i = winner + 1; i < results->series; i++)
        winner = wins[i] > wins[winner] && psim_results_is_fastest(results, point, i) ? i : winner;
    return results->series > 1
               ? (double)winner
               : column_number(column, results, psim_results_cell(results, point, 0));
}

/* Where n* has no place on the map, it goes in the subtitle. */
static Figure *draw_map(const ResultsView *view, const Column *shown, const char *subtitle)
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
            map->values[row][column] = map_value(results, shown, wins, across[column] + up[row]);
    if (psim_variable_is(moving[0], "bytes"))
        mark_n_star(map, results->study, moving[0]);
    if (study_alpha_over_beta(results->study) > 0 && !*map->mark.label.text)
        map->figure.subtitle = g_strconcat(subtitle, ", ", n_star_label(results->study).text, NULL);
    map->absence = absence_in(results);
    map->unit = shown->unit;
    map->quantity = shown->label;
    map->winners = results->series > 1 ? results->study->algorithms : NULL;
    map->winner_count = results->series > 1 ? results->series : 0;
    g_autofree char *subject = study_subject(results->study);
    const char *lead = study_family(results->study) ? "The fastest of " : "The shortest run of ";
    map->figure.title = map->winners ? g_strconcat(lead, subject, NULL) : NULL;
    return &map->figure;
}

/* ---- Bars ---- */

static Figure *draw_bars(const ResultsView *view, const Column *column)
{
    const PsimResults *results = view->results;
    BarChart *chart = bar_chart_new(column->unit, column->label);
    const PsimStudy *study = results->study;
    bool are_grouped = results->series > 1 && study->variable_count > 0;
    for (size_t i = 0; i < psim_study_points(study) * results->series; i++) {
        const PsimCell *cell = &results->cells[i];
        size_t point = i / results->series, series = i % results->series;
        double number = column_number(column, results, cell);
        if (isnan(number))
            continue;
        Bar bar = {are_grouped ? study_point_name(study, point, NULL) : NULL,
                   are_grouped ? g_strdup(series_name(view, series))
                               : curve_name(view, series, point, NULL),
                   series, number, margin_of(column, cell)};
        g_array_append_val(chart->bars, bar);
    }
    return &chart->figure;
}

/* ---- The whole ---- */

static Columns columns_with_numbers(const ResultsView *view)
{
    const PsimResults *results = view->results;
    Columns all = view_columns(view, 3), kept = {0};
    for (const Column *column = all.list; column < all.list + all.count; column++) {
        bool has_number = false;
        for (size_t i = 0; i < results->points * results->series && !has_number; i++)
            has_number = !isnan(column_number(column, results, &results->cells[i]));
        if (has_number)
            kept.list[kept.count++] = *column;
    }
    return kept;
}

Figure *results_figure(const ResultsView *view, const Report *report)
{
    const PsimResults *results = view->results;
    Columns columns = columns_with_numbers(view);
    PlotKind kind = view->kind != PLOT_AUTO ? view->kind
                                            : kind_for(results->study, results->series,
                                                       view_is_race(view), columns.count > 1);
    if (kind == PLOT_AUTO || columns.count == 0)
        return NULL;
    Figure *figure = kind == PLOT_LINES  ? draw_curves(view, &columns)
                     : kind == PLOT_BARS ? draw_bars(view, columns.list)
                                         : draw_map(view, columns.list, report->subtitle);
    if (figure) {
        figure->title = figure->title ? figure->title : g_strdup(report->title);
        figure->subtitle = figure->subtitle ? figure->subtitle : g_strdup(report->subtitle);
    }
    return figure;
}
