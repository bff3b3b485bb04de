/* The runs on one rank that a sweep's speed-ups are measured against. They come before the sweep's
 * own, so that each of its rows is complete when it is written. */
#ifndef PSIM_STUDY_BASELINES_H
#define PSIM_STUDY_BASELINES_H

#include "study/sweep.h"

typedef struct PsimBaselines PsimBaselines;

/* Also says in the sweep how it scales. */
PsimBaselines *psim_baselines_new(PsimSweep *sweep);
void psim_baselines_free(PsimBaselines *baselines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsimBaselines, psim_baselines_free)

/* A run's number counts the cells and, within each, the seeds. */
void psim_baselines_ask_for(PsimBaselines *baselines, uint64_t number);
bool psim_baselines_run(PsimBaselines *baselines, GError **error);
void psim_baselines_give(const PsimBaselines *baselines, uint64_t number, PsimJobRun *run);

#endif
