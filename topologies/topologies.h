/* The list of topologies, and what can be said of any of them. */
#ifndef PSIM_TOPOLOGIES_TOPOLOGIES_H
#define PSIM_TOPOLOGIES_TOPOLOGIES_H

#include "sim/topology.h"

G_BEGIN_DECLS

/* Ends with NULL. */
extern const PsimTopology *const psim_topologies[];

/* NULL if there is none of that name. */
const PsimTopology *psim_topology_find(const char *name);

/* Completes a layout whose topology and nodes are set; `dimensions` with `sides`, and `arity`,
 * are 0 unless the user gave them. A grid without sides takes the squarest 2-D shape. */
bool psim_layout_complete(PsimLayout *layout, GError **error);

/* The length of the route. */
int psim_layout_distance(const PsimLayout *layout, int from, int to);

/* As in "hypercube, 64 nodes (6 dimensions)" or "mesh, 64 nodes (8 × 8)". */
char *psim_layout_describe(const PsimLayout *layout);

/* The rows of the grid that so many ranks form: those of a 2-D torus that they fill, and otherwise
 * the squarest. A mesh's long rows would make slow rings, as they do not close. */
int psim_machine_grid_rows(const PsimLayout *layout, int ranks);

typedef enum { PSIM_PLACEMENT_AUTO, PSIM_PLACEMENT_IDENTITY, PSIM_PLACEMENT_RANDOM } PsimPlacement;
extern const char *const psim_placement_names[]; /* in that order, and then NULL */

/* The node of each rank, to be freed with g_free, or NULL for the identity. Auto lays `shape`
 * onto the machine, a chain or a tree starting from rank `root`; random shuffles by `seed`. */
int *psim_place(const PsimLayout *layout, PsimPlacement placement, PsimShape shape, int root,
                uint64_t seed);

G_END_DECLS

#endif
