#include "algorithms/collective/collective.h"

#include "algorithms/collective/pipeline.h"

#include <string.h>

/* ---- Choosing an algorithm by its formula, as an MPI library does ---- */

bool psim_collective_fits(const PsimAlgorithm *algorithm, int size, unsigned traits)
{
    return !(algorithm->unfit_for & traits) && psim_admits_nodes(algorithm, size);
}

static PsimTime predict(PsimJob *job, const PsimAlgorithm *algorithm)
{
    job->algorithm = algorithm;
    if (algorithm->default_pieces) {
        uint64_t best = algorithm->default_pieces(job);
        job->workload.pieces = MIN(best, PSIM_MOST_LIBRARY_PIECES);
    }
    return algorithm->formula(job).time;
}

const PsimAlgorithm *psim_cheapest_collective(const PsimFamily *family, const PsimMachine *machine,
                                              int size, uint64_t bytes, unsigned traits)
{
    PsimJob job = {.machine = *machine,
                   .workload = {.bytes = traits & PSIM_PRIVATE_COUNTS ? 0 : bytes}};
    job.machine.ranks = size; /* so that the formulas see that many ranks */

    const PsimAlgorithm *cheapest = NULL;
    PsimTime least = 0;
    for (const PsimAlgorithm *const *algorithm = psim_algorithms; *algorithm; algorithm++) {
        if ((*algorithm)->family != family || (*algorithm)->is_opt_in ||
            !psim_collective_fits(*algorithm, size, traits))
            continue;
        PsimTime time = predict(&job, *algorithm);
        /* On a tie the simpler algorithm, which is listed first, wins. */
        if (!cheapest || time < least) {
            cheapest = *algorithm;
            least = time;
        }
    }
    return cheapest;
}

/* ---- The operations ---- */

static void run(const PsimGroup *group, const PsimFamily *family, const PsimAlgorithm *algorithm,
                const PsimCollective *call)
{
    if (algorithm->family != family)
        psim_fail(group, "%s is not an algorithm for %s", algorithm->name, family->name);
    if (!psim_collective_fits(algorithm, group->size, 0))
        psim_fail(group, "%s needs the group's size to be %s, not %d", algorithm->name,
                  algorithm->nodes->text, group->size);
    if (call->op && !call->op->commutative && (algorithm->unfit_for & PSIM_NOT_COMMUTATIVE))
        psim_fail(group, "%s needs a commutative operator: choose another algorithm",
                  algorithm->name);
    if (call->root < 0 || call->root >= group->size)
        psim_fail(group, "there is no rank %d to be the root: the group's ranks are 0 to %d",
                  call->root, group->size - 1);
    algorithm->run.collective(group, call);
}

void psim_barrier(const PsimGroup *group, const PsimAlgorithm *algorithm)
{
    static const PsimCollective nothing = {.root = 0};
    run(group, &psim_barrier_family, algorithm, &nothing);
}

void psim_broadcast(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector vector,
                    int root)
{
    run(group, &psim_broadcast_family, algorithm, &(PsimCollective){.out = vector, .root = root});
}

void psim_reduce(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                 PsimVector out, const PsimOperator *op, int root)
{
    run(group, &psim_reduce_family, algorithm,
        &(PsimCollective){.in = in, .out = out, .op = op, .root = root});
}

void psim_allreduce(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                    PsimVector out, const PsimOperator *op)
{
    run(group, &psim_allreduce_family, algorithm,
        &(PsimCollective){.in = in, .out = out, .op = op});
}

void psim_scan(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
               PsimVector out, const PsimOperator *op)
{
    run(group, &psim_scan_family, algorithm, &(PsimCollective){.in = in, .out = out, .op = op});
}

void psim_exclusive_scan(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                         PsimVector out, const PsimOperator *op)
{
    run(group, &psim_scan_family, algorithm,
        &(PsimCollective){.in = in, .out = out, .op = op, .exclusive = true});
}

void psim_scatter(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                  PsimVector out, int root)
{
    run(group, &psim_scatter_family, algorithm,
        &(PsimCollective){.in_blocks = in.number > 0 ? &in : NULL, .out = out, .root = root});
}

void psim_gather(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                 PsimBlocks out, int root)
{
    run(group, &psim_gather_family, algorithm,
        &(PsimCollective){.in = in, .out_blocks = &out, .root = root});
}

void psim_allgather(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimVector in,
                    PsimBlocks out)
{
    run(group, &psim_allgather_family, algorithm, &(PsimCollective){.in = in, .out_blocks = &out});
}

void psim_reduce_scatter(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                         PsimVector out, const PsimOperator *op)
{
    run(group, &psim_reduce_scatter_family, algorithm,
        &(PsimCollective){.in_blocks = &in, .out = out, .op = op});
}

void psim_alltoall(const PsimGroup *group, const PsimAlgorithm *algorithm, PsimBlocks in,
                   PsimBlocks out)
{
    if ((in.starts || out.starts || in.longer > 0) && (algorithm->unfit_for & PSIM_PRIVATE_COUNTS))
        psim_fail(group, "%s needs equal blocks: choose alltoall-pairwise", algorithm->name);
    run(group, &psim_alltoall_family, algorithm,
        &(PsimCollective){.in_blocks = &in, .out_blocks = &out});
}

/* ---- Where receivers learn the sizes from the messages themselves ---- */

PsimVector psim_broadcast_new(const PsimGroup *group, PsimVector vector, int root)
{
    PsimSubtree tree = psim_binomial_subtree(group, root);
    PsimVector held = group->rank == root
                          ? psim_clone(group, vector)
                          : psim_recv_new(group, tree.parent, vector, PSIM_COLLECTIVE_TAG);
    for (int i = psim_binomial_children(tree) - 1; i >= 0; i--)
        psim_send(group, psim_binomial_child(tree, i).top, held, PSIM_COLLECTIVE_TAG);
    return held;
}

PsimVector psim_allgather_new(const PsimGroup *group, PsimVector block)
{
    PsimFold fold = psim_fold(group, 0);
    if (fold.rests) {
        psim_send(group, fold.partner, block, PSIM_COLLECTIVE_TAG);
        return psim_recv_new(group, fold.partner, block, PSIM_COLLECTIVE_TAG);
    }
    PsimVector held = psim_clone(group, block);
    if (fold.partner != PSIM_NOBODY)
        held = psim_join(group, held, psim_recv_new(group, fold.partner, held, PSIM_COLLECTIVE_TAG),
                         fold.partner);
    for (int bit = 1; bit < fold.corners; bit *= 2) {
        int partner = psim_across(&fold, bit);
        PsimVector theirs = psim_exchange_new(group, partner, held, partner, PSIM_COLLECTIVE_TAG);
        held = psim_join(group, held, theirs, partner);
    }
    psim_send(group, fold.partner, held, PSIM_COLLECTIVE_TAG);
    return held;
}

/* What has come from one rank. Among many ranks most parts are tiny, and those are kept in place of
 * a pointer, or there would be p² allocations at once. */
typedef struct {
    size_t count;
    union {
        void *data;
        char bytes[sizeof(void *)];
    };
} Part;

static Part keep_part(const PsimGroup *group, PsimVector vector)
{
    Part part = {vector.count, .data = vector.data};
    if (vector.data && psim_bytes(vector) <= sizeof part.bytes) {
        memcpy(part.bytes, vector.data, psim_bytes(vector));
        psim_free(group, vector);
    }
    return part;
}

/* Takes over the parts. Not inlined, to keep the frame of the waiting caller small. */
__attribute__((noinline)) static PsimVector concatenate(const PsimGroup *group, PsimVector model,
                                                        Part *parts)
{
    size_t count = 0;
    for (int rank = 0; rank < group->size; rank++)
        count += parts[rank].count;
    PsimVector whole = psim_alloc_like(group, model, count), rest = whole;
    for (Part *part = parts; part < parts + group->size; part++) {
        bool is_tiny = part->count * whole.width <= sizeof part->bytes;
        PsimVector vector =
            psim_vector(is_tiny ? part->bytes : part->data, part->count, whole.width);
        psim_copy(rest, vector);
        rest = psim_slice(rest, vector.count, rest.count - vector.count);
        if (!is_tiny)
            psim_free(group, vector);
    }
    return whole;
}

enum { ROUNDS_AT_ONCE = 16 };

/* Some rounds of an all-to-all; true if any data came. Between two rounds all other ranks run, and
 * each long list that a rank then touches costs the host a miss. So they are touched only before
 * and after. */
static bool exchange_parts(const PsimGroup *group, const PsimBlocks *in, Part *parts, int first)
{
    int rounds = MIN(ROUNDS_AT_ONCE, group->size - first);
    Part near[ROUNDS_AT_ONCE];
    for (int i = 0; i < rounds; i++) {
        PsimVector block = psim_block(in, psim_pairing(group, first + i).to);
        near[i] = (Part){block.count, .data = block.data};
    }
    bool has_data = false;
    for (int i = 0; i < rounds; i++) {
        PsimPairing peers = psim_pairing(group, first + i);
        PsimVector block = {near[i].data, near[i].count, in->vector.width, in->vector.type};
        PsimVector theirs =
            psim_exchange_new(group, peers.to, block, peers.from, PSIM_COLLECTIVE_TAG);
        has_data |= theirs.data != NULL;
        near[i] = keep_part(group, theirs);
    }
    for (int i = 0; i < rounds; i++)
        parts[psim_pairing(group, first + i).from] = near[i];
    return has_data;
}

PsimVector psim_alltoall_new(const PsimGroup *group, PsimBlocks in, size_t *counts)
{
    PsimVector list = psim_alloc(group, (size_t)group->size, sizeof(Part));
    Part *parts = list.data;
    parts[group->rank] = keep_part(group, psim_clone(group, psim_block(&in, group->rank)));
    PsimVector model = in.vector; /* if it is empty, it may lack data even in a run that has them */
    for (int round = 1; round < group->size; round += ROUNDS_AT_ONCE)
        if (exchange_parts(group, &in, parts, round))
            model.data = list.data;
    for (int rank = 0; counts && rank < group->size; rank++)
        counts[rank] = parts[rank].count;
    PsimVector whole = concatenate(group, model, parts);
    psim_free(group, list);
    return whole;
}
