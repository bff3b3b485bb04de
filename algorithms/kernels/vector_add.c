/* c = a + b, with each node adding its own share of the n numbers. An addition reads two numbers
 * and writes one, so there is one operation to 12 bytes, and memory bounds any real machine. */
#include "algorithms/kernels/kernel.h"

static PsimKernel work_of_adding(uint64_t count)
{
    uint64_t vector = count * sizeof(float);
    return (PsimKernel){.ops = count, .bytes = 3 * vector, .input = 2 * vector, .output = vector};
}

static void add(const PsimGroup *world, PsimOperands *operands)
{
    const float *a = operands->a.data, *b = operands->b.data;
    float *c = operands->c.data;
    for (size_t i = 0; c && i < operands->c.count; i++)
        c[i] = a[i] + b[i];

    PsimKernel kernel = work_of_adding(operands->c.count);
    psim_run_kernel(world, &kernel);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t largest_share = psim_piece_start(job->workload.keys, 1, (size_t)psim_ranks(job));
    return psim_kernel_formula(job, work_of_adding(largest_share));
}

const PsimAlgorithm psim_kernel_vector_add = {
    .name = "vector-add",
    .family = &psim_vector_family,
    .idea = "Each node adds its share of two vectors. With one operation to 12 bytes, it is bound "
            "by memory.",
    .cost = "n/p operations and 12n/p bytes",
    .formula = formula,
    .messages = psim_no_messages,
    .run.kernel = add,
};
