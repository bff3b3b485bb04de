/* The hints, names and attributes of communicators and datatypes. */
#include "mpi/calls/errors.h"
#include "mpi/objects/labels.h"
#include "mpi/types/datatype.h"

/* ---- Communicators ---- */

int MPI_Comm_set_info(MPI_Comm comm, MPI_Info info)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    mpi_set_hints(rank, comm, info);
    return MPI_SUCCESS;
}

int MPI_Comm_get_info(MPI_Comm comm, MPI_Info *made)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    REQUIRE(made);
    *made = mpi_get_hints(rank, comm);
    return MPI_SUCCESS;
}

int MPI_Comm_set_name(MPI_Comm comm, const char *name)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    return mpi_set_name(rank, comm, name);
}

int MPI_Comm_get_name(MPI_Comm comm, char *name, int *length)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    const char *usual = comm == MPI_COMM_WORLD  ? "MPI_COMM_WORLD"
                        : comm == MPI_COMM_SELF ? "MPI_COMM_SELF"
                                                : "";
    return mpi_get_name(rank, comm, usual, name, length);
}

int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *on_copy,
                           MPI_Comm_delete_attr_function *on_delete, int *keyval, void *extra)
{
    BEGIN_CALL(rank);
    return mpi_create_keyval(rank, COMMUNICATOR, on_copy, on_delete, keyval, extra);
}

int MPI_Comm_free_keyval(int *keyval)
{
    BEGIN_CALL(rank);
    return mpi_free_keyval(rank, COMMUNICATOR, keyval);
}

int MPI_Comm_set_attr(MPI_Comm comm, int keyval, void *value)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    return mpi_set_attr(rank, COMMUNICATOR, comm, keyval, value);
}

/* NULL for any other key. The standard puts these on MPI_COMM_WORLD, but libraries ask whichever
 * communicator they were given. */
static const int *predefined_attribute(Rank *rank, int keyval)
{
    static const int constants[] = {
        [MPI_TAG_UB - MPI_TAG_UB] = INT_MAX,    [MPI_HOST - MPI_TAG_UB] = MPI_PROC_NULL,
        [MPI_IO - MPI_TAG_UB] = MPI_ANY_SOURCE, [MPI_WTIME_IS_GLOBAL - MPI_TAG_UB] = true,
        [MPI_APPNUM - MPI_TAG_UB] = 0,
    };
    if (keyval == MPI_UNIVERSE_SIZE)
        return &mpi_world(rank)->size;
    if (keyval == MPI_LASTUSEDCODE) {
        mpi_labels(rank)->last_used_code = mpi_last_error_code(rank);
        return &rank->labels->last_used_code;
    }
    return keyval >= MPI_TAG_UB && keyval <= MPI_APPNUM ? &constants[keyval - MPI_TAG_UB] : NULL;
}

int MPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    const int *predefined = predefined_attribute(rank, keyval);
    if (!predefined)
        return mpi_get_attr(rank, COMMUNICATOR, comm, keyval, value, flag);
    REQUIRE(value);
    REQUIRE(flag);
    *(const int **)value = predefined;
    *flag = true;
    return MPI_SUCCESS;
}

int MPI_Comm_delete_attr(MPI_Comm comm, int keyval)
{
    BEGIN_CALL(rank);
    mpi_communicator(rank, comm);
    return mpi_delete_attr(rank, COMMUNICATOR, comm, keyval);
}

/* ---- MPI 1's names for those ---- */

int MPI_Keyval_create(MPI_Copy_function *on_copy, MPI_Delete_function *on_delete, int *keyval,
                      void *extra)
{
    return MPI_Comm_create_keyval(on_copy, on_delete, keyval, extra);
}

int MPI_Keyval_free(int *keyval)
{
    return MPI_Comm_free_keyval(keyval);
}

int MPI_Attr_put(MPI_Comm comm, int keyval, void *value)
{
    return MPI_Comm_set_attr(comm, keyval, value);
}

int MPI_Attr_get(MPI_Comm comm, int keyval, void *value, int *flag)
{
    return MPI_Comm_get_attr(comm, keyval, value, flag);
}

int MPI_Attr_delete(MPI_Comm comm, int keyval)
{
    return MPI_Comm_delete_attr(comm, keyval);
}

/* ---- Datatypes ---- */

int MPI_Type_set_name(MPI_Datatype type, const char *name)
{
    BEGIN_CALL(rank);
    mpi_datatype(rank, type);
    return mpi_set_name(rank, type, name);
}

int MPI_Type_get_name(MPI_Datatype type, char *name, int *length)
{
    BEGIN_CALL(rank);
    const Datatype *named = mpi_datatype(rank, type);
    return mpi_get_name(rank, type, named->holders == 0 ? named->name : "", name, length);
}

int MPI_Type_create_keyval(MPI_Type_copy_attr_function *on_copy,
                           MPI_Type_delete_attr_function *on_delete, int *keyval, void *extra)
{
    BEGIN_CALL(rank);
    return mpi_create_keyval(rank, DATATYPE, on_copy, on_delete, keyval, extra);
}

int MPI_Type_free_keyval(int *keyval)
{
    BEGIN_CALL(rank);
    return mpi_free_keyval(rank, DATATYPE, keyval);
}

int MPI_Type_set_attr(MPI_Datatype type, int keyval, void *value)
{
    BEGIN_CALL(rank);
    mpi_datatype(rank, type);
    return mpi_set_attr(rank, DATATYPE, type, keyval, value);
}

int MPI_Type_get_attr(MPI_Datatype type, int keyval, void *value, int *flag)
{
    BEGIN_CALL(rank);
    mpi_datatype(rank, type);
    return mpi_get_attr(rank, DATATYPE, type, keyval, value, flag);
}

int MPI_Type_delete_attr(MPI_Datatype type, int keyval)
{
    BEGIN_CALL(rank);
    mpi_datatype(rank, type);
    return mpi_delete_attr(rank, DATATYPE, type, keyval);
}
