/* The family of matrix products: making each rank's blocks, multiplying them on the host, and
 * checking the result by Freivalds' method: C·x must equal A·(B·x) for a random vector x. That
 * takes n² steps, and shares no arithmetic with the product itself. */
#include "algorithms/kernels/kernel.h"

#include "sim/random.h"
#include "sim/units.h"

#include <math.h>

enum {
    BITS = 6, /* so that the sums of LONGEST_COMPUTED products stay within a float's 2^24 */
    DEFAULT_SIDE = 500,
    LONGEST_COMPUTED = 2048, /* beyond this the host would multiply for many seconds */
    LONGEST_SIDE = 1 << 20,  /* 2n³ must fit in 64 bits */
    LANES = 16,              /* a loop of fixed length becomes vector instructions */
    CACHED_ROWS = 32,
};

typedef struct {
    uint64_t *c_times_x; /* summed over all iterations, modulo 2^64 */
} State;

typedef struct {
    size_t first_row, rows, first_column, columns;
} Block;

/* ---- The host's arithmetic ---- */

static void add_multiple(float *restrict sum, float factor, const float *restrict row, size_t count)
{
    size_t at = 0;
    for (; at + LANES <= count; at += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sum[at + lane] += factor * row[at + lane];
    for (; at < count; at++)
        sum[at] += factor * row[at];
}

void psim_multiply_add(const PsimOperands *operands, size_t rows, size_t inner, size_t columns)
{
    const float *a = operands->a.data, *b = operands->b.data;
    float *c = operands->c.data;
    for (size_t first = 0; c && first < inner; first += CACHED_ROWS)
        for (size_t i = 0; i < rows; i++)
            for (size_t k = first; k < MIN(first + CACHED_ROWS, inner); k++)
                add_multiple(c + i * columns, a[i * inner + k], b + k * columns, columns);
}

/* ---- Input and checking ---- */

static int64_t entry(const PsimJob *job, PsimOperand matrix, size_t row, size_t column)
{
    return psim_input_number(job, matrix, row * job->workload.keys + column, BITS);
}

/* Odd, so that no single wrong entry can vanish modulo 2^64. */
static uint64_t x_at(const PsimJob *job, size_t index)
{
    return psim_mix(psim_mix(~job->workload.seed) + index) | 1;
}

static Block block_of(const PsimGroup *world, size_t side)
{
    int q = (int)psim_floor_sqrt((PsimWide)world->size), i = world->rank / q, j = world->rank % q;
    return (Block){psim_piece_start(side, (size_t)i, (size_t)q), psim_block_side(side, i, q),
                   psim_piece_start(side, (size_t)j, (size_t)q), psim_block_side(side, j, q)};
}

static PsimVector new_input(const PsimGroup *world, const PsimJob *job, PsimOperand matrix,
                            Block block)
{
    PsimVector numbers = psim_new_numbers(world, job, block.rows * block.columns);
    float *next = numbers.data;
    for (size_t i = 0; next && i < block.rows; i++)
        for (size_t j = 0; j < block.columns; j++)
            *next++ = (float)entry(job, matrix, block.first_row + i, block.first_column + j);
    return numbers;
}

static void add_to_check(PsimTrial *trial, Block block, const float *c)
{
    uint64_t *c_times_x = ((State *)trial->state)->c_times_x;
    for (size_t row = block.first_row; row < block.first_row + block.rows; row++) {
        for (size_t j = 0; j < block.columns; j++, c++) {
            if (fabsf(*c) <= (float)(1 << 24) && *c == (float)(int64_t)*c)
                c_times_x[row] += (uint64_t)(int64_t)*c * x_at(&trial->job, block.first_column + j);
            else
                psim_trial_failed(trial, "row %zu of the product holds an impossible number", row);
        }
    }
}

static bool conclude(PsimTrial *trial, G_GNUC_UNUSED GError **error)
{
    const PsimJob *job = &trial->job;
    size_t side = job->workload.keys;
    if (job->workload.no_data)
        return true;
    g_autofree uint64_t *b_times_x = g_new0(uint64_t, side);
    for (size_t k = 0; k < side; k++)
        for (size_t j = 0; j < side; j++)
            b_times_x[k] += (uint64_t)entry(job, PSIM_OPERAND_B, k, j) * x_at(job, j);
    for (size_t i = 0; i < side; i++) {
        uint64_t right = 0;
        for (size_t k = 0; k < side; k++)
            right += (uint64_t)entry(job, PSIM_OPERAND_A, i, k) * b_times_x[k];
        if (((State *)trial->state)->c_times_x[i] != right * job->workload.iterations)
            psim_trial_failed(trial, "row %zu of the product is wrong", i);
    }
    psim_trial_passed(trial, "C·x equals A·(B·x) for a random vector x");
    return true;
}

/* ---- The run ---- */

static bool check(const PsimJob *job, GError **error)
{
    return job->workload.keys <= LONGEST_SIDE ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "-n is the side of the matrices, which is at most %s: lower it",
                       psim_show_count(LONGEST_SIDE).text);
}

static bool prepare(PsimTrial *trial, G_GNUC_UNUSED GError **error)
{
    PsimWorkload *work = &trial->job.workload;
    uint64_t steps = psim_multiply_counts(work->keys * work->keys * work->keys, work->iterations);
    if (!work->no_data &&
        steps > (uint64_t)LONGEST_COMPUTED * LONGEST_COMPUTED * LONGEST_COMPUTED) {
        work->no_data = trial->outcome->sizes_only = true;
        trial->outcome->too_slow = "multiplying the numbers would take this computer too long";
    }
    if (!work->no_data)
        ((State *)trial->state)->c_times_x = g_new0(uint64_t, work->keys);
    return true;
}

static void process(const PsimGroup *world, PsimTrial *trial)
{
    const PsimJob *job = &trial->job;
    Block block = block_of(world, job->workload.keys);
    for (uint64_t i = 0; i < job->workload.iterations; i++) {
        PsimOperands operands = {
            .a = new_input(world, job, PSIM_OPERAND_A, block),
            .b = new_input(world, job, PSIM_OPERAND_B, block),
            .c = psim_new_numbers(world, job, block.rows * block.columns),
            .side = job->workload.keys,
        };
        psim_fill_numbers(operands.c, 0);
        job->algorithm->run.kernel(world, &operands);
        if (operands.c.data)
            add_to_check(trial, block, operands.c.data);
        psim_free_operands(world, &operands);
    }
}

static void release(PsimTrial *trial)
{
    g_free(((State *)trial->state)->c_times_x);
}

/* The three matrices, and the blocks that are on their way. */
static uint64_t data_bytes(const PsimJob *job)
{
    return 4 * job->workload.keys * job->workload.keys * sizeof(float);
}

const PsimFamily psim_matrix_family = {
    .name = "matrices",
    .summary = "two square matrices of side -n, spread over the nodes in blocks, are multiplied",
    .sized_in = PSIM_SIZED_IN_KEYS,
    .size_meaning = "rows and columns",
    .size_of_one = "row and column",
    .default_keys = DEFAULT_SIDE,
    .is_kernel = true,
    .data_bytes = data_bytes,
    .check = check,
    .process = process,
    .state_size = sizeof(State),
    .prepare = prepare,
    .conclude = conclude,
    .release = release,
};
