/* What the rest of psim needs of its stand-ins for the libraries of C and C++. */
#ifndef PSIM_MPI_LIBC_LIBC_H
#define PSIM_MPI_LIBC_LIBC_H

#include "mpi/rank/rank.h"

/* See PsimHost for these two. */
int mpi_at_end_of_rank(PsimDestructor *destroy, void *object);
uint32_t mpi_entropy(void);

/* For a rank that may not have ended. */
void mpi_drop_exit_handlers(Rank *rank);

/* ---- variables.c: an executable's own copies of variables such as stdout and optind ---- */

/* Refuses an image that has copies which psim cannot keep up to date. */
bool mpi_check_copied_variables(const Image *image, GError **error);

/* Brings the running rank's copies up to date. */
void mpi_update_copied_variables(void);

/* Gives the library what the running rank has set getopt's variables to. */
void mpi_publish_copied_options(void);

#endif
