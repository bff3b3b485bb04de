/* Loading copies of an image. The system's loader takes only files, and each file once. */
#include "mpi/image/image.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __ELF__
#include <link.h>
#endif

/* ---- Files ---- */

typedef struct {
    int descriptor;
    char *path;
    bool on_disk;
} File;

static void file_clear(File *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->on_disk)
        g_unlink(file->path);
    g_free(file->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(File, file_clear)

/* No path comes twice. Memory is faster than the disk, and allowed where /tmp may hold no code. */
static File new_file(void)
{
    static unsigned serial;
    serial++;
#ifdef HAVE_MEMFD_CREATE
    int descriptor = access("/proc/self/fd", F_OK) == 0 ? memfd_create("psim", MFD_CLOEXEC) : -1;
    if (descriptor >= 0) {
        GString *path = g_string_new("/proc/");
        for (unsigned bits = serial; bits > 0; bits /= 2)
            g_string_append(path, bits % 2 ? "./" : "/");
        g_string_append_printf(path, "self/fd/%d", descriptor);
        return (File){descriptor, g_string_free(path, false), false};
    }
#endif
    g_autofree char *pattern = g_strdup_printf("psim-%u-XXXXXX", serial);
    File file = {0};
    file.descriptor = g_file_open_tmp(pattern, &file.path, NULL);
    file.on_disk = file.descriptor >= 0;
    return file;
}

static bool fill(const File *file, const char *bytes, size_t size)
{
    for (ssize_t written = 0; size > 0; bytes += written, size -= (size_t)written)
        if ((written = write(file->descriptor, bytes, size)) <= 0)
            return false;
    return true;
}

/* ---- Refusals ---- */

char *mpi_missing_symbol(const char *message)
{
    g_autoptr(GRegex) wordings = g_regex_new(
        "(?|undefined symbol: ([\\w.$]+)"                               /* glibc */
        "|[Ss]ymbol not found(?:: | in flat namespace [('])_([\\w.$]+)" /* macOS adds the _ */
        "|([\\w.$]+): symbol not found$"                                /* musl */
        "|Undefined symbol \"([\\w.$]+))",                              /* FreeBSD */
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(wordings, message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *demangled(const char *symbol)
{
    const char *argv[] = {"c++filt", "-n", symbol, NULL};
    char *name = NULL;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &name, NULL, NULL, NULL);
    return name ? g_strchomp(name) : g_strdup(symbol);
}

static bool refuse_load(const char *name, const char *reason, GError **error)
{
    g_autofree char *symbol = mpi_missing_symbol(reason);
    if (!symbol)
        return psim_refuse(error, PSIM_ERROR_INPUT, "cannot load %s: %s", name, reason);
    if (g_str_has_prefix(symbol, "MPI_") || g_str_has_prefix(symbol, "PMPI_"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s uses %s, which psim does not simulate: the manual's page on "
                           "programs lists what it does",
                           name, symbol);
    if (g_str_has_prefix(symbol, "ompi_") || g_str_has_prefix(symbol, "_ZN3MPI"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "part of %s was compiled for another MPI: delete old object files, and "
                           "leave out any -I that leads to its mpi.h",
                           name);
    g_autofree char *shown = demangled(symbol);
    bool is_of_cxx = g_regex_match_simple("^(_Z(T[ISVT])?N?K?S|_Z[nd]|_ZTVN10__cxx|__cxa_|__gxx_)",
                                          symbol, 0, 0);
    return psim_refuse(
        error, PSIM_ERROR_INPUT, "%s has an undefined reference to %s: %s", name, shown,
        is_of_cxx ? "that is in the library of C++, so link with psimcxx"
                  : "check the spelling, or add the file or the library that defines it");
}

static const char *library_with_shim;

/* The shim calls this when the loader starts it in a library that the program needs. */
void psim_refuse_library(const void *shim);
void psim_refuse_library(const void *shim)
{
    Dl_info place;
    library_with_shim = dladdr(shim, &place) ? place.dli_fname : "a library";
}

/* ---- Copies ---- */

static char *base_of(G_GNUC_UNUSED const Image *image, void *handle)
{
#ifdef __ELF__ /* an executable exports no symbol */
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    return (char *)map->l_addr;
#else
    return (char *)dlsym(handle, "psim_shim") - image->shim;
#endif
}

/* Gives a copy the first one's pages of code. A thousand copies then take no more of the caches,
 * and little more memory, than one. */
static void share_code(Image *image, File *file, char *base)
{
    size_t start = image->code.start, size = image->code.size;
    if (image->first_copy < 0) {
        image->first_copy = file->descriptor;
        file->descriptor = -1;
    } else if (size > 0 && mmap(base + start, size, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED,
                                image->first_copy, (off_t)start) != MAP_FAILED) {
#ifdef FALLOC_FL_PUNCH_HOLE
        fallocate(file->descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)start,
                  (off_t)size);
#endif
    }
}

bool mpi_image_load(Image *image, Copy *copy, GError **error)
{
    g_auto(File) file = new_file();
    if (!fill(&file, image->bytes, image->loaded_size))
        return psim_refuse(error, PSIM_ERROR_FAILED,
                           "cannot make a copy of %s (%s): see that %s has room", image->name,
                           g_strerror(errno), g_get_tmp_dir());
    copy->handle = dlopen(file.path, RTLD_NOW | RTLD_LOCAL);
    if (!copy->handle) {
        const char *reason = dlerror();
        size_t skipped = g_str_has_prefix(reason, file.path) ? strlen(file.path) + 2 : 0;
        return refuse_load(image->name, reason + skipped, error);
    }
    copy->base = base_of(image, copy->handle);
    share_code(image, &file, copy->base);
    return !library_with_shim ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s needs %s, whose variables all ranks would share: make that a static "
                       "library",
                       image->name, library_with_shim);
}

void mpi_run_constructors(const Image *image, char *base, int argc, char **argv, char **variables)
{
    typedef void Constructor(int, char **, char **);
    const void *list = base + image->constructors.start;
    size_t width = image->lists_offsets ? sizeof(uint32_t) : sizeof(Constructor *);
    mpi_shim_of(image, base)->start_cxx();
    for (size_t i = 0; i < image->constructors.size / width; i++) {
        Constructor *construct = image->lists_offsets
                                     ? (Constructor *)(void *)(base + ((const uint32_t *)list)[i])
                                     : ((Constructor *const *)list)[i];
        construct(argc, argv, variables);
    }
}

void mpi_run_destructors(Extent destructors, const char *base)
{
    void (*const *list)(void) = (const void *)(base + destructors.start);
    for (size_t i = destructors.size / sizeof *list; i > 0; i--)
        list[i - 1]();
}

void mpi_image_guard(const Image *image, char *base, bool is_on)
{
    if (image->globals.size == 0 || image->globals.size == SIZE_MAX)
        return;
    char *end = base + image->globals.start + image->globals.size;
    char *guard = end + (-(uintptr_t)end & (uintptr_t)(sysconf(_SC_PAGESIZE) - 1));
    mprotect(guard, (size_t)(end + IMAGE_GUARD - guard), is_on ? PROT_NONE : PROT_READ);
}
