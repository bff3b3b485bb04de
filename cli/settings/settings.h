/* Every setting, as understood. */
#ifndef PSIM_CLI_SETTINGS_SETTINGS_H
#define PSIM_CLI_SETTINGS_SETTINGS_H

#include "cli/input/timings/timings.h"
#include "cli/settings/assignments.h"
#include "report/study/results.h"

typedef enum { SUMMARY_ON_STDOUT, SUMMARY_ON_STDERR, NO_SUMMARY } SummaryPlace;

/* Plain data, which may be copied. Its text belongs to the assignments that it came from. */
struct Settings {
    PsimJob job; /* all but the algorithm */

    /* The machine. */
    const char *description;
    PsimTime time_unit;
    int dimension;
    GridShape shape;
    int ranks;
    const char *edges, *switches;
    bool shape_was_chosen; /* for a grid that was given only its nodes */

    /* The workload. */
    const char *algo, *program;
    const char *input, *column, *values, *output_keys;
    uint64_t radix_bits;
    bool steps, weak;
    GHashTable *files; /* the file of each algorithm of `program`, once those are open */

    PsimTime wall_limit;

    /* Studies. */
    int jobs;
    uint64_t repeat;
    PsimShard shard;
    const char *show;
    PlotKind plot_kind;
    PsimRatio efficiency;
    const char *expect, *reference, *forbid;
    uint64_t schedules;
    TimingHints fit; /* but for its time unit */
    const char *measured, *inside, *in_socket, *save_machine;
    bool curve;

    /* The output. */
    Format format;
    SummaryPlace summary;
    bool what_if;
    const char *output, *plot, *report, *trace;
    bool timeline, explain;
};

/* Applies what was given over the defaults, and checks it; it reads no files. Even after an error,
 * the settings hold every value that could be read. */
bool settings_resolve(Settings *settings, const Assignments *given, GError **error);

/* For a command that reads a file before it knows the whole machine: every value that can be read,
 * unchecked. */
void settings_preview(Settings *settings, const Assignments *given);

/* Writes the fields that are needed to repeat the run of settings->job. */
void settings_record(Record *record, const Settings *settings);
void settings_record_machine(Record *record, const Settings *settings);

/* ---- machine_size.c ---- */

/* Works out the layout and the number of ranks. */
bool settings_finish_size(Settings *settings, const Assignments *given, GError **error);

/* The assignment of nodes, shape or dimension; NULL if there is none. */
const Assignment *assignment_of_nodes(const Assignments *given);

/* ---- graph_settings.c ---- */

/* The graph that the settings list, which lasts as long as psim. NULL on an error. */
const PsimGraph *settings_graph(const Settings *settings, const Assignments *given, GError **error);

#endif
