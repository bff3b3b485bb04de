/* The timeline as SVG: a row for each rank, in which sending lies above receiving. */
#include "report/figures/frame.h"
#include "report/figures/trace_figures.h"
#include "report/format/svg.h"

#include <math.h>

enum { WIDTH = 1200, LEFT = 80, RIGHT = 1170, TOP = 112, TALLEST = 520, TALLEST_ROW = 60 };
enum { TEXT_SIZE = 15, MOST_ROWS = 256, MOST_ARROWS = 3000, COLUMNS = 218, SHADES = 8 };

#define CRITICAL_COLOUR "#d6204b"
#define FAINT "fill=\"" SVG_FAINT_INK "\""

typedef struct {
    const char *name, *colour;
    double top, height; /* within a row */
} LaneStyle;

static const LaneStyle background = {"in the background", "#1b6b48", 0.92, 0.08};
static const LaneStyle lanes[PSIM_LANE_COUNT] = {
    {"compute", "#2fa772", 0.1, 0.8},
    {"send", "#3b82e0", 0.14, 0.36},
    {"receive", "#f2a93b", 0.5, 0.36},
};

typedef struct {
    Figure figure;
    const PsimTrace *trace;
    const PsimJobRun *run;
    GString *svg;
    Axis time;
    double row; /* the height of a rank */
} SvgTimeline;

static double x_of(const SvgTimeline *timeline, PsimTime time)
{
    return axis_place(&timeline->time, (double)time);
}

static double y_of(const SvgTimeline *timeline, double rank)
{
    return TOP + rank * timeline->row;
}

static void draw_axes(const SvgTimeline *timeline)
{
    int ranks = timeline->trace->bands.ranks;
    double bottom = y_of(timeline, ranks);
    int gap = 1;
    while (gap * timeline->row < TEXT_SIZE)
        gap *= 2;
    for (int rank = 0; rank < ranks; rank += gap) {
        if (rank / gap % 2 == 0)
            svg_rect(timeline->svg, LEFT, y_of(timeline, rank), RIGHT - LEFT,
                     MIN(gap, ranks - rank) * timeline->row, "#f3f5f8", NULL);
        PsimText name = psim_band_name(psim_bands_of(ranks, ranks), rank);
        svg_text(timeline->svg, LEFT - 8, y_of(timeline, rank + 0.5) + 5, SVG_END, 13, FAINT,
                 name.text);
    }
    svg_text(timeline->svg, LEFT - 8, TOP - 12, SVG_END, TEXT_SIZE, FAINT, "rank");
    Ticks ticks = timeline->trace->end > 0 ? axis_ticks(&timeline->time, 110) : (Ticks){0};
    for (size_t i = 0; i < ticks.count; i++) {
        double x = axis_place(&timeline->time, ticks.values[i]);
        svg_line(timeline->svg, x, TOP, x, bottom + 5, SVG_GRID, "");
        svg_text(timeline->svg, x, bottom + 23, SVG_MIDDLE, TEXT_SIZE, FAINT, ticks.labels[i].text);
    }
}

static void draw_bar(const SvgTimeline *timeline, const PsimStep *step, PsimLane lane)
{
    int rank = psim_trace_rank_in_lane(timeline->trace, step, lane);
    if (rank == PSIM_NOBODY)
        return;
    double width = x_of(timeline, step->end) - x_of(timeline, step->start);
    const LaneStyle *style = step->in_background ? &background : &lanes[lane];
    svg_rect(timeline->svg, x_of(timeline, step->start), y_of(timeline, rank + style->top),
             width > 4 ? width - 1 : fmax(width, 0.4), style->height * timeline->row, style->colour,
             NULL);
}

/* From where a step starts to where it ends. */
static void ends_of(const SvgTimeline *timeline, const PsimStep *step, PsimPoint ends[2])
{
    PsimStepRanks ranks = psim_trace_step_ranks(timeline->trace, step);
    ends[0] = (PsimPoint){x_of(timeline, step->start), y_of(timeline, ranks.from + 0.5)};
    ends[1] = (PsimPoint){x_of(timeline, step->end), y_of(timeline, ranks.to + 0.5)};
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

static void draw_path(const SvgTimeline *timeline, const GString *path, const char *stroke,
                      double width, double opacity)
{
    if (path->len > 0)
        g_string_append_printf(timeline->svg,
                               "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.1f\" "
                               "stroke-opacity=\"%.2f\" stroke-linejoin=\"round\"/>\n",
                               path->str, stroke, width, opacity);
}

static void draw_steps(const SvgTimeline *timeline)
{
    const PsimTrace *trace = timeline->trace;
    for (guint i = 0; i < trace->steps->len; i++)
        draw_bar(timeline, psim_trace_step(trace, i), PSIM_LANE_COMPUTE);
    g_autoptr(GString) arrows = g_string_new(NULL);
    int transfers = 0;
    for (guint i = 0; i < trace->steps->len; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        draw_bar(timeline, step, PSIM_LANE_SEND);
        draw_bar(timeline, step, PSIM_LANE_RECEIVE);
        if (step->kind != PSIM_STEP_TRANSFER)
            continue;
        PsimPoint ends[2];
        ends_of(timeline, step, ends);
        append_arrow(arrows, ends, timeline->row > 12 ? 7 : 0);
        transfers++;
    }
    if (transfers > 0 && transfers <= MOST_ARROWS)
        draw_path(timeline, arrows, SVG_INK, 1, CLAMP(7 / sqrt(transfers), 0.14, 0.8));
}

static void draw_critical_path(const SvgTimeline *timeline, const PsimJobRun *run)
{
    g_autoptr(GPtrArray) steps = psim_trace_critical_steps(timeline->trace, run);
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < steps->len; i++) {
        PsimPoint ends[2];
        ends_of(timeline, steps->pdata[i], ends);
        append_arrow(path, ends, 0);
        g_string_append_printf(joined, "%c%.1f %.1fL%.1f %.1f", i == 0 ? 'M' : 'L', ends[0].x,
                               ends[0].y, ends[1].x, ends[1].y);
    }
    double width = steps->len > 300 ? 1 : 3;
    draw_path(timeline, path, "#ffffff", 1.7 * width, 1);
    draw_path(timeline, joined, CRITICAL_COLOUR, width / 3, 1);
    draw_path(timeline, path, CRITICAL_COLOUR, width, 1);
}

static int shade_of(const PsimShares *shares, PsimLane lane)
{
    return (int)ceil(SHADES * fmin(shares->of[lane], 1) - 1e-6);
}

static void draw_band(const SvgTimeline *timeline, int band)
{
    PsimBands bands = timeline->trace->bands;
    g_autofree PsimShares *shares =
        psim_activity_sample(timeline->trace->activity, band, timeline->trace->end, COLUMNS);
    double height = MIN(bands.size, bands.ranks - band * bands.size) * timeline->row;
    double column = (x_of(timeline, timeline->trace->end) - LEFT) / COLUMNS;
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++) {
        for (int from = 0, to = 1; to <= COLUMNS; to++) {
            int shade = shade_of(&shares[from], lane);
            if (to < COLUMNS && shade_of(&shares[to], lane) == shade)
                continue;
            if (shade > 0)
                g_string_append_printf(
                    timeline->svg,
                    "<path d=\"M%.1f %.1fh%.1fv%.1fh-%.1f\" fill=\"%s\" opacity=\"%.2f\"/>\n",
                    LEFT + from * column,
                    y_of(timeline, band * bands.size) + lanes[lane].top * height,
                    (to - from) * column, lanes[lane].height * height, (to - from) * column,
                    lanes[lane].colour, (double)shade / SHADES);
            from = to;
        }
    }
}

static void draw_stuck(const SvgTimeline *timeline, const GPtrArray *stuck)
{
    double free_from = 0;
    for (guint i = 0; i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        double x = x_of(timeline, operation->since);
        double y = y_of(timeline, operation->rank + 0.1);
        if (y < free_from)
            continue;
        double height = fmax(0.8 * timeline->row, 1);
        g_autofree char *words = psim_leftover_describe(operation);
        g_autofree char *text = g_strconcat("stuck: ", words, NULL);
        /* Its ports may still be busy, as with one-sided calls, and that must show through. */
        g_string_append(timeline->svg, "<g fill-opacity=\"0.2\">");
        svg_rect(timeline->svg, x, y, RIGHT - x, height, CRITICAL_COLOUR, text);
        g_string_append(timeline->svg, "</g>\n");
        svg_rect(timeline->svg, x, y, 3, height, CRITICAL_COLOUR, NULL);
        if (timeline->row >= TEXT_SIZE)
            svg_text(timeline->svg, x + 8, y + height / 2 + 4, SVG_START, 13, "",
                     svg_text_width(text, 13) < RIGHT - x - 8 ? text : "stuck");
        free_from = y + height;
    }
}

static void draw_legend(const SvgTimeline *timeline, const char *colour, const char *name,
                        double *x)
{
    if (colour)
        svg_rect(timeline->svg, *x, TOP - 25, 14, 14, colour, NULL);
    svg_text(timeline->svg, *x + 20, TOP - 12, SVG_START, TEXT_SIZE, FAINT, name);
    *x += 40 + svg_text_width(name, TEXT_SIZE);
}

static bool has_background(const PsimTrace *trace)
{
    for (guint i = 0; i < trace->steps->len; i++)
        if (psim_trace_step(trace, i)->in_background)
            return true;
    return false;
}

static void append_svg(GString *svg, const Figure *figure)
{
    const PsimTrace *trace = ((const SvgTimeline *)figure)->trace;
    const PsimJobRun *run = ((const SvgTimeline *)figure)->run;
    int ranks = trace->bands.ranks;
    g_autoptr(GPtrArray) stuck = psim_stuck_operations(run);
    double end = (double)MAX(trace->end, 1) * (stuck->len > 0 ? 1.5 : 1);
    SvgTimeline timeline = {
        .svg = svg,
        .trace = trace,
        .time = {.unit = PSIM_UNIT_TIME, .high = end, .from = LEFT, .to = RIGHT},
        .row = fmin((double)TALLEST / ranks, TALLEST_ROW),
    };
    svg_begin(svg, WIDTH, (int)y_of(&timeline, ranks) + 43, figure->title);
    svg_text(svg, 30, 40, SVG_START, 24, "font-weight=\"bold\"", figure->title);
    svg_text(svg, 30, 66, SVG_START, TEXT_SIZE, FAINT, figure->subtitle);
    draw_axes(&timeline);

    double x = LEFT + 20;
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++)
        draw_legend(&timeline, lanes[lane].colour, lanes[lane].name, &x);
    if (trace->end == 0) {
        draw_legend(&timeline, NULL, "nothing took any time", &x);
    } else if (psim_trace_is_whole(trace) && ranks <= MOST_ROWS) {
        draw_steps(&timeline);
        draw_critical_path(&timeline, run);
        if (has_background(trace))
            draw_legend(&timeline, background.colour, background.name, &x);
        if (!run->error)
            draw_legend(&timeline, CRITICAL_COLOUR, "critical path", &x);
    } else {
        for (int band = 0; band < trace->bands.count; band++)
            draw_band(&timeline, band);
        draw_legend(&timeline, NULL,
                    "too large to draw step by step: the deeper the colour, the busier", &x);
    }
    draw_stuck(&timeline, stuck);
    svg_end(svg);
}

Figure *timeline_svg_new(const PsimTrace *trace, const PsimJobRun *run)
{
    SvgTimeline *timeline = g_new(SvgTimeline, 1);
    *timeline = (SvgTimeline){{.append_svg = append_svg}, trace, .run = run};
    return &timeline->figure;
}
