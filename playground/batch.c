/* study/batch.h without processes: one task after another. The page ends a batch by ending the
 * Worker that runs it. */
#include "study/batch.h"

bool psim_batch_run(const PsimBatch *batch, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    for (uint64_t task = 0; task < batch->tasks; task++) {
        batch->run(batch->data, task, NULL, g_string_truncate(reply, 0));
        batch->deliver(batch->data, task, reply);
    }
    return true;
}

void psim_worker_reserve(G_GNUC_UNUSED PsimWorker *worker, G_GNUC_UNUSED uint64_t bytes)
{
}
