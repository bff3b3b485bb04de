/* psimrun: mpirun's command line, turned into psim's. */
#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "mpi/program.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Usage: psimrun [-np RANKS] [--machine MACHINE] [settings] PROGRAM [ARGUMENTS]\n"
    "\n"
    "Runs an MPI program that psimcc or psimcxx built, on a simulated machine. The program's\n"
    "output is its own, and a summary goes to standard error.\n"
    "\n"
    "  -np, -n RANKS        the number of ranks (default: as many as the machine has room for)\n"
    "  -ppn RANKS           the ranks on each node; also -npernode and -N\n"
    "  --map-by LEVEL       whether the next rank goes to the next core, socket or node\n"
    "  --machine MACHINE    a YAML file or a shipped machine (default cluster)\n"
    "  -x NAME=VALUE        set a variable in the ranks' environment\n"
    "  -wdir FOLDER         run in that folder\n"
    "  --compute MODE       the time between calls: counted (from the code that runs), host (this\n"
    "                       computer's) or none\n"
    "  --collectives LIST   algorithms to use in place of the cheapest, or mpich for MPICH's\n"
    "  --eager-limit SIZE   0 exposes programs that work only thanks to buffering\n"
    "  --time-limit TIME    end a runaway after so much simulated time, ...\n"
    "  --wall-limit TIME    ... or real time\n"
    "  --summary none       print no summary\n"
    "  --report FILE        write a page with a timeline\n"
    "\n"
    "It takes every other setting of psim too: see 'psim --help'.\n";

#define IS_ONE_OF(word, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, word)

/* The flag without its dashes and its value, since mpirun takes one dash or two. */
static char *name_of(const char *word)
{
    word += strspn(word, "-");
    return g_strndup(word, strcspn(word, "="));
}

/* Ranks have psim's own variables and folder. So `-x NAME`, which passes one on, has nothing to do.
 */
static bool set_surroundings(char ***at, const char *name, GError **error)
{
    const char *flag = **at;
    bool takes_two = g_str_has_suffix(name, "env") && (*at)[1] && !strchr((*at)[1], '=');
    if (!(*at)[1] || (takes_two && !(*at)[2]))
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs a value: see 'psimrun --help'", flag);
    const char *value = *++*at;
    if (name[0] == 'w')
        return chdir(value) == 0 ||
               psim_refuse(error, PSIM_ERROR_INPUT, "cannot enter the folder %s (%s): check %s",
                           value, g_strerror(errno), flag);
    g_auto(GStrv) parts = g_strsplit(value, "=", 2);
    if (!parts[0] || !*parts[0])
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs a name, as in -x NAME=VALUE", flag);
    if (takes_two || parts[1])
        g_setenv(parts[0], takes_two ? *++*at : parts[1], true);
    return true;
}

static void add_flag(GStrvBuilder *words, const char *flag, const char *value)
{
    g_strv_builder_add(words, flag);
    g_strv_builder_add(words, value);
}

/* False for a value that a real mpirun may know, but that says nothing to psim. */
static bool translate_ranks_per_node(GStrvBuilder *words, const char *value)
{
    bool is_count = g_ascii_string_to_unsigned(value, 10, 1, PSIM_MAX_NODES, NULL, NULL);
    if (is_count)
        add_flag(words, "--ranks-per-node", value);
    return is_count;
}

/* The same for values such as socket, node:PE=4 and ppr:2:node, whose modifiers are dropped. */
static bool translate_mapping(GStrvBuilder *words, const char *value)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_auto(GStrv) parts = g_strsplit(lower, ":", -1);
    if (g_strv_length(parts) >= 3 && g_str_equal(parts[0], "ppr") && g_str_equal(parts[2], "node"))
        return translate_ranks_per_node(words, parts[1]);
    const char *level = !parts[0]                                          ? NULL
                        : IS_ONE_OF(parts[0], "core", "slot", "hwthread")  ? "core"
                        : IS_ONE_OF(parts[0], "socket", "package", "numa") ? "socket"
                        : g_str_equal(parts[0], "node")                    ? "node"
                                                                           : NULL;
    if (level)
        add_flag(words, "--map-by", level);
    return level;
}

/* Reads the flag at `*at`, and moves on to its value if that is the next word. */
static bool translate_flag(char ***at, GStrvBuilder *words, const char **machine, GError **error)
{
    const char *word = **at;
    g_autofree char *name = name_of(word);
    if (IS_ONE_OF(name, "oversubscribe", "allow-run-as-root", "use-hwthread-cpus", "genvall",
                  "envall"))
        return true;
    if (IS_ONE_OF(name, "tag-output", "l", "prepend-rank", "report-bindings", "display-map", "q",
                  "quiet")) {
        console_note("%s has no effect: it is for a real MPI's own output", word);
        return true;
    }
    if (strcmp(name, "mca") == 0 && (*at)[1] && (*at)[2]) {
        console_note("%s %s has no effect: it tunes Open MPI", word, (*at)[1]);
        *at += 2;
        return true;
    }
    if (IS_ONE_OF(name, "x", "env", "genv", "wdir", "wd"))
        return set_surroundings(at, name, error);
    bool is_ranks = IS_ONE_OF(name, "np", "n", "c");
    bool is_per_node = IS_ONE_OF(name, "ppn", "npernode", "N");
    bool is_for_hosts = is_per_node || IS_ONE_OF(name, "hostfile", "machinefile", "f", "host",
                                                 "hosts", "H", "bind-to", "map-by");
    bool is_own = is_ranks || is_for_hosts || IS_ONE_OF(name, "machine", "timeout");
    const Setting *setting = setting_find(name);
    const char *value = strchr(word, '=');
    bool takes_next = !value && (*at)[1] &&
                      (is_own || strlen(name) == 1 || !setting || setting->type->placeholder);
    if (!is_own) {
        g_strv_builder_add(words, word);
        if (takes_next && !g_ascii_isdigit(word[strnlen(word, 2)]))
            g_strv_builder_add(words, *++*at);
        return true;
    }

    if (!value && !takes_next)
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs a value: see 'psimrun --help'", word);
    value = value ? value + 1 : *++*at;
    if (is_ranks) {
        add_flag(words, "-p", value);
    } else if (strcmp(name, "timeout") == 0) {
        g_autofree char *limit = g_strdup_printf("--wall-limit=%ss", value);
        g_strv_builder_add(words, limit);
    } else if (is_for_hosts) {
        if (!(is_per_node && translate_ranks_per_node(words, value)) &&
            !(g_str_equal(name, "map-by") && translate_mapping(words, value)))
            console_note("%s has no effect: --machine says where ranks run", word);
    } else {
        *machine = value;
    }
    return true;
}

static GStrv translate(char **at, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    const char *machine = "cluster";
    g_strv_builder_add(words, "run");
    g_strv_builder_add(words, "--summary=stderr");
    for (; *at && (*at)[0] == '-'; at++)
        if (strcmp(*at, "--") != 0 && !translate_flag(&at, words, &machine, error))
            return NULL;
    g_strv_builder_add(words, machine);
    for (char **word = at; word[0] && word[1]; word++) {
        if (strcmp(word[0], ":") == 0 && IS_ONE_OF(word[1], "-n", "-np")) {
            g_set_error(
                error, PSIM_ERROR, PSIM_ERROR_INPUT,
                "all ranks run one program, so ': %s' cannot start another: choose by rank in main",
                word[1]);
            return NULL;
        }
    }
    if (*at) {
        g_strv_builder_add(words, "--program");
        g_autofree char *on_path =
            g_file_test(*at, G_FILE_TEST_IS_REGULAR) ? NULL : g_find_program_in_path(*at);
        g_strv_builder_add(words, on_path ? on_path : *at);
        g_strv_builder_add(words, "--");
        while (*++at)
            g_strv_builder_add(words, *at);
        return g_strv_builder_end(words);
    }
    g_auto(GStrv) flags = g_strv_builder_end(words);
    g_auto(CommandLine) line = {0};
    if (command_line_parse(&line, flags, error)) /* a mistyped flag may have taken the program */
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT,
                    "there is no program to run: write psimrun -np 4 ./program");
    return NULL;
}

/* For psimcc: whether a file can be loaded. */
static int check_program(const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PsimProgram) program = psim_program_open(path, name, false, &error);
    if (!program)
        fprintf(stderr, "psimcc: %s\n", error->message);
    return program ? 0 : PSIM_ERROR_FAILED;
}

int main(int argc, char **argv)
{
    if (argc < 2 || IS_ONE_OF(argv[1], "--help", "-h")) {
        fputs(usage, argc < 2 ? stderr : stdout);
        return argc < 2 ? PSIM_ERROR_INPUT : 0;
    }
    if (IS_ONE_OF(argv[1], "--version", "-V"))
        return command_main(argv + 1);
    if (argc == 4 && strcmp(argv[1], "--check") == 0)
        return check_program(argv[2], argv[3]);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = translate(argv + 1, &error);
    return words ? command_main(words) : console_fail(error);
}
