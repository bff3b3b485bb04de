/* The operators of reductions. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_OPERATOR_H
#define PSIM_ALGORITHMS_COLLECTIVE_OPERATOR_H

#include "sim/psim.h"

PSIM_BEGIN_DECLS

/* It must be associative. */
typedef struct {
    /* right[i] = left[i] ⊕ right[i], where `left` comes from lower ranks, as in MPI. */
    void (*combine)(const void *left, void *right, size_t count, void *data);
    void *data;
    bool commutative;
} PsimOperator;

typedef enum {
    PSIM_INT8,
    PSIM_INT16,
    PSIM_INT32,
    PSIM_INT64,
    PSIM_UINT8,
    PSIM_UINT16,
    PSIM_UINT32,
    PSIM_UINT64,
    PSIM_FLOAT,
    PSIM_DOUBLE,
} PsimNumberType;

/* Sums of integers wrap around. */
const PsimOperator *psim_sum(PsimNumberType type);
const PsimOperator *psim_min(PsimNumberType type);
const PsimOperator *psim_max(PsimNumberType type);

/* right = left ⊕ right. Each element is charged as one operation, two reads and a write. */
void psim_combine(const PsimGroup *group, const PsimOperator *op, PsimVector left,
                  PsimVector right);

PSIM_END_DECLS

#endif
