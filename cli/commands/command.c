#include "cli/commands/command.h"

#include "cli/input/typography.h"
#include "cli/output/console.h"
#include "cli/output/output_file.h"
#include "cli/settings/machine_file.h"
#include "cli/settings/setting.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>
#include <string.h>

#include "generated/commands.inc" /* defines commands */

const char *command_program = "psim";

char *path_beside_psim(const char *relative)
{
    g_autofree char *found = g_find_program_in_path(command_program);
    g_autofree char *program = found ? realpath(found, NULL) : NULL;
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    return folder ? g_canonicalize_filename(relative, folder) : NULL;
}

bool command_takes(const Command *command, const SettingSection *section)
{
    g_auto(GStrv) names = section->commands ? g_strsplit(section->commands, " ", -1) : NULL;
    return !names || g_strv_contains((const char *const *)names, command->name);
}

const Command *command_find(const char *name)
{
    for (const Command *const *command = commands; name && *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static bool check_flags(const Command *command, const Assignments *given, GError **error)
{
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        const SettingSection *section = setting_section_of(flag->setting);
        if (command_takes(command, section))
            continue;
        g_autoptr(GString) takers = g_string_new(section->commands);
        g_string_replace(takers, " ", "' or 'psim ", 0);
        return assignment_refuse(
            error, flag, "only 'psim %s' takes this: use that, or leave it out", takers->str);
    }
    return true;
}

/* A first word that is no machine may be a mistyped command. */
static bool check_first_word(const char *word, GError **error)
{
    if (!word || strpbrk(word, "./") || machine_exists(word))
        return true;
    Nearest nearest = {.to = word};
    for (const Command *const *command = commands; *command; command++)
        nearest_consider(&nearest, (*command)->name);
    Excerpt shown = excerpt(word, -1);
    return !nearest.name || nearest.distance > 2 ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "'%s' is neither a command nor a machine: did you mean 'psim %s'?",
                       shown.text, nearest.name);
}

static bool dispatch(char *const *argv, GError **error)
{
    g_auto(CommandLine) line = {0};
    if (!command_line_parse(&line, argv, error))
        return false;
    bool asks_help = g_strcmp0(line.operands[0], "help") == 0;
    const Command *named = command_find(line.operands[asks_help]);
    if (line.wants_version || line.wants_help || asks_help || !argv[0]) {
        g_autoptr(GString) page = g_string_new(NULL);
        if (line.wants_version)
            g_string_append(page, PACKAGE_STRING "\n");
        else if (!argv[0])
            append_start_page(page);
        else
            append_help(page, named);
        g_autoptr(OutputFile) output = output_open(NULL, error);
        return output && output_finish(output, page, error);
    }
    const Command *command = named ? named : commands[0];
    return (named || check_first_word(line.operands[0], error)) &&
           check_flags(command, line.given, error) &&
           command->run(&line, line.operands + (named != NULL), error);
}

int command_main(char *const *argv)
{
    console_init();
    gsl_set_error_handler_off();
    g_autoptr(GError) error = NULL;
    return console_finish(dispatch(argv, &error) ? 0 : console_fail(error));
}
