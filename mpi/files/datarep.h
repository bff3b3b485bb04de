/* Data representations: how a file stores numbers. */
#ifndef PSIM_MPI_FILES_DATAREP_H
#define PSIM_MPI_FILES_DATAREP_H

#include "mpi/types/external.h"

typedef struct Datarep {
    char name[MPI_MAX_DATAREP_STRING];
    Translator *translate; /* NULL if numbers are stored as in memory */

    /* Only for those that the program has registered. */
    MPI_Datarep_conversion_function *read, *write;
    MPI_Datarep_extent_function *measure;
    void *extra;
    const struct Datarep *next;
} Datarep;

/* Fails the call if there is none of that name. */
const Datarep *mpi_datarep(Rank *rank, const char *name);

/* The size and the extent of a type in a file. It has no pieces. */
Datatype mpi_measure_stored(Rank *rank, const Datarep *datarep, const Datatype *type);

/* For a representation that translates, from a buffer to the `size` bytes that a file stores for
 * it, and back. Decoding fills the first `bytes` of the buffer. */
void mpi_encode(Rank *rank, const Datarep *datarep, const Buffer *buffer, void *stored,
                size_t size);
void mpi_decode(Rank *rank, const Datarep *datarep, const Buffer *buffer, void *stored, size_t size,
                size_t bytes);

#endif
