/* Builds the two trees that broadcast/two_tree.c draws, for any number of ranks.
 *
 * Both are heaps. A vertex receives in even or in odd steps according to its number, and the other
 * way round in the second tree, so siblings take turns at their parent's port. A rank's numbers in
 * the two trees are both even or both odd, so its two parents take turns at its own port. */
#include "algorithms/collective/pipeline.h"

/* Each heap has vertices 1 to 2·inner + 1, of which the first `inner` have children. */
typedef struct {
    const PsimGroup *group;
    int root;
    int inner;
    int shift;       /* even, and takes an inner vertex to a leaf */
    int spare;       /* the leaf that this leaves over, which is a leaf in both trees */
    bool spare_gone; /* there is one rank too few for it */
} Heaps;

/* The vertex of the other tree that is on the same rank. */
static int twin(const Heaps *heaps, int vertex)
{
    if (vertex == heaps->spare)
        return vertex;
    return vertex <= heaps->inner ? vertex + heaps->shift : vertex - heaps->shift;
}

/* Vertex 0 is the root. */
static int rank_of(const Heaps *heaps, int tree, int vertex)
{
    if (vertex == 0)
        return heaps->root;
    if (vertex > 2 * heaps->inner + 1 || (heaps->spare_gone && vertex == heaps->spare))
        return PSIM_NOBODY;
    int in_first = tree == 0 ? vertex : twin(heaps, vertex);
    int distance = in_first - (heaps->spare_gone && in_first > heaps->spare);
    return psim_rank_from(heaps->group, heaps->root, distance);
}

/* A child gets a piece one step after its parent if one is odd and one even, and otherwise two. */
static int delay_of(int vertex)
{
    int changes = __builtin_popcount((unsigned)(vertex ^ (vertex >> 1))) - 1;
    return 2 * psim_floor_log2((uint64_t)vertex) - changes;
}

static PsimTreeEdge edge_down(const Heaps *heaps, int tree, int child)
{
    return (PsimTreeEdge){rank_of(heaps, tree, child), tree, delay_of(child)};
}

static PsimTreeEdge edge_up(const Heaps *heaps, int tree, int vertex)
{
    return (PsimTreeEdge){rank_of(heaps, tree, vertex / 2), tree, delay_of(vertex)};
}

PsimTwoTrees psim_two_trees(const PsimGroup *group, int root)
{
    int inner = (group->size - 1) / 2;
    Heaps heaps = {.group = group,
                   .root = root,
                   .inner = inner,
                   .shift = inner + inner % 2,
                   .spare = inner % 2 == 1 ? inner + 1 : 2 * inner + 1,
                   .spare_gone = group->size % 2 == 1};
    if (group->rank == root) {
        PsimTreeEdge none = {.peer = PSIM_NOBODY};
        return (PsimTwoTrees){{none, none}, {edge_down(&heaps, 0, 1), edge_down(&heaps, 1, 1)}};
    }
    int distance = psim_distance_from(group, root);
    int first = distance + (heaps.spare_gone && distance >= heaps.spare);
    int second = twin(&heaps, first);
    int tree = first <= inner ? 0 : 1;
    int left = 2 * MIN(first, second);
    return (PsimTwoTrees){{edge_up(&heaps, 0, first), edge_up(&heaps, 1, second)},
                          {edge_down(&heaps, tree, left), edge_down(&heaps, tree, left + 1)}};
}

PsimMoves psim_two_trees_moves(const PsimTwoTrees *trees, int64_t step)
{
    PsimTreeEdge down = psim_edge_in_turn(trees->children, step);
    PsimTreeEdge up = psim_edge_in_turn(trees->parents, step);
    return (PsimMoves){{down.peer, step - down.delay}, {up.peer, step - up.delay}};
}

/* The longest delay is that of the last level's first vertex, or of its last if it has that. With
 * 2^i + 1 ranks that vertex is an only child, and a single piece need not wait for its turn. */
PsimPipeline psim_two_trees_pipeline(int ranks)
{
    uint64_t levels = (uint64_t)MAX(psim_ceil_log2((uint64_t)ranks), 1);
    if (ranks >= (1 << levels) - 1)
        return (PsimPipeline){"(k + 2⌈log₂ p⌉ − 2)(α + βn/k)", 1, 2 * levels - 2,
                              ranks == 3 ? "2(α + βn)" : NULL};
    bool only_child = psim_is_power_of_two((uint64_t)ranks - 1);
    return (PsimPipeline){"(k + 2⌈log₂ p⌉ − 3)(α + βn/k)", 1, 2 * levels - 3,
                          only_child ? "(2⌈log₂ p⌉ − 3)(α + βn)" : NULL};
}

uint64_t psim_two_trees_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_two_trees_pipeline(psim_ranks(job)));
}

PsimFormula psim_two_trees_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_two_trees_pipeline(psim_ranks(job)));
}
