/* The code in a program's file, and copies of it in memory. */
#ifndef PSIM_MPI_IMAGE_IMAGE_H
#define PSIM_MPI_IMAGE_IMAGE_H

#include "mpi/shim/link.h"
#include "sim/error.h"

enum { IMAGE_GUARD = 128 * 1024 /* two pages or more */ };

#define LINK_WITH_PSIM                                                                             \
    "build it with psimcc or psimcxx, as in cmake -DCMAKE_C_COMPILER=psimcc "                      \
    "-DCMAKE_CXX_COMPILER=psimcxx"

/* Part of a loaded copy, counted from the copy's start. */
typedef struct {
    size_t start, size;
} Extent;

/* A library's variable that the linker has given a place in the program, as it does for code that
 * was compiled without -fPIC. */
typedef struct {
    const char *name;
    Extent place;
} CopiedVariable;

typedef struct Image {
    char *name; /* what messages call the file */
    char *path; /* absolute, since a program may change its folder */
    char *file; /* all of it */
    char *bytes;
    size_t size;
    size_t loaded_size; /* the part that the loader reads: no symbols or line numbers */
    size_t shim_offset; /* in `bytes` */

    /* What its format says. */
    size_t shim;
    Extent code; /* which is the same in every copy, and as in the file; may be empty */
    bool has_globals;
    Extent globals;                   /* the size is SIZE_MAX if they are not known */
    Extent constructors, destructors; /* arrays of functions, which the loader no longer calls */
    bool lists_offsets;               /* the constructors are 32-bit offsets, not addresses */
    bool is_mach_o, is_executable;    /* the second is only for ELF */
    GArray *copied_variables;
    const char *obstacle; /* why it cannot be loaded as it was linked, to follow its name */

    int first_copy;    /* its descriptor, or -1 */
    GHashTable *sites; /* see sites.h */
    GPtrArray *unnamed_sites;
} Image;

/* A loaded image, with globals of its own. */
typedef struct {
    void *handle; /* for dlsym */
    char *base;
} Copy;

/* Reads a file and prepares it for loading. Its copies will call `host`. */
bool mpi_image_read(Image *image, const char *path, const char *name, PsimHost *host,
                    GError **error);
void mpi_image_clear(Image *image);

/* None of the program's code runs yet. */
bool mpi_image_load(Image *image, Copy *copy, GError **error);

static inline const PsimShim *mpi_shim_of(const Image *image, const char *base)
{
    return (const PsimShim *)(const void *)(base + image->shim);
}

void mpi_run_constructors(const Image *image, char *base, int argc, char **argv, char **variables);
void mpi_run_destructors(Extent destructors, const char *base);

/* Makes it a crash to run past the end of a copy's globals. The guard must be lifted after the
 * run, since leak checkers read it. */
void mpi_image_guard(const Image *image, char *base, bool is_on);

/* Runs a tool on a file that holds the whole image, whose path takes the place of the word "FILE".
 * Returns what it printed, to be freed, or NULL if it failed. With `keeps_changes`, the image
 * becomes what the tool has left in the file. */
char *mpi_image_run_tool(Image *image, const char *const *words, bool keeps_changes);

/* The symbol that a message of the system's loader says is missing, to be freed; else NULL. */
char *mpi_missing_symbol(const char *message);

/* ---- elf.c and mach_o.c. Each is false for a file of another format, or a damaged one. ---- */

/* They fill in what the format says, and change the bytes so that loading runs no code. */
bool mpi_prepare_elf(Image *image);
bool mpi_prepare_mach_o(Image *image);

/* For them: copies bytes out of the image, if it is long enough. */
bool mpi_image_fetch(const Image *image, void *to, size_t offset, size_t size);

#endif
