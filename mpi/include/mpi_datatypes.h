/* Part of mpi.h: datatypes and packing. */
#ifndef PSIM_MPI_DATATYPES_H
#define PSIM_MPI_DATATYPES_H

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

enum { MPI_ORDER_C, MPI_ORDER_FORTRAN };

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_vector(int count, int length, int stride, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made);
int MPI_Type_indexed(int count, const int *lengths, const int *starts, MPI_Datatype type,
                     MPI_Datatype *made);
int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *offsets,
                           const MPI_Datatype *types, MPI_Datatype *made);
int MPI_Type_create_subarray(int dimensions, const int *sides, const int *lengths,
                             const int *starts, int order, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *made);
int MPI_Type_commit(MPI_Datatype *type);
int MPI_Type_free(MPI_Datatype *type);
int MPI_Type_size(MPI_Datatype type, int *size);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent);
int MPI_Get_address(const void *location, MPI_Aint *address);
int MPI_Pack(const void *in, int count, MPI_Datatype type, void *packed, int size, int *position,
             MPI_Comm comm);
int MPI_Unpack(const void *packed, int size, int *position, void *out, int count, MPI_Datatype type,
               MPI_Comm comm);
int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *size);

/* MPI 3 removed these, but older courses use them. */
int MPI_Type_struct(int count, const int *lengths, const MPI_Aint *offsets,
                    const MPI_Datatype *types, MPI_Datatype *made);
int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent);
int MPI_Address(const void *location, MPI_Aint *address);

#endif
