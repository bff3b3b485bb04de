#include "algorithms/kernels/kernel.h"

#include "sim/random.h"

#include <inttypes.h>
#include <math.h>

PsimFormula psim_kernel_formula(const PsimJob *job, PsimKernel kernel)
{
    return (PsimFormula){
        .text = job->options.offload ? "copy in + max(ops/rate, bytes/bandwidth) + copy out"
                                     : "max(ops/rate, bytes/bandwidth)",
        .time = psim_kernel_time(&job->machine, job->options.offload, &kernel),
    };
}

uint64_t psim_no_messages(G_GNUC_UNUSED const PsimJob *job)
{
    return 0;
}

/* A hash and not a stream, since ranks and checks need numbers from all over an operand. */
int64_t psim_input_number(const PsimJob *job, PsimOperand operand, uint64_t index, int bits)
{
    uint64_t hash = psim_mix(psim_mix(job->workload.seed + 1) + 2 * index + operand);
    return (int64_t)(hash >> (64 - bits)) - (INT64_C(1) << (bits - 1));
}

PsimVector psim_new_numbers(const PsimGroup *group, const PsimJob *job, size_t count)
{
    return job->workload.no_data ? psim_vector(NULL, count, sizeof(float))
                                 : psim_alloc(group, count, sizeof(float));
}

void psim_fill_numbers(PsimVector numbers, float value)
{
    for (size_t i = 0; numbers.data && i < numbers.count; i++)
        ((float *)numbers.data)[i] = value;
}

void psim_free_operands(const PsimGroup *group, const PsimOperands *operands)
{
    psim_free(group, operands->a);
    psim_free(group, operands->b);
    psim_free(group, operands->c);
}

/* ---- The family of vector sums, which checks every number of the result ---- */

/* A float holds every whole number up to 2^24. */
enum { BITS = 24 };

static PsimVector new_input(const PsimGroup *world, const PsimJob *job, PsimOperand operand,
                            size_t first, size_t count)
{
    PsimVector numbers = psim_new_numbers(world, job, count);
    for (size_t i = 0; numbers.data && i < count; i++)
        ((float *)numbers.data)[i] = (float)psim_input_number(job, operand, first + i, BITS);
    return numbers;
}

static void vector_verify(PsimTrial *trial, PsimVector sums, size_t first)
{
    for (size_t i = 0; i < sums.count; i++) {
        int64_t right = psim_input_number(&trial->job, PSIM_OPERAND_A, first + i, BITS) +
                        psim_input_number(&trial->job, PSIM_OPERAND_B, first + i, BITS);
        if (((const float *)sums.data)[i] != (float)right) {
            psim_trial_failed(trial, "sum %zu is not %" PRId64, first + i, right);
            return;
        }
    }
    psim_trial_passed(trial, "every sum equals that worked out in integers");
}

static void vector_process(const PsimGroup *world, PsimTrial *trial)
{
    const PsimJob *job = &trial->job;
    size_t rank = (size_t)world->rank, ranks = (size_t)world->size;
    size_t first = psim_piece_start(job->workload.keys, rank, ranks);
    size_t count = psim_piece_start(job->workload.keys, rank + 1, ranks) - first;
    PsimOperands operands = {
        .a = new_input(world, job, PSIM_OPERAND_A, first, count),
        .b = new_input(world, job, PSIM_OPERAND_B, first, count),
        .c = psim_new_numbers(world, job, count),
    };
    psim_fill_numbers(operands.c, NAN);
    for (uint64_t i = 0; i < job->workload.iterations; i++)
        job->algorithm->run.kernel(world, &operands);
    if (operands.c.data)
        vector_verify(trial, operands.c, first);
    psim_free_operands(world, &operands);
}

static uint64_t vector_data_bytes(const PsimJob *job)
{
    return 3 * job->workload.keys * sizeof(float);
}

const PsimFamily psim_vector_family = {
    .name = "vectors",
    .summary = "two vectors of -n numbers, spread over the nodes, are added",
    .sized_in = PSIM_SIZED_IN_KEYS,
    .size_meaning = "numbers in each vector",
    .size_of_one = "number in each vector",
    .is_kernel = true,
    .data_bytes = vector_data_bytes,
    .process = vector_process,
};

/* ---- The family of strided reads, which checks what each thread got ---- */

static uint64_t threads_of(const PsimJob *job)
{
    return MAX(job->workload.threads, 1);
}

static uint64_t array_length(const PsimJob *job)
{
    return (threads_of(job) - 1) * job->workload.stride + 1;
}

static float number_at(const PsimJob *job, size_t index)
{
    return (float)psim_input_number(job, PSIM_OPERAND_A, index, BITS);
}

static void read_verify(PsimTrial *trial, const PsimOperands *operands)
{
    for (size_t thread = 0; thread < operands->c.count; thread++) {
        size_t index = thread * operands->stride;
        if (((const float *)operands->c.data)[thread] != number_at(&trial->job, index)) {
            psim_trial_failed(trial, "thread %zu did not read number %zu", thread, index);
            return;
        }
    }
    psim_trial_passed(trial, "every thread read its own number");
}

static void read_process(const PsimGroup *world, PsimTrial *trial)
{
    const PsimJob *job = &trial->job;
    if (world->rank != 0)
        return;
    PsimOperands operands = {
        .a = psim_new_numbers(world, job, array_length(job)),
        .c = psim_new_numbers(world, job, threads_of(job)),
        .stride = job->workload.stride,
    };
    for (size_t i = 0; operands.a.data && i < operands.a.count; i++)
        ((float *)operands.a.data)[i] = number_at(job, i);
    psim_fill_numbers(operands.c, NAN);
    for (uint64_t i = 0; i < job->workload.iterations; i++)
        job->algorithm->run.kernel(world, &operands);
    if (operands.c.data)
        read_verify(trial, &operands);
    psim_free_operands(world, &operands);
}

static uint64_t read_data_bytes(const PsimJob *job)
{
    return (array_length(job) + threads_of(job)) * sizeof(float);
}

const PsimFamily psim_read_family = {
    .name = "reads",
    .summary = "--threads of one node each read a number, --stride numbers apart",
    .sized_in = PSIM_UNSIZED,
    .is_kernel = true,
    .data_bytes = read_data_bytes,
    .process = read_process,
};
