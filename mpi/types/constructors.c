/* Making datatypes out of others, and asking how one was made. */
#include "mpi/objects/objects.h"
#include "mpi/types/derived.h"
#include "sim/units.h"

#include <float.h>
#include <string.h>

/* ---- From a call's arguments to a handle ---- */

enum { MOST_INT_ARGUMENTS = 6 };

typedef struct {
    int combiner;
    struct {
        const int *values;
        int count;
    } ints[MOST_INT_ARGUMENTS];
    const MPI_Aint *addresses;
    int address_count;
    const MPI_Datatype *types;
    int type_count;
} Arguments;

/* One block of memory, with its arrays. */
static Recipe *new_recipe(Rank *rank, int combiner, size_t ints, size_t addresses, size_t parts)
{
    size_t bytes = addresses * sizeof(MPI_Aint) + parts * sizeof(Datatype *) + ints * sizeof(int);
    Recipe *recipe = mpi_alloc(rank, 1, sizeof *recipe + bytes);
    *recipe = (Recipe){combiner, ints, addresses, parts, .addresses = (MPI_Aint *)(recipe + 1)};
    recipe->parts = (const Datatype **)(recipe->addresses + addresses);
    recipe->ints = (int *)(recipe->parts + parts);
    return recipe;
}

static Recipe *write_recipe(Rank *rank, const Arguments *given)
{
    size_t int_count = 0;
    for (int i = 0; i < MOST_INT_ARGUMENTS; i++)
        int_count += mpi_count(rank, given->ints[i].count);
    Recipe *recipe =
        new_recipe(rank, given->combiner, int_count, mpi_count(rank, given->address_count),
                   mpi_count(rank, given->type_count));
    int *next = recipe->ints;
    for (int i = 0; i < MOST_INT_ARGUMENTS; i++)
        for (int k = 0; k < given->ints[i].count; k++)
            *next++ = given->ints[i].values[k];
    for (int i = 0; i < given->address_count; i++)
        recipe->addresses[i] = given->addresses[i];
    for (int i = 0; i < given->type_count; i++)
        recipe->parts[i] = mpi_datatype(rank, given->types[i]);
    return recipe;
}

static const char *const names_by_basis[] = {
    [INT32] = "a derived type of MPI_INT",
    [FLOAT] = "a derived type of MPI_FLOAT",
    [DOUBLE] = "a derived type of MPI_DOUBLE",
    [MIXED] = "a derived type of mixed fields",
};

static Datatype *new_type(Rank *rank, Recipe *recipe)
{
    Datatype type = mpi_lay_out(rank, recipe);
    Datatype *kept = mpi_object_new(rank, DATATYPE, sizeof *kept);
    type.object = kept->object;
    type.name = names_by_basis[type.basis] ? names_by_basis[type.basis] : "a derived type";
    type.holders = 1;
    type.recipe = recipe;
    for (size_t i = 0; i < recipe->part_count; i++)
        mpi_hold_type(recipe->parts[i]);
    *kept = type;
    return kept;
}

static int construct(Rank *rank, Arguments given, MPI_Datatype *made)
{
    *made = new_type(rank, write_recipe(rank, &given))->object.handle;
    return MPI_SUCCESS;
}

/* The same where all elements are of one type. */
static int construct_of(Rank *rank, MPI_Datatype type, Arguments given, MPI_Datatype *made)
{
    given.types = &type;
    given.type_count = 1;
    return construct(rank, given, made);
}

/* ---- The constructors ---- */

int MPI_Type_dup(MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_DUP, .types = &type, .type_count = 1};
    Datatype *copy = new_type(rank, write_recipe(rank, &given));
    copy->is_committed = mpi_datatype(rank, type)->is_committed;
    *made = MPI_DATATYPE_NULL; /* in case a callback fails */
    mpi_copy_attributes(rank, type, copy->object.handle);
    *made = copy->object.handle;
    return MPI_SUCCESS;
}

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_CONTIGUOUS, .ints = {{&count, 1}}};
    return construct_of(rank, type, given, made);
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_VECTOR, .ints = {{&count, 1}, {&length, 1}, {&stride, 1}}};
    return construct_of(rank, type, given, made);
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_HVECTOR, .ints = {{&count, 1}, {&length, 1}},
                       .addresses = &stride, .address_count = 1};
    return construct_of(rank, type, given, made);
}

int MPI_Type_indexed(int count, const int *lengths, const int *starts, MPI_Datatype type,
                     MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(lengths, count);
    REQUIRE_ARRAY(starts, count);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_INDEXED,
                       .ints = {{&count, 1}, {lengths, count}, {starts, count}}};
    return construct_of(rank, type, given, made);
}

int MPI_Type_create_hindexed(int count, const int *lengths, const MPI_Aint *offsets,
                             MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(lengths, count);
    REQUIRE_ARRAY(offsets, count);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_HINDEXED, .ints = {{&count, 1}, {lengths, count}},
                       .addresses = offsets, .address_count = count};
    return construct_of(rank, type, given, made);
}

int MPI_Type_create_indexed_block(int count, int length, const int *starts, MPI_Datatype type,
                                  MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(starts, count);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_INDEXED_BLOCK,
                       .ints = {{&count, 1}, {&length, 1}, {starts, count}}};
    return construct_of(rank, type, given, made);
}

int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint *offsets,
                                   MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(offsets, count);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_HINDEXED_BLOCK, .ints = {{&count, 1}, {&length, 1}},
                       .addresses = offsets, .address_count = count};
    return construct_of(rank, type, given, made);
}

int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *offsets,
                           const MPI_Datatype *types, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE_ARRAY(lengths, count);
    REQUIRE_ARRAY(offsets, count);
    REQUIRE_ARRAY(types, count);
    REQUIRE(made);
    Arguments given = {
        MPI_COMBINER_STRUCT, {{&count, 1}, {lengths, count}}, offsets, count, types, count};
    return construct(rank, given, made);
}

int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    Arguments given = {MPI_COMBINER_RESIZED, .addresses = (MPI_Aint[]){lower, extent},
                       .address_count = 2};
    return construct_of(rank, type, given, made);
}

int MPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype type, MPI_Datatype *made)
{
    return MPI_Type_create_hvector(count, length, stride, type, made);
}

int MPI_Type_hindexed(int count, const int *lengths, const MPI_Aint *offsets, MPI_Datatype type,
                      MPI_Datatype *made)
{
    return MPI_Type_create_hindexed(count, lengths, offsets, type, made);
}

int MPI_Type_struct(int count, const int *lengths, const MPI_Aint *offsets,
                    const MPI_Datatype *types, MPI_Datatype *made)
{
    return MPI_Type_create_struct(count, lengths, offsets, types, made);
}

/* ---- Parts of arrays ---- */

static void check_array(Rank *rank, int dimensions, int order)
{
    if (dimensions < 1 || (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN))
        mpi_fail(rank, MPI_ERR_ARG,
                 "it needs one dimension or more, and MPI_ORDER_C or MPI_ORDER_FORTRAN");
}

int MPI_Type_create_subarray(int dimensions, const int *sides, const int *lengths,
                             const int *starts, int order, MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    check_array(rank, dimensions, order);
    REQUIRE(sides);
    REQUIRE(lengths);
    REQUIRE(starts);
    REQUIRE(made);
    for (int i = 0; i < dimensions; i++)
        if (starts[i] < 0 || lengths[i] < 0 || (int64_t)starts[i] + lengths[i] > sides[i])
            mpi_fail(rank, MPI_ERR_ARG, "%d elements from %d do not fit in the %d of dimension %d",
                     lengths[i], starts[i], sides[i], i);
    Arguments given = {MPI_COMBINER_SUBARRAY, .ints = {{&dimensions, 1},
                                                       {sides, dimensions},
                                                       {lengths, dimensions},
                                                       {starts, dimensions},
                                                       {&order, 1}}};
    return construct_of(rank, type, given, made);
}

static void check_distribution(Rank *rank, int dimension, int side, int distribution, int length,
                               int ranks)
{
    if (side < 0 || ranks < 1)
        mpi_fail(
            rank, MPI_ERR_ARG,
            "dimension %d has %d elements on %d ranks: give 0 elements or more, and 1 rank or more",
            dimension, side, ranks);
    if (distribution == MPI_DISTRIBUTE_NONE)
        return;
    if (distribution != MPI_DISTRIBUTE_BLOCK && distribution != MPI_DISTRIBUTE_CYCLIC)
        mpi_fail(rank, MPI_ERR_ARG,
                 "dimension %d has no valid distribution: give MPI_DISTRIBUTE_BLOCK, "
                 "MPI_DISTRIBUTE_CYCLIC or MPI_DISTRIBUTE_NONE",
                 dimension);
    bool falls_short = distribution == MPI_DISTRIBUTE_BLOCK && (int64_t)length * ranks < side;
    if (length != MPI_DISTRIBUTE_DFLT_DARG && (length < 1 || falls_short))
        mpi_fail(rank, MPI_ERR_ARG,
                 "blocks of %d on %d ranks do not cover the %d elements of dimension %d: make them "
                 "longer, or give MPI_DISTRIBUTE_DFLT_DARG",
                 length, ranks, side, dimension);
}

int MPI_Type_create_darray(int size, int member, int dimensions, const int *sides,
                           const int *distributions, const int *lengths, const int *grid, int order,
                           MPI_Datatype type, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    check_array(rank, dimensions, order);
    REQUIRE(sides);
    REQUIRE(distributions);
    REQUIRE(lengths);
    REQUIRE(grid);
    REQUIRE(made);
    uint64_t places = 1;
    for (int i = 0; i < dimensions; i++) {
        check_distribution(rank, i, sides[i], distributions[i], lengths[i], grid[i]);
        places = psim_multiply_counts(places, (uint64_t)grid[i]);
    }
    if (size < 1 || places != (uint64_t)size)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the grid has %s, but the size is %d: choose its sides with MPI_Dims_create",
                 psim_show_count_of(places, "rank").text, size);
    mpi_check_member(rank, member, size, MPI_ERR_RANK, "in the grid");
    Arguments given = {MPI_COMBINER_DARRAY, .ints = {{(int[]){size, member, dimensions}, 3},
                                                     {sides, dimensions},
                                                     {distributions, dimensions},
                                                     {lengths, dimensions},
                                                     {grid, dimensions},
                                                     {&order, 1}}};
    return construct_of(rank, type, given, made);
}

/* ---- Fortran's kinds of numbers ---- */

/* The narrowest first. The precision and the range are in decimal digits. */
static const struct {
    int type_class;
    MPI_Datatype type;
    int precision, range;
} kinds[] = {
    {MPI_TYPECLASS_INTEGER, MPI_INT8_T, 0, 2},
    {MPI_TYPECLASS_INTEGER, MPI_INT16_T, 0, 4},
    {MPI_TYPECLASS_INTEGER, MPI_INT32_T, 0, 9},
    {MPI_TYPECLASS_INTEGER, MPI_INT64_T, 0, 18},
    {MPI_TYPECLASS_REAL, MPI_FLOAT, FLT_DIG, -FLT_MIN_10_EXP},
    {MPI_TYPECLASS_REAL, MPI_DOUBLE, DBL_DIG, -DBL_MIN_10_EXP},
    {MPI_TYPECLASS_REAL, MPI_LONG_DOUBLE, LDBL_DIG, -LDBL_MIN_10_EXP},
    {MPI_TYPECLASS_COMPLEX, MPI_C_FLOAT_COMPLEX, FLT_DIG, -FLT_MIN_10_EXP},
    {MPI_TYPECLASS_COMPLEX, MPI_C_DOUBLE_COMPLEX, DBL_DIG, -DBL_MIN_10_EXP},
    {MPI_TYPECLASS_COMPLEX, MPI_C_LONG_DOUBLE_COMPLEX, LDBL_DIG, -LDBL_MIN_10_EXP},
};

int MPI_Type_match_size(int type_class, int size, MPI_Datatype *type)
{
    BEGIN_CALL(rank);
    REQUIRE(type);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i].type_class == type_class &&
            mpi_datatype(rank, kinds[i].type)->size == (size_t)size) {
            *type = kinds[i].type;
            return MPI_SUCCESS;
        }
    }
    mpi_fail(rank, MPI_ERR_ARG,
             "that class has no type of %d bytes: give an MPI_TYPECLASS_ constant, and the sizeof "
             "of a number",
             size);
}

static MPI_Datatype narrowest_kind(Rank *rank, int type_class, int precision, int range)
{
    if (precision == MPI_UNDEFINED && range == MPI_UNDEFINED)
        mpi_fail(rank, MPI_ERR_ARG, "MPI_UNDEFINED alone chooses no type: give a number of digits");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].type_class == type_class && kinds[i].precision >= precision &&
            kinds[i].range >= range)
            return kinds[i].type;
    mpi_fail(rank, MPI_ERR_ARG, "C has no type with so many digits: ask for fewer");
}

/* Such a type counts as predefined: it cannot be freed, and the same call gives the same handle. */
static int construct_kind(Rank *rank, int combiner, int type_class, int precision, int range,
                          MPI_Datatype *made)
{
    MPI_Datatype part = narrowest_kind(rank, type_class, precision, range);
    Arguments given = {combiner,
                       .ints = {{&precision, type_class != MPI_TYPECLASS_INTEGER}, {&range, 1}},
                       .types = &part, .type_count = 1};
    Recipe *recipe = write_recipe(rank, &given);
    const HandleTable *table = &rank->tables[DATATYPE];
    for (int i = 0; i < table->count; i++) {
        const Datatype *old = (const Datatype *)table->slots[i];
        if (old->object.named && old->recipe->combiner == combiner &&
            memcmp(old->recipe->ints, recipe->ints, recipe->int_count * sizeof(int)) == 0) {
            mpi_free(rank, recipe);
            *made = old->object.handle;
            return MPI_SUCCESS;
        }
    }
    Datatype *type = new_type(rank, recipe);
    type->name = recipe->parts[0]->name;
    type->holders = 0;
    type->is_committed = true;
    *made = type->object.handle;
    return MPI_SUCCESS;
}

int MPI_Type_create_f90_integer(int range, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return construct_kind(rank, MPI_COMBINER_F90_INTEGER, MPI_TYPECLASS_INTEGER, MPI_UNDEFINED,
                          range, made);
}

int MPI_Type_create_f90_real(int precision, int range, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return construct_kind(rank, MPI_COMBINER_F90_REAL, MPI_TYPECLASS_REAL, precision, range, made);
}

int MPI_Type_create_f90_complex(int precision, int range, MPI_Datatype *made)
{
    BEGIN_CALL(rank);
    REQUIRE(made);
    return construct_kind(rank, MPI_COMBINER_F90_COMPLEX, MPI_TYPECLASS_COMPLEX, precision, range,
                          made);
}

/* ---- Decoding ---- */

MPI_Datatype mpi_hand_out_type(Rank *rank, const Datatype *type)
{
    if (type->holders == 0)
        return type->object.handle;
    const Recipe *old = type->recipe;
    Recipe *recipe =
        new_recipe(rank, old->combiner, old->int_count, old->address_count, old->part_count);
    memcpy(recipe->ints, old->ints, old->int_count * sizeof(int));
    memcpy(recipe->addresses, old->addresses, old->address_count * sizeof(MPI_Aint));
    memcpy(recipe->parts, old->parts, old->part_count * sizeof(Datatype *));
    Datatype *copy = new_type(rank, recipe);
    copy->is_committed = type->is_committed;
    return copy->object.handle;
}

/* The part of one of Fortran's kinds was not among the program's arguments. */
static Recipe recipe_as_given(const Datatype *type)
{
    Recipe recipe = type->recipe ? *type->recipe : (Recipe){.combiner = MPI_COMBINER_NAMED};
    if (type->holders == 0)
        recipe.part_count = 0;
    return recipe;
}

int MPI_Type_get_envelope(MPI_Datatype type, int *int_count, int *address_count, int *type_count,
                          int *combiner)
{
    BEGIN_CALL(rank);
    REQUIRE(int_count);
    REQUIRE(address_count);
    REQUIRE(type_count);
    REQUIRE(combiner);
    Recipe recipe = recipe_as_given(mpi_datatype(rank, type));
    *int_count = (int)recipe.int_count;
    *address_count = (int)recipe.address_count;
    *type_count = (int)recipe.part_count;
    *combiner = recipe.combiner;
    return MPI_SUCCESS;
}

int MPI_Type_get_contents(MPI_Datatype type, int int_count, int address_count, int type_count,
                          int *ints, MPI_Aint *addresses, MPI_Datatype *types)
{
    BEGIN_CALL(rank);
    Recipe recipe = recipe_as_given(mpi_datatype(rank, type));
    if (recipe.combiner == MPI_COMBINER_NAMED)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "%s is predefined and has no contents: stop where MPI_Type_get_envelope gives "
                 "MPI_COMBINER_NAMED",
                 mpi_datatype(rank, type)->name);
    if (mpi_count(rank, int_count) < recipe.int_count ||
        mpi_count(rank, address_count) < recipe.address_count ||
        mpi_count(rank, type_count) < recipe.part_count)
        mpi_fail(rank, MPI_ERR_ARG,
                 "the arrays are too short for %zu integers, %zu addresses and %zu datatypes: take "
                 "their lengths from MPI_Type_get_envelope",
                 recipe.int_count, recipe.address_count, recipe.part_count);
    REQUIRE_ARRAY(ints, recipe.int_count);
    REQUIRE_ARRAY(addresses, recipe.address_count);
    REQUIRE_ARRAY(types, recipe.part_count);
    for (size_t i = 0; i < recipe.int_count; i++)
        ints[i] = recipe.ints[i];
    for (size_t i = 0; i < recipe.address_count; i++)
        addresses[i] = recipe.addresses[i];
    for (size_t i = 0; i < recipe.part_count; i++)
        types[i] = mpi_hand_out_type(rank, recipe.parts[i]);
    return MPI_SUCCESS;
}
