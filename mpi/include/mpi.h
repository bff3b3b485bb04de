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

#define MPI_COMM_NULL 0
#define MPI_GROUP_NULL 0
#define MPI_DATATYPE_NULL 0
#define MPI_OP_NULL 0
#define MPI_REQUEST_NULL 0
#define MPI_ERRHANDLER_NULL 0

#define MPI_COMM_WORLD 0x10000000
#define MPI_COMM_SELF 0x10000001
#define MPI_GROUP_EMPTY 0x20000000
#define MPI_ERRORS_ARE_FATAL 0x60000000
#define MPI_ERRORS_RETURN 0x60000001

#define MPI_CHAR 0x30000000
#define MPI_SIGNED_CHAR 0x30000001
#define MPI_UNSIGNED_CHAR 0x30000002
#define MPI_WCHAR 0x30000003
#define MPI_SHORT 0x30000004
#define MPI_UNSIGNED_SHORT 0x30000005
#define MPI_INT 0x30000006
#define MPI_UNSIGNED 0x30000007
#define MPI_LONG 0x30000008
#define MPI_UNSIGNED_LONG 0x30000009
#define MPI_LONG_LONG 0x3000000a
#define MPI_UNSIGNED_LONG_LONG 0x3000000b
#define MPI_FLOAT 0x3000000c
#define MPI_DOUBLE 0x3000000d
#define MPI_LONG_DOUBLE 0x3000000e
#define MPI_INT8_T 0x3000000f
#define MPI_INT16_T 0x30000010
#define MPI_INT32_T 0x30000011
#define MPI_INT64_T 0x30000012
#define MPI_UINT8_T 0x30000013
#define MPI_UINT16_T 0x30000014
#define MPI_UINT32_T 0x30000015
#define MPI_UINT64_T 0x30000016
#define MPI_C_BOOL 0x30000017
#define MPI_C_FLOAT_COMPLEX 0x30000018
#define MPI_C_DOUBLE_COMPLEX 0x30000019
#define MPI_C_LONG_DOUBLE_COMPLEX 0x3000001a
#define MPI_AINT 0x3000001b
#define MPI_OFFSET 0x3000001c
#define MPI_COUNT 0x3000001d
#define MPI_BYTE 0x3000001e
#define MPI_PACKED 0x3000001f
#define MPI_FLOAT_INT 0x30000020
#define MPI_DOUBLE_INT 0x30000021
#define MPI_LONG_INT 0x30000022
#define MPI_2INT 0x30000023
#define MPI_SHORT_INT 0x30000024
#define MPI_LONG_DOUBLE_INT 0x30000025
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX

/* C++'s names, and those of Fortran's that C programs are known to borrow. */
#define MPI_INTEGER MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_CHARACTER MPI_CHAR
#define MPI_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_CXX_BOOL MPI_C_BOOL
#define MPI_CXX_FLOAT_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_CXX_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_CXX_LONG_DOUBLE_COMPLEX MPI_C_LONG_DOUBLE_COMPLEX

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

/* ---- Other types and constants ---- */

typedef ptrdiff_t MPI_Aint;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"
typedef long long MPI_Offset;
typedef long long MPI_Count;
#pragma GCC diagnostic pop
typedef void MPI_User_function(void *in, void *inout, int *count, MPI_Datatype *type);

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
#define MPI_UNDEFINED (-32766)

#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_LIBRARY_VERSION_STRING 256
#define MPI_BSEND_OVERHEAD 128

enum { MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE };
enum { MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL };
enum { MPI_ORDER_C, MPI_ORDER_FORTRAN };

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
#define MPI_ERR_LASTCODE MPI_ERR_PENDING

/* ---- Functions ---- */

#ifdef __cplusplus
extern "C" {
#endif

/* Messages find a call's line from its return address, so two calls must not be merged into one.
 * gcc is told so by psimcc's flags. */
#if defined(__clang__) && __clang_major__ >= 13
#pragma clang attribute push(__attribute__((__nomerge__)), apply_to = function)
#endif

#include "mpi_functions.h"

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
