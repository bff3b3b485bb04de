/* Ping-pong measurements as people have them: from osu_latency, Intel's MPI Benchmarks, NetPIPE,
 * psim's own sweeps, or any table of sizes and times. */
#ifndef PSIM_CLI_INPUT_TIMINGS_TIMINGS_H
#define PSIM_CLI_INPUT_TIMINGS_TIMINGS_H

#include "sim/psim.h"
#include "study/fit.h"

typedef struct {
    GArray *points;         /* of PsimTiming, by rising size */
    const char *format;     /* as in "osu_latency" */
    GPtrArray *assumptions; /* phrases */
    bool were_halved;
} Timings;

/* What the user has said about the file. All zeros leave everything to the file itself. */
typedef struct {
    bool round_trip, one_way;
    const char *time_column, *size_column, *repetitions;
    const char *table; /* its number from 1, or "all" */
    enum { DECIMAL_MARK_AUTO, DECIMAL_MARK_POINT, DECIMAL_MARK_COMMA } decimal_mark;
    PsimTime time_unit;
} TimingHints;

/* Reads decoded text; `file` leads errors. The timings must be cleared even after an error. */
bool timings_parse(Timings *timings, const char *text, const char *file, const TimingHints *hints,
                   GError **error);
void timings_clear(Timings *timings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timings, timings_clear)

#endif
