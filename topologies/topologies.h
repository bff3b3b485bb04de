/* The list of topologies, and what can be said of any of them. */
#ifndef PSIM_TOPOLOGIES_TOPOLOGIES_H
#define PSIM_TOPOLOGIES_TOPOLOGIES_H

#include "sim/machine.h"

G_BEGIN_DECLS

/* Ends with NULL. */
extern const PsimTopology *const psim_topologies[];

/* NULL if there is none of that name. */
const PsimTopology *psim_topology_find(const char *name);

/* Completes a layout whose topology and nodes are set; `dimensions` with `sides`, and `arity`,
 * are 0 unless the user gave them. A grid without sides takes the squarest 2-D shape. */
bool psim_layout_complete(PsimLayout *layout, GError **error);

/* As in "node 3" or "switch 2 of level 1"; to be freed. */
char *psim_vertex_name(const PsimLayout *layout, int vertex);

/* The length of the route. */
int psim_layout_distance(const PsimLayout *layout, int from, int to);

/* As in "hypercube, 64 nodes (6 dimensions)" or "mesh, 64 nodes (8 × 8)". */
char *psim_layout_describe(const PsimLayout *layout);

/* The layout, and its ranks unless each node has one; to be freed. */
char *psim_machine_describe(const PsimMachine *machine);

/* The rows of the grid that so many ranks form: those of a 2-D torus that they fill, and otherwise
 * the squarest. A mesh's long rows would make slow rings, as they do not close. */
int psim_machine_grid_rows(const PsimLayout *layout, int ranks);

/* ---- The topology 'graph' ---- */

enum { PSIM_MOST_GRAPH_VERTICES = 4096, PSIM_MOST_GRAPH_EDGES = 32768 };

typedef struct {
    const char *ends[2];
    bool has_beta; /* if not, it has the network's */
    PsimRatio beta;
} PsimEdge;

/* Every name that is not among the switches, which end with NULL, is a node. Nodes are numbered in
 * the order of their names, with n2 before n10. NULL on an error. */
PsimGraph *psim_graph_new(const PsimEdge *edges, size_t count, const char *const *switches,
                          GError **error);
void psim_graph_free(PsimGraph *graph);
int psim_graph_nodes(const PsimGraph *graph);

/* ---- Placement ---- */

typedef enum { PSIM_PLACEMENT_AUTO, PSIM_PLACEMENT_IDENTITY, PSIM_PLACEMENT_RANDOM } PsimPlacement;
extern const char *const psim_placement_names[]; /* in that order, and then NULL */

/* The node of each of as many ranks, to be freed with g_free, or NULL for the identity. Auto lays
 * `shape` onto the machine, a chain or a tree starting from rank `root`; random shuffles by `seed`.
 */
int *psim_place(const PsimLayout *layout, PsimPlacement placement, PsimShape shape, int root,
                uint64_t seed);

G_END_DECLS

#endif
