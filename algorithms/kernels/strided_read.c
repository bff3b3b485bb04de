/* Thread t reads number t·stride of an array, and all threads read at once. Memory fetches whole
 * lines, so neighbouring threads share one fetch (their reads coalesce), while at a stride of a
 * line or more each thread pays for a line of its own and uses 4 bytes of it. */
#include "algorithms/kernels/kernel.h"

#define COST "lines·line/bandwidth"

static PsimKernel work_of_reading(uint64_t threads, uint64_t stride)
{
    return (PsimKernel){
        .reads = {.threads = threads, .width = sizeof(float), .stride = stride * sizeof(float)},
        .input = ((threads - 1) * stride + 1) * sizeof(float),
        .output = threads * sizeof(float),
    };
}

static void read_strided(const PsimGroup *world, PsimOperands *operands)
{
    const float *array = operands->a.data;
    float *read = operands->c.data;
    for (size_t thread = 0; read && thread < operands->c.count; thread++)
        read[thread] = array[thread * operands->stride];

    PsimKernel kernel = work_of_reading(operands->c.count, operands->stride);
    psim_run_kernel(world, &kernel);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimKernel kernel = work_of_reading(MAX(job->workload.threads, 1), job->workload.stride);
    PsimFormula formula = psim_kernel_formula(job, kernel);
    formula.text = job->options.offload ? "copy in + lines·line/bandwidth + copy out" : COST;
    return formula;
}

const PsimAlgorithm psim_kernel_strided_read = {
    .name = "strided-read",
    .family = &psim_read_family,
    .idea = "Threads read numbers a stride apart, and memory fetches every line that they touch. "
            "Only at stride 1 is all of it used.",
    .cost = COST,
    .formula = formula,
    .messages = psim_no_messages,
    .run.kernel = read_strided,
};
