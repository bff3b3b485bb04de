/* Numbered tasks, run by forked workers and handed back in order.
 *
 * Workers are processes and not threads, because users' programs need one each, a crash then costs
 * one task, and any run can be ended at once. */
#ifndef PSIM_STUDY_BATCH_H
#define PSIM_STUDY_BATCH_H

#include "sim/error.h"

#include <stdint.h>

G_BEGIN_DECLS

enum { PSIM_MOST_WORKERS = 256 };

typedef struct {
    const char *noun; /* what the tasks are, as in "runs" */
    uint64_t finished, tasks;
    int64_t started; /* by g_get_monotonic_time */
} PsimBatchProgress;

/* All zeros is a valid choice. */
typedef struct {
    int workers; /* 0: one for each core */

    /* Called several times a second of real time; it ends the batch by setting the error. */
    bool (*keep_going)(void *data, const PsimBatchProgress *progress, GError **error);
    void *keep_going_data;
} PsimBatchOptions;

typedef struct PsimWorker PsimWorker;

typedef struct {
    uint64_t tasks;
    const char *noun;
    PsimBatchOptions options;
    uint64_t memory;  /* for all workers together; 0: no limit */
    bool own_process; /* no worker takes a second task */
    void *data;

    /* A worker's standard input and output lead nowhere, unless it stands in for the whole process.
     * It then also runs the destructors when it ends, and the caller should not. */
    bool stands_in;

    /* In a worker. */
    void (*run)(void *data, uint64_t task, PsimWorker *worker, GString *reply);
    /* Writes the reply of a task whose worker died. If it is NULL, the reply is empty. */
    void (*crashed)(void *data, uint64_t task, const GError *cause, GString *reply);
    void (*deliver)(void *data, uint64_t task, const GString *reply);
} PsimBatch;

/* Even if it is ended early, it delivers every task that has finished. */
bool psim_batch_run(const PsimBatch *batch, GError **error);

/* Waits until so much memory fits beside that of the other workers, or they hold none. It replaces
 * what the task has reserved before. */
void psim_worker_reserve(PsimWorker *worker, uint64_t bytes);

G_END_DECLS

#endif
