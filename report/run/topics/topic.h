/* A topic is what the output says about one kind of run, such as a sort's speed-up. It is one file
 * that defines a `const Topic`. */
#ifndef PSIM_REPORT_RUN_TOPICS_TOPIC_H
#define PSIM_REPORT_RUN_TOPICS_TOPIC_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "study/run.h"

typedef struct {
    /* Adds to the phrases about the workload, which start with its size. May be NULL. */
    void (*workload)(GPtrArray *phrases, const PsimJobRun *run);

    /* Adds to the end of a finished run's summary. May be NULL. */
    void (*summary)(Report *report, const PsimJobRun *run);

    /* The same fields for every run, null where they do not apply or the run has an error. */
    void (*fields)(Record *record, const PsimJobRun *run);
} Topic;

/* Ends with NULL. */
extern const Topic *const topics[];

/* In place of a speed-up, where one node would take no time. */
#define DIFFERENT_PROBLEMS "these algorithms solve different problems, so a shorter time is no win"
#define NO_SPEEDUP "none, as computing is free: give --node-rate, such as 1Gop/s"

#endif
