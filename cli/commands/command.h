/* A command is one file that defines a `const Command`. */
#ifndef PSIM_CLI_COMMANDS_COMMAND_H
#define PSIM_CLI_COMMANDS_COMMAND_H

#include "cli/settings/assignments.h"

typedef struct {
    const char *name;
    const char *usage, *example; /* what follows "psim " */
    const char *summary;
    /* `operands` are those after the command's name. */
    bool (*run)(const CommandLine *line, char *const *operands, GError **error);
    bool is_plain; /* its example is left out where all commands are listed */
} Command;

/* Ends with NULL. The first is the one that needs no name. */
extern const Command *const commands[];

/* NULL if there is none of that name, or the name is NULL. */
const Command *command_find(const char *name);

bool command_takes(const Command *command, const SettingSection *section);

/* The name by which psim was started. */
extern const char *command_program;

/* A path from the folder that psim's file is in, to be freed; NULL if that cannot be found. */
char *path_beside_psim(const char *relative);

/* All of psim: takes the arguments after the program's name and returns the exit status. */
int command_main(char *const *argv);

/* ---- help.c: --help and the list of settings, both from the tables ---- */

/* For one command, or for all if it is NULL. */
void append_help(GString *page, const Command *command);
void append_start_page(GString *page); /* the commands alone */
void append_settings(GString *page, const Command *command);

extern const char help_on_files[], help_on_statuses[];

/* As in "-p, --nodes N"; to be freed. */
char *setting_as_flag(const Setting *setting);

/* Its help, its choices and its default; to be freed. */
char *setting_in_words(const Setting *setting);

#endif
