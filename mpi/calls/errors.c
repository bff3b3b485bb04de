#include "mpi/calls/errors.h"

#include <string.h>

/* ---- Codes: a predefined one is its own class, and the program's follow those ---- */

#define ERROR_TEXT(name, meaning) [name] = #name ": " meaning

static const char *const error_texts[] = {
    ERROR_TEXT(MPI_SUCCESS, "no errors"),
    ERROR_TEXT(MPI_ERR_BUFFER, "invalid buffer"),
    ERROR_TEXT(MPI_ERR_COUNT, "invalid count"),
    ERROR_TEXT(MPI_ERR_TYPE, "invalid datatype"),
    ERROR_TEXT(MPI_ERR_TAG, "invalid tag"),
    ERROR_TEXT(MPI_ERR_COMM, "invalid communicator"),
    ERROR_TEXT(MPI_ERR_RANK, "invalid rank"),
    ERROR_TEXT(MPI_ERR_REQUEST, "invalid request"),
    ERROR_TEXT(MPI_ERR_ROOT, "invalid root"),
    ERROR_TEXT(MPI_ERR_GROUP, "invalid group"),
    ERROR_TEXT(MPI_ERR_OP, "invalid operator"),
    ERROR_TEXT(MPI_ERR_TOPOLOGY, "invalid topology"),
    ERROR_TEXT(MPI_ERR_DIMS, "invalid dimensions"),
    ERROR_TEXT(MPI_ERR_ARG, "invalid argument"),
    ERROR_TEXT(MPI_ERR_UNKNOWN, "unknown error"),
    ERROR_TEXT(MPI_ERR_TRUNCATE, "message truncated"),
    ERROR_TEXT(MPI_ERR_OTHER, "an error of no other class"),
    ERROR_TEXT(MPI_ERR_INTERN, "internal error"),
    ERROR_TEXT(MPI_ERR_IN_STATUS, "the error is in a status"),
    ERROR_TEXT(MPI_ERR_PENDING, "request still under way"),
    ERROR_TEXT(MPI_ERR_INFO, "invalid info object"),
    ERROR_TEXT(MPI_ERR_INFO_KEY, "key too long"),
    ERROR_TEXT(MPI_ERR_INFO_NOKEY, "no such key"),
    ERROR_TEXT(MPI_ERR_INFO_VALUE, "value too long"),
    ERROR_TEXT(MPI_ERR_KEYVAL, "invalid key value"),
    ERROR_TEXT(MPI_ERR_NO_MEM, "out of memory"),
    ERROR_TEXT(MPI_ERR_BASE, "invalid base address"),
    ERROR_TEXT(MPI_ERR_WIN, "invalid window"),
    ERROR_TEXT(MPI_ERR_SIZE, "invalid size"),
    ERROR_TEXT(MPI_ERR_DISP, "invalid displacement"),
    ERROR_TEXT(MPI_ERR_LOCKTYPE, "invalid kind of lock"),
    ERROR_TEXT(MPI_ERR_ASSERT, "invalid assertion"),
    ERROR_TEXT(MPI_ERR_RMA_CONFLICT, "conflicting accesses to a window"),
    ERROR_TEXT(MPI_ERR_RMA_SYNC, "wrong synchronisation of a window"),
    ERROR_TEXT(MPI_ERR_RMA_RANGE, "access outside a window"),
    ERROR_TEXT(MPI_ERR_RMA_ATTACH, "memory cannot be attached"),
    ERROR_TEXT(MPI_ERR_RMA_SHARED, "memory cannot be shared"),
    ERROR_TEXT(MPI_ERR_RMA_FLAVOR, "wrong kind of window"),
    ERROR_TEXT(MPI_ERR_FILE, "invalid file"),
    ERROR_TEXT(MPI_ERR_NOT_SAME, "ranks gave different arguments"),
    ERROR_TEXT(MPI_ERR_AMODE, "invalid access mode"),
    ERROR_TEXT(MPI_ERR_UNSUPPORTED_DATAREP, "unknown data representation"),
    ERROR_TEXT(MPI_ERR_UNSUPPORTED_OPERATION, "the file does not allow this"),
    ERROR_TEXT(MPI_ERR_NO_SUCH_FILE, "no such file"),
    ERROR_TEXT(MPI_ERR_FILE_EXISTS, "the file exists"),
    ERROR_TEXT(MPI_ERR_BAD_FILE, "invalid file name"),
    ERROR_TEXT(MPI_ERR_ACCESS, "permission denied"),
    ERROR_TEXT(MPI_ERR_NO_SPACE, "no space left"),
    ERROR_TEXT(MPI_ERR_QUOTA, "quota exceeded"),
    ERROR_TEXT(MPI_ERR_READ_ONLY, "the file is read-only"),
    ERROR_TEXT(MPI_ERR_FILE_IN_USE, "the file is in use"),
    ERROR_TEXT(MPI_ERR_DUP_DATAREP, "the data representation exists"),
    ERROR_TEXT(MPI_ERR_CONVERSION, "conversion failed"),
    ERROR_TEXT(MPI_ERR_IO, "input or output failed"),
    ERROR_TEXT(MPI_ERR_NAME, "unknown service name"),
    ERROR_TEXT(MPI_ERR_PORT, "invalid port"),
    ERROR_TEXT(MPI_ERR_SERVICE, "invalid service"),
    ERROR_TEXT(MPI_ERR_SPAWN, "spawning failed"),
    ERROR_TEXT(MPI_ERR_LASTCODE, "the last predefined code"),
};

typedef struct {
    int error_class;
    char text[MPI_MAX_ERROR_STRING];
} OwnError;

/* NULL unless the program has added it. */
static OwnError *own_error(const Rank *rank, int code)
{
    bool is_own = rank && code > MPI_ERR_LASTCODE && code <= mpi_last_error_code(rank);
    return is_own ? (OwnError *)rank->own_errors.data + (code - MPI_ERR_LASTCODE - 1) : NULL;
}

static int class_of(const Rank *rank, int code)
{
    const OwnError *own = own_error(rank, code);
    if (own)
        return own->error_class;
    return code >= 0 && code <= MPI_ERR_LASTCODE ? code : MPI_ERR_UNKNOWN;
}

const char *mpi_error_text(const Rank *rank, int code)
{
    const OwnError *own = own_error(rank, code);
    return own ? own->text : error_texts[class_of(rank, code)];
}

int MPI_Error_class(int code, int *error_class)
{
    REQUIRE(error_class);
    *error_class = class_of(mpi_running, code);
    return MPI_SUCCESS;
}

int MPI_Error_string(int code, char *text, int *length)
{
    REQUIRE(text);
    REQUIRE(length);
    *length = (int)g_strlcpy(text, mpi_error_text(mpi_running, code), MPI_MAX_ERROR_STRING);
    return MPI_SUCCESS;
}

static int add_error(Rank *rank, int error_class)
{
    PsimVector *own = &rank->own_errors;
    if (!own->data)
        *own = psim_alloc(mpi_world(rank), 0, sizeof(OwnError));
    psim_resize(mpi_world(rank), own, own->count + 1);
    *own_error(rank, mpi_last_error_code(rank)) = (OwnError){.error_class = error_class};
    return mpi_last_error_code(rank);
}

int MPI_Add_error_class(int *error_class)
{
    BEGIN_CALL(rank);
    REQUIRE(error_class);
    *error_class = add_error(rank, mpi_last_error_code(rank) + 1);
    return MPI_SUCCESS;
}

int MPI_Add_error_code(int error_class, int *code)
{
    BEGIN_CALL(rank);
    REQUIRE(code);
    if (class_of(rank, error_class) != error_class)
        mpi_fail(rank, MPI_ERR_ARG, "%d is no error class: make one with MPI_Add_error_class",
                 error_class);
    *code = add_error(rank, error_class);
    return MPI_SUCCESS;
}

int MPI_Add_error_string(int code, const char *text)
{
    BEGIN_CALL(rank);
    REQUIRE(text);
    OwnError *own = own_error(rank, code);
    if (!own)
        mpi_fail(rank, MPI_ERR_ARG,
                 "%d is not a code of the program's own: make one with MPI_Add_error_code", code);
    if (strlen(text) >= sizeof own->text)
        mpi_fail(rank, MPI_ERR_ARG, "the text is too long: keep it below MPI_MAX_ERROR_STRING");
    g_strlcpy(own->text, text, sizeof own->text);
    return MPI_SUCCESS;
}

/* ---- Handlers ---- */

/* A function has one, which lasts as long as the run, so none counts its users. */
int mpi_create_errhandler(Rank *rank, MPI_Comm_errhandler_function *function, MPI_Errhandler *made)
{
    if (!function || !made)
        mpi_fail(rank, MPI_ERR_ARG,
                 "an argument is null: pass a function and a variable's address");
    const HandleTable *table = &rank->tables[ERROR_HANDLER];
    ErrorHandler *handler = NULL;
    for (int i = 0; i < table->count; i++)
        if (((ErrorHandler *)table->slots[i])->function == function)
            handler = (ErrorHandler *)table->slots[i];
    if (!handler)
        handler = mpi_object_new(rank, ERROR_HANDLER, sizeof *handler);
    handler->function = function;
    *made = handler->object.handle;
    return MPI_SUCCESS;
}

static void check_handler(Rank *rank, MPI_Errhandler handler)
{
    if (handler != MPI_ERRORS_ARE_FATAL && handler != MPI_ERRORS_RETURN)
        mpi_object(rank, ERROR_HANDLER, handler);
}

int mpi_set_errhandler(Rank *rank, OnError *on_error, MPI_Errhandler handler)
{
    check_handler(rank, handler);
    mpi_allow_returning(rank);
    on_error->handler = handler == MPI_ERRORS_ARE_FATAL ? 0 : handler;
    return MPI_SUCCESS;
}

int mpi_get_errhandler(OnError on_error, MPI_Errhandler *handler)
{
    *handler = on_error.handler ? on_error.handler : MPI_ERRORS_ARE_FATAL;
    return MPI_SUCCESS;
}

int mpi_call_errhandler(Rank *rank, int code)
{
    if (!rank->on_error.handler)
        mpi_fail(rank, code, "the program raised error %d: %s", code, mpi_error_text(rank, code));
    mpi_return_error(rank, code);
    return MPI_SUCCESS;
}

int MPI_Errhandler_free(MPI_Errhandler *handler)
{
    BEGIN_CALL(rank);
    REQUIRE(handler);
    check_handler(rank, *handler);
    *handler = MPI_ERRHANDLER_NULL;
    return MPI_SUCCESS;
}

/* ---- Those of communicators ---- */

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *made)
{
    BEGIN_CALL(rank);
    return mpi_create_errhandler(rank, function, made);
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler)
{
    BEGIN_CALL(rank);
    return mpi_set_errhandler(rank, &mpi_communicator(rank, comm)->on_error, handler);
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *handler)
{
    BEGIN_CALL(rank);
    OnError on_error = mpi_communicator(rank, comm)->on_error;
    REQUIRE(handler);
    return mpi_get_errhandler(on_error, handler);
}

int MPI_Comm_call_errhandler(MPI_Comm comm, int code)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    return mpi_call_errhandler(rank, code);
}

int MPI_Errhandler_create(MPI_Handler_function *function, MPI_Errhandler *made)
{
    return MPI_Comm_create_errhandler(function, made);
}

int MPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler)
{
    return MPI_Comm_set_errhandler(comm, handler);
}

int MPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler *handler)
{
    return MPI_Comm_get_errhandler(comm, handler);
}
