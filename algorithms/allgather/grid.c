/* The ranks form a grid of r rows and c columns. Blocks go around each row, and then whole rows of
 * blocks go around each column. On a torus, only neighbours talk. */
#include "algorithms/collective/steps.h"

#define COST "(rows + columns − 2)α + (p−1)βb"

/* The ring's ranks each hold `each` blocks, and those of its rank 0 start at block `first`. */
static void pass_around(const PsimGroup *ring, const PsimBlocks *blocks, int first, int each)
{
    for (int step = 1; step < ring->size; step++) {
        PsimRun out = {first + psim_behind(ring, step - 1) * each, each};
        PsimRun in = {first + psim_behind(ring, step) * each, each};
        psim_exchange_runs(ring, blocks, psim_ahead(ring, 1), out, psim_behind(ring, 1), in);
    }
}

static void allgather(const PsimGroup *group, const PsimCollective *call)
{
    PsimRankGrid grid = psim_machine_grid(group);
    psim_keep(group, psim_block(call->out_blocks, group->rank), call->in);
    psim_collective_phase(group, call, "rows");
    pass_around(&grid.row, call->out_blocks, group->rank - grid.row.rank, 1);
    psim_collective_phase(group, call, "columns");
    pass_around(&grid.column, call->out_blocks, 0, grid.row.size);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_formula(job, COST, psim_grid_steps(job), psim_p_less_1(job));
}

const PsimAlgorithm psim_allgather_grid = {
    .name = "allgather-grid",
    .family = &psim_allgather_family,
    .idea = "Blocks go around the rows of a grid, and then around its columns. Made for a torus.",
    .cost = COST ", which on a square is 2(√p − 1)α + (p−1)βb",
    .shape = PSIM_SHAPE_MACHINE_GRID,
    .formula = formula,
    .messages = psim_messages_grid,
    .run.collective = allgather,
};
