/* Measurements as people have them: from OSU's and Intel's benchmarks, nccl-tests, NetPIPE, psim's
 * own sweeps, or any table of sizes and times. */
#ifndef PSIM_CLI_INPUT_TIMINGS_TIMINGS_H
#define PSIM_CLI_INPUT_TIMINGS_TIMINGS_H

#include "sim/psim.h"
#include "study/fit.h"

/* One table of a benchmark's output. */
typedef struct {
    enum { TOOL_NONE, TOOL_OSU, TOOL_IMB, TOOL_NCCL } tool;
    const char *family; /* psim's name for its operation; NULL if the file does not say */
    int ranks, nodes;   /* 0 if it does not say */
    bool counts_blocks; /* though its operation would count totals */
} Benchmark;

typedef struct {
    GArray *points;         /* of PsimTiming, by rising size */
    const char *format;     /* as in "osu_latency" */
    GPtrArray *assumptions; /* phrases */
    bool were_halved;

    /* Only if the hints ask for any operation. */
    Benchmark benchmark;
    bool times_are_means; /* over the ranks */
    bool has_no_sizes;    /* as a barrier; its one point is then at 0 */
    const char *setting;  /* that the points' `bytes` are values of; NULL for some kind of size */
    GPtrArray *constants; /* for each column that has one value: as `setting`, and then that */
} Timings;

/* What the user has said about the file. All zeros leave everything to the file itself. */
typedef struct {
    bool round_trip, one_way;
    const char *time_column, *size_column, *repetitions;
    const char *table; /* its number from 1, or "all" */
    enum { DECIMAL_MARK_AUTO, DECIMAL_MARK_POINT, DECIMAL_MARK_COMMA } decimal_mark;
    PsimTime time_unit;

    /* NULL for the one-way times of a ping-pong. Otherwise the times are taken as they stand, and
     * this gives the setting that a column's name stands for, or NULL. */
    const char *(*setting_named)(const char *name);
    const char *family; /* that the times are wanted for; may be NULL */
} TimingHints;

/* Whether a benchmark's sizes are of all blocks together, where psim's are of one. */
bool benchmark_sizes_are_totals(const Benchmark *benchmark, const char *family);

/* Reads decoded text; `file` leads errors. The timings must be cleared even after an error. */
bool timings_parse(Timings *timings, const char *text, const char *file, const TimingHints *hints,
                   GError **error);
void timings_clear(Timings *timings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timings, timings_clear)

#endif
