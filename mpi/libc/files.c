/* What programs do to their standard streams, which ranks share and psim must get back whole. */
#include "mpi/libc/libc.h"
#include "mpi/rank/streams.h"

#include <unistd.h>

enum { NOT_SHARED = -1 };

static int shared_stream(const FILE *file)
{
    if (!mpi_running)
        return NOT_SHARED;
    const Streams *streams = mpi_running->run->streams;
    for (int stream = 0; stream < STANDARD_STREAMS; stream++)
        if (file == streams->shared[stream])
            return stream;
    return file == streams->no_input ? STDIN_FILENO : NOT_SHARED;
}

FILE *psim_libc_freopen(const char *path, const char *mode, FILE *file)
{
    int stream = shared_stream(file);
    if (stream == NOT_SHARED)
        return freopen(path, mode, file);
    FILE *own = path ? fopen(path, mode) : file;
    if (own) {
        mpi_running->files[stream] = own;
        mpi_use_files(mpi_running->files);
        mpi_update_copied_variables();
    }
    return own;
}

FILE *psim_libc_freopen64(const char *path, const char *mode, FILE *file)
{
    return psim_libc_freopen(path, mode, file);
}

int psim_libc_fclose(FILE *file)
{
    if (shared_stream(file) != NOT_SHARED)
        return 0;
    /* A reopened standard stream stays valid after it is closed, as a real one does. */
    for (int stream = 0; mpi_running && stream < STANDARD_STREAMS; stream++)
        if (file == mpi_running->files[stream])
            return fflush(file);
    return fclose(file);
}

int psim_libc_fileno(FILE *file)
{
    int stream = shared_stream(file);
    return stream == NOT_SHARED ? fileno(file) : stream;
}

int psim_libc_setvbuf(FILE *file, char *buffer, int mode, size_t size)
{
    return shared_stream(file) == NOT_SHARED ? setvbuf(file, buffer, mode, size) : 0;
}

void psim_libc_setbuf(FILE *file, char *buffer)
{
    psim_libc_setvbuf(file, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

void psim_libc_setlinebuf(FILE *file)
{
    psim_libc_setvbuf(file, NULL, _IOLBF, 0);
}

ssize_t psim_libc_read(int descriptor, void *data, size_t size)
{
    return mpi_running && descriptor == STDIN_FILENO ? mpi_streams_read(data, size)
                                                     : read(descriptor, data, size);
}

ssize_t psim_libc_write(int descriptor, const void *data, size_t size)
{
    bool is_standard = descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
    return mpi_running && is_standard ? mpi_streams_write(descriptor, data, size)
                                      : write(descriptor, data, size);
}
