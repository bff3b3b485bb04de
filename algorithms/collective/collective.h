/* The collective operations as a library, for any group, element and operator:
 *
 *     psim_broadcast(group, &psim_broadcast_binomial, pivots, root);
 *     psim_allreduce(group, &psim_allreduce_doubling, mine, total, psim_sum(PSIM_INT64));
 *
 * Every rank of the group makes the same calls in the same order, with elements of the same width,
 * since algorithms cut vectors between elements. Their messages never match a caller's own, and
 * they leave psim_phase alone. Vectors without data send only their sizes.
 *
 * A call is in place when its input and output share memory: the same vector in reduce, allreduce,
 * scan and alltoall; the rank's own block of the whole in scatter, gather and allgather; any part
 * of the input in reduce-scatter. Otherwise the input is left as it was. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_COLLECTIVE_H
#define PSIM_ALGORITHMS_COLLECTIVE_COLLECTIVE_H

#include "algorithms/algorithm.h"
#include "algorithms/collective/blocks.h"
#include "algorithms/collective/operator.h"

G_BEGIN_DECLS

/* ---- Families and their algorithms ---- */

extern const PsimFamily psim_broadcast_family, psim_reduce_family, psim_allreduce_family,
    psim_scan_family, psim_scatter_family, psim_gather_family, psim_allgather_family,
    psim_reduce_scatter_family, psim_alltoall_family, psim_barrier_family;

extern const PsimAlgorithm psim_broadcast_linear, psim_broadcast_binomial, psim_broadcast_chain,
    psim_broadcast_binary_tree, psim_broadcast_two_tree, psim_broadcast_esbt,
    psim_broadcast_scatter_allgather, psim_broadcast_two_level;
extern const PsimAlgorithm psim_reduce_linear, psim_reduce_binomial, psim_reduce_chain,
    psim_reduce_binary_tree, psim_reduce_two_tree, psim_reduce_esbt, psim_reduce_rabenseifner,
    psim_reduce_two_level;
extern const PsimAlgorithm psim_allreduce_tree, psim_allreduce_doubling, psim_allreduce_ring,
    psim_allreduce_rabenseifner, psim_allreduce_two_level, psim_allreduce_two_tree,
    psim_allreduce_rings;
extern const PsimAlgorithm psim_scan_linear, psim_scan_doubling;
extern const PsimAlgorithm psim_scatter_linear, psim_scatter_binomial;
extern const PsimAlgorithm psim_gather_linear, psim_gather_binomial;
extern const PsimAlgorithm psim_allgather_ring, psim_allgather_doubling, psim_allgather_bruck,
    psim_allgather_grid, psim_allgather_rings;
extern const PsimAlgorithm psim_reduce_scatter_ring, psim_reduce_scatter_halving,
    psim_reduce_scatter_pairwise, psim_reduce_scatter_rings;
extern const PsimAlgorithm psim_alltoall_pairwise, psim_alltoall_bruck, psim_alltoall_hypercube,
    psim_alltoall_grid, psim_alltoall_linear;
extern const PsimAlgorithm psim_barrier_linear, psim_barrier_tree, psim_barrier_dissemination;

/* ---- Choosing one ---- */

/* Whether an algorithm serves a group of that size in a call with those PsimTraits. */
bool psim_collective_fits(const PsimAlgorithm *algorithm, int size, unsigned traits);

/* The algorithm with the cheapest formula among those of the family that fit and are not opt-in;
 * one always does. `bytes` is the whole vector, or one block, and must be the same on every rank;
 * with PSIM_PRIVATE_COUNTS, where it cannot be, it is ignored. */
const PsimAlgorithm *psim_cheapest_collective(const PsimFamily *family, const PsimMachine *machine,
                                              int size, uint64_t bytes, unsigned traits);

/* What MPICH 4.2 chooses where no vendor has tuned it. `elements` counts those of a reduction whose
 * operator is predefined, and is 0 for any other call. */
const PsimAlgorithm *psim_mpich_collective(const PsimFamily *family, int size, uint64_t bytes,
                                           uint64_t elements, unsigned traits);

/* ---- The operations ---- */

void psim_barrier(const PsimGroup *group, const PsimAlgorithm *algorithm);
void psim_broadcast(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector vector,
                    int root);

/* `out` matters only at the root. */
void psim_reduce(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                 PsimVector out, const PsimOperator *op, int root);
void psim_allreduce(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                    PsimVector out, const PsimOperator *op);

/* Combines the inputs up to the rank's own. An exclusive scan leaves that out, and so leaves rank
 * 0's `out` alone. */
void psim_scan(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
               PsimVector out, const PsimOperator *op);
void psim_exclusive_scan(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                         PsimVector out, const PsimOperator *op);

/* Only the root's `in` needs data. Elsewhere it gives the blocks' sizes, or is PSIM_NO_BLOCKS:
 * then blocks must be equal, or the algorithm fit for PSIM_PRIVATE_COUNTS. */
void psim_scatter(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                  PsimVector out, int root);

/* `out` matters only at the root. */
void psim_gather(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                 PsimBlocks out, int root);
void psim_allgather(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                    PsimBlocks out);
void psim_reduce_scatter(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                         PsimVector out, const PsimOperator *op);

/* Unequal blocks need an algorithm that is fit for PSIM_PRIVATE_COUNTS. */
void psim_alltoall(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                   PsimBlocks out);

#define PSIM_NO_BLOCKS ((PsimBlocks){.number = 0})

/* ---- Where receivers do not know the sizes ----
 *
 * Each returns a new vector, for psim_free, with what was received in the order of its senders. */

/* By binomial tree. Off the root, `vector` is only a model of the elements. */
PsimVector psim_broadcast_new(const PsimGroup *group, PsimVector vector, int root);

/* By binomial tree. Off the root, the result is empty. */
PsimVector psim_gather_new(const PsimGroup *group, PsimVector block, int root);

/* By recursive doubling, with two more rounds unless the group's size is a power of two. */
PsimVector psim_allgather_new(const PsimGroup *group, PsimVector block);

/* By pairwise exchange. Unless it is NULL, counts[r] is set to the elements that rank r sent. */
PsimVector psim_alltoall_new(const PsimGroup *group, PsimBlocks in, size_t *counts);

/* ---- What `run.collective` is handed: the arguments of the operations above ---- */

struct PsimCollective {
    PsimVector in, out; /* a broadcast has only `out` */
    const PsimBlocks *in_blocks, *out_blocks;
    const PsimOperator *op;
    size_t pieces; /* for a pipeline; 0: the best number */
    int root;
    bool exclusive;    /* for a scan */
    bool names_phases; /* the collective is all that the run does */
};

G_END_DECLS

#endif
