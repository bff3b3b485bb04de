/* The kernels: arithmetic on 4-byte floating-point numbers, to show what bounds a node.
 *
 * Their inputs are whole numbers, small enough that no sum or product is ever rounded. A result is
 * therefore the same on every host, and can be verified in integers. */
#ifndef PSIM_ALGORITHMS_KERNELS_KERNEL_H
#define PSIM_ALGORITHMS_KERNELS_KERNEL_H

#include "algorithms/algorithm.h"

G_BEGIN_DECLS

extern const PsimFamily psim_vector_family, psim_matrix_family, psim_read_family;

/* One rank's part: it reads a and b, which it may replace, and writes c. All are vectors of floats
 * from psim_alloc; matrices are stored row by row. */
struct PsimOperands {
    PsimVector a, b, c;
    size_t side;   /* of the whole matrices */
    size_t stride; /* of a read, in numbers */
};

/* The rows or columns in block `index` of a matrix that is cut q ways. */
static inline size_t psim_block_side(size_t side, int index, int q)
{
    return psim_piece(psim_vector(NULL, side, 1), (size_t)index, (size_t)q).count;
}

/* c += a·b on the host, if they have data, where a is rows × inner. It is not charged. */
void psim_multiply_add(const PsimOperands *operands, size_t rows, size_t inner, size_t columns);

/* For a job whose nodes each run the kernel once, at the most. */
PsimFormula psim_kernel_formula(const PsimJob *job, PsimKernel kernel);

uint64_t psim_no_messages(const PsimJob *job);

/* ---- For the families ---- */

typedef enum { PSIM_OPERAND_A, PSIM_OPERAND_B } PsimOperand;

/* Number `index` of a whole operand, from −2^(bits−1) up to 2^(bits−1). */
int64_t psim_input_number(const PsimJob *job, PsimOperand operand, uint64_t index, int bits);

/* Room for so many numbers; on a run on sizes only, it has no data. */
PsimVector psim_new_numbers(const PsimGroup *group, const PsimJob *job, size_t count);

/* Sets every number that there is room for. */
void psim_fill_numbers(PsimVector numbers, float value);

void psim_free_operands(const PsimGroup *group, const PsimOperands *operands);

G_END_DECLS

#endif
