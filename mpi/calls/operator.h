/* Operators, predefined or the program's own, at work on packed elements. */
#ifndef PSIM_MPI_CALLS_OPERATOR_H
#define PSIM_MPI_CALLS_OPERATOR_H

#include "algorithms/collective/operator.h"
#include "mpi/types/buffer.h"

/* An operator for one datatype. It outlasts the operator's handle. */
typedef struct {
    Rank *rank;
    MPI_Op op;
    MPI_Datatype type_handle;
    const Datatype *type;
    Arithmetic *arithmetic; /* or ... */
    MPI_User_function *function;
    bool commutative;
} Reducer;

/* Fails the call unless the operator is defined for the type. */
Reducer mpi_reducer(Rank *rank, MPI_Op op, MPI_Datatype type);

/* right[i] = left[i] ⊕ right[i], for the Reducer that `reducer` points to. */
void mpi_combine(const void *left, void *right, size_t count, void *reducer);

static inline PsimOperator mpi_combining(Reducer *reducer)
{
    return (PsimOperator){mpi_combine, reducer, reducer->commutative};
}

#endif
