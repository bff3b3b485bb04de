/* The machine of a run, for the player; report/web/run.js describes the fields.
 *
 * The picture is made of places. The ranks come first. A node that is just its rank needs no other
 * place; otherwise all vertices follow, and then the nodes again if they receive on the far side.
 */
#include "report/figures/machine_svg.h"
#include "report/run/player_writer.h"

#include <math.h>

/* These keep a page under 10 MB, and quick to open. */
enum { MOST_CHANNELS = 20000, MOST_ROUTE_HOPS = 100000 };

/* On a dense machine, unused links would hide the used ones, and more used ones are slow to draw.
 */
enum { MOST_NODES_FULLY_LINKED = 16, MOST_CHORDS = 4096 };

static bool is_dense(const PsimLayout *layout)
{
    if (!layout->topology->channel)
        return layout->nodes > MOST_NODES_FULLY_LINKED;
    int64_t channels = 0;
    for (int vertex = 0; vertex < psim_vertex_count(layout); vertex++)
        channels += layout->topology->degree(layout, vertex);
    return channels > MOST_CHANNELS;
}

/* ---- Places ---- */

static bool nodes_are_ranks(const PsimMachine *machine)
{
    return psim_ranks_per_node(machine) == 1 && psim_rank_count(machine) == machine->layout.nodes;
}

PsimStepRanks step_places(const PsimTrace *trace, const PsimStep *step)
{
    PsimStepRanks places = psim_trace_step_ranks(trace, step);
    if (step->kind != PSIM_STEP_TRANSFER || psim_hosts_are_ranks(&trace->machine))
        return places;
    if (psim_trace_rank(trace, step->node) == PSIM_NOBODY)
        places.from = trace->bands.ranks + step->node;
    if (psim_trace_rank(trace, step->to) == PSIM_NOBODY)
        places.to = trace->bands.ranks + step->to;
    return places;
}

typedef struct {
    const Writer *writer;
    const PsimTrace *trace;
    const PsimLayout *layout;
    int *place_of;   /* each point of drawn_points */
    int first_extra; /* the first of those points that is not a rank's place */
} Picture;

static int place_as_receiver(const Picture *picture, int vertex)
{
    return picture->place_of[drawn_receiver(picture->layout, vertex)];
}

static void write_point(GString *json, PsimPoint point)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    json_literal(json, NULL, g_ascii_formatd(digits, sizeof digits, "%.6f", point.x));
    json_literal(json, NULL, g_ascii_formatd(digits, sizeof digits, "%.6f", point.y));
}

/* The ranks of a node stand in a grid around its point. */
typedef struct {
    int rows, columns;
    double pitch;
} RankGrid;

/* The picture is stretched over a panel that is wider than it is high. */
static const double USUAL_STRETCH = 1.4;

/* The one with the largest boxes: nodes in a row have room to be tall, and in a column to be wide.
 */
static RankGrid rank_grid(const Picture *picture)
{
    const PsimLayout *layout = picture->layout;
    int ranks = psim_locate(&picture->trace->machine, 0).ranks;
    if (ranks == 1)
        return (RankGrid){1, 1, 0};
    int points = drawn_points(layout);
    g_autofree PsimPoint *at = g_new0(PsimPoint, points);
    for (int point = 0; point < points; point++)
        at[point] = drawn_position(layout, point);
    RankGrid best = {.pitch = 0};
    for (int columns = 1; columns <= ranks; columns *= 2) {
        RankGrid grid = {(ranks - 1) / columns + 1, columns, 1};
        grid.pitch /= MAX(grid.rows, columns);
        for (int node = 0; node < layout->nodes; node++)
            for (int other = node + 1; other < points; other++)
                grid.pitch =
                    fmin(grid.pitch,
                         fmax(fabs(at[node].x - at[other].x) * USUAL_STRETCH / (columns + 0.6),
                              fabs(at[node].y - at[other].y) / (grid.rows + 0.6)));
        best = grid.pitch > best.pitch ? grid : best;
    }
    return best;
}

static void write_ranks(const Picture *picture)
{
    const PsimTrace *trace = picture->trace;
    GString *json = picture->writer->json;
    RankGrid grid = rank_grid(picture);
    json_open(json, "ranks", '[');
    for (int rank = 0; rank < trace->bands.ranks; rank++) {
        int node = psim_trace_node(trace, rank), index = psim_locate(&trace->machine, rank).index;
        int row = index / grid.columns, column = index % grid.columns;
        PsimPoint at = drawn_position(picture->layout, node);
        const PsimTime *busy = trace->loads->hosts[psim_trace_host(trace, rank)].busy;
        json_open(json, NULL, '[');
        json_signed(json, NULL, node);
        write_point(json, (PsimPoint){at.x + (column - (grid.columns - 1) / 2.0) * grid.pitch /
                                                 USUAL_STRETCH,
                                      at.y + (row - (grid.rows - 1) / 2.0) * grid.pitch});
        write_items(json,
                    COUNTS(busy[PSIM_LANE_COMPUTE], busy[PSIM_LANE_SEND], busy[PSIM_LANE_RECEIVE]));
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_vertices(const Picture *picture)
{
    const PsimLayout *layout = picture->layout;
    GString *json = picture->writer->json;
    json_open(json, "vertices", '[');
    for (int point = picture->first_extra; point < drawn_points(layout); point++) {
        int vertex = point % psim_vertex_count(layout);
        g_autofree char *name = psim_vertex_name(layout, vertex);
        json_open(json, NULL, '[');
        json_signed(json, NULL, point < layout->nodes ? point : -1);
        write_point(json, drawn_position(layout, point));
        json_text(json, NULL, name);
        json_close(json, ']');
    }
    json_close(json, ']');
}

/* ---- Links ---- */

static void write_links(const Picture *picture)
{
    const PsimLayout *layout = picture->layout;
    GString *json = picture->writer->json;
    bool are_drawn = !is_dense(layout);
    json_open(json, "links", '[');
    for (int vertex = 0; are_drawn && vertex < psim_vertex_count(layout); vertex++)
        for (int i = 0; i < layout->topology->degree(layout, vertex); i++)
            write_list(json, COUNTS(picture->place_of[vertex],
                                    place_as_receiver(
                                        picture, layout->topology->neighbour(layout, vertex, i))));
    json_close(json, ']');
}

static void write_channel(const Picture *picture, const PsimResourceLoad *load)
{
    const PsimLayout *layout = picture->layout;
    int from = load->from, to = load->to;
    if (load->kind != PSIM_CHANNEL) /* a card, which is the node's link to its one neighbour */
        *(load->kind == PSIM_CARD_OUT ? &to : &from) =
            layout->topology->neighbour(layout, load->from, 0);
    write_list(picture->writer->json,
               COUNTS(picture->place_of[from], place_as_receiver(picture, to), load->busy,
                      load->bytes, load->transfers));
}

static void write_channels(const Picture *picture)
{
    const Writer *writer = picture->writer;
    g_autoptr(GPtrArray) channels = psim_loads_channels(picture->trace->loads);
    guint most = is_dense(picture->layout) ? MOST_CHORDS : MOST_CHANNELS;
    json_open(writer->json, "channels", '[');
    for (guint i = 0; i < MIN(channels->len, most); i++)
        write_channel(picture, channels->pdata[i]);
    json_close(writer->json, ']');
    if (channels->len > most)
        report_paragraph(writer->omissions, "Only the %s busiest channels%s are coloured.",
                         psim_show_count(most).text,
                         picture->trace->loads->lacks_channels ? " of the first million used" : "");
}

static void write_route(const Picture *picture, const PsimStep *step, PsimStepRanks ends)
{
    GString *json = picture->writer->json;
    g_autofree char *name = g_strdup_printf("%d %d", ends.from, ends.to);
    json_open(json, name, '[');
    PsimRoute route = psim_route(picture->layout, step->node, step->to);
    while (psim_route_next(&route) && route.to != step->to)
        json_signed(json, NULL, picture->place_of[route.to]);
    json_signed(json, NULL,
                picture->layout->topology->is_one_way ? place_as_receiver(picture, step->to)
                                                      : ends.to);
    json_close(json, ']');
}

static void write_routes(const Picture *picture)
{
    const PsimTrace *trace = picture->trace;
    const Writer *writer = picture->writer;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    int hops = 0;
    json_open(writer->json, "routes", '{');
    for (guint i = 0; i < trace->steps->len && hops <= MOST_ROUTE_HOPS; i++) {
        const PsimStep *step = psim_trace_step(trace, i);
        PsimStepRanks ends = step_places(trace, step);
        if (step->hops < 2 ||
            !g_hash_table_add(written, GINT_TO_POINTER(ends.from * MOST_NODES_DRAWN + ends.to)))
            continue;
        write_route(picture, step, ends);
        hops += step->hops;
    }
    json_close(writer->json, '}');
    if (hops > MOST_ROUTE_HOPS)
        report_paragraph(writer->omissions,
                         "Later messages are drawn straight, not along their routes.");
}

void write_machine(const Writer *writer)
{
    const PsimTrace *trace = writer->trace;
    const PsimLayout *layout = &trace->machine.layout;
    int ranks = trace->bands.ranks;
    if (MAX(ranks, layout->nodes) > MOST_NODES_DRAWN) {
        report_paragraph(writer->omissions, "The machine is drawn only up to %s %s.",
                         psim_show_count(MOST_NODES_DRAWN).text,
                         ranks > layout->nodes ? "ranks" : "nodes");
        json_literal(writer->json, "machine", NULL);
        return;
    }
    g_autofree int *place_of = g_new0(int, drawn_points(layout));
    Picture picture = {writer, trace, layout, place_of,
                       nodes_are_ranks(&trace->machine) ? ranks : 0};
    for (int rank = 0; rank < picture.first_extra; rank++)
        place_of[psim_trace_node(trace, rank)] = rank;
    for (int point = picture.first_extra; point < drawn_points(layout); point++)
        place_of[point] = ranks + point - picture.first_extra;

    json_open(writer->json, "machine", '{');
    write_ranks(&picture);
    write_vertices(&picture);
    write_links(&picture);
    write_channels(&picture);
    write_routes(&picture);
    json_close(writer->json, '}');
}
