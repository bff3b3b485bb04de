/* MPI's files: every way to read and write, views, pointers and errors. */
#include "show.h"

#define NAME "scratch.data"
#define NO_INFO MPI_INFO_NULL
#define IGNORE MPI_STATUS_IGNORE

enum { ALL = 512 };

static int in[ALL], out[ALL];
static MPI_File file;
static MPI_Status status;
static MPI_Request request;

static void create(int amode)
{
    MPI_File_open(WORLD, NAME, MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE | amode, NO_INFO, &file);
}

static void create_for_ints(void)
{
    create(MPI_MODE_RDWR);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", NO_INFO);
}

/* The barrier keeps the next file from being this one. */
static void finish(void)
{
    MPI_File_close(&file);
    MPI_Barrier(WORLD);
}

/* What the standard asks for between one rank's write and another's read. */
static void settle(void)
{
    MPI_File_sync(file);
    MPI_Barrier(WORLD);
    MPI_File_sync(file);
}

static int counted(MPI_Datatype type)
{
    int count;
    MPI_Get_count(&status, type, &count);
    return count;
}

static void wait_and_count(void)
{
    MPI_Wait(&request, &status);
    say(" (%d)", counted(MPI_INT));
}

static MPI_Datatype committed(MPI_Datatype type)
{
    MPI_Type_commit(&type);
    return type;
}

/* The whole file as integers, which is its view afterwards. */
static void show_file(const char *label)
{
    settle();
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", NO_INFO);
    if (rank == 0) {
        MPI_File_read_at(file, 0, out, ALL, MPI_INT, &status);
        say_ints(out, counted(MPI_INT));
    }
    show(label);
}

static void say_position(int (*get)(MPI_File, MPI_Offset *))
{
    MPI_Offset offset, bytes;
    get(file, &offset);
    MPI_File_get_byte_offset(file, offset, &bytes);
    say(" %d@%d", (int)offset, (int)bytes);
}

static void say_size(void)
{
    MPI_Offset bytes;
    MPI_File_get_size(file, &bytes);
    say(" %d", (int)bytes);
    MPI_Barrier(WORLD);
}

static void properties(void)
{
    MPI_Group group, world;
    MPI_Info info;
    int amode, likeness, before, after;
    create(MPI_MODE_RDWR | MPI_MODE_UNIQUE_OPEN);
    MPI_File_get_amode(file, &amode);
    MPI_File_get_group(file, &group);
    MPI_Comm_group(WORLD, &world);
    MPI_Group_compare(group, world, &likeness);
    MPI_File_get_atomicity(file, &before);
    MPI_File_set_atomicity(file, 1);
    MPI_File_get_atomicity(file, &after);
    MPI_File_get_info(file, &info);
    say(" %d", MPI_File_set_info(file, info) == MPI_SUCCESS);
    MPI_Info_free(&info);
    say(" %d %d %d %d", !!(amode & MPI_MODE_UNIQUE_OPEN), likeness == MPI_IDENT, before, after);
    say(" %d", MPI_File_f2c(MPI_File_c2f(file)) == file);
    show("properties");

    say_size();
    MPI_File_preallocate(file, 100);
    say_size();
    MPI_File_preallocate(file, 10);
    say_size();
    MPI_File_set_size(file, 12);
    say_size();
    MPI_File first = file;
    MPI_File_open(WORLD, rank % 2 ? NAME : "./" NAME, MPI_MODE_WRONLY | MPI_MODE_APPEND, NO_INFO,
                  &file);
    say_position(MPI_File_get_position);
    say_position(MPI_File_get_position_shared);
    finish();
    file = first;
    finish();
    say(" %d", file == MPI_FILE_NULL);
    show("sizes");
}

static void explicit_offsets(void)
{
    MPI_Offset own = 6LL * rank, others = 6LL * next;
    create_for_ints();
    fill(in, ALL, 100 * rank, 1);
    MPI_File_write_at(file, own, in, 2, MPI_INT, IGNORE);
    MPI_File_write_at_all(file, own + 2, in + 2, 1, MPI_INT, IGNORE);
    MPI_File_write_at_all(file, 1000, NULL, 0, MPI_INT, IGNORE);
    MPI_File_iwrite_at(file, own + 3, in + 3, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_iwrite_at_all(file, own + 4, in + 4, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_write_at_all_begin(file, own + 5, in + 5, 1, MPI_INT);
    MPI_File_write_at_all_end(file, in + 5, &status);
    show_file("written at offsets");

    MPI_File_read_at_all(file, others, out, 2, MPI_INT, IGNORE);
    MPI_File_iread_at(file, others + 2, out + 2, 2, MPI_INT, &request);
    wait_and_count();
    MPI_File_iread_at_all(file, others + 4, out + 4, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_read_at_all_begin(file, others + 5, out + 5, 1, MPI_INT);
    MPI_File_read_at_all_end(file, out + 5, &status);
    say(" (%d)", counted(MPI_INT));
    say_position(MPI_File_get_position);
    show_ints("read at offsets", out, 6);

    MPI_File_read_at(file, 6LL * size - 3 + rank, fill(out, ALL, -1, 0), 4, MPI_INT, &status);
    say(" (%d)", counted(MPI_INT));
    show_ints("past the end", out, 4);
    finish();
}

/* After a header of one integer, the ranks take turns with two each. */
static void view_in_turns(MPI_Datatype etype, int length)
{
    MPI_Datatype two, tile;
    MPI_Type_contiguous(length, etype, &two);
    MPI_Type_create_resized(two, 0, 8L * size, &tile);
    MPI_File_set_view(file, 4 + 8LL * rank, etype, committed(tile), "native", NO_INFO);
    MPI_Type_free(&two);
    MPI_Type_free(&tile);
}

static void own_pointers(void)
{
    MPI_Datatype alternate;
    MPI_Type_vector(3, 1, 2, MPI_INT, &alternate);
    create(MPI_MODE_RDWR);
    view_in_turns(MPI_INT, 2);
    MPI_File_write(file, fill(in, ALL, 100 * rank, 1), 1, committed(alternate), &status);
    say(" (%d)", counted(alternate));
    MPI_File_write_all(file, in + 10, 2, MPI_INT, IGNORE);
    MPI_File_iwrite(file, in + 20, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_iwrite_all(file, in + 30, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_write_all_begin(file, in + 40, 1, MPI_INT);
    MPI_File_write_all_end(file, in + 40, IGNORE);
    say_position(MPI_File_get_position);
    show_file("written in turns");

    view_in_turns(MPI_INT, 2);
    MPI_File_read_all(file, fill(out, ALL, -1, 0), 1, alternate, IGNORE);
    MPI_File_read(file, out + 5, 1, MPI_INT, IGNORE);
    MPI_File_seek(file, -3, MPI_SEEK_CUR);
    MPI_File_iread(file, out + 6, 2, MPI_INT, &request);
    wait_and_count();
    MPI_File_seek(file, 4, MPI_SEEK_SET);
    MPI_File_iread_all(file, out + 8, 1, MPI_INT, &request);
    wait_and_count();
    MPI_File_read_all_begin(file, out + 9, 1, MPI_INT);
    MPI_File_read_all_end(file, out + 9, IGNORE);
    say_position(MPI_File_get_position);
    show_ints("read in turns", out, 10);

    MPI_Datatype pair, etype, filetype;
    MPI_Offset displacement;
    MPI_Aint lower, extent;
    char datarep[MPI_MAX_DATAREP_STRING];
    MPI_Type_contiguous(2, MPI_INT, &pair);
    view_in_turns(committed(pair), 1);
    MPI_File_read_at(file, 1, out, 2, pair, IGNORE);
    MPI_File_get_view(file, &displacement, &etype, &filetype, datarep);
    MPI_Type_get_extent(filetype, &lower, &extent);
    say(" %d %s %d", (int)displacement, datarep, (int)extent);
    MPI_File_get_type_extent(file, etype, &extent);
    say(" %d", (int)extent);
    MPI_Type_free(&etype);
    MPI_Type_free(&filetype);
    show_ints("pairs", out, 4);
    finish();
}

/* Written in blocks of columns, and read back in rows that are dealt out; some ranks get none. */
static void arrays(void)
{
    MPI_Datatype type;
    int sides[] = {3, 2 * size}, bytes;
    create(MPI_MODE_RDWR);
    MPI_Type_create_subarray(2, sides, (int[]){3, 2}, (int[]){0, 2 * rank}, MPI_ORDER_C, MPI_INT,
                             &type);
    MPI_File_set_view(file, 0, MPI_INT, committed(type), "native", NO_INFO);
    MPI_File_write_all(file, fill(in, ALL, 100 * rank, 1), 6, MPI_INT, IGNORE);
    show_file("subarrays");

    MPI_Type_create_darray(
        size, rank, 2, sides, (int[]){MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE},
        (int[]){1, MPI_DISTRIBUTE_DFLT_DARG}, (int[]){size, 1}, MPI_ORDER_C, MPI_INT, &type);
    MPI_Type_size(type, &bytes);
    MPI_File_set_view(file, 0, MPI_INT, committed(type), "native", NO_INFO);
    MPI_File_read_all(file, out, bytes / 4, MPI_INT, IGNORE);
    show_ints("darrays", out, bytes / 4);
    finish();
}

static void shared_pointers(void)
{
    create_for_ints();
    fill(in, ALL, 100 * rank, 1);
    MPI_File_write_ordered(file, in, (rank + 1) % 3, MPI_INT, IGNORE);
    MPI_File_write_ordered_begin(file, in + 10, 1, MPI_INT);
    MPI_File_write_ordered_end(file, in + 10, IGNORE);
    for (int turn = size - 1; turn >= 0; turn--) {
        MPI_Barrier(WORLD);
        if (rank != turn)
            continue;
        MPI_File_write_shared(file, in + 20, 1, MPI_INT, IGNORE);
        MPI_File_iwrite_shared(file, in + 30, 1, MPI_INT, &request);
        wait_and_count();
        say_position(MPI_File_get_position_shared);
    }
    show_file("written by the shared pointer");

    MPI_File_read_ordered(file, out, 1, MPI_INT, IGNORE);
    MPI_File_seek_shared(file, -2LL * size, MPI_SEEK_END);
    MPI_File_read_ordered_begin(file, out + 1, 2, MPI_INT);
    MPI_File_read_ordered_end(file, out + 1, &status);
    say(" (%d)", counted(MPI_INT));
    show_ints("read in order", out, 3);

    int sum;
    MPI_File_seek_shared(file, -2LL * size, MPI_SEEK_CUR);
    MPI_File_read_shared(file, out, 1, MPI_INT, IGNORE);
    MPI_File_iread_shared(file, out + 1, 1, MPI_INT, &request);
    wait_and_count();
    MPI_Allreduce(&(int){out[0] + out[1]}, &sum, 1, MPI_INT, MPI_SUM, WORLD);
    show_ints("read in any order", &sum, 1);
    finish();
}

static void say_class(int code)
{
#define CLASS(name)                                                                                \
    {                                                                                              \
        MPI_##name, #name                                                                          \
    }
    const struct {
        int value;
        const char *name;
    } classes[] = {CLASS(SUCCESS),         CLASS(ERR_ACCESS), CLASS(ERR_AMODE),
                   CLASS(ERR_ARG),         CLASS(ERR_COUNT),  CLASS(ERR_FILE),
                   CLASS(ERR_FILE_EXISTS), CLASS(ERR_IO),     CLASS(ERR_NO_SUCH_FILE),
                   CLASS(ERR_READ_ONLY),   CLASS(ERR_TYPE),   CLASS(ERR_UNSUPPORTED_DATAREP)};
    const char *name = "?";
    MPI_Error_class(code, &code);
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (classes[i].value == code)
            name = classes[i].name;
    if (rank == 0)
        say(" %s", name);
}

static void on_error(MPI_File *failed, int *code, ...)
{
    say(" handled %d", *failed == file);
    say_class(*code);
}

static void errors(void)
{
    MPI_File other;
    MPI_Errhandler handler;
    MPI_File_get_errhandler(MPI_FILE_NULL, &handler);
    say(" %d", handler == MPI_ERRORS_RETURN);
    say_class(MPI_File_delete(NAME, NO_INFO));
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN); /* or else psim warns */
    say_class(MPI_File_open(WORLD, NAME, MPI_MODE_RDONLY, NO_INFO, &other));
    show("missing");

    say_class(MPI_File_open(WORLD, NAME, MPI_MODE_RDONLY | MPI_MODE_CREATE, NO_INFO, &other));
    say_class(MPI_File_open(WORLD, NAME, MPI_MODE_CREATE, NO_INFO, &other));
    say_class(MPI_File_sync(MPI_FILE_NULL));
    MPI_File_open(WORLD, NAME, MPI_MODE_WRONLY | MPI_MODE_CREATE | MPI_MODE_EXCL, NO_INFO, &file);
    say_class(MPI_File_open(WORLD, NAME, MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_EXCL, NO_INFO,
                            &other));
    say_class(MPI_File_read(file, out, 1, MPI_INT, IGNORE));
    say_class(MPI_File_write(file, in, -1, MPI_INT, IGNORE));
    say_class(MPI_File_write(file, in, 1, MPI_DATATYPE_NULL, IGNORE));
    say_class(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "foreign", NO_INFO));
    finish();
    show("refused");

    MPI_File_open(WORLD, NAME, MPI_MODE_RDONLY, NO_INFO, &file);
    MPI_File_create_errhandler(on_error, &handler);
    MPI_File_set_errhandler(file, handler);
    MPI_Errhandler_free(&handler);
    say_class(MPI_File_write(file, in, 1, MPI_INT, IGNORE));
    say_class(MPI_File_call_errhandler(file, MPI_ERR_IO));
    finish();
    say_class(rank == 0 ? MPI_File_delete(NAME, NO_INFO) : MPI_SUCCESS);
    show("a handler");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    start();
    properties();
    explicit_offsets();
    own_pointers();
    arrays();
    shared_pointers();
    errors();
    MPI_Finalize();
    return 0;
}
