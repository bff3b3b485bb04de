/* One mistake or scene with files for each first argument. Comments name the lines that messages
 * cite. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define IS(name) (strcmp(mistake, name) == 0)
#define WORLD MPI_COMM_WORLD
#define NO_INFO MPI_INFO_NULL
#define IGNORE MPI_STATUS_IGNORE

enum { USUAL = MPI_MODE_CREATE | MPI_MODE_RDWR };

static MPI_Datatype committed(MPI_Datatype type)
{
    MPI_Type_commit(&type);
    return type;
}

static void in_opening(const char *mistake, int rank)
{
    MPI_File file = MPI_FILE_NULL;
    if (IS("missing") || IS("fatal") || IS("unchecked"))
        MPI_File_open(WORLD, "none", MPI_MODE_RDONLY, NO_INFO, &file); /* missing */
    if (IS("unchecked"))
        MPI_File_sync(file); /* null */
    if (IS("folder"))
        MPI_File_open(WORLD, ".", MPI_MODE_RDONLY, NO_INFO, &file);
    if (IS("mode"))
        MPI_File_open(WORLD, "data", MPI_MODE_CREATE, NO_INFO, &file);
    if (IS("names"))
        MPI_File_open(WORLD, rank == 2 ? "other" : "data", USUAL, NO_INFO, &file);
    if (IS("alone") && rank == 0)
        MPI_File_open(WORLD, "data", USUAL, NO_INFO, &file); /* alone */
    if (IS("unclosed"))
        MPI_File_open(WORLD, "data", USUAL, NO_INFO, &file); /* unclosed */
    MPI_File_delete(IS("deletion") ? "." : "none", NO_INFO);
}

static void in_views(const char *mistake, int rank, MPI_File file)
{
    MPI_Datatype type = MPI_INT;
    if (IS("uncommitted"))
        MPI_Type_contiguous(2, MPI_INT, &type);
    if (IS("backwards")) {
        MPI_Type_indexed(2, (int[]){1, 1}, (int[]){1, 0}, MPI_INT, &type);
        MPI_Type_commit(&type);
    }
    if (IS("empty")) {
        MPI_Type_contiguous(0, MPI_INT, &type);
        MPI_File_set_view(file, 0, MPI_INT, committed(type), "native", NO_INFO);
        MPI_File_write(file, &rank, 1, MPI_INT, IGNORE);
    }
    if (IS("filetype"))
        type = MPI_SHORT;
    const char *datarep = IS("datarep") && rank == 3 ? "external32" : "native";
    MPI_File_set_view(file, IS("current") ? MPI_DISPLACEMENT_CURRENT : 0, MPI_INT, type, datarep,
                      NO_INFO); /* view */
}

static void in_accesses(const char *mistake, int rank, MPI_File file)
{
    int data[2] = {0};
    MPI_Request request;
    if (IS("offset"))
        MPI_File_write_at_all(file, rank - 1, data, 1, MPI_INT, IGNORE); /* offset */
    if (IS("part"))
        MPI_File_write(file, data, 3, MPI_CHAR, IGNORE);
    if (IS("etype"))
        MPI_File_write(file, data, 1, MPI_DOUBLE, IGNORE); /* etype */
    if (IS("whence"))
        MPI_File_seek(file, 0, SEEK_SET);
    if (IS("sizes"))
        MPI_File_set_size(file, rank);
    if (IS("request"))
        MPI_File_iread(file, data, 1, MPI_INT, NULL);
    if (IS("skipped") && rank > 0)
        MPI_File_write_all(file, data, 1, MPI_INT, IGNORE); /* all */
    if (IS("split") || IS("twice"))
        MPI_File_write_all_begin(file, data, 1, MPI_INT);
    if (IS("split"))
        MPI_File_read_all_end(file, data, IGNORE);
    if (IS("twice"))
        MPI_File_write_all(file, data, 1, MPI_INT, IGNORE);
    if (IS("split") || IS("twice"))
        MPI_File_write_all_end(file, data, IGNORE);
    if (IS("pending") || IS("changed") || IS("given up")) {
        MPI_File_iwrite_at_all(file, rank, data, 1, MPI_INT, &request); /* start */
        data[0] += IS("changed");
        if (IS("pending"))
            MPI_File_sync(file); /* sync */
        if (IS("given up"))
            MPI_Request_free(&request);
        MPI_Wait(&request, IGNORE);
    }
    if (IS("freed")) {
        MPI_File_iwrite_at(file, rank, data, 1, MPI_INT, &request);
        MPI_Request_free(&request);
    }
}

static void scenes(const char *mistake, int rank, MPI_File file)
{
    int first;
    if (IS("buffering")) {
        if (rank == 0)
            MPI_Send(&rank, 1, MPI_INT, 1, 0, WORLD); /* send */
        MPI_File_sync(file);
        if (rank == 1)
            MPI_Recv(&first, 1, MPI_INT, 0, 0, WORLD, IGNORE);
    }
    if (IS("race") || IS("ordered")) {
        if (IS("race"))
            MPI_File_write_shared(file, &rank, 1, MPI_INT, IGNORE); /* shared */
        else
            MPI_File_write_ordered(file, &rank, 1, MPI_INT, IGNORE);
        MPI_File_sync(file);
        MPI_File_read_at(file, 1, &first, 1, MPI_INT, IGNORE);
        if (rank == 0)
            printf("%d\n", first);
    }
    if (IS("time")) {
        MPI_Request request;
        double start = MPI_Wtime();
        MPI_File_write_at(file, rank, &rank, 1, MPI_INT, IGNORE);
        double alone = MPI_Wtime();
        MPI_File_iread_at_all(file, rank, &first, 1, MPI_INT, &request);
        double begun = MPI_Wtime();
        MPI_Wait(&request, IGNORE);
        if (rank == 0)
            printf("%.0f %.0f %.0f us\n", 1e6 * (alone - start), 1e6 * (begun - start),
                   1e6 * (MPI_Wtime() - start));
    }
}

int main(int argc, char **argv)
{
    const char *mistake = argv[1];
    int rank;
    MPI_File file;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    if (IS("fatal"))
        MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    in_opening(mistake, rank);
    if (!IS("alone")) {
        MPI_File_open(WORLD, "data", USUAL | MPI_MODE_DELETE_ON_CLOSE, NO_INFO, &file);
        in_views(mistake, rank, file);
        in_accesses(mistake, rank, file);
        scenes(mistake, rank, file);
        MPI_File_close(&file); /* close */
    }
    MPI_Finalize();
    return 0;
}
