/* psim env: shell commands after which mpicc, mpirun and the like are psim's. */
#include "cli/commands/command.h"
#include "cli/output/console.h"
#include "cli/output/output_file.h"

/* Beside psim in a build's folder, and beside its folder once it is installed. */
static char *find_lib_folder(void)
{
    const char *const places[] = {"lib/psim", "../lib/psim"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = path_beside_psim(places[i]);
        g_autofree char *mpicc = folder ? g_build_filename(folder, "bin", "mpicc", NULL) : NULL;
        if (mpicc && g_file_test(mpicc, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static void append_export(GString *script, const char *name, const char *value, const char *rest)
{
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(script, "export %s=%s%s;\n", name, quoted, rest);
}

static bool print_environment(const CommandLine *line, char *const *operands, GError **error)
{
    if (operands[0] || line->given->list->len > 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "env takes no arguments: write eval \"$(psim env)\"");
    g_autofree char *folder = find_lib_folder();
    if (!folder)
        return psim_refuse(error, PSIM_ERROR_FAILED,
                           "cannot find lib/psim/bin/mpicc near %s: install psim again",
                           command_program);
    g_autofree char *programs = g_build_filename(folder, "bin", NULL);
    g_autofree char *toolchain = g_build_filename(folder, "toolchain.cmake", NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    append_export(script, "PATH", programs, ":\"$PATH\"");

    /* CMake looks in these before it looks on the PATH. */
    if (g_getenv("MPI_HOME") || g_getenv("I_MPI_ROOT"))
        append_export(script, "MPI_HOME", folder, "");
    const char *chosen = g_getenv("CMAKE_TOOLCHAIN_FILE");
    if (!chosen || !*chosen || g_str_has_suffix(chosen, "/lib/psim/toolchain.cmake"))
        append_export(script, "CMAKE_TOOLCHAIN_FILE", toolchain, "");
    else
        console_note("CMAKE_TOOLCHAIN_FILE is set already: have that file include %s", toolchain);

    g_autoptr(OutputFile) output = output_open(NULL, error);
    return output && output_finish(output, script, error);
}

const Command env_command = {
    .name = "env",
    .usage = "env",
    .summary = "for eval \"$(psim env)\", after which mpicc, mpicxx and mpirun are psim's",
    .example = "env",
    .run = print_environment,
    .is_plain = true,
};
