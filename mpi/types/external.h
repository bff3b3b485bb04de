/* external32, the representation that all MPI libraries share: big-endian numbers of fixed sizes,
 * without padding. */
#ifndef PSIM_MPI_TYPES_EXTERNAL_H
#define PSIM_MPI_TYPES_EXTERNAL_H

#include "mpi/types/buffer.h"
#include "mpi/types/derived.h"

/* It needs no context. */
Translator mpi_external32;

/* Like mpi_pack and mpi_unpack. The bytes are counted as the buffer stores them. */
void mpi_pack_external(Rank *rank, const Buffer *buffer, void *packed);
void mpi_unpack_external(Rank *rank, const Buffer *buffer, const void *packed, size_t bytes);

#endif
