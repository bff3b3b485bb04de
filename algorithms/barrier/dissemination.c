/* In round i, every rank signals the rank 2^i ahead and waits for the one 2^i behind. It has then
 * heard, at first or second hand, from the 2^(i+1) ranks up to itself. */
#include "algorithms/collective/steps.h"

#define COST "⌈log₂ p⌉α"

static void barrier(const PsimGroup *group, G_GNUC_UNUSED const PsimCollective *call)
{
    static const PsimVector signal = {.width = 1}; /* static, to keep the stack small */
    for (int distance = 1; distance < group->size; distance *= 2)
        psim_exchange(group, psim_ahead(group, distance), signal, psim_behind(group, distance),
                      signal, PSIM_COLLECTIVE_TAG);
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_formula(job, COST, psim_log_p(job), 0);
}

const PsimAlgorithm psim_barrier_dissemination = {
    .name = "barrier-dissemination",
    .family = &psim_barrier_family,
    .idea = "Every rank signals the rank 1, 2, 4, … places ahead, doubling what it has heard "
            "each round.",
    .cost = COST,
    .formula = formula,
    .messages = psim_messages_p_log_p,
    .run.collective = barrier,
};
