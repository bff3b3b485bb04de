/* Where accesses start: each rank has a pointer of its own, and all share another. */
#include "mpi/files/file.h"

static MPI_Offset advance(Rank *rank, const File *file, MPI_Offset *pointer, size_t etypes)
{
    MPI_Offset start = *pointer;
    mpi_check_range(rank, &file->view, start, etypes);
    *pointer += (MPI_Offset)etypes;
    return start;
}

/* The first rank to go on turns each rank's count into its start. */
static MPI_Offset advance_in_order(Rank *rank, File *file, size_t etypes)
{
    const PsimGroup *group = &file->communicator->group;
    SharedFile *shared = file->shared;
    mpi_check_range(rank, &file->view, 0, etypes);
    bool is_first = mpi_meet(rank, file, etypes);
    for (int i = 0; is_first && i < group->size; i++) {
        MPI_Offset count = (MPI_Offset)shared->values[i];
        shared->values[i] = (uint64_t)shared->pointer;
        shared->pointer += count;
    }
    return (MPI_Offset)shared->values[group->rank];
}

MPI_Offset mpi_advance(Rank *rank, File *file, unsigned manner, MPI_Offset offset, size_t etypes)
{
    if ((manner & ORDERED) == ORDERED)
        return advance_in_order(rank, file, etypes);
    if (manner & SHARED) {
        mpi_vary_order(rank);
        return advance(rank, file, &file->shared->pointer, etypes);
    }
    mpi_check_not_sequential(rank, file);
    return advance(rank, file, manner & AT ? &offset : &file->pointer, etypes);
}

/* ---- Seeking ---- */

static void check_seek(Rank *rank, const File *file, int whence)
{
    mpi_check_not_sequential(rank, file);
    if (whence != MPI_SEEK_SET && whence != MPI_SEEK_CUR && whence != MPI_SEEK_END)
        mpi_fail(rank, MPI_ERR_ARG,
                 "%d is no place to seek from: give MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END",
                 whence);
}

static MPI_Offset base_of(Rank *rank, const File *file, MPI_Offset pointer, int whence)
{
    if (whence == MPI_SEEK_END)
        return mpi_end_of_view(&file->view, mpi_file_size(rank, file));
    return whence == MPI_SEEK_CUR ? pointer : 0;
}

static MPI_Offset sought(Rank *rank, const File *file, MPI_Offset base, MPI_Offset offset)
{
    MPI_Offset target = offset > LLONG_MAX - base ? LLONG_MAX : base + offset;
    mpi_check_range(rank, &file->view, target, 0);
    return target;
}

int MPI_File_seek(MPI_File file, MPI_Offset offset, int whence)
{
    BEGIN_FILE_CALL(rank);
    File *own = mpi_file(rank, file);
    check_seek(rank, own, whence);
    mpi_begin_communication(rank);
    own->pointer = sought(rank, own, base_of(rank, own, own->pointer, whence), offset);
    return mpi_end_call(rank);
}

int MPI_File_seek_shared(MPI_File file, MPI_Offset offset, int whence)
{
    BEGIN_FILE_CALL(rank);
    File *own = mpi_file_for_all(rank, file);
    check_seek(rank, own, whence);
    SharedFile *shared = own->shared;
    bool is_first = mpi_agree(rank, own, (uint64_t)offset * 4 + (uint64_t)whence, "places to seek");
    if (is_first) /* the end may move as soon as one rank has gone on */
        shared->earlier_pointer = base_of(rank, own, shared->pointer, whence);
    MPI_Offset target = sought(rank, own, shared->earlier_pointer, offset);
    if (is_first)
        shared->pointer = target;
    return mpi_end_call(rank);
}

int MPI_File_get_position(MPI_File file, MPI_Offset *offset)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(offset);
    mpi_check_not_sequential(rank, own);
    *offset = own->pointer;
    return MPI_SUCCESS;
}

int MPI_File_get_position_shared(MPI_File file, MPI_Offset *offset)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(offset);
    mpi_check_not_sequential(rank, own);
    mpi_begin_communication(rank);
    mpi_vary_order(rank);
    *offset = own->shared->pointer;
    return mpi_end_call(rank);
}
