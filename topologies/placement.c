/* Which node each rank runs on. */
#include "topologies/topologies.h"

#include "sim/random.h"

#include <gsl/gsl_randist.h>

const char *const psim_placement_names[] = {"auto", "identity", "random", NULL};

static int *shuffled(int nodes, uint64_t seed)
{
    int *node_of_rank = g_new(int, nodes);
    for (int rank = 0; rank < nodes; rank++)
        node_of_rank[rank] = rank;
    g_autoptr(gsl_rng) stream = psim_random_new(seed, PSIM_RANDOM_PLACEMENT, 0);
    gsl_ran_shuffle(stream, node_of_rank, (size_t)nodes, sizeof *node_of_rank);
    return node_of_rank;
}

/* Moves a shape that was laid out from rank 0 so that it starts from `root`. */
static int *rooted(const int *node_of_rank, int nodes, int root)
{
    int *moved = g_new(int, nodes);
    for (int i = 0; i < nodes; i++)
        moved[(root + i) % nodes] = node_of_rank[i];
    return moved;
}

static bool is_identity(const int *node_of_rank, int nodes)
{
    for (int rank = 0; rank < nodes; rank++)
        if (node_of_rank[rank] != rank)
            return false;
    return true;
}

static int *embedded(const PsimLayout *layout, PsimShape shape, int root)
{
    if (shape == PSIM_SHAPE_NONE || !layout->topology->embed)
        return NULL;
    g_autofree int *node_of_rank = g_new0(int, layout->nodes);
    if (!layout->topology->embed(layout, shape, node_of_rank))
        return NULL;
    /* Where a chain cannot close, its long step then falls at the root, where pipelines end. */
    if (root != 0 && (shape == PSIM_SHAPE_TREE || shape == PSIM_SHAPE_CHAIN))
        return rooted(node_of_rank, layout->nodes, root);
    return is_identity(node_of_rank, layout->nodes) ? NULL : g_steal_pointer(&node_of_rank);
}

int *psim_place(const PsimLayout *layout, PsimPlacement placement, PsimShape shape, int root,
                uint64_t seed)
{
    switch (placement) {
    case PSIM_PLACEMENT_AUTO:
        return embedded(layout, shape, root);
    case PSIM_PLACEMENT_RANDOM:
        return shuffled(layout->nodes, seed);
    default:
        return NULL;
    }
}
