#include "algorithms/bsp/bsp.h"

#include "algorithms/bsp/ledger.h"
#include "algorithms/collective/trial.h"

#include <stdlib.h>

/* A rank can be one superstep ahead of another, but not two, so supersteps take turns with two of
 * the libraries' tags. */
static int tag_of_superstep(const PsimBsp *bsp)
{
    return PSIM_ANY - 2 - (int)(psim_ledger_superstep(bsp->ledger) % 2);
}

static void empty_inbox(PsimBsp *bsp)
{
    for (size_t i = 0; i < bsp->arrived; i++)
        psim_free(bsp->world, bsp->inbox[i].vector);
    psim_free(bsp->world, psim_vector(bsp->inbox, bsp->arrived, sizeof *bsp->inbox));
    bsp->inbox = NULL;
    bsp->arrived = 0;
}

static int by_sender(const void *first, const void *second)
{
    const PsimBspMessage *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : (a->order > b->order) - (a->order < b->order);
}

static void fill_inbox(PsimBsp *bsp, size_t count, int tag)
{
    if (count == 0)
        return;
    bsp->inbox = psim_alloc(bsp->world, count, sizeof *bsp->inbox).data;
    for (; bsp->arrived < count; bsp->arrived++) {
        PsimStatus status =
            psim_recv_at(PSIM_HERE, bsp->world, PSIM_ANY, PSIM_EMPTY, tag, PSIM_ALLOCATE);
        PsimVector vector = psim_vector(status.data, status.bytes / status.type, status.type);
        bsp->inbox[bsp->arrived] = (PsimBspMessage){status.source, vector, bsp->arrived};
    }
    qsort(bsp->inbox, count, sizeof *bsp->inbox, by_sender);
}

static bool conclude(PsimTrial *trial, GError **error)
{
    g_autofree int *node_of_rank = psim_job_place(&trial->job);
    return psim_ledger_close(trial->ledger, &trial->job, node_of_rank, error);
}

PsimBsp psim_bsp_begin(const PsimGroup *world)
{
    PsimTrial *trial = psim_run_argument(world);
    if (world->size != psim_ranks(&trial->job))
        psim_fail(world, "supersteps need all %d ranks, not a group of %d", psim_ranks(&trial->job),
                  world->size);
    if (!trial->ledger)
        trial->ledger = psim_ledger_new(world, &trial->outcome->bsp);
    trial->conclude_library = conclude;
    psim_ledger_begin(trial->ledger, world);
    return (PsimBsp){.world = world, .job = &trial->job, .ledger = trial->ledger};
}

void psim_bsp_put_at(const char *site, PsimBsp *bsp, int to, PsimVector vector)
{
    if (to == PSIM_NOBODY)
        return;
    vector.type = vector.width; /* so that it arrives as the same elements */
    psim_send_at(site, bsp->world, to, vector, tag_of_superstep(bsp), PSIM_BUFFERED);
    psim_ledger_put(bsp->ledger, bsp->world->rank, to, psim_bytes(vector));
    bsp->has_put = true;
}

void psim_bsp_sync(PsimBsp *bsp)
{
    int tag = tag_of_superstep(bsp);
    empty_inbox(bsp);
    psim_ledger_enter_sync(bsp->ledger, bsp->world);
    psim_bsp_barrier(bsp->world);
    fill_inbox(bsp, psim_ledger_expected(bsp->ledger, bsp->world->rank), tag);
    psim_ledger_leave_sync(bsp->ledger, bsp->world);
    bsp->has_put = false;
}

void psim_bsp_end(PsimBsp *bsp)
{
    if (bsp->has_put)
        psim_fail(bsp->world, "a put arrives only at the next sync: call psim_bsp_sync first");
    empty_inbox(bsp);
    psim_ledger_end(bsp->ledger, bsp->world);
}

/* ---- The family ---- */

/* A reduction in supersteps is checked like any other. It has a family of its own because it needs
 * all the ranks of a job, so the library of collectives must never choose it. */

/* Besides, each message is copied when it is put. */
static uint64_t data_bytes(const PsimJob *job)
{
    return psim_add_counts(psim_reduce_family.data_bytes(job),
                           psim_data_bytes(job, psim_messages_p(job)));
}

const PsimFamily psim_bsp_family = {
    .name = "bsp",
    .summary = "--root gets the sum of all ranks' vectors, in supersteps",
    .sized_in = PSIM_SIZED_IN_BYTES,
    .size_meaning = "the whole vector",
    .has_root = true,
    .reduces = true,
    .data_bytes = data_bytes,
    PSIM_COLLECTIVE_TRIAL(&psim_reduce_contract),
    .lower_bound = psim_vector_bound,
};
