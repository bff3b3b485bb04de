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

/* What would be taken for something else beside an MPI program. */
static bool check_mpi_settings(const Assignments *given, GError **error)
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

static bool check_no_arguments(const Setup *setup, GError **error)
{
    return !setup->line->arguments[0] ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s holds algorithms, which take settings but no arguments: put settings "
                       "such as --keys before it",
                       setup->settings.program);
}

static bool is_named(const PsimAlgorithm *const *algorithms, const char *name)
{
    for (; *algorithms; algorithms++)
        if (strcmp((*algorithms)->name, name) == 0)
            return true;
    return false;
}

/* The shipped algorithms in a list. It may name the program's own too, which run anyway. */
static GPtrArray *rivals_of(const PsimAlgorithm *const *own, const char *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    g_autoptr(GString) shipped = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (**name && (psim_algorithm_find(*name) || !is_named(own, *name)))
            g_string_append_printf(shipped, "%s,", *name);
    return shipped->len > 0 ? algorithms_named(shipped->str, error) : g_ptr_array_new();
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

    output_protect(settings->program);
    setup->program = psim_program_open(settings->program, settings->program, repeats, error);
    if (!setup->program)
        return NULL;
    const PsimAlgorithm *const *own = psim_program_algorithms(setup->program);
    bool is_mpi = own[0]->family == &psim_program_family;
    if (is_mpi ? !check_mpi_settings(setup->line->given, error) : !check_no_arguments(setup, error))
        return NULL;

    GPtrArray *algorithms = rivals_of(own, is_mpi ? NULL : settings->algo, error);
    for (int i = 0; algorithms && own[i]; i++) {
        if (g_ptr_array_find(algorithms, psim_algorithm_find(own[i]->name), NULL)) {
            g_set_error(error, PSIM_ERROR, PSIM_ERROR_INPUT,
                        "two algorithms are called %s: give yours another .name", own[i]->name);
            g_ptr_array_unref(algorithms);
            return NULL;
        }
        g_ptr_array_insert(algorithms, i, (void *)own[i]);
    }
    return algorithms;
}

GPtrArray *algorithms_to_run(Setup *setup, const char *usual, bool repeats, GError **error)
{
    Settings *settings = &setup->settings;
    g_autoptr(GPtrArray) algorithms = find_algorithms(setup, usual, repeats, error);
    if (!algorithms || !setup_fit_values(setup, algorithms, error))
        return NULL;
    settings->job.workload.program.ends_line =
        settings->program && !settings->output &&
        (settings->format != FORMAT_TEXT || settings->summary == SUMMARY_ON_STDOUT);
    return g_steal_pointer(&algorithms);
}

/* ---- The machine and the keys ---- */

bool setup_load(Setup *setup, const CommandLine *line, char *const *operands, GError **error)
{
    *setup = (Setup){.line = line, .machine = operands[0]};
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
    return settings_resolve(settings, setup->line->given, error) &&
           setup_take_values(setup, settings, error);
}

bool setup_read(Setup *setup, const CommandLine *line, char *const *operands, GError **error)
{
    return setup_load(setup, line, operands, error) &&
           setup_resolve(setup, &setup->settings, error);
}

void setup_clear(Setup *setup)
{
    g_free(setup->keys.data);
    g_clear_pointer(&setup->program, psim_program_free);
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

static bool add_named(GPtrArray *algorithms, const char *name, GError **error)
{
    g_autofree char *normal = setting_normal_name(name);
    const PsimAlgorithm *named = psim_algorithm_find(normal);
    const PsimFamily *family = named ? NULL : psim_family_find(normal);
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        if ((*each == named || (*each)->family == family) &&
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
