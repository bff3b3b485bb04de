/* A view is the part of a file that a rank sees: from a displacement on, the file is tiled with a
 * filetype, and the holes in that are skipped. Offsets count the etypes in what is left.
 *
 *     displacement |##..#...|##..#...|##..#...|
 *           offset  01  2    34  5    67  8
 */
#ifndef PSIM_MPI_FILES_VIEW_H
#define PSIM_MPI_FILES_VIEW_H

#include "mpi/files/datarep.h"

typedef struct {
    MPI_Offset displacement;
    const Datatype *etype, *filetype; /* it holds them */
    const Datarep *datarep;

    /* As the file stores them. */
    size_t etype_size;
    Datatype tile;
    size_t *before; /* for each of the tile's pieces, the bytes in those before it */
} View;

/* The whole file, as bytes. */
View mpi_first_view(Rank *rank);
void mpi_clear_view(Rank *rank, const View *view);

/* Bytes that follow one another in the file. */
typedef struct {
    MPI_Offset start;
    size_t bytes;
} Run;

/* The longest run, of up to `most` bytes, that starts so many bytes into the view's data. */
Run mpi_run_at(const View *view, size_t position, size_t most);

/* Fails the call unless a file could have so many etypes from that offset on. */
void mpi_check_range(Rank *rank, const View *view, MPI_Offset offset, size_t etypes);

/* The offset of the first etype that starts beyond a file of that size. */
MPI_Offset mpi_end_of_view(const View *view, MPI_Offset size);

#endif
