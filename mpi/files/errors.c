/* What becomes of an error on a file. By the standard it is returned; few programs look, so psim
 * also warns of it until the program has chosen a handler. */
#include "mpi/calls/errors.h"

#include "mpi/files/file.h"

#include <errno.h>

/* Unlike other handlers, it is kept as the program gave it, since 0 means that it gave none. */
OnError mpi_on_file_error(const Rank *rank)
{
    MPI_Errhandler given = rank->on_file_error.handler;
    return (OnError){!given                          ? WARN_AND_RETURN
                     : given == MPI_ERRORS_ARE_FATAL ? 0
                                                     : given,
                     MPI_FILE_NULL};
}

void mpi_omit_warning(Rank *rank)
{
    if (rank->on_error.handler == WARN_AND_RETURN)
        rank->on_error.handler = MPI_ERRORS_RETURN;
}

File *mpi_file(Rank *rank, MPI_File handle)
{
    if (handle == MPI_FILE_NULL)
        mpi_fail(rank, MPI_ERR_FILE,
                 "the file is MPI_FILE_NULL, as it was closed or could not be opened: check what "
                 "MPI_File_open returns");
    File *file = mpi_object(rank, OPEN_FILE, handle);
    rank->on_error = file->on_error;
    return file;
}

/* ---- The host's errors ---- */

/* The texts are psim's own, since those of hosts differ. */
static const struct {
    int host_error, error_class;
    const char *text;
} host_errors[] = {
    {ENOENT, MPI_ERR_NO_SUCH_FILE,
     "there is no such file or folder: check the path; a new file needs MPI_MODE_CREATE"},
    {EEXIST, MPI_ERR_FILE_EXISTS, "it exists already: delete it, or leave out MPI_MODE_EXCL"},
    {EISDIR, MPI_ERR_BAD_FILE, "it is a folder: name a file"},
    {ENOTDIR, MPI_ERR_BAD_FILE, "a part of its path is no folder: check the path"},
    {ELOOP, MPI_ERR_BAD_FILE, "its symbolic links run in a circle: check the path"},
    {ENAMETOOLONG, MPI_ERR_BAD_FILE, "the name is too long: shorten it"},
    {EACCES, MPI_ERR_ACCESS, "permission is denied: check the rights to it and to its folder"},
    {EPERM, MPI_ERR_ACCESS, "permission is denied: check the rights to it and to its folder"},
    {EFBIG, MPI_ERR_NO_SPACE, "it would be too large: check the offset or the size"},
    {ENOSPC, MPI_ERR_NO_SPACE, "the disk is full: make room"},
    {EDQUOT, MPI_ERR_QUOTA, "the quota is used up: make room"},
    {EROFS, MPI_ERR_READ_ONLY, "its file system is read-only: use another folder"},
    {EBUSY, MPI_ERR_FILE_IN_USE, "it is in use: choose another name"},
    {ETXTBSY, MPI_ERR_FILE_IN_USE, "it is a program that is running: choose another name"},
    {EFAULT, MPI_ERR_BUFFER, "the buffer is not valid memory: check its address and the count"},
    {ESPIPE, MPI_ERR_UNSUPPORTED_OPERATION, "it is a pipe or a terminal: use an ordinary file"},
    {EMFILE, MPI_ERR_IO, "too many files are open: close some, or let the ranks open one together"},
};

void mpi_check_host(Rank *rank, int host_error, const char *action, const char *name)
{
    if (!host_error)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(host_errors); i++)
        if (host_errors[i].host_error == host_error)
            mpi_fail(rank, host_errors[i].error_class, "cannot %s %s: %s", action, name,
                     host_errors[i].text);
    mpi_fail(rank, MPI_ERR_IO, "cannot %s %s: %s", action, name, g_strerror(host_error));
}

/* ---- What a mode forbids ---- */

void mpi_check_access(Rank *rank, const File *file, bool writes)
{
    if (file->amode & (writes ? MPI_MODE_RDONLY : MPI_MODE_WRONLY))
        mpi_fail(rank, writes ? MPI_ERR_READ_ONLY : MPI_ERR_ACCESS,
                 "%s was opened for %s only: open it with MPI_MODE_RDWR", file->shared->name,
                 writes ? "reading" : "writing");
}

void mpi_check_not_sequential(Rank *rank, const File *file)
{
    if (file->amode & MPI_MODE_SEQUENTIAL)
        mpi_fail(rank, MPI_ERR_UNSUPPORTED_OPERATION,
                 "%s allows only shared and ordered accesses: open it without MPI_MODE_SEQUENTIAL",
                 file->shared->name);
}

/* ---- Handlers ---- */

int MPI_File_create_errhandler(MPI_File_errhandler_function *function, MPI_Errhandler *made)
{
    BEGIN_CALL(rank);
    return mpi_create_errhandler(rank, function, made);
}

int MPI_File_set_errhandler(MPI_File file, MPI_Errhandler handler)
{
    BEGIN_FILE_CALL(rank);
    if (file != MPI_FILE_NULL)
        return mpi_set_errhandler(rank, &mpi_file(rank, file)->on_error, handler);
    mpi_set_errhandler(rank, &rank->on_file_error, handler);
    rank->on_file_error.handler = handler;
    return MPI_SUCCESS;
}

int MPI_File_get_errhandler(MPI_File file, MPI_Errhandler *handler)
{
    BEGIN_FILE_CALL(rank);
    if (file != MPI_FILE_NULL)
        mpi_file(rank, file);
    REQUIRE(handler);
    mpi_omit_warning(rank);
    return mpi_get_errhandler(rank->on_error, handler);
}

int MPI_File_call_errhandler(MPI_File file, int code)
{
    BEGIN_FILE_CALL(rank);
    if (file != MPI_FILE_NULL)
        mpi_file(rank, file);
    mpi_omit_warning(rank);
    return mpi_call_errhandler(rank, code);
}
