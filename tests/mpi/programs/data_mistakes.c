/* One mistake with datatypes for each first argument, on four ranks. Comments name the
 * lines that messages cite. */
#include <limits.h>
#include <mpi.h>
#include <string.h>

#define IS(name) (strcmp(mistake, name) == 0)

static const char *mistake;
static int rank, data[100], one[] = {1};

static void in_types(void)
{
    MPI_Datatype type;
    if (IS("null array"))
        MPI_Type_indexed(1, one, NULL, MPI_INT, &type); /* indexed */
    if (IS("null types"))
        MPI_Type_create_struct(1, one, (MPI_Aint[]){0}, NULL, &type);
    if (IS("null sides"))
        MPI_Type_create_subarray(1, NULL, one, one, MPI_ORDER_C, MPI_INT, &type);
    if (IS("pieces"))
        MPI_Type_vector(INT_MAX, 1, 2, MPI_INT, &type); /* pieces */
    for (type = MPI_DOUBLE; IS("too large");)
        MPI_Type_contiguous(INT_MAX, type, &type);
    if (IS("grid"))
        MPI_Type_create_darray(4, rank, 1, one, (int[]){MPI_DISTRIBUTE_CYCLIC}, one, one,
                               MPI_ORDER_C, MPI_INT, &type);
    if (IS("named"))
        MPI_Type_get_contents(MPI_INT, 0, 0, 0, NULL, NULL, NULL);
    MPI_Type_create_f90_real(IS("digits") ? 99 : 6, MPI_UNDEFINED, &type);
    if (IS("contents"))
        MPI_Type_get_contents(type, 1, 0, 0, data, NULL, NULL);
    if (IS("kind"))
        MPI_Type_free(&type);
    if (IS("operator"))
        MPI_Reduce_local(data, data + 50, 1, type, MPI_BAND);
    if (IS("pairs"))
        MPI_Reduce_local(data, data + 50, 1, MPI_2REAL, MPI_SUM);
    if (IS("datarep"))
        MPI_Pack_external_size("native", 1, MPI_INT, &(MPI_Aint){0});
    if (IS("packed"))
        MPI_Pack_external("external32", one, 1, MPI_INT, data, 3, &(MPI_Aint){0});
}

int main(int argc, char **argv)
{
    mistake = argv[1];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    in_types();
    MPI_Finalize();
    return 0;
}
