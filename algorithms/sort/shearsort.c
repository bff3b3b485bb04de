/* Shearsort on the squarest grid of r rows and c columns. The rows are sorted, to the right and to
 * the left in turn, and then the columns downward, each by odd-even transposition. That halves the
 * number of rows that are not yet done, so after ⌈log₂ r⌉ rounds one more sort of the rows leaves
 * the keys in order along a snake. */
#include "algorithms/collective/steps.h"
#include "algorithms/sort/family/family.h"

static void sort_line(const PsimGroup *line, PsimSort *sort, bool ascending)
{
    for (int step = 0; step < psim_odd_even_steps(line->size); step++)
        psim_odd_even_step(line, sort, step, ascending);
}

static void shearsort(const PsimGroup *world, PsimSort *sort)
{
    PsimRankGrid grid = psim_rank_grid(world);

    psim_sort_own_keys(world, sort);
    for (int phase = 1; phase <= 2 * psim_ceil_log2((uint64_t)grid.column.size) + 1; phase++) {
        bool sorts_rows = phase % 2 == 1;
        psim_phase(world, sorts_rows ? "rows" : "columns");
        if (sorts_rows)
            sort_line(&grid.row, sort, grid.column.rank % 2 == 0);
        else
            sort_line(&grid.column, sort, true);
        psim_show_keys(world, sort->keys, "phase %d: %s", phase, sorts_rows ? "rows" : "columns");
    }
}

static int place_on_snake(int rank, int ranks)
{
    int columns = ranks / psim_squarest_rows(ranks);
    int i = rank / columns, j = rank % columns;
    return i * columns + (i % 2 == 0 ? j : columns - 1 - j);
}

static uint64_t depth(const PsimJob *job)
{
    int rows = psim_squarest_rows(psim_ranks(job));
    uint64_t across = (uint64_t)psim_odd_even_steps(psim_ranks(job) / rows);
    uint64_t down = (uint64_t)psim_odd_even_steps(rows);
    return across + (down + across) * (uint64_t)psim_ceil_log2((uint64_t)rows);
}

static PsimFormula formula(const PsimJob *job)
{
    int rows = psim_squarest_rows(psim_ranks(job));
    if (rows > 2 && rows * rows == psim_ranks(job))
        return psim_network_formula(job, PSIM_NETWORK_TEXTS("√p (2⌈log √p⌉ + 1)"), depth(job));
    return psim_with_symbols(psim_network_formula(job, PSIM_NETWORK_TEXTS("D"), depth(job)),
                             "D = %s along rows and columns",
                             psim_show_count_of(depth(job), "compare-split").text);
}

static uint64_t messages(const PsimJob *job)
{
    return psim_messages_p(job) * depth(job);
}

const PsimAlgorithm psim_sort_shearsort = {
    .name = "shearsort",
    .family = &psim_sort_family,
    .idea = "A grid sorts its rows, as a snake, and its columns in turn.",
    .cost = "sort(n/p) + (c + (r + c)⌈log r⌉)(α + βwn/p + γn/p) on r rows and c columns",
    .shape = PSIM_SHAPE_GRID,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_EXCHANGE,
             .keys_matter = PSIM_NEVER,
             .rounds = depth,
             .place = place_on_snake},
    .run.sort = shearsort,
};
