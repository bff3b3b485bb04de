/* Placements are permutations, and the automatic one keeps the ranks that talk close together. */
#include "sim/exact.h"
#include "tests/topologies/layouts.h"

/* The routes between all pairs of ranks that talk. */
typedef struct {
    const PsimLayout *layout;
    const int *node_of_rank;
    int longest, total;
    int detours; /* routes of more than one hop */
} Hops;

static void count_route(Hops *hops, int from, int to)
{
    const int *node = hops->node_of_rank;
    int distance =
        psim_layout_distance(hops->layout, node ? node[from] : from, node ? node[to] : to);
    hops->longest = MAX(hops->longest, distance);
    hops->total += distance;
    hops->detours += distance > 1;
}

static Hops hops_of(const PsimLayout *layout, PsimPlacement placement, PsimShape shape, int root)
{
    g_autofree int *node_of_rank = psim_place(layout, placement, shape, root, 1);
    Hops hops = {.layout = layout, .node_of_rank = node_of_rank};
    int p = layout->nodes, columns = p / psim_squarest_rows(p);
    for (int r = 0; r < p; r++) {
        if (shape == PSIM_SHAPE_CHAIN)
            count_route(&hops, r, (r + 1) % p);
        if (shape == PSIM_SHAPE_GRID) {
            count_route(&hops, r, r - r % columns + (r + 1) % columns);
            count_route(&hops, r, (r + columns) % p);
        }
        for (int bit = 1; shape == PSIM_SHAPE_CUBE && bit <= r; bit *= 2)
            if (r & bit)
                count_route(&hops, r, r ^ bit);
        if (shape == PSIM_SHAPE_TREE && r > 0)
            count_route(&hops, (root + r) % p, (root + (r - 1) / 2) % p);
    }
    return hops;
}

static int longest(const PsimLayout *layout, PsimShape shape, int root)
{
    return hops_of(layout, PSIM_PLACEMENT_AUTO, shape, root).longest;
}

static void check_permutation(const PsimLayout *layout, PsimPlacement placement, PsimShape shape)
{
    g_autofree int *node_of_rank = psim_place(layout, placement, shape, layout->nodes / 3, 1);
    g_autofree bool *is_taken = g_new0(bool, layout->nodes);
    for (int rank = 0; node_of_rank && rank < layout->nodes; rank++) {
        int node = node_of_rank[rank];
        expect(layout, node >= 0 && node < layout->nodes && !is_taken[node]);
        is_taken[node] = true;
    }
}

static void check_permutations(const PsimLayout *layout)
{
    for (PsimShape shape = PSIM_SHAPE_NONE; shape <= PSIM_SHAPE_TREE; shape++) {
        check_permutation(layout, PSIM_PLACEMENT_AUTO, shape);
        expect(layout, !psim_place(layout, PSIM_PLACEMENT_IDENTITY, shape, layout->nodes / 3, 1));
    }
    check_permutation(layout, PSIM_PLACEMENT_RANDOM, PSIM_SHAPE_NONE);
    expect(layout, !psim_place(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_NONE, 0, 1));
}

START_TEST(every_node_gets_one_rank)
{
    for_each_layout(check_permutations);
}
END_TEST

static bool is_line(const PsimLayout *layout)
{
    return layout->arity == 1 || (is_a(layout, "mesh") &&
                                  layout->topology->metrics(layout).diameter == layout->nodes - 1);
}

static void check_chain(const PsimLayout *layout)
{
    int p = layout->nodes, root = p / 2;
    if (layout->topology->is_switched) /* no two nodes are neighbours */
        return;
    Hops hops = hops_of(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_CHAIN, root);
    if (p > 2 && (is_line(layout) || (is_a(layout, "mesh") && p % 2 == 1))) {
        /* There is no cycle, so one step is long: the one that leads back to the root. */
        g_autofree int *node = psim_place(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_CHAIN, root, 1);
        expect(layout, hops.detours == 1 && (is_line(layout) || hops.longest == 2));
        expect(layout, psim_layout_distance(layout, node[root - 1], node[root]) > 1);
    } else if (is_a(layout, "tree")) {
        expect(layout, hops.longest <= 3 && hops.total == 2 * (p - 1));
    } else {
        expect(layout, hops.detours == 0);
    }
}

START_TEST(a_chain_is_a_cycle_of_neighbours_wherever_there_is_one)
{
    for_each_layout(check_chain);
}
END_TEST

static void check_grid(const PsimLayout *layout)
{
    int rows = psim_squarest_rows(layout->nodes), columns = layout->nodes / rows;
    bool fits = false;
    for (int d = 0; d < layout->dimensions; d++)
        fits |= layout->sides[d] == rows || layout->sides[d] == columns;
    if (is_a(layout, "hypercube") || (is_a(layout, "torus") && fits))
        expect(layout, longest(layout, PSIM_SHAPE_GRID, 0) <= 1);
    if (is_a(layout, "mesh") && layout->dimensions == 2 && fits) /* only the wrap-around is long */
        expect(layout,
               hops_of(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_GRID, 0).detours <= rows + columns);
}

START_TEST(a_grid_uses_only_neighbours_where_it_fits)
{
    for_each_layout(check_grid);
}
END_TEST

static void check_cube_and_tree(const PsimLayout *layout)
{
    int p = layout->nodes;
    for (int root = 0; root < p && is_a(layout, "hypercube"); root++) {
        expect(layout, !psim_place(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_CUBE, root, 1));
        expect(layout, longest(layout, PSIM_SHAPE_TREE, root) <= 2);
    }
    for (int root = 0; root < p && is_a(layout, "tree") && layout->arity == 2; root++) {
        g_autofree int *node = psim_place(layout, PSIM_PLACEMENT_AUTO, PSIM_SHAPE_TREE, root, 1);
        for (int i = 0; i < p; i++)
            expect(layout, (node ? node[(root + i) % p] : (root + i) % p) == i);
    }
}

START_TEST(cubes_and_binary_trees_keep_their_own_shape)
{
    for_each_layout(check_cube_and_tree);
}
END_TEST

START_TEST(a_torus_with_sides_of_four_holds_a_cube)
{
    PsimLayout layout = layout_of("torus 4x2x4");
    ck_assert_int_eq(longest(&layout, PSIM_SHAPE_CUBE, 0), 1);
}
END_TEST

static const struct {
    const char *layout;
    PsimShape shape;
} loose_fits[] = {
    {"ring 50", PSIM_SHAPE_GRID},     {"ring 16", PSIM_SHAPE_CUBE},
    {"ring 16", PSIM_SHAPE_TREE},     {"mesh 4x4x4", PSIM_SHAPE_GRID},
    {"mesh 8x8", PSIM_SHAPE_TREE},    {"torus 2x8", PSIM_SHAPE_GRID},
    {"torus 8x8x8", PSIM_SHAPE_GRID}, {"torus 8x8", PSIM_SHAPE_CUBE},
    {"torus 7x9", PSIM_SHAPE_TREE},   {"hypercube 64", PSIM_SHAPE_TREE},
    {"tree 63", PSIM_SHAPE_GRID},     {"tree 63", PSIM_SHAPE_CUBE},
    {"tree 85/4", PSIM_SHAPE_TREE},
};

START_TEST(a_loose_fit_still_saves_a_fifth_of_the_hops)
{
    PsimLayout layout = layout_of(loose_fits[_i].layout);
    int placed = hops_of(&layout, PSIM_PLACEMENT_AUTO, loose_fits[_i].shape, 0).total;
    int unplaced = hops_of(&layout, PSIM_PLACEMENT_IDENTITY, loose_fits[_i].shape, 0).total;
    ck_assert(5 * placed <= 4 * unplaced);
}
END_TEST

START_TEST(a_random_placement_depends_only_on_the_seed)
{
    /* From a separate implementation of taus2 and the Fisher-Yates shuffle. */
    static const int expected[] = {6, 9, 8, 1, 4, 0, 3, 5, 2, 7};
    PsimLayout layout = layout_of("ring 10");
    g_autofree int *first = psim_place(&layout, PSIM_PLACEMENT_RANDOM, PSIM_SHAPE_TREE, 3, 1);
    g_autofree int *second = psim_place(&layout, PSIM_PLACEMENT_RANDOM, PSIM_SHAPE_TREE, 3, 2);
    ck_assert_mem_eq(first, expected, sizeof expected);
    ck_assert_mem_ne(second, expected, sizeof expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_node_gets_one_rank);
    tcase_add_test(tests, a_chain_is_a_cycle_of_neighbours_wherever_there_is_one);
    tcase_add_test(tests, a_grid_uses_only_neighbours_where_it_fits);
    tcase_add_test(tests, cubes_and_binary_trees_keep_their_own_shape);
    tcase_add_test(tests, a_torus_with_sides_of_four_holds_a_cube);
    tcase_add_loop_test(tests, a_loose_fit_still_saves_a_fifth_of_the_hops, 0,
                        G_N_ELEMENTS(loose_fits));
    tcase_add_test(tests, a_random_placement_depends_only_on_the_seed);
}
