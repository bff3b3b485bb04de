/* Building programs from their sources, and the folders in which they run. */
#include "study/check/subject.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/resource.h>

enum { SECONDS_TO_BUILD = 60, OPEN_FOLDERS = 16 };

/* ---- Building ---- */

static bool is_cxx(const char *path)
{
    return g_regex_match_simple("\\.(C|cc|cp|cpp|CPP|cxx|c\\+\\+)$", path, G_REGEX_RAW, 0);
}

static bool is_source(const char *path)
{
    return g_str_has_suffix(path, ".c") || is_cxx(path);
}

bool psim_needs_building(const char *path)
{
    return is_source(path) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Editors and archivers leave hidden files with the same endings. */
static GPtrArray *sources_of(const char *path)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        g_ptr_array_add(sources, g_strdup(path));
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (is_source(name) && name[0] != '.')
            g_ptr_array_add(sources, g_build_filename(path, name, NULL));
    g_ptr_array_sort(sources, by_name);
    return sources;
}

static void limit_compiler(G_GNUC_UNUSED void *data)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS_TO_BUILD, SECONDS_TO_BUILD});
}

/* The linker's messages name temporary files, which would differ from run to run. */
static char *first_complaint(const char *messages, const char *output, const char *path)
{
    g_autoptr(GRegex) complaint = g_regex_new(
        "^.*(error|psimc(c|xx)): .*|multiple definition of [^;\\n]*", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text = g_utf8_make_valid(messages, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line = g_regex_match(complaint, text, 0, &match)
                                ? g_match_info_fetch(match, 0)
                                : g_strndup(text, strcspn(text, "\n"));
    GString *named = g_string_new(line);
    g_string_replace(named, output, path, 0);
    return g_string_free(named, false);
}

bool psim_build(const PsimCheck *check, const char *path, const char *output, GError **error)
{
    g_autoptr(GPtrArray) sources = sources_of(path);
    if (sources->len == 0)
        return psim_refuse(error, PSIM_ERROR_INPUT, "the folder has no source file in C or C++");
    bool has_cxx = false;
    for (guint i = 0; i < sources->len; i++)
        has_cxx |= is_cxx(sources->pdata[i]);

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, has_cxx ? check->cxx_compiler : check->c_compiler);
    for (guint i = 0; i < sources->len; i++)
        g_strv_builder_add(words, sources->pdata[i]);
    for (const char *const *flag = (const char *[]){"-O2", "-lm", "-o", output, NULL}; *flag;
         flag++)
        g_strv_builder_add(words, *flag);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) variables = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
    g_autofree char *messages = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, argv, variables, G_SPAWN_SEARCH_PATH, limit_compiler, NULL, NULL,
                      &messages, &status, error))
        return false;
    g_autofree char *complaint = status != 0 ? first_complaint(messages, output, path) : NULL;
    return !complaint || psim_refuse(error, PSIM_ERROR_FAILED, "%s", complaint);
}

/* ---- Scratch folders ---- */

/* Under its path if that leads into the folder, and otherwise under its last part. */
static bool copy_into(const char *folder, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    bool stays_inside = !g_path_is_absolute(path) && !strstr(path, "..");
    g_autofree char *copy = g_build_filename(folder, stays_inside ? path : name, NULL);
    g_autofree char *parent = g_path_get_dirname(copy), *bytes = NULL;
    size_t size = 0;
    g_mkdir_with_parents(parent, 0700);
    return g_file_get_contents(path, &bytes, &size, error) &&
           g_file_set_contents_full(copy, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

bool psim_make_scratch(const PsimCheck *check, const char *folder, GError **error)
{
    if (g_mkdir(folder, 0700) != 0)
        return psim_refuse(error, PSIM_ERROR_FAILED,
                           "cannot make a scratch folder (%s): check TMPDIR", g_strerror(errno));
    for (guint i = 0; i < check->files->len; i++)
        if (!copy_into(folder, check->files->pdata[i], error))
            return false;
    return true;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *details,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    g_remove(path);
    return 0;
}

void psim_remove_folder(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
