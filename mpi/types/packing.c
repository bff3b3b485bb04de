/* Packing for programs. */
#include "mpi/types/external.h"

/* Where so many bytes go that start at a position. */
static char *place_of(Rank *rank, const void *packed, MPI_Aint size, MPI_Aint position,
                      size_t bytes)
{
    if (position < 0 || position > size || bytes > (size_t)(size - position))
        mpi_fail(rank, MPI_ERR_TRUNCATE,
                 "%zu bytes from position %td pass the end of the %td packed: check the size, and "
                 "start the position at 0",
                 bytes, position, size);
    if (!packed && bytes > 0)
        mpi_fail(rank, MPI_ERR_ARG, "the packed buffer is null: allocate it");
    return mpi_address((uintptr_t)packed, position);
}

int MPI_Pack(const void *in, int count, MPI_Datatype type, void *packed, int size, int *position,
             MPI_Comm comm)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    mpi_communicator(rank, comm);
    Buffer buffer = mpi_buffer(rank, in, count, type);
    size_t bytes = mpi_buffer_bytes(buffer);
    mpi_pack(&buffer, place_of(rank, packed, size, *position, bytes));
    *position += (int)bytes;
    return MPI_SUCCESS;
}

int MPI_Unpack(const void *packed, int size, int *position, void *out, int count, MPI_Datatype type,
               MPI_Comm comm)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    mpi_communicator(rank, comm);
    Buffer buffer = mpi_buffer(rank, out, count, type);
    size_t bytes = mpi_buffer_bytes(buffer);
    mpi_unpack(&buffer, place_of(rank, packed, size, *position, bytes), bytes);
    *position += (int)bytes;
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

/* ---- The same in external32 ---- */

static size_t external_size(Rank *rank, const char *datarep, size_t count, const Datatype *type)
{
    if (g_strcmp0(datarep, "external32") != 0)
        mpi_fail(rank, MPI_ERR_UNSUPPORTED_DATAREP,
                 "MPI packs in one representation only: give \"external32\"");
    Datatype external = mpi_translate_type(rank, type, mpi_external32, NULL);
    mpi_free(rank, external.pieces);
    return psim_multiply_counts(count, external.size);
}

int MPI_Pack_external(const char *datarep, const void *in, int count, MPI_Datatype type,
                      void *packed, MPI_Aint size, MPI_Aint *position)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    Buffer buffer = mpi_buffer(rank, in, count, type);
    size_t bytes = external_size(rank, datarep, buffer.count, buffer.type);
    mpi_pack_external(rank, &buffer, place_of(rank, packed, size, *position, bytes));
    *position += (MPI_Aint)bytes;
    return MPI_SUCCESS;
}

int MPI_Unpack_external(const char *datarep, const void *packed, MPI_Aint size, MPI_Aint *position,
                        void *out, int count, MPI_Datatype type)
{
    BEGIN_CALL(rank);
    REQUIRE(position);
    Buffer buffer = mpi_buffer(rank, out, count, type);
    size_t bytes = external_size(rank, datarep, buffer.count, buffer.type);
    mpi_unpack_external(rank, &buffer, place_of(rank, packed, size, *position, bytes),
                        mpi_buffer_bytes(buffer));
    *position += (MPI_Aint)bytes;
    return MPI_SUCCESS;
}

int MPI_Pack_external_size(const char *datarep, int count, MPI_Datatype type, MPI_Aint *size)
{
    BEGIN_CALL(rank);
    REQUIRE(size);
    size_t bytes = external_size(rank, datarep, mpi_count(rank, count), mpi_datatype(rank, type));
    *size = bytes <= PTRDIFF_MAX ? (MPI_Aint)bytes : MPI_UNDEFINED;
    return MPI_SUCCESS;
}
