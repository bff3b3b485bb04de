#include "cli/run/setup.h"

#include "algorithms/algorithm.h"
#include "cli/input/typography.h"
#include "cli/output/output_file.h"
#include "cli/settings/machine_file.h"
#include "cli/settings/setting.h"

#include <string.h>

/* ---- Users' programs ---- */

static bool needs_quotes(const char *word)
{
    return !*word || word[strcspn(word, " \t\n'\"\\#$`;&|<>()*?[~")];
}

/* Turns what follows `--` into the setting --arguments. */
static bool assign_program_arguments(const CommandLine *line, GError **error)
{
    if (!line->arguments[0])
        return true;
    if (assignments_find(line->given, "arguments"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "--arguments and what follows -- say the same thing: keep one");
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **word = line->arguments; *word; word++) {
        g_autofree char *quoted = needs_quotes(*word) ? g_shell_quote(*word) : g_strdup(*word);
        g_string_append_printf(text, "%s%s", word == line->arguments ? "" : " ", quoted);
    }
    assignments_add(line->given, setting_find("arguments"), text->str, LAYER_FLAG,
                    "what follows --");
    return true;
}

bool check_mpi_settings(const Assignments *given, GError **error)
{
    static const struct {
        const char *setting, *reason;
    } refused[] = {
        {"keys", "this counts keys, not ranks: give the ranks with -p, and the program's own "
                 "arguments after --"},
        {"algo",
         "an MPI program runs alone: leave this out, or pick its collectives with --collectives"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        const Assignment *assignment = assignments_find(given, refused[i].setting);
        if (assignment && assignment->layer > LAYER_FILE)
            return assignment_refuse(error, assignment, "%s", refused[i].reason);
    }
    return true;
}

static bool check_no_arguments(const Setup *setup, const char *path, GError **error)
{
    return !setup->line->arguments[0] ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s holds algorithms, which take settings but no arguments: put settings "
                       "such as --keys before it",
                       path);
}

static const PsimAlgorithm *named_among(const GPtrArray *algorithms, const char *name)
{
    for (guint i = 0; i < algorithms->len; i++)
        if (strcmp(((const PsimAlgorithm *)algorithms->pdata[i])->name, name) == 0)
            return algorithms->pdata[i];
    return NULL;
}

/* The shipped algorithms in a list. It may name the programs' own too, which run anyway. */
static GPtrArray *rivals_of(const GPtrArray *own, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    g_autoptr(GString) shipped = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (**name && (psim_algorithm_find(*name) || !named_among(own, *name)))
            g_string_append_printf(shipped, "%s,", *name);
    return shipped->len > 0 ? algorithms_named(shipped->str, error) : g_ptr_array_new();
}

GStrv split_paths(const char *list)
{
    bool is_one = !*list || g_file_test(list, G_FILE_TEST_EXISTS);
    return is_one ? g_strdupv((char *[]){(char *)list, NULL}) : g_strsplit(list, ",", -1);
}

static bool shares_last_part(char *const *paths, char *const *path)
{
    g_autofree char *own = g_path_get_basename(*path);
    for (; *paths; paths++) {
        g_autofree char *other = g_path_get_basename(*paths);
        if (paths != path && g_str_equal(own, other))
            return true;
    }
    return false;
}

static bool open_programs(Setup *setup, bool repeats, GPtrArray *algorithms, GError **error)
{
    g_auto(GStrv) paths = split_paths(setup->settings.program);
    for (char **path = paths; *path; path++) {
        output_protect(*path);
        PsimProgram *program = psim_program_open(*path, *path, repeats || paths[1], error);
        if (!program)
            return false;
        g_ptr_array_add(setup->programs, program);
        if (shares_last_part(paths, path))
            psim_program_use_full_name(program);
        const PsimAlgorithm *const *own = psim_program_algorithms(program);
        bool is_mpi = own[0]->family == &psim_program_family;
        if (algorithms->len > 0 &&
            is_mpi !=
                (((const PsimAlgorithm *)algorithms->pdata[0])->family == &psim_program_family))
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "only one of %s and %s is an MPI program: compare like with like",
                               paths[0], *path);
        if (is_mpi ? !check_mpi_settings(setup->line->given, error)
                   : !check_no_arguments(setup, *path, error))
            return false;
        for (; *own; own++) {
            g_ptr_array_add(algorithms, (void *)*own);
            g_hash_table_insert(setup->files, (void *)*own, g_strdup(*path));
        }
    }
    return true;
}

static bool check_names(const GPtrArray *algorithms, GError **error)
{
    for (guint i = 0; i < algorithms->len; i++) {
        const PsimAlgorithm *algorithm = algorithms->pdata[i];
        if (named_among(algorithms, algorithm->name) != algorithm)
            return psim_refuse(
                error, PSIM_ERROR_INPUT, "two algorithms are called %s: %s", algorithm->name,
                algorithm->family == &psim_program_family ? "give each program once"
                                                          : "give yours another .name");
    }
    return true;
}

static GPtrArray *find_algorithms(Setup *setup, const char *usual, bool repeats, GError **error)
{
    Settings *settings = &setup->settings;
    if (!settings->program && setup->line->arguments[0]) {
        g_set_error(
            error, PSIM_ERROR, PSIM_ERROR_INPUT,
            "what follows -- is for a program, and there is none: leave it out, or add --program");
        return NULL;
    }
    if (!settings->program)
        return algorithms_named(settings->algo ? settings->algo : usual, error);

    g_autoptr(GPtrArray) algorithms = g_ptr_array_new();
    if (!open_programs(setup, repeats, algorithms, error))
        return NULL;
    bool is_mpi = ((const PsimAlgorithm *)algorithms->pdata[0])->family == &psim_program_family;
    GPtrArray *rivals = rivals_of(algorithms, is_mpi ? NULL : settings->algo, error);
    if (!rivals)
        return NULL;
    g_ptr_array_extend_and_steal(algorithms, rivals);
    return check_names(algorithms, error) ? g_steal_pointer(&algorithms) : NULL;
}

/* A family's own default is settled too late to be multiplied. */
static bool check_weak(const Settings *settings, const GPtrArray *algorithms, GError **error)
{
    for (guint i = 0;
         settings->weak && settings->job.workload.keys_are_default && i < algorithms->len; i++) {
        const PsimAlgorithm *algorithm = algorithms->pdata[i];
        if (algorithm->family->default_keys > 0)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "--weak multiplies --keys by p: give it for %s", algorithm->name);
    }
    return true;
}

GPtrArray *algorithms_to_run(Setup *setup, const char *usual, bool repeats, GError **error)
{
    Settings *settings = &setup->settings;
    g_autoptr(GPtrArray) algorithms = find_algorithms(setup, usual, repeats, error);
    if (!algorithms || !check_weak(settings, algorithms, error) ||
        !setup_fit_values(setup, algorithms, error))
        return NULL;
    settings->job.workload.program.ends_line =
        settings->program && !settings->output &&
        (settings->format != FORMAT_TEXT || settings->summary == SUMMARY_ON_STDOUT);
    return g_steal_pointer(&algorithms);
}

/* ---- The machine and the keys ---- */

static void free_program(void *program)
{
    psim_program_free(program);
}

bool setup_load(Setup *setup, const CommandLine *line, char *const *operands, GError **error)
{
    *setup = (Setup){.line = line,
                     .machine = operands[0],
                     .programs = g_ptr_array_new_with_free_func(free_program),
                     .files = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    for (char *const *word = operands; *word; word++) {
        Excerpt shown = excerpt(*word, -1);
        if ((psim_algorithm_find(*word) || psim_family_find(*word)) && !machine_exists(*word))
            return psim_refuse(error, PSIM_ERROR_INPUT, "'%s' is not a machine: write --algo %s",
                               shown.text, shown.text);
        if (word != operands)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "'%s' is one word too many: give one machine, and put quotes around "
                               "a value with spaces, as in --values '4 2 7'",
                               shown.text);
    }
    if (!assign_program_arguments(line, error))
        return false;
    output_protect(setup->machine);
    return !setup->machine || machine_load(line->given, setup->machine, error);
}

bool setup_resolve(Setup *setup, Settings *settings, GError **error)
{
    bool is_valid = settings_resolve(settings, setup->line->given, error);
    settings->files = setup->files;
    return is_valid && setup_take_values(setup, settings, error);
}

bool setup_read(Setup *setup, const CommandLine *line, char *const *operands, GError **error)
{
    return setup_load(setup, line, operands, error) &&
           setup_resolve(setup, &setup->settings, error);
}

void setup_clear(Setup *setup)
{
    g_free(setup->keys.data);
    g_clear_pointer(&setup->programs, g_ptr_array_unref);
    g_clear_pointer(&setup->files, g_hash_table_unref);
}

/* ---- The algorithms ---- */

static bool refuse_unknown_algorithm(const char *name, GError **error)
{
    Nearest nearest = {.to = name};
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++) {
        nearest_consider(&nearest, (*each)->name);
        nearest_consider(&nearest, (*each)->family->name);
    }
    Excerpt shown = excerpt(name, -1);
    if (nearest.name)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "there is no algorithm '%s': did you mean '%s'? 'psim list algorithms' "
                           "shows them all",
                           shown.text, nearest.name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "there is no algorithm '%s': 'psim list algorithms' shows them all",
                       shown.text);
}

/* A family stands for its parallel algorithms. */
static bool add_named(GPtrArray *algorithms, const char *name, GError **error)
{
    g_autofree char *normal = setting_normal_name(name);
    const PsimAlgorithm *named = psim_algorithm_find(normal);
    const PsimFamily *family = named ? NULL : psim_family_find(normal);
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        if ((*each == named || ((*each)->family == family && (*each)->nodes != &psim_one_node)) &&
            !g_ptr_array_find(algorithms, *each, NULL))
            g_ptr_array_add(algorithms, (void *)*each);
    return named || family || refuse_unknown_algorithm(normal, error);
}

GPtrArray *algorithms_named(const char *list, GError **error)
{
    g_autoptr(GPtrArray) algorithms = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    for (char **name = names; *name; name++)
        if (**name && !add_named(algorithms, *name, error))
            return NULL;
    if (algorithms->len > 0)
        return g_steal_pointer(&algorithms);
    g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT,
                "there is nothing to run: add --algo NAME, such as --algo quicksort; 'psim list "
                "algorithms' shows them all");
    return NULL;
}
