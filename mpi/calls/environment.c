/* Starting, ending and clocks. */
#include "mpi/calls/request.h"
#include "mpi/objects/objects.h"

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
    int result = initialize(__func__);
    mpi_running->thread_level = *provided;
    return result;
}

int MPI_Query_thread(int *provided)
{
    BEGIN_CALL(rank);
    REQUIRE(provided);
    *provided = rank->thread_level;
    return MPI_SUCCESS;
}

int MPI_Is_thread_main(int *flag)
{
    REQUIRE(flag);
    *flag = mpi_is_main_thread(mpi_running);
    return MPI_SUCCESS;
}

int MPI_Initialized(int *flag)
{
    REQUIRE(flag);
    *flag = mpi_enter_at_any_time(__func__)->lifecycle != BEFORE_INIT;
    return MPI_SUCCESS;
}

int MPI_Finalize(void)
{
    BEGIN_CALL(rank);
    mpi_forget_object(rank, MPI_COMM_SELF);
    mpi_forget_object(rank, MPI_COMM_WORLD);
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
    *length = (int)g_strlcpy(version, PACKAGE_STRING, MPI_MAX_LIBRARY_VERSION_STRING);
    return MPI_SUCCESS;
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
