/* Derived datatypes, in messages, collectives and packed buffers. */
#include "show.h"

#include <stddef.h>

#ifdef OPEN_MPI /* it has dropped the old names */
#undef MPI_Address
#undef MPI_Type_struct
#undef MPI_Type_extent
#define MPI_Address MPI_Get_address
#define MPI_Type_struct MPI_Type_create_struct
#define MPI_Type_extent(type, extent) MPI_Type_get_extent(type, &(MPI_Aint){0}, extent)
#endif

enum { ALL = 256, MIDDLE = 64 };

typedef struct {
    char letter;
    double position[2];
    int id;
} Particle;

static int in[ALL], out[ALL];

static void say_measures(MPI_Datatype type)
{
    int bytes;
    MPI_Aint lower, extent;
    MPI_Type_size(type, &bytes);
    MPI_Type_get_extent(type, &lower, &extent);
    if (rank == 0)
        say(" %d in %ld%+ld", bytes, (long)lower, (long)extent);
}

/* Which integers two elements read, and which they write. The type is freed while in use. */
static void show_type(const char *label, MPI_Datatype type)
{
    int count;
    MPI_Request request;
    MPI_Status status;
    MPI_Type_commit(&type);
    say_measures(type);
    MPI_Sendrecv(fill(in, ALL, -MIDDLE, 1) + MIDDLE, 2, type, next, 0, out, ALL, MPI_INT, previous,
                 0, WORLD, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    say_ints(out, rank == 0 ? count : 0);

    MPI_Irecv(fill(out, ALL, 0, 0) + MIDDLE, 2, type, previous, 1, WORLD, &request);
    MPI_Type_free(&type);
    MPI_Send(fill(in, ALL, 1, 1), count > 0 ? count - 1 : 0, MPI_INT, next, 1, WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    for (int i = 0; rank == size - 1 && i < ALL; i++)
        if (out[i] != 0)
            say(" [%d]=%d", i - MIDDLE, out[i]);
    show(label);
}

static void constructors(void)
{
    MPI_Datatype type, inner, wide;
    MPI_Type_contiguous(3, MPI_INT, &type);
    show_type("contiguous", type);
    MPI_Type_vector(3, 2, 4, MPI_INT, &type);
    show_type("vector", type);
    MPI_Type_vector(3, 1, -2, MPI_INT, &type);
    show_type("backward vector", type);
    MPI_Type_indexed(3, (int[]){2, 0, 1}, (int[]){5, 9, 1}, MPI_INT, &type);
    show_type("indexed", type);
    MPI_Type_indexed(1, (int[]){2}, (int[]){3}, MPI_INT, &type);
    show_type("shifted", type);
    MPI_Type_contiguous(0, MPI_INT, &type);
    show_type("empty", type);
    for (int order = 0; order < 2; order++) {
        MPI_Type_create_subarray(3, (int[]){3, 4, 5}, (int[]){2, 1, 2}, (int[]){1, 2, 1},
                                 order ? MPI_ORDER_FORTRAN : MPI_ORDER_C, MPI_INT, &type);
        show_type("subarray", type);
    }
    MPI_Type_vector(2, 1, 2, MPI_INT, &inner);
    MPI_Type_create_hvector(2, 2, 10 * sizeof(int), inner, &type);
    show_type("nested", type);
    MPI_Type_create_hvector(2, 1, 9, MPI_INT, &type);
    show_type("unaligned", type);
    MPI_Type_create_resized(inner, -4, 24, &wide);
    MPI_Type_contiguous(2, wide, &type);
    show_type("resized", wide);
    show_type("of resized", type);
}

static void predefined(void)
{
    const MPI_Datatype types[] = {
        MPI_CHAR,    MPI_WCHAR,      MPI_UNSIGNED_LONG, MPI_INT16_T, MPI_INT64_T,
        MPI_UINT8_T, MPI_UINT32_T,   MPI_AINT,          MPI_OFFSET,  MPI_COUNT,
        MPI_PACKED,  MPI_DOUBLE_INT, MPI_SHORT_INT,
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        say_measures(types[i]);
    show("predefined");
}

static void add_particles(void *left, void *right, int *count, MPI_Datatype *type)
{
    const Particle *a = left;
    Particle *b = right;
    int bytes;
    MPI_Type_size(*type, &bytes);
    for (int i = 0; i < *count; i++) {
        b[i].letter = (char)(a[i].letter > b[i].letter ? a[i].letter : b[i].letter);
        b[i].position[1] += a[i].position[1];
        b[i].id += a[i].id + bytes;
    }
}

static void show_particle(const char *label, Particle particle)
{
    say(" %c %g %g %d", particle.letter, particle.position[0], particle.position[1], particle.id);
    show(label);
}

static void structs(void)
{
    const int lengths[] = {1, 2, 1};
    const MPI_Datatype fields[] = {MPI_CHAR, MPI_DOUBLE, MPI_INT};
    MPI_Aint offsets[] = {offsetof(Particle, letter), offsetof(Particle, position),
                          offsetof(Particle, id)};
    MPI_Datatype type, two;
    MPI_Aint extent;
    MPI_Type_create_struct(3, lengths, offsets, fields, &type);
    MPI_Type_contiguous(2, type, &two);
    MPI_Type_commit(&type);
    MPI_Type_commit(&two);
    MPI_Type_extent(type, &extent);
    say(" %d", extent == sizeof(Particle));
    say_measures(type);

    Particle mine[2] = {{'a', {0, 0}, 0}, {(char)('a' + rank), {1, rank + 0.5}, rank}}, got[3];
    MPI_Sendrecv(mine, 1, two, next, 0, got, 3, type, previous, 0, WORLD, MPI_STATUS_IGNORE);
    show_particle("struct", got[1]);

    MPI_Op op;
    MPI_Op_create(add_particles, 1, &op);
    MPI_Allreduce(mine, got, 2, type, op, WORLD);
    show_particle("reduced struct", got[1]);

    MPI_Get_address(&mine[1].letter, &offsets[0]);
    MPI_Get_address(mine[1].position, &offsets[1]);
    MPI_Address(&mine[1].id, &offsets[2]);
    MPI_Type_struct(3, lengths, offsets, fields, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(MPI_BOTTOM, 1, type, size - 1, WORLD);
    show_particle("from the bottom", mine[1]);
}

/* Each rank has a column of a matrix of two rows. */
static void columns(void)
{
    int ones[MOST_RANKS], starts[MOST_RANKS];
    MPI_Datatype strided, column;
    MPI_Type_vector(2, 1, size, MPI_INT, &strided);
    MPI_Type_create_resized(strided, 0, sizeof(int), &column);
    MPI_Type_commit(&column);
    fill(ones, size, 1, 0);
    fill(starts, size, size - 1, -1);
    fill(in, ALL, 100 * rank, 1);
    MPI_Scatter(in, 1, column, out, 2, MPI_INT, 0, WORLD);
    MPI_Scatterv(in, ones, starts, column, out + 2, 2, MPI_INT, 0, WORLD);
    show_ints("scattered columns", out, 4);
    MPI_Gatherv(in, 2, MPI_INT, out, ones, starts, column, 0, WORLD);
    show_ints("gathered columns", out, rank == 0 ? 2 * size : 0);
    MPI_Alltoall(in, 2, MPI_INT, out, 1, column, WORLD);
    show_ints("transposed", out, 2 * size);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, 1, column, WORLD);
    show_ints("shared columns", in, rank == 0 ? 2 * size : 0);

    char packed[64];
    int position = 0, needed;
    double half = rank / 2.0;
    MPI_Pack(&half, 1, MPI_DOUBLE, packed, sizeof packed, &position, WORLD);
    MPI_Pack(in, 1, column, packed, sizeof packed, &position, WORLD);
    MPI_Pack_size(2, MPI_DOUBLE, WORLD, &needed);
    MPI_Sendrecv_replace(packed, position, MPI_PACKED, next, 0, previous, 0, WORLD,
                         MPI_STATUS_IGNORE);
    position = 0;
    MPI_Unpack(packed, sizeof packed, &position, &half, 1, MPI_DOUBLE, WORLD);
    MPI_Unpack(packed, sizeof packed, &position, out, 2, MPI_INT, WORLD);
    say(" %g %d", half, needed >= position);
    show_ints("packed", out, 2);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    start();
    constructors();
    predefined();
    structs();
    columns();
    MPI_Finalize();
    return 0;
}
