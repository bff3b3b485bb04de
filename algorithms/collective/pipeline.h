/* Pipelines cut the vector into k pieces and take u·k + s steps of α + βn/k each: u for each piece,
 * and s to fill the pipeline. Each shape below serves a broadcast and a reduce, whose files explain
 * and draw it. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_PIPELINE_H
#define PSIM_ALGORITHMS_COLLECTIVE_PIPELINE_H

#include "algorithms/collective/steps.h"

G_BEGIN_DECLS

/* Where α is next to nothing, the best piece is one element, which may take billions of messages. A
 * job can be refused for that, but a call in the middle of a program cannot, so it has this cap. */
enum { PSIM_MOST_LIBRARY_PIECES = 4096 };

typedef struct {
    const char *text;
    uint64_t per_piece, to_fill; /* u and s */
    const char *single_text; /* the cost of one piece, if that takes a step less; usually NULL */
} PsimPipeline;

/* For descriptors: the whole k that costs least, and the cost with the job's k. */
uint64_t psim_pipeline_pieces(const PsimJob *job, PsimPipeline pipeline);
PsimFormula psim_pipeline_formula(const PsimJob *job, PsimPipeline pipeline);

/* A vector in pieces. */
typedef struct {
    PsimVector vector;
    int64_t number;
} PsimPieces;

/* Cuts a vector into as many pieces as the call asks for, or else the best number. */
PsimPieces psim_cut(const PsimGroup *group, const PsimCollective *call, PsimVector vector,
                    PsimPipeline pipeline);

/* A piece to send to a peer, or to receive from it. Nothing moves if either does not exist. */
typedef struct {
    int peer;
    int64_t piece;
} PsimMove;

#define PSIM_NO_MOVE ((PsimMove){PSIM_NOBODY, 0})

/* What a rank does in one step of a broadcast. A reduce takes the same steps backwards. */
typedef struct {
    PsimMove to_child, from_parent;
} PsimMoves;

/* Sends one piece while it receives another, which is stored or added to the rank's own. */
void psim_pass_pieces(const PsimGroup *group, const PsimPieces *pieces, PsimMove out, PsimMove in);
void psim_pass_and_add_pieces(const PsimGroup *group, const PsimOperator *op,
                              const PsimPieces *pieces, PsimMove out, PsimMove in);

/* ---- The chain: all ranks in a line that starts at the root ---- */

typedef struct {
    int parent, child; /* PSIM_NOBODY at the ends */
} PsimChain;

PsimChain psim_chain(const PsimGroup *group, int root);

PsimPipeline psim_chain_pipeline(int ranks);
uint64_t psim_chain_pieces(const PsimJob *job);
PsimFormula psim_chain_formula(const PsimJob *job);

/* ---- The binary tree in heap order, counted from the root ---- */

typedef struct {
    int parent, left, right; /* PSIM_NOBODY where there is none */
} PsimBinaryTree;

PsimBinaryTree psim_binary_tree(const PsimGroup *group, int root);

PsimPipeline psim_binary_tree_pipeline(int ranks);
uint64_t psim_binary_tree_pieces(const PsimJob *job);
PsimFormula psim_binary_tree_formula(const PsimJob *job);

/* ---- Two binary trees ---- */

/* Piece j of `tree` crosses an edge in step j + delay. */
typedef struct {
    int peer, tree, delay;
} PsimTreeEdge;

typedef struct {
    PsimTreeEdge parents[2], children[2];
} PsimTwoTrees;

PsimTwoTrees psim_two_trees(const PsimGroup *group, int root);

/* Of a rank's two parents, or its two children, one has its turn in even steps and one in odd. */
static inline PsimTreeEdge psim_edge_in_turn(const PsimTreeEdge edges[2], int64_t step)
{
    return edges[(step + edges[0].delay + edges[0].tree) % 2];
}

PsimMoves psim_two_trees_moves(const PsimTwoTrees *trees, int64_t step);

PsimPipeline psim_two_trees_pipeline(int ranks);
uint64_t psim_two_trees_pieces(const PsimJob *job);
PsimFormula psim_two_trees_formula(const PsimJob *job);

/* ---- Edge-disjoint spanning binomial trees ---- */

/* The piece that a corner, which is a rank ^ root, sends across the step's dimension. It is
 * negative, or past the last, if the corner has none to send. */
int64_t psim_esbt_piece(int corner, int dimension, int dimensions, int64_t step);
PsimMoves psim_esbt_moves(const PsimGroup *group, int root, int64_t step);

PsimPipeline psim_esbt_pipeline(int ranks);
uint64_t psim_esbt_pieces(const PsimJob *job);
PsimFormula psim_esbt_formula(const PsimJob *job);

G_END_DECLS

#endif
