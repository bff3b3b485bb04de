/* Opening and closing files, and their properties. */
#include "mpi/files/file.h"

#include "mpi/calls/request.h"
#include "mpi/objects/objects.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Collective calls ---- */

File *mpi_file_for_all(Rank *rank, MPI_File handle)
{
    File *file = mpi_file(rank, handle);
    if (file->split.call)
        mpi_fail(rank, MPI_ERR_IO, "%s is still under way on %s: call its _end first",
                 file->split.call, file->shared->name);
    mpi_begin_communication(rank);
    return file;
}

/* The values stay in the shared state, as gathering them would take p² of the host's memory. */
bool mpi_meet(Rank *rank, File *file, uint64_t value)
{
    SharedFile *shared = file->shared;
    const PsimGroup *group = &file->communicator->group;
    shared->values[group->rank] = value;
    mpi_synchronize(rank, file->communicator, NULL);
    if (++file->meetings == shared->meetings)
        return false;
    shared->meetings = file->meetings;
    shared->earlier_pointer = shared->pointer;
    shared->dissenter = 0;
    for (int i = group->size - 1; i > 0; i--)
        if (shared->values[i] != shared->values[0])
            shared->dissenter = i;
    return true;
}

bool mpi_agree(Rank *rank, File *file, uint64_t value, const char *what)
{
    bool is_first = mpi_meet(rank, file, value);
    if (file->shared->dissenter > 0)
        mpi_fail(rank, MPI_ERR_NOT_SAME, "ranks 0 and %d gave different %s: make them agree",
                 file->shared->dissenter, what);
    return is_first;
}

/* ---- Opening ---- */

static int error_of(int result)
{
    return result < 0 ? errno : 0;
}

static void check_amode(Rank *rank, int amode)
{
    int access = amode & (MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR);
    if (amode < 0 || amode >= 2 * MPI_MODE_SEQUENTIAL || __builtin_popcount((unsigned)access) != 1)
        mpi_fail(rank, MPI_ERR_AMODE,
                 "the mode is not valid: give exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and "
                 "MPI_MODE_RDWR, and join others to it with |");
    if (access == MPI_MODE_RDONLY && amode & (MPI_MODE_CREATE | MPI_MODE_EXCL))
        mpi_fail(rank, MPI_ERR_AMODE,
                 "a file cannot be created with MPI_MODE_RDONLY: give MPI_MODE_RDWR");
    if (access == MPI_MODE_RDWR && amode & MPI_MODE_SEQUENTIAL)
        mpi_fail(rank, MPI_ERR_AMODE,
                 "MPI_MODE_SEQUENTIAL goes one way: give MPI_MODE_RDONLY or MPI_MODE_WRONLY");
}

/* Returns an errno. */
static int open_on_host(SharedFile *shared, int amode)
{
    int flags = amode & MPI_MODE_RDONLY ? O_RDONLY : amode & MPI_MODE_WRONLY ? O_WRONLY : O_RDWR;
    if (amode & MPI_MODE_CREATE)
        flags |= amode & MPI_MODE_EXCL ? O_CREAT | O_EXCL : O_CREAT;
    struct stat status;
    /* Without O_NONBLOCK, a named pipe would stop all ranks here. */
    shared->descriptor = open(shared->name, flags | O_CLOEXEC | O_NONBLOCK, 0666);
    if (shared->descriptor < 0 || fstat(shared->descriptor, &status) < 0)
        return errno;
    shared->pointer = amode & MPI_MODE_APPEND ? status.st_size : 0;
    return S_ISDIR(status.st_mode) ? EISDIR : 0;
}

static void clear_shared(void *state)
{
    SharedFile *shared = state;
    if (shared->descriptor >= 0)
        close(shared->descriptor);
    g_free(shared->name);
    g_free(shared->values);
}

/* Ranks may spell its name in different ways. */
static bool is_name_of(const SharedFile *shared, const char *name)
{
    struct stat named, opened;
    return g_str_equal(name, shared->name) ||
           (stat(name, &named) == 0 && fstat(shared->descriptor, &opened) == 0 &&
            named.st_dev == opened.st_dev && named.st_ino == opened.st_ino);
}

/* Fails on all ranks or on none. */
static File open_together(Rank *rank, Communicator *parent, const char *name, int amode)
{
    Communicator *communicator = mpi_duplicate(rank, parent);
    SharedFile *shared = mpi_shared_state(rank, communicator, sizeof *shared, clear_shared);
    if (!shared->name) {
        shared->name = g_strdup(name);
        shared->values = g_new(uint64_t, (gsize)communicator->group.size);
        shared->host_error = open_on_host(shared, amode);
    }
    File file = {.communicator = communicator,
                 .shared = shared,
                 .site = rank->site,
                 .amode = amode,
                 .pointer = shared->pointer};
    mpi_meet(rank, &file, (uint64_t)amode << 1 | is_name_of(shared, name));

    int dissenter = shared->dissenter, host_error = shared->host_error;
    if (dissenter > 0 || host_error)
        mpi_release_communicator(rank, communicator);
    if (dissenter > 0)
        mpi_fail(rank, MPI_ERR_NOT_SAME,
                 "ranks 0 and %d gave different files or modes: make them agree, or open a file "
                 "of each rank's own on MPI_COMM_SELF",
                 dissenter);
    if (host_error && rank->run->options.journal) /* trying is no misuse, so a check may pass */
        mpi_omit_warning(rank);
    mpi_check_host(rank, host_error, "open", name);
    return file;
}

int MPI_File_open(MPI_Comm comm, const char *name, int amode, MPI_Info info, MPI_File *file)
{
    BEGIN_FILE_CALL(rank);
    REQUIRE(file);
    *file = MPI_FILE_NULL;
    REQUIRE(name);
    check_amode(rank, amode);
    mpi_check_info(rank, info);
    Communicator *parent = mpi_intracommunicator(rank, comm);
    rank->on_error = mpi_on_file_error(rank);
    mpi_begin_communication(rank);

    File opened = open_together(rank, parent, name, amode);
    File *made = mpi_object_new(rank, OPEN_FILE, sizeof *made);
    opened.object = made->object;
    opened.on_error = (OnError){rank->on_error.handler, made->object.handle};
    opened.view = mpi_first_view(rank);
    *made = opened;
    *file = made->object.handle;
    mpi_set_hints(rank, *file, info);
    return mpi_end_call(rank);
}

/* ---- Closing and deleting ---- */

int MPI_File_close(MPI_File *file)
{
    BEGIN_FILE_CALL(rank);
    REQUIRE(file);
    File *own = mpi_file_for_all(rank, *file);
    SharedFile *shared = own->shared;
    mpi_warn_of_accesses(rank, own);
    if (mpi_meet(rank, own, 0)) {
        shared->host_error = error_of(close(shared->descriptor));
        shared->descriptor = -1;
        if (own->amode & MPI_MODE_DELETE_ON_CLOSE)
            unlink(shared->name); /* it may be gone already */
    }
    int host_error = shared->host_error;
    char name[PATH_MAX];
    g_strlcpy(name, shared->name, sizeof name);
    mpi_clear_view(rank, &own->view);
    mpi_release_communicator(rank, own->communicator);
    mpi_forget_object(rank, *file);
    mpi_object_free(rank, &own->object);
    *file = MPI_FILE_NULL;
    mpi_check_host(rank, host_error, "close", name);
    return mpi_end_call(rank);
}

int MPI_File_delete(const char *name, MPI_Info info)
{
    BEGIN_FILE_CALL(rank);
    REQUIRE(name);
    mpi_check_info(rank, info);
    mpi_begin_communication(rank);
    int host_error = error_of(unlink(name));
    if (host_error == ENOENT) /* it is the usual way to start with an empty file */
        mpi_omit_warning(rank);
    mpi_check_host(rank, host_error, "delete", name);
    return mpi_end_call(rank);
}

void mpi_warn_of_files(const Rank *rank)
{
    const HandleTable *table = &rank->tables[OPEN_FILE];
    for (int i = 0; i < table->count; i++) {
        const File *file = (const File *)table->slots[i];
        if (file->object.named)
            mpi_warn(rank->run, file->site, "rank %d never closed %s: call MPI_File_close",
                     mpi_world(rank)->rank, file->shared->name);
    }
}

/* ---- Sizes ---- */

MPI_Offset mpi_file_size(Rank *rank, const File *file)
{
    struct stat status = {0};
    mpi_check_host(rank, error_of(fstat(file->shared->descriptor, &status)), "measure",
                   file->shared->name);
    return status.st_size;
}

int MPI_File_get_size(MPI_File file, MPI_Offset *size)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(size);
    mpi_begin_communication(rank);
    *size = mpi_file_size(rank, own);
    return mpi_end_call(rank);
}

static int resize(Rank *rank, MPI_File handle, MPI_Offset size, bool may_shrink)
{
    File *file = mpi_file_for_all(rank, handle);
    SharedFile *shared = file->shared;
    mpi_check_access(rank, file, true);
    mpi_check_not_sequential(rank, file);
    if (size < 0)
        mpi_fail(rank, MPI_ERR_ARG, "the size %lld is negative: compute it as an MPI_Offset", size);
    mpi_warn_of_accesses(rank, file);
    if (mpi_agree(rank, file, (uint64_t)size, "sizes")) {
        bool changes = may_shrink || size > mpi_file_size(rank, file);
        shared->host_error = changes ? error_of(ftruncate(shared->descriptor, size)) : 0;
    }
    mpi_check_host(rank, shared->host_error, "resize", shared->name);
    return mpi_end_call(rank);
}

int MPI_File_set_size(MPI_File file, MPI_Offset size)
{
    BEGIN_FILE_CALL(rank);
    return resize(rank, file, size, true);
}

int MPI_File_preallocate(MPI_File file, MPI_Offset size)
{
    BEGIN_FILE_CALL(rank);
    return resize(rank, file, size, false);
}

/* ---- Other properties ---- */

int MPI_File_get_group(MPI_File file, MPI_Group *group)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(group);
    *group = mpi_hand_out_group(rank, &own->communicator->group);
    return MPI_SUCCESS;
}

int MPI_File_get_amode(MPI_File file, int *amode)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(amode);
    *amode = own->amode;
    return MPI_SUCCESS;
}

int MPI_File_set_info(MPI_File file, MPI_Info info)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file_for_all(rank, file);
    mpi_set_hints(rank, file, info);
    mpi_synchronize(rank, own->communicator, NULL);
    return mpi_end_call(rank);
}

int MPI_File_get_info(MPI_File file, MPI_Info *info)
{
    BEGIN_FILE_CALL(rank);
    mpi_file(rank, file);
    REQUIRE(info);
    *info = mpi_get_hints(rank, file);
    return MPI_SUCCESS;
}

/* ---- Consistency, which one descriptor for all ranks gives in any case ---- */

int MPI_File_set_atomicity(MPI_File file, int flag)
{
    BEGIN_FILE_CALL(rank);
    File *own = mpi_file_for_all(rank, file);
    mpi_agree(rank, own, flag != 0, "flags");
    own->is_atomic = flag != 0;
    return mpi_end_call(rank);
}

int MPI_File_get_atomicity(MPI_File file, int *flag)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file(rank, file);
    REQUIRE(flag);
    *flag = own->is_atomic;
    return MPI_SUCCESS;
}

int MPI_File_sync(MPI_File file)
{
    BEGIN_FILE_CALL(rank);
    const File *own = mpi_file_for_all(rank, file);
    mpi_warn_of_accesses(rank, own);
    mpi_synchronize(rank, own->communicator, NULL);
    return mpi_end_call(rank);
}
