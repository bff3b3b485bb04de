/* MPI's files, which are the host's. Reading and writing take no simulated time and are done before
 * their call returns, so every access is atomic and all ranks see it at once. */
#ifndef PSIM_MPI_FILES_FILE_H
#define PSIM_MPI_FILES_FILE_H

#include "mpi/calls/communicator.h"
#include "mpi/files/view.h"

/* What the ranks that opened a file together have in common. */
typedef struct {
    char *name;
    int descriptor;     /* -1 unless it is open */
    MPI_Offset pointer; /* the shared one */

    /* See mpi_meet. */
    uint64_t meetings;
    uint64_t *values; /* one for each rank */
    int dissenter;    /* the first rank whose value is not that of rank 0, or else 0 */
    int host_error;
    MPI_Offset earlier_pointer;
} SharedFile;

typedef struct {
    Object object;
    Communicator *communicator; /* its own */
    SharedFile *shared;
    const char *site; /* where it was opened */
    OnError on_error;
    int amode;
    bool is_atomic;
    View view;
    MPI_Offset pointer;
    uint64_t meetings;
    struct {
        const char *call; /* NULL unless one has begun and not ended */
        unsigned manner;
        size_t bytes;
    } split;
} File;

/* ---- errors.c ---- */

/* BEGIN_CALL, with errors going to the handler of MPI_FILE_NULL. */
#define BEGIN_FILE_CALL(rank)                                                                      \
    if (mpi_running)                                                                               \
        mpi_allow_returning(mpi_running);                                                          \
    BEGIN_CALL(rank);                                                                              \
    (rank)->on_error = mpi_on_file_error(rank)

OnError mpi_on_file_error(const Rank *rank);

/* Errors from here on go to the file's handler. */
File *mpi_file(Rank *rank, MPI_File handle);

/* Fails the call unless `host_error`, an errno, is 0. `action` is a verb. */
void mpi_check_host(Rank *rank, int host_error, const char *action, const char *name);

/* For an error that a correct program may expect. */
void mpi_omit_warning(Rank *rank);

/* Each fails the call unless the file's mode allows it. */
void mpi_check_access(Rank *rank, const File *file, bool writes);
void mpi_check_not_sequential(Rank *rank, const File *file);

/* ---- file.c ---- */

/* mpi_file for a collective call. It pauses the rank. */
File *mpi_file_for_all(Rank *rank, MPI_File handle);

/* A barrier to which each rank brings a value. It is true for the first rank to leave, which does
 * what must be done only once; the others can read the results until they next meet. */
bool mpi_meet(Rank *rank, File *file, uint64_t value);

/* The same, but it fails on all ranks if their values differ. */
bool mpi_agree(Rank *rank, File *file, uint64_t value, const char *what);

MPI_Offset mpi_file_size(Rank *rank, const File *file);

/* For a rank that is ending. */
void mpi_warn_of_files(const Rank *rank);

/* ---- pointers.c ---- */

/* The manner of an access. With neither AT nor SHARED it goes by the rank's own pointer. */
enum { READ = 0, WRITE = 1, AT = 2, SHARED = 4, ALL = 8, ORDERED = SHARED | ALL };

/* Returns where an access starts. Its pointer passes all the etypes, even at the file's end. */
MPI_Offset mpi_advance(Rank *rank, File *file, unsigned manner, MPI_Offset offset, size_t etypes);

/* ---- transfer.c ---- */

typedef struct {
    size_t bytes; /* of the buffer */
    int host_error;
} Moved;

/* It leaves the host's error to the caller, who may have yet to meet the other ranks. */
Moved mpi_transfer(Rank *rank, File *file, unsigned manner, MPI_Offset offset, Buffer buffer);

/* ---- access.c ---- */

/* For the calls before which all of a file's requests must have ended. */
void mpi_warn_of_accesses(Rank *rank, const File *file);

#endif
