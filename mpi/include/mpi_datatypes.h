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
#define MPI_2REAL 0x30000026
#define MPI_2DOUBLE_PRECISION 0x30000027
#define MPI_LB 0x30000028
#define MPI_UB 0x30000029
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX

/* The names of Fortran and C++. */
#define MPI_INTEGER MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_CHARACTER MPI_CHAR
#define MPI_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_LOGICAL MPI_INT
#define MPI_LOGICAL1 MPI_INT8_T
#define MPI_LOGICAL2 MPI_INT16_T
#define MPI_LOGICAL4 MPI_INT32_T
#define MPI_LOGICAL8 MPI_INT64_T
#define MPI_INTEGER1 MPI_INT8_T
#define MPI_INTEGER2 MPI_INT16_T
#define MPI_INTEGER4 MPI_INT32_T
#define MPI_INTEGER8 MPI_INT64_T
#define MPI_REAL4 MPI_FLOAT
#define MPI_REAL8 MPI_DOUBLE
#define MPI_COMPLEX8 MPI_C_FLOAT_COMPLEX
#define MPI_COMPLEX16 MPI_C_DOUBLE_COMPLEX
#define MPI_2INTEGER MPI_2INT
#define MPI_CXX_BOOL MPI_C_BOOL
#define MPI_CXX_FLOAT_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_CXX_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_CXX_LONG_DOUBLE_COMPLEX MPI_C_LONG_DOUBLE_COMPLEX

enum { MPI_ORDER_C, MPI_ORDER_FORTRAN };
enum { MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE };
#define MPI_DISTRIBUTE_DFLT_DARG (-1)
#define MPI_TYPECLASS_INTEGER 1
#define MPI_TYPECLASS_REAL 2
#define MPI_TYPECLASS_COMPLEX 3

/* Only calls from Fortran would give the last three. */
enum {
    MPI_COMBINER_NAMED,
    MPI_COMBINER_DUP,
    MPI_COMBINER_CONTIGUOUS,
    MPI_COMBINER_VECTOR,
    MPI_COMBINER_HVECTOR,
    MPI_COMBINER_INDEXED,
    MPI_COMBINER_HINDEXED,
    MPI_COMBINER_INDEXED_BLOCK,
    MPI_COMBINER_HINDEXED_BLOCK,
    MPI_COMBINER_STRUCT,
    MPI_COMBINER_SUBARRAY,
    MPI_COMBINER_DARRAY,
    MPI_COMBINER_RESIZED,
    MPI_COMBINER_F90_INTEGER,
    MPI_COMBINER_F90_REAL,
    MPI_COMBINER_F90_COMPLEX,
    MPI_COMBINER_HVECTOR_INTEGER,
    MPI_COMBINER_HINDEXED_INTEGER,
    MPI_COMBINER_STRUCT_INTEGER
};

int MPI_Type_dup(MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_vector(int count, int length, int stride, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made);
int MPI_Type_indexed(int count, const int *lengths, const int *starts, MPI_Datatype type,
                     MPI_Datatype *made);
int MPI_Type_create_hindexed(int count, const int *lengths, const MPI_Aint *offsets,
                             MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_indexed_block(int count, int length, const int *starts, MPI_Datatype type,
                                  MPI_Datatype *made);
int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint *offsets,
                                   MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *offsets,
                           const MPI_Datatype *types, MPI_Datatype *made);
int MPI_Type_create_subarray(int dimensions, const int *sides, const int *lengths,
                             const int *starts, int order, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_darray(int size, int member, int dimensions, const int *sides,
                           const int *distributions, const int *lengths, const int *grid, int order,
                           MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *made);
int MPI_Type_create_f90_integer(int range, MPI_Datatype *made);
int MPI_Type_create_f90_real(int precision, int range, MPI_Datatype *made);
int MPI_Type_create_f90_complex(int precision, int range, MPI_Datatype *made);
int MPI_Type_match_size(int type_class, int size, MPI_Datatype *type);
int MPI_Type_commit(MPI_Datatype *type);
int MPI_Type_free(MPI_Datatype *type);

int MPI_Type_size(MPI_Datatype type, int *size);
int MPI_Type_size_x(MPI_Datatype type, MPI_Count *size);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent);
int MPI_Type_get_extent_x(MPI_Datatype type, MPI_Count *lower, MPI_Count *extent);
int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent);
int MPI_Type_get_true_extent_x(MPI_Datatype type, MPI_Count *lower, MPI_Count *extent);
int MPI_Type_get_envelope(MPI_Datatype type, int *int_count, int *address_count, int *type_count,
                          int *combiner);
int MPI_Type_get_contents(MPI_Datatype type, int int_count, int address_count, int type_count,
                          int *ints, MPI_Aint *addresses, MPI_Datatype *types);
int MPI_Get_elements(const MPI_Status *status, MPI_Datatype type, int *count);
int MPI_Get_elements_x(const MPI_Status *status, MPI_Datatype type, MPI_Count *count);
int MPI_Status_set_elements(MPI_Status *status, MPI_Datatype type, int count);
int MPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype type, MPI_Count count);

int MPI_Get_address(const void *location, MPI_Aint *address);
MPI_Aint MPI_Aint_add(MPI_Aint address, MPI_Aint offset);
MPI_Aint MPI_Aint_diff(MPI_Aint address, MPI_Aint base);

int MPI_Pack(const void *in, int count, MPI_Datatype type, void *packed, int size, int *position,
             MPI_Comm comm);
int MPI_Unpack(const void *packed, int size, int *position, void *out, int count, MPI_Datatype type,
               MPI_Comm comm);
int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *size);
int MPI_Pack_external(const char *datarep, const void *in, int count, MPI_Datatype type,
                      void *packed, MPI_Aint size, MPI_Aint *position);
int MPI_Unpack_external(const char *datarep, const void *packed, MPI_Aint size, MPI_Aint *position,
                        void *out, int count, MPI_Datatype type);
int MPI_Pack_external_size(const char *datarep, int count, MPI_Datatype type, MPI_Aint *size);

/* MPI 3 removed these, with MPI_LB and MPI_UB, but older courses use them. */
int MPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_hindexed(int count, const int *lengths, const MPI_Aint *offsets, MPI_Datatype type,
                      MPI_Datatype *made);
int MPI_Type_struct(int count, const int *lengths, const MPI_Aint *offsets,
                    const MPI_Datatype *types, MPI_Datatype *made);
int MPI_Type_extent(MPI_Datatype type, MPI_Aint *extent);
int MPI_Type_lb(MPI_Datatype type, MPI_Aint *lower);
int MPI_Type_ub(MPI_Datatype type, MPI_Aint *upper);
int MPI_Address(const void *location, MPI_Aint *address);

#endif
