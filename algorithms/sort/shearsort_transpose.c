/* Shearsort with a whole row on each rank. The keys are a grid of p × p cells. A rank sorts its row
 * by itself, the odd rows backward; an all-to-all transposes the grid, so that it can sort a column
 * in the same way; and another transposes it back. The last sort takes every row forward. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"

#define COST "(2⌈log p⌉ + 1) sort(n/p) + 2⌈log p⌉(p−1)(α + βwn/p²)"

/* Sorting backward costs the same as sorting forward. */
static void sort_line(const PsimGroup *world, PsimSort *sort, bool ascending)
{
    PsimVector keys = sort->keys;
    psim_local_sort(world, sort, keys);
    for (size_t i = 0; !ascending && keys.data && i < keys.count / 2; i++)
        psim_swap_keys(keys, i, keys.count - 1 - i);
}

/* Cells are filled from the line's low end, as if the rest were padded with +∞. */
static void transpose(const PsimGroup *world, PsimSort *sort, bool ascending)
{
    size_t cells = (size_t)world->size, held = sort->keys.count;
    size_t cell = (sort->block + cells - 1) / cells;
    PsimBuckets cuts = psim_new_buckets(world, cells);
    for (size_t j = 0; j <= cells; j++)
        cuts.starts[j] = ascending ? MIN(j * cell, held) : held - MIN((cells - j) * cell, held);
    psim_phase(world, "transpose");
    psim_send_buckets(world, sort, cuts);
    psim_free_buckets(world, cuts);
}

static void shearsort(const PsimGroup *world, PsimSort *sort)
{
    int rounds = psim_ceil_log2((uint64_t)world->size);
    for (int round = 1; round <= rounds; round++) {
        bool ascending = world->rank % 2 == 0;
        psim_phase(world, "rows");
        sort_line(world, sort, ascending);
        psim_show_keys(world, sort->keys, "round %d: sort rows", round);
        transpose(world, sort, ascending);
        psim_show_keys(world, sort->keys, "round %d: transpose", round);

        psim_phase(world, "columns");
        sort_line(world, sort, true);
        psim_show_keys(world, sort->keys, "round %d: sort columns", round);
        transpose(world, sort, true);
        psim_show_keys(world, sort->keys, "round %d: transpose back", round);
    }
    psim_phase(world, "rows");
    sort_line(world, sort, true);
    psim_show_keys(world, sort->keys, "sort rows, all forward");
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t transposes = 2 * psim_log_p(job), block = psim_block_keys(job);
    return psim_sort_formula(job, COST,
                             (transposes + 1) * psim_sorting_time(job, block) +
                                 transposes * psim_spreading_time(job, block * psim_key_width(job)),
                             block % (uint64_t)psim_ranks(job) == 0
                                 ? NULL
                                 : "the keys do not divide evenly among p² cells");
}

static uint64_t messages(const PsimJob *job)
{
    return 2 * psim_log_p(job) * psim_messages_p_squared(job);
}

const PsimAlgorithm psim_sort_shearsort_transpose = {
    .name = "shearsort-transpose",
    .family = &psim_sort_family,
    .idea = "Shearsort with a row on each node; all-to-all transposes turn columns into rows.",
    .cost = COST,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT,
             .keys_matter = PSIM_NEVER,
             .holds_rows = true,
             .extra_bytes = psim_all_to_all_bytes},
    .run.sort = shearsort,
};
