/* What the real libraries lack or get wrong in files, against the standard's own values. It runs
 * on two ranks, and fails by assertion. */
#undef NDEBUG
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define NAME "scratch.data"
#define NO_INFO MPI_INFO_NULL
#define IGNORE MPI_STATUS_IGNORE

static int rank;
static MPI_File file;

static void create(int amode)
{
    MPI_File_open(MPI_COMM_WORLD, NAME, MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE | amode, NO_INFO,
                  &file);
}

static void assert_holds(const char *expected, size_t size)
{
    char bytes[100];
    MPI_File_sync(file);
    FILE *stream = fopen(NAME, "rb");
    assert(stream && fread(bytes, 1, sizeof bytes, stream) == size);
    assert(memcmp(bytes, expected, size) == 0);
    fclose(stream);
    MPI_File_sync(file);
}

static int counted(const MPI_Status *status, MPI_Datatype type)
{
    int count;
    MPI_Get_count(status, type, &count);
    return count;
}

/* A long takes four bytes there, so the filetype's stride shrinks too. */
static void external32(void)
{
    MPI_Datatype alternate;
    MPI_Aint extent;
    MPI_Offset place;
    MPI_Status status;
    MPI_Type_vector(2, 1, 2, MPI_LONG, &alternate);
    MPI_Type_commit(&alternate);
    create(MPI_MODE_RDWR);
    MPI_File_set_view(file, 4LL * rank, MPI_LONG, alternate, "external32", NO_INFO);
    MPI_File_get_type_extent(file, alternate, &extent);
    MPI_File_get_byte_offset(file, 1, &place);
    assert(extent == 12 && place == 8 + 4 * rank);
    MPI_File_write_all(file, (long[]){rank + 1, 7, -2 - rank}, 1, alternate, &status);
    assert(counted(&status, MPI_LONG) == 2);
    assert_holds("\0\0\0\1\0\0\0\2\xff\xff\xff\xfe\xff\xff\xff\xfd", 16);

    MPI_File_seek(file, -1, MPI_SEEK_END); /* the second tile of rank 0 starts inside the file */
    MPI_File_get_position(file, &place);
    assert(place == (rank == 0 ? 2 : 1));

    long got[3] = {0, 0, 9};
    MPI_File_set_view(file, 0, MPI_LONG, MPI_LONG, "external32", NO_INFO);
    MPI_File_read_at(file, 2, got, 3, MPI_LONG, &status);
    assert(counted(&status, MPI_LONG) == 2 && got[0] == -2 && got[1] == -3 && got[2] == 9);
    MPI_File_close(&file);
}

/* ---- A representation that stores an int as one digit of the alphabet in `extra` ---- */

static int measure(MPI_Datatype type, MPI_Aint *extent, void *extra)
{
    *extent = extra ? 1 : sizeof(int);
    return type == MPI_INT ? MPI_SUCCESS : MPI_ERR_TYPE;
}

static int write_digits(void *buffer, MPI_Datatype type, int count, void *stored,
                        MPI_Offset position, void *extra)
{
    int size;
    MPI_Type_size(type, &size);
    assert(size == sizeof(int));
    for (int i = 0; i < count; i++)
        ((char *)stored)[i] = ((char *)extra)[((int *)buffer)[position + i]];
    return MPI_SUCCESS;
}

static int read_digits(void *buffer, MPI_Datatype type, int count, void *stored,
                       MPI_Offset position, void *extra)
{
    assert(type == MPI_INT);
    for (int i = 0; i < count; i++) {
        const char *digit = strchr(extra, ((char *)stored)[i]);
        if (!digit || !*digit)
            return MPI_ERR_OTHER;
        ((int *)buffer)[position + i] = (int)(digit - (char *)extra);
    }
    return MPI_SUCCESS;
}

static void own_representations(void)
{
    static char alphabet[] = "abcdefgh";
    int got[3] = {-1, -1, -1};
    MPI_Status status;
    MPI_Register_datarep("digits", read_digits, write_digits, measure, alphabet);
    MPI_Register_datarep("as is", MPI_CONVERSION_FN_NULL, MPI_CONVERSION_FN_NULL, measure, NULL);
    assert(MPI_Register_datarep("native", NULL, NULL, measure, NULL) == MPI_ERR_DUP_DATAREP);
    create(MPI_MODE_RDWR);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "digits", NO_INFO);
    MPI_File_write_ordered(file, (int[]){rank, 7 - rank}, 2, MPI_INT, IGNORE);
    assert_holds("ahbg", 4);
    MPI_File_read_at(file, 2, got, 3, MPI_INT, &status);
    assert(counted(&status, MPI_INT) == 2 && got[0] == 1 && got[1] == 6 && got[2] == -1);
    assert(MPI_File_write(file, got, 1, MPI_FLOAT, IGNORE) == MPI_ERR_CONVERSION);
    MPI_File_set_size(file, 5);
    assert(MPI_File_read_at(file, 4, got, 1, MPI_INT, IGNORE) == MPI_ERR_CONVERSION);

    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "as is", NO_INFO);
    MPI_File_read(file, got, 1, MPI_INT, IGNORE);
    assert(memcmp(got, "ahbg", 4) == 0);
    MPI_File_close(&file);
}

/* ---- Modes and hints ---- */

static void sequential(void)
{
    MPI_Offset place;
    MPI_Datatype etype, filetype;
    char datarep[MPI_MAX_DATAREP_STRING];
    create(MPI_MODE_WRONLY | MPI_MODE_SEQUENTIAL);
    MPI_File_write_ordered(file, &"ab"[rank], 1, MPI_CHAR, IGNORE);
    MPI_File_set_view(file, MPI_DISPLACEMENT_CURRENT, MPI_SHORT, MPI_SHORT, "external32", NO_INFO);
    MPI_File_get_view(file, &place, &etype, &filetype, datarep);
    assert(place == 2 && etype == MPI_SHORT && strcmp(datarep, "external32") == 0);
    MPI_File_write_ordered(file, &(short){(short)rank}, 1, MPI_SHORT, IGNORE);
    assert_holds("ab\0\0\0\1", 6);
    assert(MPI_File_write(file, "", 0, MPI_SHORT, IGNORE) == MPI_ERR_UNSUPPORTED_OPERATION);
    assert(MPI_File_seek_shared(file, 0, MPI_SEEK_SET) == MPI_ERR_UNSUPPORTED_OPERATION);
    MPI_File_close(&file);
    assert(!fopen(NAME, "rb"));
}

static void hints(void)
{
    MPI_Info info, used;
    char value[8];
    int flag;
    MPI_Info_create(&info);
    MPI_Info_set(info, "cb_nodes", "2");
    create(MPI_MODE_RDWR);
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "internal", info);
    MPI_File_get_info(file, &used);
    MPI_Info_get(used, "cb_nodes", sizeof value - 1, value, &flag);
    assert(flag && strcmp(value, "2") == 0);
    MPI_File_close(&file);

    create(MPI_MODE_RDWR); /* it gets the same handle */
    MPI_File_get_info(file, &used);
    MPI_Info_get(used, "cb_nodes", sizeof value - 1, value, &flag);
    assert(!flag);
    MPI_File_close(&file);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN);
    external32();
    own_representations();
    sequential();
    hints();
    MPI_Finalize();
    return 0;
}
