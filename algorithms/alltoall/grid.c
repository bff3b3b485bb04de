/* The ranks form a grid of r rows and c columns. An all-to-all in each row brings every block to
 * its owner's column, and one in each column brings it to its owner. Blocks travel twice, but in
 * bundles. */
#include "algorithms/collective/steps.h"

#define COST "(rows + columns − 2)α + (2p − rows − columns)βb"

/* Takes the blocks as a matrix with so many rows, and writes them column by column. */
static void transpose(const PsimGroup *group, const PsimBlocks *to, const PsimBlocks *from,
                      int rows)
{
    int columns = group->size / rows;
    for (int i = 0; psim_has_data(from->vector) && i < group->size; i++)
        psim_keep(group, psim_block(to, i % columns * rows + i / columns), psim_block(from, i));
}

static void exchange_bundles(const PsimGroup *line, PsimVector in, PsimVector out)
{
    psim_alltoall(line, &psim_alltoall_pairwise, psim_blocks(line, in), psim_blocks(line, out));
}

static void alltoall(const PsimGroup *group, const PsimCollective *call)
{
    PsimRankGrid grid = psim_machine_grid(group);
    PsimVector out = call->out_blocks->vector;
    PsimBlocks bundled = psim_blocks(group, psim_alloc_like(group, out, out.count));

    psim_collective_phase(group, call, "rows");
    transpose(group, &bundled, call->in_blocks, grid.column.size);
    exchange_bundles(&grid.row, bundled.vector, out);

    psim_collective_phase(group, call, "columns");
    transpose(group, &bundled, call->out_blocks, grid.row.size);
    exchange_bundles(&grid.column, bundled.vector, out);
    psim_free(group, bundled.vector);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t steps = psim_grid_steps(job);
    return psim_formula(job, COST, steps, 2 * psim_p_less_1(job) - steps);
}

const PsimAlgorithm psim_alltoall_grid = {
    .name = "alltoall-grid",
    .family = &psim_alltoall_family,
    .idea = "Blocks go along the rows of a grid to the right column, and then along the columns.",
    .cost = COST ", which on a square is 2(√p − 1)(α + βb√p)",
    .shape = PSIM_SHAPE_MACHINE_GRID,
    .restriction = "the blocks must be equal",
    .unfit_for = PSIM_PRIVATE_COUNTS,
    .formula = formula,
    .messages = psim_messages_grid,
    .run.collective = alltoall,
};
