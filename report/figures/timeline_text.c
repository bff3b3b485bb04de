/* The timeline in characters. */
#include "report/figures/frame.h"
#include "report/figures/trace_figures.h"
#include "report/format/text.h"

enum { NARROWEST = 30, WIDEST = 400, TICK_SPACING = 12 };

typedef enum {
    COMPUTING,
    SENDING,
    RECEIVING,
    EXCHANGING,
    SOME_COMPUTING,
    SOME_TRAFFIC,
    IDLE,
    STUCK,
    GLYPH_COUNT,
} Glyph;

static const struct {
    const char *text, *colour, *meaning;
} glyphs[GLYPH_COUNT] = {
    {"█", "32", "computing"},
    {">", "1;34", "sending"},
    {"<", "1;33", "receiving"},
    {"x", "1;35", "sending and receiving"},
    {"░", "32", "some computing"},
    {"-", "36", "some traffic"},
    {"·", "2", "idle"},
    {"!", "1;31", "stuck"},
};

typedef struct {
    Figure figure;
    const PsimTrace *trace;
    const PsimJobRun *run;
    GString *page;
    int width, label_width, columns;
    bool is_coloured;
    bool has_used[GLYPH_COUNT];
} TextTimeline;

static void append_glyphs(TextTimeline *timeline, Glyph glyph, int count)
{
    timeline->has_used[glyph] = true;
    if (timeline->is_coloured)
        g_string_append_printf(timeline->page, "\033[%sm", glyphs[glyph].colour);
    for (int i = 0; i < count; i++)
        g_string_append(timeline->page, glyphs[glyph].text);
    if (timeline->is_coloured)
        g_string_append(timeline->page, "\033[0m");
}

static Glyph glyph_for(const PsimShares *shares)
{
    double compute = shares->of[PSIM_LANE_COMPUTE];
    double send = shares->of[PSIM_LANE_SEND];
    double receive = shares->of[PSIM_LANE_RECEIVE];
    double traffic = MAX(send, receive);
    double busy = compute + send + receive;
    if (busy < 1e-9)
        return IDLE;
    if (compute + traffic < 0.49)
        return compute >= traffic ? SOME_COMPUTING : SOME_TRAFFIC;
    if (compute >= traffic)
        return COMPUTING;
    bool must_overlap = send + receive > 1.01;
    if (MIN(send, receive) > traffic * (must_overlap ? 0.5 : 0.98))
        return EXCHANGING;
    return send > receive ? SENDING : RECEIVING;
}

static void append_row(TextTimeline *timeline, const PsimTrace *trace, int band, int stuck_from)
{
    int columns = timeline->columns;
    g_autofree PsimShares *shares =
        psim_activity_sample(trace->activity, band, trace->end, columns);
    Glyph row[WIDEST];
    for (int i = 0; i < columns; i++) {
        /* The ragged end of a bar is not worth a glyph of its own. */
        bool is_by_a_bar = (i > 0 && glyph_for(&shares[i - 1]) <= EXCHANGING) ||
                           (i + 1 < columns && glyph_for(&shares[i + 1]) <= EXCHANGING);
        row[i] = glyph_for(&shares[i]);
        if (row[i] > EXCHANGING && is_by_a_bar && trace->bands.size == 1)
            row[i] = IDLE;
        if (i >= stuck_from && (row[i] == IDLE || i == columns - 1))
            row[i] = STUCK;
    }

    append_padded(timeline->page, psim_band_name(trace->bands, band).text, timeline->label_width,
                  true);
    g_string_append_c(timeline->page, ' ');
    for (int first = 0, i = 1; i <= columns; i++) {
        if (i == columns || row[i] != row[first]) {
            append_glyphs(timeline, row[first], i - first);
            first = i;
        }
    }
    g_string_append_c(timeline->page, '\n');
}

static void append_axis(TextTimeline *timeline, const char *title, PsimTime end)
{
    Axis axis = {.unit = PSIM_UNIT_TIME, .high = (double)end, .to = timeline->columns};
    Ticks ticks = axis_ticks(&axis, TICK_SPACING);
    append_padded(timeline->page, title, timeline->label_width, true);
    int at = -1;
    for (size_t i = 0; i < ticks.count; i++) {
        int column = (int)axis_place(&axis, ticks.values[i]);
        int after = column + 1 + text_width(ticks.labels[i].text);
        if (column <= at || after > timeline->columns)
            continue;
        g_string_append_printf(timeline->page, "%*s|%s", column - at, "", ticks.labels[i].text);
        at = after;
    }
    g_string_append_c(timeline->page, '\n');
}

static void append_legend(TextTimeline *timeline)
{
    int at = 0;
    for (Glyph glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        int width = 4 + text_width(glyphs[glyph].meaning);
        if (!timeline->has_used[glyph])
            continue;
        if (at + width > timeline->width) {
            g_string_append_c(timeline->page, '\n');
            at = 0;
        }
        g_string_append(timeline->page, "  ");
        append_glyphs(timeline, glyph, 1);
        g_string_append_printf(timeline->page, " %s", glyphs[glyph].meaning);
        at += width;
    }
    g_string_append_c(timeline->page, '\n');
}

static void append_text(GString *page, const Figure *figure)
{
    TextTimeline timeline = *(const TextTimeline *)figure;
    const PsimTrace *trace = timeline.trace;
    PsimBands bands = trace->bands;
    timeline.page = page;
    const char *title = bands.size > 1 ? "ranks" : "rank";
    timeline.label_width = text_width(title);
    for (int band = 0; band < bands.count; band++)
        timeline.label_width =
            MAX(timeline.label_width, text_width(psim_band_name(bands, band).text));
    timeline.columns = timeline.width - timeline.label_width - 1;

    int stuck_from[TIMELINE_ROWS];
    for (int band = 0; band < TIMELINE_ROWS; band++)
        stuck_from[band] = timeline.columns;
    g_autoptr(GPtrArray) stuck = psim_stuck_operations(timeline.run);
    for (guint i = 0; i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        int column = (int)((double)operation->since / (double)trace->end * (timeline.columns - 1));
        int *from = &stuck_from[operation->rank / bands.size];
        *from = MIN(*from, column);
    }

    append_axis(&timeline, title, trace->end);
    for (int band = 0; band < bands.count; band++)
        append_row(&timeline, trace, band, stuck_from[band]);
    append_legend(&timeline);
}

Figure *timeline_text_new(const PsimTrace *trace, const PsimJobRun *run, Terminal terminal)
{
    TextTimeline *timeline = g_new(TextTimeline, 1);
    *timeline = (TextTimeline){{.append_text = append_text},
                               trace,
                               run,
                               .width = CLAMP(terminal.width, NARROWEST, WIDEST),
                               .is_coloured = terminal.has_colours};
    return &timeline->figure;
}
