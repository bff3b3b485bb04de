/* Every constructor of datatypes, what can be asked about its result, and external32.
 *
 * Compared with MPICH: Open MPI has dropped MPI_LB and MPI_UB, and lacks the standard's sizes in
 * external32. No rank talks to another, since MPICH spins while it waits. */
#include <limits.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define INTS(...) ((int[]){__VA_ARGS__})
#define OFFSETS(...) ((MPI_Aint[]){__VA_ARGS__})
#define TYPES(...) ((MPI_Datatype[]){__VA_ARGS__})
#define NAME(name)                                                                                 \
    {                                                                                              \
        MPI_##name, #name                                                                          \
    }

enum { ALL = 512, MIDDLE = 64, MOST = 20 };

typedef struct {
    char letter;
    long count;
    double weight[2];
} Record;

/* Libraries differ in the values of these. */
static const char *name_of(int constant)
{
    const struct {
        int value;
        const char *name;
    } names[] = {
        NAME(COMBINER_NAMED),       NAME(COMBINER_DUP),           NAME(COMBINER_CONTIGUOUS),
        NAME(COMBINER_VECTOR),      NAME(COMBINER_HVECTOR),       NAME(COMBINER_INDEXED),
        NAME(COMBINER_HINDEXED),    NAME(COMBINER_INDEXED_BLOCK), NAME(COMBINER_HINDEXED_BLOCK),
        NAME(COMBINER_STRUCT),      NAME(COMBINER_SUBARRAY),      NAME(COMBINER_DARRAY),
        NAME(COMBINER_RESIZED),     NAME(COMBINER_F90_INTEGER),   NAME(COMBINER_F90_REAL),
        NAME(COMBINER_F90_COMPLEX),
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].value == constant)
            return names[i].name + strlen("COMBINER_");
    return "?";
}

/* Returns whether the type is predefined. */
static int print_recipe(MPI_Datatype type)
{
    int int_count, address_count, type_count, combiner, size, ints[MOST];
    MPI_Aint addresses[MOST];
    MPI_Datatype types[MOST];
    MPI_Type_get_envelope(type, &int_count, &address_count, &type_count, &combiner);
    if (combiner == MPI_COMBINER_NAMED) {
        MPI_Type_size(type, &size);
        printf(" <%d>", size);
        return 1;
    }
    MPI_Type_get_contents(type, int_count, address_count, type_count, ints, addresses, types);
    printf(" %s(%d:", name_of(combiner), int_count);
    int is_array = combiner == MPI_COMBINER_SUBARRAY || combiner == MPI_COMBINER_DARRAY;
    for (int i = 0; i < (is_array ? 4 : int_count); i++)
        printf(" %d", ints[i]);
    if (is_array)
        printf(ints[int_count - 1] == MPI_ORDER_C ? " C" : " Fortran");
    for (int i = 0; i < address_count; i++)
        printf(" @%ld", (long)addresses[i]);
    for (int i = 0; i < type_count; i++)
        if (!print_recipe(types[i]))
            MPI_Type_free(&types[i]);
    printf(")");
    return 0;
}

static void print_measures(MPI_Datatype type)
{
    MPI_Count size, lower, extent, true_lower, true_extent;
    MPI_Type_size_x(type, &size);
    MPI_Type_get_extent_x(type, &lower, &extent);
    MPI_Type_get_true_extent_x(type, &true_lower, &true_extent);
    printf(" %lld in %lld%+lld", (long long)size, (long long)lower, (long long)extent);
    if (size > 0)
        printf(", truly %lld%+lld", (long long)true_lower, (long long)true_extent);
}

/* With the integers that two elements read. */
static void print_type(const char *label, MPI_Datatype type)
{
    int in[ALL], out[ALL], position = 0;
    for (int i = 0; i < ALL; i++)
        in[i] = i - MIDDLE;
    printf("%s:", label);
    print_recipe(type);
    print_measures(type);
    MPI_Type_commit(&type);
    MPI_Pack(in + MIDDLE, 2, type, out, sizeof out, &position, MPI_COMM_SELF);
    printf(";");
    for (int i = 0; i < position / (int)sizeof(int); i++)
        printf(" %d", out[i]);
    printf("\n");
    MPI_Type_free(&type);
}

static void constructors(void)
{
    MPI_Datatype type, inner, outer;
    MPI_Type_dup(MPI_INT, &type);
    print_type("dup", type);
    MPI_Type_create_hindexed(3, INTS(2, 0, 1), OFFSETS(8, (MPI_Aint)((size_t)-1 / 2), -4), MPI_INT,
                             &type);
    print_type("hindexed", type);
    MPI_Type_create_indexed_block(3, 2, INTS(4, 0, 6), MPI_INT, &type);
    print_type("indexed block", type);
    MPI_Type_create_hindexed_block(2, 1, OFFSETS(16, 4), MPI_2INTEGER, &type);
    print_type("hindexed block", type);
    MPI_Type_create_indexed_block(0, 2, NULL, MPI_INT, &type);
    print_type("no blocks", type);
    MPI_Type_vector(3, 2, 2, MPI_INT, &type);
    print_type("touching", type);

    MPI_Type_vector(2, 1, 3, MPI_INT, &inner);
    MPI_Type_create_resized(inner, -4, 8, &outer);
    MPI_Type_free(&inner);
    MPI_Type_indexed(2, INTS(1, 2), INTS(5, 0), outer, &inner);
    MPI_Type_free(&outer);
    MPI_Type_dup(inner, &type);
    MPI_Type_free(&inner);
    print_type("of freed types", type);
    MPI_Type_create_subarray(2, INTS(3, 4), INTS(2, 2), INTS(1, 1), MPI_ORDER_FORTRAN, MPI_INT,
                             &type);
    print_type("subarray", type);
}

static void distributed_arrays(void)
{
    const int block = MPI_DISTRIBUTE_BLOCK, cyclic = MPI_DISTRIBUTE_CYCLIC;
    const int usual = MPI_DISTRIBUTE_DFLT_DARG;
    MPI_Datatype type;
    for (int member = 0; member < 6; member++) {
        MPI_Type_create_darray(6, member, 3, INTS(7, 2, 4),
                               INTS(cyclic, MPI_DISTRIBUTE_NONE, block), INTS(2, usual, usual),
                               INTS(2, 1, 3), member % 2 ? MPI_ORDER_FORTRAN : MPI_ORDER_C, MPI_INT,
                               &type);
        print_type("darray", type);
    }
    MPI_Type_create_darray(4, 3, 2, INTS(5, 5), INTS(block, cyclic), INTS(4, usual), INTS(2, 2),
                           MPI_ORDER_C, MPI_INT, &type);
    print_type("darray of long blocks", type);
}

static void removed_calls(void)
{
    MPI_Datatype type, marked;
    MPI_Aint lower, upper;
    MPI_Type_hvector(2, 1, 12, MPI_INT, &type);
    print_type("hvector", type);
    MPI_Type_hindexed(2, INTS(1, 2), OFFSETS(12, 0), MPI_INT, &type);
    print_type("old hindexed", type);
    MPI_Type_struct(3, INTS(1, 1, 1), OFFSETS(-4, 0, 12), TYPES(MPI_LB, MPI_INT, MPI_UB), &marked);
    MPI_Type_contiguous(2, marked, &type);
    MPI_Type_lb(type, &lower);
    MPI_Type_ub(type, &upper);
    printf("from %ld to %ld\n", (long)lower, (long)upper);
    print_type("both markers", type);
    MPI_Type_struct(3, INTS(1, 1, 1), OFFSETS(4, 8, 20), TYPES(MPI_INT, MPI_UB, MPI_INT), &type);
    print_type("upper marker", type);
    MPI_Type_struct(3, INTS(1, 1, 1), OFFSETS(0, 4, 8), TYPES(MPI_INT, MPI_LB, MPI_INT), &type);
    print_type("lower marker", type);
}

static void huge_types(void)
{
    MPI_Datatype row, types[4];
    MPI_Type_contiguous(INT_MAX, MPI_2INT, &row);
    MPI_Type_contiguous(1000, row, &types[0]);
    MPI_Type_vector(INT_MAX, 3, 3, MPI_DOUBLE, &types[1]);
    MPI_Type_create_subarray(2, INTS(INT_MAX, 1000), INTS(INT_MAX - 1, 1000), INTS(1, 0),
                             MPI_ORDER_C, MPI_INT, &types[2]);
    MPI_Type_create_hvector(2, 1, (MPI_Aint)1 << 40, row, &types[3]);
    for (int i = 0; i < 4; i++) {
        int size;
        MPI_Aint lower, extent;
        MPI_Type_size(types[i], &size);
        MPI_Type_get_true_extent(types[i], &lower, &extent);
        printf("huge: %d %ld", size == MPI_UNDEFINED, (long)(lower + extent));
        print_measures(types[i]);
        printf("\n");
    }
}

static MPI_Datatype record_type(void)
{
    Record record;
    MPI_Aint base, weight;
    MPI_Datatype type;
    MPI_Get_address(&record, &base);
    MPI_Get_address(record.weight, &weight);
    MPI_Aint count = MPI_Aint_diff(MPI_Aint_add(base, offsetof(Record, count)), base);
    MPI_Type_create_struct(3, INTS(1, 1, 2), OFFSETS(0, count, MPI_Aint_diff(weight, base)),
                           TYPES(MPI_CHAR, MPI_LONG, MPI_DOUBLE), &type);
    MPI_Type_commit(&type);
    return type;
}

static void print_counts(const MPI_Status *status, MPI_Datatype type)
{
    int count, elements;
    MPI_Count many;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    MPI_Get_elements_x(status, type, &many);
    printf(" %d/%d/%lld", count == MPI_UNDEFINED ? -1 : count,
           elements == MPI_UNDEFINED ? -1 : elements, (long long)many);
}

static void elements(void)
{
    MPI_Datatype record = record_type(), start, three;
    MPI_Status status;
    Record in[2] = {{0}}, out[2];
    MPI_Type_create_struct(2, INTS(1, 1), OFFSETS(0, sizeof(Record)), TYPES(record, MPI_CHAR),
                           &start);
    MPI_Type_commit(&start);
    MPI_Type_contiguous(3, MPI_INT, &three);
    MPI_Type_commit(&three);
    printf("elements:");
    for (int count = 0; count < 2; count++) {
        MPI_Sendrecv(in, count, start, 0, 0, out, 2, record, 0, 0, MPI_COMM_SELF, &status);
        print_counts(&status, record);
    }
    MPI_Status_set_elements(&status, MPI_INT, 7);
    print_counts(&status, three);
    MPI_Status_set_elements_x(&status, MPI_INT, 3LL * INT_MAX);
    print_counts(&status, three);
    printf("\n");
}

static void fortran(void)
{
    MPI_Datatype types[7], again;
    MPI_Type_create_f90_integer(9, &types[0]);
    MPI_Type_create_f90_real(6, 30, &types[1]);
    MPI_Type_create_f90_real(7, 30, &types[2]);
    MPI_Type_create_f90_complex(15, 300, &types[3]);
    MPI_Type_match_size(MPI_TYPECLASS_INTEGER, 2, &types[4]);
    MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &types[5]);
    MPI_Type_match_size(MPI_TYPECLASS_COMPLEX, 8, &types[6]);
    MPI_Type_create_f90_real(6, 30, &again);
    printf("kinds: %d", again == types[1]);
    for (int i = 0; i < 7; i++) {
        int size;
        MPI_Type_size(types[i], &size);
        print_recipe(types[i]);
        printf("=%d", size);
    }
    const MPI_Datatype named[] = {
        MPI_LOGICAL, MPI_INTEGER1, MPI_INTEGER2,  MPI_INTEGER4, MPI_INTEGER8,         MPI_REAL4,
        MPI_REAL8,   MPI_COMPLEX8, MPI_COMPLEX16, MPI_2REAL,    MPI_2DOUBLE_PRECISION};
    printf("\nnamed:");
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        print_recipe(named[i]);
    printf("\n");
}

static void arithmetic(void)
{
    MPI_Datatype integer, real, complex;
    MPI_Type_create_f90_integer(9, &integer);
    MPI_Type_create_f90_real(15, 300, &real);
    MPI_Type_create_f90_complex(6, 30, &complex);
    int bits = 6;
    float floats[] = {2, 5, 3, 4}, product[] = {1, 2};
    double doubles[] = {2, 5, 3, 4}, sum = 0.5;
    MPI_Reduce_local((float[]){2, 1, 1, 0}, floats, 2, MPI_2REAL, MPI_MAXLOC);
    MPI_Reduce_local((double[]){2, 9, 1, 0}, doubles, 2, MPI_2DOUBLE_PRECISION, MPI_MINLOC);
    MPI_Reduce_local(INTS(3), &bits, 1, integer, MPI_BXOR);
    MPI_Reduce_local(&(double){2}, &sum, 1, real, MPI_SUM);
    MPI_Reduce_local((float[]){3, 4}, product, 1, complex, MPI_PROD);
    printf("arithmetic: %d %g %g%+gi", bits, sum, product[0], product[1]);
    for (int i = 0; i < 4; i++)
        printf(" %g/%g", floats[i], doubles[i]);
    printf("\n");
}

/* With whether unpacking gives the same bytes again. */
static void print_external(const char *label, const void *data, size_t bytes, int count,
                           MPI_Datatype type)
{
    unsigned char packed[ALL];
    long double back[MOST] = {0};
    MPI_Aint size, end = 1, position = 1;
    MPI_Pack_external_size("external32", count, type, &size);
    MPI_Pack_external("external32", data, count, type, packed, sizeof packed, &end);
    MPI_Unpack_external("external32", packed, end, &position, back, count, type);
    printf("external %s: %ld %d ", label, (long)size,
           position == end && memcmp(data, back, bytes) == 0);
    for (int i = 1; i < end; i++)
        printf("%02x", packed[i]);
    printf("\n");
}

static void external(void)
{
    MPI_Datatype strided;
    MPI_Type_vector(2, 1, 2, MPI_LONG, &strided);
    MPI_Type_commit(&strided);
    print_external("nothing", "", 0, 0, MPI_INT);
    print_external("short", (short[]){1, -2}, 2 * sizeof(short), 2, MPI_SHORT);
    print_external("unsigned long", &(unsigned long){4000000000}, sizeof(long), 1,
                   MPI_UNSIGNED_LONG);
    print_external("int64", &(long long){-3}, 8, 1, MPI_INT64_T);
    print_external("float", &(float){0.1F}, sizeof(float), 1, MPI_FLOAT);
    print_external("complex", (double[]){1, -2}, 2 * sizeof(double), 1, MPI_C_DOUBLE_COMPLEX);
    print_external("vector", (long[]){-2, 0, 70000}, 3 * sizeof(long), 1, strided);
}

static void print_class(int code)
{
    int error_class;
    MPI_Error_class(code, &error_class);
    printf(" %s", error_class == MPI_ERR_ARG     ? "ARG"
                  : error_class == MPI_ERR_TYPE  ? "TYPE"
                  : error_class == MPI_ERR_COUNT ? "COUNT"
                                                 : "?");
}

static void errors(void)
{
    MPI_Datatype type;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    printf("errors:");
    print_class(MPI_Type_dup(MPI_DATATYPE_NULL, &type));
    print_class(MPI_Type_create_hindexed(-1, INTS(1), OFFSETS(0), MPI_INT, &type));
    print_class(MPI_Type_create_hindexed_block(1, 1, NULL, MPI_INT, &type));
    print_class(MPI_Type_create_darray(2, 0, 1, INTS(9), INTS(MPI_DISTRIBUTE_BLOCK), INTS(4),
                                       INTS(2), MPI_ORDER_C, MPI_INT, &type));
    print_class(MPI_Type_match_size(MPI_TYPECLASS_REAL, 3, &type));
    printf("\n");
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        constructors();
        distributed_arrays();
        removed_calls();
        huge_types();
        elements();
        fortran();
        arithmetic();
        external();
        errors();
    }
    MPI_Finalize();
    return 0;
}
