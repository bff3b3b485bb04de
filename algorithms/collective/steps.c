#include "algorithms/collective/steps.h"

void psim_keep(const PsimGroup *group, PsimVector to, PsimVector block)
{
    if (psim_bytes(block) > psim_bytes(to))
        psim_fail(group, "this rank's own block of %zu bytes does not fit in the %zu given for it",
                  psim_bytes(block), psim_bytes(to));
    psim_copy(to, block);
}

PsimVector psim_clone(const PsimGroup *group, PsimVector vector)
{
    PsimVector clone = psim_alloc_like(group, vector, vector.count);
    psim_copy(clone, vector);
    return clone;
}

PsimVector psim_join(const PsimGroup *group, PsimVector held, PsimVector incoming, int from)
{
    PsimVector left = from < group->rank ? incoming : held;
    PsimVector right = from < group->rank ? held : incoming;
    if (left.count == 0 && !left.data) /* it may lack data even in a run that has them */
        return right;
    size_t middle = left.count;
    psim_resize(group, &left, middle + right.count);
    psim_copy(psim_slice(left, middle, right.count), right);
    psim_free(group, right);
    return left;
}

void psim_accumulate(const PsimGroup *group, const PsimOperator *op, PsimVector sum,
                     PsimVector incoming, int from)
{
    /* Even a commutative operator keeps the order, so that two partners get the same bits from
     * the minimum of 0 and −0, say. */
    if (from < group->rank) {
        psim_combine(group, op, incoming, sum);
    } else {
        psim_combine(group, op, sum, incoming);
        psim_copy(sum, incoming);
    }
}

void psim_exchange_and_add(const PsimGroup *group, const PsimOperator *op, int to, PsimVector out,
                           int from, PsimVector sum)
{
    if (from == PSIM_NOBODY) {
        psim_send(group, to, out, PSIM_COLLECTIVE_TAG);
        return;
    }
    max_align_t room; /* spares a single number an allocation */
    bool is_short = sum.data && psim_bytes(sum) <= sizeof room;
    PsimVector incoming = is_short ? psim_vector(&room, sum.count, sum.width)
                                   : psim_alloc_like(group, sum, sum.count);
    psim_exchange(group, to, out, from, incoming, PSIM_COLLECTIVE_TAG);
    psim_accumulate(group, op, sum, incoming, from);
    if (!is_short)
        psim_free(group, incoming);
}

void psim_deliver_sum(const PsimGroup *group, const PsimCollective *call, PsimVector sum)
{
    if (group->rank == call->root)
        psim_copy(call->out, sum);
    psim_free(group, sum);
}

/* ---- The binomial tree ---- */

/* Splits off the last child's subtree. */
static inline PsimSubtree split(PsimSubtree *tree)
{
    int kept = 1 << psim_floor_log2((uint64_t)tree->ranks.number - 1);
    int first = tree->ranks.first, given = tree->ranks.number - kept;
    tree->ranks.number = kept;
    if (tree->top >= first + kept) {
        tree->ranks.first += given;
        return (PsimSubtree){tree->top, tree->top - kept, {first, given}};
    }
    int child = MIN(tree->top, first + given - 1) + kept;
    return (PsimSubtree){tree->top, child, {first + kept, given}};
}

/* A subtree with a power of two of ranks is a subcube, in which places follow from the bits. */
static bool is_subcube(PsimSubtree tree)
{
    return psim_is_power_of_two((uint64_t)tree.ranks.number);
}

static bool holds(PsimSubtree tree, int rank)
{
    return rank >= tree.ranks.first && rank < tree.ranks.first + tree.ranks.number;
}

int psim_binomial_place(const PsimGroup *group, int root)
{
    PsimSubtree tree = {PSIM_NOBODY, root, {0, group->size}};
    int place = 0;
    while (!is_subcube(tree)) {
        PsimSubtree child = split(&tree);
        if (holds(child, group->rank)) {
            place += tree.ranks.number;
            tree = child;
        }
    }
    return place + ((tree.top - tree.ranks.first) ^ (group->rank - tree.ranks.first));
}

int psim_binomial_rank(const PsimGroup *group, int root, int place)
{
    PsimSubtree tree = {PSIM_NOBODY, root, {0, group->size}};
    while (!is_subcube(tree)) {
        PsimSubtree child = split(&tree);
        if (place >= tree.ranks.number) {
            place -= tree.ranks.number;
            tree = child;
        }
    }
    return tree.ranks.first + ((tree.top - tree.ranks.first) ^ place);
}

PsimSubtree psim_binomial_subtree(const PsimGroup *group, int root)
{
    PsimSubtree tree = {PSIM_NOBODY, root, {0, group->size}};
    while (tree.top != group->rank) {
        PsimSubtree child = split(&tree);
        if (holds(child, group->rank))
            tree = child;
    }
    return tree;
}

PsimSubtree psim_binomial_child(PsimSubtree tree, int i)
{
    bool is_last = i == psim_binomial_children(tree) - 1;
    PsimSubtree last = split(&tree);
    if (is_last)
        return last;
    int first = tree.ranks.first, size = 1 << i;
    int offset = (tree.top - first) ^ size;
    return (PsimSubtree){tree.top, first + offset, {first + (offset & -size), size}};
}

/* ---- Folding a group onto a hypercube ---- */

PsimFold psim_fold(const PsimGroup *group, int root)
{
    int corners = 1 << psim_floor_log2((uint64_t)group->size);
    PsimFold fold = {.corners = corners, .pairs = group->size - corners, .root = root};
    fold.corner = psim_corner_of(&fold, group->rank);
    fold.partner = fold.corner < fold.pairs ? group->rank ^ 1 : PSIM_NOBODY;
    fold.rests = psim_rank_at(&fold, fold.corner) != group->rank;
    return fold;
}

void psim_fold_in(const PsimGroup *group, const PsimFold *fold, const PsimOperator *op,
                  PsimVector sum)
{
    if (fold->rests)
        psim_send(group, fold->partner, sum, PSIM_COLLECTIVE_TAG);
    else if (fold->partner != PSIM_NOBODY)
        psim_recv_and_add(group, op, fold->partner, sum);
}

void psim_fold_out(const PsimGroup *group, const PsimFold *fold, PsimVector result)
{
    if (fold->rests)
        psim_recv(group, fold->partner, result, PSIM_COLLECTIVE_TAG);
    else if (fold->partner != PSIM_NOBODY)
        psim_send(group, fold->partner, result, PSIM_COLLECTIVE_TAG);
}

/* ---- Recursive halving ---- */

PsimVector psim_part_held(PsimVector vector, int corner, int bit)
{
    for (int earlier = 1; earlier <= bit; earlier *= 2)
        vector = psim_piece(vector, (corner & earlier) != 0, 2);
    return vector;
}

void psim_halve_and_add(const PsimGroup *group, const PsimFold *fold, const PsimOperator *op,
                        PsimVector sum)
{
    for (int bit = 1; !fold->rests && bit < fold->corners; bit *= 2) {
        int partner = psim_across(fold, bit);
        bool is_upper = (fold->corner & bit) != 0;
        PsimVector given = psim_piece(sum, !is_upper, 2);
        sum = psim_piece(sum, is_upper, 2);
        psim_exchange_and_add(group, op, partner, given, partner, sum);
    }
}

PsimFormula psim_rabenseifner_formula(const PsimJob *job, const char *folded_text, uint64_t folds)
{
    uint64_t rounds = (uint64_t)psim_floor_log2((uint64_t)psim_ranks(job));
    uint64_t corners = UINT64_C(1) << rounds;
    if (psim_p_is_power_of_two(job))
        return psim_formula_in_parts(job, "2α log₂ p + 2βn(p−1)/p", 2 * rounds, 2 * (corners - 1),
                                     corners);
    return psim_formula_in_parts(job, folded_text, 2 * rounds + folds,
                                 2 * (corners - 1) + folds * corners, corners);
}
