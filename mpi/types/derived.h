/* Working out a datatype's pieces and bounds from its recipe. The types that are returned have no
 * handle, name or recipe, and their pieces are the caller's to free. */
#ifndef PSIM_MPI_TYPES_DERIVED_H
#define PSIM_MPI_TYPES_DERIVED_H

#include "mpi/types/datatype.h"

Datatype mpi_lay_out(Rank *rank, const Recipe *recipe);

/* What a representation makes of one piece of a predefined type. The offset does not count. */
typedef Piece Translator(Rank *rank, const Datatype *type, Piece piece, const void *context);

/* A type in another representation: its recipe is followed anew, with numbers of other sizes and
 * without padding. So displacements in elements are scaled, and those in bytes stay. */
Datatype mpi_translate_type(Rank *rank, const Datatype *type, Translator *translate,
                            const void *context);

#endif
