/* What the real libraries lack or get wrong, against the standard's own values. It fails by
 * assertion. */
#undef NDEBUG
#include <assert.h>
#include <float.h>
#include <math.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char letter;
    long count;
    wchar_t sign;
    _Bool flag;
} Record;

static MPI_Datatype record_type(void)
{
    MPI_Datatype type;
    MPI_Type_create_struct(4, (int[]){1, 1, 1, 1},
                           (MPI_Aint[]){offsetof(Record, letter), offsetof(Record, count),
                                        offsetof(Record, sign), offsetof(Record, flag)},
                           (MPI_Datatype[]){MPI_CHAR, MPI_LONG, MPI_WCHAR, MPI_C_BOOL}, &type);
    MPI_Type_commit(&type);
    return type;
}

static void assert_digits(const unsigned char *bytes, MPI_Aint size, const char *expected)
{
    char digits[256] = "";
    for (MPI_Aint i = 0; i < size; i++)
        snprintf(digits + 2 * i, 3, "%02x", bytes[i]);
    assert(strcmp(digits, expected) == 0);
}

/* `expected` may be null. */
static void round_trip(const void *in, void *out, int count, MPI_Datatype type,
                       const char *expected)
{
    unsigned char packed[100];
    MPI_Aint size, end = 0, position = 0;
    MPI_Pack_external_size("external32", count, type, &size);
    MPI_Pack_external("external32", in, count, type, packed, size, &end);
    MPI_Unpack_external("external32", packed, size, &position, out, count, type);
    assert(end == size && position == size);
    if (expected)
        assert_digits(packed, size, expected);
}

static void external32(void)
{
    Record records[] = {{'a', -2, 0x20ac, 1}, {'b', 70000, 0xfffd, 0}}, back[2];
    round_trip(records, back, 2, record_type(),
               "61fffffffe20ac01"
               "6200011170fffd00");
    assert(back[0].count == -2 && back[0].flag && back[1].letter == 'b' && back[1].sign == 0xfffd);

    struct {
        long value;
        int index;
    } pair = {-1, 5}, pair_back;
    round_trip(&pair, &pair_back, 1, MPI_LONG_INT, "ffffffff00000005");
    assert(pair_back.value == -1 && pair_back.index == 5);

    long double got[6];
    round_trip((long double[]){-2.5L, INFINITY}, got, 1, MPI_C_LONG_DOUBLE_COMPLEX,
               "c0004000000000000000000000000000"
               "7fff0000000000000000000000000000");
    assert(got[0] == -2.5L && got[1] == INFINITY);
    const long double hard[] = {1.0L / 3, LDBL_MAX, LDBL_MIN, LDBL_TRUE_MIN, -0.0L, NAN};
    round_trip(hard, got, 6, MPI_LONG_DOUBLE, NULL);
    for (int i = 0; i < 5; i++)
        assert(got[i] == hard[i]);
    assert(signbit(got[4]) && isnan(got[5]));
}

static void mixed_elements(void)
{
    MPI_Status status;
    int count;
    MPI_Status_set_elements(&status, record_type(), 6);
    MPI_Get_count(&status, MPI_BYTE, &count);
    assert(count == 3 + 2 * sizeof(long) + sizeof(wchar_t));
    MPI_Get_elements(&status, record_type(), &count);
    assert(count == 6);
    MPI_Get_elements(&status, MPI_INT, &count);
    assert(count == MPI_UNDEFINED);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    external32();
    mixed_elements();
    MPI_Finalize();
    return 0;
}
