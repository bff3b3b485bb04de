/* Packing for programs. */
#include "mpi/types/buffer.h"

/* Moves the position past a buffer's bytes, and returns where it was. */
static char *advance(Rank *rank, const void *packed, int size, int *position, Buffer buffer)
{
    size_t bytes = mpi_buffer_bytes(buffer);
    if (*position < 0 || *position > size || bytes > (size_t)(size - *position))
        mpi_fail(rank, MPI_ERR_TRUNCATE,
                 "%zu bytes from position %d pass the end of the %d packed: check the size, and "
                 "start the position at 0",
                 bytes, *position, size);
    char *place = mpi_address((uintptr_t)packed, *position);
    *position += (int)bytes;
    return place;
}

int MPI_Pack(const void *in, int count, MPI_Datatype type, void *packed, int size, int *position,
             MPI_Comm comm)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    mpi_communicator(rank, comm);
    Buffer buffer = mpi_buffer(rank, in, count, type);
    mpi_pack(&buffer, advance(rank, packed, size, position, buffer));
    return MPI_SUCCESS;
}

int MPI_Unpack(const void *packed, int size, int *position, void *out, int count, MPI_Datatype type,
               MPI_Comm comm)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    mpi_communicator(rank, comm);
    Buffer buffer = mpi_buffer(rank, out, count, type);
    mpi_unpack(&buffer, advance(rank, packed, size, position, buffer), mpi_buffer_bytes(buffer));
    return MPI_SUCCESS;
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    mpi_communicator(rank, comm);
    uint64_t bytes = psim_multiply_counts(mpi_count(rank, count), mpi_datatype(rank, type)->size);
    *size = bytes <= INT_MAX ? (int)bytes : MPI_UNDEFINED;
    return MPI_SUCCESS;
}
