/* Moving data between a buffer and what a view shows of a file. */
#include "mpi/files/file.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_BYTES_AT_ONCE = 1 << 30 }; /* macOS refuses more than INT_MAX */

/* A read stops at the end of the file. */
static Moved move_bytes(const File *file, MPI_Offset offset, char *data, size_t bytes, bool writes)
{
    int descriptor = file->shared->descriptor;
    size_t first = (size_t)offset * file->view.etype_size, done = 0;
    while (done < bytes) {
        Run run = mpi_run_at(&file->view, first + done, MIN(bytes - done, MOST_BYTES_AT_ONCE));
        ssize_t moved = writes ? pwrite(descriptor, data + done, run.bytes, run.start)
                               : pread(descriptor, data + done, run.bytes, run.start);
        if (moved > 0)
            done += (size_t)moved;
        else if (moved == 0 || errno != EINTR)
            return (Moved){done, moved < 0 ? errno : 0};
    }
    return (Moved){done, 0};
}

static Moved move_native(Rank *rank, const File *file, MPI_Offset offset, Buffer buffer,
                         bool writes)
{
    Staged stage = mpi_stage(rank, buffer, false);
    Moved moved = move_bytes(file, offset, stage.vector.data, stage.vector.count, writes);
    mpi_unstage(rank, &stage, !writes);
    return moved;
}

/* How much of a buffer the bytes of a short read fill: whole etypes, or whole elements if the
 * buffer is not made of etypes. */
static size_t filled_by(Rank *rank, const View *view, Buffer buffer, size_t stored_bytes)
{
    size_t bytes = mpi_buffer_bytes(buffer);
    uint32_t signature = mpi_signature(buffer.type, bytes);
    if (signature != UNTYPED && signature == mpi_signature(view->etype, bytes))
        return MIN(bytes, stored_bytes / view->etype_size * view->etype->size);
    return stored_bytes / mpi_measure_stored(rank, view->datarep, buffer.type).size *
           buffer.type->size;
}

static Moved move_translated(Rank *rank, const File *file, MPI_Offset offset, Buffer buffer,
                             size_t size, bool writes)
{
    const View *view = &file->view;
    char *stored = mpi_alloc(rank, size, 1);
    if (writes)
        mpi_encode(rank, view->datarep, &buffer, stored, size);
    Moved moved = move_bytes(file, offset, stored, size, writes);
    moved.bytes =
        moved.bytes == size ? mpi_buffer_bytes(buffer) : filled_by(rank, view, buffer, moved.bytes);
    if (!writes)
        mpi_decode(rank, view->datarep, &buffer, stored, size, moved.bytes);
    mpi_free(rank, stored);
    return moved;
}

/* Libraries let types of the right size pass, so those get only a warning. */
static void check_etype(Rank *rank, const View *view, Buffer buffer, size_t size)
{
    if (size % view->etype_size != 0)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "%zu bytes are no whole number of the view's etype, %s: make the types agree",
                 size, view->etype->name);
    size_t bytes = mpi_buffer_bytes(buffer);
    if (!mpi_signatures_agree(mpi_signature(buffer.type, bytes), mpi_signature(view->etype, bytes)))
        mpi_warn(rank->run, rank->site,
                 "rank %d gives %s %s, but the view's etype is %s: make the types agree",
                 mpi_world(rank)->rank, rank->call, buffer.type->name, view->etype->name);
}

Moved mpi_transfer(Rank *rank, File *file, unsigned manner, MPI_Offset offset, Buffer buffer)
{
    const View *view = &file->view;
    bool writes = manner & WRITE;
    mpi_check_access(rank, file, writes);
    size_t size = psim_multiply_counts(buffer.count,
                                       mpi_measure_stored(rank, view->datarep, buffer.type).size);
    check_etype(rank, view, buffer, size);
    MPI_Offset start = mpi_advance(rank, file, manner, offset, size / view->etype_size);
    return view->datarep->translate ? move_translated(rank, file, start, buffer, size, writes)
                                    : move_native(rank, file, start, buffer, writes);
}
