/* A fit for people and for programs. */
#ifndef PSIM_REPORT_STUDY_FIT_H
#define PSIM_REPORT_STUDY_FIT_H

#include "report/model/record.h"
#include "report/model/report.h"
#include "study/fit.h"

typedef struct {
    const char *file, *format; /* as shown */
    const GArray *timings;     /* of PsimTiming */
    const GPtrArray *assumptions;
    bool were_halved;
    PsimFit fit;
} FittedFile;

Report *fit_report(const FittedFile *fitted);
void record_fit(Record *record, const FittedFile *fitted);

/* What users should know before they trust the line; NULL if nothing. To be freed. */
char *fit_warning(const PsimFit *fit);

/* A sentence on how well it fits, to be freed. */
char *fit_quality(const PsimFit *fit);

#endif
