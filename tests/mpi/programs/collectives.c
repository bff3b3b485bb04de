/* Every collective, plain and in place, and every operator. */
#include "show.h"

#include <complex.h>
#include <stdbool.h>
#include <stdint.h>

enum { ALL = 4 * MOST_RANKS, LONG = 200000 };

static int in[ALL], out[ALL];
static int root;

/* Unequal blocks, some empty, that lie in reverse order with a gap after each. */
static int counts[MOST_RANKS], starts[MOST_RANKS], span;

static void lay_out(int offset)
{
    span = 0;
    for (int i = size - 1; i >= 0; i--) {
        counts[i] = (i + offset) % 3;
        starts[i] = span;
        span += counts[i] + 1;
    }
}

/* In place, the input starts in the output, from `at`. */
static void *input(bool in_place, int at, int count)
{
    fill(in, ALL, 100 * (rank + 1), 1);
    fill(out, ALL, -1, 0);
    if (in_place)
        memcpy(out + at, in, (size_t)count * sizeof(int));
    return in_place ? MPI_IN_PLACE : in;
}

static void rooted(bool in_place)
{
    bool here = in_place && rank == root;
    int *root_out = rank == root ? out : NULL;
    lay_out(1);
    MPI_Gather(input(here, 2 * rank, 2), 2, MPI_INT, root_out, 2, MPI_INT, root, WORLD);
    show_ints("gather", out, root_out ? 2 * size : 0);
    MPI_Gatherv(input(here, starts[rank], counts[rank]), counts[rank], MPI_INT, root_out,
                root_out ? counts : NULL, root_out ? starts : NULL, MPI_INT, root, WORLD);
    show_ints("gatherv", out, root_out ? span : 0);
    int only_root[MOST_RANKS] = {0};
    only_root[root] = 1;
    MPI_Gatherv(input(false, 7, 1), only_root[rank], rank == root ? MPI_INT : MPI_DOUBLE, root_out,
                only_root, starts, MPI_INT, root, WORLD);
    show_ints("empty blocks of another type", out + starts[root], root_out ? 1 : 0);
    MPI_Scatter(input(false, 0, 0), 2, MPI_INT, here ? MPI_IN_PLACE : out, 2, MPI_INT, root, WORLD);
    show_ints("scatter", out, 3);
    MPI_Scatterv(input(false, 0, 0), root_out ? counts : NULL, root_out ? starts : NULL, MPI_INT,
                 here ? MPI_IN_PLACE : out, 2 * counts[rank] /* room to spare */, MPI_INT, root,
                 WORLD);
    show_ints("scatterv", out, 3);
    MPI_Reduce(input(here, 0, 3), root_out, 3, MPI_INT, MPI_SUM, root, WORLD);
    show_ints("reduce", out, root_out ? 4 : 0);
}

static void unrooted(bool in_place)
{
    lay_out(1);
    MPI_Allgather(input(in_place, rank, 1), 1, MPI_INT, out, 1, MPI_INT, WORLD);
    show_ints("allgather", out, size);
    MPI_Allgatherv(input(in_place, starts[rank], counts[rank]), counts[rank], MPI_INT, out, counts,
                   starts, MPI_INT, WORLD);
    show_ints("allgatherv", out, span);
    MPI_Allreduce(input(in_place, 0, 3), out, 3, MPI_INT, MPI_SUM, WORLD);
    show_ints("allreduce", out, 4);
    MPI_Scan(input(in_place, 0, 2), out, 2, MPI_INT, MPI_SUM, WORLD);
    show_ints("scan", out, 3);
    MPI_Exscan(input(in_place, 0, 2), out, 2, MPI_INT, MPI_SUM, WORLD);
    show_ints("exscan", out, rank > 0 ? 3 : 0);
    MPI_Reduce_scatter(input(in_place, 0, ALL), out, counts, MPI_INT, MPI_SUM, WORLD);
    show_ints("reduce-scatter", out, counts[rank]);
    MPI_Reduce_scatter_block(input(in_place, 0, ALL), out, 2, MPI_INT, MPI_MAX, WORLD);
    show_ints("reduce-scatter-block", out, 2);
    MPI_Alltoall(input(in_place, 0, size), 1, MPI_INT, out, 1, MPI_INT, WORLD);
    show_ints("alltoall", out, size + 1);
    lay_out(rank);
    MPI_Alltoallv(input(in_place, 0, span), counts, starts, MPI_INT, out, counts, starts, MPI_INT,
                  WORLD);
    show_ints("alltoallv", out, span);
}

static void empty_and_long(void)
{
    static int values[LONG];
    MPI_Bcast(NULL, 0, MPI_INT, root, WORLD);
    MPI_Allreduce(in, out, 0, MPI_INT, MPI_SUM, WORLD);
    MPI_Gather(NULL, 0, MPI_INT, NULL, 0, MPI_INT, root, WORLD);
    MPI_Alltoall(in, 0, MPI_INT, out, 0, MPI_INT, WORLD);
    MPI_Bcast(fill(values, LONG, rank, 1), LONG, MPI_INT, root, WORLD);
    say(" %d", values[LONG - 1]);
    MPI_Allreduce(MPI_IN_PLACE, fill(values, LONG, rank, 1), LONG, MPI_INT, MPI_SUM, WORLD);
    MPI_Reduce(rank == root ? MPI_IN_PLACE : values, values, LONG, MPI_INT, MPI_SUM, root, WORLD);
    unsigned digest = 0;
    for (int i = 0; i < LONG; i++)
        digest = digest * 31 + (unsigned)values[i];
    say(" %u", digest);
    show("long");
}

/* ---- Operators ---- */

static const MPI_Op operators[] = {MPI_SUM, MPI_PROD, MPI_MAX,  MPI_MIN, MPI_LAND,
                                   MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR};

/* The values are small, since libraries differ on overflow. Signed and unsigned differ at -1. */
#define TRY(type, handle, first, last, value)                                                      \
    for (int op = (first); op <= (last); op++) {                                                   \
        type mine[2] = {(type)(value), (type)(op == 2 ? rank - 1 : rank % 2)}, all[2];             \
        MPI_Reduce(mine, all, 2, handle, operators[op], 0, WORLD);                                 \
        if (rank == 0)                                                                             \
            say(" %g,%g", (double)creall(all[0]) + 100 * (double)cimagl(all[0]),                   \
                (double)creall(all[1]));                                                           \
    }                                                                                              \
    show(#type)

#define TRY_INTEGER(type, handle) TRY(type, handle, 0, 9, rank == 1 ? 6 : rank == 2 ? 3 : 1)

#define TRY_PAIR(type, handle)                                                                     \
    for (int op = 0; op < 2; op++) {                                                               \
        struct {                                                                                   \
            type value;                                                                            \
            int index;                                                                             \
        } mine[2] = {{(type)(rank % 3), rank}, {(type)(rank >> 1), -rank}}, all[2];                \
        MPI_Allreduce(mine, all, 2, handle, op ? MPI_MINLOC : MPI_MAXLOC, WORLD);                  \
        for (int i = 0; rank == 0 && i < 2; i++)                                                   \
            say(" %g@%d", (double)all[i].value, all[i].index);                                     \
    }                                                                                              \
    show(#type)

static void predefined_operators(void)
{
    TRY_INTEGER(signed char, MPI_SIGNED_CHAR);
    TRY_INTEGER(unsigned char, MPI_UNSIGNED_CHAR);
    TRY_INTEGER(short, MPI_SHORT);
    TRY_INTEGER(unsigned short, MPI_UNSIGNED_SHORT);
    TRY_INTEGER(int, MPI_INT);
    TRY_INTEGER(unsigned, MPI_UNSIGNED);
    TRY_INTEGER(long, MPI_LONG);
    TRY_INTEGER(long long, MPI_LONG_LONG_INT);
    TRY_INTEGER(unsigned long long, MPI_UNSIGNED_LONG_LONG);
    TRY_INTEGER(int8_t, MPI_INT8_T);
    TRY_INTEGER(uint16_t, MPI_UINT16_T);
    TRY_INTEGER(int32_t, MPI_INT32_T);
    TRY_INTEGER(uint64_t, MPI_UINT64_T);
    TRY(float, MPI_FLOAT, 0, 3, rank + 0.5);
    TRY(double, MPI_DOUBLE, 0, 3, rank + 0.5);
    TRY(long double, MPI_LONG_DOUBLE, 0, 3, rank + 0.5);
    TRY(float complex, MPI_C_FLOAT_COMPLEX, 0, 1, rank + I);
    TRY(double complex, MPI_C_DOUBLE_COMPLEX, 0, 1, rank + I);
    TRY(long double complex, MPI_C_LONG_DOUBLE_COMPLEX, 0, 1, rank + I);
    TRY(bool, MPI_C_BOOL, 4, 6, true);
    TRY(unsigned char, MPI_BYTE, 7, 9, 3 * rank + 1);
    TRY_PAIR(float, MPI_FLOAT_INT);
    TRY_PAIR(double, MPI_DOUBLE_INT);
    TRY_PAIR(long, MPI_LONG_INT);
    TRY_PAIR(int, MPI_2INT);
    TRY_PAIR(short, MPI_SHORT_INT);
    TRY_PAIR(long double, MPI_LONG_DOUBLE_INT);
}

/* Maps x → a·x + b, one after the other. */
static void compose(void *left, void *right, int *count, MPI_Datatype *type)
{
    const int *first = left;
    int *second = right;
    for (int i = 0; *type == MPI_2INT && i < 2 * *count; i += 2) {
        second[i + 1] += second[i] * first[i + 1];
        second[i] *= first[i];
    }
}

static void own_operator(void)
{
    MPI_Op op;
    MPI_Op_create(compose, 0, &op);
    for (int i = 0; i < ALL; i++)
        in[i] = i % 2 ? rank + i : 2 + rank % 2;
    MPI_Reduce(in, out, 1, MPI_2INT, op, root, WORLD);
    say_ints(out, rank == root ? 2 : 0);
    MPI_Allreduce(in, out, 2, MPI_2INT, op, WORLD);
    MPI_Scan(in, out + 4, 1, MPI_2INT, op, WORLD);
    MPI_Reduce_scatter_block(in, out + 6, 1, MPI_2INT, op, WORLD);
    MPI_Op_free(&op);
    say(" %d", op == MPI_OP_NULL);
    show_ints("own operator", out, 8);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    start();
    root = size / 2;
    for (int in_place = 0; in_place < 2; in_place++) {
        rooted(in_place);
        unrooted(in_place);
    }
    empty_and_long();
    predefined_operators();
    own_operator();
    MPI_Finalize();
}
