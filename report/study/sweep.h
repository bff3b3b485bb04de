/* What a sweep found. */
#ifndef PSIM_REPORT_STUDY_SWEEP_H
#define PSIM_REPORT_STUDY_SWEEP_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "study/sweep.h"

/* The sweep must have kept its results. `conditions` is as for study_report_new. */
Report *sweep_report(const PsimSweep *sweep, const GPtrArray *conditions);

/* A phrase for each algorithm that has some of the sweep's `skipped`, or of its `failed`. */
GPtrArray *sweep_misses(const PsimSweep *sweep, const PsimMisses *misses);

/* A failed run is an error, and so is a whole sweep of nothing but skipped ones. */
bool sweep_check_runs(const PsimSweep *sweep, GError **error);

/* The fields that end the record of each run of a cell, if the sweep repeats. */
void record_repeats(Record *record, const PsimSweep *sweep, const PsimCell *cell);

#endif
