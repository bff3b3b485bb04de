/* Making datatypes out of others. Each is flattened at once, so it outlives its parts. */
#include "mpi/types/datatype.h"

typedef struct {
    Rank *rank;
    Datatype type;
    PsimVector room; /* for its pieces */
    MPI_Aint upper;
    bool has_bounds;
} Builder;

static Builder new_builder(Rank *rank)
{
    return (Builder){rank, {.alignment = 1}, .room = psim_alloc(mpi_world(rank), 1, sizeof(Piece))};
}

/* start + count · step */
static MPI_Aint reach(Rank *rank, MPI_Aint start, MPI_Aint count, MPI_Aint step)
{
    MPI_Aint result;
    if (__builtin_mul_overflow(count, step, &result) ||
        __builtin_add_overflow(start, result, &result) || result > PTRDIFF_MAX / 4 ||
        result < PTRDIFF_MIN / 4)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the datatype would be larger than any memory: check its counts and offsets");
    return result;
}

static void add_piece(Builder *builder, Piece piece)
{
    Datatype *type = &builder->type;
    bool is_first = type->piece_count == 0;
    Piece *last = (Piece *)builder->room.data + type->piece_count - !is_first;
    if (!is_first && last->basis == piece.basis &&
        last->offset + (MPI_Aint)last->bytes == piece.offset) {
        last->bytes += piece.bytes;
        return;
    }
    type->basis = is_first || type->basis == piece.basis ? piece.basis : MIXED;
    if (type->piece_count == builder->room.count)
        psim_resize(mpi_world(builder->rank), &builder->room, 2 * builder->room.count);
    ((Piece *)builder->room.data)[type->piece_count++] = piece;
}

/* Bounds that the program has set override those that follow from the data. */
static void widen(Builder *builder, MPI_Aint lower, MPI_Aint upper, bool were_set)
{
    Datatype *type = &builder->type;
    if (type->has_set_bounds && !were_set)
        return;
    bool replaces = !builder->has_bounds || were_set != type->has_set_bounds;
    type->lower = replaces ? lower : MIN(type->lower, lower);
    builder->upper = replaces ? upper : MAX(builder->upper, upper);
    type->has_set_bounds = were_set;
    builder->has_bounds = true;
}

/* Adds so many elements in a row. */
static void add(Builder *builder, const Datatype *part, MPI_Aint offset, int length)
{
    Rank *rank = builder->rank;
    MPI_Aint count = (MPI_Aint)mpi_count(rank, length);
    if (count == 0)
        return;
    MPI_Aint first = reach(rank, offset, 1, part->lower);
    MPI_Aint last = reach(rank, first, count - 1, part->extent);
    widen(builder, MIN(first, last), MAX(first, last) + part->extent, part->has_set_bounds);
    builder->type.alignment = MAX(builder->type.alignment, part->alignment);
    builder->type.size =
        (size_t)reach(rank, (MPI_Aint)builder->type.size, count, (MPI_Aint)part->size);
    if (part->size == 0)
        return;
    if (part->is_dense && part->basis != MIXED) {
        add_piece(builder, (Piece){offset + part->pieces[0].offset, (size_t)count * part->size,
                                   part->basis});
        return;
    }
    for (MPI_Aint i = 0; i < count; i++) {
        for (size_t k = 0; k < part->piece_count; k++) {
            Piece piece = part->pieces[k];
            piece.offset += offset + i * part->extent;
            add_piece(builder, piece);
        }
    }
}

static void set_bounds(Builder *builder, MPI_Aint lower, MPI_Aint extent)
{
    builder->has_bounds = false;
    widen(builder, lower, reach(builder->rank, lower, 1, extent), true);
}

static Datatype finish(Builder *builder)
{
    if (builder->type.piece_count == 0)
        add_piece(builder, (Piece){0});
    Datatype type = builder->type;
    type.pieces = builder->room.data;
    type.extent = builder->upper - type.lower;
    MPI_Aint alignment = (MPI_Aint)type.alignment;
    if (!type.has_set_bounds) /* padded as the compiler pads a struct */
        type.extent += (alignment - type.extent % alignment) % alignment;
    type.is_dense = type.extent == (MPI_Aint)type.size;
    for (size_t i = 1; i < type.piece_count; i++)
        type.is_dense &=
            type.pieces[i].offset == type.pieces[i - 1].offset + (MPI_Aint)type.pieces[i - 1].bytes;
    return type;
}

static const char *const names_by_basis[] = {
    [INT32] = "a derived type of MPI_INT",
    [FLOAT] = "a derived type of MPI_FLOAT",
    [DOUBLE] = "a derived type of MPI_DOUBLE",
    [MIXED] = "a derived type of mixed fields",
};

static int hand_out(Rank *rank, Datatype type, MPI_Datatype *made)
{
    Datatype *kept = mpi_object_new(rank, DATATYPE, sizeof *kept);
    type.object = kept->object;
    type.name = names_by_basis[type.basis] ? names_by_basis[type.basis] : "a derived type";
    type.holders = 1;
    *kept = type;
    *made = kept->object.handle;
    return MPI_SUCCESS;
}

/* ---- The constructors ---- */

static int make_vector(Rank *rank, int count, int length, MPI_Aint stride, const Datatype *part,
                       MPI_Datatype *made)
{
    Builder builder = new_builder(rank);
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        add(&builder, part, reach(rank, 0, (MPI_Aint)i, stride), length);
    return hand_out(rank, finish(&builder), made);
}

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return make_vector(rank, 1, count, 0, mpi_datatype(rank, type), made);
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    const Datatype *part = mpi_datatype(rank, type);
    return make_vector(rank, count, length, reach(rank, 0, stride, part->extent), part, made);
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return make_vector(rank, count, length, stride, mpi_datatype(rank, type), made);
}

int MPI_Type_indexed(int count, const int *lengths, const int *starts, MPI_Datatype type,
                     MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    const Datatype *part = mpi_datatype(rank, type);
    Builder builder = new_builder(rank);
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        add(&builder, part, reach(rank, 0, starts[i], part->extent), lengths[i]);
    return hand_out(rank, finish(&builder), made);
}

int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *offsets,
                           const MPI_Datatype *types, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Builder builder = new_builder(rank);
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        add(&builder, mpi_datatype(rank, types[i]), offsets[i], lengths[i]);
    return hand_out(rank, finish(&builder), made);
}

int MPI_Type_struct(int count, const int *lengths, const MPI_Aint *offsets,
                    const MPI_Datatype *types, MPI_Datatype *made)
{
    return MPI_Type_create_struct(count, lengths, offsets, types, made);
}

int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Builder builder = new_builder(rank);
    add(&builder, mpi_datatype(rank, type), 0, 1);
    set_bounds(&builder, lower, extent);
    return hand_out(rank, finish(&builder), made);
}

/* From the dimension that changes fastest outwards: a part of a row, with the whole row's extent.
 */
int MPI_Type_create_subarray(int dimensions, const int *sides, const int *lengths,
                             const int *starts, int order, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Datatype part = *mpi_datatype(rank, type);
    if (dimensions < 1 || (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN))
        mpi_fail(rank, MPI_ERR_ARG,
                 "it needs one dimension or more, and MPI_ORDER_C or MPI_ORDER_FORTRAN");
    for (int step = 0; step < dimensions; step++) {
        int i = order == MPI_ORDER_C ? dimensions - 1 - step : step;
        if (starts[i] < 0 || lengths[i] < 0 || (int64_t)starts[i] + lengths[i] > sides[i])
            mpi_fail(rank, MPI_ERR_ARG, "%d elements from %d do not fit in the %d of dimension %d",
                     lengths[i], starts[i], sides[i], i);
        Builder builder = new_builder(rank);
        add(&builder, &part, reach(rank, 0, starts[i], part.extent), lengths[i]);
        set_bounds(&builder, 0, reach(rank, 0, sides[i], part.extent));
        if (step > 0)
            mpi_free(rank, part.pieces);
        part = finish(&builder);
    }
    return hand_out(rank, part, made);
}
