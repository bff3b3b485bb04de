#include "algorithms/collective/pipeline.h"

/* One more piece adds uα and saves sβn/(k(k+1)), so the best k is the first for which k(k+1)
 * reaches sβn/(uα). */
static uint64_t turning_point(const PsimMachine *machine, PsimPipeline pipeline, PsimVector vector)
{
    PsimWide saving =
        (PsimWide)pipeline.to_fill * (uint64_t)psim_time_for(machine->beta, psim_bytes(vector));
    PsimWide price = (PsimWide)pipeline.per_piece * (uint64_t)psim_startup_time(machine);
    if (saving <= 2 * price)
        return 1;
    if (price == 0)
        return vector.count;
    uint64_t k = psim_floor_sqrt(saving / price);
    k += price * k * (k + 1) < saving;
    return MIN(k, vector.count);
}

static uint64_t steps_for(PsimPipeline pipeline, uint64_t k)
{
    uint64_t steps = psim_add_counts(psim_multiply_counts(pipeline.per_piece, k), pipeline.to_fill);
    return steps - (k == 1 && pipeline.single_text);
}

static uint64_t best_pieces(const PsimMachine *machine, PsimPipeline pipeline, PsimVector vector)
{
    uint64_t k = turning_point(machine, pipeline, vector);
    if (k == 1 || !pipeline.single_text)
        return k;
    PsimWide startup = (uint64_t)psim_startup_time(machine);
    PsimWide transfer = (uint64_t)psim_time_for(machine->beta, psim_bytes(vector));
    PsimWide whole = steps_for(pipeline, 1) * (startup + transfer);
    PsimWide cut = steps_for(pipeline, k) * startup + steps_for(pipeline, k) * transfer / k;
    return cut < whole ? k : 1;
}

uint64_t psim_pipeline_pieces(const PsimJob *job, PsimPipeline pipeline)
{
    PsimVector vector = psim_vector(NULL, psim_elements(job), psim_element_width(job));
    return best_pieces(&job->machine, pipeline, vector);
}

PsimFormula psim_pipeline_formula(const PsimJob *job, PsimPipeline pipeline)
{
    uint64_t k = job->workload.pieces;
    uint64_t steps = steps_for(pipeline, k);
    const char *text = k == 1 && pipeline.single_text ? pipeline.single_text : pipeline.text;
    return psim_may_overlap(job, psim_formula_in_parts(job, text, steps, steps, k));
}

PsimPieces psim_cut(const PsimGroup *group, const PsimCollective *call, PsimVector vector,
                    PsimPipeline pipeline)
{
    if (group->size == 1) /* nothing moves, however many pieces there are */
        return (PsimPieces){vector, 0};
    if (call->pieces > 0)
        return (PsimPieces){vector, (int64_t)MIN(call->pieces, INT64_MAX / 2)};
    uint64_t best = best_pieces(psim_machine(group), pipeline, vector);
    return (PsimPieces){vector, (int64_t)MIN(best, PSIM_MOST_LIBRARY_PIECES)};
}

/* The piece that a move carries. If there is none, the move loses its peer. */
static PsimVector piece_of(const PsimPieces *pieces, PsimMove *move)
{
    if (move->piece < 0 || move->piece >= pieces->number)
        move->peer = PSIM_NOBODY;
    if (move->peer == PSIM_NOBODY)
        return PSIM_EMPTY;
    return psim_piece(pieces->vector, (size_t)move->piece, (size_t)pieces->number);
}

void psim_pass_pieces(const PsimGroup *group, const PsimPieces *pieces, PsimMove out, PsimMove in)
{
    PsimVector outgoing = piece_of(pieces, &out), incoming = piece_of(pieces, &in);
    psim_exchange(group, out.peer, outgoing, in.peer, incoming, PSIM_COLLECTIVE_TAG);
}

void psim_pass_and_add_pieces(const PsimGroup *group, const PsimOperator *op,
                              const PsimPieces *pieces, PsimMove out, PsimMove in)
{
    PsimVector outgoing = piece_of(pieces, &out), sum = piece_of(pieces, &in);
    psim_exchange_and_add(group, op, out.peer, outgoing, in.peer, sum);
}

/* ---- The chain ---- */

PsimChain psim_chain(const PsimGroup *group, int root)
{
    int place = psim_distance_from(group, root);
    return (PsimChain){psim_rank_from(group, root, place - 1),
                       psim_rank_from(group, root, place + 1)};
}

PsimPipeline psim_chain_pipeline(int ranks)
{
    return (PsimPipeline){"(p + k − 2)(α + βn/k)", 1, (uint64_t)MAX(ranks - 2, 0), NULL};
}

uint64_t psim_chain_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_chain_pipeline(psim_ranks(job)));
}

PsimFormula psim_chain_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_chain_pipeline(psim_ranks(job)));
}

/* ---- The binary tree ---- */

PsimBinaryTree psim_binary_tree(const PsimGroup *group, int root)
{
    int vertex = psim_distance_from(group, root) + 1;
    return (PsimBinaryTree){.parent = psim_rank_from(group, root, vertex / 2 - 1),
                            .left = psim_rank_from(group, root, 2 * vertex - 1),
                            .right = psim_rank_from(group, root, 2 * vertex)};
}

/* F, the steps until the first piece is everywhere. Going left takes one and going right two, and
 * a vertex's bits spell the way to it. The slowest is the last vertex, or one that shares its
 * leading bits and then has a 0 and only 1s. */
static int first_piece_steps(unsigned last)
{
    int most = 0;
    for (unsigned vertex = last; vertex > 0; vertex = (vertex & (vertex + 1)) - 1) {
        most = MAX(most, psim_floor_log2(vertex) + __builtin_popcount(vertex) - 1);
        if (psim_is_power_of_two(vertex + 1))
            break;
    }
    return most;
}

PsimPipeline psim_binary_tree_pipeline(int ranks)
{
    if (ranks <= 2)
        return (PsimPipeline){"k(α + βn/k)", 1, 0, NULL};
    uint64_t first_piece = (uint64_t)first_piece_steps((unsigned)ranks);
    return (PsimPipeline){"(F + 2(k−1))(α + βn/k)", 2, first_piece - 2, NULL};
}

uint64_t psim_binary_tree_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_binary_tree_pipeline(psim_ranks(job)));
}

PsimFormula psim_binary_tree_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_binary_tree_pipeline(psim_ranks(job)));
}

/* ---- Edge-disjoint spanning binomial trees ---- */

int64_t psim_esbt_piece(int corner, int dimension, int dimensions, int64_t step)
{
    if (corner == 0)
        return step;
    if (corner == 1 << dimension) /* its partner is the root */
        return -1;
    /* The piece left the root across the corner's next set bit, going round from this dimension. */
    uint64_t bits_twice = (uint64_t)corner << dimensions | (uint64_t)corner;
    return step - dimensions + __builtin_ctzll(bits_twice >> dimension);
}

PsimMoves psim_esbt_moves(const PsimGroup *group, int root, int64_t step)
{
    int dimensions = MAX(psim_floor_log2((uint64_t)group->size), 1);
    int dimension = (int)(step % dimensions), partner = group->rank ^ (1 << dimension);
    PsimMove out = {partner, psim_esbt_piece(group->rank ^ root, dimension, dimensions, step)};
    PsimMove in = {partner, psim_esbt_piece(partner ^ root, dimension, dimensions, step)};
    return (PsimMoves){partner == root ? PSIM_NO_MOVE : out,
                       group->rank == root ? PSIM_NO_MOVE : in};
}

PsimPipeline psim_esbt_pipeline(int ranks)
{
    if (ranks <= 2)
        return (PsimPipeline){"k(α + βn/k)", 1, 0, NULL};
    return (PsimPipeline){"(k + log₂ p)(α + βn/k)", 1, (uint64_t)psim_floor_log2((uint64_t)ranks),
                          NULL};
}

uint64_t psim_esbt_pieces(const PsimJob *job)
{
    return psim_pipeline_pieces(job, psim_esbt_pipeline(psim_ranks(job)));
}

PsimFormula psim_esbt_formula(const PsimJob *job)
{
    return psim_pipeline_formula(job, psim_esbt_pipeline(psim_ranks(job)));
}
