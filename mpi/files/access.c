/* The calls that read and write: blocking, non-blocking and split, in every manner. */
#include "mpi/files/file.h"
#include "mpi/objects/objects.h"

typedef struct {
    unsigned manner;
    MPI_File file;
    MPI_Offset offset;
    const void *data;
    int count;
    MPI_Datatype type;
} Access;

/* An access whose data have been moved. */
typedef struct {
    File *file;
    Buffer buffer;
    Moved moved;
} Done;

static Done perform(Rank *rank, Access access)
{
    File *file =
        access.manner & ALL ? mpi_file_for_all(rank, access.file) : mpi_file(rank, access.file);
    mpi_begin_communication(rank);
    Buffer buffer = mpi_buffer(rank, access.data, access.count, access.type);
    return (Done){file, buffer, mpi_transfer(rank, file, access.manner, access.offset, buffer)};
}

static int conclude(Rank *rank, Access access, Done done)
{
    mpi_check_host(rank, done.moved.host_error, access.manner & WRITE ? "write" : "read",
                   done.file->shared->name);
    return mpi_end_call(rank);
}

static void set_status(MPI_Status *status, size_t bytes)
{
    mpi_set_status(status,
                   &(PsimStatus){.source = MPI_ANY_SOURCE, .tag = MPI_ANY_TAG, .bytes = bytes});
}

static int blocking(Rank *rank, Access access, MPI_Status *status)
{
    Done done = perform(rank, access);
    if ((access.manner & ORDERED) == ALL) /* an ordered one has met the others already */
        mpi_synchronize(rank, done.file->communicator, NULL);
    set_status(status, done.moved.bytes);
    return conclude(rank, access, done);
}

/* ---- Requests: a barrier's, or one that is complete, with the count added as it ends ---- */

typedef struct {
    RequestClass class;
    const RequestClass *inner_class;
    void *inner_state;
    Done done;
    uint64_t checksum;
} PendingAccess;

static uint64_t checksum_of(const Rank *rank, const Done *done)
{
    return rank->run->options.journal ? mpi_checksum(rank, &done->buffer) : 0;
}

static int end_access(Rank *rank, Request *request, MPI_Status *status, bool waited)
{
    PendingAccess *access = request->state;
    request->class = access->inner_class;
    request->state = access->inner_state;
    int error = request->class->end(rank, request, status, waited);
    set_status(status, access->done.moved.bytes);
    mpi_check_unchanged(rank, access->checksum, checksum_of(rank, &access->done), request->call,
                        request->site);
    mpi_release_type(rank, access->done.buffer.type);
    mpi_free(rank, access);
    return error;
}

static int nonblocking(Rank *rank, Access access, MPI_Request *request)
{
    mpi_file(rank, access.file);
    REQUIRE_IN_CALL(rank, request);
    *request = MPI_REQUEST_NULL; /* programs wait for it without a look at the result */
    Done done = perform(rank, access);
    if (access.manner & ALL)
        mpi_synchronize(rank, done.file->communicator, request);
    else
        *request = mpi_hand_out_result(rank, EMPTY_STATUS);

    Request *made = mpi_object(rank, REQUEST, *request);
    PendingAccess *pending = mpi_alloc(rank, 1, sizeof *pending);
    *pending =
        (PendingAccess){*made->class, made->class, made->state, done, checksum_of(rank, &done)};
    pending->class.end = end_access;
    made->class = &pending->class;
    made->state = pending;
    mpi_hold_type(done.buffer.type);
    return conclude(rank, access, done);
}

void mpi_warn_of_accesses(Rank *rank, const File *file)
{
    const HandleTable *table = &rank->tables[REQUEST];
    for (int i = 0; i < table->count; i++) {
        const Request *request = (const Request *)table->slots[i];
        if (request->object.named && request->pending && request->kind == OTHER_REQUEST &&
            request->class->end == end_access &&
            ((PendingAccess *)request->state)->done.file == file)
            mpi_warn(rank->run, rank->site,
                     "rank %d calls %s while its %s (%s) is pending: wait for that first",
                     mpi_world(rank)->rank, rank->call, request->call, request->site);
    }
}

/* ---- Split collectives ---- */

/* The standard lets the first half of a split collective do all of the work. */
static int begin_split(Rank *rank, Access access)
{
    MPI_Status status;
    blocking(rank, access, &status);
    File *file = mpi_file(rank, access.file);
    file->split.call = rank->call;
    file->split.manner = access.manner;
    file->split.bytes = status.psim_bytes;
    return MPI_SUCCESS;
}

static int end_split(Rank *rank, unsigned manner, MPI_File handle, MPI_Status *status)
{
    File *file = mpi_file(rank, handle);
    if (!file->split.call || file->split.manner != manner)
        mpi_fail(rank, MPI_ERR_IO, "%s is under way on %s: pair each _end with its own _begin",
                 file->split.call ? file->split.call : "nothing", file->shared->name);
    file->split.call = NULL;
    set_status(status, file->split.bytes);
    return MPI_SUCCESS;
}

/* ---- At explicit offsets ---- */

int MPI_File_read_at(MPI_File file, MPI_Offset offset, void *data, int count, MPI_Datatype type,
                     MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ | AT, file, offset, data, count, type}, status);
}

int MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *data, int count,
                      MPI_Datatype type, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE | AT, file, offset, data, count, type}, status);
}

int MPI_File_iread_at(MPI_File file, MPI_Offset offset, void *data, int count, MPI_Datatype type,
                      MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){READ | AT, file, offset, data, count, type}, request);
}

int MPI_File_iwrite_at(MPI_File file, MPI_Offset offset, const void *data, int count,
                       MPI_Datatype type, MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){WRITE | AT, file, offset, data, count, type}, request);
}

int MPI_File_read_at_all(MPI_File file, MPI_Offset offset, void *data, int count, MPI_Datatype type,
                         MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ | AT | ALL, file, offset, data, count, type}, status);
}

int MPI_File_write_at_all(MPI_File file, MPI_Offset offset, const void *data, int count,
                          MPI_Datatype type, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE | AT | ALL, file, offset, data, count, type}, status);
}

int MPI_File_iread_at_all(MPI_File file, MPI_Offset offset, void *data, int count,
                          MPI_Datatype type, MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){READ | AT | ALL, file, offset, data, count, type}, request);
}

int MPI_File_iwrite_at_all(MPI_File file, MPI_Offset offset, const void *data, int count,
                           MPI_Datatype type, MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){WRITE | AT | ALL, file, offset, data, count, type}, request);
}

int MPI_File_read_at_all_begin(MPI_File file, MPI_Offset offset, void *data, int count,
                               MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){READ | AT | ALL, file, offset, data, count, type});
}

int MPI_File_write_at_all_begin(MPI_File file, MPI_Offset offset, const void *data, int count,
                                MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){WRITE | AT | ALL, file, offset, data, count, type});
}

int MPI_File_read_at_all_end(MPI_File file, G_GNUC_UNUSED void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, READ | AT | ALL, file, status);
}

int MPI_File_write_at_all_end(MPI_File file, G_GNUC_UNUSED const void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, WRITE | AT | ALL, file, status);
}

/* ---- By the rank's own pointer ---- */

int MPI_File_read(MPI_File file, void *data, int count, MPI_Datatype type, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ, file, 0, data, count, type}, status);
}

int MPI_File_write(MPI_File file, const void *data, int count, MPI_Datatype type,
                   MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE, file, 0, data, count, type}, status);
}

int MPI_File_iread(MPI_File file, void *data, int count, MPI_Datatype type, MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){READ, file, 0, data, count, type}, request);
}

int MPI_File_iwrite(MPI_File file, const void *data, int count, MPI_Datatype type,
                    MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){WRITE, file, 0, data, count, type}, request);
}

int MPI_File_read_all(MPI_File file, void *data, int count, MPI_Datatype type, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ | ALL, file, 0, data, count, type}, status);
}

int MPI_File_write_all(MPI_File file, const void *data, int count, MPI_Datatype type,
                       MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE | ALL, file, 0, data, count, type}, status);
}

int MPI_File_iread_all(MPI_File file, void *data, int count, MPI_Datatype type,
                       MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){READ | ALL, file, 0, data, count, type}, request);
}

int MPI_File_iwrite_all(MPI_File file, const void *data, int count, MPI_Datatype type,
                        MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){WRITE | ALL, file, 0, data, count, type}, request);
}

int MPI_File_read_all_begin(MPI_File file, void *data, int count, MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){READ | ALL, file, 0, data, count, type});
}

int MPI_File_write_all_begin(MPI_File file, const void *data, int count, MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){WRITE | ALL, file, 0, data, count, type});
}

int MPI_File_read_all_end(MPI_File file, G_GNUC_UNUSED void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, READ | ALL, file, status);
}

int MPI_File_write_all_end(MPI_File file, G_GNUC_UNUSED const void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, WRITE | ALL, file, status);
}

/* ---- By the shared pointer ---- */

int MPI_File_read_shared(MPI_File file, void *data, int count, MPI_Datatype type,
                         MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ | SHARED, file, 0, data, count, type}, status);
}

int MPI_File_write_shared(MPI_File file, const void *data, int count, MPI_Datatype type,
                          MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE | SHARED, file, 0, data, count, type}, status);
}

int MPI_File_iread_shared(MPI_File file, void *data, int count, MPI_Datatype type,
                          MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){READ | SHARED, file, 0, data, count, type}, request);
}

int MPI_File_iwrite_shared(MPI_File file, const void *data, int count, MPI_Datatype type,
                           MPI_Request *request)
{
    BEGIN_FILE_CALL(rank);
    return nonblocking(rank, (Access){WRITE | SHARED, file, 0, data, count, type}, request);
}

int MPI_File_read_ordered(MPI_File file, void *data, int count, MPI_Datatype type,
                          MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){READ | ORDERED, file, 0, data, count, type}, status);
}

int MPI_File_write_ordered(MPI_File file, const void *data, int count, MPI_Datatype type,
                           MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return blocking(rank, (Access){WRITE | ORDERED, file, 0, data, count, type}, status);
}

int MPI_File_read_ordered_begin(MPI_File file, void *data, int count, MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){READ | ORDERED, file, 0, data, count, type});
}

int MPI_File_write_ordered_begin(MPI_File file, const void *data, int count, MPI_Datatype type)
{
    BEGIN_FILE_CALL(rank);
    return begin_split(rank, (Access){WRITE | ORDERED, file, 0, data, count, type});
}

int MPI_File_read_ordered_end(MPI_File file, G_GNUC_UNUSED void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, READ | ORDERED, file, status);
}

int MPI_File_write_ordered_end(MPI_File file, G_GNUC_UNUSED const void *data, MPI_Status *status)
{
    BEGIN_FILE_CALL(rank);
    return end_split(rank, WRITE | ORDERED, file, status);
}
