/* psim in a browser. The page starts it anew for each command, as
 *
 *     psim LINE [FLAGS]
 *
 * LINE is the command as a user typed it. The page adds FLAGS, such as --report, and they count
 * only for a command that simulates. Two flags are the playground's own, and each writes the file
 * `answer`: --controls says what the line has set, and --headline is a run's page without a trace,
 * which is quick enough to follow a slider. */
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/settings/machine_file.h"
#include "playground/playground.h"
#include "report/run/runs.h"

#include <stdio.h>
#include <string.h>

/* A phone gives a page about a gigabyte, and nobody waits minutes for a slider. */
static const struct {
    const char *setting, *most;
} limits[] = {{"memory-limit", "512MiB"}, {"message-limit", "2e7"}, {"data-limit", "10GB"}};

static uint64_t limit_in(const Setting *setting, const char *text)
{
    SettingValue value = {0};
    return setting->type->parse(setting, text, 0, &value, NULL) && value.whole == 0 ? UINT64_MAX
                                                                                    : value.whole;
}

/* The line may lower a limit, but not raise it. */
static bool add_limits(GPtrArray *words, const Assignments *given, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        const Assignment *own = assignments_find(given, limits[i].setting);
        if (!own)
            g_ptr_array_add(words, g_strdup_printf("--%s=%s", limits[i].setting, limits[i].most));
        else if (limit_in(own->setting, own->text) > limit_in(own->setting, limits[i].most))
            return psim_refuse(error, PSIM_ERROR_LIMIT, "%s: it cannot be raised here",
                               own->origin);
    }
    return true;
}

static void state_limits(void)
{
    fputs("The playground's limits are fixed:", stderr);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        fprintf(stderr, " --%s %s", limits[i].setting, limits[i].most);
    fputs(". For larger runs, install psim.\n", stderr);
}

/* The line starts after the word psim. */
static GStrv split(const char *text, GError **error)
{
    g_auto(GStrv) words = NULL;
    g_autofree char *line = g_strconcat("psim ", text, NULL);
    if (!g_shell_parse_argv(line, NULL, &words, NULL)) {
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT,
                    "a quote is not closed: add the other one");
        return NULL;
    }
    char **first = words + 1;
    if (*first &&
        g_regex_match_simple("^(.*/)?(psim|mpi)(cc|cxx|c\\+\\+|run|exec)$", *first, 0, 0)) {
        g_set_error_literal(error, PSIM_ERROR, PSIM_ERROR_INPUT, NO_PROGRAMS_HERE);
        return NULL;
    }
    return g_strdupv(first);
}

static bool write_file(const char *path, const char *text)
{
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
}

/* The manual's commands name them by their paths too. */
static void write_shipped_machines(void)
{
    g_mkdir_with_parents("configs", 0755);
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++) {
        g_autofree char *name = shipped_machine_name(machine);
        g_autofree char *path = g_strdup_printf("configs/%s.yaml", name);
        write_file(path, machine->text);
    }
}

static int write_controls(const Command *command, const CommandLine *line, char *const *operands)
{
    g_autoptr(GString) json = g_string_new(NULL);
    describe_controls(json, command, line, operands);
    return !write_file("answer", json->str);
}

/* It says nothing of mistakes, since the whole command follows. */
static int write_headline(char *const *words)
{
    g_auto(CommandLine) line = {0};
    g_auto(Setup) setup = {0};
    if (!command_line_parse(&line, words, NULL) || !setup_read(&setup, &line, line.operands, NULL))
        return PSIM_ERROR_INPUT;
    g_autoptr(GPtrArray) algorithms = algorithms_to_run(&setup, NULL, false, NULL);
    if (!algorithms)
        return PSIM_ERROR_INPUT;
    g_auto(PsimJobRun) run = {.job = setup.settings.job};
    run.job.algorithm = algorithms->pdata[0];
    psim_run_execute(&run);
    g_autoptr(GString) html = g_string_new(NULL);
    append_run_page(html, NULL, &run);
    return run.error ? PSIM_ERROR_FAILED : !write_file("answer", html->str);
}

static int run_line(const char *text, char *const *flags)
{
    g_autoptr(GError) error = NULL;
    g_auto(CommandLine) line = {0};
    g_auto(GStrv) typed = split(text, &error);
    if (!typed || !command_line_parse(&line, typed, &error))
        return console_fail(error);
    if (line.arguments[0] || assignments_find(line.given, "program")) {
        g_set_error_literal(&error, PSIM_ERROR, PSIM_ERROR_INPUT, NO_PROGRAMS_HERE);
        return console_fail(error);
    }
    const Command *named = command_find(line.operands[0]);
    const Command *command = named ? named : commands[0];
    bool asks_help = !typed[0] || line.wants_help || line.wants_version ||
                     g_strcmp0(line.operands[0], "help") == 0;
    bool simulates =
        !asks_help &&
        g_strv_contains((const char *[]){"run", "sweep", "threshold", NULL}, command->name);
    if (g_strcmp0(flags[0], "--controls") == 0)
        return simulates ? write_controls(command, &line, line.operands + (named != NULL)) : 0;
    if (!simulates)
        return command_main(typed);

    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (char *const *word = typed; *word && strcmp(*word, "--") != 0; word++)
        g_ptr_array_add(words, g_strdup(*word));
    bool wants_headline = g_strcmp0(flags[0], "--headline") == 0;
    for (; *flags && !wants_headline; flags++)
        g_ptr_array_add(words, g_strdup(*flags));
    if (!add_limits(words, line.given, &error))
        return console_fail(error);
    g_ptr_array_add(words, NULL);
    return (wants_headline ? write_headline : command_main)((char **)words->pdata);
}

int main(int argc, char **argv)
{
    g_setenv("TERM", "dumb", true); /* Emscripten's streams pass for a terminal */
    write_shipped_machines();
    int status = argc > 1 ? run_line(argv[1], argv + 2) : PSIM_ERROR_INPUT;
    if (status == PSIM_ERROR_LIMIT)
        state_limits();
    fflush(NULL);
    return status;
}
