/* The runs of a ranking, made side by side. */
#ifndef PSIM_STUDY_RANKING_H
#define PSIM_STUDY_RANKING_H

#include "study/batch.h"
#include "study/run.h"

typedef struct {
    PsimJobRun *runs; /* each starts with only its job; they share the first's limit on memory */
    size_t count;
    PsimBatchOptions batch;
    void (*execute)(PsimJobRun *run, const void *data); /* in place of psim_run_execute */
    const void *data;
} PsimRankingRuns;

/* Executes each in a worker. This is for psim's own algorithms: a run comes back without leftovers,
 * sorted keys or anything of a program's. */
bool psim_ranking_execute(PsimRankingRuns *ranking, GError **error);

#endif
