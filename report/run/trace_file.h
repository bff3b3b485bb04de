/* The forms of --trace. Each turns one step at a time into text, and so remembers nothing. */
#ifndef PSIM_REPORT_RUN_TRACE_FILE_H
#define PSIM_REPORT_RUN_TRACE_FILE_H

#include "sim/simulation.h"

/* All but `begin` and `step` may be NULL. */
typedef struct {
    void (*begin)(GString *text);
    void (*step)(GString *text, const PsimMachine *machine, const PsimStep *step);
    void (*stuck)(GString *text, const PsimMachine *machine, const PsimLeftover *operation,
                  int node);
    void (*rank)(GString *text, const PsimMachine *machine, int rank, int node);
    void (*end)(GString *text);
} TraceFormat;

extern const TraceFormat csv_trace, perfetto_trace;

#endif
