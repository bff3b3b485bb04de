/* Usage: write-manual NAME
 * Prints one of the files that come from the tables of commands and settings. */
#include "algorithms/algorithm.h"
#include "cli/commands/command.h"
#include "cli/settings/machine_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Man pages ---- */

static void append_text(GString *page, const char *text)
{
    g_string_append(page, "\\&");
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character == '-')
            g_string_append(page, "\\-");
        else if (character == '\\' || character == '\'' || character > '~')
            g_string_append_printf(page, "\\[u%04X]", character);
        else
            g_string_append_c(page, *text);
    }
    g_string_append_c(page, '\n');
}

static void append_section(GString *page, const char *title, const char *text)
{
    g_string_append_printf(page, ".SH %s\n", title);
    if (text)
        append_text(page, text);
}

static void append_item(GString *page, const char *term, const char *text)
{
    g_string_append(page, ".TP\n.B\n");
    append_text(page, term);
    append_text(page, text);
}

static void append_head(GString *page, const char *name, const char *purpose)
{
    g_string_append_printf(page, ".TH %s 1 \"\" \"%s\"\n.ad l\n.nh\n.SH NAME\n%s \\- %s\n", name,
                           PACKAGE_STRING, name, purpose);
}

static void append_foot(GString *page, const char *others)
{
    append_section(page, "SEE ALSO", others);
    g_string_append(page, ".PP\n");
    append_text(page, "The whole manual is installed in share/doc/psim.");
}

static void append_options(GString *page, const SettingSection *section)
{
    g_string_append_printf(page, ".SS %s\n", section->title);
    for (const Setting *setting = section->settings; setting->name; setting++) {
        g_autofree char *flag = setting_as_flag(setting);
        g_autofree char *words = setting_in_words(setting);
        append_item(page, flag, words);
    }
}

static void append_psim_page(GString *page)
{
    append_head(page, "psim", "simulate parallel algorithms on distributed-memory machines");
    append_section(page, "SYNOPSIS", NULL);
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *usage = g_strconcat("psim ", (*command)->usage, NULL);
        append_item(page, usage, (*command)->summary);
    }
    append_section(
        page, "DESCRIPTION",
        "psim runs sorts, collective operations and MPI programs on real data, and times "
        "their messages on single-port nodes whose channels cost α + β·n. MACHINE is a "
        "YAML file, - for standard input, or a name from 'psim list machines'.");
    append_section(page, "OPTIONS", help_on_files);
    for (const SettingSection *const *section = setting_sections; *section; section++)
        append_options(page, *section);
    append_section(page, "ALGORITHMS", NULL);
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++)
        append_item(page, (*each)->name, (*each)->idea);
    append_section(page, "EXIT STATUS", help_on_statuses);
    append_section(page, "EXAMPLES", NULL);
    for (const Command *const *command = commands; *command; command++) {
        g_string_append(page, ".PP\npsim\n");
        append_text(page, (*command)->example);
    }
    append_foot(page, "psimcc(1), psimcxx(1), psimrun(1)");
}

static void append_compiler_page(GString *page, const char *name, const char *language,
                                 const char *variable)
{
    g_autofree char *synopsis = g_strconcat(name, " [compiler flags] FILE... [-o PROGRAM]", NULL);
    g_autofree char *description = g_strdup_printf(
        "Builds an MPI program in %s, or an algorithm written against psim.h. It takes the "
        "compiler's flags, and works as the compiler in a Makefile.",
        language);
    append_head(page, name, "build an MPI program for psim");
    append_section(page, "SYNOPSIS", synopsis);
    append_section(page, "DESCRIPTION", description);
    append_item(page, "--show", "print a command with which the compiler builds it by itself");
    append_item(page, "--showme:compile, --showme:link", "print only the flags for that step");
    append_section(page, "ENVIRONMENT", NULL);
    append_item(page, variable, "the compiler, in place of the one that psim was built with");
    append_foot(page, "psim(1), psimrun(1)");
}

static void append_psimcc_page(GString *page)
{
    append_compiler_page(page, "psimcc", "C", "PSIM_CC");
}

static void append_psimcxx_page(GString *page)
{
    append_compiler_page(page, "psimcxx", "C++", "PSIM_CXX");
}

static void append_psimrun_page(GString *page)
{
    append_head(page, "psimrun", "run an MPI program on a simulated machine");
    append_section(page, "SYNOPSIS",
                   "psimrun -np RANKS [--machine MACHINE] [settings] PROGRAM [ARGUMENTS]");
    append_section(
        page, "DESCRIPTION",
        "Runs a program that psimcc or psimcxx has built, as mpirun would. Standard output is the "
        "program's own, rank 0 gets standard input, and psim's summary goes to standard "
        "error. The settings are those of psim(1); -n is another name for -np.");
    append_item(page, "-x NAME=VALUE", "set a variable in the ranks' environment");
    append_item(page, "-wdir FOLDER", "run in that folder");
    append_section(page, "EXIT STATUS", help_on_statuses);
    append_foot(page, "psim(1), psimcc(1)");
}

/* ---- Completion for bash ---- */

static void append_algorithms(GString *page)
{
    for (const PsimAlgorithm *const *each = psim_algorithms; *each; each++) {
        if (each == psim_algorithms || each[-1]->family != (*each)->family)
            g_string_append_printf(page, " %s", (*each)->family->name);
        g_string_append_printf(page, " %s", (*each)->name);
    }
}

static void append_machines(GString *page)
{
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++) {
        g_autofree char *name = shipped_machine_name(machine);
        g_string_append_printf(page, " %s", name);
    }
}

static void append_values(GString *page, const Setting *setting)
{
    g_string_append_printf(page, "    --%s", setting->name);
    if (setting->letter)
        g_string_append_printf(page, " | -%c", setting->letter);
    g_string_append(page, ") words=\"");
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        g_string_append_printf(page, " %s", *choice);
    if (strcmp(setting->name, "topology") == 0)
        for (const PsimTopology *const *each = psim_topologies; *each; each++)
            g_string_append_printf(page, " %s", (*each)->name);
    if (strcmp(setting->name, "algo") == 0)
        g_string_append(page, "$algorithms");
    g_string_append(page, "\" ;;\n");
}

static void append_completion(GString *page)
{
    g_autoptr(GString) flags = g_string_new("--help --version");
    g_autoptr(GString) values = g_string_new(NULL);
    for (const SettingSection *const *section = setting_sections; *section; section++) {
        for (const Setting *setting = (*section)->settings; setting->name; setting++) {
            g_string_append_printf(flags, " --%s", setting->name);
            if (setting->type->placeholder)
                append_values(values, setting);
        }
    }

    g_string_append(page, "# shellcheck shell=bash\n_psim() {\n    local algorithms='");
    append_algorithms(page);
    g_string_append(page, "'\n    local machines='");
    append_machines(page);
    g_string_append(page, "'\n    local commands='");
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(page, " %s", (*command)->name);
    g_string_append_printf(page,
                           "'\n"
                           "    local words='' done=${2%%\"${2##*,}\"}\n"
                           "    case $3 in\n"
                           "%s"
                           "    psim | */psim) words=\"$commands$machines\" ;;\n"
                           "    run | sweep | threshold | --machine) words=$machines ;;\n"
                           "    describe) words=\"$machines$algorithms\" ;;\n"
                           "    list) words='algorithms machines settings' ;;\n"
                           "    esac\n"
                           "    [[ $2 != -* ]] || words='%s'\n"
                           "    # shellcheck disable=SC2207 # the bash of macOS has no mapfile\n"
                           "    COMPREPLY=($(compgen -P \"$done\" -W \"$words\" -- \"${2##*,}\"))\n"
                           "}\n"
                           "complete -o default -F _psim psim\n",
                           values->str, flags->str);
}

/* ---- docs/settings.md ---- */

static void append_markdown_table(GString *page, const SettingSection *section)
{
    g_string_append_printf(page, "\n## %s\n\n", section->title);
    if (section->commands) {
        g_autoptr(GString) takers = g_string_new(section->commands);
        g_string_replace(takers, " ", "`, `", 0);
        g_string_append_printf(page, "For `%s`.%s", takers->str,
                               section->flags_only ? " " : "\n\n");
    }
    if (section->flags_only)
        g_string_append(page, "Flags only.\n\n");
    g_string_append(page, "| Setting | Meaning |\n| --- | --- |\n");
    for (const Setting *setting = section->settings; setting->name; setting++) {
        g_autofree char *flag = setting_as_flag(setting);
        g_autofree char *words = setting_in_words(setting);
        g_autoptr(GString) cell = g_string_new(words);
        g_string_replace(cell, "|", "\\|", 0);
        g_string_replace(cell, "*", "\\*", 0);
        g_string_append_printf(page, "| `%s` | %s |\n", flag, cell->str);
    }
}

static void append_settings_page(GString *page)
{
    g_string_append_printf(page,
                           "<!-- Written by 'make update-docs' from the tables in cli/. -->\n"
                           "# Settings\n\n%s\n[Machines](machines.md) says how to write values.\n",
                           help_on_files);
    for (const SettingSection *const *section = setting_sections; *section; section++)
        append_markdown_table(page, *section);
}

/* ---- The program ---- */

static const struct {
    const char *name;
    void (*append)(GString *page);
} files[] = {
    {"psim.1", append_psim_page},       {"psimcc.1", append_psimcc_page},
    {"psimcxx.1", append_psimcxx_page}, {"psimrun.1", append_psimrun_page},
    {"psim", append_completion},        {"settings.md", append_settings_page},
};

int main(int argc, char **argv)
{
    g_autoptr(GString) page = g_string_new(NULL);
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(files); i++)
        if (strcmp(files[i].name, argv[1]) == 0)
            files[i].append(page);
    if (page->len == 0)
        fputs("write-manual: name one of the files in cli/write_manual.c\n", stderr);
    return page->len > 0 && fputs(page->str, stdout) >= 0 && fflush(stdout) == 0 ? EXIT_SUCCESS
                                                                                 : EXIT_FAILURE;
}
