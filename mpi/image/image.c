/* Reading a program's file, and seeing that it can be loaded. */
#include "mpi/image/image.h"

#include "generated/checksum.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_SCRIPT = 8192 };

/* Where psimcc puts a script in front of a program, it ends so. */
static const char last_line[] = "\n# A program for psim follows.\n";
static const char earlier_opening[] = "#!/bin/sh\n# A program for psim ";

bool mpi_image_fetch(const Image *image, void *to, size_t offset, size_t size)
{
    if (offset > image->size || size > image->size - offset)
        return false;
    memcpy(to, image->bytes + offset, size);
    return true;
}

static bool refuse_version(const char *name, GError **error)
{
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s was built for another version of psim: build it again with psimcc",
                       name);
}

static bool refuse_stranger(const char *name, GError **error)
{
    const char *suffix = strrchr(name, '.');
    if (suffix && g_regex_match_simple("^\\.(c|C|cc|cp|cpp|CPP|cxx|c\\+\\+)$", suffix, 0, 0))
        return psim_refuse(
            error, PSIM_ERROR_INPUT, "%s is source code: build it first, with %s %s -o %.*s", name,
            strcmp(suffix, ".c") == 0 ? "psimcc" : "psimcxx", name, (int)(suffix - name), name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s was not built by psimcc: build it anew, with psimcc or psimcxx in place "
                       "of mpicc or mpicxx, or after eval \"$(psim env)\"",
                       name);
}

/* A file of any size or kind may be named by mistake, so its first bytes decide whether to go on.
 */
static bool check_opening(const char *path, const char *name, GError **error)
{
    char opening[LONGEST_SCRIPT] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "cannot read the program %s (%s): check its name, or build it with psimcc", name,
            g_strerror(errno));
    (void)!fread(opening, 1, sizeof opening - 1, file);
    fclose(file);
    if (strstr(opening, last_line) || g_str_has_prefix(opening, "\177ELF") ||
        g_str_has_prefix(opening, "\xcf\xfa\xed\xfe"))
        return true;
    return g_str_has_prefix(opening, earlier_opening) ? refuse_version(name, error)
                                                      : refuse_stranger(name, error);
}

static bool refuse_damage(const Image *image, GError **error)
{
    return psim_refuse(error, PSIM_ERROR_INPUT, "%s is damaged: build it again with psimcc",
                       image->name);
}

static bool connect_shim(Image *image, PsimHost *host, GError **error)
{
    PsimShim shim;
    if (!mpi_image_fetch(image, &shim, image->shim_offset, sizeof shim))
        return refuse_stranger(image->name, error);
    if (strncmp(shim.mark, PSIM_SHIM_MARK HEADERS_CHECKSUM, sizeof shim.mark) != 0)
        return refuse_version(image->name, error);
    shim.host = host;
    memcpy(image->bytes + image->shim_offset, &shim, sizeof shim);
    return true;
}

/* macOS loads only code whose signature fits its bytes, which have just been changed. */
static bool sign(Image *image, GError **error)
{
    const char *const words[] = {"codesign", "--force", "--sign", "-", "FILE", NULL};
    g_autofree char *output = mpi_image_run_tool(image, words, true);
    return output || psim_refuse(error, PSIM_ERROR_INPUT,
                                 "%s is a program for macOS, and codesign cannot sign it here: "
                                 "build it on this system",
                                 image->name);
}

bool mpi_image_read(Image *image, const char *path, const char *name, PsimHost *host,
                    GError **error)
{
    *image = (Image){
        .name = g_strdup(name),
        .path = g_canonicalize_filename(path, NULL),
        .first_copy = -1,
        .has_globals = true,
        .globals.size = SIZE_MAX,
        .copied_variables = g_array_new(false, false, sizeof(CopiedVariable)),
        .sites = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .unnamed_sites = g_ptr_array_new(),
    };
    size_t size = 0;
    if (!check_opening(path, name, error))
        return false;
    if (!g_file_get_contents(path, &image->file, &size, NULL))
        return refuse_damage(image, error);
    char *end = strstr(image->file, last_line); /* it stops at the first null byte of an image */
    image->bytes = end ? end + strlen(last_line) : image->file;
    image->size = image->loaded_size = size - (size_t)(image->bytes - image->file);
    const char *mark = memmem(image->bytes, image->size, PSIM_SHIM_MARK, strlen(PSIM_SHIM_MARK));
    image->shim_offset = mark ? (size_t)(mark - image->bytes) : image->size;
    if (!mpi_prepare_elf(image) && !mpi_prepare_mach_o(image))
        return refuse_damage(image, error);
    if (!connect_shim(image, host, error))
        return false;
    if (image->obstacle)
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s %s: " LINK_WITH_PSIM, name,
                           image->obstacle);
    return !image->is_mach_o || sign(image, error);
}

void mpi_image_clear(Image *image)
{
    if (image->first_copy >= 0)
        close(image->first_copy);
    g_free(image->name);
    g_free(image->path);
    g_free(image->file);
    g_array_unref(image->copied_variables);
    g_hash_table_unref(image->sites);
    g_ptr_array_unref(image->unnamed_sites);
}

char *mpi_image_run_tool(Image *image, const char *const *words, bool keeps_changes)
{
    g_autofree char *folder = g_dir_make_tmp("psim-XXXXXX", NULL);
    if (!folder)
        return NULL;
    g_autofree char *path = g_build_filename(folder, "program", NULL);
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    for (; *words; words++)
        g_ptr_array_add(argv, strcmp(*words, "FILE") == 0 ? path : (char *)*words);
    g_ptr_array_add(argv, NULL);

    char *output = NULL, *changed = NULL;
    int status = -1;
    if (g_file_set_contents_full(path, image->bytes, (gssize)image->size, G_FILE_SET_CONTENTS_NONE,
                                 0700, NULL))
        g_spawn_sync(NULL, (char **)argv->pdata, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL |
                         G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                     NULL, NULL, &output, NULL, &status, NULL);
    if (status == 0 && keeps_changes && g_file_get_contents(path, &changed, &image->size, NULL)) {
        g_free(image->file);
        image->bytes = image->file = changed;
        image->loaded_size = image->size;
    }
    g_unlink(path);
    g_rmdir(folder);
    if (status != 0)
        g_clear_pointer(&output, g_free);
    return output;
}
