/* What every topology must do, checked against searches of the graph that its neighbours make. */
#include "tests/topologies/layouts.h"

#include <math.h>

static int degree(const PsimLayout *layout, int node)
{
    return layout->topology->degree(layout, node);
}

static int neighbour(const PsimLayout *layout, int node, int index)
{
    return layout->topology->neighbour(layout, node, index);
}

static int links_between(const PsimLayout *layout, int node, int other)
{
    int count = 0;
    for (int i = degree(layout, node) - 1; i >= 0; i--)
        count += neighbour(layout, node, i) == other;
    return count;
}

static int64_t lanes(const PsimLayout *layout, int from, int to)
{
    return layout->topology->lanes ? layout->topology->lanes(layout, from, to) : 1;
}

/* Breadth-first search. Vertices out of reach are at distance -1. */
static int *distances_from(const PsimLayout *layout, int start)
{
    int *distance = g_new0(int, psim_vertex_count(layout));
    for (int node = 0; node < psim_vertex_count(layout); node++)
        distance[node] = node == start ? 0 : -1;
    g_autofree int *queue = g_new0(int, psim_vertex_count(layout));
    queue[0] = start;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int i = degree(layout, queue[head]) - 1; i >= 0; i--) {
            int next = neighbour(layout, queue[head], i);
            if (distance[next] < 0) {
                distance[next] = distance[queue[head]] + 1;
                queue[tail++] = next;
            }
        }
    return distance;
}

static void check_links(const PsimLayout *layout)
{
    bool is_one_way = layout->topology->is_one_way;
    int64_t channels = 0;
    for (int vertex = 0; vertex < psim_vertex_count(layout); vertex++)
        for (int i = 0; i < degree(layout, vertex); i++) {
            int other = neighbour(layout, vertex, i);
            expect(layout, other >= 0 && other < psim_vertex_count(layout) && other != vertex);
            expect(layout, links_between(layout, vertex, other) == 1);
            expect(layout, is_one_way || links_between(layout, other, vertex) == 1);
            channels += lanes(layout, vertex, other);
        }
    expect(layout, (is_one_way ? 1 : 2) * layout->topology->metrics(layout).links == channels);
}

START_TEST(links_are_mutual_single_and_counted)
{
    for_each_layout(check_links);
}
END_TEST

static void check_routes(const PsimLayout *layout)
{
    int diameter = 0;
    for (int from = 0; from < layout->nodes; from++) {
        g_autofree int *distance = distances_from(layout, from);
        for (int to = 0; to < layout->nodes; to++) {
            for (PsimRoute route = psim_route(layout, from, to); psim_route_next(&route);) {
                expect(layout, links_between(layout, route.from, route.to) == 1);
                expect(layout, distance[route.to] == distance[route.from] + 1);
            }
            expect(layout, psim_layout_distance(layout, from, to) == distance[to]);
            diameter = MAX(diameter, distance[to]);
        }
    }
    expect(layout, layout->topology->metrics(layout).diameter == diameter);
}

START_TEST(routes_are_shortest_and_the_longest_is_the_diameter)
{
    for_each_layout(check_routes);
}
END_TEST

static void check_channels(const PsimLayout *layout)
{
    const PsimTopology *topology = layout->topology;
    if (!topology->channel) {
        expect(layout, !topology->channel_count && topology->metrics(layout).diameter <= 1);
        return;
    }
    int64_t count = topology->channel_count(layout);
    g_autofree bool *is_taken = g_new0(bool, count);
    for (int vertex = 0; vertex < psim_vertex_count(layout); vertex++)
        for (int i = 0; i < degree(layout, vertex); i++) {
            int other = neighbour(layout, vertex, i);
            int64_t first = topology->channel(layout, vertex, other);
            for (int64_t channel = first; channel < first + lanes(layout, vertex, other);
                 channel++) {
                expect(layout, channel >= 0 && channel < count && !is_taken[channel]);
                is_taken[channel] = true;
            }
        }
}

START_TEST(each_direction_of_a_link_has_its_own_channel)
{
    for_each_layout(check_channels);
}
END_TEST

enum { MOST_NODES_TO_BISECT = 21 };

/* Gives the vertices from `vertex` on to either side in every way that halves the nodes and could
 * still beat `best`. */
static int64_t narrowest_bisection(const PsimLayout *layout, int vertex, unsigned left,
                                   int64_t width, int64_t best)
{
    int nodes = layout->nodes, on_left = __builtin_popcount(left & ((1U << nodes) - 1));
    if (width >= best || on_left > nodes / 2 || MIN(vertex, nodes) - on_left > nodes - nodes / 2)
        return best;
    if (vertex == psim_vertex_count(layout))
        return width;
    int64_t to_side[2] = {0};
    for (int i = 0; i < degree(layout, vertex); i++) {
        int other = neighbour(layout, vertex, i);
        if (other < vertex)
            to_side[left >> other & 1] += lanes(layout, vertex, other);
    }
    best = narrowest_bisection(layout, vertex + 1, left | (1U << vertex), width + to_side[0], best);
    return narrowest_bisection(layout, vertex + 1, left, width + to_side[1], best);
}

/* Without switches, even the widths that are not known to be exact are so at these sizes. */
static void check_bisection(const PsimLayout *layout)
{
    if (psim_vertex_count(layout) > MOST_NODES_TO_BISECT || layout->topology->is_one_way)
        return;
    int64_t narrowest = narrowest_bisection(layout, 0, 0, 0, G_MAXINT);
    PsimMetrics metrics = layout->topology->metrics(layout);
    expect(layout, metrics.bisection_width == narrowest ||
                       (metrics.bisection_width > narrowest && !metrics.bisection_is_exact &&
                        layout->topology->is_switched));
}

START_TEST(no_bisection_is_narrower_than_the_width)
{
    for_each_layout(check_bisection);
}
END_TEST

static void check_positions(const PsimLayout *layout)
{
    g_autofree PsimPoint *points = g_new0(PsimPoint, psim_vertex_count(layout));
    for (int node = 0; node < psim_vertex_count(layout); node++) {
        PsimPoint at = points[node] = layout->topology->position(layout, node);
        expect(layout, at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1);
        for (int other = 0; other < node; other++)
            expect(layout, hypot(at.x - points[other].x, at.y - points[other].y) >
                               0.5 / psim_vertex_count(layout));
    }
}

START_TEST(nodes_are_drawn_apart_inside_the_square)
{
    for_each_layout(check_positions);
    static const char *const larger[] = {"hypercube 1024", "torus 8x8x8", "mesh 5x3x7x2x3"};
    for (size_t i = 0; i < G_N_ELEMENTS(larger); i++) {
        PsimLayout layout = layout_of(larger[i]);
        check_positions(&layout);
    }
}
END_TEST

static void check_completing_again(const PsimLayout *layout)
{
    PsimLayout again = *layout;
    expect(layout, psim_layout_complete(&again, NULL));
    expect(layout, again.dimensions == layout->dimensions && again.arity == layout->arity);
    expect(layout, memcmp(again.sides, layout->sides, sizeof again.sides) == 0);
}

START_TEST(a_complete_layout_stays_as_it_is)
{
    for_each_layout(check_completing_again);
}
END_TEST

START_TEST(the_largest_machine_has_routes_and_channels)
{
    for (const PsimTopology *const *each = psim_topologies; *each; each++) {
        const PsimTopology *topology = *each;
        PsimLayout layout = {.topology = topology, .nodes = PSIM_MAX_NODES};
        if (topology->sized_by & PSIM_SIZED_BY_EDGES)
            continue;
        ck_assert(psim_layout_complete(&layout, NULL));
        int diameter = topology->metrics(&layout).diameter, hops = 0;
        for (int at = PSIM_MAX_NODES - 1, to = 12345, next; at != to; at = next) {
            next = topology->next_hop(&layout, at, to);
            hops++;
            expect(&layout, hops <= diameter && links_between(&layout, at, next) == 1);
            if (topology->channel) {
                int64_t channel = topology->channel(&layout, at, next);
                expect(&layout, channel >= 0 && channel < topology->channel_count(&layout));
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, links_are_mutual_single_and_counted);
    tcase_add_test(tests, routes_are_shortest_and_the_longest_is_the_diameter);
    tcase_add_test(tests, each_direction_of_a_link_has_its_own_channel);
    tcase_add_test(tests, no_bisection_is_narrower_than_the_width);
    tcase_add_test(tests, nodes_are_drawn_apart_inside_the_square);
    tcase_add_test(tests, a_complete_layout_stays_as_it_is);
    tcase_add_test(tests, the_largest_machine_has_routes_and_channels);
}
