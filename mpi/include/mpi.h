/* The part of MPI that psim simulates. Programs that include it are built with psimcc or
 * psimcxx.
 *
 * It is C89 and includes only stddef.h, so that it takes no names away from old programs. */
#ifndef PSIM_MPI_H
#define PSIM_MPI_H

#include <stddef.h>

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

/* ---- Handles: each kind has a range of its own, so that a mix-up can be named ---- */

typedef int MPI_Comm;
typedef int MPI_Group;
typedef int MPI_Datatype;
typedef int MPI_Op;
typedef int MPI_Request;
typedef int MPI_Errhandler;
typedef int MPI_Info;
typedef int MPI_Message;
typedef int MPI_Win;
typedef int MPI_File;

#define MPI_COMM_NULL 0
#define MPI_GROUP_NULL 0
#define MPI_DATATYPE_NULL 0
#define MPI_OP_NULL 0
#define MPI_REQUEST_NULL 0
#define MPI_ERRHANDLER_NULL 0
#define MPI_INFO_NULL 0
#define MPI_MESSAGE_NULL 0
#define MPI_WIN_NULL 0
#define MPI_FILE_NULL 0

#define MPI_INFO_ENV 0x08000000
#define MPI_COMM_WORLD 0x10000000
#define MPI_COMM_SELF 0x10000001
#define MPI_GROUP_EMPTY 0x20000000
#define MPI_MESSAGE_NO_PROC 0x28000000
#define MPI_ERRORS_ARE_FATAL 0x60000000
#define MPI_ERRORS_RETURN 0x60000001

#define MPI_MAX 0x40000000
#define MPI_MIN 0x40000001
#define MPI_SUM 0x40000002
#define MPI_PROD 0x40000003
#define MPI_LAND 0x40000004
#define MPI_LOR 0x40000005
#define MPI_LXOR 0x40000006
#define MPI_BAND 0x40000007
#define MPI_BOR 0x40000008
#define MPI_BXOR 0x40000009
#define MPI_MAXLOC 0x4000000a
#define MPI_MINLOC 0x4000000b
#define MPI_REPLACE 0x4000000c
#define MPI_NO_OP 0x4000000d

/* ---- Other types and constants ---- */

typedef ptrdiff_t MPI_Aint;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"
typedef long long MPI_Offset;
typedef long long MPI_Count;
#pragma GCC diagnostic pop
typedef void MPI_User_function(void *in, void *inout, int *count, MPI_Datatype *type);

/* For communicators, windows and files alike, since all handles are of one type. */
typedef void MPI_Comm_errhandler_function(int *handle, int *code, ...);
typedef MPI_Comm_errhandler_function MPI_Win_errhandler_function, MPI_File_errhandler_function,
    MPI_Comm_errhandler_fn, MPI_Win_errhandler_fn, MPI_File_errhandler_fn, MPI_Handler_function;

typedef struct MPI_Status {
    int MPI_SOURCE, MPI_TAG, MPI_ERROR;
    int psim_cancelled;
    size_t psim_bytes;
} MPI_Status;

#ifdef __cplusplus /* for programs that are built with -Wold-style-cast */
#define MPI_STATUS_IGNORE (static_cast<MPI_Status *>(NULL))
#define MPI_BOTTOM (static_cast<void *>(NULL))
#define MPI_IN_PLACE (reinterpret_cast<void *>(1))
#else
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)
#endif
#define MPI_STATUSES_IGNORE MPI_STATUS_IGNORE

#define MPI_ANY_SOURCE (-1)
#define MPI_ANY_TAG (-1)
#define MPI_PROC_NULL (-2)
#define MPI_ROOT (-3)
#define MPI_UNDEFINED (-32766)

#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_LIBRARY_VERSION_STRING 256
#define MPI_BSEND_OVERHEAD 128
#define MPI_COMM_TYPE_SHARED 1

enum { MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE };
enum { MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL };

#define MPI_SUCCESS 0
#define MPI_ERR_BUFFER 1
#define MPI_ERR_COUNT 2
#define MPI_ERR_TYPE 3
#define MPI_ERR_TAG 4
#define MPI_ERR_COMM 5
#define MPI_ERR_RANK 6
#define MPI_ERR_REQUEST 7
#define MPI_ERR_ROOT 8
#define MPI_ERR_GROUP 9
#define MPI_ERR_OP 10
#define MPI_ERR_TOPOLOGY 11
#define MPI_ERR_DIMS 12
#define MPI_ERR_ARG 13
#define MPI_ERR_UNKNOWN 14
#define MPI_ERR_TRUNCATE 15
#define MPI_ERR_OTHER 16
#define MPI_ERR_INTERN 17
#define MPI_ERR_IN_STATUS 18
#define MPI_ERR_PENDING 19
#define MPI_ERR_INFO 20
#define MPI_ERR_INFO_KEY 21
#define MPI_ERR_INFO_NOKEY 22
#define MPI_ERR_INFO_VALUE 23
#define MPI_ERR_KEYVAL 24
#define MPI_ERR_NO_MEM 25
#define MPI_ERR_BASE 26
#define MPI_ERR_WIN 27
#define MPI_ERR_SIZE 28
#define MPI_ERR_DISP 29
#define MPI_ERR_LOCKTYPE 30
#define MPI_ERR_ASSERT 31
#define MPI_ERR_RMA_CONFLICT 32
#define MPI_ERR_RMA_SYNC 33
#define MPI_ERR_RMA_RANGE 34
#define MPI_ERR_RMA_ATTACH 35
#define MPI_ERR_RMA_SHARED 36
#define MPI_ERR_RMA_FLAVOR 37
#define MPI_ERR_FILE 38
#define MPI_ERR_NOT_SAME 39
#define MPI_ERR_AMODE 40
#define MPI_ERR_UNSUPPORTED_DATAREP 41
#define MPI_ERR_UNSUPPORTED_OPERATION 42
#define MPI_ERR_NO_SUCH_FILE 43
#define MPI_ERR_FILE_EXISTS 44
#define MPI_ERR_BAD_FILE 45
#define MPI_ERR_ACCESS 46
#define MPI_ERR_NO_SPACE 47
#define MPI_ERR_QUOTA 48
#define MPI_ERR_READ_ONLY 49
#define MPI_ERR_FILE_IN_USE 50
#define MPI_ERR_DUP_DATAREP 51
#define MPI_ERR_CONVERSION 52
#define MPI_ERR_IO 53
#define MPI_ERR_NAME 54
#define MPI_ERR_PORT 55
#define MPI_ERR_SERVICE 56
#define MPI_ERR_SPAWN 57
#define MPI_ERR_LASTCODE 58

/* ---- Functions ---- */

#ifdef __cplusplus
extern "C" {
#endif

/* Messages find a call's line from its return address, so two calls must not be merged into one.
 * gcc is told so by psimcc's flags. */
#if defined(__clang__) && __clang_major__ >= 13
#pragma clang attribute push(__attribute__((__nomerge__)), apply_to = function)
#endif

#include "mpi_datatypes.h"
#include "mpi_files.h"
#include "mpi_functions.h"
#include "mpi_objects.h"
#include "mpi_topologies.h"
#include "mpi_windows.h"

/* Each has a second name, for a program that wraps it in a function of its own. */
#define PSIM_MPI(type, name, parameters, arguments) type PMPI_##name parameters;
#include "mpi_table.h"
#undef PSIM_MPI

#if defined(__clang__) && __clang_major__ >= 13
#pragma clang attribute pop
#endif

#include "mpi_missing.h"
#include "mpi_sites.h"

#ifdef __cplusplus
}
#endif

#endif
