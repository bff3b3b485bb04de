/* Part of mpi.h: info objects, names, attributes, memory and Fortran's handles. */
#ifndef PSIM_MPI_OBJECTS_H
#define PSIM_MPI_OBJECTS_H

/* ---- Info objects ---- */

#define MPI_MAX_INFO_KEY 255
#define MPI_MAX_INFO_VAL 1024

int MPI_Info_create(MPI_Info *made);
int MPI_Info_dup(MPI_Info info, MPI_Info *made);
int MPI_Info_free(MPI_Info *info);
int MPI_Info_set(MPI_Info info, const char *key, const char *value);
int MPI_Info_delete(MPI_Info info, const char *key);
int MPI_Info_get(MPI_Info info, const char *key, int length, char *value, int *flag);
int MPI_Info_get_valuelen(MPI_Info info, const char *key, int *length, int *flag);
int MPI_Info_get_nkeys(MPI_Info info, int *count);
int MPI_Info_get_nthkey(MPI_Info info, int index, char *key);
int MPI_Comm_set_info(MPI_Comm comm, MPI_Info info);
int MPI_Comm_get_info(MPI_Comm comm, MPI_Info *made);

/* ---- Names ---- */

#define MPI_MAX_OBJECT_NAME 128

int MPI_Comm_set_name(MPI_Comm comm, const char *name);
int MPI_Comm_get_name(MPI_Comm comm, char *name, int *length);
int MPI_Type_set_name(MPI_Datatype type, const char *name);
int MPI_Type_get_name(MPI_Datatype type, char *name, int *length);

/* ---- Attributes ---- */

#define MPI_KEYVAL_INVALID 0
#define MPI_TAG_UB 0x18000000
#define MPI_HOST 0x18000001
#define MPI_IO 0x18000002
#define MPI_WTIME_IS_GLOBAL 0x18000003
#define MPI_APPNUM 0x18000004
#define MPI_UNIVERSE_SIZE 0x18000005
#define MPI_LASTUSEDCODE 0x18000006
#define MPI_WIN_BASE 0x18000007
#define MPI_WIN_SIZE 0x18000008
#define MPI_WIN_DISP_UNIT 0x18000009
#define MPI_WIN_CREATE_FLAVOR 0x1800000a
#define MPI_WIN_MODEL 0x1800000b

/* For communicators, datatypes and windows alike, since all handles are of one type. */
typedef int MPI_Copy_function(int handle, int keyval, void *extra, void *in, void *out, int *flag);
typedef int MPI_Delete_function(int handle, int keyval, void *value, void *extra);
typedef MPI_Copy_function MPI_Comm_copy_attr_function, MPI_Type_copy_attr_function,
    MPI_Win_copy_attr_function;
typedef MPI_Delete_function MPI_Comm_delete_attr_function, MPI_Type_delete_attr_function,
    MPI_Win_delete_attr_function;

int MPI_DUP_FN(int handle, int keyval, void *extra, void *in, void *out, int *flag);
int MPI_NULL_COPY_FN(int handle, int keyval, void *extra, void *in, void *out, int *flag);
int MPI_NULL_DELETE_FN(int handle, int keyval, void *value, void *extra);

#define MPI_COMM_DUP_FN MPI_DUP_FN
#define MPI_TYPE_DUP_FN MPI_DUP_FN
#define MPI_WIN_DUP_FN MPI_DUP_FN
#define MPI_COMM_NULL_COPY_FN MPI_NULL_COPY_FN
#define MPI_TYPE_NULL_COPY_FN MPI_NULL_COPY_FN
#define MPI_WIN_NULL_COPY_FN MPI_NULL_COPY_FN
#define MPI_COMM_NULL_DELETE_FN MPI_NULL_DELETE_FN
#define MPI_TYPE_NULL_DELETE_FN MPI_NULL_DELETE_FN
#define MPI_WIN_NULL_DELETE_FN MPI_NULL_DELETE_FN

int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *on_copy,
                           MPI_Comm_delete_attr_function *on_delete, int *keyval, void *extra);
int MPI_Comm_free_keyval(int *keyval);
int MPI_Comm_set_attr(MPI_Comm comm, int keyval, void *value);
int MPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag);
int MPI_Comm_delete_attr(MPI_Comm comm, int keyval);

int MPI_Type_create_keyval(MPI_Type_copy_attr_function *on_copy,
                           MPI_Type_delete_attr_function *on_delete, int *keyval, void *extra);
int MPI_Type_free_keyval(int *keyval);
int MPI_Type_set_attr(MPI_Datatype type, int keyval, void *value);
int MPI_Type_get_attr(MPI_Datatype type, int keyval, void *value, int *flag);
int MPI_Type_delete_attr(MPI_Datatype type, int keyval);

/* MPI 1's names for those of communicators. */
int MPI_Keyval_create(MPI_Copy_function *on_copy, MPI_Delete_function *on_delete, int *keyval,
                      void *extra);
int MPI_Keyval_free(int *keyval);
int MPI_Attr_put(MPI_Comm comm, int keyval, void *value);
int MPI_Attr_get(MPI_Comm comm, int keyval, void *value, int *flag);
int MPI_Attr_delete(MPI_Comm comm, int keyval);

/* ---- Memory, and profiling ---- */

int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *base_address);
int MPI_Free_mem(void *base);
int MPI_Pcontrol(int level, ...);

/* ---- Handles and statuses as Fortran has them ---- */

typedef int MPI_Fint;

#define MPI_F_STATUS_SIZE 6
#define MPI_F_SOURCE 0
#define MPI_F_TAG 1
#define MPI_F_ERROR 2
#ifdef __cplusplus
#define MPI_F_STATUS_IGNORE (static_cast<MPI_Fint *>(NULL))
#else
#define MPI_F_STATUS_IGNORE ((MPI_Fint *)0)
#endif
#define MPI_F_STATUSES_IGNORE MPI_F_STATUS_IGNORE

MPI_Fint MPI_Comm_c2f(MPI_Comm handle);
MPI_Comm MPI_Comm_f2c(MPI_Fint handle);
MPI_Fint MPI_Errhandler_c2f(MPI_Errhandler handle);
MPI_Errhandler MPI_Errhandler_f2c(MPI_Fint handle);
MPI_Fint MPI_File_c2f(MPI_File handle);
MPI_File MPI_File_f2c(MPI_Fint handle);
MPI_Fint MPI_Group_c2f(MPI_Group handle);
MPI_Group MPI_Group_f2c(MPI_Fint handle);
MPI_Fint MPI_Info_c2f(MPI_Info handle);
MPI_Info MPI_Info_f2c(MPI_Fint handle);
MPI_Fint MPI_Message_c2f(MPI_Message handle);
MPI_Message MPI_Message_f2c(MPI_Fint handle);
MPI_Fint MPI_Op_c2f(MPI_Op handle);
MPI_Op MPI_Op_f2c(MPI_Fint handle);
MPI_Fint MPI_Request_c2f(MPI_Request handle);
MPI_Request MPI_Request_f2c(MPI_Fint handle);
MPI_Fint MPI_Type_c2f(MPI_Datatype handle);
MPI_Datatype MPI_Type_f2c(MPI_Fint handle);
MPI_Fint MPI_Win_c2f(MPI_Win handle);
MPI_Win MPI_Win_f2c(MPI_Fint handle);
int MPI_Status_c2f(const MPI_Status *status, MPI_Fint *integers);
int MPI_Status_f2c(const MPI_Fint *integers, MPI_Status *status);

#endif
