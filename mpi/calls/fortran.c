/* Handles and statuses as Fortran has them. C's are integers already, so nothing changes. */
#include "mpi/rank/call.h"

#include <string.h>

#define CONVERSIONS(kind)                                                                          \
    MPI_Fint MPI_##kind##_c2f(int handle)                                                          \
    {                                                                                              \
        return handle;                                                                             \
    }                                                                                              \
    int MPI_##kind##_f2c(MPI_Fint handle)                                                          \
    {                                                                                              \
        return handle;                                                                             \
    }

CONVERSIONS(Comm)
CONVERSIONS(Errhandler)
CONVERSIONS(File)
CONVERSIONS(Group)
CONVERSIONS(Info)
CONVERSIONS(Message)
CONVERSIONS(Op)
CONVERSIONS(Request)
CONVERSIONS(Type)
CONVERSIONS(Win)

G_STATIC_ASSERT(sizeof(MPI_Status) <= MPI_F_STATUS_SIZE * sizeof(MPI_Fint));

int MPI_Status_c2f(const MPI_Status *status, MPI_Fint *integers)
{
    BEGIN_CALL(rank);
    REQUIRE(status);
    REQUIRE(integers);
    memcpy(integers, status, sizeof *status);
    return MPI_SUCCESS;
}

int MPI_Status_f2c(const MPI_Fint *integers, MPI_Status *status)
{
    BEGIN_CALL(rank);
    REQUIRE(integers);
    REQUIRE(status);
    memcpy(status, integers, sizeof *status);
    return MPI_SUCCESS;
}
