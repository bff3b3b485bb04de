/* The collectives that combine elements, and their operators. */
#include "mpi/calls/collective.h"

typedef struct {
    Object object;
    MPI_User_function *function;
    bool commutative;
} UserOperator;

int MPI_Op_create(MPI_User_function *function, int commutative, MPI_Op *op)
{
    BEGIN_CALL(rank);
    REQUIRE(op);
    UserOperator *made = mpi_object_new(rank, OPERATOR, sizeof *made);
    *made = (UserOperator){made->object, function, commutative != 0};
    *op = made->object.handle;
    return MPI_SUCCESS;
}

int MPI_Op_free(MPI_Op *op)
{
    BEGIN_CALL(rank);
    REQUIRE(op);
    mpi_object_free(rank, mpi_object(rank, OPERATOR, *op));
    *op = MPI_OP_NULL;
    return MPI_SUCCESS;
}

/* ---- Combining packed elements ---- */

typedef struct {
    Rank *rank;
    Communicator *communicator;
    const PsimGroup *group;
    MPI_Op op;
    MPI_Datatype type_handle;
    const Datatype *type;
    Arithmetic *arithmetic; /* or ... */
    MPI_User_function *function;
    PsimOperator combining;
    Staged in, out;
    const PsimBlocks *unequal_blocks;
} Reduction;

static void apply(const Reduction *reduction, void *left, void *right, size_t count)
{
    if (reduction->arithmetic) {
        reduction->arithmetic(reduction->op, left, right, count);
        return;
    }
    Rank *rank = reduction->rank;
    const char *call = rank->call;
    const char *site = rank->site;
    mpi_switch_to(rank);
    reduction->function(left, right, &(int){(int)count}, &(MPI_Datatype){reduction->type_handle});
    rank->call = call;
    rank->site = site;
}

/* Operators expect elements as they lie in the program's memory. */
static void combine(const void *left, void *right, size_t count, void *data)
{
    const Reduction *reduction = data;
    const Datatype *type = reduction->type;
    if (type->is_dense && type->pieces[0].offset == 0) {
        apply(reduction, (void *)left, right, count);
        return;
    }
    Scratch a = mpi_spread(reduction->rank, type, left, count);
    Scratch b = mpi_spread(reduction->rank, type, right, count);
    apply(reduction, mpi_address(a.buffer.address, 0), mpi_address(b.buffer.address, 0), count);
    mpi_pack(&b.buffer, right);
    mpi_free(reduction->rank, a.memory);
    mpi_free(reduction->rank, b.memory);
}

static void choose_operator(Reduction *reduction)
{
    const Datatype *type = reduction->type;
    Rank *rank = reduction->rank;
    const char *name = mpi_operator_name(reduction->op);
    reduction->combining = (PsimOperator){combine, reduction, true};
    if (!name) {
        const UserOperator *own = mpi_object(rank, OPERATOR, reduction->op);
        reduction->function = own->function;
        reduction->combining.commutative = own->commutative;
        return;
    }
    reduction->arithmetic = mpi_arithmetic(reduction->op, reduction->type_handle, type);
    if (!reduction->arithmetic)
        mpi_fail(rank, MPI_ERR_OP, "%s is not defined for %s: %s", name, type->name,
                 reduction->op >= MPI_MAXLOC
                     ? "use a type of pairs, such as MPI_DOUBLE_INT"
                     : "use another type, or an operator from MPI_Op_create");
}

/* ---- The calls ---- */

static void prepare(Reduction *reduction, Rank *rank, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    *reduction = (Reduction){rank, communicator, &communicator->group, op, .type_handle = type};
    reduction->type = mpi_datatype(rank, type);
    if (reduction->type->size > UINT32_MAX)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "an element of 4 GiB or more cannot be reduced: use more, smaller ones");
    choose_operator(reduction);
}

/* A count of -1 stands for output that this rank does not have. */
static void stage(Reduction *reduction, const void *in, int in_count, void *out, int out_count)
{
    Rank *rank = reduction->rank;
    bool is_in_place = in == MPI_IN_PLACE && out_count >= 0;
    MPI_Datatype type = reduction->type_handle;
    reduction->in = mpi_stage(rank, mpi_buffer(rank, is_in_place ? out : in, in_count, type));
    if (out_count >= 0)
        reduction->out = mpi_stage(rank, mpi_buffer(rank, out, out_count, type));
    if (!is_in_place)
        mpi_check_apart(rank, &reduction->in, &reduction->out);
}

static PsimVector elements(const Staged *stage)
{
    PsimVector bytes = stage->vector;
    return bytes.count > 0 ? psim_vector(bytes.data, stage->buffer.count, stage->buffer.type->size)
                           : bytes;
}

static const PsimAlgorithm *begin(Reduction *reduction, const PsimFamily *family, int root,
                                  int blocks)
{
    const Datatype *type = reduction->type;
    const char *name = mpi_operator_name(reduction->op);
    size_t bytes = reduction->in.vector.count;
    Collective call = {
        .family = family,
        .traits = reduction->combining.commutative ? 0 : PSIM_NOT_COMMUTATIVE,
        .root = root,
        .operator_name = name                               ? name
                         : reduction->combining.commutative ? "the program's own"
                                                            : "one that does not commute",
        .bytes = bytes / (size_t)blocks,
        .elements = name ? reduction->in.buffer.count : 0,
        .signature = mpi_signature(type, bytes),
        .type_name = type->name,
        .blocks = reduction->unequal_blocks,
    };
    return mpi_begin_collective(reduction->rank, reduction->communicator, call);
}

static int end(Reduction *reduction)
{
    mpi_unstage(reduction->rank, &reduction->in, false);
    mpi_unstage(reduction->rank, &reduction->out, true);
    return mpi_end_collective(reduction->rank);
}

int MPI_Reduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    Reduction reduction;
    prepare(&reduction, rank, type, op, comm);
    mpi_check_member(rank, root, reduction.group->size, MPI_ERR_ROOT, "to be the root");
    stage(&reduction, in, count, out, reduction.group->rank == root ? count : -1);
    psim_reduce(reduction.group, begin(&reduction, &psim_reduce_family, root, 1),
                elements(&reduction.in), elements(&reduction.out), &reduction.combining, root);
    return end(&reduction);
}

int MPI_Allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    Reduction reduction;
    prepare(&reduction, rank, type, op, comm);
    stage(&reduction, in, count, out, count);
    psim_allreduce(reduction.group, begin(&reduction, &psim_allreduce_family, 0, 1),
                   elements(&reduction.in), elements(&reduction.out), &reduction.combining);
    return end(&reduction);
}

static int scan(Rank *rank, bool exclusive, const void *in, void *out, int count, MPI_Datatype type,
                MPI_Op op, MPI_Comm comm)
{
    Reduction reduction;
    prepare(&reduction, rank, type, op, comm);
    bool has_output = !exclusive || reduction.group->rank > 0 || in == MPI_IN_PLACE;
    stage(&reduction, has_output ? in : MPI_IN_PLACE, count, has_output ? out : (void *)in, count);
    (exclusive ? psim_exclusive_scan : psim_scan)(
        reduction.group, begin(&reduction, &psim_scan_family, 0, 1), elements(&reduction.in),
        elements(&reduction.out), &reduction.combining);
    return end(&reduction);
}

int MPI_Scan(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return scan(rank, false, in, out, count, type, op, comm);
}

int MPI_Exscan(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return scan(rank, true, in, out, count, type, op, comm);
}

/* Rank r gets counts[r * step] elements. */
static int reduce_scatter(Rank *rank, const void *in, void *out, const int *counts, size_t step,
                          MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    Reduction reduction;
    prepare(&reduction, rank, type, op, comm);
    const PsimGroup *group = reduction.group;
    size_t size = (size_t)group->size;
    size_t *starts = mpi_alloc(rank, size + 1, sizeof *starts);
    starts[0] = 0;
    for (size_t i = 0; i < size; i++)
        starts[i + 1] = starts[i] + mpi_count(rank, counts[i * step]);
    if (starts[size] > INT_MAX)
        mpi_fail(rank, MPI_ERR_COUNT, "the counts add up to more than an int can hold");
    stage(&reduction, in, (int)starts[size], out, counts[(size_t)group->rank * step]);

    PsimVector whole = elements(&reduction.in);
    PsimBlocks blocks = step == 0 || whole.count == 0
                            ? psim_blocks(group, whole)
                            : psim_unequal_blocks(group, whole, NULL, starts);
    reduction.unequal_blocks = step == 0 ? NULL : &blocks;
    psim_reduce_scatter(group, begin(&reduction, &psim_reduce_scatter_family, 0, group->size),
                        blocks, elements(&reduction.out), &reduction.combining);
    mpi_free(rank, starts);
    return end(&reduction);
}

int MPI_Reduce_scatter(const void *in, void *out, const int *counts, MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return reduce_scatter(rank, in, out, counts, 1, type, op, comm);
}

int MPI_Reduce_scatter_block(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm)
{
    BEGIN_COMMUNICATION(rank);
    return reduce_scatter(rank, in, out, &count, 0, type, op, comm);
}
