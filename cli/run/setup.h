/* All that a command line asks for, read and checked: the machine, the settings and the keys. */
#ifndef PSIM_CLI_RUN_SETUP_H
#define PSIM_CLI_RUN_SETUP_H

#include "cli/settings/assignments.h"
#include "cli/settings/settings.h"
#include "mpi/program.h"

typedef struct {
    const CommandLine *line; /* its assignments include the machine file's */
    const char *machine;     /* as the user named it, or NULL */
    Settings settings;
    PsimVector keys;  /* from --input or --values; width 0 if there are none */
    int listed_ranks; /* between the bars of --values; 0 if it has none */
    GPtrArray *programs;
    GHashTable *files;      /* as in the settings */
    const PsimStudy *study; /* that varies the settings, or NULL */
} Setup;

/* `operands` are those after the command's name: a machine, or nothing. The setup must be cleared
 * even after an error. */
bool setup_read(Setup *setup, const CommandLine *line, char *const *operands, GError **error);
void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* The two halves of setup_read, for a command that must add assignments before they are checked.
 * The second fills in any settings from the line, with the setup's keys. */
bool setup_load(Setup *setup, const CommandLine *line, char *const *operands, GError **error);
bool setup_resolve(Setup *setup, Settings *settings, GError **error);

/* The algorithms that a list of names and families stands for, each once and in the order given;
 * NULL on an error. */
GPtrArray *algorithms_named(const char *list, GError **error);

/* Those of --program and then those of --algo, or if there are neither, the `usual` ones, which
 * may be NULL. `repeats` says whether a program will run more than once. NULL on an error. */
GPtrArray *algorithms_to_run(Setup *setup, const char *usual, bool repeats, GError **error);

/* The files of --program, which has commas between them unless it is the name of one. */
GStrv split_paths(const char *list);

/* Refuses what would be taken for something else beside an MPI program. */
bool check_mpi_settings(const Assignments *given, GError **error);

/* So many points, scattered over a study, stand for all of it when its flags are checked. */
enum { SAMPLED_POINTS = 5000 };

static inline size_t sampled_point(const PsimStudy *study, size_t index)
{
    const size_t prime_above_most_points = 15485863;
    return index * prime_above_most_points % psim_study_points(study);
}

/* ---- values.c: --values and --input ---- */

/* Part of setup_resolve: reads them the first time, and puts them in the settings. */
bool setup_take_values(Setup *setup, Settings *settings, GError **error);

/* Part of algorithms_to_run: gives the machine as many ranks as they or the algorithm call for. */
bool setup_fit_values(Setup *setup, const GPtrArray *algorithms, GError **error);

/* ---- notes.c: on standard error, once the settings have been read ---- */

/* Whether it has an effect on the job under any of the algorithms. */
bool setting_matters_to(const Setting *setting, PsimJob job, const GPtrArray *algorithms);

/* Says what was assumed, how numbers that look like lists were read, and which flags none of the
 * algorithms heeds. */
void setup_note_assumptions(const Setup *setup, const GPtrArray *algorithms);

/* The same for a command that runs nothing. It heeds --format, --output and what `is_heeded`
 * accepts, which may be NULL. */
void note_flags(const Assignments *given, bool (*is_heeded)(const Setting *setting),
                const char *subject);

/* ---- run.c: runs under those settings ---- */

typedef enum { RUN_IN_STUDY, RUN_BY_ITSELF, RUN_IN_RANKING, RUN_IN_RANKING_WORKER } RunPlace;

/* psim_run_execute, heeding Ctrl-C and --wall-limit. */
void run_watched(PsimJobRun *run, const Settings *settings, RunPlace place);

/* The start of a record: the algorithms, and the settings that repeat the job. */
void record_job(Record *record, const char *algorithms, const Settings *settings,
                const PsimJob *job);

void record_run(Record *record, const Settings *settings, const PsimJobRun *run);

#endif
