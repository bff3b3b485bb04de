/* Settings as the user wrote them, each with the place that it came from. */
#ifndef PSIM_CLI_SETTINGS_ASSIGNMENTS_H
#define PSIM_CLI_SETTINGS_ASSIGNMENTS_H

#include "cli/settings/setting.h"

/* A later layer replaces all of an earlier one's ways of saying the same thing. */
typedef enum { LAYER_FILE, LAYER_FLAG, LAYER_VARIED } Layer;

typedef struct {
    const Setting *setting;
    Layer layer;
    char *text;
    char *origin; /* as in "--alpha" or "ring.yaml:3: alpha" */
    bool is_parsed;
    SettingValue value; /* so that the text is read only once, however many points a study has */
} Assignment;

struct Assignments {
    GPtrArray *list; /* of Assignment, in the order given */
};

Assignments *assignments_new(void);
void assignments_free(Assignments *assignments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignments, assignments_free)

/* Copies the text and the origin. Layers may be added in any order; the result is NULL if a
 * later one has the setting already. */
Assignment *assignments_add(Assignments *assignments, const Setting *setting, const char *text,
                            Layer layer, const char *origin);

/* The assignment that counts for a setting of the table, or NULL. */
const Assignment *assignments_find(const Assignments *assignments, const char *name);

/* Like psim_refuse with an input error, with the assignment's origin in front. */
#define assignment_refuse(error, assignment, format, ...)                                          \
    psim_refuse(error, PSIM_ERROR_INPUT, "%s: " format, (assignment)->origin, __VA_ARGS__)

/* ---- flags.c: those of the command line ---- */

typedef struct {
    Assignments *given;
    GStrv operands;  /* what is not a flag */
    GStrv arguments; /* what follows `--` */
    bool wants_help, wants_version;
} CommandLine;

/* `argv` starts after the program's name. The command line must be cleared even after an error. */
bool command_line_parse(CommandLine *line, char *const *argv, GError **error);
void command_line_clear(CommandLine *line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)

#endif
