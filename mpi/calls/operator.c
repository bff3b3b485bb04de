#include "mpi/calls/operator.h"

#include "mpi/calls/request.h"

typedef struct {
    Object object;
    MPI_User_function *function;
    bool commutative;
} UserOperator;

int MPI_Op_create(MPI_User_function *function, int commutative, MPI_Op *op)
{
    BEGIN_CALL(rank);
    REQUIRE(function);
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
    if (mpi_operator_name(*op))
        mpi_fail(rank, MPI_ERR_OP, "%s is predefined and cannot be freed", mpi_operator_name(*op));
    mpi_object_free(rank, mpi_object(rank, OPERATOR, *op));
    *op = MPI_OP_NULL;
    return MPI_SUCCESS;
}

int MPI_Op_commutative(MPI_Op op, int *commutative)
{
    BEGIN_CALL(rank);
    REQUIRE(commutative);
    *commutative = mpi_operator_name(op)
                       ? op < MPI_REPLACE
                       : ((const UserOperator *)mpi_object(rank, OPERATOR, op))->commutative;
    return MPI_SUCCESS;
}

Reducer mpi_reducer(Rank *rank, MPI_Op op, MPI_Datatype type)
{
    Reducer reducer = {rank, op, type, mpi_datatype(rank, type), .commutative = true};
    const char *name = mpi_operator_name(op);
    if (reducer.type->size > UINT32_MAX)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "an element of 4 GiB or more cannot be reduced: use more, smaller ones");
    if (!name) {
        const UserOperator *own = mpi_object(rank, OPERATOR, op);
        reducer.function = own->function;
        reducer.commutative = own->commutative;
        return reducer;
    }
    if (op >= MPI_REPLACE)
        mpi_fail(rank, MPI_ERR_OP, "%s is only for one-sided calls: use another operator", name);
    reducer.arithmetic = mpi_arithmetic(op, type, reducer.type);
    if (!reducer.arithmetic)
        mpi_fail(rank, MPI_ERR_OP, "%s is not defined for %s: %s", name, reducer.type->name,
                 op >= MPI_MAXLOC ? "use a type of pairs, such as MPI_DOUBLE_INT"
                                  : "use another type, or an operator from MPI_Op_create");
    return reducer;
}

/* ---- Combining ---- */

static void apply(const Reducer *reducer, void *left, void *right, size_t count)
{
    if (reducer->arithmetic) {
        reducer->arithmetic(reducer->op, left, right, count);
        return;
    }
    Rank *rank = reducer->rank;
    bool was_in_operator = rank->in_operator;
    Interrupted saved;
    mpi_begin_callback(rank, &saved);
    mpi_switch_to(rank);
    rank->in_operator = true;
    reducer->function(left, right, &(int){(int)count}, &(MPI_Datatype){reducer->type_handle});
    rank->in_operator = was_in_operator;
    mpi_end_callback(rank, &saved);
}

/* Operators expect elements as they lie in the program's memory. */
void mpi_combine(const void *left, void *right, size_t count, void *reducer)
{
    Rank *rank = ((const Reducer *)reducer)->rank;
    const Datatype *type = ((const Reducer *)reducer)->type;
    if (type->is_dense && type->pieces[0].offset == 0) {
        apply(reducer, (void *)left, right, count);
        return;
    }
    Scratch a = mpi_spread(rank, type, left, count);
    Scratch b = mpi_spread(rank, type, right, count);
    apply(reducer, mpi_address(a.buffer.address, 0), mpi_address(b.buffer.address, 0), count);
    mpi_pack(&b.buffer, right);
    mpi_free(rank, a.memory);
    mpi_free(rank, b.memory);
}

/* It is charged for as a collective's combining is. An operator may call it, and is charged for as
 * a whole. */
int MPI_Reduce_local(const void *in, void *inout, int count, MPI_Datatype type, MPI_Op op)
{
    BEGIN_CALL(rank);
    if (!rank->in_operator)
        mpi_begin_communication(rank);
    Reducer reducer = mpi_reducer(rank, op, type);
    Buffer left = mpi_buffer(rank, in, count, type), right = mpi_buffer(rank, inout, count, type);
    if (mpi_buffers_overlap(left, right))
        mpi_fail(rank, MPI_ERR_BUFFER,
                 "the two buffers overlap, which MPI forbids: copy one first");
    if (count > 0)
        apply(&reducer, mpi_address(left.address, 0), mpi_address(right.address, 0), left.count);
    if (rank->in_operator)
        return MPI_SUCCESS;
    psim_compute(mpi_world(rank), left.count, psim_multiply_counts(3, mpi_buffer_bytes(left)));
    return mpi_end_call(rank);
}
