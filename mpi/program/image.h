/* The shared object inside a program's file, and copies of it in memory. */
#ifndef PSIM_MPI_PROGRAM_IMAGE_H
#define PSIM_MPI_PROGRAM_IMAGE_H

#include "sim/error.h"

typedef struct {
    char *file; /* all of it */
    const char *bytes;
    size_t size;
    size_t loaded_size; /* the part that the loader reads: no symbols or line numbers */
    bool has_globals;
    size_t globals_start, globals_size; /* in a loaded copy; the size is SIZE_MAX if not known */
} Image;

bool mpi_image_read(Image *image, const char *path, const char *name, GError **error);

/* Loads a copy with globals of its own, and returns a handle for dlsym; NULL on an error. */
void *mpi_image_load(const Image *image, const char *name, GError **error);

/* Makes it a crash to run past the end of the globals of a copy, which start there. The guard
 * must be lifted after the run, since leak checkers read it. */
void mpi_image_guard(const Image *image, char *globals, bool is_on);

/* The source line at an offset into the loaded image, to be freed; NULL if it cannot be found. */
char *mpi_image_line(const Image *image, size_t offset);

#endif
