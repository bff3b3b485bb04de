/* The standard has MPI_Pcontrol do nothing. It is for a profiler to define its own. */
#include "mpi/rank/call.h"

int MPI_Pcontrol(G_GNUC_UNUSED int level, ...)
{
    return MPI_SUCCESS;
}
