/* A row for each rank, in which sending lies above receiving. */
#include "cli/trace/still.h"

#include "cli/plot/axis.h"
#include "cli/plot/svg.h"
#include "cli/report/summary.h"

#include <math.h>

enum { WIDTH = 1200, LEFT = 80, RIGHT = 1170, TOP = 112, TALLEST = 520, TALLEST_ROW = 60 };
enum { TEXT_SIZE = 15, MOST_ROWS = 256, MOST_ARROWS = 3000, COLUMNS = 218, SHADES = 8 };

#define CRITICAL_COLOUR "#d6204b"
#define FAINT "fill=\"" SVG_FAINT_INK "\""

static const struct {
    const char *name, *colour;
    double top, height; /* within a row */
} lanes[LANE_COUNT] = {
    {"compute", "#2fa772", 0.1, 0.8},
    {"send", "#3b82e0", 0.14, 0.36},
    {"receive", "#f2a93b", 0.5, 0.36},
};

typedef struct {
    GString *svg;
    const Trace *trace;
    Axis time;
    double row; /* the height of a rank */
} Still;

static double x_of(const Still *still, PsimTime time)
{
    return axis_place(&still->time, (double)time);
}

static double y_of(const Still *still, double rank)
{
    return TOP + rank * still->row;
}

static void draw_axes(const Still *still)
{
    int ranks = still->trace->bands.ranks;
    double bottom = y_of(still, ranks);
    int gap = 1;
    while (gap * still->row < TEXT_SIZE)
        gap *= 2;
    for (int rank = 0; rank < ranks; rank += gap) {
        if (rank / gap % 2 == 0)
            svg_rect(still->svg, LEFT, y_of(still, rank), RIGHT - LEFT,
                     MIN(gap, ranks - rank) * still->row, "#f3f5f8", NULL);
        PsimText name = band_name(bands_of(ranks, ranks), rank);
        svg_text(still->svg, LEFT - 8, y_of(still, rank + 0.5) + 5, SVG_END, 13, FAINT, name.text);
    }
    svg_text(still->svg, LEFT - 8, TOP - 12, SVG_END, TEXT_SIZE, FAINT, "rank");
    Ticks ticks = still->trace->end > 0 ? axis_ticks(&still->time, 110) : (Ticks){0};
    for (size_t i = 0; i < ticks.count; i++) {
        double x = axis_place(&still->time, ticks.values[i]);
        svg_line(still->svg, x, TOP, x, bottom + 5, SVG_GRID, "");
        svg_text(still->svg, x, bottom + 23, SVG_MIDDLE, TEXT_SIZE, FAINT, ticks.labels[i].text);
    }
}

static void draw_bar(const Still *still, const PsimStep *step, int node, Lane lane)
{
    double width = x_of(still, step->end) - x_of(still, step->start);
    svg_rect(still->svg, x_of(still, step->start),
             y_of(still, trace_rank(still->trace, node) + lanes[lane].top),
             width > 4 ? width - 1 : fmax(width, 0.4), lanes[lane].height * still->row,
             lanes[lane].colour, NULL);
}

/* From where a step starts to where it ends. */
static void ends_of(const Still *still, const PsimStep *step, PsimPoint ends[2])
{
    double from = trace_rank(still->trace, step->node) + 0.5;
    double to = step->kind == PSIM_STEP_TRANSFER ? trace_rank(still->trace, step->to) + 0.5 : from;
    ends[0] = (PsimPoint){x_of(still, step->start), y_of(still, from)};
    ends[1] = (PsimPoint){x_of(still, step->end), y_of(still, to)};
}

static void append_arrow(GString *path, const PsimPoint ends[2], double head)
{
    double angle = atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    g_string_append_printf(path, "M%.1f %.1fL%.1f %.1f", ends[0].x, ends[0].y, ends[1].x,
                           ends[1].y);
    for (int side = -1; side <= 1 && head > 0; side += 2)
        g_string_append_printf(path, "M%.1f %.1fl%.1f %.1f", ends[1].x, ends[1].y,
                               -head * cos(angle + 0.4 * side), -head * sin(angle + 0.4 * side));
}

static void draw_path(const Still *still, const GString *path, const char *stroke, double width,
                      double opacity)
{
    if (path->len > 0)
        g_string_append_printf(still->svg,
                               "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.1f\" "
                               "stroke-opacity=\"%.2f\" stroke-linejoin=\"round\"/>\n",
                               path->str, stroke, width, opacity);
}

static void draw_steps(const Still *still)
{
    const Trace *trace = still->trace;
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = trace_step(trace, i);
        if (step->kind == PSIM_STEP_COMPUTE || step->kind == PSIM_STEP_LINK)
            draw_bar(still, step, step->node, LANE_COMPUTE);
    }
    g_autoptr(GString) arrows = g_string_new(NULL);
    int transfers = 0;
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = trace_step(trace, i);
        if (step->kind != PSIM_STEP_TRANSFER)
            continue;
        draw_bar(still, step, step->node, LANE_SEND);
        draw_bar(still, step, step->to, LANE_RECEIVE);
        PsimPoint ends[2];
        ends_of(still, step, ends);
        append_arrow(arrows, ends, still->row > 12 ? 7 : 0);
        transfers++;
    }
    if (transfers > 0 && transfers <= MOST_ARROWS)
        draw_path(still, arrows, SVG_INK, 1, CLAMP(7 / sqrt(transfers), 0.14, 0.8));
}

static void draw_critical_path(const Still *still, const Run *run)
{
    g_autoptr(GPtrArray) steps = trace_critical_steps(still->trace, run);
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < steps->len; i++) {
        PsimPoint ends[2];
        ends_of(still, steps->pdata[i], ends);
        append_arrow(path, ends, 0);
        g_string_append_printf(joined, "%c%.1f %.1fL%.1f %.1f", i == 0 ? 'M' : 'L', ends[0].x,
                               ends[0].y, ends[1].x, ends[1].y);
    }
    double width = steps->len > 300 ? 1 : 3;
    draw_path(still, path, "#ffffff", 1.7 * width, 1);
    draw_path(still, joined, CRITICAL_COLOUR, width / 3, 1);
    draw_path(still, path, CRITICAL_COLOUR, width, 1);
}

static int shade_of(const Shares *shares, Lane lane)
{
    return (int)ceil(SHADES * shares->of[lane] - 1e-6);
}

static void draw_band(const Still *still, int band)
{
    Bands bands = still->trace->bands;
    g_autofree Shares *shares =
        activity_sample(still->trace->activity, band, still->trace->end, COLUMNS);
    double height = MIN(bands.size, bands.ranks - band * bands.size) * still->row;
    double column = (x_of(still, still->trace->end) - LEFT) / COLUMNS;
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        for (int from = 0, to = 1; to <= COLUMNS; to++) {
            int shade = shade_of(&shares[from], lane);
            if (to < COLUMNS && shade_of(&shares[to], lane) == shade)
                continue;
            if (shade > 0)
                g_string_append_printf(
                    still->svg,
                    "<path d=\"M%.1f %.1fh%.1fv%.1fh-%.1f\" fill=\"%s\" opacity=\"%.2f\"/>\n",
                    LEFT + from * column, y_of(still, band * bands.size) + lanes[lane].top * height,
                    (to - from) * column, lanes[lane].height * height, (to - from) * column,
                    lanes[lane].colour, (double)shade / SHADES);
            from = to;
        }
    }
}

static void draw_stuck(const Still *still, const GPtrArray *stuck)
{
    double free_from = 0;
    for (guint i = 0; i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        double x = x_of(still, operation->since);
        double y = y_of(still, operation->rank + 0.1);
        if (y < free_from)
            continue;
        double height = fmax(0.8 * still->row, 1);
        g_autofree char *words = leftover_in_words(operation);
        g_autofree char *text = g_strconcat("stuck: ", words, NULL);
        svg_rect(still->svg, x, y, RIGHT - x, height, "#f7d2db", text);
        svg_rect(still->svg, x, y, 3, height, CRITICAL_COLOUR, NULL);
        if (still->row >= TEXT_SIZE)
            svg_text(still->svg, x + 8, y + height / 2 + 4, SVG_START, 13, "",
                     svg_text_width(text, 13) < RIGHT - x - 8 ? text : "stuck");
        free_from = y + height;
    }
}

static void draw_legend(const Still *still, const char *colour, const char *name, double *x)
{
    if (colour)
        svg_rect(still->svg, *x, TOP - 25, 14, 14, colour, NULL);
    svg_text(still->svg, *x + 20, TOP - 12, SVG_START, TEXT_SIZE, FAINT, name);
    *x += 40 + svg_text_width(name, TEXT_SIZE);
}

GString *timeline_still(const Trace *trace, const Run *run)
{
    int ranks = trace->bands.ranks;
    g_autoptr(GPtrArray) stuck = stuck_operations(run);
    double end = (double)MAX(trace->end, 1) * (stuck->len > 0 ? 1.5 : 1);
    Still still = {
        .svg = g_string_new(NULL),
        .trace = trace,
        .time = {.unit = PSIM_UNIT_TIME, .high = end, .from = LEFT, .to = RIGHT},
        .row = fmin((double)TALLEST / ranks, TALLEST_ROW),
    };
    g_autofree char *setting = run_in_brief(run);
    g_autofree char *title = g_strdup_printf("%s: %s%s", run->settings.job.algorithm->name,
                                             stuck->len > 0 ? "deadlock after "
                                             : run->error   ? "stopped after "
                                                            : "",
                                             psim_show_time_briefly(run->outcome.result.time).text);
    svg_begin(still.svg, WIDTH, (int)y_of(&still, ranks) + 43, title);
    svg_text(still.svg, 30, 40, SVG_START, 24, "font-weight=\"bold\"", title);
    svg_text(still.svg, 30, 66, SVG_START, TEXT_SIZE, FAINT, setting);
    draw_axes(&still);

    double x = LEFT + 20;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        draw_legend(&still, lanes[lane].colour, lanes[lane].name, &x);
    if (trace->end == 0) {
        draw_legend(&still, NULL, "nothing took any time", &x);
    } else if (trace_is_whole(trace) && ranks <= MOST_ROWS) {
        draw_steps(&still);
        draw_critical_path(&still, run);
        if (!run->error)
            draw_legend(&still, CRITICAL_COLOUR, "critical path", &x);
    } else {
        for (int band = 0; band < trace->bands.count; band++)
            draw_band(&still, band);
        draw_legend(&still, NULL,
                    "too large to draw step by step: the deeper the colour, the busier", &x);
    }
    draw_stuck(&still, stuck);
    svg_end(still.svg);
    return still.svg;
}
