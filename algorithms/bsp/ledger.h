/* The accounts of a run in supersteps, which all ranks share: what each worked, sent and was sent.
 * They give the BSP model's costs, and tell each rank for free how many puts to expect. */
#ifndef PSIM_ALGORITHMS_BSP_LEDGER_H
#define PSIM_ALGORITHMS_BSP_LEDGER_H

#include "algorithms/collective/steps.h"

G_BEGIN_DECLS

/* It lives in the run's memory, and writes to the outcome. */
PsimBspLedger *psim_ledger_new(const PsimGroup *world, PsimBspOutcome *outcome);

/* The number of the superstep that some rank has yet to end. */
uint64_t psim_ledger_superstep(const PsimBspLedger *ledger);

/* A rank's time counts as work from the first two until the second two. */
void psim_ledger_begin(PsimBspLedger *ledger, const PsimGroup *world);
void psim_ledger_leave_sync(PsimBspLedger *ledger, const PsimGroup *world);
void psim_ledger_enter_sync(PsimBspLedger *ledger, const PsimGroup *world);
void psim_ledger_end(PsimBspLedger *ledger, const PsimGroup *world);

void psim_ledger_put(PsimBspLedger *ledger, int from, int to, uint64_t bytes);

/* The puts to a rank in the superstep whose barrier it has just passed. */
size_t psim_ledger_expected(const PsimBspLedger *ledger, int rank);

/* After the run: records the work that followed the last sync, finds L, and adds up the costs. */
bool psim_ledger_close(PsimBspLedger *ledger, const PsimJob *job, const int *node_of_rank,
                       GError **error);

/* The barrier that ends a superstep. Both ways take ⌈log₂ p⌉ rounds, but only partners that differ
 * in one bit are neighbours on a hypercube. */
static inline void psim_bsp_barrier(const PsimGroup *world)
{
    if (!psim_is_power_of_two((uint64_t)world->size)) {
        psim_barrier(world, &psim_barrier_dissemination);
        return;
    }
    for (int bit = 1; bit < world->size; bit *= 2)
        psim_exchange(world, world->rank ^ bit, PSIM_EMPTY, world->rank ^ bit, PSIM_EMPTY,
                      PSIM_COLLECTIVE_TAG);
}

G_END_DECLS

#endif
