/* The group, hints, name, attributes and error handler of a window. */
#include "mpi/calls/errors.h"
#include "mpi/objects/objects.h"
#include "mpi/windows/window.h"

int MPI_Win_get_group(MPI_Win win, MPI_Group *made)
{
    BEGIN_CALL(rank);
    const Window *window = mpi_window(rank, win);
    REQUIRE(made);
    *made = mpi_hand_out_group(rank, mpi_window_group(window));
    return MPI_SUCCESS;
}

int MPI_Win_set_info(MPI_Win win, MPI_Info info)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    mpi_set_hints(rank, win, info);
    return MPI_SUCCESS;
}

int MPI_Win_get_info(MPI_Win win, MPI_Info *made)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    REQUIRE(made);
    *made = mpi_get_hints(rank, win);
    return MPI_SUCCESS;
}

int MPI_Win_set_name(MPI_Win win, const char *name)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    return mpi_set_name(rank, win, name);
}

int MPI_Win_get_name(MPI_Win win, char *name, int *length)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    return mpi_get_name(rank, win, "", name, length);
}

/* ---- Attributes ---- */

int MPI_Win_create_keyval(MPI_Win_copy_attr_function *on_copy,
                          MPI_Win_delete_attr_function *on_delete, int *keyval, void *extra)
{
    BEGIN_CALL(rank);
    return mpi_create_keyval(rank, WINDOW, on_copy, on_delete, keyval, extra);
}

int MPI_Win_free_keyval(int *keyval)
{
    BEGIN_CALL(rank);
    return mpi_free_keyval(rank, WINDOW, keyval);
}

int MPI_Win_set_attr(MPI_Win win, int keyval, void *value)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    return mpi_set_attr(rank, WINDOW, win, keyval, value);
}

int MPI_Win_get_attr(MPI_Win win, int keyval, void *value, int *flag)
{
    static const int model = MPI_WIN_UNIFIED;
    BEGIN_CALL(rank);
    const Window *window = mpi_window(rank, win);
    if (keyval < MPI_WIN_BASE || keyval > MPI_WIN_MODEL)
        return mpi_get_attr(rank, WINDOW, win, keyval, value, flag);
    REQUIRE(value);
    REQUIRE(flag);
    const Target *own = mpi_own_part(window);
    const void *predefined[] = {own->base, &own->size, &own->unit, &window->flavor, &model};
    *(const void **)value = predefined[keyval - MPI_WIN_BASE];
    *flag = true;
    return MPI_SUCCESS;
}

int MPI_Win_delete_attr(MPI_Win win, int keyval)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    return mpi_delete_attr(rank, WINDOW, win, keyval);
}

/* ---- Error handlers ---- */

int MPI_Win_create_errhandler(MPI_Win_errhandler_function *function, MPI_Errhandler *made)
{
    BEGIN_CALL(rank);
    return mpi_create_errhandler(rank, function, made);
}

int MPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler handler)
{
    BEGIN_CALL(rank);
    return mpi_set_errhandler(rank, &mpi_window(rank, win)->on_error, handler);
}

int MPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *handler)
{
    BEGIN_CALL(rank);
    OnError on_error = mpi_window(rank, win)->on_error;
    REQUIRE(handler);
    return mpi_get_errhandler(on_error, handler);
}

int MPI_Win_call_errhandler(MPI_Win win, int code)
{
    BEGIN_CALL(rank);
    mpi_window(rank, win);
    return mpi_call_errhandler(rank, code);
}
