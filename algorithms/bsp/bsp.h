/* Bulk-synchronous programs: every rank of a job computes, puts, and meets the others in a sync.
 *
 *     PsimBsp bsp = psim_bsp_begin(world);
 *     psim_bsp_put(&bsp, 0, mine);
 *     psim_bsp_sync(&bsp);
 *     for (size_t i = 0; i < bsp.arrived; i++)
 *         use(bsp.inbox[i].vector);
 *     psim_bsp_end(&bsp);
 *
 * On the engine each put is a message, and a sync is a barrier of ⌈log₂ p⌉ rounds. Beside that
 * time, the job's outcome gets the BSP model's w + g·h + L for each superstep. */
#ifndef PSIM_ALGORITHMS_BSP_BSP_H
#define PSIM_ALGORITHMS_BSP_BSP_H

#include "algorithms/algorithm.h"

G_BEGIN_DECLS

extern const PsimFamily psim_bsp_family;

typedef struct {
    int from;
    PsimVector vector;
    size_t order; /* of arrival */
} PsimBspMessage;

typedef struct {
    const PsimGroup *world;
    const PsimJob *job;

    /* What was put to this rank in the last superstep, by sender and then in the order of putting.
     * It lasts until the next sync. */
    PsimBspMessage *inbox;
    size_t arrived;

    PsimBspLedger *ledger;
    bool has_put; /* since the last sync */
} PsimBsp;

PsimBsp psim_bsp_begin(const PsimGroup *world);

/* The vector is copied, so it may be changed at once. */
#define psim_bsp_put(bsp, to, vector) psim_bsp_put_at(PSIM_HERE, bsp, to, vector)
void psim_bsp_put_at(const char *site, PsimBsp *bsp, int to, PsimVector vector);

/* Ends the superstep, and fills the inbox. */
void psim_bsp_sync(PsimBsp *bsp);

/* Work since the last sync counts as one more superstep, which needs no barrier. */
void psim_bsp_end(PsimBsp *bsp);

G_END_DECLS

#endif
