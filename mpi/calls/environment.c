/* Starting, ending, clocks and errors. */
#include "mpi/calls/request.h"

#include <string.h>

/* ---- Starting and ending ---- */

static int initialize(const char *call)
{
    Rank *rank = mpi_enter_at_any_time(call);
    if (rank->lifecycle != BEFORE_INIT)
        mpi_fail(rank, MPI_ERR_OTHER, "MPI has been initialized before: call this only once");
    rank->lifecycle = INITIALIZED;
    return MPI_SUCCESS;
}

int MPI_Init(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    return initialize(__func__);
}

int MPI_Init_thread(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv, int required,
                    int *provided)
{
    REQUIRE(provided);
    *provided = MIN(required, MPI_THREAD_FUNNELED);
    return initialize(__func__);
}

int MPI_Initialized(int *flag)
{
    REQUIRE(flag);
    *flag = mpi_enter_at_any_time(__func__)->lifecycle != BEFORE_INIT;
    return MPI_SUCCESS;
}

int MPI_Finalize(void)
{
    Rank *rank = mpi_enter(__func__);
    mpi_begin_communication(rank);
    rank->lifecycle = FINALIZED;
    mpi_warn_of_requests(rank);
    psim_meet(mpi_world(rank));
    mpi_resume(rank);
    return MPI_SUCCESS;
}

int MPI_Finalized(int *flag)
{
    REQUIRE(flag);
    *flag = mpi_enter_at_any_time(__func__)->lifecycle == FINALIZED;
    return MPI_SUCCESS;
}

int MPI_Abort(G_GNUC_UNUSED MPI_Comm comm, int code)
{
    Rank *rank = mpi_enter_at_any_time(__func__);
    mpi_fail(rank, MPI_ERR_OTHER, "the program gave up with code %d", code);
}

/* ---- Looking around ---- */

static int give_text(char *to, int *length, const char *text)
{
    *length = (int)strlen(text);
    memcpy(to, text, (size_t)*length + 1);
    return MPI_SUCCESS;
}

int MPI_Get_processor_name(char *name, int *length)
{
    REQUIRE(name);
    REQUIRE(length);
    const PsimGroup *world = mpi_running ? mpi_world(mpi_running) : NULL;
    *length = g_snprintf(name, MPI_MAX_PROCESSOR_NAME, "node%d",
                         world ? psim_locate(psim_machine(world), world->rank).node : 0);
    return MPI_SUCCESS;
}

int MPI_Get_version(int *version, int *subversion)
{
    REQUIRE(version);
    REQUIRE(subversion);
    *version = MPI_VERSION;
    *subversion = MPI_SUBVERSION;
    return MPI_SUCCESS;
}

int MPI_Get_library_version(char *version, int *length)
{
    REQUIRE(version);
    REQUIRE(length);
    return give_text(version, length, PACKAGE_STRING);
}

double MPI_Wtime(void)
{
    Rank *rank = mpi_running;
    if (!rank)
        return 0;
    rank->last_wtime = mpi_read_clock(rank);
    if (rank->wtime_calls++ == 0)
        rank->first_wtime = rank->last_wtime;
    return (double)rank->last_wtime / (double)PSIM_SECOND;
}

double MPI_Wtick(void)
{
    return 1 / (double)PSIM_SECOND;
}

/* ---- Errors: a code is its own class ---- */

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
};

int MPI_Error_class(int code, int *error_class)
{
    REQUIRE(error_class);
    *error_class = code >= 0 && code <= MPI_ERR_LASTCODE ? code : MPI_ERR_UNKNOWN;
    return MPI_SUCCESS;
}

int MPI_Error_string(int code, char *text, int *length)
{
    REQUIRE(text);
    REQUIRE(length);
    MPI_Error_class(code, &code);
    return give_text(text, length, error_texts[code]);
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler)
{
    BEGIN_CALL(rank);
    Communicator *communicator = mpi_communicator(rank, comm);
    if (handler != MPI_ERRORS_ARE_FATAL && handler != MPI_ERRORS_RETURN)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the handler must be MPI_ERRORS_ARE_FATAL or MPI_ERRORS_RETURN");
    if (!rank->error_return)
        rank->error_return = mpi_alloc(rank, 1, sizeof(sigjmp_buf));
    communicator->returns_errors = handler == MPI_ERRORS_RETURN;
    return MPI_SUCCESS;
}

int MPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler)
{
    return MPI_Comm_set_errhandler(comm, handler);
}
