/* Bruck's algorithm: a rank that holds the d blocks from its own on gets the next d from the rank d
 * ahead, and gives its own to the rank d behind. The last round brings only what is still missing,
 * so any p takes the least number of rounds. */
#include "algorithms/collective/steps.h"

static void allgather(const PsimGroup *group, const PsimCollective *call)
{
    psim_keep(group, psim_block(call->out_blocks, group->rank), call->in);
    for (int held = 1; held < group->size; held *= 2) {
        int wanted = MIN(held, group->size - held);
        int from = psim_ahead(group, held);
        psim_exchange_runs(group, call->out_blocks, psim_behind(group, held),
                           (PsimRun){group->rank, wanted}, from, (PsimRun){from, wanted});
    }
}

const PsimAlgorithm psim_allgather_bruck = {
    .name = "allgather-bruck",
    .family = &psim_allgather_family,
    .idea = "Every rank doubles the run of blocks that it holds in each round, for any p.",
    .cost = "⌈log₂ p⌉α + (p−1)βb",
    .formula = psim_formula_tree_blocks,
    .messages = psim_messages_p_log_p,
    .run.collective = allgather,
};
