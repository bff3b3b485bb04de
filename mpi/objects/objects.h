/* What a program hangs on its communicators, datatypes, windows and files: hints, a name and
 * attributes. All are found by the object's handle, which the caller has checked. */
#ifndef PSIM_MPI_OBJECTS_OBJECTS_H
#define PSIM_MPI_OBJECTS_OBJECTS_H

#include "mpi/rank/call.h"

/* REQUIRE, for a function that does the work of several MPI functions. */
#define REQUIRE_IN_CALL(rank, pointer)                                                             \
    ((pointer) ? (void)0 : mpi_refuse_null((rank)->call, #pointer))

/* ---- Info objects. MPI_INFO_NULL counts as an empty one. ---- */

void mpi_check_info(Rank *rank, MPI_Info info);

/* The first adds to an object's hints, and the second returns them as a new info object. */
void mpi_set_hints(Rank *rank, int handle, MPI_Info info);
MPI_Info mpi_get_hints(Rank *rank, int handle);

/* Adds the hints of one object to those of another. */
void mpi_copy_hints(Rank *rank, int from, int to);

/* ---- Names and attributes ----
 * Each does the work of the MPI function of its name, and returns what that is to return. Those
 * that run the program's callbacks need a rank that is not paused. */

int mpi_set_name(Rank *rank, int handle, const char *name);
int mpi_get_name(Rank *rank, int handle, const char *usual, char *name, int *length);

typedef MPI_Copy_function CopyFunction;
typedef MPI_Delete_function DeleteFunction;

int mpi_create_keyval(Rank *rank, HandleKind kind, CopyFunction *on_copy, DeleteFunction *on_delete,
                      int *keyval, void *extra);
int mpi_free_keyval(Rank *rank, HandleKind kind, int *keyval);
int mpi_set_attr(Rank *rank, HandleKind kind, int handle, int keyval, void *value);
int mpi_get_attr(Rank *rank, HandleKind kind, int handle, int keyval, void *value, int *flag);
int mpi_delete_attr(Rank *rank, HandleKind kind, int handle, int keyval);

/* For a duplicate. It fails the call if a callback does. */
void mpi_copy_attributes(Rank *rank, int from, int to);

/* Before an object is freed: deletes its attributes, the newest first, and its name and hints. */
void mpi_forget_object(Rank *rank, int handle);

#endif
