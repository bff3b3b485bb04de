/* The source lines of places in an image.
 *
 * Finding a line takes milliseconds, and most runs show none. So a site starts out as a label that
 * holds its offset. Naming it writes the line over the label, and replaces labels in messages. */
#ifndef PSIM_MPI_IMAGE_SITES_H
#define PSIM_MPI_IMAGE_SITES_H

#include "mpi/image/image.h"

enum { SITE_SIZE = 1024 };

typedef struct {
    size_t offset;
    bool has_line; /* it is named, and by a line of the program's own source */
    char text[SITE_SIZE];
} Site;

/* It lasts as long as the image. Any thread may call this. */
const Site *mpi_site(Image *image, size_t offset);

/* Of the site whose text this is. */
static inline uint32_t mpi_site_offset(const char *text)
{
    return (uint32_t)((const Site *)(const void *)(text - offsetof(Site, text)))->offset;
}

/* Names all sites so far. One without a line of the program's gets the name of its function. */
void mpi_name_sites(Image *image);

/* Replaces the labels in a text, which may be NULL. False if one of them has no line. */
bool mpi_name_sites_in(Image *image, char **text);

/* The line that comes first in a text, of those that have been named; or NULL. */
const char *mpi_first_line_in(const Image *image, const char *text);

#endif
