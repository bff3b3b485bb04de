#include "tests/topologies/layouts.h"

#include "tests/support/jobs.h"

static int number_in(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

PsimLayout layout_of(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " x/", -1);
    PsimLayout layout = {.topology = psim_topology_find(words[0]), .nodes = number_in(words[1])};
    if (strchr(text, '/')) {
        layout.arity = number_in(words[2]);
    } else if (words[2]) {
        layout.nodes = 1;
        for (char **side = words + 1; *side; side++) {
            layout.sides[layout.dimensions++] = number_in(*side);
            layout.nodes *= number_in(*side);
        }
    }
    ck_assert_msg(psim_layout_complete(&layout, NULL), "%s is refused", text);
    return layout;
}

typedef void Check(const PsimLayout *layout);

static int check_if_valid(Check *check, PsimLayout layout)
{
    if (!psim_layout_complete(&layout, NULL))
        return 0;
    check(&layout);
    return 1;
}

/* Every way to add sides to `layout`, within bounds that keep the tests quick. */
static int check_shapes(Check *check, PsimLayout layout)
{
    enum { MOST_DIMENSIONS = 4, MOST_NODES = 48, LONGEST_SIDE = 7 };
    int checked = 0, nodes = layout.nodes, d = layout.dimensions++;
    for (int side = 1; d < MOST_DIMENSIONS && side <= LONGEST_SIDE; side++) {
        layout.sides[d] = side;
        layout.nodes = nodes * side;
        if (layout.nodes <= MOST_NODES)
            checked += check_if_valid(check, layout) + check_shapes(check, layout);
    }
    return checked;
}

void for_each_layout(Check *check)
{
    static const int arities[] = {1, 3, 4, 7, G_MAXINT};
    for (const PsimTopology *const *topology = psim_topologies; *topology; topology++) {
        int checked = 0;
        for (int nodes = 1; nodes <= 65; nodes++) {
            PsimLayout layout = {.topology = *topology, .nodes = nodes};
            if ((*topology)->sized_by & PSIM_SIZED_BY_EDGES)
                layout.graph = sample_graph(nodes);
            if ((*topology)->sized_by & PSIM_SIZED_BY_TAPER)
                layout.taper = (PsimRatio){1 + (uint64_t)nodes % 3, 1};
            layout.cards = 1 + nodes % 2;
            checked += check_if_valid(check, layout);
            for (size_t i = 0; i < G_N_ELEMENTS(arities); i++) {
                layout.arity = arities[i];
                checked += check_if_valid(check, layout);
            }
        }
        checked += check_shapes(check, (PsimLayout){.topology = *topology, .nodes = 1});
        ck_assert_msg(checked > 5, "%s was tried at only %d sizes", (*topology)->name, checked);
    }
}
