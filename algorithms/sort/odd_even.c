/* Odd-even transposition sort, on blocks. Each rank sorts its own keys. Then, in turn, the even
 * ranks and the odd ranks compare and split with their right neighbours. After p such steps the
 * keys are in order. With --stop-early the ranks test for order after every two steps. */
#include "algorithms/collective/collective.h"
#include "algorithms/sort/family/family.h"

/* Each rank compares its first key with the last one to its left, and an allreduce tells all. */
static bool is_in_order(const PsimGroup *world, PsimVector keys)
{
    int left = world->rank > 0 ? world->rank - 1 : PSIM_NOBODY;
    int right = world->rank < world->size - 1 ? world->rank + 1 : PSIM_NOBODY;
    int64_t last = keys.count > 0 ? psim_key(keys, keys.count - 1) : INT64_MAX;
    int64_t before = INT64_MIN;
    psim_phase(world, "test for order");
    psim_exchange(world, right, PSIM_VALUE(last), left, PSIM_VALUE(before), 0);

    uint8_t in_order = keys.count == 0 || before <= psim_key(keys, 0);
    psim_charge_reads(world, keys, 1);
    psim_allreduce(world, &psim_allreduce_doubling, PSIM_VALUE(in_order), PSIM_VALUE(in_order),
                   psim_min(PSIM_UINT8));
    return in_order;
}

static void odd_even_sort(const PsimGroup *world, PsimSort *sort)
{
    psim_sort_own_keys(world, sort);
    for (int step = 0; step < psim_odd_even_steps(world->size); step++) {
        bool is_even = step % 2 == 0;
        if (sort->options->stop_early && is_even && step > 0 && is_in_order(world, sort->keys))
            return;
        psim_phase(world, is_even ? "even step" : "odd step");
        if (world->rank % 2 == step % 2 && world->rank + 1 < world->size)
            psim_compare_split(world, sort, world->rank + 1, PSIM_KEEP_LOW);
        else if (world->rank % 2 != step % 2 && world->rank > 0)
            psim_compare_split(world, sort, world->rank - 1, PSIM_KEEP_HIGH);
        psim_show_keys(world, sort->keys, "step %d: %s", step + 1, is_even ? "even" : "odd");
    }
}

static PsimFormula formula(const PsimJob *job)
{
    int ranks = psim_ranks(job);
    if (ranks <= 2)
        return psim_network_formula(job, PSIM_NETWORK_TEXTS("(p−1)"), (uint64_t)ranks - 1);
    PsimFormula all_steps = psim_network_formula(job, PSIM_NETWORK_TEXTS("p"), (uint64_t)ranks);
    if (job->workload.sort.stop_early)
        all_steps.inexact = "the formula takes all p steps, and no tests for order";
    return all_steps;
}

static uint64_t messages(const PsimJob *job)
{
    uint64_t tests = job->workload.sort.stop_early ? (psim_log_p(job) + 1) / 2 : 0;
    return psim_messages_p_squared(job) * (1 + tests);
}

const PsimAlgorithm psim_sort_odd_even = {
    .name = "odd-even",
    .family = &psim_sort_family,
    .idea = "Even and odd pairs of neighbours compare and split their blocks in turn, p times.",
    .cost = "sort(n/p) + p(α + βwn/p + γn/p)",
    .shape = PSIM_SHAPE_CHAIN,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_EXCHANGE | PSIM_TAKES_STOP_EARLY,
             .keys_matter = PSIM_NEVER,
             .rounds = psim_p_rounds},
    .run.sort = odd_even_sort,
};
