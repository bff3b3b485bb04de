/* The steps that collectives are made of, and the ways in which they arrange their ranks. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_STEPS_H
#define PSIM_ALGORITHMS_COLLECTIVE_STEPS_H

#include "algorithms/collective/collective.h"
#include "algorithms/collective/cost.h"

G_BEGIN_DECLS

/* One tag is enough: every receive names its source, and two ranks always post the messages
 * between them in the same order. */
enum { PSIM_COLLECTIVE_TAG = PSIM_ANY - 1 };

/* The rank so many places further round the ring; |distance| is at most the group's size. */
static inline int psim_rank_after(const PsimGroup *group, int rank, int distance)
{
    rank += distance;
    if (rank < 0)
        return rank + group->size;
    return rank < group->size ? rank : rank - group->size;
}

static inline int psim_ahead(const PsimGroup *group, int distance)
{
    return psim_rank_after(group, group->rank, distance);
}

static inline int psim_behind(const PsimGroup *group, int distance)
{
    return psim_rank_after(group, group->rank, -distance);
}

/* Numbers the ranks from the root, which is 0. Past the last there is PSIM_NOBODY. */
static inline int psim_distance_from(const PsimGroup *group, int root)
{
    return psim_behind(group, root);
}

static inline int psim_rank_from(const PsimGroup *group, int root, int distance)
{
    bool exists = distance >= 0 && distance < group->size;
    return exists ? psim_rank_after(group, root, distance) : PSIM_NOBODY;
}

static inline void psim_collective_phase(const PsimGroup *group, const PsimCollective *call,
                                         const char *name)
{
    if (call->names_phases)
        psim_phase(group, name);
}

/* Copies a block that stays on its rank. Like a message, it must fit. */
void psim_keep(const PsimGroup *group, PsimVector to, PsimVector block);

/* A new vector with the same elements. */
PsimVector psim_clone(const PsimGroup *group, PsimVector vector);

/* Joins what came from rank `from` to what this rank holds, in rank order, and takes over both. */
PsimVector psim_join(const PsimGroup *group, PsimVector held, PsimVector incoming, int from);

/* Combines what came from rank `from` into `sum`, in rank order. It may spoil `incoming`. */
void psim_accumulate(const PsimGroup *group, const PsimOperator *op, PsimVector sum,
                     PsimVector incoming, int from);

/* Sends `out` while it receives a vector, which it then accumulates into `sum`. Either peer may be
 * PSIM_NOBODY. */
void psim_exchange_and_add(const PsimGroup *group, const PsimOperator *op, int to, PsimVector out,
                           int from, PsimVector sum);

static inline void psim_recv_and_add(const PsimGroup *group, const PsimOperator *op, int from,
                                     PsimVector sum)
{
    psim_exchange_and_add(group, op, PSIM_NOBODY, PSIM_EMPTY, from, sum);
}

/* Ends a reduce: the root keeps the sum, which is then freed. */
void psim_deliver_sum(const PsimGroup *group, const PsimCollective *call, PsimVector sum);

/* ---- Grids and pairings ---- */

/* The caller's row and column in a grid that a group fills, row by row. */
typedef struct {
    PsimGroup row, column;
} PsimRankGrid;

static inline PsimRankGrid psim_grid_of_rows(const PsimGroup *group, int rows)
{
    int columns = group->size / rows, column = group->rank % columns;
    return (PsimRankGrid){psim_subgroup(group, group->rank - column, columns, 1),
                          psim_subgroup(group, column, rows, columns)};
}

/* The squarest. A prime number of ranks make one row. */
static inline PsimRankGrid psim_rank_grid(const PsimGroup *group)
{
    return psim_grid_of_rows(group, psim_squarest_rows(group->size));
}

/* That of a 2-D torus which the group fills, and otherwise the squarest. */
static inline PsimRankGrid psim_machine_grid(const PsimGroup *group)
{
    return psim_grid_of_rows(group,
                             psim_machine_grid_rows(&psim_machine(group)->layout, group->size));
}

typedef struct {
    int to, from;
} PsimPairing;

/* In rounds 1 to p − 1 every rank sends to every other once, and no two send to the same. A power
 * of two of ranks can swap in pairs; any other number shifts around the ring. */
static inline PsimPairing psim_pairing(const PsimGroup *group, int round)
{
    if (psim_is_power_of_two((uint64_t)group->size))
        return (PsimPairing){group->rank ^ round, group->rank ^ round};
    return (PsimPairing){psim_ahead(group, round), psim_behind(group, round)};
}

/* ---- The binomial tree, for any size and any root ---- */

/* The root keeps the largest power of two of the ranks, at its own end of the group, and hands the
 * rest to a child; both do the same again. So every subtree is a run of consecutive ranks, which
 * keeps operands and blocks in order, and on 2^L ranks every edge is an edge of the hypercube. */
typedef struct {
    int parent; /* PSIM_NOBODY above the root */
    int top;
    PsimRun ranks;
} PsimSubtree;

/* The tree's places are numbered as in the textbook, from 0 at the root: the parent of a place is
 * that place without its lowest set bit. On 2^L ranks, a rank's place is rank ^ root. */
int psim_binomial_place(const PsimGroup *group, int root);
int psim_binomial_rank(const PsimGroup *group, int root, int place);

/* The subtree that has the caller at its top. */
PsimSubtree psim_binomial_subtree(const PsimGroup *group, int root);

static inline int psim_binomial_children(PsimSubtree tree)
{
    return psim_ceil_log2((uint64_t)tree.ranks.number);
}

/* Child i has 2^i ranks in its subtree, but the last may have fewer. */
PsimSubtree psim_binomial_child(PsimSubtree tree, int i);

/* ---- Folding a group onto a hypercube, for algorithms that need a power of two ---- */

/* With p = 2^d + e, the first 2e ranks form pairs. One of each pair hands its input to the other
 * and rests. The 2^d ranks that work are the corners of the cube, still in rank order. For p = 6:
 *
 *     rank     0  1    2  3    4    5
 *     corner    0       1      2    3
 */
typedef struct {
    int corners, pairs;
    int root;    /* it never rests */
    int corner;  /* the caller's, or its pair's */
    int partner; /* the other of its pair, or PSIM_NOBODY */
    bool rests;
} PsimFold;

/* A corner stands for the ranks from this one up to the next corner's. */
static inline int psim_first_rank_of(const PsimFold *fold, int corner)
{
    return corner + MIN(corner, fold->pairs);
}

static inline int psim_corner_of(const PsimFold *fold, int rank)
{
    return rank < 2 * fold->pairs ? rank / 2 : rank - fold->pairs;
}

/* The rank that works for a corner. */
static inline int psim_rank_at(const PsimFold *fold, int corner)
{
    return corner == psim_corner_of(fold, fold->root) ? fold->root
                                                      : psim_first_rank_of(fold, corner);
}

/* The rank that works across one dimension, given as a bit. */
static inline int psim_across(const PsimFold *fold, int bit)
{
    return psim_rank_at(fold, fold->corner ^ bit);
}

PsimFold psim_fold(const PsimGroup *group, int root);

/* Before the work: whoever rests adds its vector to its partner's. */
void psim_fold_in(const PsimGroup *group, const PsimFold *fold, const PsimOperator *op,
                  PsimVector sum);

/* After the work: whoever rested gets the result from its partner. */
void psim_fold_out(const PsimGroup *group, const PsimFold *fold, PsimVector result);

/* ---- The first half of Rabenseifner's algorithms: a reduce-scatter by recursive halving ---- */

/* In each round, partners cut the part of `sum` that they both hold, swap halves and add. Going
 * from the lowest bit up keeps the operands in rank order. */
void psim_halve_and_add(const PsimGroup *group, const PsimFold *fold, const PsimOperator *op,
                        PsimVector sum);

/* The part of a vector that a corner holds after the rounds up to that of `bit`. */
PsimVector psim_part_held(PsimVector vector, int corner, int bit);

/* The cost of halving and of retracing it. Unless p is a power of two, `folds` whole vectors more
 * are sent, and the text is `folded_text`. */
PsimFormula psim_rabenseifner_formula(const PsimJob *job, const char *folded_text, uint64_t folds);

G_END_DECLS

#endif
