#include "mpi/program/image.h"

#include "generated/checksum.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_HEADER = 8192, GUARD = 128 * 1024 /* two pages or more */ };

/* As psimcc writes them. */
static const char any_opening[] = "#!/bin/sh\n# A program for ";
static const char own_opening[] =
    "#!/bin/sh\n# A program for " PACKAGE_STRING ", headers " HEADERS_CHECKSUM ".\n";
static const char last_line[] = "\n# The image follows.\n";

/* ---- Inspecting ---- */

/* If a program has no globals, all ranks share one copy, which starts sooner and stays in the
 * cache. Only ELF is inspected; other formats always get a copy for each rank. */
#ifdef HAVE_ELF_H
#include <elf.h>

/* If the image is too short, this says how long it should be. */
static bool fetch(Image *image, void *to, size_t offset, size_t size)
{
    if (offset > image->size || size > image->size - offset) {
        image->loaded_size = SIZE_MAX;
        return false;
    }
    memcpy(to, image->bytes + offset, size);
    return true;
}

static bool is_written_only_by_loader(const char *name)
{
    static const char *const names[] = {".got", ".got.plt", ".dynamic", ".data.rel.ro", NULL};
    return g_strv_contains(names, name);
}

static bool has_globals(Image *image, const Elf64_Ehdr *header)
{
    Elf64_Shdr names;
    Elf64_Shdr section;
    if (header->e_shnum == 0 ||
        !fetch(image, &names, header->e_shoff + header->e_shstrndx * sizeof names, sizeof names))
        return true;
    for (size_t i = 0; i < header->e_shnum; i++) {
        char name[16] = "";
        if (!fetch(image, &section, header->e_shoff + i * sizeof section, sizeof section))
            return true;
        if (!(section.sh_flags & SHF_WRITE) || section.sh_size == 0)
            continue;
        if (!fetch(image, name, names.sh_offset + section.sh_name, sizeof name - 1) ||
            !is_written_only_by_loader(name))
            return true;
    }
    return false;
}

/* The loader's own tables may lie right behind a copy, so its last segment is lengthened to hold a
 * guard. That works only if all globals are in it. */
static void make_room_for_guard(Image *image, const Elf64_Ehdr *header)
{
    Elf64_Phdr last = {0}, segment;
    size_t last_offset = 0, writable = 0;
    for (size_t i = 0, offset = header->e_phoff; i < header->e_phnum; i++, offset += sizeof last) {
        if (fetch(image, &segment, offset, sizeof segment) && segment.p_type == PT_LOAD) {
            last = segment;
            last_offset = offset;
            writable += (segment.p_flags & PF_W) != 0;
        }
    }
    if (writable != 1 || !(last.p_flags & PF_W))
        return;
    image->globals_start = last.p_vaddr;
    image->globals_size = last.p_memsz;
    last.p_memsz += GUARD;
    memcpy((char *)image->bytes + last_offset, &last, sizeof last);
}

/* Lowers `loaded_size`, clears `has_globals` and finds the globals, if it can. */
static void inspect(Image *image)
{
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    if (!fetch(image, &header, 0, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return;
    image->loaded_size = 0;
    for (size_t i = 0; i < header.e_phnum; i++)
        if (fetch(image, &segment, header.e_phoff + i * sizeof segment, sizeof segment))
            image->loaded_size = MAX(image->loaded_size, segment.p_offset + segment.p_filesz);
    image->has_globals = has_globals(image, &header);
    if (image->has_globals)
        make_room_for_guard(image, &header);
}

#else

static void inspect(G_GNUC_UNUSED Image *image)
{
}

#endif

/* ---- Reading ---- */

static bool check_opening(const char *path, const char *name, GError **error)
{
    char opening[sizeof own_opening] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return psim_refuse(
            error, PSIM_ERROR_INPUT,
            "cannot read the program %s (%s): check its name, or build it with psimcc", name,
            g_strerror(errno));
    (void)!fread(opening, 1, sizeof opening - 1, file);
    fclose(file);
    if (strcmp(opening, own_opening) == 0)
        return true;
    if (g_str_has_prefix(opening, any_opening))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s was built for another version of psim: build it again with psimcc",
                           name);
    if (g_str_has_suffix(path, ".c"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s is source code: build it first, with psimcc %s -o %.*s", name, name,
                           (int)strlen(name) - 2, name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s was not built by psimcc: build it with psimcc in place of mpicc or cc",
                       name);
}

bool mpi_image_read(Image *image, const char *path, const char *name, GError **error)
{
    size_t size = 0;
    if (!check_opening(path, name, error))
        return false;
    const char *end = g_file_get_contents(path, &image->file, &size, NULL)
                          ? g_strstr_len(image->file, (gssize)MIN(size, LONGEST_HEADER), last_line)
                          : NULL;
    if (end) {
        image->bytes = end + strlen(last_line);
        image->size = image->loaded_size = size - (size_t)(image->bytes - image->file);
        image->has_globals = true;
        image->globals_size = SIZE_MAX;
        inspect(image);
    }
    return (end && image->loaded_size <= image->size) ||
           psim_refuse(error, PSIM_ERROR_INPUT, "%s is damaged: build it again with psimcc", name);
}

/* ---- Copies as files ---- */

typedef struct {
    int descriptor;
    char *path;
    bool on_disk;
} Copy;

static void copy_clear(Copy *copy)
{
    if (copy->descriptor >= 0)
        close(copy->descriptor);
    if (copy->on_disk)
        g_unlink(copy->path);
    g_free(copy->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, copy_clear)

/* The loader hands out the same copy for the same path, so no path may come twice. */
static unsigned next_serial(void)
{
    static unsigned serial;
    return ++serial;
}

static Copy copy_on_disk(void)
{
    g_autofree char *pattern = g_strdup_printf("psim-%u-XXXXXX", next_serial());
    Copy copy = {0};
    copy.descriptor = g_file_open_tmp(pattern, &copy.path, NULL);
    copy.on_disk = copy.descriptor >= 0;
    return copy;
}

/* Faster than a file, and allowed where /tmp may hold no code. */
static Copy copy_in_memory(void)
{
#ifdef HAVE_MEMFD_CREATE
    int descriptor = access("/proc/self/fd", F_OK) == 0 ? memfd_create("psim", MFD_CLOEXEC) : -1;
    if (descriptor >= 0) {
        GString *path = g_string_new("/proc/");
        for (unsigned bits = next_serial(); bits > 0; bits /= 2)
            g_string_append(path, bits % 2 ? "./" : "/");
        g_string_append_printf(path, "self/fd/%d", descriptor);
        return (Copy){descriptor, g_string_free(path, false), false};
    }
#endif
    return copy_on_disk();
}

static bool fill(const Copy *copy, const char *bytes, size_t size)
{
    for (ssize_t written = 0; size > 0; bytes += written, size -= (size_t)written)
        if ((written = write(copy->descriptor, bytes, size)) <= 0)
            return false;
    return true;
}

/* ---- Loading ---- */

static bool refuse_load(const char *name, const char *reason, GError **error)
{
    static const char missing[] = "undefined symbol: ";
    const char *symbol = strstr(reason, missing);
    if (!symbol)
        return psim_refuse(error, PSIM_ERROR_INPUT, "cannot load %s: %s", name, reason);
    symbol += strlen(missing);
    if (g_str_has_prefix(symbol, "MPI_") || g_str_has_prefix(symbol, "PMPI_"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s uses %s, which psim does not simulate: the manual's page on "
                           "programs lists what it does",
                           name, symbol);
    if (g_str_has_prefix(symbol, "ompi_"))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "part of %s was compiled for Open MPI: delete old object files, and "
                           "leave out any -I that leads to its mpi.h",
                           name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "%s has an undefined reference to %s: check the spelling, or add the file "
                       "or the library that defines it",
                       name, symbol);
}

void *mpi_image_load(const Image *image, const char *name, GError **error)
{
    g_auto(Copy) copy = copy_in_memory();
    if (!fill(&copy, image->bytes, image->loaded_size)) {
        g_set_error(error, PSIM_ERROR, PSIM_ERROR_FAILED,
                    "cannot make a copy of %s (%s): see that %s has room", name, g_strerror(errno),
                    g_get_tmp_dir());
        return NULL;
    }
    void *handle = dlopen(copy.path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const char *reason = dlerror();
        refuse_load(name,
                    reason + (g_str_has_prefix(reason, copy.path) ? strlen(copy.path) + 2 : 0),
                    error);
    }
    return handle;
}

void mpi_image_guard(const Image *image, char *globals, bool is_on)
{
    if (image->globals_size == SIZE_MAX)
        return;
    char *end = globals + image->globals_size;
    char *guard = end + (-(uintptr_t)end & (uintptr_t)(sysconf(_SC_PAGESIZE) - 1));
    mprotect(guard, (size_t)(end + GUARD - guard), is_on ? PROT_NONE : PROT_READ);
}

char *mpi_image_line(const Image *image, size_t offset)
{
    g_auto(Copy) copy = copy_on_disk();
    g_autofree char *address = g_strdup_printf("%#zx", offset);
    const char *argv[] = {"addr2line", "-s", "-i", "-e", copy.path, address, NULL};
    g_autofree char *output = NULL;
    if (!fill(&copy, image->bytes, image->size) ||
        !g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &output, NULL, NULL, NULL))
        return NULL;

    /* Inlined code has several lines, the innermost first; those in headers are seldom at fault. */
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GRegex) line =
        g_regex_new("^.+\\.c:[1-9][0-9]*", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_match(line, output, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}
