/* For algorithms that know which ranks share a node. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_NODES_H
#define PSIM_ALGORITHMS_COLLECTIVE_NODES_H

#include "algorithms/collective/steps.h"

G_BEGIN_DECLS

/* ---- Two levels: each node's lowest rank leads the others ---- */

typedef struct {
    PsimGroup node;    /* the ranks on the caller's node; its leader is rank 0 there */
    PsimGroup leaders; /* only for a leader */
    bool leads;
    int root_leader; /* the leader of the root's node, among the leaders */
    int local_root;  /* the root, in `node`; or 0 on any other node */
    PsimVector members;
} PsimLevels;

PsimLevels psim_levels(const PsimGroup *group, int root);
void psim_levels_free(const PsimGroup *group, const PsimLevels *levels);

/* For formulas: the job of the leaders alone, and its cost with so many binomial trees within a
 * node added. That has N nodes of r ranks, whose link has α′ and β′. */
PsimJob psim_leaders_job(const PsimJob *job);
PsimFormula psim_two_level_formula(const PsimJob *job, PsimFormula between_nodes, const char *text,
                                   uint64_t trees);

/* ---- A ring for each card ---- */

/* Every ring passes a node's ranks in a row, but each starts at the first rank of another card. So
 * no two enter a node through the same card, nor leave it through the same. With two cards:
 *
 *                 node 0          node 1
 *     ring 0    0 → 1 → 2 → 3 → 4 → 5 → 6 → 7 → 0
 *     ring 1    2 → 3 → 0 → 1 → 6 → 7 → 4 → 5 → 2
 */
typedef struct {
    int count;
    int *ranks; /* a row for each ring, which starts at the caller */
    PsimRequest **requests;
} PsimRings;

PsimRings psim_rings(const PsimGroup *group);
void psim_rings_free(const PsimGroup *group, const PsimRings *rings);

/* The rank so many places before the caller in a ring; the one after it is at −1. */
static inline int psim_behind_in_ring(const PsimGroup *group, const PsimRings *rings, int ring,
                                      int distance)
{
    return rings
        ->ranks[(size_t)ring * (size_t)group->size + (size_t)psim_rank_after(group, 0, -distance)];
}

/* The part of a block that goes round a ring. */
static inline PsimVector psim_ring_part(const PsimRings *rings, int ring, PsimVector block)
{
    return psim_piece(block, (size_t)ring, (size_t)rings->count);
}

/* Starts to pass `out` on round a ring and to take `in`; the second waits for that on all rings. */
void psim_start_ring_step(const PsimGroup *group, const PsimRings *rings, int ring, PsimVector out,
                          PsimVector in);
void psim_finish_ring_steps(const PsimGroup *group, const PsimRings *rings);

/* So many steps of α + βm/c, where m is --bytes over `cut`, and c the number of rings. */
PsimFormula psim_rings_formula(const PsimJob *job, const char *text, uint64_t steps, uint64_t cut);
uint64_t psim_messages_rings(const PsimJob *job);
uint64_t psim_rings_memory(const PsimJob *job);

G_END_DECLS

#endif
