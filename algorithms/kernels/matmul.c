/* C = A·B for n × n matrices, by Cannon's algorithm on q × q ranks. Rank (i, j) holds block (i, j)
 * of each matrix. Row i of A moves i places left and column j of B moves j places up, which leaves
 * every rank with two blocks that fit. Then, q times over, each rank multiplies its blocks and
 * passes A's one place left and B's one place up. */
#include "algorithms/collective/steps.h"
#include "algorithms/kernels/kernel.h"

/* An accelerator keeps the block of C until the last product. */
static PsimKernel work_of_product(uint64_t rows, uint64_t inner, uint64_t columns, bool is_last)
{
    uint64_t factors = (rows * inner + inner * columns) * sizeof(float);
    uint64_t product = rows * columns * sizeof(float);
    return (PsimKernel){.ops = 2 * rows * inner * columns,
                        .bytes = factors + product,
                        .input = factors,
                        .output = is_last ? product : 0};
}

static void shift(const PsimGroup *line, PsimVector *block, int places)
{
    if (places == 0)
        return;
    PsimVector arrived =
        psim_exchange_new(line, psim_behind(line, places), *block, psim_ahead(line, places), 0);
    psim_free(line, *block);
    *block = arrived;
}

static void cannon(const PsimGroup *world, PsimOperands *blocks)
{
    PsimRankGrid grid = psim_rank_grid(world);
    int q = grid.row.size, i = grid.column.rank, j = grid.row.rank;
    size_t rows = psim_block_side(blocks->side, i, q);
    size_t columns = psim_block_side(blocks->side, j, q);

    psim_phase(world, "align");
    shift(&grid.row, &blocks->a, i);
    shift(&grid.column, &blocks->b, j);
    for (int step = 0; step < q; step++) {
        if (step > 0) {
            psim_phase(world, "shift");
            shift(&grid.row, &blocks->a, 1);
            shift(&grid.column, &blocks->b, 1);
        }
        psim_phase(world, "multiply");
        size_t inner = psim_block_side(blocks->side, (i + j + step) % q, q);
        psim_multiply_add(blocks, rows, inner, columns);
        PsimKernel kernel = work_of_product(rows, inner, columns, step == q - 1);
        psim_run_kernel(world, &kernel);
    }
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t q = psim_floor_sqrt((PsimWide)psim_ranks(job));
    uint64_t side = psim_block_side(job->workload.keys, 0, (int)q);
    PsimFormula last = psim_kernel_formula(job, work_of_product(side, side, side, true));
    if (q == 1)
        return last;
    PsimFormula earlier = psim_kernel_formula(job, work_of_product(side, side, side, false));
    PsimTime shifts = psim_cost(job, 2 * q, (PsimWide)2 * q * side * side * sizeof(float), 1);
    return (PsimFormula){
        .text = "√p·product(n/√p) + 2√p(α + 4βn²/p)",
        .time = psim_time_clamp((q - 1) * (PsimWide)earlier.time + (PsimWide)last.time +
                                (PsimWide)shifts),
        .inexact = job->workload.keys % q == 0 ? NULL : "the matrices do not divide evenly",
    };
}

static uint64_t messages(const PsimJob *job)
{
    return 2 * psim_messages_p(job) * psim_floor_sqrt((PsimWide)psim_ranks(job));
}

const PsimAlgorithm psim_kernel_matmul = {
    .name = "matmul",
    .family = &psim_matrix_family,
    .idea = "Cannon's algorithm: blocks of A move left and blocks of B move up on a square grid. "
            "With n/6 operations to a byte, large matrices are bound by compute.",
    .cost = "2n³/p operations, 12n²/√p bytes, and 2√p(α + 4βn²/p)",
    .nodes = &psim_square_nodes,
    .shape = PSIM_SHAPE_GRID,
    .formula = formula,
    .messages = messages,
    .run.kernel = cannon,
};
