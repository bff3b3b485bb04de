/* Machine files: YAML, or the JSON that is a part of it. */
#ifndef PSIM_CLI_SETTINGS_MACHINE_FILE_H
#define PSIM_CLI_SETTINGS_MACHINE_FILE_H

#include "cli/settings/assignments.h"
#include "report/study/studies.h"
#include "sim/error.h"

/* Adds the settings in decoded text to the file layer. `name` leads errors, and paths in the text
 * are taken from `folder`, unless it is NULL. */
bool machine_file_parse(Assignments *assignments, const char *text, const char *name,
                        const char *folder, GError **error);

/* ---- Finding a machine by its name: a file, standard input, or one that psim ships ---- */

typedef struct {
    const char *file; /* as in "ring16.yaml" */
    const char *text;
} ShippedMachine;

/* Ends with one that has no file. */
extern const ShippedMachine shipped_machines[];

/* Without ".yaml"; to be freed. */
char *shipped_machine_name(const ShippedMachine *machine);

/* Whether the name is that of a file or of a shipped machine. */
bool machine_exists(const char *name);

/* Adds the machine's settings to the file layer. A file wins over a shipped machine. */
bool machine_load(Assignments *assignments, const char *name, GError **error);

/* ---- fitted_machine.c: writing one from the fits of its links, the network's first ---- */

/* The flags that describe a machine go into it too. A curve is the measured times themselves. */
void append_fitted_machine(GString *page, const FittedFile *fitted, size_t count, bool with_curves,
                           const Assignments *given);

/* ---- flat_yaml.c: a mapping as a list, in which `node: {rate: 1}` becomes node-rate ---- */

typedef struct {
    char *name; /* normalised, from the mapping that holds it; "" for a value on its own */
    char *text; /* NULL where the value was left out */
    size_t line;
    bool is_sequence;
    bool is_merged; /* by `<<`, so that a key written out overrides it */
    bool is_table;  /* a sequence of sequences, whose rows' items are joined by spaces */
    char *spelling; /* the name as it was typed, which is as long */
} YamlEntry;

/* An array of YamlEntry, or NULL on an error, which `file` and a line lead. */
GArray *flat_yaml_read(const char *typed, const char *file, GError **error);

#endif
