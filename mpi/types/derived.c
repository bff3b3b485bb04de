#include "mpi/types/derived.h"

#include "sim/units.h"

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

/* ---- Pieces and bounds ---- */

static void make_room(Builder *builder, size_t more)
{
    Rank *rank = builder->rank;
    size_t needed = psim_add_counts(builder->type.piece_count, more);
    if (needed <= builder->room.count)
        return;
    uint64_t limit = rank->run->job->options.limits.memory;
    if (limit > 0 && needed > limit / sizeof(Piece))
        mpi_fail(rank, MPI_ERR_NO_MEM,
                 "the datatype has %s separate pieces, and psim's list of them would pass "
                 "--memory-limit: make a type for fewer, and give a count where it is used",
                 psim_show_count(needed).text);
    psim_resize(mpi_world(rank), &builder->room, MAX(needed, 2 * builder->room.count));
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
    make_room(builder, 1);
    ((Piece *)builder->room.data)[type->piece_count++] = piece;
}

/* A bound that the program has set overrides those that follow from the data. */
static void widen(Builder *builder, MPI_Aint lower, MPI_Aint upper, uint8_t are_set)
{
    Datatype *type = &builder->type;
    int wins = builder->has_bounds ? are_set & ~type->has_set_bounds : LOWER_BOUND | UPPER_BOUND;
    int loses = type->has_set_bounds & ~are_set;
    if (!(loses & LOWER_BOUND))
        type->lower = wins & LOWER_BOUND ? lower : MIN(type->lower, lower);
    if (!(loses & UPPER_BOUND))
        builder->upper = wins & UPPER_BOUND ? upper : MAX(builder->upper, upper);
    type->has_set_bounds |= are_set;
    builder->has_bounds = true;
}

static void set_bounds(Builder *builder, MPI_Aint lower, MPI_Aint extent)
{
    builder->has_bounds = false;
    builder->type.has_set_bounds = 0;
    widen(builder, reach(builder->rank, lower, 0, 0), reach(builder->rank, lower, 1, extent),
          LOWER_BOUND | UPPER_BOUND);
}

/* Adds so many elements, each `stride` bytes after the one before. */
static void repeat(Builder *builder, const Datatype *part, MPI_Aint offset, MPI_Aint count,
                   MPI_Aint stride)
{
    Rank *rank = builder->rank;
    if (count == 0 || (part->size == 0 && !part->has_set_bounds))
        return;
    MPI_Aint first = reach(rank, offset, 1, part->lower);
    MPI_Aint last = reach(rank, first, count - 1, stride);
    widen(builder, MIN(first, last), MAX(first, last) + part->extent, part->has_set_bounds);
    builder->type.alignment = MAX(builder->type.alignment, part->alignment);
    builder->type.size =
        (size_t)reach(rank, (MPI_Aint)builder->type.size, count, (MPI_Aint)part->size);
    if (part->size == 0)
        return;
    bool is_one_run = part->piece_count == 1 || (part->is_dense && part->basis != MIXED);
    if (is_one_run && stride == (MPI_Aint)part->size) {
        add_piece(builder, (Piece){reach(rank, offset, 1, part->pieces[0].offset),
                                   (size_t)count * part->size, part->basis});
        return;
    }
    make_room(builder, psim_multiply_counts((size_t)count, part->piece_count));
    for (MPI_Aint i = 0; i < count; i++) {
        for (size_t k = 0; k < part->piece_count; k++) {
            Piece piece = part->pieces[k];
            piece.offset = reach(rank, offset + piece.offset, i, stride);
            add_piece(builder, piece);
        }
    }
}

static Datatype finish(Builder *builder)
{
    if (builder->type.piece_count == 0)
        add_piece(builder, (Piece){0});
    Datatype type = builder->type;
    psim_resize(mpi_world(builder->rank), &builder->room, type.piece_count);
    type.pieces = builder->room.data;
    type.extent = builder->upper - type.lower;
    MPI_Aint alignment = (MPI_Aint)type.alignment;
    if (!(type.has_set_bounds & UPPER_BOUND)) /* padded as the compiler pads a struct */
        type.extent += (alignment - type.extent % alignment) % alignment;
    type.is_dense = type.extent == (MPI_Aint)type.size;
    for (size_t i = 1; i < type.piece_count; i++)
        type.is_dense &=
            type.pieces[i].offset == type.pieces[i - 1].offset + (MPI_Aint)type.pieces[i - 1].bytes;
    return type;
}

/* ---- Blocks: elements in a row ---- */

static void add_block(Builder *builder, const Datatype *part, MPI_Aint offset, int length)
{
    repeat(builder, part, offset, (MPI_Aint)mpi_count(builder->rank, length), part->extent);
}

static void add_blocks(Builder *builder, const Datatype *part, MPI_Aint offset, int count,
                       int length, MPI_Aint stride)
{
    Rank *rank = builder->rank;
    if (mpi_count(rank, count) * mpi_count(rank, length) == 0)
        return;
    Builder inner = new_builder(rank);
    add_block(&inner, part, 0, length);
    Datatype block = finish(&inner);
    repeat(builder, &block, offset, count, stride);
    mpi_free(rank, block.pieces);
}

/* ---- Parts of arrays ---- */

/* What is taken from the `side` elements of one dimension: a block at `start` and after every
 * `period` from there. The end of the dimension may cut the last one short. */
typedef struct {
    MPI_Aint side, start, length, period;
} Slice;

static Slice slice_of_subarray(const int *ints, size_t dimension)
{
    size_t dimensions = (size_t)ints[0];
    const int *sides = ints + 1, *lengths = sides + dimensions, *starts = lengths + dimensions;
    return (Slice){sides[dimension], starts[dimension], lengths[dimension],
                   MAX(sides[dimension], 1)};
}

/* Every distribution is a cyclic one, of blocks of some length. */
static Slice slice_of_darray(const int *ints, size_t dimension)
{
    int member = ints[1];
    size_t dimensions = (size_t)ints[2];
    const int *sides = ints + 3, *distributions = sides + dimensions;
    const int *lengths = distributions + dimensions, *grid = lengths + dimensions;
    for (size_t i = dimension + 1; i < dimensions; i++) /* the grid is in C's order in any case */
        member /= grid[i];

    MPI_Aint side = sides[dimension], length = lengths[dimension], ranks = grid[dimension];
    if (distributions[dimension] == MPI_DISTRIBUTE_NONE)
        length = side;
    else if (length == MPI_DISTRIBUTE_DFLT_DARG)
        length = distributions[dimension] == MPI_DISTRIBUTE_BLOCK ? (side + ranks - 1) / ranks : 1;
    return (Slice){side, member % ranks * length, length, MAX(ranks * length, 1)};
}

static Datatype take_slice(Rank *rank, const Datatype *part, Slice slice)
{
    MPI_Aint spare = slice.side - slice.start - slice.length;
    MPI_Aint whole = spare < 0 ? 0 : spare / slice.period + 1;
    MPI_Aint rest = MIN(slice.start + whole * slice.period, slice.side);
    MPI_Aint extent = reach(rank, 0, slice.side, part->extent);
    Builder builder = new_builder(rank);
    add_blocks(&builder, part, MIN(slice.start, slice.side) * part->extent, (int)whole,
               (int)slice.length, MIN(slice.period, slice.side) * part->extent);
    add_block(&builder, part, rest * part->extent, (int)(slice.side - rest));
    set_bounds(&builder, 0, extent);
    return finish(&builder);
}

/* From the dimension that changes fastest outwards: a part of a row, with the whole row's extent.
 */
static Datatype take_slices(Rank *rank, const Recipe *recipe, int dimensions,
                            Slice (*slice_of)(const int *ints, size_t dimension))
{
    int order = recipe->ints[recipe->int_count - 1];
    Datatype part = *recipe->parts[0];
    for (int step = 0; step < dimensions; step++) {
        int i = order == MPI_ORDER_C ? dimensions - 1 - step : step;
        Datatype row = take_slice(rank, &part, slice_of(recipe->ints, (size_t)i));
        if (step > 0)
            mpi_free(rank, part.pieces);
        part = row;
    }
    return part;
}

/* ---- Recipes ---- */

static void add_listed_block(Builder *builder, const Recipe *recipe, int i)
{
    int combiner = recipe->combiner, count = recipe->ints[0];
    bool are_alike =
        combiner == MPI_COMBINER_INDEXED_BLOCK || combiner == MPI_COMBINER_HINDEXED_BLOCK;
    const int *lengths = recipe->ints + 1, *starts = lengths + (are_alike ? 1 : count);
    const Datatype *part = recipe->parts[combiner == MPI_COMBINER_STRUCT ? i : 0];
    if (lengths[are_alike ? 0 : i] == 0) /* its place may be anything */
        return;
    MPI_Aint offset = recipe->address_count > 0 ? reach(builder->rank, recipe->addresses[i], 0, 0)
                                                : reach(builder->rank, 0, starts[i], part->extent);
    add_block(builder, part, offset, lengths[are_alike ? 0 : i]);
}

Datatype mpi_lay_out(Rank *rank, const Recipe *recipe)
{
    const int *ints = recipe->ints;
    const Datatype *const *parts = recipe->parts;
    if (recipe->combiner == MPI_COMBINER_SUBARRAY)
        return take_slices(rank, recipe, ints[0], slice_of_subarray);
    if (recipe->combiner == MPI_COMBINER_DARRAY)
        return take_slices(rank, recipe, ints[2], slice_of_darray);

    Builder builder = new_builder(rank);
    switch (recipe->combiner) {
    case MPI_COMBINER_CONTIGUOUS:
        add_block(&builder, parts[0], 0, ints[0]);
        break;
    case MPI_COMBINER_VECTOR:
        add_blocks(&builder, parts[0], 0, ints[0], ints[1],
                   reach(rank, 0, ints[2], parts[0]->extent));
        break;
    case MPI_COMBINER_HVECTOR:
        add_blocks(&builder, parts[0], 0, ints[0], ints[1], recipe->addresses[0]);
        break;
    case MPI_COMBINER_INDEXED:
    case MPI_COMBINER_HINDEXED:
    case MPI_COMBINER_INDEXED_BLOCK:
    case MPI_COMBINER_HINDEXED_BLOCK:
    case MPI_COMBINER_STRUCT:
        for (int i = 0; i < ints[0]; i++)
            add_listed_block(&builder, recipe, i);
        break;
    case MPI_COMBINER_RESIZED:
        add_block(&builder, parts[0], 0, 1);
        set_bounds(&builder, recipe->addresses[0], recipe->addresses[1]);
        break;
    default: /* a duplicate, or one of Fortran's kinds */
        add_block(&builder, parts[0], 0, 1);
    }
    return finish(&builder);
}

/* ---- Other representations ---- */

static Datatype translate_named(Rank *rank, const Datatype *type, Translator *translate,
                                const void *context)
{
    Builder builder = new_builder(rank);
    for (size_t i = 0; type->size > 0 && i < type->piece_count; i++) {
        Piece piece = translate(rank, type, type->pieces[i], context);
        piece.offset = (MPI_Aint)builder.type.size;
        add_piece(&builder, piece);
        builder.type.size += piece.bytes;
    }
    widen(&builder, 0, (MPI_Aint)builder.type.size, type->has_set_bounds);
    return finish(&builder);
}

Datatype mpi_translate_type(Rank *rank, const Datatype *type, Translator *translate,
                            const void *context)
{
    if (!type->recipe)
        return translate_named(rank, type, translate, context);
    Recipe recipe = *type->recipe;
    Datatype *parts = mpi_alloc(rank, recipe.part_count, sizeof *parts);
    recipe.parts = mpi_alloc(rank, recipe.part_count, sizeof(Datatype *));
    for (size_t i = 0; i < recipe.part_count; i++) {
        parts[i] = mpi_translate_type(rank, type->recipe->parts[i], translate, context);
        recipe.parts[i] = &parts[i];
    }
    Datatype translated = mpi_lay_out(rank, &recipe);
    for (size_t i = 0; i < recipe.part_count; i++)
        mpi_free(rank, parts[i].pieces);
    mpi_free(rank, parts);
    mpi_free(rank, recipe.parts);
    return translated;
}
