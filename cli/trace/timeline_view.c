/* --timeline: a Gantt chart in the terminal, with a row for each rank or band of ranks. */
#include "cli/output/layout.h"
#include "cli/plot/axis.h"
#include "cli/report/view.h"
#include "cli/trace/trace.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_ROWS = 32, NARROWEST = 30, WIDEST = 400, TICK_SPACING = 12 };

typedef enum {
    COMPUTING,
    SENDING,
    RECEIVING,
    EXCHANGING,
    SOME_COMPUTING,
    SOME_TRAFFIC,
    IDLE,
    STUCK,
    MARK_COUNT,
} Mark;

static const struct {
    const char *glyph, *colour, *meaning;
} marks[MARK_COUNT] = {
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
    GString *page;
    int width, label_width, columns;
    bool is_coloured;
    bool has_used[MARK_COUNT];
} Chart;

/* Views' text goes to standard error unless it follows a summary. */
static Chart chart_for(GString *page, const Run *run)
{
    const Settings *settings = &run->settings;
    bool follows_summary = settings->format == RECORD_TEXT && !run->error;
    bool is_file = follows_summary && settings->output && strcmp(settings->output, "-") != 0;
    int stream = follows_summary ? STDOUT_FILENO : STDERR_FILENO;
    bool is_terminal = !is_file && isatty(stream);

    struct winsize window = {0};
    guint64 width = PAGE_WIDTH;
    if (is_terminal && ioctl(stream, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        width = window.ws_col;
    else if (g_getenv("COLUMNS"))
        g_ascii_string_to_unsigned(g_getenv("COLUMNS"), 10, 1, G_MAXINT, &width, NULL);

    const char *no_colour = g_getenv("NO_COLOR");
    return (Chart){
        .page = page,
        .width = (int)CLAMP(width, NARROWEST, WIDEST),
        .is_coloured =
            is_terminal && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
    };
}

static void append_marks(Chart *chart, Mark mark, int count)
{
    chart->has_used[mark] = true;
    if (chart->is_coloured)
        g_string_append_printf(chart->page, "\033[%sm", marks[mark].colour);
    for (int i = 0; i < count; i++)
        g_string_append(chart->page, marks[mark].glyph);
    if (chart->is_coloured)
        g_string_append(chart->page, "\033[0m");
}

static Mark mark_for(const Shares *shares)
{
    double compute = shares->of[LANE_COMPUTE];
    double send = shares->of[LANE_SEND];
    double receive = shares->of[LANE_RECEIVE];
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

static void append_row(Chart *chart, const Trace *trace, int band, int stuck_from)
{
    int columns = chart->columns;
    g_autofree Shares *shares = activity_sample(trace->activity, band, trace->end, columns);
    Mark row[WIDEST];
    for (int i = 0; i < columns; i++) {
        /* The ragged end of a bar is not worth a mark of its own. */
        bool is_by_a_bar = (i > 0 && mark_for(&shares[i - 1]) <= EXCHANGING) ||
                           (i + 1 < columns && mark_for(&shares[i + 1]) <= EXCHANGING);
        row[i] = mark_for(&shares[i]);
        if (row[i] > EXCHANGING && is_by_a_bar && trace->bands.size == 1)
            row[i] = IDLE;
        if (i >= stuck_from && (row[i] == IDLE || i == columns - 1))
            row[i] = STUCK;
    }

    append_padded(chart->page, band_name(trace->bands, band).text, chart->label_width, true);
    g_string_append_c(chart->page, ' ');
    for (int first = 0, i = 1; i <= columns; i++) {
        if (i == columns || row[i] != row[first]) {
            append_marks(chart, row[first], i - first);
            first = i;
        }
    }
    g_string_append_c(chart->page, '\n');
}

static void append_axis(Chart *chart, const char *title, PsimTime end)
{
    Axis axis = {.unit = PSIM_UNIT_TIME, .high = (double)end, .to = chart->columns};
    Ticks ticks = axis_ticks(&axis, TICK_SPACING);
    append_padded(chart->page, title, chart->label_width, true);
    int at = -1;
    for (size_t i = 0; i < ticks.count; i++) {
        int column = (int)axis_place(&axis, ticks.values[i]);
        int after = column + 1 + text_width(ticks.labels[i].text);
        if (column <= at || after > chart->columns)
            continue;
        g_string_append_printf(chart->page, "%*s|%s", column - at, "", ticks.labels[i].text);
        at = after;
    }
    g_string_append_c(chart->page, '\n');
}

static void append_legend(Chart *chart)
{
    int at = 0;
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        int width = 4 + text_width(marks[mark].meaning);
        if (!chart->has_used[mark])
            continue;
        if (at + width > chart->width) {
            g_string_append_c(chart->page, '\n');
            at = 0;
        }
        g_string_append(chart->page, "  ");
        append_marks(chart, mark, 1);
        g_string_append_printf(chart->page, " %s", marks[mark].meaning);
        at += width;
    }
    g_string_append_c(chart->page, '\n');
}

static bool draw(void *state, const Run *run, GString *page, G_GNUC_UNUSED GError **error)
{
    const Trace *trace = state;
    Bands bands = trace->bands;
    if (trace->end == 0) {
        g_string_append(page,
                        run->error ? "" : "\nnothing took any time, so there is no timeline\n");
        return true;
    }
    Chart chart = chart_for(page, run);
    const char *title = bands.size > 1 ? "ranks" : "rank";
    chart.label_width = text_width(title);
    for (int band = 0; band < bands.count; band++)
        chart.label_width = MAX(chart.label_width, text_width(band_name(bands, band).text));
    chart.columns = chart.width - chart.label_width - 1;

    int stuck_from[MOST_ROWS];
    for (int band = 0; band < MOST_ROWS; band++)
        stuck_from[band] = chart.columns;
    g_autoptr(GPtrArray) stuck = stuck_operations(run);
    for (guint i = 0; i < stuck->len; i++) {
        const PsimLeftover *operation = stuck->pdata[i];
        int column = (int)((double)operation->since / (double)trace->end * (chart.columns - 1));
        int *from = &stuck_from[operation->rank / bands.size];
        *from = MIN(*from, column);
    }

    g_string_append_c(page, '\n');
    append_axis(&chart, title, trace->end);
    for (int band = 0; band < bands.count; band++)
        append_row(&chart, trace, band, stuck_from[band]);
    append_legend(&chart);
    return true;
}

static bool start(void *trace, Run *run, PsimObserver *observer, G_GNUC_UNUSED GError **error)
{
    trace_start(trace, &run->settings.job, (TracePlan){.bands = MOST_ROWS}, observer);
    return true;
}

const View timeline_view = {
    .setting = "timeline",
    .state_size = sizeof(Trace),
    .open = start,
    .close = draw,
    .clear = trace_clear,
};
